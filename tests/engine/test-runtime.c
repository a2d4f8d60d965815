/* Spawning, killing and the other changes at run time, and the order of hooks around them. */
#include "fixtures.h"
#include "support.h"

#include <math.h>

/* test::Actor logs every hook by its name, and then calls `script`. */
typedef struct {
  float value, live;
  const char *friend, *template;
} Actor;

static GString *events;
static void (*script) (DioScene *scene, DioInstance self, const char *event);

static void happen (DioScene *scene, DioInstance self, const char *hook) {
  g_autofree char *event = g_strdup_printf ("%s:%s", hook, dio_instance_get_name (scene, self));
  g_string_append_printf (events, "%s%s", events->len > 0 ? " " : "", event);
  if (script != NULL)
    script (scene, self, event);
}

static char *take_events (void) {
  char *text = g_strdup (events->str);
  g_string_truncate (events, 0);
  return text;
}

static gboolean init (DioScene *scene, DioInstance self, const void *data, void *state,
                      GError **error) {
  *(DioInstance *) state = self;
  happen (scene, self, "init");
  if (((const Actor *) data)->value >= 0)
    return TRUE;
  g_set_error_literal (error, DIO_ERROR, DIO_ERROR_INVALID, "negative");
  return FALSE;
}

static void finish (DioScene *scene, DioInstance self, void *state) {
  g_assert_true (DIO_HANDLE_EQUAL (*(DioInstance *) state, self));
  happen (scene, self, "finish");
}

static void start (DioScene *scene, DioInstance self, const void *data, void *state) {
  happen (scene, self, "start");
}

static void destroy (DioScene *scene, DioInstance self, const void *data, void *state) {
  happen (scene, self, "destroy");
}

static void toggled (DioScene *scene, DioInstance self, const void *data, void *state,
                     gboolean active) {
  happen (scene, self, active ? "on" : "off");
}

static void visit (DioScene *scene, const DioSpan *span, const char *hook) {
  for (guint i = 0; i < span->length; i++) {
    g_assert_true (DIO_HANDLE_EQUAL (((DioInstance *) span->states)[i], span->instances[i]));
    happen (scene, span->instances[i], hook);
  }
}

static void early_update (DioScene *scene, const DioSpan *span, double seconds) {
  visit (scene, span, "early");
}

static void update (DioScene *scene, const DioSpan *span, double seconds) {
  visit (scene, span, "update");
}

static void late_update (DioScene *scene, const DioSpan *span, double seconds) {
  visit (scene, span, "late");
}

static const DioProperty actor_properties[] = {
  { .name = "Value", .kind = DIO_KIND_FLOAT, .offset = offsetof (Actor, value) },
  { .name = "Live",
    .kind = DIO_KIND_FLOAT,
    .flags = DIO_PROPERTY_LIVE,
    .offset = offsetof (Actor, live) },
  { .name = "Friend", .kind = DIO_KIND_COMPONENT, .offset = offsetof (Actor, friend) },
  { .name = "Template",
    .kind = DIO_KIND_RESOURCE,
    .target = "nap::Entity",
    .offset = offsetof (Actor, template) },
  { 0 },
};

static const DioType actor_type = { .name = "test::Actor",
                                    .role = DIO_ROLE_COMPONENT,
                                    .properties = actor_properties,
                                    .properties_size = sizeof (Actor),
                                    .state_size = sizeof (DioInstance),
                                    .init = init,
                                    .finish = finish,
                                    .start = start,
                                    .update = update,
                                    .destroy = destroy,
                                    .toggled = toggled };
static const DioType busy_type = { .name = "test::Busy",
                                   .base = "test::Actor",
                                   .early_update = early_update,
                                   .late_update = late_update };

#define ACTOR(id, members) "{'Type': 'test::Actor', 'mID': '" id "'" members "}"
#define BUSY(id) "{'Type': 'test::Busy', 'mID': '" id "'}"

static DioScene *load (const char *objects) {
  script = NULL;
  g_autoptr (DioDocument) document = test_read (objects);
  g_autoptr (GError) error = NULL;
  g_string_truncate (events, 0);
  DioScene *scene = dio_scene_load (document, NULL, NULL, &error);
  g_assert_no_error (error);
  return scene;
}

