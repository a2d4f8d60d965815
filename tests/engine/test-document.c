/* Reading, keeping the text, undo and saving. */
#include "support.h"

#include <glib/gstdio.h>
#include <locale.h>
#include <math.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

static const char napkin_text[] = "{\n"
                                  "    \"Objects\": [\n"
                                  "        {\n"
                                  "            \"Type\": \"app::Lamp\",\n"
                                  "            \"mID\": \"Lampe\\u00e9\",\n"
                                  "            \"Gain\": 0.20000000298023225,\n"
                                  "            \"Seed\": 18446744073709551615,\n"
                                  "            \"Steps\": []\n"
                                  "        },\n"
                                  "        {\n"
                                  "            \"Type\": \"test::Thing\",\n"
                                  "            \"mID\": \"東京\",\n"
                                  "            \"Size\": 0.10000000149011612,\n"
                                  "            \"File\": \"\",\n"
                                  "            \"Later\": 1E3\n"
                                  "        }\n"
                                  "    ]\n"
                                  "}";

static char *replace (const char *text, const char *old, const char *new) {
  GString *result = g_string_new (text);
  g_assert_cmpuint (g_string_replace (result, old, new, 0), >, 0);
  return g_string_free (result, FALSE);
}

static void set (DioDocument *document, const char *id, const char *property, const char *json) {
  g_autoptr (DioValue) value = test_parse (json);
  g_autoptr (GError) error = NULL;
  dio_edit_set (&(DioSubject){ test_find (document, id) }, property, value, &error);
  g_assert_no_error (error);
}

static void assert_edit (const char *text, const char *id, const char *property, const char *json,
                         const char *old, const char *new) {
  g_autoptr (DioDocument) document = test_read_text (text);
  assert_text (test_get_text (document), text);
  set (document, id, property, json);
  g_autofree char *expected = replace (text, old, new);
  assert_text (test_get_text (document), expected);
  g_assert_true (dio_document_is_modified (document));
  g_assert_true (dio_document_undo (document));
  assert_text (test_get_text (document), text);
  g_assert_false (dio_document_is_modified (document));
  g_assert_true (dio_document_redo (document));
  assert_text (test_get_text (document), expected);
}

static void test_one_value_changes_one_span (void) {
  assert_edit (napkin_text, "東京", "Size", "2", "0.10000000149011612", "2.0");
  assert_edit (napkin_text, "東京", "Later", "0.1", "1E3", "0.1");
  assert_edit (napkin_text, "Lampeé", "Gain", "3", "0.20000000298023225", "3.0");
  assert_edit (napkin_text, "Lampeé", "Seed", "18446744073709551614", "551615", "551614");
  assert_edit (napkin_text, "東京", "File", "'a\\\\b\\n'", "\"File\": \"\"",
               "\"File\": \"a\\\\b\\n\"");
}

static void test_new_text_follows_the_file (void) {
  assert_edit (napkin_text, "東京", "Next", "'東京'", "\"File\"",
               "\"Next\": \"東京\",\n            \"File\"");
  assert_edit (napkin_text, "Lampeé", "Steps", "[1, 2]", "[]",
               "[\n                1,\n                2\n            ]");
  g_autofree char *tabs = replace (napkin_text, "    ", "\t");
  g_autofree char *windows = replace (tabs, "\n", "\r\n");
  assert_edit (windows, "Lampeé", "Steps", "[1]", "[]", "[\r\n\t\t\t\t1\r\n\t\t\t]");
  assert_edit ("{\"Objects\":[{\"Type\":\"a::B\",\"mID\":\"B\",\"L\":[]}]}", "B", "L",
               "[{'x': 1, 'y': 2}]", "[]", "[{\"x\":1,\"y\":2}]");
}

