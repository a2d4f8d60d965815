/* Lists of actions, as a trigger has them. Actions are embedded in a component, and their links
 * start from its entity. A new kind derives from DIO_ACTION_TYPE_NAME, and has an `act` hook. */
#pragma once

#include "../../types/type.h"

DIO_BEGIN_PUBLIC

#define DIO_ACTION_TYPE_NAME "dio::Action"

/* The rest of the description of a property that is a DioArray of actions. */
#define DIO_ACTIONS                                                                                \
  .kind = DIO_KIND_EMBEDDED, .flags = DIO_PROPERTY_ARRAY | DIO_PROPERTY_LIVE,                      \
  .target = DIO_ACTION_TYPE_NAME

/* Carries out the list at `offset` in the properties of `self`. `other` is the entity that set it
 * off, or { 0 }. For any hook of play but a parallel `update`. */
void dio_run_actions (DioScene *scene, DioInstance self, gsize offset, DioEntity other);
/* For `init`: warns of those in the list `property` that cannot work. */
void dio_check_actions (DioScene *scene, DioInstance self, const char *property,
                        const DioArray *actions);

DIO_END_PUBLIC
