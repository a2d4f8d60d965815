/* Finds renames. A file keeps no history, so an object that is gone and one that is new are the
 * same if a clue points at just those two. Strong clues are tried first. What stays open counts as
 * removed and added, which a merge can only turn into a conflict, never into a wrong result. */
#include "merge/comparison-private.h"

/* A pair can make new clues, for what is in it or what it refers to. */
#define MOST_ROUNDS 64

typedef struct Candidate Candidate;
struct Candidate {
  DioPart *part;
  guint list; /* 0 in the base, 1 in the side. */
  GArray *leaves, *telling;
  guint64 content;
  gboolean is_used;
  Candidate *lookalike;
  gboolean has_several_lookalikes;
};

typedef struct {
  Candidate *candidate;
  const DioPart *user; /* A thing. */
  guint64 property, position;
} Use;

typedef struct {
  DioComparison *comparison;
  DioSide side;
  DioVersion *versions[2];
  GPtrArray *candidates;
  GHashTable *by_part;
  GArray *uses;
} Finder;

static void free_candidate (gpointer data) {
  g_array_unref (((Candidate *) data)->leaves);
  g_array_unref (((Candidate *) data)->telling);
  g_free (data);
}

static gboolean is_open (const Finder *self, const DioPart *part) {
  return part->side == DIO_BASE ? part->thing->in.parts[self->side] == NULL : part->thing == NULL;
}

static GHashTable *list_open_types (const Finder *self, guint list) {
  GHashTable *types = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint i = 0; i < self->versions[list]->objects->len; i++) {
    const DioPart *part = self->versions[list]->objects->pdata[i];
    if (part->role == DIO_PART_THING && is_open (self, part))
      g_hash_table_add (types, (gpointer) part->object->data->type_name);
  }
  return types;
}

static void list_candidates (Finder *self, guint list) {
  g_autoptr (GHashTable) types = list_open_types (self, 1 - list);
  for (guint i = 0; i < self->versions[list]->objects->len; i++) {
    DioPart *part = self->versions[list]->objects->pdata[i];
    if (part->role != DIO_PART_THING || !is_open (self, part) ||
        !g_hash_table_contains (types, part->object->data->type_name))
      continue;
    Candidate *candidate = g_new (Candidate, 1);
    *candidate =
        (Candidate){ part, list, dio_part_list_leaves (self->comparison, part, self->side, FALSE),
                     dio_part_list_leaves (self->comparison, part, self->side, TRUE) };
    candidate->content = dio_leaves_hash (candidate->leaves);
    g_ptr_array_add (self->candidates, candidate);
    g_hash_table_insert (self->by_part, part, candidate);
  }
}

static void list_uses (Finder *self, guint list) {
  const GArray *uses = dio_version_get_uses (self->versions[list]);
  for (guint i = 0; i < uses->len; i++) {
    const DioCitation *use = &g_array_index (uses, DioCitation, i);
    Candidate *candidate = g_hash_table_lookup (self->by_part, use->target);
    if (candidate == NULL)
      continue;
    candidate->is_used = TRUE;
    g_array_append_vals (self->uses, &(Use){ candidate, use->user, use->property, use->position },
                         1);
    /* A link or an override that reaches into an object tells more of it than one value does. */
    Candidate *owner = g_hash_table_lookup (self->by_part, dio_part_get_owner (use->target));
    if (owner == NULL || use->user == NULL || is_open (self, use->user))
      continue;
    const guint64 leaf = dio_hash_pointer (use->user->thing, use->position);
    g_array_append_vals (owner->telling, (const guint64[]){ leaf, leaf }, 2);
  }
}

/* Whether at least half of the smaller one is in the other. */
static gboolean are_similar (const GArray *a, const GArray *b) {
  return 2 * dio_leaves_count_shared (a, b) >= MIN (a->len, b->len);
}

/* Whether they share most of what sets them apart from a new object. */
static gboolean look_alike (const Candidate *old, const Candidate *new) {
  const DioObject *first = old->part->object, *second = new->part->object;
  const guint fewer = MIN (old->telling->len, new->telling->len),
              more = MAX (old->telling->len, new->telling->len);
  if (more > 2 * fewer)
    return FALSE;
  if (first->role == DIO_ROLE_ENTITY) {
    const guint length = dio_template_get_n_components (first);
    if (length != dio_template_get_n_components (second))
      return FALSE;
    for (guint i = 0; i < length; i++)
      if (!g_str_equal (first->embedded[i]->data->type_name, second->embedded[i]->data->type_name))
        return FALSE;
  }
  const guint shared = dio_leaves_count_shared (old->telling, new->telling);
  return 2 * shared > fewer && 2 * shared >= more;
}

