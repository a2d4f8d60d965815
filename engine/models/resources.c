#include "models/writer-private.h"
#include "types/paths-internal.h"

/* Where the file gives no name but a number, the model's takes its place. */
static DioValue *create (DioModelWriter *writer, const char *type_name, const char *name,
                         const char *suffix, const char **id) {
  DioValue *object = dio_model_writer_create (
      writer, type_name, dio_name_is_given (name) ? name : writer->model->nodes[0].name, suffix);
  *id = g_hash_table_lookup (writer->claimed, dio_value_get_text (object, "mID"));
  return object;
}

static void set_path (const DioModelWriter *writer, DioValue *object, const char *property,
                      const char *path) {
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  g_autofree char *relative =
      writer->folder != NULL ? dio_path_make_relative (absolute, writer->folder) : NULL;
  /* A file whose name is no UTF-8 then shows as missing. */
  g_autofree char *valid = g_utf8_make_valid (relative != NULL ? relative : absolute, -1);
  dio_value_set_text (object, property, valid);
}

DioValue *dio_model_write_file (DioModelWriter *writer, const char *suffix) {
  DioValue *file = create (writer, DIO_MODEL_TYPE, "", suffix, &writer->file);
  set_path (writer, file, "Path", writer->model->path);
  return file;
}

DioValue *dio_model_write_image (DioModelWriter *writer, guint index) {
  const DioModelTexture *texture = &writer->model->textures[index];
  DioValue *image =
      create (writer, texture->path != NULL ? "nap::ImageFromFile" : "dio::ModelImage",
              texture->name, "Image", &writer->images[index]);
  if (texture->path != NULL) {
    set_path (writer, image, "ImagePath", texture->path);
  } else {
    dio_value_set_text (image, "Model", writer->file);
    dio_value_set_text (image, "Texture", texture->name);
  }
  return image;
}

DioValue *dio_model_write_material (DioModelWriter *writer, guint index) {
  const DioModelMaterial *from = &writer->model->materials[index];
  DioValue *material =
      create (writer, "dio::Material", from->name, "Material", &writer->materials[index]);
  dio_material_fill (material, from, writer->images);
  return material;
}

DioValue *dio_model_write_mesh (DioModelWriter *writer, guint index) {
  const char *name = writer->model->parts[index].name;
  DioValue *mesh = create (writer, "dio::ModelMesh", name, "Mesh", &writer->meshes[index]);
  dio_value_set_text (mesh, "Model", writer->file);
  dio_value_set_text (mesh, "Part", name);
  return mesh;
}