static DioScene *play (const char *objects) {
  DioScene *scene = load (objects);
  dio_scene_start (scene);
  g_string_truncate (events, 0);
  return scene;
}

static char *step (DioScene *scene) {
  dio_scene_step (scene, 0.25);
  return take_events ();
}

static DioEntity at (const DioScene *scene, const char *path) {
  g_autoptr (GError) error = NULL;
  const DioEntity entity = dio_scene_find_path (scene, path, &error);
  g_assert_no_error (error);
  return entity;
}

static DioInstance component_at (const DioScene *scene, const char *path) {
  g_autoptr (GError) error = NULL;
  const DioInstance instance = dio_scene_find_component (scene, path, &error);
  g_assert_no_error (error);
  return instance;
}

static DioEntity spawn (DioScene *scene, const char *id, const DioSpawn *how) {
  g_autoptr (GError) error = NULL;
  const DioEntity entity =
      dio_scene_spawn (scene, test_find (dio_scene_get_document (scene), id), how, &error);
  g_assert_no_error (error);
  return entity;
}

static gboolean set (DioScene *scene, DioInstance instance, const char *property,
                     const char *json) {
  g_autoptr (DioValue) value = test_parse (json);
  return dio_instance_set (scene, instance, property, value, NULL);
}

static void append_paths (const DioScene *scene, DioEntity parent, GString *out) {
  for (guint i = 0; i < dio_entity_get_n_children (scene, parent); i++) {
    const DioEntity child = dio_entity_get_child (scene, parent, i);
    g_autofree char *path = dio_entity_get_path (scene, child);
    g_assert_cmpuint (at (scene, path).slot, ==, child.slot);
    g_assert_cmpuint (dio_entity_get_index (scene, child), ==, i);
    g_string_append (g_string_append (out, out->len > 0 ? " " : ""), path);
    append_paths (scene, child, out);
  }
}

static char *list_paths (const DioScene *scene) {
  GString *out = g_string_new (NULL);
  append_paths (scene, dio_scene_get_root (scene), out);
  return g_string_free (out, FALSE);
}

static void keep_log (DioScene *scene, DioInstance source, DioLogLevel level, const char *message,
                      gpointer log) {
  g_string_append_printf (log, "%d %s;", level, message);
}

#define PAIR                                                                                       \
  ENTITY ("A", BUSY ("a"), "") ENTITY ("B", BUSY ("b"), "'C'") ENTITY ("C", BUSY ("c"), "")

static void test_order_of_a_frame (void) {
  DioScene *scene = load (PAIR SCENE (ENTRY ("B")));
  assert_text (take_events (), "init:b init:c");
  assert_text (step (scene), "start:b start:c early:b early:c update:b update:c late:b late:c");
  dio_scene_free (scene);
  assert_text (take_events (), "destroy:c destroy:b finish:c finish:b");
}

static const char *trigger;

static void swap_a_for_b (DioScene *scene, DioInstance self, const char *event) {
  if (!g_str_equal (event, trigger))
    return;
  dio_entity_kill (scene, dio_instance_get_entity (scene, self));
  spawn (scene, "B", NULL);
}

static void test_changes_from_every_hook (void) {
  const char *const cases[][2] = {
    { "start:a", "start:a destroy:a finish:a init:b init:c start:b start:c early:b early:c "
                 "update:b update:c late:b late:c" },
    { "early:a",
      "start:a early:a update:a late:a destroy:a finish:a init:b init:c start:b start:c" },
    { "update:a",
      "start:a early:a update:a late:a destroy:a finish:a init:b init:c start:b start:c" },
    { "late:a",
      "start:a early:a update:a late:a destroy:a finish:a init:b init:c start:b start:c" },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (DioScene) scene = load (PAIR SCENE (ENTRY ("A")));
    g_free (take_events ());
    script = swap_a_for_b;
    trigger = cases[i][0];
    assert_text (step (scene), cases[i][1]);
    assert_text (list_paths (scene), "/B /B/C");
  }
  const char *const endings[][2] = {
    { "init:a", "init:a start:a destroy:a finish:a init:b init:c start:b start:c" },
    { "destroy:a", "init:a start:a destroy:a finish:a init:b init:c start:b start:c" },
    { "finish:a", "init:a start:a destroy:a finish:a init:b init:c start:b start:c" },
    { "off:a", "init:a start:a off:a destroy:a finish:a init:b init:c start:b start:c" },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (endings); i++) {
    g_autoptr (DioScene) scene = play (PAIR SCENE (""));
    script = swap_a_for_b;
    trigger = endings[i][0];
    const DioEntity a = spawn (scene, "A", NULL);
    if (g_str_equal (trigger, "off:a"))
      dio_entity_set_enabled (scene, a, FALSE);
    dio_entity_kill (scene, a);
    assert_text (take_events (), endings[i][1]);
    assert_text (list_paths (scene), "/B /B/C");
  }
}

