/* Cut, copy and paste. What is cut stays where it is until it is pasted, and then moves, so that
 * every link and override follows it. */
#pragma once

#include "session/session.h"

/* The DioItems of this session that wait to be moved, or NULL. Borrowed until the "changed" signal
 * of the widget's clipboard. */
const GPtrArray *dio_clipboard_get_cut (DioSession *session, GtkWidget *widget);
/* Makes a copy of what was cut. Returns whether there was any. */
gboolean dio_clipboard_cancel_cut (DioSession *session, GtkWidget *widget);
