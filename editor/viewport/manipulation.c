#include "viewport/manipulation.h"

#include "session/editable.h"

#include <glib/gi18n.h>

typedef struct {
  DioObject *template; /* Referenced. */
  DioPlace *place;     /* Adding a transform may replace the entity, but moves no place. */
  DioEntity entity;    /* For Play, where it may have no place. */
  DioStance stance;
} Target;

struct DioManipulation {
  DioSession *session;
  DioGizmoDrag drag;
  GArray *targets;
  gboolean warned;
};

static DioStance read_stance (DioSession *session, DioEntity entity) {
  const DioScene *scene = dio_session_get_scene (session);
  g_autoptr (DioPlace) place = dio_entity_get_place (scene, entity);
  const DioEditable instance = { session,
                                 { dio_entity_get_object (scene, entity), place },
                                 entity };
  return (DioStance){ .numbers = dio_editable_read_transform (&instance),
                      .position = dio_locate_entity (scene, entity),
                      .parent =
                          dio_get_world_matrix (scene, dio_entity_get_parent (scene, entity)) };
}

static gboolean has_ancestor_among (const DioScene *scene, DioEntity entity, GHashTable *slots) {
  for (entity = dio_entity_get_parent (scene, entity); DIO_HANDLE_IS_SET (entity);
       entity = dio_entity_get_parent (scene, entity))
    if (g_hash_table_contains (slots, GUINT_TO_POINTER (entity.slot)))
      return TRUE;
  return FALSE;
}

/* What a component generates, as a crowd does its agents, it also places. Only Play spawns the
 * rest. */
static gboolean is_generated (const DioStage *stage, DioEntity entity) {
  const DioScene *scene = dio_stage_get_scene (stage);
  return dio_stage_is_playing (stage) ? DIO_HANDLE_IS_SET (dio_entity_find_agent (scene, entity))
                                      : dio_entity_is_spawned (scene, entity);
}

/* A child moves with its parent, so it must not also move by itself. */
static GArray *list_movable (const DioStage *stage) {
  const DioScene *scene = dio_stage_get_scene (stage);
  g_autoptr (GArray) selected = dio_stage_list_selected (stage, FALSE);
  g_autoptr (GHashTable) slots = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) unmarked = g_array_new (FALSE, FALSE, sizeof (DioEntity));
  for (guint i = 0; i < selected->len; i++) {
    const DioEntity entity = g_array_index (selected, DioEntity, i);
    if (!is_generated (stage, entity) &&
        dio_session_get_effective_marks (dio_stage_get_session (stage), entity) == 0 &&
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
  const DioScene *scene = dio_stage_get_scene (stage);
  g_autoptr (GArray) entities = list_movable (stage);
  if (entities->len == 0)
    return FALSE;
  *gizmo = (DioGizmo){ tool, .axes = { dio_vec3_axis (0), dio_vec3_axis (1), dio_vec3_axis (2) } };
  for (guint i = 0; i < entities->len; i++)
    gizmo->origin = glms_vec3_lerp (
        gizmo->origin, dio_locate_entity (scene, g_array_index (entities, DioEntity, i)),
        1.0f / (i + 1));
  if (local || tool == DIO_TOOL_SCALE) {
    const DioStance stance = read_stance (dio_stage_get_session (stage),
                                          g_array_index (entities, DioEntity, entities->len - 1));
    dio_stance_get_axes (&stance, gizmo->axes);
  }
  return dio_vec3_is_finite (gizmo->origin);
}

static void clear_target (gpointer target) {
  dio_object_unref (((Target *) target)->template);
  dio_place_free (((Target *) target)->place);
}

DioManipulation *dio_manipulation_begin (const DioStage *stage, const DioGizmoDrag *drag) {
  const DioScene *scene = dio_stage_get_scene (stage);
  DioManipulation *self = g_new0 (DioManipulation, 1);
  self->session = g_object_ref (dio_stage_get_session (stage));
  self->drag = *drag;
  self->targets = g_array_new (FALSE, FALSE, sizeof (Target));
  g_array_set_clear_func (self->targets, clear_target);
  g_autoptr (GArray) entities = list_movable (stage);
  for (guint i = 0; i < entities->len; i++) {
    const DioEntity entity = g_array_index (entities, DioEntity, i);
    const Target target = { dio_object_ref (dio_entity_get_object (scene, entity)),
                            dio_entity_get_place (scene, entity), entity,
                            read_stance (self->session, entity) };
    g_array_append_val (self->targets, target);
  }
  dio_session_begin_gesture (self->session);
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
    const char *id = dio_object_get_id (g_array_index (self->targets, Target, 0).template);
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
  DIO_ARRAY_FOREACH (const Target, target, self->targets) {
    DioStance stance = target->stance;
    if (!dio_stance_follow (&stance, &self->drag)) {
      g_set_error (error, DIO_ERROR, DIO_ERROR_REFUSED,
                   _ ("“%s” cannot follow: a parent has a scale of zero, or a number is too large"),
                   dio_object_get_id (target->template));
      return FALSE;
    }
    const DioEditable instance = { self->session,
                                   { target->template, target->place,
                                     dio_session_get_scope (self->session) },
                                   target->entity };
    if (!dio_editable_set_transform (&instance, &target->stance.numbers, &stance.numbers, error))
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
  g_autofree char *label = make_label (self);
  g_autoptr (GError) error = NULL;
  dio_session_begin_step (self->session, label);
  dio_session_end_step (self->session, write_targets (self, &error));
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
  dio_session_end_gesture (self->session, keep);
  g_object_unref (self->session);
  g_array_unref (self->targets);
  g_free (self);
}
