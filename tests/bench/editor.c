/* bench-editor SHAPE SMALL LARGE REPEATS [WORK…]: the same edits in two real windows, in
 * turn. Each sample is the UI thread's CPU time until the window is at rest again, with the list of
 * problems, the draw list and the icons up to date; and the same with the painting. */
#include "measure.h"

#include "application.h"
#include "commands/rename.h"
#include "commands/selection.h"
#include "list-panel.h"
#include "outline/outline-private.h"
#include "session-private.h"
#include "setup.h"
#include "viewport/picking.h"
#include "viewport/viewport-private.h"
#include "window-private.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

/* Longer than the frame clock waits between two frames. */
#define REST_MS 25

/* What is edited in one shape of scene. It has as many instances in both sizes. */
typedef struct {
  const char *template, *transform; /* Set and renamed. */
  const char *instance;             /* Deleted. */
  const char *parent;               /* Gets a child. */
  const char *overridden, *other;   /* Two more instances. */
  const char *search, *common;      /* Finds a few rows, and nearly all. */
} Cast;

static const Cast flat = { "Thing500",  "Thing500Transform", "/Thing500", "/",
                           "/Thing510", "/Thing700",         "Thing77",   "t" };
static const Cast nested = { "Sign",
                             "SignTransform",
                             "/FirstRow/Sign:4",
                             "/FirstRow",
                             "/FirstRow/Tree:40/Bough1/Leaf10",
                             "/FirstRow/Tree:70/Bough2",
                             "Leaf10",
                             "e" };

static const Cast copies = { "Sign",      "SignTransform", "/Cube:491", "/",
                             "/Cube:501", "/Cube:691",     "Sign",      "c" };

typedef struct {
  const Cast *cast;
  DioWindow *window;
  DioSession *session;
  DioDocument *document;
  DioViewport *viewport;
  DioOutline *tree, *resources;
  GtkWidget *overrides_search;
  guint round;
} Editor;

static double painting, paint_start, longest_turn;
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

