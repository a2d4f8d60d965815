/* A mesh, an image, a model or a material that nothing uses reads no file until it is demanded. */
#pragma once

#include "../scene/scene.h"

DIO_BEGIN_PUBLIC

/* For the start of such a resource's `init`, which then succeeds at once if this returns TRUE. It
 * is run again, on the same state, when the resource is demanded. If `property` is not NULL, the
 * file `written` is still looked for, so that a missing one is a problem. */
gboolean dio_instance_put_off (DioScene *scene, DioInstance self, const char *property,
                               const char *written);
/* Completes an `init` that was put off. The getters of meshes, images and surfaces call it, and so
 * does the scene for what a new link reaches. */
void dio_instance_demand (const DioScene *scene, DioInstance instance);
/* The same for every resource, so that a broken file is a problem too. */
void dio_scene_demand_all (DioScene *scene);

DIO_END_PUBLIC
