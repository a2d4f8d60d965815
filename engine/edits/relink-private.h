#pragma once

#include "edits/edits-private.h"

typedef enum {
  DIO_OUTCOME_REACHES,
  DIO_OUTCOME_GONE,
  DIO_OUTCOME_BROKEN, /* As it was before. */
  DIO_OUTCOME_READS,  /* It is no link, but a string that is to have a certain text. */
} DioOutcome;

/* What a link with this text, owned by this instance, is to do. Text is enough to tell a link by,
 * and stays with it when its override moves to another holder. */
typedef struct {
  char *text;
  DioKind kind;
  DioOutcome outcome;
  DioAddress target;
  char *property, *wanted; /* With DIO_OUTCOME_READS. */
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
  gboolean is_inherited;   /* The holder keeps it, since its own hierarchy stays the same. */
} DioSetPlan;

struct DioRelink {
  DioDocument *document;
  DioRestructuring change;
  GHashTable *watched_components, *watched_sets;
  GHashTable *watched_ids[2]; /* In any reference, and as a link by itself. */
  GHashTable *set_values;     /* For each holder, those of its sets that no plan has taken yet. */
  GPtrArray *owners;
  GHashTable *owners_by_address;
  GArray *plans;
  GHashTable *child_plans; /* For each variant; see relink-variants.c. */
  GArray *carried_children;
  char *refusal;        /* Why a move cannot keep everything, or NULL. */
  GHashTable *failing;  /* The links that failed for some instance before the change. */
  gboolean prefers_ids; /* An ID alone is better than an override. */
};

/* Whether the place, as the hierarchy is afterwards, lies in the new child. */
gboolean dio_relink_is_new (const DioRelink *relink, const DioPlace *place);
/* The component that an address names afterwards, or NULL. */
DioObject *dio_address_get_component (const DioAddress *address);
void dio_relink_note_failing (DioRelink *relink, const DioObject *component, const char *property);
gboolean dio_relink_was_failing (const DioRelink *relink, const DioObject *component,
                                 const char *property);
/* Changes the address to what it will be, or returns FALSE if it will be gone. */
gboolean dio_relink_map (const DioRelink *relink, DioAddress *address);
/* As DioRestructuring's `copy`. */
guint dio_relink_map_to_copy (const DioRelink *relink, DioAddress *address);
/* For those of its changed children that have this ID in its base. */
void dio_relink_watch_variant (DioRelink *relink, DioObject *variant, const char *id);
gboolean dio_relink_repair_variants (DioRelink *relink, GError **error);
void dio_relink_repair_overrides (DioRelink *relink);
gboolean dio_relink_repair_links (DioRelink *relink, GError **error);
