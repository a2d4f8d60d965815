/* Links each variant of a scene's own shader when it is first needed. */
#include "render/shading-private.h"

#include "render/render-resources.h"
#include "scene/remarks-internal.h"
#include "scene/scene-private.h"
#include "shaders/shaders-private.h"
#include "shaders/wire-private.h"

void dio_shading_program_free (DioShadingProgram *program) {
  glDeleteProgram (program->id);
  g_free (program->refusal);
  g_free (program->units);
  g_free (program->lengths);
  g_free (program);
}

guint dio_renderer_count_textures (const DioRenderer *renderer, const DioSamplerSlot *slot,
                                   DioPurpose purpose) {
  if (slot->feed == DIO_SAMPLER_MATERIAL || slot->length == 0)
    return MAX (slot->length, 1);
  return purpose <= DIO_PURPOSE_DIM ? CLAMP (renderer->shading->n_maps[slot->cube], 1, slot->length)
                                    : 1;
}

static void append_constant (GString *source, const DioShading *shading, guint index) {
  const DioShaderConstant *constant = &shading->shader->constants[index];
  const guint32 bits = shading->constants[index];
  if (bits == constant->initial)
    return;
  g_string_append_printf (source, "#define SPIRV_CROSS_CONSTANT_ID_%u ", index);
  if (constant->is_switch) {
    g_string_append (source, bits != 0 ? "true\n" : "false\n");
  } else if (constant->scalar == DIO_SCALAR_FLOAT) {
    g_string_append_printf (source, "uintBitsToFloat(%uu)\n", bits);
  } else {
    g_string_append_printf (source, constant->scalar == DIO_SCALAR_INT ? "int(%uu)\n" : "%uu\n",
                            bits);
  }
}

static char *write_source (const DioRenderer *renderer, const DioShading *shading,
                           DioShaderStage stage, DioPurpose purpose) {
  static const char *const purposes[] = { "PLAIN", "DIM", "DEPTH", "MASK", "PICK" };
  const DioShader *shader = shading->shader;
  const char *fragment = shader->texts[renderer->gles][DIO_STAGE_FRAGMENT];
  GString *source = g_string_new (renderer->gles ? "#version 300 es\n" : "#version 330 core\n");
  g_string_append_printf (source, "#define DIO_%s\n", purposes[purpose]);
  if (stage == DIO_STAGE_VERTEX)
    g_string_append (source, "#define DIO_VERTEX\n");
  if (strstr (fragment, "dio_model") != NULL || strstr (fragment, "dio_normal") != NULL)
    g_string_append (source, "#define DIO_PASSES_MODEL\n");
  if (strstr (fragment, "dio_point_coord") != NULL)
    g_string_append (source, "#define DIO_POINT_COORD\n");
  for (guint i = 0; i < shader->n_constants; i++)
    append_constant (source, shading, i);
  for (guint i = 0; i < shader->n_samplers; i++)
    g_string_append_printf (source, "#define DIO_LENGTH_%u %u\n", i,
                            dio_renderer_count_textures (renderer, &shader->samplers[i], purpose));
  g_autoptr (GBytes) around = g_resource_lookup_data (
      dio_render_get_resource (), "/org/diorama/engine/shaders/shading.glsl", 0, NULL);
  g_string_append (source, shader->texts[renderer->gles][stage]);
  g_string_replace (source, DIO_PRELUDE_MARK, g_bytes_get_data (around, NULL), 1);
  g_string_append_printf (source, "#define DIO_AFTER\n%s",
                          (const char *) g_bytes_get_data (around, NULL));
  return g_string_free (source, FALSE);
}

static GLint find_uniform (GLuint program, const char *prefix, guint index, const char *suffix) {
  g_autofree char *name = g_strdup_printf ("dio_%s_%u%s", prefix, index, suffix);
  return glGetUniformLocation (program, name);
}

/* Returns how many units it takes. */
static guint assign_units (const DioRenderer *renderer, DioShadingProgram *program,
                           const DioShader *shader, DioPurpose purpose) {
  guint n_units = 0;
  for (guint i = 0; i < shader->n_samplers + shader->n_buffers; i++) {
    const gboolean is_buffer = i >= shader->n_samplers;
    const GLint location = is_buffer
                               ? find_uniform (program->id, "buffer", i - shader->n_samplers, "")
                               : find_uniform (program->id, "sampler", i, "");
    const guint length =
        is_buffer ? 1 : dio_renderer_count_textures (renderer, &shader->samplers[i], purpose);
    GLint units[DIO_MAX_SAMPLER_LENGTH];
    program->units[i] = location >= 0 ? (GLint) n_units : -1;
    for (guint item = 0; item < length && location >= 0; item++)
      units[item] = (GLint) (DIO_FIRST_SHADING_UNIT + n_units++);
    if (location >= 0 && n_units <= DIO_N_SHADING_UNITS)
      glUniform1iv (location, (GLsizei) length, units);
  }
  return n_units;
}

