/* Any operations on one side, any on the other: the merge is right, or it is a conflict.
 *
 * Each seed is one pair. DIORAMA_SEEDS=FIRST:COUNT runs others. */
#include "fixtures.h"
#include "story.h"

#define PAIRS_PER_BASE 20
#define MOST_OPERATIONS 3

/* clang-format off */
#define FAIR \
  "{'Type': 'nap::ResourceGroup', 'mID': 'Shelf', 'Members': [], 'Children': []}," \
  ENTITY ("Post", TRANSFORM ("PostXf", "'Translate': {'z': 3.0}") "," PROBE ("PostProbe", "'Value': 5.0, 'Numbers': [0.1, 0.2, 0.3]"), "") \
  ENTITY ("Fence", TRANSFORM ("FenceXf", "") "," PROBE ("FenceProbe", "'Entity': './Post:1'"), "'Post', 'Post'") \
  ENTITY ("Guard", TRANSFORM ("GuardXf", "") "," PROBE ("Gaze", "'Value': 2.0"), "") \
  ENTITY ("Crowd", TRANSFORM ("CrowdXf", "") ", {'Type': 'dio::AgentGroupComponent', 'mID': 'Group'," \
          "'AgentTypes': [{'Entity': 'Guard'}], 'Modules': [{'Type': 'dio::GridLayoutModule', 'mID': 'Grid', 'Rows': 1, 'Columns': 2}]}", "") \
  GARAGE
/* clang-format on */

/* Every other base has an override on each instance. In the rest, equal siblings may have nothing
 * to tell them apart. */
static gboolean is_marked (guint seed) {
  return seed % 2 == 0;
}

static DioDocument *make_base (guint seed, gboolean has_variants) {
  g_autoptr (DioDocument) fair = test_read (FAIR);
  g_autofree char *files = g_strdup_printf ("set Steel File '%s/a.txt' set Hub File '%s/a.txt'",
                                            test_get_folder (), test_get_folder ());
  g_assert_true (branch_try (fair, files, NULL));
  g_autoptr (DioDocument) start = branch_edit (
      fair, "add-child Scene Post 0 add-child Scene Fence end add-child Scene Post end "
            "add-child Scene Crowd end link /Post:0/PostProbe Entity /Post:1 "
            "set Gaze Entity '../../Fence/Post:0' add-child Fence Post end "
            "override /Fence/Post:2/PostProbe Value 8 remove /Fence/Post:2 ");
  g_auto (Names) names = names_new ();
  g_autoptr (Story) story = story_new (start, &names, "Old");
  g_autoptr (GRand) random = g_rand_new_with_seed (~seed);
  story->has_variants = has_variants;
  for (guint i = 0; i < seed % 9; i++)
    story_continue (story, random);
  if (is_marked (seed))
    story_mark (story);
  return branch_new (story->document);
}

/* The other side's words after this one's; NULL if they no longer work. */
static DioDocument *do_both (Story *const *stories, Version side) {
  g_autoptr (DioDocument) both = branch_new (stories[side]->document);
  const GPtrArray *operations = stories[side == OURS ? THEIRS : OURS]->operations;
  for (guint i = 0; i < operations->len; i++)
    if (!branch_try (both, operations->pdata[i], NULL))
      return NULL;
  return g_steal_pointer (&both);
}

/* Whether a right result was to be had: either side's words still work after the other's. */
static gboolean can_do_both (Story *const *stories) {
  for (Version side = OURS; side < N_VERSIONS; side++) {
    g_autoptr (DioDocument) both = do_both (stories, side);
    g_autofree char *fault = both != NULL ? judge_merge (stories, both, NULL) : NULL;
    if (both == NULL || fault != NULL)
      return FALSE;
  }
  return TRUE;
}

static char *find_fault (Story *const *stories, DioDocument *merged) {
  g_autofree char *fault = judge_merge (stories, merged, NULL);
  for (Version side = OURS; side < N_VERSIONS && fault != NULL; side++) {
    g_autoptr (DioDocument) both = do_both (stories, side);
    g_autofree char *remaining = judge_merge (stories, merged, both);
    if (remaining == NULL)
      return NULL;
  }
  return g_steal_pointer (&fault);
}

