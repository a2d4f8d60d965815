#pragma once

#include "../scene/scene.h"

DIO_BEGIN_PUBLIC

/* What dio_module_locate () gives for each of its Module resources, whether or not that is built or
 * loaded. The caller frees the array, which owns them. */
GPtrArray *dio_scene_locate_modules (const DioScene *scene);

DIO_END_PUBLIC
