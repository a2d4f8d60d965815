#pragma once

#include "../structure/place.h"

DIO_BEGIN_PUBLIC

/* Whether a link by ID with this target names a component: as it is in its template, and none of
 * its instances. NAP's types and a project's may have such links. `target_type` may be NULL. */
gboolean dio_link_wants_component (const DioDocument *document, const char *target_type);
/* Where to judge a link of `component` from. That is `from`, unless that starts at a template which
 * the link leads out of. Then it is the same part of the template's first instance in a scene, or
 * NULL if there is none or it does not have this link. The caller owns it. */
DioPlace *dio_link_find_origin (const DioPlace *from, const DioObject *component,
                                const char *property, DioKind kind, const char *text);

DIO_END_PUBLIC
