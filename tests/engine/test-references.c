/* What descriptions declare follows every edit: links of what is spawned, property paths, lists of
 * templates and IDs held as text. */
#include "crowds/bake-internal.h"
#include "edits/edits-internal.h"
#include "fixtures.h"
#include "support.h"

#define PART(type, id, members) "{'Type': 'dio::" type "', 'mID': '" id "', " members "}"
#define THING_AT(id, components) ENTITY (id, TRANSFORM (id "Xf", "") "," components, "")
#define PLAIN(id) ENTITY (id, TRANSFORM (id "Xf", ""), "")
#define LOOKER(id, target)                                                                         \
  THING_AT (id, PART ("LookAtComponent", id "Gaze", "'Target': '" target "'"))
#define NEST(id, what, more)                                                                       \
  THING_AT (id, PART ("SpawnerComponent", id "Sp", "'Template': '" what "', 'Burst': 1" more))
#define GRID(id) PART ("GridLayoutModule", id, "'Rows': 1, 'Columns': 1")
#define GROUP(id, what, modules)                                                                   \
  PART ("AgentGroupComponent", id,                                                                 \
        "'AgentTypes': [{'Entity': '" what "'}], 'Modules': [" modules "]")
#define CROWD(id, what) THING_AT (id, GROUP (id "Group", what, GRID (id "Grid")))
#define DAMAGE(id) PART ("DamageAction", id, "")
#define MAT                                                                                        \
  PART ("TriggerComponent", "Mat",                                                                 \
        "'OnEnter': [" DAMAGE ("Small") "," DAMAGE ("Big") "," DAMAGE ("Heal") "]")
#define BINDING(id, target, property)                                                              \
  PART ("BindingComponent", id,                                                                    \
        "'Signal': '/a', 'Component': '" target "', 'Property': '" property "'")

static char *take_notes (DioDocument *document) {
  g_autoptr (GPtrArray) notes = dio_document_take_notes (document);
  return test_format_problems (notes, document);
}

static void keep_quiet (DioScene *scene, DioInstance source, DioLogLevel level, const char *message,
                        gpointer user_data) {
}

/* The entities that the template's instances link to after two frames, in the order of the tree. */
static char *follow_in_play (DioDocument *document, const char *template) {
  g_autoptr (DioScene) scene = dio_scene_new (document, NULL);
  dio_scene_set_log_func (scene, keep_quiet, NULL);
  dio_scene_start (scene);
  dio_scene_step (scene, 0.1);
  dio_scene_step (scene, 0.1);
  g_autoptr (GArray) entities = dio_scene_list_named (scene, template);
  GString *out = g_string_new (NULL);
  for (guint i = 0; i < entities->len; i++) {
    g_autoptr (GArray) links = dio_instance_list_links (
        scene, dio_entity_get_component (scene, g_array_index (entities, DioEntity, i), 1));
    g_autofree char *path = dio_entity_get_path (scene, g_array_index (links, DioLink, 0).entity);
    g_string_append_printf (out, "%s%s", i > 0 ? " " : "", *path != '\0' ? path : "?");
  }
  return g_string_free (out, FALSE);
}

static gboolean move (DioDocument *document, const char *path, const char *parent, guint position,
                      GError **error) {
  g_autoptr (GPtrArray) places = test_places (document, path);
  g_autoptr (DioPlace) place = test_place (document, parent);
  g_autoptr (GPtrArray) moved = dio_edit_move (places, place, position, error);
  return moved != NULL;
}

static gboolean move_component (DioDocument *document, const char *id, const char *entity,
                                GError **error) {
  return dio_edit_move_component (test_find (document, id), test_find (document, entity), error) !=
         NULL;
}

static void repeat (DioDocument *document, const char *path) {
  g_autoptr (GPtrArray) places = test_places (document, path);
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) copies = dio_edit_repeat (places, &error);
  g_assert_no_error (error);
}

static gboolean add_child (DioDocument *document, const char *parent, const char *child,
                           GError **error) {
  return dio_edit_add_child (test_find (document, parent), test_find (document, child), DIO_END,
                             error);
}

static void make_unique (DioDocument *document, const char *path, const char *id) {
  g_autoptr (DioPlace) place = test_place (document, path);
  g_assert_nonnull (dio_edit_make_unique (place, id, NULL));
}

static char *list_uses (DioDocument *document, const char *id) {
  g_autoptr (GPtrArray) uses = dio_object_list_uses (test_find (document, id));
  GString *out = g_string_new (NULL);
  for (guint i = 0; i < uses->len; i++) {
    const DioUse *use = uses->pdata[i];
    g_string_append_printf (out, "%s%s.%s", i > 0 ? " " : "", dio_object_get_id (use->object),
                            use->property);
  }
  return g_string_free (out, FALSE);
}

