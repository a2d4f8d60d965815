/* Agent groups in a scene that follows edits, and behavior modules from outside the engine. */
#include "fixtures.h"
#include "support.h"

#define PATH_CURVE "{'Type': 'dio::Curve', 'mID': 'Path', 'Points': [{'x': 0.0}, {'x': 4.0}]},"
#define GROUP(modules)                                                                             \
  "{'Type': 'dio::AgentGroupComponent', 'mID': 'Group', 'AgentTypes': [{'Entity': 'Ant'}], "       \
  "'Modules': [" modules "]}"
#define LAYOUT(members)                                                                            \
  "{'Type': 'dio::CurveLayoutModule', 'mID': 'Layout', 'Curve': 'Path', 'NumberOfAgents': "        \
  "3, " members "}"
#define CROWD(modules, entries)                                                                    \
  PATH_CURVE ENTITY ("Ant", TRANSFORM ("AntXf", ""), "") ENTITY ("Bee", "", "")                    \
      ENTITY ("Crowd", GROUP (modules), "") SCENE (entries)

static DioEntity get_agent (const DioScene *scene, guint crowd, guint index) {
  return dio_entity_get_child (
      scene, dio_entity_get_child (scene, dio_scene_get_root (scene), crowd), index);
}

/* "Ant0@2" for each agent: its template, its ID and its X. */
static char *describe (const DioScene *scene, guint crowd) {
  const DioEntity parent = dio_entity_get_child (scene, dio_scene_get_root (scene), crowd);
  GString *text = g_string_new (NULL);
  for (guint i = 0; i < dio_entity_get_n_children (scene, parent); i++) {
    const DioEntity agent = get_agent (scene, crowd, i);
    g_string_append_printf (text, "%s%s%d@%g", i > 0 ? " " : "",
                            dio_object_get_id (dio_entity_get_object (scene, agent)),
                            (int) dio_entity_get_number (scene, agent),
                            dio_entity_get_world (scene, agent)[12]);
  }
  return g_string_free (text, FALSE);
}

static void set (DioDocument *document, const char *id, const char *property, const char *json) {
  g_autoptr (DioValue) value = test_parse (json);
  g_assert_true (dio_edit_set (&(DioSubject){ test_find (document, id) }, property, value, NULL));
}

static void assert_as_fresh (DioScene *scene) {
  g_autoptr (DioScene) fresh = dio_scene_new (dio_scene_get_document (scene), NULL);
  g_autofree char *expected = test_describe_scene (fresh);
  assert_text (test_describe_scene (scene), expected);
}

static void test_follows_edits (void) {
  g_autoptr (DioDocument) document =
      test_read (CROWD (LAYOUT ("'TypeOverrides': [{'Id': 1, 'Entity': 'Bee'}]"), ENTRY ("Crowd")));
  g_autofree char *original = test_get_text (document);
  g_autoptr (DioScene) scene = dio_scene_new (document, NULL);
  assert_text (describe (scene, 0), "Ant0@0 Bee1@2 Ant2@4");
  assert_text (test_get_text (document), original);
  set (document, "Path", "Points/1/x", "10.0");
  assert_text (describe (scene, 0), "Ant0@0 Bee1@5 Ant2@10");
  set (document, "AntXf", "Properties/Translate/x", "3.0");
  assert_text (describe (scene, 0), "Ant0@0 Bee1@5 Ant2@10");
  g_assert_true (
      dio_edit_add_child (test_find (document, "Ant"), test_find (document, "Bee"), 0, NULL));
  g_assert_cmpuint (dio_entity_get_n_children (scene, get_agent (scene, 0, 2)), ==, 1);
  assert_as_fresh (scene);

  g_assert_true (dio_edit_rename (test_find (document, "Ant"), "Cat", NULL));
  g_assert_true (dio_edit_rename (test_find (document, "Bee"), "Dog", NULL));
  g_assert_true (dio_edit_rename (test_find (document, "Path"), "Way", NULL));
  assert_text (describe (scene, 0), "Cat0@0 Dog1@5 Cat2@10");
  set (document, "Layout", "NumberOfAgents", "2000000000");
  assert_text (describe (scene, 0), "");
  g_assert_true (dio_document_undo (document));
  assert_text (describe (scene, 0), "Cat0@0 Dog1@5 Cat2@10");

  g_assert_true (dio_edit_delete (test_find (document, "Cat"),
                                  &(DioTarget){ test_find (document, "Dog") }, NULL));
  assert_text (describe (scene, 0), "Dog0@0 Dog1@5 Dog2@10");
  g_assert_true (dio_document_undo (document));
  g_assert_true (dio_edit_delete (test_find (document, "Dog"), NULL, NULL));
  assert_text (describe (scene, 0), "Cat0@0 Cat1@5 Cat2@10");
  assert_contains (test_list_problems (document), "Dog");
  g_assert_true (dio_edit_delete (test_find (document, "Cat"), NULL, NULL));
  assert_text (describe (scene, 0), "");
  assert_as_fresh (scene);
  g_assert_true (dio_document_undo (document));
  assert_text (describe (scene, 0), "Cat0@0 Cat1@5 Cat2@10");
  g_assert_true (dio_edit_delete (test_find (document, "Way"), NULL, NULL));
  assert_text (describe (scene, 0), "");
  while (dio_document_undo (document))
    assert_as_fresh (scene);
  assert_text (describe (scene, 0), "Ant0@0 Bee1@2 Ant2@4");
}

