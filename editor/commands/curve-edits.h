/* Edits of curves and of the crowds on them. Each is one undo step, and reports a failure through
 * the session. */
#pragma once

#include "session/session.h"

/* A curve of that one point, which it selects. */
void dio_put_curve (DioSession *session, const float point[3]);
/* Points are in the curve's own space. */
gboolean dio_curve_insert_point (DioSession *session, DioObject *curve, guint index,
                                 const float point[3]);
gboolean dio_curve_move_point (DioSession *session, DioObject *curve, guint index,
                               const float point[3]);
void dio_curve_delete_point (DioSession *session, DioObject *curve, guint index);
/* Takes `value`. */
void dio_curve_set (DioSession *session, DioObject *curve, const char *property, DioValue *value);

typedef enum {
  DIO_CROWD_ON_CURVE,
  DIO_CROWD_IN_GRID,
  DIO_CROWD_IN_RING,
} DioCrowdLayout;

/* Inside a step: an entity named after `stem`, with a group that has one layout. It is in no scene
 * yet. Both are borrowed. */
DioObject *dio_make_crowd (DioDocument *document, const char *stem, DioCrowdLayout layout,
                           DioObject **group, GError **error);
/* An entity with a group and a curve layout, in the curve's space. Selects it. */
gboolean dio_put_crowd (DioSession *session, DioObject *curve, DioEntity space);
void dio_group_add_type (DioSession *session, DioInstance group, DioObject *template);
