/* Asks which of the values that were changed in the last Play go into the document. */
#pragma once

#include "session/session.h"
#include "widgets/compat.h"

/* `func` may be NULL. With one the dialog can also be canceled, and `func` gets "cancel", "discard"
 * or "keep" once that is done. */
void dio_keep_dialog_present (DioSession *session, GtkWidget *parent, DioAnswerFunc func,
                              gpointer user_data);
