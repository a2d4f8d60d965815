/* The top of the inspector during Play: what is selected, its switch, and Kill. */
#pragma once

#include "session/session.h"

G_BEGIN_DECLS

/* It follows the live session by itself. */
GtkWidget *dio_live_header_new (DioSession *live);

G_END_DECLS
