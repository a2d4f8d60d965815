/* Behavior modules, which an agent group holds, and the layout generators that they give it. */
#pragma once

#include "../crowds/curve.h"

DIO_BEGIN_PUBLIC

/* The base of every behavior module; and the one of those that also take DioLayoutProperties. */
#define DIO_BEHAVIOR_TYPE_NAME "dio::BehaviorModule"
#define DIO_LAYOUT_TYPE_NAME "dio::LayoutModule"

/* One agent, in its group's space. */
typedef struct {
  gint64 id;
  DioObject *type; /* An entity template. NULL leaves the agent out. */
  float position[3], direction[3], up[3], scale[3];
  guint64 luck; /* From the seed and the agent's place in the layout; see dio_agent_draw (). */
  /* Where on which curve it was put, if it was. */
  const DioCurve *curve;
  double parameter;
  gpointer reserved[2];
} DioAgentDescription;

typedef struct {
  DioEntity entity;
  guint module; /* The item of Modules that laid it out. */
  DioAgentDescription description;
  gpointer reserved[2];
} DioAgent;

/* One module of one running group. Only the engine makes these. Members may be added at the end. */
typedef struct {
  DioScene *scene;
  DioInstance group; /* Follow the module's links from this. */
  const void *properties;
  void *state; /* Of the type's `state_size`, and zeroed before `init`. */
} DioBehavior;

/* What an item of DirectionOverrides does to its agent. */
typedef enum {
  DIO_TURNING_AS_GIVEN,
  DIO_TURNING_INVERTED,
  DIO_TURNING_NONE,
} DioTurning;

typedef struct {
  /* How many agents a batch has at most. It is asked before any memory is spent, also of groups
   * that do not exist yet, so it may use only `properties` and dio_behavior_peek (). */
  guint64 (*count) (const DioBehavior *self);
  /* Describes one batch of `count` agents. They arrive with IDs in sequence and with types drawn by
   * weight, standing at the origin, facing -Z, with +Y up and a scale of 1. */
  void (*generate) (const DioBehavior *self, DioAgentDescription *agents, guint count);
  /* Without this, DIO_TURNING_AS_GIVEN. */
  DioTurning (*get_turning) (const DioBehavior *self);
  gpointer reserved[4];
} DioLayoutGenerator;

/* Every hook is optional, and none is inherited. The modules of a group run in the order of its
 * Modules. */
typedef struct {
  /* Its name, label, properties and `state_size`, without hooks. The base is
   * DIO_BEHAVIOR_TYPE_NAME unless it is given. */
  DioType type;
  /* Attached to every group that has the module. */
  const DioLayoutGenerator *layout;

  /* These run in every mode, as a component's do. */
  gboolean (*init) (DioBehavior *self, GError **error);
  void (*finish) (DioBehavior *self);
  /* For each batch of any of the group's layouts. The entities can be posed and set at once. */
  void (*agents_created) (DioBehavior *self, const DioAgent *agents, guint length);
  /* These run only in play. A frame's batches follow `before_frame`. */
  void (*start) (DioBehavior *self);
  void (*before_frame) (DioBehavior *self, double seconds);
  gpointer reserved[4];
} DioBehaviorType;

/* As dio_type_register (), except that `description` itself must last for ever. The type is
 * borrowed for ever. */
const DioType *dio_behavior_register (const DioBehaviorType *description, GError **error);

/* For `init`, `start` and `before_frame`: gives the module a layout in place of the one that it
 * has, or with NULL none. Agents that exist stay. `layout` must last as long as the module. */
void dio_behavior_attach_layout (DioBehavior *self, const DioLayoutGenerator *layout);
/* The properties of the resource that a link names, borrowed. NULL unless it is of that type. */
const void *dio_behavior_peek (const DioBehavior *self, const char *link, const char *type_name);
/* The group's agents in the order in which they were made, borrowed for the length of the hook.
 * Some may have been killed since. */
const DioAgent *dio_behavior_get_agents (const DioBehavior *self, guint *length);

typedef struct {
  gint32 id;
  const char *entity;
} DioTypeOverride;

typedef struct {
  gint32 id;
  float direction[3];
} DioDirectionOverride;

/* What the properties of a type that derives from DIO_LAYOUT_TYPE_NAME begin with. The group acts
 * on all of them. */
typedef struct {
  gint32 seed, id_offset;
  DioArray type_overrides, direction_overrides;
  gboolean dynamic, constant_pattern;
  float interval, start_time, end_time;
  gpointer reserved[4];
} DioLayoutProperties;

/* A number from 0 up to 1 that depends only on the agent's luck and on `purpose`, and is the same
 * on every machine. Use each purpose, counted from 0, for one thing. */
double dio_agent_draw (const DioAgentDescription *agent, guint purpose);
/* Moves it at random within ± `space`: x along its direction, y along up and z along `side`. */
void dio_agent_jitter (DioAgentDescription *agent, const float space[3], const float side[3]);

DIO_END_PUBLIC
