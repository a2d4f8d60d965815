/* Says in the header bar who the file is for. Its popover explains that, and offers the window's
 * actions “leave-nap” and “return-to-nap”. */
#pragma once

#include "session/session.h"

G_BEGIN_DECLS

GtkMenuButton *dio_audience_button_new (void);
void dio_audience_button_update (GtkMenuButton *button, DioDocument *document);

G_END_DECLS
