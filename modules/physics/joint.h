/* Hinges, sliders and springs. Each holds its entity's body to another entity, or to the world. */
#pragma once

#include "world.h"

#define SPRING_TYPE_NAME "dio::SpringComponent"
#define SLIDER_TYPE_NAME "dio::SliderComponent"

/* Each type describes some of these. */
typedef struct {
  const char *other;
  vec3s anchor, axis, other_anchor;
  gboolean is_limited, collides;
  float minimum, maximum, motor_speed, motor_force;
  gboolean keeps_length;
  float length, stiffness, damping;
} Joint;

typedef struct {
  Complaints complaints;
  /* Where its ends lie in the frames of their things, and what that was worked out from. */
  gboolean is_measured;
  Frame frames[2];
  float first_length;
  DioEntity other;
  vec3s anchor, axis, other_anchor;

  Thing *post;    /* Stands for an entity that has no thing. */
  Thing *ends[2]; /* For this frame. NULL while it holds nothing. */
  Link *link;     /* With what it was made from: */
  guint32 shape_ids[2];
  gboolean collides;
  Freedom freedom;
} JointState;

/* joints.c: it lets go, and will count from where it is when it next holds. */
void joint_release (DioScene *scene, JointState *state);

/* joint-guides.c */
void guide_link (DioScene *scene, DioInstance self, const void *data, void *state, DioGuide *guide);
void guide_spring (DioScene *scene, DioInstance self, const void *data, void *state,
                   DioGuide *guide);
