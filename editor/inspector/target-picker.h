/* A popover with a searchable tree of the targets that fit a link. One click takes one.
 *
 * Signals:
 *   chosen (DioTargetLine *line)
 *   create ()                     a new resource is wanted instead */
#pragma once

#include "inspector/target-list.h"
#include "session/session.h"

#define DIO_TYPE_TARGET_PICKER (dio_target_picker_get_type ())
G_DECLARE_FINAL_TYPE (DioTargetPicker, dio_target_picker, DIO, TARGET_PICKER, GtkPopover)

/* It opens at `near`, whose members may be NULL. */
GtkWidget *dio_target_picker_new (DioSession *session, const DioTargetQuery *query,
                                  const DioTarget *near);
