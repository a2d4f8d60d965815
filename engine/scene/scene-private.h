/* Entities and instances live in arrays and refer to each other by slot. Hold no pointer to a
 * record across a call that may add one, as every hook but `finish` may. */
#pragma once

#include "scene/drive.h"
#include "scene/find.h"
#include "scene/host.h"
#include "scene/input.h"
#include "scene/runtime.h"
#include "scene/scene.h"
#include "scene/transform-internal.h"
#include "structure/structure-private.h"
#include "types/arrays-private.h"
#include "types/numbers-internal.h"
#include "types/workers-private.h"

#define DIO_NO_SLOT G_MAXUINT32
#define DIO_ROOT_SLOT 0
/* Slots are flagged in blocks as well, so that a search skips what did not change. */
#define DIO_BLOCK_SLOTS 64U

/* A link as it resolved for one instance, and a node in its target's list of incoming links. */
typedef struct DioResolvedLink DioResolvedLink;
struct DioResolvedLink {
  DioResolvedLink *previous, *next;
  const char *text; /* In the owner's data. */
  char *path;
  DioObject *template;             /* What a resource link to an entity names. Borrowed. */
  guint32 owner, instance, entity; /* Of the last two, at most one is a slot. */
  guint8 kind;
  guint8 broken : 1, owns_path : 1, weak : 1;
  guint8 shared : 1; /* Then `owner` is its index in a DioSharedLinks. */
};

/* The links of all instances of one component that have its own data, if all lead to resources. */
typedef struct {
  DioObject *object;
  const DioData *data;
  guint n_users, length;
  guint epoch; /* The scene's, when they were last found to hold; or 0. */
  DioResolvedLink links[];
} DioSharedLinks;

/* One of a holder's override sets, as it applies to one component instance. */
typedef struct {
  guint32 entity; /* The holder's instance. */
  guint32 level;  /* Its depth when it was attached. */
  guint32 set;
  DioObject *holder; /* Its entry, its template or a base of that. */
} DioAttachment;

/* What entity and instance records begin with. */
typedef struct {
  guint32 generation;
  guint32 previous, next; /* Among the instances of `object`. `next` also chains free slots. */
  DioObject *object;      /* NULL in a free slot, and in the root. */
  DioResolvedLink *incoming;
} DioRecord;

/* The parts of a pose that the entity's transform leaves alone. */
typedef enum {
  DIO_PIN_POSITION = 1 << 0,
  DIO_PIN_ROTATION = 1 << 1,
  DIO_PIN_SCALE = 1 << 2,
  DIO_PIN_ALL = DIO_PIN_POSITION | DIO_PIN_ROTATION | DIO_PIN_SCALE,
} DioPins;

/* What few entities have. */
typedef struct {
  char *name;
  DioInstance maker;
  gint64 number;
  float scale[3]; /* Multiplies the authored one. */
} DioEntityExtra;

typedef struct {
  DioRecord record;
  guint32 parent, position, depth;
  guint32 authored_position; /* DIO_NO_SLOT if it was spawned or moved here. */
  guint32 n_children, n_components;
  guint32 n_authored; /* The first children mirror the template, until the scene diverges. */
  guint32 capacity;   /* Of `children`. */
  guint32 first_hole; /* 1 more than the position of the first child that has left, or 0. */
  guint32 ordinal;    /* Among siblings of its template, if the parent is `counted`. */
  guint32 birth;      /* The scene's `round` when it was spawned; 0 if it was authored. */
  guint pins : 3;
  guint driven : 3; /* See drive-pose-internal.h. */
  guint overrides_stale : 1, reshaped : 1, counted : 1, repeats : 1;
  guint overrides_itself : 1; /* Its template has overrides of its own components. */
  guint dying : 1, disabled : 1, inactive : 1;
  guint8 travels;    /* Its entry in `remainders` counts. */
  guint32 *children; /* DIO_NO_SLOT where the template has no child. */
  guint32 *components;
  DioObject *entry; /* For a child of the root. Referenced. */
  GArray *patched;  /* The DioInstances that its overrides reach, or NULL. */
  DioEntityExtra *extra;
} DioEntityRecord;

