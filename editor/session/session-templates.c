/* Opening a template by itself, and the way back. */
#include "session/templates.h"

#include "session/selection-memory.h"
#include "session/session-private.h"

/* What was shown before a template was opened. Its anchors find their entities again. */
typedef struct {
  DioObject *chosen; /* Referenced, or NULL, as the session's. */
  char *name;
  GHashTable *marks;
  guint n_isolated;
  GArray *selection;
} Crumb;

static void free_crumb (gpointer data) {
  Crumb *crumb = data;
  g_clear_pointer (&crumb->chosen, dio_object_unref);
  g_free (crumb->name);
  g_hash_table_unref (crumb->marks);
  g_array_unref (crumb->selection);
  g_free (crumb);
}

GPtrArray *dio_crumbs_new (void) {
  return g_ptr_array_new_with_free_func (free_crumb);
}

guint dio_session_count_open_templates (DioSession *self) {
  return self->crumbs->len;
}

DioEntity dio_session_get_top (DioSession *self) {
  const DioEntity root = dio_scene_get_root (self->scene);
  return self->crumbs->len > 0 && dio_entity_get_n_children (self->scene, root) > 0
             ? dio_entity_get_child (self->scene, root, 0)
             : root;
}

const char *dio_session_name_crumb (DioSession *self, guint depth) {
  const Crumb *crumb = depth < self->crumbs->len ? self->crumbs->pdata[depth] : NULL;
  const DioObject *object = crumb != NULL ? crumb->chosen : dio_scene_get_object (self->scene);
  if (object != NULL)
    return dio_object_get_id (object);
  return crumb != NULL ? crumb->name : "";
}

void dio_session_open_template (DioSession *self, DioObject *template, DioEntity instance) {
  template = dio_template_get_named (template);
  if (self->tweaks != NULL || template == dio_scene_get_object (self->scene))
    return;
  /* The selection may hold the caller's only reference. */
  g_autoptr (DioObject) held = dio_object_ref (template);
  g_signal_emit_by_name (self, "leaving-scene");
  g_signal_emit_by_name (self, "opening-template", &instance);
  const Crumb crumb = { self->chosen_scene != NULL ? dio_object_ref (self->chosen_scene) : NULL,
                        g_strdup (dio_session_name_crumb (self, self->crumbs->len)), self->marks,
                        self->n_isolated, dio_remember_selection (self) };
  self->marks = dio_mark_table_new ();
  g_ptr_array_add (self->crumbs, g_memdup2 (&crumb, sizeof crumb));
  dio_session_replace_scene (self, held);
  dio_session_select (self, held, dio_session_get_top (self));
}

static gboolean is_lost (const Crumb *crumb) {
  return crumb->chosen != NULL && !dio_object_is_alive (crumb->chosen);
}

void dio_session_close_templates (DioSession *self, guint depth) {
  if (depth >= self->crumbs->len)
    return;
  while (depth > 0 && is_lost (self->crumbs->pdata[depth]))
    depth--;
  Crumb *crumb = g_ptr_array_steal_index (self->crumbs, depth);
  g_ptr_array_set_size (self->crumbs, (int) depth);
  dio_session_replace_scene (self, is_lost (crumb) ? NULL : crumb->chosen);
  if (!is_lost (crumb)) {
    g_hash_table_unref (self->marks);
    self->marks = g_hash_table_ref (crumb->marks);
    self->n_isolated = crumb->n_isolated;
    dio_session_restore_marks (self);
    dio_recall_selection (self, crumb->selection);
  }
  free_crumb (crumb);
}