static void spawn_many_of_itself (DioScene *scene, DioInstance self, const char *event) {
  for (guint i = 0; g_str_has_prefix (event, "update") && i < 100; i++)
    spawn (scene, "A", NULL);
}

static void test_a_type_spawns_itself (void) {
  g_autoptr (DioScene) scene = play (PAIR SCENE (ENTRY ("A") "," ENTRY ("A")));
  script = spawn_many_of_itself;
  g_free (step (scene));
  g_assert_cmpuint (dio_scene_get_span (scene, dio_type_find ("test::Busy")).length, ==, 202);
}

static void check_all_is_there (DioScene *scene, DioInstance self, const char *event) {
  if (g_str_has_prefix (event, "destroy"))
    g_assert_nonnull (dio_instance_get_state (scene, component_at (scene, "/B:0/C/c")));
}

static void test_kill_empties_links (void) {
  g_autoptr (DioScene) scene = play (PAIR ENTITY ("W", ACTOR ("w", ", 'Friend': '../B:0/C/c'"), "")
                                         SCENE (ENTRY ("B") "," ENTRY ("W") "," ENTRY ("B")));
  const DioInstance watcher = component_at (scene, "/W/w"),
                    target = component_at (scene, "/B:0/C/c");
  const DioEntity second = at (scene, "/B:1/C");
  script = check_all_is_there;
  dio_entity_kill (scene, at (scene, "/B:0"));
  script = NULL;
  assert_text (take_events (), "destroy:c destroy:b finish:c finish:b");
  assert_text (list_paths (scene), "/W /B /B/C");
  /* The new entity takes the dead one's slots. */
  spawn (scene, "B", NULL);
  const Actor *actor = dio_instance_get_properties (scene, watcher);
  g_assert_false (DIO_HANDLE_IS_SET (dio_instance_follow (scene, watcher, actor->friend)));
  g_assert_false (dio_instance_is_alive (scene, target));
  g_assert_true (set (scene, watcher, "Value", "1"));
  actor = dio_instance_get_properties (scene, watcher);
  g_assert_false (DIO_HANDLE_IS_SET (dio_instance_follow (scene, watcher, actor->friend)));
  g_autoptr (DioPlace) place = dio_entity_get_place (scene, second);
  assert_text (dio_place_to_string (place), "/B:1/C");
  g_assert_cmpuint (dio_scene_find_entity (scene, place).slot, ==, second.slot);
}

static void test_spawn_with_overrides (void) {
  g_autoptr (DioScene) scene = play (GARAGE);
  g_autoptr (DioValue) nine = dio_value_new_float (9);
  const DioSetting settings[] = { { "Frame/Wheel:0/WheelProbe", "Value", nine },
                                  { "Frame/Wheel:2/WheelProbe", "Value", nine } };
  const DioEntity bike = spawn (scene, "Bike",
                                &(DioSpawn){ .name = "Mine",
                                             .position = (float[]){ 5, 0, 0 },
                                             .scale = (float[]){ 2, 2, 2 },
                                             .settings = settings,
                                             .n_settings = 1 });
  assert_text (dio_entity_get_path (scene, bike), "/Bike:2");
  assert_near (dio_entity_get_world (scene, at (scene, "/Bike:2/Frame/Wheel:0")) + 12,
               (float[]){ 5, 0, 2 }, 3);
  const DioInstance probe = component_at (scene, "/Bike:2/Frame/Wheel:0/WheelProbe");
  g_autoptr (DioValue) value = dio_instance_read (scene, probe);
  g_assert_cmpfloat (dio_value_get_number (dio_value_lookup (value, "Value")), ==, 9);
  g_autoptr (GArray) links = dio_instance_list_links (scene, probe);
  assert_text (dio_entity_get_path (scene, g_array_index (links, DioLink, 0).entity),
               "/Bike:2/Frame");
  g_assert_true (dio_entity_is_spawned (scene, at (scene, "/Bike:2/Frame")));
  g_assert_null (dio_entity_get_place (scene, bike));
  g_assert_cmpuint (dio_scene_find_named (scene, "Mine").slot, ==, bike.slot);
  g_autoptr (GArray) wheels = dio_scene_list_named (scene, "Wheel");
  g_assert_cmpuint (wheels->len, ==, 6);
  g_autoptr (GArray) probes = dio_entity_list_components_below (scene, bike, "test::Probe");
  g_assert_cmpuint (probes->len, ==, 3);

  g_autoptr (GError) error = NULL;
  DioObject *template = dio_entity_get_object (scene, bike);
  dio_scene_spawn (scene, template, &(DioSpawn){ .settings = settings, .n_settings = 2 }, &error);
  g_assert_error (error, DIO_ERROR, DIO_ERROR_NOT_FOUND);
  g_assert_cmpuint (dio_scene_get_n_entities (scene), ==, 13);
  g_assert_false (dio_scene_check_room (scene, template, DIO_MAX_INSTANCES / 4, NULL));
  g_assert_true (dio_scene_check_room (scene, template, DIO_MAX_INSTANCES / 5, NULL));
}

