/* The differences of the selected instance or variant, one at a time. */
#pragma once

#include "session/session.h"

/* What has the differences to show: the one selected instance, or else the variant that is selected
 * or that is its template. The caller owns it. NULL if there is neither. */
DioPlace *dio_find_varied_place (DioSession *session);
/* These take an index into its dio_template_list_variations (), or DIO_END for all. The second asks
 * for the template. */
void dio_revert_variation (DioSession *session, guint index);
void dio_apply_variation (DioSession *session, GtkWidget *anchor, guint index);
