/* The header bar's controls of Play, and the actions behind them. */
#pragma once

#include "session/session.h"
#include "widgets/compat.h"

#define DIO_TYPE_PLAY_CONTROLS (dio_play_controls_get_type ())
G_DECLARE_FINAL_TYPE (DioPlayControls, dio_play_controls, DIO, PLAY_CONTROLS, GtkBox)

/* To the window that it is in, whose action "panel" it uses. */
void dio_play_controls_add_actions (DioPlayControls *self, GtkWindow *window);
/* The session is borrowed, and may be NULL. */
void dio_play_controls_set_session (DioPlayControls *self, DioSession *session);
/* If values were changed in a Play that still runs: stops it, asks as dio_keep_dialog_present ()
 * does, and returns TRUE. */
gboolean dio_play_controls_ask_to_keep (DioPlayControls *self, DioAnswerFunc func,
                                        gpointer user_data);
