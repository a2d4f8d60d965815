/* Play without a window: what is changed in it, what is kept, its clock and its log. */
#include "play/keeping.h"
#include "play/play.h"
#include "session/editable.h"
#include "support.h"

#define FRAME (1.0 / 60)
#define NOWHERE ((DioEntity){ 0 })

static const char field[] =
    "{'Type': 'dio::Material', 'mID': 'Paint'},"
    "{'Type': 'other::Box', 'mID': 'Bag', 'Sizes': [1, 2],"
    " 'Parts': [{'Type': 'other::Part', 'mID': 'Lid'}]},"
    "{'Type': 'nap::Entity', 'mID': 'Pup', 'Components': ["
    "  {'Type': 'nap::TransformComponent', 'mID': 'PupPose'},"
    "  {'Type': 'test::Walker', 'mID': 'Trot', 'Speed': 3.0}]},"
    "{'Type': 'nap::Entity', 'mID': 'Hero', 'Components': ["
    "  {'Type': 'nap::TransformComponent', 'mID': 'HeroPose'},"
    "  {'Type': 'test::Walker', 'mID': 'Walk', 'Speed': 2.0, 'Template': 'Pup', 'Friend': ''}]},"
    "{'Type': 'nap::Scene', 'mID': 'Field',"
    " 'Entities': [{'Entity': 'Hero'}, {'Entity': 'Pup'}, {'Entity': 'Pup'}]}";

typedef struct {
  DioDocument *document;
  DioSession *session, *live;
  DioScene *scene;
  DioRunner *runner;
} Game;

static void play (Game *game) {
  g_assert_true (dio_session_play (game->session));
  game->live = dio_session_get_live (game->session);
  game->scene = dio_session_get_playing_scene (game->session);
  game->runner = dio_session_get_runner (game->session);
}

static void set_up (Game *game, gconstpointer data) {
  game->document = test_read (field);
  game->session = dio_session_new (game->document, NULL);
  play (game);
}

static void tear_down (Game *game, gconstpointer data) {
  g_object_unref (game->session);
  dio_document_unref (game->document);
}

static DioEntity find (const Game *game, const char *path) {
  const DioEntity entity = path != NULL ? dio_scene_find_path (game->scene, path, NULL) : NOWHERE;
  g_assert_cmpint (DIO_HANDLE_IS_SET (entity), ==, path != NULL);
  return entity;
}

static DioObject *find_live (const Game *game, const char *id) {
  return test_find (dio_session_get_document (game->live), id);
}

static gboolean operate (const Game *game, const char *path, const char *id, const char *property,
                         DioOperation operation) {
  g_autoptr (DioPlace) place = dio_entity_get_place (game->scene, find (game, path));
  const DioEditable editable = { game->live, { find_live (game, id), place }, find (game, path) };
  return dio_editable_apply (&editable, property, &operation, NULL);
}

static gboolean tweak (const Game *game, const char *path, const char *id, const char *property,
                       const char *json) {
  g_autoptr (DioValue) value = test_parse (json);
  return operate (game, path, id, property, (DioOperation){ DIO_OPERATION_SET, value });
}

static double read_number (const Game *game, const char *path, const char *id,
                           const char *property) {
  const DioEditable editable = { game->live, { find_live (game, id) }, find (game, path) };
  g_autoptr (DioValue) value = dio_editable_read (&editable, property);
  return dio_value_get_number (value);
}

static void press (const Game *game, guint32 key) {
  dio_runner_send (game->runner, &(DioInputEvent){ DIO_INPUT_KEY_DOWN, key });
  dio_runner_step (game->runner);
}

