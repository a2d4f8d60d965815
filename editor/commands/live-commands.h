/* The commands on a live session's selection: the window's action group "live".
 *
 *   enabled   Ctrl+H   its state says whether the primary item is enabled
 *   kill      Delete   kills entities, and removes components */
#pragma once

#include "session/session.h"

/* The caller owns both. The menu holds what applies to the selection now. */
GActionGroup *dio_live_commands_new (DioSession *live);
GMenuModel *dio_live_commands_new_menu (DioSession *live);
