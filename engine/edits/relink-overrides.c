/* After a change of the hierarchy: gets each override back on its instance, or makes it an orphan.
 */
#include "edits/relink-private.h"

typedef enum {
  FATE_STAYS,
  FATE_ORPHANED,
  FATE_MIGRATES,
} Fate;

static const char *get_target (const DioSetPlan *plan) {
  const char *target = dio_value_get_string (dio_value_get_member (plan->value, "TargetComponent"));
  return target != NULL ? target : "";
}

/* Gives a set that stays its new path. */
static Fate decide (const DioRelink *relink, const DioSetPlan *plan) {
  DioObject *component =
      plan->outcome == DIO_OUTCOME_REACHES ? dio_address_get_component (&plan->target) : NULL;
  const DioSlot slot =
      component != NULL ? dio_slot_of (plan->target.place, component) : (DioSlot){ 0 };
  if (component != NULL && slot.holder != plan->holder)
    return FATE_MIGRATES;
  if (!dio_object_is_alive (plan->holder))
    return FATE_STAYS;
  g_autoptr (DioPlace) place = NULL;
  const DioObject *reached = dio_holder_resolve_rooted (plan->holder, get_target (plan), &place);
  if (plan->outcome == DIO_OUTCOME_BROKEN)
    return reached == NULL || dio_relink_is_new (relink, place) ? FATE_STAYS : FATE_ORPHANED;
  if (component == NULL)
    return FATE_ORPHANED;
  if (reached != component || !dio_place_equal (place, plan->target.place)) {
    g_autofree char *path = g_strdup_printf (DIO_OVERRIDES_MEMBER "/%u/TargetComponent", plan->set);
    g_autofree char *target = dio_override_spell (slot.place, slot.level, component);
    dio_object_write_string (plan->holder, path, target);
  }
  return FATE_STAYS;
}

static int compare_later_sets_first (gconstpointer a, gconstpointer b) {
  return (int) (*(const DioSetPlan *const *) b)->set - (int) (*(const DioSetPlan *const *) a)->set;
}

static int compare_stronger_first (gconstpointer a, gconstpointer b) {
  return (int) (*(const DioSetPlan *const *) b)->strength -
         (int) (*(const DioSetPlan *const *) a)->strength;
}

static void adopt (const DioSetPlan *plan, const DioAddress *address) {
  DioObject *component = dio_address_get_component (address);
  if (component == NULL)
    return;
  const DioSlot slot = dio_slot_of (address->place, component);
  dio_slot_adopt (&slot, dio_value_get_member (plan->value, "TargetAttributes"), TRUE);
}

void dio_relink_repair_overrides (DioRelink *relink) {
  DioDocument *document = relink->document;
  g_autoptr (GPtrArray) leaving = g_ptr_array_new ();
  g_autoptr (GPtrArray) orphaned = g_ptr_array_new ();
  g_autoptr (GPtrArray) migrating = g_ptr_array_new ();
  dio_document_get_structure (document);
  dio_document_hold (document);
  for (guint i = 0; i < relink->plans->len; i++) {
    DioSetPlan *plan = &g_array_index (relink->plans, DioSetPlan, i);
    const Fate fate = decide (relink, plan);
    if (fate != FATE_STAYS)
      g_ptr_array_add (fate == FATE_ORPHANED ? orphaned : migrating, plan);
    if (fate != FATE_STAYS && dio_object_is_alive (plan->holder))
      g_ptr_array_add (leaving, plan);
  }
  dio_document_release (document);

  g_ptr_array_sort (leaving, compare_later_sets_first);
  for (guint i = 0; i < leaving->len; i++)
    dio_holder_erase_set (((DioSetPlan *) leaving->pdata[i])->holder, FALSE,
                          ((DioSetPlan *) leaving->pdata[i])->set);
  for (guint i = 0; i < orphaned->len; i++) {
    const DioSetPlan *plan = orphaned->pdata[i];
    dio_holder_add_orphan (plan->holder, plan->value);
    dio_note (document, DIO_PROBLEM_ORPHAN, plan->holder, DIO_ORPHANS_MEMBER,
              _ ("the override on “%s” lost its target, and is kept as an orphan"),
              get_target (plan));
  }
  /* What arrives came from further in than what is there, so it yields. */
  g_ptr_array_sort (migrating, compare_stronger_first);
  for (guint i = 0; i < migrating->len; i++)
    adopt (migrating->pdata[i], &((const DioSetPlan *) migrating->pdata[i])->target);
  for (guint i = 0; i < relink->plans->len; i++) {
    const DioSetPlan *plan = &g_array_index (relink->plans, DioSetPlan, i);
    if (plan->copy.place != NULL)
      adopt (plan, &plan->copy);
  }
}
