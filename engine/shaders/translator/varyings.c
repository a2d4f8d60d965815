/* Joins the stages. NAP matches what passes between them by location where the text gives one, and
 * otherwise by name. GL 3.3 and GLES 3.0 know only names, and want both sides declared alike. */
#include "shaders/translator/translator.h"

static gboolean has_location (const DioStage *stage, SpvId id) {
  return spvc_compiler_has_decoration (stage->compiler, id, SpvDecorationLocation);
}

static guint get_location (const DioStage *stage, SpvId id) {
  return spvc_compiler_get_decoration (stage->compiler, id, SpvDecorationLocation);
}

static const spvc_reflected_resource *find_output (const DioStage *vertex, const DioStage *fragment,
                                                   const spvc_reflected_resource *input) {
  size_t length;
  const spvc_reflected_resource *outputs =
      dio_stage_list (vertex, SPVC_RESOURCE_TYPE_STAGE_OUTPUT, &length);
  for (size_t i = 0; i < length; i++)
    if (has_location (vertex, outputs[i].id) && has_location (fragment, input->id)
            ? get_location (vertex, outputs[i].id) == get_location (fragment, input->id)
            : g_str_equal (outputs[i].name, input->name))
      return &outputs[i];
  return NULL;
}

static gboolean are_alike (spvc_type a, spvc_type b) {
  return spvc_type_get_basetype (a) == spvc_type_get_basetype (b) &&
         spvc_type_get_vector_size (a) == spvc_type_get_vector_size (b) &&
         spvc_type_get_columns (a) == spvc_type_get_columns (b) &&
         spvc_type_get_num_array_dimensions (a) == spvc_type_get_num_array_dimensions (b);
}

static void join (const DioStage *vertex, const DioStage *fragment,
                  const spvc_reflected_resource *input) {
  static const SpvDecoration shared[] = { SpvDecorationFlat, SpvDecorationNoPerspective,
                                          SpvDecorationCentroid };
  const spvc_reflected_resource *output = find_output (vertex, fragment, input);
  if (output == NULL ||
      !are_alike (spvc_compiler_get_type_handle (vertex->compiler, output->type_id),
                  spvc_compiler_get_type_handle (fragment->compiler, input->type_id)))
    dio_refuse (fragment, dio_stage_find_line (fragment, input->name),
                _ ("the vertex shader has no output “%s” of this type"), input->name);
  for (gsize i = 0; i < G_N_ELEMENTS (shared); i++)
    if (spvc_compiler_has_decoration (fragment->compiler, input->id, shared[i]))
      spvc_compiler_set_decoration (vertex->compiler, output->id, shared[i], 0);
    else
      spvc_compiler_unset_decoration (vertex->compiler, output->id, shared[i]);
  g_autofree char *name = g_strdup_printf ("dio_passed_%u", output->id);
  spvc_compiler_set_name (vertex->compiler, output->id, name);
  spvc_compiler_set_name (fragment->compiler, input->id, name);
}

void dio_stages_join (const DioStage stages[DIO_N_STAGES]) {
  /* An input that nothing reads needs no output. */
  DioStage used = stages[DIO_STAGE_FRAGMENT];
  spvc_set active;
  spvc_compiler_get_active_interface_variables (used.compiler, &active);
  spvc_compiler_create_shader_resources_for_active_variables (used.compiler, &used.resources,
                                                              active);
  spvc_compiler_set_enabled_interface_variables (used.compiler, active);
  size_t length;
  const spvc_reflected_resource *inputs =
      dio_stage_list (&used, SPVC_RESOURCE_TYPE_STAGE_INPUT, &length);
  for (size_t i = 0; i < length; i++)
    join (&stages[DIO_STAGE_VERTEX], &used, &inputs[i]);
}
