/* What a diff says, what merges cleanly, what is a conflict, and taking in a changed file. */
#include "branches.h"
#include "fixtures.h"

/* The garage, and equal siblings that nothing tells apart, groups, and types of an application. */
/* clang-format off */
#define YARD \
  "{'Type': 'nap::ResourceGroup', 'mID': 'Shelf', 'Members': [], 'Children': []}," \
  "{'Type': 'nap::ResourceGroup', 'mID': 'Crate', 'Members': [], 'Children': []}," \
  "{'Type': 'app::Paint', 'mID': 'Red', 'Name': 'Blue', 'Gloss': 1, 'Coats': ['a', 'b']}," \
  "{'Type': 'app::Paint', 'mID': 'Blue', 'Name': 'Sky', 'Gloss': 2, 'Coats': []}," \
  ENTITY ("Post", TRANSFORM ("PostXf", "") ", {'Type': 'app::Painter', 'mID': 'Brush', 'Paint': 'Blue', 'Spare': ''}", "") \
  ENTITY ("Gate", "", "") \
  ENTITY ("Fence", PROBE ("FenceProbe", "'Value': 1.0"), "'Gate', 'Post', 'Post'") \
  GARAGE
/* clang-format on */

#define X "Properties/Translate/x"
#define REAR "/Bike:1/Frame/Wheel:0/"
#define FRONT "/Bike:1/Frame/Wheel:1/"

static DioDocument *read_yard (void) {
  g_autoptr (DioDocument) document = test_read (YARD);
  return branch_edit (document, "add-child Scene Fence end");
}

static void test_diff (void) {
  static const char *const cases[][2] = {
    { "set Steel Size 3", "changed Steel, Size: 1.0 → 3.0\n" },
    { "set WheelXf " X " 2", "changed WheelXf, " X ": 0.0 → 2.0\n" },
    { "rename Wheel Rim", "renamed Wheel → Rim\n" },
    { "rename Blue Navy set Navy Gloss 3", "renamed Blue → Navy\nchanged Navy, Gloss: 2 → 3\n" },
    { "rename Gate A rename Post Gate rename Fence B rename B Post", NULL },
    { "rename Scene Main add-child Main Gate end", "renamed Scene → Main\nadded   /Gate\n" },
    { "group Wood Shelf", "moved   Wood: the top level → Shelf\n" },
    { "delete Wood create test::Thing Tin",
      "removed Wood: test::Thing\nadded   Tin: test::Thing\n" },
    { "add-child Frame Wheel 0", "added   Frame/Wheel:0\n" },
    { "remove /Fence/Gate", "removed Fence/Gate\n" },
    { "move /Fence/Gate /Watcher", "moved   Watcher/Gate: Fence → Watcher\n" },
    { "override " FRONT "WheelProbe Value 8",
      "changed "
      "/Bike:1/Frame:0/Wheel:1/WheelProbe, Value: 7.0 → 8.0\n" },
    { "revert " FRONT "WheelProbe Value",
      "removed /Bike:1/Frame:0/Wheel:1/WheelProbe, Value: 7.0\n" },
    { "set Red Coats ['a','c','b']", "added   Red, Coats/1: 'c'\n" },
  };
  g_autoptr (DioDocument) base = read_yard ();
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (DioDocument) edited = branch_edit (base, cases[i][0]);
    if (cases[i][1] != NULL)
      assert_text (branch_diff (base, edited), cases[i][1]);
    else
      assert_contains (branch_diff (base, edited), "renamed Post → Gate\n");
  }
}

static void test_spelling_is_no_difference (void) {
  g_autoptr (DioDocument) before = test_read (
      THING ("A", "'Size': 0.1") "{'Type': 'app::B', 'mID': 'é', 'N': [100, "
                                 "9007199254740993]}," ENTITY (
                                     "E", "{'Type': 'nap::TransformComponent', 'mID': 'Xf'}", "")
                                     SCENE (ENTRY_WITH (
                                         "E", OVERRIDE ("./Xf", X, "Float", "One", "1.0"))));
  g_autoptr (DioDocument) after = test_read (SCENE (ENTRY_WITH (
      "E", OVERRIDE ("./Xf", X, "Float", "Another",
                     "1"))) ","
                            "{'N': [1e2, /* odd */ 9007199254740993], 'mID': '\\u00e9', 'Type': "
                            "'app::B'}," ENTITY (
                                "E", TRANSFORM ("Xf", "'Scale': {'x': 1.0, 'y': 1.0, 'z': 1.0}"),
                                "") THING ("A", "'Size': 0.10000000149011612"));
  assert_text (branch_diff (before, after), "");
  assert_text (branch_diff (after, before), "");
  g_autoptr (DioDocument) changed = branch_edit (after, "set é N/1 9007199254740992");
  assert_text (branch_diff (before, changed),
               "changed é, N/1: 9007199254740993 → 9007199254740992\n");
}

/* `then` is what one would do after `one` to get the same as `other`; NULL for `other` itself. */
typedef struct {
  const char *one, *other, *then;
} CleanCase;

static const CleanCase clean_cases[] = {
  /* Additions at the same place. */
  { "create test::Thing Tin", "create test::Thing Tar" },
  { "create test::Thing Tin group Tin Shelf", "group Wood Crate" },
  { "create test::Thing Tin add-child Fence Gate 0",
    "create test::Thing Tin add-child Fence Gate 0 set Wood Size 5", "set Wood Size 5" },
  /* Properties of one object. */
  { "set WheelXf " X " 1", "set WheelXf Properties/Translate/y 2" },
  { "set WheelProbe Numbers/0 5", "set WheelProbe Numbers/1 6" },
  { "set Red Coats ['c','a','b']", "set Red Coats ['a','b','d'] set Red Gloss 4",
    "set Red Coats ['c','a','b','d'] set Red Gloss 4" },
  { "group Steel Shelf", "set Steel Size 4" },
  /* Overrides of one instance. */
  { "override " FRONT "WheelXf " X " 3", "override " FRONT "WheelXf Properties/Translate/y 4" },
  { "revert " FRONT "WheelProbe Value", "override " FRONT "WheelProbe Thing 'Wood'" },
  /* Renames. */
  { "rename Steel Iron", "set Steel Size 4 set Eye Thing 'Steel'",
    "set Iron Size 4 set Eye Thing 'Iron'" },
  { "rename Wood Oak", "set Eye Thing 'Wood'", "set Eye Thing 'Oak'" },
  { "rename Blue Navy", "set Brush Spare 'Blue' set Blue Gloss 9",
    "set Brush Spare 'Navy' set Navy Gloss 9" },
  { "rename Hub Axle", "set Hub Size 3", "set Axle Size 3" },
  { "rename Gate Door", "add-child Bike Gate 0", "add-child Bike Door 0" },
  { "rename Wheel Rim rename WheelXf RimXf rename WheelProbe RimProbe",
    "override " REAR "WheelXf " X " 3 link /Watcher/Eye Targets " FRONT "WheelProbe",
    "override /Bike:1/Frame/Rim:0/RimXf " X
    " 3 link /Watcher/Eye Targets /Bike:1/Frame/Rim:1/RimProbe" },
  { "rename Wheel A rename Frame Wheel rename A Frame",
    "add-child Bike Post end override " REAR "WheelXf " X " 3",
    "add-child Bike Post end override /Bike:1/Wheel/Frame:0/WheelXf " X " 3" },
  /* An ID goes to another object. */
  { "rename Steel Iron create test::Thing Steel set Steel Size 9",
    "set Steel Size 4 set Eye Thing 'Steel'", "set Iron Size 4 set Eye Thing 'Iron'" },
  { "rename Blue A rename Red Blue rename A Red", "set Blue Gloss 9 set Brush Spare 'Red'",
    "set Red Gloss 9 set Brush Spare 'Blue'" },
  { "rename Steel A rename Wood Steel rename A Wood", "set Wood Size 7", "set Steel Size 7" },
  { "rename FrameXf A rename BikeXf FrameXf rename A BikeXf", "set BikeXf " X " 3",
    "set FrameXf " X " 3" },
  { "rename Gate Door create nap::Entity Gate add-child Gate Post 0", "add-child Bike Gate 0",
    "add-child Bike Door 0" },
  { "delete Red rename Blue Red", "set Blue Gloss 9", "set Red Gloss 9" },
  /* It does not: what refers to it has stayed, or it is as it was. */
  { "create test::Thing Tin set Steel Size 9", "set Eye Thing 'Steel'" },
  { "create test::Thing Tin set Tin Size 9 set WheelProbe Thing 'Tin'", "set Steel Size 4" },
  /* It may have, but that does not matter. */
  { "rename Red Pink create test::Thing Tin rename Wood Oak create test::Thing Wood",
    "set Steel Size 4" },
  /* Renamed and changed. */
  { "rename Red Pink set Pink Gloss 5", "set Red Name 'Rose'", "set Pink Name 'Rose'" },
  { "rename Bike Cycle rename BikeXf CycleXf set CycleXf " X " 1",
    "set BikeXf Properties/Translate/y 2", "set CycleXf Properties/Translate/y 2" },
  { "rename Watcher Guard rename Eye Lens set Lens Value 3", "set Eye Thing 'Wood'",
    "set Lens Thing 'Wood'" },
  /* A child comes or goes, and the other side means one by its index. */
  { "add-child Frame Wheel 0", "override " REAR "WheelProbe Value 3",
    "override " FRONT "WheelProbe Value 3" },
  { "add-child Frame Wheel 1", "link /Watcher/Eye Targets " FRONT "WheelProbe",
    "link /Watcher/Eye Targets /Bike:1/Frame/Wheel:2/WheelProbe" },
  { "add-child Fence Post 0", "override /Fence/Post:1/PostXf " X " 3",
    "override /Fence/Post:2/PostXf " X " 3" },
  { "add-child Scene Bike 0", "override " REAR "WheelProbe Value 3",
    "override /Bike:2/Frame/Wheel:0/WheelProbe Value 3" },
  { "add-child Fence Gate end", "link /Watcher/Eye Entity /Fence/Gate",
    "link /Watcher/Eye Entity /Fence/Gate:0" },
  { "remove /Bike:0", "override " REAR "WheelProbe Value 3",
    "override /Bike/Frame/Wheel:0/WheelProbe Value 3" },
  { "add-child Frame Wheel 0", "add-child Frame Wheel 1", "add-child Frame Wheel 2" },
  /* One side moves where a link starts, and the other where it ends. */
  { "move /Watcher /Fence", "move /Bike:1 /Fence/Gate", "move /Bike:1 /Fence/Gate" },
  { "move /Watcher /Fence", "link /Watcher/Eye Entity /Bike:0",
    "link /Fence/Watcher/Eye Entity /Bike:0" },
  { "add-child Bike Gate 0", "set Eye Entity 'Gate'", "link /Watcher/Eye Entity /Fence/Gate" },
  /* A link that a removal leaves as it was is no use of what is removed. */
  { "remove /Watcher remove /Bike:1", "set Steel Size 3" },
  /* Which is new does not matter. */
  { "add-child Fence Post end", "set PostXf " X " 3" },
  { "delete Wood", "delete Wood set Steel Size 3", "set Steel Size 3" },
};

