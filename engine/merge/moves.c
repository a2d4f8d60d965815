/* Finds moves. An instance that only the base has and one that only a side has are the same, if
 * both are of one entity or of a copy of it. Among several, a list of criteria decides, the most
 * reliable first: an override that has gone along, the same parent, the same position in the
 * world, the nearest common ancestor. Each gives the instances keys, and a key that just one old
 * and one new instance have pairs them. What is paired beyond that is a guess, and marked as
 * doubted. */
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
} Criterion;

/* A parent that is gone may have been made unique first, so that a child could leave it and no
 * template shows that. Unless the child is a copy, only an override tells it from a new one. */
typedef struct {
  Criterion by;
  gboolean out_of_gone;
} Pass;

static const Pass passes[] = {
  { BY_OVERRIDE }, { BY_OVERRIDE, TRUE }, { BY_PARENT },     { BY_POSE },
  { BY_ANCESTOR }, { BY_GUESS },          { BY_POSE, TRUE }, { BY_GUESS, TRUE },
};

typedef struct {
  guint rank; /* The highest come first. */
  guint64 key;
  guint list; /* 0 in the base, 1 in the side. */
  guint index;
} Keyed;

typedef struct {
  DioInstances *instances;
  DioSide sides[2];
  GArray *open[2]; /* The indices of those that are not paired. */
} Follower;

static DioInstanceNode *get (const Follower *self, guint list, guint index) {
  return dio_instances_get (self->instances, self->sides[list], index);
}

/* Its number in the base, or DIO_END if it is not paired. */
static guint get_pair (const Follower *self, guint list, guint index) {
  const guint number = get (self, list, index)->number;
  return dio_instances_find (self->instances, self->sides[1], number) != NULL ? number : DIO_END;
}

/* As a rule, what lies below a child that came or went has not moved by itself. */
static gboolean may_have_moved (const Follower *self, Pass pass, guint list, guint index) {
  const DioInstanceNode *instance = get (self, list, index);
  if (instance->as_child == NULL || instance->template == NULL || instance->matched == NULL)
    return FALSE;
  if (pass.out_of_gone && list == 0)
    return TRUE;
  if (pass.out_of_gone && pass.by != BY_OVERRIDE && instance->matched->original == NULL)
    return FALSE;
  /* All the children of a copy are new. */
  return get_pair (self, list, instance->parent) != DIO_END ||
         (instance->as_child->in.parts[self->sides[1 - list]] == NULL &&
          instance->as_child->siblings->parent->original == NULL);
}

/* Those that reach the instance `index` from above `depth`. A template's own say nothing of which
 * of its instances this is. */
static void add_overrides (const Follower *self, GArray *keyed, Keyed item, guint index,
                           guint depth) {
  const DioInstanceNode *instance = get (self, item.list, index);
  g_autoptr (DioPlace) place =
      dio_instances_get_place (self->instances, self->sides[item.list], instance);
  const guint64 family = item.key;
  depth = MIN (depth, place->depth);
  for (guint i = 0; i < dio_template_get_n_components (instance->template); i++) {
    g_autoptr (GArray) patches =
        dio_place_list_patches (place, dio_template_get_component (instance->template, i));
    DIO_ARRAY_FOREACH (const DioPatch, patch, patches) {
      item.key = dio_hash_text (patch->data->id, family);
      if (patch->level < depth || patch->holder->role == DIO_ROLE_ENTRY)
        g_array_append_val (keyed, item);
    }
  }
  item.key = family;
  for (guint i = 0; i < instance->n_children; i++)
    add_overrides (self, keyed, item, instance->first_child + i, depth);
}

/* A move keeps the pose in the world. */
static guint64 hash_pose (const Follower *self, Keyed item) {
  g_autoptr (DioPlace) place = dio_instances_get_place (self->instances, self->sides[item.list],
                                                        get (self, item.list, item.index));
  float world[16];
  dio_place_compute_world (place, world);
  for (guint i = 12; i < 15; i++)
    item.key = dio_hash_number (fabsf (world[i]) < 1e9F ? llroundf (world[i] * 64) : 0, item.key);
  return item.key;
}

