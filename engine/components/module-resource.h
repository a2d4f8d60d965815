/* The modules that a project names, each with a resource of this type. Nothing here loads one. */
#pragma once

#include "../document/document.h"

DIO_BEGIN_PUBLIC

#define DIO_MODULE_TYPE_NAME "dio::Module"

/* The real paths of the named modules that exist but are not loaded, each once.
 * The caller frees the array, which owns them. */
GPtrArray *dio_scene_list_wanted_modules (const DioScene *scene);

DIO_END_PUBLIC
