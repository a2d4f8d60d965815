/* Chooses the lights of a frame, and spells them as the shaders want them. */
#include "render/frame-private.h"

#include "scene/transform.h"

/* The default light casts no shadows in a scene of more items, where they would double the cost. */
#define DEFAULT_SHADOW_ITEMS 2000

void dio_color_to_linear (const float srgb[3], float gain, float linear[3]) {
  for (guint i = 0; i < 3; i++) {
    const float c = CLAMP (srgb[i], 0, 100);
    const float plain = c < 0.04045F ? c / 12.92F : powf ((c + 0.055F) / 1.055F, 2.4F);
    linear[i] = plain * CLAMP (gain, 0, DIO_BRIGHTEST);
  }
}

void dio_matrix_rebase (const float matrix[16], const float origin[3], float out[16]) {
  float moved[4];
  dio_matrix_apply (matrix, origin, moved);
  memmove (out, matrix, 12 * sizeof (float));
  memcpy (out + 12, moved, sizeof moved);
}

void dio_lighting_add_defaults (GArray *lights, gboolean shadows) {
  DioPlacedLight key = {
    { .color = { 1, 0.98F, 0.94F }, .intensity = 0.78F, .shadow_size = 1024 }
  };
  DioPlacedLight fill = { { .color = { 0.92F, 0.95F, 1 }, .intensity = 0.14F } };
  key.light.shadow_strength = shadows ? 0.85F : 0;
  dio_matrix_look (GLM_VEC3_ZERO, (vec3){ 0.36F, -0.72F, -0.6F }, key.pose);
  dio_matrix_look (GLM_VEC3_ZERO, (vec3){ -0.9F, -0.2F, 0.3F }, fill.pose);
  g_array_append_val (lights, key);
  g_array_append_val (lights, fill);
}

static float weigh (DioPlacedLight *placed, const DioView *view) {
  const DioLight *light = &placed->light;
  if (light->kind == DIO_LIGHT_DIRECTIONAL)
    return FLT_MAX;
  vec3 eye = { view->camera[12], view->camera[13], view->camera[14] };
  const float gap = glm_vec3_distance (eye, placed->pose + 12) / dio_light_get_reach (light);
  return light->intensity / (1 + gap * gap);
}

static int compare_weights (const void *a, const void *b) {
  return DIO_COMPARE (((const DioPlacedLight *) b)->weight, ((const DioPlacedLight *) a)->weight);
}

/* Lights of a kind stand together, so that the shaders depend only on how many there are. */
static int compare_kinds (gconstpointer a, gconstpointer b) {
  const DioLight *one = &((const DioPlacedLight *) a)->light;
  const DioLight *other = &((const DioPlacedLight *) b)->light;
  if ((one->shadow_strength > 0) != (other->shadow_strength > 0))
    return one->shadow_strength > 0 ? -1 : 1;
  if (one->kind != other->kind)
    return DIO_COMPARE (one->kind, other->kind);
  return DIO_COMPARE (one->instance.slot, other->instance.slot);
}

static gboolean has_lit_batch (const DioDrawList *list) {
  for (guint i = 0; i < list->batches->len; i++)
    if (dio_look_is_lit (&dio_draw_list_get_batch (list, i)->look))
      return TRUE;
  return FALSE;
}

