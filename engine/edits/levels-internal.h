/* The *levels* of an instance: the holders that can give it a value, one above the other. */
#pragma once

#include "../edits/edits.h"

DIO_BEGIN_PUBLIC

typedef struct {
  DioObject *holder; /* A template or a scene entry. Borrowed. */
  guint depth;       /* Of the holder's entity in the place. */
} DioHolding;

/* The instance's own template, the enclosing ones, each after its bases, and last its entry. A
 * later one wins. The caller frees the array of DioHoldings. */
GArray *dio_place_list_holders (const DioPlace *place);
/* Whether a change in one of those reaches more than this instance: another in any parent or scene,
 * or one that is made at run time. */
gboolean dio_place_shares_holder (const DioPlace *place, const DioObject *holder);

/* Where an instance has a value from, in rising order of how much that sets it apart. */
typedef enum {
  DIO_ORIGIN_TEMPLATE,
  DIO_ORIGIN_PLACEMENT, /* An override of the whole position, turn or size. */
  DIO_ORIGIN_INHERITED, /* Any other, from a holder that it shares. */
  DIO_ORIGIN_OWN,
} DioOrigin;

/* In all that follow, "" is the whole component, and a NULL `component` all of the instance's. */

/* The highest among the overrides in effect at, around or inside `property`. */
DioOrigin dio_place_find_origin (const DioPlace *place, const DioObject *component,
                                 const char *property);
gboolean dio_override_is_placement (const DioOverride *override);

/* What reverting a property would do. */
typedef struct {
  DioObject *holder; /* Whose overrides would go. NULL if there are none. Borrowed. */
  DioObject *source; /* The holder that would then win; NULL for the component itself. Borrowed. */
  DioValue *value;   /* What the property would be; NULL if it would be gone. Owned. */
} DioReversal;

DioReversal dio_place_preview_revert (const DioPlace *place, const DioObject *component,
                                      const char *property);
void dio_reversal_clear (DioReversal *reversal);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DioReversal, dio_reversal_clear)

/* The templates that dio_edit_apply () can move those values into, the innermost first. Of a whole
 * instance, the placement does not count. The caller frees the array, but not the objects. */
GPtrArray *dio_place_list_apply_targets (const DioPlace *place, const DioObject *component,
                                         const char *property);

/* As dio_edit_revert (), also where the overrides reach other instances too. */
gboolean dio_edit_revert_shared (const DioPlace *place, DioObject *component, const char *property,
                                 GError **error);
/* These two leave the placement alone, and do nothing where there is nothing to do. The first drops
 * the instance's own overrides at every level. The second applies all that lie above `into`. */
gboolean dio_edit_revert_instance (const DioPlace *place, DioObject *component, GError **error);
gboolean dio_edit_apply_instance (const DioPlace *place, DioObject *component, DioObject *into,
                                  GError **error);
/* dio_edit_remove_override () for each of the value objects that is still there. */
gboolean dio_edit_remove_overrides (const GPtrArray *values, GError **error);

DIO_END_PUBLIC
