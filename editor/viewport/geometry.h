/* Rays, planes and screen distances, in cglm's value types. */
#pragma once

/* These types live inside GObjects and GArrays, which promise no vector alignment. */
#define CGLM_ALL_UNALIGNED
#include <cglm/struct.h>
#include <diorama.h>

typedef struct {
  vec3s origin;
  vec3s direction; /* Of length 1. */
} DioLine;

#define DIO_VEC2(x, y) ((vec2s){ { (x), (y) } })
#define DIO_VEC3(x, y, z) ((vec3s){ { (x), (y), (z) } })

vec3s dio_vec3_from_floats (const float floats[3]);
/* X, Y or Z for 0, 1 or 2. */
vec3s dio_vec3_axis (guint axis);
/* `from` + `direction` × `distance`. */
vec3s dio_vec3_along (vec3s from, vec3s direction, float distance);
gboolean dio_vec3_is_finite (vec3s vector);
/* Two unit vectors with `first` × `second` = `normal`. */
void dio_vec3_span_plane (vec3s normal, vec3s *first, vec3s *second);

mat4s dio_mat4_from_floats (const float floats[16]);
vec3s dio_mat4_get_column (mat4s matrix, guint column);
mat4s dio_get_world_matrix (const DioScene *scene, DioEntity entity);
/* Its origin in the world. */
vec3s dio_locate_entity (const DioScene *scene, DioEntity entity);

/* The weights with which the three `axes` add up to `vector`. FALSE if they span no volume. */
gboolean dio_solve_in_axes (const vec3s axes[3], vec3s vector, vec3s *weights);
/* Negative for mirrored axes. */
float dio_axes_get_volume (const vec3s axes[3]);

/* FALSE if the ray runs along the plane or away from it. */
gboolean dio_ray_meet_plane (DioLine ray, vec3s point, vec3s normal, vec3s *hit);
/* How far along `line` the ray passes closest. FALSE if they are parallel, or that is behind. */
gboolean dio_ray_approach_line (DioLine ray, DioLine line, float *distance);

float dio_distance_to_path (vec2s point, const vec2s *path, guint length);
gboolean dio_convex_contains (const vec2s *corners, guint length, vec2s point);

/* The largest power of ten that is not above `size`. */
double dio_decimal_step (double size);
double dio_round_to_step (double number, double step);
