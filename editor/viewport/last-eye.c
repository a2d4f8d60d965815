/* Keeps the editor's eye from one visit of a file to the next. */
#include "viewport/viewport-private.h"

#include "setup/last-view.h"

#include <math.h>

/* The scene's ID, the pivot, yaw, pitch, distance, and whether it is orthographic or flattened. */
#define FORMAT "(sddddddbb)"

static const char *get_scene_id (const DioViewport *self) {
  return self->shown_scene != NULL ? dio_object_get_id (self->shown_scene) : "";
}

static const char *get_path (const DioViewport *self) {
  return dio_document_get_path (dio_session_get_document (self->session));
}

void dio_viewport_remember_eye (DioViewport *self) {
  const DioEye *eye = &self->stage.eye;
  if (!self->stage.untouched)
    dio_last_view_set (get_path (self), "eye",
                       g_variant_new (FORMAT, get_scene_id (self), eye->pivot.x, eye->pivot.y,
                                      eye->pivot.z, eye->yaw, eye->pitch, eye->distance,
                                      eye->orthographic, self->stage.flattened));
}

void dio_viewport_recall_eye (DioViewport *self) {
  g_autofree char *scene_id = NULL;
  double x, y, z, yaw, pitch, distance;
  gboolean orthographic, flattened;
  if (!dio_last_view_get (get_path (self), "eye", FORMAT, &scene_id, &x, &y, &z, &yaw, &pitch,
                          &distance, &orthographic, &flattened) ||
      !g_str_equal (scene_id, get_scene_id (self)) ||
      !isfinite ((float) (x + y + z + yaw + pitch + distance)) || distance <= 0)
    return;
  self->stage.eye = (DioEye){ DIO_VEC3 (x, y, z), yaw, pitch, distance, orthographic };
  self->stage.flattened = flattened;
  self->stage.untouched = FALSE;
}
