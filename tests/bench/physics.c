/* bench-physics WORK: one sample of ours and one of the peer's. They step in turn, so that a busy
 * machine slows both alike. */
#include "measure.h"
#include "physics-bare.h"
#include "process/process-internal.h"

#include <stdlib.h>

#define FRAME_SECONDS (1.0 / 60)
#define N_BODIES 2000
#define N_FRAMES 110 /* Nothing has fallen asleep by then. */
#define N_TURNING 20000

#define POSE "{'Type': 'nap::TransformComponent', 'mID': '%sPose', 'Properties': {%s}}"
#define BLOCK                                                                                      \
  ", {'Type': 'nap::RenderableMeshComponent', 'mID': '%sLook', 'Mesh': 'Cube'}"                    \
  ", {'Type': 'dio::ColliderComponent', 'mID': '%sShape'}"

/* With a floor whose top is at the height 0, and the template Thing. */
static DioScene *load (const char *components) {
  g_autofree char *text = g_strdup_printf (
      "{'Objects': [{'Type': 'nap::BoxMesh', 'mID': 'Cube'},"
      "{'Type': 'nap::Entity', 'mID': 'Floor', 'Components': [" POSE BLOCK "]},"
      "{'Type': 'nap::Entity', 'mID': 'Thing', 'Components': [" POSE ", %s]},"
      "{'Type': 'nap::Scene', 'mID': 'Scene', 'Entities': [{'Entity': 'Floor'}]}]}",
      "Floor", "'Translate': {'y': -0.5}, 'Scale': {'x': 200.0, 'y': 1.0, 'z': 200.0}", "Floor",
      "Floor", "Thing", "", components);
  g_strdelimit (text, "'", '"');
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  GError *error = NULL;
  DioDocument *document = dio_document_read (bytes, NULL, &error);
  bench_require (document != NULL, &error);
  return bench_load (document);
}

static void spawn (DioScene *scene, const float position[3]) {
  GError *error = NULL;
  const DioEntity entity =
      dio_scene_spawn (scene, dio_document_find (dio_scene_get_document (scene), "Thing"),
                       &(DioSpawn){ .position = position }, &error);
  bench_require (DIO_HANDLE_IS_SET (entity), &error);
}

static double time_frame (DioScene *scene) {
  const double start = bench_now ();
  dio_scene_step (scene, FRAME_SECONDS);
  return bench_now () - start;
}

/* Piles of four boxes, which begin a little apart. The survey has the sum of their heights. */
static void step (float height) {
  g_autofree char *parts =
      g_strdup_printf ("{'Type': 'dio::BodyComponent', 'mID': 'Body'}" BLOCK, "Thing", "Thing");
  DioScene *scene = load (parts);
  BenchBare *bare = bench_bare_new ();
  for (guint i = 0; i < N_BODIES; i++) {
    const guint level = i % 4, column = i / 4 % 25, row = i / 100;
    const float position[] = { 2.0F * column + 0.05F * level, height + 1.2F * level, 2.0F * row };
    spawn (scene, position);
    bench_bare_add (bare, position);
  }
  double ours = 0, peer = 0;
  for (guint frame = 0; frame <= N_FRAMES; frame++) {
    const double seconds = time_frame (scene), start = bench_now ();
    bench_bare_step (bare, FRAME_SECONDS);
    /* The first makes our world. */
    peer += frame > 0 ? bench_now () - start : 0;
    ours += frame > 0 ? seconds : 0;
  }
  BenchSurvey survey = { N_BODIES };
  for (guint i = 1; i <= N_BODIES; i++)
    survey.sums[0] += dio_entity_get_world (
        scene, dio_entity_get_child (scene, dio_scene_get_root (scene), i))[13];
  bench_report (ours / N_FRAMES, &survey);
  bench_report (peer / N_FRAMES, &(BenchSurvey){ N_BODIES, { bench_bare_sum_heights (bare) } });
}

static void idle (void) {
#define TURN "{'Type': 'nap::RotateComponent', 'mID': 'Turn', 'Properties': {'Speed': 0.1}}"
  DioScene *scenes[] = { load (TURN ", {'Type': 'dio::ColliderComponent', 'mID': 'Shape'}"),
                         load (TURN) };
  dio_entity_kill (scenes[1], dio_entity_get_child (scenes[1], dio_scene_get_root (scenes[1]), 0));
  double times[2][N_FRAMES];
  for (guint side = 0; side < 2; side++) {
    dio_scene_set_threads (scenes[side], 1);
    for (guint i = 0; i < N_TURNING; i++)
      spawn (scenes[side], (float[]){ (float) i, 0, 0 });
  }
  for (guint frame = 0; frame < N_FRAMES; frame++)
    for (guint side = 0; side < 2; side++)
      times[side][frame] = time_frame (scenes[side]);
  for (guint side = 0; side < 2; side++)
    bench_report (bench_get_median (times[side], N_FRAMES), &(BenchSurvey){ N_TURNING });
}

int main (int argc, char **argv) {
  dio_process_set_up ();
  const char *work = argc == 2 ? argv[1] : "";
  if (g_str_equal (work, "pile") || g_str_equal (work, "fall")) {
    step (g_str_equal (work, "pile") ? 0.7F : 100);
  } else if (g_str_equal (work, "idle")) {
    idle ();
  } else {
    g_printerr ("Usage: bench-physics pile|fall|idle\n");
    return 2;
  }
  return EXIT_SUCCESS;
}
