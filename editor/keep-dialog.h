/* Asks which of the values that were changed in the last Play go into the document. */
#pragma once

#include "session.h"

G_BEGIN_DECLS

void dio_keep_dialog_present (DioSession *session, GtkWidget *parent);

G_END_DECLS
