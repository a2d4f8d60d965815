/* DioSession: follows the document and its scene, and lists their problems. */
#include "session/outward-links.h"
#include "session/session-private.h"
#include "session/shaders.h"
#include "session/templates.h"

#include "document/borrowed-internal.h"
#include "edits/placing-internal.h"
#include "widgets/toast.h"

#include <glib/gi18n.h>

/* Long enough that a run of key presses lists the problems only once. */
#define RECHECK_DELAY_MS 150

G_DEFINE_FINAL_TYPE (DioSession, dio_session, G_TYPE_OBJECT)

static gboolean on_recheck (gpointer user_data) {
  DioSession *self = user_data;
  if (dio_document_is_in_gesture (self->document))
    return G_SOURCE_CONTINUE;
  self->recheck_source = 0;
  /* A document need not tell its listeners that a gesture has become a step. */
  if (self->awaits_gesture_end)
    g_signal_emit_by_name (self, "history-changed");
  self->awaits_gesture_end = FALSE;

  /* Handlers may hold on to the old list until they have let go of it. */
  g_autoptr (GPtrArray) old = g_steal_pointer (&self->problems);
  g_signal_emit_by_name (self, "problems-changed");
  return G_SOURCE_REMOVE;
}

void dio_session_recheck (DioSession *self) {
  if (self->tweaks != NULL)
    return;
  g_clear_handle_id (&self->recheck_source, g_source_remove);
  self->recheck_source = g_timeout_add (RECHECK_DELAY_MS, on_recheck, self);
  /* The window tests wait for it by this name. */
  g_source_set_name_by_id (self->recheck_source, "[diorama] list problems");
}

const GPtrArray *dio_session_get_problems (DioSession *self) {
  if (self->problems == NULL) {
    self->problems = dio_scene_list_problems (self->scene);
    dio_session_excuse_outward_links (self, self->problems);
  }
  return self->problems;
}

static void on_scene_changed (DioScene *scene, const DioSceneChange *change, gpointer user_data) {
  DioSession *self = user_data;
  self->selection_pruned |= dio_session_follow_selection (self, change);
  const gboolean marks_changed = dio_session_follow_marks (self, change);
  g_signal_emit_by_name (self, "scene-changed", change);
  if (marks_changed)
    g_signal_emit_by_name (self, "visibility-changed");
  dio_session_recheck (self);
}

static gboolean on_scene_lost (gpointer user_data) {
  DioSession *self = user_data;
  self->lost_scene_source = 0;
  if (self->chosen_scene == NULL || dio_object_is_alive (self->chosen_scene))
    return G_SOURCE_REMOVE;
  if (self->crumbs->len > 0)
    dio_session_close_templates (self, self->crumbs->len - 1);
  else
    dio_session_show_scene (self, NULL);
  return G_SOURCE_REMOVE;
}

static void on_document_changed (DioDocument *document, const DioChange *change,
                                 gpointer user_data) {
  DioSession *self = user_data;
  dio_session_cancel_learning (self);
  if (change->removed->len > 0)
    self->selection_pruned |= dio_session_follow_selection (self, NULL);
  g_signal_emit_by_name (self, "changed", change);
  if (self->selection_pruned) {
    self->selection_pruned = FALSE;
    g_signal_emit_by_name (self, "selection-changed");
  }
  self->awaits_gesture_end = dio_document_is_in_gesture (document);
  g_signal_emit_by_name (self, "history-changed");
  /* A scene cannot be replaced while the document is calling its listeners. */
  if (self->chosen_scene != NULL && !dio_object_is_alive (self->chosen_scene) &&
      self->lost_scene_source == 0)
    self->lost_scene_source = g_idle_add_full (G_PRIORITY_HIGH, on_scene_lost, self, NULL);
  dio_session_recheck (self);
}