static void check_clean (DioDocument *base, const CleanCase *cases, gsize length) {
  for (gsize i = 0; i < 2 * length; i++) {
    const CleanCase *it = &cases[i / 2];
    g_test_message ("%s | %s", it->one, it->other);
    g_autoptr (DioDocument) one = branch_edit (base, it->one);
    g_autoptr (DioDocument) other = branch_edit (base, it->other);
    g_autoptr (DioDocument) both = branch_edit (one, it->then != NULL ? it->then : it->other);
    guint n_conflicts = 0;
    g_autoptr (DioDocument) merged =
        branch_merge (base, i % 2 == 0 ? one : other, i % 2 == 0 ? other : one, &n_conflicts);
    if (n_conflicts > 0)
      assert_text (test_list_problems (merged), "");
    assert_text (branch_diff (both, merged), "");
    g_autofree char *expected = branch_describe (both);
    assert_text (branch_describe (merged), expected);
    assert_loads (merged);
  }
}

static void test_clean (void) {
  g_autoptr (DioDocument) base = read_yard ();
  check_clean (base, clean_cases, G_N_ELEMENTS (clean_cases));
}

static void test_two_instances_at_one_place (void) {
  g_autoptr (DioDocument) base = read_yard ();
  g_autoptr (DioDocument) ours =
      branch_edit (base, "add-child Scene Post end override /Post/PostXf " X " 1");
  g_autoptr (DioDocument) theirs =
      branch_edit (base, "add-child Scene Post end override /Post/PostXf " X
                         " 2 link /Watcher/Eye Entity /Post");
  guint n_conflicts = 0;
  g_autoptr (DioDocument) merged = branch_merge (base, ours, theirs, &n_conflicts);
  g_assert_cmpuint (n_conflicts, ==, 0);
  assert_text (test_get (merged, "/Post:0/PostXf", X), "1.0");
  assert_text (test_get (merged, "/Post:1/PostXf", X), "2.0");
  assert_text (test_follow (merged, "/Watcher/Eye", "Entity"), "/Post:1");
}

/* `taken` are what `base` becomes with each option of the first conflict, where that is simple. */
typedef struct {
  const char *ours, *theirs, *message, *taken[2];
} ConflictCase;

#define AS_EITHER(ours, theirs, message)                                                           \
  {                                                                                                \
    ours, theirs, message, {                                                                       \
      ours, theirs                                                                                 \
    }                                                                                              \
  }

static const ConflictCase conflict_cases[] = {
  AS_EITHER ("set Steel Size 3", "set Steel Size 4",
             "Steel, Size: merge conflict: both sides changed it: ours is 3.0, theirs is 4.0"),
  AS_EITHER ("set Steel Size 0.949999988079071", "set Steel Size 0.123456789012",
             "ours is 0.95, theirs is 0.123456789012"),
  AS_EITHER ("rename Steel Iron", "rename Steel Zinc", "Iron, mID"),
  AS_EITHER ("group Wood Shelf", "group Wood Crate", "Wood: merge conflict: both sides moved it"),
  AS_EITHER ("move /Fence/Gate /Watcher", "move /Fence/Gate /",
             "Gate: merge conflict: both sides moved it: ours to Watcher, theirs to Scene"),
  AS_EITHER ("set Red Coats ['x']", "set Red Coats ['y']", "Red, Coats"),
  AS_EITHER ("override " REAR "WheelXf " X " 3", "override " REAR "WheelXf " X " 4",
             "/Wheel:0/WheelXf, " X),
  AS_EITHER ("revert " FRONT "WheelProbe Value", "override " FRONT "WheelProbe Value 8",
             "WheelProbe, Value = 8.0"),
  AS_EITHER (
      "delete Wood", "set Wood Size 3",
      "Wood: merge conflict: ours removed it, but theirs changed or uses it: Wood, Size = 3.0"),
  { "delete Wood",
    "set Eye Thing 'Wood'",
    "uses it: Eye, Thing = \"Wood\"",
    { "set Eye Thing 'Wood' delete Wood", "set Eye Thing 'Wood'" } },
  { "delete Red", "set Brush Paint 'Red'", "Brush, Paint", { NULL, "set Brush Paint 'Red'" } },
  AS_EITHER ("delete Post", "set PostXf " X " 3", "Post: merge conflict"),
  AS_EITHER ("delete Gate", "add-child Bike Gate 0", "Gate: merge conflict"),
  { "remove "
    "/Bike:1/Frame/Wheel:1",
    "override " FRONT "WheelXf " X " 3",
    "Frame, Children/1",
    { NULL, "override " FRONT "WheelXf " X " 3" } },
  AS_EITHER ("remove /Bike:0", "override /Bike:0/BikeXf " X " 3", "/Bike:0: merge conflict"),
  { "add-child Fence Post end",
    "override /Fence/Post:1/PostXf " X " 3",
    "cannot tell equal siblings apart",
    { "add-child Fence Post end override /Fence/Post:1/PostXf " X " 3",
      "add-child Fence Post end override /Fence/Post:2/PostXf " X " 3" } },
  { "add-child Fence Post end",
    "link /Fence/FenceProbe Entity /Fence/Post:0",
    "FenceProbe, Entity",
    { NULL, "add-child Fence Post end link /Fence/FenceProbe Entity /Fence/Post:1" } },
  { "remove /Fence/Post:0",
    "override /Fence/Post:0/PostXf " X " 3",
    "a sibling that was removed",
    { NULL, "remove /Fence/Post:0" } },
  { "override " REAR "WheelXf Properties/Translate {'x':1,'y':2,'z':3}",
    "override " REAR "WheelXf " X " 4", X },
  { "add-child Gate Post 0",
    "add-child Post Gate 0",
    "would now make a loop",
    { "add-child Gate Post 0" } },
  { "group Shelf Crate", "group Crate Shelf", "both sides moved it", { "group Shelf Crate" } },
  { "rename Wood Oak create test::Thing Wood", "set Eye Thing 'Wood'",
    "Wood: merge conflict: one side may have renamed it to “Oak”" },
  { "rename Wood Oak create test::Thing Wood", "group Wood Shelf", "renamed it to “Oak”" },
  { "rename Steel Iron set Iron Size 5 create test::Thing Steel set Steel Size 9",
    "set Eye Thing 'Steel'", "renamed it to “Iron”" },
  { "move /Fence/Gate /Watcher", "link /Fence/FenceProbe Entity /Fence/Gate", "Fence, Children/0" },
  { "delete Wood create test::Thing Tin set Tin Size 5", "set Wood Size 3", "ours removed it" },
  { "add-component Post test::Probe Bell", "add-component Gate test::Probe Bell",
    "each side called another object “Bell”" },
  { "create test::Thing New", "rename Steel New", "each side called another object “New”" },
  { "create test::Thing New set New Size 3", "create test::Thing New set New Size 4", "New, Size" },
  /* One side gives an instance another place or template. */
  { "make-unique /Bike:1/Frame/Wheel:0 Rim", "make-unique /Bike:1/Frame/Wheel:1 Tire",
    "merge conflict" },
  { "make-unique /Bike:0 Tandem", "make-template /Bike:0 Rack", "it is there as /" },
  { "make-unique /Bike:0 Tandem",
    "set BikeXf " X " 3",
    "TandemXf, " X ": merge conflict",
    { NULL, "make-unique /Bike:0 Tandem set BikeXf " X " 3 set TandemXf " X " 3" } },
  { "make-unique /Bike:0 Tandem", "add-child Bike Gate 0", "/Bike:0/Gate is missing" },
  { "make-unique /Bike:0 Tandem", "add-component Bike test::Probe Bell",
    "lacks the other’s change of “Bell”" },
  { "remove /Fence/Gate",
    "move /Fence/Gate /Watcher",
    "ours removed it",
    { "remove /Fence/Gate", "move /Fence/Gate /Watcher" } },
  { "remove /Watcher remove /Bike:1", "move /Fence/Gate /Bike:1", "/Bike:1/Gate is missing" },
  { "remove /Watcher", "move /Fence/Gate /Watcher", "/Watcher/Gate is missing" },
  { "remove /Fence/Post:0 set Wood Size 3", "remove /Fence/Post:1",
    "cannot tell whether it is the same one" },
  { "create nap::Entity New add-child New Gate 0", "create nap::Entity New add-child New Post 0",
    "both sides added this object" },
  /* One side swaps what the other wraps. */
  { "reorder /Fence 2", "wrap-two /Watcher /Fence Both", "Both, Children" },
  /* A component goes to another entity. */
  { "add-child Watcher Gate 0 move-component FenceProbe Watcher",
    "link /Fence/FenceProbe Entity /Fence/Gate", "do not agree on what this link reaches" },
};

