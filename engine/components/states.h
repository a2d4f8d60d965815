/* For the public functions of stock types, which may be handed any instance. */
#pragma once

#include "diorama.h"

/* As dio_instance_get_state (), but NULL for an instance of another type. */
static inline void *dio_instance_get_state_as (const DioScene *scene, DioInstance instance,
                                               const char *type_name) {
  return dio_type_is_a (dio_instance_get_type (scene, instance), type_name)
             ? dio_instance_get_state (scene, instance)
             : NULL;
}

/* One state of a span, also where that is of a derived type with larger states. */
static inline void *dio_span_get_state (const DioSpan *span, gsize stride, guint row) {
  return (char *) span->states + row * stride;
}

static inline gsize dio_span_get_stride (const DioScene *scene, const DioSpan *span) {
  return span->length > 0 ? dio_instance_get_type (scene, span->instances[0])->state_size : 0;
}
