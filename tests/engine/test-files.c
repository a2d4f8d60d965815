/* File paths through Save As, undo, paste, and moving the files themselves. */
#include "fixtures.h"
#include "import/move-file-internal.h"
#include "support.h"

#include <glib/gstdio.h>

/* clang-format off */
#define SET_ACTION(id, target, property, value) \
  "{'Type': 'dio::SetAction', 'mID': '" id "', " target ", 'Property': '" property "', 'Value': '" value "'}"
/* Every way in which a file can name art/x.png, and some text that only looks like a path. */
#define GALLERY \
  THING ("Plain", "'File': 'art/x.png'") \
  THING ("Lost", "'File': 'art/lost.png', 'dio::Conflicts': [{'Kind': 'Value', 'Property': 'File', 'Theirs': 'b.png'}]") \
  THING ("Stream", "'File': 'rtsp://camera/one.mov'") \
  "{'Type': 'nap::ShaderFromFile', 'mID': 'Shader', 'VertShader': 'a.vert', 'FragShader': 'a.frag'}," \
  "{'Type': 'app::Own', 'mID': 'Own', 'Picture': 'art/x.png', 'Directory': 'art', 'Kind': 'art', 'Host': 'example.com'}," \
  ENTITY ("Lamp", TRANSFORM ("Xf", "") "," \
          PROBE ("Bulb", "'Thing': 'Plain', 'Part': {'Type': 'test::Thing', 'File': 'art/x.png'}") "," \
          "{'Type': 'dio::TextComponent', 'mID': 'Sign', 'Text': 'art/x.png'}," \
          "{'Type': 'dio::TriggerComponent', 'mID': 'Mat', 'OnEnter': [" \
            SET_ACTION ("Swap", "'Resource': 'Plain'", "File", "art/x.png") "," \
            SET_ACTION ("Say", "'Component': './Sign'", "Text", "art/x.png") "]}", "") \
  SCENE (ENTRY ("Lamp") "," \
         ENTRY_WITH ("Lamp", OVERRIDE ("./Bulb", "Part/File", "String", "Other", "'art/unborn'") "," \
                             OVERRIDE ("./Mat", "OnEnter/0/Value", "String", "Third", "'art/third'")))
/* clang-format on */

/* Lasts for ever. */
static const char *at (const char *name) {
  g_autofree char *path = g_build_filename (test_get_folder (), name, NULL);
  return g_intern_string (path);
}

static void put (const char *name, const char *text) {
  g_autofree char *folder = g_path_get_dirname (at (name));
  g_assert_cmpint (g_mkdir_with_parents (folder, 0700), ==, 0);
  g_assert_true (g_file_set_contents (at (name), text, -1, NULL));
}

/* "-" if there is no such file. */
static char *get (const char *name) {
  char *text = NULL;
  return g_file_get_contents (at (name), &text, NULL, NULL) ? text : g_strdup ("-");
}

static DioDocument *save_new (const char *name, const char *objects) {
  put (name, "");
  DioDocument *document = test_read (objects);
  g_assert_true (dio_document_save (document, at (name), NULL));
  return document;
}

static DioDocument *open_gallery (void) {
  put ("a/art/x.png", "picture");
  put ("b/c/other.json", "");
  return save_new ("a/scene.json", GALLERY);
}

static void assert_path (DioDocument *document, const char *subject, const char *property,
                         const char *prefix, const char *path) {
  g_autofree char *wanted = g_strconcat ("'", prefix, path, "'", NULL);
  assert_text (test_get (document, subject, property), wanted);
}

static void assert_lamp (DioDocument *document, const char *lamp, const char *prefix,
                         const char *picture) {
  g_autofree char *bulb = g_strconcat (lamp, "/Bulb", NULL),
                  *mat = g_strconcat (lamp, "/Mat", NULL);
  assert_path (document, "Plain", "File", prefix, picture);
  assert_path (document, "Bulb", "Part/File", prefix, picture);
  assert_path (document, "Swap", "Value", prefix, picture);
  assert_path (document, bulb, "Part/File", prefix, "art/unborn");
  assert_path (document, mat, "OnEnter/0/Value", prefix, "art/third");
  assert_path (document, "Sign", "Text", "", "art/x.png");
  assert_path (document, "Say", "Value", "", "art/x.png");
}