static void test_dragging_keeps_agents (void) {
  g_autoptr (DioDocument) document = test_read (
      CROWD (LAYOUT ("'Seed': 1") ", {'Type': 'dio::CurveWalkModule'}", ENTRY ("Crowd")));
  g_autoptr (DioScene) scene = dio_scene_new (document, NULL);
  const DioEntity last = get_agent (scene, 0, 2);
  set (document, "Path", "Points/1", "{'x': 6.0, 'z': 8.0}");
  assert_text (describe (scene, 0), "Ant0@0 Ant1@3 Ant2@6");
  assert_as_fresh (scene);
  set (document, "Layout", "InvertDirection", "true");
  assert_as_fresh (scene);
  g_assert_true (dio_document_undo (document) && dio_document_undo (document));
  g_assert_cmpfloat (dio_entity_get_world (scene, last)[12], ==, 4);
  g_assert_nonnull (dio_agent_inspect (scene, last, NULL));

  set (document, "Layout", "IdOffset", "7");
  assert_text (describe (scene, 0), "Ant7@0 Ant8@2 Ant9@4");
  g_assert_false (dio_entity_is_alive (scene, last));
  assert_as_fresh (scene);
}

static void test_kept_agents_stay_in_order (void) {
  g_autoptr (DioDocument) document =
      test_read (PATH_CURVE ENTITY ("Ant", "", "") ENTITY ("Bee", "", "") ENTITY (
          "Crowd",
          GROUP (LAYOUT ("'Seed': 1")) ", {'Type': 'dio::AgentGroupComponent', 'mID': 'Hive', "
                                       "'AgentTypes': [{'Entity': 'Bee'}], 'Modules': [{'Type': "
                                       "'dio::CurveLayoutModule', 'Curve': 'Path', "
                                       "'NumberOfAgents': 2}]}",
          "") SCENE (ENTRY ("Crowd")));
  g_autoptr (DioScene) scene = dio_scene_new (document, NULL);
  const DioEntity bee = get_agent (scene, 0, 4);
  set (document, "Path", "Points/1/x", "8.0");
  assert_text (describe (scene, 0), "Ant0@0 Ant1@4 Ant2@8 Bee0@0 Bee1@8");
  g_assert_true (dio_entity_is_alive (scene, bee));
  set (document, "Layout", "NumberOfAgents", "2");
  assert_text (describe (scene, 0), "Ant0@0 Ant1@8 Bee0@0 Bee1@8");
  g_assert_true (dio_edit_reorder_component (test_find (document, "Hive"), 0, NULL));
  assert_text (describe (scene, 0), "Bee0@0 Bee1@8 Ant0@0 Ant1@8");
  while (dio_document_undo (document))
    assert_as_fresh (scene);
}