static gboolean may_be_renamed (const Candidate *old, const Candidate *new) {
  const DioObject *object = old->part->object;
  /* A rename takes its references along. */
  if (old->is_used && !new->is_used)
    return FALSE;
  /* An entity whose components are all others is another, unless little but the IDs has changed. */
  if (object->role == DIO_ROLE_ENTITY && dio_template_get_n_components (object) > 0 &&
      *object->embedded[0]->data->id != '\0')
    return old->content == new->content || look_alike (old, new);
  return are_similar (old->leaves, new->leaves);
}

/* By what is inside it and has kept its ID. */
static gboolean follow_contents (const Finder *self, const DioPart *old) {
  for (guint i = 0; i < dio_object_get_n_embedded (old->object); i++) {
    const DioPart *inner =
        self->versions[0]->parts[dio_object_get_embedded (old->object, i)->index];
    const DioPart *kept =
        dio_part_is (inner, DIO_PART_THING) ? inner->thing->in.parts[self->side] : NULL;
    DioPart *new = kept != NULL ? dio_part_get_owner (kept) : NULL;
    if (new != NULL && is_open (self, new) &&
        new->object->role == old->object->role &&g_str_equal (new->object->data->type_name,
                                                              old->object->data->type_name)) {
      dio_thing_adopt (old->thing, new);
      return TRUE;
    }
  }
  return FALSE;
}

typedef enum {
  CLUE_CONTENT = 1 << 0,
  CLUE_USER = 1 << 1,     /* The object and the property that refer to it. */
  CLUE_POSITION = 1 << 2, /* Of that reference, or else of the object in its list. */
  CLUE_OWNER = 1 << 3,
  CLUE_NAMESAKES = 1 << 4, /* Objects with no ID or a repeated one, which pair in their order. */
} Clues;

typedef struct {
  guint64 key;
  Candidate *candidate;
} Clue;

static void add_clue (const Finder *self, GArray *clues, Clues kind, Candidate *candidate,
                      guint64 key) {
  const DioPart *part = candidate->part, *owner = dio_part_get_owner (part);
  const DioData *data = part->object->data;
  /* Every entity has a transform like any other's, so a component stays with its entity. */
  const gboolean by_owner = (kind & CLUE_OWNER) != 0 || part->object->holder != NULL;
  if (!is_open (self, part) || (by_owner && owner != NULL && is_open (self, owner)))
    return;
  key = dio_hash_text (data->type_name, dio_hash_number (part->object->role, key));
  if (by_owner)
    key = dio_hash_pointer (dio_part_get_owner_thing (part),
                            dio_hash_number (dio_part_hash_place (part), key));
  if ((kind & CLUE_CONTENT) != 0)
    key = dio_hash_number (candidate->content, key);
  if ((kind & CLUE_NAMESAKES) != 0)
    key = dio_hash_text (data->id, key);
  g_array_append_vals (clues, &(Clue){ key, candidate }, 1);
}

static GArray *list_clues (const Finder *self, Clues kind) {
  GArray *clues = g_array_new (FALSE, FALSE, sizeof (Clue));
  const gboolean by_position = (kind & CLUE_POSITION) != 0;
  for (guint i = 0; (kind & CLUE_USER) != 0 && i < self->uses->len; i++) {
    const Use *use = &g_array_index (self->uses, Use, i);
    if (use->user != NULL && !is_open (self, use->user))
      add_clue (self, clues, kind, use->candidate,
                dio_hash_pointer (use->user->thing, by_position ? use->position : use->property));
  }
  for (guint i = 0; (kind & CLUE_USER) == 0 && i < self->candidates->len; i++) {
    Candidate *candidate = self->candidates->pdata[i];
    if (!by_position || candidate->part->object->holder != NULL)
      add_clue (self, clues, kind, candidate,
                by_position && candidate->part->key_length == 0
                    ? dio_part_get_index (candidate->part)
                    : 0);
  }
  /* It is stable, so the base's come first, each list in file order. */
  g_array_sort (clues, dio_compare_hashes);
  return clues;
}

static gboolean pair_group (const Finder *self, Clues kind, const Clue *old, guint n_old,
                            guint n_new) {
  const Clue *new = old + n_old;
  const gboolean in_order = (kind & CLUE_NAMESAKES) != 0;
  if (n_old == 0 || n_new == 0 || (in_order && (kind & CLUE_CONTENT) == 0 && n_old != n_new))
    return FALSE;
  for (guint i = 0; !in_order && i < n_old + n_new; i++)
    if (old[i].candidate != (i < n_old ? old : new)->candidate)
      return FALSE;
  gboolean paired = FALSE;
  for (guint i = 0; i < (in_order ? MIN (n_old, n_new) : 1); i++) {
    const Candidate *first = old[i].candidate, *second = new[i].candidate;
    if (is_open (self, first->part) && is_open (self, second->part) &&
        (in_order || may_be_renamed (first, second))) {
      dio_thing_adopt (first->part->thing, second->part);
      paired = TRUE;
    }
  }
  return paired;
}

