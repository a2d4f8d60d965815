/* What the stock types share: ways to their states, and the usual kinds of property. */
#pragma once

#include "../scene/scene.h"
#include "../types/idioms-internal.h"

/* As dio_instance_get_state (), but NULL for an instance of another type. */
static inline void *dio_instance_get_state_as (const DioScene *scene, DioInstance instance,
                                               const char *type_name) {
  return dio_type_is_a (dio_instance_get_type (scene, instance), type_name)
             ? dio_instance_get_state (scene, instance)
             : NULL;
}

/* One state of a span, also where that is of a derived type with larger states. */
static inline void *dio_span_get_state (const DioSpan *span, guint row) {
  return (char *) span->states + row * span->type->state_size;
}

#define DIO_LUCK_STEP G_GUINT64_CONSTANT (0x9e3779b97f4a7c15)

/* One step of SplitMix64, whose state has been stepped `count` times before. Saved scenes depend on
 * every bit of this. */
static inline guint64 dio_luck_mix (guint64 state, guint64 count) {
  guint64 bits = state + (count + 1) * DIO_LUCK_STEP;
  bits = (bits ^ bits >> 30) * G_GUINT64_CONSTANT (0xbf58476d1ce4e5b9);
  bits = (bits ^ bits >> 27) * G_GUINT64_CONSTANT (0x94d049bb133111eb);
  return bits ^ bits >> 31;
}

#define DIO_NEEDS_TRANSFORM DIO_NAMES ("nap::TransformComponent")

/* The rest of a property's description: its kind, its default, and the change for one pixel of
 * dragging. A live one is read anew whenever it is used. */
#define DIO_NUMBER(usual, drag) .kind = DIO_KIND_FLOAT, .initial = { usual }, .step = (drag)
#define DIO_LIVE_NUMBER(usual, drag) DIO_NUMBER (usual, drag), .flags = DIO_PROPERTY_LIVE
#define DIO_LIVE_AMOUNT(usual, drag)                                                               \
  DIO_NUMBER (usual, drag), .flags = DIO_PROPERTY_LIVE | DIO_PROPERTY_RANGED, .maximum = 1e9
#define DIO_VECTOR2(x, y) .kind = DIO_KIND_VECTOR, .length = 2, .initial = { x, y }, .step = 0.01
#define DIO_VECTOR3(x, y, z)                                                                       \
  .kind = DIO_KIND_VECTOR, .length = 3, .initial = { x, y, z }, .step = 0.01
#define DIO_LIVE_VECTOR(x, y, z) DIO_VECTOR3 (x, y, z), .flags = DIO_PROPERTY_LIVE
#define DIO_SWITCH(usual) .kind = DIO_KIND_BOOL, .initial = { usual }
#define DIO_LIVE_SWITCH(usual) DIO_SWITCH (usual), .flags = DIO_PROPERTY_LIVE
#define DIO_CHOICE(...) .kind = DIO_KIND_ENUM, .choices = DIO_NAMES (__VA_ARGS__)
#define DIO_LIVE_CHOICE(...) DIO_CHOICE (__VA_ARGS__), .flags = DIO_PROPERTY_LIVE
#define DIO_LIVE_LINK(link_kind, more_flags)                                                       \
  .kind = (link_kind), .flags = DIO_PROPERTY_LIVE | DIO_PROPERTY_WEAK | (more_flags)