static void test_paths_take_dots (void) {
  g_autoptr (DioDocument) document =
      test_read (PLAIN ("Wheel") ENTITY ("Cart", "", "'Wheel', 'Wheel'") SCENE (ENTRY ("Cart")));
  g_autoptr (DioScene) scene = dio_scene_new (document, NULL);
  for (guint spawned = 0; spawned < 2; spawned++) {
    assert_text (dio_entity_get_path (scene, dio_scene_find_path (scene, "/Cart/Wheel:1/..", NULL)),
                 "/Cart");
    g_assert_true (DIO_HANDLE_IS_SET (
        dio_scene_find_component (scene, "/Cart/./Wheel:0/../Wheel:1/WheelXf", NULL)));
    g_assert_false (DIO_HANDLE_IS_SET (dio_scene_find_path (scene, "/Cart/../..", NULL)));
    dio_scene_spawn (scene, test_find (document, "Wheel"), NULL, NULL);
  }
}

static void test_agents_keep_their_target (void) {
  g_autoptr (DioDocument) document = test_read (
      PLAIN ("Post") PLAIN ("Rig") LOOKER ("Guard", "../../Post:1") CROWD ("Crowd", "Guard")
          SCENE (ENTRY ("Post") "," ENTRY ("Post") "," ENTRY ("Crowd") "," ENTRY ("Rig")));
  g_assert_true (move (document, "/Post:1", "/", 0, NULL));
  assert_text (follow_in_play (document, "Guard"), "/Post:0");
  repeat (document, "/Crowd");
  g_assert_true (move (document, "/Crowd:1", "/Rig", 0, NULL));
  assert_text (follow_in_play (document, "Guard"), "/Post:0 /Post:0");
  g_assert_true (move (document, "/Post:0", "/Rig", 0, NULL));
  make_unique (document, "/Rig/Post", "Pole");
  assert_text (follow_in_play (document, "Guard"), "/Rig/Pole /Rig/Pole");
  assert_text (test_list_problems (document), "");
}

static void test_agents_follow_their_group (void) {
  g_autoptr (DioDocument) document = test_read (
      PLAIN ("Post") PLAIN ("Deep") ENTITY ("Rig", "", "'Deep'") LOOKER ("Guard", "../../Post:1")
          CROWD ("Crowd", "Guard")
              SCENE (ENTRY ("Post") "," ENTRY ("Post") "," ENTRY ("Crowd") "," ENTRY ("Rig")));
  g_assert_true (move_component (document, "CrowdGroup", "Deep", NULL));
  assert_text (follow_in_play (document, "Guard"), "/Post:1");
  g_autoptr (GError) error = NULL;
  g_assert_false (add_child (document, "Guard", "Rig", &error));
  assert_contains (g_strdup (error->message), "inside its own agent");
}

/* The guard is made by `maker`, in the yard. From most places, "../../Post:1" is another post. */
static DioDocument *read_guarded_yard (const char *maker, const char *more) {
  /* clang-format off */
  g_autofree char *text = g_strdup_printf (
      PLAIN ("Post") PLAIN ("Lamp") PLAIN ("Dog") CROWD ("Pack", "Dog")
      LOOKER ("Head", "../../../Post:1")
      ENTITY ("Guard", TRANSFORM ("GuardXf", "") ","
              PART ("LookAtComponent", "GuardGaze", "'Target': '../../Post:1'"), "'Head'")
      "%s" ENTITY ("Yard", "", "'Post', 'Post', 'Maker'")
      SCENE (ENTRY ("Post") "," ENTRY ("Post") "," ENTRY ("Yard") "," ENTRY ("Lamp") ","
             ENTRY ("Pack") "%s"), maker, more);
  /* clang-format on */
  return test_read (text);
}

static void test_moves_out_of_what_is_made (void) {
  static const char *const makers[] = { CROWD ("Maker", "Guard"),
                                        NEST ("Maker", "Guard", ", 'Parent': '.'") };
  for (gsize i = 0; i < G_N_ELEMENTS (makers); i++) {
    g_autoptr (DioDocument) document = read_guarded_yard (makers[i], "");
    assert_text (follow_in_play (document, "Guard"), "/Yard/Post:1");
    g_assert_true (move_component (document, "GuardGaze", "Maker", NULL));
    assert_text (test_follow (document, "/Yard/Maker/GuardGaze", "Target"), "/Yard/Post:1");
    g_assert_true (dio_document_undo (document));
    g_assert_true (move_component (document, "HeadGaze", "Lamp", NULL));
    assert_text (test_follow (document, "/Lamp/HeadGaze", "Target"), "/Yard/Post:1");
    g_assert_true (dio_document_undo (document));

    g_autoptr (DioPlace) guard = dio_place_new (test_find (document, "Guard"));
    g_autoptr (DioPlace) lamp = test_place (document, "/Lamp");
    g_autoptr (GPtrArray) heads = g_ptr_array_new_with_free_func ((GDestroyNotify) dio_place_free);
    g_ptr_array_add (heads, dio_place_new_child (guard, 0));
    g_autoptr (GPtrArray) moved = dio_edit_move (heads, lamp, 0, NULL);
    assert_text (test_follow (document, "/Lamp/Head/HeadGaze", "Target"), "/Yard/Post:1");
    assert_text (test_list_problems (document), "");
  }
}