static void add_keys (const Follower *self, GArray *keyed, Criterion by, Keyed item) {
  if (by == BY_OVERRIDE) {
    add_overrides (self, keyed, item, item.index, DIO_END);
  } else if (by == BY_POSE) {
    item.key = hash_pose (self, item);
    g_array_append_val (keyed, item);
  } else {
    const guint parent = get (self, item.list, item.index)->parent;
    for (guint at = parent; at != DIO_END && (by != BY_PARENT || at == parent);
         at = get (self, item.list, at)->parent) {
      item.rank = get_pair (self, item.list, at) + 1;
      if (item.rank > 0)
        g_array_append_val (keyed, item);
    }
    /* It may have gone to another root. */
    item.rank = 0;
    if (by != BY_PARENT)
      g_array_append_val (keyed, item);
  }
}

static int compare_keyed (gconstpointer first, gconstpointer second) {
  const Keyed *a = first, *b = second;
  if (a->rank != b->rank)
    return a->rank > b->rank ? -1 : 1;
  return (a->key > b->key) - (a->key < b->key);
}

static GArray *list_keyed (const Follower *self, Pass pass) {
  g_autoptr (GHashTable) old_families = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) new_families = g_hash_table_new (NULL, NULL);
  GHashTable *const families[] = { old_families, new_families };
  GArray *keyed = g_array_new (FALSE, FALSE, sizeof (Keyed));
  for (guint turn = 0; turn < 4; turn++) {
    const guint list = turn % 2;
    for (guint i = 0; i < self->open[list]->len; i++) {
      const guint index = g_array_index (self->open[list], guint, i);
      if (get_pair (self, list, index) != DIO_END || !may_have_moved (self, pass, list, index))
        continue;
      DioMatchedObject *family = get (self, list, index)->matched->family;
      if (turn < 2)
        g_hash_table_add (families[list], family);
      else if (g_hash_table_contains (families[1 - list], family))
        add_keys (self, keyed, pass.by, (Keyed){ 0, family->serial, list, index });
    }
  }
  /* It is stable, so the base's come first, each list in order. */
  g_array_sort (keyed, compare_keyed);
  return keyed;
}

static gboolean pair_group (const Follower *self, Criterion by, const Keyed *keyed, guint length) {
  g_autoptr (GArray) old = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GArray) new = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 0; i < length; i++)
    if (get_pair (self, keyed[i].list, keyed[i].index) == DIO_END &&
        (i == 0 || keyed[i].list != keyed[i - 1].list || keyed[i].index != keyed[i - 1].index))
      g_array_append_val (keyed[i].list == 0 ? old : new, keyed[i].index);
  const gboolean is_sure = old->len == new->len && (old->len == 1 || by == BY_PARENT);
  if (old->len == 0 || new->len == 0 || (!is_sure && by != BY_GUESS))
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

static gboolean pair_by (const Follower *self, Pass pass) {
  g_autoptr (GArray) sorted = list_keyed (self, pass);
  const Keyed *keyed = (const Keyed *) sorted->data;
  gboolean paired = FALSE;
  for (guint first = 0, end = 0; first < sorted->len; first = end) {
    while (end < sorted->len && compare_keyed (&keyed[first], &keyed[end]) == 0)
      end++;
    paired |= pair_group (self, pass.by, keyed + first, end - first);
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
  /* After any pair, the more reliable criteria get another turn. */
  guint next = 0;
  for (guint round = 0; round < MOST_ROUNDS && next < G_N_ELEMENTS (passes); round++)
    next = pair_by (&self, passes[next]) ? 0 : next + 1;
  instances->comparison->has_given_up |= next < G_N_ELEMENTS (passes);
}