static void test_same_value_is_no_edit (void) {
  g_autoptr (DioDocument) document = test_read_text (napkin_text);
  set (document, "東京", "Size", "0.1");
  set (document, "東京", "Next", "''");
  set (document, "Lampeé", "Gain", "0.2");
  g_assert_cmpuint (dio_document_get_n_steps (document), ==, 0);
}

static void test_shortest_floats (void) {
  const struct {
    float number;
    const char *text;
  } cases[] = { { 0.1F, "0.1" },
                { 2, "2.0" },
                { -0.0F, "0.0" },
                { 1e-7F, "1.0e-7" },
                { 16777216, "16777216.0" },
                { 1e10F, "10000000000.0" },
                { 3.4e38F, "3.4e38" },
                { NAN, "null" } };
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (DioValue) value = dio_value_new_float (cases[i].number);
    assert_text (dio_value_to_json (value), cases[i].text);
  }
}

static void test_what_cjson_refuses (void) {
  static const struct {
    const char *json;
    double number;
  } cases[] = {
    { "100000000000000000000000000000000000000000000000000000000000000000000000e-70", 10 },
    { "[-0.2500000000000000000000000000000000000000000000000000000000000000000000001]", -0.25 },
    { "/* 1 */ { // 2\n \"3 /* ,]\": 4.5e1 /* ] */ , } // 6", 45 },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (DioValue) value = dio_value_parse (cases[i].json, NULL);
    const DioValue *number = i == 0 ? value : dio_value_get_first (value);
    g_assert_cmpfloat (dio_value_get_number (number), ==, cases[i].number);
    g_assert_nonnull (strstr (cases[i].json, dio_value_get_spelling (number)));
  }
}

static void test_encodings (void) {
  const char *const encodings[] = { "UTF-8", "UTF-16LE", "UTF-16BE" };
  for (gsize i = 0; i < 2 * G_N_ELEMENTS (encodings); i++) {
    g_autofree char *text = g_strconcat (i % 2 == 0 ? "\xEF\xBB\xBF" : "", napkin_text, NULL);
    gsize length = 0;
    char *encoded = g_convert (text, -1, encodings[i / 2], "UTF-8", NULL, &length, NULL);
    g_autoptr (GBytes) bytes = g_bytes_new_take (encoded, length);
    g_autoptr (DioDocument) document = dio_document_read (bytes, NULL, NULL);
    assert_text (test_get (document, "東京", "Later"), "1E3");
    g_autoptr (GBytes) saved = dio_document_to_bytes (document);
    g_assert_true (g_bytes_equal (bytes, saved));
  }
}

static void test_hand_written (void) {
  const char *text = "// A note.\n{\"Objects\": [\n  /* ] */ {\"Type\": \"test::Thing\", \"mID\": "
                     "\"A\", \"Size\": 2, \"Size\": 3, /* \"x\" 5 */},\n]}\n";
  assert_edit (text, "A", "Size", "4", "2,", "4.0,");
  g_autoptr (DioDocument) document = test_read_text (text);
  assert_text (test_get (document, "A", "Size"), "2.0");
  assert_text (test_list_problems (document),
               "1:1: warning: comments are kept, but NAP refuses a file that has them\n"
               "3:55: warning: A, Size: the key is written twice; the first one counts\n"
               "3:67: warning: trailing commas are kept, but NAP refuses a file that has them\n");
  g_assert_true (dio_edit_delete (test_find (document, "A"), NULL, NULL));
  assert_text (test_get_text (document), "// A note.\n{\"Objects\": []}\n");
}

#define COMMENTS ": warning: comments are kept, but NAP refuses a file that has them\n"
#define COMMAS ": warning: trailing commas are kept, but NAP refuses a file that has them\n"