static void test_each_crowd_keeps_its_agents_target (void) {
  g_autoptr (DioDocument) document =
      read_guarded_yard (CROWD ("Maker", "Guard"), "," ENTRY ("Yard"));
  g_assert_true (move_component (document, "GuardGaze", "Maker", NULL));
  assert_text (test_follow (document, "/Yard:0/Maker/GuardGaze", "Target"), "/Yard:0/Post:1");
  assert_text (test_follow (document, "/Yard:1/Maker/GuardGaze", "Target"), "/Yard:1/Post:1");
}

/* From another agent's template, and from the scene. */
static void test_links_do_not_move_into_what_is_made (void) {
  g_autoptr (DioDocument) document = read_guarded_yard (CROWD ("Maker", "Guard"), "");
  for (guint i = 0; i < 2; i++) {
    g_autoptr (GError) error = NULL;
    g_assert_false (move_component (document, "GuardGaze", "Dog", &error));
    assert_contains (g_strdup (error->message), "would break the link “Target”");
    g_assert_true (move_component (document, "GuardGaze", "Lamp", NULL));
  }
}

static void test_agents_link_to_agents (void) {
  g_autoptr (DioDocument) document = test_read (
      PLAIN ("King") PLAIN ("Rig") LOOKER ("Guard", "../../Court/King") CROWD ("Court", "King")
          CROWD ("Crowd", "Guard") SCENE (ENTRY ("Court") "," ENTRY ("Crowd") "," ENTRY ("Rig")));
  g_assert_true (move (document, "/Court", "/Rig", 0, NULL));
  assert_text (test_get (document, "GuardGaze", "Target"), "'../../Rig/Court/King'");
}

/* Each scene must be as the file is: whichever agent was made first, and whatever was edited. */
static void test_agents_link_to_later_agents (void) {
  g_autoptr (DioDocument) document =
      test_read (PLAIN ("King") LOOKER ("Guard", "../../Court/King") LOOKER ("Page", "King")
                     CROWD ("Court", "King") CROWD ("Crowd", "Guard") CROWD ("Pages", "Page")
                         SCENE (ENTRY ("Crowd") "," ENTRY ("Pages") "," ENTRY ("Court")));
  g_autoptr (DioScene) scene = dio_scene_new (document, NULL);
  for (guint step = 0; step < 3; step++) {
    const guint n_kings = 1 + step % 2;
    g_autoptr (DioValue) rows = dio_value_new_int (n_kings);
    g_assert_true (
        dio_edit_set (&(DioSubject){ test_find (document, "CourtGrid") }, "Rows", rows, NULL));
    g_autoptr (DioScene) fresh = dio_scene_new (document, NULL);
    g_autofree char *expected = test_describe_scene (fresh);
    assert_text (test_describe_scene (scene), expected);
    assert_text (follow_in_play (document, "Guard"), n_kings == 1 ? "/Court/King" : "?");
    assert_text (follow_in_play (document, "Page"), n_kings == 1 ? "/Court/King" : "?");
  }
}

static void test_pasted_agents_link_to_pasted_agents (void) {
  g_autoptr (DioDocument) document = test_read (
      PLAIN ("King") LOOKER ("Guard", "../../Court/King") CROWD ("Court", "King")
          CROWD ("Crowd", "Guard") ENTITY ("Rig", "", "'King', 'Guard', 'Court', 'Crowd'")
              SCENE (ENTRY ("Rig")));
  g_autoptr (DioValue) king = test_parse ("'../King'");
  g_autoptr (DioPlace) guard = test_place (document, "/Rig/Guard"),
                       scene = test_place (document, "/");
  const DioSubject gaze = { test_find (document, "GuardGaze"), guard, DIO_SCOPE_INSTANCE };
  g_assert_true (dio_edit_set (&gaze, "Target", king, NULL));
  assert_text (test_list_problems (document), "");
  g_autoptr (GPtrArray) places = test_places (document, "/Rig");
  g_autofree char *text = dio_copy_instances (places);
  g_autoptr (GPtrArray) pasted = dio_edit_paste (document, text, scene, NULL, NULL);
  g_assert_nonnull (pasted);
  g_autoptr (DioScene) edited = dio_scene_new (document, NULL);
  g_autoptr (GPtrArray) problems = dio_scene_list_problems (edited);
  assert_text (test_format_problems (problems, document), "");
}

