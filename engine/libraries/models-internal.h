/* Models as bases: a dio::ImportedModel is a library whose file is a model. */
#pragma once

#include "../assets/model.h"
#include "../libraries/libraries-internal.h"

DIO_BEGIN_PUBLIC

/* Borrows all of the model at `path`, unless the document does so already, and returns its root.
 * Notes say what the file holds that is not shown. It reads the file unless that was done lately.
 * Borrowed. */
DioObject *dio_edit_use_model (DioDocument *document, const char *path, GError **error);
/* Does the slow part of that beforehand, on any thread. It stays done until the caller drops the
 * result, which is NULL if the model cannot be read. The arguments are those of dio_model_load ().
 */
GObject *dio_model_prepare (const char *path, DioProgressFunc progress, gpointer user_data,
                            GCancellable *cancellable, GError **error);
/* The template of all of a dio::ImportedModel. NULL for any other object, and for a model that was
 * never read. Borrowed. */
DioObject *dio_object_get_model_root (const DioObject *imported);
/* The dio::ImportedModel of the document's own that brings the object, or else the object. */
DioObject *dio_object_get_imported (DioObject *object);
/* What a dio::ImportedModel shows now, or NULL. Borrowed until the document next changes. */
const DioModel *dio_object_get_imported_model (const DioObject *imported);
/* The model that a borrowed dio::Model was made from, which may be older than its file; or NULL. */
const DioModel *dio_object_get_lent_model (const DioObject *object);

gboolean dio_object_is_model_material (DioObject *object);
/* Makes a duplicate of such a material, which its models then show in its place. A NULL ID is
 * chosen by the editor. Borrowed. */
DioObject *dio_edit_own_material (DioObject *material, const char *id, GError **error);

/* A node that the latest export of its model lacks, but that may be one of its new nodes, or that
 * the document has added something to. */
typedef struct {
  DioObject *node;       /* Its stand-in. */
  GPtrArray *candidates; /* The templates of those, the likeliest first. */
} DioDoubt;

/* The DioDoubts of all its models. The caller frees the array, which borrows the objects. */
GArray *dio_document_list_doubts (DioDocument *document);
/* Whether it is the warning about one of those. */
gboolean dio_problem_is_doubt (const DioProblem *problem);
/* Says that the stand-in `node` is the node `now` of its model, which then takes over all that the
 * document has given it; or with NULL, that it is gone, and with it what was added to it. */
gboolean dio_edit_match_node (DioObject *node, DioObject *now, GError **error);

/* Adds the files that its models were read from, each with a pointer to its change time then. They
 * are borrowed until the document next changes. */
void dio_document_gather_model_files (const DioDocument *document, GHashTable *files);

/* Notices when a model that a document borrows from changes on the disk, at any depth, and reads it
 * on another thread. The calling thread must run the default main context. */
typedef struct DioModelWatch DioModelWatch;

typedef struct {
  char *path;    /* The file that has changed: the model, or one that it names. */
  char *model;   /* Both are absolute. */
  GError *error; /* Why it cannot be read, or NULL. */
} DioModelNews;

/* dio_document_reload_libraries () now has no model to wait for. `news` holds DioModelNews, and
 * may be empty. It must
 * not free the watch. */
typedef void (*DioModelFunc) (const GPtrArray *news, gpointer user_data);

/* It keeps a reference to the document. The caller owns it. */
DioModelWatch *dio_model_watch_new (DioDocument *document, DioModelFunc func, gpointer user_data);
void dio_model_watch_free (DioModelWatch *watch);

DIO_END_PUBLIC
