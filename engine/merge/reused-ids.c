/* Finds IDs that now name another object: a side has renamed A to B, and called a new object A.
 * The same text can also come from copying A to B and changing A. So for each changed object a
 * few candidates are weighed against the one that has its ID, by content, by owner, and by where
 * its referrers and its embedded objects have gone. Two strong signs settle it. Less makes the
 * candidate an *alternative*, which is a conflict if the other side has touched the object. */
#include "merge/comparison-private.h"

enum {
  WEAK = 1,
  STRONG = 2,
  CERTAIN = 2 * STRONG
};

/* What is known of an object of the base. */
typedef struct {
  gboolean has_kept_referrer;
  DioPart *referrers_choice; /* What the others refer to instead. */
  DioPart *renamed;
} Findings;

typedef struct {
  DioComparison *comparison;
  DioSide side;
  Findings *findings; /* By the matched object's serial. */
  GHashTable
      *changed; /* The side's new and changed objects by several keys; NULL for a shared key. */
} Finder;

static void index_part (GHashTable *index, guint64 key, DioPart *part) {
  const gboolean is_shared =
      g_hash_table_contains (index, &key) && g_hash_table_lookup (index, &key) != part;
  dio_hash_table_put (index, key, is_shared ? NULL : part);
}

static guint64 key_by_type (const DioPart *part, guint64 key) {
  return dio_hash_text (part->object->data->type_name, dio_hash_number (part->object->role, key));
}

static gboolean share_type (const DioPart *a, const DioPart *b) {
  return key_by_type (a, 0) == key_by_type (b, 0);
}

static const GArray *get_leaves (const Finder *self, DioPart *part) {
  return dio_part_get_leaves (self->comparison, part, self->side, FALSE);
}

static guint measure_distance (const Finder *self, DioPart *a, DioPart *b) {
  const GArray *first = get_leaves (self, a), *second = get_leaves (self, b);
  return first->len + second->len - 2 * dio_leaves_count_shared (first, second);
}

static DioPart *get_in_base (const DioPart *new) {
  return new->matched != NULL ? new->matched->in.parts[DIO_BASE] : NULL;
}

/* What is in the side for the owner of an object of the base, as far as that is judged. */
static DioPart *get_later_owner (const Finder *self, const DioPart *old) {
  const DioMatchedObject *owner = dio_part_get_matched_owner (old);
  if (owner == NULL)
    return NULL;
  DioPart *renamed = self->findings[owner->serial].renamed;
  return renamed != NULL ? renamed : owner->in.parts[self->side];
}

static gboolean is_untouched (const Finder *self, const DioPart *old, const DioPart *new) {
  return dio_parts_have_same_text (old, new) &&
         get_later_owner (self, old) == dio_part_get_owner (new);
}

static guint64 key_by_referrer (const DioIdReference *reference, guint64 key) {
  return dio_hash_pointer (reference->referrer->matched, key);
}

static guint64 key_by_link (const DioIdReference *reference) {
  return dio_hash_pointer (reference->target->matched,
                           key_by_referrer (reference, reference->property));
}

static GHashTable *index_links (const GArray *id_references) {
  GHashTable *links = dio_hash_table_new (NULL);
  DIO_ARRAY_FOREACH (const DioIdReference, reference, id_references)
    if (reference->referrer != NULL && reference->target->matched != NULL)
      index_part (links, key_by_link (reference), reference->target);
  return links;
}

static void compare_references (const Finder *self) {
  const GArray *old = dio_version_get_id_references (&self->comparison->versions[DIO_BASE]),
               *new = dio_version_get_id_references (&self->comparison->versions[self->side]);
  g_autoptr (GHashTable) old_links = index_links (old);
  g_autoptr (GHashTable) new_links = index_links (new);
  g_autoptr (GHashTable) choices = dio_hash_table_new (NULL);
  DIO_ARRAY_FOREACH (const DioIdReference, reference, new) {
    if (reference->referrer == NULL ||
        dio_hash_table_get (old_links, key_by_link (reference)) != NULL)
      continue;
    index_part (choices,
                key_by_type (reference->target, key_by_referrer (reference, reference->position)),
                reference->target);
    index_part (choices,
                key_by_type (reference->target, key_by_referrer (reference, reference->property)),
                reference->target);
  }
  DIO_ARRAY_FOREACH (const DioIdReference, reference, old) {
    Findings *it = &self->findings[reference->target->matched->serial];
    if (reference->referrer == NULL)
      continue;
    const gboolean is_kept = dio_hash_table_get (new_links, key_by_link (reference)) != NULL;
    it->has_kept_referrer |= is_kept;
    for (guint j = 0; j < 2 && !is_kept && it->referrers_choice == NULL; j++)
      it->referrers_choice = dio_hash_table_get (
          choices, key_by_type (reference->target,
                                key_by_referrer (reference, j == 0 ? reference->position
                                                                   : reference->property)));
  }
}

