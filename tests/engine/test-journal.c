/* The journal of unsaved edits, through real kills. None of it needs a display. */
#include "fixtures.h"
#include "recovery/journal.h"
#include "support.h"

#include <glib/gstdio.h>
#include <sys/prctl.h>
#include <unistd.h>

static const char *program;

static void fail_on_failure (const char *cause, gpointer user_data) {
  g_error ("%s", cause);
}

static void catch_up (DioJournal *journal) {
  while (dio_journal_is_behind (journal))
    if (!g_main_context_iteration (NULL, FALSE))
      g_usleep (5000);
}

static void set_size (DioDocument *document, float size) {
  g_autoptr (DioValue) value = dio_value_new_float (size);
  g_assert_true (dio_edit_set (&(DioSubject){ test_find (document, "Wood") }, "Size", value, NULL));
}

static char *get_journals (void) {
  return g_build_filename (g_get_user_state_dir (), "diorama", "journals", NULL);
}

static char *find_only_store (void) {
  g_autofree char *root = get_journals ();
  g_autoptr (GDir) listing = g_dir_open (root, 0, NULL);
  const char *name = g_dir_read_name (listing);
  char *folder = name != NULL ? g_build_filename (root, name, NULL) : NULL;
  g_assert_null (g_dir_read_name (listing));
  return folder;
}

static guint count_claimable (void) {
  g_autoptr (GPtrArray) stores = dio_stores_claim ();
  return stores->len;
}

static DioDocument *restore (const char *folder) {
  g_autoptr (GError) error = NULL;
  DioDocument *document = dio_store_restore (folder, &error);
  g_assert_no_error (error);
  return document;
}

static void assert_same_bytes (const DioDocument *a, const DioDocument *b) {
  g_autoptr (GBytes) first = dio_document_to_bytes (a);
  g_autoptr (GBytes) second = dio_document_to_bytes (b);
  g_assert_true (g_bytes_equal (first, second));
}

/* The other process, which also ends when this one does. */
static void edit_for_ever (void) {
  prctl (PR_SET_PDEATHSIG, SIGKILL);
  g_autoptr (DioDocument) document = test_read (GARAGE);
  dio_journal_new (document, fail_on_failure, NULL);
  for (guint n_edits = 1;; n_edits++) {
    set_size (document, (float) n_edits);
    g_main_context_iteration (NULL, FALSE);
    g_usleep (1000);
  }
}

static double read_kept_size (void) {
  g_autofree char *root = get_journals ();
  g_autofree char *folder = g_file_test (root, G_FILE_TEST_IS_DIR) ? find_only_store () : NULL;
  g_autoptr (DioDocument) document = folder != NULL ? dio_store_restore (folder, NULL) : NULL;
  g_autofree char *size = document != NULL ? test_get (document, "Wood", "Size") : g_strdup ("0");
  return g_ascii_strtod (size, NULL);
}

static void test_kill_during_edits (void) {
  g_autoptr (GSubprocess) editor =
      g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_SILENCE, NULL, program, "--edit-for-ever", NULL);
  /* Edits that never pause must not put the writing off. */
  double kept = 0;
  for (guint n_writes = 0; n_writes < 3; g_usleep (50000)) {
    const double now = read_kept_size ();
    n_writes += now > kept;
    kept = MAX (kept, now);
    g_assert_nonnull (g_subprocess_get_identifier (editor));
  }
  const guint n_claimable_while_alive = count_claimable ();
  g_subprocess_force_exit (editor);
  g_assert_true (g_subprocess_wait (editor, NULL, NULL));
  g_assert_cmpuint (n_claimable_while_alive, ==, 0);
  g_assert_cmpfloat (read_kept_size (), >=, kept);

  g_autoptr (GPtrArray) stores = dio_stores_claim ();
  g_assert_cmpuint (stores->len, ==, 1);
  g_assert_cmpuint (count_claimable (), ==, 0);
  g_assert_null (dio_store_get_path (stores->pdata[0]));
  g_autoptr (DioDocument) document = restore (dio_store_get_folder (stores->pdata[0]));
  g_assert_true (dio_document_is_modified (document));

  /* A second crash would find the edits again, and once. */
  DioJournal *journal = dio_journal_new (document, fail_on_failure, NULL);
  dio_journal_succeed (journal, g_ptr_array_steal_index (stores, 0));
  catch_up (journal);
  g_assert_cmpfloat (read_kept_size (), >=, kept);
  dio_journal_free (journal);
  g_assert_null (find_only_store ());
}

static void assert_kept (DioJournal *journal, const DioDocument *document) {
  catch_up (journal);
  g_autofree char *folder = find_only_store ();
  g_autoptr (DioDocument) restored = restore (folder);
  assert_same_bytes (restored, document);
  g_assert_cmpstr (dio_document_get_path (restored), ==, dio_document_get_path (document));
  if (dio_document_get_path (document) != NULL)
    g_assert_true (g_bytes_equal (dio_document_get_file_bytes (restored),
                                  dio_document_get_file_bytes (document)));
}

