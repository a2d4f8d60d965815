/* The same random edits go to a library and to one file that holds both it and its user. What the
 * user gets by following has to be what that file gets by the edits themselves. */
#include "branches.h"
#include "fixtures.h"

#define N_EDITS 8

static guint first_seed = 1, n_seeds = 60;

/* clang-format off */
#define PARTS \
  ENTITY ("Wheel", PROBE ("WheelProbe", "'Value': 1.0"), "") \
  ENTITY ("Bell", PROBE ("BellProbe", "'Value': 2.0"), "") \
  ENTITY ("Frame", PROBE ("FrameProbe", "'Value': 3.0"), "'Wheel', 'Wheel', 'Bell'") \
  "{'Type': 'dio::Variant', 'mID': 'Racer', 'Base': 'Frame', 'Components': [" PROBE ("RacerProbe", "'Value': 4.0") "], 'Children': ['Bell']}," \
  ENTITY ("Yard", PROBE ("YardProbe", "'Value': 5.0"), "'Frame', 'Wheel', 'Racer', 'Frame'")
#define TOWN \
  ENTITY ("Watcher", PROBE ("Eye", "'Targets': []"), "") \
  SCENE (ENTRY ("Watcher"))
/* clang-format on */

#define INSTANCES                                                                                  \
  "variant Yard Mine add-child Mine Watcher end add-child Scene Yard end add-child Scene Mine end"
#define DIFFERENCES                                                                                \
  "name /Yard/Frame:0/Wheel:1 Front add-own-component /Yard/Racer/Bell:0 test::Probe Extra "       \
  "remove-own /Mine/Frame:1/Wheel:0 name /Mine/Racer Mine"

static void collect (DioPlace *place, GPtrArray *places) {
  g_ptr_array_add (places, place);
  for (guint i = 0; i < dio_template_get_n_children (dio_place_get_object (place)); i++)
    if (dio_template_get_child (dio_place_get_object (place), i) != NULL)
      collect (dio_place_new_child (place, i), places);
}

static GPtrArray *list_places (DioObject *root) {
  GPtrArray *places = g_ptr_array_new_with_free_func ((GDestroyNotify) dio_place_free);
  collect (dio_place_new (root), places);
  return places;
}

/* Each probe gets a value of its own, and a link from the watcher. */
static void furnish (DioDocument *document, gboolean differs) {
  g_assert_true (branch_try (document, differs ? INSTANCES " " DIFFERENCES : INSTANCES, NULL));
  g_autoptr (GPtrArray) places = list_places (test_find (document, "Scene"));
  const DioSubject eye = { test_find (document, "Eye"), places->pdata[1], DIO_SCOPE_INSTANCE };
  for (guint i = 2; i < places->len; i++) {
    const DioObject *entity = dio_place_get_object (places->pdata[i]);
    for (guint j = 0; j < dio_template_get_n_components (entity); j++) {
      const DioSubject probe = { dio_template_get_component (entity, j), places->pdata[i],
                                 DIO_SCOPE_INSTANCE };
      g_autoptr (DioValue) value = dio_value_new_float ((float) (10 * i + j));
      g_assert_true (dio_edit_set (&probe, "Value", value, NULL));
      g_assert_true (dio_edit_link (&eye, "Targets", probe.object, probe.place, NULL));
    }
  }
}

static void describe_links (GString *out, DioDocument *document, const GPtrArray *places) {
  g_autoptr (DioValue) eye =
      dio_object_read_effective (test_find (document, "Eye"), places->pdata[1]);
  DIO_VALUE_FOREACH (link, dio_value_get_member (eye, "Targets")) {
    g_autoptr (DioPlace) place = NULL;
    const DioObject *probe = dio_link_resolve (document, places->pdata[1], DIO_KIND_COMPONENT,
                                               dio_value_get_string (link), &place, NULL);
    g_autoptr (DioValue) value = probe != NULL ? dio_object_read_effective (probe, place) : NULL;
    /* A link to what was dropped may come to reach a new child, whose value is a small one. */
    const double number = dio_value_get_number (dio_value_get_member (value, "Value"));
    g_string_append_printf (out, " %g", number < 10 ? 0 : number);
  }
}

