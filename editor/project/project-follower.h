/* Learns a session's types again when its project, that project's source or diorama-types.json
 * changes. It costs nothing while they rest, and reads on another thread. */
#pragma once

#include "session/session.h"

G_BEGIN_DECLS

#define DIO_TYPE_PROJECT_FOLLOWER (dio_project_follower_get_type ())
G_DECLARE_FINAL_TYPE (DioProjectFollower, dio_project_follower, DIO, PROJECT_FOLLOWER, GObject)

/* End it with dio_project_follower_stop (), which also drops the reference. */
DioProjectFollower *dio_project_follower_new (DioSession *session);
void dio_project_follower_stop (DioProjectFollower *self);
/* Looks soon although nothing was heard, since network folders tell nothing. */
void dio_project_follower_check (DioProjectFollower *self);

G_END_DECLS
