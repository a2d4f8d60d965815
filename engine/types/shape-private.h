/* Walks a value together with its description. */
#pragma once

#include "types/data-private.h"

typedef struct {
  const DioValue *value;       /* NULL where the file leaves it out. */
  const DioProperty *property; /* NULL if undescribed. An axis or a channel has its whole's. */
  DioKind kind;                /* Of the items, for an array; DIO_KIND_ANY if undescribed. */
  gboolean is_array;
  const DioType *type;  /* The value's own, if it is an object of a known type. */
  gboolean in_embedded; /* The way here led into an embedded object. */
  gboolean is_root;
  const DioTypeSet *types; /* For the objects in it. */
} DioShape;

/* For a value of the same type as `like`, which may be NULL. */
DioShape dio_shape_of_object (const DioValue *value, const DioData *like);
/* `key` is a member's name or an item's index. Given `child`, that value is not looked up. */
DioShape dio_shape_enter (const DioShape *shape, const char *key, const DioValue *child);
DioShape dio_shape_walk (const DioShape *shape, const char *path);
/* The described members of a struct or an object by index, and then NULL. */
const DioProperty *dio_shape_get_member (const DioShape *shape, guint index);

/* Respells the numbers in `value`, which is to take the place of `shape`, as whole or as fractions:
 * by the description, or else as those that they replace. */
void dio_shape_conform (const DioShape *shape, DioValue *value);
/* Adds the defaults that `shape->value` leaves out, and drops repeated keys. The value is changed,
 * so it must be the caller's own. */
void dio_shape_complete (const DioShape *shape);
/* Likewise puts described members in the order of their description, before the others, and spells
 * described numbers as their kind. */
void dio_shape_tidy (const DioShape *shape);

/* With Type, mID and all properties that are not sparse. The caller owns it. */
DioValue *dio_type_new_value (const DioType *type, const char *id);
