/* After a change of the hierarchy: gets what variants have in place of their bases' children back
 * on the right children.
 *
 * Such a change names its child as the base has it, so it follows the base's list. Where a move
 * takes the child out of that list, the change is *carried*: it is made anew in each template
 * around both ends of the move. */
#include "document/borrowed-internal.h"
#include "edits/relink-private.h"

/* For a variant's change that reads so. */
typedef struct {
  char *entity;
  guint position; /* Afterwards; DIO_END if the base has lost that child. */
  guint copy;     /* The position of a copy of the child, or DIO_END. */
} Plan;

typedef struct {
  DioPlace *place;
  DioObject *entity; /* NULL for a dropped child. */
} Carried;

static void free_plan (gpointer plan) {
  g_free (((Plan *) plan)->entity);
  g_free (plan);
}

static void clear_carried (gpointer carried) {
  dio_place_free (((Carried *) carried)->place);
}

static void note_loss (DioRelink *relink, const DioPlace *place, const DioObject *entity) {
  g_autofree char *path = dio_place_to_string (place);
  if (relink->refusal == NULL && entity != NULL)
    relink->refusal = g_strdup_printf (
        _ ("moving “%s” would also take it out of other instances of its parent, where %s%s has "
           "differences of its own; make the old parent unique first, or revert those"),
        relink->change.moved, dio_template_get_name (place->root), path);
}

/* Goes out from the template that the place starts at, until the move stays inside one. */
static void carry (DioRelink *relink, const DioPlace *place, DioObject *entity) {
  g_autoptr (GPtrArray) family = dio_template_list_family (place->root);
  g_auto (DioAddress) address = { dio_place_copy (place) };
  const gboolean lives = dio_relink_map (relink, &address);
  if (lives && address.place->root == place->root) {
    g_array_append_vals (relink->carried_children,
                         &(Carried){ g_steal_pointer (&address.place), entity }, 1);
    return;
  }
  gboolean is_listed = FALSE;
  for (guint i = 0; place->root->role == DIO_ROLE_ENTITY && i < family->len; i++) {
    g_autoptr (DioPlace) inherited = dio_place_reroot (place, 0, family->pdata[i]);
    g_autoptr (GArray) listings = dio_place_get_object (inherited) == entity
                                      ? dio_template_list_parents (family->pdata[i])
                                      : NULL;
    if (listings != NULL && i > 0 && dio_template_get_base (family->pdata[i]) == place->root) {
      carry (relink, inherited, entity);
      is_listed = TRUE;
    }
    for (guint j = 0; i == 0 && listings != NULL && j < listings->len; j++) {
      const DioListing *listing = &g_array_index (listings, DioListing, j);
      g_autoptr (DioPlace) above = dio_place_new (listing->parent);
      dio_place_push (above, listing->position);
      g_autoptr (DioPlace) outer = dio_place_join (above, place, 0);
      carry (relink, outer, entity);
      is_listed = TRUE;
    }
  }
  if (!is_listed && lives)
    g_array_append_vals (relink->carried_children,
                         &(Carried){ g_steal_pointer (&address.place), entity }, 1);
  else if (!is_listed)
    note_loss (relink, place, entity);
}

static DioPlace *new_child_place (DioObject *parent, guint position) {
  DioPlace *place = dio_place_new (parent);
  dio_place_push (place, position);
  return place;
}

static Plan *make_plan (DioRelink *relink, DioObject *variant, const char *entity, guint position) {
  DioObject *base = dio_template_get_base (variant);
  g_auto (DioAddress) address = { new_child_place (base, position) };
  g_auto (DioAddress) copy = { new_child_place (variant, position) };
  const gboolean moves = relink->change.moved != NULL;
  const gboolean stays = dio_relink_map (relink, &address) &&
                         (!moves || (address.place->root == base && address.place->depth == 1));
  if (!stays && moves)
    carry (relink, copy.place, dio_place_get_object (copy.place));
  const gboolean is_copied = dio_relink_map_to_copy (relink, &copy) > 1;
  const Plan plan = { g_strdup (entity), stays ? dio_place_get_position (address.place) : DIO_END,
                      is_copied ? dio_place_get_position (copy.place) : DIO_END };
  return g_memdup2 (&plan, sizeof plan);
}

void dio_relink_watch_variant (DioRelink *relink, DioObject *variant, const char *id) {
  const DioArray *changes = &dio_object_as_variant (variant)->changes;
  for (guint i = 0; i < changes->length && !dio_object_is_borrowed (variant); i++) {
    const DioChildChange *change = (const DioChildChange *) changes->items + i;
    const guint position = dio_template_get_heritage (variant)->changed[i];
    if (position == DIO_END ||
        (!g_str_equal (dio_template_get_child_id (dio_template_get_base (variant), position), id) &&
         !g_str_equal (dio_template_get_child_id (variant, position), id)))
      continue;
    if (relink->child_plans == NULL) {
      relink->child_plans = g_hash_table_new_full (NULL, NULL, (GDestroyNotify) dio_object_unref,
                                                   (GDestroyNotify) g_hash_table_unref);
      relink->carried_children = dio_array_new_full (sizeof (Carried), clear_carried);
    }
    GHashTable *plans = g_hash_table_lookup (relink->child_plans, variant);
    if (plans == NULL)
      g_hash_table_insert (relink->child_plans, dio_object_ref (variant),
                           plans =
                               g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_plan));
    if (!g_hash_table_contains (plans, change->child))
      g_hash_table_insert (plans, g_strdup (change->child),
                           make_plan (relink, variant, change->entity, position));
  }
}

