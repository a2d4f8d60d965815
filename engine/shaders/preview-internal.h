/* What a NAP application does in C++, as the person has told it to us: values for uniforms, and
 * corrections to the passes. NAP has no place for these, so they lie in a file beside the scene. */
#pragma once

#include "../scene/scene.h"

DIO_BEGIN_PUBLIC

#define DIO_PREVIEW_SUFFIX ".preview"

/* "Uniforms" holds, by a material's ID and then by a uniform's path, an array of numbers. "Passes"
 * holds, by a pass's key, any of "Camera", "Tag", "Output" and "Off". "Order" lists keys. Borrowed
 * until it is read again; NULL if there is none. */
const DioValue *dio_scene_get_preview (DioScene *scene);
/* Why the file could not be read, or NULL. Borrowed likewise. */
const char *dio_scene_get_preview_fault (DioScene *scene);
/* Reads the file again, and brings the materials and the passes up to date. */
void dio_scene_reload_preview (DioScene *scene);
/* Changes the file and then reloads it. `keys` lead to a member, and NULL ends them. It takes
 * `value`; NULL removes the member, and the file goes with the last one. */
gboolean dio_scene_change_preview (DioScene *scene, const char *const *keys, DioValue *value,
                                   GError **error);

DIO_END_PUBLIC
