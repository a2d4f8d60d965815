/* An ID may have changed hands: its object was renamed, and another one was given it. The same text
 * can also come from copying an object and changing the original, so the clues are weighed. Two
 * that agree settle it; less leaves a doubt, which is a conflict if it matters to the merge. */
#include "merge/comparison-private.h"

enum {
  HINT = 1,
  CLUE = 2,
  PROOF = 2 * CLUE
};

/* What is known of an object of the base. */
typedef struct {
  gboolean has_loyal_user;
  DioPart *users_choice; /* What the others refer to instead. */
  DioPart *heir;
} Case;

typedef struct {
  DioComparison *comparison;
  DioSide side;
  Case *cases;        /* By the thing's serial. */
  GHashTable *leaves; /* By part. */
  GHashTable *news; /* The side's new and changed objects by several keys; NULL for a shared key. */
} Judge;

static GHashTable *new_index (void) {
  return g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
}

static void index_part (GHashTable *index, guint64 key, DioPart *part) {
  const gboolean is_shared =
      g_hash_table_contains (index, &key) && g_hash_table_lookup (index, &key) != part;
  g_hash_table_insert (index, g_memdup2 (&key, sizeof key), is_shared ? NULL : part);
}

static DioPart *look_up (GHashTable *index, guint64 key) {
  return g_hash_table_lookup (index, &key);
}

static guint64 key_by_type (const DioPart *part, guint64 key) {
  return dio_hash_text (part->object->data->type_name, dio_hash_number (part->object->role, key));
}

static gboolean share_type (const DioPart *a, const DioPart *b) {
  return key_by_type (a, 0) == key_by_type (b, 0);
}

static const GArray *get_leaves (const Judge *self, DioPart *part) {
  if (!g_hash_table_contains (self->leaves, part))
    g_hash_table_insert (self->leaves, part,
                         dio_part_list_leaves (self->comparison, part, self->side, FALSE));
  return g_hash_table_lookup (self->leaves, part);
}

static guint measure_distance (const Judge *self, DioPart *a, DioPart *b) {
  const GArray *first = get_leaves (self, a), *second = get_leaves (self, b);
  return first->len + second->len - 2 * dio_leaves_count_shared (first, second);
}

static DioPart *get_predecessor (const DioPart *new) {
  return new->thing != NULL ? new->thing->in.parts[DIO_BASE] : NULL;
}

/* What is in the side for the owner of an object of the base, as far as that is judged. */
static DioPart *get_later_owner (const Judge *self, const DioPart *old) {
  const DioThing *owner = dio_part_get_owner_thing (old);
  if (owner == NULL)
    return NULL;
  DioPart *heir = self->cases[owner->serial].heir;
  return heir != NULL ? heir : owner->in.parts[self->side];
}

static gboolean is_untouched (const Judge *self, const DioPart *old, const DioPart *new) {
  return dio_parts_have_same_text (old, new) &&
         get_later_owner (self, old) == dio_part_get_owner (new);
}

static guint64 key_by_user (const DioCitation *use, guint64 key) {
  return dio_hash_pointer (use->user->thing, key);
}

static guint64 key_by_link (const DioCitation *use) {
  return dio_hash_pointer (use->target->thing, key_by_user (use, use->property));
}

static GHashTable *index_links (const GArray *uses) {
  GHashTable *links = new_index ();
  for (guint i = 0; i < uses->len; i++) {
    const DioCitation *use = &g_array_index (uses, DioCitation, i);
    if (use->user != NULL && use->target->thing != NULL)
      index_part (links, key_by_link (use), use->target);
  }
  return links;
}

static void hear_users (const Judge *self) {
  const GArray *old = dio_version_get_uses (&self->comparison->versions[DIO_BASE]),
               *new = dio_version_get_uses (&self->comparison->versions[self->side]);
  g_autoptr (GHashTable) old_links = index_links (old);
  g_autoptr (GHashTable) new_links = index_links (new);
  g_autoptr (GHashTable) choices = new_index ();
  for (guint i = 0; i < new->len; i++) {
    const DioCitation *use = &g_array_index (new, DioCitation, i);
    if (use->user == NULL || look_up (old_links, key_by_link (use)) != NULL)
      continue;
    index_part (choices, key_by_type (use->target, key_by_user (use, use->position)), use->target);
    index_part (choices, key_by_type (use->target, key_by_user (use, use->property)), use->target);
  }
  for (guint i = 0; i < old->len; i++) {
    const DioCitation *use = &g_array_index (old, DioCitation, i);
    Case *it = &self->cases[use->target->thing->serial];
    if (use->user == NULL)
      continue;
    const gboolean is_loyal = look_up (new_links, key_by_link (use)) != NULL;
    it->has_loyal_user |= is_loyal;
    for (guint j = 0; j < 2 && !is_loyal && it->users_choice == NULL; j++)
      it->users_choice = look_up (
          choices,
          key_by_type (use->target, key_by_user (use, j == 0 ? use->position : use->property)));
  }
}

