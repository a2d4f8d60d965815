#include "yard.h"

#include "edits/settle-internal.h"

/* The message of the error, or NULL. The caller frees it. */
static char *settle (const Rig *rig, const char *paths) {
  g_auto (GStrv) words = g_strsplit (paths, " ", 0);
  g_autoptr (GArray) entities = g_array_new (FALSE, FALSE, sizeof (DioEntity));
  for (guint i = 0; words[i] != NULL; i++) {
    const DioEntity entity =
        g_str_equal (words[i], "/") ? dio_scene_get_root (rig->scene) : yard_find (rig, words[i]);
    g_array_append_val (entities, entity);
  }
  g_autoptr (GError) error = NULL;
  return dio_edit_settle (rig->scene, entities, DIO_SCOPE_AUTO, &error) ? NULL
                                                                        : g_strdup (error->message);
}

static void test_one_step (void) {
  g_autoptr (Rig) rig = yard_new (
      { "Table", AT (0, 1, 0) SIZED (6, 2, 6), DRAWN ("Cube") },
      { "Low", AT (1, 4, 0), DRAWN ("Cube") }, { "High", AT (1.125, 7, 0), DRAWN ("Cube") },
      { "Tilted", AT (-1, 3, 0) TURNED (0, 0, 20), CRATE }, { "Stays", AT (0, 9, 2), CRATE },
      { "Beside", AT (20, 5, 0), DRAWN ("Ball") });
  g_autofree char *before = test_get_text (rig->document);
  assert_text (settle (rig, "/Low /High /Tilted /Beside"), NULL);
  assert_near (yard_get (rig, "/Low", Y), 2.5, 0.003);
  assert_near (yard_get (rig, "/High", Y), 3.5, 0.003);
  assert_near (yard_get (rig, "/Tilted", Y), 2.5, 0.003);
  assert_near (yard_get (rig, "/Beside", Y), 0.5, 0.003);
  g_assert_cmpfloat (yard_get (rig, "/Beside", X), ==, 20);
  g_assert_cmpfloat (yard_get (rig, "/Stays", Y), ==, 9);

  /* What rests already makes no step. */
  assert_text (settle (rig, "/Low /High /Tilted /Beside"), NULL);
  dio_document_undo (rig->document);
  assert_text (test_get_text (rig->document), before);
}

static void test_groups_and_instances (void) {
  g_autoptr (Rig) rig =
      yard_new ({ "A", AT (0, 2, 0), CRATE, .is_template = TRUE },
                { "Left", AT (-5, 0, 0) SIZED (2, 2, 2), "", "'A'" },
                { "Right", AT (5, 0, 0), "", "'A'" }, { "Shelf", AT (5, 0.5, 0), BLOCK });
  assert_text (settle (rig, "/Left"), NULL);
  assert_near (yard_get (rig, "/Left/A", Y), 1, 0.003);
  g_assert_cmpfloat (yard_get (rig, "/Left", Y), ==, 0);
  g_assert_cmpfloat (yard_get (rig, "/Right/A", Y), ==, 2);
  assert_text (settle (rig, "/"), NULL);
  assert_near (yard_get (rig, "/Right/A", Y), 1.5, 0.003);
}

static void test_in_parts (void) {
  g_autoptr (Rig) rig = yard_new ({ "Low", AT (0, 400, 0) TURNED (0, 0, 20), CRATE },
                                  { "High", AT (0.25, 403, 0), CRATE });
  assert_text (settle (rig, "/"), NULL);
  g_autofree char *whole = test_get_text (rig->document);
  dio_document_undo (rig->document);

  g_autoptr (GCancellable) keeper = g_cancellable_new ();
  g_cancellable_push_current (keeper);
  guint n_pauses = 0;
  for (char *pause; (pause = settle (rig, "/")) != NULL; g_free (pause)) {
    g_assert_false (dio_document_is_modified (rig->document));
    g_assert_cmpuint (++n_pauses, <, 10);
  }
  g_cancellable_pop_current (keeper);
  g_assert_cmpuint (n_pauses, >, 0);
  assert_text (test_get_text (rig->document), whole);
}

static void test_refusals (void) {
  g_autoptr (Rig) rig = yard_new ({ "Empty", AT (0, 2, 0), "" }, { "A", AT (3, 2, 0), CRATE },
                                  { "Flat", AT (0, 2, 0) SIZED (1, 0, 1), DRAWN ("Cube") });
  assert_contains (settle (rig, "/Empty"), "a mesh or a collider");
  assert_contains (settle (rig, "/A /Flat"), "“Flat” cannot settle: it has a scale");
  g_autoptr (GString) many = g_string_new ("/A");
  for (guint i = 0; i < 1000; i++)
    g_string_append (many, " /A");
  assert_contains (settle (rig, many->str), "at most 1000");
  g_assert_false (dio_document_is_modified (rig->document));
}

int main (int argc, char **argv) {
  test_init (&argc, &argv);
  g_test_add_func ("/settle/one-step", test_one_step);
  g_test_add_func ("/settle/groups-and-instances", test_groups_and_instances);
  g_test_add_func ("/settle/in-parts", test_in_parts);
  g_test_add_func ("/settle/refusals", test_refusals);
  return g_test_run ();
}
