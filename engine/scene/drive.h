/* Driven values: a layer above an instance's template and overrides, which is never saved.
 *
 * A driven value stays until it is released, also while the document is edited beneath it. It goes
 * with its instance, and when an edit leaves no such property or the value no longer fits. When an
 * edit moves the items of an array, handles and driven values follow them.
 *
 * Driving can be read back at once. The instance then reacts as `changed` in DioType describes,
 * unless the value is the one that it had; a transform moves its entity even then. In `finish` and
 * a parallel `update`, and at times in `destroy`, driving and releasing wait for the end of the
 * frame, return TRUE and log a failure. */
#pragma once

#include "../scene/scene.h"

DIO_BEGIN_PUBLIC

/* One property path of one component or resource. It needs no freeing, and is dead once `instance`
 * is, or an edit has removed or replaced its array item. The functions here accept a dead one, and
 * then do nothing. { 0 } is dead. */
typedef struct {
  DioInstance instance;
  guint32 slot;
} DioPropertyHandle;

/* The handle for a path such as "Color/Values/0", which is the same each time. Not in a parallel
 * `update`: resolve in `start`, and keep the handle. */
DioPropertyHandle dio_instance_resolve (DioScene *scene, DioInstance instance, const char *property,
                                        GError **error);
/* Borrowed until the instance goes or the document changes; NULL for a dead handle. */
const char *dio_property_get_path (const DioScene *scene, DioPropertyHandle handle);

/* Drives it with any value, which is copied and replaces what was driven inside the property. A
 * wrong value or a link that does not resolve is an error, and changes nothing. */
gboolean dio_property_drive (DioScene *scene, DioPropertyHandle handle, const DioValue *value,
                             GError **error);
/* The fast way for a number, an axis, a channel, a switch (on from 0.5) or the index of a choice.
 * The number is in the file's units, and is clamped and rounded to what the property allows.
 * Outside hooks the instance reacts at the next frame; to draw before that, call
 * dio_scene_apply_poses (). FALSE, without a change, for another kind of property, a number that is
 * not finite, or a dead handle. */
gboolean dio_property_drive_number (DioScene *scene, DioPropertyHandle handle, double number);

/* Drops what is driven at the property or inside it, so that the layer below shows again. A value
 * that is driven around it, such as the whole vector of an axis, stays. */
void dio_property_release (DioScene *scene, DioPropertyHandle handle);
/* The same for every property. What was spawned stays, with the settings that it was given. */
void dio_scene_release_all (DioScene *scene);

/* Whether a value is driven at the property, inside it or around it. */
gboolean dio_property_is_driven (const DioScene *scene, DioPropertyHandle handle);
/* The DioPropertyHandle of each driven value, in no order. The caller frees the array. */
GArray *dio_scene_list_driven (const DioScene *scene);

DIO_END_PUBLIC
