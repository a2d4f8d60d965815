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

/* The templates that a move has changed, with all their heirs. */
typedef struct {
  DioObject *old_parent, *new_parent;
  gboolean drops; /* The old parent has dropped an inherited child, which keeps its position. */
  DioObject
      *anchor; /* The template around both ends, in each instance of which the same happens. */
  guint anchor_depth; /* DIO_END, with no anchor, if there is none. */
} DioMoveEnds;

/* One instance had the levels `before`, and now has another place or another template. */
void dio_place_note_move (const DioPlace *place, const GArray *before, const DioMoveEnds *ends);