/* Without IDs, which the two make up differently. */
static char *describe (DioDocument *document, const char *root) {
  GString *out = g_string_new (NULL);
  g_autoptr (GPtrArray) places = list_places (test_find (document, root));
  for (guint i = 1; i < places->len; i++) {
    const DioObject *entity = dio_place_get_object (places->pdata[i]);
    const char *name = dio_template_get_name (entity);
    g_string_append_printf (out, "%u%s(", dio_place_get_depth (places->pdata[i]),
                            g_str_equal (name, "Front") ? name : "");
    for (guint j = 0; j < dio_template_get_n_components (entity); j++) {
      const DioObject *component = dio_template_get_component (entity, j);
      g_autoptr (DioValue) value = dio_object_read_effective (component, places->pdata[i]);
      if (dio_object_is_a (component, "test::Probe"))
        g_string_append_printf (out, "%g,",
                                dio_value_get_number (dio_value_get_member (value, "Value")));
    }
    g_string_append (out, ") ");
  }
  if (g_str_equal (root, "Scene"))
    describe_links (out, document, places);
  return g_string_free (out, FALSE);
}

/* Not Repeat, which in one file also copies the overrides that a closed file keeps to itself. */
static const char *const kinds[] = { "move",      "reorder",   "remove", "unique",    "name",
                                     "own-probe", "own-child", "drop",   "switch",    "keep",
                                     "rename",    "add-child", "apply",  "drop-probe" };

typedef struct {
  const char *kind;
  guint first, second;
  char id[16];
} Turn;

static gboolean apply_first_variation (const DioPlace *place) {
  DioObject *entity = dio_place_get_object (place);
  g_autoptr (GArray) variations = dio_template_list_variations (entity);
  return variations->len > 0 && dio_template_is_unnamed (entity) &&
         dio_edit_apply_variation (place, &g_array_index (variations, DioVariation, 0),
                                   dio_template_get_named (entity), NULL);
}

static gboolean succeeded (GPtrArray *places) {
  g_autoptr (GPtrArray) owned = places;
  return owned != NULL;
}

static gboolean take_turn (DioObject *yard, const Turn *turn) {
  g_autoptr (GPtrArray) places = list_places (yard);
  if (places->len < 2 || places->len > 40)
    return FALSE;
  DioPlace *place = places->pdata[1 + turn->first % (places->len - 1)];
  const DioPlace *other = places->pdata[turn->second % places->len];
  g_autoptr (DioPlace) parent = dio_place_new_ancestor (place, dio_place_get_depth (place) - 1);
  DioObject *entity = dio_template_get_named (dio_place_get_object (place));
  DioObject *second = dio_template_get_named (dio_place_get_object (other));
  g_autoptr (GPtrArray) chosen = g_ptr_array_new ();
  g_ptr_array_add (chosen, place);
  g_autofree char *from = dio_place_to_string (place), *to = dio_place_to_string (other);
  g_test_message ("%s %s %s", turn->kind, from, to);
  const DioScope own = DIO_SCOPE_INSTANCE;
#define KIND(name, edit)                                                                           \
  if (g_str_equal (turn->kind, name))                                                              \
  return (edit)
  KIND ("move", succeeded (dio_edit_move (chosen, other, 0, NULL)));
  KIND ("reorder", succeeded (dio_edit_move (chosen, parent, turn->second % 4, NULL)));
  KIND ("remove", dio_edit_remove (chosen, NULL, NULL));
  KIND ("unique", dio_edit_make_unique (place, turn->id, NULL) != NULL);
  KIND ("name", dio_edit_name (place, own, turn->id, NULL));
  KIND ("own-probe",
        dio_edit_add_own_component (place, own, "test::Probe", turn->id, NULL) != NULL);
  KIND ("own-child", dio_edit_add_own_child (place, own, second, NULL));
  KIND ("drop", dio_edit_remove_own (place, own, NULL, NULL));
  KIND ("switch", dio_edit_switch (place, own, second, NULL));
  KIND ("keep", dio_edit_keep_as_variant (place, turn->id, NULL) != NULL);
  KIND ("rename", dio_edit_rename (entity, turn->id, NULL));
  KIND ("add-child", dio_edit_add_child (second, entity, 0, NULL));
  KIND ("apply", apply_first_variation (place));
  return dio_template_get_n_components (entity) > 0 &&
         dio_edit_remove_own (place, own, dio_template_get_component (entity, 0), NULL);
}

