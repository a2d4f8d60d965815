#include "files/opening.h"

#include "edits/nap-internal.h"
#include "files/saving.h"
#include "import/asset-files-internal.h"
#include "setup/last-view.h"
#include "setup/recent.h"
#include "widgets/opening-dialog.h"

#include <glib/gi18n.h>

/* A window's data: the stores that it has still to offer, in a GPtrArray. */
#define OFFERS_KEY "dio-offers"

typedef struct {
  DioFileWindow *window;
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

/* Two windows on one file would save over each other. */
static gboolean present_other (DioFileWindow *self, const char *path) {
  DioFileWindow *other = dio_file_window_find_showing (self, path);
  if (other == NULL || other == self)
    return FALSE;
  gtk_window_present (GTK_WINDOW (other));
  return TRUE;
}

static void on_failure_read (const char *response, gpointer user_data) {
  g_autoptr (DioFileWindow) self = user_data;
  dio_offer_recovery (self, NULL);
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
  DioDocument *document = dio_scene_get_document (scene);
  g_autoptr (GError) error = NULL;
  DioObject *chosen = arrival->scene_id != NULL
                          ? dio_document_find_scene (document, arrival->scene_id, &error)
                          : NULL;
  if (arrival->store == NULL)
    dio_recent_add (arrival->path);
  DioSession *session = dio_session_new_take (scene, chosen, problems);
  dio_file_window_take_session (arrival->window, session, g_steal_pointer (&arrival->store));
  dio_session_report (session, arrival->recalled ? NULL : error);
}

static void on_opened (DioOpening *opening, gpointer user_data) {
  g_autoptr (Arrival) arrival = user_data;
  DioFileWindow *self = arrival->window;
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
  if (!recovering && present_other (self, path))
    return;
  show (arrival, g_steal_pointer (&scene), g_steal_pointer (&problems));
  dio_offer_recovery (self, recovering ? NULL : path);
}

static DioDocument *read_file (gpointer path, GError **error) {
  return dio_document_open (path, error);
}

static DioDocument *read_store (gpointer folder, GError **error) {
  return dio_store_restore (folder, error);
}

static void start (DioFileWindow *self, gboolean may_leave, gpointer user_data) {
  g_autoptr (Arrival) arrival = user_data;
  if (!may_leave)
    return;
  const DioStore *store = arrival->store;
  arrival->recalled = store == NULL && arrival->scene_id == NULL &&
                      dio_last_view_get (arrival->path, "scene", "s", &arrival->scene_id);
  DioOpening *opening =
      dio_opening_start (store != NULL ? read_store : read_file,
                         g_strdup (store != NULL ? dio_store_get_folder (store) : arrival->path),
                         g_free, arrival->scene_id);
  g_autofree char *name = dio_name_document (arrival->path);
  g_autofree char *heading = g_strdup_printf (_ ("Opening “%s”"), name);
  dio_follow_opening (GTK_WINDOW (self), opening, heading, on_opened, g_steal_pointer (&arrival));
}

void dio_open_file (DioFileWindow *window, const char *path, const char *scene_id) {
  if (present_other (window, path))
    return;
  const Arrival arrival = { g_object_ref (window), g_canonicalize_filename (path, NULL),
                            g_strdup (scene_id) };
  dio_leave_document (window, start, g_memdup2 (&arrival, sizeof arrival));
}

/* Takes `stores`, which may be NULL. */
static void set_offers (DioFileWindow *self, GPtrArray *stores) {
  g_object_set_data_full (G_OBJECT (self), OFFERS_KEY, stores, (GDestroyNotify) g_ptr_array_unref);
}

/* Never a window that has something else to lose. */
static DioFileWindow *choose_window (DioFileWindow *self, const char *path) {
  DioFileWindow *showing = path != NULL ? dio_file_window_find_showing (self, path) : NULL;
  if (showing != NULL)
    return showing;
  return dio_file_window_get_session (self) == NULL ? self : dio_file_window_new_beside (self);
}

static void on_offer_answered (const char *response, gpointer user_data) {
  g_autoptr (Arrival) arrival = user_data;
  if (!g_str_equal (response, "recover")) {
    (g_str_equal (response, "discard") ? dio_store_discard
                                       : dio_store_free) (g_steal_pointer (&arrival->store));
    dio_offer_recovery (arrival->window, NULL);
    return;
  }
  DioFileWindow *window = choose_window (arrival->window, arrival->path);
  /* The offers go on from there. */
  set_offers (window, g_object_steal_data (G_OBJECT (arrival->window), OFFERS_KEY));
  g_set_object (&arrival->window, window);
  gtk_window_present (GTK_WINDOW (window));
  dio_leave_document (window, start, g_steal_pointer (&arrival));
}

static DioStore *take_store_of (GPtrArray *stores, const char *path) {
  for (guint i = 0; stores != NULL && i < stores->len; i++)
    if (dio_is_same_file (path, dio_store_get_path (stores->pdata[i])))
      return g_ptr_array_steal_index (stores, i);
  return NULL;
}

static char *describe_store (const DioStore *store) {
  const char *path = dio_store_get_path (store);
  g_autoptr (GDateTime) moment = g_date_time_new_from_unix_local (dio_store_get_time (store));
  /* Translators: a date and a time of day, as for g_date_time_format (). */
  g_autofree char *time = moment != NULL ? g_date_time_format (moment, _ ("%x, %H:%M")) : NULL;
  if (path == NULL)
    /* Translators: %s is a date and time. */
    return g_strdup_printf (_ ("Diorama ended unexpectedly. It kept a new scene that was never "
                               "saved, as it was on %s."),
                            time);
  g_autofree char *name = dio_name_document (path);
  g_autofree char *folder = dio_describe_folder (path);
  /* Translators: a file, its folder, and a date and time. */
  return g_strdup_printf (
      _ ("Diorama ended unexpectedly. It kept your changes to “%s” in %s, as they were on %s."),
      name, folder, time);
}

void dio_offer_recovery (DioFileWindow *window, const char *path) {
  if (gtk_window_get_application (GTK_WINDOW (window)) == NULL)
    return;
  GPtrArray *offers = g_object_get_data (G_OBJECT (window), OFFERS_KEY);
  g_autoptr (GPtrArray) unclaimed = path != NULL ? dio_stores_claim () : NULL;
  DioStore *store = path != NULL ? take_store_of (offers, path) : NULL;
  if (store == NULL && path != NULL)
    store = take_store_of (unclaimed, path);
  if (store == NULL && offers != NULL && offers->len > 0)
    store = g_ptr_array_steal_index (offers, 0);
  if (store == NULL)
    return;
  const Arrival arrival = { g_object_ref (window), g_strdup (dio_store_get_path (store)), NULL,
                            store };
  const DioResponse responses[] = {
    { "later", _ ("_Not Now") },
    { "discard", _ ("_Discard"), ADW_RESPONSE_DESTRUCTIVE },
    { "recover", _ ("_Recover"), ADW_RESPONSE_SUGGESTED },
    { 0 },
  };
  g_autofree char *body = describe_store (store);
  dio_ask (GTK_WIDGET (window),
           &(DioQuestion){ _ ("Recover Unsaved Changes?"), body, NULL, responses, "recover" },
           on_offer_answered, g_memdup2 (&arrival, sizeof arrival));
}

void dio_claim_journals (DioFileWindow *window) {
  set_offers (window, dio_stores_claim ());
}

static void start_new (DioFileWindow *self, gboolean may_leave, gpointer user_data) {
  if (!may_leave)
    return;
  g_autoptr (DioDocument) document = dio_document_new_for_diorama ();
  dio_file_window_take_session (self, dio_session_new (document, NULL), NULL);
}

static void on_new (GSimpleAction *action, GVariant *parameter, gpointer self) {
  dio_leave_document (self, start_new, NULL);
}

static void on_path_chosen (const char *path, gpointer user_data) {
  g_autoptr (DioFileWindow) self = user_data;
  if (path != NULL)
    dio_open_file (self, path, NULL);
}

static void on_open (GSimpleAction *action, GVariant *parameter, gpointer self) {
  if (dio_file_window_settle (self))
    dio_choose_scene_file (self, FALSE, on_path_chosen, g_object_ref (self));
}

static void on_open_file (GSimpleAction *action, GVariant *path, gpointer self) {
  dio_open_file (self, g_variant_get_bytestring (path), NULL);
}

static void on_open_beside (GSimpleAction *action, GVariant *target, gpointer self) {
  const char *path = g_variant_get_bytestring (target);
  if (!present_other (self, path))
    dio_open_file (dio_file_window_new_beside (self), path, NULL);
}

/* The first scene takes this window, and each further one gets its own. Assets are no scenes. */
static gboolean on_drop (GtkDropTarget *target, const GValue *value, double x, double y,
                         DioFileWindow *self) {
  const gboolean is_ours = gdk_drop_get_drag (gtk_drop_target_get_current_drop (target)) != NULL;
  DioFileWindow *window = NULL;
  g_autoptr (GSList) assets = NULL;
  for (const GSList *at = g_value_get_boxed (value); at != NULL && !is_ours; at = at->next) {
    const char *path = g_file_peek_path (at->data);
    if (path == NULL)
      continue;
    const DioAssetSort sort = dio_path_get_asset_sort (path);
    if (sort != DIO_ASSET_NONE && sort != DIO_ASSET_LIBRARY) {
      assets = g_slist_append (assets, at->data);
      continue;
    }
    window = window == NULL ? self : dio_file_window_new_beside (self);
    gtk_window_present (GTK_WINDOW (window));
    dio_open_file (window, path, NULL);
  }
  DioSession *session = dio_file_window_get_session (self);
  if (window == NULL && assets != NULL && session != NULL)
    g_signal_emit_by_name (session, "files-dropped", assets);
  else if (window == NULL && assets != NULL)
    dio_ask (GTK_WIDGET (self),
             &(DioQuestion){ _ ("No Scene Is Open"),
                             _ ("Open or create a scene to add these files to.") },
             NULL, NULL);
  return window != NULL || assets != NULL;
}

static void on_open_refused (GSimpleAction *action, GVariant *parameter, gpointer window) {
  DioSession *session = dio_file_window_get_session (window);
  const char *path = session != NULL ? dio_session_get_refused_library (session) : NULL;
  if (path != NULL)
    g_action_group_activate_action (window, "open-file-beside", g_variant_new_bytestring (path));
}

void dio_opening_add_actions (DioFileWindow *window) {
  static const GActionEntry actions[] = {
    { "new", on_new },
    { "open", on_open },
    { "open-file", on_open_file, "ay" },
    { "open-file-beside", on_open_beside, "ay" },
    { "open-refused-library", on_open_refused },
  };
  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), window);
  GtkDropTarget *target = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
  g_signal_connect (target, "drop", G_CALLBACK (on_drop), window);
  gtk_widget_add_controller (GTK_WIDGET (window), GTK_EVENT_CONTROLLER (target));
}
