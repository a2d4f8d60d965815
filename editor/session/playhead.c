#include "session/playhead.h"

#include "document/side-files-internal.h"
#include "scene/mixer-internal.h"
#include "session/live-values.h"

#include <glib/gi18n.h>

#define KEY "dio-playhead"

typedef struct {
  DioPlayhead head;
  DioValue *side_files; /* The unsaved ones, as the scene has them. */
} State;

static State *get_state (DioSession *self);

static void free_state (gpointer data) {
  State *state = data;
  g_clear_pointer (&state->head.source, dio_object_unref);
  dio_value_free (state->side_files);
  g_free (state);
}

static DioInstance find_show (const DioScene *scene, const DioPlayhead *head, DioEntity near) {
  for (; DIO_HANDLE_IS_SET (near); near = dio_entity_get_parent (scene, near))
    if (DIO_HANDLE_IS_SET (dio_live_find (scene, head->source, near)))
      return dio_live_find (scene, head->source, near);
  if (dio_instance_get_object (scene, head->show) == head->source)
    return head->show;
  g_autoptr (GArray) shows = dio_scene_list_shows (scene);
  DioInstance first = { 0 };
  DIO_ARRAY_FOREACH (const DioInstance, show, shows)
    if (dio_instance_get_object (scene, *show) == head->source &&
        (!DIO_HANDLE_IS_SET (first) ||
         dio_entity_compare (scene, dio_instance_get_entity (scene, *show),
                             dio_instance_get_entity (scene, first)) < 0))
      first = *show;
  return first;
}

static void show_again (DioSession *self, const DioPlayhead *head) {
  if (head->is_shown && DIO_HANDLE_IS_SET (head->show))
    dio_session_scrub (self, head->time, FALSE);
  else if (head->is_shown)
    dio_scene_end_preview (dio_session_get_scene (self));
}

void dio_session_choose_score (DioSession *self, DioObject *source, DioEntity near) {
  DioPlayhead *head = &get_state (self)->head;
  g_autoptr (DioObject) old = head->source;
  const DioInstance old_show = head->show;
  head->source = source != NULL ? dio_object_ref (source) : NULL;
  head->show =
      source != NULL ? find_show (dio_session_get_scene (self), head, near) : (DioInstance){ 0 };
  if (old == source && DIO_HANDLE_EQUAL (old_show, head->show))
    return;
  if (head->is_shown)
    dio_scene_review_shows (dio_session_get_scene (self));
  show_again (self, head);
  g_signal_emit_by_name (self, "playhead-changed");
}

static void reload_sequences (DioSession *self, State *state) {
  DioScene *scene = dio_session_get_scene (self);
  g_autoptr (DioValue) old = state->side_files;
  state->side_files = dio_document_copy_side_files (dio_session_get_document (self));
  g_autoptr (GArray) shows =
      dio_value_equal (old, state->side_files) ? NULL : dio_scene_list_shows (scene);
  for (guint i = 0; shows != NULL && i < shows->len; i++) {
    const DioInstance show = g_array_index (shows, DioInstance, i);
    if (dio_type_is_a (dio_instance_get_type (scene, show), DIO_SEQUENCE_PLAYER_TYPE_NAME))
      dio_instance_reload (scene, show);
  }
}

static void follow (DioSession *self) {
  State *state = get_state (self);
  DioPlayhead *head = &state->head;
  reload_sequences (self, state);
  dio_scene_review_shows (dio_session_get_scene (self));
  dio_session_choose_score (self, dio_object_has_score (head->source) ? head->source : NULL,
                            (DioEntity){ 0 });
  show_again (self, head);
}

/* Undoing a saved change then differs from what the scene has. */
static void note_saving (DioSession *self) {
  reload_sequences (self, get_state (self));
  show_again (self, &get_state (self)->head);
}

/* The handle would mean something else in the next scene. */
static void leave (DioSession *self) {
  DioPlayhead *head = &get_state (self)->head;
  g_clear_pointer (&head->source, dio_object_unref);
  *head = (DioPlayhead){ .is_open = head->is_open };
}

static State *get_state (DioSession *self) {
  State *state = g_object_get_data (G_OBJECT (self), KEY);
  if (state != NULL)
    return state;
  state = g_new0 (State, 1);
  state->side_files = dio_value_new_struct ();
  g_object_set_data_full (G_OBJECT (self), KEY, state, free_state);
  if (dio_session_can (self, DIO_CAN_AUTHOR)) {
    g_signal_connect (self, "changed", G_CALLBACK (follow), NULL);
    g_signal_connect (self, "file-changed", G_CALLBACK (note_saving), NULL);
    g_signal_connect (self, "leaving-scene", G_CALLBACK (leave), NULL);
  }
  return state;
}

const DioPlayhead *dio_session_get_playhead (DioSession *self) {
  return &get_state (self)->head;
}

void dio_session_open_playhead (DioSession *self, gboolean is_open) {
  DioPlayhead *head = &get_state (self)->head;
  head->is_open = is_open;
  if (!is_open)
    dio_session_end_preview (self);
  g_signal_emit_by_name (self, "playhead-changed");
}

void dio_session_set_recording (DioSession *self, gboolean records) {
  DioPlayhead *head = &get_state (self)->head;
  head->records = records;
  if (records)
    dio_session_scrub (self, head->time, FALSE);
  g_signal_emit_by_name (self, "playhead-changed");
}

