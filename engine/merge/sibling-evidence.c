/* In "Wheel, Wheel, Wheel" the text does not tell which is new. An override or a link that the
 * base had too does, since its index has followed the instance. So each is looked up in the base
 * and in a side, by an identity that does not depend on its path, and the two paths are compared
 * step by step. */
#include "merge/comparison-private.h"

#include "document/instance-path-private.h"

/* One override, or one link. */
typedef struct {
  guint64 identity;
  const DioMergeReference *reference;
} Evidence;

static guint64 hash_component (const DioMergeReference *target) {
  const guint length = target != NULL ? target->steps->len : 0;
  return dio_hash_pointer (length > 0 ? dio_reference_get_step (target, length - 1)->matched : NULL,
                           1);
}

/* Meanings are not known yet, so a link in it counts by its last name. */
static guint64 hash_content (DioPart *part) {
  if (part->role == DIO_PART_REFERENCE)
    return hash_component (part->reference);
  guint64 hash = dio_part_is_container (part) ? 0 : dio_part_hash_scalar (part);
  for (guint i = 0; i < dio_part_count (part); i++) {
    DioPart *child = &part->children[i];
    if (!dio_part_is_id (child))
      hash += dio_hash_number (child->key_length > 0 ? dio_part_hash_key (child) : i,
                               hash_content (child));
  }
  return hash;
}

static guint64 hash_attribute (DioPart *attribute) {
  return dio_hash_number (hash_content (attribute),
                          hash_component (dio_set_get_target (attribute->parent->parent)));
}

guint64 dio_attribute_hash_identity (DioPart *attribute) {
  const DioPart *value = dio_attribute_get_value (attribute);
  return value != NULL && *value->object->data->id != '\0'
             ? dio_hash_text (value->object->data->id, 1)
             : hash_attribute (attribute);
}

/* An item of an array that has grown may be another item, so the length counts too. */
static guint64 hash_link_identity (const DioPart *part) {
  guint64 hash = 1;
  for (; part->parent != NULL && part->role != DIO_PART_OBJECT; part = part->parent) {
    if (part->role == DIO_PART_VALUE && dio_part_is (part->parent->parent, DIO_PART_ATTRIBUTES))
      return dio_hash_number (dio_attribute_hash_identity (part->parent), hash);
    hash = part->key_length > 0
               ? dio_hash_number (dio_part_hash_key (part), hash)
               : dio_hash_number (part->parent->n_children,
                                  dio_hash_number (dio_part_get_index (part), hash));
  }
  return dio_hash_pointer (part->matched, hash);
}

static gboolean may_tell (const DioMergeReference *reference) {
  DIO_ARRAY_FOREACH (const DioStep, step, reference->steps)
    if (step->siblings != NULL && step->matched->index_matters)
      return TRUE;
  return reference->removed;
}

static void add_evidence (GArray *evidence, const DioMergeReference *reference, guint64 identity,
                          guint64 content) {
  g_array_append_vals (evidence, &(Evidence){ identity, reference }, 1);
  DIO_ARRAY_FOREACH (const DioStep, step, reference->steps)
    if (step->siblings != NULL)
      dio_siblings_get (step->siblings, reference->part->side, step->index)->signature += content;
}

static GArray *list_evidence (const DioVersion *version) {
  GArray *evidence = g_array_new (FALSE, FALSE, sizeof (Evidence));
  DIO_POINTER_FOREACH (const DioMergeReference, reference, version->references) {
    if (!may_tell (reference))
      continue;
    if (!reference->is_target) {
      const guint64 identity = hash_link_identity (reference->part);
      add_evidence (evidence, reference, identity, identity);
      continue;
    }
    DioPart *attributes = dio_set_get_attributes (reference->part->parent);
    DIO_PART_FOREACH (attribute, attributes)
      add_evidence (evidence, reference, dio_attribute_hash_identity (attribute),
                    reference->part->side != DIO_BASE ? hash_attribute (attribute) : 1);
  }
  return evidence;
}

static guint *get_index_in (const DioStep *step, DioSide side) {
  return &dio_siblings_get (step->siblings, DIO_BASE, step->index)->index_in[side];
}

/* The side has removed one of the children on the way, unless it has deleted something that the way
 * names. If several lists have shrunk, it may be any. */
static void note_removal (const DioMergeReference *old, DioSide side) {
  const DioStep *chosen = NULL;
  guint n_shrunk = 0;
  DIO_ARRAY_FOREACH (const DioStep, step, old->steps) {
    if (step->matched == NULL || step->matched->in.parts[side] == NULL)
      return;
    /* A variant may have taken it from this instance alone. */
    if (step->matched->is_hidden[side] ||
        (step->siblings != NULL && step->siblings->is_hidden[side]))
      return;
    if (step->siblings == NULL || step->length == 0)
      continue;
    const gboolean has_shrunk =
        dio_siblings_count (step->siblings, side) < dio_siblings_count (step->siblings, DIO_BASE);
    if (has_shrunk || (n_shrunk == 0 && dio_siblings_count (step->siblings, DIO_BASE) > 1))
      chosen = step;
    n_shrunk += has_shrunk;
  }
  if (chosen != NULL && n_shrunk < 2 && *get_index_in (chosen, side) == DIO_UNPAIRED)
    *get_index_in (chosen, side) = DIO_EXCLUDED;
}

