/* Sprites, text and thumbnails, in pixels. */
#include "stage.h"

#define TEXT "'Type': 'dio::TextComponent', 'Font': 'DejaVu Sans Bold', 'Size': 2"

static void add_sheet (Stage *stage) {
  stage_darken (stage, "0");
  stage_add_image (stage, "Sheet", 2, 2,
                   (const guint32[]){ 0xFF0000FF, 0x00FF00FF, 0x0000FFFF, 0xFFFF00FF });
}

static void test_sheet (Stage *stage) {
  add_sheet (stage);
#define CELL(n)                                                                                    \
  SPRITE ", 'Image': 'Sheet', 'Columns': 2, 'Rows': 2, 'PixelsPerUnit': 0.5, 'Cell': " #n
  stage_place (stage, "Second", AT (-2, 0, 0), CELL (1));
  stage_place (stage, "Third", AT (1, 1, 0), CELL (2) ", 'Pivot': {'x': 0, 'y': 0}");
  stage_render (stage);
  /* Two units square, and no neighbouring cell bleeds in. */
  g_assert_cmpuint (count_pixels (stage->picture, 0x00FF00), ==, SIDE * SIDE / 16);
  g_assert_cmpuint (count_pixels (stage->picture, 0x0000FF), ==, SIDE * SIDE / 16);
  assert_color_at (stage, 2.9F, 2.9F, 0, 0x0000FF);
  g_assert_cmpuint (stage->stats.draw_calls, ==, 1);
}

static void test_flip (Stage *stage) {
  add_sheet (stage);
  stage_place (stage, "Whole", "",
               SPRITE ", 'Image': 'Sheet', 'Size': {'x': 4}, 'Filter': 'Nearest'");
  stage_render (stage);
  assert_color_at (stage, -1.9F, 1.9F, 0, 0xFF0000);
  stage_set (stage, "WholePart", "FlipX", "true");
  stage_render (stage);
  assert_color_at (stage, -1.9F, 1.9F, 0, 0x00FF00);
}

static void test_order (Stage *stage) {
  stage_darken (stage, "0");
  stage_place (stage, "Red", "", SPRITE COLORED (1, 0, 0, 1));
  stage_place (stage, "Green", "", SPRITE COLORED (0, 1, 0, 1));
  stage_render (stage);
  assert_color_at (stage, 0, 0, 0, 0x00FF00);
  stage_set (stage, "RedPose", "Properties/Translate/z", "1");
  stage_render (stage);
  assert_color_at (stage, 0, 0, 0, 0xFF0000);
  stage_set (stage, "GreenPart", "Order", "1");
  stage_render (stage);
  assert_color_at (stage, 0, 0, 0, 0x00FF00);
}

static void test_facing_a_camera_that_circles (Stage *stage) {
  stage_add_material (stage, "Red", "'Unlit': true, 'BaseColor': " VALUES (1, 0, 0));
  stage_place (stage, "Crate", AT (0, -1, 0) SCALED (0.5, 0.5, 0.5), MESH ("Box", "Red"));
  stage_place (stage, "Sign", "", SPRITE ", 'Facing': 'Camera'" COLORED (0, 1, 0, 1));
  stage_open (stage);
  for (guint is_hidden = 0; is_hidden < 2; is_hidden++) {
    guint n_green[2];
    for (guint turn = 0; turn < 2; turn++) {
      stage_look_from (stage, 8.0F * (float) turn, 0, 8.0F * (float) !turn);
      stage_render (stage);
      assert_color_at (stage, 0, -1, 0, 0xFF0000);
      n_green[turn] = count_pixels (stage->picture, 0x00FF00);
    }
    g_assert_cmpuint (n_green[0], ==, n_green[1]);
    g_assert_cmpint (n_green[0] == 0, ==, is_hidden);
    stage_set (stage, "SignPart", "Visible", "false");
  }
}

static void test_facing (Stage *stage) {
  stage_darken (stage, "0");
  stage_place (stage, "Sign", AT (0, 0, 0) SCALED (2, 2, 2), SPRITE);
  stage_look_from (stage, 6, 0, 0);
  stage_render (stage);
  g_assert_cmpuint (count_pixels (stage->picture, 0xFFFFFF), ==, 0);
  for (guint upright = 0; upright < 2; upright++) {
    stage_set (stage, "SignPart", "Facing", upright ? "'Upright'" : "'Camera'");
    stage_look_from (stage, 6, 0, 0);
    stage_render (stage);
    assert_color_at (stage, 0, 0.9F, 0.9F, 0xFFFFFF);
    assert_color_at (stage, 0, 0, 1.2F, 0x000000);
    stage_look_from (stage, 0, 6, 0);
    stage_render (stage);
    assert_color_at (stage, 0.5F, 0, 0.5F, upright ? 0x000000 : 0xFFFFFF);
  }
}

