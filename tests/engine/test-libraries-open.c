/* An open document whose library changes: its history, its file and its journal. */
#include "branches.h"
#include "fixtures.h"

#include "libraries/libraries-internal.h"

#include <glib/gstdio.h>

typedef struct {
  DioDocument *parts, *town;
  char *parts_path, *town_path;
} Files;

static void run (DioDocument *document, const char *script) {
  g_autoptr (GError) error = NULL;
  branch_try (document, script, &error);
  g_assert_no_error (error);
}

static DioDocument *save_and_open (DioDocument *draft, const char *path) {
  g_assert_true (dio_document_save (draft, path, NULL));
  dio_document_unref (draft);
  return dio_document_open (path, NULL);
}

/* The town's bike has 5 on its second wheel. `parts` was opened before the town used it. */
static void set_up (Files *self, gconstpointer data) {
  self->parts_path = g_build_filename (test_get_folder (), "parts.json", NULL);
  self->town_path = g_build_filename (test_get_folder (), "town.json", NULL);
  self->parts = save_and_open (test_read (GARAGE), self->parts_path);
  self->town = save_and_open (test_read (SCENE ("")), self->town_path);
  run (self->town, "use parts.json Bike / override /Bike/Frame/Wheel:1/WheelProbe Value 5");
  g_assert_true (dio_document_save (self->town, NULL, NULL));
}

static void tear_down (Files *self, gconstpointer data) {
  dio_document_unref (self->parts);
  dio_document_unref (self->town);
  g_free (self->parts_path);
  g_free (self->town_path);
}

static void change_library (const Files *self, const char *script) {
  g_autoptr (DioDocument) parts = dio_document_open (self->parts_path, NULL);
  run (parts, script);
  g_assert_true (dio_document_save (parts, NULL, NULL));
  dio_document_reload_libraries (self->town);
}

#define SWAP "reorder /Bike:0/Frame/Wheel:1 0 rename Wheel Tyre"
#define SWAPPED "/Bike/Frame/Tyre:0/WheelProbe"

static void test_history (Files *self, gconstpointer data) {
  change_library (self, SWAP);
  g_assert_false (dio_document_is_modified (self->town));
  g_assert_cmpuint (dio_document_get_n_steps (self->town), ==, 2);
  run (self->town, "override " SWAPPED " Value 6");
  g_autofree char *last = test_get_text (self->town);
  g_assert_true (dio_document_undo (self->town));
  assert_text (test_get (self->town, SWAPPED, "Value"), "5.0");
  while (dio_document_undo (self->town))
    continue;
  g_assert_null (dio_document_find (self->town, "Bike"));
  while (dio_document_redo (self->town))
    assert_loads (self->town);
  assert_text (test_get_text (self->town), last);
}

static void test_removal_undone (Files *self, gconstpointer data) {
  g_autofree char *text = NULL;
  g_assert_true (g_file_get_contents (self->parts_path, &text, NULL, NULL));
  change_library (self, "remove /Bike:0/Frame/Wheel:1");
  assert_contains (test_list_problems (self->town), "was removed");
  g_assert_true (g_file_set_contents (self->parts_path, text, -1, NULL));
  dio_document_reload_libraries (self->town);
  assert_text (test_get (self->town, "/Bike/Frame/Wheel:1/WheelProbe", "Value"), "5.0");
}

static void test_save_as (Files *self, gconstpointer data) {
  change_library (self, SWAP " set Steel File 'steel.png'");
  g_autofree char *folder = g_build_filename (test_get_folder (), "maps", NULL);
  g_autofree char *path = g_build_filename (folder, "town.json", NULL);
  g_mkdir (folder, 0700);
  g_assert_true (dio_edit_save_as (self->town, path, NULL));
  assert_text (test_get (self->town, "Steel", "File"), "'../steel.png'");
  g_assert_true (dio_document_undo (self->town) && dio_document_redo (self->town));
  assert_text (test_get (self->town, SWAPPED, "Value"), "5.0");
  g_autoptr (DioDocument) opened = dio_document_open (path, NULL);
  assert_text (test_get (opened, SWAPPED, "Value"), "5.0");
}

static void test_recovery (Files *self, gconstpointer data) {
  run (self->town, "override /Bike/Frame/Wheel:1/WheelProbe Value 6");
  g_autoptr (GBytes) delta = dio_document_make_delta (self->town);
  change_library (self, SWAP);
  g_autoptr (DioDocument) restored =
      dio_document_restore (dio_document_get_source (self->town), delta, self->town_path, NULL);
  g_assert_true (dio_document_is_modified (restored));
  assert_text (test_get (restored, SWAPPED, "Value"), "6.0");
}

static void test_changed_file (Files *self, gconstpointer data) {
  g_autoptr (DioScene) scene = dio_scene_new (self->town, NULL);
  g_autoptr (DioDocument) other = dio_document_open (self->town_path, NULL);
  run (other, "use parts.json Wheel / override /Bike/Frame/Wheel:0/WheelProbe Value 4");
  g_assert_true (dio_document_save (other, NULL, NULL));
  change_library (self, SWAP);
  run (self->town, "override " SWAPPED " Value 6");
  g_autoptr (DioDocument) file = dio_document_open (self->town_path, NULL);
  guint n_conflicts = 0;
  g_assert_true (dio_document_merge_file (self->town, file, &n_conflicts, NULL));
  g_assert_cmpuint (n_conflicts, ==, 0);
  assert_text (test_get (self->town, SWAPPED, "Value"), "6.0");
  assert_text (test_get (self->town, "/Bike/Frame/Tyre:1/WheelProbe", "Value"), "4.0");
  dio_document_reload (self->town, file);
  assert_text (test_get (self->town, SWAPPED, "Value"), "5.0");
  g_autoptr (DioScene) fresh = dio_scene_new (file, NULL);
  g_autofree char *expected = test_describe_scene (fresh);
  assert_text (test_describe_scene (scene), expected);
}

static void test_first_use_of_an_open_library (Files *self, gconstpointer data) {
  run (self->parts, "rename Wheel Tyre");
  g_autoptr (DioDocument) file = dio_document_open (self->parts_path, NULL);
  guint n_conflicts = 0;
  g_assert_true (dio_document_merge_file (self->parts, file, &n_conflicts, NULL));
  g_assert_cmpuint (n_conflicts, ==, 0);
  g_assert_true (dio_document_save (self->parts, NULL, NULL));
  dio_document_reload_libraries (self->town);
  assert_text (test_get (self->town, "/Bike/Frame/Tyre:1/WheelProbe", "Value"), "5.0");
}

static void test_link_that_leads_out (Files *self, gconstpointer data) {
  run (self->town, "repeat /Bike use parts.json Watcher /");
  assert_text (test_follow (self->town, "/Watcher/Eye", "Target"),
               "/Bike:1/Frame/Wheel:0/WheelProbe");
  run (self->town, "reorder /Bike:1 0");
  assert_text (test_follow (self->town, "/Watcher/Eye", "Target"),
               "/Bike:0/Frame/Wheel:0/WheelProbe");
}

int main (int argc, char **argv) {
  test_init (&argc, &argv);
#define ADD(name, func) g_test_add ("/libraries/" name, Files, NULL, set_up, func, tear_down)
  ADD ("history", test_history);
  ADD ("removal-undone", test_removal_undone);
  ADD ("save-as", test_save_as);
  ADD ("recovery", test_recovery);
  ADD ("changed-file", test_changed_file);
  ADD ("first-use-of-an-open-library", test_first_use_of_an_open_library);
  ADD ("link-that-leads-out", test_link_that_leads_out);
  return g_test_run ();
}
