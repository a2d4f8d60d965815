#include "viewport/handle-drag.h"

#include "session/editable.h"

#include <glib/gi18n.h>

struct DioHandleDrag {
  DioStage *stage;
  DioSession *session;
  DioObject *object; /* Referenced. */
  DioPlace *place;
  DioEntity entity;
  DioGuide *guide; /* As it was when the drag began. */
  const DioPlacedHandle *placed;
  DioField *fields;
  const DioField *field; /* Of the handle's property, or NULL. */
  char *label;
  vec2s offset;   /* From the pointer to the handle. */
  double degrees; /* Of a turn so far, past a whole one if need be. */
  double numbers[3];
  gboolean warned;
};

static DioEditable get_editable (const DioHandleDrag *self) {
  return (DioEditable){ self->session,
                        { self->object, self->place, dio_session_get_scope (self->session) },
                        self->entity };
}

DioHandleDrag *dio_handle_drag_begin (DioStage *stage, const DioShownHandle *shown, vec2s start) {
  const DioScene *scene = dio_stage_get_scene (stage);
  const DioView view = dio_stage_get_view (stage);
  g_autoptr (DioGuide) guide = dio_stage_make_guide (stage, &view, shown->instance, TRUE);
  if (guide == NULL || shown->index >= guide->handles->len)
    return NULL;
  DioHandleDrag *self = g_new0 (DioHandleDrag, 1);
  self->stage = stage;
  self->session = g_object_ref (dio_stage_get_session (stage));
  self->object = dio_object_ref (dio_instance_get_object (scene, shown->instance));
  self->entity = dio_instance_get_entity (scene, shown->instance);
  self->place = dio_entity_get_place (scene, self->entity);
  self->placed = &g_array_index (guide->handles, DioPlacedHandle, shown->index);
  self->guide = g_steal_pointer (&guide);
  self->offset = glms_vec2_sub (shown->pixel, start);
  const DioGuideHandle *handle = &self->placed->handle;
  for (guint axis = 0; axis < 3; axis++)
    self->numbers[axis] = handle->motion == DIO_GUIDE_MOVE ? handle->position[axis] : handle->value;
  const DioEditable editable = get_editable (self);
  self->fields = dio_editable_read_fields (&editable);
  self->field = dio_field_find (self->fields, handle->property);
  self->label = dio_object_label_property (self->object, handle->property);
  dio_session_begin_gesture (self->session);
  return self;
}

gboolean dio_handle_drag_turns (const DioHandleDrag *self) {
  return self->placed->handle.motion == DIO_GUIDE_TURN;
}

static vec3s to_world (const DioHandleDrag *self, const float vector[3], float w) {
  return glms_mat4_mulv3 (dio_mat4_from_floats (self->placed->space), dio_vec3_from_floats (vector),
                          w);
}

static vec3s from_world (const DioHandleDrag *self, vec3s vector, float w) {
  return glms_mat4_mulv3 (glms_mat4_inv (dio_mat4_from_floats (self->placed->space)), vector, w);
}

static float get_pixel_size (const DioHandleDrag *self) {
  return dio_view_get_pixel_size (&self->guide->view, dio_placed_handle_locate (self->placed).raw);
}

static gboolean is_own (DioScene *scene, DioEntity entity, gpointer self) {
  return DIO_HANDLE_EQUAL (entity, ((const DioHandleDrag *) self)->entity);
}

static gboolean follow_slide (DioHandleDrag *self, DioLine ray, double step, double *number) {
  const vec3s way = to_world (self, self->placed->handle.direction, 0);
  const float length = glms_vec3_norm (way);
  float distance;
  if (!dio_ray_approach_line (
          ray, (DioLine){ dio_placed_handle_locate (self->placed), glms_vec3_normalize (way) },
          &distance))
    return FALSE;
  *number = dio_round_to_step (self->placed->handle.value + distance / length,
                               step > 0 ? step : dio_decimal_step (get_pixel_size (self) / length));
  return TRUE;
}

/* In the guide's own space, where the turn is a circle. */
static gboolean follow_turn (DioHandleDrag *self, DioLine ray, double step, double *number) {
  const DioGuideHandle *handle = &self->placed->handle;
  const vec3s axis = glms_vec3_normalize (dio_vec3_from_floats (handle->direction));
  const vec3s position = dio_vec3_from_floats (handle->position);
  const vec3s center = dio_vec3_from_floats (handle->center);
  const DioLine own = { from_world (self, ray.origin, 1),
                        glms_vec3_normalize (from_world (self, ray.direction, 0)) };
  vec3s hit;
  if (!dio_ray_meet_plane (own, position, axis, &hit))
    return FALSE;
  const vec3s from = glms_vec3_cross (axis, glms_vec3_sub (position, center));
  const vec3s to = glms_vec3_cross (axis, glms_vec3_sub (hit, center));
  const double degrees =
      glm_deg (atan2f (glms_vec3_dot (glms_vec3_cross (from, to), axis), glms_vec3_dot (from, to)));
  if (!isfinite (degrees))
    return FALSE;
  self->degrees += remainder (degrees - self->degrees, 360);
  *number = dio_round_to_step (
      handle->value + self->degrees / glms_vec3_norm (dio_vec3_from_floats (handle->direction)),
      step > 0 ? step : 1);
  return TRUE;
}