static guint64 key_by_content (const Finder *self, DioPart *part) {
  return key_by_type (part, dio_leaves_hash (get_leaves (self, part)));
}

static void index_changed (const Finder *self) {
  const GPtrArray *objects = self->comparison->versions[self->side].objects;
  DIO_POINTER_FOREACH (DioPart, new, objects) {
    if (new->role != DIO_PART_OBJECT ||
        (new->matched != NULL &&is_untouched (self, get_in_base (new), new)))
      continue;
    /* Among equal ones any will do for a doubt, so the last stays. */
    const guint64 content = key_by_content (self, new);
    if (new->matched == NULL)
      dio_hash_table_put (self->changed, content, new);
    else if (dio_hash_table_get (self->changed, content) == NULL)
      index_part (self->changed, content, new);
    index_part (
        self->changed,
        key_by_type (new, dio_hash_pointer (dio_part_get_owner (new), new->matched == NULL)), new);
  }
}

static int weigh_distances (guint for_it, guint against_it) {
  const int weight = MIN (for_it, against_it) == 0 ? STRONG : WEAK;
  return for_it == against_it ? 0 : (for_it < against_it ? weight : -weight);
}

static int weigh_owner (const Finder *self, const DioPart *old, const DioPart *same_id,
                        const DioPart *renamed) {
  const DioMatchedObject *matched = dio_part_get_matched_owner (old);
  const DioPart *owner = get_later_owner (self, old), *own = dio_part_get_owner (renamed);
  if (matched != NULL && own != NULL && matched->alternatives[self->side] == own)
    return WEAK;
  if (same_id == NULL)
    return own == owner ? 0 : -STRONG;
  /* A component may have been duplicated and then moved, unless its ID has gone with its owner's.
   */
  const DioPart *other = dio_part_get_owner (same_id);
  if (old->object->role == DIO_ROLE_COMPONENT && own == owner && other != owner &&
      renamed->matched == NULL && share_type (old, same_id) && other != NULL &&
      other->matched != matched)
    return WEAK;
  return STRONG * ((own == owner) - (other == owner));
}

/* How much speaks for `renamed` being `old`, rather than `same_id`, which may be NULL. */
static int weigh (const Finder *self, DioPart *old, DioPart *same_id, DioPart *renamed) {
  DioPart *former = get_in_base (renamed);
  const guint distance = measure_distance (self, old, renamed);
  const int likeness =
      former != NULL ? weigh_distances (distance, measure_distance (self, former, renamed)) : 0;
  if (likeness < 0 || (former == NULL && same_id == NULL))
    return 0;
  const Findings *it = &self->findings[old->matched->serial];
  const DioPart *holder = dio_part_find_later_holder (self->comparison, old, self->side);
  int weight =
      weigh_owner (self, old, same_id, renamed) +
      STRONG * ((it->referrers_choice == renamed) - it->has_kept_referrer + (holder == renamed));
  if (same_id == NULL)
    return weight + likeness;
  weight += weigh_distances (distance, measure_distance (self, old, same_id));
  if (!share_type (old, same_id))
    weight += STRONG;
  if (holder == same_id && dio_parts_have_same_text (old, same_id))
    weight -= STRONG;
  /* Two that swap their IDs keep their order. */
  if (former != NULL && (old->start < former->start) == (renamed->start < same_id->start) &&
      (likeness > 0 || weight > 0))
    weight += STRONG;
  return former != NULL && likeness == 0 && weight < CERTAIN ? 0 : weight;
}

static void find_new_id (const Finder *self, DioPart *old, GHashTable *claimed) {
  Findings *it = &self->findings[old->matched->serial];
  DioPart *same_id = old->matched->in.parts[self->side];
  const char *id = old->object->data->id;
  if (*id == '\0' || dio_template_is_unnamed (old->object) ||
      (same_id != NULL && (!g_str_equal (same_id->object->data->id, id) ||
                           (it->referrers_choice == NULL && is_untouched (self, old, same_id)))))
    return;
  /* One empty group is like any other. */
  const gboolean has_content = old->object->role != DIO_ROLE_GROUP;
  const DioPart *owner = get_later_owner (self, old);
  DioPart *const candidates[] = {
    it->referrers_choice,
    dio_part_find_later_holder (self->comparison, old, self->side),
    has_content ? dio_hash_table_get (self->changed, key_by_content (self, old)) : NULL,
    has_content
        ? dio_hash_table_get (self->changed, key_by_type (old, dio_hash_pointer (owner, TRUE)))
        : NULL,
    has_content
        ? dio_hash_table_get (self->changed, key_by_type (old, dio_hash_pointer (owner, FALSE)))
        : NULL,
  };
  DioPart *best = NULL;
  int most = 0;
  for (gsize i = 0; i < G_N_ELEMENTS (candidates); i++) {
    DioPart *renamed = candidates[i];
    if (renamed == NULL || renamed == same_id || !share_type (old, renamed) ||
        dio_template_is_unnamed (renamed->object) || *renamed->object->data->id == '\0' ||
        g_str_equal (renamed->object->data->id, id) ||
        /* So that one large object is not compared with many small ones. */
        (get_leaves (self, renamed)->len > 64 * get_leaves (self, old)->len))
      continue;
    const int weight = weigh (self, old, same_id, renamed);
    best = weight > most ? renamed : best;
    most = MAX (most, weight);
  }
  if (most >= CERTAIN && g_hash_table_add (claimed, best))
    it->renamed = best;
  else if (same_id != NULL)
    old->matched->alternatives[self->side] = best;
}

