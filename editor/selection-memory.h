/* Finds the selection again by its paths, where a reload has made instances anew. */
#pragma once

#include "session.h"

G_BEGIN_DECLS

/* The caller frees it with g_array_unref (). */
GArray *dio_remember_selection (DioSession *session);
void dio_recall_selection (DioSession *session, const GArray *memory);

G_END_DECLS