typedef enum {
  DIO_STATUS_PENDING,
  DIO_STATUS_LISTED,  /* Among those that are being initialised now. */
  DIO_STATUS_WAITING, /* For its dependencies to be initialised. */
  DIO_STATUS_READY,
  DIO_STATUS_FINISHING, /* Waiting for its dependants to be finished. */
  DIO_STATUS_FAILED,
} DioStatus;

/* What few instances have. Any member may be NULL. */
typedef struct {
  char *name;
  DioValue *value;       /* Its whole value below the driven layer. */
  gboolean has_settings; /* `value` holds what it was spawned or added with. */
  guint32 properties;    /* The first of its DioPropertyRecords, or 0. */
  guint32 lost;          /* Likewise, of those whose item is gone. */
  DioData *data_below;   /* Set while anything is driven: `data` is then the instance's own. */
  DioData *first_data;   /* What `init` was given, if `data` has been replaced since. */
  DioData *told_data;    /* What `changed` was last given. */
  GArray *made;          /* The DioEntities that go when it is finished. */
  GArray *spares;        /* Those of them that wait for its next `init`. */
  GPtrArray *troubles;   /* Of DioProblem, from `init`. */
} DioInstanceExtra;

typedef struct {
  DioRecord record;
  guint32 entity, row;
  guint32 n_links;
  guint status : 3;
  guint stale : 1; /* Its data or its links may be out of date. */
  guint awaits_start : 1, started : 1, disabled : 1, doomed : 1, troubled : 1;
  guint put_off : 1, demanded : 1; /* See demand-internal.h. */
  DioData *data;                   /* With overrides. NULL until it is first refreshed. */
  guint64 data_key;                /* Identifies the data that went into `data`. */
  DioResolvedLink *links;
  GArray *attachments; /* Or NULL. */
  DioInstanceExtra *extra;
} DioInstanceRecord;

typedef struct {
  char *records;
  gsize record_size;
  guint32 length, capacity, first_free, n_taken;
} DioSlots;

/* When each slot last changed, and the latest of each block. */
typedef struct {
  guint64 *slots, *blocks;
  guint32 capacity;
} DioStamps;

/* What a component looks for among its siblings. */
typedef enum {
  DIO_SURVEY_DEPENDANTS,
  DIO_SURVEY_DEPENDENCIES,
  DIO_SURVEY_COMPLETE,
  DIO_N_SURVEYS,
} DioSurvey;

/* The initialised instances of one type, the active ones first. */
typedef struct {
  guint length, n_active, capacity;
  gboolean has_twins; /* Two of them have shared an entity, so threads could race. */
  char *states;
  const void **properties;
  DioEntity *entities;
  DioInstance *instances;
  double seconds;
  GArray *pending;     /* While initialising: the slots of this type that are to be. Or NULL. */
  gboolean has_waited; /* Likewise: those of the types in its `after` have been seen to. */
  struct {
    guint32 entity;
    guint64 round;
  } surveys[DIO_N_SURVEYS]; /* The latest of each kind; see lifecycle.c. */
} DioPool;

/* The instances of one object. */
typedef struct {
  DioObject *object; /* Referenced while it has any. */
  guint32 first, length;
  DioSharedLinks *links; /* The latest, while any instance has them. */
  gboolean recounted;
} DioFamily;

typedef struct {
  float m[16];
} DioMatrix;

/* By entity slot. A free slot stands still below the root. */
typedef struct {
  guint32 capacity;
  DioPose *poses;
  double (*remainders)[3]; /* Of the way travelled: what the translation's floats cannot hold. */
  DioMatrix *worlds;
  guint32 *parents; /* As in the records, but dense. */
  guint8 *moved, *moved_blocks;
  guint8 any_moved;
  DioStamps stamps;
} DioTransforms;

