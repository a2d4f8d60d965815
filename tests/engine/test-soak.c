/* One scene plays for 100,000 frames, in which its entities are spawned, changed, reloaded and
 * killed, and beside which its file is loaded again and again. What is allocated must not grow. */
#include "allocated.h"
#include "fixtures.h"
#include "support.h"

#define N_FRAMES 100000
/* Everything repeats after this many frames, so the count is taken at like moments. */
#define PERIOD 1000
#define WARM_UP (10 * PERIOD)
#define N_ALIVE 10
/* Less than one byte for each entity that is spawned after the warm-up. */
#define MOST_GROWTH 16384

typedef struct {
  DioEntity brood[N_ALIVE];
  guint n_frames;
} Nest;

static guint n_spawned;

/* In every fourth frame the oldest goes, and a new one with a name and a value of its own comes. */
static void update_nest (DioScene *scene, const DioSpan *span, double seconds) {
  Nest *nest = span->states;
  if (nest->n_frames++ % 4 != 0)
    return;
  DioEntity *place = &nest->brood[nest->n_frames / 4 % N_ALIVE];
  dio_entity_kill (scene, *place);
  g_autofree char *name = g_strdup_printf ("Fly %08u", ++n_spawned);
  g_autoptr (DioValue) value = dio_value_new_float ((float) n_spawned);
  const DioSetting setting = { "Wing/WingProbe", "Value", value };
  g_autoptr (GError) error = NULL;
  *place = dio_scene_spawn (scene, dio_document_find (dio_scene_get_document (scene), "Fly"),
                            &(DioSpawn){ .name = name,
                                         .position = (float[]){ (float) (n_spawned % 50), 0, 0 },
                                         .settings = &setting,
                                         .n_settings = 1 },
                            &error);
  g_assert_no_error (error);
}

static const DioType nest_type = { .name = "test::Nest",
                                   .role = DIO_ROLE_COMPONENT,
                                   .state_size = sizeof (Nest),
                                   .update = update_nest };

static DioScene *load (void) {
  /* clang-format off */
  g_autoptr (DioDocument) document = test_read (
      THING ("Air", "'Size': 1.0")
      "{'Type': 'nap::BoxMesh', 'mID': 'Box'},"
      ENTITY ("Wing", PROBE ("WingProbe", "'Thing': 'Air', 'Entity': '..'"), "")
      ENTITY ("Fly", TRANSFORM ("FlyXf", "") ", {'Type': 'nap::RotateComponent', 'mID': 'Spin', 'Properties': {}},"
              "{'Type': 'nap::RenderableMeshComponent', 'mID': 'Look', 'Mesh': 'Box'}", "'Wing'")
      ENTITY ("Home", "{'Type': 'test::Nest', 'mID': 'Nest'}", "")
      SCENE (ENTRY ("Home")));
  /* clang-format on */
  g_autoptr (GError) error = NULL;
  DioScene *scene = dio_scene_load (document, NULL, NULL, &error);
  g_assert_no_error (error);
  return scene;
}

static void reload_resource (DioScene *scene, const char *id) {
  const DioObject *object = test_find (dio_scene_get_document (scene), id);
  dio_instance_reload (scene, dio_scene_find_resource (scene, object));
}

static void disturb (DioScene *scene, guint frame) {
  if (frame % 100 == 0) {
    reload_resource (scene, "Air");
    reload_resource (scene, "Box");
    g_autoptr (DioValue) value = dio_value_new_float ((float) frame);
    const DioInstance probe =
        dio_entity_find_component_below (scene, dio_scene_get_root (scene), "test::Probe");
    g_assert_true (dio_instance_set (scene, probe, "Value", value, NULL));
  }
  if (frame % 250 == 0) {
    g_autoptr (DioScene) again = load ();
    dio_scene_step (again, 1.0 / 60);
  }
}

static void test_memory_stays_flat (void) {
  g_autoptr (DioScene) scene = load ();
  g_autoptr (DioDrawList) list = dio_draw_list_new (scene);
  gsize settled = 0, most = 0;
  for (guint frame = 1; frame <= N_FRAMES; frame++) {
    dio_scene_step (scene, 1.0 / 60);
    disturb (scene, frame);
    guint n_lights = 0;
    if (frame % 10 == 0)
      dio_draw_list_get_lights (list, &n_lights);
    if (frame % PERIOD != 0)
      continue;
    g_free (test_take_log ());
    g_assert_cmpuint (dio_scene_get_n_entities (scene), ==, 1 + 2 * N_ALIVE);
    most = MAX (most, test_count_allocated ());
    settled = frame <= WARM_UP ? most : settled;
  }
  g_test_message ("%u spawned; %zu bytes after the warm-up, at most %zu later", n_spawned, settled,
                  most);
  g_assert_cmpuint (n_spawned, >=, N_FRAMES / 4);
  g_assert_cmpuint (settled, >, 0);
  g_assert_cmpuint (most - settled, <, MOST_GROWTH);
}

int main (int argc, char **argv) {
  test_init (&argc, &argv);
  g_assert_nonnull (dio_type_register (&nest_type, NULL));
  g_test_add_func ("/soak/memory-stays-flat", test_memory_stays_flat);
  return g_test_run ();
}
