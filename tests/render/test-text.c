/* Text from font files. In blocks.ttf, "A" is a square of half an em on the baseline, at the start
 * of an advance of one em. A line reaches from the baseline to one em above it. */
#include "stage.h"

#define TEXT                                                                                       \
  "'Type': 'dio::TextComponent', 'FontFile': 'font.ttf', 'Align': 'Left', 'Anchor': 'Bottom', "
#define NAP_TEXT(kind)                                                                             \
  "'Type': 'nap::Renderable" kind "TextComponent', 'Font': 'Font', 'Text': 'AA'"

static void add_font (Stage *stage) {
  g_autofree char *path =
      g_build_filename (g_getenv ("DIORAMA_SOURCE_DIR"), "tests/render/blocks.ttf", NULL);
  g_autofree char *bytes = NULL;
  gsize size;
  g_assert_true (g_file_get_contents (path, &bytes, &size, NULL));
  stage_write_bytes (stage, "font.ttf", bytes, size);
  stage_darken (stage, "0");
  /* An em of 20 pixels. */
  stage_add (stage,
             "'Type': 'nap::Font', 'mID': 'Font', 'Font': 'font.ttf', 'Properties': {'Size': 15}");
}

static void test_file_and_outline (Stage *stage) {
  add_font (stage);
  stage_place (stage, "Sign", AT (-3, 0, 0),
               TEXT "'Text': 'AA', 'Size': 4, 'OutlineColor': " VALUES (1, 0, 0, 1)
                   COLORED (0, 1, 0, 1));
  stage_render (stage);
  assert_color_at (stage, -2.8, 0.2, 0, 0x00ff00);
  assert_color_at (stage, 2.8, 1.8, 0, 0x00ff00);
  assert_color_at (stage, -0.8, 1, 0, 0);
  assert_color_at (stage, 2, 2.2, 0, 0);

  /* Each time it is drawn again, the letters lie over the outline. */
  for (const char *const *width = DIO_NAMES ("0.11", "0.1", "0.12"); *width != NULL; width++) {
    stage_set (stage, "SignPart", "OutlineWidth", *width);
    stage_render (stage);
    assert_color_at (stage, -2.8, 0.2, 0, 0x00ff00);
    assert_color_at (stage, -0.8, 1, 0, 0xff0000);
    assert_color_at (stage, 2, 2.2, 0, 0xff0000);
    assert_color_at (stage, 2, 2.65, 0, 0);
  }

  /* The file may be overwritten while its font is in use, and what it lacks comes from the system.
   */
  stage_write_bytes (stage, "font.ttf", "no font", -1);
  stage_set (stage, "SignPart", "Text", "'Ao'");
  stage_render (stage);
  stage_assert_some_problem (stage, "not a TrueType or OpenType font");
  g_assert_cmpuint (count_pixels (stage->picture, 0x00ff00), >, 100);
}

static void test_nap_in_the_world (Stage *stage) {
  add_font (stage);
  stage_place (stage, "Sign", AT (0, 0, 0) SCALED (6, 6, 1),
               NAP_TEXT ("3D") ", 'TextColor': " VALUES (1, 0.5, 0));
  stage_render (stage);
  assert_color_at (stage, -2.8, 0.2, 0, 0xff8000);
  assert_color_at (stage, 2.8, 1.8, 0, 0xff8000);
  assert_color_at (stage, 0, 1, 0, 0);
  assert_color_at (stage, 3.2, 1, 0, 0);
  assert_color_at (stage, 2, -0.2, 0, 0);

  /* Otherwise a pixel is a unit. */
  stage_set (stage, "SignPart", "Normalize", "false");
  stage_set (stage, "SignPose", "Properties/Scale", XYZ (0.1, 0.1, 1));
  stage_render (stage);
  assert_color_at (stage, 2.8, 0.8, 0, 0xff8000);
  assert_color_at (stage, 1.5, 0.5, 0, 0);

  stage_look_from (stage, 0, 0, -8);
  stage_render (stage);
  g_assert_cmpuint (count_pixels (stage->picture, 0), ==, SIDE * SIDE);
}

static void assert_squares (const Stage *stage, guint left, guint bottom, guint side) {
  g_assert_cmpuint (count_pixels (stage->picture, 0xffffff), ==, 2 * side * side);
  assert_color (get_pixel (stage->picture, left, SIDE - 1 - bottom), 0xffffff);
  assert_color (get_pixel (stage->picture, left + 3 * side - 1, SIDE - bottom - side), 0xffffff);
}

static void test_nap_on_the_screen (Stage *stage) {
  add_font (stage);
  stage_place (stage, "Sign", AT (5, 7, 0), NAP_TEXT ("2D") ", 'Location': {'x': 35, 'y': 20}");
  stage_render (stage);
  assert_squares (stage, 35, 20, 10);
  stage_set (stage, "SignPart", "Orientation", "'Right'");
  stage_set (stage, "SignPart", "IgnoreTransform", "false");
  stage_render (stage);
  assert_squares (stage, 10, 27, 10);
  stage_set (stage, "SignPart", "Orientation", "'Center'");
  stage->options.scale = 2;
  stage_render (stage);
  assert_squares (stage, 10, 27, 20);
  stage_set (stage, "SignPart", "Visible", "false");
  stage_render (stage);
  g_assert_cmpuint (count_pixels (stage->picture, 0), ==, SIDE * SIDE);
}

int main (int argc, char **argv) {
  g_test_init (&argc, &argv, NULL);
  stage_add_test ("/text/file-and-outline", test_file_and_outline);
  stage_add_test ("/text/nap-in-the-world", test_nap_in_the_world);
  stage_add_test ("/text/nap-on-the-screen", test_nap_on_the_screen);
  return stage_run_tests ();
}