static void check_options (DioDocument *base, DioDocument *merged, const ConflictCase *it) {
  g_autofree char *conflicted = test_get_text (merged);
  for (guint option = 0; option < 2; option++) {
    g_autoptr (GPtrArray) conflicts = dio_document_list_conflicts (merged);
    if (it->taken[option] == NULL)
      continue;
    g_autoptr (GError) error = NULL;
    dio_edit_resolve_conflict (conflicts->pdata[0], option, &error);
    g_assert_no_error (error);
    g_autoptr (DioDocument) expected = branch_edit (base, it->taken[option]);
    assert_text (branch_diff (expected, merged), "");
    g_assert_true (dio_document_undo (merged));
    assert_text (test_get_text (merged), conflicted);
  }
}

static void check_conflict (DioDocument *base, const ConflictCase *it) {
  g_test_message ("%s | %s", it->ours, it->theirs);
  g_autoptr (DioDocument) ours = branch_edit (base, it->ours);
  g_autoptr (DioDocument) theirs = branch_edit (base, it->theirs);
  guint n_conflicts = 0, n_reversed = 0;
  g_autoptr (DioDocument) merged = branch_merge (base, ours, theirs, &n_conflicts);
  g_autoptr (DioDocument) reversed = branch_merge (base, theirs, ours, &n_reversed);
  g_autoptr (GPtrArray) conflicts = dio_document_list_conflicts (merged);
  assert_contains (test_list_problems (merged), it->message);
  g_assert_cmpuint (conflicts->len, ==, n_conflicts);
  g_assert_cmpuint (n_reversed, ==, n_conflicts);
  assert_loads (merged);
  assert_loads (reversed);
  check_options (base, merged, it);
}

static void test_conflicts (void) {
  g_autoptr (DioDocument) base = read_yard ();
  for (gsize i = 0; i < G_N_ELEMENTS (conflict_cases); i++)
    check_conflict (base, &conflict_cases[i]);
}

/* A new component in the place of a deleted one is no rename, so the other side's link to the old
 * one must not come to reach it. */
static void test_replaced_component (void) {
  static const char *const replacements[] = {
    "delete Peek add-component Gate test::Probe Bell_k3f9x",
    "delete Peek add-component Gate test::Probe Bell set Bell Thing 'Wood'",
  };
  static const CleanCase renames[] = {
    { "rename Peek Bell set Bell Value 6", "link /Watcher/Eye Target /Fence/Gate/Peek",
      "link /Watcher/Eye Target /Fence/Gate/Bell" },
  };
  g_autoptr (DioDocument) yard = read_yard ();
  g_autoptr (DioDocument) base = branch_edit (
      yard, "add-component Gate test::Probe Peek set Peek Value 5 set Peek Numbers [7.0]");
  for (gsize i = 0; i < G_N_ELEMENTS (replacements); i++)
    check_conflict (base, &(ConflictCase){ replacements[i], renames[0].other,
                                           "Peek: merge conflict: ours removed it" });
  check_clean (base, renames, G_N_ELEMENTS (renames));
}

static void test_new_errors_are_conflicts (void) {
  static const char *const cases[][3] = {
    { "add-component Post test::Probe Peek set Peek Entity '../Gate'", "add-child Bike Post 0",
      "Peek, Entity: merge conflict" },
    { "delete PostXf", "add-component Post nap::RotateComponent Spin", "Spin: merge conflict" },
  };
  g_autoptr (DioDocument) base = read_yard ();
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (DioDocument) ours = branch_edit (base, cases[i][0]);
    g_autoptr (DioDocument) theirs = branch_edit (base, cases[i][1]);
    guint n_conflicts = 0;
    g_autoptr (DioDocument) merged = branch_merge (base, ours, theirs, &n_conflicts);
    g_assert_cmpuint (n_conflicts, ==, 1);
    assert_contains (test_list_problems (merged), cases[i][2]);
  }
}

/* The text merges, but an instance would lack one side's change. */
static void test_missed_changes_are_conflicts (void) {
  static const char *const cases[][2] = {
    { "make-unique /Fence:0 Hedge remove-item HedgeProbe Numbers 0",
      "remove-item FenceProbe Numbers 2" },
    { "wrap-two /Bike:0 /Fence:0 Pair make-unique /Pair/Bike Tandem",
      "make-template /Bike:1/Frame Mount" },
    { "repair Frame", "add-child Scene Bike end" },
    { "repair Frame revert " FRONT "WheelXf " X, "override " FRONT "WheelXf " X " 214" },
  };
  g_autoptr (DioDocument) yard = read_yard ();
  g_autoptr (DioDocument) base = branch_edit (
      yard, "delete Watcher revert " FRONT
            "WheelProbe Value set FenceProbe Numbers [1,2,3] add-child Scene Fence end");
  for (gsize i = 0; i < 2 * G_N_ELEMENTS (cases); i++) {
    g_autoptr (DioDocument) ours = branch_edit (base, cases[i / 2][i % 2]);
    g_autoptr (DioDocument) theirs = branch_edit (base, cases[i / 2][1 - i % 2]);
    guint n_conflicts = 0;
    g_autoptr (DioDocument) merged = branch_merge (base, ours, theirs, &n_conflicts);
    assert_contains (test_list_problems (merged), "merge conflict");
    g_assert_cmpuint (n_conflicts, >, 0);
  }
}

static DioDocument *merge_cleanly (DioDocument *base, const char *our_script,
                                   const char *their_script) {
  g_autoptr (DioDocument) ours = branch_edit (base, our_script);
  g_autoptr (DioDocument) theirs = branch_edit (base, their_script);
  guint n_conflicts = 0;
  DioDocument *merged = branch_merge (base, ours, theirs, &n_conflicts);
  if (n_conflicts > 0)
    assert_text (test_list_problems (merged), "");
  return merged;
}

/* With no copy of the override left, nothing shows that it was ever handed to the instances. */
static void test_revert_of_the_last_copy (void) {
  g_autoptr (DioDocument) yard = read_yard ();
  g_autoptr (DioDocument) base =
      branch_edit (yard, "remove-override Back override /Bike:0/Frame/Wheel:1/WheelXf " X " 581");
  const char *const reverting = "repair Frame revert " FRONT "WheelXf " X;
  g_autoptr (DioDocument) reverted = branch_edit (base, reverting);
  g_autoptr (DioDocument) removed = branch_edit (base, "remove-override Front");
  g_autofree char *text = test_get_text (removed);
  assert_text (test_get_text (reverted), text);
  g_autoptr (DioDocument) merged =
      merge_cleanly (base, reverting, "override " FRONT "WheelXf " X " 214");
  assert_text (test_get (merged, FRONT "WheelXf", X), "214.0");
}

static void test_two_moves (void) {
  /* clang-format off */
  g_autoptr (DioDocument) base = test_read (
      ENTITY ("Post", TRANSFORM ("PostXf", ""), "")
      ENTITY ("Eye", PROBE ("Gaze", "'Entity': '../../Post:0'"), "")
      ENTITY ("Rig", "", "'Eye'")
      SCENE (ENTRY_WITH ("Post", OVERRIDE ("./PostXf", X, "Float", "Left", "-9.0")) ","
             ENTRY_WITH ("Post", OVERRIDE ("./PostXf", X, "Float", "Right", "9.0")) "," ENTRY ("Rig")));
  /* clang-format on */
  static const char *const moves[] = { "move /Post:0 /Rig", "move /Rig/Eye /" };
  for (guint i = 0; i < 2; i++) {
    g_autoptr (DioDocument) merged = merge_cleanly (base, moves[i], moves[1 - i]);
    assert_text (test_follow (merged, "/Eye/Gaze", "Entity"), "/Rig/Post");
    assert_text (test_get (merged, "/Rig/Post/PostXf", X), "-9.0");
  }
}

static void test_two_copies (void) {
  g_autoptr (DioDocument) base = read_yard ();
  g_autoptr (DioDocument) merged =
      merge_cleanly (base, "make-unique /Fence/Post:0 Left", "make-unique /Fence/Post:1 Right");
  assert_text (test_get (merged, "Fence", "Children"), "['Gate', 'Left', 'Right']");
}

/* Two equal entities each take the next ID, and only their components tell. */
static void test_ids_move_on (void) {
  g_autoptr (DioDocument) base = test_read (ENTITY ("B", TRANSFORM ("BXf", ""), "") ENTITY (
      "C", TRANSFORM ("CXf", ""), "") ENTITY ("A", "", "'B', 'C'") SCENE (ENTRY ("A")));
  g_autoptr (DioDocument) merged =
      merge_cleanly (base, "rename C D rename B C", "add-child Scene C end");
  assert_text (test_get (merged, "/D/CXf", X), "0.0");
}

