/* The session's selection, marks, eyedropper and play. None of it needs a display. */
#include "play/play.h"

static const char cart[] =
    "{\"Objects\": ["
    "{\"Type\": \"nap::BoxMesh\", \"mID\": \"Cube\"},"
    "{\"Type\": \"nap::Entity\", \"mID\": \"Wheel\", \"Components\": ["
    "  {\"Type\": \"app::Mystery\", \"mID\": \"Mystery\"},"
    "  {\"Type\": \"nap::TransformComponent\", \"mID\": \"Pose\"},"
    "  {\"Type\": \"nap::RenderableMeshComponent\", \"mID\": \"Look\", \"Mesh\": \"Cube\","
    "   \"MaterialInstance\": {\"Material\": \"\"}}]},"
    "{\"Type\": \"nap::Entity\", \"mID\": \"Cart\", \"Children\": [\"Wheel\", \"Wheel\"]},"
    "{\"Type\": \"nap::Entity\", \"mID\": \"Lamp\"},"
    "{\"Type\": \"nap::Scene\", \"mID\": \"Street\","
    " \"Entities\": [{\"Entity\": \"Cart\"}, {\"Entity\": \"Lamp\"}]},"
    "{\"Type\": \"nap::Scene\", \"mID\": \"Shed\", \"Entities\": [{\"Entity\": \"Wheel\"}]}]}";

static DioSession *open_cart (void) {
  g_autoptr (GBytes) text = g_bytes_new_static (cart, sizeof cart - 1);
  g_autoptr (DioDocument) document = dio_document_read (text, NULL, NULL);
  return dio_session_new (document, NULL);
}

static DioObject *object (DioSession *session, const char *id) {
  return dio_document_find (dio_session_get_document (session), id);
}

static DioEntity entity (DioSession *session, const char *path) {
  const DioEntity found = dio_scene_find_path (dio_session_get_scene (session), path, NULL);
  g_assert_true (DIO_HANDLE_IS_SET (found));
  return found;
}

static void count (guint *counter) {
  (*counter)++;
}

static void test_selection_follows_edits (void) {
  g_autoptr (DioSession) session = open_cart ();
  DioObject *wheel = object (session, "Wheel");
  guint changes = 0;
  g_signal_connect_swapped (session, "selection-changed", G_CALLBACK (count), &changes);
  dio_session_select (session, wheel, entity (session, "/Cart/Wheel:1"));
  dio_session_select (session, wheel, entity (session, "/Cart/Wheel:1"));
  g_assert_cmpuint (changes, ==, 1);
  g_assert_false (dio_session_is_selected (session, wheel, entity (session, "/Cart/Wheel:0")));

  g_assert_true (dio_edit_add_child (object (session, "Cart"), object (session, "Lamp"), 0, NULL));
  g_assert_true (dio_session_is_selected (session, wheel, entity (session, "/Cart/Wheel:1")));
  g_assert_cmpuint (changes, ==, 1);

  g_assert_true (dio_edit_delete (wheel, NULL, NULL));
  g_assert_cmpuint (dio_session_get_selection (session)->len, ==, 0);
  g_assert_cmpuint (changes, ==, 2);
}

static gboolean is_wheel_selected (DioSession *session, const char *path) {
  return dio_session_is_selected (session, object (session, "Wheel"), entity (session, path));
}

static void test_selection_stays_off_siblings (void) {
  g_autoptr (DioSession) session = open_cart ();
  DioDocument *document = dio_session_get_document (session);
  DioObject *wheel = object (session, "Wheel");
  dio_session_select (session, wheel, entity (session, "/Cart/Wheel:0"));
  dio_session_set_mark (session, entity (session, "/Cart/Wheel:1"), DIO_MARK_HIDDEN, TRUE);
  g_autoptr (GPtrArray) places = dio_session_list_selected_places (session);
  g_autoptr (GPtrArray) copies = dio_edit_repeat (places, NULL);
  g_assert_cmpuint (dio_session_get_marks (session, entity (session, "/Cart/Wheel:1")), ==, 0);
  g_assert_cmpuint (dio_session_get_marks (session, entity (session, "/Cart/Wheel:2")), ==,
                    DIO_MARK_HIDDEN);
  dio_session_select_places (session, copies);
  g_assert_true (dio_document_undo (document));
  g_assert_cmpuint (dio_session_get_selection (session)->len, ==, 0);

  dio_session_select (session, wheel, entity (session, "/Cart/Wheel:1"));
  g_assert_true (dio_document_redo (document));
  g_assert_true (is_wheel_selected (session, "/Cart/Wheel:2"));
  g_autoptr (GPtrArray) last = dio_session_list_selected_places (session);
  g_autoptr (DioPlace) street = dio_place_new (object (session, "Street"));
  g_autoptr (GPtrArray) moved = dio_edit_move (last, street, 0, NULL);
  g_assert_true (is_wheel_selected (session, "/Wheel"));
  g_assert_true (dio_document_undo (document));
  g_assert_true (is_wheel_selected (session, "/Cart/Wheel:2"));
}

