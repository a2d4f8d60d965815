/* What the files of this folder share. Of the rest of the engine they use only the public API. */
#pragma once

#include "crowds/vectors-private.h"
#include "diorama.h"
#include "scene/spares-internal.h"
#include "scene/stock-internal.h"
#include "types/numbers-internal.h"

#include <glib/gi18n-lib.h>

typedef struct {
  const char *entity;
  float weight;
} DioAgentType;

typedef struct {
  DioArray types;   /* Of DioAgentType. */
  DioArray modules; /* Of const DioData *. */
} DioCrowdProperties;

typedef struct DioCrowd DioCrowd;

typedef struct {
  DioBehavior behavior;
  DioCrowd *crowd;             /* NULL in a group that is only being counted. */
  const DioBehaviorType *type; /* NULL for an unknown type, and until `init` has succeeded. */
  const DioLayoutGenerator *layout;
  const DioLayoutProperties *options; /* NULL unless it derives from the layout type. */
  guint64 n_batches;                  /* Generated so far. */
  gint64 n_ids;                       /* Handed out so far. */
} DioCrowdModule;

/* One running agent group. */
struct DioCrowd {
  DioScene *scene;
  DioInstance instance;
  const DioCrowdProperties *properties;
  DioCrowdModule *modules; /* One for each item of Modules. */
  GArray *agents;          /* Of DioAgent. */
  guint n_kept;            /* How many agents there were when dead ones were last dropped. */
  DioSum time;             /* Since it started. */
  gboolean stopped;        /* A batch failed in play, so there are no more. */
  gboolean outdated;       /* Its next `init` has to make its agents anew. */
};

#define DIO_MODULE_FOREACH(module, crowd)                                                          \
  for (DioCrowdModule *module = (crowd)->modules;                                                  \
       module < (crowd)->modules + (crowd)->properties->modules.length; module++)

/* agent-group.c */
/* NULL unless the instance is an initialised group. */
DioCrowd *dio_instance_get_crowd (const DioScene *scene, DioInstance instance);

/* behavior.c */
/* An item of a group's Modules, without state. */
DioCrowdModule dio_crowd_module_describe (DioScene *scene, DioInstance group, const DioData *data);
gboolean dio_crowd_module_is_dynamic (const DioCrowdModule *module);
guint64 dio_crowd_module_count (const DioCrowdModule *module);
DioTurning dio_crowd_module_get_turning (const DioCrowdModule *module);

/* curve-walk.c */
extern const DioBehaviorType dio_curve_walk_behavior;

/* layout.c */
/* The engine's own purposes for dio_agent_draw (), far from those of a generator. */
#define DIO_PURPOSE_TYPE 1000000
#define DIO_PURPOSE_JITTER 1000001

/* batches.c */
/* The template that a link names, or NULL. */
DioObject *dio_scene_find_template (const DioScene *scene, const char *link);
/* Makes the agents that are due: of static layouts, and once `playing` of dynamic ones. */
gboolean dio_crowd_generate (DioCrowd *crowd, gboolean playing, GError **error);
/* The same for static layouts, with the group's spares as its agents, which only move. FALSE if
 * other agents are due; the crowd is then of no further use. */
gboolean dio_crowd_move_spares (DioCrowd *crowd);

/* retire.c */
/* Takes the baked layouts out of the crowd's `group`, or that out of its entity, with a note for
 * all else that is lost. */
gboolean dio_crowd_retire (const DioCrowd *crowd, const DioPlace *place, DioObject *group,
                           GError **error);

/* census.c */
/* Whether there is room for so many more agents of the group, with all that they hold. While it is
 * `loading`, the groups that are about to be initialised count too. */
gboolean dio_crowd_check_room (const DioCrowd *crowd, double n_agents, gboolean loading,
                               GError **error);

/* Properties that several types have. */
#define DIO_CURVE_PROPERTY(Struct, text)                                                           \
  {                                                                                                \
    .name = "Curve", .label = N_ ("Curve"), .blurb = (text), .kind = DIO_KIND_RESOURCE,            \
    .target = DIO_CURVE_TYPE_NAME, .offset = offsetof (Struct, curve)                              \
  }

#define DIO_TEMPLATE_PROPERTY(Struct)                                                              \
  {                                                                                                \
    .name = "Entity", .label = N_ ("Template"), .blurb = N_ ("What the agent is an instance of"),  \
    .kind = DIO_KIND_RESOURCE, .flags = DIO_PROPERTY_AGENTS, .target = "nap::Entity",              \
    .offset = offsetof (Struct, entity)                                                            \
  }
#define DIO_UP_PROPERTY(Struct)                                                                    \
  {                                                                                                \
    .name = "UpVector", .label = N_ ("Up Vector"), .blurb = N_ ("The direction that is up"),       \
    .kind = DIO_KIND_VECTOR, .flags = DIO_PROPERTY_ADVANCED, .length = 3, .initial = { 0, 1, 0 },  \
    .step = 0.01, .offset = offsetof (Struct, up)                                                  \
  }

#define DIO_DIRECTION_PROPERTY(Struct, text)                                                       \
  {                                                                                                \
    .name = "Direction", .label = N_ ("Direction"), .blurb = (text), .kind = DIO_KIND_VECTOR,      \
    .length = 3, .initial = { 1, 0, 0 }, .step = 0.01, .offset = offsetof (Struct, direction)      \
  }

#define DIO_RANDOM_SPACE_PROPERTY(Struct)                                                          \
  {                                                                                                \
    .name = "RandomSpace", .label = N_ ("Random Space"),                                           \
    .blurb = N_ ("How far agents stray: along their direction, up, and along the row"),            \
    .kind = DIO_KIND_VECTOR, .length = 3, .step = 0.01, .offset = offsetof (Struct, random_space)  \
  }

#define DIO_SPEED_PROPERTY(Struct)                                                                 \
  {                                                                                                \
    .name = "Speed", .label = N_ ("Speed"),                                                        \
    .blurb = N_ ("Units per second; below zero is backward"), .kind = DIO_KIND_FLOAT,              \
    .flags = DIO_PROPERTY_LIVE, .initial = { 1 }, .step = 0.01, .offset = offsetof (Struct, speed) \
  }

/* The rest of a description: how many. */
#define DIO_HOW_MANY(usual)                                                                        \
  .kind = DIO_KIND_INT, .initial = { usual }, .minimum = 0, .maximum = DIO_MAX_INSTANCES,          \
  .step = 0.2

/* `distance` brought into 0 to `length`, as on a loop. */
static inline double dio_wrap (double distance, double length) {
  return length > 0 ? distance - length * floor (distance / length) : 0;
}

/* Where on a curve of that length something is that has come so far. It may stand on either end. */
static inline double dio_distance_advance (double distance, double length, gboolean loop) {
  const double slack = length * 1e-9;
  return loop && (distance < -slack || distance > length + slack) ? dio_wrap (distance, length)
                                                                  : CLAMP (distance, 0, length);
}
