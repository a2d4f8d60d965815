#include "viewport/guides.h"

#define MOST_ALWAYS_GUIDED 500 /* Of each type. More than this would only hide the scene. */
#define HANDLE_REACH 7.0f      /* Pixels. */
#define GRAZING 0.97f /* The cosine above which a handle slides too nearly along the sight. */

GArray *dio_list_detailed (const DioStage *stage, gboolean templates) {
  GArray *selected = dio_stage_list_selected (stage, templates);
  return g_array_remove_range (selected, 0,
                               selected->len > DIO_MOST_DETAILED ? selected->len - 1 : 0);
}

GArray *dio_list_always_guided (const DioScene *scene) {
  GArray *instances = g_array_new (FALSE, FALSE, sizeof (DioInstance));
  guint n_types;
  const DioType *const *types = dio_scene_list_types (scene, &n_types);
  for (guint i = 0; i < n_types; i++) {
    if ((types[i]->flags & DIO_TYPE_ALWAYS_GUIDES) == 0)
      continue;
    const DioSpan span = dio_scene_get_span (scene, types[i]);
    g_array_append_vals (instances, span.instances, MIN (span.length, MOST_ALWAYS_GUIDED));
  }
  return instances;
}

DioGuide *dio_stage_make_guide (DioStage *stage, const DioView *view, DioInstance instance,
                                gboolean is_selected) {
  DioScene *scene = dio_stage_get_scene (stage);
  const DioMark marks = dio_session_get_effective_marks (dio_stage_get_session (stage),
                                                         dio_instance_get_entity (scene, instance));
  return (marks & DIO_MARK_HIDDEN) || DIO_HANDLE_EQUAL (instance, dio_stage_get_camera (stage))
             ? NULL
             : dio_guide_new (scene, instance, view, is_selected);
}

vec3s dio_placed_handle_locate (const DioPlacedHandle *placed) {
  return glms_mat4_mulv3 (dio_mat4_from_floats (placed->space),
                          dio_vec3_from_floats (placed->handle.position), 1);
}

static gboolean can_be_dragged (const DioPlacedHandle *placed, const DioView *view) {
  const vec3s direction = glms_vec3_normalize (glms_mat4_mulv3 (
      dio_mat4_from_floats (placed->space), dio_vec3_from_floats (placed->handle.direction), 0));
  const float facing = fabsf (
      glms_vec3_dot (direction, dio_screen_get_sight (view, dio_placed_handle_locate (placed))));
  if (placed->handle.motion == DIO_GUIDE_SLIDE)
    return facing < GRAZING && glms_vec3_norm2 (direction) > 0;
  return placed->handle.motion == DIO_GUIDE_MOVE || facing > 1 - GRAZING;
}

static void add_handles (GArray *handles, DioStage *stage, const DioView *view,
                         DioInstance instance) {
  g_autoptr (DioGuide) guide = dio_stage_make_guide (stage, view, instance, TRUE);
  for (guint i = 0; guide != NULL && i < guide->handles->len; i++) {
    const DioPlacedHandle *placed = &g_array_index (guide->handles, DioPlacedHandle, i);
    DioShownHandle shown = { instance, i };
    if (dio_screen_project (view, dio_placed_handle_locate (placed), &shown.pixel) &&
        can_be_dragged (placed, view))
      g_array_append_val (handles, shown);
  }
}

GArray *dio_list_handles (DioStage *stage, const DioView *view) {
  const DioScene *scene = dio_stage_get_scene (stage);
  GArray *handles = g_array_new (FALSE, FALSE, sizeof (DioShownHandle));
  g_autoptr (GArray) entities = dio_list_detailed (stage, FALSE);
  DIO_ARRAY_FOREACH (const DioEntity, entity, entities) {
    /* What a component generates while editing has no place in the file. */
    if (dio_session_get_effective_marks (dio_stage_get_session (stage), *entity) != 0 ||
        (!dio_stage_is_playing (stage) && dio_entity_is_spawned (scene, *entity)))
      continue;
    for (guint i = 0; i < dio_entity_get_n_components (scene, *entity); i++)
      add_handles (handles, stage, view, dio_entity_get_component (scene, *entity, i));
  }
  return handles;
}

DioShownHandle dio_find_handle (DioStage *stage, vec2s pixel) {
  const DioView view = dio_stage_get_view (stage);
  g_autoptr (GArray) handles = dio_list_handles (stage, &view);
  DioShownHandle nearest = { 0 };
  float least = HANDLE_REACH;
  DIO_ARRAY_FOREACH (const DioShownHandle, shown, handles) {
    if (glms_vec2_distance (shown->pixel, pixel) < least) {
      least = glms_vec2_distance (shown->pixel, pixel);
      nearest = *shown;
    }
  }
  return nearest;
}
