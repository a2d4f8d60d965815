/* An object's properties as a tree of fields: all that an inspector needs to draw its rows. */
#pragma once

#include "../structure/place.h"

DIO_BEGIN_PUBLIC

/* A snapshot, which only the engine makes, so members may be added at the end. A vector or a color
 * has a child for each axis or channel, a struct or an embedded object one for each member, an
 * array one for each item. */
typedef struct DioField DioField;
struct DioField {
  char *path;        /* What the edits take. */
  char *label;       /* Translated. */
  const char *blurb; /* Translated, or NULL. */
  DioKind kind;      /* Of the items, for an array. DIO_KIND_ANY where nothing tells. */
  gboolean is_array;
  const DioProperty *property;    /* Range, unit, choices and target. NULL if undescribed. */
  const DioValue *value;          /* With defaults and overrides. It may be of the wrong kind. */
  const DioValue *template_value; /* Without overrides; NULL if the template has no such field. */
  gboolean overridden;            /* By an override of this field, or of one around or inside it. */
  DioObject *overridden_by; /* The outermost scene entry or template that does so. Borrowed. */
  gboolean inferred;        /* The kind is a guess, which dio_object_correct_kind () can fix. */
  gboolean corrected;       /* The kind is the user's correction. */
  gboolean bytes;           /* A color whose channels run from 0 to 255. */
  const char *type_name;    /* Of an embedded object; NULL where it is empty. */
  GPtrArray *children;      /* Of DioField; never NULL. */
};

/* `place` picks an instance of a component, and may be NULL. Type, mID and hidden properties (an
 * entity's components, children and overrides, a scene's entries, a group's lists) are left out.
 * The caller owns the tree. */
DioField *dio_field_new (const DioObject *object, const DioPlace *place);
/* The same for other values of the object, such as dio_instance_read () gives. Takes `value`.
 * Nothing counts as overridden. The caller owns the tree. */
DioField *dio_field_new_take (const DioObject *object, DioValue *value);
/* Frees a tree by its root. */
void dio_field_free (DioField *root);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DioField, dio_field_free)
/* The field at a property path, borrowed from the tree, or NULL. */
const DioField *dio_field_find (const DioField *root, const char *path);
/* The labels along a path: "Position Y" for "Properties/Translate/y". The caller frees it. */
char *dio_object_label_property (const DioObject *object, const char *path);

DIO_END_PUBLIC
