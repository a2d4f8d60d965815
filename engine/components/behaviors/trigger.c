/* dio::TriggerComponent: notices entities whose origin enters or leaves its range. It sees the
 * world as it stood at the end of the last frame, so the order in which things move does not
 * matter. One that went right through between two frames is inside for one. */
#include "components/behaviors/strides.h"

#include <float.h>

/* In one frame, for each of entering and leaving. */
#define MOST_LOG_LINES 20

enum {
  SHAPE_ELLIPSOID,
  SHAPE_BOX
};

typedef struct {
  gint32 shape;
  vec3s size;
  DioArray entities, templates;
  gboolean once, log;
  DioArray on_enter, on_leave;
} Trigger;

typedef struct {
  GArray *inside, *entered, *left; /* Of DioEntity, by slot. */
  GPtrArray *ids;                  /* Interned; of those inside, for when they have died. */
  gboolean has_entered, has_left;
} State;

static const DioProperty properties[] = {
  { .name = "Shape",
    .label = N_ ("Shape"),
    .blurb = N_ ("The shape of its range"),
    DIO_LIVE_CHOICE ("Ellipsoid", "Box"),
    .offset = offsetof (Trigger, shape) },
  { .name = "Size",
    .label = N_ ("Size"),
    .blurb = N_ ("The whole width, height and depth of its range"),
    DIO_LIVE_VECTOR (2, 2, 2),
    .offset = offsetof (Trigger, size) },
  { .name = "Entities",
    .label = N_ ("Entities"),
    .blurb = N_ ("Whom it notices. Without entities and templates, it notices all"),
    DIO_LIVE_LINK (DIO_KIND_ENTITY, DIO_PROPERTY_ARRAY),
    .offset = offsetof (Trigger, entities) },
  { .name = "Templates",
    .label = N_ ("Templates"),
    .blurb = N_ ("It notices every instance of these, spawned ones too"),
    DIO_LIVE_TEMPLATE (DIO_PROPERTY_ARRAY | DIO_PROPERTY_INSTANCES),
    .offset = offsetof (Trigger, templates) },
  { .name = "Once",
    .label = N_ ("Once"),
    .blurb = N_ ("Acts only for the first that enters and the first that leaves"),
    DIO_LIVE_SWITCH (FALSE),
    .offset = offsetof (Trigger, once) },
  { .name = "Log",
    .label = N_ ("Log"),
    .blurb = N_ ("Writes to the log who enters and leaves"),
    DIO_LIVE_SWITCH (TRUE),
    .offset = offsetof (Trigger, log) },
  { .name = "OnEnter",
    .label = N_ ("On Enter"),
    .blurb = N_ ("What happens when an entity enters"),
    DIO_ACTIONS,
    .offset = offsetof (Trigger, on_enter) },
  { .name = "OnLeave",
    .label = N_ ("On Leave"),
    .blurb = N_ ("What happens when an entity leaves, or dies inside"),
    DIO_ACTIONS,
    .offset = offsetof (Trigger, on_leave) },
  { 0 },
};

static GArray *new_entities (void) {
  return g_array_new (FALSE, FALSE, sizeof (DioEntity));
}

static gboolean init (DioScene *scene, DioInstance self, const void *data, void *state,
                      GError **error) {
  const Trigger *trigger = data;
  dio_check_actions (scene, self, "OnEnter", &trigger->on_enter);
  dio_check_actions (scene, self, "OnLeave", &trigger->on_leave);
  *(State *) state =
      (State){ new_entities (), new_entities (), new_entities (), g_ptr_array_new () };
  return TRUE;
}

static void finish (DioScene *scene, DioInstance self, void *memory) {
  const State *state = memory;
  g_array_unref (state->inside);
  g_array_unref (state->entered);
  g_array_unref (state->left);
  g_ptr_array_unref (state->ids);
}

static void toggled (DioScene *scene, DioInstance self, const void *data, void *memory,
                     gboolean active) {
  const State *state = memory;
  g_array_set_size (state->inside, 0);
  g_array_set_size (state->entered, 0);
  g_array_set_size (state->left, 0);
  g_ptr_array_set_size (state->ids, 0);
}