static void test_first_comment_follows_edits (void) {
  g_autoptr (DioDocument) document =
      test_read_text ("{\"Objects\": [\n"
                      "{\"Type\": \"test::Thing\", \"mID\": \"A // ,]\"},\n"
                      "{\"Type\": \"test::Thing\", \"mID\": \"B\" /* ,} */},\n"
                      "{\"Type\": \"test::Thing\", \"mID\": \"C\",},\n"
                      "{\"Type\": \"test::Thing\", /**/ \"mID\": \"D\"},\n"
                      "]}\n");
  assert_text (test_list_problems (document), "3:36" COMMENTS "4:35" COMMAS);
  g_assert_true (dio_edit_rename (test_find (document, "B"), "Bee", NULL));
  assert_text (test_list_problems (document), "3:38" COMMENTS "4:35" COMMAS);
  g_assert_true (dio_edit_delete (test_find (document, "Bee"), NULL, NULL));
  assert_text (test_list_problems (document), "3:35" COMMAS "4:25" COMMENTS);
  g_assert_true (dio_edit_delete (test_find (document, "C"), NULL, NULL));
  assert_text (test_list_problems (document), "3:25" COMMENTS "3:41" COMMAS);
}

static void test_long_number (void) {
  g_autofree char *zeros = g_strnfill (200, '0');
  g_autofree char *objects =
      g_strdup_printf ("{'Type': 'test::Thing', 'mID': 'A', 'Size': 1.5%s}", zeros);
  g_autoptr (DioDocument) document = test_read (objects);
  g_autoptr (DioValue) value = dio_object_read (test_find (document, "A"));
  g_assert_cmpfloat (dio_value_get_number (dio_value_get_member (value, "Size")), ==, 1.5);
}

static void test_syntax_errors (void) {
  const char *const cases[][2] = {
    { "", "1:1: error: the file is empty" },
    { " \n", "1:1: error: the file is empty" },
    { "solid cube", "1:1: error: this is not JSON" },
    { "{\"Objects\": [\n{\"Type\": \"é", "2:12: error: the text ends too early" },
    { "{\"Objects\": [{\"a\": 1\n \"b\": 2}]}", "2:2: error: expected “,” or “}”" },
    { "{\"Objects\": []} junk", "1:17: error: there is more text" },
    { "{\"Objects\": [01]}", "1:14: error: a number cannot start with a zero" },
    { "{\"Objects\": [1.]}", "1:16: error: expected a digit" },
    { "{\"Objects\": [nil]}", "1:14: error: expected a JSON value" },
    { "{\"Objects\": [\"\xFF\"]}", "1:15: error: the text is not valid UTF-8" },
    { "{\"Objects\": [\"a\nb\"]}", "1:16: error: the string is not closed" },
    { "{\"Objects\": [\"C:\\data\"]}", "1:17: error: this is not a JSON escape" },
    { "{\"Objects\": [\"\\ud800\"]}", "1:15: error: this escape is only half" },
    { "{\"Objects\": [\"\\u0000\"]}", "1:15: error: a string cannot hold" },
    { "{\"Objects\": [\n<<<<<<< HEAD\n]}", "2:1: error: this is a git conflict marker" },
    { "{\"Objects\": [/* ]}", "1:14: error: the comment is not closed" },
    { "[1]", "1:1: error: this JSON is no NAP data file" },
    { "{\"Objects\": 3}", "1:13: error: “Objects” must be an array" },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GBytes) bytes = g_bytes_new (cases[i][0], strlen (cases[i][0]));
    g_autoptr (GError) error = NULL;
    g_assert_null (dio_document_read (bytes, "a.json", &error));
    g_autofree char *expected = g_strconcat ("a.json:", cases[i][1], NULL);
    assert_contains (g_strdup (error->message), expected);
  }
}

static void test_every_truncation (void) {
  for (gsize length = 0; length < strlen (napkin_text); length++) {
    g_autoptr (GBytes) bytes = g_bytes_new (napkin_text, length);
    g_autoptr (GError) error = NULL;
    g_assert_null (dio_document_read (bytes, NULL, &error));
    g_assert_error (error, DIO_ERROR, DIO_ERROR_SYNTAX);
  }
}

