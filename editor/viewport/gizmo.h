/* The move, rotate and scale gizmos: where their grips lie on screen, and what a drag of one
 * means in the world. */
#pragma once

#include "viewport/screen.h"

#define DIO_GIZMO_SIZE 90.0f /* Pixels from the centre to the tip of an axis. */
#define DIO_INNER_RING 0.85f /* Radii of the rings, in those sizes. */
#define DIO_OUTER_RING 1.05f
#define DIO_RING_SEGMENTS 48

typedef enum {
  DIO_TOOL_SELECT,
  DIO_TOOL_MOVE,
  DIO_TOOL_ROTATE,
  DIO_TOOL_SCALE,
  DIO_TOOL_BRUSH,
} DioTool;

/* A grip is one handle of a gizmo: the set of axes that it acts on; for a ring, the axis that it
 * turns about. */
typedef enum {
  DIO_GRIP_NONE = 0,
  DIO_GRIP_X = 1,
  DIO_GRIP_Y = 2,
  DIO_GRIP_XY = 3,
  DIO_GRIP_Z = 4,
  DIO_GRIP_XZ = 5,
  DIO_GRIP_YZ = 6,
  DIO_GRIP_VIEW = 7, /* In the plane of the picture, about the line of sight, or uniformly. */
} DioGrip;

gboolean dio_grip_is_plane (DioGrip grip);
/* The axis of a line or a ring, or the one that a plane leaves out. */
guint dio_grip_get_axis (DioGrip grip);

typedef struct {
  DioTool tool;
  vec3s origin;
  vec3s axes[3]; /* Of length 1. Under a scaled parent they may be oblique or mirrored. */
  vec3s lead;    /* From the origin to the point that a move snaps. */
} DioGizmo;

typedef struct {
  DioGrip grip;
  gboolean filled; /* Its inside counts too. */
  guint length;
  vec2s points[DIO_RING_SEGMENTS + 1];
} DioGripShape;

typedef struct {
  guint length;
  DioGripShape shapes[7]; /* In painting order. Those seen edge-on are left out. */
} DioGizmoLayout;

void dio_gizmo_lay_out (const DioGizmo *gizmo, const DioView *view, DioGizmoLayout *layout);
DioGrip dio_gizmo_find_grip (const DioGizmo *gizmo, const DioView *view, vec2s pointer);

/* A drag of one grip. The amounts are all finite, and count from where it began. */
typedef struct {
  DioGizmo gizmo;
  DioView view;
  DioGrip grip;
  vec2s start;

  vec3s offset;  /* Move: along each of the gizmo's axes. */
  float degrees; /* Rotate: about `normal`, and past a whole turn if need be. */
  vec3s factors; /* Scale: along each of the gizmo's axes; never 0. */

  vec3s normal;  /* Of the ring. */
  vec3s spoke;   /* From the origin to where the ring was taken; of length 1. */
  float radians; /* Before snapping. */
} DioGizmoDrag;

void dio_gizmo_drag_begin (DioGizmoDrag *drag, const DioGizmo *gizmo, const DioView *view,
                           DioGrip grip, vec2s pointer);
/* `snap` is a step in the tool's own unit, or 0. A move then ends on a multiple of it along the
 * gizmo's axes. Where the pointer means nothing, as beyond the horizon, the amounts stay. */
void dio_gizmo_drag_update (DioGizmoDrag *drag, vec2s pointer, double snap);
/* Makes a move go as much of `way` as its grip allows. */
void dio_gizmo_drag_go (DioGizmoDrag *drag, vec3s way);
/* How far the drag moves a point. */
vec3s dio_gizmo_drag_displace (const DioGizmoDrag *drag, vec3s point);
/* What a scale drag makes of a vector. */
vec3s dio_gizmo_drag_stretch (const DioGizmoDrag *drag, vec3s vector);
