#include "viewport/first-view.h"

/* Entities whose bounds are looked at one by one; the rest count with their parents. */
#define MAX_MEASURED 256

DioExtent dio_measure_origins (const DioScene *scene) {
  const DioEntity root = dio_scene_get_root (scene);
  DioExtent extent = DIO_EXTENT_EMPTY;
  dio_extent_add (&extent, glms_vec3_zero ());
  for (guint i = 0; i < dio_entity_get_n_children (scene, root); i++)
    dio_extent_add (&extent, dio_locate_entity (scene, dio_entity_get_child (scene, root, i)));
  return extent;
}

static gboolean is_flat (const float min[3], const float max[3], guint axis, float ratio) {
  const guint u = (axis + 1) % 3, v = (axis + 2) % 3;
  return max[axis] - min[axis] < ratio * MIN (max[u] - min[u], max[v] - min[v]);
}

/* All that is drawn but the ground, which is often far wider than what stands on it. */
static void measure_subject (DioScene *scene, DioDrawList *list, DioEntity entity, guint *budget,
                             DioExtent *extent) {
  const guint n_children = dio_entity_get_n_children (scene, entity);
  DioBounds bounds;
  if (!dio_draw_list_get_bounds (list, entity, &bounds))
    return;
  if (n_children == 0 && is_flat (bounds.min, bounds.max, 1, 0.05f))
    return;
  if (n_children > *budget || dio_draw_list_draws (list, entity)) {
    dio_extent_add_bounds (extent, &bounds);
    return;
  }
  *budget -= n_children;
  for (guint i = 0; i < n_children; i++)
    measure_subject (scene, list, dio_entity_get_child (scene, entity, i), budget, extent);
}

DioEye dio_choose_first_view (DioScene *scene, DioDrawList *list, guint width, guint height) {
  const DioEntity root = dio_scene_get_root (scene);
  const float aspect = (float) width / height;
  DioEye eye = dio_eye_make ();
  DioExtent extent = DIO_EXTENT_EMPTY;
  DioBounds bounds;
  if (!dio_draw_list_get_bounds (list, root, &bounds)) {
    extent = dio_measure_origins (scene);
    const float margin = MAX (2, glms_vec3_distance (extent.min, extent.max) / 4);
    extent.min = glms_vec3_subs (extent.min, margin);
    extent.max = glms_vec3_adds (extent.max, margin);
    dio_eye_frame (&eye, &extent, aspect);
    return eye;
  }

  guint budget = MAX_MEASURED;
  measure_subject (scene, list, root, &budget, &extent);
  if (dio_extent_is_empty (&extent))
    dio_extent_add_bounds (&extent, &bounds);
  dio_eye_frame (&eye, &extent, aspect);

  /* A 2D scene is seen as its camera sees it, and anything flat from the front. */
  DioView view;
  if (DIO_HANDLE_IS_SET (dio_draw_list_get_default_view (list, width, height, &view)) &&
      view.orthographic) {
    dio_eye_look_from (&eye, glms_vec3_negate (dio_screen_get_forward (&view)));
    eye.orthographic = TRUE;
  } else if (is_flat (bounds.min, bounds.max, 2, 0.01f)) {
    dio_eye_look_from (&eye, dio_vec3_axis (2));
    eye.orthographic = TRUE;
  }
  dio_eye_frame (&eye, &extent, aspect);
  return eye;
}