static void assert_gallery (DioDocument *document, const char *prefix) {
  assert_lamp (document, "/Lamp:1", prefix, "art/x.png");
  assert_path (document, "Lost", "File", prefix, "art/lost.png");
  g_autoptr (DioValue) lost = dio_object_read (test_find (document, "Lost"));
  g_autofree char *theirs = g_strconcat (prefix, "b.png", NULL);
  g_assert_cmpstr (dio_value_get_string (dio_value_lookup (lost, "dio::Conflicts/0/Theirs")), ==,
                   theirs);
  assert_path (document, "Shader", "FragShader", prefix, "a.frag");
  assert_path (document, "Own", "Picture", prefix, "art/x.png");
  assert_path (document, "Own", "Directory", prefix, "art");
  assert_path (document, "Own", "Kind", "", "art");
  assert_path (document, "Own", "Host", "", "example.com");
  assert_path (document, "Stream", "File", "", "rtsp://camera/one.mov");
}

static void set_file (DioDocument *document, const char *id, const char *path) {
  g_autoptr (DioValue) value = dio_value_new_string (path);
  g_assert_true (dio_edit_set (&(DioSubject){ test_find (document, id) }, "File", value, NULL));
}

static void test_save_as (void) {
  g_autoptr (DioDocument) document = open_gallery ();
  g_autofree char *original = get ("a/scene.json");
  g_assert_true (dio_edit_save_as (document, at ("b/c/scene.json"), NULL));
  g_assert_cmpuint (dio_document_get_n_steps (document), ==, 0);
  g_autoptr (GPtrArray) notes = dio_document_take_notes (document);
  g_assert_cmpuint (notes->len, ==, 2);
  assert_contains (test_format_problems (notes, document), "“art” was taken for a path");
  g_autoptr (DioDocument) saved = dio_document_open (at ("b/c/scene.json"), NULL);
  assert_gallery (saved, "../../a/");

  g_assert_false (dio_edit_save_as (document, at ("nowhere/scene.json"), NULL));
  assert_gallery (document, "../../a/");
  g_assert_false (dio_document_is_modified (document));
  g_assert_true (dio_edit_save_as (document, at ("a/again.json"), NULL));
  assert_text (get ("a/again.json"), original);
}

static void test_undo_across_save_as (void) {
  g_autoptr (DioDocument) document = open_gallery ();
  g_autoptr (DioScene) scene = dio_scene_new (document, NULL);
  g_assert_true (dio_edit_delete (test_find (document, "Lost"), NULL, NULL));
  set_file (document, "Stream", "first.png");
  set_file (document, "Stream", "second.png");
  g_assert_true (dio_document_undo (document));
  g_assert_true (dio_edit_save_as (document, at ("b/c/scene.json"), NULL));
  g_assert_true (dio_document_redo (document));
  assert_path (document, "Stream", "File", "../../a/", "second.png");

  /* A step that is taken back, and a drag, lie on the rewritten text too. */
  g_assert_false (dio_edit_rename (test_find (document, "Plain"), "Own", NULL));
  dio_document_begin_gesture (document);
  set_file (document, "Stream", "dragged.png");
  dio_document_rewind_gesture (document);
  set_file (document, "Stream", "third.png");
  dio_document_end_gesture (document, TRUE);
  g_assert_true (dio_edit_save_as (document, at ("b/scene.json"), NULL));

  const char *const states[] = { "rtsp://camera/one.mov", "rtsp://camera/one.mov", "../a/first.png",
                                 "../a/second.png", "c/third.png" };
  for (guint i = 0; i < 2 * G_N_ELEMENTS (states) - 1; i++) {
    const guint position = dio_document_get_history_position (document);
    assert_path (document, "Stream", "File", "", states[position]);
    assert_lamp (document, "/Lamp:1", "../a/", "art/x.png");
    g_assert_cmpint (dio_document_is_modified (document), ==, position != 4);
    g_autoptr (DioScene) fresh = dio_scene_new (document, NULL);
    g_autofree char *wanted = test_describe_scene (fresh);
    assert_text (test_describe_scene (scene), wanted);
    if (position == 0)
      assert_gallery (document, "../a/");
    g_assert_cmpint ((i < 4 ? dio_document_undo : dio_document_redo) (document), ==, i < 8);
  }
}

static void test_first_save (void) {
  g_autoptr (DioDocument) document = test_read (THING ("One", "'File': ''") SCENE (""));
  put ("art/x.png", "");
  set_file (document, "One", at ("art/x.png"));
  g_assert_true (dio_edit_rename (test_find (document, "One"), "Two", NULL));
  g_assert_true (dio_edit_save_as (document, at ("scene.json"), NULL));
  g_assert_true (dio_document_undo (document));
  assert_path (document, "One", "File", "", "art/x.png");
}