static void test_spawned_keep_their_target (void) {
  g_autoptr (DioDocument) document =
      test_read (PLAIN ("Player") LOOKER ("Enemy", "Player") ENTITY ("Pack", "", "'Enemy'") NEST (
          "Nest", "Enemy", "") SCENE (ENTRY ("Player") "," ENTRY ("Nest") "," ENTRY ("Pack")));
  repeat (document, "/Player");
  assert_text (follow_in_play (document, "Enemy"), "/Player:0 /Player:0");
  g_assert_true (move (document, "/Player:0", "/", 2, NULL));
  assert_text (follow_in_play (document, "Enemy"), "/Player:1 /Player:1");
  g_assert_true (dio_edit_delete (test_find (document, "Pack"), NULL, NULL));
  g_autoptr (GPtrArray) places = test_places (document, "/Player:1");
  g_assert_true (dio_edit_remove (places, NULL, NULL));
  assert_contains (take_notes (document), "EnemyGaze, Target: the link to");
  assert_contains (test_list_problems (document), "was removed");
  assert_text (follow_in_play (document, "Enemy"), "?");
}

static void test_index_outlives_a_sibling (void) {
  g_autoptr (DioDocument) document = test_read (PLAIN ("Post") LOOKER ("Enemy", "../Post:1") SCENE (
      ENTRY ("Post") "," ENTRY ("Post") "," ENTRY ("Post")));
  g_autoptr (DioScene) scene = dio_scene_new (document, NULL);
  const DioEntity meant = dio_scene_find_path (scene, "/Post:1", NULL);
  dio_entity_kill (scene, dio_scene_find_path (scene, "/Post:0", NULL));
  const DioEntity enemy = dio_scene_spawn (scene, test_find (document, "Enemy"), NULL, NULL);
  g_autoptr (GArray) links =
      dio_instance_list_links (scene, dio_entity_get_component (scene, enemy, 1));
  g_assert_true (DIO_HANDLE_EQUAL (g_array_index (links, DioLink, 0).entity, meant));
}

static void test_check_looks_ahead (void) {
  g_autoptr (DioDocument) document =
      test_read (PLAIN ("Player") LOOKER ("Enemy", "../../Player") NEST ("Egg", "Enemy", "")
                     NEST ("Nest", "Egg", "") SCENE (ENTRY ("Player") "," ENTRY ("Nest")));
  assert_contains (
      test_list_problems (document),
      "error: EnemyGaze, Target: the link “../../Player” will not resolve once “Enemy” "
      "is spawned in /");
  assert_loads (document);
  /* Picking the target again writes a path that works there. */
  g_assert_true (dio_edit_link (&(DioSubject){ test_find (document, "EnemyGaze") }, "Target",
                                test_find (document, "Player"), NULL, NULL));
  assert_text (test_list_problems (document), "");
}

static void test_new_maker_mends_links (void) {
  g_autoptr (DioDocument) document = test_read (
      PLAIN ("Post") LOOKER ("Guard", "../Post:1") CROWD ("Crowd", "")
          SCENE (ENTRY ("Post") "," ENTRY ("Post") "," ENTRY ("Guard") "," ENTRY ("Crowd")));
  g_assert_true (dio_edit_link (&(DioSubject){ test_find (document, "CrowdGroup") },
                                "AgentTypes/0/Entity", test_find (document, "Guard"), NULL, NULL));
  assert_text (follow_in_play (document, "Guard"), "/Post:1 /Post:1");
}

static void test_nesting_keeps_links (void) {
  g_autoptr (DioDocument) document = test_read (
      PLAIN ("Hero") PLAIN ("Brick") PLAIN ("Absent") LOOKER ("Coin", "../Hero")
          LOOKER ("Spare", "../Hero") LOOKER ("Lost", "../Absent")
              SCENE (ENTRY ("Hero") "," ENTRY ("Coin") "," ENTRY ("Brick") "," ENTRY ("Brick")));
  g_assert_true (add_child (document, "Brick", "Coin", NULL));
  assert_text (follow_in_play (document, "Coin"), "/Hero /Hero /Hero");
  g_assert_true (add_child (document, "Brick", "Spare", NULL));
  assert_text (follow_in_play (document, "Spare"), "/Hero /Hero");
  g_autoptr (GError) error = NULL;
  g_assert_false (add_child (document, "Brick", "Lost", &error));
  assert_contains (g_strdup (error->message),
                   "the link “Target” of “LostGaze” would have no target");
  assert_loads (document);
}