static void test_reverted_override_moves (void) {
  g_autoptr (DioDocument) yard = read_yard ();
  g_autoptr (DioDocument) base = branch_edit (yard, "override /Fence/FenceProbe Value 3");
  const ConflictCase it = {
    "move-component FenceProbe Watcher",
    "revert /Fence/FenceProbe Value",
    "theirs removed it",
    { "move-component FenceProbe Watcher",
      "revert /Fence/FenceProbe Value move-component FenceProbe Watcher" }
  };
  check_conflict (base, &it);
}

/* The move spells its link anew, so the duplicate is more like the old one than it is itself. */
static void test_duplicate_stays_behind (void) {
  const char *script = "duplicate FenceProbe Twin move-component FenceProbe Watcher";
  const ConflictCase cases[] = {
    { script, "make-unique /Fence:1 Hedge", "lacks the other’s change of “Twin”" },
    { script, "set FenceProbe Value 3", "merge conflict" },
  };
  g_autoptr (DioDocument) yard = read_yard ();
  g_autoptr (DioDocument) base =
      branch_edit (yard, "set FenceProbe Entity './Gate' add-child Scene Fence end");
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    check_conflict (base, &cases[i]);
}

/* The gate is in no scene, so its link keeps its index, while the fence's follows its post. */
static void test_links_disagree (void) {
  g_autoptr (DioDocument) yard = read_yard ();
  g_autoptr (DioDocument) base = branch_edit (
      yard, "remove /Fence/Gate add-component Gate test::Probe Latch "
            "set Latch Entity '/Fence/Post:0' link /Fence/FenceProbe Entity /Fence/Post:1");
  g_autoptr (DioDocument) ours =
      branch_edit (base, "remove /Fence/Post:0 set Latch Entity '/Fence/Post:0'");
  g_autoptr (DioDocument) theirs = branch_edit (base, "override /Fence/Post:0/PostXf " X " 3");
  guint n_conflicts = 0;
  g_autoptr (DioDocument) merged = branch_merge (base, ours, theirs, &n_conflicts);
  assert_contains (test_list_problems (merged), "a sibling that was removed");
}

/* No move may cancel another, whichever of two swapped neighbors counts as the one that moved. */
static void test_two_swaps (void) {
  static const char *const lists[] = { "'b','a','c'", "'a','c','b'", "'b','c','a'", "'c','a','b'" };
  g_autoptr (DioDocument) yard = read_yard ();
  g_autoptr (DioDocument) base = branch_edit (yard, "set Red Coats ['a','b','c']");
  for (guint i = 0; i < 16; i++) {
    g_autofree char *our_script = g_strdup_printf ("set Red Coats [%s]", lists[i / 4]);
    g_autofree char *their_script = g_strdup_printf ("set Red Coats [%s]", lists[i % 4]);
    g_autoptr (DioDocument) ours = branch_edit (base, our_script);
    g_autoptr (DioDocument) theirs = branch_edit (base, their_script);
    guint n_conflicts = 0;
    g_autoptr (DioDocument) merged = branch_merge (base, ours, theirs, &n_conflicts);
    g_autofree char *coats = test_get (merged, "Red", "Coats");
    for (guint side = 0; side < 2 && n_conflicts == 0; side++) {
      static const char *const swaps[] = { "ba", "cb", "ca", "ca" };
      const char *swap = swaps[side == 0 ? i / 4 : i % 4];
      g_assert_true (strchr (coats, swap[0]) < strchr (coats, swap[1]));
    }
  }
}

/* A row of stones, each with a template of its own. With `is_copied` they have other templates, in
 * the reverse order. The first of the old ones has `first_x`. */
static DioDocument *read_stones (guint length, gboolean is_copied, guint first_x) {
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GString) row = g_string_new (NULL);
  for (guint i = 0; i < (is_copied ? 2 : 1) * length; i++) {
    g_string_append_printf (
        text, ENTITY ("S%u", TRANSFORM ("X%u", "'Translate': {'x': %u, 'y': %u, 'z': %u}"), ""), i,
        i, i == 0 ? first_x : 0, 1 + i % length, 1 + i % length);
    if (i < length)
      g_string_append_printf (row, "'S%u',", is_copied ? 2 * length - 1 - i : i);
  }
  g_string_append_printf (text, ENTITY ("Row", "", "%s") SCENE (ENTRY ("Row")), row->str);
  return test_read (text->str);
}

static void test_many_copies (void) {
  static const struct {
    guint length;
    const char *message;
  } cases[] = { { 100, "X100, " X ": merge conflict" }, { 600, "too many instances" } };
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (DioDocument) base = read_stones (cases[i].length, FALSE, 0);
    g_autoptr (DioDocument) ours = read_stones (cases[i].length, TRUE, 0);
    g_autoptr (DioDocument) theirs = read_stones (cases[i].length, FALSE, 5);
    guint n_conflicts = 0;
    g_autoptr (DioDocument) merged = branch_merge (base, ours, theirs, &n_conflicts);
    assert_contains (test_list_problems (merged), cases[i].message);
    g_assert_cmpuint (n_conflicts, ==, 1);
  }
}

/* Ours only spells the wheels' link anew, in a way that would be wrong for a further bike. */
static void test_repeat_keeps_its_links (void) {
  g_autoptr (DioDocument) yard = read_yard ();
  g_autoptr (DioDocument) base =
      branch_edit (yard, "delete Watcher override /Bike:0/BikeXf " X " 1");
  g_autoptr (DioDocument) merged = merge_cleanly (
      base,
      "make-unique /Bike:1 Tandem set WheelProbe Target '../../../Bike/Frame/FrameProbe' "
      "link /Tandem/Frame/Wheel:0/WheelProbe Target /Tandem/Frame/FrameProbe "
      "link /Tandem/Frame/Wheel:1/WheelProbe Target /Tandem/Frame/FrameProbe",
      "repeat /Bike:0");
  assert_contains (test_follow (merged, FRONT "WheelProbe", "Target"), "/Bike:1/Frame");
}

/* All that tells the two bikes apart is an override whose target one side has removed. */
static void test_orphan_tells_its_entry (void) {
  static const char *const scripts[] = {
    "repeat /Bike:0/Frame", "reorder /Bike:1 0 remove /Bike:1/Frame override /Bike:1/BikeXf " X " 8"
  };
  g_autoptr (DioDocument) yard = read_yard ();
  g_autoptr (DioDocument) base = branch_edit (yard, "delete Watcher");
  for (guint i = 0; i < 2; i++) {
    g_autoptr (DioDocument) merged = merge_cleanly (base, scripts[i], scripts[1 - i]);
    assert_text (test_get (merged, "/Bike:0/Frame/Wheel:1/WheelProbe", "Value"), "7.0");
    assert_text (test_get (merged, FRONT "WheelProbe", "Value"), "0.0");
    assert_text (test_get (merged, "/Bike:1/BikeXf", X), "8.0");
  }
}

/* The copy of the frame lacks the new component. Only the second bike has an override. */
static void test_copy_outlives_its_parent (void) {
  g_autoptr (DioDocument) yard = read_yard ();
  g_autoptr (DioDocument) base = branch_edit (yard, "delete Watcher");
  g_autoptr (DioDocument) other = branch_edit (base, "add-component Frame test::Probe Bell");
  for (guint i = 0; i < 4; i++) {
    g_autofree char *script =
        g_strdup_printf ("make-unique /Bike:%u Tandem make-unique /Tandem/Frame Spare "
                         "move /Tandem/Spare /Fence remove /Tandem",
                         i / 2);
    g_autoptr (DioDocument) one = branch_edit (base, script);
    guint n_conflicts = 0;
    g_autoptr (DioDocument) merged =
        branch_merge (base, i % 2 == 0 ? one : other, i % 2 == 0 ? other : one, &n_conflicts);
    assert_contains (test_list_problems (merged), "lacks the other’s change of “Bell”");
    g_assert_cmpuint (n_conflicts, ==, 1);
  }
}

/* One side points a spawned template at a post, and the other changes the way there. */
static void test_links_of_spawned (void) {
  /* The script, and what the link is afterwards; NULL for a conflict. */
  static const char *const cases[][2] = {
    { "reorder /Post:1 0", "'../Post:0'" },
    { "rename Post Pole", "'../Pole:1'" },
    { "move /Post:1 /Nest", "'../Nest/Post'" },
    { "remove /Post:0", "'../Post'" },
    { "remove /Post:1" },
  };
  /* clang-format off */
  g_autoptr (DioDocument) base = test_read (
      ENTITY ("Post", TRANSFORM ("PostXf", ""), "")
      ENTITY ("Bird", TRANSFORM ("BirdXf", "") "," PROBE ("Gaze", "'Value': 1.0"), "")
      ENTITY ("Nest", TRANSFORM ("NestXf", "") ", {'Type': 'dio::SpawnerComponent', 'mID': 'Eggs', 'Template': 'Bird'}", "")
      SCENE (ENTRY_WITH ("Post", OVERRIDE ("./PostXf", X, "Float", "Left", "-9.0")) ","
             ENTRY_WITH ("Post", OVERRIDE ("./PostXf", X, "Float", "Right", "9.0")) "," ENTRY ("Nest")));
  /* clang-format on */
  g_autoptr (DioDocument) one = branch_edit (base, "set Gaze Entity '../Post:1'");
  assert_text (test_list_problems (one), "");
  for (gsize i = 0; i < 2 * G_N_ELEMENTS (cases); i++) {
    g_test_message ("%s", cases[i / 2][0]);
    g_autoptr (DioDocument) other = branch_edit (base, cases[i / 2][0]);
    guint n_conflicts = 0;
    g_autoptr (DioDocument) merged =
        branch_merge (base, i % 2 == 0 ? one : other, i % 2 == 0 ? other : one, &n_conflicts);
    g_assert_cmpuint (n_conflicts, ==, cases[i / 2][1] == NULL);
    if (cases[i / 2][1] != NULL) {
      assert_text (test_get (merged, "Gaze", "Entity"), cases[i / 2][1]);
      assert_text (test_list_problems (merged), "");
    }
  }
}

