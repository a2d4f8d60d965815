/* The lights of NAP's shaders, with a shadow map for each that casts, placed as NAP places it. */
#include "render/shading-private.h"

#include "scene/runtime.h"
#include "scene/transform.h"
#include "structure/audience-internal.h"

#define LARGEST_MAP 4096U

enum {
  FLAG_ENABLED = 1,
  FLAG_CASTS = 2,
  FLAG_CAN_CAST = 4,
  SHIFT_KIND = 8,
  SHIFT_CUBE = 16,
  SHIFT_MAP = 24
};

static float read_number (const DioValue *value, const char *path, float usual) {
  const DioValue *found = dio_value_lookup (value, path);
  return dio_value_get_kind (found) == DIO_VALUE_NUMBER ? (float) dio_value_get_number (found)
                                                        : usual;
}

static void describe_shadow (const DioDrawList *list, const DioLight *light,
                             DioShadingLight *described) {
  g_autoptr (DioValue) value = dio_instance_read (list->scene, light->instance);
  described->strength = read_number (value, "ShadowStrength", light->shadow_strength);
  described->spread = read_number (value, "ShadowSpread", 2);
  described->planes[0] = MAX (light->shadow_near, 1e-3F);
  described->planes[1] =
      MAX (read_number (value, "ClippingPlanes/y", 1000), 2 * described->planes[0]);
  described->width = light->kind == DIO_LIGHT_DIRECTIONAL
                         ? MAX (read_number (value, "ProjectionSize", 20), 1e-3F)
                         : CLAMP (light->angle * read_number (value, "FieldOfViewClip", 1), 1, 179);
  described->map_size = CLAMP (light->shadow_size, 1, LARGEST_MAP);
}

static DioLightKind get_kind (const DioShadingLight *light) {
  return (DioLightKind) ((light->flags >> SHIFT_KIND & 0xffU) - 1);
}

static DioView get_view (const DioShadingLight *light, guint face) {
  /* Forwards and up for each face, as GL lays a cube out. */
  static const float axes[6][2][3] = {
    { { 1, 0, 0 }, { 0, -1, 0 } },  { { -1, 0, 0 }, { 0, -1, 0 } }, { { 0, 1, 0 }, { 0, 0, 1 } },
    { { 0, -1, 0 }, { 0, 0, -1 } }, { { 0, 0, 1 }, { 0, -1, 0 } },  { { 0, 0, -1 }, { 0, -1, 0 } }
  };
  const float half = light->width / 2, near = light->planes[0], far = light->planes[1];
  DioLens lens = { get_kind (light) == DIO_LIGHT_DIRECTIONAL ? DIO_LENS_ORTHO_FIXED
                                                             : DIO_LENS_PERSPECTIVE,
                   light->width,
                   -half,
                   half,
                   -half,
                   half,
                   near,
                   far };
  float pose[16];
  memcpy (pose, light->pose, sizeof pose);
  if (get_kind (light) == DIO_LIGHT_POINT) {
    glm_vec3_negate_to ((float *) axes[face][0], pose + 8);
    glm_vec3_copy ((float *) axes[face][1], pose + 4);
    glm_vec3_cross (pose + 4, pose + 8, pose);
    lens.field_of_view = 90;
    /* Where nonLinearDepth () is 0, which NAP's shaders compare a cube's depths with. */
    lens.near = 2 * near * far / (near + far);
  }
  return dio_view_new (pose, &lens, light->map_size, light->map_size);
}

static void add_light (DioRenderer *renderer, const DioLight *light, const float pose[16]) {
  DioShadingObjects *objects = renderer->shading;
  const gboolean is_cube = light->kind == DIO_LIGHT_POINT;
  DioShadingLight *added = &objects->lights[objects->n_lights++];
  *added =
      (DioShadingLight){ .color = { light->color[0], light->color[1], light->color[2] },
                         .intensity = light->intensity,
                         .attenuation = light->attenuation,
                         .angle = light->angle,
                         .falloff = light->falloff,
                         .flags = FLAG_ENABLED | FLAG_CAN_CAST | (light->kind + 1U) << SHIFT_KIND |
                                  (guint) is_cube << SHIFT_CUBE };
  dio_matrix_make_rigid (pose, added->pose);
  if (light->shadow_strength <= 0 || renderer->options.no_shadows)
    return;
  describe_shadow (renderer->list, light, added);
  const DioView view = get_view (added, 0);
  const DioImage **map = &objects->maps[is_cube][objects->n_maps[is_cube]];
  dio_matrix_to_nap (view.to_clip, added->to_map);
  added->flags |= FLAG_CASTS | objects->n_maps[is_cube]++ << SHIFT_MAP;
  if (*map != NULL && (*map)->canvas->width == added->map_size)
    return;
  dio_image_unref (*map);
  *map = dio_image_new_canvas (&(DioCanvas){ added->map_size, added->map_size, DIO_CANVAS_DEPTH,
                                             .cube = is_cube, .clear = { 1 } },
                               NULL);
}

