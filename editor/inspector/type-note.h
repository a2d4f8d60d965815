/* The lines at the top of a section that name the type, and say what Diorama makes of it. */
#pragma once

#include "inspector/sheet.h"

G_BEGIN_DECLS

GtkWidget *dio_type_note_new (DioSheet *sheet);
/* After each refresh of the sheet. Returns whether it has anything to say. */
gboolean dio_type_note_update (GtkWidget *note);

G_END_DECLS