static guint64 key_by_content (const Judge *self, DioPart *part) {
  return key_by_type (part, dio_leaves_hash (get_leaves (self, part)));
}

static void index_news (const Judge *self) {
  const GPtrArray *objects = self->comparison->versions[self->side].objects;
  for (guint i = 0; i < objects->len; i++) {
    DioPart *new = objects->pdata[i];
    if (new->role != DIO_PART_THING ||
        (new->thing != NULL &&is_untouched (self, get_predecessor (new), new)))
      continue;
    /* Among equal ones any will do for a doubt, so the last stays. */
    const guint64 content = key_by_content (self, new);
    if (new->thing == NULL)
      g_hash_table_insert (self->news, g_memdup2 (&content, sizeof content), new);
    else if (look_up (self->news, content) == NULL)
      index_part (self->news, content, new);
    index_part (self->news,
                key_by_type (new, dio_hash_pointer (dio_part_get_owner (new), new->thing == NULL)),
                new);
  }
}

/* What now holds the first of the objects that were inside it. */
static DioPart *find_holder (const Judge *self, const DioPart *old) {
  const DioVersion *base = &self->comparison->versions[DIO_BASE];
  for (guint i = 0; i < dio_object_get_n_embedded (old->object); i++) {
    const DioPart *inner = base->parts[dio_object_get_embedded (old->object, i)->index];
    if (dio_part_is (inner, DIO_PART_THING) && inner->thing->in.parts[self->side] != NULL)
      return dio_part_get_owner (inner->thing->in.parts[self->side]);
  }
  return NULL;
}

static int weigh_distances (guint for_it, guint against_it) {
  const int weight = MIN (for_it, against_it) == 0 ? CLUE : HINT;
  return for_it == against_it ? 0 : (for_it < against_it ? weight : -weight);
}

static int weigh_owner (const Judge *self, const DioPart *old, const DioPart *namesake,
                        const DioPart *heir) {
  const DioThing *thing = dio_part_get_owner_thing (old);
  const DioPart *owner = get_later_owner (self, old), *own = dio_part_get_owner (heir);
  if (thing != NULL && own != NULL && thing->rivals[self->side] == own)
    return HINT;
  if (namesake == NULL)
    return own == owner ? 0 : -CLUE;
  return CLUE * ((own == owner) - (dio_part_get_owner (namesake) == owner));
}

/* How much speaks for `heir` being `old`, rather than `namesake`, which may be NULL. */
static int weigh (const Judge *self, DioPart *old, DioPart *namesake, DioPart *heir) {
  DioPart *former = get_predecessor (heir);
  const guint distance = measure_distance (self, old, heir);
  const int likeness =
      former != NULL ? weigh_distances (distance, measure_distance (self, former, heir)) : 0;
  if (likeness < 0 || (former == NULL && namesake == NULL))
    return 0;
  const Case *it = &self->cases[old->thing->serial];
  const DioPart *holder = find_holder (self, old);
  int weight = weigh_owner (self, old, namesake, heir) +
               CLUE * ((it->users_choice == heir) - it->has_loyal_user + (holder == heir));
  if (namesake == NULL)
    return weight + likeness;
  weight += weigh_distances (distance, measure_distance (self, old, namesake));
  if (!share_type (old, namesake))
    weight += CLUE;
  if (holder == namesake && dio_parts_have_same_text (old, namesake))
    weight -= CLUE;
  /* Two that swap their IDs keep their order. */
  if (former != NULL && (old->start < former->start) == (heir->start < namesake->start) &&
      (likeness > 0 || weight > 0))
    weight += CLUE;
  return former != NULL && likeness == 0 && weight < PROOF ? 0 : weight;
}

static void judge (const Judge *self, DioPart *old, GHashTable *claimed) {
  Case *it = &self->cases[old->thing->serial];
  DioPart *namesake = old->thing->in.parts[self->side];
  const char *id = old->object->data->id;
  if (*id == '\0' ||
      (namesake != NULL && (!g_str_equal (namesake->object->data->id, id) ||
                            (it->users_choice == NULL && is_untouched (self, old, namesake)))))
    return;
  /* One empty group is like any other. */
  const gboolean has_content = old->object->role != DIO_ROLE_GROUP;
  const DioPart *owner = get_later_owner (self, old);
  DioPart *const heirs[] = {
    it->users_choice,
    find_holder (self, old),
    has_content ? look_up (self->news, key_by_content (self, old)) : NULL,
    has_content ? look_up (self->news, key_by_type (old, dio_hash_pointer (owner, TRUE))) : NULL,
    has_content ? look_up (self->news, key_by_type (old, dio_hash_pointer (owner, FALSE))) : NULL,
  };
  DioPart *best = NULL;
  int most = 0;
  for (gsize i = 0; i < G_N_ELEMENTS (heirs); i++) {
    DioPart *heir = heirs[i];
    if (heir == NULL || heir == namesake || !share_type (old, heir) ||
        *heir->object->data->id == '\0' || g_str_equal (heir->object->data->id, id) ||
        /* So that one large object is not compared with many small ones. */
        (get_leaves (self, heir)->len > 64 * get_leaves (self, old)->len))
      continue;
    const int weight = weigh (self, old, namesake, heir);
    best = weight > most ? heir : best;
    most = MAX (most, weight);
  }
  if (most >= PROOF && g_hash_table_add (claimed, best))
    it->heir = best;
  else if (namesake != NULL)
    old->thing->rivals[self->side] = best;
}