/* Links may break, but following itself must not fail, nor anything be missing. */
static char *list_failures (DioDocument *document) {
  g_autoptr (GPtrArray) problems = dio_document_list_problems (document);
  for (guint i = problems->len; i-- > 0;) {
    const DioObject *object = ((const DioProblem *) problems->pdata[i])->object;
    if (object != NULL && !dio_object_is_a (object, "dio::Library"))
      g_ptr_array_remove_index (problems, i);
  }
  return test_format_problems (problems, document);
}

/* As if it were opened and saved. */
static void catch_up (DioDocument **town) {
  g_autoptr (DioDocument) old = *town;
  *town = branch_new (old);
}

static guint run_seed (const char *path, guint seed) {
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_test_message ("seed %u", seed);
  g_autoptr (DioDocument) whole = test_read (PARTS TOWN);
  g_autoptr (DioDocument) parts = test_read (PARTS SCENE (ENTRY ("Yard")));
  g_assert_true (dio_document_save (parts, path, NULL));
  g_autoptr (DioDocument) town = test_read (TOWN);
  g_autofree char *script = g_strdup_printf ("borrow %s Yard", path);
  g_assert_true (branch_try (town, script, NULL));
  const gboolean differs = seed % 2 == 0;
  furnish (whole, differs);
  furnish (town, differs);
  g_autoptr (DioDocument) library = dio_document_open (path, NULL);
  guint n_done = 0;
  for (guint i = 0; i < 3 * N_EDITS && n_done < N_EDITS; i++) {
    Turn turn = { kinds[g_rand_int_range (random, 0, G_N_ELEMENTS (kinds))], g_rand_int (random),
                  g_rand_int (random) };
    g_snprintf (turn.id, sizeof turn.id, "N%un", i);
    /* When a child gets another template, one file leaves the differences of its instances on the
     * old one, which a library may no longer have. */
    if ((differs && g_strv_contains (DIO_NAMES ("unique", "switch", "keep"), turn.kind)) ||
        !take_turn (test_find (whole, "Yard"), &turn))
      continue;
    /* What is shared there may be unique here. */
    take_turn (test_find (library, "Yard"), &turn);
    g_autofree char *here = describe (library, "Yard"), *there = describe (whole, "Yard");
    if (!g_str_equal (here, there))
      break;
    g_assert_true (dio_document_save (library, NULL, NULL));
    g_autoptr (DioDocument) opened = branch_new (town);
    assert_text (list_failures (opened), "");
    g_autofree char *expected = describe (whole, "Scene");
    assert_text (describe (opened, "Scene"), expected);
    n_done++;
    if (g_rand_int_range (random, 0, 4) == 0)
      catch_up (&town);
  }
  return n_done;
}

static void test_as_in_one_file (void) {
  g_autofree char *path = g_build_filename (test_get_folder (), "parts.json", NULL);
  guint n_done = 0;
  for (guint seed = first_seed; seed < first_seed + n_seeds; seed++)
    n_done += run_seed (path, seed);
  g_test_message ("%u edits were followed", n_done);
  g_assert_cmpuint (n_done, >=, n_seeds);
}

int main (int argc, char **argv) {
  test_init (&argc, &argv);
  test_read_seeds (&first_seed, &n_seeds);
  g_test_add_func ("/libraries/as-in-one-file", test_as_in_one_file);
  return g_test_run ();
}
