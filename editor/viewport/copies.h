/* A row, a grid or a ring of copies of one instance: a crowd in its place, or plain instances where
 * that crowd's agents would stand. */
#pragma once

#include "viewport/stage.h"

typedef struct {
  gboolean is_ring, is_plain;
  guint columns, rows; /* A ring has one row. */
  float spacing[2];    /* For a ring, the first is its radius. */
  vec3s plane;         /* The angles that turn the XZ plane into theirs, in the parent's space. */
} DioCopies;

/* A grid in which they touch, in the plane of the viewport's grid. */
DioCopies dio_suggest_copies (DioStage *stage, DioEntity original);
/* Why a crowd could not stand in for the instance, translated; or NULL. */
const char *dio_find_crowd_obstacle (DioSession *session, DioEntity original);
/* One undo step, which selects what it made. It reports a failure through the session. */
gboolean dio_put_copies (DioSession *session, const DioPlace *original, const DioCopies *copies);