static void test_keeping (Game *game, gconstpointer data) {
  g_autofree char *before = test_get_text (game->document);
  press (game, 's');
  g_assert_true (tweak (game, "/Hero", "Walk", "Speed", "4.0"));
  g_assert_true (tweak (game, "/Hero", "Walk", "Speed", "5.0"));
  g_assert_false (tweak (game, "/Hero", "Walk", "Speed", "500.0"));
  g_assert_true (tweak (game, "/Hero", "Walk", "Friend", "'/Pup:1'"));
  g_assert_true (tweak (game, "/Pup:1", "Trot", "Speed", "6.0"));
  g_assert_true (tweak (game, "/Pup:2", "PupPose", "Properties/Scale/y", "7.0"));
  g_assert_true (tweak (game, "/Pup:0", "Trot", "Speed", "8.0"));
  g_assert_true (tweak (game, "/Pup:0", "Trot", "Speed", "3.0"));
  g_assert_true (tweak (game, NULL, "Paint", "Unlit", "true"));
  /* A kill must not shift which instance a change belongs to. */
  dio_entity_kill (game->scene, find (game, "/Pup:0"));
  g_assert_true (tweak (game, "/Pup:0", "Trot", "Speed", "9.0"));
  dio_session_stop (game->session);
  assert_text (test_get_text (game->document), before);

  const GPtrArray *offered = dio_session_get_unkept (game->session);
  g_assert_cmpuint (offered->len, ==, 5);
  g_autoptr (GPtrArray) chosen = g_ptr_array_new ();
  for (guint i = 0; i < offered->len; i++)
    if (!g_str_equal (((DioOffer *) offered->pdata[i])->tweak->object, "Paint"))
      g_ptr_array_add (chosen, offered->pdata[i]);
  dio_session_keep (game->session, chosen);
  assert_text (test_get (game->document, "Walk", "Speed"), "5.0");
  assert_text (test_get (game->document, "Walk", "Friend"), "'../Pup:1'");
  assert_text (test_get (game->document, "/Pup:0/Trot", "Speed"), "3.0");
  assert_text (test_get (game->document, "/Pup:1/Trot", "Speed"), "9.0");
  assert_text (test_get (game->document, "PupPose", "Properties/Scale/y"), "7.0");
  assert_text (test_get (game->document, "Paint", "Unlit"), "false");
  g_assert_cmpuint (dio_document_get_n_steps (game->document), ==, 1);
  dio_document_undo (game->document);
  assert_text (test_get_text (game->document), before);
}

static void test_edits_meanwhile (Game *game, gconstpointer data) {
  press (game, 's');
  const DioEntity spawned = find (game, "/Pup:2");
  g_assert_true (tweak (game, "/Hero", "Walk", "Speed", "5.0"));
  g_assert_true (tweak (game, NULL, "Paint", "Unlit", "true"));
  g_assert_true (dio_edit_delete (test_find (game->document, "Hero"), NULL, NULL));
  g_assert_true (dio_entity_is_alive (game->scene, spawned));
  g_assert_cmpfloat (read_number (game, "/Hero", "Walk", "Speed"), ==, 5);
  dio_session_stop (game->session);
  g_autoptr (GError) error = NULL;
  g_assert_false (dio_edit_keep_offers (game->document, test_find (game->document, "Field"),
                                        dio_session_get_unkept (game->session), &error));
  assert_contains (g_strdup (error->message), "“Walk” is no longer");
  assert_text (test_get (game->document, "Paint", "Unlit"), "true");
}

static void add_pup_first (DioDocument *document) {
  g_assert_true (
      dio_edit_add_child (test_find (document, "Field"), test_find (document, "Pup"), 0, NULL));
}

