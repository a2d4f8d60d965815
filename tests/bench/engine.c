/* bench-engine WORK FILE [ARGUMENT…]: one sample of the work that needs no GL, ours or cJSON's. */
#include "components/timeline/show-internal.h"
#include "measure.h"
#include "process/process-internal.h"

#include <cJSON.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FRAME_SECONDS (1.0 / 60)
#define N_SAVES 3
#define N_SCRUBS 20 /* In one timing, since one is too short for the clock. */
#define EDITED_SCALE 2.5

/* In bytes, from a line of /proc/self/status such as "VmHWM:". */
static double read_memory (const char *name) {
  g_autofree char *status = NULL;
  GError *error = NULL;
  bench_require (g_file_get_contents ("/proc/self/status", &status, NULL, &error), &error);
  return 1024 * g_ascii_strtod (strstr (status, name) + strlen (name), NULL);
}

static char *read_file (const char *path) {
  char *text = NULL;
  GError *error = NULL;
  bench_require (g_file_get_contents (path, &text, NULL, &error), &error);
  return text;
}

static void report_scene (double value, const DioScene *scene) {
  const BenchSurvey survey = bench_survey (scene);
  bench_report (value, &survey);
}

static void report_tree (double value, const cJSON *tree) {
  const cJSON *objects = cJSON_GetObjectItem (tree, "Objects");
  const cJSON *scene = cJSON_GetArrayItem (objects, cJSON_GetArraySize (objects) - 1);
  bench_report (value,
                &(BenchSurvey){ cJSON_GetArraySize (cJSON_GetObjectItem (scene, "Entities")) });
}

/* Nothing is freed here or below: the process ends with its one sample. */
static void load (char **arguments) {
  const double start = bench_now ();
  const DioScene *scene = bench_load (bench_open (arguments[0]));
  report_scene (bench_now () - start, scene);
}

static void load_cjson (char **arguments) {
  const char *text = read_file (arguments[0]);
  const double start = bench_now ();
  const cJSON *tree = cJSON_Parse (text);
  report_tree (bench_now () - start, tree);
}

static void memory (char **arguments) {
  const double before = read_memory ("VmRSS:");
  const DioScene *scene = bench_load (bench_open (arguments[0]));
  report_scene (read_memory ("VmHWM:") - before, scene);
}

static void memory_cjson (char **arguments) {
  const char *text = read_file (arguments[0]);
  const double before = read_memory ("VmRSS:");
  const cJSON *tree = cJSON_Parse (text);
  report_tree (read_memory ("VmHWM:") - before, tree);
}

/* Then the file to write. */
static void save (char **arguments) {
  DioDocument *document = bench_open (arguments[0]);
  const DioSubject subject = { dio_document_find (document, "BulletTransform") };
  GError *error = NULL;
  double times[N_SAVES];
  for (guint i = 0; i < N_SAVES; i++) {
    g_autoptr (DioValue) value = dio_value_new_double (EDITED_SCALE * (N_SAVES - i));
    bench_require (dio_edit_set (&subject, "Properties/UniformScale", value, &error), &error);
    const double start = bench_now ();
    bench_require (dio_document_save (document, arguments[1], &error), &error);
    times[i] = bench_now () - start;
  }
  bench_report (bench_get_median (times, N_SAVES), &(BenchSurvey){ 0 });
}

static void save_cjson (char **arguments) {
  cJSON *tree = cJSON_Parse (read_file (arguments[0]));
  const cJSON *bullet = cJSON_GetArrayItem (cJSON_GetObjectItem (tree, "Objects"), 2);
  const cJSON *properties =
      cJSON_GetObjectItem (cJSON_GetObjectItem (bullet, "Components")->child, "Properties");
  cJSON_SetNumberHelper (cJSON_GetObjectItem (properties, "UniformScale"), EDITED_SCALE);
  const GFileSetContentsFlags flags = G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE;
  GError *error = NULL;
  double times[N_SAVES];
  for (guint i = 0; i < N_SAVES; i++) {
    const double start = bench_now ();
    char *text = cJSON_Print (tree);
    bench_require (g_file_set_contents_full (arguments[1], text, -1, flags, 0666, &error), &error);
    times[i] = bench_now () - start;
    cJSON_free (text);
  }
  bench_report (bench_get_median (times, N_SAVES), &(BenchSurvey){ 0 });
}

static void instantiate (char **arguments) {
  DioDocument *document = bench_open (arguments[0]);
  const double start = bench_now ();
  const DioScene *scene = bench_load (document);
  report_scene (bench_now () - start, scene);
}

/* Then how many frames, and the threads. */
static void frame (char **arguments) {
  DioScene *scene = bench_load (bench_open (arguments[0]));
  const guint n_frames = g_ascii_strtoull (arguments[1], NULL, 10);
  dio_scene_set_threads (scene, g_ascii_strtoull (arguments[2], NULL, 10));
  dio_scene_start (scene);
  double *times = g_new (double, n_frames);
  for (guint i = 0; i < n_frames; i++) {
    const double start = bench_now ();
    dio_scene_step (scene, FRAME_SECONDS);
    times[i] = bench_now () - start;
  }
  report_scene (bench_get_median (times, n_frames), scene);
}

/* Then how many. The second round counts, as in a game that has run for a while. A frame after each
 * half leaves nothing waiting. */
