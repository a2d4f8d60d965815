/* Hiding, locking and isolating the selection. */
#include "commands/commands-private.h"

/* Sets the mark on the selection, or takes it off where the primary item has it. */
static void toggle_mark (DioSession *session, DioMark mark) {
  const GPtrArray *items = dio_session_get_selection (session);
  DioEntity primary = dio_item_get_entity (dio_get_primary_item (session));
  gboolean on = !(dio_session_get_marks (session, primary) & mark);
  for (guint i = 0; i < items->len; i++)
    if (dio_item_get_sort (items->pdata[i]) & DIO_SORT_SHOWN)
      dio_session_set_mark (session, dio_item_get_entity (items->pdata[i]), mark, on);
}

void dio_command_hide (DioSession *session, GtkWidget *window) {
  toggle_mark (session, DIO_MARK_HIDDEN);
}

void dio_command_lock (DioSession *session, GtkWidget *window) {
  toggle_mark (session, DIO_MARK_LOCKED);
}

void dio_command_isolate (DioSession *session, GtkWidget *window) {
  dio_session_set_isolating (session, !dio_session_is_isolating (session));
}

static void show_below (DioSession *session, const DioScene *scene, DioEntity parent) {
  for (guint i = 0, n = dio_entity_get_n_children (scene, parent); i < n; i++) {
    DioEntity entity = dio_entity_get_child (scene, parent, i);
    if (dio_session_get_marks (session, entity) & DIO_MARK_HIDDEN)
      dio_session_set_mark (session, entity, DIO_MARK_HIDDEN, FALSE);
    show_below (session, scene, entity);
  }
}

void dio_command_show_all (DioSession *session, GtkWidget *window) {
  const DioScene *scene = dio_session_get_scene (session);
  dio_session_set_isolating (session, FALSE);
  show_below (session, scene, dio_scene_get_root (scene));
}