/* What the two sides set a property of a list to, and what the merge has; NULL for a conflict. */
static void test_keys (void) {
#define PART(id, name) "{'Type':'app::Part','mID':'" id "','Name':'" name "'}"
  static const char *const cases[][4] = {
    { "Agents", "[{'Id':1,'N':1},{'Id':2,'N':2},{'Id':3,'N':3}]",
      "[{'Id':3,'N':4},{'Id':1,'N':1},{'Id':2,'N':2}]" },
    { "Agents", "[{'Id':3,'N':1},{'Id':2,'N':2}]",
      "[{'Id':1,'N':1},{'Id':2,'N':2},{'Id':3,'N':3}]" },
    { "Agents", "[{'Id':2,'N':5},{'Id':1,'N':6}]", "[{'Id':1,'N':1},{'Id':2,'N':2},{'Id':4,'N':4}]",
      "[{'Id': 2, 'N': 5}, {'Id': 1, 'N': 6}, {'Id': 4, 'N': 4}]" },
    { "Agents", "[{'Id':2,'N':5},{'Id':1,'N':6}]", "[{'Id':1,'N':7},{'Id':2,'N':2}]" },
    { "Parts", "[" PART ("Ours", "color") "]", "[" PART ("Theirs", "color") "]" },
  };
  g_autoptr (DioDocument) base = test_read ("{'Type': 'app::List', 'mID': 'List', 'Agents': "
                                            "[{'Id': 1, 'N': 1}, {'Id': 2, 'N': 2}], 'Parts': []}");
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *our_script = g_strjoin (" ", "set List", cases[i][0], cases[i][1], NULL);
    g_autofree char *their_script = g_strjoin (" ", "set List", cases[i][0], cases[i][2], NULL);
    g_autoptr (DioDocument) ours = branch_edit (base, our_script);
    g_autoptr (DioDocument) theirs = branch_edit (base, their_script);
    guint n_conflicts = 0;
    g_autoptr (DioDocument) merged = branch_merge (base, ours, theirs, &n_conflicts);
    g_assert_cmpuint (n_conflicts, ==, cases[i][3] == NULL);
    if (cases[i][3] != NULL)
      assert_text (test_get (merged, "List", cases[i][0]), cases[i][3]);
  }
}

/* One side inserts, moves or removes an item, and the other overrides the second. */
static void test_overrides_follow_items (void) {
  static const char *const expected[] = { "[0.0, 1.0, 9.0]", "[9.0, 1.0]", "[9.0]", NULL };
  g_autoptr (DioDocument) base = read_yard ();
  g_autoptr (DioDocument) one = branch_edit (base, "override " REAR "WheelProbe Numbers/1 9");
  for (guint i = 0; i < 2 * G_N_ELEMENTS (expected); i++) {
    g_autoptr (DioDocument) other = branch_new (base);
    const DioSubject probe = { test_find (other, "WheelProbe") };
    g_assert_true (i / 2 == 0   ? dio_edit_insert_item (&probe, "Numbers", 0, NULL, NULL)
                   : i / 2 == 1 ? dio_edit_move_item (&probe, "Numbers", 1, 0, NULL)
                                : dio_edit_remove_item (&probe, "Numbers", i / 2 - 2, NULL));
    guint n_conflicts = 0;
    g_autoptr (DioDocument) merged =
        branch_merge (base, i % 2 == 0 ? one : other, i % 2 == 0 ? other : one, &n_conflicts);
    g_assert_cmpint (n_conflicts > 0, ==, expected[i / 2] == NULL);
    if (expected[i / 2] != NULL)
      assert_text (test_get (merged, REAR "WheelProbe", "Numbers"), expected[i / 2]);
  }
}

/* clang-format off */
#define HALL \
  ENTITY ("Post", TRANSFORM ("PostXf", ""), "") \
  ENTITY ("Guard", PROBE ("Gaze", "'Value': 1.0"), "") \
  ENTITY ("Crowd", "{'Type': 'dio::AgentGroupComponent', 'mID': 'Group', 'AgentTypes': [{'Entity': 'Guard'}]," \
          "'Modules': [{'Type': 'dio::GridLayoutModule', 'mID': 'Grid', 'Rows': 1, 'Columns': 1}]}", "") \
  ENTITY ("Door", TRANSFORM ("DoorXf", "") ", {'Type': 'dio::TriggerComponent', 'mID': 'Mat', 'OnEnter': [" \
          "{'Type': 'dio::DamageAction', 'mID': 'Small', 'Amount': 1.0}, {'Type': 'dio::DamageAction', 'mID': 'Big', 'Amount': 50.0}," \
          "{'Type': 'dio::DamageAction', 'mID': 'Heal', 'Amount': -5.0}]}", "") \
  "{'Type': 'test::Tag', 'mID': 'Tag'}," \
  SCENE (ENTRY_WITH ("Post", OVERRIDE ("./PostXf", X, "Float", "Left", "-9.0")) "," \
         ENTRY_WITH ("Post", OVERRIDE ("./PostXf", X, "Float", "Right", "9.0")) "," ENTRY ("Crowd") "," ENTRY ("Door"))
/* clang-format on */
static const char bind_to_big[] =
    "add-component Door dio::BindingComponent Bond set Bond Component './Mat' set Bond Property "
    "'OnEnter/1/Amount'";

/* One side renames or restructures, and the other adds a reference that is no plain link. */
static void test_declared_references (void) {
  static const DioProperty tag_properties[] = {
    { "Of", .kind = DIO_KIND_STRING, .flags = DIO_PROPERTY_ID }, { 0 }
  };
  /* The two scripts, a property, and what it is afterwards; NULL for a conflict about it. */
  static const char *const cases[][5] = {
    { "rename Post Pole", "set Tag Of 'Post'", "Tag", "Of", "'Pole'" },
    { "delete Small", bind_to_big, "Bond", "Property", "'OnEnter/0/Amount'" },
    { "delete Big", bind_to_big, "Big", "" },
    { "reorder /Post:1 0", "set Gaze Entity '../../Post:1'", "Gaze", "Entity", "'../../Post:0'" },
    { "move /Crowd /Door", "set Gaze Entity '../../Post:1'", "Gaze", "Entity",
      "'../../../Post:1'" },
    { "remove /Post:0", "set Gaze Entity '../../Post:0'", "Gaze", "Entity" },
    { "make-unique /Post:1 Pole", "set Mat Templates ['Post']", "Mat", "Templates" },
    { "rename Post Pole", "set Mat Templates ['Post']", "Mat", "Templates", "['Pole']" },
  };
  g_assert_nonnull (dio_type_register (
      &(DioType){ "test::Tag", .properties = tag_properties, .properties_size = sizeof (char *) },
      NULL));
  g_autoptr (DioDocument) base = test_read (HALL);
  for (gsize i = 0; i < 2 * G_N_ELEMENTS (cases); i++) {
    const char *const *it = cases[i / 2];
    g_test_message ("%s | %s", it[i % 2], it[1 - i % 2]);
    g_autoptr (DioDocument) ours = branch_edit (base, it[i % 2]);
    g_autoptr (DioDocument) theirs = branch_edit (base, it[1 - i % 2]);
    guint n_conflicts = 0;
    g_autoptr (DioDocument) merged = branch_merge (base, ours, theirs, &n_conflicts);
    g_autoptr (GPtrArray) conflicts = dio_document_list_conflicts (merged);
    g_assert_cmpuint (n_conflicts, ==, it[4] == NULL);
    if (it[4] != NULL) {
      assert_text (test_get (merged, it[2], it[3]), it[4]);
    } else {
      g_assert_cmpstr (((DioConflict *) conflicts->pdata[0])->subject, ==, it[2]);
      g_assert_cmpstr (((DioConflict *) conflicts->pdata[0])->property, ==, it[3]);
    }
  }
}

/* The base, ours, theirs, and the result. */
static void check_texts (const char *const texts[4]) {
  g_autoptr (GPtrArray) versions =
      g_ptr_array_new_with_free_func ((GDestroyNotify) dio_document_unref);
  for (guint i = 0; i < 3; i++) {
    g_autofree char *text = g_strdelimit (g_strdup (texts[i]), "'", '"');
    g_ptr_array_add (versions, test_read_text (text));
  }
  guint n_conflicts = 0;
  g_autoptr (DioDocument) merged =
      branch_merge (versions->pdata[0], versions->pdata[1], versions->pdata[2], &n_conflicts);
  assert_text (g_strdelimit (test_get_text (merged), "\"", '\''), texts[3]);
}