static gboolean is_wanted (const DioScene *scene, DioInstance self, const Trigger *trigger,
                           DioEntity entity) {
  const DioEntity own = dio_instance_get_entity (scene, self);
  if (trigger->templates.length == 0)
    return !dio_are_in_line (scene, entity, own);
  const DioObject *template = dio_entity_get_object (scene, entity);
  for (guint i = 0; i < trigger->templates.length; i++)
    if (dio_template_inherits (
            template, dio_instance_follow_template (scene, self,
                                                    dio_array_get_link (&trigger->templates, i))))
      return !dio_is_within (scene, own, entity);
  return FALSE;
}

/* `to_range` takes the world to where the range runs from -1 to 1. */
static gboolean holds (const DioScene *scene, const Trigger *trigger, const mat4s *to_range,
                       DioEntity entity) {
  const float *origin = dio_entity_get_world (scene, entity) + 12;
  const vec3s point =
      glms_mat4_mulv3 (*to_range, (vec3s){ { origin[0], origin[1], origin[2] } }, 1);
  if (trigger->shape == SHAPE_ELLIPSOID)
    return glms_vec3_norm2 (point) <= 1;
  return fabsf (point.x) <= 1 && fabsf (point.y) <= 1 && fabsf (point.z) <= 1;
}

static int compare_entities (gconstpointer first, gconstpointer second) {
  const DioEntity *a = first, *b = second;
  return a->slot != b->slot ? DIO_COMPARE (a->slot, b->slot)
                            : DIO_COMPARE (a->generation, b->generation);
}

/* From where the range runs from -1 to 1, to the world. */
static mat4s get_range (const DioScene *scene, DioEntity own, const Trigger *trigger) {
  /* A flat range, as in a 2D scene, holds what lies in its plane. */
  const vec3s half = glms_vec3_maxv (glms_vec3_scale (glms_vec3_abs (trigger->size), 0.5F),
                                     glms_vec3_broadcast (1e-3F));
  return glms_scale (dio_get_last_world (scene, own), half);
}

/* Two entities that go toward each other need no more than this each to get past one another. */
static float get_least_stride (mat4s range) {
  return fmaxf (glms_vec3_min (glms_decompose_scalev (range)), FLT_MIN);
}

/* Whether the straight way between two points outside the range leads through it. For a box, the
 * way must have entered the space between each pair of faces before it leaves any. */
static gboolean leads_through (const Trigger *trigger, vec3s from, vec3s to) {
  const vec3s way = glms_vec3_sub (to, from);
  if (trigger->shape == SHAPE_ELLIPSOID) {
    const float part = -glms_vec3_dot (from, way) / glms_vec3_norm2 (way);
    return glms_vec3_norm2 (from) > 1 && glms_vec3_norm2 (to) > 1 && part > 0 && part < 1 &&
           glms_vec3_norm2 (glms_vec3_lerp (from, to, part)) <= 1;
  }
  float enters = -INFINITY, leaves = INFINITY;
  for (guint axis = 0; axis < 3; axis++) {
    const float start = from.raw[axis], length = way.raw[axis];
    if (length == 0 && fabsf (start) > 1)
      return FALSE;
    if (length == 0)
      continue;
    enters = fmaxf (enters, (-copysignf (1, length) - start) / length);
    leaves = fminf (leaves, (copysignf (1, length) - start) / length);
  }
  return enters > 0 && enters <= leaves && leaves < 1;
}

/* As the trigger sees it, which may be moving itself. */
static gboolean went_through (const Trigger *trigger, const mat4s *to_range, const DioStrides *own,
                              const DioStrides *other) {
  vec3s points[3];
  for (guint i = 0; i < 3; i++)
    points[i] = glms_mat4_mulv3 (*to_range, glms_vec3_sub (other->points[i], own->points[i]), 0);
  for (guint i = 0; i < 2; i++)
    if (MAX (own->kinds[i], other->kinds[i]) == DIO_STRIDE_DUE &&
        leads_through (trigger, points[i + 1], points[i]))
      return TRUE;
  return FALSE;
}

static gboolean is_or_went_in (const DioScene *scene, const Trigger *trigger, const mat4s *to_range,
                               const DioStrides *own, DioEntity entity) {
  if (holds (scene, trigger, to_range, entity))
    return TRUE;
  const DioStrides other = dio_entity_get_strides (scene, entity);
  return went_through (trigger, to_range, own, &other);
}

