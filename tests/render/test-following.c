/* A draw list and its index follow a running scene, and ask only what changed or is in view. */
#include "stage.h"

#include <math.h>

static guint n_drawn;

static void draw_square (DioScene *scene, const DioSpan *span, DioDrawList *list) {
  for (guint i = 0; i < span->length; i++, n_drawn++)
    dio_draw_list_add (list, &(DioDrawable){ span->instances[i], span->entities[i] });
}

static void draw_animated (DioScene *scene, const DioSpan *span, DioDrawList *list) {
  draw_square (scene, span, list);
  dio_draw_list_mark_animated (list);
}

static float get_reach (const void *properties, const void *state) {
  return 1;
}

static const DioType types[] = {
  { .name = "test::Kept", .role = DIO_ROLE_COMPONENT, .draw = draw_square },
  { .name = "test::Animated", .role = DIO_ROLE_COMPONENT, .draw = draw_animated },
  { .name = "test::Shy", .base = "test::Kept", .get_reach = get_reach },
};

static guint count_picked (Stage *stage) {
  g_autoptr (GArray) entities =
      dio_draw_list_pick_box (stage->list, &stage->view, 0, 0, SIDE, SIDE);
  return entities->len;
}

static void test_only_what_changed_draws_again (Stage *stage) {
  stage_place (stage, "A", AT (0, 0, 0), "'Type': 'test::Kept'");
  stage_place (stage, "B", AT (2, 0, 0), "'Type': 'test::Kept'");
  stage_place (stage, "C", AT (0, 2, 0), "'Type': 'test::Animated'");
  stage_open (stage);
  dio_scene_start (stage->scene);
  g_assert_cmpuint (count_picked (stage), ==, 3);
  n_drawn = 0;
  dio_entity_set_position (stage->scene, stage_find (stage, "/A"), DIO_SPACE_LOCAL,
                           (float[]){ 50, 0, 0 });
  dio_scene_step (stage->scene, 1);
  g_assert_cmpuint (count_picked (stage), ==, 2);
  g_assert_cmpuint (n_drawn, ==, 1);
  dio_instance_touch (stage->scene, dio_scene_find_component (stage->scene, "/B/BPart", NULL));
  g_assert_cmpuint (count_picked (stage), ==, 2);
  g_assert_cmpuint (n_drawn, ==, 2);
}

static void test_only_what_is_in_view_draws (Stage *stage) {
  stage_place (stage, "Near", AT (0, 0, 0), "'Type': 'test::Shy'");
  stage_place (stage, "Far", AT (50, 0, 0), "'Type': 'test::Shy'");
  stage_open (stage);
  n_drawn = 0;
  stage_render (stage);
  g_assert_cmpuint (n_drawn, ==, 1);
  g_assert_cmpuint (stage->stats.instances, ==, 1);
  stage_set (stage, "NearPose", "Properties/Translate/y", "9");
  stage_render (stage);
  g_assert_cmpuint (n_drawn, ==, 1);
  g_assert_cmpuint (stage->stats.instances, ==, 0);
  DioBounds bounds;
  g_assert_true (
      dio_draw_list_get_bounds (stage->list, dio_scene_get_root (stage->scene), &bounds));
  g_assert_cmpfloat (bounds.max[0], ==, 51);
}

static void change_at_random (Stage *stage, GRand *random) {
  DioScene *scene = stage->scene;
  const DioEntity root = dio_scene_get_root (scene);
  const DioEntity entity = dio_entity_get_child (
      scene, root, g_rand_int (random) % (dio_entity_get_n_children (scene, root) + 1));
  const float position[3] = { g_rand_int_range (random, -40, 40) / 4.0F + 0.1F,
                              g_rand_int_range (random, -40, 40) / 4.0F + 0.1F, 0 };
  const guint choice = g_rand_int_range (random, 0, 8);
  if (choice < 3)
    dio_scene_spawn (scene, dio_document_find (stage->document, choice == 0 ? "Card" : "Cube"),
                     &(DioSpawn){ .position = position }, NULL);
  else if (choice == 3)
    dio_entity_kill (scene, entity);
  else if (choice == 4)
    dio_entity_set_enabled (scene, entity, g_rand_boolean (random));
  else
    dio_entity_set_position (scene, entity, DIO_SPACE_LOCAL, position);
}

/* How many unit squares around the active entities reach within `reach` of a point. */
static guint count_plainly (const DioScene *scene, float x, float y, float reach) {
  guint count = 0;
  for (guint i = 0; i < dio_entity_get_n_children (scene, dio_scene_get_root (scene)); i++) {
    const DioEntity entity = dio_entity_get_child (scene, dio_scene_get_root (scene), i);
    const float *at = dio_entity_get_world (scene, entity) + 12;
    count += dio_entity_is_active (scene, entity) && fabsf (at[0] - x) < reach + 0.5F &&
             fabsf (at[1] - y) < reach + 0.5F;
  }
  return count;
}

static void test_the_index_agrees_with_a_plain_search (Stage *stage) {
  stage_place (stage, "Cube", AT (0.1, 0.1, 0), MESH ("Box", ""));
  stage_place (stage, "Card", AT (0.1, 0.1, 0), MESH ("Plane", ""));
  stage_open (stage);
  g_autoptr (GRand) random = g_rand_new_with_seed (3);
  for (guint round = 0; round < 150; round++) {
    for (guint i = g_rand_int_range (random, 1, 60); i > 0; i--)
      change_at_random (stage, random);
    dio_scene_step (stage->scene, 1);
    g_assert_cmpuint (count_picked (stage), ==, count_plainly (stage->scene, 0, 0, 4));
    const float point[3] = { g_rand_int_range (random, -3, 4), g_rand_int_range (random, -3, 4),
                             0 };
    float pixel[2];
    g_assert_true (dio_view_project (&stage->view, point, pixel));
    g_autoptr (GArray) hits = dio_draw_list_pick (stage->list, &stage->view, pixel[0], pixel[1], 0);
    g_assert_cmpuint (hits->len, ==, count_plainly (stage->scene, point[0], point[1], 0));
  }
  stage_render (stage);
  g_assert_cmpuint (stage->stats.instances, ==, count_plainly (stage->scene, 0, 0, 4));
  g_assert_cmpuint (stage->stats.culled, >, 256);
}

int main (int argc, char **argv) {
  g_test_init (&argc, &argv, NULL);
  dio_init ();
  for (gsize i = 0; i < G_N_ELEMENTS (types); i++)
    g_assert_nonnull (dio_type_register (&types[i], NULL));
  stage_add_test ("/following/only-what-changed-draws-again", test_only_what_changed_draws_again);
  stage_add_test ("/following/only-what-is-in-view-draws", test_only_what_is_in_view_draws);
  stage_add_test ("/following/the-index-agrees-with-a-plain-search",
                  test_the_index_agrees_with_a_plain_search);
  return stage_run_tests ();
}
