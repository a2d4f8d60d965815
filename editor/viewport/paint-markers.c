/* The icons of markers, and how far their cameras, lights, sounds and triggers reach. */
#include "viewport/paint.h"

#define HINT_LENGTH 46.0f /* Pixels of the frustum or ray that shows which way an icon faces. */

static vec3s get_forward (const DioScene *scene, DioEntity entity) {
  return glms_vec3_negate (
      glms_vec3_normalize (dio_vec3_from_floats (dio_entity_get_world (scene, entity) + 8)));
}

static void trace_section (DioPen *pen, const DioView *camera, float depth, vec3s corners[4]) {
  float floats[4][3];
  dio_view_get_corners (camera, depth, floats);
  for (guint i = 0; i < 4; i++)
    corners[i] = dio_vec3_from_floats (floats[i]);
  for (guint i = 0; i < 4; i++)
    dio_pen_trace_segment (pen, corners[i], corners[(i + 1) % 4]);
}

static void trace_frustum (DioPen *pen, const DioView *camera, float near, float far) {
  vec3s front[4], back[4];
  trace_section (pen, camera, near, front);
  trace_section (pen, camera, far, back);
  for (guint i = 0; i < 4; i++)
    dio_pen_trace_segment (pen, front[i], back[i]);
}

static gboolean get_camera_view (DioPen *pen, DioStage *stage, DioInstance camera, DioView *view) {
  return !DIO_HANDLE_EQUAL (camera, dio_stage_get_camera (stage)) &&
         dio_draw_list_get_camera_view (dio_stage_get_list (stage), camera, pen->view->width,
                                        pen->view->height, view);
}

static const DioLight *find_light (DioStage *stage, DioInstance instance) {
  guint length;
  const DioLight *lights = dio_draw_list_get_lights (dio_stage_get_list (stage), &length);
  for (guint i = 0; i < length; i++)
    if (DIO_HANDLE_EQUAL (lights[i].instance, instance))
      return &lights[i];
  return NULL;
}

static void trace_sphere (DioPen *pen, vec3s centre, float radius) {
  for (guint axis = 0; axis < 3; axis++)
    dio_pen_trace_ellipse (pen, centre, glms_vec3_scale (dio_vec3_axis (axis), radius),
                           glms_vec3_scale (dio_vec3_axis ((axis + 1) % 3), radius));
}

/* A cone, or with a `base` the parallel rays of the sun. */
static void trace_beam (DioPen *pen, vec3s origin, vec3s forward, float length, float base,
                        float rim) {
  vec3s u, v;
  dio_vec3_span_plane (forward, &u, &v);
  const vec3s end = dio_vec3_along (origin, forward, length);
  const float radius = base > 0 ? base : rim;
  dio_pen_trace_ellipse (pen, base > 0 ? origin : end, glms_vec3_scale (u, radius),
                         glms_vec3_scale (v, radius));
  for (guint i = 0; i < 6; i++) {
    const vec3s side = glms_vec3_rotate (u, GLM_PIf * i / 3, forward);
    dio_pen_trace_segment (pen, dio_vec3_along (origin, side, base),
                           dio_vec3_along (end, side, rim));
  }
}

static void trace_light (DioPen *pen, const DioScene *scene, const DioLight *light) {
  const vec3s origin = dio_locate_entity (scene, light->entity);
  const vec3s forward = get_forward (scene, light->entity);
  const float reach = dio_light_get_reach (light);
  const float pixel = dio_view_get_pixel_size (pen->view, origin.raw);
  const float half_angle = glm_rad (light->angle) / 2;
  if (light->kind == DIO_LIGHT_POINT)
    trace_sphere (pen, origin, reach);
  else if (light->kind == DIO_LIGHT_SPOT)
    trace_beam (pen, origin, forward, reach * cosf (half_angle), 0, reach * sinf (half_angle));
  else
    trace_beam (pen, origin, forward, 130 * pixel, 24 * pixel, 24 * pixel);
}

static void trace_box (DioPen *pen, mat4s world, vec3s size) {
  for (guint corner = 0; corner < 8; corner++) {
    const vec3s from =
        glms_vec3_mul (size, DIO_VEC3 (corner & 1 ? 0.5f : -0.5f, corner & 2 ? 0.5f : -0.5f,
                                       corner & 4 ? 0.5f : -0.5f));
    for (guint axis = 0; axis < 3; axis++) {
      vec3s to = from;
      to.raw[axis] = -to.raw[axis];
      if (!(corner & (1 << axis)))
        dio_pen_trace_segment (pen, glms_mat4_mulv3 (world, from, 1),
                               glms_mat4_mulv3 (world, to, 1));
    }
  }
}

