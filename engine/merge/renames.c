/* Finds renames. A file keeps no history, so an object that is gone and one that is new are the
 * same if a clue points at just those two. Strong clues are tried first. What stays open counts as
 * removed and added, which a merge can only turn into a conflict, never into a wrong result. */
#include "merge/comparison-private.h"

/* A pair can make new clues, for what is in it or what it refers to. */
#define MOST_ROUNDS 64

typedef struct {
  DioPart *part;
  guint list;     /* 0 in the base, 1 in the side. */
  GArray *leaves; /* Of guint64, sorted: a hash of each scalar with its path. */
  guint64 content;
  gboolean is_used;
} Candidate;

typedef struct {
  Candidate *candidate;
  const DioPart *user; /* A thing. */
  guint64 property, position;
} Use;

typedef struct {
  DioSide side;
  const DioVersion *versions[2];
  GPtrArray *candidates;
  GHashTable *by_part;
  GArray *uses;
} Finder;

static void free_candidate (gpointer data) {
  g_array_unref (((Candidate *) data)->leaves);
  g_free (data);
}

static gboolean is_open (const Finder *self, const DioPart *part) {
  return part->side == DIO_BASE ? part->thing->in.parts[self->side] == NULL : part->thing == NULL;
}

/* IDs that only this version has all read the same. */
static guint64 hash_without_renames (const Finder *self, guint list, const DioPart *part) {
  g_autofree char *text = dio_scan_read_string (part->start);
  guint64 hash = 0;
  for (char *rest = text, *step; (step = strsep (&rest, "/")) != NULL;) {
    hash = dio_hash_number (dio_step_take_index (step), hash);
    if (dio_version_find (self->versions[list], step) == NULL ||
        dio_version_find (self->versions[1 - list], step) != NULL)
      hash = dio_hash_text (step, hash);
  }
  return hash;
}

static void list_leaves (const Finder *self, Candidate *candidate, DioPart *part, guint64 path) {
  if (!dio_part_is_container (part)) {
    const guint64 leaf =
        dio_hash_number (*part->start == '"' ? hash_without_renames (self, candidate->list, part)
                                             : dio_part_hash_scalar (part),
                         path);
    g_array_append_val (candidate->leaves, leaf);
    candidate->content += leaf;
  }
  for (guint i = 0; i < dio_part_count (part); i++) {
    DioPart *child = &part->children[i];
    if (!dio_part_is_id (child))
      list_leaves (self, candidate, child,
                   dio_hash_number (child->key_length > 0 ? dio_part_hash_key (child) : i, path));
  }
}

static int compare_hashes (gconstpointer a, gconstpointer b) {
  const guint64 first = *(const guint64 *) a, second = *(const guint64 *) b;
  return (first > second) - (first < second);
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
    *candidate = (Candidate){ part, list, g_array_new (FALSE, FALSE, sizeof (guint64)) };
    list_leaves (self, candidate, part, 1);
    g_array_sort (candidate->leaves, compare_hashes);
    g_ptr_array_add (self->candidates, candidate);
    g_hash_table_insert (self->by_part, part, candidate);
  }
}

/* `ref` is NULL for the target of an override. */
static void note_use (Finder *self, guint list, const DioPart *part, const DioRef *ref,
                      const char *id, guint64 position) {
  Candidate *candidate =
      g_hash_table_lookup (self->by_part, dio_version_find (self->versions[list], id));
  if (candidate == NULL ||
      (ref != NULL && !DIO_KIND_IS_LINK (dio_object_classify_ref (part->object, ref).kind)))
    return;
  g_autofree char *general = dio_property_path_generalise (ref != NULL ? ref->path : "");
  const Use use = { candidate, part->role == DIO_PART_THING ? part : dio_part_get_owner (part),
                    dio_hash_text (general, 1),
                    dio_hash_number (part->role == DIO_PART_SEAT ? dio_part_get_index (part) : 0,
                                     position) };
  candidate->is_used = TRUE;
  g_array_append_val (self->uses, use);
}

static void note_uses (Finder *self, guint list, const DioPart *part, const DioRef *ref,
                       const char *text, guint64 position) {
  note_use (self, list, part, ref, text, position);
  g_autofree char *copy = strpbrk (text, "/:") != NULL ? g_strdup (text) : NULL;
  for (char *rest = copy, *step; (step = strsep (&rest, "/")) != NULL;) {
    dio_step_take_index (step);
    note_use (self, list, part, ref, step, ++position);
  }
}

static void list_uses (Finder *self, guint list) {
  for (guint i = 0; i < self->versions[list]->objects->len; i++) {
    const DioPart *part = self->versions[list]->objects->pdata[i];
    const DioObject *object = part->object;
    for (const DioRef *ref = object->data->refs;
         ref != NULL && ref < object->data->refs + object->data->n_refs; ref++)
      note_uses (self, list, part, ref, ref->text, dio_hash_text (ref->path, 1));
    for (guint j = 0;
         dio_object_is_holder (object) && j < dio_holder_get_sets (object, FALSE)->length; j++)
      note_uses (self, list, part, NULL, dio_holder_get_set (object, FALSE, j)->target,
                 dio_hash_number (j, 2));
  }
}

/* Whether at least half of the smaller one is in the other. */
static gboolean are_similar (const GArray *a, const GArray *b) {
  guint shared = 0;
  for (guint i = 0, j = 0; i < a->len && j < b->len;) {
    const int order =
        compare_hashes (&g_array_index (a, guint64, i), &g_array_index (b, guint64, j));
    shared += order == 0;
    i += order <= 0;
    j += order >= 0;
  }
  return 2 * shared >= MIN (a->len, b->len);
}

static gboolean may_be_renamed (const Candidate *old, const Candidate *new) {
  const DioObject *object = old->part->object;
  /* A rename takes its references along. */
  if (old->is_used && !new->is_used)
    return FALSE;
  /* An entity whose components are all others is another, unless only the IDs have changed. */
  if (object->role == DIO_ROLE_ENTITY && dio_template_get_n_components (object) > 0 &&
      *object->embedded[0]->data->id != '\0')
    return old->content == new->content;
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
  g_array_sort (clues, compare_hashes);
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
  return paired;
}

void dio_comparison_find_renames (DioComparison *comparison, DioSide side) {
  g_autoptr (GPtrArray) candidates = g_ptr_array_new_with_free_func (free_candidate);
  g_autoptr (GHashTable) by_part = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) uses = g_array_new (FALSE, FALSE, sizeof (Use));
  Finder self = { side,
                  { &comparison->versions[DIO_BASE], &comparison->versions[side] },
                  candidates,
                  by_part,
                  uses };
  for (guint list = 0; list < 2; list++)
    list_candidates (&self, list);
  for (guint list = 0; list < 2 && candidates->len > 0; list++)
    list_uses (&self, list);
  for (guint round = 0; round < MOST_ROUNDS && run_round (&self);)
    round++;
}
