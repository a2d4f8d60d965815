#include "import/import.h"

#include "diorama.h"
#include "document/resolve-private.h"
#include "edits/edits-private.h"
#include "import/asset-files-internal.h"
#include "import/recipes-internal.h"
#include "models/writer-private.h"
#include "structure/audience-internal.h"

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
  add (document, group, dio_model_write_file (&writer, "Model"));
  for (guint i = 0; i < model->n_textures; i++) {
    const char *path = model->textures[i].path;
    const DioObject *known = path != NULL ? dio_document_find_image (document, path) : NULL;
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
  g_autofree char *written = dio_document_spell_path (document, model->path, error);
  if (written == NULL)
    return NULL;
  const DioEdit edit = dio_edit_begin (document, _ ("Import Model"));
  DioObject *root = copy_model (document, model);
  return dio_edit_end (&edit, TRUE, error) ? root : NULL;
}
