/* Following an instance or an object through edits, undo, redo and changes from outside. */
#pragma once

#include "structure/place.h"

DIO_BEGIN_PUBLIC

typedef struct DioTrail DioTrail;

/* From now on. `object` is a resource, or a component of the instance; either may be NULL. The
 * caller owns the trail. */
DioTrail *dio_trail_new (DioDocument *document, DioObject *object, const DioPlace *place);
void dio_trail_free (DioTrail *trail);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DioTrail, dio_trail_free)

/* Whether the hierarchy may have changed since the trail was made or last followed. */
gboolean dio_trail_has_news (const DioTrail *trail);
/* Gives what the two are now: the object borrowed, and a place below `root` that the caller owns.
 * FALSE if either is gone, or if a changed file does not tell which of equal siblings it is. */
gboolean dio_trail_follow (DioTrail *trail, DioObject *root, DioObject **object, DioPlace **place);

/* A document as it is now, for trails that start in a copy of its text. */
typedef struct DioOrigin DioOrigin;

DioOrigin *dio_origin_new (DioDocument *document);
void dio_origin_free (DioOrigin *origin);
/* As dio_trail_new () at that time, for an object and a place of the copy. */
DioTrail *dio_origin_new_trail (DioOrigin *origin, DioObject *object, const DioPlace *place);

DIO_END_PUBLIC