static void test_move_into_shared_parent (void) {
  g_autoptr (DioDocument) document =
      test_read (PLAIN ("Lamp") LOOKER ("Eye", "../../Lamp") ENTITY ("Stand", "", "")
                     ENTITY ("Room", "", "'Eye', 'Stand'")
                         SCENE (ENTRY ("Room") "," ENTRY ("Stand") "," ENTRY ("Lamp")));
  g_assert_true (move (document, "/Room/Eye", "/Room/Stand", 0, NULL));
  assert_text (follow_in_play (document, "Eye"), "/Lamp /Lamp");
  g_assert_null (
      dio_edit_move_component (test_find (document, "EyeXf"), test_find (document, "Room"), NULL));
  assert_loads (document);
}

static void test_property_paths (void) {
  g_autoptr (DioDocument) document =
      test_read (THING_AT ("Door", MAT "," BINDING ("Own", "./Mat", "OnEnter/1/Amount"))
                     THING_AT ("Desk", BINDING ("Far", "../Door:1/Mat", "OnEnter/2/Amount"))
                         SCENE (ENTRY ("Door") "," ENTRY ("Door") "," ENTRY ("Desk")));
  assert_text (list_uses (document, "Big"), "Own.Property");
  g_assert_true (dio_edit_delete (test_find (document, "Small"), NULL, NULL));
  assert_text (test_get (document, "Own", "Property"), "'OnEnter/0/Amount'");
  assert_text (test_get (document, "Far", "Property"), "'OnEnter/1/Amount'");

  /* An override of the array moves only what reaches that instance. */
  g_autoptr (DioPlace) second = test_place (document, "/Door:1");
  const DioSubject all = { test_find (document, "Mat") }, one = { all.object, second };
  g_assert_true (dio_edit_move_item (&one, "OnEnter", 0, 1, NULL));
  g_assert_true (dio_edit_insert_item (&all, "OnEnter", 0, "dio::KillAction", NULL));
  g_assert_true (dio_edit_insert_item (&all, "OnEnter", 0, "dio::KillAction", NULL));
  assert_text (test_get (document, "/Door:0/Own", "Property"), "'OnEnter/2/Amount'");
  assert_text (test_get (document, "/Door:1/Own", "Property"), "'OnEnter/1/Amount'");
  assert_text (test_get (document, "Far", "Property"), "'OnEnter/0/Amount'");
  assert_text (take_notes (document), "");

  g_assert_true (dio_edit_remove_item (&one, "OnEnter", 0, NULL));
  assert_text (test_get (document, "Far", "Property"), "'dio::Removed/OnEnter/0/Amount'");
  assert_contains (take_notes (document), "Far, Property: the property “OnEnter/0/Amount”");
}

static void set_json (const DioSubject *subject, const char *property, const char *json) {
  g_autoptr (DioValue) value = test_parse (json);
  g_autoptr (GError) error = NULL;
  dio_edit_set (subject, property, value, &error);
  g_assert_no_error (error);
}

#define HURT(id, amount) PART ("DamageAction", id, "'Amount': " amount)

static DioDocument *read_doors (void) {
  return test_read (
      THING_AT ("Door", MAT "," BINDING ("Own", "./Mat", "OnEnter/1/Amount"))
          THING_AT ("Desk", BINDING ("Far", "../Door:1/Mat", "OnEnter/2/Amount"))
              SCENE (ENTRY_WITH ("Door", OVERRIDE ("./Mat", "OnEnter/2/Amount", "Float", "V",
                                                   "7.0")) "," ENTRY ("Door") "," ENTRY ("Desk")));
}

static void test_paths_follow_set_arrays (void) {
  g_autoptr (DioDocument) document = read_doors ();
  const DioSubject all = { test_find (document, "Mat") };
  set_json (&all, "OnEnter",
            "[" HURT ("Heal", "3") "," HURT ("Small", "1") "," HURT ("Big", "2") "]");
  assert_text (test_get (document, "Own", "Property"), "'OnEnter/2/Amount'");
  assert_text (test_get (document, "Far", "Property"), "'OnEnter/0/Amount'");
  assert_text (test_get (document, "/Door:0/Mat", "OnEnter/0/Amount"), "7.0");
  assert_text (take_notes (document), "");

  /* Another item in the same place is not the old one. */
  set_json (&all, "OnEnter",
            "[" HURT ("Heal", "3") "," HURT ("Small", "1") "," HURT ("New", "2") "]");
  assert_text (test_get (document, "Own", "Property"), "'dio::Removed/OnEnter/2/Amount'");
  assert_contains (take_notes (document), "Own, Property: the property “OnEnter/2/Amount”");
  set_json (&all, "OnEnter/0", HURT ("Other", "3"));
  assert_text (test_get (document, "Far", "Property"), "'dio::Removed/OnEnter/0/Amount'");
  assert_contains (take_notes (document), "the override of “OnEnter/0/Amount”");
}