static gboolean follow_clues (const Finder *self, Clues kind) {
  g_autoptr (GArray) sorted = list_clues (self, kind);
  const Clue *clues = (const Clue *) sorted->data;
  gboolean paired = FALSE;
  for (guint first = 0, end = 0; first < sorted->len; first = end) {
    guint counts[2] = { 0 };
    for (; end < sorted->len && clues[end].key == clues[first].key; end++)
      counts[clues[end].candidate->list]++;
    paired |= pair_group (self, kind, clues + first, counts[0], counts[1]);
  }
  return paired;
}

static void note_lookalike (Candidate *candidate, Candidate *other) {
  candidate->has_several_lookalikes |= candidate->lookalike != NULL;
  candidate->lookalike = other;
}

/* The last resort: a value that just one old and one new object have, if they look alike. */
static gboolean follow_values (const Finder *self) {
  g_autoptr (GArray) sorted = g_array_new (FALSE, FALSE, sizeof (Clue));
  for (guint i = 0; i < self->candidates->len; i++) {
    Candidate *candidate = self->candidates->pdata[i];
    candidate->lookalike = NULL;
    candidate->has_several_lookalikes = FALSE;
    for (guint j = 0; j < candidate->telling->len; j++)
      add_clue (self, sorted, 0, candidate, g_array_index (candidate->telling, guint64, j));
  }
  g_array_sort (sorted, dio_compare_hashes);
  g_autoptr (GHashTable) tried = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  const Clue *clues = (const Clue *) sorted->data;
  for (guint first = 0, end = 0; first < sorted->len; first = end) {
    while (end < sorted->len && clues[end].key == clues[first].key)
      end++;
    Candidate *old = clues[first].candidate, *new = clues[end - 1].candidate;
    const guint64 pair = dio_hash_pointer (old, dio_hash_pointer (new, 1));
    if (end - first == 2 && old->list < new->list && (new->is_used || !old->is_used) &&
        g_hash_table_add (tried, g_memdup2 (&pair, sizeof pair)) && look_alike (old, new)) {
      note_lookalike (old, new);
      note_lookalike (new, old);
    }
  }
  gboolean paired = FALSE;
  for (guint i = 0; i < self->candidates->len; i++) {
    const Candidate *old = self->candidates->pdata[i], *new = old->lookalike;
    if (old->list == 0 && new != NULL && !old->has_several_lookalikes &&
        !new->has_several_lookalikes) {
      dio_thing_adopt (old->part->thing, new->part);
      paired = TRUE;
    }
  }
  return paired;
}

static gboolean run_round (const Finder *self) {
  static const Clues kinds[] = {
    CLUE_NAMESAKES | CLUE_OWNER | CLUE_CONTENT,
    CLUE_NAMESAKES | CLUE_OWNER,
    CLUE_USER | CLUE_CONTENT,
    CLUE_USER | CLUE_POSITION | CLUE_CONTENT,
    CLUE_OWNER | CLUE_CONTENT,
    CLUE_CONTENT,
    CLUE_USER,
    CLUE_USER | CLUE_POSITION,
    CLUE_POSITION,
  };
  gboolean paired = FALSE;
  /* Backwards, so that what is inside comes first. */
  for (guint i = self->candidates->len; i-- > 0;) {
    const Candidate *candidate = self->candidates->pdata[i];
    if (candidate->list == 0 && is_open (self, candidate->part))
      paired |= follow_contents (self, candidate->part);
  }
  /* After any pair, the stronger clues get another turn before the weak ones. */
  for (gsize i = 0; i < G_N_ELEMENTS (kinds) && (!paired || kinds[i] != CLUE_USER); i++)
    paired |= follow_clues (self, kinds[i]);
  return paired || follow_values (self);
}

void dio_comparison_find_renames (DioComparison *comparison, DioSide side) {
  g_autoptr (GPtrArray) candidates = g_ptr_array_new_with_free_func (free_candidate);
  g_autoptr (GHashTable) by_part = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) uses = g_array_new (FALSE, FALSE, sizeof (Use));
  Finder self = {
    comparison, side,    { &comparison->versions[DIO_BASE], &comparison->versions[side] },
    candidates, by_part, uses
  };
  for (guint list = 0; list < 2; list++)
    list_candidates (&self, list);
  for (guint list = 0; list < 2 && candidates->len > 0; list++)
    list_uses (&self, list);
  for (guint i = 0; i < candidates->len; i++)
    g_array_sort (((Candidate *) candidates->pdata[i])->telling, dio_compare_hashes);
  for (guint round = 0; round < MOST_ROUNDS && run_round (&self);)
    round++;
}