static void place_newborn (DioScene *scene, DioInstance self, const char *event) {
  if (g_str_equal (event, "update:a"))
    dio_entity_set_position (scene, spawn (scene, "Big", NULL), DIO_SPACE_WORLD,
                             (float[]){ 1, 2, 3 });
}

static void test_a_newborn_keeps_its_position (void) {
  g_autoptr (DioScene) scene = play (PAIR ENTITY (
      "Big", TRANSFORM ("Xf", "'UniformScale': 4, 'Translate': {'x': 9}"), "") SCENE (ENTRY ("A")));
  script = place_newborn;
  g_free (step (scene));
  assert_near (dio_entity_get_world (scene, at (scene, "/Big")) + 10, (float[]){ 4, 0, 1, 2, 3 },
               5);
}

static void test_reparent (void) {
  g_autoptr (DioScene) scene = play (GARAGE);
  g_autoptr (GString) log = g_string_new (NULL);
  dio_scene_set_log_func (scene, keep_log, log);
  const DioEntity wheel = at (scene, "/Bike:1/Frame/Wheel:1"), watcher = at (scene, "/Watcher");
  dio_entity_set_position (scene, watcher, DIO_SPACE_LOCAL, (float[]){ 0, 7, 0 });
  dio_entity_reparent (scene, wheel, watcher, DIO_SPACE_WORLD);
  assert_near (dio_entity_get_world (scene, wheel) + 12, (float[]){ 0, 0, -1 }, 3);
  dio_entity_reparent (scene, watcher, wheel, DIO_SPACE_LOCAL);
  g_assert_cmpstr (log->str, ==, "3 /Watcher cannot be moved: it would be inside itself;");
  dio_entity_kill (scene, at (scene, "/Bike:1"));
  dio_entity_reparent (scene, at (scene, "/Bike/Frame/Wheel:0"), (DioEntity){ 0 }, DIO_SPACE_LOCAL);
  assert_text (list_paths (scene),
               "/Bike /Bike/Frame /Bike/Frame/Wheel /Watcher /Watcher/Wheel /Wheel");
  assert_near (dio_entity_get_world (scene, at (scene, "/Wheel")) + 12, (float[]){ -1, 0, 0 }, 3);
  g_autoptr (DioValue) value =
      dio_instance_read (scene, component_at (scene, "/Watcher/Wheel/WheelProbe"));
  g_assert_cmpfloat (dio_value_get_number (dio_value_lookup (value, "Value")), ==, 7);
}