static void trace_ellipsoid (DioPen *pen, mat4s world, vec3s size) {
  for (guint axis = 0; axis < 3; axis++) {
    const guint next = (axis + 1) % 3;
    dio_pen_trace_ellipse (pen, glms_vec3 (world.col[3]),
                           glms_vec3_scale (glms_vec3 (world.col[axis]), size.raw[axis] / 2),
                           glms_vec3_scale (glms_vec3 (world.col[next]), size.raw[next] / 2));
  }
}

static vec3s read_vector (const DioValue *value, const char *key) {
  const DioValue *vector = dio_value_get_member (value, key);
  return DIO_VEC3 (dio_value_get_number (dio_value_get_member (vector, "x")),
                   dio_value_get_number (dio_value_get_member (vector, "y")),
                   dio_value_get_number (dio_value_get_member (vector, "z")));
}

/* A sound or a trigger may be of any application's type, so its members are told by their names. */
static void trace_range (DioPen *pen, const DioScene *scene, DioInstance instance) {
  static const char *const radii[] = { "Range", "Radius", "MaxDistance" };
  const DioEntity entity = dio_instance_get_entity (scene, instance);
  g_autoptr (DioValue) value = dio_instance_read (scene, instance);
  const char *shape = dio_value_find_text (value, "Shape");
  if (dio_value_lookup (value, "Size/x") != NULL && g_strcmp0 (shape, "Sphere") != 0) {
    (g_strcmp0 (shape, "Ellipsoid") == 0 ? trace_ellipsoid : trace_box) (
        pen, dio_get_world_matrix (scene, entity), read_vector (value, "Size"));
    return;
  }
  for (guint i = 0; i < G_N_ELEMENTS (radii); i++) {
    const double radius = dio_value_get_number (dio_value_get_member (value, radii[i]));
    if (radius > 0)
      trace_sphere (pen, dio_locate_entity (scene, entity), radius);
  }
}

/* Where a spawner scatters, where a wanderer stays, and where a health or a projectile is hit. */
static void trace_behavior (DioPen *pen, const DioScene *scene, DioInstance instance) {
  const DioType *type = dio_instance_get_type (scene, instance);
  const gboolean wanders = dio_type_is_a (type, "dio::WanderComponent");
  const gboolean has_area = wanders || dio_type_is_a (type, DIO_SPAWNER_TYPE_NAME);
  if (!has_area && !dio_type_is_a (type, DIO_HEALTH_TYPE_NAME) &&
      !dio_type_is_a (type, DIO_PROJECTILE_TYPE_NAME))
    return;
  const DioEntity entity = dio_instance_get_entity (scene, instance);
  g_autoptr (DioValue) value = dio_instance_read (scene, instance);
  const mat4s world = dio_get_world_matrix (scene, entity);
  mat4s frame = world;
  if (wanders) {
    frame = dio_get_world_matrix (scene, dio_entity_get_parent (scene, entity));
    frame.col[3] = world.col[3];
  }
  if (has_area)
    trace_box (pen, frame, read_vector (value, "Area"));
  else
    trace_sphere (pen, glms_mat4_mulv3 (world, read_vector (value, "Center"), 1),
                  dio_value_get_number (dio_value_get_member (value, "Radius")) *
                      glms_vec3_max (glms_decompose_scalev (world)));
}

void dio_paint_reach (DioPen *pen, DioStage *stage, DioEntity entity) {
  const DioScene *scene = dio_stage_get_scene (stage);
  if (dio_session_get_effective_marks (dio_stage_get_session (stage), entity) & DIO_MARK_HIDDEN)
    return;
  for (guint i = 0; i < dio_entity_get_n_components (scene, entity); i++) {
    const DioInstance instance = dio_entity_get_component (scene, entity, i);
    const DioMarkerKind kind = dio_marker_classify (dio_instance_get_object (scene, instance));
    const DioLight *light = kind == DIO_MARKER_LIGHT ? find_light (stage, instance) : NULL;
    DioView camera;
    if (kind == DIO_MARKER_CAMERA && get_camera_view (pen, stage, instance, &camera)) {
      /* The far plane is usually too distant to show the frustum's shape. */
      float near, far;
      dio_view_get_depth_range (&camera, &near, &far);
      trace_frustum (pen, &camera, camera.orthographic ? near : 0,
                     MIN (far, MAX (2 * near, stage->eye.distance / 3)));
    } else if (light != NULL) {
      trace_light (pen, scene, light);
    } else if (kind == DIO_MARKER_SOUND || kind == DIO_MARKER_TRIGGER) {
      trace_range (pen, scene, instance);
    } else {
      trace_behavior (pen, scene, instance);
    }
  }
  dio_pen_stroke (pen, dio_color_fade (DIO_COLOR_SELECTED, 0.9f), 1.2f);
}