static void test_depth_limit (void) {
  for (guint depth = DIO_MAX_JSON_DEPTH; depth <= DIO_MAX_JSON_DEPTH + 1; depth++) {
    g_autofree char *open = g_strnfill (depth - 3, '['), *close = g_strnfill (depth - 3, ']');
    g_autofree char *text = g_strdup_printf (
        "{\"Objects\": [{\"Type\": \"a::B\", \"mID\": \"B\", \"L\": %s%s}]}", open, close);
    g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
    g_autoptr (GError) error = NULL;
    g_autoptr (DioDocument) document = dio_document_read (bytes, NULL, &error);
    g_assert_cmpint (g_error_matches (error, DIO_ERROR, DIO_ERROR_LIMIT), ==,
                     depth > DIO_MAX_JSON_DEPTH);
  }
}

static void test_problems_have_places (void) {
  g_autoptr (DioDocument) document =
      test_read ("\n{'Type': 'test::Thing', 'mID': 'A', 'Size': 'big'},"
                 "\n{'Type': 'nap::ResourceGroup', 'mID': 'G', 'Members': ["
                 "\n  {'Type': 'test::Thing', 'mID': 'A', 'size': 1, 'Next': 'G'}], 'Children': 4},"
                 "\n{'Type': 'nap::Entity', 'mID': 'E', 'Children': ['F', 'Nobody']},"
                 "\n{'Type': 'nap::Entity', 'mID': 'F', 'Children': ['E']},"
                 "\n{'mID': 'Untyped'}, 7, {'Type': 'nap::entity', 'mID': 'Lower'}");
  assert_text (
      test_list_problems (document),
      "2:45: error: A, Size: expected a number, but found a string\n"
      "4:34: error: A, mID: duplicate ID: an earlier test::Thing is called “A” too\n"
      "4:47: warning: A, size: this member is ignored; did you mean “Size”?\n"
      "4:58: error: A, Next: “G” is a nap::ResourceGroup, but a test::Thing is needed\n"
      "4:77: error: G, Children: expected an array, but found a number\n"
      "5:50: error: E, Children/0: the entity contains itself: E → F → E\n"
      "5:55: error: E, Children/1: no object has the ID “Nobody”\n"
      "6:50: error: F, Children/0: the entity contains itself: F → E → F\n"
      "7:1: error: Untyped: the object has no “Type”\n"
      "7:21: error: expected an object, but found a number\n"
      "7:33: warning: Lower, Type: unknown type “nap::entity”; did you mean “nap::Entity”?\n");
}

static void test_slips (void) {
  g_autoptr (DioDocument) document =
      test_read ("\n{'Type': 'nap::SphereMesh', 'mID': 'A', 'Raduis': 2, 'Ring': 9, 'Note': 1},"
                 "\n{'Type': 'nap::SphereMesh', 'mID': 'B', 'Radius': 2, 'Radius2': 3},"
                 "\n{'Type': 'nap::Entity', 'mID': 'E', 'Components': ["
                 "\n  {'Type': 'nap::TransformComponent', 'mID': 'T', 'Translate': {}}]},"
                 "\n{'Type': 'BoxMesh', 'mID': 'C'}");
  assert_text (
      test_list_problems (document),
      "2:51: warning: A, Raduis: this member is ignored; did you mean “Radius”?\n"
      "2:62: warning: A, Ring: this member is ignored; did you mean “Rings”?\n"
      "2:73: warning: A, Note: the type has no such member, so it is ignored\n"
      "3:65: warning: B, Radius2: the type has no such member, so it is ignored\n"
      "5:64: warning: T, Translate: this member is ignored; did you mean “Properties/Translate”?\n"
      "6:10: warning: C, Type: unknown type “BoxMesh”; did you mean “nap::BoxMesh”?\n");
}

