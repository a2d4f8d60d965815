/* Between the world and a view's pixels, in the value types of geometry.h. */
#pragma once

#include "viewport/geometry.h"

/* FALSE for a point that is not in front of the near plane. */
gboolean dio_screen_project (const DioView *view, vec3s point, vec2s *pixel);
/* The part of a segment that is in the picture or near it. FALSE if there is none. */
gboolean dio_screen_project_segment (const DioView *view, vec3s from, vec3s to, vec2s ends[2]);
DioLine dio_screen_get_ray (const DioView *view, vec2s pixel);
vec2s dio_screen_get_centre (const DioView *view);
vec3s dio_screen_get_forward (const DioView *view);
/* The direction in which `point` is seen. */
vec3s dio_screen_get_sight (const DioView *view, vec3s point);