static void take_scene (DioSession *self, DioScene *scene, DioObject *chosen) {
  self->chosen_scene = chosen != NULL ? dio_object_ref (chosen) : NULL;
  self->scene = scene;
  dio_session_watch_assets (self, scene);
  dio_scene_add_listener (self->scene, on_scene_changed, self);
  /* After the scene's own listener, so that "changed" finds the scene up to date. */
  dio_document_add_listener (self->document, on_document_changed, self);
}

static void stop_listening (DioSession *self) {
  if (self->tweaks != NULL)
    return;
  dio_document_remove_listener (self->document, on_document_changed, self);
  dio_scene_remove_listener (self->scene, on_scene_changed, self);
}

void dio_session_replace_scene (DioSession *self, DioObject *chosen) {
  g_signal_emit_by_name (self, "leaving-scene");
  dio_session_cancel_picking (self);
  dio_session_cancel_learning (self);
  dio_session_select (self, NULL, (DioEntity){ 0 });
  dio_session_clear_marks (self);
  stop_listening (self);
  g_autoptr (DioObject) old_object = self->chosen_scene;
  g_autoptr (DioScene) old_scene = self->scene;
  take_scene (self, dio_scene_new (self->document, chosen), chosen);
  /* The handles in the old problems mean something else in the new scene. */
  g_autoptr (GPtrArray) old_problems = g_steal_pointer (&self->problems);
  g_signal_emit_by_name (self, "scene-changed", &(DioSceneChange){ .reset = TRUE });
  g_signal_emit_by_name (self, "problems-changed");
}

void dio_session_show_scene (DioSession *self, DioObject *scene) {
  dio_session_close_templates (self, 0);
  if (self->tweaks == NULL && (scene == NULL || scene != dio_scene_get_object (self->scene)))
    dio_session_replace_scene (self, scene);
}

/* The window remembers which scene it showed last. */
static void on_closed (DioSession *self) {
  dio_session_close_templates (self, 0);
}

static void dio_session_dispose (GObject *object) {
  DioSession *self = DIO_SESSION (object);
  dio_session_cancel_picking (self);
  dio_session_cancel_learning (self);
  g_signal_emit_by_name (self, "leaving-scene");
  g_clear_pointer (&self->assets, dio_asset_watch_free);
  *self->self_box = NULL;
  G_OBJECT_CLASS (dio_session_parent_class)->dispose (object);
}

static void dio_session_finalize (GObject *object) {
  DioSession *self = DIO_SESSION (object);
  stop_listening (self);
  g_clear_handle_id (&self->recheck_source, g_source_remove);
  g_clear_handle_id (&self->lost_scene_source, g_source_remove);
  g_clear_pointer (&self->problems, g_ptr_array_unref);
  g_ptr_array_unref (self->crumbs);
  g_free (self->refused_library);
  g_hash_table_unref (self->marks);
  g_hash_table_unref (self->selected);
  g_ptr_array_unref (self->selection);
  g_clear_pointer (&self->tweaks, dio_tweaks_free);
  dio_scene_free (self->scene);
  g_clear_pointer (&self->chosen_scene, dio_object_unref);
  dio_document_unref (self->document);
  g_rc_box_release (self->self_box);
  G_OBJECT_CLASS (dio_session_parent_class)->finalize (object);
}

static void add_signal (const char *name, guint n_parameters, GType first, GType second) {
  g_signal_new (name, DIO_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                n_parameters, first, second);
}

