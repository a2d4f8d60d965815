/* What the files of the physics module share. */
#pragma once

#include "../states.h"
#include "diorama-physics.h"
#include "frames.h"

#include <glib/gi18n-lib.h>

#define SETTINGS_TYPE_NAME "dio::PhysicsComponent"
#define JOINT_TYPE_NAME "dio::JointComponent"
#define NEEDS_TRANSFORM DIO_NAMES ("nap::TransformComponent")
#define GUIDE_COLOR(alpha) ((const float[]){ 0.3F, 0.85F, 0.45F, alpha })

/* The rest of a property's description. The world reads each anew when it has been set. */
#define NUMBER(usual, drag) .kind = DIO_KIND_FLOAT, .initial = { usual }, .step = (drag)
#define ANY_NUMBER(usual, drag) NUMBER (usual, drag), .flags = DIO_PROPERTY_LIVE
#define AMOUNT(usual, drag, most)                                                                  \
  NUMBER (usual, drag), .flags = DIO_PROPERTY_LIVE | DIO_PROPERTY_RANGED, .maximum = (most)
#define VECTOR(x, y, z) .kind = DIO_KIND_VECTOR, .length = 3, .initial = { x, y, z }, .step = 0.01
#define LIVE_VECTOR(x, y, z) VECTOR (x, y, z), .flags = DIO_PROPERTY_LIVE
#define SWITCH(usual) .kind = DIO_KIND_BOOL, .initial = { usual }, .flags = DIO_PROPERTY_LIVE
#define CHOICE(...)                                                                                \
  .kind = DIO_KIND_ENUM, .choices = DIO_NAMES (__VA_ARGS__), .flags = DIO_PROPERTY_LIVE
#define ENTITY_LINK .kind = DIO_KIND_ENTITY, .flags = DIO_PROPERTY_LIVE | DIO_PROPERTY_WEAK

/* complaints.c: each is made once for an instance, whose state begins with a Complaints. */

typedef enum {
  COMPLAINT_NONE,
  COMPLAINT_NO_SIZE,
  COMPLAINT_TOO_LARGE,
  COMPLAINT_TOO_FAR,
  COMPLAINT_TOO_DETAILED,
  COMPLAINT_MESH_FALLS,
  COMPLAINT_NO_MASS,
  COMPLAINT_ODD_MASS,
  COMPLAINT_TOO_FAST,
  COMPLAINT_MOVED_TOO_FAST,
  COMPLAINT_SKEWED,
  COMPLAINT_CONTESTED,
  COMPLAINT_LAYERS,
  COMPLAINT_NO_AXIS,
  COMPLAINT_OWN_END,
  COMPLAINT_TOO_STIFF,
  COMPLAINT_LONG_FRAME,
  N_COMPLAINTS,
} Complaint;

typedef guint32 Complaints;

/* For `init`. */
void warn_of (DioScene *scene, DioInstance self, const char *property, Complaint complaint);
/* To the log. It does nothing outside play, and for COMPLAINT_NONE. */
void complain (DioScene *scene, DioInstance self, Complaint complaint);
/* Translated. */
const char *complaint_get_text (Complaint complaint);

/* collider.c */

/* The properties of a collider and of a character begin with these. */
typedef struct {
  const char *layer;
  DioArray ignores, on_touch, on_leave;
} Presence;

