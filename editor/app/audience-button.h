/* Says in the header bar who the file is for, and explains that in a popover. */
#pragma once

#include "session/session.h"

#define DIO_TYPE_AUDIENCE_BUTTON (dio_audience_button_get_type ())
G_DECLARE_FINAL_TYPE (DioAudienceButton, dio_audience_button, DIO, AUDIENCE_BUTTON, AdwBin)

/* Gives the window that it is in "show-audience", "leave-nap" and "return-to-nap". */
void dio_audience_button_add_actions (DioAudienceButton *self, GtkWindow *window);
/* Also after anything may have changed in the session. It is borrowed, and may be NULL. */
void dio_audience_button_show (DioAudienceButton *self, DioSession *session);
