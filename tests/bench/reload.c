/* bench-reload SCENE REPEATS: saves a module's source again and again while a real window plays it.
 * A sample runs from the moment that the library is there until a frame of its code is painted. */
#include "measure.h"

#include "app/application.h"
#include "app/window.h"
#include "building/building-internal.h"
#include "document/watch-internal.h"
#include "modules/consent.h"
#include "play/play.h"
#include "process/process-internal.h"
#include "setup/setup.h"
#include "widgets/widgets.h"

#include <glib/gstdio.h>
#include <stdio.h>

#define TYPE "bench::Spin"

typedef struct {
  DioSession *session;
  char *label;    /* Of the build that is awaited. */
  gboolean ran;   /* A frame has run with it. */
  gint64 painted; /* When that was on the screen, or 0. */
} Trial;

static gint build_microseconds;

static void write_source (const char *path, const char *label) {
  g_autoptr (GBytes) template =
      g_resources_lookup_data (DIO_RESOURCE ("commands/new-component.c.in"), 0, NULL);
  g_autoptr (GString) text = g_string_new (g_bytes_get_data (template, NULL));
  g_string_replace (text, "@TYPE@", TYPE, 0);
  g_string_replace (text, "@LABEL@", label, 0);
  GError *error = NULL;
  bench_require (g_file_set_contents (path, text->str, -1, &error), &error);
}

static gpointer build (gpointer library) {
  g_autoptr (GPtrArray) problems =
      g_ptr_array_new_with_free_func ((GDestroyNotify) dio_problem_free);
  const gint64 start = g_get_monotonic_time ();
  if (!dio_module_build (library, problems, NULL))
    g_error ("%s", ((const DioProblem *) problems->pdata[0])->message);
  g_atomic_int_set (&build_microseconds, (gint) (g_get_monotonic_time () - start));
  return NULL;
}

/* As the editor builds: on a thread, while the scene plays. */
static double time_build (const char *library) {
  build_microseconds = 0;
  GThread *thread = g_thread_new ("build", build, (gpointer) library);
  while (g_atomic_int_get (&build_microseconds) == 0)
    g_main_context_iteration (NULL, TRUE);
  g_thread_join (thread);
  return (double) build_microseconds / G_USEC_PER_SEC;
}

static void on_stepped (Trial *self) {
  const DioScene *scene = dio_session_get_playing_scene (self->session);
  const DioType *type = dio_document_find_type (dio_scene_get_document (scene), TYPE);
  self->ran = type != NULL && g_strcmp0 (type->label, self->label) == 0 &&
              dio_scene_get_span (scene, type).length > 0;
}

static void on_painted (Trial *self) {
  if (self->ran && self->painted == 0)
    self->painted = g_get_real_time ();
}

static DioDocument *open_with_spin (const char *path, const char *library) {
  DioDocument *document = bench_open (path);
  GError *error = NULL;
  DioObject *module = dio_edit_create (document, DIO_MODULE_TYPE_NAME, NULL, NULL, &error);
  g_autoptr (DioValue) file = dio_value_new_string (library);
  bench_require (module != NULL && dio_edit_set (&(DioSubject){ module }, "Path", file, &error),
                 &error);
  return document;
}

static void add_spins (DioSession *session) {
  DioDocument *document = dio_session_get_document (session);
  g_autoptr (GPtrArray) objects = dio_document_list_objects (document);
  GError *error = NULL;
  dio_document_begin (document, "Spin");
  DIO_POINTER_FOREACH (DioObject, object, objects)
    if (dio_object_get_role (object) == DIO_ROLE_ENTITY)
      bench_require (dio_edit_add_component (object, TYPE, NULL, &error) != NULL, &error);
  dio_document_end (document, TRUE);
}

int main (int argc, char **argv) {
  dio_process_set_up ();
  dio_setup_renderer ();
  if (argc != 3 || !gtk_init_check ()) {
    g_printerr ("Usage, with a display: bench-reload SCENE REPEATS\n");
    return 2;
  }
  GApplication *application = dio_application_new (NULL, NULL);
  GError *error = NULL;
  bench_require (g_application_register (application, NULL, &error), &error);
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, NULL);

  g_autofree char *home = g_build_filename (g_get_user_data_dir (), "spin", NULL);
  g_mkdir_with_parents (home, 0700);
  g_autofree char *folder = realpath (home, NULL);
  g_autofree char *source = g_build_filename (folder, "spin.c", NULL);
  g_autofree char *library = g_build_filename (folder, "build", "spin.so", NULL);
  const guint repeats = g_ascii_strtoull (argv[2], NULL, 10);
  write_source (source, "First");
  /* The editor does not tell how long it builds, so a twin that no scene names is timed. */
  g_autofree char *twin_source = g_build_filename (folder, "twin.c", NULL);
  g_autofree char *twin = g_build_filename (folder, "build", "twin.so", NULL);
  write_source (twin_source, "Twin");

  dio_consent_give (folder);
  DioFileWindow *window = dio_window_new (GTK_APPLICATION (application));
  gtk_window_set_default_size (GTK_WINDOW (window), 1280, 720);
  g_autoptr (DioDocument) document = open_with_spin (argv[1], library);
  Trial trial = { dio_session_new (document, NULL) };
  dio_file_window_take_session (window, trial.session, NULL);
  gtk_window_present (GTK_WINDOW (window));
  while (dio_document_find_type (document, TYPE) == NULL)
    g_main_context_iteration (NULL, TRUE);
  add_spins (trial.session);
  if (!dio_session_play (trial.session))
    g_error ("The scene does not play");
  g_signal_connect_swapped (dio_session_get_runner (trial.session), "stepped",
                            G_CALLBACK (on_stepped), &trial);
  g_signal_connect_data (gtk_widget_get_frame_clock (GTK_WIDGET (window)), "after-paint",
                         G_CALLBACK (on_painted), &trial, NULL,
                         G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  for (guint round = 0; round <= repeats; round++) {
    g_autofree char *label = g_strdup_printf ("Round %u", round);
    trial = (Trial){ trial.session, label };
    const double built = time_build (twin);
    write_source (source, label);
    while (trial.painted == 0)
      g_main_context_iteration (NULL, TRUE);
    /* The first round fills the caches. */
    if (round > 0)
      printf ("{\"value\": %.6f, \"build\": %.6f}\n",
              (double) (trial.painted - dio_file_get_change_time (library)) / G_USEC_PER_SEC,
              built);
  }
  dio_file_window_take_session (window, NULL, NULL);
  return EXIT_SUCCESS;
}
