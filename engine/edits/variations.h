/* Variants, and the differences that an instance has of its own. These are edits like those of
 * edits.h, and leave every path as it is unless they say otherwise.
 *
 * `scope` says where a difference is kept. With DIO_SCOPE_INSTANCE it is the scene's entry. With
 * DIO_SCOPE_AUTO it is the innermost template that reaches this instance alone, which may be its
 * own. With DIO_SCOPE_TEMPLATE it is the instance's named template, for all instances of that. */
#pragma once

#include "../edits/edits.h"
#include "../structure/variants.h"

DIO_BEGIN_PUBLIC

/* A variant with no differences yet, in no scene. A NULL ID is chosen by the editor. Borrowed. */
DioObject *dio_edit_make_variant (DioObject *base, const char *id, GError **error);
/* Makes a variant of an instance's differences and overrides, but for its name and its position,
 * and makes it an instance of that. Its path changes. Borrowed. */
DioObject *dio_edit_keep_as_variant (const DioPlace *place, const char *id, GError **error);
/* Makes it an instance of another template, with its differences. Overrides and links go to the
 * same child or component there, or else to the one with the same path or type; the rest become
 * orphans or break, each with a note. Its path changes. */
gboolean dio_edit_switch (const DioPlace *place, DioScope scope, DioObject *entity, GError **error);

/* As dio_edit_add_component (). Borrowed. */
DioObject *dio_edit_add_own_component (const DioPlace *place, DioScope scope, const char *type_name,
                                       const char *id, GError **error);
/* After its other children. */
gboolean dio_edit_add_own_child (const DioPlace *place, DioScope scope, DioObject *entity,
                                 GError **error);
/* Takes one component from an instance, or with NULL the instance from that of its parent. Links to
 * it break, each with a note, and overrides of it become orphans. */
gboolean dio_edit_remove_own (const DioPlace *place, DioScope scope, DioObject *component,
                              GError **error);
/* Any one line of text. "" takes the name away. */
gboolean dio_edit_name (const DioPlace *place, DioScope scope, const char *name, GError **error);

/* Both take one of dio_template_list_variations () for the instance's template, or NULL for all.
 */
gboolean dio_edit_revert_variation (const DioPlace *place, DioScope scope,
                                    const DioVariation *variation, GError **error);
/* `into` is the instance's named template, a base of that, or a template around the instance. An
 * added component or child takes its overrides along. */
gboolean dio_edit_apply_variation (const DioPlace *place, const DioVariation *variation,
                                   DioObject *into, GError **error);

DIO_END_PUBLIC