#define PRESENCE_PROPERTIES                                                                        \
  { .name = "Layer",                                                                               \
    .label = N_ ("Layer"),                                                                         \
    .blurb = N_ ("Any name, by which others can ignore it"),                                       \
    .kind = DIO_KIND_STRING,                                                                       \
    .flags = DIO_PROPERTY_LIVE,                                                                    \
    .suggest = suggest_layers,                                                                     \
    .offset = offsetof (Presence, layer) },                                                        \
      { .name = "Ignores",                                                                         \
        .label = N_ ("Ignores"),                                                                   \
        .blurb = N_ ("The layers that it passes through"),                                         \
        .kind = DIO_KIND_STRING,                                                                   \
        .flags = DIO_PROPERTY_ARRAY | DIO_PROPERTY_LIVE,                                           \
        .suggest = suggest_layers,                                                                 \
        .offset = offsetof (Presence, ignores) },                                                  \
      { .name = "OnTouch",                                                                         \
        .label = N_ ("On Touch"),                                                                  \
        .blurb = N_ ("What happens when it begins to touch something"),                            \
        DIO_ACTIONS,                                                                               \
        .offset = offsetof (Presence, on_touch) },                                                 \
  {                                                                                                \
    .name = "OnLeave", .label = N_ ("On Leave"),                                                   \
    .blurb = N_ ("What happens when they part again"), DIO_ACTIONS,                                \
    .offset = offsetof (Presence, on_leave)                                                        \
  }

typedef enum {
  SHAPE_AUTO,
  SHAPE_BOX,
  SHAPE_SPHERE,
  SHAPE_CAPSULE,
  SHAPE_HULL,
  SHAPE_MESH,
} ShapeKind;

typedef struct {
  Presence presence;
  gint32 shape;
  gboolean fits;
  vec3s size, offset;
  gboolean is_solid;
  float friction, bounce;
} Collider;

#define USUAL_FRICTION 0.5
#define USUAL_COLLIDER                                                                             \
  ((Collider){ { "" },                                                                             \
               .fits = TRUE,                                                                       \
               .size = GLMS_VEC3_ONE_INIT,                                                         \
               .is_solid = TRUE,                                                                   \
               .friction = USUAL_FRICTION })

DioValue *suggest_layers (DioScene *scene, DioInstance self);
void add_size_handle (DioGuide *guide, const char *property, vec3s position, vec3s direction,
                      double value);
/* For `init`. */
void check_presence (DioScene *scene, DioInstance self, const Presence *presence);

/* body.c */

typedef struct {
  gint32 motion;
  float mass, gravity_scale, drag, spin_drag;
  gboolean is_upright;
  vec3s velocity, spin;
} Body;

typedef struct {
  Complaints complaints;
  gboolean is_launched;
} BodyState;

#define USUAL_BODY ((Body){ .mass = 1, .gravity_scale = 1 })
#define GRAVITY_SCALE_PROPERTY(Struct, usual)                                                      \
  {                                                                                                \
    .name = "GravityScale", .label = N_ ("Gravity Scale"),                                         \
    .blurb = N_ ("Multiplies the scene’s gravity"), ANY_NUMBER (usual, 0.01),                      \
    .offset = offsetof (Struct, gravity_scale)                                                     \
  }
#define LEAST_MASS 1e-6F
#define MOST_MASS 1e9F

/* The first active component of that type, or { 0 }. */
DioInstance find_active (const DioScene *scene, DioEntity entity, const char *type_name);
/* The body that makes this very entity fall, or { 0 }. */
DioInstance find_falling_body (const DioScene *scene, DioEntity entity);
/* Whether it falls or is a character; and the nearest such entity from this one up, or { 0 }. */
gboolean is_mover (const DioScene *scene, DioEntity entity);
DioEntity find_mover (const DioScene *scene, DioEntity entity);
/* What is wrong with its mass. */
Complaint body_find_fault (const Body *body);
/* For `init`: warns if a stock behavior moves the entity too. */
void check_contest (DioScene *scene, DioInstance self);

/* settings.c */

typedef struct {
  vec3s gravity;
  gint32 rate;
} Settings;

/* Those of the scene, or the usual ones. */
Settings settings_read (const DioScene *scene);

/* Calls `func` for each active instance of the type, and of those that derive from it. */
void for_each_instance (const DioScene *scene, const char *type_name,
                        void (*func) (const DioSpan *span, guint row, gpointer data),
                        gpointer data);

/* calls.c and settle.c */
extern const DioPhysicsCalls physics_calls;
GArray *settle (DioScene *scene, const DioEntity *entities, guint length, GError **error);

extern const DioType collider_type, body_type, character_type, settings_type, push_action_type,
    joint_type, hinge_type, slider_type, spring_type;
