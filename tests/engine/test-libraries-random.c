/* Random edits of a library, and of a file that uses one. */
#include "fixtures.h"
#include "story.h"

#include "flattened.h"
#include "libraries/libraries-internal.h"

#define N_EDITS 8

static guint first_seed = 1, n_seeds = 60;

/* clang-format off */
#define PARTS \
  THING ("Steel", "'Size': 1.0") \
  ENTITY ("Wheel", TRANSFORM ("WheelXf", "") "," PROBE ("WheelProbe", "'Thing': 'Steel', 'Numbers': [1.0, 2.0]"), "") \
  ENTITY ("Bell", TRANSFORM ("BellXf", "") "," PROBE ("BellProbe", "'Value': 1.0"), "") \
  ENTITY ("Frame", TRANSFORM ("FrameXf", "") "," PROBE ("FrameProbe", "'Entity': './Wheel:1'"), "'Wheel', 'Wheel', 'Bell'") \
  ENTITY ("Yard", TRANSFORM ("YardXf", "") "," PROBE ("YardProbe", "'Value': 2.0"), "'Frame', 'Wheel', 'Frame', 'Wheel'") \
  SCENE (ENTRY ("Yard"))
/* Its own bell has the IDs of the library's. */
#define TOWN \
  ENTITY ("Bell", TRANSFORM ("BellXf", "") "," PROBE ("BellProbe", "'Value': 3.0"), "") \
  ENTITY ("Watcher", PROBE ("Eye", "'Targets': [], 'Entities': []"), "") \
  SCENE (ENTRY ("Bell") "," ENTRY ("Watcher"))
/* clang-format on */

/* The entry of the town that has the overrides. */
#define YARD 3

static void write_file (const DioDocument *document, const char *path) {
  g_autofree char *text = test_get_text (document);
  g_assert_true (g_file_set_contents (path, text, -1, NULL));
}

/* It has no file, and so names the library by its absolute path. */
static DioDocument *new_town (const char *library) {
  g_autoptr (DioDocument) parts = test_read (PARTS);
  write_file (parts, library);
  g_autoptr (DioDocument) draft = test_read (TOWN);
  g_autofree char *script = g_strdup_printf ("use %s Yard / use %s Yard /", library, library);
  return branch_edit (draft, script);
}

/* One probe of one instance, which the town overrides and links to. */
typedef struct {
  char *probe;        /* Its original ID. */
  guint mark, entity; /* Of the instance that has it now, and of that which had it at first. */
  char *count, *link; /* The IDs of two overrides of it. */
} Watched;

static void clear_watched (gpointer data) {
  Watched *watched = data;
  g_free (watched->probe);
  g_free (watched->count);
  g_free (watched->link);
}

static DioPlace *find_in_town (DioDocument *town, const Instance *instance, const Instance *yard) {
  g_autoptr (DioPlace) above =
      instance == yard ? test_place (town, "/") : find_in_town (town, instance->parent, yard);
  guint position = YARD;
  if (instance != yard)
    g_ptr_array_find (instance->parent->children, instance, &position);
  return dio_place_new_child (above, position);
}

static char *find_override (const DioPlace *place, const DioObject *probe, const char *property) {
  g_autoptr (GPtrArray) overrides = dio_place_list_overrides (place, probe);
  for (guint i = 0; i < overrides->len; i++)
    if (g_str_equal (((DioOverride *) overrides->pdata[i])->property, property))
      return g_strdup (dio_object_get_id (((DioOverride *) overrides->pdata[i])->value_object));
  g_assert_not_reached ();
}

static GArray *watch_all (DioDocument *town, Instance *yard) {
  GArray *all = g_array_new (FALSE, FALSE, sizeof (Watched));
  g_array_set_clear_func (all, clear_watched);
  g_autoptr (GPtrArray) instances = instance_list (yard);
  g_autoptr (DioPlace) watcher = test_place (town, "/Watcher");
  const DioSubject eye = { test_find (town, "Eye"), watcher };
  for (guint i = 0; i < instances->len; i++) {
    const Instance *instance = instances->pdata[i];
    g_autoptr (DioPlace) place = find_in_town (town, instance, yard);
    DioObject *entity = dio_place_get_object (place);
    const DioSubject probe = { dio_template_find_component (entity, "test::Probe"), place };
    g_autoptr (DioValue) value = dio_value_new_float ((float) i + 100);
    g_assert_true (dio_edit_set (&probe, "Value", value, NULL));
    g_assert_true (dio_edit_link (&probe, "Target", eye.object, watcher, NULL));
    g_assert_true (dio_edit_link (&eye, "Targets", probe.object, place, NULL));
    g_assert_true (dio_edit_link (&eye, "Entities", entity, place, NULL));
    const Watched watched = { g_strdup (dio_object_get_id (
                                  dio_template_find_component (instance->template, "test::Probe"))),
                              instance->mark, instance->mark,
                              find_override (place, probe.object, "Value"),
                              find_override (place, probe.object, "Target") };
    g_array_append_val (all, watched);
  }
  return all;
}

