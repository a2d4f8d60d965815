/* A trail stays on its instance through random edits, undo, redo and a changed file. */
#include "fixtures.h"
#include "story.h"

#include "structure/trail-internal.h"

#define N_EDITS 6

static guint first_seed = 1, n_seeds = 40;

/* The path of each instance, by its mark. */
static GHashTable *list_paths (const Story *story) {
  GHashTable *paths = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_autoptr (GPtrArray) instances = instance_list (story->root);
  for (guint i = 0; i < instances->len; i++) {
    g_autoptr (DioPlace) place = instance_get_place (instances->pdata[i]);
    g_hash_table_insert (paths, GUINT_TO_POINTER (((Instance *) instances->pdata[i])->mark),
                         dio_place_to_string (place));
  }
  return paths;
}

/* For each instance that has none yet, by its mark. */
static void add_trails (GHashTable *trails, const Story *story) {
  g_autoptr (GPtrArray) instances = instance_list (story->root);
  for (guint i = 0; i < instances->len; i++) {
    g_autoptr (DioPlace) place = instance_get_place (instances->pdata[i]);
    gpointer mark = GUINT_TO_POINTER (((Instance *) instances->pdata[i])->mark);
    if (!g_hash_table_contains (trails, mark))
      g_hash_table_insert (trails, mark, dio_trail_new (story->document, NULL, place));
  }
}

/* Returns how many have given up although their instance is there. None may be on another. */
static guint count_lost (GHashTable *trails, DioDocument *document, GHashTable *paths) {
  guint count = 0;
  GHashTableIter iter;
  g_hash_table_iter_init (&iter, trails);
  for (gpointer mark, trail; g_hash_table_iter_next (&iter, &mark, &trail);) {
    DioObject *none = NULL;
    g_autoptr (DioPlace) place = NULL;
    if (dio_trail_follow (trail, test_find (document, "Scene"), &none, &place))
      assert_text (dio_place_to_string (place), g_hash_table_lookup (paths, mark));
    else
      count += g_hash_table_contains (paths, mark);
  }
  return count;
}

/* `states` holds the paths for each position in the history. */
static void assert_none_lost (GHashTable *trails, DioDocument *document, GHashTable *states) {
  GHashTable *paths =
      g_hash_table_lookup (states, GUINT_TO_POINTER (dio_document_get_history_position (document)));
  if (paths != NULL)
    g_assert_cmpuint (count_lost (trails, document, paths), ==, 0);
}

static GHashTable *new_trails (void) {
  return g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) dio_trail_free);
}

static void test_edits (void) {
  g_autoptr (DioDocument) garage = test_read (GARAGE);
  for (guint seed = first_seed; seed < first_seed + n_seeds; seed++) {
    g_auto (Names) names = names_new ();
    g_autoptr (Story) story = story_new (garage, &names, "New");
    g_autoptr (GRand) random = g_rand_new_with_seed (seed);
    g_autoptr (GHashTable) trails = new_trails ();
    g_autoptr (GHashTable) states =
        g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_hash_table_unref);
    story->is_marked = TRUE;
    for (guint i = 0; i <= 2 * N_EDITS; i++) {
      /* An operation may take several steps, between which the story has no state. */
      g_hash_table_insert (states,
                           GUINT_TO_POINTER (dio_document_get_history_position (story->document)),
                           list_paths (story));
      add_trails (trails, story);
      assert_none_lost (trails, story->document, states);
      if (i < 2 * N_EDITS)
        story_continue (story, random);
    }
    for (guint forward = 0; forward < 2; forward++)
      while ((forward ? dio_document_redo : dio_document_undo) (story->document))
        assert_none_lost (trails, story->document, states);
  }
}

static DioDocument *vary (const DioDocument *document, guint seed) {
  g_auto (Names) names = names_new ();
  g_autoptr (Story) story = story_new (document, &names, "Old");
  g_autoptr (GRand) random = g_rand_new_with_seed (~seed);
  story->has_variants = TRUE;
  for (guint i = 0; i < seed % N_EDITS; i++)
    story_continue (story, random);
  return branch_new (story->document);
}

