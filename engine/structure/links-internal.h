#pragma once

#include "../document/document.h"

DIO_BEGIN_PUBLIC

/* Whether a link by ID with this target names a component: as it is in its template, and none of
 * its instances. NAP's types and a project's may have such links. `target_type` may be NULL. */
gboolean dio_link_wants_component (const DioDocument *document, const char *target_type);

DIO_END_PUBLIC