static void test_enabling (void) {
  g_autoptr (DioScene) scene = play (ENTITY ("A", ACTOR ("a", ""), "'B'")
                                         ENTITY ("B", ACTOR ("b", "") "," ACTOR ("c", ""), "")
                                             ENTITY ("D", ACTOR ("d", ""), "") SCENE (ENTRY ("A")));
  dio_instance_set_enabled (scene, component_at (scene, "/A/B/b"), FALSE);
  assert_text (step (scene), "off:b update:a update:c");
  dio_entity_set_enabled (scene, at (scene, "/A"), FALSE);
  spawn (scene, "D", &(DioSpawn){ .parent = at (scene, "/A/B") });
  assert_text (step (scene), "off:a off:c init:d");
  g_assert_true (dio_entity_is_enabled (scene, at (scene, "/A/B")));
  g_assert_false (dio_entity_is_active (scene, at (scene, "/A/B")));
  dio_entity_set_enabled (scene, at (scene, "/A"), TRUE);
  assert_text (step (scene), "on:a on:c start:d update:a update:c update:d");
}

static void test_adding_and_removing_components (void) {
  g_autoptr (DioScene) scene = play (ENTITY ("A", "", "") SCENE (ENTRY ("A")));
  const DioEntity entity = at (scene, "/A");
  g_free (test_take_log ());
  const DioInstance follower =
      dio_entity_add_component (scene, entity, "test::Follower", NULL, 0, NULL);
  assert_text (test_take_log (), "+Probe +Follower >Follower");
  dio_instance_remove (scene, dio_entity_find_component (scene, entity, "test::Probe"));
  assert_text (test_take_log (), "-Follower -Probe");
  g_assert_false (dio_instance_is_alive (scene, follower));
  g_assert_cmpuint (dio_entity_get_n_components (scene, entity), ==, 0);

  g_autoptr (GString) log = g_string_new (NULL);
  dio_scene_set_log_func (scene, keep_log, log);
  g_autoptr (DioValue) negative = dio_value_new_float (-1);
  dio_entity_add_component (scene, entity, "test::Actor", &(DioSetting){ NULL, "Value", negative },
                            1, NULL);
  assert_text (step (scene), "init:Actor");
  g_assert_cmpstr (log->str, ==, "3 negative;");
  g_autoptr (GError) error = NULL;
  dio_entity_add_component (scene, entity, "test::Thing", NULL, 0, &error);
  g_assert_error (error, DIO_ERROR, DIO_ERROR_NOT_FOUND);

  dio_entity_set_position (scene, entity, DIO_SPACE_LOCAL, (float[]){ 3, 0, 0 });
  dio_entity_add_component (scene, entity, "nap::RotateComponent", NULL, 0, NULL);
  g_free (step (scene));
  assert_near (dio_entity_get_world (scene, entity) + 8, (float[]){ 1, 0, 0, 0, 3 }, 5);
}

static void test_setting (void) {
  g_autoptr (DioScene) scene = play (
      ENTITY ("A", ACTOR ("a", "") "," ACTOR ("b", ", 'Friend': './a'"), "") SCENE (ENTRY ("A")));
  const DioInstance a = component_at (scene, "/A/a"), b = component_at (scene, "/A/b");
  g_assert_true (set (scene, a, "Live", "2"));
  assert_text (take_events (), "");
  g_assert_cmpfloat (((const Actor *) dio_instance_get_properties (scene, a))->live, ==, 2);
  g_assert_true (set (scene, a, "Value", "2"));
  assert_text (take_events (), "destroy:a finish:a init:a start:a");
  g_assert_false (set (scene, a, "Value", "'two'"));
  g_assert_false (set (scene, a, "Worth", "2"));
  g_assert_false (set (scene, b, "Friend", "'./nobody'"));
  const Actor *actor = dio_instance_get_properties (scene, b);
  g_assert_cmpuint (dio_instance_follow (scene, b, actor->friend).slot, ==, a.slot);
  g_assert_true (set (scene, b, "Friend", "'./b'"));
  actor = dio_instance_get_properties (scene, b);
  g_assert_cmpuint (dio_instance_follow (scene, b, actor->friend).slot, ==, b.slot);
  g_assert_false (dio_document_is_modified (dio_scene_get_document (scene)));
}

static void test_setting_a_resource (void) {
  g_autoptr (DioScene) scene = play (GARAGE);
  const DioInstance steel =
      dio_scene_find_resource (scene, test_find (dio_scene_get_document (scene), "Steel"));
  g_assert_true (set (scene, steel, "Size", "3"));
  g_assert_cmpfloat (*(float *) dio_instance_get_state (
                         scene, component_at (scene, "/Bike:0/Frame/Wheel:0/WheelProbe")),
                     ==, 30000);
}