static gboolean follow_move (DioHandleDrag *self, vec2s pixel, DioSnap snap, double numbers[3]) {
  const DioView *view = &self->guide->view;
  vec3s world;
  double step = snap.target == DIO_SNAP_GRID ? snap.step : 0;
  if (snap.target == DIO_SNAP_SURFACE)
    world = dio_pick_spot_past (self->stage, pixel, is_own, self).point;
  else if (snap.target == DIO_SNAP_VERTEX &&
           dio_pick_vertex (self->stage, pixel, NULL, NULL, &world))
    step = 1e-5;
  else if (!dio_ray_meet_plane (dio_screen_get_ray (view, pixel),
                                dio_placed_handle_locate (self->placed),
                                dio_screen_get_forward (view), &world))
    return FALSE;
  if (step == 0)
    step = dio_decimal_step (
        glms_vec3_norm (from_world (self, glms_vec3_fill (get_pixel_size (self) / 2), 0)));
  const vec3s point = from_world (self, world, 1);
  for (guint axis = 0; axis < 3; axis++)
    numbers[axis] = dio_round_to_step (point.raw[axis], step);
  return TRUE;
}

static double limit (const DioHandleDrag *self, double number) {
  const DioGuideHandle *handle = &self->placed->handle;
  const DioProperty *property = self->field != NULL ? self->field->property : NULL;
  if (handle->minimum < handle->maximum)
    number = CLAMP (number, handle->minimum, handle->maximum);
  if (property != NULL && property->minimum < property->maximum)
    number = CLAMP (number, property->minimum, property->maximum);
  /* Adding zero keeps "-0.0" out of the file. */
  return (self->field != NULL && self->field->kind == DIO_KIND_INT ? round (number) : number) + 0.0;
}

static DioValue *spell (const DioHandleDrag *self) {
  const double *numbers = self->numbers;
  if (self->placed->handle.motion == DIO_GUIDE_MOVE)
    return dio_value_new_vector (DIO_VEC3 (numbers[0], numbers[1], numbers[2]).raw, 3);
  return self->field != NULL && self->field->kind == DIO_KIND_INT
             ? dio_value_new_int ((gint64) CLAMP (numbers[0], -0x1p53, 0x1p53))
             : dio_value_new_float ((float) numbers[0]);
}

static gboolean write_numbers (const DioHandleDrag *self, GError **error) {
  const DioEditable editable = get_editable (self);
  /* A playing scene may kill it in the middle of a drag. */
  if (dio_stage_is_playing (self->stage) &&
      !dio_entity_is_alive (dio_session_get_scene (self->session), self->entity))
    return TRUE;
  DIO_VALUE_FOREACH (setting, self->placed->handle.settings) {
    g_autoptr (DioValue) value = dio_value_copy (setting);
    if (!dio_editable_set (&editable, dio_value_get_key (setting), value, error))
      return FALSE;
  }
  g_autoptr (DioValue) value = spell (self);
  return dio_editable_set (&editable, self->placed->handle.property, value, error);
}

void dio_handle_drag_update (DioHandleDrag *self, vec2s pointer, DioSnap snap) {
  const DioGuideMotion motion = self->placed->handle.motion;
  const vec2s pixel = glms_vec2_add (pointer, self->offset);
  const DioLine ray = dio_screen_get_ray (&self->guide->view, pixel);
  double numbers[3] = { 0 };
  gboolean is_new = FALSE;
  if (!(motion == DIO_GUIDE_MOVE   ? follow_move (self, pixel, snap, numbers)
        : motion == DIO_GUIDE_TURN ? follow_turn (self, ray, snap.step, numbers)
                                   : follow_slide (self, ray, snap.step, numbers)) ||
      !isfinite (numbers[0] + numbers[1] + numbers[2]))
    return;
  for (guint axis = 0; axis < (motion == DIO_GUIDE_MOVE ? 3U : 1U); axis++) {
    is_new |= self->numbers[axis] != limit (self, numbers[axis]);
    self->numbers[axis] = limit (self, numbers[axis]);
  }
  if (!is_new)
    return;
  /* Translators: the undo step of dragging a handle; %s is a property, such as “Size X”. */
  g_autofree char *label = g_strdup_printf (_ ("Drag %s"), self->label);
  g_autoptr (GError) error = NULL;
  dio_session_begin_step (self->session, label);
  dio_session_end_step (self->session, write_numbers (self, &error));
  if (error != NULL && !self->warned)
    dio_session_report (self->session, error);
  self->warned |= error != NULL;
}

char *dio_handle_drag_describe (const DioHandleDrag *self) {
  const double *numbers = self->numbers;
  const DioProperty *property = self->field != NULL ? self->field->property : NULL;
  if (self->placed->handle.motion == DIO_GUIDE_MOVE)
    return g_strdup_printf ("%s   X %g   Y %g   Z %g", self->label, numbers[0], numbers[1],
                            numbers[2]);
  return g_strdup_printf ("%s   %g%s", self->label, numbers[0],
                          property != NULL && property->unit != NULL ? property->unit : "");
}

void dio_handle_drag_end (DioHandleDrag *self, gboolean keep) {
  dio_session_end_gesture (self->session, keep);
  g_object_unref (self->session);
  dio_object_unref (self->object);
  dio_place_free (self->place);
  dio_guide_free (self->guide);
  dio_field_free (self->fields);
  g_free (self->label);
  g_free (self);
}
