/* What the limits of the process mean for those of a scene. */
#pragma once

#include "../types/base.h"

DIO_BEGIN_PUBLIC

/* The bytes that the process may have: the least of the machine's memory, its control group's, and
 * `ulimit -v` and `-d`, as they were at the first call. */
guint64 dio_memory_get_limit (void);
/* The lesser of those two `ulimit`s, or G_MAXUINT64. */
guint64 dio_memory_get_ulimit (void);
/* Each is its DIO_MAX_ constant, or less where the memory would not do for that. */
int dio_memory_get_most_instances (void);
int dio_memory_get_most_components (void);
gsize dio_memory_get_most_text (void);
/* Adds to a set error's message that its `limit` follows from the memory, if it is below `usual`.
 */
void dio_memory_explain (GError **error, guint64 limit, guint64 usual);

#define DIO_MAX_COMPONENTS (4 * DIO_MAX_INSTANCES)

DIO_END_PUBLIC
