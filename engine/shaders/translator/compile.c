/* From Vulkan GLSL to SPIR-V, with glslang as NAP sets it up. */
#include "shaders/translator/translator.h"

#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>

/* Of the first error, since the others mostly follow from it. */
static G_NORETURN void refuse_with_log (const DioStage *stage, const char *log) {
  g_autoptr (GRegex) regex =
      g_regex_new ("ERROR: (?:\\d+:(\\d+): )?(?:'' : +)?([^\\n]*)", G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  if (!g_regex_match (regex, log, 0, &match))
    dio_refuse (stage, 0, "%s", log);
  g_autofree char *line = g_match_info_fetch (match, 1);
  g_autofree char *cause = g_match_info_fetch (match, 2);
  dio_refuse (stage, (guint) g_ascii_strtoull (line, NULL, 10), "%s", g_strstrip (cause));
}

void dio_stage_compile (DioStage *stage) {
  const glslang_input_t input = {
    .language = GLSLANG_SOURCE_GLSL,
    .stage = stage->index == DIO_STAGE_VERTEX ? GLSLANG_STAGE_VERTEX : GLSLANG_STAGE_FRAGMENT,
    .client = GLSLANG_CLIENT_VULKAN,
    .client_version = GLSLANG_TARGET_VULKAN_1_0,
    .target_language = GLSLANG_TARGET_SPV,
    .target_language_version = GLSLANG_TARGET_SPV_1_0,
    .code = stage->source,
    .default_version = 450,
    .default_profile = GLSLANG_CORE_PROFILE,
    .messages = GLSLANG_MSG_SPV_RULES_BIT | GLSLANG_MSG_VULKAN_RULES_BIT,
    .resource = glslang_default_resource (),
  };
  glslang_initialize_process ();
  glslang_shader_t *shader = glslang_shader_create (&input);
  glslang_shader_set_options (shader,
                              GLSLANG_SHADER_AUTO_MAP_BINDINGS | GLSLANG_SHADER_AUTO_MAP_LOCATIONS);
  if (!glslang_shader_preprocess (shader, &input) || !glslang_shader_parse (shader, &input))
    refuse_with_log (stage, glslang_shader_get_info_log (shader));
  /* Each stage alone, so that only the locations that the text gives are in the result. */
  glslang_program_t *program = glslang_program_create ();
  glslang_program_add_shader (program, shader);
  if (!glslang_program_link (program, input.messages))
    refuse_with_log (stage, glslang_program_get_info_log (program));
  glslang_program_SPIRV_generate (program, input.stage);
  stage->words = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_array_append_vals (stage->words, glslang_program_SPIRV_get_ptr (program),
                       glslang_program_SPIRV_get_size (program));
  glslang_program_delete (program);
  glslang_shader_delete (shader);
}