static void spawn (char **arguments) {
  DioDocument *document = bench_open (arguments[0]);
  DioScene *scene = bench_load (document);
  DioObject *bullet = dio_document_find (document, "Bullet");
  const guint count = g_ascii_strtoull (arguments[1], NULL, 10);
  const guint n_pens = dio_scene_get_n_entities (scene);
  DioEntity *made = g_new (DioEntity, count);
  GError *error = NULL;
  BenchSurvey survey;
  double seconds = 0;
  dio_scene_start (scene);
  for (guint round = 0; round < 2; round++) {
    double start = bench_now ();
    for (guint i = 0; i < count; i++) {
      const guint number_in_pen = i / n_pens;
      const DioSpawn wish = {
        .parent = dio_entity_get_child (scene, dio_scene_get_root (scene), i % n_pens),
        .position = (const float[]){ (float) number_in_pen, 1, 0 },
      };
      made[i] = dio_scene_spawn (scene, bullet, &wish, &error);
    }
    dio_scene_step (scene, FRAME_SECONDS);
    seconds = bench_now () - start;
    survey = bench_survey (scene);
    start = bench_now ();
    for (guint i = count; i-- > 0;)
      dio_entity_kill (scene, made[i]);
    dio_scene_step (scene, FRAME_SECONDS);
    seconds += bench_now () - start;
    bench_require (error == NULL && dio_scene_get_n_entities (scene) == n_pens, &error);
  }
  bench_report (seconds, &survey);
}

/* Then "pose" or a property of a transform or a lamp, and how many frames. Gives each entry of the
 * scene a new value before each frame, and reports what one of them costs with its share of that.
 */
static void drive (char **arguments) {
  DioScene *scene = bench_load (bench_open (arguments[0]));
  const char *property = arguments[1];
  const gboolean by_pose = g_str_equal (property, "pose");
  const guint n_frames = g_ascii_strtoull (arguments[2], NULL, 10);
  const guint count = dio_entity_get_n_children (scene, dio_scene_get_root (scene));
  DioEntity *entities = g_new (DioEntity, count);
  DioPose *poses = g_new (DioPose, count);
  DioPropertyHandle *handles = g_new (DioPropertyHandle, count);
  GError *error = NULL;
  for (guint i = 0; i < count; i++) {
    entities[i] = dio_entity_get_child (scene, dio_scene_get_root (scene), i);
    poses[i] = dio_entity_get_pose (scene, entities[i]);
    const DioInstance lamp =
        dio_entity_add_component (scene, entities[i], "nap::PointLightComponent", NULL, 0, &error);
    const DioInstance target = g_str_has_prefix (property, "Properties/")
                                   ? dio_entity_get_component (scene, entities[i], 0)
                                   : lamp;
    if (!by_pose)
      handles[i] = dio_instance_resolve (scene, target, property, &error);
    bench_require (error == NULL, &error);
  }
  dio_scene_set_threads (scene, 1);
  dio_scene_start (scene);
  double *times = g_new (double, n_frames);
  gboolean driven = TRUE;
  for (guint frame = 0; frame < n_frames; frame++) {
    const double start = bench_now ();
    for (guint i = 0; by_pose && i < count; i++) {
      poses[i].translation[0] = (float) frame;
      dio_entity_set_pose (scene, entities[i], &poses[i]);
    }
    for (guint i = 0; !by_pose && i < count; i++)
      driven &= dio_property_drive_number (scene, handles[i], frame);
    dio_scene_step (scene, FRAME_SECONDS);
    times[frame] = (bench_now () - start) / count;
  }
  bench_require (driven, &error);
  report_scene (bench_get_median (times, n_frames), scene);
}

/* Then how many moments. Shows each as the Timeline panel does, in a scene that is not playing. */
static void scrub (char **arguments) {
  DioScene *scene = bench_load (bench_open (arguments[0]));
  const guint n_moments = g_ascii_strtoull (arguments[1], NULL, 10);
  const DioInstance show = g_array_index (dio_scene_list_shows (scene), DioInstance, 0);
  double *times = g_new (double, n_moments);
  for (guint i = 0; i < n_moments; i++) {
    const double start = bench_now ();
    for (guint j = 0; j < N_SCRUBS; j++)
      dio_show_preview (scene, show, (i * N_SCRUBS + j) % 193 / 100.0, FALSE);
    times[i] = (bench_now () - start) / N_SCRUBS;
  }
  bench_require (dio_scene_list_driven (scene)->len > 0, &(GError *){ NULL });
  report_scene (bench_get_median (times, n_moments), scene);
}

/* Making the draw list and its index, up to the first pick. */
static void collect (char **arguments) {
  DioScene *scene = bench_load (bench_open (arguments[0]));
  const DioView view =
      dio_view_new_framing (&(DioBounds){ { -1, -1, -1 }, { 1, 1, 1 } }, NULL, 1280, 720);
  const double start = bench_now ();
  const GArray *hits = dio_draw_list_pick (dio_draw_list_new (scene), &view, 640, 360, 0);
  const double seconds = bench_now () - start;
  bench_require (hits->len > 0, &(GError *){ NULL });
  report_scene (seconds, scene);
}

int main (int argc, char **argv) {
  static const struct {
    const char *name;
    int n_arguments;
    void (*run) (char **arguments);
  } works[] = {
    { "load", 1, load },       { "load-cjson", 1, load_cjson },
    { "memory", 1, memory },   { "memory-cjson", 1, memory_cjson },
    { "save", 2, save },       { "save-cjson", 2, save_cjson },
    { "frame", 3, frame },     { "instantiate", 1, instantiate },
    { "collect", 1, collect }, { "spawn", 2, spawn },
    { "drive", 3, drive },     { "scrub", 2, scrub },
  };
  dio_process_set_up ();
  for (guint i = 0; i < G_N_ELEMENTS (works); i++) {
    if (argc == 2 + works[i].n_arguments && g_str_equal (argv[1], works[i].name)) {
      works[i].run (argv + 2);
      return EXIT_SUCCESS;
    }
  }
  g_printerr ("Usage: bench-engine WORK FILE [ARGUMENT…]\n");
  return 2;
}
