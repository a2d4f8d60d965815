/* diorama-tool render, run as a script would run it. */
#include "stage.h"

#include <gio/gio.h>

#define CAMERA "'Type': 'nap::PerspCameraComponent'"

/* A red card, blue behind, that turns over in half a second, between two cameras. */
static void save_scene (Stage *stage) {
  stage_darken (stage, "0");
  stage_add_material (stage, "Flat", "'Unlit': true");
  stage_place (stage, "Red", AT (0, 0, 0.1), MESH ("Plane", "Flat") COLORED (1, 0, 0, 1));
  stage_place (stage, "Blue", AT (0, 0, -0.1), MESH ("Plane", "Flat") COLORED (0, 0, 1, 1));
  stage_add (stage,
             "'Type': 'nap::Entity', 'mID': 'Card', 'Children': ['Red', 'Blue'], 'Components': ["
             "{'Type': 'nap::TransformComponent', 'mID': 'Pose'}, "
             "{'Type': 'nap::RotateComponent', 'mID': 'Spin', 'Properties': {}}]");
  g_string_assign (stage->entries, "{'Entity': 'Night'}, {'Entity': 'Card'}");
  stage_place (stage, "Front", AT (0, 0, 5), CAMERA);
  stage_place (stage, "Back", AT (0, 0, -5) TURNED (0, 180, 0), CAMERA);
  stage_open (stage);
  g_assert_true (dio_document_save (stage->document, NULL, NULL));
}

/* Checks the exit status, and that `message` is among what the tool printed. */
static void run_command (const Stage *stage, const char *command, const char *arguments,
                         int expected, const char *message) {
  g_autoptr (GError) error = NULL;
  g_autofree char *tool = g_build_filename (g_getenv ("DIORAMA_BIN_DIR"), "diorama-tool", NULL);
  g_auto (GStrv) words = g_strsplit (arguments, " ", -1);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_strv_builder_add_many (builder, tool, command, NULL);
  g_strv_builder_addv (builder, (const char **) words);
  g_auto (GStrv) argv = g_strv_builder_end (builder);

  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE);
  g_subprocess_launcher_set_cwd (launcher, stage->folder);
  g_subprocess_launcher_unsetenv (launcher, "DISPLAY");
  g_subprocess_launcher_unsetenv (launcher, "WAYLAND_DISPLAY");
  g_autoptr (GSubprocess) child =
      g_subprocess_launcher_spawnv (launcher, (const char *const *) argv, &error);
  g_assert_no_error (error);
  g_autofree char *printed = NULL;
  g_assert_true (g_subprocess_communicate_utf8 (child, NULL, NULL, &printed, NULL, NULL));
  if (strstr (printed, message) == NULL || g_subprocess_get_exit_status (child) != expected)
    g_error ("“%s” ended with %d and printed: %s", arguments, g_subprocess_get_exit_status (child),
             printed);
}

static void run (const Stage *stage, const char *arguments, int expected, const char *message) {
  run_command (stage, "render", arguments, expected, message);
}

static guint32 read_middle (const Stage *stage) {
  g_autofree char *path = g_build_filename (stage->folder, "out.png", NULL);
  g_autoptr (DioImage) image = dio_image_load (path, NULL);
  g_assert_nonnull (image);
  g_assert_cmpuint (image->width, ==, 60);
  g_assert_cmpuint (image->height, ==, 40);
  return get_pixel (image, 30, 20);
}

static void test_pictures (Stage *stage) {
  save_scene (stage);
  run (stage, "scene.json -o out.png --size 60x40 --stats", 0, "\"draw_calls\": 1,");
  assert_color (read_middle (stage), 0xFF0000);
  run (stage, "scene.json -o out.png --size 60x40 --camera /Back/BackPart", 0, "");
  assert_color (read_middle (stage), 0x0000FF);
  run (stage, "scene.json -o out.png --size 60x40 --camera /Back/BackPart --frames 30", 0, "");
  assert_color (read_middle (stage), 0xFF0000);
}

static void test_white (Stage *stage) {
  static const struct {
    const char *operations;
    guint32 color;
  } steps[] = {
    { "set CardPart Color/Values/3 0.999", 0x00FF00 },
    { "set CardPart Color/Values/3 1 set CardPart Color {\"Values\":[1,1,1,1]}", 0xFFFFFF },
    { "set CardPart Color {}", 0x00FF00 },
    { "override /Card/CardPart Color {\"Values\":[1,0,1,1]}", 0xFF00FF },
    { "override /Card/CardPart Color/Values/1 1", 0xFFFFFF },
  };
  stage_darken (stage, "0");
  stage_add_material (stage, "Lime", "'Unlit': true, 'BaseColor': " VALUES (0, 1, 0));
  /* A stored white stands for no color. */
  stage_place (stage, "Card", "", MESH ("Plane", "Lime") COLORED (1, 1, 1, 1));
  stage_place (stage, "Front", AT (0, 0, 5), CAMERA);
  stage_open (stage);
  g_assert_true (dio_document_save (stage->document, NULL, NULL));
  for (gsize i = 0; i < G_N_ELEMENTS (steps); i++) {
    g_autofree char *arguments = g_strconcat ("scene.json ", steps[i].operations, NULL);
    run_command (stage, "edit", arguments, 0, "");
    run (stage, "scene.json -o out.png --size 60x40", 0, "");
    assert_color (read_middle (stage), steps[i].color);
  }
}

static void test_refusals (Stage *stage) {
  save_scene (stage);
  run (stage, "scene.json", 2, "-o");
  run (stage, "scene.json -o out.png --size 0x5", 2, "0x5");
  run (stage, "scene.json -o ./scene.json", 2, "would replace");
  run (stage, "absent.json -o out.png", 1, "absent.json");
  run (stage, "scene.json -o out.png --camera /Card/Spin", 1, "not a camera");
  run (stage, "scene.json -o out.png --camera /Side/Lens", 1, "Side");
  run (stage, "scene.json -o absent/out.png --size 8x8", 1, "absent/out.png");
  g_autofree char *path = g_build_filename (stage->folder, "out.png", NULL);
  g_assert_false (g_file_test (path, G_FILE_TEST_EXISTS));
}

static void test_lamp (Stage *stage) {
  save_scene (stage);
  run_command (stage, "edit", "scene.json add-component Red nap::PointLightComponent Bulb", 0,
               "Bulb, KeepDefaultLight: this light has put out the default sun");
}

int main (int argc, char **argv) {
  g_test_init (&argc, &argv, NULL);
  stage_add_test ("/command/pictures", test_pictures);
  stage_add_test ("/command/white", test_white);
  stage_add_test ("/command/refusals", test_refusals);
  stage_add_test ("/command/lamp", test_lamp);
  return stage_run_tests ();
}