/* A turn of the main loop is how long the window does not answer. */
static void take_turn (void) {
  const double start = get_thread_time () - painting;
  g_main_context_iteration (NULL, TRUE);
  longest_turn = MAX (longest_turn, get_thread_time () - painting - start);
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
      take_turn ();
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
  dio_window_show_session (self.window, dio_session_new (self.document, NULL));
  self.session = self.window->session;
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

static DioPlace *find_place (const Editor *self, const char *path) {
  GError *error = NULL;
  DioPlace *place = dio_place_parse (dio_scene_get_object (dio_session_get_scene (self->session)),
                                     path, NULL, &error);
  bench_require (place != NULL, &error);
  return place;
}

static void select_path (Editor *self, const char *path) {
  g_autoptr (DioPlace) place = find_place (self, path);
  dio_session_select (self->session, dio_place_get_object (place),
                      dio_scene_find_entity (dio_session_get_scene (self->session), place));
}

static void select_instance (Editor *self) {
  select_path (self, self->cast->instance);
}

static void select_overridden (Editor *self) {
  select_path (self, self->cast->overridden);
}

static void select_other (Editor *self) {
  select_path (self, self->cast->other);
}

static void set_height (Editor *self, const DioSubject *subject) {
  g_autoptr (DioValue) value = dio_value_new_float (2.0F + (float) self->round);
  GError *error = NULL;
  dio_edit_set (subject, "Properties/Translate/y", value, &error);
  bench_require (dio_session_report (self->session, error), &error);
}

static void set (Editor *self) {
  set_height (self, &(DioSubject){ dio_document_find (self->document, self->cast->transform) });
}

static void override (Editor *self) {
  g_autoptr (DioPlace) place = find_place (self, self->cast->overridden);
  set_height (self, &(DioSubject){ dio_template_get_component (dio_place_get_object (place), 0),
                                   place, DIO_SCOPE_INSTANCE });
}

static void rename_template (Editor *self) {
  dio_rename (self->session, dio_document_find (self->document, self->cast->template), "Renamed");
}

/* As the Add Child command does once a name is typed. */
static void add (Editor *self) {
  g_autoptr (DioPlace) parent = find_place (self, self->cast->parent);
  GError *error = NULL;
  dio_document_begin (self->document, "Add");
  DioObject *entity = dio_edit_create (self->document, "nap::Entity", "Added", NULL, &error);
  bench_require (entity != NULL &&
                     dio_edit_add_component (entity, "nap::TransformComponent", NULL, &error) &&
                     dio_edit_add_child (dio_place_get_object (parent), entity, DIO_END, &error),
                 &error);
  dio_document_end (self->document, TRUE);
  dio_session_report (self->session, NULL);
  dio_select_child (self->session, parent, DIO_END);
}

static void delete_instance (Editor *self) {
  gtk_widget_activate_action (GTK_WIDGET (self->window), "edit.delete", NULL);
}

static void delete_template (Editor *self) {
  GError *error = NULL;
  dio_edit_delete (dio_document_find (self->document, self->cast->template), NULL, &error);
  bench_require (dio_session_report (self->session, error), &error);
}

static void undo (Editor *self) {
  gtk_widget_activate_action (GTK_WIDGET (self->window), "win.undo", NULL);
}

/* A click on the entity that the override goes to. */
static void pick (Editor *self) {
  DioStage *stage = &self->viewport->stage;
  const DioScene *scene = dio_session_get_scene (self->session);
  const DioEntity entity = dio_scene_find_path (scene, self->cast->overridden, NULL);
  const DioView view = dio_stage_get_view (stage);
  vec2s pixel;
  dio_view_project (&view, dio_entity_get_world (scene, entity) + 12, pixel.raw);
  g_autoptr (GArray) found = dio_pick_at (stage, self->viewport->markers, pixel);
  bench_require (found->len > 0, &(GError *){ NULL });
  dio_select_entities (self->session, (const DioEntity *) found->data, 1, DIO_SELECT_REPLACE);
}

/* Without the pause that a search field waits for. */
static void type_into (GtkWidget *entry, const char *text) {
  g_object_set (entry, "search-delay", 0, NULL);
  gtk_editable_set_text (GTK_EDITABLE (entry), text);
}

static void search_for (DioOutline *outline, const char *text) {
  type_into (dio_outline_get_private (outline)->search_entry, text);
}

static void search (Editor *self) {
  search_for (self->tree, self->cast->search);
}

static void end_search (Editor *self) {
  search_for (self->tree, "");
}

static void search_all (Editor *self) {
  search_for (self->tree, self->cast->common);
}

static void search_resources (Editor *self) {
  search_for (self->resources, self->cast->common);
}

static void end_search_resources (Editor *self) {
  search_for (self->resources, "");
}

static void show_overrides (Editor *self) {
  dio_window_show_panel (self->window, "overrides");
}

static void hide_overrides (Editor *self) {
  dio_window_show_panel (self->window, "");
}

static void search_overrides (Editor *self) {
  type_into (self->overrides_search, "position 1");
}

static void end_search_overrides (Editor *self) {
  type_into (self->overrides_search, "");
}

static void scroll (Editor *self) {
  GtkAdjustment *adjustment =
      gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (dio_outline_get_private (self->tree)->list));
  gtk_adjustment_set_value (adjustment, gtk_adjustment_get_value (adjustment) +
                                            gtk_adjustment_get_page_size (adjustment));
}

/* The headings of the resource panel, under one of which each template has a row. */
static void set_sections_expanded (Editor *self, gboolean expanded) {
  DioOutlineModel *model = dio_outline_get_private (self->resources)->model;
  for (guint i = 0; i < 8; i++) {
    DioOutlineRow *row = dio_outline_model_find (model, &(DioRowKey){ DIO_ROW_SECTION, i });
    if (row != NULL)
      dio_outline_set_expanded (self->resources, row, expanded, FALSE);
  }
}

