/* The states of the modules' types, from which others may derive with larger ones. */
#pragma once

#include <diorama.h>

static inline void *get_row_state (const DioSpan *span, guint row) {
  return (char *) span->states + row * span->type->state_size;
}

/* NULL for an instance of another type. */
static inline void *get_state_as (const DioScene *scene, DioInstance instance, const char *type) {
  return dio_type_is_a (dio_instance_get_type (scene, instance), type)
             ? dio_instance_get_state (scene, instance)
             : NULL;
}
