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
/* After it has got another template: where its children are in that one. */
void dio_place_note_refit (const DioPlace *place, const guint *positions, guint old_length);

/* Only for the identities of a library: the instance with the levels `before` is now `place`, in
 * each instance of the template at `depth`. With `old` and `new` it is about those components. */
void dio_place_note_successor (const DioPlace *place, const GArray *before, guint depth,
                               const DioObject *old, const DioObject *new);

/* What a shift did to the templates. All is borrowed from it, and goes by the objects' indices. */
typedef struct {
  enum {
    DIO_STORY_NONE,
    DIO_STORY_RELISTING,
    DIO_STORY_MOVE,
    DIO_STORY_SUCCESSOR,
  } kind;
  /* Before and after. */
  GHashTable *parents[2];  /* Sets: the template whose list it is, and its heirs. */
  const GArray *levels[2]; /* From the template around both ends if it `carries`. */
  guint components[2];     /* DIO_END for an entity. */
  guint anchor;            /* Of a move: the template in whose instances alone it has happened. */
  gboolean carries, drops;
} DioShiftStory;

DioShiftStory dio_shift_tell (const DioShift *shift);
