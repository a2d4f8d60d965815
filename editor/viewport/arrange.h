/* Lining up the selection. Each call is one undo step, goes by what the entities draw along the
 * world's axes, and reports a failure through the session. */
#pragma once

#include "viewport/stage.h"

/* To the lowest side of them all (0), their middle (0.5) or their highest side (1). */
void dio_align_selection (DioStage *stage, guint axis, float side);
/* With equal gaps between the first and the last, which stay. */
void dio_distribute_selection (DioStage *stage, guint axis);
/* Each onto what is below its middle, or else to the height 0. */
void dio_drop_selection (DioStage *stage);
/* All at once, as bodies fall. Not in Play. */
void dio_settle_selection (DioStage *stage, GtkWidget *window);
