#include "import/new-shader-internal.h"

#include "edits/nap-private.h"
#include "shaders/shader-internal.h"

#include <errno.h>
#include <gio/gio.h>
#include <glib/gstdio.h>

#define FOLDER "shaders"

static const struct {
  const char *property, *suffix;
} stages[DIO_N_STAGES] = { { "VertShader", "vert" }, { "FragShader", "frag" } };

/* As the scene spells it. The caller frees it. */
static char *spell_file (const char *stem, DioShaderStage stage) {
  return g_strdup_printf (FOLDER "/%s.%s", stem, stages[stage].suffix);
}

static GFile *get_file (const DioDocument *document, const char *stem, DioShaderStage stage) {
  g_autofree char *written = spell_file (stem, stage);
  g_autofree char *path = dio_document_resolve_file (document, written);
  return g_file_new_for_path (path);
}

static char *choose_stem (const DioDocument *document, const char *id) {
  g_autofree char *name = g_ascii_strdown (id, dio_id_find_tag (id) - id);
  g_strcanon (name, G_CSET_a_2_z G_CSET_DIGITS "-", '_');
  for (guint n = 1;; n++) {
    g_autofree char *stem = n > 1 ? g_strdup_printf ("%s%u", name, n) : g_strdup (name);
    gboolean is_taken = FALSE;
    for (DioShaderStage stage = 0; stage < DIO_N_STAGES; stage++) {
      g_autoptr (GFile) file = get_file (document, stem, stage);
      is_taken |= g_file_query_exists (file, NULL);
    }
    if (!is_taken)
      return g_steal_pointer (&stem);
  }
}

static gboolean write_stage (GFile *file, DioShaderStage stage, GError **error) {
  g_autofree char *folder = g_path_get_dirname (g_file_peek_path (file));
  g_autofree char *name = g_strconcat ("/org/diorama/engine/glsl/new.", stages[stage].suffix, NULL);
  g_autoptr (GBytes) text = g_resources_lookup_data (name, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  if (g_mkdir_with_parents (folder, 0777) != 0)
    return dio_fail (error, DIO_ERROR_IO, _ ("cannot make the folder: %s"), g_strerror (errno));
  g_autoptr (GFileOutputStream) out = g_file_create (file, G_FILE_CREATE_NONE, NULL, error);
  const gboolean done =
      out != NULL &&
      g_output_stream_write_all (G_OUTPUT_STREAM (out), g_bytes_get_data (text, NULL),
                                 g_bytes_get_size (text), NULL, NULL, error) &&
      g_output_stream_close (G_OUTPUT_STREAM (out), NULL, error);
  if (!done && out != NULL)
    g_file_delete (file, NULL, NULL);
  return done;
}

static DioObject *add_shader (DioDocument *document, const char *stem, GError **error) {
  g_autofree char *name = g_strconcat (stem, "Shader", NULL);
  *name = g_ascii_toupper (*name);
  g_autofree char *id = dio_document_suggest_id (document, name);
  g_autoptr (DioValue) value = dio_document_new_value (document, "nap::ShaderFromFile", id, error);
  for (DioShaderStage stage = 0; value != NULL && stage < DIO_N_STAGES; stage++) {
    g_autofree char *written = spell_file (stem, stage);
    dio_value_set_text (value, stages[stage].property, written);
  }
  return value != NULL ? dio_document_add_object (document, NULL, value, NULL) : NULL;
}

/* Takes `item`. */
static void add_uniform (DioValue *holder, DioValue *item) {
  dio_value_append (dio_value_get_child (holder, "Uniforms"), item);
}

static DioObject *add_material (const DioObject *shader, const char *id, GError **error) {
  DioDocument *document = shader->document;
  g_autoptr (DioValue) value = dio_document_new_value (document, "nap::Material", id, error);
  if (value == NULL)
    return NULL;
  DioValue *block =
      dio_document_new_shader_input (document, "nap::UniformStruct", id, DIO_UNIFORM_BLOCK);
  DioValue *color = dio_document_new_shader_input (document, "nap::UniformVec3", id, "color");
  DioValue *stripes = dio_document_new_shader_input (document, "nap::UniformFloat", id, "stripes");
  dio_value_set_member (color, "Value", dio_value_new_vector ((float[]){ 0.2F, 0.6F, 1 }, 3));
  dio_value_set_member (stripes, "Value", dio_value_new_float (3));
  add_uniform (block, color);
  add_uniform (block, stripes);
  add_uniform (value, block);
  dio_value_set_text (value, "Shader", shader->data->id);
  return dio_document_add_object (document, NULL, value, NULL);
}

DioObject *dio_edit_create_shader (DioDocument *document, const char *given_id,
                                   const DioSubject *meshes, guint n_meshes, GError **error) {
  if (dio_document_get_path (document) == NULL)
    return dio_refuse_null (error, _ ("Save the scene first: a shader’s files lie beside it."));
  g_autofree char *id =
      dio_document_settle_id (document, given_id, "Stripes", DIO_ROLE_RESOURCE, error);
  if (id == NULL)
    return NULL;
  g_autofree char *stem = choose_stem (document, id);
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_object_unref);
  const DioEdit edit = dio_edit_begin (document, "%s", _ ("New Shader"));
  const DioObject *shader = add_shader (document, stem, error);
  DioObject *material = shader != NULL ? add_material (shader, id, error) : NULL;
  gboolean done = material != NULL;
  for (guint i = 0; done && i < n_meshes; i++)
    done = dio_edit_link (&meshes[i], "MaterialInstance/Material", material, NULL, error);
  for (DioShaderStage stage = 0; done && stage < DIO_N_STAGES; stage++) {
    g_autoptr (GFile) file = get_file (document, stem, stage);
    if ((done = write_stage (file, stage, error)))
      g_ptr_array_add (files, g_steal_pointer (&file));
  }
  if (dio_edit_end (&edit, done, error))
    return material;
  DIO_POINTER_FOREACH (GFile, file, files)
    g_file_delete (file, NULL, NULL);
  return NULL;
}
