/* Variants: entities that follow a *base*, and add, drop and override. The differences of a single
 * instance are an *unnamed* variant, which paths know by the ID of its base.
 *
 * dio_template_get_component () and dio_template_get_child () give what is inherited first. An
 * inherited component is the base's own object, and a dropped child keeps its position. Whatever
 * these return is borrowed. */
#pragma once

#include "../structure/place.h"

DIO_BEGIN_PUBLIC

#define DIO_MAX_VARIANT_DEPTH 64

/* NULL for anything but a variant, and where its base is missing or leads round in a circle. */
DioObject *dio_template_get_base (const DioObject *entity);
/* Whether it is `base`, or a variant of that at any depth. Either may be NULL. */
gboolean dio_template_inherits (const DioObject *entity, const DioObject *base);
/* Whether it only holds the differences of an instance. It may be any object, or NULL. */
gboolean dio_template_is_unnamed (const DioObject *entity);
/* The template that an instance of it counts as: its nearest base that is not unnamed. For any
 * other object, and for NULL, that itself. */
DioObject *dio_template_get_named (const DioObject *entity);
/* The name that its instances were given, or else the ID of the named template. */
const char *dio_template_get_name (const DioObject *entity);
/* Whether it has that component, as its own or by inheritance. The entity may be NULL. */
gboolean dio_template_has_component (const DioObject *entity, const DioObject *component);
/* How many of its first children come from its base. */
guint dio_template_get_n_inherited (const DioObject *entity);
/* Whether the child at that position is one that it or a base has dropped. */
gboolean dio_template_drops_child (const DioObject *entity, guint position);

typedef enum {
  DIO_VARIATION_NAME,
  DIO_VARIATION_ADDED_COMPONENT,
  DIO_VARIATION_DROPPED_COMPONENT,
  DIO_VARIATION_ADDED_CHILD,
  DIO_VARIATION_DROPPED_CHILD,
  DIO_VARIATION_SWITCHED_CHILD,
} DioVariationKind;

/* A difference other than an override. */
typedef struct {
  DioVariationKind kind;
  /* The component, or the child's template: for a dropped child, the one that it had. NULL for the
   * name, and for a child that names no entity. */
  DioObject *object;
  guint position; /* Of a child. */
} DioVariation;

/* How an unnamed variant differs from its named template, and a named one from its base, apart from
 * overrides. The caller frees the array of DioVariation, which holds until the document changes.
 */
GArray *dio_template_list_variations (const DioObject *entity);

DIO_END_PUBLIC