static void test_text_stays (void) {
  static const char *const texts[] = {
    "{'Objects': [\r\n"
    "\t{'Type': 'a', 'mID': 'A', 'x': 1,   'y': 2e0}, // one\r\n"
    "\t{\r\n\t\t'Type': 'b', 'mID': 'B',\r\n\t\t'list': [1, 2,],\r\n\t\t'gone': 0\r\n\t}\r\n]}\r\n",

    "{'Objects': [\r\n"
    "\t{'Type': 'a', 'mID': 'A', 'x': 5.50,   'y': 2e0}, // one\r\n"
    "\t{\r\n\t\t'Type': 'b', 'mID': 'B',\r\n\t\t'list': [1, 2,],\r\n\t\t'gone': 0\r\n\t}\r\n]}\r\n",

    /* Another indentation, line ending and order. */
    "{'Objects': [\n"
    "  {'Type': 'a', 'mID': 'A', 'y': 3.000, 'x': 1.0}, // one, checked\n"
    "  {\n    'Type': 'b', 'mID': 'B',\n    'list': [0, 1, 2]\n  },\n"
    "  {\n    'Type': 'c',\n    'mID': '\\u0043'\n  }\n]}\n",

    "{'Objects': [\r\n"
    "\t{'Type': 'a', 'mID': 'A', 'x': 5.50,   'y': 3.000}, // one, checked\r\n"
    "\t{\r\n\t\t'Type': 'b', 'mID': 'B',\r\n\t\t'list': [0, 1, 2,]\r\n\t},\r\n"
    "\t{\r\n\t\t'Type': 'c',\r\n\t\t'mID': '\\u0043'\r\n\t}\r\n]}\r\n",
  };
  check_texts (texts);
}

static void test_our_lines_stay (void) {
#define INDENTED(n, x, more)                                                                       \
  "{" n "  'Objects': [" n "    {" n "      'Type': 'a'," n "      'mID': 'A'," n                  \
  "      'x': " x n "    }" more n "  ]" n "}"
#define ADDED(n)                                                                                   \
  "," n "    {" n "      'Type': 'b'," n "      'mID': 'http://B  b'," n "      'y': [" n          \
  "        1," n "        2" n "      ]" n "    }"
  static const char *const cases[][2] = {
    { "{'Objects': [{'Type': 'a', 'mID': 'A', 'x': 2}]}\n",
      "{'Objects': [{'Type': 'a', 'mID': 'A', 'x': 2}, "
      "{'Type': 'b', 'mID': 'http://B  b', 'y': [1, 2]}]}\n" },
    { "{'Objects':[{'Type':'a','mID':'A','x':2}]}",
      "{'Objects':[{'Type':'a','mID':'A','x':2},{'Type':'b','mID':'http://B  b','y':[1,2]}]}" },
    { INDENTED ("\r", "2", ""), INDENTED ("\r", "2", ADDED ("\r")) },
    { INDENTED ("\n", "2", ""), INDENTED ("\n", "2", ADDED ("\n")) },
  };
  static const char *const theirs[] = { INDENTED ("\n", "1", ADDED ("\n")),
                                        INDENTED ("\r", "1", ADDED ("\r")) };
  for (gsize i = 0; i < 2 * G_N_ELEMENTS (cases); i++)
    check_texts ((const char *const[]){ INDENTED ("\n", "1", ""), cases[i / 2][0], theirs[i % 2],
                                        cases[i / 2][1] });
  /* A comment needs its line break, and the record of a conflict takes ours. */
  check_texts (
      (const char *const[]){ INDENTED ("\n", "1", ""), cases[0][0], INDENTED ("\n", "1 // one", ""),
                             "{'Objects': [{'Type': 'a', 'mID': 'A', 'x': 2 // one\n}]}\n" });
  check_texts ((const char *const[]){
      INDENTED ("\r", "1", ""), INDENTED ("\r", "2", ""), INDENTED ("\r", "3", ""),
      INDENTED ("\r",
                "2,\r      'dio::Conflicts': [\r        {\r          'Kind': 'Value',\r"
                "          'Property': 'x',\r          'Base': 1,\r          'Ours': 2,\r"
                "          'Theirs': 3\r        }\r      ]",
                "") });
}

static DioDocument *change_file (const char *path, const char *script) {
  g_autoptr (DioDocument) other = dio_document_open (path, NULL);
  g_assert_true (branch_try (other, script, NULL) && dio_document_save (other, NULL, NULL));
  return dio_document_open (path, NULL);
}

static void test_changed_file (void) {
  g_autofree char *path = g_build_filename (test_get_folder (), "yard.json", NULL);
  g_autoptr (DioDocument) document = read_yard ();
  g_assert_true (dio_document_save (document, path, NULL));
  g_autoptr (DioScene) scene = dio_scene_new (document, NULL);
  g_autoptr (DioPlace) place = test_place (document, "/Bike:1/Frame/Wheel:1");
  const DioEntity wheel = dio_scene_find_entity (scene, place);
  const DioObject *wood = test_find (document, "Wood");

  g_autoptr (DioDocument) first = change_file (path, "group Wood Shelf add-child Scene Bike 0");
  g_autoptr (GError) error = NULL;
  g_assert_false (dio_document_save (document, NULL, &error));
  g_assert_error (error, DIO_ERROR, DIO_ERROR_CHANGED);
  dio_document_reload (document, first);
  g_autofree char *reloaded = test_get_text (first);
  assert_text (test_get_text (document), reloaded);
  g_assert_false (dio_document_is_modified (document));
  g_assert_true (test_find (document, "Wood") == wood);
  assert_text (dio_entity_get_path (scene, wheel), "/Bike:2/Frame/Wheel:1");

  g_assert_true (branch_try (document, "set Steel Size 3", NULL));
  g_autoptr (DioDocument) second = change_file (path, "rename Steel Iron");
  guint n_conflicts = 0;
  g_assert_true (dio_document_merge_file (document, second, &n_conflicts, NULL));
  assert_text (test_get (document, "Iron", "Size"), "3.0");
  /* What it was at the last reload is no longer what the file holds. */
  g_assert_true (dio_document_undo (document) && dio_document_undo (document));
  assert_text (test_get_text (document), reloaded);
  g_assert_true (dio_document_is_modified (document));
  g_assert_true (dio_document_save (document, NULL, NULL));
}

#define BACK_WHEEL "/Bike:1/Frame/Wheel:0"
#define FRONT_WHEEL "/Bike:1/Frame/Wheel:1"
#define OLD_WHEEL "/Bike:0/Frame/Wheel:1"

/* One wheel has a name, and a variant of the fence has dropped its gate and added a post. The
 * watcher, which has one instance, has two children. */
static DioDocument *read_varied_yard (void) {
  g_autoptr (DioDocument) yard = read_yard ();
  return branch_edit (yard,
                      "add-child Watcher Gate end add-child Watcher Post end name " OLD_WHEEL
                      " Old variant Wheel Spoked variant Fence Hedge "
                      "add-child Hedge Post end add-child Scene Hedge end remove /Hedge/Gate");
}

static void test_diff_of_variants (void) {
  static const char *const cases[][2] = {
    { "name " FRONT_WHEEL " Fore", "changed " FRONT_WHEEL ", Name: 'Wheel' → 'Fore'\n" },
    { "name " OLD_WHEEL " New", "changed " OLD_WHEEL ", Name: 'Old' → 'New'\n" },
    { "revert-own " OLD_WHEEL, "changed " OLD_WHEEL ", Name: 'Old' → 'Wheel'\n" },
    { "revert-own " OLD_WHEEL " name " OLD_WHEEL " Old", "" },
    { "add-own-component " FRONT_WHEEL " test::Probe Bell",
      "added   Bell: test::Probe in " FRONT_WHEEL "\n" },
    { "add-own-child " FRONT_WHEEL " Post", "added   " FRONT_WHEEL "/Post\n" },
    { "add-own-child " OLD_WHEEL " Post", "added   " OLD_WHEEL "/Post\n" },
    { "remove-own " FRONT_WHEEL "/WheelXf", "removed " FRONT_WHEEL "/WheelXf\n" },
    { "remove-own /Fence/Post:1", "removed /Fence/Post:1\n" },
    { "remove /Hedge/Post:0", "removed Hedge/Post:0\n" },
    { "switch /Fence/Gate Post", "changed /Fence/Post:0: Gate → Post\n" },
    { "add-child Frame Wheel 0", "added   Frame/Wheel:0\n" },
    { "rename Wheel Rim", "renamed Wheel → Rim\n" },
    { "variant Gate Door", "added   Door: dio::Variant\n" },
  };
  g_autoptr (DioDocument) base = read_varied_yard ();
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (DioDocument) edited = branch_edit (base, cases[i][0]);
    assert_text (branch_diff (base, edited), cases[i][1]);
  }
}

