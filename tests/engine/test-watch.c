/* Noticing that a file's content has changed. */
#include "document/watch-internal.h"
#include "support.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

static void note (DioWatch *watch, gboolean exists, gpointer heard) {
  g_string_append_c (heard, exists ? '+' : '-');
}

static void settle (const DioWatch *watch) {
  while (dio_watch_is_busy (watch))
    g_main_context_iteration (NULL, TRUE);
}

/* Waits for the system's own event, and then for the comparison. */
static void expect (const DioWatch *watch, GString *heard, const char *expected) {
  while (!dio_watch_is_busy (watch))
    g_main_context_iteration (NULL, TRUE);
  settle (watch);
  g_assert_cmpstr (heard->str, ==, expected);
  g_string_truncate (heard, 0);
}

/* In place, and with the timestamps put back. */
static void overwrite (const char *path, const char *text) {
  GStatBuf status;
  g_assert_no_errno (g_stat (path, &status));
  const int file = g_open (path, O_WRONLY | O_TRUNC, 0);
  g_assert_cmpint (write (file, text, strlen (text)), ==, strlen (text));
  g_assert_no_errno (futimens (file, (struct timespec[]){ status.st_atim, status.st_mtim }));
  close (file);
}

static char *replace (const char *name, const char *text) {
  char *path = g_build_filename (test_get_folder (), name, NULL);
  g_assert_true (g_file_set_contents (path, text, -1, NULL));
  return path;
}

static void test_content (void) {
  g_autoptr (GString) heard = g_string_new (NULL);
  g_autofree char *path = replace ("file", "one");
  g_autoptr (DioWatch) watch = dio_watch_new (path, NULL, note, heard);
  expect (watch, heard, "");
  overwrite (path, "two");
  expect (watch, heard, "+");
  overwrite (path, "two");
  expect (watch, heard, "");
  g_free (replace ("file", "six"));
  expect (watch, heard, "+");
  g_assert_no_errno (g_remove (path));
  expect (watch, heard, "-");
  g_free (replace ("file", "six"));
  expect (watch, heard, "+");
}

static void finish_writing (gpointer file) {
  g_assert_cmpint (write (*(int *) file, "ne", 2), ==, 2);
  g_assert_no_errno (close (*(int *) file));
  *(int *) file = -1;
}

/* It ends up as it was, so all news would be of its first half. */
static void test_slow_writer (void) {
  g_autoptr (GString) heard = g_string_new (NULL);
  g_autofree char *path = replace ("file", "one");
  g_autoptr (DioWatch) watch = dio_watch_new (path, NULL, note, heard);
  settle (watch);
  int file = g_open (path, O_WRONLY | O_TRUNC, 0);
  g_assert_cmpint (write (file, "o", 1), ==, 1);
  g_timeout_add_once (500, finish_writing, &file);
  while (file != -1)
    g_main_context_iteration (NULL, TRUE);
  expect (watch, heard, "");
}

static void test_known (void) {
  g_autoptr (GString) heard = g_string_new (NULL);
  g_autofree char *path = replace ("file", "newer");
  g_autoptr (GBytes) older = g_bytes_new_static ("older", 5);
  g_autoptr (DioWatch) watch = dio_watch_new (path, older, note, heard);
  expect (watch, heard, "+");
  overwrite (path, "older");
  dio_watch_set_known (watch, older);
  expect (watch, heard, "");
}

static void test_since (void) {
  g_autoptr (GString) heard = g_string_new (NULL);
  g_autofree char *path = replace ("file", "written after it was read");
  const gint64 written = dio_file_get_change_time (path);
  g_autoptr (DioWatch) late = dio_watch_new (path, NULL, note, heard);
  dio_watch_report_after (late, written - 1);
  expect (late, heard, "+");
  g_autoptr (DioWatch) current = dio_watch_new (path, NULL, note, heard);
  dio_watch_report_after (current, written);
  expect (current, heard, "");
}

static void test_link (void) {
  g_autoptr (GString) heard = g_string_new (NULL);
  g_autofree char *first = replace ("first", "one");
  g_autofree char *second = replace ("second", "two");
  g_autofree char *link = g_build_filename (test_get_folder (), "link", NULL);
  g_assert_no_errno (symlink (first, link));
  g_autoptr (DioWatch) watch = dio_watch_new (link, NULL, note, heard);
  settle (watch);
  g_free (replace ("first", "six"));
  expect (watch, heard, "+");
  g_assert_no_errno (g_remove (link));
  g_assert_no_errno (symlink (second, link));
  expect (watch, heard, "+");
  overwrite (second, "ten");
  expect (watch, heard, "+");
}

/* As in a network folder, no event comes. */
static void test_unreported (void) {
  g_autoptr (GString) heard = g_string_new (NULL);
  g_autofree char *path = replace ("file", "one");
  g_autofree char *folder = g_build_filename (test_get_folder (), "elsewhere", NULL);
  g_autofree char *twin = g_build_filename (folder, "twin", NULL);
  g_assert_no_errno (g_mkdir (folder, 0700));
  g_assert_no_errno (link (path, twin));
  g_autoptr (DioWatch) watch = dio_watch_new (path, NULL, note, heard);
  settle (watch);
  expect (watch, heard, "");
  overwrite (twin, "two");
  expect (watch, heard, "+");
}

int main (int argc, char **argv) {
  test_init (&argc, &argv);
  g_test_add_func ("/watch/content", test_content);
  g_test_add_func ("/watch/slow-writer", test_slow_writer);
  g_test_add_func ("/watch/known", test_known);
  g_test_add_func ("/watch/since", test_since);
  g_test_add_func ("/watch/link", test_link);
  g_test_add_func ("/watch/unreported", test_unreported);
  return g_test_run ();
}
