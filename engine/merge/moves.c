/* An instance that has left its seat is one that has a new seat, if both are of one entity or of a
 * copy of it. Among several, their overrides tell, or their poses, or how near they are. */
#include "merge/instances-private.h"

#include <math.h>

/* A pair can bring up more, among the children of a copy. */
#define MOST_ROUNDS 256

typedef enum {
  BY_OVERRIDE,
  BY_PARENT,
  BY_POSE,
  BY_ANCESTOR,
  BY_GUESS, /* The same as the last, however many there are. */
} Way;

/* A parent that is gone may have been made unique first, so that a child could leave it and no
 * template shows that. Unless the child is a copy, only an override tells it from a new one. */
typedef struct {
  Way way;
  gboolean out_of_gone;
} Pass;

static const Pass passes[] = {
  { BY_OVERRIDE }, { BY_OVERRIDE, TRUE }, { BY_PARENT },     { BY_POSE },
  { BY_ANCESTOR }, { BY_GUESS },          { BY_POSE, TRUE }, { BY_GUESS, TRUE },
};

typedef struct {
  guint rank; /* The highest are heard first. */
  guint64 key;
  guint list; /* 0 in the base, 1 in the side. */
  guint index;
} Clue;

typedef struct {
  DioInstances *instances;
  DioSide sides[2];
  GArray *open[2]; /* The indices of those that are not paired. */
} Follower;

static DioOccurrence *get (const Follower *self, guint list, guint index) {
  return dio_instances_get (self->instances, self->sides[list], index);
}

/* Its number in the base, or DIO_END if it is not paired. */
static guint get_pair (const Follower *self, guint list, guint index) {
  const guint number = get (self, list, index)->number;
  return dio_instances_find (self->instances, self->sides[1], number) != NULL ? number : DIO_END;
}

/* As a rule, what lies below a child that came or went has not moved by itself. */
static gboolean may_have_moved (const Follower *self, Pass pass, guint list, guint index) {
  const DioOccurrence *instance = get (self, list, index);
  if (instance->seat == NULL || instance->template == NULL || instance->thing == NULL)
    return FALSE;
  if (pass.out_of_gone && list == 0)
    return TRUE;
  if (pass.out_of_gone && pass.way != BY_OVERRIDE && instance->thing->original == NULL)
    return FALSE;
  /* All the seats of a copy are new. */
  return get_pair (self, list, instance->parent) != DIO_END ||
         (instance->seat->in.parts[self->sides[1 - list]] == NULL &&
          instance->seat->run->parent->original == NULL);
}

/* Those that reach the instance `index` from above `depth`. A template's own say nothing of which
 * of its instances this is. */
static void add_overrides (const Follower *self, GArray *clues, Clue clue, guint index,
                           guint depth) {
  const DioOccurrence *instance = get (self, clue.list, index);
  g_autoptr (DioPlace) place =
      dio_instances_get_place (self->instances, self->sides[clue.list], instance);
  const guint64 family = clue.key;
  depth = MIN (depth, place->depth);
  for (guint i = 0; i < dio_template_get_n_components (instance->template); i++) {
    g_autoptr (GArray) patches = dio_place_list_patches (place, instance->template->embedded[i]);
    for (guint j = 0; j < patches->len; j++) {
      const DioPatch *patch = &g_array_index (patches, DioPatch, j);
      clue.key = dio_hash_text (patch->data->id, family);
      if (patch->level < depth || patch->holder->role == DIO_ROLE_ENTRY)
        g_array_append_val (clues, clue);
    }
  }
  clue.key = family;
  for (guint i = 0; i < instance->n_children; i++)
    add_overrides (self, clues, clue, instance->first_child + i, depth);
}

/* A move keeps the pose in the world. */
static guint64 hash_pose (const Follower *self, Clue clue) {
  g_autoptr (DioPlace) place = dio_instances_get_place (self->instances, self->sides[clue.list],
                                                        get (self, clue.list, clue.index));
  float world[16];
  dio_place_compute_world (place, world);
  for (guint i = 12; i < 15; i++)
    clue.key = dio_hash_number (fabsf (world[i]) < 1e9F ? llroundf (world[i] * 64) : 0, clue.key);
  return clue.key;
}

