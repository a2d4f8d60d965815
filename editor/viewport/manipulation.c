#include "viewport/manipulation.h"

#include "edits/placing-internal.h"
#include "session/editable.h"

#include <glib/gi18n.h>

typedef struct {
  DioObject *template; /* Referenced. */
  DioPlace *place;     /* Adding a transform may replace the entity, but moves no place. */
  DioEntity entity;    /* For Play, where it may have no place. */
  DioStance stance;
} Target;

struct DioManipulation {
  DioStage *stage;
  DioSession *session;
  DioGizmoDrag drag;
  GArray *targets;
  GHashTable *slots; /* Of their entities. */
  DioExtent extent;  /* Around them as they began; empty until a surface needs it. */
  gboolean warned;
};

DioStance dio_read_stance (DioSession *session, DioEntity entity) {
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
GArray *dio_list_movable (const DioStage *stage) {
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

static GHashTable *index_slots (const GArray *entities) {
  GHashTable *slots = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < entities->len; i++)
    g_hash_table_add (slots, GUINT_TO_POINTER (g_array_index (entities, DioEntity, i).slot));
  return slots;
}

static gboolean moves_along (DioScene *scene, DioEntity entity, gpointer slots) {
  return g_hash_table_contains (slots, GUINT_TO_POINTER (entity.slot)) ||
         has_ancestor_among (scene, entity, slots);
}

static gboolean stays (DioScene *scene, DioEntity entity, gpointer slots) {
  return !moves_along (scene, entity, slots);
}

gboolean dio_pick_own_vertex (DioStage *stage, vec2s pixel, vec3s *vertex) {
  g_autoptr (GArray) entities = dio_list_movable (stage);
  g_autoptr (GHashTable) slots = index_slots (entities);
  return dio_pick_vertex (stage, pixel, stays, slots, vertex);
}

gboolean dio_place_gizmo (const DioStage *stage, DioTool tool, gboolean local, DioGizmo *gizmo) {
  if (tool == DIO_TOOL_SELECT || tool == DIO_TOOL_BRUSH)
    return FALSE;
  const DioScene *scene = dio_stage_get_scene (stage);
  g_autoptr (GArray) entities = dio_list_movable (stage);
  if (entities->len == 0)
    return FALSE;
  *gizmo = (DioGizmo){ tool, .axes = { dio_vec3_axis (0), dio_vec3_axis (1), dio_vec3_axis (2) } };
  for (guint i = 0; i < entities->len; i++)
    gizmo->origin = glms_vec3_lerp (
        gizmo->origin, dio_locate_entity (scene, g_array_index (entities, DioEntity, i)),
        1.0f / (i + 1));
  /* The middle of several may well lie between the lines of the grid. */
  const DioEntity primary = g_array_index (entities, DioEntity, entities->len - 1);
  gizmo->lead = glms_vec3_sub (dio_locate_entity (scene, primary), gizmo->origin);
  if (local || tool == DIO_TOOL_SCALE) {
    const DioStance stance = dio_read_stance (dio_stage_get_session (stage), primary);
    dio_stance_get_axes (&stance, gizmo->axes);
  }
  return dio_vec3_is_finite (gizmo->origin);
}

static void clear_target (gpointer target) {
  dio_object_unref (((Target *) target)->template);
  dio_place_free (((Target *) target)->place);
}

DioManipulation *dio_manipulation_begin (DioStage *stage, const DioGizmoDrag *drag) {
  const DioScene *scene = dio_stage_get_scene (stage);
  DioManipulation *self = g_new0 (DioManipulation, 1);
  self->session = g_object_ref (dio_stage_get_session (stage));
  self->stage = stage;
  self->extent = DIO_EXTENT_EMPTY;
  self->drag = *drag;
  self->targets = g_array_new (FALSE, FALSE, sizeof (Target));
  g_array_set_clear_func (self->targets, clear_target);
  g_autoptr (GArray) entities = dio_list_movable (stage);
  for (guint i = 0; i < entities->len; i++) {
    const DioEntity entity = g_array_index (entities, DioEntity, i);
    const Target target = { dio_object_ref (dio_entity_get_object (scene, entity)),
                            dio_entity_get_place (scene, entity), entity,
                            dio_read_stance (self->session, entity) };
    g_array_append_val (self->targets, target);
  }
  self->slots = index_slots (entities);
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

gboolean dio_write_stance (DioSession *session, const DioPlace *place, DioEntity entity,
                           const DioStance *before, const DioStance *after, GError **error) {
  DioObject *template = dio_session_can (session, DIO_CAN_AUTHOR)
                            ? dio_place_get_object (place)
                            : dio_entity_get_object (dio_session_get_scene (session), entity);
  /* A playing scene may kill it in the middle of a drag. */
  if (template == NULL)
    return TRUE;
  if (after == NULL) {
    g_set_error (error, DIO_ERROR, DIO_ERROR_REFUSED,
                 _ ("“%s” cannot follow: a parent has a scale of zero, or a number is too large"),
                 dio_object_get_id (template));
    return FALSE;
  }
  const DioEditable instance = { session,
                                 { template, place, dio_session_get_scope (session) },
                                 entity };
  return dio_editable_set_transform (&instance, &before->numbers, &after->numbers, error);
}

static gboolean write_targets (DioManipulation *self, GError **error) {
  DIO_ARRAY_FOREACH (const Target, target, self->targets) {
    DioStance stance = target->stance;
    const gboolean can_follow = dio_stance_follow (&stance, &self->drag);
    if (!dio_write_stance (self->session, target->place, target->entity, &target->stance,
                           can_follow ? &stance : NULL, error))
      return FALSE;
  }
  return TRUE;
}

static void measure_targets (DioManipulation *self) {
  const DioScene *scene = dio_session_get_scene (self->session);
  for (guint i = 0; i < self->targets->len; i++) {
    const Target *target = &g_array_index (self->targets, Target, i);
    const DioExtent now =
        dio_measure_entity (dio_stage_get_list (self->stage), scene, target->entity);
    const vec3s back =
        glms_vec3_sub (target->stance.position, dio_locate_entity (scene, target->entity));
    dio_extent_add (&self->extent, glms_vec3_add (now.min, back));
    dio_extent_add (&self->extent, glms_vec3_add (now.max, back));
  }
}

static void follow_surface (DioManipulation *self, vec2s pointer) {
  if (dio_extent_is_empty (&self->extent))
    measure_targets (self);
  const vec3s origin = self->drag.gizmo.origin;
  DioSpot spot = dio_pick_spot_past (self->stage, pointer, moves_along, self->slots);
  spot = dio_spot_round (
      spot, dio_decimal_step (dio_view_get_pixel_size (&self->drag.view, spot.point.raw)));
  dio_gizmo_drag_go (&self->drag,
                     glms_vec3_sub (dio_rest_on_spot (&spot, &self->extent, origin), origin));
}

static void follow_pointer (DioManipulation *self, vec2s pointer, DioSnap snap) {
  const DioGizmo *gizmo = &self->drag.gizmo;
  vec3s vertex;
  if (gizmo->tool != DIO_TOOL_MOVE || snap.target <= DIO_SNAP_GRID)
    dio_gizmo_drag_update (&self->drag, pointer, snap.step);
  else if (snap.target == DIO_SNAP_SURFACE)
    follow_surface (self, pointer);
  else if (dio_pick_vertex (self->stage, pointer, moves_along, self->slots, &vertex))
    dio_gizmo_drag_go (&self->drag,
                       glms_vec3_sub (vertex, glms_vec3_add (gizmo->origin, gizmo->lead)));
  else
    dio_gizmo_drag_update (&self->drag, pointer, 0);
}

void dio_manipulation_update (DioManipulation *self, vec2s pointer, DioSnap snap) {
  const DioGizmoDrag before = self->drag;
  follow_pointer (self, pointer, snap);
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
  g_hash_table_unref (self->slots);
  g_free (self);
}
