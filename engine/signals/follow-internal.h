#pragma once

#include "../edits/edits.h"

DIO_BEGIN_PUBLIC

/* As dio_edit_bind (), but to a parameter, whose value replaces or `multiplies` that of the
 * property. If `*parameter` is NULL, it gets a new one that leaves the property as it is. */
gboolean dio_edit_follow_parameter (DioDocument *document, DioObject *scene,
                                    const DioSubject *subject, const char *property,
                                    DioObject **parameter, gboolean multiplies, GError **error);

DIO_END_PUBLIC
