/* What a property handle stands for. Hold no pointer to a record across a hook, which may add one.
 */
#pragma once

#include "scene/scene-private.h"

/* How a property struct holds a number. */
typedef enum {
  DIO_STORAGE_NONE, /* Not in a way that can be written in place. */
  DIO_STORAGE_FLOAT,
  DIO_STORAGE_DOUBLE,
  DIO_STORAGE_INT,
  DIO_STORAGE_BOOL,
  DIO_STORAGE_BYTE, /* A channel that is 0 to 255 in the file, and 0 to 1 in the struct. */
} DioStorage;

/* Slot 0 is never used, so that it ends a chain. */
struct DioPropertyRecord {
  DioInstance instance; /* Its slot is DIO_NO_SLOT in a free record. */
  DioEntity entity;
  /* A driven value is one of these two. */
  double number;   /* Or NAN. */
  DioValue *value; /* Or NULL. */
  void *address;   /* While `number` is driven: where the instance's own data holds it. */
  double least, most;
  char *path;
  guint32 next;        /* Of the same instance, outer paths first; or the next free one. */
  guint32 next_queued; /* Among those whose instance has to react. */
  guint8 storage;
  guint8 pose_number; /* An index in DioTransformNumbers, or past their end. */
  guint8 live : 1, of_transform : 1;
  guint8 mixed : 1, edited_below : 1; /* The mixer wrote it; the document has changed since. */
  guint8 queued : 1, due : 1; /* A record that is freed stays in the queue, but is no longer due. */
};

#define DIO_PROPERTY_FOREACH(record, scene, instance)                                              \
  for (DioPropertyRecord *record =                                                                 \
           dio_scene_property_at (scene, (instance)->extra ? (instance)->extra->properties : 0);   \
       (record) != NULL; (record) = dio_scene_property_at (scene, (record)->next))

static inline DioPropertyRecord *dio_scene_property_at (const DioScene *scene, guint32 slot) {
  return slot != 0 ? &scene->properties.records[slot] : NULL;
}

/* NULL for a dead handle. */
static inline DioPropertyRecord *dio_property_peek (const DioScene *scene,
                                                    DioPropertyHandle handle) {
  DioPropertyRecord *found =
      handle.slot < scene->properties.length ? dio_scene_property_at (scene, handle.slot) : NULL;
  return found != NULL && DIO_HANDLE_EQUAL (found->instance, handle.instance) ? found : NULL;
}

static inline gboolean dio_record_is_driven (const DioPropertyRecord *record) {
  return record->value != NULL || !isnan (record->number);
}

/* properties.c */
/* Drops its driven value, and leaves the instance's data alone. */
void dio_record_undrive (DioPropertyRecord *record);
void dio_scene_queue_reaction (DioScene *scene, DioPropertyRecord *record);

/* drive.c */
/* With overrides and settings, but nothing driven. The instance keeps it. */
const DioValue *dio_scene_get_value_below (DioScene *scene, DioInstanceRecord *instance);
/* As dio_property_drive (), but no hook runs. `number` is what `value` spells, or NAN. */
gboolean dio_scene_drive (DioScene *scene, DioPropertyRecord *record, const DioValue *value,
                          double number, GError **error);
gboolean dio_data_check_path (const DioData *data, const DioValue *value, const char *path,
                              GError **error);

/* drive-number.c */
/* Finds out how the property lies in `data`, which was decoded from `value`. */
void dio_record_locate (DioScene *scene, DioPropertyRecord *record, const DioValue *value,
                        const DioData *data);
/* Its driven value, which the caller owns. */
DioValue *dio_record_copy_value (const DioPropertyRecord *record);

/* drive-pose.c */
void dio_scene_release_poses (DioScene *scene);
/* Whether a driven pose takes the place of numbers at that property path. */
gboolean dio_instance_is_posed (const DioScene *scene, DioInstance instance, const char *path);
/* Puts those numbers into the instance's `value`, and returns that. */
DioValue *dio_instance_add_driven_pose (const DioScene *scene, DioInstance instance,
                                        DioValue *value);
