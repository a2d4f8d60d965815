/* What the window needs for the differences of instances. `scope` is as in variations.h. */
#pragma once

#include "../edits/variations.h"

DIO_BEGIN_PUBLIC

/* The templates that dio_edit_apply_variation () can move an instance's differences into, the
 * innermost first. The caller frees the array, but not the objects. */
GPtrArray *dio_place_list_variation_targets (const DioPlace *place);
/* As dio_edit_repeat () and dio_edit_paste_as_instances (), for one instance of the parent alone.
 */
GPtrArray *dio_edit_repeat_own (const GPtrArray *places, DioScope scope, GError **error);
GPtrArray *dio_edit_paste_own (const char *text, const DioPlace *parent, DioScope scope,
                               GError **error);

/* As dio_edit_move () and dio_edit_move_component (), but a parent whose template has other uses
 * loses or gains alone. */
GPtrArray *dio_edit_move_own (const GPtrArray *places, const DioPlace *parent, guint position,
                              DioScope scope, GError **error);
DioObject *dio_edit_move_own_component (DioObject *component, const DioPlace *place, DioScope scope,
                                        GError **error);

DIO_END_PUBLIC