static guint count_ink (const DioImage *image, guint first_column, guint end_column) {
  guint count = 0;
  for (guint y = 0; y < image->height; y++)
    for (guint x = first_column; x < end_column; x++)
      count += get_pixel (image, x, y) > 0x800000;
  return count;
}

static void test_text (Stage *stage) {
  stage_darken (stage, "0");
  stage_place (stage, "Label", "", TEXT ", 'Text': 'I'" COLORED (1, 0.6, 0, 1));
  stage_render (stage);
  assert_color_at (stage, 0, 0, 0, 0xFF9900);
  assert_color_at (stage, 0.5F, 0, 0, 0x000000);
  assert_color_at (stage, 0, 1.2F, 0, 0x000000);
  stage_set (stage, "LabelPart", "Align", "'Left'");
  stage_set (stage, "LabelPart", "Text", "'<b>%s'");
  stage_render (stage);
  g_assert_cmpuint (count_ink (stage->picture, 0, SIDE / 2), ==, 0);
  g_assert_cmpuint (count_ink (stage->picture, SIDE / 2, SIDE), >, 100);
  stage_set (stage, "LabelPart", "Text", "''");
  stage_render (stage);
  g_assert_cmpuint (stage->stats.instances, ==, 0);
}

/* Hebrew runs from the right, so its wide shin lands there and its small yod on the left. */
static void test_script (Stage *stage) {
  stage_darken (stage, "0");
  stage_place (stage, "Label", "", TEXT ", 'Text': 'ש   י'");
  stage_place (stage, "Twin", "", TEXT ", 'Text': 'ש   י'");
  stage_render (stage);
  const guint left = count_ink (stage->picture, 0, SIDE / 2);
  g_assert_cmpuint (left, >, 0);
  g_assert_cmpuint (count_ink (stage->picture, SIDE / 2, SIDE), >, 2 * left);
  g_assert_cmpuint (stage->stats.draw_calls, ==, 1);
}

static guint32 get_thumbnail_middle (Stage *stage, const char *id) {
  g_autoptr (GError) error = NULL;
  DioObject *object = dio_document_find (stage->document, id);
  g_assert_true (dio_object_has_thumbnail (object));
  const DioImage *image =
      dio_thumbnail_render (stage_get_offscreen (), stage->scene, object, 32, 0, &error);
  g_assert_no_error (error);
  g_assert_cmpuint (image->width, ==, 32);
  g_assert_cmpuint (image->pixels[3], ==, 0);
  g_assert_cmpuint (image->pixels[(16 * 32 + 16) * 4 + 3], ==, 255);
  const guint32 middle = get_pixel (image, 16, 16);
  dio_image_unref (image);
  return middle;
}

static void test_thumbnails (Stage *stage) {
  stage_add_image (stage, "Wide", 2, 1, (const guint32[]){ 0x336699FF, 0x336699FF });
  stage_add_material (stage, "Lime", "'Unlit': true, 'BaseColor': " VALUES (0, 1, 0));
  stage_place (stage, "Spare", AT (50, 0, 0), MESH ("Ball", "Lime") COLORED (1, 0, 1, 1));
  g_string_truncate (stage->entries, 0);
  stage_place (stage, "Crate", AT (9, 9, 9), MESH ("Box", "Lime"));
  stage_place (stage, "Shell", AT (9, 9, 9) SCALED (2, 2, 2), MESH ("Box", ""));
  stage_place (stage, "Empty", "", NULL);
  stage_open (stage);
  assert_color (get_thumbnail_middle (stage, "Wide"), 0x336699);
  assert_color (get_thumbnail_middle (stage, "Lime"), 0x00FF00);
  assert_color (get_thumbnail_middle (stage, "Crate"), 0x00FF00);
  assert_color (get_thumbnail_middle (stage, "Spare"), 0xFF00FF);
  g_assert_cmphex (get_thumbnail_middle (stage, "Ball"), >, 0x600000);

  g_autoptr (GError) error = NULL;
  g_assert_false (dio_object_has_thumbnail (dio_document_find (stage->document, "Scene")));
  g_assert_null (dio_thumbnail_render (stage_get_offscreen (), stage->scene,
                                       dio_document_find (stage->document, "Empty"), 32, 0,
                                       &error));
  g_assert_error (error, DIO_ERROR, DIO_ERROR_NOT_FOUND);
}

int main (int argc, char **argv) {
  g_test_init (&argc, &argv, NULL);
  stage_add_test ("/sprites/sheet", test_sheet);
  stage_add_test ("/sprites/flip", test_flip);
  stage_add_test ("/sprites/order", test_order);
  stage_add_test ("/sprites/facing", test_facing);
  stage_add_test ("/sprites/facing-a-camera-that-circles", test_facing_a_camera_that_circles);
  stage_add_test ("/text/placing", test_text);
  stage_add_test ("/text/script", test_script);
  stage_add_test ("/thumbnails/kinds", test_thumbnails);
  return stage_run_tests ();
}
