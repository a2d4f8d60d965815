#include "viewport/first-view.h"

/* Unit cubes along X, each a scene entry. */
static DioEye view_row (guint count, guint spacing) {
  GString *text = g_string_new ("{\"Objects\": [{\"Type\": \"nap::BoxMesh\", \"mID\": \"Cube\"},"
                                "{\"Type\": \"dio::Material\", \"mID\": \"Paint\"},");
  for (guint i = 0; i < count; i++)
    g_string_append_printf (
        text,
        "{\"Type\": \"nap::Entity\", \"mID\": \"Thing%u\", \"Components\": ["
        " {\"Type\": \"nap::TransformComponent\", \"mID\": \"Pose%u\","
        "  \"Properties\": {\"Translate\": {\"x\": %u, \"y\": 0, \"z\": 0}}},"
        " {\"Type\": \"nap::RenderableMeshComponent\", \"mID\": \"Look%u\", \"Mesh\": \"Cube\","
        "  \"MaterialInstance\": {\"Material\": \"Paint\"}}]},",
        i, i, i * spacing, i);
  g_string_append (text, "{\"Type\": \"nap::Scene\", \"mID\": \"Row\", \"Entities\": [");
  for (guint i = 0; i < count; i++)
    g_string_append_printf (text, "%s{\"Entity\": \"Thing%u\"}", i > 0 ? "," : "", i);
  g_string_append (text, "]}]}");

  g_autoptr (GBytes) bytes = g_string_free_to_bytes (text);
  g_autoptr (DioDocument) document = dio_document_read (bytes, NULL, NULL);
  g_autoptr (DioScene) scene = dio_scene_new (document, NULL);
  g_autoptr (DioDrawList) list = dio_draw_list_new (scene);
  return dio_choose_first_view (scene, list, 800, 600);
}

static void test_shows_all (void) {
  g_assert_cmpfloat_with_epsilon (view_row (301, 2).pivot.x, 300, 0.01);
  g_assert_cmpfloat_with_epsilon (view_row (3, 10000).pivot.x, 10000, 0.01);
}

static void test_shows_the_first_of_many_far_apart (void) {
  const DioEye eye = view_row (301, 20);
  g_assert_cmpfloat_with_epsilon (eye.pivot.x, 40, 0.01);
  g_assert_cmpfloat (eye.distance, <, 200);
}

int main (int argc, char **argv) {
  g_test_init (&argc, &argv, NULL);
  dio_init ();
  g_test_add_func ("/first-view/shows-all", test_shows_all);
  g_test_add_func ("/first-view/first-of-many", test_shows_the_first_of_many_far_apart);
  return g_test_run ();
}