/* `fast` holds DioStrides, the longest first. */
static void find_inside (DioScene *scene, DioInstance self, const Trigger *trigger,
                         const GArray *fast, GArray *found) {
  const DioStrides own = dio_entity_get_strides (scene, dio_instance_get_entity (scene, self));
  const mat4s range = get_range (scene, own.entity, trigger);
  const float least = get_least_stride (range);
  const gboolean searches = trigger->templates.length > 0 || trigger->entities.length == 0;
  const mat4s to_range = glms_mat4_inv (range);
  const vec3s reach = glms_decompose_scalev (range);
  g_array_set_size (found, 0);
  if (searches)
    dio_scene_find_in_range (scene, range.col[3].raw, reach.x + reach.y + reach.z + 2 * own.length,
                             NULL, found);
  guint kept = 0;
  for (guint i = 0; i < found->len; i++) {
    const DioEntity entity = g_array_index (found, DioEntity, i);
    if (is_or_went_in (scene, trigger, &to_range, &own, entity) &&
        is_wanted (scene, self, trigger, entity))
      g_array_index (found, DioEntity, kept++) = entity;
  }
  g_array_set_size (found, kept);
  for (guint i = 0; searches && i < fast->len; i++) {
    const DioStrides *other = &g_array_index (fast, DioStrides, i);
    if (other->length < least)
      break;
    if (went_through (trigger, &to_range, &own, other) &&
        dio_entity_is_active (scene, other->entity) &&
        is_wanted (scene, self, trigger, other->entity))
      g_array_append_val (found, other->entity);
  }
  for (guint i = 0; i < trigger->entities.length; i++) {
    const DioEntity entity =
        dio_instance_follow_entity (scene, self, dio_array_get_link (&trigger->entities, i));
    if (dio_entity_is_active (scene, entity) &&
        is_or_went_in (scene, trigger, &to_range, &own, entity))
      g_array_append_val (found, entity);
  }
  g_array_sort (found, compare_entities);
}

static void note (DioScene *scene, DioInstance self, const Trigger *trigger, State *state,
                  DioEntity entity, const char *id, gboolean enters) {
  GArray *list = enters ? state->entered : state->left;
  g_array_append_val (list, entity);
  if (!trigger->log || list->len > MOST_LOG_LINES)
    return;
  const char *name = dio_entity_is_alive (scene, entity) ? dio_entity_get_name (scene, entity) : id;
  dio_instance_log (scene, self, DIO_LOG_INFO,
                    enters ? _ ("“%s” entered “%s”") : _ ("“%s” left “%s”"), name,
                    dio_entity_get_name (scene, dio_instance_get_entity (scene, self)));
}

/* Walks the two sorted lists side by side. `found` may name an entity twice. */
static void compare (DioScene *scene, DioInstance self, const Trigger *trigger, State *state,
                     const GArray *found) {
  g_autoptr (GArray) before = g_steal_pointer (&state->inside);
  g_autoptr (GPtrArray) ids = g_steal_pointer (&state->ids);
  const DioEntity *old = (const DioEntity *) before->data, *now = (const DioEntity *) found->data;
  state->inside = new_entities ();
  state->ids = g_ptr_array_new ();
  for (guint i = 0, j = 0; i < before->len || j < found->len;) {
    if (j > 0 && j < found->len && DIO_HANDLE_EQUAL (now[j], now[j - 1])) {
      j++;
      continue;
    }
    const int order = i == before->len  ? 1
                      : j == found->len ? -1
                                        : compare_entities (&old[i], &now[j]);
    if (order < 0) {
      note (scene, self, trigger, state, old[i], ids->pdata[i], FALSE);
      i++;
      continue;
    }
    const char *id = order == 0 ? ids->pdata[i++]
                                : g_intern_string (dio_object_get_id (dio_template_get_named (
                                      dio_entity_get_object (scene, now[j]))));
    if (order > 0)
      note (scene, self, trigger, state, now[j], id, TRUE);
    g_array_append_vals (state->inside, &now[j++], 1);
    g_ptr_array_add (state->ids, (gpointer) id);
  }
}

