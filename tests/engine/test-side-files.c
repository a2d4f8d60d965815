/* A scene's presets and sequences through renames, Undo, Save As and export. */
#include "document/side-files-internal.h"
#include "fixtures.h"
#include "import/export-internal.h"
#include "presets/presets-internal.h"
#include "support.h"

#include <glib/gstdio.h>

#define LOOK(group, level, value)                                                                  \
  "{'Type': 'nap::ParameterGroup', 'mID': '" group "', 'Parameters': [{'Type': "                   \
  "'nap::ParameterFloat', 'mID': '" level "', 'Value': " value ", 'Maximum': 9.0}], 'Groups': []}"
#define PRESET(group, level) "{'Objects': [\r\n" LOOK (group, level, "7.000") "]}"
#define PLAYER                                                                                     \
  "{'Type': 'nap::SequencePlayer', 'mID': 'Player', 'Default Show': 'show.json', 'Outputs': "      \
  "[{'Type': 'nap::SequencePlayerCurveOutput', 'mID': 'Out', 'Parameter': 'Level'}]},"
#define SEQUENCE(output)                                                                           \
  "{'Objects': [{'Type': 'nap::Sequence', 'mID': 'S', 'Sequence Tracks': [{'Type': "               \
  "'nap::SequenceTrackCurveFloat', 'mID': 'T', 'Output ID': '" output "'}]}]}"

/* Interned. */
static const char *at (const char *name) {
  g_autofree char *path = g_build_filename (test_get_folder (), name, NULL);
  return g_intern_string (path);
}

static void put (const char *name, const char *quoted) {
  g_autofree char *folder = g_path_get_dirname (at (name));
  g_autofree char *text = g_strdelimit (g_strdup (quoted), "'", '"');
  g_mkdir_with_parents (folder, 0700);
  g_assert_true (g_file_set_contents (at (name), text, -1, NULL));
}

/* NULL for a file that must not exist. */
static void assert_file (const char *name, const char *quoted) {
  g_autofree char *text = NULL;
  if (g_file_get_contents (at (name), &text, NULL, NULL))
    g_strdelimit (text, "\"", '\'');
  g_assert_cmpstr (text, ==, quoted);
}

static DioDocument *open_show (void) {
  put ("a/scene.json", "{'Objects': [" LOOK ("Look", "Level", "1.0") "," PLAYER SCENE ("") "]}");
  put ("a/presets/look/bright.json", PRESET ("Look", "Level"));
  put ("a/sequences/show.json", SEQUENCE ("Out"));
  return dio_document_open (at ("a/scene.json"), NULL);
}

static void rename_object (DioDocument *document, const char *old, const char *id) {
  g_assert_true (dio_edit_rename (test_find (document, old), id, NULL));
}

static void rename_all (DioDocument *document) {
  rename_object (document, "Level", "Gain");
  rename_object (document, "Look", "Mood");
  rename_object (document, "Out", "Fader");
}

static void assert_recalls (DioDocument *document, const char *id, double number) {
  const DioObject *group = test_find (document, id);
  g_autoptr (GPtrArray) paths = dio_presets_list (document, group);
  g_assert_cmpuint (paths->len, ==, 1);
  g_autoptr (DioPreset) preset = dio_preset_open (paths->pdata[0], group, NULL);
  guint n_skipped = 0;
  g_autoptr (GArray) values = dio_preset_list_values (preset, NULL, group, &n_skipped);
  g_assert_cmpuint (values->len, ==, 1);
  g_assert_cmpfloat (dio_value_get_number (g_array_index (values, DioParameterValue, 0).value), ==,
                     number);
}

static void test_renames (void) {
  g_autoptr (DioDocument) document = open_show ();
  rename_all (document);
  assert_recalls (document, "Mood", 7);
  assert_file ("a/presets/look/bright.json", PRESET ("Look", "Level"));
  g_assert_true (dio_document_save (document, NULL, NULL));
  assert_file ("a/presets/Mood/bright.json", PRESET ("Mood", "Gain"));
  assert_file ("a/sequences/show.json", SEQUENCE ("Fader"));
  g_assert_false (g_file_test (at ("a/presets/look"), G_FILE_TEST_EXISTS));

  while (dio_document_undo (document))
    continue;
  assert_recalls (document, "Look", 7);
  g_assert_true (dio_document_save (document, NULL, NULL));
  assert_file ("a/presets/look/bright.json", PRESET ("Look", "Level"));
  assert_file ("a/presets/Mood/bright.json", NULL);
  assert_file ("a/sequences/show.json", SEQUENCE ("Out"));
}

static void test_preset_saved_in_play_stays (void) {
  g_autoptr (DioDocument) document = open_show ();
  rename_object (document, "Level", "Gain");
  g_autoptr (GBytes) text = dio_document_to_bytes (document);
  g_autoptr (DioDocument) copy = dio_document_read (text, at ("a/scene.json"), NULL);
  g_autoptr (DioValue) changes = dio_document_copy_side_files (document);
  dio_document_lend_side_files (copy, changes, TRUE);
  assert_recalls (copy, "Look", 7);
  g_autoptr (DioScene) scene = dio_scene_new (copy, NULL);
  g_assert_true (
      dio_preset_save (scene, test_find (copy, "Look"), at ("a/presets/look/bright.json"), NULL));
  assert_recalls (copy, "Look", 1);
  g_assert_true (dio_document_save (document, NULL, NULL));
  assert_recalls (document, "Look", 1);
}