static void paste_lamp (DioDocument *document, const char *text) {
  g_autoptr (DioPlace) root = test_place (document, "/");
  g_autoptr (GPtrArray) pasted = dio_edit_paste (document, text, root, NULL, NULL);
  g_assert_nonnull (pasted);
}

static void test_paste (void) {
  g_autoptr (DioDocument) source = open_gallery ();
  g_autoptr (GPtrArray) places = test_places (source, "/Lamp:1");
  g_autofree char *text = dio_copy_instances (places);
  g_autoptr (DioDocument) far = save_new ("b/c/scene.json", SCENE (""));
  paste_lamp (far, text);
  assert_lamp (far, "/Lamp", "../../a/", "art/x.png");
  g_autoptr (DioDocument) unsaved = test_read (SCENE (""));
  paste_lamp (unsaved, text);
  assert_lamp (unsaved, "/Lamp", at ("a/"), "art/x.png");

  /* A resource that reads the same names another file, and one that reads otherwise the same. */
  g_autoptr (DioDocument) alike =
      save_new ("b/alike.json", THING ("Plain", "'File': 'art/x.png'") SCENE (""));
  paste_lamp (alike, text);
  g_autofree char *copy = test_get (alike, "Bulb", "Thing");
  g_assert_cmpstr (copy, !=, "'Plain'");
  g_autoptr (DioDocument) same =
      save_new ("b/same.json", THING ("Plain", "'File': '../a/art/x.png'") SCENE (""));
  paste_lamp (same, text);
  assert_text (test_get (same, "Bulb", "Thing"), "'Plain'");
}

static void test_move (void) {
  g_autoptr (DioDocument) document = open_gallery ();
  g_autofree char *original = test_get_text (document);
  put ("a/taken.png", "mine");
  for (const char *const *name = DIO_NAMES ("a/taken.png", "a/x.jpg", "a/scene.json/x.png");
       *name != NULL; name++)
    g_assert_false (dio_edit_move_file (document, at ("a/art/x.png"), at (*name), NULL));
  g_assert_false (dio_edit_move_file (document, at ("a/taken.png"), at ("a/free.png"), NULL));
  assert_text (get ("a/taken.png"), "mine");
  assert_text (test_get_text (document), original);

  g_assert_true (dio_edit_move_file (document, at ("a/art/x.png"), at ("a/new/y.png"), NULL));
  assert_lamp (document, "/Lamp:1", "", "new/y.png");
  assert_path (document, "Own", "Picture", "", "new/y.png");
  assert_text (get ("a/art/x.png"), "-");

  put ("a/art/x.png", "newcomer");
  g_ptr_array_unref (dio_document_take_notes (document));
  g_assert_false (dio_document_undo (document));
  g_autoptr (GPtrArray) notes = dio_document_take_notes (document);
  assert_contains (test_format_problems (notes, document), "another file is there");
  assert_text (get ("a/art/x.png"), "newcomer");
  assert_lamp (document, "/Lamp:1", "", "new/y.png");

  g_assert_cmpint (g_remove (at ("a/art/x.png")), ==, 0);
  g_assert_true (dio_document_undo (document));
  assert_text (get ("a/art/x.png"), "picture");
  assert_text (test_get_text (document), original);
  g_assert_true (dio_document_redo (document));
  assert_text (get ("a/new/y.png"), "picture");
}

static void test_unsaved_moves_are_put_back (void) {
  g_autoptr (DioDocument) document = open_gallery ();
  g_assert_true (dio_edit_move_file (document, at ("a/art/x.png"), at ("a/y.png"), NULL));
  g_assert_true (dio_document_save (document, NULL, NULL));
  g_assert_true (dio_document_undo (document));
  g_assert_true (dio_edit_move_file (document, at ("a/art/x.png"), at ("a/z.png"), NULL));
  dio_document_put_files_back (document);
  assert_text (get ("a/y.png"), "picture");
}

int main (int argc, char **argv) {
  test_init (&argc, &argv);
  g_test_add_func ("/files/save-as", test_save_as);
  g_test_add_func ("/files/undo-across-save-as", test_undo_across_save_as);
  g_test_add_func ("/files/first-save", test_first_save);
  g_test_add_func ("/files/paste", test_paste);
  g_test_add_func ("/files/move", test_move);
  g_test_add_func ("/files/unsaved-moves-are-put-back", test_unsaved_moves_are_put_back);
  return g_test_run ();
}