static void generate (DioScene *scene, DioInstance self, const char *event) {
  const Actor *actor = dio_instance_get_properties (scene, self);
  DioObject *template = dio_instance_follow_template (scene, self, actor->template);
  for (guint i = 0; template != NULL && g_str_has_prefix (event, "init") && i < actor->value; i++)
    dio_scene_spawn (
        scene, template,
        &(DioSpawn){ dio_instance_get_entity (scene, self), .maker = self, .number = i }, NULL);
}

static void test_generated_entities_follow_edits (void) {
  g_autoptr (DioDocument) document = test_read (
      PAIR ENTITY ("G", ACTOR ("g", ", 'Value': 2, 'Template': 'B'"), "'A'") SCENE (ENTRY ("G")));
  script = generate;
  g_autoptr (DioScene) scene = dio_scene_new (document, NULL);
  assert_text (list_paths (scene), "/G /G/A /G/B:0 /G/B:0/C /G/B:1 /G/B:1/C");
  g_assert_cmpint (dio_entity_get_number (scene, at (scene, "/G/B:1")), ==, 1);
  g_autoptr (DioValue) one = dio_value_new_float (1);
  g_assert_true (dio_edit_set (&(DioSubject){ test_find (document, "g") }, "Value", one, NULL));
  g_assert_true (
      dio_edit_add_child (test_find (document, "G"), test_find (document, "B"), DIO_END, NULL));
  g_assert_true (dio_edit_delete (test_find (document, "C"), NULL, NULL));
  assert_text (list_paths (scene), "/G /G/A /G/B:0 /G/B:1");
  g_assert_true (dio_entity_is_spawned (scene, at (scene, "/G/B:1")));
  g_assert_true (dio_edit_delete (test_find (document, "B"), NULL, NULL));
  assert_text (list_paths (scene), "/G /G/A");
  g_assert_true (dio_document_undo (document));
  assert_text (list_paths (scene), "/G /G/A /G/B:0 /G/B:1");
  g_assert_true (dio_edit_link (&(DioSubject){ test_find (document, "g") }, "Template",
                                test_find (document, "G"), NULL, NULL));
  assert_text (list_paths (scene), "/G /G/A /G/B");

  dio_entity_kill (scene, at (scene, "/G/A"));
  g_assert_true (dio_document_undo (document));
  assert_text (list_paths (scene), "/G /G/A /G/B:0 /G/B:1");
  script = NULL;
}

static void test_world_and_local_terms (void) {
  g_autoptr (DioScene) scene = play (
      ENTITY ("A", TRANSFORM ("X", "'Translate': {'x': 1}, 'Rotate': {'y': 90}, 'UniformScale': 2"),
              "'B'") ENTITY ("B", "", "") SCENE (ENTRY ("A")));
  const DioEntity entity = at (scene, "/A/B");
  float numbers[4];
  dio_entity_set_position (scene, entity, DIO_SPACE_WORLD, (float[]){ 1, 0, -4 });
  dio_entity_offset_position (scene, entity, DIO_SPACE_WORLD, (float[]){ 2, 0, 0 });
  dio_entity_set_position (scene, entity, DIO_SPACE_LOCAL, (float[]){ NAN, 0, 0 });
  dio_entity_get_position (scene, entity, DIO_SPACE_LOCAL, numbers);
  assert_near (numbers, (float[]){ 2, 0, 1 }, 3);
  dio_entity_set_size (scene, entity, DIO_SPACE_WORLD, (float[]){ 1, 1, 1 });
  dio_entity_offset_size (scene, entity, DIO_SPACE_LOCAL, (float[]){ 0, 1, 0 });
  dio_rotation_look ((float[]){ 0, 0, -5 }, (float[]){ 0, 0, 1 }, numbers);
  dio_entity_set_rotation (scene, entity, DIO_SPACE_WORLD, numbers);
  dio_rotation_from_degrees ((float[]){ 0, 0, 90 }, numbers);
  dio_entity_offset_rotation (scene, entity, DIO_SPACE_WORLD, numbers);
  g_free (step (scene));
  assert_near (dio_entity_get_world (scene, entity),
               (float[]){ 0, 1, 0, 0, -3, 0, 0, 0, 0, 0, 1, 0, 3, 0, -4, 1 }, 16);
}

