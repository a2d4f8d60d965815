#include "viewport/eye.h"
#include "viewport/stance.h"

#define ONES DIO_VEC3 (1, 1, 1)
#define ZEROS DIO_VEC3 (0, 0, 0)

static mat4s compose (vec3s translate, vec3s rotate, vec3s scale) {
  DioPose pose = { .translation = { translate.x, translate.y, translate.z },
                   .scale = { scale.x, scale.y, scale.z } };
  dio_rotation_from_degrees (rotate.raw, pose.rotation);
  float matrix[16];
  dio_pose_to_matrix (&pose, matrix);
  return dio_mat4_from_floats (matrix);
}

static mat4s get_world (const DioStance *stance) {
  return glms_mat4_mul (stance->parent,
                        compose (stance->translate, stance->rotate,
                                 glms_vec3_scale (stance->scale, stance->uniform_scale)));
}

static DioStance make_stance (mat4s parent, vec3s translate, vec3s rotate, vec3s scale) {
  return (DioStance){ .translate = translate,
                      .rotate = rotate,
                      .scale = scale,
                      .uniform_scale = 1,
                      .parent = parent,
                      .position = glms_mat4_mulv3 (parent, translate, 1) };
}

static DioView make_view (float distance) {
  DioEye eye = dio_eye_make ();
  eye.distance = distance;
  return dio_eye_get_view (&eye, 800, 600, &DIO_EXTENT_EMPTY);
}

static DioGizmo make_gizmo (DioTool tool, vec3s origin) {
  return (DioGizmo){ tool, origin, { dio_vec3_axis (0), dio_vec3_axis (1), dio_vec3_axis (2) } };
}

static vec2s project (const DioView *view, vec3s point) {
  vec2s pixel;
  g_assert_true (dio_screen_project (view, point, &pixel));
  return pixel;
}

/* Drags between the pixels of two points, which count from the gizmo. */
static DioGizmoDrag drag (const DioGizmo *gizmo, DioGrip grip, vec3s from, vec3s to, double snap) {
  const DioView view = make_view (10);
  DioGizmoDrag result;
  dio_gizmo_drag_begin (&result, gizmo, &view, grip,
                        project (&view, glms_vec3_add (gizmo->origin, from)));
  dio_gizmo_drag_update (&result, project (&view, glms_vec3_add (gizmo->origin, to)), snap);
  return result;
}

static void assert_same (vec3s actual, vec3s expected) {
  for (guint axis = 0; axis < 3; axis++)
    g_assert_cmpfloat (actual.raw[axis], ==, expected.raw[axis]);
}

static void assert_near (vec3s actual, vec3s expected) {
  g_assert_cmpfloat (glms_vec3_distance (actual, expected), <, 2e-3f);
}

static void test_grips_keep_their_size (void) {
  static const float distances[] = { 0.001f, 8, 50000 };
  const DioView usual = make_view (8);
  const float size = DIO_GIZMO_SIZE * dio_view_get_pixel_size (&usual, ZEROS.raw);
  const DioGizmo move = make_gizmo (DIO_TOOL_MOVE, ZEROS),
                 turn = make_gizmo (DIO_TOOL_ROTATE, ZEROS);
  for (guint i = 0; i < G_N_ELEMENTS (distances); i++) {
    const DioView view = make_view (distances[i]);
    g_assert_cmpint (dio_gizmo_find_grip (&move, &view, project (&usual, ZEROS)), ==,
                     DIO_GRIP_VIEW);
    for (guint axis = 0; axis < 3; axis++) {
      const vec3s way = glms_vec3_scale (dio_vec3_axis (axis), size);
      const vec3s between = glms_vec3_sub (glms_vec3_scale (ONES, size), way);
      g_assert_cmpint (dio_gizmo_find_grip (&move, &view, project (&usual, way)), ==, 1 << axis);
      g_assert_cmpint (
          dio_gizmo_find_grip (&move, &view, project (&usual, glms_vec3_scale (way, 1.3f))), ==,
          DIO_GRIP_NONE);
      g_assert_cmpint (
          dio_gizmo_find_grip (&move, &view, project (&usual, glms_vec3_scale (between, 0.4f))), ==,
          DIO_GRIP_VIEW ^ (1 << axis));
      g_assert_cmpint (
          dio_gizmo_find_grip (
              &turn, &view, project (&usual, glms_vec3_scale (between, DIO_INNER_RING / G_SQRT2))),
          ==, 1 << axis);
    }
  }
}

