/* Says, while Learn listens, what it is waiting for and where. */
#pragma once

#include "session/session.h"

GtkWidget *dio_learn_banner_new (DioSession *session);