static void test_range (void) {
  g_autoptr (DioScene) scene =
      play (ENTITY ("Dot", "", "") ENTITY ("Mark", TRANSFORM ("X", ""), "") SCENE (""));
  g_autoptr (GRand) random = g_rand_new_with_seed (5);
  float points[600][3];
  for (guint i = 0; i < G_N_ELEMENTS (points); i++) {
    for (guint axis = 0; axis < 3; axis++)
      points[i][axis] = axis == 1 ? 0 : g_rand_int_range (random, 0, 30);
    spawn (scene, i % 2 == 0 ? "Dot" : "Mark", &(DioSpawn){ .position = points[i] });
  }
  g_autoptr (GArray) found = g_array_new (FALSE, FALSE, sizeof (DioEntity));
  for (guint search = 0; search < 100; search++) {
    const gboolean only_marks = search % 2;
    guint expected = 0;
    for (guint i = only_marks; i < G_N_ELEMENTS (points); i += 1 + only_marks)
      expected +=
          hypotf (points[i][0] - points[search][0], points[i][2] - points[search][2]) < 5.05F;
    dio_scene_find_in_range (scene, points[search], 5,
                             only_marks ? "nap::TransformComponent" : NULL, found);
    g_assert_cmpuint (found->len, ==, expected);
    assert_near (dio_entity_get_world (scene, g_array_index (found, DioEntity, 0)) + 12,
                 points[search], 3);
  }
}

static GRand *dice;
static guint n_whims;

static guint roll (guint sides) {
  return g_rand_int_range (dice, 0, (gint32) sides);
}

static void act_on_a_whim (DioScene *scene, DioInstance self, const char *event) {
  static const char *const templates[] = { "A", "B", "W", "G" };
  static const char *const types[] = { "test::Busy", "test::Follower", "nap::RotateComponent" };
  if (n_whims == 0 || roll (2) == 0)
    return;
  n_whims--;
  const DioEntity entity = roll (3) == 0 ? dio_instance_get_entity (scene, self)
                                         : dio_scene_get_entity_at (scene, roll (40));
  const DioInstance instance = roll (3) == 0 ? self : dio_scene_get_instance_at (scene, roll (60));
  g_autoptr (DioValue) number = dio_value_new_float ((float) roll (4) - 1);
  switch (roll (14)) {
  case 0:
    dio_entity_kill (scene, entity);
    break;
  case 1:
    dio_entity_reparent (scene, entity, dio_scene_get_entity_at (scene, roll (40)), roll (2));
    break;
  case 2:
    dio_entity_add_component (scene, entity, types[roll (3)],
                              &(DioSetting){ NULL, "Value", number }, roll (2), NULL);
    break;
  case 3:
    dio_instance_remove (scene, instance);
    break;
  case 4:
    dio_entity_set_enabled (scene, entity, roll (3) > 0);
    break;
  case 5:
    dio_instance_set_enabled (scene, instance, roll (3) > 0);
    break;
  case 6:
    dio_instance_set (scene, instance, roll (2) ? "Value" : "Live", number, NULL);
    break;
  case 7:
    set (scene, instance, "Friend", roll (2) ? "'../B/b'" : "'./a'");
    break;
  case 8:
    dio_instance_reload (scene, instance);
    break;
  case 9:
    dio_property_drive_number (
        scene, dio_instance_resolve (scene, instance, roll (2) ? "Value" : "Live", NULL), roll (5));
    break;
  case 10:
    if (roll (4) == 0)
      dio_scene_release_all (scene);
    else
      dio_property_release (scene, dio_instance_resolve (scene, instance, "Friend", NULL));
    break;
  default:
    dio_scene_spawn (scene, test_find (dio_scene_get_document (scene), templates[roll (4)]),
                     &(DioSpawn){ entity, .settings = &(DioSetting){ "a", "Value", number },
                                  .n_settings = roll (2),
                                  .maker = roll (3) ? (DioInstance){ 0 } : self },
                     NULL);
  }
}

static guint count_events (const char *hook) {
  guint count = 0;
  for (const char *at = events->str; (at = strstr (at, hook)) != NULL; at++)
    count++;
  return count;
}