static void test_changes_follow_instances (Game *game, gconstpointer data) {
  add_pup_first (game->document);
  g_assert_true (tweak (game, "/Pup:0", "Trot", "Speed", "6.0"));
  g_assert_true (tweak (game, "/Hero", "Walk", "Friend", "'/Pup:1'"));
  dio_session_select (game->live, find_live (game, "Pup"), find (game, "/Pup:1"));
  dio_session_stop (game->session);
  g_autoptr (GPtrArray) selected = dio_session_list_selected_places (game->session);
  assert_text (dio_place_to_string (selected->pdata[0]), "/Pup:2");

  g_autoptr (GPtrArray) changed = test_places (game->document, "/Pup:1");
  g_assert_true (dio_edit_remove (changed, NULL, NULL) && dio_document_undo (game->document));
  g_assert_nonnull (dio_edit_make_unique (changed->pdata[0], "Stray", NULL));
  g_assert_true (dio_edit_rename (test_find (game->document, "Walk"), "Stride", NULL));
  dio_session_keep (game->session, dio_session_get_unkept (game->session));
  g_autofree char *trot = g_strdup (
      dio_object_get_id (dio_template_get_component (test_find (game->document, "Stray"), 1)));
  assert_text (test_get (game->document, trot, "Speed"), "6.0");
  assert_text (test_get (game->document, "Trot", "Speed"), "3.0");
  assert_text (test_get (game->document, "Stride", "Friend"), "'../Pup:1'");
}

/* Nothing in the file says which of two plain pups is the new one. */
static void test_changes_stay_off_siblings (Game *game, gconstpointer data) {
  g_assert_true (tweak (game, "/Pup:0", "Trot", "Speed", "6.0"));
  g_autoptr (DioDocument) file = test_read (field);
  g_assert_true (dio_edit_add_child (test_find (file, "Field"), test_find (file, "Pup"), 1, NULL));
  dio_edit_take_text (game->document, file, "Reload");
  dio_session_stop (game->session);
  g_autofree char *before = test_get_text (game->document);
  g_assert_false (dio_edit_keep_offers (game->document, test_find (game->document, "Field"),
                                        dio_session_get_unkept (game->session), NULL));
  assert_text (test_get_text (game->document), before);
  g_assert_true (dio_document_undo (game->document));
  dio_session_keep (game->session, dio_session_get_unkept (game->session));
  assert_text (test_get (game->document, "/Pup:0/Trot", "Speed"), "6.0");
}

static void test_template_and_undo (Game *game, gconstpointer data) {
  g_assert_true (tweak (game, "/Pup:1", "Trot", "Speed", "6.0"));
  g_assert_true (tweak (game, NULL, "Trot", "Speed", "4.0"));
  press (game, 's');
  g_assert_cmpfloat (read_number (game, "/Pup:0", "Trot", "Speed"), ==, 4);
  g_assert_cmpfloat (read_number (game, "/Pup:1", "Trot", "Speed"), ==, 6);
  g_assert_cmpfloat (read_number (game, "/Pup:2", "Trot", "Speed"), ==, 4);
  dio_session_step_history (game->live, TRUE);
  g_assert_cmpfloat (read_number (game, "/Pup:2", "Trot", "Speed"), ==, 3);
  g_assert_cmpfloat (read_number (game, NULL, "Trot", "Speed"), ==, 3);
  dio_session_step_history (game->live, TRUE);
  g_assert_null (dio_session_peek_history (game->live, TRUE));
  dio_session_step_history (game->live, FALSE);
  g_assert_cmpfloat (read_number (game, "/Pup:1", "Trot", "Speed"), ==, 6);
  g_autoptr (GPtrArray) listed = dio_session_list_tweaks (game->live);
  g_assert_cmpuint (listed->len, ==, 1);
}

static void test_former_value_stays (Game *game, gconstpointer data) {
  g_assert_true (tweak (game, NULL, "Trot", "Speed", "4.0"));
  press (game, 's');
  g_assert_true (tweak (game, "/Pup:0", "Trot", "Speed", "3.0"));
  g_assert_true (tweak (game, "/Pup:2", "Trot", "Speed", "3.0"));
  dio_runner_step (game->runner);
  g_assert_cmpfloat (read_number (game, "/Pup:0", "Trot", "Speed"), ==, 3);
  g_assert_cmpfloat (read_number (game, "/Pup:1", "Trot", "Speed"), ==, 4);
  g_assert_cmpfloat (read_number (game, "/Pup:2", "Trot", "Speed"), ==, 3);
}