/* An instance's differences go into a variant, to another parent, or to a second instance too. */
static void test_diff_of_carried_differences (void) {
  static const char *const cases[][2] = {
    { "keep-as-variant " OLD_WHEEL " Old", "added   /Bike:0/Frame/FrameProbe, Entity: './Old'\n"
                                           "moved   Bell: " OLD_WHEEL " → Old\n"
                                           "added   Old: dio::Variant\n"
                                           "moved   Old/Post: " OLD_WHEEL " → Old\n"
                                           "changed /Bike:0/Frame/Old: Wheel → Old\n" },
    { "move /Fence /Watcher", "moved   Watcher/Fence: Scene → Watcher\n" },
  };
  g_autoptr (DioDocument) yard = read_varied_yard ();
  g_autoptr (DioDocument) base =
      branch_edit (yard, "add-own-child " OLD_WHEEL " Post "
                         "add-own-component " OLD_WHEEL
                         " test::Probe Bell name /Fence Border add-own-child /Fence Gate "
                         "add-own-component /Fence test::Probe Latch");
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (DioDocument) edited = branch_edit (base, cases[i][0]);
    assert_text (branch_diff (base, edited), cases[i][1]);
  }
  const DioObject *layer = dio_object_get_owner (dio_document_find (base, "Latch"));
  g_autofree char *share = g_strdup_printf ("add-child Scene %s end", dio_object_get_id (layer));
  g_autoptr (DioDocument) shared = branch_edit (base, share);
  assert_text (branch_diff (base, shared), "added   /Fence:1\n"
                                           "changed /Fence:1, Name: 'Fence' → 'Border'\n"
                                           "added   /Fence:1/Latch\n"
                                           "added   /Fence:1/Gate:1\n");
  g_autoptr (DioDocument) reverted = branch_edit (shared, "revert-own /Fence:1");
  assert_text (branch_diff (shared, reverted), "changed /Fence:1, Name: 'Border' → 'Fence'\n"
                                               "removed /Fence:1/Latch\n"
                                               "removed /Fence:1/Gate:1\n");
}

static const CleanCase clean_variant_cases[] = {
  /* Different instances. */
  { "name /Fence Border", "name /Watcher Guard" },
  { "name " BACK_WHEEL " Hind", "name " FRONT_WHEEL " Fore" },
  { "name /Bike:1 Racer", "add-own-child " FRONT_WHEEL " Post" },
  { "remove-own /Fence/Post:0", "name /Fence/Post:1 Corner" },
  { "revert-own " OLD_WHEEL, "name /Bike:0/Frame/Wheel:0 Hind" },
  { "revert-own " OLD_WHEEL, "name /Bike:0 Racer" },
  { "switch " BACK_WHEEL " Spoked", "name " FRONT_WHEEL " Fore", "name /Bike:1/Frame/Wheel Fore" },
  /* One instance. */
  { "name " FRONT_WHEEL " Fore", "add-own-component " FRONT_WHEEL " test::Probe Bell" },
  { "name " FRONT_WHEEL " Fore", "name " FRONT_WHEEL " Fore set Steel Size 3" },
  { "add-own-child /Fence Post", "remove-own /Fence/FenceProbe" },
  { "remove-own /Fence/Gate", "remove-own /Fence/Post:1" },
  { "name " OLD_WHEEL " New", "add-own-child " OLD_WHEEL " Gate" },
  { "revert-own " OLD_WHEEL " name " OLD_WHEEL " New", "add-own-child " OLD_WHEEL " Gate" },
  { "revert-own " OLD_WHEEL, "add-own-component " OLD_WHEEL " test::Probe Bell" },
  /* The window keeps a difference in the template around the instance. */
  { "name-inside /Bike:1 Racer", "add-child-inside /Bike:1 Post" },
  { "name-inside /Watcher/Gate Door", "name-inside /Watcher/Post Corner" },
  { "name-inside /Watcher/Gate Door", "add-child-inside /Watcher/Post Gate" },
  { "name-inside /Watcher/Post Corner", "add-child-inside /Watcher/Post Gate" },
  { "name-inside /Watcher/Post Corner", "add-own-child /Watcher/Post Gate" },
  { "add-child-inside /Watcher/Post Gate", "name /Watcher/Post Corner" },
  /* A difference, and an override, a link or an edit of a base. */
  { "name " FRONT_WHEEL " Fore", "override " FRONT "WheelProbe Value 3" },
  { "name /Fence Border", "override /Fence/FenceProbe Value 3" },
  { "name " FRONT_WHEEL " Fore", "link /Watcher/Eye Entity " FRONT_WHEEL },
  { "add-own-child /Fence Post", "link /Watcher/Eye Entity /Fence/Post:1" },
  { "add-own-child /Fence Gate", "link /Watcher/Eye Entity /Fence/Gate",
    "link /Watcher/Eye Entity /Fence/Gate:0" },
  { "remove-own /Fence/Post:0", "override /Fence/Post:1/PostXf " X " 3" },
  { "remove-own " FRONT_WHEEL "/WheelXf", "set WheelXf Properties/Translate/y 3" },
  { "add-own-child " FRONT_WHEEL " Post",
    "add-component Wheel test::Probe Bell add-child Wheel Gate 0" },
  { "switch " BACK_WHEEL " Spoked", "override " FRONT "WheelProbe Value 3",
    "override /Bike:1/Frame/Wheel/WheelProbe Value 3" },
  { "switch " BACK_WHEEL " Spoked", "override " REAR "WheelProbe Value 3",
    "override /Bike:1/Frame/Spoked/WheelProbe Value 3" },
  { "name /Hedge/Post:2 Last", "add-component Hedge test::Probe Bell" },
  /* The instance gets another path. */
  { "add-child Frame Wheel 0", "name " FRONT_WHEEL " Fore", "name /Bike:1/Frame/Wheel:2 Fore" },
  { "add-child Frame Wheel 0", "name " OLD_WHEEL " New", "name /Bike:0/Frame/Wheel:2 New" },
  { "reorder " BACK_WHEEL " 1", "add-own-child " FRONT_WHEEL " Post",
    "add-own-child " BACK_WHEEL " Post" },
  { "add-child Scene Bike 0", "name " FRONT_WHEEL " Fore", "name /Bike:2/Frame/Wheel:1 Fore" },
  { "rename Wheel Rim", "name " FRONT_WHEEL " Fore", "name /Bike:1/Frame/Rim:1 Fore" },
  { "rename FenceProbe Lock", "remove-own /Fence/FenceProbe", "remove-own /Fence/Lock" },
  { "add-child Fence Post 0", "override /Hedge/Post:2/PostXf " X " 3",
    "override /Hedge/Post:3/PostXf " X " 3" },
  { "add-child Fence Post 0", "add-own-child /Fence Post override /Fence/Post:2/PostXf " X " 3",
    "add-own-child /Fence Post override /Fence/Post:3/PostXf " X " 3" },
  /* What one side drops from an instance, the other takes from the template. */
  { "remove /Fence/Gate", "remove-own /Fence/Gate", "" },
  { "delete FenceProbe", "remove-own /Fence/FenceProbe", "" },
};

static void test_clean_variants (void) {
  g_autoptr (DioDocument) base = read_varied_yard ();
  check_clean (base, clean_variant_cases, G_N_ELEMENTS (clean_variant_cases));
}

static void test_conflicts_of_variants (void) {
  static const ConflictCase cases[] = {
    AS_EITHER ("name " FRONT_WHEEL " Fore", "name " FRONT_WHEEL " Lead", FRONT_WHEEL ", Name"),
    AS_EITHER ("name " OLD_WHEEL " New", "name " OLD_WHEEL " Worn",
               "ours is \"New\", theirs is \"Worn\""),
    AS_EITHER ("remove /Fence/Gate", "name /Fence/Gate Door", "ours removed it"),
    AS_EITHER ("remove /Fence", "name /Fence/Gate Door", "ours removed it"),
    AS_EITHER ("remove-own /Fence/Gate", "name /Fence/Gate Door", "ours removed it"),
    { "revert-own " OLD_WHEEL,
      "name " OLD_WHEEL " New",
      OLD_WHEEL ", Name",
      { "revert-own " OLD_WHEEL, "name " OLD_WHEEL " New" } },
    { "remove /Hedge/Post:0", "add-child Scene Hedge end name /Hedge:1/Post:0 Corner",
      "ours removed it" },
    { "make-unique " OLD_WHEEL " Rim", "add-component Wheel test::Probe Bell",
      "lacks the other’s change" },
    { "remove /Bike:0", "name " OLD_WHEEL " New", "ours removed it" },
    { "add-own-component " BACK_WHEEL " test::Probe Bell",
      "add-own-component " FRONT_WHEEL " test::Probe Bell",
      "each side called another object “Bell”" },
    { "add-child Fence Post end", "name /Fence/Post:1 Corner", "cannot tell equal siblings apart" },
    { "move /Fence/Gate /Bike:0", "name /Fence/Gate Door", "merge conflict" },
    { "move /Fence/Gate /", "name /Fence/Gate Door", "so it is now /Gate" },
  };
  g_autoptr (DioDocument) base = read_varied_yard ();
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    check_conflict (base, &cases[i]);
}

/* The unnamed variants on the way down to it go or stay with the instance. */
static void test_removal_of_what_differs (void) {
  static const char *const cases[][2] = {
    { "remove /Bike:0", "name " OLD_WHEEL " New" },
    { "remove /Bike:0/Frame/Wheel:1", "name " OLD_WHEEL " New" },
    { "remove-own /Bike:0/Frame", "add-own-child " OLD_WHEEL " Gate" },
    { "remove-own " OLD_WHEEL, "name " OLD_WHEEL " New" },
    { "remove /Bike:0", "add-own-component " OLD_WHEEL " test::Probe Bell" },
  };
  g_autoptr (DioDocument) base = read_varied_yard ();
  for (gsize i = 0; i < 2 * G_N_ELEMENTS (cases); i++) {
    g_test_message ("%s | %s", cases[i / 2][0], cases[i / 2][1]);
    g_autoptr (DioDocument) ours = branch_edit (base, cases[i / 2][0]);
    g_autoptr (DioDocument) theirs = branch_edit (base, cases[i / 2][1]);
    guint n_conflicts = 0;
    g_autoptr (DioDocument) merged = branch_merge (base, ours, theirs, &n_conflicts);
    g_assert_cmpuint (n_conflicts, ==, 1);
    branch_resolve (merged, i % 2);
    assert_text (branch_diff (i % 2 == 0 ? ours : theirs, merged), "");
  }
}