static void add_clues (const Follower *self, GArray *clues, Way way, Clue clue) {
  if (way == BY_OVERRIDE) {
    add_overrides (self, clues, clue, clue.index, DIO_END);
  } else if (way == BY_POSE) {
    clue.key = hash_pose (self, clue);
    g_array_append_val (clues, clue);
  } else {
    const guint parent = get (self, clue.list, clue.index)->parent;
    for (guint at = parent; at != DIO_END && (way != BY_PARENT || at == parent);
         at = get (self, clue.list, at)->parent) {
      clue.rank = get_pair (self, clue.list, at) + 1;
      if (clue.rank > 0)
        g_array_append_val (clues, clue);
    }
    /* It may have gone to another root. */
    clue.rank = 0;
    if (way != BY_PARENT)
      g_array_append_val (clues, clue);
  }
}

static int compare_clues (gconstpointer first, gconstpointer second) {
  const Clue *a = first, *b = second;
  if (a->rank != b->rank)
    return a->rank > b->rank ? -1 : 1;
  return (a->key > b->key) - (a->key < b->key);
}

static GArray *list_clues (const Follower *self, Pass pass) {
  g_autoptr (GHashTable) old_families = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) new_families = g_hash_table_new (NULL, NULL);
  GHashTable *const families[] = { old_families, new_families };
  GArray *clues = g_array_new (FALSE, FALSE, sizeof (Clue));
  for (guint turn = 0; turn < 4; turn++) {
    const guint list = turn % 2;
    for (guint i = 0; i < self->open[list]->len; i++) {
      const guint index = g_array_index (self->open[list], guint, i);
      if (get_pair (self, list, index) != DIO_END || !may_have_moved (self, pass, list, index))
        continue;
      DioThing *family = dio_thing_get_original (get (self, list, index)->thing);
      if (turn < 2)
        g_hash_table_add (families[list], family);
      else if (g_hash_table_contains (families[1 - list], family))
        add_clues (self, clues, pass.way, (Clue){ 0, family->serial, list, index });
    }
  }
  /* It is stable, so the base's come first, each list in order. */
  g_array_sort (clues, compare_clues);
  return clues;
}

static gboolean pair_group (const Follower *self, Way way, const Clue *clues, guint length) {
  g_autoptr (GArray) old = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GArray) new = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 0; i < length; i++)
    if (get_pair (self, clues[i].list, clues[i].index) == DIO_END &&
        (i == 0 || clues[i].list != clues[i - 1].list || clues[i].index != clues[i - 1].index))
      g_array_append_val (clues[i].list == 0 ? old : new, clues[i].index);
  const gboolean is_sure = old->len == new->len && (old->len == 1 || way == BY_PARENT);
  if (old->len == 0 || new->len == 0 || (!is_sure && way != BY_GUESS))
    return FALSE;
  for (guint i = 0; i < new->len; i++)
    get (self, 1, g_array_index (new, guint, i))->doubted[self->sides[1]] |= !is_sure;
  for (guint i = 0; i < old->len; i++) {
    const guint index = g_array_index (old, guint, i);
    get (self, 0, index)->doubted[self->sides[1]] |= !is_sure;
    if (i < new->len)
      dio_instances_pair (self->instances, self->sides[1], index, g_array_index (new, guint, i),
                          TRUE);
  }
  return TRUE;
}

static gboolean follow_clues (const Follower *self, Pass pass) {
  g_autoptr (GArray) sorted = list_clues (self, pass);
  const Clue *clues = (const Clue *) sorted->data;
  gboolean paired = FALSE;
  for (guint first = 0, end = 0; first < sorted->len; first = end) {
    while (end < sorted->len && compare_clues (&clues[first], &clues[end]) == 0)
      end++;
    paired |= pair_group (self, pass.way, clues + first, end - first);
  }
  return paired;
}

void dio_instances_follow_moves (DioInstances *instances, DioSide side) {
  g_autoptr (GArray) old = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GArray) new = g_array_new (FALSE, FALSE, sizeof (guint));
  const Follower self = { instances, { DIO_BASE, side }, { old, new } };
  for (guint list = 0; list < 2; list++)
    for (guint i = 0; i < instances->trees[self.sides[list]]->len; i++)
      if (get_pair (&self, list, i) == DIO_END)
        g_array_append_val (self.open[list], i);
  /* After any pair, the stronger clues get another turn. */
  for (guint round = 0, next = 0; round < MOST_ROUNDS && next < G_N_ELEMENTS (passes); round++)
    next = follow_clues (&self, passes[next]) ? 0 : next + 1;
}