static void report (guint seed, Story *const *stories, DioDocument *merged, const char *what) {
  static const char *const names[] = { "base", "ours", "theirs", "merged" };
  g_autoptr (GString) text = g_string_new (NULL);
  for (guint i = 0; i < G_N_ELEMENTS (names); i++) {
    g_autofree char *path = g_strdup_printf ("merge-pairs-%s.json", names[i]);
    g_autofree char *json = test_get_text (i < N_VERSIONS ? stories[i]->document : merged);
    g_file_set_contents (path, json, -1, NULL);
    for (guint j = 0; i < N_VERSIONS && j < stories[i]->operations->len; j++)
      g_string_append_printf (text, "%s%s", j > 0 ? ", " : " | ",
                              (const char *) stories[i]->operations->pdata[j]);
  }
  g_test_message ("Seed %u%s: %s", seed, text->str, what);
}

typedef struct {
  guint n_wrong, n_conflicts, n_needless;
  guint n_done[64]; /* By kind. */
} Tally;

static void check_pair (const DioDocument *start, guint seed, gboolean has_variants, Tally *tally) {
  g_auto (Names) names = names_new ();
  g_autoptr (Story) base = story_new (start, &names, "");
  names.n_marks = 0;
  g_autoptr (Story) ours = story_new (start, &names, "Our");
  names.n_marks = 0;
  g_autoptr (Story) theirs = story_new (start, &names, "Their");
  ours->is_marked = theirs->is_marked = is_marked (seed / PAIRS_PER_BASE);
  ours->has_variants = theirs->has_variants = has_variants;
  Story *const stories[] = { base, ours, theirs };
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  for (Version side = OURS; side < N_VERSIONS; side++)
    for (guint i = 0; i <= seed % MOST_OPERATIONS; i++)
      tally->n_done[story_continue (stories[side], random)]++;

  g_autoptr (DioDocument) our_file = branch_new (ours->document);
  g_autoptr (DioDocument) their_file = branch_new (theirs->document);
  guint n_conflicts = 0;
  g_autoptr (DioDocument) merged =
      branch_merge (base->document, our_file, their_file, &n_conflicts);
  g_autoptr (GPtrArray) conflicts = dio_document_list_conflicts (merged);
  g_assert_cmpuint (conflicts->len, ==, n_conflicts);
  g_free (branch_diff (base->document, merged));
  g_autofree char *fault = n_conflicts == 0 ? find_fault (stories, merged) : NULL;
  const gboolean is_needless = n_conflicts > 0 && can_do_both (stories);
  if (fault != NULL)
    report (seed, stories, merged, fault);
  if (is_needless && g_test_verbose ())
    report (seed, stories, merged, ((DioConflict *) conflicts->pdata[0])->cause);
  if (has_variants)
    branch_resolve (merged, seed % 2);
  tally->n_wrong += fault != NULL;
  tally->n_conflicts += n_conflicts > 0;
  tally->n_needless += is_needless;
}

static guint first_seed = 1, n_seeds = 300;

static void test_pairs (gconstpointer has_variants) {
  Tally tally = { 0 };
  g_autoptr (DioDocument) base = NULL;
  for (guint seed = first_seed; seed < first_seed + n_seeds; seed++) {
    if (base == NULL || seed % PAIRS_PER_BASE == 0) {
      g_clear_pointer (&base, dio_document_unref);
      base = make_base (seed / PAIRS_PER_BASE, has_variants != NULL);
    }
    check_pair (base, seed, has_variants != NULL, &tally);
  }
  g_test_message ("%u pairs: %u clean and wrong, %u conflicts, of which %u are needless", n_seeds,
                  tally.n_wrong, tally.n_conflicts, tally.n_needless);
  g_assert_cmpuint (tally.n_wrong, ==, 0);
  g_assert_cmpuint (tally.n_needless, <=, n_seeds / 25 + 10);
  /* A few operations need a rare state, such as an orphan, and may not come up in a short run. */
  guint n_rare = 0;
  const guint first = has_variants != NULL ? story_n_kinds : 0,
              end = story_n_kinds + (has_variants != NULL ? story_n_variant_kinds : 0);
  for (guint i = first; i < end; i++) {
    g_assert_cmpuint (tally.n_done[i], >=, n_seeds / 5000);
    n_rare += tally.n_done[i] < n_seeds / 150;
  }
  g_assert_cmpuint (n_rare, <=, 3);
}

int main (int argc, char **argv) {
  test_init (&argc, &argv);
  test_read_seeds (&first_seed, &n_seeds);
  g_test_add_data_func ("/merge-pairs/right-or-conflict", NULL, test_pairs);
  g_test_add_data_func ("/merge-pairs/variants", GINT_TO_POINTER (TRUE), test_pairs);
  return g_test_run ();
}