void dio_session_scrub (DioSession *self, double seconds, gboolean wraps) {
  DioPlayhead *head = &get_state (self)->head;
  DioScene *scene = dio_session_get_scene (self);
  head->time = CLAMP (seconds, 0, DIO_MAX_KEY_TIME);
  head->is_shown = TRUE;
  dio_show_preview (scene, head->show, head->time, wraps);
  if (wraps && DIO_HANDLE_IS_SET (head->show))
    head->time = dio_show_get_time (scene, head->show);
  g_signal_emit_by_name (self, "posed");
}

void dio_session_end_preview (DioSession *self) {
  DioPlayhead *head = &get_state (self)->head;
  if (!head->is_shown)
    return;
  head->is_shown = head->records = FALSE;
  dio_scene_end_preview (dio_session_get_scene (self));
  g_signal_emit_by_name (self, "posed");
  g_signal_emit_by_name (self, "playhead-changed");
}

static DioInstance find_instance (const DioEditable *editable) {
  return dio_live_find (dio_session_get_scene (editable->session), editable->subject.object,
                        editable->entity);
}

GArray *dio_editable_list_drivers (const DioEditable *editable) {
  return dio_instance_list_drivers (dio_session_get_scene (editable->session),
                                    find_instance (editable));
}

/* The show that has keys at or inside the property, by preference the chosen one; or { 0 }. */
static DioInstance find_keys (const DioEditable *editable, const char *property) {
  const DioPlayhead *head = dio_session_get_playhead (editable->session);
  const DioScene *scene = dio_session_get_scene (editable->session);
  g_autoptr (GArray) drivers = dio_editable_list_drivers (editable);
  DioInstance found = { 0 };
  DIO_ARRAY_FOREACH (const DioDriver, driver, drivers)
    if (driver->has_keys && dio_property_path_contains (property, driver->property) &&
        (dio_instance_get_object (scene, driver->source) == head->source ||
         (!DIO_HANDLE_IS_SET (found) &&
          dio_property_is_driven (scene, dio_instance_resolve ((DioScene *) scene,
                                                               find_instance (editable),
                                                               driver->property, NULL)))))
      found = driver->source;
  return found;
}

gboolean dio_editable_key (const DioEditable *editable, const char *property, const DioValue *value,
                           GError **error) {
  DioSession *session = editable->session;
  const DioPlayhead *head = dio_session_get_playhead (session);
  const DioScene *scene = dio_session_get_scene (session);
  const DioInstance show = find_keys (editable, property);
  const gboolean is_keyed = DIO_HANDLE_IS_SET (show);
  const double time = is_keyed && head->is_shown ? dio_show_get_time (scene, show) : head->time;
  const DioKeying keying = { dio_scene_get_object (scene),
                             is_keyed ? dio_instance_get_object (scene, show) : head->source,
                             round (MAX (time, 0) * 1e9) / 1e9 };
  DioObject *used = dio_edit_key (dio_session_get_document (session), &keying, &editable->subject,
                                  property, value, error);
  if (used == NULL)
    return FALSE;
  get_state (session)->head.is_shown = head->is_open;
  if (!is_keyed)
    dio_session_choose_score (session, used, editable->entity);
  /* Inside a step, the scene has yet to hear of the key. */
  show_again (session, head);
  return TRUE;
}

DioValue *dio_playhead_read (const DioEditable *editable) {
  DioScene *scene = dio_session_get_scene (editable->session);
  if (!dio_session_get_playhead (editable->session)->is_shown ||
      editable->subject.scope == DIO_SCOPE_TEMPLATE ||
      !DIO_HANDLE_IS_SET (find_keys (editable, "")))
    return NULL;
  /* A key that is set while a master is down must not take that in. */
  return dio_mixer_read_bases (dio_scene_get_mixer (scene), find_instance (editable));
}

gboolean dio_playhead_takes (const DioEditable *editable, const char *property) {
  const DioPlayhead *head = dio_session_get_playhead (editable->session);
  if (!head->is_shown || editable->subject.scope == DIO_SCOPE_TEMPLATE ||
      !DIO_HANDLE_IS_SET (find_instance (editable)) ||
      dio_object_has_score (editable->subject.object))
    return FALSE;
  g_autoptr (DioField) root = dio_field_new (editable->subject.object, editable->subject.place);
  return dio_field_is_keyable (dio_field_find (root, property)) &&
         (head->records || DIO_HANDLE_IS_SET (find_keys (editable, property)));
}

static gboolean set_parts (const DioEditable *editable, const char *path, const DioValue *value,
                           GError **error) {
  if (!DIO_HANDLE_IS_SET (find_keys (editable, path)))
    return dio_edit_set (&editable->subject, path, value, error);
  if (dio_value_get_length (value) == 0)
    return dio_editable_key (editable, path, value, error);
  guint index = 0;
  DIO_VALUE_FOREACH (part, value) {
    g_autofree char *number = g_strdup_printf ("%u", index++);
    g_autofree char *inner = dio_property_path_append (
        path, dio_value_get_kind (value) == DIO_VALUE_ARRAY ? number : dio_value_get_key (part));
    if (!set_parts (editable, inner, part, error))
      return FALSE;
  }
  return TRUE;
}

gboolean dio_playhead_set (const DioEditable *editable, const char *property, const DioValue *value,
                           GError **error) {
  if (dio_session_get_playhead (editable->session)->records)
    return dio_editable_key (editable, property, value, error);
  DioDocument *document = dio_session_get_document (editable->session);
  dio_document_begin (document, _ ("Change Keys"));
  return dio_document_end (document, set_parts (editable, property, value, error));
}