static void release (DioPart *part) {
  if (part == NULL || part->thing == NULL)
    return;
  part->thing->in.parts[part->side] = NULL;
  part->thing->rivals[part->side] = NULL;
  part->thing = NULL;
}

gboolean dio_comparison_find_handovers (DioComparison *comparison, DioSide side) {
  const GPtrArray *things = comparison->things;
  g_autofree Case *cases = g_new0 (Case, things->len + 1);
  g_autoptr (GHashTable) leaves =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  g_autoptr (GHashTable) news = new_index ();
  g_autoptr (GHashTable) claimed = g_hash_table_new (NULL, NULL);
  const Judge self = { comparison, side, cases, leaves, news };
  hear_users (&self);
  index_news (&self);
  /* Owners come before what is inside them. */
  for (guint i = 0; i < things->len; i++)
    judge (&self, ((DioThing *) things->pdata[i])->in.parts[DIO_BASE], claimed);
  for (guint i = 0; i < things->len; i++) {
    DioThing *thing = things->pdata[i];
    if (cases[i].heir == NULL)
      continue;
    release (thing->in.parts[side]);
    release (cases[i].heir);
    dio_thing_adopt (thing, cases[i].heir);
  }
  return g_hash_table_size (claimed) > 0;
}

/* Its key is the same in each version that has this reference to the thing. */
static guint64 key_by_reference (const DioMergeReference *reference, const DioThing *thing) {
  DioPart *part = reference->part;
  return dio_hash_pointer (thing,
                           dio_hash_pointer (dio_part_get_owner_thing (part),
                                             reference->is_target ? dio_part_hash (part->parent)
                                                                  : dio_part_hash_place (part)));
}

/* For the base it fills `known`, and for a side it marks what that does not have. */
static void find_new_references (const DioVersion *version, DioSide side, GHashTable *known) {
  for (guint i = 0; i < version->references->len; i++) {
    const DioMergeReference *reference = version->references->pdata[i];
    for (guint j = 0; j < reference->steps->len; j++) {
      DioThing *thing = dio_reference_get_step (reference, j)->thing;
      const DioPart *rival = thing != NULL ? thing->rivals[DIO_OTHER_SIDE (side)] : NULL;
      const guint64 key = rival != NULL ? key_by_reference (reference, thing) : 0;
      if (rival != NULL && reference->part->side == DIO_BASE)
        index_part (known, key, reference->part);
      else if (rival != NULL && !g_hash_table_contains (known, &key))
        thing->disputed_by = rival->thing;
    }
  }
}

static gboolean has_new_seat (const DioThing *thing, DioSide side) {
  for (guint i = 0; thing->runs != NULL && i < thing->runs->len; i++)
    if (dio_run_count (thing->runs->pdata[i], side) >
        dio_run_count (thing->runs->pdata[i], DIO_BASE))
      return TRUE;
  return FALSE;
}

void dio_comparison_dispute_handovers (DioComparison *self) {
  for (DioSide side = DIO_OURS; side < DIO_N_SIDES; side++) {
    g_autoptr (GHashTable) known = new_index ();
    find_new_references (&self->versions[DIO_BASE], side, known);
    find_new_references (&self->versions[side], side, known);
  }
  for (guint i = 0; i < self->things->len; i++) {
    DioThing *thing = self->things->pdata[i];
    DioPart *const *parts = thing->in.parts;
    for (DioSide side = DIO_OURS; side < DIO_N_SIDES; side++) {
      const DioPart *rival = thing->rivals[DIO_OTHER_SIDE (side)];
      if (rival != NULL && parts[side] != NULL &&
          (has_new_seat (thing, side) || !dio_parts_share_place (parts[DIO_BASE], parts[side]) ||
           dio_parts_find_difference (self, parts[DIO_BASE], parts[side]) != NULL))
        thing->disputed_by = rival->thing;
    }
    /* Whatever it was, both have done it. */
    if (thing->rivals[DIO_OURS] != NULL && thing->rivals[DIO_THEIRS] != NULL &&
        thing->rivals[DIO_OURS]->thing == thing->rivals[DIO_THEIRS]->thing)
      thing->disputed_by = NULL;
    for (DioSide side = DIO_BASE; thing->disputed_by != NULL && side < DIO_N_SIDES; side++)
      dio_part_flag (parts[side], DIO_PART_STIRRED);
  }
}
