#pragma once

#include "edits/edits-private.h"

typedef enum {
  DIO_OUTCOME_REACHES,
  DIO_OUTCOME_GONE,
  DIO_OUTCOME_BROKEN, /* As it was before. */
} DioOutcome;

/* What a link with this text, owned by this instance, is to do. Text is enough to tell a link by,
 * and stays with it when its override moves to another holder. */
typedef struct {
  char *text;
  DioKind kind;
  DioOutcome outcome;
  DioAddress target;
} DioExpectation;

typedef struct {
  DioAddress address;
  GArray *expectations;
} DioLinkOwner;

/* What is to become of one override set. */
typedef struct {
  DioObject *holder; /* Referenced. */
  guint set;
  DioValue *value;
  DioOutcome outcome;
  DioAddress target, copy; /* `copy.place` is NULL unless it is being copied. */
  guint strength;          /* Greater for a holder further out. */
} DioSetPlan;

struct DioRelink {
  DioDocument *document;
  DioRestructuring change;
  GHashTable *kinds;
  GHashTable *watched_components, *watched_sets;
  GHashTable *set_values; /* For each holder, those of its sets that no plan has taken yet. */
  GPtrArray *owners;
  GHashTable *owners_by_address;
  GArray *plans;
  char *refusal; /* Why a move cannot keep everything, or NULL. */
};

/* Whether the place, as the hierarchy is afterwards, lies in the new child. */
gboolean dio_relink_is_new (const DioRelink *relink, const DioPlace *place);
/* The component that an address names afterwards, or NULL. */
DioObject *dio_address_get_component (const DioAddress *address);
void dio_relink_repair_overrides (DioRelink *relink);
gboolean dio_relink_repair_links (DioRelink *relink, GError **error);