/* Here the text alone must tell, so each instance has an override. */
static void test_changed_file (gconstpointer has_variants) {
  g_autoptr (DioDocument) garage = test_read (GARAGE);
  guint n_lost = 0, n_trails = 0;
  for (guint seed = first_seed; seed < first_seed + n_seeds; seed++) {
    g_autoptr (DioDocument) start =
        has_variants != NULL ? vary (garage, seed) : branch_new (garage);
    g_auto (Names) names = names_new ();
    g_autoptr (Story) own = story_new (start, &names, "");
    story_mark (own);
    names.n_marks = 0;
    g_autoptr (Story) outside = story_new (own->document, &names, "New");
    g_autoptr (GRand) random = g_rand_new_with_seed (seed);
    g_autoptr (GHashTable) trails = new_trails ();
    g_autoptr (GHashTable) before = list_paths (own);
    add_trails (trails, own);
    outside->is_marked = TRUE;
    outside->has_variants = has_variants != NULL;
    for (guint i = 0; i < N_EDITS / 2; i++)
      story_continue (outside, random);
    g_ptr_array_add (outside->operations, NULL);
    g_autofree char *operations = g_strjoinv (", ", (char **) outside->operations->pdata);
    if (g_test_verbose ())
      g_test_message ("Seed %u: %s", seed, operations);
    g_autoptr (GHashTable) after = list_paths (outside);
    g_autoptr (DioDocument) file = branch_new (outside->document);
    const guint position = dio_document_get_history_position (own->document);
    dio_edit_take_text (own->document, file, "Reload");
    n_lost += count_lost (trails, own->document, after);
    n_trails += g_hash_table_size (trails);
    if (dio_document_get_history_position (own->document) > position)
      dio_document_undo (own->document);
    g_assert_cmpuint (count_lost (trails, own->document, before), ==, 0);
  }
  g_test_message ("%u of %u were given up", n_lost, n_trails);
  g_assert_cmpuint (n_lost, <=, n_trails / 50);
}

/* The other instances of its new template keep their children. */
static void test_switch (void) {
  g_autoptr (DioDocument) document = test_read (GARAGE);
  g_autoptr (DioPlace) wheel = test_place (document, "/Bike:1/Frame/Wheel:1");
  DioTrail *trail = dio_trail_new (document, NULL, wheel);
  g_assert_true (branch_try (document, "switch /Watcher Frame", NULL));
  DioObject *none = NULL;
  g_autoptr (DioPlace) place = NULL;
  g_assert_true (dio_trail_follow (trail, test_find (document, "Scene"), &none, &place));
  assert_text (dio_place_to_string (place), "/Bike:1/Frame/Wheel:1");
  dio_trail_free (trail);
}

/* The text of the one that is deleted is reused for the one that is new. */
static void test_objects (void) {
  static const char *const ids[][2] = {
    { "Steel", "Iron" }, { "Wood", NULL }, { "Eye", "Lens" }, { "Hub", "Hub" }
  };
  g_autoptr (DioDocument) document = test_read (GARAGE);
  g_autoptr (DioDocument) file = branch_edit (
      document,
      "rename Steel Iron delete Wood create test::Thing Tin set Tin Size 5 rename Eye Lens");
  g_autoptr (GPtrArray) trails = g_ptr_array_new_with_free_func ((GDestroyNotify) dio_trail_free);
  for (gsize i = 0; i < G_N_ELEMENTS (ids); i++)
    g_ptr_array_add (trails, dio_trail_new (document, test_find (document, ids[i][0]), NULL));
  dio_edit_take_text (document, file, "Reload");
  for (guint state = 2; state-- > 0; dio_document_undo (document)) {
    for (gsize i = 0; i < G_N_ELEMENTS (ids); i++) {
      DioObject *object = NULL;
      DioPlace *none = NULL;
      g_assert_cmpstr (dio_trail_follow (trails->pdata[i], NULL, &object, &none)
                           ? dio_object_get_id (object)
                           : NULL,
                       ==, ids[i][state]);
    }
  }
}

int main (int argc, char **argv) {
  test_init (&argc, &argv);
  test_read_seeds (&first_seed, &n_seeds);
  g_test_add_func ("/trails/edits", test_edits);
  g_test_add_data_func ("/trails/changed-file", NULL, test_changed_file);
  g_test_add_data_func ("/trails/changed-file-with-variants", GINT_TO_POINTER (TRUE),
                        test_changed_file);
  g_test_add_func ("/trails/switch", test_switch);
  g_test_add_func ("/trails/objects", test_objects);
  return g_test_run ();
}