/* Something that a hook asked for, and that has to wait. */
typedef struct DioRequest DioRequest;
struct DioRequest {
  void (*run) (DioScene *scene, const DioRequest *request);
  DioEntity entity, other;
  DioInstance instance;
  guint number;
  gpointer payload;
  GDestroyNotify free_payload;
};

typedef struct DioPropertyRecord DioPropertyRecord;

/* What property handles stand for. */
typedef struct {
  DioPropertyRecord *records;
  guint32 length, capacity, first_free;
  guint32 first_queued, last_queued;
  double unread; /* Takes the numbers of described properties, which no struct holds. */
} DioProperties;

/* The addresses that dio_scene_set_data () was given, which tell the module that called it. */
typedef struct {
  GQuark quark;
  guintptr key, destroy;
} DioDataOwner;

typedef struct DioPatching DioPatching;
typedef struct DioSceneFiles DioSceneFiles;

struct DioScene {
  DioDocument *document;
  DioObject *wanted; /* NULL for the document's first scene. Referenced. */
  DioObject *object; /* Referenced; may be NULL. */
  gboolean over_limit, had_loops;
  guint loop_serial, base_serial;
  gboolean strict;   /* The first failed `init` stops the rest. */
  gboolean diverged; /* The authored tree has been changed, so it cannot follow an edit. */

  DioSlots entities, instances;
  guint n_entities, n_spawned;
  GArray *families;                 /* By the object's index. */
  GArray *pools;                    /* By the type's index. */
  GPtrArray *types, *earlier_types; /* Those that have had instances, and that list as it was. */
  GPtrArray *running; /* The types with a pool and a hook for each frame; NULL if unknown. */
  DioTransforms transforms;
  DioProperties properties;
  DioStamps content;
  guint epoch;            /* Grows whenever the document has changed. */
  DioPatching *patching;  /* What is kept from one spawn to the next, or NULL. */
  GHashTable *prototypes; /* For each type that was added at run time, an object of defaults. */
  GHashTable *ranges;     /* For each type name that was searched by range, its points. */
  DioSceneFiles *files;

  /* Work that is still to do. Slots in these may have been freed since. */
  GArray *stale_holders, *stale_instances, *pending, *unstarted;
  GArray *requests;            /* Of DioRequest, for the end of the frame. */
  GPtrArray *retired;          /* Replaced DioData, which a running hook may still be reading. */
  GArray *killed, *removed;    /* DioEntity; DioInstance. */
  GArray *holed, *reshaped;    /* Of DioEntity: parents to compact, and to tell listeners of. */
  GArray *finishing, *waiting; /* Stacks, kept because they are needed so often. */
  GArray *untyped;             /* Likewise: the pending instances of unknown types. */
  GPtrArray *pending_types;
  GPtrArray *recounted;   /* Templates that gained or lost an instance. Referenced. */
  GHashTable *troubled;   /* The slots of the instances that may have problems. */
  GHashTable *located;    /* See host.c. For each object, a DioProblem with its line. */
  GHashTable *loose;      /* Outside play, the slots of spawned instances with a loose link. */
  GHashTable *complained; /* The links of spawned entities that were logged as broken. */
  DioSameEnds root_same;  /* Of the root's children, since the listeners last heard. */
  gboolean has_news;      /* For the listeners. */

  guint n_busy;          /* Hooks may be running, so requests wait. */
  guint n_frozen;        /* Even new records have to wait. */
  gboolean in_parallel;  /* Other threads may be running hooks. */
  gboolean has_unborn;   /* Something was spawned in this `round`. */
  gboolean initialising; /* An `init` may be running. */
  gboolean init_failed;  /* One has, in this `init_round`. */
  gboolean sparing;      /* Finishing a component leaves alone what merely links to it. */
  guint32 round;         /* Grows whenever what was spawned is about to be initialised. */
  guint64 init_round;    /* Grows whenever the pending instances are initialised. */

