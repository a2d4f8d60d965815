/* What an instance has made goes when it is finished. As *spares*, those entities wait for its next
 * `init` instead, which saves making them again if that would give the same ones. */
#pragma once

#include "../scene/runtime.h"

DIO_BEGIN_PUBLIC

/* For `finish`. */
void dio_instance_spare_made (DioScene *scene, DioInstance self);
/* For `init`: in the order in which they were made, and borrowed. Some may be dead. Unless they are
 * taken back, they are killed when it returns. */
const DioEntity *dio_instance_get_spares (const DioScene *scene, DioInstance self, guint *length);
void dio_instance_take_spares (DioScene *scene, DioInstance self);
/* Whether that spawn, which has no name and no settings, would give the entity as it is, apart from
 * its position and rotation. */
gboolean dio_entity_fits_spawn (const DioScene *scene, DioEntity entity, const DioObject *template,
                                const DioSpawn *spawn);

DIO_END_PUBLIC