/* Each seed starts with a scene as authored, and now and then edits the document under it. */
static void test_anything_from_any_hook (void) {
  for (guint seed = 0; seed < 300; seed++) {
    g_autoptr (GString) log = g_string_new (NULL);
    DioScene *scene = load (
        PAIR ENTITY ("W", ACTOR ("w", ", 'Friend': '../B:0/C/c'") "," TRANSFORM ("Xf", ""), "")
            ENTITY_WITH ("G", "", "'A', 'B', 'W'",
                         OVERRIDES (OVERRIDE ("./B/C/c", "Value", "Float", "Two", "2.0")))
                SCENE (ENTRY ("B") "," ENTRY ("W") "," ENTRY ("G")));
    dio_scene_set_log_func (scene, keep_log, log);
    dice = g_rand_new_with_seed (seed);
    script = act_on_a_whim;
    for (guint frame = 0; frame < 12; frame++) {
      n_whims = 1 + seed % 25;
      dio_scene_step (scene, 0.1);
      g_autoptr (DioValue) number = dio_value_new_float (frame);
      n_whims = 3;
      if (roll (8) == 0)
        dio_edit_set (&(DioSubject){ test_find (dio_scene_get_document (scene), "c") }, "Live",
                      number, NULL);
      g_autofree char *paths = list_paths (scene);
      g_auto (GStrv) each = g_strsplit (paths, " ", -1);
      g_assert_cmpuint (g_strv_length (each), ==, dio_scene_get_n_entities (scene));
      g_ptr_array_unref (dio_scene_list_problems (scene));
    }
    n_whims = 20;
    dio_scene_free (scene);
    g_assert_cmpuint (count_events ("start:"), ==, count_events ("destroy:"));
    g_assert_cmpint (test_count_initialised (), ==, 0);
    g_rand_free (dice);
  }
  script = NULL;
}

static void test_messages_give_their_lines (void) {
  if (!g_test_subprocess ()) {
    g_test_trap_subprocess (NULL, 0, 0);
    g_test_trap_assert_passed ();
    g_test_trap_assert_stderr ("*:3:1: note: *first\n*:2:1: note: *second\n*:2:1: note: *third\n");
    return;
  }
  g_autoptr (DioDocument) document =
      test_read (ENTITY ("E", "\n" ACTOR ("A", "") ",\n" ACTOR ("B", ""), "") SCENE (ENTRY ("E")));
  g_autoptr (DioScene) scene = dio_scene_new (document, NULL);
  const DioInstance b = component_at (scene, "/E/B");
  dio_instance_log (scene, b, DIO_LOG_INFO, "first");
  dio_instance_log (scene, component_at (scene, "/E/A"), DIO_LOG_INFO, "second");
  g_assert_true (dio_edit_delete (test_find (document, "A"), NULL, NULL));
  dio_instance_log (scene, b, DIO_LOG_INFO, "third");
}

int main (int argc, char **argv) {
  test_init (&argc, &argv);
  events = g_string_new (NULL);
  g_assert_nonnull (dio_type_register (&actor_type, NULL));
  g_assert_nonnull (dio_type_register (&busy_type, NULL));
  g_test_add_func ("/runtime/order-of-a-frame", test_order_of_a_frame);
  g_test_add_func ("/runtime/changes-from-every-hook", test_changes_from_every_hook);
  g_test_add_func ("/runtime/a-type-spawns-itself", test_a_type_spawns_itself);
  g_test_add_func ("/runtime/kill-empties-links", test_kill_empties_links);
  g_test_add_func ("/runtime/spawn-with-overrides", test_spawn_with_overrides);
  g_test_add_func ("/runtime/a-newborn-keeps-its-position", test_a_newborn_keeps_its_position);
  g_test_add_func ("/runtime/reparent", test_reparent);
  g_test_add_func ("/runtime/enabling", test_enabling);
  g_test_add_func ("/runtime/adding-and-removing-components", test_adding_and_removing_components);
  g_test_add_func ("/runtime/setting", test_setting);
  g_test_add_func ("/runtime/setting-a-resource", test_setting_a_resource);
  g_test_add_func ("/runtime/generated-entities-follow-edits",
                   test_generated_entities_follow_edits);
  g_test_add_func ("/runtime/world-and-local-terms", test_world_and_local_terms);
  g_test_add_func ("/runtime/messages-give-their-lines", test_messages_give_their_lines);
  g_test_add_func ("/runtime/range", test_range);
  g_test_add_func ("/runtime/anything-from-any-hook", test_anything_from_any_hook);
  return g_test_run ();
}
