/* How edits of the hierarchy tell trails what they have done. All need an open step. */
#pragma once

#include "document/shifts-private.h"
#include "structure/structure-private.h"

/* Of DioLevel; empty for NULL. The caller frees it. */
GArray *dio_place_list_levels (const DioPlace *place);

/* `positions` has the new position of each of the `old_length` children, or DIO_END. */
void dio_template_note_relisting (DioObject *parent, const guint *positions, guint old_length,
                                  guint new_length);
void dio_template_note_insertion (DioObject *parent, guint position);
/* Before every child that is this entity is taken out of its parent. */
void dio_template_note_deletion (const DioObject *entity);
/* One instance had the levels `before`, and now has another place or another template. The same has
 * happened in each instance of the template at `depth`; with DIO_END, there is none. */
void dio_place_note_move (const DioPlace *place, const GArray *before, guint depth);