static void test_paths_follow_overridden_arrays (void) {
  g_autoptr (DioDocument) document = read_doors ();
  g_autoptr (DioPlace) second = test_place (document, "/Door:1");
  const DioSubject one = { test_find (document, "Mat"), second };
  for (guint way = 0; way < 4; way++) {
    set_json (&one, "OnEnter", "[" DAMAGE ("Big") "," DAMAGE ("Heal") "," DAMAGE ("Small") "]");
    assert_text (test_get (document, "/Door:0/Own", "Property"), "'OnEnter/1/Amount'");
    assert_text (test_get (document, "/Door:1/Own", "Property"), "'OnEnter/0/Amount'");
    assert_text (test_get (document, "Far", "Property"), "'OnEnter/1/Amount'");
    g_autoptr (GPtrArray) overrides = dio_document_list_overrides (document);
    const DioOverride *array = overrides->pdata[1];
    g_assert_true (way == 0   ? dio_edit_revert (second, one.object, "OnEnter/0/Amount", NULL)
                   : way == 1 ? dio_edit_revert (second, NULL, "", NULL)
                   : way == 2 ? dio_edit_remove_override (array->value_object, NULL)
                              : dio_edit_apply (second, one.object, "", NULL, NULL));
    const char *big = way < 3 ? "'OnEnter/1/Amount'" : "'OnEnter/0/Amount'";
    assert_text (test_get (document, "/Door:0/Own", "Property"), big);
    assert_text (test_get (document, "/Door:1/Own", "Property"), big);
    assert_text (test_get (document, "Far", "Property"),
                 way < 3 ? "'OnEnter/2/Amount'" : "'OnEnter/1/Amount'");
    assert_text (take_notes (document), "");
  }
  assert_text (test_get (document, "/Door:0/Mat", "OnEnter/1/Amount"), "7.0");

  /* A copy that has changed has nothing but its likeness to go by. */
  g_assert_true (dio_edit_move_item (&one, "OnEnter", 1, 0, NULL));
  set_json (&one, "OnEnter/0/Amount", "9");
  g_assert_true (dio_edit_revert (second, one.object, "", NULL));
  assert_text (test_get (document, "Far", "Property"), "'OnEnter/1/Amount'");
  assert_contains (take_notes (document), "was taken to be that of “OnEnter/1/Amount”");
}

static void test_paths_follow_numbers (void) {
  g_autoptr (DioDocument) document = test_read (THING_AT (
      "Lamp", "{'Type': 'test::Probe', 'mID': 'P', 'Numbers': [1, 2, 3], "
              "'Color': {'Values': [1, 0, 0]}}," BINDING ("Item", "./P", "Numbers/1") "," BINDING (
                  "Red", "./P", "Color/Values/0")) SCENE (ENTRY ("Lamp")));
  const DioSubject probe = { test_find (document, "P") };
  set_json (&probe, "Color", "{'Values': [0, 1, 0]}");
  assert_text (test_get (document, "Red", "Property"), "'Color/Values/0'");
  set_json (&probe, "Numbers", "[4, 5, 6]");
  assert_text (test_get (document, "Item", "Property"), "'Numbers/1'");
  set_json (&probe, "Numbers", "[0, 4, 5.0, 6]");
  assert_text (test_get (document, "Item", "Property"), "'Numbers/2'");
  assert_text (take_notes (document), "");
  set_json (&probe, "Numbers", "[0, 4, 6]");
  assert_text (test_get (document, "Item", "Property"), "'dio::Removed/Numbers/2'");
  assert_contains (take_notes (document), "is gone with its item");
}

static void test_paths_are_checked_anew (void) {
  g_autoptr (DioDocument) document = test_read (
      THING_AT ("Lamp", PROBE ("P", "'Numbers': [1]") "," BINDING ("Item", "./P", "Numbers/1"))
          SCENE (ENTRY ("Lamp")));
  g_autoptr (DioScene) scene = dio_scene_new (document, NULL);
  set_json (&(DioSubject){ test_find (document, "P") }, "Numbers", "[1, 2]");
  g_autoptr (GPtrArray) problems = dio_scene_list_problems (scene);
  assert_text (test_format_problems (problems, document), "");
  dio_document_undo (document);
  assert_contains (test_describe_scene (scene), "has no number");
}

