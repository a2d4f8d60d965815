#include "viewport/eye.h"

#define WIDTH 800
#define HEIGHT 600

static DioView get_view (const DioEye *eye) {
  return dio_eye_get_view (eye, WIDTH, HEIGHT, &DIO_EXTENT_EMPTY);
}

static vec2s project (const DioEye *eye, vec3s point) {
  const DioView view = get_view (eye);
  vec2s pixel;
  g_assert_true (dio_screen_project (&view, point, &pixel));
  return pixel;
}

static void assert_at (const DioEye *eye, vec3s point, vec2s pixel) {
  g_assert_cmpfloat (glms_vec2_distance (project (eye, point), pixel), <, 0.1f);
}

static DioEye make_eye (gconstpointer orthographic) {
  DioEye eye = dio_eye_make ();
  eye.orthographic = GPOINTER_TO_INT (orthographic);
  return eye;
}

static void test_frame_any_scale (gconstpointer orthographic) {
  for (int power = -4; power <= 8; power++) {
    const float size = powf (10, power);
    const DioExtent box = { DIO_VEC3 (size, 0, -size), DIO_VEC3 (4 * size, size, size) };
    DioEye eye = make_eye (orthographic);
    dio_eye_frame (&eye, &box, (float) WIDTH / HEIGHT);
    float fill = 0;
    for (guint i = 0; i < 8; i++) {
      const vec2s pixel =
          project (&eye, DIO_VEC3 (i & 1 ? box.min.x : box.max.x, i & 2 ? box.min.y : box.max.y,
                                   i & 4 ? box.min.z : box.max.z));
      fill = MAX (fill, MAX (fabsf (2 * pixel.x / WIDTH - 1), fabsf (2 * pixel.y / HEIGHT - 1)));
    }
    g_assert_cmpfloat (fill, >, 0.7f);
    g_assert_cmpfloat (fill, <, 0.95f);
  }
}

static void test_zoom_keeps_target (gconstpointer orthographic) {
  DioEye eye = make_eye (orthographic);
  const vec3s target = DIO_VEC3 (2, 0.5f, -1), beside = DIO_VEC3 (2, 0.6f, -1);
  const vec2s pixel = project (&eye, target);
  const float size = glms_vec2_distance (pixel, project (&eye, beside));
  dio_eye_zoom (&eye, 0.5f, target);
  assert_at (&eye, target, pixel);
  g_assert_cmpfloat_with_epsilon (glms_vec2_distance (pixel, project (&eye, beside)) / size, 2,
                                  0.05);
}

static void test_pan_follows_pointer (gconstpointer orthographic) {
  DioEye eye = make_eye (orthographic);
  dio_eye_pan (&eye, DIO_VEC2 (70, -30), HEIGHT);
  assert_at (&eye, glms_vec3_zero (), DIO_VEC2 (470, 270));
}

static void test_adopt_keeps_picture (gconstpointer orthographic) {
  DioEye camera = make_eye (orthographic), eye = dio_eye_make ();
  dio_eye_orbit (&camera, DIO_VEC2 (200, -90));
  dio_eye_fly (&camera, DIO_VEC3 (1, 2, 3));
  const DioView view = get_view (&camera);
  dio_eye_adopt (&eye, &view);
  assert_at (&eye, DIO_VEC3 (1, 1, 0), project (&camera, DIO_VEC3 (1, 1, 0)));
}

static void test_turning (void) {
  DioEye eye = dio_eye_make ();
  dio_eye_orbit (&eye, DIO_VEC2 (123, 45));
  assert_at (&eye, glms_vec3_zero (), DIO_VEC2 (400, 300));
  const vec3s position = dio_mat4_get_column (dio_eye_get_placement (&eye), 3);
  dio_eye_look (&eye, DIO_VEC2 (40, 0));
  g_assert_cmpfloat (
      glms_vec3_distance (position, dio_mat4_get_column (dio_eye_get_placement (&eye), 3)), <,
      1e-4f);
  g_assert_cmpfloat (project (&eye, glms_vec3_zero ()).x, <, 390);
}

static void test_top_view (void) {
  DioEye eye = dio_eye_make ();
  g_assert_cmpint (dio_eye_get_axis (&eye), ==, -1);
  dio_eye_look_from (&eye, DIO_VEC3 (0, 1, 0));
  g_assert_cmpint (dio_eye_get_axis (&eye), ==, 1);
  const vec2s pixel = project (&eye, DIO_VEC3 (1, 0, 1));
  g_assert_cmpfloat (pixel.x, >, 450);
  g_assert_cmpfloat_with_epsilon (pixel.x - 400, pixel.y - 300, 0.1);
}

static void test_endless_zoom_stays_finite (void) {
  for (guint out = 0; out < 2; out++) {
    DioEye eye = dio_eye_make ();
    for (guint i = 0; i < 2000; i++)
      dio_eye_zoom (&eye, out ? 2 : 0.5f, DIO_VEC3 (1, 2, 3));
    const DioView view = get_view (&eye);
    for (guint i = 0; i < 16; i++)
      g_assert_true (isfinite (view.to_clip[i]));
  }
}

static void add_for_both (const char *name, GTestDataFunc func) {
  g_autofree char *perspective = g_strconcat ("/eye/perspective/", name, NULL);
  g_autofree char *orthographic = g_strconcat ("/eye/orthographic/", name, NULL);
  g_test_add_data_func (perspective, GINT_TO_POINTER (FALSE), func);
  g_test_add_data_func (orthographic, GINT_TO_POINTER (TRUE), func);
}

int main (int argc, char **argv) {
  g_test_init (&argc, &argv, NULL);
  add_for_both ("frame-any-scale", test_frame_any_scale);
  add_for_both ("zoom-keeps-target", test_zoom_keeps_target);
  add_for_both ("pan-follows-pointer", test_pan_follows_pointer);
  add_for_both ("adopt-keeps-picture", test_adopt_keeps_picture);
  g_test_add_func ("/eye/turning", test_turning);
  g_test_add_func ("/eye/top-view", test_top_view);
  g_test_add_func ("/eye/endless-zoom-stays-finite", test_endless_zoom_stays_finite);
  return g_test_run ();
}