/* The instance is back in its old place, and the conflict tells where else it is. */
static void test_conflict_tells_what_it_became (void) {
  static const char *const cases[][2] = {
    { "move /Fence/Gate /", "\"Became\": \"/Gate\"" },
    { "keep-as-variant /Fence/Gate Door", "\"Became\": \"/Fence/Door\"" },
    { "remove /Fence/Gate", NULL },
  };
  g_autoptr (DioDocument) base = read_yard ();
  g_autoptr (DioDocument) ours = branch_edit (base, "name /Fence/Gate Entry");
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (DioDocument) theirs = branch_edit (base, cases[i][0]);
    guint n_conflicts = 0;
    g_autoptr (DioDocument) merged = branch_merge (base, ours, theirs, &n_conflicts);
    g_assert_cmpuint (n_conflicts, ==, 1);
    g_autofree char *text = test_get_text (merged);
    if (cases[i][1] != NULL)
      assert_contains (g_strdup (text), cases[i][1]);
    else
      g_assert_null (strstr (text, "Became"));
    branch_resolve (merged, 1);
    assert_text (branch_diff (theirs, merged), "");
  }
}

static void test_use_of_what_is_dropped (void) {
  static const char *const cases[][2] = {
    { "remove-own /Fence/Gate", "link /Watcher/Eye Entity /Fence/Gate" },
    { "remove-own /Fence/FenceProbe", "override /Fence/FenceProbe Value 3" },
    /* The probe that comes back links to that wheel. */
    { "remove-own " FRONT_WHEEL, "revert-own /Bike:1/Frame" },
  };
  g_autoptr (DioDocument) yard = read_varied_yard ();
  g_autoptr (DioDocument) base = branch_edit (yard, "remove-own /Bike:1/Frame/FrameProbe");
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (DioDocument) ours = branch_edit (base, cases[i][0]);
    g_autoptr (DioDocument) theirs = branch_edit (base, cases[i][1]);
    guint n_conflicts = 0;
    g_autoptr (DioDocument) merged = branch_merge (base, ours, theirs, &n_conflicts);
    g_assert_cmpuint (n_conflicts, ==, 1);
    assert_contains (test_list_problems (merged), "together they make an error");
  }
}

/* The instances of a template's variants get its overrides too, so a new one lacks them. */
static void test_overrides_go_to_varied_entries (void) {
  g_autoptr (DioDocument) yard = read_varied_yard ();
  g_autoptr (DioDocument) base = branch_edit (yard, "remove-own " BACK_WHEEL "/WheelXf");
  g_autoptr (DioDocument) repaired = branch_edit (base, "repair Frame");
  g_autofree char *expected = branch_describe (base);
  assert_text (branch_describe (repaired), expected);
  assert_contains (branch_diff (base, repaired), "removed Frame/Wheel:1/WheelXf");
  check_conflict (base, &(ConflictCase){ "repair Frame", "add-own-child /Bike:0 Frame",
                                         "lacks what the other changed" });
}

#define VARIANT(id, base, more)                                                                    \
  "{'Type': 'dio::Variant', 'mID': '" id "', 'Base': '" base "'" more "},"
#define UNNAMED ", 'Unnamed': true"

/* Each of these is compared with, merged with and reloaded as each other. */
static void test_broken_variants (void) {
  /* clang-format off */
  static const char *const variants[] = {
    VARIANT ("A", "Wheel", UNNAMED ", 'Name': 'One'") VARIANT ("B", "Frame", ", 'ChangedChildren': [{'Child': './Wheel:1', 'Entity': 'A'}]"),
    VARIANT ("A", "Missing", UNNAMED ", 'Children': ['Wheel']") VARIANT ("B", "", ", 'ChangedChildren': [{'Child': './Wheel', 'Entity': 'A'}]"),
    VARIANT ("A", "B", UNNAMED ", 'Children': ['B']") VARIANT ("B", "A", UNNAMED ", 'Children': ['A']"),
    VARIANT ("A", "A", UNNAMED) VARIANT ("B", "Steel", ", 'DroppedComponents': ['Steel', 3, 'Gone']"),
    VARIANT ("A", "Frame", UNNAMED ", 'ChangedChildren': [{'Child': './Wheel:0', 'Entity': 'A'}, {'Child': './Wheel:0'}]")
    VARIANT ("B", "Frame", ", 'ChangedChildren': [7, {}, {'Child': '../Wheel:1/X', 'Entity': 4}, {'Child': './Wheel:1', 'Entity': 'Steel'}]"),
    VARIANT ("A", "Wheel", UNNAMED ", 'ChangedChildren': 3, 'Children': {}, 'DroppedComponents': {'a': 'b'}") VARIANT ("A", "Frame", UNNAMED),
    ENTITY ("A", "", "'B'") THING ("B", ""),
  };
  /* clang-format on */
  DioDocument *documents[G_N_ELEMENTS (variants)];
  const gsize length = G_N_ELEMENTS (variants);
  for (gsize i = 0; i < length; i++) {
    g_autofree char *text =
        g_strconcat (variants[i], ENTITY ("Cart", "", "'A', 'B', 'A'") GARAGE, NULL);
    g_autoptr (DioDocument) document = test_read (text);
    documents[i] = branch_edit (document, "add-child Scene Cart end");
  }
  for (gsize i = 0; i < length * length; i++) {
    DioDocument *base = documents[i / length], *ours = documents[i % length];
    g_autofree char *differences = branch_diff (base, ours);
    g_assert_cmpint (*differences == '\0', ==, base == ours);
    g_autoptr (DioDocument) reloaded = branch_new (base);
    dio_edit_take_text (reloaded, ours, "Reload");
    assert_text (branch_diff (ours, reloaded), "");
    for (gsize j = 0; j < length; j++) {
      guint n_conflicts = 0;
      g_autoptr (DioDocument) merged = branch_merge (base, ours, documents[j], &n_conflicts);
      g_autoptr (GPtrArray) conflicts = dio_document_list_conflicts (merged);
      g_assert_cmpuint (conflicts->len, ==, n_conflicts);
      branch_resolve (merged, j % 2);
    }
  }
  for (gsize i = 0; i < length; i++)
    dio_document_unref (documents[i]);
}

int main (int argc, char **argv) {
  test_init (&argc, &argv);
  g_test_add_func ("/merge/diff", test_diff);
  g_test_add_func ("/merge/spelling-is-no-difference", test_spelling_is_no_difference);
  g_test_add_func ("/merge/clean", test_clean);
  g_test_add_func ("/merge/two-instances-at-one-place", test_two_instances_at_one_place);
  g_test_add_func ("/merge/conflicts", test_conflicts);
  g_test_add_func ("/merge/new-errors-are-conflicts", test_new_errors_are_conflicts);
  g_test_add_func ("/merge/missed-changes-are-conflicts", test_missed_changes_are_conflicts);
  g_test_add_func ("/merge/revert-of-the-last-copy", test_revert_of_the_last_copy);
  g_test_add_func ("/merge/replaced-component", test_replaced_component);
  g_test_add_func ("/merge/two-moves", test_two_moves);
  g_test_add_func ("/merge/two-copies", test_two_copies);
  g_test_add_func ("/merge/ids-move-on", test_ids_move_on);
  g_test_add_func ("/merge/reverted-override-moves", test_reverted_override_moves);
  g_test_add_func ("/merge/duplicate-stays-behind", test_duplicate_stays_behind);
  g_test_add_func ("/merge/links-disagree", test_links_disagree);
  g_test_add_func ("/merge/two-swaps", test_two_swaps);
  g_test_add_func ("/merge/many-copies", test_many_copies);
  g_test_add_func ("/merge/repeat-keeps-its-links", test_repeat_keeps_its_links);
  g_test_add_func ("/merge/orphan-tells-its-entry", test_orphan_tells_its_entry);
  g_test_add_func ("/merge/copy-outlives-its-parent", test_copy_outlives_its_parent);
  g_test_add_func ("/merge/links-of-spawned", test_links_of_spawned);
  g_test_add_func ("/merge/keys", test_keys);
  g_test_add_func ("/merge/overrides-follow-items", test_overrides_follow_items);
  g_test_add_func ("/merge/declared-references", test_declared_references);
  g_test_add_func ("/merge/diff-of-variants", test_diff_of_variants);
  g_test_add_func ("/merge/diff-of-carried-differences", test_diff_of_carried_differences);
  g_test_add_func ("/merge/clean-variants", test_clean_variants);
  g_test_add_func ("/merge/conflicts-of-variants", test_conflicts_of_variants);
  g_test_add_func ("/merge/use-of-what-is-dropped", test_use_of_what_is_dropped);
  g_test_add_func ("/merge/overrides-go-to-varied-entries", test_overrides_go_to_varied_entries);
  g_test_add_func ("/merge/removal-of-what-differs", test_removal_of_what_differs);
  g_test_add_func ("/merge/conflict-tells-what-it-became", test_conflict_tells_what_it_became);
  g_test_add_func ("/merge/broken-variants", test_broken_variants);
  g_test_add_func ("/merge/text-stays", test_text_stays);
  g_test_add_func ("/merge/our-lines-stay", test_our_lines_stay);
  g_test_add_func ("/merge/changed-file", test_changed_file);
  return g_test_run ();
}
