/* The overrides in a document, and the values that they give an instance. */
#pragma once

#include "../structure/place.h"

DIO_BEGIN_PUBLIC

/* One overridden property, as it stood when it was listed. Only the engine makes these, so members
 * may be added at the end. */
typedef struct {
  DioObject *holder;       /* The scene entry or the template that holds it. Referenced. */
  DioObject *value_object; /* Identifies it to the edits. Referenced. */
  char *target;            /* The path from the holder's entity to the component. */
  char *property;
  DioValue *value;
  DioObject *component; /* Referenced. NULL for an orphan. */
  DioPlace *place;      /* The instance, from the scene or the holding template. NULL likewise. */
} DioOverride;

/* The caller owns it. NULL unless the object is alive and the value of an override. */
DioOverride *dio_override_new (const DioObject *value_object);
void dio_override_free (DioOverride *override);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DioOverride, dio_override_free)
/* The value objects of all overrides: the orphans, and then the rest, each in file order. It is far
 * quicker than listing the overrides. The caller frees the array, but not the objects. */
GPtrArray *dio_document_list_override_values (DioDocument *document);

/* These arrays own their DioOverrides. */
GPtrArray *dio_document_list_overrides (DioDocument *document);
/* Those that reach one component of an instance, or with NULL any of its components. The innermost
 * come first, so a later one wins. The caller owns the array. */
GPtrArray *dio_place_list_overrides (const DioPlace *place, const DioObject *component);

/* An object's properties with defaults filled in and, for a component at `place`, overrides
 * applied. It reads the same however the file orders
 * members and spells numbers. `place` may be NULL. The caller owns the value. */
DioValue *dio_object_read_effective (const DioObject *object, const DioPlace *place);

DIO_END_PUBLIC
