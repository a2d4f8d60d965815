/* What the editor asks before an edit, beyond the uses in structure/links.h. */
#pragma once

#include "structure/links.h"

DIO_BEGIN_PUBLIC

/* Whether a component may make instances of the template, or of one around it, at run time. */
gboolean dio_template_is_made (const DioObject *entity);
/* The links that will reach these children, or what lies below them, from templates that are
 * spawned or made as agents. `places` holds DioPlaces. The array owns its DioUses. */
GPtrArray *dio_places_list_future_uses (const GPtrArray *places);

DIO_END_PUBLIC