static void test_lists_of_templates (void) {
  g_autoptr (DioDocument) document = test_read (
      THING_AT ("Guest", PART ("TriggerComponent", "Greet", "'Templates': ['Guest']")) PLAIN ("Cat")
          THING_AT ("Door", PART ("TriggerComponent", "Mat", "'Templates': ['Guest']"))
              SCENE (ENTRY ("Guest") "," ENTRY ("Guest") "," ENTRY ("Door") "," ENTRY_WITH (
                  "Door", OVERRIDE ("./Mat", "Templates/0", "Pointer", "Flap", "'Cat'"))));
  make_unique (document, "/Guest:1", "Vip");
  assert_text (test_get (document, "/Door:0/Mat", "Templates"), "['Guest', 'Vip']");
  assert_text (test_get (document, "/Door:1/Mat", "Templates"), "['Cat']");
  g_autoptr (DioValue) own = dio_object_read (test_find (document, "Vip"));
  assert_text (dio_value_to_json (dio_value_lookup (own, "Components/1/Templates")),
               "[\"Guest\", \"Vip\"]");

  g_autoptr (GPtrArray) places = test_places (document, "/Guest");
  g_autofree char *text = dio_copy_instances (places);
  g_autoptr (DioPlace) root = test_place (document, "/");
  g_autoptr (GPtrArray) pasted = dio_edit_paste (document, text, root, NULL, NULL);
  assert_text (test_get (document, "Mat", "Templates"), "['Guest', 'Vip', 'Guest2" TAG "']");
}

static void test_new_ids_mend_no_links (void) {
  g_autoptr (DioDocument) document = test_read (
      PLAIN ("Guest")
          THING_AT ("Door", PART ("TriggerComponent", "Mat", "'Templates': ['Guest2" TAG "']"))
              SCENE (ENTRY ("Guest") "," ENTRY ("Guest") "," ENTRY ("Door")));
  g_autoptr (DioPlace) place = test_place (document, "/Guest:1");
  g_assert_cmpstr (dio_object_get_id (dio_edit_make_unique (place, NULL, NULL)), ==, "Guest3" TAG);
}

typedef struct {
  DioArray ports;
} Listener;

static void test_ids_held_as_text (void) {
  static const DioProperty properties[] = {
    { .name = "Ports", .kind = DIO_KIND_STRING, .flags = DIO_PROPERTY_ARRAY | DIO_PROPERTY_ID },
    { 0 },
  };
  g_assert_nonnull (dio_type_register (&(DioType){ .name = "test::Listener",
                                                   .role = DIO_ROLE_COMPONENT,
                                                   .properties = properties,
                                                   .properties_size = sizeof (Listener) },
                                       NULL));
  g_autoptr (DioDocument) document = test_read (
      THING ("Keys", "")
          ENTITY ("In", "{'Type': 'test::Listener', 'mID': 'M', 'Ports': ['Keys', 'No']}", "")
              SCENE (ENTRY ("In") "," ENTRY_WITH (
                  "In", OVERRIDE ("./M", "Ports/1", "String", "V", "'Keys'"))));
  assert_text (list_uses (document, "Keys"), "M.Ports/0 M.Ports/1");
  g_assert_true (dio_edit_rename (test_find (document, "Keys"), "Piano", NULL));
  assert_text (test_get (document, "/In:1/M", "Ports"), "['Piano', 'Piano']");
  assert_text (take_notes (document), "");
  assert_loads (document);
}

#define PLAYERS                                                                                    \
  "{'Type': 'app::Clip', 'mID': 'Intro'}, {'Type': 'app::Sign', 'mID': 'S', 'Tint': 'Intro'},"     \
  "{'Type': 'app::Player', 'mID': 'P1', 'Source': 'Intro'},"                                       \
  "{'Type': 'app::Player', 'mID': 'P2', 'Source': 'camera'},"                                      \
  "{'Type': 'app::Player', 'mID': 'P3', 'Source': 'screen'}"

static void test_guesses (void) {
  g_autoptr (DioDocument) document = test_read (PLAYERS);
  g_assert_true (dio_edit_rename (test_find (document, "Intro"), "Opening", NULL));
  g_autofree char *notes = take_notes (document);
  assert_contains (g_strdup (notes), "S, Tint: “Intro” was taken for a link");
  assert_contains (g_strdup (notes), "P1, Source: “Intro” was taken for text");
  assert_text (test_get (document, "S", "Tint"), "'Opening'");

  dio_document_undo (document);
  g_autoptr (GPtrArray) guesses = dio_object_list_guesses (test_find (document, "Intro"));
  for (guint i = 0; i < guesses->len; i++)
    ((DioGuess *) guesses->pdata[i])->follows ^= TRUE;
  g_assert_true (dio_edit_rename_as_told (test_find (document, "Intro"), "Opening", guesses, NULL));
  assert_text (test_get (document, "S", "Tint"), "'Intro'");
  assert_text (test_get (document, "P1", "Source"), "'Opening'");
}

