/* Compiles each variant of a shader when it is first needed. One body serves GL and GLES. */
#include "render/renderer-private.h"

#include "render/render-resources.h"

/* Each change in the number of lights makes new variants. */
#define MAX_PROGRAMS 256

static const char *const shader_names[] = { "mesh",     "sky",       "grid",   "outline",
                                            "panorama", "occlusion", "smooth", "bloom",
                                            "tone",     "caption",   "video" };
static const char *const feature_names[] = {
  "COLOR_MAP",    "NORMAL_MAP",    "METALLIC_ROUGHNESS_MAP",
  "EMISSION_MAP", "LIT",           "BLENDED",
  "CUTOUT",       "RIBBON",        "POINTS",
  "FOG",          "DIM",           "DEPTH",
  "MASK",         "CELL",          "SKINNED",
  "MORPHED",      "OCCLUSION_MAP", "UV_SETS",
  "TANGENTS",     "FLAT",          "TWO_WEIGHTS",
  "FOUR_WEIGHTS", "MORE_WEIGHTS",
};
/* By texture unit. */
static const char *const sampler_names[] = {
  "color_map", "normal_map", "metallic_roughness_map", "emission_map", "shadow_atlas",
  "mask",      "deformable", "deformations",           "panorama_map", "screen_occlusion",
};

static void free_program (gpointer data) {
  DioProgram *program = data;
  glDeleteProgram (program->id);
  g_free (program);
}

GHashTable *dio_programs_new (void) {
  return g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, free_program);
}

static void append_file (GString *source, const char *name) {
  g_autofree char *path = g_strdup_printf ("/org/diorama/engine/shaders/%s.glsl", name);
  g_autoptr (GBytes) text = g_resource_lookup_data (dio_render_get_resource (), path, 0, NULL);
  g_string_append (source, g_bytes_get_data (text, NULL));
}

static char *write_source (const DioRenderer *renderer, GLenum stage, DioOwnShader shader,
                           DioFeatures features) {
  GString *source = g_string_new (renderer->gles ? "#version 300 es\n" : "#version 330 core\n");
  g_string_append_printf (source, "#define MAX_LIGHTS %d\n#define MAX_SHADOWS %d\n", DIO_MAX_LIGHTS,
                          DIO_MAX_SHADOWS);
  if (stage == GL_VERTEX_SHADER)
    g_string_append (source, "#define VERTEX\n");
  for (guint bit = 0; bit < G_N_ELEMENTS (feature_names); bit++)
    if (features & (1U << bit))
      g_string_append_printf (source, "#define %s\n", feature_names[bit]);
  append_file (source, "common");
  if (features & DIO_FEATURE_LIT) {
    g_string_append (source, g_quark_to_string (renderer->light_definitions));
    append_file (source, "lighting");
  }
  if (features & (DIO_FEATURE_SKINNED | DIO_FEATURE_MORPHED))
    append_file (source, "deform");
  append_file (source, shader_names[shader]);
  return g_string_free (source, FALSE);
}

GLuint dio_link_program (const char *vertex, const char *fragment, char **log) {
  static const GLenum stages[] = { GL_VERTEX_SHADER, GL_FRAGMENT_SHADER };
  const GLuint program = glCreateProgram ();
  char said[1024] = "";
  GLint succeeded = GL_TRUE;
  for (guint i = 0; i < G_N_ELEMENTS (stages) && succeeded; i++) {
    const GLuint stage = glCreateShader (stages[i]);
    glShaderSource (stage, 1, i == 0 ? &vertex : &fragment, NULL);
    glCompileShader (stage);
    glGetShaderiv (stage, GL_COMPILE_STATUS, &succeeded);
    glGetShaderInfoLog (stage, sizeof said, NULL, said);
    glAttachShader (program, stage);
    glDeleteShader (stage);
  }
  if (succeeded) {
    glLinkProgram (program);
    glGetProgramiv (program, GL_LINK_STATUS, &succeeded);
    glGetProgramInfoLog (program, sizeof said, NULL, said);
  }
  if (succeeded)
    return program;
  const char *first_error = strstr (said, "error");
  *log = g_utf8_make_valid (first_error != NULL ? first_error : said, -1);
  glDeleteProgram (program);
  return 0;
}

static GLuint link_program (DioRenderer *renderer, DioOwnShader shader, DioFeatures features) {
  g_autofree char *vertex = write_source (renderer, GL_VERTEX_SHADER, shader, features);
  g_autofree char *fragment = write_source (renderer, GL_FRAGMENT_SHADER, shader, features);
  g_autofree char *reason = NULL;
  const GLuint program = dio_link_program (vertex, fragment, &reason);
  if (program == 0)
    g_set_error (&renderer->error, DIO_ERROR, DIO_ERROR_INVALID,
                 _ ("The graphics driver refused the “%s” shader: %s"), shader_names[shader],
                 reason);
  return program;
}

static DioProgram *make_program (GLuint id) {
  const GLuint block = glGetUniformBlockIndex (id, "Frame");
  if (block != GL_INVALID_INDEX)
    glUniformBlockBinding (id, block, 0);
  glUseProgram (id);
  for (guint unit = 0; unit < G_N_ELEMENTS (sampler_names); unit++)
    glUniform1i (glGetUniformLocation (id, sampler_names[unit]), unit);
  glUniform1i (glGetUniformLocation (id, "occlusion_map"), DIO_UNIT_OCCLUSION_MAP);
  DioProgram *program = g_new (DioProgram, 1);
  *program = (DioProgram){ id,
                           glGetUniformLocation (id, "shape"),
                           glGetUniformLocation (id, "finish"),
                           glGetUniformLocation (id, "emission"),
                           glGetUniformLocation (id, "to_light"),
                           glGetUniformLocation (id, "details"),
                           glGetUniformLocation (id, "uv_sets") };
  return program;
}

const DioProgram *dio_renderer_use_program (DioRenderer *renderer, DioOwnShader shader,
                                            DioFeatures features) {
  if (renderer->error != NULL)
    return NULL;
  const guint64 lights = features & DIO_FEATURE_LIT ? renderer->light_definitions : 0;
  const guint64 key = lights << 32U | (guint64) shader << 24U | features;
  DioProgram *program = g_hash_table_lookup (renderer->programs, &key);
  if (program == NULL) {
    const GLuint id = link_program (renderer, shader, features);
    if (id == 0)
      return NULL;
    if (g_hash_table_size (renderer->programs) == MAX_PROGRAMS)
      g_hash_table_remove_all (renderer->programs);
    program = make_program (id);
    g_hash_table_insert (renderer->programs, g_memdup2 (&key, sizeof key), program);
  }
  if (features & DIO_FEATURE_LIT)
    dio_renderer_bind_effect_maps (renderer);
  glUseProgram (program->id);
  return program;
}
