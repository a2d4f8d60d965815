/* An open template is a scene by itself, in which the links that lead out of it reach nothing. They
 * count as broken only if they are so for its first instance in the file. */
#pragma once

#include "session/session.h"

/* Takes those that are not out of the problems of the session's scene. */
void dio_session_excuse_outward_links (DioSession *self, GPtrArray *problems);
/* As dio_entity_has_broken_link (), apart from those. */
gboolean dio_session_has_broken_link (DioSession *self, DioEntity entity);