static void dio_session_class_init (DioSessionClass *klass) {
  G_OBJECT_CLASS (klass)->dispose = dio_session_dispose;
  G_OBJECT_CLASS (klass)->finalize = dio_session_finalize;
  const char *const plain[] = { "history-changed",  "selection-changed", "problems-changed",
                                "picking-changed",  "playing-changed",   "visibility-changed",
                                "log-changed",      "timings-changed",   "file-changed",
                                "closed",           "leaving-scene",     "shaders-changed",
                                "learning-changed", "playhead-changed",  "posed",
                                "module-barred" };
  for (guint i = 0; i < G_N_ELEMENTS (plain); i++)
    add_signal (plain[i], 0, G_TYPE_NONE, G_TYPE_NONE);
  add_signal ("scene-changed", 1, G_TYPE_POINTER, G_TYPE_NONE);
  add_signal ("opening-template", 1, G_TYPE_POINTER, G_TYPE_NONE);
  add_signal ("import", 1, G_TYPE_POINTER, G_TYPE_NONE);
  add_signal ("files-dropped", 1, G_TYPE_POINTER, G_TYPE_NONE);
  add_signal ("changed", 1, G_TYPE_POINTER, G_TYPE_NONE);
  add_signal ("reveal", 2, G_TYPE_STRING, G_TYPE_POINTER);
  add_signal ("offer", 2, G_TYPE_STRING, G_TYPE_POINTER);
  add_signal ("show-picture", 1, G_TYPE_STRING, G_TYPE_NONE);
  add_signal ("message", 1, G_TYPE_STRING, G_TYPE_NONE);
}

static void dio_session_init (DioSession *self) {
  self->self_box = g_rc_box_new (DioSession *);
  *self->self_box = self;
  self->selection = g_ptr_array_new_with_free_func (g_object_unref);
  self->selected = g_hash_table_new (dio_item_hash, dio_item_equal);
  self->marks = dio_mark_table_new ();
  self->crumbs = dio_crumbs_new ();
  g_signal_connect (self, "closed", G_CALLBACK (on_closed), NULL);
}

DioSession *dio_session_new (DioDocument *document, DioObject *scene) {
  g_return_val_if_fail (document != NULL, NULL);
  return dio_session_new_take (dio_scene_new (document, scene), scene, NULL);
}

DioSession *dio_session_new_take (DioScene *scene, DioObject *chosen, GPtrArray *problems) {
  DioSession *self = g_object_new (DIO_TYPE_SESSION, NULL);
  self->document = dio_document_ref (dio_scene_get_document (scene));
  dio_document_keep_changes_inside (self->document);
  self->problems = problems;
  take_scene (self, scene, chosen);
  dio_session_watch_preview (self);
  return self;
}

DioDocument *dio_session_get_document (DioSession *self) {
  return self->document;
}

DioScene *dio_session_get_scene (DioSession *self) {
  return self->scene;
}

void dio_session_say (DioSession *self, const char *text) {
  g_signal_emit_by_name (self, "message", text);
}

gboolean dio_session_report (DioSession *self, const GError *error) {
  g_autoptr (GPtrArray) notes = dio_document_take_notes (self->document);
  g_autofree char *library = dio_document_take_refused_library (self->document);
  if (error != NULL) {
    /* The engine's causes are made to follow "error:". One that starts with a name keeps it. */
    g_autofree char *text = g_strdup (error->message);
    if (error->domain == DIO_ERROR && text[strspn (text, "abcdefghijklmnopqrstuvwxyz")] == ' ')
      *text = g_ascii_toupper (*text);
    g_free (self->refused_library);
    self->refused_library = g_steal_pointer (&library);
    if (self->refused_library != NULL)
      g_signal_emit_by_name (self, "offer", text,
                             &(DioOffer){ _ ("Open Library"), "win.open-refused-library" });
    else
      dio_session_say (self, text);
    return FALSE;
  }
  if (notes == NULL || notes->len == 0)
    return TRUE;
  const DioProblem *first = g_ptr_array_index (notes, 0);
  const guint more = notes->len - 1;
  g_autofree char *text =
      more == 0 ? g_strdup (first->message)
                /* Translators: %s is a warning about an edit, and %u counts the others. */
                : g_strdup_printf (
                      ngettext ("%s (and %u more warning)", "%s (and %u more warnings)", more),
                      first->message, more);
  dio_session_say (self, text);
  return TRUE;
}

const char *dio_session_get_refused_library (DioSession *self) {
  return self->refused_library;
}
