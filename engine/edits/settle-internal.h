#pragma once

#include "../edits/edits.h"
#include "../scene/scene.h"

DIO_BEGIN_PUBLIC

/* Places each DioEntity of a scene that does not play where it comes to rest, as one edit. */
gboolean dio_edit_settle (DioScene *scene, const GArray *entities, DioScope scope, GError **error);

DIO_END_PUBLIC
