/* Edits of curves and of the crowds on them. Each is one undo step, and reports a failure through
 * the session. */
#pragma once

#include "viewport/curves.h"

/* A curve of that one point, which it selects. */
void dio_put_curve (DioSession *session, vec3s point);
/* Points are in the curve's own space. */
gboolean dio_curve_insert_point (DioSession *session, DioObject *curve, guint index, vec3s point);
gboolean dio_curve_move_point (DioSession *session, DioObject *curve, guint index, vec3s point);
void dio_curve_delete_point (DioSession *session, DioObject *curve, guint index);
/* Takes `value`. */
void dio_curve_set (DioSession *session, DioObject *curve, const char *property, DioValue *value);

/* Inside a step: an entity named after `stem`, with a group that has one layout of that type. It is
 * in no scene yet. Borrowed. */
DioObject *dio_make_crowd (DioDocument *document, const char *stem, const char *layout_type,
                           GError **error);
/* An entity with a group and a curve layout, in the curve's space. Selects it. */
gboolean dio_put_crowd (DioSession *session, const DioShownCurve *shown);
void dio_group_add_type (DioSession *session, DioInstance group, DioObject *template);