/* NAP has no default light, but a picture that is not NAP's should show what it is of. */
static gboolean wants_default_light (const DioDrawList *list) {
  return list->keeps_default_light || list->default_lights->len > 0 ||
         (list->lights->len == 0 && (list->scene == NULL || DIO_HANDLE_IS_SET (list->only) ||
                                     dio_document_get_audience (dio_scene_get_document (
                                         list->scene)) == DIO_AUDIENCE_DIORAMA));
}

static void choose_lights (DioRenderer *renderer) {
  DioShadingObjects *objects = renderer->shading;
  const DioDrawList *list = renderer->list;
  g_autoptr (GArray) defaults = g_array_new (FALSE, FALSE, sizeof (DioPlacedLight));
  objects->n_lights = objects->n_maps[0] = objects->n_maps[1] = 0;
  if (wants_default_light (list))
    dio_lighting_add_defaults (defaults, FALSE);
  DIO_ARRAY_FOREACH (const DioLight, light, list->lights)
    if (!light->disabled && objects->n_lights + defaults->len < DIO_MAX_SHADER_LIGHTS)
      add_light (renderer, light, dio_entity_get_world (list->scene, light->entity));
  DIO_ARRAY_FOREACH (const DioPlacedLight, placed, defaults)
    add_light (renderer, &placed->light, placed->pose);
}

static gboolean accept_item (DioEntity entity, guint8 mark[3], gpointer data) {
  return TRUE;
}

static void draw_map (DioRenderer *renderer, const DioShadingLight *light) {
  const gboolean is_cube = get_kind (light) == DIO_LIGHT_POINT;
  const char *tag = dio_plan_find_tag (dio_draw_list_get_plan (renderer->list), "Shadow");
  DioRenderQueue *queue = &renderer->queues[DIO_QUEUE_SHADOW];
  const DioView *outer = renderer->view;
  for (guint face = 0; face < (is_cube ? 6U : 1U); face++) {
    const DioView view = get_view (light, face);
    if (dio_renderer_bind_canvas (
            renderer, renderer->shading->maps[is_cube][light->flags >> SHIFT_MAP], face) == 0)
      break;
    g_autoptr (GArray) items = dio_draw_list_cull (renderer->list, view.to_clip);
    dio_draw_list_filter_by_tag (renderer->list, items, tag);
    renderer->view = &view;
    glClear (GL_DEPTH_BUFFER_BIT);
    dio_render_queue_fill (queue, renderer, view.to_clip, items, accept_item, NULL);
    dio_render_queue_draw (queue, renderer, 0, queue->runs->len);
    renderer->view = outer;
  }
}

void dio_renderer_light_shadings (DioRenderer *renderer) {
  DioShadingObjects *objects = renderer->shading;
  gboolean is_needed = FALSE, may_move = FALSE;
  DIO_POINTER_FOREACH (const DioBatch, batch, renderer->list->batches) {
    const DioShading *shading = batch->look.surface.shading;
    is_needed |= shading != NULL && shading->shader->takes_lights;
    may_move |= shading != NULL && shading->reshapes;
  }
  if (!is_needed)
    return;
  choose_lights (renderer);
  const guint64 stamp =
      dio_hash_bytes (objects->lights, objects->n_lights * sizeof *objects->lights) +
      (may_move ? dio_renderer_get_stamp (renderer) : renderer->list->serial);
  if (stamp == objects->maps_stamp)
    return;
  objects->maps_stamp = stamp;
  glEnable (GL_POLYGON_OFFSET_FILL);
  /* NAP's bias, whose units are those of its 16-bit maps. */
  glPolygonOffset (4, 4 * 256);
  for (guint i = 0; i < objects->n_lights; i++)
    if (objects->lights[i].map_size > 0)
      draw_map (renderer, &objects->lights[i]);
  glDisable (GL_POLYGON_OFFSET_FILL);
}
