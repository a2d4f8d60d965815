/* Finds renames among the objects that only the base has and those that only a side has. Each
 * criterion (the content, the referrer, the owner, the position) gives these candidates keys,
 * and a key that just one old and one new object have pairs them. The most reliable criteria
 * come first. What stays unpaired counts as removed and added, which a merge can only turn into
 * a conflict, never into a wrong result. */
#include "merge/comparison-private.h"

/* A pair can make new keys, for what is in it or what it refers to. */
#define MOST_ROUNDS 64

typedef struct Candidate Candidate;
struct Candidate {
  DioPart *part;
  guint list; /* 0 in the base, 1 in the side. */
  const GArray *leaves;
  GArray *distinctive; /* With the references into it. */
  guint64 content;
  gboolean is_referred_to;
  Candidate *lookalike;
  gboolean has_several_lookalikes;
};

typedef struct {
  Candidate *candidate;
  const DioPart *referrer; /* A matched object. */
  guint64 property, position;
} Incoming;

typedef struct {
  DioComparison *comparison;
  DioSide side;
  DioVersion *versions[2];
  GPtrArray *candidates;
  GHashTable *by_part;
  GArray *id_references;
} Finder;

static void free_candidate (gpointer data) {
  g_array_unref (((Candidate *) data)->distinctive);
  g_free (data);
}

static gboolean is_open (const Finder *self, const DioPart *part) {
  return part->side == DIO_BASE ? part->matched->in.parts[self->side] == NULL
                                : part->matched == NULL;
}

static GHashTable *list_open_types (const Finder *self, guint list) {
  GHashTable *types = g_hash_table_new (g_str_hash, g_str_equal);
  DIO_POINTER_FOREACH (const DioPart, part, self->versions[list]->objects)
    if (part->role == DIO_PART_OBJECT && is_open (self, part))
      g_hash_table_add (types, (gpointer) part->object->data->type_name);
  return types;
}

static void list_candidates (Finder *self, guint list) {
  g_autoptr (GHashTable) types = list_open_types (self, 1 - list);
  DIO_POINTER_FOREACH (DioPart, part, self->versions[list]->objects) {
    if (part->role != DIO_PART_OBJECT || !is_open (self, part) ||
        dio_template_is_unnamed (part->object) ||
        !g_hash_table_contains (types, part->object->data->type_name))
      continue;
    Candidate *candidate = g_new (Candidate, 1);
    *candidate = (Candidate){
      part, list, dio_part_get_leaves (self->comparison, part, self->side, FALSE),
      g_array_copy ((GArray *) dio_part_get_leaves (self->comparison, part, self->side, TRUE))
    };
    candidate->content = dio_leaves_hash (candidate->leaves);
    g_ptr_array_add (self->candidates, candidate);
    g_hash_table_insert (self->by_part, part, candidate);
  }
}

static void list_incoming (Finder *self, guint list) {
  const GArray *id_references = dio_version_get_id_references (self->versions[list]);
  DIO_ARRAY_FOREACH (const DioIdReference, reference, id_references) {
    Candidate *candidate = g_hash_table_lookup (self->by_part, reference->target);
    if (candidate == NULL)
      continue;
    candidate->is_referred_to = TRUE;
    g_array_append_vals (
        self->id_references,
        &(Incoming){ candidate, reference->referrer, reference->property, reference->position }, 1);
    /* A link or an override that reaches into an object tells more of it than one value does. */
    Candidate *owner = g_hash_table_lookup (self->by_part, dio_part_get_owner (reference->target));
    if (owner == NULL || reference->referrer == NULL || is_open (self, reference->referrer))
      continue;
    const guint64 leaf = dio_hash_pointer (reference->referrer->matched, reference->position);
    g_array_append_vals (owner->distinctive, (const guint64[]){ leaf, leaf }, 2);
  }
}