static DioShadingProgram *make_program (const DioRenderer *renderer, const DioShading *shading,
                                        DioPurpose purpose) {
  const DioShader *shader = shading->shader;
  g_autofree char *vertex = write_source (renderer, shading, DIO_STAGE_VERTEX, purpose);
  g_autofree char *fragment = write_source (renderer, shading, DIO_STAGE_FRAGMENT, purpose);
  DioShadingProgram *program = g_new0 (DioShadingProgram, 1);
  program->id = dio_link_program (vertex, fragment, &program->refusal);
  if (program->id == 0)
    return program;
  glUseProgram (program->id);
  for (guint i = 0; i < DIO_N_STAGES * shader->n_blocks; i++) {
    g_autofree char *name = g_strdup_printf ("dio_block_%u_%u", i / DIO_N_STAGES, i % DIO_N_STAGES);
    const GLuint block = glGetUniformBlockIndex (program->id, name);
    if (block != GL_INVALID_INDEX)
      glUniformBlockBinding (program->id, block, DIO_FIRST_SHADING_BINDING + i / DIO_N_STAGES);
  }
  program->frame = glGetUniformLocation (program->id, "dio_frame");
  program->veil = glGetUniformLocation (program->id, "dio_veil");
  program->units = g_new (GLint, shader->n_samplers + shader->n_buffers);
  program->lengths = g_new (GLint, shader->n_buffers);
  for (guint i = 0; i < shader->n_buffers; i++)
    program->lengths[i] = find_uniform (program->id, "buffer", i, "_length");
  if (assign_units (renderer, program, shader, purpose) > DIO_N_SHADING_UNITS)
    program->refusal =
        g_strdup_printf (_ ("it reads more than %d textures and buffers"), DIO_N_SHADING_UNITS);
  return program;
}

const DioShadingProgram *dio_renderer_use_shading (DioRenderer *renderer, const DioShading *shading,
                                                   DioPurpose purpose) {
  const DioShader *shader = shading->shader;
  guint64 variant =
      dio_hash_bytes (shading->constants, shader->n_constants * sizeof (guint32)) + purpose;
  for (guint i = 0; i < shader->n_samplers; i++)
    variant = 37 * variant +
              (guint64) 8 * dio_renderer_count_textures (renderer, &shader->samplers[i], purpose);
  DioKept *kept = dio_renderer_keep (renderer, DIO_KEPT_PROGRAM, shader->serial, variant);
  if (kept->data == NULL)
    kept->data = make_program (renderer, shading, purpose);
  const DioShadingProgram *program = kept->data;
  renderer->shading->has_refusals |= program->refusal != NULL;
  if (program->refusal != NULL)
    return NULL;
  glUseProgram (program->id);
  return program;
}

static const char *find_refusal (const DioRenderer *renderer, const DioShader *shader) {
  DIO_TABLE_FOREACH (key, value, renderer->shading->kept) {
    const DioKept *kept = value;
    if (kept->kind == DIO_KEPT_PROGRAM && kept->owner == shader->serial &&
        ((const DioShadingProgram *) kept->data)->refusal != NULL)
      return ((const DioShadingProgram *) kept->data)->refusal;
  }
  return NULL;
}

void dio_renderer_remark_refusals (DioRenderer *renderer) {
  DioScene *scene = renderer->list->scene;
  GArray *too_large = renderer->shading->too_large;
  if ((!renderer->shading->has_refusals && too_large->len == 0 &&
       g_hash_table_size (renderer->shading->failed_videos) == 0) ||
      scene == NULL || DIO_HANDLE_IS_SET (renderer->list->only))
    return;
  GPtrArray *remarks = dio_problems_new ();
  g_autoptr (GArray) resources = dio_scene_list_kind (scene, DIO_SHADER_TYPE_NAME);
  DIO_ARRAY_FOREACH (const DioInstance, resource, resources) {
    const DioShaderState *state = dio_instance_get_state (scene, *resource);
    const char *refusal = state->shader != NULL ? find_refusal (renderer, state->shader) : NULL;
    g_autofree char *line = refusal != NULL ? g_strndup (refusal, strcspn (refusal, "\n")) : NULL;
    if (line != NULL)
      dio_problems_add (remarks, DIO_SEVERITY_WARNING, DIO_PROBLEM_OTHER,
                        dio_instance_get_object (scene, *resource), "",
                        _ ("the graphics driver refused it, so its materials get a stand-in: %s"),
                        line);
  }
  DIO_ARRAY_FOREACH (const DioInstance, pass, too_large)
    dio_problems_add (remarks, DIO_SEVERITY_WARNING, DIO_PROBLEM_OTHER,
                      dio_instance_get_object (scene, *pass), "",
                      _ ("its picture is too large for the graphics driver, and is not drawn"));
  DIO_TABLE_FOREACH (player, cause, renderer->shading->failed_videos)
    dio_problems_add (remarks, DIO_SEVERITY_WARNING, DIO_PROBLEM_OTHER, player, "", "%s",
                      (const char *) cause);
  g_array_set_size (too_large, 0);
  renderer->shading->has_refusals = remarks->len > 0;
  dio_scene_set_remarks (scene, DIO_REMARKS_DRIVER, remarks);
}