static Instance *find_mark (Instance *root, guint mark) {
  g_autoptr (GPtrArray) instances = instance_list (root);
  for (guint i = 0; i < instances->len; i++)
    if (((Instance *) instances->pdata[i])->mark == mark)
      return instances->pdata[i];
  return NULL;
}

/* Its index among the components of the instance, or DIO_END. */
static guint find_probe (const Story *story, const Instance *instance, const char *probe) {
  for (guint i = 0; instance != NULL && i < dio_template_get_n_components (instance->template); i++)
    if (g_str_equal (
            names_get_original (story->names, dio_template_get_component (instance->template, i)),
            probe))
      return i;
  return DIO_END;
}

/* What has left the yard is lost to the town, even if it comes back. */
static void follow_edit (const Story *story, Instance *yard, GArray *all, guint n_transfers) {
  for (guint i = 0; i < all->len; i++) {
    Watched *watched = &g_array_index (all, Watched, i);
    for (guint j = n_transfers, mark = watched->mark; j < story->transfers->len; j++) {
      const Transfer *transfer = &g_array_index (story->transfers, Transfer, j);
      if (transfer->from == mark && g_str_equal (transfer->component, watched->probe))
        watched->mark = transfer->to;
    }
    if (find_probe (story, find_mark (yard, watched->mark), watched->probe) == DIO_END)
      watched->mark = 0;
    if (find_mark (yard, watched->entity) == NULL)
      watched->entity = 0;
  }
}

static char *describe_target (const DioPlace *place, const DioObject *component) {
  g_autofree char *path = place != NULL ? dio_place_to_string (place) : g_strdup ("nothing");
  return g_strjoin (
      "/", path, place != NULL && component != NULL ? dio_object_get_id (component) : NULL, NULL);
}

static char *describe_link (DioDocument *town, const DioPlace *from, const DioObject *owner,
                            const char *property, DioKind kind) {
  g_autoptr (DioValue) value = dio_object_read_effective (owner, from);
  g_autoptr (DioPlace) place = NULL;
  const DioObject *object = dio_link_resolve (
      town, from, kind, dio_value_get_string (dio_value_lookup (value, property)), &place, NULL);
  return describe_target (place, kind == DIO_KIND_COMPONENT ? object : NULL);
}

/* Returns how many of the probes are still there. */
static guint assert_reached (DioDocument *town, const Story *story, Instance *yard,
                             const GArray *all) {
  guint n_kept = 0;
  g_autoptr (DioPlace) watcher = test_place (town, "/Watcher");
  const DioObject *eye = test_find (town, "Eye");
  for (guint i = 0; i < all->len; i++) {
    const Watched *watched = &g_array_index (all, Watched, i);
    const Instance *holder = find_mark (yard, watched->mark),
                   *instance = find_mark (yard, watched->entity);
    g_autoptr (DioPlace) place = holder != NULL ? find_in_town (town, holder, yard) : NULL;
    const DioObject *probe =
        holder != NULL ? dio_template_get_component (dio_place_get_object (place),
                                                     find_probe (story, holder, watched->probe))
                       : NULL;
    g_autofree char *expected = describe_target (place, probe);
    g_autoptr (DioOverride) override = dio_override_new (test_find (town, watched->count));
    assert_text (describe_target (override->place, override->component), expected);
    g_autofree char *target = g_strdup_printf ("Targets/%u", i);
    assert_text (describe_link (town, watcher, eye, target, DIO_KIND_COMPONENT), expected);
    if (probe != NULL)
      assert_text (describe_link (town, place, probe, "Target", DIO_KIND_COMPONENT),
                   "/Watcher/Eye");
    g_autoptr (DioPlace) entity = instance != NULL ? find_in_town (town, instance, yard) : NULL;
    g_autofree char *path = describe_target (entity, NULL);
    g_autofree char *item = g_strdup_printf ("Entities/%u", i);
    assert_text (describe_link (town, watcher, eye, item, DIO_KIND_ENTITY), path);
    n_kept += probe != NULL;
  }
  return n_kept;
}

static void report (const Story *story, guint seed) {
  g_test_message ("seed %u: %s", seed,
                  (const char *) story->operations->pdata[story->operations->len - 1]);
}

static char *describe_afresh (const DioDocument *document) {
  g_autoptr (DioDocument) fresh = branch_new (document);
  g_autoptr (DioScene) scene = dio_scene_new (fresh, NULL);
  return test_describe_scene (scene);
}