  gboolean playing;
  DioSum time;
  guint64 content_serial, motion_serial, activity_serial;
  GArray *queued_input, *input;
  guint64 n_frames; /* With the running one. */
  GHashTable *keys_down;
  float picture[2]; /* Zero until the host has told its size. */
  GHookList listeners;

  DioLogFunc log;
  gpointer log_data;
  gboolean timing;
  double world_seconds;
  DioPermissions permissions;
  guint n_threads;
  GData *data;
  GArray *data_owners;
  GPtrArray *earlier_code; /* The replaced DioCodes to which its states may still lead. */
};

static inline DioEntityRecord *dio_scene_entity_at (const DioScene *scene, guint32 slot) {
  return (DioEntityRecord *) scene->entities.records + slot;
}

static inline DioInstanceRecord *dio_scene_instance_at (const DioScene *scene, guint32 slot) {
  return (DioInstanceRecord *) scene->instances.records + slot;
}

/* NULL for a dead handle. */
static inline DioEntityRecord *dio_entity_peek (const DioScene *scene, DioEntity entity) {
  DioEntityRecord *found =
      entity.slot < scene->entities.length ? dio_scene_entity_at (scene, entity.slot) : NULL;
  return found != NULL && found->record.generation == entity.generation ? found : NULL;
}