static void test_pose (Game *game, gconstpointer data) {
  press (game, 'w');
  g_assert_cmpfloat_with_epsilon (read_number (game, "/Hero", "HeroPose", "Properties/Translate/x"),
                                  2 * FRAME, 1e-6);
  g_assert_true (tweak (game, "/Hero", "HeroPose", "Properties/Translate/y", "4.0"));
  const float *world = dio_entity_get_world (game->scene, find (game, "/Hero"));
  g_assert_cmpfloat_with_epsilon (world[12], 2 * FRAME, 1e-6);
  g_assert_cmpfloat (world[13], ==, 4);

  /* A change of the whole takes in those of its parts, before and after it. */
  g_assert_true (tweak (game, "/Hero", "HeroPose", "Properties/Scale/x", "2.0"));
  g_assert_true (tweak (game, "/Hero", "HeroPose", "Properties/Scale", "{'x': 3, 'y': 3, 'z': 3}"));
  g_assert_true (tweak (game, "/Hero", "HeroPose", "Properties/Scale/z", "5.0"));
  dio_session_stop (game->session);
  const GPtrArray *offered = dio_session_get_unkept (game->session);
  g_assert_cmpuint (offered->len, ==, 2);
  g_autoptr (DioValue) one = test_parse ("{'x': 1, 'y': 1, 'z': 1}");
  g_assert_true (dio_value_equal (((DioOffer *) offered->pdata[1])->tweak->before, one));
  dio_session_keep (game->session, offered);
  assert_text (test_get (game->document, "HeroPose", "Properties/Translate/x"), "0.0");
  assert_text (test_get (game->document, "HeroPose", "Properties/Translate/y"), "4.0");
  assert_text (test_get (game->document, "HeroPose", "Properties/Scale/z"), "5.0");
}

static char *read_json (const Game *game, const char *id, const char *property) {
  g_autoptr (DioValue) value =
      dio_editable_read (&(DioEditable){ game->live, { find_live (game, id) } }, property);
  return dio_value_to_json (value);
}

/* The same operations give the same value in Play and in the document. */
static void test_items (Game *game, gconstpointer data) {
  const DioOperation operations[] = {
    { DIO_OPERATION_INSERT_ITEM, .to = 0 },
    { DIO_OPERATION_MOVE_ITEM, .from = 1, .to = DIO_END },
    { DIO_OPERATION_REMOVE_ITEM, .from = 7 },
    { DIO_OPERATION_REMOVE_ITEM, .from = 0 },
  };
  const DioEditable edited = { game->session, { test_find (game->document, "Bag") } };
  for (guint i = 0; i < G_N_ELEMENTS (operations); i++) {
    g_assert_cmpint (operate (game, NULL, "Bag", "Sizes", operations[i]), ==, i != 2);
    g_assert_cmpint (dio_editable_apply (&edited, "Sizes", &operations[i], NULL), ==, i != 2);
    g_autoptr (DioValue) sizes = dio_editable_read (&edited, "Sizes");
    g_autofree char *expected = dio_value_to_json (sizes);
    g_autofree char *played = read_json (game, "Bag", "Sizes");
    g_assert_cmpstr (played, ==, expected);
  }
  /* Equal IDs would not be kept. */
  for (guint i = 0; i < 2; i++)
    g_assert_true (operate (game, NULL, "Bag", "Parts", operations[0]));
  dio_session_stop (game->session);
  dio_session_keep (game->session, dio_session_get_unkept (game->session));
  g_autoptr (DioValue) parts = dio_editable_read (&edited, "Parts");
  g_assert_cmpuint (dio_value_get_length (parts), ==, 3);
}

