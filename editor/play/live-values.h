/* The values of a playing scene's instances as a person expects them: a transform's are the pose
 * that its entity has now. */
#pragma once

#include <diorama.h>

G_BEGIN_DECLS

/* The instance of a component on `entity`, or of a resource. { 0 } if there is none. */
DioInstance dio_live_find (const DioScene *scene, const DioObject *object, DioEntity entity);
/* As dio_instance_read (). */
DioValue *dio_live_read (const DioScene *scene, DioInstance instance);
/* As dio_instance_set (), but the rest of a pose stays where play has taken it. */
gboolean dio_live_set (DioScene *scene, DioInstance instance, const char *property,
                       const DioValue *value, GError **error);

G_END_DECLS
