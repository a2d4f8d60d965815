/* Entities and instances live in arrays and refer to each other by slot. Hold no pointer to a
 * record across a call that may add one. */
#pragma once

#include "scene/input.h"
#include "scene/scene.h"
#include "scene/transform.h"
#include "structure/structure-private.h"

#define DIO_NO_SLOT G_MAXUINT32
#define DIO_ROOT_SLOT 0

/* A link as it resolved for one instance, and a node in its target's list of incoming links. */
typedef struct DioBond DioBond;
struct DioBond {
  DioBond *previous, *next;
  const char *text; /* In the owner's data. */
  char *path;
  guint32 owner, instance, entity; /* Of the last two, at most one is a slot. */
  guint8 kind;
  guint8 broken;
  guint8 owns_path;
};

/* One of a holder's override sets, as it applies to one component instance. */
typedef struct {
  guint32 entity; /* The holder's instance. */
  guint32 set;
  gboolean from_entry;
} DioAttachment;

/* What entity and instance records begin with. */
typedef struct {
  guint32 generation;
  guint32 previous, next; /* Among the instances of `object`. `next` also chains free slots. */
  DioObject *object;      /* NULL in a free slot, and in the root. */
  DioBond *incoming;
} DioRecord;

typedef struct {
  DioRecord record;
  guint32 parent, position, depth;
  guint32 n_children, n_components;
  guint8 overrides_stale;
  guint32 *children; /* DIO_NO_SLOT where the template has no child. */
  guint32 *components;
  DioObject *entry; /* For a child of the root. Referenced. */
  GArray *patched;  /* The DioInstances that its overrides reach, or NULL. */
} DioEntityRecord;

typedef enum {
  DIO_STATUS_PENDING,
  DIO_STATUS_WAITING, /* For its dependencies to be initialised. */
  DIO_STATUS_READY,
  DIO_STATUS_FINISHING, /* Waiting for its dependants to be finished. */
  DIO_STATUS_FAILED,
} DioStatus;

typedef struct {
  DioRecord record;
  guint32 entity, row;
  guint32 n_bonds;
  guint8 status;
  guint8 stale; /* Its data or its links may be out of date. */
  guint8 awaits_start;
  DioData *data;   /* With overrides. NULL until it is first refreshed. */
  guint64 variant; /* Identifies the data that went into `data`. */
  DioBond *bonds;
  GArray *attachments; /* Or NULL. */
  GPtrArray *troubles; /* Of DioProblem, from `init`; or NULL. */
} DioInstanceRecord;

typedef struct {
  GArray *records;
  guint32 first_free;
} DioSlots;

/* The initialised instances of one type. */
typedef struct {
  guint length, capacity;
  char *states;
  const void **properties;
  DioEntity *entities;
  DioInstance *instances;
} DioPool;

/* The instances of one object. */
typedef struct {
  DioObject *object; /* Referenced while it has any. */
  guint32 first;
  gboolean recounted;
} DioFamily;

typedef struct {
  float m[16];
} DioMatrix;

struct DioScene {
  DioDocument *document;
  DioObject *wanted; /* NULL for the document's first scene. Referenced. */
  DioObject *object; /* Referenced; may be NULL. */
  gboolean over_limit, had_loops;
  guint loop_serial;
  gboolean strict; /* The first failed `init` stops the rest. */

  DioSlots entities, instances;
  guint n_entities;
  GArray *families; /* By the object's index. */
  GArray *pools;    /* By the type's index. */

  /* By entity slot. */
  guint transform_capacity;
  DioPose *poses;
  DioMatrix *worlds;
  guint8 *moved;
  GArray *moved_slots;

  /* Work that is still to do. Slots in these may have been freed since. */
  GArray *stale_holders, *stale_instances, *pending, *unstarted;
  GArray *finishing;    /* A stack, kept because it is needed so often. */
  GPtrArray *recounted; /* Templates that gained or lost an instance. Referenced. */
  GHashTable *troubled; /* The slots of the instances that may have problems. */

  gboolean playing;
  double time;
  guint64 content_serial, motion_serial;
  GArray *queued_input, *input;
  GHashTable *keys_down;
  float aspect;
  GArray *listeners;
};

static inline DioEntityRecord *dio_scene_entity_at (const DioScene *scene, guint32 slot) {
  return &g_array_index (scene->entities.records, DioEntityRecord, slot);
}

static inline DioInstanceRecord *dio_scene_instance_at (const DioScene *scene, guint32 slot) {
  return &g_array_index (scene->instances.records, DioInstanceRecord, slot);
}

