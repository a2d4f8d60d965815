/* Files on their way into the document, from a drop, the asset browser or a file chooser. */
#pragma once

#include "commands/destination.h"
#include "import/asset-files-internal.h"

typedef struct {
  DioAssetFile file;
  gboolean is_broken; /* A model that cannot be read. */
} DioImport;

/* What is done with them, once their models have been read. `imports` holds DioImports. */
typedef void (*DioImportFunc) (DioSession *session, const GArray *imports, gpointer user_data);

/* The session's signal "import" carries it to the viewport, which shows the progress. */
typedef struct {
  GArray *imports;
  DioImportFunc func; /* NULL: they go to the middle of the view. */
  gpointer user_data;
  GDestroyNotify destroy; /* May be NULL. */
} DioImportOrder;

/* Both take the order's members. */
void dio_import_order_clear (DioImportOrder *order);
/* `files` holds GFiles. It says why any cannot be used, and asks what is wanted of a library. */
void dio_import_files (DioSession *session, GtkWidget *anchor, const GSList *files,
                       DioImportOrder order);
/* The same for a drop, but a scene that comes from another program and is no library is opened. */
gboolean dio_import_dropped (DioSession *session, GtkDropTarget *target, const GValue *value,
                             DioImportOrder order);
/* For another edit that will make the document read some of the files at `paths` as models: calls
 * the order's function once they have been read, or at once if none is a model. */
void dio_import_read_ahead (DioSession *session, const GPtrArray *paths, DioImportOrder order);
/* An order that makes children, or only resources. Takes the destination. */
DioImportOrder dio_import_order_for (DioDestination destination);

/* For a DioImportFunc, inside a step: as dio_edit_import_file (). What a model holds that is not
 * shown is kept until the import is done, and then said all at once. */
DioObject *dio_import_take (DioSession *session, const DioImport *import, DioObject *group,
                            GError **error);
void dio_import_say_omissions (DioSession *session, GtkWidget *anchor);
/* Likewise: a template that shows or plays what the former gave. NULL without an error where there
 * is none, as for a shader. */
DioObject *dio_import_make_entity (DioDocument *document, const DioImport *import,
                                   DioObject *object, GError **error);
/* Likewise: gives a mesh renderer a new material with the shader. */
gboolean dio_import_shade (const DioSubject *renderer, DioObject *shader, GError **error);
/* The label of their step. The caller frees it. */
char *dio_imports_label (const GArray *imports);
