/* The lines at the top of a section that name the type, and say what Diorama makes of it. */
#pragma once

#include "inspector/sheet.h"

GtkWidget *dio_type_note_new (DioSheet *sheet);
/* After each refresh of the sheet. Returns whether it has anything to say. */
gboolean dio_type_note_update (GtkWidget *note);

/* Asks for a known type of that role, as which the unknown one is then treated. */
void dio_treatment_choose (DioSession *session, GtkWidget *anchor, const char *type_name,
                           DioRole role);
void dio_treatment_stop (DioSession *session, const char *type_name);
/* What Diorama makes of a type, which may be NULL, or NULL if there is nothing to say. The caller
 * frees it. */
char *dio_type_describe_standing (const DioType *type);