static void assert_notes (DioDocument *document, guint expected) {
  g_autoptr (GPtrArray) notes = dio_document_take_notes (document);
  g_assert_cmpuint (notes->len, ==, expected);
}

static void test_other_scenes_keep_theirs (void) {
  g_autoptr (DioDocument) document = open_show ();
  put ("a/other.json", PRESET ("Look", "Level"));
  rename_object (document, "Level", "Gain");
  assert_notes (document, 1);
  dio_document_undo (document);
  rename_object (document, "Look", "Mood");
  g_assert_true (dio_document_save (document, NULL, NULL));
  assert_file ("a/presets/look/bright.json", PRESET ("Look", "Level"));
  assert_file ("a/presets/Mood/bright.json", PRESET ("Mood", "Level"));
}

static void test_save_as (void) {
  g_autoptr (DioDocument) document = open_show ();
  put ("b/sequences/show.json", SEQUENCE ("Theirs"));
  g_assert_true (dio_edit_save_as (document, at ("b/scene.json"), NULL));
  assert_notes (document, 1);
  assert_file ("b/Presets/Look/bright.json", PRESET ("Look", "Level"));
  assert_file ("b/sequences/show.json", SEQUENCE ("Theirs"));

  g_autoptr (DioDocument) again = open_show ();
  rename_object (again, "Look", "Mood");
  g_mkdir (at ("c"), 0700);
  g_assert_true (dio_edit_save_as (again, at ("c/scene.json"), NULL));
  assert_notes (again, 0);
  assert_file ("c/presets/Mood/bright.json", PRESET ("Mood", "Level"));
  assert_file ("c/sequences/show.json", SEQUENCE ("Out"));
  assert_file ("a/presets/look/bright.json", PRESET ("Look", "Level"));
}

static void test_save_as_beside (void) {
  g_autoptr (DioDocument) document = open_show ();
  rename_object (document, "Look", "Mood");
  g_assert_true (dio_edit_save_as (document, at ("a/second.json"), NULL));
  assert_notes (document, 0);
  assert_file ("a/presets/look/bright.json", PRESET ("Look", "Level"));
  assert_file ("a/presets/Mood/bright.json", PRESET ("Mood", "Level"));
  rename_object (document, "Level", "Gain");
  g_assert_true (dio_edit_save_as (document, at ("a/third.json"), NULL));
  assert_notes (document, 1);
}

static void test_export (void) {
  g_autoptr (DioDocument) document = open_show ();
  rename_all (document);
  g_autoptr (GBytes) text = dio_document_to_bytes (document);
  g_autoptr (DioValue) changes = dio_document_copy_side_files (document);
  g_autoptr (DioExportPlan) plan = dio_export_plan_new (text, at ("a/scene.json"), NULL);
  dio_export_plan_lend_side_files (plan, changes);
  dio_export_free (dio_export_plan_carry_out (plan, at ("b"), NULL));
  assert_file ("b/presets/Mood/bright.json", PRESET ("Mood", "Gain"));
  assert_file ("b/presets/look/bright.json", NULL);
  assert_file ("b/sequences/show.json", SEQUENCE ("Fader"));
  assert_file ("a/sequences/show.json", SEQUENCE ("Out"));
}

static void test_export_from_a_project (void) {
  put ("app.json", "{'Type': 'nap::ProjectInfo', 'mID': 'P', 'Data': 'a/scene.json', "
                   "'ServiceConfig': 'config.json'}");
  put ("config.json", "{'Objects': [{'Type': 'nap::ParameterServiceConfiguration', 'mID': 'C', "
                      "'PresetsDirectory': 'looks'}]}");
  put ("a/looks/Look/dim.json", PRESET ("Look", "Level"));
  g_autoptr (DioDocument) document = open_show ();
  g_autoptr (GBytes) text = dio_document_to_bytes (document);
  dio_export_free (dio_export (text, at ("a/scene.json"), at ("b"), NULL));
  assert_file ("b/Presets/Look/dim.json", PRESET ("Look", "Level"));
}

int main (int argc, char **argv) {
  test_init (&argc, &argv);
  g_test_add_func ("/side-files/renames", test_renames);
  g_test_add_func ("/side-files/preset-saved-in-play-stays", test_preset_saved_in_play_stays);
  g_test_add_func ("/side-files/other-scenes-keep-theirs", test_other_scenes_keep_theirs);
  g_test_add_func ("/side-files/save-as", test_save_as);
  g_test_add_func ("/side-files/save-as-beside", test_save_as_beside);
  g_test_add_func ("/side-files/export", test_export);
  g_test_add_func ("/side-files/export-from-a-project", test_export_from_a_project);
  return g_test_run ();
}
