#include "viewport/first-view.h"

/* Entities whose bounds are looked at one by one; the rest count with their parents. */
#define MAX_MEASURED 256
/* In a picture so many times its size a thing is less than a pixel, or is still made out. */
#define INVISIBLE_RATIO 2000
#define VISIBLE_RATIO 50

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
  if (n_children == 0 && is_flat (bounds.min, bounds.max, 1, 0.1f))
    return;
  if (n_children > *budget || dio_draw_list_draws (list, entity)) {
    dio_extent_add_bounds (extent, &bounds);
    return;
  }
  *budget -= n_children;
  for (guint i = 0; i < n_children; i++)
    measure_subject (scene, list, dio_entity_get_child (scene, entity, i), budget, extent);
}

/* Many small things far apart would leave the picture empty, so it shows only the first. */
static void narrow_to_first_entries (DioScene *scene, DioDrawList *list, DioExtent *extent) {
  const DioEntity root = dio_scene_get_root (scene);
  if (dio_entity_get_n_children (scene, root) <= MAX_MEASURED)
    return;
  DioExtent measured = DIO_EXTENT_EMPTY, first = DIO_EXTENT_EMPTY;
  float largest = 0;
  for (guint i = 0; i < MAX_MEASURED; i++) {
    DioExtent entry = DIO_EXTENT_EMPTY;
    measure_subject (scene, list, dio_entity_get_child (scene, root, i), &(guint){ 0 }, &entry);
    largest = MAX (largest, dio_extent_get_diagonal (&entry));
    dio_extent_add (&measured, entry.min);
    dio_extent_add (&measured, entry.max);
    if (dio_extent_get_diagonal (&measured) <= VISIBLE_RATIO * largest)
      first = measured;
  }
  if (largest > 0 && dio_extent_get_diagonal (extent) > INVISIBLE_RATIO * largest)
    *extent = first;
}

/* A camera that stands in the midst of a wide scene, such as a street, knows best what matters. */
static void prefer_close_camera (DioEye *eye, DioDrawList *list, const DioView *camera) {
  const vec2s centre = dio_screen_get_centre (camera);
  g_autoptr (GArray) hits = dio_draw_list_pick (list, camera, centre.x, centre.y, 0);
  if (hits->len == 0)
    return;
  DioEye close = *eye;
  close.pivot = dio_vec3_from_floats (g_array_index (hits, DioHit, 0).point);
  close.distance = glms_vec3_distance (close.pivot, dio_vec3_from_floats (&camera->camera[12]));
  if (close.distance < eye->distance / 3) {
    dio_eye_adopt (&close, camera);
    *eye = close;
  }
}

DioEye dio_choose_first_view (DioScene *scene, DioDrawList *list, guint width, guint height) {
  const DioEntity root = dio_scene_get_root (scene);
  const float aspect = (float) width / height;
  DioEye eye = dio_eye_make ();
  DioExtent extent = DIO_EXTENT_EMPTY;
  DioBounds bounds;
  if (!dio_draw_list_get_bounds (list, root, &bounds)) {
    extent = dio_measure_origins (scene);
    const float margin = MAX (2, dio_extent_get_diagonal (&extent) / 4);
    extent.min = glms_vec3_subs (extent.min, margin);
    extent.max = glms_vec3_adds (extent.max, margin);
    dio_eye_frame (&eye, &extent, aspect);
    return eye;
  }

  guint budget = MAX_MEASURED;
  measure_subject (scene, list, root, &budget, &extent);
  if (dio_extent_is_empty (&extent))
    dio_extent_add_bounds (&extent, &bounds);
  narrow_to_first_entries (scene, list, &extent);
  dio_eye_frame (&eye, &extent, aspect);

  /* A 2D scene is seen from its camera's side, and anything flat from the front. */
  DioView view;
  const gboolean has_camera =
      DIO_HANDLE_IS_SET (dio_draw_list_get_default_view (list, width, height, &view));
  const gboolean has_flat_camera = has_camera && view.orthographic;
  if (has_flat_camera || is_flat (bounds.min, bounds.max, 2, 0.01f)) {
    dio_eye_look_from (&eye, has_flat_camera ? glms_vec3_negate (dio_screen_get_forward (&view))
                                             : dio_vec3_axis (2));
    eye.orthographic = TRUE;
    dio_eye_frame (&eye, &extent, aspect);
  } else if (has_camera) {
    prefer_close_camera (&eye, list, &view);
  }
  return eye;
}