/* Whether at least half of the smaller one is in the other. */
static gboolean are_similar (const GArray *a, const GArray *b) {
  return 2 * dio_leaves_count_shared (a, b) >= MIN (a->len, b->len);
}

/* Whether they share most of what sets them apart from a new object. */
static gboolean look_alike (const Candidate *old, const Candidate *new) {
  const DioObject *first = old->part->object, *second = new->part->object;
  const guint fewer = MIN (old->distinctive->len, new->distinctive->len),
              more = MAX (old->distinctive->len, new->distinctive->len);
  if (more > 2 * fewer)
    return FALSE;
  if (first->role == DIO_ROLE_ENTITY) {
    const guint length = dio_template_get_n_components (first);
    if (length != dio_template_get_n_components (second))
      return FALSE;
    for (guint i = 0; i < length; i++)
      if (!g_str_equal (dio_template_get_component (first, i)->data->type_name,
                        dio_template_get_component (second, i)->data->type_name))
        return FALSE;
  }
  const guint shared = dio_leaves_count_shared (old->distinctive, new->distinctive);
  return 2 * shared > fewer && 2 * shared >= more;
}

/* No one types a tag, but the parts of a renamed entity may get new ones. */
static gboolean has_new_tag (const DioObject *old, const DioObject *new) {
  const char *tag = dio_id_find_tag (new->data->id);
  return *tag != '\0' && !g_str_equal (tag, dio_id_find_tag (old->data->id)) &&
         old->holder != NULL &&
         new->holder != NULL &&g_str_equal (old->holder->data->id, new->holder->data->id);
}

/* Two components of one type are much alike by their defaults alone. If they share nothing else,
 * the new one has taken the place of the old: its ID was made for it, or it differs in more than
 * one value and no reference speaks for a rename. */
static gboolean is_replacement (const Candidate *old, const Candidate *new, gboolean has_referrer) {
  if (old->part->object->role != DIO_ROLE_COMPONENT || old->content == new->content ||
      dio_leaves_count_shared (old->distinctive, new->distinctive) > 0)
    return FALSE;
  return has_new_tag (old->part->object, new->part->object) ||
         (!has_referrer && old->distinctive->len > 0 &&
          old->distinctive->len + new->distinctive->len > 2);
}

static gboolean may_be_renamed (const Candidate *old, const Candidate *new) {
  const DioObject *object = old->part->object;
  /* A rename takes its references along. */
  if (old->is_referred_to && !new->is_referred_to)
    return FALSE;
  /* An entity whose components are all others is another, unless little but the IDs has changed. */
  if (object->role == DIO_ROLE_ENTITY && dio_template_count_own_components (object) > 0 &&
      *object->embedded[0]->data->id != '\0')
    return old->content == new->content || look_alike (old, new);
  return are_similar (old->leaves, new->leaves);
}

/* By what is inside it and has kept its ID. */
static gboolean follow_contents (const Finder *self, const DioPart *old) {
  DioPart *new = dio_part_find_later_holder (self->comparison, old, self->side);
  if (new == NULL || !is_open (self, new) || new->object->role != old->object->role ||
      dio_template_is_unnamed (new->object) ||
      !g_str_equal (new->object->data->type_name, old->object->data->type_name))
    return FALSE;
  dio_matched_add (old->matched, new);
  return TRUE;
}

typedef enum {
  BY_CONTENT = 1 << 0,
  BY_REFERRER = 1 << 1, /* The object and the property that refer to it. */
  BY_POSITION = 1 << 2, /* Of that reference, or else of the object in its list. */
  BY_OWNER = 1 << 3,
  BY_SAME_ID = 1 << 4, /* Objects with no ID or a repeated one, which pair in their order. */
} Criteria;

typedef struct {
  guint64 key;
  Candidate *candidate;
} Keyed;

