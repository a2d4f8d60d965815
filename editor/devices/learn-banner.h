/* Says, while Learn listens, what it is waiting for and where. */
#pragma once

#include "session/session.h"

G_BEGIN_DECLS

GtkWidget *dio_learn_banner_new (DioSession *session);

G_END_DECLS
