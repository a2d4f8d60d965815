#include "viewport/manipulation.h"

#include "edits/pose-internal.h"

#include <glib/gi18n.h>

typedef struct {
  DioPlace *place; /* Adding a transform may replace the entity, but moves no place. */
  DioStance stance;
} Target;

struct DioManipulation {
  DioSession *session;
  DioGizmoDrag drag;
  GArray *targets;
  gboolean warned;
};

DioStance dio_read_stance (const DioScene *scene, DioEntity entity) {
  g_autoptr (DioPlace) place = dio_entity_get_place (scene, entity);
  return (DioStance){ .numbers = dio_place_read_transform (place),
                      .position = dio_locate_entity (scene, entity),
                      .parent = dio_mat4_from_floats (
                          dio_entity_get_world (scene, dio_entity_get_parent (scene, entity))) };
}

static gboolean has_ancestor_among (const DioScene *scene, DioEntity entity, GHashTable *slots) {
  for (entity = dio_entity_get_parent (scene, entity); DIO_HANDLE_IS_SET (entity);
       entity = dio_entity_get_parent (scene, entity))
    if (g_hash_table_contains (slots, GUINT_TO_POINTER (entity.slot)))
      return TRUE;
  return FALSE;
}

/* A child moves with its parent, so it must not also move by itself. */
static GArray *list_movable (const DioStage *stage) {
  const DioScene *scene = dio_session_get_scene (stage->session);
  g_autoptr (GArray) selected = dio_stage_list_selected (stage, FALSE);
  g_autoptr (GHashTable) slots = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) unmarked = g_array_new (FALSE, FALSE, sizeof (DioEntity));
  for (guint i = 0; i < selected->len; i++) {
    const DioEntity entity = g_array_index (selected, DioEntity, i);
    if (dio_entity_is_alive (scene, entity) && !dio_entity_is_spawned (scene, entity) &&
        dio_session_get_effective_marks (stage->session, entity) == 0 &&
        g_hash_table_add (slots, GUINT_TO_POINTER (entity.slot)))
      g_array_append_val (unmarked, entity);
  }
  GArray *movable = g_array_new (FALSE, FALSE, sizeof (DioEntity));
  for (guint i = 0; i < unmarked->len; i++)
    if (!has_ancestor_among (scene, g_array_index (unmarked, DioEntity, i), slots))
      g_array_append_val (movable, g_array_index (unmarked, DioEntity, i));
  return movable;
}

gboolean dio_place_gizmo (const DioStage *stage, DioTool tool, gboolean local, DioGizmo *gizmo) {
  if (tool == DIO_TOOL_SELECT)
    return FALSE;
  const DioScene *scene = dio_session_get_scene (stage->session);
  g_autoptr (GArray) entities = list_movable (stage);
  if (entities->len == 0)
    return FALSE;
  *gizmo = (DioGizmo){ tool, .axes = { dio_vec3_axis (0), dio_vec3_axis (1), dio_vec3_axis (2) } };
  for (guint i = 0; i < entities->len; i++)
    gizmo->origin = glms_vec3_lerp (
        gizmo->origin, dio_locate_entity (scene, g_array_index (entities, DioEntity, i)),
        1.0f / (i + 1));
  if (local || tool == DIO_TOOL_SCALE) {
    const DioStance stance =
        dio_read_stance (scene, g_array_index (entities, DioEntity, entities->len - 1));
    dio_stance_get_axes (&stance, gizmo->axes);
  }
  return dio_vec3_is_finite (gizmo->origin);
}

static void clear_target (gpointer target) {
  dio_place_free (((Target *) target)->place);
}

DioManipulation *dio_manipulation_begin (const DioStage *stage, const DioGizmoDrag *drag) {
  const DioScene *scene = dio_session_get_scene (stage->session);
  DioManipulation *self = g_new0 (DioManipulation, 1);
  self->session = stage->session;
  self->drag = *drag;
  self->targets = g_array_new (FALSE, FALSE, sizeof (Target));
  g_array_set_clear_func (self->targets, clear_target);
  g_autoptr (GArray) entities = list_movable (stage);
  for (guint i = 0; i < entities->len; i++) {
    const DioEntity entity = g_array_index (entities, DioEntity, i);
    const Target target = { dio_entity_get_place (scene, entity), dio_read_stance (scene, entity) };
    g_array_append_val (self->targets, target);
  }
  dio_document_begin_gesture (dio_session_get_document (self->session));
  return self;
}