static void add_keyed (const Finder *self, GArray *keyed, Criteria criteria, Candidate *candidate,
                       guint64 key) {
  const DioPart *part = candidate->part, *owner = dio_part_get_owner (part);
  const DioData *data = part->object->data;
  /* Every entity has a transform like any other's, so a component stays with its entity. */
  const gboolean by_owner = (criteria & BY_OWNER) != 0 || part->object->holder != NULL;
  if (!is_open (self, part) || (by_owner && owner != NULL && is_open (self, owner)))
    return;
  key = dio_hash_text (data->type_name, dio_hash_number (part->object->role, key));
  if (by_owner)
    key = dio_hash_pointer (dio_part_get_matched_owner (part),
                            dio_hash_number (dio_part_hash_place (part), key));
  if ((criteria & BY_CONTENT) != 0)
    key = dio_hash_number (candidate->content, key);
  if ((criteria & BY_SAME_ID) != 0)
    key = dio_hash_text (data->id, key);
  g_array_append_vals (keyed, &(Keyed){ key, candidate }, 1);
}

static GArray *list_keyed (const Finder *self, Criteria criteria) {
  GArray *keyed = g_array_new (FALSE, FALSE, sizeof (Keyed));
  const gboolean by_position = (criteria & BY_POSITION) != 0;
  for (guint i = 0; (criteria & BY_REFERRER) != 0 && i < self->id_references->len; i++) {
    const Incoming *reference = &g_array_index (self->id_references, Incoming, i);
    if (reference->referrer != NULL && !is_open (self, reference->referrer))
      add_keyed (self, keyed, criteria, reference->candidate,
                 dio_hash_pointer (reference->referrer->matched,
                                   by_position ? reference->position : reference->property));
  }
  for (guint i = 0; (criteria & BY_REFERRER) == 0 && i < self->candidates->len; i++) {
    Candidate *candidate = self->candidates->pdata[i];
    if (!by_position || candidate->part->object->holder != NULL)
      add_keyed (self, keyed, criteria, candidate,
                 by_position && candidate->part->key_length == 0
                     ? dio_part_get_index (candidate->part)
                     : 0);
  }
  /* It is stable, so the base's come first, each list in file order. */
  g_array_sort (keyed, dio_compare_hashes);
  return keyed;
}

static gboolean pair_group (const Finder *self, Criteria criteria, const Keyed *old, guint n_old,
                            guint n_new) {
  const Keyed *new = old + n_old;
  const gboolean in_order = (criteria & BY_SAME_ID) != 0;
  if (n_old == 0 || n_new == 0 || (in_order && (criteria & BY_CONTENT) == 0 && n_old != n_new))
    return FALSE;
  for (guint i = 0; !in_order && i < n_old + n_new; i++)
    if (old[i].candidate != (i < n_old ? old : new)->candidate)
      return FALSE;
  gboolean paired = FALSE;
  for (guint i = 0; i < (in_order ? MIN (n_old, n_new) : 1); i++) {
    const Candidate *first = old[i].candidate, *second = new[i].candidate;
    if (is_open (self, first->part) && is_open (self, second->part) &&
        (in_order || (may_be_renamed (first, second) &&
                      !is_replacement (first, second, (criteria & BY_REFERRER) != 0)))) {
      dio_matched_add (first->part->matched, second->part);
      paired = TRUE;
    }
  }
  return paired;
}

static gboolean pair_by (const Finder *self, Criteria criteria) {
  g_autoptr (GArray) sorted = list_keyed (self, criteria);
  const Keyed *keyed = (const Keyed *) sorted->data;
  gboolean paired = FALSE;
  for (guint first = 0, end = 0; first < sorted->len; first = end) {
    guint counts[2] = { 0 };
    for (; end < sorted->len && keyed[end].key == keyed[first].key; end++)
      counts[keyed[end].candidate->list]++;
    paired |= pair_group (self, criteria, keyed + first, counts[0], counts[1]);
  }
  return paired;
}

static void note_lookalike (Candidate *candidate, Candidate *other) {
  candidate->has_several_lookalikes |= candidate->lookalike != NULL;
  candidate->lookalike = other;
}