static void test_pastes_with_what_it_needs (void) {
  g_autoptr (DioDocument) source = test_read (
      PATH_CURVE ENTITY ("Leg", "", "") ENTITY ("Ant", "", "'Leg'") ENTITY ("Bee", "", "")
          ENTITY ("Crowd", GROUP (LAYOUT ("'TypeOverrides': [{'Id': 1, 'Entity': 'Bee'}]")), "")
              SCENE (ENTRY ("Crowd")));
  g_autoptr (GPtrArray) places = test_places (source, "/Crowd");
  g_autofree char *text = dio_copy_instances (places);
  g_autoptr (DioDocument) other = dio_document_new ();
  DioDocument *const targets[] = { other, source };
  for (guint i = 0; i < G_N_ELEMENTS (targets); i++) {
    g_autoptr (DioPlace) root = test_place (targets[i], "/");
    g_autoptr (GPtrArray) copies = dio_edit_paste (targets[i], text, root, NULL, NULL);
    g_assert_nonnull (copies);
    assert_text (test_list_problems (targets[i]), "");
    g_autoptr (DioScene) scene = dio_scene_new (targets[i], NULL);
    assert_text (describe (scene, i), "Ant0@0 Bee1@2 Ant2@4");
    g_assert_cmpuint (dio_entity_get_n_children (scene, get_agent (scene, i, 0)), ==, 1);
  }
}

static void test_overrides_of_one_instance (void) {
  g_autoptr (DioDocument) document =
      test_read (CROWD (LAYOUT ("'InvertDirection': true"), ENTRY ("Crowd") "," ENTRY ("Crowd")));
  g_autoptr (DioScene) scene = dio_scene_new (document, NULL);
  const DioEntity both[] = { get_agent (scene, 1, 0), get_agent (scene, 1, 2) };
  g_assert_true (dio_edit_override_agent_types (scene, both, 2, test_find (document, "Bee"), NULL));
  g_assert_true (dio_edit_rename (test_find (document, "Bee"), "Wasp", NULL));
  assert_text (describe (scene, 0), "Ant0@0 Ant1@2 Ant2@4");
  assert_text (describe (scene, 1), "Wasp0@0 Ant1@2 Wasp2@4");

  DioEntity agent = get_agent (scene, 1, 2);
  const float south[] = { 0, 0, 1 };
  g_autoptr (GError) error = NULL;
  g_assert_false (dio_edit_override_agent_directions (scene, &agent, 1, south, &error));
  g_assert_error (error, DIO_ERROR, DIO_ERROR_REFUSED);
  set (document, "Layout", "DirectionType", "'Custom'");
  agent = get_agent (scene, 1, 2);
  g_assert_true (dio_edit_override_agent_directions (scene, &agent, 1, south, NULL));
  agent = get_agent (scene, 1, 2);
  g_assert_cmpfloat_with_epsilon (dio_entity_get_world (scene, agent)[10], -1, 1e-6);
  g_assert_true (dio_edit_override_agent_types (scene, &agent, 1, NULL, NULL));
  DioAgentOverrides overrides;
  g_assert_nonnull (dio_agent_inspect (scene, get_agent (scene, 1, 2), &overrides));
  g_assert_true (overrides.can_turn && overrides.direction_overridden &&
                 !overrides.type_overridden);
  assert_text (describe (scene, 1), "Wasp0@0 Ant1@2 Ant2@4");

  const guint steps = dio_document_get_history_position (document);
  g_assert_true (dio_edit_bake (scene, dio_agent_get_group (scene, get_agent (scene, 1, 0)), NULL));
  g_assert_cmpuint (dio_document_get_history_position (document), ==, steps + 1);
  assert_text (describe (scene, 0), "Ant0@0 Ant1@2 Ant2@4");
  assert_text (describe (scene, 1), "Wasp0@0 Ant0@2 Ant0@4");
  g_assert_false (dio_entity_is_spawned (scene, get_agent (scene, 1, 0)));
  assert_text (test_list_problems (document), "");
}

static void test_speed_is_live (void) {
  g_autoptr (DioDocument) document = test_read (CROWD (
      LAYOUT ("'Seed': 1") ", {'Type': 'dio::CurveWalkModule', 'AtEnd': 'Stop'}", ENTRY ("Crowd")));
  g_autoptr (DioScene) scene = dio_scene_load (document, NULL, NULL, NULL);
  const DioInstance group = dio_agent_get_group (scene, get_agent (scene, 0, 0));
  for (int speed = 1; speed <= 3; speed++) {
    g_autoptr (DioValue) value = dio_value_new_int (speed);
    g_assert_true (dio_instance_set (scene, group, "Modules/1/Speed", value, NULL));
    dio_scene_step (scene, 0.25);
  }
  assert_text (describe (scene, 0), "Ant0@1.5 Ant1@3.5 Ant2@4");
  g_autoptr (DioValue) far = dio_value_new_int (8);
  g_assert_true (dio_instance_set (scene,
                                   dio_scene_find_resource (scene, test_find (document, "Path")),
                                   "Points/1/x", far, NULL));
  dio_scene_step (scene, 0.25);
  assert_text (describe (scene, 0), "Ant0@0.75 Ant1@4.75 Ant2@8");
}