static void test_repair (void) {
  g_autoptr (DioDocument) document = test_read (
      "{'Type': 'test::Thing', 'mID': 'A', 'Size': 'big'}, {'Type': 'test::Thing', 'mID': 'A'},"
      "{'Type': 'nap::Entity', 'mID': 'E', 'Children': ['E']}, {'Type': 'test::thing', 'mID': 'T'},"
      "{'Type': 'nap::Scene', 'mID': 'S', 'Entities': [{'Entity': 'E'}, {'Entity': 'Gone'}]}");
  g_autoptr (DioScene) scene = dio_scene_new (document, NULL);
  g_assert_cmpuint (dio_scene_get_n_entities (scene), ==, 1);
  set (document, "A", "Size", "1");
  set (document, "T", "Type", "'test::Thing'");
  g_assert_true (dio_edit_rename (dio_document_get_object (document, 1), "B", NULL));
  g_autoptr (GPtrArray) places = test_places (document, "/E");
  g_autoptr (DioPlace) entity = g_ptr_array_steal_index (places, 0);
  g_ptr_array_add (places, dio_place_new_child (entity, 0));
  g_autoptr (DioPlace) root = dio_place_new_ancestor (entity, 0);
  g_ptr_array_add (places, dio_place_new_child (root, 1));
  g_assert_true (dio_edit_remove (places, NULL, NULL));
  g_autoptr (GPtrArray) problems = dio_scene_list_problems (scene);
  assert_text (test_format_problems (problems, document), "");
}

static void test_gesture (void) {
  g_autoptr (DioDocument) document = test_read_text (napkin_text);
  for (guint ending = 0; ending < 3; ending++) {
    dio_document_begin_gesture (document);
    const char *const values[] = { "1", "2", ending == 0 ? "0.1" : "3" };
    for (gsize i = 0; i < G_N_ELEMENTS (values); i++) {
      dio_document_rewind_gesture (document);
      set (document, "東京", "Size", values[i]);
    }
    g_assert_false (dio_document_undo (document));
    dio_document_end_gesture (document, ending != 1);
    g_assert_cmpuint (dio_document_get_n_steps (document), ==, ending == 2);
  }
  g_assert_cmpstr (dio_document_get_step_label (document, 0), ==, "Set Size of 東京");
  dio_document_undo (document);
  assert_text (test_get_text (document), napkin_text);
}

static char *write_file (const char *folder, const char *name, const char *text) {
  char *path = g_build_filename (folder, name, NULL);
  g_autofree char *parent = g_path_get_dirname (path);
  g_mkdir_with_parents (parent, 0700);
  g_assert_true (g_file_set_contents (path, text, -1, NULL));
  return path;
}

static char *read_file (const char *path) {
  char *text = NULL;
  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  return text;
}

static void test_project_file (void) {
  const char *folder = test_get_folder ();
  g_autofree char *data = write_file (folder, "data/app.json", napkin_text);
  g_autofree char *project = write_file (
      folder, "project.json", "{\"Type\": \"nap::ProjectInfo\", \"Data\": \"data\\\\app.json\"}");
  g_autoptr (DioDocument) document = dio_document_open (project, NULL);
  g_assert_cmpstr (dio_document_get_path (document), ==, data);
  const char *const cases[][2] = {
    { "{\n\"Data\": \"gone.json\"}",
      "app.json:2:9: error: the project’s data file “gone.json” does not exist" },
    { "{\"Data\": \"app.json\"}", "it has no “Objects” array" },
    { "{\"Data\": \"data\"}", "it is a folder" }
  };
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *path = write_file (folder, "app.json", cases[i][0]);
    g_autoptr (GError) error = NULL;
    g_assert_null (dio_document_open (path, &error));
    assert_contains (g_strdup (error->message), cases[i][1]);
  }
}