static void release (DioPart *part) {
  if (part == NULL || part->matched == NULL)
    return;
  part->matched->in.parts[part->side] = NULL;
  part->matched->alternatives[part->side] = NULL;
  part->matched = NULL;
}

gboolean dio_comparison_find_reused_ids (DioComparison *comparison, DioSide side) {
  const GPtrArray *objects = comparison->objects;
  g_autofree Findings *findings = g_new0 (Findings, objects->len + 1);
  g_autoptr (GHashTable) changed = dio_hash_table_new (NULL);
  g_autoptr (GHashTable) claimed = g_hash_table_new (NULL, NULL);
  const Finder self = { comparison, side, findings, changed };
  compare_references (&self);
  index_changed (&self);
  /* Owners come before what is inside them. */
  DIO_POINTER_FOREACH (DioMatchedObject, matched, objects)
    find_new_id (&self, matched->in.parts[DIO_BASE], claimed);
  for (guint i = 0; i < objects->len; i++) {
    DioMatchedObject *matched = objects->pdata[i];
    if (findings[i].renamed == NULL)
      continue;
    release (matched->in.parts[side]);
    release (findings[i].renamed);
    dio_matched_add (matched, findings[i].renamed);
  }
  return g_hash_table_size (claimed) > 0;
}

/* Its key is the same in each version that has this reference to the object. */
static guint64 key_by_reference (const DioMergeReference *reference,
                                 const DioMatchedObject *matched) {
  DioPart *part = reference->part;
  return dio_hash_pointer (matched,
                           dio_hash_pointer (dio_part_get_matched_owner (part),
                                             reference->is_target ? dio_part_hash (part->parent)
                                                                  : dio_part_hash_place (part)));
}

/* For the base it fills `known`, and for a side it marks what that does not have. */
static void find_new_references (const DioVersion *version, DioSide side, GHashTable *known) {
  DIO_POINTER_FOREACH (const DioMergeReference, reference, version->references) {
    for (guint j = 0; j < reference->steps->len; j++) {
      DioMatchedObject *matched = dio_reference_get_step (reference, j)->matched;
      const DioPart *alternative =
          matched != NULL ? matched->alternatives[DIO_OTHER_SIDE (side)] : NULL;
      const guint64 key = alternative != NULL ? key_by_reference (reference, matched) : 0;
      if (alternative != NULL && reference->part->side == DIO_BASE)
        index_part (known, key, reference->part);
      else if (alternative != NULL && !g_hash_table_contains (known, &key))
        matched->disputed_by = alternative->matched;
    }
  }
}

static gboolean has_new_parent (const DioMatchedObject *matched, DioSide side) {
  for (guint i = 0; matched->listed_in != NULL && i < matched->listed_in->len; i++)
    if (dio_siblings_count (matched->listed_in->pdata[i], side) >
        dio_siblings_count (matched->listed_in->pdata[i], DIO_BASE))
      return TRUE;
  return FALSE;
}

void dio_comparison_dispute_reused_ids (DioComparison *self) {
  for (DioSide side = DIO_OURS; side < DIO_N_SIDES; side++) {
    g_autoptr (GHashTable) known = dio_hash_table_new (NULL);
    find_new_references (&self->versions[DIO_BASE], side, known);
    find_new_references (&self->versions[side], side, known);
  }
  DIO_POINTER_FOREACH (DioMatchedObject, matched, self->objects) {
    DioPart *const *parts = matched->in.parts;
    for (DioSide side = DIO_OURS; side < DIO_N_SIDES; side++) {
      const DioPart *alternative = matched->alternatives[DIO_OTHER_SIDE (side)];
      if (alternative != NULL && parts[side] != NULL &&
          (has_new_parent (matched, side) ||
           !dio_parts_share_place (parts[DIO_BASE], parts[side]) ||
           dio_parts_find_difference (self, parts[DIO_BASE], parts[side]) != NULL))
        matched->disputed_by = alternative->matched;
    }
    /* Whatever it was, both have done it. */
    if (matched->alternatives[DIO_OURS] != NULL && matched->alternatives[DIO_THEIRS] != NULL &&
        matched->alternatives[DIO_OURS]->matched == matched->alternatives[DIO_THEIRS]->matched)
      matched->disputed_by = NULL;
    for (DioSide side = DIO_BASE; matched->disputed_by != NULL && side < DIO_N_SIDES; side++)
      dio_part_flag (parts[side], DIO_PART_DIRTY);
  }
}