static void act (DioScene *scene, DioInstance self, State *state, gboolean enters) {
  const GArray *list = enters ? state->entered : state->left;
  gboolean *has_acted = enters ? &state->has_entered : &state->has_left;
  const Trigger *trigger = dio_instance_get_properties (scene, self);
  const guint more = list->len - MIN (list->len, MOST_LOG_LINES);
  if (trigger->log && more > 0)
    dio_instance_log (
        scene, self, DIO_LOG_INFO,
        enters ? g_dngettext (GETTEXT_PACKAGE, "%u more entered", "%u more entered", more)
               : g_dngettext (GETTEXT_PACKAGE, "%u more left", "%u more left", more),
        more);
  for (guint i = 0; i < list->len && !(trigger->once && *has_acted); i++) {
    *has_acted = TRUE;
    dio_run_actions (scene, self,
                     enters ? offsetof (Trigger, on_enter) : offsetof (Trigger, on_leave),
                     g_array_index (list, DioEntity, i));
  }
}

static void update (DioScene *scene, const DioSpan *span, double seconds) {
  g_autoptr (GArray) found = new_entities ();
  float least = INFINITY;
  for (guint i = 0; i < span->length; i++)
    least =
        fminf (least, get_least_stride (get_range (scene, span->entities[i], span->properties[i])));
  const GArray *fast = dio_scene_track_strides (scene, seconds, least);
  for (guint i = 0; i < span->length; i++) {
    const DioInstance self = span->instances[i];
    State *state = dio_span_get_state (span, i);
    g_array_set_size (state->entered, 0);
    g_array_set_size (state->left, 0);
    find_inside (scene, self, span->properties[i], fast, found);
    if (found->len == 0 && state->inside->len == 0)
      continue;
    compare (scene, self, span->properties[i], state, found);
    act (scene, self, state, FALSE);
    act (scene, self, state, TRUE);
  }
}

static const DioEntity *get_list (const DioScene *scene, DioInstance trigger, gsize offset,
                                  guint *length) {
  State *state = dio_instance_get_state_as (scene, trigger, DIO_TRIGGER_TYPE_NAME);
  const GArray *list = state != NULL ? G_STRUCT_MEMBER (GArray *, state, offset) : NULL;
  *length = list != NULL ? list->len : 0;
  return list != NULL ? (const DioEntity *) list->data : NULL;
}

const DioEntity *dio_trigger_get_inside (const DioScene *scene, DioInstance trigger,
                                         guint *length) {
  return get_list (scene, trigger, offsetof (State, inside), length);
}

const DioEntity *dio_trigger_get_entered (const DioScene *scene, DioInstance trigger,
                                          guint *length) {
  return get_list (scene, trigger, offsetof (State, entered), length);
}

const DioEntity *dio_trigger_get_left (const DioScene *scene, DioInstance trigger, guint *length) {
  return get_list (scene, trigger, offsetof (State, left), length);
}

static void guide_range (DioScene *scene, DioInstance self, const void *data, void *state,
                         DioGuide *guide) {
  const Trigger *trigger = data;
  if (!dio_guide_is_selected (guide))
    return;
  if (trigger->shape == SHAPE_BOX)
    dio_guide_add_box (guide, NULL, trigger->size.raw);
  else
    dio_guide_add_ellipsoid (guide, NULL, trigger->size.raw);
  dio_guide_add_size_handles (guide, "Size", NULL, trigger->size.raw, NULL);
}

const DioType dio_trigger_type = {
  .name = DIO_TRIGGER_TYPE_NAME,
  .label = N_ ("Trigger"),
  .blurb = N_ ("An unseen range that acts when entities enter or leave it"),
  .category = N_ ("Game"),
  .icon = "dio-trigger-symbolic",
  .role = DIO_ROLE_COMPONENT,
  .properties = properties,
  .properties_size = sizeof (Trigger),
  .state_size = sizeof (State),
  .requires = DIO_NEEDS_TRANSFORM,
  .init = init,
  .finish = finish,
  .update = update,
  .toggled = toggled,
  .guide = guide_range,
  .marker = DIO_MARKER_TRIGGER,
};
