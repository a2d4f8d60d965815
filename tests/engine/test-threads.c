/* All that runs on other threads gives what it gives alone. These are meant for ThreadSanitizer. */
#include "fixtures.h"
#include "support.h"

#define N_SPARKS 20000 /* More than two threads' shares of an update. */

/* A template with every type whose update runs in parallel. */
static DioDocument *read_sparks (void) {
  static const char *const in_motion[][2] = {
    { "nap::RotateComponent", ", 'Properties': {'Axis': {'x': 0, 'y': 1, 'z': 0}, 'Speed': 1}" },
    { "dio::VelocityComponent", ", 'Velocity': {'x': 1, 'y': 2, 'z': 0}" },
    { "dio::LifetimeComponent", ", 'Seconds': 0.25" },
  };
  g_autoptr (GString) components = g_string_new (TRANSFORM ("Xf", ""));
  guint n_types, n_in_motion = 0;
  const DioType *const *types = dio_types_list (&n_types);
  for (guint i = 0; i < n_types; i++) {
    if ((types[i]->flags & DIO_TYPE_PARALLEL) == 0)
      continue;
    g_string_append_printf (components, ", {'Type': '%s', 'mID': 'C%u'", types[i]->name, i);
    for (gsize k = 0; k < G_N_ELEMENTS (in_motion); k++) {
      if (g_str_equal (in_motion[k][0], types[i]->name)) {
        g_string_append (components, in_motion[k][1]);
        n_in_motion++;
      }
    }
    g_string_append_c (components, '}');
  }
  g_assert_cmpuint (n_in_motion, ==, G_N_ELEMENTS (in_motion));
  g_autofree char *objects =
      g_strdup_printf (ENTITY ("Spark", "%s", "") SCENE (""), components->str);
  return test_read (objects);
}

static char *play_sparks (guint n_threads) {
  g_autoptr (DioDocument) document = read_sparks ();
  g_autoptr (DioScene) scene = dio_scene_load (document, NULL, NULL, NULL);
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_MD5);
  dio_scene_set_threads (scene, n_threads);
  g_autofree DioEntity *sparks = g_new (DioEntity, N_SPARKS);
  for (guint i = 0; i < N_SPARKS; i++)
    sparks[i] = dio_scene_spawn (scene, test_find (document, "Spark"),
                                 &(DioSpawn){ .position = (float[]){ i, 0, 0 } }, NULL);
  for (guint frame = 0; frame < 4; frame++) {
    dio_scene_step (scene, 0.1);
    g_assert_true (frame > 0 || dio_entity_get_world (scene, sparks[N_SPARKS - 1])[13] > 0);
    for (guint i = 0; i < N_SPARKS; i++)
      g_checksum_update (checksum, (const guchar *) dio_entity_get_world (scene, sparks[i]),
                         16 * sizeof (float));
  }
  g_assert_cmpuint (dio_scene_get_n_entities (scene), ==, 0);
  return g_strdup (g_checksum_get_string (checksum));
}

static void test_parallel_updates (void) {
  g_autofree char *alone = play_sparks (1);
  assert_text (play_sparks (3), alone);
}

static void rename_an_entity (DioDocument *document, guint which, const char *name) {
  g_autoptr (DioScene) scene = dio_scene_new (document, NULL);
  const DioEntity entity = dio_entity_get_child (scene, dio_scene_get_root (scene), which);
  g_assert_true (dio_edit_rename (dio_entity_get_object (scene, entity), name, NULL));
}

/* As the editor does behind its dialog when a large file has changed. */
static DioDocument *open_and_merge (gpointer path, GError **error) {
  DioDocument *document = dio_document_open (path, error);
  g_autoptr (DioDocument) changed = dio_document_open (path, error);
  rename_an_entity (document, 0, "Ours");
  rename_an_entity (changed, 1, "Theirs");
  guint n_conflicts;
  g_assert_true (dio_document_merge_file (document, changed, &n_conflicts, error));
  return document;
}

static char *play_example (const char *path) {
  g_autoptr (DioDocument) document = open_and_merge ((gpointer) path, NULL);
  g_autoptr (DioScene) scene = dio_scene_new (document, NULL);
  char *description = test_describe_scene (scene);
  g_autoptr (DioScene) played = dio_scene_load (document, NULL, NULL, NULL);
  for (guint frame = 0; played != NULL && frame < 5; frame++)
    dio_scene_step (played, 0.1);
  return description;
}

/* Nothing has been loaded yet, so the threads meet in every table and cache that they share. */
static void test_examples_open_side_by_side (void) {
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) openings =
      g_ptr_array_new_with_free_func ((GDestroyNotify) dio_opening_free);
  const char *examples = dio_get_folder (DIO_FOLDER_EXAMPLES);
  g_autoptr (GDir) folder = g_dir_open (examples, 0, NULL);
  for (const char *name; (name = g_dir_read_name (folder)) != NULL;) {
    g_autofree char *path = g_strdup_printf ("%s/%s/%s.json", examples, name, name);
    for (guint i = 0; i < 2 && g_file_test (path, G_FILE_TEST_EXISTS); i++) {
      g_ptr_array_add (paths, g_strdup (path));
      g_ptr_array_add (openings, dio_opening_start (open_and_merge, g_strdup (path), g_free, NULL));
    }
  }
  g_assert_cmpuint (paths->len, >=, 16);
  for (guint i = 0; i < paths->len; i += 2) {
    g_autofree char *expected = play_example (paths->pdata[i]);
    for (guint k = i; k < i + 2; k++) {
      g_assert_true (dio_opening_wait (openings->pdata[k], 600));
      g_autoptr (GPtrArray) problems = NULL;
      g_autoptr (DioScene) scene = dio_opening_finish (openings->pdata[k], &problems, NULL);
      assert_text (test_describe_scene (scene), expected);
    }
  }
}

#ifdef __SANITIZE_THREAD__

static GMutex locks[2];
static guint shared_count;
static gint n_turns; /* Makes the threads take turns without ordering them. */

static gpointer count_under (gpointer lock) {
  g_mutex_lock (lock);
  shared_count++;
  g_mutex_unlock (lock);
  __atomic_fetch_add (&n_turns, 1, __ATOMIC_RELAXED);
  return NULL;
}

/* What the sanitizer is told about GLib's locks must not hide a race. */
static void test_a_race_is_found (void) {
  if (g_test_subprocess ()) {
    GThread *other = g_thread_new ("other", count_under, &locks[0]);
    while (__atomic_load_n (&n_turns, __ATOMIC_RELAXED) == 0)
      g_thread_yield ();
    count_under (&locks[1]);
    g_thread_join (other);
    return;
  }
  g_test_trap_subprocess (NULL, 0, G_TEST_SUBPROCESS_DEFAULT);
  g_test_trap_assert_stderr ("*data race*shared_count*");
}

#endif

int main (int argc, char **argv) {
  test_init (&argc, &argv);
  g_test_add_func ("/threads/examples-open-side-by-side", test_examples_open_side_by_side);
  g_test_add_func ("/threads/parallel-updates", test_parallel_updates);
#ifdef __SANITIZE_THREAD__
  g_test_add_func ("/threads/a-race-is-found", test_a_race_is_found);
#endif
  return g_test_run ();
}