static void test_save (void) {
  g_autofree char *real = write_file (test_get_folder (), "real.json", napkin_text);
  g_autofree char *link = g_build_filename (test_get_folder (), "link.json", NULL);
  g_assert_cmpint (symlink (real, link), ==, 0);
  g_chmod (real, 0666);
  g_autoptr (DioDocument) document = dio_document_open (link, NULL);
  set (document, "東京", "Size", "2");

  /* A limit on the size of files stands for a full disk. */
  struct rlimit limit;
  getrlimit (RLIMIT_FSIZE, &limit);
  signal (SIGXFSZ, SIG_IGN);
  setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 100, limit.rlim_max });
  g_autoptr (GError) error = NULL;
  const gboolean saved = dio_document_save (document, NULL, &error);
  setrlimit (RLIMIT_FSIZE, &limit);
  g_assert_false (saved);
  assert_contains (g_strdup (error->message), "link.json”: File too large");
  assert_text (read_file (real), napkin_text);
  g_assert_true (dio_document_is_modified (document));
  g_autoptr (GDir) listing = g_dir_open (test_get_folder (), 0, NULL);
  guint n_files = 0;
  while (g_dir_read_name (listing) != NULL)
    n_files++;
  g_assert_cmpuint (n_files, ==, 2);

  g_assert_true (dio_document_save (document, NULL, NULL));
  g_assert_false (dio_document_is_modified (document));
  assert_contains (read_file (real), "\"Size\": 2.0");
  GStatBuf status;
  g_stat (real, &status);
  g_assert_cmpuint (status.st_mode & 0777, ==, 0666);
  g_assert_true (g_file_test (link, G_FILE_TEST_IS_SYMLINK));
  dio_document_undo (document);
  set (document, "東京", "Size", "3");
  g_assert_true (dio_document_is_modified (document));
}

static void test_save_as_keeps_files (void) {
  const char *folder = test_get_folder ();
  g_autofree char *asset = write_file (folder, "a/art/x.png", "");
  g_autofree char *path = write_file (folder, "a/scene.json", napkin_text);
  g_autofree char *other = write_file (folder, "b/c/scene.json", "");
  g_autoptr (DioDocument) document = dio_document_open (path, NULL);
  set (document, "東京", "File", "'art/x.png'");
  g_assert_false (dio_edit_save_as (document, "/nowhere/scene.json", NULL));
  assert_text (test_get (document, "東京", "File"), "'art/x.png'");
  g_assert_true (dio_edit_save_as (document, other, NULL));
  g_assert_false (dio_document_is_modified (document));
  assert_contains (read_file (other), "\"../../a/art/x.png\"");
}

static void test_comma_locale (void) {
  /* Built for the occasion, since few machines have it installed. */
  g_autofree char *locale = g_build_filename (test_get_folder (), "de_DE", NULL);
  g_spawn_sync (NULL, (char *[]){ "localedef", "-i", "de_DE", "-f", "ISO-8859-15", locale, NULL },
                NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, NULL, NULL);
  g_setenv ("LOCPATH", test_get_folder (), TRUE);
  const gboolean is_german = setlocale (LC_NUMERIC, "de_DE") != NULL;
  g_unsetenv ("LOCPATH");
  if (!is_german) {
    g_test_skip ("localedef cannot build the locale de_DE here");
    return;
  }
  g_assert_cmpstr (localeconv ()->decimal_point, ==, ",");
  assert_edit (napkin_text, "東京", "Size", "80.5", "0.10000000149011612", "80.5");
  test_shortest_floats ();
  setlocale (LC_NUMERIC, "C");
}

static void count_change (DioDocument *document, const DioChange *change, gpointer count) {
  ++*(guint *) count;
}

/* Leaves, takes the listener of the first count along, and brings one for the second. */
static void swap_listeners (DioDocument *document, const DioChange *change, gpointer data) {
  guint *counts = data;
  dio_document_remove_listener (document, swap_listeners, counts);
  dio_document_remove_listener (document, count_change, &counts[0]);
  dio_document_add_listener (document, count_change, &counts[1]);
}