static void test_follows_edits_and_saves (void) {
  g_autoptr (DioDocument) garage = test_read (GARAGE);
  g_autofree char *text = test_get_text (garage);
  gsize length = 0;
  g_autofree char *wide = g_convert (text, -1, "UTF-16", "UTF-8", NULL, &length, NULL);
  g_autofree char *path = g_build_filename (test_get_folder (), "a\n\xff%.json", NULL);
  g_assert_true (g_file_set_contents (path, wide, (gssize) length, NULL));
  g_autoptr (DioDocument) document = dio_document_open (path, NULL);
  g_autoptr (DioJournal) journal = dio_journal_new (document, fail_on_failure, NULL);

  g_assert_true (dio_edit_delete (test_find (document, "Steel"), NULL, NULL));
  g_assert_true (dio_edit_rename (test_find (document, "Wheel"), "Rad", NULL));
  g_assert_nonnull (dio_edit_duplicate (test_find (document, "Frame"), NULL, NULL));
  assert_kept (journal, document);

  g_assert_true (dio_document_save (document, NULL, NULL));
  dio_journal_update (journal);
  catch_up (journal);
  g_autofree char *folder = find_only_store ();
  g_assert_null (dio_store_restore (folder, NULL));

  /* The journal needs nothing of the file, and knows whether that has changed since. */
  g_assert_true (dio_document_undo (document));
  g_assert_true (g_file_set_contents (path, "Someone else's", -1, NULL));
  assert_kept (journal, document);
  g_autoptr (DioDocument) restored = restore (folder);
  g_autoptr (GError) error = NULL;
  g_assert_false (dio_document_save (restored, NULL, &error));
  g_assert_error (error, DIO_ERROR, DIO_ERROR_CHANGED);
}

static void test_an_edit_costs_its_own_size (void) {
  g_autoptr (GString) objects = g_string_new (THING ("Wood", "'Size': 2.0"));
  for (guint i = 0; i < 2000; i++)
    g_string_append_printf (objects, THING ("T%u", "'Size': 1.0"), i);
  g_autoptr (DioDocument) document = test_read (objects->str);
  set_size (document, 3);
  g_assert_true (dio_edit_delete (test_find (document, "T1000"), NULL, NULL));
  g_autoptr (GBytes) delta = dio_document_make_delta (document);
  g_assert_cmpuint (g_bytes_get_size (delta), <, 200);

  GBytes *source = dio_document_get_source (document);
  g_autoptr (DioDocument) restored = dio_document_restore (source, delta, NULL, NULL);
  assert_same_bytes (restored, document);
  for (gsize length = 0; length < g_bytes_get_size (delta); length++) {
    g_autoptr (GBytes) cut = g_bytes_new_from_bytes (delta, 0, length);
    g_assert_null (dio_document_restore (source, cut, NULL, NULL));
  }
  g_autoptr (GBytes) short_source = g_bytes_new_from_bytes (source, 0, 1000);
  g_assert_null (dio_document_restore (short_source, delta, NULL, NULL));
}

static void test_other_versions_are_left_alone (void) {
  g_autoptr (DioDocument) document = test_read (GARAGE);
  g_autoptr (DioSnapshot) snapshot = dio_snapshot_new (document);
  DioStore *store = dio_store_new ();
  g_assert_true (dio_store_write (store, snapshot, NULL));
  g_autofree char *edits = g_build_filename (dio_store_get_folder (store), "edits", NULL);
  dio_store_free (store);
  g_assert_cmpuint (count_claimable (), ==, 1);

  g_assert_true (g_file_set_contents (edits, "Diorama journal 2\n\nnew", -1, NULL));
  g_assert_cmpuint (count_claimable (), ==, 0);
  g_assert_true (g_file_test (edits, G_FILE_TEST_EXISTS));
  /* What an editor leaves that is killed with everything saved. */
  g_assert_cmpint (g_unlink (edits), ==, 0);
  g_assert_cmpuint (count_claimable (), ==, 0);
  g_assert_null (find_only_store ());
}

static void note_failure (const char *cause, gpointer noted) {
  g_assert_null (*(char **) noted);
  *(char **) noted = g_strdup (cause);
}

static void test_failure_is_told_and_tried_again (void) {
  g_autofree char *obstacle = g_build_filename (g_get_user_state_dir (), "diorama", NULL);
  g_assert_true (g_file_set_contents (obstacle, "", 0, NULL));
  g_autoptr (DioDocument) document = test_read (GARAGE);
  g_autofree char *cause = NULL;
  g_autoptr (DioJournal) journal = dio_journal_new (document, note_failure, &cause);
  set_size (document, 3);
  while (cause == NULL)
    g_main_context_iteration (NULL, TRUE);
  g_assert_cmpstr (cause, ==, "Not a directory");
  g_assert_cmpint (g_unlink (obstacle), ==, 0);
  assert_kept (journal, document);
}

/* GLib remembers the state folder, so that is a link which leads to each test's own folder. */
static void run_in_own_folder (gconstpointer test) {
  g_assert_cmpint (symlink (test_get_folder (), g_get_user_state_dir ()), ==, 0);
  ((GTestFunc) test) ();
  g_unlink (g_get_user_state_dir ());
}

static void add_test (const char *path, GTestFunc test) {
  g_test_add_data_func (path, (gconstpointer) test, run_in_own_folder);
}

int main (int argc, char **argv) {
  g_autofree char *self = g_canonicalize_filename (argv[0], NULL);
  program = self;
  test_init (&argc, &argv);
  if (g_strcmp0 (argv[1], "--edit-for-ever") == 0)
    edit_for_ever ();
  g_autofree char *home = g_dir_make_tmp ("diorama-test-XXXXXX", NULL);
  g_autofree char *state = g_build_filename (home, "state", NULL);
  g_setenv ("XDG_STATE_HOME", state, TRUE);
  g_assert_cmpstr (g_get_user_state_dir (), ==, state);
  add_test ("/journal/kill-during-edits", test_kill_during_edits);
  add_test ("/journal/follows-edits-and-saves", test_follows_edits_and_saves);
  add_test ("/journal/an-edit-costs-its-own-size", test_an_edit_costs_its_own_size);
  add_test ("/journal/other-versions-are-left-alone", test_other_versions_are_left_alone);
  add_test ("/journal/failure-is-told-and-tried-again", test_failure_is_told_and_tried_again);
  const int status = g_test_run ();
  g_rmdir (home);
  return status;
}