static void test_gesture (Game *game, gconstpointer data) {
  for (int keep = FALSE; keep <= TRUE; keep++) {
    dio_session_begin_gesture (game->live);
    for (guint i = 0; i < 3; i++) {
      dio_session_begin_step (game->live, "Drag");
      g_assert_cmpfloat (read_number (game, "/Hero", "Walk", "Speed"), ==, 2);
      g_assert_true (tweak (game, "/Hero", "Walk", "Speed", i < 2 ? "4.0" : "5.0"));
      dio_session_end_step (game->live, TRUE);
    }
    dio_session_end_gesture (game->live, keep);
    g_assert_cmpfloat (read_number (game, "/Hero", "Walk", "Speed"), ==, keep ? 5 : 2);
    g_assert_cmpstr (dio_session_peek_history (game->live, TRUE), ==, keep ? "Drag" : NULL);
    g_assert_null (dio_session_peek_history (game->live, FALSE));
  }
  dio_session_step_history (game->live, TRUE);
  g_assert_null (dio_session_peek_history (game->live, TRUE));
  g_assert_cmpfloat (read_number (game, "/Hero", "Walk", "Speed"), ==, 2);
}

static DioEntity get_friend (const Game *game) {
  g_autoptr (GArray) links = dio_instance_list_links (
      game->scene, dio_scene_find_component (game->scene, "/Hero/Walk", NULL));
  for (guint i = 0; i < links->len; i++)
    if (g_array_index (links, DioLink, i).kind == DIO_KIND_ENTITY)
      return g_array_index (links, DioLink, i).entity;
  return NOWHERE;
}

/* A kill gives the siblings other paths, under which undo and redo must still find the same one. */
static void test_links_outlast_kills (Game *game, gconstpointer data) {
  const DioEntity first = find (game, "/Pup:0"), second = find (game, "/Pup:1");
  press (game, 's');
  g_assert_true (tweak (game, "/Hero", "Walk", "Friend", "'/Pup:1'"));
  dio_entity_kill (game->scene, first);
  dio_session_step_history (game->live, TRUE);
  g_assert_false (DIO_HANDLE_IS_SET (get_friend (game)));
  dio_session_step_history (game->live, FALSE);
  g_assert_true (DIO_HANDLE_EQUAL (get_friend (game), second));
  g_assert_false (tweak (game, "/Hero", "Walk", "Friend", "'/Pup:0'"));
  g_assert_true (DIO_HANDLE_EQUAL (get_friend (game), second));
}

static char *dump (const DioScene *scene) {
  char *text = NULL;
  size_t length = 0;
  FILE *stream = open_memstream (&text, &length);
  g_assert_true (dio_scene_dump (scene, stream));
  fclose (stream);
  return text;
}

static void test_clock_keeps_time (Game *game, gconstpointer data) {
  dio_runner_set_speed (game->runner, 0.25);
  for (guint i = 0; i < 1000; i++)
    dio_runner_advance (game->runner, 0.016667);
  g_assert_cmpfloat_with_epsilon (dio_scene_get_time (game->scene), 16.667 / 4, 1e-6);
}

static void test_clock_and_replay (Game *game, gconstpointer data) {
  g_assert_cmpint (dio_scene_get_permissions (game->scene) & DIO_ALLOW_DEVICES, !=, 0);
  dio_runner_send (game->runner, &(DioInputEvent){ DIO_INPUT_KEY_DOWN, 'w' });
  dio_runner_advance (game->runner, 0.013);
  dio_runner_set_speed (game->runner, 4);
  dio_runner_advance (game->runner, 0.021);
  dio_runner_set_speed (game->runner, 0.5);
  dio_runner_advance (game->runner, 60);
  dio_runner_set_paused (game->runner, TRUE);
  dio_runner_advance (game->runner, 0.1);
  press (game, 's');
  g_assert_cmpuint (dio_runner_get_frame (game->runner), ==, 7);
  g_assert_cmpfloat_with_epsilon (dio_scene_get_time (game->scene),
                                  0.013 + 4 * 0.021 + 0.125 + FRAME, 1e-9);
  const GArray *timings = dio_session_get_timings (game->session);
  g_assert_cmpuint (timings->len, ==, 2);
  const DioTiming *walkers = &g_array_index (timings, DioTiming, 0);
  walkers += walkers->type == NULL;
  g_assert_cmpuint (walkers->count, ==, 4);

  g_autofree char *state = dump (game->scene);
  g_autoptr (DioRecording) input = dio_recording_ref (dio_session_get_recording (game->session));
  dio_session_stop (game->session);
  play (game);
  dio_runner_replay (game->runner, input);
  dio_runner_send (game->runner, &(DioInputEvent){ DIO_INPUT_KEY_DOWN, 's' });
  for (guint i = 0; i < 100; i++)
    dio_runner_advance (game->runner, 0.007);
  g_assert_true (dio_runner_is_paused (game->runner));
  assert_text (dump (game->scene), state);
}