#define WALKING_CROWD(sibling)                                                                     \
  LOOKER ("Guard", "../../Post")                                                                   \
  PLAIN ("Post")                                                                                   \
  THING_AT ("Crowd", GROUP ("G", "Guard",                                                          \
                            GRID ("Grid") "," PART (                                               \
                                "CurveWalkModule", "Walk",                                         \
                                "") ",{'Type': 'app::Own', 'mID': 'Mine'}") "," sibling)           \
  SCENE (ENTRY ("Crowd") "," ENTRY ("Post"))

static void bake (DioDocument *document, guint n_losses) {
  g_autoptr (DioScene) scene = dio_scene_new (document, NULL);
  const DioInstance group = dio_scene_find_component (scene, "/Crowd/G", NULL);
  g_autoptr (GPtrArray) losses = dio_agent_group_list_losses (scene, group);
  g_assert_cmpuint (losses->len, ==, n_losses);
  g_assert_true (dio_edit_bake (scene, group, NULL));
  assert_text (follow_in_play (document, "Guard"), "/Post");
  assert_loads (document);
}

static void test_bake_names_losses (void) {
  g_autoptr (DioDocument) bound =
      test_read (WALKING_CROWD (BINDING ("B", "./G", "Modules/1/Speed")));
  bake (bound, 3);
  g_autofree char *notes = take_notes (bound);
  assert_contains (g_strdup (notes), "the module “Walk”");
  assert_contains (g_strdup (notes), "the module “Mine” (app::Own) is lost");
  assert_contains (g_strdup (notes), "B, Component: it no longer reaches");
  g_assert_null (dio_document_find (bound, "G"));

  g_autoptr (DioDocument) switched =
      test_read (WALKING_CROWD (PART ("StartDisabledComponent", "Off", "'Components': ['./G']")));
  bake (switched, 3);
  assert_text (test_get (switched, "G", "Modules"), "[]");
}

int main (int argc, char **argv) {
  test_init (&argc, &argv);
  g_test_add_func ("/references/paths-take-dots", test_paths_take_dots);
  g_test_add_func ("/references/agents-keep-their-target", test_agents_keep_their_target);
  g_test_add_func ("/references/pasted-agents", test_pasted_agents_link_to_pasted_agents);
  g_test_add_func ("/references/agents-follow-their-group", test_agents_follow_their_group);
  g_test_add_func ("/references/moves-out-of-what-is-made", test_moves_out_of_what_is_made);
  g_test_add_func ("/references/each-crowd-keeps-its-agents-target",
                   test_each_crowd_keeps_its_agents_target);
  g_test_add_func ("/references/links-do-not-move-into-what-is-made",
                   test_links_do_not_move_into_what_is_made);
  g_test_add_func ("/references/agents-link-to-agents", test_agents_link_to_agents);
  g_test_add_func ("/references/agents-link-to-later-agents", test_agents_link_to_later_agents);
  g_test_add_func ("/references/spawned-keep-their-target", test_spawned_keep_their_target);
  g_test_add_func ("/references/index-outlives-a-sibling", test_index_outlives_a_sibling);
  g_test_add_func ("/references/check-looks-ahead", test_check_looks_ahead);
  g_test_add_func ("/references/new-maker-mends-links", test_new_maker_mends_links);
  g_test_add_func ("/references/nesting-keeps-links", test_nesting_keeps_links);
  g_test_add_func ("/references/move-into-shared-parent", test_move_into_shared_parent);
  g_test_add_func ("/references/property-paths", test_property_paths);
  g_test_add_func ("/references/paths-follow-set-arrays", test_paths_follow_set_arrays);
  g_test_add_func ("/references/paths-follow-overridden-arrays",
                   test_paths_follow_overridden_arrays);
  g_test_add_func ("/references/paths-follow-numbers", test_paths_follow_numbers);
  g_test_add_func ("/references/paths-are-checked-anew", test_paths_are_checked_anew);
  g_test_add_func ("/references/lists-of-templates", test_lists_of_templates);
  g_test_add_func ("/references/new-ids-mend-no-links", test_new_ids_mend_no_links);
  g_test_add_func ("/references/ids-held-as-text", test_ids_held_as_text);
  g_test_add_func ("/references/guesses", test_guesses);
  g_test_add_func ("/references/bake-names-losses", test_bake_names_losses);
  return g_test_run ();
}
