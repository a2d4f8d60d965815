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

static void test_nap_without_a_transform (Stage *stage) {
  add_font (stage);
  stage_add (stage,
             "'Type': 'nap::Entity', 'mID': 'Sign', 'Components': [{'mID': 'Label', " NAP_TEXT (
                 "2D") ", 'IgnoreTransform': false, 'Location': {'x': 35, 'y': 20}}]");
  stage_place (stage, "Other", AT (0, 0, 0), NULL);
  g_string_append (stage->entries, ", {'Entity': 'Sign'}");
  stage_render (stage);
  assert_squares (stage, 35, 20, 10);
}

static void test_anchors (Stage *stage) {
  static const char *const places[] = { "'TopLeft'",    "'Top'",    "'TopRight'",
                                        "'Left'",       "'Center'", "'Right'",
                                        "'BottomLeft'", "'Bottom'", "'BottomRight'" };
  stage_darken (stage, "0");
  stage_add_image (stage, "Sheet", 2, 2,
                   (guint32[]){ 0xff0000ff, 0x00ff00ff, 0xffff00ff, 0x00ffffff });
  stage_place (stage, "Icon", AT (50, 0, 0) SCALED (2, 1, 1),
               SPRITE ", 'Image': 'Sheet', 'Columns': 2, 'Cell': 1, 'Filter': 'Nearest', "
                      "'Size': {'x': 1, 'y': 2}, 'ScreenMargin': 1");
  stage_open (stage);
  /* A unit is 6 pixels, so the sprite is a square of 12. */
  for (guint i = 0; i < G_N_ELEMENTS (places); i++) {
    const guint width = i % 2 ? 60 : 120, height = i % 2 ? 90 : 60;
    const guint left = 6 + (width - 24) * (i % 3) / 2, top = 6 + (height - 24) * (i / 3) / 2;
    stage->view.width = width;
    stage->view.height = height;
    stage_set (stage, "IconPart", "Screen", places[i]);
    stage_render (stage);
    assert_color (get_pixel (stage->picture, left, top), 0x00ff00);
    assert_color (get_pixel (stage->picture, left + 11, top + 11), 0x00ffff);
    g_assert_cmpuint (count_pixels (stage->picture, 0), ==, width * height - 12 * 12);
  }
}

static void test_screen_of_a_window (Stage *stage) {
  stage_darken (stage, "0");
  stage_add (stage, "'Type': 'nap::RenderWindow', 'mID': 'Window'");
  stage_place (stage, "Over", AT (0, 0, 0),
               SPRITE ", 'Screen': 'Top', 'Order': 1" COLORED (0, 0, 1, 0.5));
  stage_place (stage, "Under", AT (0, 0, 0), SPRITE ", 'Screen': 'Top'" COLORED (1, 0, 0, 1));
  stage_open (stage);
  guint width, height;
  stage->options.picture =
      &(DioPicture){ dio_draw_list_get_first_window (stage->list, &width, &height) };
  stage_render (stage);
  assert_color (get_pixel (stage->picture, SIDE / 2, 7), 0x800080);
}

/* Each "A" covers 12 by 12 pixels. */
static guint count_blocks (Stage *stage) {
  stage_render (stage);
  guint green = 0;
  for (guint i = 0; i < SIDE * SIDE; i++)
    green += get_pixel (stage->picture, i % SIDE, i / SIDE) >> 8;
  return (green / 255 + 72) / 144;
}

static void test_shows_a_value (Stage *stage) {
  add_font (stage);
  stage_add (stage, "'Type': 'nap::ParameterString', 'mID': 'Word', 'Value': 'A'");
  stage_place (stage, "Sign", AT (0, 0, 0),
               TEXT "'Text': 'A{}', 'Size': 2.5, 'Screen': 'BottomLeft', 'ScreenMargin': 0, "
                    "'Resource': 'Word'" COLORED (0, 1, 0, 1));
  g_assert_cmpuint (count_blocks (stage), ==, 2);
  assert_color (get_pixel (stage->picture, 2, SIDE - 3), 0x00ff00);
  stage_set (stage, "Word", "Value", "''");
  g_assert_cmpuint (count_blocks (stage), ==, 1);
  dio_scene_start (stage->scene);
  g_autoptr (DioValue) word = dio_value_new_string ("AAA");
  dio_instance_set (
      stage->scene,
      dio_scene_find_resource (stage->scene, dio_document_find (stage->document, "Word")), "Value",
      word, NULL);
  dio_scene_step (stage->scene, 0.01);
  g_assert_cmpuint (count_blocks (stage), ==, 4);
}

/* A text that shows a value looks as one does that says the same. */
static void test_spells_numbers (Stage *stage) {
  static const char *const cases[][4] = { { "'%s%n {}'", "2.346", "2", "'%s%n 2.35'" },
                                          { "'{}/{}'", "-0.2", "0", "'0/0'" },
                                          { "'{}'", "12.0", "0", "'12'" } };
  stage_add (stage, "'Type': 'nap::ParameterFloat', 'mID': 'Number'");
  stage_place (stage, "Sign", AT (0, 0, 0), "'Type': 'dio::TextComponent', 'Size': 1");
  stage_open (stage);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    stage_set (stage, "SignPart", "Resource", "'Number'");
    stage_set (stage, "SignPart", "Text", cases[i][0]);
    stage_set (stage, "Number", "Value", cases[i][1]);
    stage_set (stage, "SignPart", "Decimals", cases[i][2]);
    stage_render (stage);
    g_autofree guint8 *shown = g_memdup2 (stage->picture->pixels, (gsize) SIDE * SIDE * 4);
    stage_set (stage, "SignPart", "Resource", "''");
    stage_set (stage, "SignPart", "Text", cases[i][3]);
    stage_render (stage);
    g_assert_cmpmem (shown, SIDE * SIDE * 4, stage->picture->pixels, SIDE * SIDE * 4);
  }
}

int main (int argc, char **argv) {
  g_test_init (&argc, &argv, NULL);
  stage_add_test ("/text/file-and-outline", test_file_and_outline);
  stage_add_test ("/text/nap-in-the-world", test_nap_in_the_world);
  stage_add_test ("/text/nap-on-the-screen", test_nap_on_the_screen);
  stage_add_test ("/text/nap-without-a-transform", test_nap_without_a_transform);
  stage_add_test ("/text/anchors", test_anchors);
  stage_add_test ("/text/screen-of-a-window", test_screen_of_a_window);
  stage_add_test ("/text/shows-a-value", test_shows_a_value);
  stage_add_test ("/text/spells-numbers", test_spells_numbers);
  return stage_run_tests ();
}
