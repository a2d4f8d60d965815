#pragma once

#include "../edits/edits.h"
#include "../scene/scene.h"

DIO_BEGIN_PUBLIC

/* Places each DioEntity of a scene that does not play where it comes to rest, as one edit.
 *
 * While the thread has a current GCancellable, long work fails early with G_IO_ERROR_WOULD_BLOCK.
 * The same call with the same cancellable goes on with it, for which the scene must be unchanged.
 */
gboolean dio_edit_settle (DioScene *scene, const GArray *entities, DioScope scope, GError **error);

DIO_END_PUBLIC