static void test_move_follows_and_snaps (void) {
  const DioGizmo gizmo = make_gizmo (DIO_TOOL_MOVE, DIO_VEC3 (1, 0, 1));
  const vec3s x = DIO_VEC3 (0.5f, 0, 0);
  assert_same (drag (&gizmo, DIO_GRIP_X, x, DIO_VEC3 (1.8f, 0, 0), 0).offset,
               DIO_VEC3 (1.3f, 0, 0));
  assert_same (drag (&gizmo, DIO_GRIP_X, x, DIO_VEC3 (1.8f, 0, 0), 0.5).offset,
               DIO_VEC3 (1.5f, 0, 0));
  assert_same (drag (&gizmo, DIO_GRIP_XZ, x, DIO_VEC3 (-1, 0, -2), 0).offset,
               DIO_VEC3 (-1.5f, 0, -2));

  const DioGizmo astray = make_gizmo (DIO_TOOL_MOVE, DIO_VEC3 (4.699f, 0.1f, 0));
  const DioGizmoDrag snapping = drag (&astray, DIO_GRIP_X, ZEROS, DIO_VEC3 (2, 0, 0), 1);
  DioStance stance = { .translate = astray.origin, .parent = glms_mat4_identity () };
  g_assert_true (dio_stance_follow (&stance, &snapping));
  assert_same (stance.translate, DIO_VEC3 (7, 0.1f, 0));
}

static void test_beyond_the_horizon (void) {
  const DioGizmo gizmo = make_gizmo (DIO_TOOL_MOVE, ZEROS);
  DioGizmoDrag moving = drag (&gizmo, DIO_GRIP_XZ, ZEROS, DIO_VEC3 (1, 0, 0), 0);
  dio_gizmo_drag_update (&moving, DIO_VEC2 (400, -3000), 0);
  assert_same (moving.offset, DIO_VEC3 (1, 0, 0));
}

static void test_untouched_numbers_stay (void) {
  const vec3s typed = DIO_VEC3 (0.1234567f, 0.1f, -7.654321f);
  DioStance stance = make_stance (compose (ZEROS, DIO_VEC3 (0, 90, 0), DIO_VEC3 (-2, 2, 2)), typed,
                                  DIO_VEC3 (0, 120, 0), DIO_VEC3 (-1, 1, 1));
  stance.translate.z = 0.25f;
  const DioGizmo gizmo = make_gizmo (DIO_TOOL_MOVE, ZEROS);
  const DioGizmoDrag moving = drag (&gizmo, DIO_GRIP_X, ZEROS, DIO_VEC3 (1, 0, 0), 0);
  g_assert_true (dio_stance_follow (&stance, &moving));
  assert_same (stance.translate, DIO_VEC3 (typed.x, typed.y, 0.75f));
  assert_same (stance.rotate, DIO_VEC3 (0, 120, 0));
  assert_same (stance.scale, DIO_VEC3 (-1, 1, 1));
}

static void test_turning_changes_one_angle (void) {
  const DioGizmo gizmo = make_gizmo (DIO_TOOL_ROTATE, ZEROS);
  DioGizmoDrag turning = drag (&gizmo, DIO_GRIP_Y, dio_vec3_axis (2), dio_vec3_axis (0), 0);
  g_assert_cmpfloat (turning.degrees, ==, 90);
  for (guint quarter = 2; quarter <= 5; quarter++) {
    const vec3s spoke =
        glms_vec3_rotate (dio_vec3_axis (2), quarter * GLM_PI_2f, dio_vec3_axis (1));
    dio_gizmo_drag_update (&turning, project (&turning.view, spoke), 15);
  }
  DioStance stance =
      make_stance (glms_mat4_identity (), ZEROS, DIO_VEC3 (12.345678f, 120, 0), ONES);
  g_assert_true (dio_stance_follow (&stance, &turning));
  assert_same (stance.rotate, DIO_VEC3 (12.345678f, 570, 0));
  assert_same (stance.translate, ZEROS);
}

static void test_ring_seen_edge_on (void) {
  DioEye eye = { .distance = 10, .orthographic = TRUE };
  const DioView view = dio_eye_get_view (&eye, 800, 600, &DIO_EXTENT_EMPTY);
  const DioGizmo gizmo = make_gizmo (DIO_TOOL_ROTATE, ZEROS);
  DioGizmoDrag turning;
  dio_gizmo_drag_begin (&turning, &gizmo, &view, DIO_GRIP_Y, DIO_VEC2 (400, 300));
  dio_gizmo_drag_update (&turning, DIO_VEC2 (400 + DIO_GIZMO_SIZE * GLM_PI_4f, 300), 0);
  g_assert_cmpfloat (turning.degrees, ==, 45);
}

static vec3s random_vector (GRand *random, double limit) {
  vec3s vector;
  for (guint axis = 0; axis < 3; axis++)
    vector.raw[axis] = g_rand_double_range (random, -limit, limit);
  return vector;
}