static GString *calls;

static guint64 count_pair (const DioBehavior *self) {
  return 2;
}

/* Against the order of their IDs. */
static void generate_pair (const DioBehavior *self, DioAgentDescription *agents, guint count) {
  for (guint i = 0; i < count; i++) {
    agents[i].id = 51 - i;
    agents[i].position[0] = *(const float *) self->properties + (float) i;
    agents[i].scale[1] = 3;
  }
}

static gboolean spy_init (DioBehavior *self, GError **error) {
  g_string_append (calls, "init ");
  if (*(const float *) self->properties < 0)
    g_set_error_literal (error, DIO_ERROR, DIO_ERROR_INVALID, "too far left");
  return *(const float *) self->properties >= 0;
}

static void spy_finish (DioBehavior *self) {
  g_string_append_printf (calls, "finish after %u", *(guint *) self->state);
}

static void spy_start (DioBehavior *self) {
  static const DioLayoutGenerator pair = { count_pair, generate_pair };
  g_string_append (calls, "start ");
  dio_behavior_attach_layout (self, &pair);
}

static void spy_before_frame (DioBehavior *self, double seconds) {
  guint length = 0;
  dio_behavior_get_agents (self, &length);
  g_string_append_printf (calls, "frame(%g, %u) ", seconds, length);
  (*(guint *) self->state)++;
}

static void spy_agents_created (DioBehavior *self, const DioAgent *agents, guint length) {
  g_assert_true (dio_entity_is_alive (self->scene, agents[0].entity));
  g_string_append_printf (calls, "created(%u from %d) ", length, (int) agents[0].description.id);
}

static const DioBehaviorType spy = {
  .type = { .name = "test::Spy",
            .properties = (const DioProperty[]){ { .name = "X", .kind = DIO_KIND_FLOAT }, { 0 } },
            .properties_size = sizeof (float),
            .state_size = sizeof (guint) },
  .init = spy_init,
  .finish = spy_finish,
  .start = spy_start,
  .before_frame = spy_before_frame,
  .agents_created = spy_agents_created,
};

static void test_hooks (void) {
  calls = g_string_new (NULL);
  g_autoptr (DioDocument) document =
      test_read (CROWD (LAYOUT ("'Seed': 1") ", {'Type': 'test::Spy', 'mID': 'Spy', 'X': 7.0}, "
                                             "{'Type': 'other::Unknown'}",
                        ENTRY ("Crowd")));
  DioScene *scene = dio_scene_load (document, NULL, NULL, NULL);
  g_assert_cmpstr (calls->str, ==, "init created(3 from 0) ");
  dio_scene_step (scene, 0.5);
  dio_scene_step (scene, 0.25);
  assert_text (describe (scene, 0), "Ant0@0 Ant1@2 Ant2@4 Ant50@8 Ant51@7");
  g_assert_cmpfloat (dio_entity_get_world (scene, get_agent (scene, 0, 4))[5], ==, 3);
  dio_scene_free (scene);
  g_assert_cmpstr (calls->str, ==,
                   "init created(3 from 0) start created(2 from 50) frame(0.5, 5) frame(0.25, 5) "
                   "finish after 2");

  g_string_truncate (calls, 0);
  set (document, "Spy", "X", "-1.0");
  g_autoptr (GError) error = NULL;
  g_assert_null (dio_scene_load (document, NULL, NULL, &error));
  assert_contains (g_strdup (error->message), "too far left");
  assert_text (g_string_free (calls, FALSE), "init ");
}

int main (int argc, char **argv) {
  test_init (&argc, &argv);
  g_assert_nonnull (dio_behavior_register (&spy, NULL));
  g_test_add_func ("/crowds/follows-edits", test_follows_edits);
  g_test_add_func ("/crowds/dragging-keeps-agents", test_dragging_keeps_agents);
  g_test_add_func ("/crowds/kept-agents-stay-in-order", test_kept_agents_stay_in_order);
  g_test_add_func ("/crowds/pastes-with-what-it-needs", test_pastes_with_what_it_needs);
  g_test_add_func ("/crowds/overrides-of-one-instance", test_overrides_of_one_instance);
  g_test_add_func ("/crowds/speed-is-live", test_speed_is_live);
  g_test_add_func ("/crowds/hooks", test_hooks);
  return g_test_run ();
}
