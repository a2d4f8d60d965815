/* What a guide holds. guide-shapes.c makes outlines of its lines. */
#include "render/guide-internal.h"

#include "render/geometry-private.h"
#include "scene/find.h"
#include "scene/transform.h"

static void clear_label (gpointer label) {
  g_free (((DioGuideLabel *) label)->text);
}

static void clear_handle (gpointer data) {
  const DioPlacedHandle *placed = data;
  g_free ((char *) placed->handle.property);
  dio_value_free ((DioValue *) placed->handle.settings);
}

DioGuide *dio_guide_new (DioScene *scene, DioInstance instance, const DioView *view,
                         gboolean is_selected) {
  DioGuide *guide = g_new (DioGuide, 1);
  *guide = (DioGuide){ .lines = g_array_new (FALSE, FALSE, sizeof (DioGuideLine)),
                       .labels = dio_array_new_full (sizeof (DioGuideLabel), clear_label),
                       .curves = g_array_new (FALSE, FALSE, sizeof (DioGuideCurve)),
                       .handles = dio_array_new_full (sizeof (DioPlacedHandle), clear_handle),
                       .view = *view,
                       .is_selected = is_selected };
  dio_guide_set_space (guide,
                       dio_entity_get_world (scene, dio_instance_get_entity (scene, instance)));
  const DioType *type = dio_instance_get_type (scene, instance);
  if (type == NULL || type->guide == NULL)
    dio_guide_guess (scene, instance, guide);
  else if (dio_instance_get_span (scene, instance).length > 0)
    type->guide (scene, instance, dio_instance_get_properties (scene, instance),
                 dio_instance_get_state (scene, instance), guide);
  return guide;
}

void dio_guide_free (DioGuide *guide) {
  g_array_unref (guide->lines);
  g_array_unref (guide->labels);
  g_array_unref (guide->curves);
  g_array_unref (guide->handles);
  g_free (guide);
}

gboolean dio_guide_is_selected (const DioGuide *guide) {
  return guide->is_selected;
}

const DioView *dio_guide_get_view (const DioGuide *guide) {
  return &guide->view;
}

float dio_guide_get_pixel_size (const DioGuide *guide) {
  return dio_view_get_pixel_size (&guide->view, guide->space + 12);
}

void dio_guide_set_space (DioGuide *guide, const float to_world[16]) {
  static const float identity[16] = { [0] = 1, [5] = 1, [10] = 1, [15] = 1 };
  memcpy (guide->space, to_world != NULL ? to_world : identity, sizeof guide->space);
}

void dio_guide_drop_scale (DioGuide *guide) {
  float rigid[16];
  dio_matrix_make_rigid (guide->space, rigid);
  dio_guide_set_space (guide, rigid);
}

void dio_guide_set_color (DioGuide *guide, const float color[4]) {
  memcpy (guide->color, color != NULL ? color : (float[4]){ 0 }, sizeof guide->color);
}

static gboolean place (const DioGuide *guide, const float point[3], float world[3]) {
  float placed[4];
  dio_matrix_apply (guide->space, point, placed);
  memcpy (world, placed, 3 * sizeof (float));
  return dio_are_finite (world, 3);
}

void dio_guide_add_line (DioGuide *guide, const float from[3], const float to[3]) {
  DioGuideLine line;
  memcpy (line.color, guide->color, sizeof line.color);
  if (guide->lines->len < DIO_MAX_GUIDE_LINES && place (guide, from, line.from) &&
      place (guide, to, line.to))
    g_array_append_val (guide->lines, line);
}

void dio_guide_add_curve (DioGuide *guide, DioInstance curve, DioEntity space) {
  const DioGuideCurve added = { curve, space };
  g_array_append_val (guide->curves, added);
}

static void add_plate (DioGuide *guide, const float position[3], const char *text,
                       gboolean is_icon) {
  DioGuideLabel label = { .is_icon = is_icon };
  if (guide->labels->len >= DIO_MAX_GUIDE_HANDLES || !place (guide, position, label.position))
    return;
  memcpy (label.color, guide->color, sizeof label.color);
  label.text = g_utf8_make_valid (text, -1);
  g_array_append_val (guide->labels, label);
}

void dio_guide_add_label (DioGuide *guide, const float position[3], const char *text) {
  add_plate (guide, position, text, FALSE);
}

void dio_guide_add_icon (DioGuide *guide, const float position[3], const char *icon_name) {
  add_plate (guide, position, icon_name, TRUE);
}

void dio_guide_add_handle (DioGuide *guide, const DioGuideHandle *handle) {
  g_return_if_fail (handle->property != NULL);
  float world[3];
  if (!guide->is_selected || guide->handles->len >= DIO_MAX_GUIDE_HANDLES ||
      !place (guide, handle->position, world) || !isfinite (handle->value))
    return;
  DioPlacedHandle placed = { *handle };
  placed.handle.property = g_strdup (handle->property);
  placed.handle.settings = handle->settings != NULL ? dio_value_copy (handle->settings) : NULL;
  memcpy (placed.space, guide->space, sizeof placed.space);
  g_array_append_val (guide->handles, placed);
}

/* One on either side of `center`, at `share` times the number. */
static void add_pair (DioGuide *guide, const char *property, const float center[3], guint axis,
                      float number, float share, const DioValue *settings) {
  for (int side = 1; side >= -1; side -= 2) {
    DioGuideHandle handle = {
      .property = property, .value = fabsf (number), .maximum = G_MAXFLOAT, .settings = settings
    };
    if (center != NULL)
      memcpy (handle.position, center, sizeof handle.position);
    handle.direction[axis] = (float) side * share;
    handle.position[axis] += handle.direction[axis] * fabsf (number);
    dio_guide_add_handle (guide, &handle);
  }
}

void dio_guide_add_size_handles (DioGuide *guide, const char *property, const float center[3],
                                 const float size[3], const DioValue *settings) {
  for (guint axis = 0; axis < 3; axis++) {
    g_autofree char *path = g_strdup_printf ("%s/%c", property, "xyz"[axis]);
    add_pair (guide, path, center, axis, size[axis], 0.5F, settings);
  }
}

void dio_guide_add_radius_handles (DioGuide *guide, const char *property, const float center[3],
                                   float radius, const DioValue *settings) {
  for (guint axis = 0; axis < 3; axis++)
    add_pair (guide, property, center, axis, radius, 1, settings);
}
