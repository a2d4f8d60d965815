/* Plays the examples with scripted input. */
#include "playing.h"

static gboolean shows (Fixture *fixture, const char *path) {
  g_autoptr (DioDrawList) list = dio_draw_list_new (fixture->scene);
  const DioEntity entity = entity_at (fixture, path);
  return dio_draw_list_draws (list, entity) &&
         dio_entity_is_in_view (fixture->scene, entity, (DioInstance){ 0 });
}

static void put_player (Fixture *fixture, float x, float z) {
  dio_entity_set_position (fixture->scene, entity_at (fixture, "/Player"), DIO_SPACE_WORLD,
                           (float[]){ x, 0, z });
}

static void test_bicycle (Fixture *fixture, gconstpointer data) {
  play_open_example (fixture, "bicycle");
  play (fixture, 10);
  assert_vector (position_of (fixture, "/Bicycle"), 0, 0, 0);
  assert_vector (position_of (fixture, "/Camera"), 1.15, 1.3, 2.7);
  hold (fixture, "w", 120);
  g_assert_true (shows (fixture, "/Bicycle/Frame/Wheel:1"));
  play (fixture, 120);
  hold (fixture, "Left", 60);
  play (fixture, 120);
  hold (fixture, "Up", 60);
  play (fixture, 120);
  g_assert_cmpfloat (distance_between (position_of (fixture, "/Bicycle"), (float[]){ 4, 0, -2 }), <,
                     0.01);
  g_assert_cmpfloat (
      distance_between (position_of (fixture, "/Camera"), (float[]){ 5.15F, 1.3F, 0.7F }), <, 0.01);
}

/* Drives up to each crystal from the front, and shoots until it is gone. */
static void test_arena_is_won (Fixture *fixture, gconstpointer data) {
  play_open_example (fixture, "arena");
  play (fixture, 1);
  g_assert_false (shows (fixture, "/Camera/Won"));
  for (guint left = 3; left > 0; left--) {
    float nest[3];
    memcpy (nest, position_of (fixture, "/Nests/Nest:0"), sizeof nest);
    const float across = nest[0] - position_of (fixture, "/Player")[0];
    hold (fixture, across < 0 ? "a" : "d", (guint) roundf (fabsf (across) / 5 * 60));
    hold (fixture, "w", 15);
    hold (fixture, "space", 180);
    g_assert_cmpuint (count_instances (fixture, "Nest"), ==, left - 1);
    g_assert_true (shows (fixture, "/Player"));
  }
  g_assert_true (shows (fixture, "/Camera/Won"));
  g_assert_false (shows (fixture, "/Camera/Lost"));
  play (fixture, 90);
  g_assert_cmpuint (count_instances (fixture, "Shot"), ==, 0);
}

static void test_arena_is_lost (Fixture *fixture, gconstpointer data) {
  play_open_example (fixture, "arena");
  dio_entity_set_enabled (fixture->scene, entity_at (fixture, "/Nests"), FALSE);
  put_player (fixture, -8, 5.5F);
  play (fixture, 70);
  g_assert_cmpfloat (read_number (fixture, "/Player/PlayerHealth", "Health"), ==, 80);
  g_assert_cmpuint (count_instances (fixture, "Slime"), ==, 4);
  g_assert_cmpuint (count_instances (fixture, "Spark"), ==, 18);
  g_assert_cmpstr (take_log (fixture), ==, "“Player” entered “Slime”;");
  hold (fixture, "d", 50);
  g_assert_cmpfloat (read_number (fixture, "/Player/PlayerHealth", "Health"), ==, 100);
  g_assert_cmpuint (count_instances (fixture, "Medkit"), ==, 0);

  /* Over the edge. */
  hold (fixture, "s", 180);
  g_assert_cmpuint (count_instances (fixture, "Player"), ==, 0);
  g_assert_true (shows (fixture, "/Camera/Lost"));

  /* What is spawned with a link to the dead finds it empty. */
  dio_entity_set_enabled (fixture->scene, entity_at (fixture, "/Nests"), TRUE);
  const guint before = count_instances (fixture, "Slime");
  dio_scene_step (fixture->scene, 5);
  g_assert_cmpuint (count_instances (fixture, "Slime"), ==, before + 3);
}

static void test_spawned_slimes_chase (Fixture *fixture, gconstpointer data) {
  play_open_example (fixture, "arena");
  dio_entity_kill (fixture->scene, entity_at (fixture, "/Slimes"));
  put_player (fixture, 0, -3);
  play (fixture, 320);
  g_assert_cmpuint (count_instances (fixture, "Slime"), ==, 3);
  play (fixture, 90);
  g_assert_cmpfloat (read_number (fixture, "/Player/PlayerHealth", "Health"), ==, 80);
}

static void test_line_blending (Fixture *fixture, gconstpointer data) {
  play_open_example (fixture, "line-blending");
  dio_scene_start (fixture->scene);
  g_assert_cmpfloat_with_epsilon (fixture_get_mesh (fixture, "Blended")->bounds.min[1], -0.625,
                                  1e-4);
  dio_scene_step (fixture->scene, G_PI);
  const DioMesh *mesh =
      dio_renderable_get_mesh (fixture->scene, component_at (fixture, "/Echoes/Echo:5/EchoLine"));
  for (guint i = 0; i < mesh->n_vertices; i++)
    g_assert_cmpfloat_with_epsilon (distance_between (mesh->vertices[i].position, (float[3]){ 0 }),
                                    1, 1e-3);
  g_assert_cmpuint (mesh->n_vertices, ==, 360);
}

static void test_thousand_sprites (Fixture *fixture, gconstpointer data) {
  play_open_example (fixture, "thousand-sprites");
  const guint authored = dio_scene_get_n_entities (fixture->scene);
  float before[3];
  play (fixture, 1);
  g_assert_cmpuint (dio_scene_get_n_entities (fixture->scene), ==, authored + 1000);
  memcpy (before, position_of (fixture, "/Hero:299"), sizeof before);
  hold (fixture, "space", 10);
  g_assert_cmpfloat (distance_between (before, position_of (fixture, "/Hero:299")), >, 0.1);
  g_assert_cmpuint (count_instances (fixture, "Coin"), ==, 100);
  dio_scene_step (fixture->scene, 3);
  g_assert_cmpuint (dio_scene_get_n_entities (fixture->scene), ==, authored + 1000);
}

int main (int argc, char **argv) {
  g_test_init (&argc, &argv, NULL);
  fixture_add ("/games/bicycle", test_bicycle, NULL);
  fixture_add ("/games/arena/won", test_arena_is_won, NULL);
  fixture_add ("/games/arena/lost", test_arena_is_lost, NULL);
  fixture_add ("/games/arena/spawned-slimes-chase", test_spawned_slimes_chase, NULL);
  fixture_add ("/games/line-blending", test_line_blending, NULL);
  fixture_add ("/games/thousand-sprites", test_thousand_sprites, NULL);
  return g_test_run ();
}