/* The world matrix afterwards is the drag applied to the one before. */
static void test_under_any_parent (void) {
  g_autoptr (GRand) random = g_rand_new_with_seed (4);
  for (guint i = 0; i < 600; i++) {
    const gboolean turning = i % 2;
    const float size = g_rand_double_range (random, 0.3, 3);
    /* Only a move is exact under an uneven scale. */
    const vec3s scale =
        DIO_VEC3 (i % 3 ? size : -size, turning ? size : 0.5f, i % 5 ? size : -size);
    const mat4s parent = compose (random_vector (random, 1), random_vector (random, 180), scale);
    DioStance stance = make_stance (parent, random_vector (random, 1), random_vector (random, 180),
                                    DIO_VEC3 (-1, 2, 1));
    const mat4s before = get_world (&stance);
    const DioGizmo gizmo =
        make_gizmo (turning ? DIO_TOOL_ROTATE : DIO_TOOL_MOVE, random_vector (random, 1));
    const DioGizmoDrag dragged =
        drag (&gizmo, turning ? DIO_GRIP_Z : DIO_GRIP_XY, dio_vec3_axis (0),
              DIO_VEC3 (0.5f, 0.8660254f, 0), turning ? 15 : 0.5);
    const vec3s from = gizmo.origin;
    mat4s motion =
        glms_translate_make (DIO_VEC3 (roundf (2 * (from.x - 0.5f)) / 2 - from.x,
                                       roundf (2 * (from.y + 0.8660254f)) / 2 - from.y, 0));
    if (turning)
      motion =
          glms_rotate_at (glms_mat4_identity (), gizmo.origin, glm_rad (60), dio_vec3_axis (2));
    g_assert_true (dio_stance_follow (&stance, &dragged));
    for (guint column = 0; column < 4; column++)
      assert_near (dio_mat4_get_column (get_world (&stance), column),
                   dio_mat4_get_column (glms_mat4_mul (motion, before), column));
  }
}

static void test_scale_own_axis_under_shear (void) {
  DioStance stance = make_stance (compose (ZEROS, ZEROS, DIO_VEC3 (3, 1, -1)), ZEROS,
                                  DIO_VEC3 (0, 0, 30), DIO_VEC3 (-1.5f, 0.3333333f, 1));
  DioGizmo gizmo = make_gizmo (DIO_TOOL_SCALE, ZEROS);
  dio_stance_get_axes (&stance, gizmo.axes);
  const DioView view = make_view (10);
  const vec3s tip =
      glms_vec3_scale (gizmo.axes[0], DIO_GIZMO_SIZE * dio_view_get_pixel_size (&view, ZEROS.raw));
  const DioGizmoDrag doubled = drag (&gizmo, DIO_GRIP_X, ZEROS, tip, 0);
  g_assert_true (dio_stance_follow (&stance, &doubled));
  assert_same (stance.scale, DIO_VEC3 (-3, 0.3333333f, 1));
  assert_same (stance.rotate, DIO_VEC3 (0, 0, 30));
  g_assert_cmpfloat (fabsf (drag (&gizmo, DIO_GRIP_X, tip, ZEROS, 0.25).factors.x), ==, 0.25f);
}

static void test_nothing_infinite (void) {
  const DioGizmo gizmo = make_gizmo (DIO_TOOL_MOVE, ZEROS);
  const DioGizmoDrag moving = drag (&gizmo, DIO_GRIP_Y, ZEROS, dio_vec3_axis (1), 0);
  DioStance flat = make_stance (compose (ZEROS, ZEROS, DIO_VEC3 (1, 0, 1)), ONES, ZEROS, ONES);
  g_assert_false (dio_stance_follow (&flat, &moving));
  assert_same (flat.translate, ONES);

  const DioGizmo scaler = make_gizmo (DIO_TOOL_SCALE, ZEROS);
  const DioGizmoDrag growing = drag (&scaler, DIO_GRIP_Y, ZEROS, DIO_VEC3 (0, 3, 0), 0);
  DioStance huge = make_stance (glms_mat4_identity (), ZEROS, ZEROS, DIO_VEC3 (1, 3e38f, 1));
  g_assert_false (dio_stance_follow (&huge, &growing));
  assert_same (huge.scale, DIO_VEC3 (1, 3e38f, 1));
}

int main (int argc, char **argv) {
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/gizmo/grips-keep-their-size", test_grips_keep_their_size);
  g_test_add_func ("/gizmo/move-follows-and-snaps", test_move_follows_and_snaps);
  g_test_add_func ("/gizmo/beyond-the-horizon", test_beyond_the_horizon);
  g_test_add_func ("/gizmo/untouched-numbers-stay", test_untouched_numbers_stay);
  g_test_add_func ("/gizmo/turning-changes-one-angle", test_turning_changes_one_angle);
  g_test_add_func ("/gizmo/ring-seen-edge-on", test_ring_seen_edge_on);
  g_test_add_func ("/gizmo/under-any-parent", test_under_any_parent);
  g_test_add_func ("/gizmo/scale-own-axis-under-shear", test_scale_own_axis_under_shear);
  g_test_add_func ("/gizmo/nothing-infinite", test_nothing_infinite);
  return g_test_run ();
}