/* The last resort: a value that just one old and one new object have, if they look alike. */
static gboolean follow_values (const Finder *self) {
  g_autoptr (GArray) sorted = g_array_new (FALSE, FALSE, sizeof (Keyed));
  DIO_POINTER_FOREACH (Candidate, candidate, self->candidates) {
    candidate->lookalike = NULL;
    candidate->has_several_lookalikes = FALSE;
    for (guint j = 0; j < candidate->distinctive->len; j++)
      add_keyed (self, sorted, 0, candidate, g_array_index (candidate->distinctive, guint64, j));
  }
  g_array_sort (sorted, dio_compare_hashes);
  g_autoptr (GHashTable) tried = dio_hash_table_new (NULL);
  const Keyed *keyed = (const Keyed *) sorted->data;
  for (guint first = 0, end = 0; first < sorted->len; first = end) {
    while (end < sorted->len && keyed[end].key == keyed[first].key)
      end++;
    Candidate *old = keyed[first].candidate, *new = keyed[end - 1].candidate;
    if (end - first == 2 && old->list < new->list &&
        (new->is_referred_to || !old->is_referred_to) &&
        dio_hash_table_put (tried, dio_hash_pointer (old, dio_hash_pointer (new, 1)), NULL) &&
        look_alike (old, new)) {
      note_lookalike (old, new);
      note_lookalike (new, old);
    }
  }
  gboolean paired = FALSE;
  for (guint i = 0; i < self->candidates->len; i++) {
    const Candidate *old = self->candidates->pdata[i], *new = old->lookalike;
    if (old->list == 0 && new != NULL && !old->has_several_lookalikes &&
        !new->has_several_lookalikes) {
      dio_matched_add (old->part->matched, new->part);
      paired = TRUE;
    }
  }
  return paired;
}

static gboolean run_round (const Finder *self) {
  static const Criteria order[] = {
    BY_SAME_ID | BY_OWNER | BY_CONTENT,
    BY_SAME_ID | BY_OWNER,
    BY_REFERRER | BY_CONTENT,
    BY_REFERRER | BY_POSITION | BY_CONTENT,
    BY_OWNER | BY_CONTENT,
    BY_CONTENT,
    BY_REFERRER,
    BY_REFERRER | BY_POSITION,
    BY_POSITION,
  };
  gboolean paired = FALSE;
  /* Backwards, so that what is inside comes first. */
  for (guint i = self->candidates->len; i-- > 0;) {
    const Candidate *candidate = self->candidates->pdata[i];
    if (candidate->list == 0 && is_open (self, candidate->part))
      paired |= follow_contents (self, candidate->part);
  }
  /* After any pair, the more reliable criteria get another turn before the weak ones. */
  for (gsize i = 0; i < G_N_ELEMENTS (order) && (!paired || order[i] != BY_REFERRER); i++)
    paired |= pair_by (self, order[i]);
  return paired || follow_values (self);
}

void dio_comparison_find_renames (DioComparison *comparison, DioSide side) {
  g_autoptr (GPtrArray) candidates = g_ptr_array_new_with_free_func (free_candidate);
  g_autoptr (GHashTable) by_part = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) id_references = g_array_new (FALSE, FALSE, sizeof (Incoming));
  Finder self = {
    comparison, side,    { &comparison->versions[DIO_BASE], &comparison->versions[side] },
    candidates, by_part, id_references
  };
  for (guint list = 0; list < 2; list++)
    list_candidates (&self, list);
  for (guint list = 0; list < 2 && candidates->len > 0; list++)
    list_incoming (&self, list);
  DIO_POINTER_FOREACH (Candidate, candidate, candidates)
    g_array_sort (candidate->distinctive, dio_compare_hashes);
  for (guint round = 0; round < MOST_ROUNDS && run_round (&self);)
    round++;
}
