#include "session/shaders.h"

#include "scene/remarks-internal.h"
#include "shaders/preview-internal.h"

#define PREVIEW_KEY "dio-preview"
#define EDITED_KEY "dio-edited"

typedef struct {
  DioWatch *watch; /* NULL until the document has a path. */
  char *path;
  char *failure;    /* Of the last try to write, which is said once. */
  DioSession *live; /* Referenced, or NULL. */
  guint remarks_serial;
} Preview;

static void free_preview (gpointer data) {
  Preview *preview = data;
  g_clear_pointer (&preview->watch, dio_watch_free);
  g_free (preview->path);
  g_free (preview->failure);
  g_free (preview);
}

static Preview *get_preview (DioSession *self) {
  return g_object_get_data (G_OBJECT (self), PREVIEW_KEY);
}

static void on_file_changed (DioWatch *watch, gboolean exists, gpointer self) {
  dio_document_reload_preview (dio_session_get_document (self));
}

static void follow_path (DioSession *self) {
  Preview *preview = get_preview (self);
  g_autofree char *path = dio_document_get_preview_path (dio_session_get_document (self));
  if (g_strcmp0 (path, preview->path) == 0)
    return;
  g_clear_pointer (&preview->watch, dio_watch_free);
  preview->watch = dio_watch_new (path, NULL, on_file_changed, self);
  g_free (preview->path);
  preview->path = g_steal_pointer (&path);
}

static void hand_to_play (DioSession *self) {
  DioSession *live = dio_session_get_live (self);
  /* Play may have gone on to another file. */
  if (live != NULL && g_strcmp0 (dio_document_get_path (dio_session_get_document (live)),
                                 dio_document_get_path (dio_session_get_document (self))) == 0)
    dio_document_copy_preview (dio_session_get_document (live), dio_session_get_document (self));
}

static void follow_play (DioSession *self) {
  Preview *preview = get_preview (self);
  if (preview->live != NULL)
    g_object_set_data (G_OBJECT (preview->live), EDITED_KEY, NULL);
  g_set_object (&preview->live, dio_session_get_live (self));
  if (preview->live != NULL)
    g_object_set_data (G_OBJECT (preview->live), EDITED_KEY, self);
  hand_to_play (self);
}

static void store (DioSession *self) {
  Preview *preview = get_preview (self);
  DioDocument *document = dio_session_get_document (self);
  hand_to_play (self);
  if (dio_document_is_in_gesture (document))
    return;
  g_autoptr (GError) error = NULL;
  g_autofree char *earlier = g_steal_pointer (&preview->failure);
  if (dio_document_store_preview (document, &error))
    return;
  dio_watch_check (preview->watch);
  preview->failure = g_strdup (error->message);
  if (g_strcmp0 (earlier, preview->failure) != 0)
    dio_session_report (self, error);
}

void dio_session_watch_preview (DioSession *self) {
  g_object_set_data_full (G_OBJECT (self), PREVIEW_KEY, g_new0 (Preview, 1), free_preview);
  dio_document_get_preview (dio_session_get_document (self));
  follow_path (self);
  g_signal_connect (self, "file-changed", G_CALLBACK (follow_path), NULL);
  g_signal_connect (self, "history-changed", G_CALLBACK (store), NULL);
  g_signal_connect (self, "playing-changed", G_CALLBACK (follow_play), NULL);
}

DioSession *dio_session_get_edited (DioSession *self) {
  DioSession *edited = g_object_get_data (G_OBJECT (self), EDITED_KEY);
  return edited != NULL ? edited : self;
}

void dio_session_follow_remarks (DioSession *self) {
  const guint serial = dio_scene_get_remarks_serial (dio_session_get_scene (self));
  if (serial != get_preview (self)->remarks_serial)
    dio_session_recheck (self);
  get_preview (self)->remarks_serial = serial;
}
