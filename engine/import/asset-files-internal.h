/* The files that a scene can use, and the resource that each becomes. */
#pragma once

#include "../document/document.h"

DIO_BEGIN_PUBLIC

typedef enum {
  DIO_ASSET_NONE,
  DIO_ASSET_MODEL,
  DIO_ASSET_IMAGE,
  DIO_ASSET_SOUND,
  DIO_ASSET_VIDEO,
  DIO_ASSET_SHADER, /* The vertex or the fragment half of one. */
  DIO_ASSET_LIBRARY,
} DioAssetSort;

/* By the end of the name alone, so any JSON file counts as a library. */
DioAssetSort dio_path_get_asset_sort (const char *path);
/* For a file chooser: those of all sorts but libraries. The caller frees them. */
GStrv dio_asset_list_patterns (void);
/* The path that the other half of a shader has if it has the same name. The caller frees it. */
char *dio_shader_name_partner (const char *path);
gboolean dio_path_is_vertex_shader (const char *path);

typedef struct {
  char *path;    /* Absolute. */
  char *partner; /* The other half of a shader. */
  char *id;      /* What is wanted of a library. */
} DioAssetFile;

/* As dio_path_to_written (), but it fails where that is no UTF-8. */
char *dio_document_spell_path (const DioDocument *document, const char *path, GError **error);
/* Its own nap::ImageFromFile for that file, or NULL. */
DioObject *dio_document_find_image (const DioDocument *document, const char *path);

/* These are edits. What they return is borrowed. */

/* The template of a model, what is asked of a library, or else the resource that names the file,
 * which is made in `group` (or NULL) unless the document has one. */
DioObject *dio_edit_import_file (DioDocument *document, const DioAssetFile *file, DioObject *group,
                                 GError **error);
/* Whether some file could give what a link to this type takes, and the edit that does. */
gboolean dio_document_takes_files_for (const DioDocument *document, const char *type_name);
DioObject *dio_edit_import_file_as (DioDocument *document, const DioAssetFile *file,
                                    const char *type_name, GError **error);
/* A new nap::Material with that shader. */
DioObject *dio_edit_make_shader_material (DioObject *shader, GError **error);

DIO_END_PUBLIC