static void trace_hint (DioPen *pen, DioStage *stage, const DioMarker *marker) {
  const DioScene *scene = dio_stage_get_scene (stage);
  const vec3s origin = dio_locate_entity (scene, marker->entity);
  const float length = HINT_LENGTH * dio_view_get_pixel_size (pen->view, origin.raw);
  const DioLight *light =
      marker->kind == DIO_MARKER_LIGHT ? find_light (stage, marker->instance) : NULL;
  DioView camera;
  if (marker->kind == DIO_MARKER_CAMERA && get_camera_view (pen, stage, marker->instance, &camera))
    trace_frustum (pen, &camera, 0, camera.orthographic ? 0 : length);
  else if (light != NULL && light->kind != DIO_LIGHT_POINT)
    dio_pen_trace_segment (pen, origin,
                           dio_vec3_along (origin, get_forward (scene, marker->entity), length));
}

static gboolean is_covered (const GPtrArray *shown, const DioMarker *marker) {
  for (guint i = 0; i < shown->len; i++)
    if (glms_vec2_distance (((const DioMarker *) shown->pdata[i])->pixel, marker->pixel) < 4)
      return TRUE;
  return FALSE;
}

static void paint_icon (DioPen *pen, const DioMarker *marker, GdkRGBA color) {
  dio_pen_disc (pen, marker->pixel, marker->radius, dio_color_fade (DIO_COLOR_PLATE, color.alpha));
  if (marker->radius == DIO_DOT_RADIUS)
    dio_pen_disc (pen, marker->pixel, marker->radius - 2, color);
  else
    dio_pen_icon (pen, marker->pixel, marker->icon, color);
}

void dio_paint_markers (DioPen *pen, DioStage *stage, const GArray *placed, const GArray *selected,
                        DioEntity hovered) {
  DioSession *session = dio_stage_get_session (stage);
  const DioScene *scene = dio_session_get_scene (session);
  g_autoptr (GHashTable) selected_slots = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < selected->len; i++)
    g_hash_table_add (selected_slots,
                      GUINT_TO_POINTER (g_array_index (selected, DioEntity, i).slot));

  g_autoptr (GPtrArray) shown = g_ptr_array_new ();
  g_autoptr (GPtrArray) lit = g_ptr_array_new ();
  for (guint i = 0; i < placed->len && shown->len + lit->len < DIO_MOST_MARKERS; i++) {
    DioMarker *marker = &g_array_index (placed, DioMarker, i);
    if (g_hash_table_contains (selected_slots, GUINT_TO_POINTER (marker->entity.slot)) ||
        DIO_HANDLE_EQUAL (marker->entity, hovered)) {
      g_ptr_array_add (lit, marker);
    } else if (!is_covered (shown, marker)) {
      g_ptr_array_add (shown, marker);
      if (marker->radius == DIO_ICON_RADIUS)
        trace_hint (pen, stage, marker);
    }
  }
  dio_pen_stroke (pen, dio_color_fade (DIO_COLOR_PLAIN, 0.6f), 1);

  for (guint i = shown->len; i-- > 0;) {
    const DioMarker *marker = g_ptr_array_index (shown, i);
    const gboolean dimmed =
        dio_session_is_picking (session) &&
        !dio_session_pick_fits (session, dio_entity_get_object (scene, marker->entity),
                                marker->entity);
    paint_icon (pen, marker, dio_color_fade (DIO_COLOR_PLAIN, dimmed ? 0.3f : 1));
  }
  for (guint i = lit->len; i-- > 0;) {
    DioMarker marker = *(const DioMarker *) g_ptr_array_index (lit, i);
    const gboolean is_hovered = DIO_HANDLE_EQUAL (marker.entity, hovered);
    const gboolean is_detailed =
        is_hovered || selected->len <= DIO_MOST_DETAILED ||
        DIO_HANDLE_EQUAL (marker.entity, g_array_index (selected, DioEntity, selected->len - 1));
    marker.radius =
        is_detailed && marker.kind != DIO_MARKER_GROUP ? DIO_ICON_RADIUS : DIO_DOT_RADIUS;
    paint_icon (pen, &marker, is_hovered ? DIO_COLOR_HOVERED : DIO_COLOR_SELECTED);
  }
}