/* NULL for a dead handle. */
static inline DioEntityRecord *dio_entity_peek (const DioScene *scene, DioEntity entity) {
  DioEntityRecord *found =
      entity.slot < scene->entities.records->len ? dio_scene_entity_at (scene, entity.slot) : NULL;
  return found != NULL && found->record.generation == entity.generation ? found : NULL;
}

static inline DioInstanceRecord *dio_instance_peek (const DioScene *scene, DioInstance instance) {
  DioInstanceRecord *found = instance.slot < scene->instances.records->len
                                 ? dio_scene_instance_at (scene, instance.slot)
                                 : NULL;
  return found != NULL && found->record.generation == instance.generation ? found : NULL;
}

static inline DioEntity dio_scene_entity_handle (const DioScene *scene, guint32 slot) {
  return slot != DIO_NO_SLOT
             ? (DioEntity){ slot, dio_scene_entity_at (scene, slot)->record.generation }
             : (DioEntity){ 0 };
}

static inline DioInstance dio_scene_instance_handle (const DioScene *scene, guint32 slot) {
  return slot != DIO_NO_SLOT
             ? (DioInstance){ slot, dio_scene_instance_at (scene, slot)->record.generation }
             : (DioInstance){ 0 };
}

/* slots.c */
DioSlots dio_slots_new (gsize record_size);
/* A zeroed record in the family of `object`. */
guint32 dio_slots_take (DioScene *scene, DioSlots *slots, DioObject *object);
void dio_slots_release (DioScene *scene, DioSlots *slots, guint32 slot);
/* The slot of one of its instances, whose `next` leads to the others; or DIO_NO_SLOT. */
guint32 dio_scene_get_first_of (const DioScene *scene, const DioObject *object);
/* Empty for a type that was never initialised. */
const DioPool *dio_scene_peek_pool (const DioScene *scene, const DioType *type);
void dio_scene_add_row (DioScene *scene, guint32 slot);
void dio_scene_remove_row (DioScene *scene, guint32 slot);
/* NULL for a type without state. */
void *dio_scene_get_row_state (const DioScene *scene, const DioInstanceRecord *instance);
void dio_pool_clear (gpointer pool);

/* hierarchy.c */
void dio_scene_add_resource (DioScene *scene, DioObject *object);
void dio_scene_remove_instance (DioScene *scene, guint32 slot);
void dio_scene_remove_children (DioScene *scene, guint32 slot);
/* Makes an entity's components and children those of its template. Returns whether its children
 * changed, and adds to `reshaped`, if given, the templates of those that came, went or moved. */
gboolean dio_scene_reconcile (DioScene *scene, guint32 slot, GHashTable *reshaped);
guint32 dio_scene_follow_place (const DioScene *scene, guint32 start, const DioPlace *place);
/* The entity that a place of no levels stands for, or DIO_NO_SLOT. */
guint32 dio_scene_get_origin (const DioScene *scene);
DioPlace *dio_scene_get_place (const DioScene *scene, guint32 slot);
guint32 dio_scene_find_sibling (const DioScene *scene, guint32 entity, const DioObject *component);

/* variants.c */
void dio_scene_doubt_overrides (DioScene *scene, guint32 entity);
void dio_scene_doubt_instance (DioScene *scene, guint32 slot);
/* Gives every doubted instance its current data and links, and finishes those that change. */
void dio_scene_refresh (DioScene *scene);

/* bonds.c */
void dio_scene_bind (DioScene *scene, guint32 slot);
void dio_scene_unbind (DioScene *scene, guint32 slot);
/* For a target that is about to go: its owners are finished, and bound again later. */
void dio_scene_cut_incoming (DioScene *scene, DioRecord *target);

/* lifecycle.c */
/* Undoes `init` of the instance, and first of all that depend on it. They all become pending. */
void dio_scene_finish (DioScene *scene, guint32 slot);
void dio_scene_init_pending (DioScene *scene);

/* world.c */
void dio_scene_reset_transform (DioScene *scene, guint32 slot);
void dio_scene_update_worlds (DioScene *scene);

/* follow.c */
/* Instantiates everything anew, up to but not including `init`. */
void dio_scene_rebuild (DioScene *scene);
/* Initialises what is pending, and tells the listeners. */
void dio_scene_settle (DioScene *scene, const DioSceneChange *change);
void dio_scene_follow (DioDocument *document, const DioChange *change, gpointer scene);
void dio_scene_clear (DioScene *scene);

/* scene.c */
void dio_scene_notify (DioScene *scene, const DioSceneChange *change);

/* input.c */
/* Makes the queued events those of the running frame. */
void dio_scene_take_input (DioScene *scene);

/* problems.c */
void dio_scene_add_trouble (DioScene *scene, guint32 slot, DioSeverity severity,
                            DioProblemKind kind, const char *property, const char *cause);