static void collapse (Editor *self) {
  set_sections_expanded (self, FALSE);
}

static void expand (Editor *self) {
  set_sections_expanded (self, TRUE);
}

typedef void (*Action) (Editor *self);

static const struct {
  const char *name;
  Action before[2], timed, after[2];
} works[] = {
  { "set", { select_instance }, set, { undo } },
  { "override", { select_overridden }, override, { undo } },
  { "override-listed", { select_overridden, show_overrides }, override, { undo, hide_overrides } },
  { "rename", { select_instance }, rename_template, { undo } },
  { "add", { select_instance }, add, { undo } },
  { "delete", { select_instance }, delete_instance, { undo } },
  { "delete-template", { select_instance }, delete_template, { undo } },
  { "undo", { select_instance, delete_instance }, undo },
  { "pick", { select_other }, pick },
  { "select", { select_instance }, select_other },
  { "search", { NULL }, search, { end_search } },
  { "search-all", { NULL }, search_all, { end_search } },
  { "end-search", { search_all }, end_search },
  { "search-resources", { NULL }, search_resources, { end_search_resources } },
  { "search-overrides",
    { show_overrides },
    search_overrides,
    { end_search_overrides, hide_overrides } },
  { "scroll", { select_instance }, scroll, { select_other } },
  { "expand", { collapse }, expand },
};

static void run_untimed (Editor *self, const Action actions[2]) {
  for (guint i = 0; i < 2 && actions[i] != NULL; i++)
    actions[i](self);
  settle (self);
}

static void run_work (Editor *self, guint work, const char *side) {
  const DioScene *scene = dio_session_get_scene (self->session);
  run_untimed (self, works[work].before);
  const int steps = (int) dio_document_get_history_position (self->document);
  const int entities = (int) dio_scene_get_n_entities (scene);
  painting = 0;
  const double start = get_thread_time ();
  works[work].timed (self);
  longest_turn = get_thread_time () - start;
  settle (self);
  const double seconds = get_thread_time () - start;
  /* The first round fills the caches. */
  if (self->round > 0)
    printf ("{\"work\": \"%s\", \"side\": \"%s\", \"value\": %.9f, \"painted\": %.9f, \"longest\": "
            "%.9f, "
            "\"effect\": {\"steps\": %d, \"entities\": %d, \"selected\": %u}}\n",
            works[work].name, side, seconds - painting, seconds, longest_turn,
            (int) dio_document_get_history_position (self->document) - steps,
            (int) dio_scene_get_n_entities (scene) - entities,
            dio_session_get_selection (self->session)->len);
  run_untimed (self, works[work].after);
}

int main (int argc, char **argv) {
  dio_setup_locale ();
  if (argc < 5 || !gtk_init_check ()) {
    g_printerr ("Usage, with a display: bench-editor SHAPE SMALL LARGE REPEATS [WORK…]\n");
    return 2;
  }
  GApplication *application = G_APPLICATION (dio_application_new (NULL, NULL));
  GError *error = NULL;
  bench_require (g_application_register (application, NULL, &error), &error);
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, NULL);

  const Cast *cast = g_str_equal (argv[1], "flat")     ? &flat
                     : g_str_equal (argv[1], "nested") ? &nested
                                                       : &copies;
  Editor small = open_editor (GTK_APPLICATION (application), cast, argv[2]);
  Editor large = open_editor (GTK_APPLICATION (application), cast, argv[3]);
  const guint repeats = g_ascii_strtoull (argv[4], NULL, 10);
  for (guint round = 0; round <= repeats; round++) {
    small.round = large.round = round;
    for (guint work = 0; work < G_N_ELEMENTS (works); work++) {
      if (argc > 5 && !g_strv_contains ((const char *const *) argv + 5, works[work].name))
        continue;
      run_work (&large, work, "ours");
      run_work (&small, work, "peer");
    }
  }
  return EXIT_SUCCESS;
}
