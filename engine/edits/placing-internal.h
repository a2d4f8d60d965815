/* Putting an instance somewhere, and where a change of an instance is kept. */
#pragma once

#include "../edits/edits.h"
#include "../scene/transform-internal.h"

DIO_BEGIN_PUBLIC

/* As the window has it. While the document is for Diorama, an override then goes into the innermost
 * template where it reaches its instance alone, and only failing that into the scene entry. */
void dio_document_keep_changes_inside (DioDocument *document);

/* Gives one instance the pose `after`, in its parent's space, as one edit.
 *
 * `before` is what dio_place_read_transform () gave, or NULL for an instance that has just been
 * added. The position is set if it differs or `before` is NULL, and the turn and the size where
 * they differ. A number that is not finite is refused.
 *
 * An instance of a repeated or imported template gets a *placement*: overrides of the whole
 * position, turn or size, which no later change of the template moves. The template stays as it is,
 * except that it gets a transform that does nothing if it has none. Any other template has no use
 * but this instance, and takes the numbers that are not overridden itself.
 *
 * That is DIO_SCOPE_AUTO. DIO_SCOPE_INSTANCE makes a placement whatever the template, as suits the
 * drop of one that exists already. DIO_SCOPE_TEMPLATE changes the template.
 *
 * The cost does not grow with the scene's entries, except for one count of the template's uses
 * after each change of the hierarchy. So add many instances first, and then place them. */
gboolean dio_edit_place (const DioPlace *place, DioScope scope, const DioTransformNumbers *before,
                         const DioTransformNumbers *after, GError **error);
/* The same, so that it stands at `world`. A note says when shear or zero scale makes it inexact. */
gboolean dio_edit_place_world (const DioPlace *place, DioScope scope, const float world[16],
                               GError **error);

/* As dio_edit_make_template (), but the new entity is placed amid the instances, as low as the
 * lowest, and not at its parent's origin. */
DioPlace *dio_edit_make_placed_template (const GPtrArray *places, const char *id, GError **error);

/* As dio_edit_paste (), but where the document has the copied templates, what was copied as an
 * instance becomes another instance of them. */
GPtrArray *dio_edit_paste_as_instances (DioDocument *document, const char *text,
                                        const DioPlace *parent, DioObject *group, GError **error);
/* How many overrides of the instance, and of all below it, another instance of its template would
 * lack. Its own transform does not count. */
guint dio_place_count_outer_overrides (const DioPlace *place);
/* Gives those to another instance of the same template. */
gboolean dio_edit_copy_overrides (const DioPlace *from, const DioPlace *to, GError **error);

DIO_END_PUBLIC
