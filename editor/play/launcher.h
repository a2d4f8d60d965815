/* Run in Player: diorama-player as a process of its own. */
#pragma once

#include "session/session.h"

/* Plays the document as it is now, saved or not, with the same modules, and logs what the player
 * says. The player of an earlier call is closed, and so is this one with the session. */
void dio_session_run_player (DioSession *session);