void dio_relink_watch_changes (DioRelink *relink, DioObject *variant, const DioObject *entity) {
  for (guint i = 0; i < dio_template_get_n_inherited (variant); i++)
    if (dio_template_inherits (dio_template_get_child (variant, i), entity))
      dio_relink_watch_id (relink, dio_template_get_child_id (dio_template_get_base (variant), i));
}

/* Whether a path still names that position. */
static gboolean names (DioObject *base, const char *text, guint position) {
  g_autoptr (DioInstancePath) path = dio_instance_path_parse (text, FALSE);
  const DioPathStep *step = dio_instance_path_get_last (path);
  guint count = 0;
  return dio_template_find_child (base, step->id, step->index != DIO_END ? step->index : 0,
                                  &count) == position &&
         (step->index != DIO_END || count == 1);
}

static void add_change (DioValue *changes, const DioValue *model, DioObject *base, guint position) {
  if (position >= dio_template_get_n_children (base))
    return;
  DioValue *change = dio_value_copy (model);
  g_autofree char *path = dio_template_spell_child (base, position);
  if (!names (base, dio_value_get_text (change, "Child"), position))
    dio_value_set_text (change, "Child", path);
  dio_value_append (changes, change);
}

static void repair (DioObject *variant, GHashTable *plans, gboolean deletes) {
  DioObject *base = dio_template_get_base (variant);
  g_autoptr (DioValue) value = dio_object_read_own (variant);
  DioValue *old = dio_value_get_child (value, DIO_CHANGES_MEMBER);
  g_autoptr (DioValue) changes = dio_value_new_array ();
  for (DioValue *change = old != NULL ? old->child : NULL; change != NULL; change = change->next) {
    const Plan *plan = g_hash_table_lookup (plans, dio_value_get_text (change, "Child"));
    /* One that the edit has written itself is right already. */
    if (plan == NULL || !g_str_equal (plan->entity, dio_value_get_text (change, "Entity"))) {
      dio_value_append (changes, dio_value_copy (change));
      continue;
    }
    if (deletes && dio_document_find (variant->document, plan->entity) == NULL)
      dio_value_set_text (change, "Entity", "");
    if (plan->position == DIO_END)
      dio_variant_spare (dio_document_find (variant->document, plan->entity));
    add_change (changes, change, base, plan->position);
    add_change (changes, change, base, plan->copy);
  }
  if (changes->child != NULL)
    dio_object_write (variant, DIO_CHANGES_MEMBER, changes);
  else if (old != NULL)
    dio_object_erase (variant, DIO_CHANGES_MEMBER);
}

static int compare_bases_first (gconstpointer a, gconstpointer b) {
  DioLayers layers;
  const guint first = dio_template_list_layers (a, layers),
              second = dio_template_list_layers (b, layers);
  return first != second
             ? DIO_COMPARE (first, second)
             : DIO_COMPARE (((const DioObject *) a)->index, ((const DioObject *) b)->index);
}

static int compare_carried (gconstpointer a, gconstpointer b) {
  const DioPlace *first = ((const Carried *) a)->place, *second = ((const Carried *) b)->place;
  return first->depth != second->depth ? DIO_COMPARE (first->depth, second->depth)
                                       : compare_bases_first (first->root, second->root);
}

static gboolean put_carried (const DioRelink *relink, const Carried *carried, GError **error) {
  const DioPlace *place = carried->place;
  if (dio_place_get_object (place) == carried->entity)
    return TRUE;
  g_autoptr (DioPlace) above = dio_place_new_ancestor (place, place->depth - 1);
  DioObject *parent = dio_place_ensure_own (above, 0, TRUE, error);
  if (parent == NULL)
    return FALSE;
  if (carried->entity == NULL &&
      dio_place_get_position (place) >= dio_template_get_n_inherited (parent))
    return dio_refuse (error, _ ("moving “%s” would bring it back where it has been dropped"),
                       relink->change.moved);
  dio_template_put_child (parent, dio_place_get_position (place), carried->entity);
  return TRUE;
}

gboolean dio_relink_repair_variants (DioRelink *relink, GError **error) {
  if (relink->child_plans == NULL)
    return TRUE;
  g_autoptr (GList) variants =
      g_list_sort (g_hash_table_get_keys (relink->child_plans), compare_bases_first);
  for (const GList *at = variants; at != NULL; at = at->next)
    if (dio_template_get_base (at->data) != NULL)
      repair (at->data, g_hash_table_lookup (relink->child_plans, at->data),
              relink->change.deletes);
  g_array_sort (relink->carried_children, compare_carried);
  DIO_ARRAY_FOREACH (const Carried, carried, relink->carried_children)
    if (relink->refusal == NULL && !put_carried (relink, carried, error))
      return FALSE;
  return TRUE;
}