static void test_listeners_come_and_go (void) {
  g_autoptr (DioDocument) document = test_read ("{'Type': 'nap::Entity', 'mID': 'A'}");
  guint counts[3] = { 0 };
  dio_document_add_listener (document, swap_listeners, counts);
  dio_document_add_listener (document, count_change, &counts[0]);
  dio_document_add_listener (document, count_change, &counts[2]);
  g_assert_true (dio_edit_rename (test_find (document, "A"), "B", NULL));
  g_assert_cmpmem (counts, sizeof counts, ((guint[]){ 0, 0, 1 }), sizeof counts);
  g_assert_true (dio_document_undo (document));
  g_assert_cmpmem (counts, sizeof counts, ((guint[]){ 0, 1, 2 }), sizeof counts);
}

static void test_corpus_round_trip (void) {
  g_autoptr (GPtrArray) paths = test_list_corpus ();
  g_autofree char *copy = write_file (test_get_folder (), "copy.json", "");
  for (guint i = 0; paths != NULL && i < paths->len; i++) {
    g_autoptr (GError) error = NULL;
    g_autoptr (DioDocument) document = dio_document_open (paths->pdata[i], &error);
    g_assert_no_error (error);
    g_autoptr (DioScene) scene = dio_scene_load (document, NULL, NULL, &error);
    g_assert_no_error (error);
    dio_scene_step (scene, 0.1);
    g_autoptr (GPtrArray) objects = dio_document_list_objects (document);
    for (guint j = 0; j < objects->len; j++) {
      g_autoptr (DioField) fields = dio_field_new (objects->pdata[j], NULL);
      for (guint k = 0; k < fields->children->len; k++) {
        const DioField *field = fields->children->pdata[k];
        dio_edit_set (&(DioSubject){ objects->pdata[j] }, field->path, field->value, &error);
        g_assert_no_error (error);
      }
    }
    g_assert_true (dio_document_save (document, copy, NULL));
    g_autofree char *original = read_file (paths->pdata[i]);
    assert_text (read_file (copy), original);
  }
}

int main (int argc, char **argv) {
  test_init (&argc, &argv);
  g_test_add_func ("/document/one-value-changes-one-span", test_one_value_changes_one_span);
  g_test_add_func ("/document/new-text-follows-the-file", test_new_text_follows_the_file);
  g_test_add_func ("/document/same-value-is-no-edit", test_same_value_is_no_edit);
  g_test_add_func ("/document/shortest-floats", test_shortest_floats);
  g_test_add_func ("/document/what-cjson-refuses", test_what_cjson_refuses);
  g_test_add_func ("/document/encodings", test_encodings);
  g_test_add_func ("/document/hand-written", test_hand_written);
  g_test_add_func ("/document/first-comment", test_first_comment_follows_edits);
  g_test_add_func ("/document/long-number", test_long_number);
  g_test_add_func ("/document/syntax-errors", test_syntax_errors);
  g_test_add_func ("/document/every-truncation", test_every_truncation);
  g_test_add_func ("/document/depth-limit", test_depth_limit);
  g_test_add_func ("/document/problems-have-places", test_problems_have_places);
  g_test_add_func ("/document/slips", test_slips);
  g_test_add_func ("/document/repair", test_repair);
  g_test_add_func ("/document/gesture", test_gesture);
  g_test_add_func ("/document/project-file", test_project_file);
  g_test_add_func ("/document/save", test_save);
  g_test_add_func ("/document/save-as-keeps-files", test_save_as_keeps_files);
  g_test_add_func ("/document/comma-locale", test_comma_locale);
  g_test_add_func ("/document/listeners-come-and-go", test_listeners_come_and_go);
  g_test_add_func ("/document/corpus-round-trip", test_corpus_round_trip);
  return g_test_run ();
}