static void test_marks_reach_subtrees (void) {
  g_autoptr (DioSession) session = open_cart ();
  const DioEntity wheel = entity (session, "/Cart/Wheel:0"), lamp = entity (session, "/Lamp");
  dio_session_set_mark (session, entity (session, "/Cart"), DIO_MARK_LOCKED, TRUE);
  g_assert_cmpint (dio_session_get_marks (session, wheel), ==, 0);
  g_assert_cmpint (dio_session_get_effective_marks (session, wheel), ==, DIO_MARK_LOCKED);
  g_assert_cmpint (dio_session_get_effective_marks (session, lamp), ==, 0);

  dio_session_select (session, object (session, "Cart"), entity (session, "/Cart"));
  dio_session_set_isolating (session, TRUE);
  g_assert_cmpint (dio_session_get_effective_marks (session, wheel), ==, DIO_MARK_LOCKED);
  g_assert_cmpint (dio_session_get_effective_marks (session, lamp), ==, DIO_MARK_HIDDEN);
  g_assert_false (dio_document_is_modified (dio_session_get_document (session)));

  /* With nothing left to isolate, everything shows again. */
  g_assert_true (dio_edit_delete (object (session, "Cart"), NULL, NULL));
  g_assert_false (dio_session_is_isolating (session));
  g_assert_false (dio_session_has_marks (session));
}

static void keep_pick (DioItem *item, gpointer user_data) {
  g_ptr_array_add (user_data, item != NULL ? dio_item_get_object (item) : NULL);
}

static void test_eyedropper (void) {
  g_autoptr (GPtrArray) picks = g_ptr_array_new ();
  DioSession *session = open_cart ();
  DioObject *wheel = object (session, "Wheel");
  const DioEntity instance = entity (session, "/Cart/Wheel:1");

  dio_session_begin_picking (session, DIO_KIND_COMPONENT, "nap::TransformComponent", keep_pick,
                             picks);
  g_assert_false (
      dio_session_offer_pick (session, object (session, "Lamp"), entity (session, "/Lamp")));
  g_assert_true (dio_session_offer_pick (session, wheel, instance));
  g_assert_true (picks->pdata[0] == object (session, "Pose"));

  dio_session_begin_picking (session, DIO_KIND_RESOURCE, "nap::IMesh", keep_pick, picks);
  g_assert_true (dio_session_offer_pick (session, wheel, instance));
  g_assert_true (picks->pdata[1] == object (session, "Cube"));

  /* The end of the session cancels it, and leaves its items without one. */
  g_autoptr (DioItem) item = dio_item_new (session, wheel, instance);
  dio_session_begin_picking (session, DIO_KIND_ENTITY, NULL, keep_pick, picks);
  g_object_unref (session);
  g_assert_cmpuint (picks->len, ==, 3);
  g_assert_null (picks->pdata[2]);
  g_assert_null (dio_item_get_session (item));
}

static void test_reveal_changes_scene (void) {
  g_autoptr (DioSession) session = open_cart ();
  g_autoptr (DioPlace) place = dio_place_parse (object (session, "Shed"), "/Wheel", NULL, NULL);
  g_assert_true (dio_session_play (session));
  dio_session_reveal (session, object (session, "Pose"), place, "Properties/Scale");
  g_assert_null (dio_session_get_playing_scene (session));
  g_assert_true (
      dio_session_is_selected (session, object (session, "Wheel"), entity (session, "/Wheel")));

  /* Deleting the shown scene shows the first. */
  g_assert_true (dio_edit_delete (object (session, "Shed"), NULL, NULL));
  while (g_main_context_iteration (NULL, FALSE))
    continue;
  g_assert_true (dio_scene_get_object (dio_session_get_scene (session)) ==
                 object (session, "Street"));
}

int main (int argc, char **argv) {
  g_test_init (&argc, &argv, NULL);
  dio_init ();
  g_test_add_func ("/session/selection-follows-edits", test_selection_follows_edits);
  g_test_add_func ("/session/selection-stays-off-siblings", test_selection_stays_off_siblings);
  g_test_add_func ("/session/marks-reach-subtrees", test_marks_reach_subtrees);
  g_test_add_func ("/session/eyedropper", test_eyedropper);
  g_test_add_func ("/session/reveal-changes-scene", test_reveal_changes_scene);
  return g_test_run ();
}
