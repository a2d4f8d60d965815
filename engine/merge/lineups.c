/* Which template each child has in the merged file. Paths are spelled before that file exists, and
 * an index in a variant counts the children of all its layers, so each variant's *lineup* is worked
 * out here from the three versions. */
#include "merge/merger-private.h"

gboolean dio_matched_is_revived (const DioMatchedObject *matched) {
  return dio_matched_is_unnamed (matched) && !matched->outcome.gone &&
         matched->in.parts[DIO_BASE] != NULL && !dio_triple_is_shared (&matched->in);
}

/* `in` says which versions have the slot, and `entities` what it holds there. */
static DioMatchedObject *choose (const DioTriple *in, DioMatchedObject *const *entities) {
  DioMatchedObject *ours = entities[DIO_OURS], *theirs = entities[DIO_THEIRS];
  if (!dio_triple_is_shared (in))
    return in->parts[DIO_OURS] != NULL ? ours : theirs;
  if (dio_matched_is_revived (ours) || dio_matched_is_revived (theirs))
    return dio_matched_is_revived (ours) ? ours : theirs;
  if (in->parts[DIO_BASE] == NULL)
    return ours == NULL || (!dio_matched_is_unnamed (ours) && dio_matched_is_unnamed (theirs))
               ? theirs
               : ours;
  return ours == entities[DIO_BASE] ? theirs : ours;
}

static DioMatchedObject *choose_member (const DioTriple *in, const char *member) {
  DioMatchedObject *entities[DIO_N_SIDES];
  for (DioSide side = DIO_BASE; side < DIO_N_SIDES; side++)
    entities[side] = dio_part_get_named (in->parts[side], member);
  return choose (in, entities);
}

DioMatchedObject *dio_child_choose_entity (const DioMatchedChild *child) {
  return choose (&child->in, child->listed);
}

DioMatchedObject *dio_matched_choose_base (const DioMatchedObject *variant) {
  return variant != NULL &&
                 dio_object_as_variant (dio_triple_get_any (&variant->in)->object) != NULL
             ? choose_member (&variant->in, "Base")
             : NULL;
}

static DioMatchedObject *choose_named (DioMatchedObject *entity) {
  for (guint depth = 0; depth < DIO_MAX_VARIANT_DEPTH && dio_matched_is_unnamed (entity) &&
                        dio_matched_choose_base (entity) != NULL;
       depth++)
    entity = dio_matched_choose_base (entity);
  return entity;
}

gboolean dio_change_is_revived (DioPart *change) {
  const DioMatchedChild *child = dio_change_get_child (change);
  return dio_matched_is_revived (dio_part_get_named (change, "Entity")) ||
         (child != NULL && child->outcome.rescued);
}

gboolean dio_change_stays (DioComparison *comparison, const DioTriple *change) {
  DioPart *any = dio_triple_get_any (change), *old = change->parts[DIO_BASE];
  const DioMatchedChild *child = dio_change_get_child (any);
  if (dio_triple_is_shared (change))
    return TRUE;
  /* The other side has taken from all instances what this one drops from some. */
  if (any == old ||
      (child != NULL && child->outcome.gone && dio_part_get_named (any, "Entity") == NULL))
    return FALSE;
  return old == NULL || dio_change_is_revived (any) ||
         !dio_parts_equal (comparison, dio_part_get_member (old, "Entity"),
                           dio_part_get_member (any, "Entity"));
}

static void add_own_children (GHashTable *lineup, GPtrArray *order, const DioMatchedObject *layer) {
  for (guint i = 0; layer->children != NULL && i < layer->children->len; i++) {
    DioMatchedChild *child = dio_triple_get_any (dio_triples_get (layer->children, i))->as_child;
    if (child->outcome.gone || g_hash_table_contains (lineup, child))
      continue;
    DioMatchedObject *entity = dio_child_choose_entity (child);
    DioSeat *seat = g_memdup2 (&(DioSeat){ entity, choose_named (entity) }, sizeof (DioSeat));
    g_hash_table_insert (lineup, child, seat);
    g_ptr_array_add (order, seat);
  }
}

static void apply_changes (DioComparison *comparison, GHashTable *lineup,
                           const DioMatchedObject *layer) {
  const DioTriple lists = dio_matched_get_changes (layer);
  if (dio_triple_get_any (&lists) == NULL)
    return;
  g_autoptr (GArray) changes = dio_lists_match (&lists);
  DIO_ARRAY_FOREACH (const DioTriple, change, changes) {
    DioSeat *seat =
        g_hash_table_lookup (lineup, dio_change_get_child (dio_triple_get_any (change)));
    if (seat == NULL || !dio_change_stays (comparison, change))
      continue;
    seat->entity = choose_member (change, "Entity");
    seat->named = seat->entity != NULL ? choose_named (seat->entity) : seat->named;
  }
}

static GHashTable *make_lineup (DioComparison *comparison, const DioMatchedObject *variant) {
  GHashTable *lineup = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_autoptr (GPtrArray) order = g_ptr_array_new ();
  const DioMatchedObject *layers[DIO_MAX_VARIANT_DEPTH + 1];
  guint n_layers = 0;
  for (; variant != NULL && n_layers < G_N_ELEMENTS (layers);
       variant = dio_matched_choose_base (variant))
    layers[n_layers++] = variant;
  while (n_layers-- > 0) {
    apply_changes (comparison, lineup, layers[n_layers]);
    add_own_children (lineup, order, layers[n_layers]);
  }
  g_autoptr (GHashTable) lasts = g_hash_table_new (NULL, NULL);
  DIO_POINTER_FOREACH (DioSeat, seat, order) {
    DioSeat *last = g_hash_table_lookup (lasts, seat->named);
    g_hash_table_insert (lasts, seat->named, seat);
    if (last != NULL) {
      seat->ordinal = last->ordinal + 1;
      seat->has_equals = last->has_equals = TRUE;
    }
  }
  return lineup;
}

DioSeat dio_merger_find_seat (DioMerger *self, const DioMatchedObject *parent,
                              const DioMatchedChild *child) {
  if (dio_matched_choose_base (parent) != NULL) {
    GHashTable *lineup = g_hash_table_lookup (self->lineups, parent);
    if (lineup == NULL)
      g_hash_table_insert (self->lineups, (gpointer) parent,
                           lineup = make_lineup (self->comparison, parent));
    const DioSeat *seat = g_hash_table_lookup (lineup, child);
    if (seat != NULL)
      return *seat;
  }
  return (DioSeat){ dio_child_choose_entity (child), child->siblings->entity, child->ordinal,
                    child->siblings->n_ordinals > 1 };
}
