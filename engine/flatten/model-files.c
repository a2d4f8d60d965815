/* NAP takes no single mesh or texture from a model, so each becomes a file of its own. */
#include "assets/paths.h"
#include "flatten/flatten-private.h"
#include "libraries/models-internal.h"
#include "types/shape-private.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

static void print_numbers (GString *text, const char *word, const float *numbers, guint length) {
  g_string_append (text, word);
  for (guint i = 0; i < length; i++) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append (g_string_append_c (text, ' '),
                     g_ascii_formatd (digits, sizeof digits, "%.9g", numbers[i]));
  }
}

static GBytes *write_obj (const DioMesh *mesh) {
  gboolean has_colors = FALSE;
  for (guint i = 0; i < 3 * mesh->n_vertices; i++)
    has_colors |= mesh->vertices[i / 3].color[i % 3] != 1;
  GString *text = g_string_new (NULL);
  for (guint i = 0; i < mesh->n_vertices; i++) {
    const DioVertex *vertex = &mesh->vertices[i];
    print_numbers (text, "v", vertex->position, 3);
    print_numbers (text, "", vertex->color, has_colors ? 3 : 0);
    print_numbers (text, "\nvt", vertex->uv, 2);
    print_numbers (text, "\nvn", vertex->normal, 3);
    g_string_append_c (text, '\n');
  }
  for (guint i = 0; i < mesh->n_indices; i++) {
    const guint number = mesh->indices[i] + 1;
    g_string_append_printf (text, "%s %u/%u/%u%s", i % 3 == 0 ? "f" : "", number, number, number,
                            i % 3 == 2 ? "\n" : "");
  }
  return g_string_free_to_bytes (text);
}

static GBytes *write_png (const DioImage *image) {
  g_autoptr (GdkPixbuf) pixbuf =
      gdk_pixbuf_new_from_data (image->pixels, GDK_COLORSPACE_RGB, TRUE, 8, (int) image->width,
                                (int) image->height, (int) image->width * 4, NULL, NULL);
  char *bytes = NULL;
  gsize size = 0;
  return gdk_pixbuf_save_to_buffer (pixbuf, &bytes, &size, "png", NULL, NULL)
             ? g_bytes_new_take (bytes, size)
             : NULL;
}

/* NULL if it cannot be read. The caller owns it. */
static DioModel *find_model (const DioDocument *document, const char *id) {
  const DioObject *object = dio_document_find (document, id);
  if (object == NULL || !dio_object_is_a (object, DIO_MODEL_TYPE))
    return NULL;
  if (dio_object_get_lent_model (object) != NULL)
    return dio_model_ref (dio_object_get_lent_model (object));
  g_autoptr (DioValue) value = dio_object_read (object);
  g_autofree char *path = dio_document_resolve_file (document, dio_value_get_text (value, "Path"));
  return dio_model_load (path, NULL, NULL, NULL, NULL, NULL);
}

/* Takes `bytes`, and sets the property to a path that no file has. */
static void add_file (DioFlattener *self, DioValue *object, const char *property,
                      const char *extension, GBytes *bytes) {
  g_autofree char *stem = g_ascii_strdown (dio_value_get_text (object, "mID"), -1);
  g_strcanon (stem, G_CSET_a_2_z G_CSET_DIGITS "-", '_');
  for (guint number = 1;; number++) {
    g_autofree char *written =
        number == 1 ? g_strdup_printf ("from-models/%.100s.%s", stem, extension)
                    : g_strdup_printf ("from-models/%.100s-%u.%s", stem, number, extension);
    g_autofree char *path = dio_document_resolve_file (self->source, written);
    if (g_hash_table_contains (self->files, path) || g_file_test (path, G_FILE_TEST_EXISTS))
      continue;
    dio_value_set_text (object, property, written);
    g_hash_table_insert (self->files, g_steal_pointer (&path), bytes);
    return;
  }
}

static DioValue *convert_mesh (DioFlattener *self, const DioObject *object, const DioValue *value,
                               const DioModel *model) {
  const char *name = dio_value_get_text (value, "Part");
  const DioModelPart *part =
      *name == '\0' && model->n_parts > 0 ? model->parts : dio_model_find_part (model, name);
  if (part == NULL || part->mesh->primitive != DIO_PRIMITIVE_TRIANGLES)
    return NULL;
  if (dio_mesh_find_stream (part->mesh, "Joints0") != NULL)
    dio_flat_warn (self, object, "", _ ("NAP has no skins, so this mesh is drawn without its own"));
  DioValue *mesh = dio_type_new_value (dio_type_find ("nap::GeometryFromFile"), object->data->id);
  for (const char *const *key = DIO_NAMES ("CullMode", "PolygonMode"); *key != NULL; key++)
    if (dio_value_get_member (value, *key) != NULL)
      dio_value_set_member (mesh, *key, dio_value_copy (dio_value_get_member (value, *key)));
  add_file (self, mesh, "Path", "obj", write_obj (part->mesh));
  return mesh;
}

static DioValue *convert_image (DioFlattener *self, const DioObject *object, const DioValue *value,
                                const DioModel *model) {
  const DioModelTexture *texture =
      dio_model_find_texture (model, dio_value_get_text (value, "Texture"));
  GBytes *png = texture != NULL && texture->image != NULL ? write_png (texture->image) : NULL;
  if (png == NULL)
    return NULL;
  DioValue *image = dio_type_new_value (dio_type_find ("nap::ImageFromFile"), object->data->id);
  add_file (self, image, "ImagePath", "png", png);
  return image;
}

void dio_flat_convert_models (DioFlattener *self) {
  g_autoptr (GPtrArray) resources = dio_document_list_resources (self->source);
  DIO_POINTER_FOREACH (DioObject, object, resources) {
    const gboolean is_mesh = dio_object_is_a (object, "dio::ModelMesh");
    if (object->holder != NULL || !(is_mesh || dio_object_is_a (object, "dio::ModelImage")))
      continue;
    g_autoptr (DioValue) value = dio_object_read (object);
    g_autoptr (DioModel) model = find_model (self->source, dio_value_get_text (value, "Model"));
    DioValue *converted =
        model != NULL ? (is_mesh ? convert_mesh : convert_image) (self, object, value, model)
                      : NULL;
    if (converted != NULL)
      g_hash_table_insert (self->converted, object, converted);
  }
}