/* An override that has lost its target still tells which scene entry it lies in. */
static void note_entry (const DioMergeReference *old, const DioMergeReference *new, DioSide side) {
  if (!old->is_target || old->steps->len == 0 || new->steps->len == 0)
    return;
  const DioStep *step = dio_reference_get_step (old, 0), *later = dio_reference_get_step (new, 0);
  if (step->length > 0 || step->siblings == NULL || step->siblings != later->siblings ||
      *get_index_in (step, side) != DIO_UNPAIRED)
    return;
  DioSibling *sibling = dio_siblings_get (step->siblings, DIO_BASE, step->index);
  sibling->index_in[side] = later->index;
  sibling->is_sure[side] = TRUE;
}

/* A link can be pointed elsewhere at any time, so it counts only for a shift that the siblings that
 * came or went explain. */
static gboolean is_explained (const DioStep *old, const DioStep *new, DioSide side) {
  const gint64 growth = (gint64) dio_siblings_count (old->siblings, side) -
                        dio_siblings_count (old->siblings, DIO_BASE);
  const gint64 shift = (gint64) new->index - old->index;
  return growth != 0 && shift >= MIN (growth, 0) && shift <= MAX (growth, 0);
}

/* An override that now reaches the same entity, or a copy of it, as another child has gone there
 * with its instance. The children of a copy are new ones, but have not left their parent. A link
 * may have been pointed elsewhere, so it tells that only where a child has gone and one has come.
 */
static gboolean has_left (const DioStep *old, const DioMergeReference *new, DioSide side) {
  if (!new->is_target &&
      dio_siblings_count (old->siblings, side) >= dio_siblings_count (old->siblings, DIO_BASE))
    return FALSE;
  gboolean is_elsewhere = FALSE;
  for (guint i = 0; i < new->steps->len; i++) {
    const DioSiblings *siblings = dio_reference_get_step (new, i)->siblings;
    if (siblings == NULL || siblings->entity->family != old->matched->family)
      continue;
    if (siblings->parent->original == old->siblings->parent)
      return FALSE;
    is_elsewhere |= new->is_target ||
                    dio_siblings_count (siblings, side) > dio_siblings_count (siblings, DIO_BASE);
  }
  return is_elsewhere;
}

static void note_indices (const DioMergeReference *old, const DioMergeReference *new,
                          DioSide side) {
  for (guint i = 0, next = 0; i < old->steps->len; i++) {
    const DioStep *step = dio_reference_get_step (old, i);
    guint found = next;
    while (step->siblings != NULL &&
           found < new->steps->len &&dio_reference_get_step (new, found)->siblings !=
               step->siblings)
      found++;
    if (step->siblings != NULL && found == new->steps->len &&*get_index_in (step, side) ==
                                      DIO_UNPAIRED &&has_left (step, new, side))
      *get_index_in (step, side) = DIO_EXCLUDED;
    if (step->siblings == NULL || found == new->steps->len)
      continue;
    const DioStep *later = dio_reference_get_step (new, found);
    DioSibling *sibling = dio_siblings_get (step->siblings, DIO_BASE, step->index);
    next = found + 1;
    if (*get_index_in (step, side) == DIO_UNPAIRED &&
        (old->is_target || is_explained (step, later, side))) {
      sibling->index_in[side] = later->index;
      sibling->is_sure[side] = old->is_target;
    } else if (later->index != step->index) {
      sibling->alternatives[side] = later->index;
    }
  }
}

/* The equal sibling that a slot stands for. Its `siblings` are NULL if there is none. */
static DioStep find_sibling (DioPart *slot) {
  if (dio_part_is (slot, DIO_PART_CHILD))
    return (DioStep){ NULL, slot->as_child->siblings, slot->as_child->ordinal };
  const DioStep *step = dio_change_get_step (slot);
  return step != NULL ? *step : (DioStep){ 0 };
}

/* NULL unless it has just one in that version. */
static DioPart *find_only_slot (const DioMatchedObject *variant, DioSide side) {
  DioPart *found = NULL;
  DIO_POINTER_FOREACH (DioPart, slot, variant->slots) {
    if (slot->side == side && found != NULL)
      return NULL;
    found = slot->side == side ? slot : found;
  }
  return found;
}

static guint64 hash_slot (const DioPart *slot, const DioSiblings *siblings, guint index) {
  return dio_hash_pointer (slot->parent, dio_hash_pointer (siblings, index));
}

/* An unnamed variant goes along with its instance, as an override does. But an instance that was
 * repeated and then changed has left its variant to the repetition behind it, and has a new one.
 * `fresh` has the slots of those. */
