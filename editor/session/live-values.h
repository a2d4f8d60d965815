/* The values of a playing scene's instances as a person expects them. A transform's are the pose
 * that its entity has now. A path in a link means what it meant in the document, though the running
 * scene counts equal siblings anew after each kill. */
#pragma once

#include <diorama.h>

/* The instance of a component on `entity`, or of a resource. { 0 } if there is none. */
DioInstance dio_live_find (const DioScene *scene, const DioObject *object, DioEntity entity);
/* The entity or the component that a link reaches, borrowed, or NULL. */
DioObject *dio_live_get_target (const DioScene *scene, const DioLink *link);
/* What a link's text reaches in the scene's document, as dio_link_resolve (). `owner` may be NULL.
 */
DioObject *dio_live_resolve (const DioScene *scene, const DioPlace *owner, DioKind kind,
                             const char *text, DioPlace **place);
/* Both as dio_instance_read (). The second leaves a transform's numbers as they were set. */
DioValue *dio_live_read (const DioScene *scene, DioInstance instance);
DioValue *dio_live_read_own (const DioScene *scene, DioInstance instance);
/* As dio_instance_set (), but the rest of a pose stays where play has taken it. */
gboolean dio_live_set (DioScene *scene, DioInstance instance, const char *property,
                       const DioValue *value, GError **error);
