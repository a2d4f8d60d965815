/* Brings a document into the window: from its file, or from a journal that a crash left. */
#include "app/window-private.h"

#include "setup/last-view.h"
#include "setup/recent.h"
#include "widgets/compat.h"
#include "widgets/opening-dialog.h"

#include <glib/gi18n.h>

typedef struct {
  DioWindow *window;
  char *path, *scene_id;
  DioStore *store;   /* Set when recovering; then there may be no path. */
  gboolean recalled; /* The scene is the one that was shown last, and may be gone. */
} Arrival;

static void arrival_free (Arrival *arrival) {
  g_object_unref (arrival->window);
  g_free (arrival->path);
  g_free (arrival->scene_id);
  g_clear_pointer (&arrival->store, dio_store_free);
  g_free (arrival);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Arrival, arrival_free)

static void on_failure_read (const char *response, gpointer user_data) {
  g_autoptr (DioWindow) self = user_data;
  dio_window_offer_recovery (self, NULL);
}

static void explain_failure (const Arrival *arrival, const GError *error) {
  g_autofree char *name = dio_name_document (arrival->path);
  g_autofree char *heading = arrival->store != NULL
                                 ? g_strdup_printf (_ ("Could Not Recover “%s”"), name)
                                 : g_strdup_printf (_ ("Could Not Open “%s”"), name);
  g_autofree char *body = g_utf8_make_valid (error->message, -1);
  g_printerr ("%s\n", body);
  if (arrival->store == NULL && !g_file_test (arrival->path, G_FILE_TEST_EXISTS))
    dio_recent_remove (arrival->path);
  dio_ask (GTK_WIDGET (arrival->window), &(DioQuestion){ heading, body }, on_failure_read,
           g_object_ref (arrival->window));
}

/* Takes `scene` and `problems`. */
static void show (Arrival *arrival, DioScene *scene, GPtrArray *problems) {
  DioWindow *self = arrival->window;
  DioDocument *document = dio_scene_get_document (scene);
  g_autoptr (GError) error = NULL;
  DioObject *chosen = arrival->scene_id != NULL
                          ? dio_document_find_scene (document, arrival->scene_id, &error)
                          : NULL;
  dio_window_show_session (self, dio_session_new_take (scene, chosen, problems));
  dio_session_report (self->session, arrival->recalled ? NULL : error);
  if (arrival->store != NULL)
    dio_journal_succeed (self->journal, g_steal_pointer (&arrival->store));
  else
    dio_recent_add (arrival->path);
}

static void on_opened (DioOpening *opening, gpointer user_data) {
  g_autoptr (Arrival) arrival = user_data;
  DioWindow *self = arrival->window;
  self->opening_dialog = NULL;
  if (opening == NULL)
    return;
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) problems = NULL;
  g_autoptr (DioScene) scene = dio_opening_finish (opening, &problems, &error);
  if (scene == NULL) {
    explain_failure (arrival, error);
    return;
  }
  /* A project file leads to its data file. */
  const char *path = dio_document_get_path (dio_scene_get_document (scene));
  const gboolean recovering = arrival->store != NULL;
  if (!recovering && dio_window_present_other (self, path))
    return;
  show (arrival, g_steal_pointer (&scene), g_steal_pointer (&problems));
  dio_window_offer_recovery (self, recovering ? NULL : path);
}

static void start (Arrival *arrival, DioReadFunc read, const char *from) {
  DioWindow *self = arrival->window;
  if (self->opening_dialog != NULL)
    dio_question_answer (self->opening_dialog, "cancel");
  g_autofree char *name = dio_name_document (arrival->path);
  DioOpening *opening = dio_opening_start (read, g_strdup (from), g_free, arrival->scene_id);
  g_autofree char *heading = g_strdup_printf (_ ("Opening “%s”"), name);
  GtkWidget *dialog = dio_follow_opening (GTK_WIDGET (self), opening, heading, on_opened, arrival);
  if (dialog != NULL)
    self->opening_dialog = dialog;
}

static DioDocument *read_file (gpointer path, GError **error) {
  return dio_document_open (path, error);
}

static DioDocument *read_store (gpointer folder, GError **error) {
  return dio_store_restore (folder, error);
}

void dio_window_read_file (DioWindow *self, const char *path, const char *scene_id) {
  Arrival arrival = { g_object_ref (self), g_strdup (path), g_strdup (scene_id) };
  arrival.recalled = scene_id == NULL && dio_last_view_get (path, "scene", "s", &arrival.scene_id);
  start (g_memdup2 (&arrival, sizeof arrival), read_file, path);
}

void dio_window_read_store (DioWindow *self, DioStore *store) {
  const Arrival arrival = { g_object_ref (self), g_strdup (dio_store_get_path (store)), NULL,
                            store };
  start (g_memdup2 (&arrival, sizeof arrival), read_store, dio_store_get_folder (store));
}