const DioGizmoDrag *dio_manipulation_get_drag (const DioManipulation *self) {
  return &self->drag;
}

static const char *get_verb (const DioManipulation *self) {
  if (self->drag.gizmo.tool == DIO_TOOL_MOVE)
    return _ ("Move");
  return self->drag.gizmo.tool == DIO_TOOL_ROTATE ? _ ("Rotate") : C_ ("verb", "Scale");
}

static char *make_label (const DioManipulation *self) {
  const guint count = self->targets->len;
  const DioTool tool = self->drag.gizmo.tool;
  if (count == 1) {
    const char *id =
        dio_object_get_id (dio_place_get_object (g_array_index (self->targets, Target, 0).place));
    return g_strdup_printf (tool == DIO_TOOL_MOVE     ? _ ("Move “%s”")
                            : tool == DIO_TOOL_ROTATE ? _ ("Rotate “%s”")
                                                      : _ ("Scale “%s”"),
                            id);
  }
  return g_strdup_printf (
      tool == DIO_TOOL_MOVE     ? ngettext ("Move %u Entity", "Move %u Entities", count)
      : tool == DIO_TOOL_ROTATE ? ngettext ("Rotate %u Entity", "Rotate %u Entities", count)
                                : ngettext ("Scale %u Entity", "Scale %u Entities", count),
      count);
}

static gboolean write_targets (DioManipulation *self, GError **error) {
  for (guint i = 0; i < self->targets->len; i++) {
    const Target *target = &g_array_index (self->targets, Target, i);
    DioStance stance = target->stance;
    if (!dio_stance_follow (&stance, &self->drag)) {
      g_set_error (error, DIO_ERROR, DIO_ERROR_REFUSED,
                   _ ("“%s” cannot follow: a parent has a scale of zero, or a number is too large"),
                   dio_object_get_id (dio_place_get_object (target->place)));
      return FALSE;
    }
    if (!dio_edit_set_transform (target->place, dio_session_get_scope (self->session),
                                 &target->stance.numbers, &stance.numbers, error))
      return FALSE;
  }
  return TRUE;
}

void dio_manipulation_update (DioManipulation *self, vec2s pointer, double snap) {
  const DioGizmoDrag before = self->drag;
  dio_gizmo_drag_update (&self->drag, pointer, snap);
  if (glms_vec3_eqv (before.offset, self->drag.offset) && before.degrees == self->drag.degrees &&
      glms_vec3_eqv (before.factors, self->drag.factors))
    return;
  DioDocument *document = dio_session_get_document (self->session);
  g_autofree char *label = make_label (self);
  g_autoptr (GError) error = NULL;
  dio_document_rewind_gesture (document);
  dio_document_begin (document, label);
  dio_document_end (document, write_targets (self, &error));
  if (error != NULL && !self->warned)
    dio_session_report (self->session, error);
  self->warned |= error != NULL;
}

char *dio_manipulation_describe (const DioManipulation *self) {
  const DioGizmoDrag *drag = &self->drag;
  const DioTool tool = drag->gizmo.tool;
  GString *text = g_string_new (get_verb (self));
  const gboolean one_number = drag->grip == DIO_GRIP_VIEW && tool != DIO_TOOL_MOVE;
  for (guint axis = 0; axis < (one_number ? 1 : 3); axis++) {
    if (!(drag->grip & (1 << axis)))
      continue;
    g_string_append (text, "   ");
    if (!one_number)
      g_string_append_printf (text, "%c ", "XYZ"[axis]);
    if (tool == DIO_TOOL_MOVE)
      g_string_append_printf (text, "%+g", drag->offset.raw[axis]);
    else if (tool == DIO_TOOL_ROTATE)
      g_string_append_printf (text, "%+g°", drag->degrees);
    else
      g_string_append_printf (text, "×%g", drag->factors.raw[axis]);
  }
  return g_string_free (text, FALSE);
}

void dio_manipulation_end (DioManipulation *self, gboolean keep) {
  dio_document_end_gesture (dio_session_get_document (self->session), keep);
  dio_session_report (self->session, NULL);
  g_array_unref (self->targets);
  g_free (self);
}