static void follow_unnamed (const DioMatchedObject *variant, DioSide side, GHashTable *fresh) {
  DioPart *slot = find_only_slot (variant, side);
  const DioStep old = find_sibling (find_only_slot (variant, DIO_BASE)), new = find_sibling (slot);
  if (old.siblings == NULL || old.siblings != new.siblings ||
      *get_index_in (&old, side) != DIO_UNPAIRED ||
      (dio_siblings_count (old.siblings, side) > dio_siblings_count (old.siblings, DIO_BASE) &&
       dio_hash_table_get (fresh, hash_slot (slot, new.siblings, new.index - 1)) != NULL))
    return;
  DioSibling *sibling = dio_siblings_get (old.siblings, DIO_BASE, old.index);
  sibling->index_in[side] = new.index;
  sibling->is_sure[side] = TRUE;
}

static void note_slots (const DioComparison *self, DioSide side) {
  g_autoptr (GHashTable) fresh = dio_hash_table_new (NULL);
  DIO_POINTER_FOREACH (const DioMatchedObject, variant, self->objects) {
    for (guint i = 0; variant->slots != NULL && i < variant->slots->len; i++) {
      DioPart *slot = variant->slots->pdata[i];
      const DioStep step = find_sibling (slot);
      if (slot->side != side || step.siblings == NULL)
        continue;
      if (slot->role == DIO_PART_CHILD)
        dio_siblings_get (step.siblings, side, step.index)->signature +=
            dio_hash_number (variant->serial, 1);
      if (variant->in.parts[DIO_BASE] == NULL)
        dio_hash_table_put (fresh, hash_slot (slot, step.siblings, step.index), slot);
    }
  }
  DIO_POINTER_FOREACH (const DioMatchedObject, variant, self->objects)
    if (variant->slots != NULL)
      follow_unnamed (variant, side, fresh);
}

/* An entry that has got another template leaves overrides behind without any child having gone. */
static gboolean is_switched (const DioMergeReference *old, const DioMergeReference *new) {
  if (old->steps->len == 0 || new->steps->len == 0)
    return FALSE;
  const DioStep *step = dio_reference_get_step (old, 0), *later = dio_reference_get_step (new, 0);
  return step->length == 0 && later->length == 0 && step->siblings != later->siblings;
}

/* NULL for an identity that several have. */
static GHashTable *index_evidence (const GArray *evidence) {
  GHashTable *table = g_hash_table_new (g_int64_hash, g_int64_equal);
  DIO_ARRAY_FOREACH (Evidence, item, evidence)
    g_hash_table_insert (table, &item->identity,
                         g_hash_table_contains (table, &item->identity) ? NULL : item);
  return table;
}

/* Where a template's link has lost its target for some instances only, its text stays and those get
 * an override that is marked as removed. The set borrows the texts, without the mark. */
static GHashTable *list_removed_links (const GArray *evidence, GHashTable *old_index) {
  GHashTable *texts = g_hash_table_new (g_str_hash, g_str_equal);
  DIO_ARRAY_FOREACH (const Evidence, item, evidence)
    if (g_str_has_prefix (item->reference->text, DIO_REMOVED_PREFIX) &&
        !g_hash_table_contains (old_index, &item->identity))
      g_hash_table_add (texts, (gpointer) (item->reference->text + strlen (DIO_REMOVED_PREFIX)));
  return texts;
}

typedef struct {
  DioSide side;
  GHashTable *old_index, *new_index, *removed_links;
} Witnesses;

static void weigh (const Witnesses *self, const Evidence *item) {
  const Evidence *later = g_hash_table_lookup (self->new_index, &item->identity);
  if (later == NULL || g_hash_table_lookup (self->old_index, &item->identity) == NULL)
    return;
  if (item->reference->removed || later->reference->removed)
    note_entry (item->reference, later->reference, self->side);
  if (item->reference->removed)
    return;
  /* Of a path that cannot be followed here, as an agent's, any step may be the one that went. */
  const gboolean has_lost_target =
      later->reference->removed ||
      g_hash_table_contains (self->removed_links, item->reference->text);
  if (has_lost_target && !item->reference->broken &&
      !is_switched (item->reference, later->reference))
    note_removal (item->reference, self->side);
  if (!later->reference->removed)
    note_indices (item->reference, later->reference, self->side);
}

void dio_comparison_gather_evidence (DioComparison *self) {
  g_autoptr (GArray) old = list_evidence (&self->versions[DIO_BASE]);
  g_autoptr (GHashTable) old_index = index_evidence (old);
  for (DioSide side = DIO_OURS; side < self->n_sides; side++) {
    g_autoptr (GArray) new = list_evidence (&self->versions[side]);
    g_autoptr (GHashTable) new_index = index_evidence (new);
    g_autoptr (GHashTable) removed_links = list_removed_links (new, old_index);
    const Witnesses witnesses = { side, old_index, new_index, removed_links };
    /* The first to tell counts: overrides, then unnamed variants, then links. */
    DIO_ARRAY_FOREACH (const Evidence, item, old)
      if (item->reference->is_target)
        weigh (&witnesses, item);
    note_slots (self, side);
    DIO_ARRAY_FOREACH (const Evidence, item, old)
      if (!item->reference->is_target)
        weigh (&witnesses, item);
  }
}
