/* bench-editor SHAPE SMALL LARGE REPEATS [WORK…]: the same edits in two real windows, in
 * turn. Each sample is the UI thread's CPU time until the window is at rest again, with the list of
 * problems, the draw list and the icons up to date; and the same with the painting. */
#include "editor-works.h"
#include "measure.h"

#include "app/application.h"
#include "app/window.h"
#include "outline/list-panel.h"
#include "process/process-internal.h"
#include "session/session-private.h"
#include "setup/setup.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

/* Longer than the frame clock waits between two frames. */
#define REST_MS 25

static double painting, paint_start, turn_start, longest_turn;
static guint n_frames;

static double get_thread_time (void) {
  struct timespec time;
  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &time);
  return (double) time.tv_sec + (double) time.tv_nsec / 1e9;
}

static void note_phase (void) {
  paint_start = get_thread_time ();
}

static void note_painted (void) {
  painting += get_thread_time () - paint_start;
  n_frames++;
}

static gboolean raise_flag (gpointer flag) {
  *(gboolean *) flag = TRUE;
  return G_SOURCE_REMOVE;
}

/* A turn of the main loop, with what came before it, is how long the window does not answer. */
void bench_take_turn (void) {
  g_main_context_iteration (NULL, TRUE);
  const double now = get_thread_time () - painting;
  longest_turn = MAX (longest_turn, now - turn_start);
  turn_start = now;
}

static void settle (Editor *self) {
  if (self->session->recheck_source != 0)
    g_source_set_ready_time (g_main_context_find_source_by_id (NULL, self->session->recheck_source),
                             0);
  /* These would otherwise catch up as a part of the painting. */
  DioStage *stage = &self->viewport->stage;
  const DioView view = dio_stage_get_view (stage);
  guint n_lights;
  dio_draw_list_get_lights (stage->edited_list, &n_lights);
  g_array_unref (dio_markers_place (self->viewport->markers, stage, &view));
  guint before;
  do {
    gboolean waited = FALSE;
    before = n_frames;
    g_timeout_add_full (G_PRIORITY_LOW, REST_MS, raise_flag, &waited, NULL);
    while (!waited)
      bench_take_turn ();
  } while (n_frames != before);
}

static GtkWidget *find_widget (GtkWidget *widget, const char *type_name) {
  GtkWidget *found = g_str_equal (G_OBJECT_TYPE_NAME (widget), type_name) ? widget : NULL;
  for (GtkWidget *child = gtk_widget_get_first_child (widget); found == NULL && child != NULL;
       child = gtk_widget_get_next_sibling (child))
    found = find_widget (child, type_name);
  return found;
}

static Editor open_editor (GtkApplication *application, const Cast *cast, const char *path) {
  Editor self = { cast, dio_window_new (application), .document = bench_open (path) };
  GtkWidget *window = GTK_WIDGET (self.window);
  gtk_window_set_default_size (GTK_WINDOW (window), 1280, 720);
  self.session = dio_session_new (self.document, NULL);
  dio_file_window_take_session (self.window, self.session, NULL);
  self.viewport = DIO_VIEWPORT (find_widget (window, "DioViewport"));
  self.tree = DIO_OUTLINE (find_widget (window, "DioTreePanel"));
  self.resources = DIO_OUTLINE (find_widget (window, "DioResourcePanel"));
  self.overrides_search = gtk_widget_get_first_child (GTK_WIDGET (
      dio_list_panel_get_tools (DIO_LIST_PANEL (find_widget (window, "DioOverridesPanel")))));
  /* Both sizes show the same entities, from above. */
  *dio_stage_take_eye (&self.viewport->stage) =
      (DioEye){ .pivot = DIO_VEC3 (36, 0, 24), .pitch = 1.5F, .distance = 30 };
  gtk_window_present (GTK_WINDOW (window));

  GdkFrameClock *clock = gtk_widget_get_frame_clock (window);
  for (const char *const *phase = DIO_NAMES ("before-paint", "update", "layout"); *phase; phase++)
    g_signal_connect_after (clock, *phase, note_phase, NULL);
  g_signal_connect_after (clock, "after-paint", note_painted, NULL);
  for (const guint before = n_frames; n_frames == before;)
    g_main_context_iteration (NULL, TRUE);
  settle (&self);
  return self;
}

static void run_untimed (Editor *self, const Action actions[2]) {
  for (guint i = 0; i < 2 && actions[i] != NULL; i++)
    actions[i](self);
  settle (self);
}

static void run_work (Editor *self, const Work *work, const char *side) {
  const DioScene *scene = dio_session_get_scene (self->session);
  run_untimed (self, work->before);
  const int steps = (int) dio_document_get_history_position (self->document);
  const int entities = (int) dio_scene_get_n_entities (scene);
  painting = 0;
  const double start = get_thread_time ();
  longest_turn = 0;
  turn_start = start;
  work->timed (self);
  settle (self);
  const double seconds = get_thread_time () - start;
  /* The first round fills the caches. */
  if (self->round > 0)
    printf ("{\"work\": \"%s\", \"side\": \"%s\", \"value\": %.9f, \"painted\": %.9f, \"longest\": "
            "%.9f, "
            "\"effect\": {\"steps\": %d, \"entities\": %d, \"selected\": %u}}\n",
            work->name, side, seconds - painting, seconds, longest_turn,
            (int) dio_document_get_history_position (self->document) - steps,
            (int) dio_scene_get_n_entities (scene) - entities,
            dio_session_get_selection (self->session)->len);
  run_untimed (self, work->after);
}

int main (int argc, char **argv) {
  dio_process_set_up ();
  dio_setup_renderer ();
  if (argc < 5 || !gtk_init_check ()) {
    g_printerr ("Usage, with a display: bench-editor SHAPE SMALL LARGE REPEATS [WORK…]\n");
    return 2;
  }
  GApplication *application = dio_application_new (NULL, NULL);
  GError *error = NULL;
  bench_require (g_application_register (application, NULL, &error), &error);
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, NULL);

  const Cast *cast = bench_get_cast (argv[1]);
  Editor small = open_editor (GTK_APPLICATION (application), cast, argv[2]);
  Editor large = open_editor (GTK_APPLICATION (application), cast, argv[3]);
  const guint repeats = g_ascii_strtoull (argv[4], NULL, 10);
  for (guint round = 0; round <= repeats; round++) {
    small.round = large.round = round;
    for (const Work *work = bench_works; work->name != NULL; work++) {
      if (argc > 5 && !g_strv_contains ((const char *const *) argv + 5, work->name))
        continue;
      run_work (&large, work, "ours");
      run_work (&small, work, "peer");
    }
  }
  return EXIT_SUCCESS;
}
