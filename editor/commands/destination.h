/* Putting things somewhere: what a drop, a paste and the move commands share. */
#pragma once

#include "commands/selection.h"

/* One spot may take several sorts of thing, as an entity takes both children and components. */
typedef struct {
  DioSort takes;            /* Templates become children; DIO_SORT_RESOURCE regroups them too. */
  DioPlace *parent;         /* Owned. For children and components. */
  guint position;           /* Among the children as they are now, or DIO_END. */
  guint component_position; /* Likewise. */
  DioObject *group;         /* For resources. NULL is the top level. */
} DioDestination;

void dio_destination_clear (DioDestination *destination);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DioDestination, dio_destination_clear)

/* These take the place. */
DioDestination dio_destination_inside (DioPlace *parent);
DioDestination dio_destination_beside (DioPlace *sibling, gboolean after);
DioDestination dio_destination_beside_component (DioPlace *parent, const DioObject *component,
                                                 gboolean after);
DioDestination dio_destination_in_group (DioObject *group);

/* Whether putting the item there would mean something. The edit may still be refused. */
gboolean dio_destination_takes (const DioDestination *destination, DioSession *session,
                                DioItem *item);
/* Moves instances, components and resources, and adds templates as children. Items of another
 * document are copied. Selects the result, or shows the refusal and returns FALSE. */
gboolean dio_destination_put (const DioDestination *destination, DioSession *session,
                              const GPtrArray *items);
/* The same for the text of a copy. */
gboolean dio_destination_paste (const DioDestination *destination, DioSession *session,
                                const char *text);
/* Likewise, but an instance gets templates of its own. */
gboolean dio_destination_paste_copies (const DioDestination *destination, DioSession *session,
                                       const char *text);
/* That text, which the caller frees. NULL if there is nothing to copy. */
char *dio_items_copy (const GPtrArray *items);