void dio_lighting_choose (DioLighting *lighting, const DioDrawList *list, const DioView *view,
                          gboolean shadows) {
  lighting->n_lights = lighting->n_shadows = lighting->slices.length = 0;
  if (dio_bounds_is_empty (&list->bounds) || !has_lit_batch (list))
    return;
  g_autoptr (GArray) lights = g_array_new (FALSE, FALSE, sizeof (DioPlacedLight));
  if (list->lights->len == 0 || list->keeps_default_light || list->default_lights->len > 0)
    dio_lighting_add_defaults (lights, list->n_items <= DEFAULT_SHADOW_ITEMS);
  for (guint i = 0; i < list->lights->len; i++) {
    DioPlacedLight placed = { g_array_index (list->lights, DioLight, i) };
    if (placed.light.disabled || !(placed.light.intensity > 0))
      continue;
    dio_matrix_make_rigid (dio_entity_get_world (list->scene, placed.light.entity), placed.pose);
    placed.weight = weigh (&placed, view);
    g_array_append_val (lights, placed);
  }
  g_array_sort (lights, compare_weights);
  g_array_set_size (lights, MIN (lights->len, DIO_MAX_LIGHTS));
  for (guint i = 0; i < lights->len; i++) {
    DioLight *light = &g_array_index (lights, DioPlacedLight, i).light;
    if (shadows && light->shadow_strength > 0 && lighting->n_shadows < DIO_MAX_SHADOWS)
      lighting->n_shadows++;
    else
      light->shadow_strength = 0;
    if (light->shadow_strength > 0 && light->kind == DIO_LIGHT_DIRECTIONAL &&
        lighting->slices.length == 0)
      lighting->slices = dio_slice_view (list, view);
  }
  g_array_sort (lights, compare_kinds);
  for (; lighting->n_lights < lights->len; lighting->n_lights++)
    lighting->lights[lighting->n_lights] =
        g_array_index (lights, DioPlacedLight, lighting->n_lights);
}

void dio_lighting_write_definitions (const DioLighting *lighting, GString *lines) {
  static const char *const kinds[] = { "DIRECTIONAL", "POINT", "SPOT" };
  g_string_append_printf (lines, "#define CASCADES %u\n#define LIGHTS",
                          dio_slices_count_cascades (&lighting->slices));
  for (guint i = 0; i < lighting->n_lights; i++) {
    const char *kind = kinds[lighting->lights[i].light.kind];
    g_string_append_printf (lines, " + %s (%u)", kind, i);
    if (i < lighting->n_shadows)
      g_string_append_printf (lines, " * %s_SHADOW (%u)", kind, i);
  }
  g_string_append_c (lines, '\n');
}

static DioLightBlock describe_light (const DioPlacedLight *placed, const float eye[3],
                                     float exposure) {
  const DioLight *light = &placed->light;
  DioLightBlock block = { .attenuation = MAX (light->attenuation, 0), .cone = { 0, 1 } };
  for (guint axis = 0; axis < 3; axis++) {
    block.position[axis] = placed->pose[12 + axis] - eye[axis];
    block.backwards[axis] = placed->pose[8 + axis];
  }
  if (light->range > 0)
    block.inverse_range_squared = 1 / MAX (light->range * light->range, 1e-8F);
  dio_color_to_linear (light->color, light->intensity * exposure, block.color);
  if (light->kind == DIO_LIGHT_SPOT) {
    const float outer = glm_rad (CLAMP (light->angle, 0, 360)) / 2;
    const float inner = outer * (1 - CLAMP (light->falloff, 0, 1));
    block.cone[0] = 1 / MAX (cosf (inner) - cosf (outer), 1e-4F);
    block.cone[1] = -cosf (outer) * block.cone[0];
  }
  return block;
}

void dio_frame_block_fill (DioFrameBlock *block, const DioView *view, const DioLighting *lighting,
                           const DioEnvironment *environment) {
  float turn[16];
  *block = (DioFrameBlock){ .perspective = !view->orthographic,
                            .fog_density = view->orthographic ? 0 : MAX (environment->fog, 0),
                            .size = { view->width, view->height } };
  dio_matrix_invert_rigid (view->camera, turn);
  glm_vec3_zero (turn + 12);
  dio_matrix_multiply (view->projection, turn, block->to_clip);
  memcpy (block->eye, view->camera + 12, sizeof block->eye);
  memcpy (block->backward, view->camera + 8, sizeof block->backward);
  memcpy (block->fog, environment->horizon, sizeof block->fog);
  dio_color_to_linear (environment->ambient, environment->ambient_intensity * environment->exposure,
                       block->ambient);
  for (guint i = 0; i < lighting->n_lights; i++)
    block->lights[i] = describe_light (&lighting->lights[i], block->eye, environment->exposure);
}
