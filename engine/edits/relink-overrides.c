/* After a change of the hierarchy: gets each set of overrides back on its instance.
 *
 * A set whose instance still lies below its holder gets a new path. One whose instance now lies
 * below another holder moves there, and one whose instance is gone becomes an orphan. Paths are
 * written first, because taking sets out changes the indices by which the plans know them. */
#include "document/batch-private.h"
#include "edits/relink-private.h"

typedef enum {
  REPAIR_IN_PLACE,
  REPAIR_AS_ORPHAN,
  REPAIR_IN_OTHER_HOLDER,
} Repair;

static const char *get_target (const DioSetPlan *plan) {
  return dio_value_get_text (plan->value, "TargetComponent");
}

static gboolean is_still_inherited (const DioSetPlan *plan) {
  const DioObject *component = dio_address_get_component (&plan->target);
  g_autoptr (GArray) patches =
      component != NULL ? dio_place_list_patches (plan->target.place, component) : NULL;
  for (guint i = 0; patches != NULL && i < patches->len; i++)
    if (g_array_index (patches, DioPatch, i).holder == plan->holder &&
        g_array_index (patches, DioPatch, i).set == plan->set)
      return TRUE;
  return FALSE;
}

/* Gives a set that stays its new path. */
static Repair decide (const DioRelink *relink, const DioSetPlan *plan, DioBatch *new_paths) {
  if (plan->is_inherited)
    return plan->target.place == NULL || is_still_inherited (plan) ? REPAIR_IN_PLACE
                                                                   : REPAIR_IN_OTHER_HOLDER;
  DioObject *component =
      plan->outcome == DIO_OUTCOME_REACHES ? dio_address_get_component (&plan->target) : NULL;
  const DioSlot slot =
      component != NULL ? dio_slot_of (plan->target.place, component) : (DioSlot){ 0 };
  if (component != NULL && slot.holder != plan->holder)
    return REPAIR_IN_OTHER_HOLDER;
  if (!dio_object_is_alive (plan->holder))
    return REPAIR_IN_PLACE;
  g_autoptr (DioPlace) place = NULL;
  const DioObject *reached = dio_holder_resolve_rooted (plan->holder, get_target (plan), &place);
  if (plan->outcome == DIO_OUTCOME_BROKEN)
    return reached == NULL || dio_relink_is_new (relink, place) ? REPAIR_IN_PLACE
                                                                : REPAIR_AS_ORPHAN;
  if (component == NULL)
    return REPAIR_AS_ORPHAN;
  if (reached != component || !dio_place_equal (place, plan->target.place)) {
    g_autofree char *path = g_strdup_printf (DIO_OVERRIDES_MEMBER "/%u/TargetComponent", plan->set);
    dio_batch_add (new_paths, plan->holder, path,
                   dio_override_spell (slot.place, slot.level, component));
  }
  return REPAIR_IN_PLACE;
}

static int compare_sets (gconstpointer a, gconstpointer b) {
  const DioSetPlan *first = *(const DioSetPlan *const *) a,
                   *second = *(const DioSetPlan *const *) b;
  return first->holder != second->holder ? (int) first->holder->index - (int) second->holder->index
                                         : (int) first->set - (int) second->set;
}

/* Sorts the plans, and hands those of each holder over together, since each change of its text has
 * all of it decoded again. */
static void for_each_holder (GPtrArray *plans,
                             void (*func) (DioSetPlan *const *plans, guint length)) {
  g_ptr_array_sort (plans, compare_sets);
  DioSetPlan *const *all = (DioSetPlan *const *) plans->pdata;
  for (guint first = 0, end = 0; first < plans->len; first = end) {
    while (end < plans->len && all[end]->holder == all[first]->holder)
      end++;
    func (all + first, end - first);
  }
}

static void erase_sets (DioSetPlan *const *plans, guint length) {
  g_autoptr (GArray) positions = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 1; i < length; i++)
    g_array_append_val (positions, plans[i]->set);
  dio_object_erase_items (plans[0]->holder, DIO_OVERRIDES_MEMBER, positions);
  /* Apart, because the last one may take the member along. */
  dio_holder_erase_set (plans[0]->holder, FALSE, plans[0]->set);
}

static void add_orphans (DioSetPlan *const *plans, guint length) {
  DioObject *holder = plans[0]->holder;
  const gboolean has_none = dio_object_locate (holder, DIO_ORPHANS_MEMBER).n_missing > 0;
  g_autoptr (DioValue) sets = dio_value_new_array ();
  dio_document_hold (holder->document);
  for (guint i = 0; i < length; i++) {
    if (has_none)
      dio_value_append (sets, dio_value_copy (plans[i]->value));
    else
      dio_holder_add_orphan (holder, plans[i]->value);
    dio_note (holder->document, DIO_PROBLEM_ORPHAN, holder, DIO_ORPHANS_MEMBER,
              _ ("the override on “%s” lost its target, and is kept as an orphan"),
              get_target (plans[i]));
  }
  if (has_none)
    dio_object_write (holder, DIO_ORPHANS_MEMBER, sets);
  dio_document_release (holder->document);
}

static int compare_stronger_first (gconstpointer a, gconstpointer b) {
  const DioSetPlan *first = *(const DioSetPlan *const *) a,
                   *second = *(const DioSetPlan *const *) b;
  if (first->strength != second->strength)
    return (int) second->strength - (int) first->strength;
  DioLayers layers;
  return (int) dio_template_list_layers (second->holder, layers) -
         (int) dio_template_list_layers (first->holder, layers);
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
  g_autoptr (DioBatch) new_paths = dio_batch_new (g_free);
  dio_document_get_structure (document);
  DIO_ARRAY_FOREACH (DioSetPlan, plan, relink->plans) {
    const Repair repair = decide (relink, plan, new_paths);
    if (repair != REPAIR_IN_PLACE)
      g_ptr_array_add (repair == REPAIR_AS_ORPHAN ? orphaned : migrating, plan);
    if (repair != REPAIR_IN_PLACE && !plan->is_inherited && dio_object_is_alive (plan->holder))
      g_ptr_array_add (leaving, plan);
  }
  dio_batch_write_strings (new_paths, document);
  for_each_holder (leaving, erase_sets);
  for_each_holder (orphaned, add_orphans);
  /* What arrives came from further in than what is there, so it yields. */
  g_ptr_array_sort (migrating, compare_stronger_first);
  DIO_POINTER_FOREACH (const DioSetPlan, plan, migrating)
    adopt (plan, &plan->target);
  DIO_ARRAY_FOREACH (const DioSetPlan, plan, relink->plans)
    if (plan->copy.place != NULL)
      adopt (plan, &plan->copy);
}
