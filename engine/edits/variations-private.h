#pragma once

#include "edits/keepers-private.h"
#include "edits/variations-internal.h"

/* The template that is to take a change of an instance's list of children. */
DioObject *dio_place_prepare_list (const DioPlace *place, DioScope scope, GError **error);
/* These change one template, and so its heirs. What is its own is deleted, and the rest dropped. */
gboolean dio_template_drop_component (const DioEdit *edit, DioObject *template,
                                      DioObject *component, GError **error);
gboolean dio_template_drop_child (const DioEdit *edit, DioObject *template, guint position,
                                  GError **error);
/* For an unnamed variant. */
void dio_variant_write_name (DioObject *variant, const char *name);
/* Moves the overrides that reach an instance or its parts from further out than `level` into the
 * template `into`, which stands there. Those of a shared template are copied. */
void dio_place_take_overrides (const DioPlace *place, guint level, DioObject *into,
                               gboolean with_position);
/* The one that is given if the template has it, or all. NULL if that leaves none. */
GArray *dio_template_choose_variations (const DioObject *entity, const DioVariation *given,
                                        GError **error);