static inline DioInstanceRecord *dio_instance_peek (const DioScene *scene, DioInstance instance) {
  DioInstanceRecord *found =
      instance.slot < scene->instances.length ? dio_scene_instance_at (scene, instance.slot) : NULL;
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

/* Whether a component is of that type, or of an unknown one with that name. */
static inline gboolean dio_record_is_a (const DioInstanceRecord *instance, const char *type_name) {
  const DioData *data = instance->record.object->data;
  return data->type != NULL ? dio_type_is_a (data->type, type_name)
                            : g_str_equal (data->type_name, type_name);
}

static inline gboolean dio_record_has_driven (const DioInstanceRecord *instance) {
  return instance->extra != NULL && instance->extra->data_below != NULL;
}

/* slots.c */
void dio_slots_reserve (DioSlots *slots, guint32 capacity);
/* A zeroed record in the family of `object`. */
guint32 dio_slots_take (DioScene *scene, DioSlots *slots, DioObject *object);
void dio_slots_release (DioScene *scene, DioSlots *slots, guint32 slot);
/* NULL for the object of a component that was added at run time, which is in no document. */
DioFamily *dio_scene_find_family (DioScene *scene, const DioObject *object);
/* The slot of one of its instances, whose `next` leads to the others; or DIO_NO_SLOT. */
guint32 dio_scene_get_first_of (const DioScene *scene, const DioObject *object);
guint32 dio_scene_count_of (const DioScene *scene, const DioObject *object);
DioEntityExtra *dio_entity_ensure_extra (DioEntityRecord *entity);
DioInstanceExtra *dio_instance_ensure_extra (DioInstanceRecord *instance);

/* stamps.c */
void dio_stamps_grow (DioStamps *stamps, guint32 capacity);
void dio_stamps_clear (DioStamps *stamps);
void dio_scene_stamp_instance (DioScene *scene, guint32 slot);

static inline void dio_stamps_set (DioStamps *stamps, guint32 slot, guint64 serial) {
  stamps->slots[slot] = stamps->blocks[slot / DIO_BLOCK_SLOTS] = serial;
}

/* pools.c */
/* When it gets its first instance. */
void dio_scene_note_type (DioScene *scene, const DioType *type);
/* Empty for a type that was never initialised. */
const DioPool *dio_scene_peek_pool (const DioScene *scene, const DioType *type);
DioPool *dio_scene_get_pool (DioScene *scene, const DioType *type);
void dio_pool_reserve (DioPool *pool, const DioType *type, guint capacity);
/* The new row is not active. Room for it has been reserved. */
void dio_scene_add_row (DioScene *scene, guint32 slot);
void dio_scene_remove_row (DioScene *scene, guint32 slot);
/* Returns whether that changed anything. */
gboolean dio_scene_activate_row (DioScene *scene, guint32 slot, gboolean active);
/* NULL for a type without state. */
void *dio_scene_get_row_state (const DioScene *scene, const DioInstanceRecord *instance);
DioSpan dio_pool_get_span (const DioPool *pool, const DioType *type, guint first, guint length);
void dio_pool_clear (gpointer pool);

/* hierarchy.c */
/* It is pending, and has no data until the next refresh. `entity` is DIO_NO_SLOT for a resource. */
guint32 dio_scene_add_instance (DioScene *scene, DioObject *object, guint32 entity);
void dio_scene_remove_instance (DioScene *scene, guint32 slot);
/* With its subtree, but not yet among its parent's children. DIO_NO_SLOT past the limits. */
guint32 dio_scene_add_entity (DioScene *scene, guint32 parent, DioObject *template,
                              DioObject *entry, guint32 birth);
/* With its subtree. The caller takes it from its parent's children. */
void dio_scene_remove_entity (DioScene *scene, guint32 slot);
void dio_scene_remove_children (DioScene *scene, guint32 slot);
/* Makes an entity's components and authored children those of its template. Returns whether its
 * children changed, and adds to `reshaped`, if given, the templates of those that came, went or
 * moved, and the inherited components that came. */
gboolean dio_scene_reconcile (DioScene *scene, guint32 slot, GHashTable *reshaped);

/* children.c */
void dio_scene_note_reshaped (DioScene *scene, guint32 slot);
void dio_scene_append_child (DioScene *scene, guint32 parent, guint32 child);
/* Leaves a hole among its siblings. Holes are closed all at once, before a frame or an edit and
 * when a position is asked for, so that many kills cost no more than one. */
void dio_scene_take_child (DioScene *scene, guint32 child);
void dio_scene_close_holes (const DioScene *scene);
/* Brings the `ordinal` and `repeats` of its children up to date. */
void dio_scene_count_children (const DioScene *scene, guint32 parent);
/* The `index`-th living child of that template, or with DIO_END the only one; or DIO_NO_SLOT. */
guint32 dio_scene_find_child (const DioScene *scene, guint32 parent, const DioObject *template,
                              guint index);

/* paths.c */
guint32 dio_scene_follow_place (const DioScene *scene, guint32 start, const DioPlace *place);
/* The entity that a place of no levels stands for, or DIO_NO_SLOT. */
guint32 dio_scene_get_origin (const DioScene *scene);
DioPlace *dio_scene_get_place (const DioScene *scene, guint32 slot);
guint32 dio_scene_find_sibling (const DioScene *scene, guint32 entity, const DioObject *component);
/* Follows a path through the tree as it is now, to an entity or, with `to_component`, an instance.
 * DIO_NO_SLOT if there is none. */
guint32 dio_scene_walk (const DioScene *scene, guint32 start, const char *path,
                        gboolean to_component, GError **error);
/* The same for a component or entity link of `owner`. One that is `authored` means the instances
 * that the document lists, whatever has been spawned or killed beside them. The link `is_loose` if
 * it may reach something else once more is spawned, or less. */
guint32 dio_scene_walk_link (const DioScene *scene, guint32 owner, DioKind kind, const char *text,
                             gboolean authored, gboolean *is_loose);

/* patching.c */
void dio_scene_doubt_overrides (DioScene *scene, guint32 entity);
void dio_scene_doubt_instance (DioScene *scene, guint32 slot);
/* Gives every doubted instance its current data and links, and finishes those that change. */
void dio_scene_refresh (DioScene *scene);
/* Finishes those whose `init` has checked a property path against the instance's value. */
void dio_scene_finish_path_owners (DioScene *scene, const DioInstanceRecord *instance);
/* What refreshing has worked out holds only until the document changes. */
void dio_scene_forget_patching (DioScene *scene);
/* With defaults and overrides, but without settings and driven values. The caller owns it. */
DioValue *dio_scene_read_patched (const DioScene *scene, const DioInstanceRecord *instance);

/* links.c */
void dio_scene_bind (DioScene *scene, guint32 slot);
/* The slots of the instances that have a link: the first after DIO_NO_SLOT, and that at the end. */
guint32 dio_resolved_link_get_next_owner (const DioScene *scene, const DioResolvedLink *link,
                                          guint32 previous);
#define DIO_OWNER_FOREACH(owner, scene, link)                                                      \
  for (guint32 owner = DIO_NO_SLOT;                                                                \
       ((owner) = dio_resolved_link_get_next_owner (scene, link, owner)) != DIO_NO_SLOT;)
/* Binds the links of `data`, which is about to replace the instance's. Those outside `property`
 * keep their targets, as all do if it is NULL. */
void dio_scene_rebind (DioScene *scene, guint32 slot, const DioData *data, const char *property);
/* The same for a value that is given at run time, whose links mean the tree as it is now. If one
 * does not resolve, nothing changes. */
gboolean dio_scene_bind_given (DioScene *scene, guint32 slot, const DioData *data,
                               const char *property, GError **error);
void dio_scene_unbind (DioScene *scene, guint32 slot);
/* Resolves the loose links again, so that what they reach does not depend on the order in which
 * agents were made, nor on the edits that led here. In play, a link keeps its target. */
void dio_scene_rebind_loose (DioScene *scene);
/* For a target that is about to go. Its owners are finished, and bound again later; or, while the
 * scene is sparing, left with an empty link. */
void dio_scene_cut_incoming (DioScene *scene, DioRecord *target);

/* lifecycle.c */
/* Undoes `init` of the instance, and first of all that depend on it. They all become pending. */
void dio_scene_finish (DioScene *scene, guint32 slot);
void dio_scene_init_pending (DioScene *scene);
/* Whether the first has to have the second on its entity. */
gboolean dio_record_needs (const DioInstanceRecord *instance, const DioInstanceRecord *sibling);

/* activity.c */
/* Puts an initialised instance in its type's span or takes it out, as it is enabled. */
void dio_scene_update_activity (DioScene *scene, guint32 slot);
/* The same for all below an entity that was enabled, disabled or moved. */
void dio_scene_spread_activity (DioScene *scene, guint32 entity);
void dio_scene_start_pending (DioScene *scene);
/* Runs its `destroy` if it has started. */
void dio_scene_stop_instance (DioScene *scene, guint32 slot);

/* requests.c */
/* Carries it out now if no hook is running, and otherwise at the end of the frame. */
void dio_scene_request (DioScene *scene, const DioRequest *request);
/* Carries it out now, also in a hook, unless other threads may be running. */
void dio_scene_run_request (DioScene *scene, const DioRequest *request);
/* This thread's requests go to `outbox` until it is set to NULL. */
void dio_set_outbox (GArray *outbox);
GArray *dio_requests_new (void);
void dio_requests_drop (GArray *requests);
/* Carries out all that is waiting, moves what moved, and tells the listeners if there is news. It
 * does nothing while the scene is busy. */
void dio_scene_settle (DioScene *scene, gboolean reset);

/* kill.c */
void dio_scene_remove_killed (DioScene *scene);
/* Has what an instance made killed. */
void dio_scene_kill_made (DioScene *scene, DioInstanceRecord *maker);
/* The same for what it has spared, and not taken back. */
void dio_scene_kill_spares (DioScene *scene, DioInstanceRecord *maker);

/* properties.c */
void dio_scene_free_properties (DioScene *scene, DioInstanceExtra *extra);
/* Makes the instance's handles follow their array items after an edit. `before` is the value that
 * lay below the driven layer. */
void dio_scene_follow_items (DioScene *scene, DioInstanceRecord *instance, const DioValue *before);
/* Whether a driven value overlaps that property path. */
gboolean dio_scene_is_driven (const DioScene *scene, const DioInstanceRecord *instance,
                              const char *path);
/* Lets the instances whose values were driven or released react. */
void dio_scene_run_reactions (DioScene *scene);

/* drive-number.c */
/* For an instance whose data the next `init` will be given. */
void dio_scene_forget_addresses (DioScene *scene, const DioInstanceRecord *instance);

/* drive.c */
/* For an instance that has just been made. A setting lies below the driven layer. */
gboolean dio_scene_apply_setting (DioScene *scene, guint32 slot, const DioSetting *setting,
                                  GError **error);
/* Lays a finished instance's driven values over new data, and drops those that no longer fit. */
void dio_scene_drive_anew (DioScene *scene, DioInstanceRecord *instance, const DioData *below);
/* The document does not know who refers to an ID by a driven value. */
void dio_scene_doubt_driven_links (DioScene *scene);
/* Keeps the values of a subtree that is about to leave the holders of its overrides. */
void dio_scene_detach_values (DioScene *scene, guint32 entity);

/* world.c */
void dio_transforms_reserve (DioTransforms *transforms, guint32 capacity);
void dio_scene_add_transform (DioScene *scene, guint32 slot, guint32 parent);
void dio_scene_remove_transform (DioScene *scene, guint32 slot);
void dio_transforms_clear (DioTransforms *transforms);
void dio_scene_update_worlds (DioScene *scene);

/* Threads may mark different entities at the same time. */
static inline void dio_transforms_mark (DioTransforms *transforms, guint32 slot) {
  transforms->moved[slot] = TRUE;
  guint8 *block = &transforms->moved_blocks[slot / DIO_BLOCK_SLOTS];
  if (!__atomic_load_n (block, __ATOMIC_RELAXED)) {
    __atomic_store_n (block, TRUE, __ATOMIC_RELAXED);
    if (!__atomic_load_n (&transforms->any_moved, __ATOMIC_RELAXED))
      __atomic_store_n (&transforms->any_moved, TRUE, __ATOMIC_RELAXED);
  }
}

/* follow.c */
/* Instantiates everything anew, up to but not including `init`. */
void dio_scene_rebuild (DioScene *scene);
void dio_scene_follow (DioDocument *document, const DioChange *change, gpointer scene);
void dio_scene_clear (DioScene *scene);

/* new-code.c */
/* For a document that is following modules. */
void dio_scene_follow_code (DioScene *scene);

/* files.c */
DioSceneFiles *dio_scene_files_new (void);
void dio_scene_files_free (DioSceneFiles *files);
/* For an instance that is finished. What it has read stays until the scene has settled. */
void dio_scene_leave_readings (DioScene *scene, guint32 slot);
void dio_scene_drop_unread (DioScene *scene);

/* input.c */
/* Makes the queued events those of the running frame. */
void dio_scene_take_input (DioScene *scene);

/* validate.c */
/* Meson's option "validate". The code is compiled either way, so that it stays up to date. */
#ifndef DIO_VALIDATES
#define DIO_VALIDATES FALSE
#endif
/* Aborts if the tables of a settled scene disagree. `reset`: it was just instantiated anew. */
void dio_scene_validate (const DioScene *scene, gboolean reset);

/* problems.c */
/* As dio_scene_list_problems (). A load does not look `ahead`: to what NAP would say, or to the
 * links that will fail once something is spawned. */
GPtrArray *dio_scene_gather_problems (DioScene *scene, gboolean ahead);
void dio_scene_suspect (DioScene *scene, guint32 slot);
void dio_scene_add_trouble (DioScene *scene, guint32 slot, DioSeverity severity,
                            DioProblemKind kind, const char *property, const char *cause);