static void test_log (Game *game, gconstpointer data) {
  const DioLog *log = dio_session_get_log (game->session);
  press (game, 'l');
  const DioLogEntry *tired = g_queue_peek_head ((GQueue *) &log->entries);
  g_assert_cmpstr (tired->message, ==, "Tired <b>&%s");
  assert_text (dio_log_entry_describe_source (tired), "/Hero/Walk");
  dio_session_reveal_source (game->session, tired);
  g_assert_true (
      dio_session_is_selected (game->live, find_live (game, "Hero"), find (game, "/Hero")));
  dio_session_set_selection (game->live, NULL);
  dio_session_stop (game->session);
  dio_session_reveal_source (game->session, tired);
  g_assert_true (dio_item_get_object (dio_session_get_selection (game->session)->pdata[0]) ==
                 test_find (game->document, "Hero"));

  for (guint i = 0; i < 3 * DIO_LOG_MAX_ENTRIES; i++)
    dio_session_log (game->session, &(DioLogEntry){ DIO_LOG_INFO, i / 2 % 2 ? "tick" : "tock" });
  g_assert_cmpuint (log->entries.length, ==, DIO_LOG_MAX_ENTRIES);
  g_assert_cmpuint (log->counts[DIO_LOG_WARNING], ==, 0);
  g_assert_cmpuint (((DioLogEntry *) log->entries.tail->data)->repeats, ==, 1);
  g_autofree char *garbage = g_strnfill ((gsize) 1 << 20, '\xff');
  dio_session_log (game->session, &(DioLogEntry){ DIO_LOG_INFO, garbage });
  const char *kept = ((DioLogEntry *) log->entries.tail->data)->message;
  g_assert_true (g_utf8_validate (kept, -1, NULL));
  g_assert_cmpint (g_utf8_strlen (kept, -1), ==, DIO_LOG_MAX_MESSAGE + 1);
}

int main (int argc, char **argv) {
  test_init (&argc, &argv);
  g_autofree char *module = g_test_build_filename (G_TEST_BUILT, "play/walker.so", NULL);
  g_assert_true (dio_module_load (module, NULL));
  g_test_add ("/play/keeping", Game, NULL, set_up, test_keeping, tear_down);
  g_test_add ("/play/edits-meanwhile", Game, NULL, set_up, test_edits_meanwhile, tear_down);
  g_test_add ("/play/changes-follow-instances", Game, NULL, set_up, test_changes_follow_instances,
              tear_down);
  g_test_add ("/play/changes-stay-off-siblings", Game, NULL, set_up, test_changes_stay_off_siblings,
              tear_down);
  g_test_add ("/play/template-and-undo", Game, NULL, set_up, test_template_and_undo, tear_down);
  g_test_add ("/play/former-value-stays", Game, NULL, set_up, test_former_value_stays, tear_down);
  g_test_add ("/play/pose", Game, NULL, set_up, test_pose, tear_down);
  g_test_add ("/play/items", Game, NULL, set_up, test_items, tear_down);
  g_test_add ("/play/gesture", Game, NULL, set_up, test_gesture, tear_down);
  g_test_add ("/play/links-outlast-kills", Game, NULL, set_up, test_links_outlast_kills, tear_down);
  g_test_add ("/play/clock-keeps-time", Game, NULL, set_up, test_clock_keeps_time, tear_down);
  g_test_add ("/play/clock-and-replay", Game, NULL, set_up, test_clock_and_replay, tear_down);
  g_test_add ("/play/log", Game, NULL, set_up, test_log, tear_down);
  return g_test_run ();
}