static guint edit_library (const char *library, guint seed) {
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autoptr (DioDocument) open = new_town (library);
  g_autoptr (DioDocument) parts = dio_document_open (library, NULL);
  g_auto (Names) names = names_new ();
  g_autoptr (Story) story = story_new (parts, &names, "L");
  Instance *yard = story->root->children->pdata[0];
  const guint mark = yard->mark;
  g_autoptr (DioObject) template = dio_object_ref (yard->template);
  g_autoptr (GArray) all = watch_all (open, yard);
  g_autoptr (GBytes) closed = dio_document_to_bytes (open);
  g_autoptr (DioScene) scene = dio_scene_new (open, NULL);
  guint n_kept = 0;
  for (guint i = 0; i < N_EDITS; i++) {
    const guint n_transfers = story->transfers->len;
    story_continue (story, random);
    report (story, seed);
    yard = find_mark (story->root, mark);
    /* The model knows the template only through this instance of it. */
    if (yard == NULL || yard->template != template)
      break;
    follow_edit (story, yard, all, n_transfers);
    write_file (story->document, library);
    g_autoptr (DioDocument) opened = dio_document_read (closed, NULL, NULL);
    n_kept += assert_reached (opened, story, yard, all);
    dio_document_reload_libraries (open);
    assert_reached (open, story, yard, all);
    g_autofree char *fresh = describe_afresh (open);
    assert_text (test_describe_scene (scene), fresh);
    /* An edit takes in what was followed, and an undo has it followed anew. */
    if (g_rand_boolean (random)) {
      g_autofree char *script = g_strdup_printf ("set Eye Value %u.5", i);
      g_assert_true (branch_try (open, script, NULL));
      if (g_rand_boolean (random))
        g_assert_true (dio_document_undo (open));
      assert_reached (open, story, yard, all);
    }
  }
  while (dio_document_undo (story->document))
    continue;
  g_autofree char *original = test_get_text (parts);
  assert_text (test_get_text (story->document), original);
  return n_kept;
}

static void test_edited_library (void) {
  g_autofree char *library = g_build_filename (test_get_folder (), "parts.json", NULL);
  guint n_kept = 0;
  for (guint seed = first_seed; seed < first_seed + n_seeds; seed++)
    n_kept += edit_library (library, seed);
  g_test_message ("%u overrides were followed", n_kept);
  g_assert_cmpuint (n_kept, >, n_seeds);
}

static void test_edited_user (void) {
  g_autofree char *library = g_build_filename (test_get_folder (), "parts.json", NULL);
  g_autoptr (DioDocument) town = new_town (library);
  g_autofree char *original = test_get_text (town);
  for (guint seed = first_seed; seed < first_seed + n_seeds; seed++) {
    g_autoptr (GRand) random = g_rand_new_with_seed (seed);
    g_auto (Names) names = names_new ();
    g_autoptr (Story) story = story_new (town, &names, "U");
    g_autoptr (DioScene) scene = dio_scene_new (story->document, NULL);
    for (guint i = 0; i < N_EDITS; i++) {
      story_continue (story, random);
      report (story, seed);
      g_autofree char *fresh = describe_afresh (story->document);
      assert_text (test_describe_scene (scene), fresh);
    }
    assert_text (flattened_compare (story->document), NULL);
    while (dio_document_undo (story->document))
      continue;
    assert_text (test_get_text (story->document), original);
  }
}

static void test_merged_users (void) {
  g_autofree char *library = g_build_filename (test_get_folder (), "parts.json", NULL);
  g_autoptr (DioDocument) plain = new_town (library);
  g_auto (Names) first_names = names_new ();
  g_autoptr (Story) marked = story_new (plain, &first_names, "M");
  story_mark (marked);
  const DioDocument *town = marked->document;
  guint n_clean = 0;
  for (guint seed = first_seed; seed < first_seed + n_seeds; seed++) {
    g_autoptr (GRand) random = g_rand_new_with_seed (seed);
    g_auto (Names) names = names_new ();
    Story *stories[N_VERSIONS];
    for (guint i = 0; i < N_VERSIONS; i++) {
      names.n_marks = 0;
      stories[i] = story_new (town, &names, (const char *const[]){ "B", "O", "T" }[i]);
      stories[i]->is_marked = TRUE;
    }
    for (guint i = 0; i < 4; i++) {
      story_continue (stories[OURS + i % 2], random);
      report (stories[OURS + i % 2], seed);
    }
    guint n_conflicts = 0;
    g_autoptr (DioDocument) merged = branch_merge (stories[BASE]->document, stories[OURS]->document,
                                                   stories[THEIRS]->document, &n_conflicts);
    if (n_conflicts == 0)
      assert_text (judge_merge (stories, merged, NULL), NULL);
    n_clean += n_conflicts == 0;
    for (guint i = 0; i < N_VERSIONS; i++)
      story_free (stories[i]);
  }
  g_test_message ("%u of %u merges were clean", n_clean, n_seeds);
  g_assert_cmpuint (n_clean, >=, n_seeds / 2);
}

int main (int argc, char **argv) {
  test_init (&argc, &argv);
  test_read_seeds (&first_seed, &n_seeds);
  g_test_add_func ("/libraries/edited-library", test_edited_library);
  g_test_add_func ("/libraries/edited-user", test_edited_user);
  g_test_add_func ("/libraries/merged-users", test_merged_users);
  return g_test_run ();
}
