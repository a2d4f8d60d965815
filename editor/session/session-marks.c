/* Hiding, locking and isolating entities, for the editor alone. */
#include "session/session-private.h"

typedef struct {
  DioAnchor anchor;
  DioMark marks;
  gboolean isolated;
} Marked;

static void marked_free (gpointer data) {
  Marked *marked = data;
  dio_anchor_clear (&marked->anchor);
  g_free (marked);
}

GHashTable *dio_mark_table_new (void) {
  return g_hash_table_new_full (NULL, NULL, NULL, marked_free);
}

static Marked *find_marked (const DioSession *self, DioEntity entity) {
  Marked *marked = g_hash_table_lookup (self->marks, GUINT_TO_POINTER (entity.slot));
  return marked != NULL && DIO_HANDLE_EQUAL (marked->anchor.entity, entity) ? marked : NULL;
}

static Marked *ensure_marked (DioSession *self, DioEntity entity) {
  Marked *marked = find_marked (self, entity);
  if (marked == NULL) {
    marked = g_new0 (Marked, 1);
    dio_anchor_set (&marked->anchor, self->scene, entity);
    g_hash_table_insert (self->marks, GUINT_TO_POINTER (entity.slot), marked);
  }
  return marked;
}

/* Has it and all below it drawn again, which is when a draw list asks what is hidden. */
static void redraw (DioScene *scene, DioEntity entity) {
  for (guint i = 0; i < dio_entity_get_n_components (scene, entity); i++)
    dio_instance_touch (scene, dio_entity_get_component (scene, entity, i));
  for (guint i = 0; i < dio_entity_get_n_children (scene, entity); i++)
    redraw (scene, dio_entity_get_child (scene, entity, i));
}

static void redraw_all (DioSession *self) {
  redraw (self->scene, dio_scene_get_root (self->scene));
}

void dio_session_set_mark (DioSession *self, DioEntity entity, DioMark mark, gboolean on) {
  const DioMark before = dio_session_get_marks (self, entity);
  const DioMark after = on ? before | mark : before & ~mark;
  if (after == before || !dio_entity_is_alive (self->scene, entity))
    return;
  Marked *marked = ensure_marked (self, entity);
  marked->marks = after;
  if (after == 0 && !marked->isolated)
    g_hash_table_remove (self->marks, GUINT_TO_POINTER (entity.slot));
  if ((before ^ after) & DIO_MARK_HIDDEN)
    redraw (self->scene, entity);
  g_signal_emit_by_name (self, "visibility-changed");
}

DioMark dio_session_get_marks (DioSession *self, DioEntity entity) {
  const Marked *marked = find_marked (self, entity);
  return marked != NULL ? marked->marks : 0;
}

DioMark dio_session_get_effective_marks (DioSession *self, DioEntity entity) {
  if (!dio_session_has_marks (self))
    return 0;
  DioMark marks = 0;
  gboolean shown = self->n_isolated == 0;
  for (DioEntity at = entity; DIO_HANDLE_IS_SET (at);
       at = dio_entity_get_parent (self->scene, at)) {
    const Marked *marked = find_marked (self, at);
    if (marked != NULL) {
      marks |= marked->marks;
      shown |= marked->isolated;
    }
  }
  return shown ? marks : marks | DIO_MARK_HIDDEN;
}

gboolean dio_session_has_marks (DioSession *self) {
  return g_hash_table_size (self->marks) > 0;
}

static gboolean end_isolation (gpointer slot, gpointer value, gpointer user_data) {
  Marked *marked = value;
  marked->isolated = FALSE;
  return marked->marks == 0;
}

void dio_session_set_isolating (DioSession *self, gboolean isolating) {
  g_hash_table_foreach_remove (self->marks, end_isolation, NULL);
  self->n_isolated = 0;
  for (guint i = 0; isolating && i < self->selection->len; i++) {
    const DioEntity entity = dio_item_get_entity (g_ptr_array_index (self->selection, i));
    if (!DIO_HANDLE_IS_SET (entity))
      continue;
    Marked *marked = ensure_marked (self, entity);
    self->n_isolated += !marked->isolated;
    marked->isolated = TRUE;
  }
  redraw_all (self);
  g_signal_emit_by_name (self, "visibility-changed");
}

gboolean dio_session_is_isolating (DioSession *self) {
  return self->n_isolated > 0;
}

void dio_session_clear_marks (DioSession *self) {
  if (dio_session_has_marks (self))
    redraw_all (self);
  g_hash_table_remove_all (self->marks);
  self->n_isolated = 0;
  g_signal_emit_by_name (self, "visibility-changed");
}

/* All have followed the same changes, so any one will do. */
static gboolean has_news (const DioSession *self) {
  GHashTableIter iter;
  gpointer marked = NULL;
  g_hash_table_iter_init (&iter, self->marks);
  return g_hash_table_iter_next (&iter, NULL, &marked) &&
         dio_anchor_has_news (&((Marked *) marked)->anchor);
}

gboolean dio_session_follow_marks (DioSession *self, const DioSceneChange *change) {
  if (!dio_session_has_marks (self) ||
      (!change->reset && change->n_parents == 0 && !has_news (self)))
    return FALSE;
  gboolean has_changed = change->reset;
  g_autoptr (GHashTable) old = self->marks;
  const gboolean was_isolating = dio_session_is_isolating (self);
  self->marks = dio_mark_table_new ();
  self->n_isolated = 0;
  GHashTableIter iter;
  gpointer value;
  g_hash_table_iter_init (&iter, old);
  while (g_hash_table_iter_next (&iter, NULL, &value)) {
    Marked *marked = value;
    const DioEntity before = marked->anchor.entity;
    const gboolean is_there = dio_anchor_follow (&marked->anchor, self->scene, change);
    const gboolean has_moved = !is_there || !DIO_HANDLE_EQUAL (before, marked->anchor.entity);
    has_changed |= has_moved;
    if (has_moved && dio_entity_is_alive (self->scene, before))
      redraw (self->scene, before);
    if (!is_there)
      continue;
    if (has_moved)
      redraw (self->scene, marked->anchor.entity);
    g_hash_table_iter_steal (&iter);
    g_hash_table_insert (self->marks, GUINT_TO_POINTER (marked->anchor.entity.slot), marked);
    self->n_isolated += marked->isolated;
  }
  if (was_isolating && !dio_session_is_isolating (self))
    redraw_all (self);
  return has_changed;
}

void dio_session_restore_marks (DioSession *self) {
  if (!dio_session_follow_marks (self, &(DioSceneChange){ .reset = TRUE }))
    return;
  redraw_all (self);
  g_signal_emit_by_name (self, "visibility-changed");
}
