#include "import/import.h"

#include "diorama.h"
#include "document/resolve-private.h"
#include "edits/edits-private.h"
#include "import/recipes-internal.h"
#include "models/writer-private.h"
#include "structure/audience-internal.h"

#define IMAGE_TYPE_NAME "nap::ImageFromFile"

/* The caller frees it. */
static char *spell_path (const DioDocument *document, const char *path, GError **error) {
  g_autofree char *written = dio_path_to_written (document, path);
  g_autofree char *name = g_filename_display_name (path);
  return g_utf8_validate (written, -1, NULL)
             ? g_steal_pointer (&written)
             : dio_fail_null (error, DIO_ERROR_INVALID,
                              _ ("A scene cannot name “%s”, because its path is not valid UTF-8."),
                              name);
}

static DioObject *find_image (const DioDocument *document, const char *path) {
  g_autofree char *wanted = g_canonicalize_filename (path, NULL);
  g_autoptr (GPtrArray) objects = dio_document_list_objects (document);
  for (guint i = 0; i < objects->len; i++) {
    if (!g_str_equal (dio_object_get_type_name (objects->pdata[i]), IMAGE_TYPE_NAME))
      continue;
    g_autoptr (DioValue) value = dio_object_read (objects->pdata[i]);
    const char *written = dio_value_find_text (value, "ImagePath");
    g_autofree char *found = written != NULL ? dio_document_resolve_file (document, written) : NULL;
    if (g_strcmp0 (found, wanted) == 0)
      return objects->pdata[i];
  }
  return NULL;
}

static char *suggest_id (const char *stem, gpointer document) {
  return dio_document_suggest_id (document, stem);
}

/* Takes `value`. */
static DioObject *add (DioDocument *document, DioObject *group, DioValue *value) {
  g_autoptr (DioValue) owned = value;
  return dio_document_add_object (document, group, owned, NULL);
}

static DioObject *copy_model (DioDocument *document, const DioModel *model) {
  g_autofree char *folder = dio_path_find_folder (document->path);
  g_auto (DioModelWriter) writer = dio_model_writer_new (model, folder, suggest_id, document);
  DioObject *group =
      add (document, NULL,
           dio_model_writer_create (&writer, DIO_GROUP_TYPE, model->nodes[0].name, "Assets"));
  add (document, group, dio_model_write_file (&writer));
  for (guint i = 0; i < model->n_textures; i++) {
    const char *path = model->textures[i].path;
    const DioObject *known = path != NULL ? find_image (document, path) : NULL;
    if (known != NULL)
      writer.images[i] = known->data->id;
    else
      add (document, group, dio_model_write_image (&writer, i));
  }
  for (guint i = 0; i < model->n_materials; i++)
    add (document, group, dio_model_write_material (&writer, i));
  for (guint i = 0; i < model->n_parts; i++)
    add (document, group, dio_model_write_mesh (&writer, i));
  g_autoptr (DioValue) entities = dio_model_write_entities (&writer);
  DIO_VALUE_FOREACH (entity, entities)
    dio_document_add_object (document, NULL, entity, NULL);
  return dio_document_find (document, dio_value_get_text (entities->child, "mID"));
}

static DioObject *import_as_one_mesh (DioDocument *document, const DioModel *model,
                                      GError **error) {
  dio_document_begin (document, _ ("Import Model"));
  DioObject *entity = dio_make_geometry_entity (document, model->path, model, error);
  return dio_document_end (document, entity != NULL) ? entity : NULL;
}

DioObject *dio_edit_import_model (DioDocument *document, const DioModel *model, GError **error) {
  if (dio_document_get_audience (document) == DIO_AUDIENCE_NAP)
    return import_as_one_mesh (document, model, error);
  g_autofree char *written = spell_path (document, model->path, error);
  if (written == NULL)
    return NULL;
  const DioEdit edit = dio_edit_begin (document, _ ("Import Model"));
  DioObject *root = copy_model (document, model);
  return dio_edit_end (&edit, TRUE, error) ? root : NULL;
}

/* A resource that is named after the file, with its path in `property`. */
static DioObject *add_file (DioDocument *document, const char *type_name, const char *suffix,
                            const char *property, const char *path, DioObject *group,
                            GError **error) {
  g_autofree char *written = spell_path (document, path, error);
  g_autofree char *name = dio_path_get_stem (path);
  g_autofree char *stem = dio_id_from_name (name, suffix);
  g_autofree char *id = dio_document_suggest_id (document, stem);
  g_autoptr (DioValue) value = written != NULL ? dio_value_new_string (written) : NULL;
  DioObject *object =
      value != NULL ? dio_edit_create (document, type_name, id, group, error) : NULL;
  return object != NULL && dio_edit_set (&(DioSubject){ object }, property, value, error) ? object
                                                                                          : NULL;
}

DioObject *dio_edit_import_image (DioDocument *document, const char *path, DioObject *group,
                                  GError **error) {
  dio_document_begin (document, _ ("Import Image"));
  DioObject *image = find_image (document, path);
  if (image == NULL)
    image = add_file (document, IMAGE_TYPE_NAME, "Image", "ImagePath", path, group, error);
  return dio_document_end (document, image != NULL) ? image : NULL;
}
