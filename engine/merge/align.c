/* Pairs the items of two lists, in the manner of patience diff. Each item has a key. The pairs
 * that are in the same order in both lists cut them into gaps, and within a gap, items pair if
 * both lists have their key equally often. New pairs make smaller gaps, so this repeats. Items
 * are grouped by sorting, so that no list takes quadratic time. */
#include "merge/parts-private.h"

/* Each round can only look between the pairs of the last, and few lists need more than two. */
#define MOST_ROUNDS 8

static guint *new_unpaired (guint length) {
  guint *items = g_new (guint, length + 1);
  for (guint i = 0; i < length; i++)
    items[i] = DIO_UNPAIRED;
  return items;
}

DioAlignment dio_alignment_new (guint old_length, guint new_length) {
  return (DioAlignment){
    { old_length, new_length },
    { new_unpaired (old_length), new_unpaired (new_length) },
    { g_new0 (guint64, old_length + 1), g_new0 (guint64, new_length + 1) },
    new_unpaired (old_length),
  };
}

void dio_alignment_clear (DioAlignment *self) {
  for (guint list = 0; list < 2; list++) {
    g_free (self->partners[list]);
    g_free (self->keys[list]);
  }
  g_free (self->doubts);
}

void dio_alignment_pair (DioAlignment *self, guint old, guint new) {
  self->partners[0][old] = new;
  self->partners[1][new] = old;
}

/* The longest increasing subsequence of the partners. `ends[n]` is the item with the lowest partner
 * that ends one of length n + 1. */
guint8 *dio_alignment_find_unmoved (const DioAlignment *self) {
  const guint length = self->lengths[1], *partners = self->partners[1];
  g_autofree guint *ends = g_new (guint, length + 1);
  g_autofree guint *before = g_new (guint, length + 1);
  guint longest = 0;
  for (guint i = 0; i < length; i++) {
    if (partners[i] >= DIO_EXCLUDED)
      continue;
    guint low = longest > 0 && partners[ends[longest - 1]] < partners[i] ? longest : 0;
    for (guint high = longest; low < high;) {
      const guint middle = (low + high) / 2;
      if (partners[ends[middle]] < partners[i])
        low = middle + 1;
      else
        high = middle;
    }
    before[i] = low > 0 ? ends[low - 1] : DIO_END;
    ends[low] = i;
    longest = MAX (longest, low + 1);
  }
  guint8 *unmoved = g_new0 (guint8, length + 1);
  for (guint i = longest > 0 ? ends[longest - 1] : DIO_END; i != DIO_END; i = before[i])
    unmoved[i] = TRUE;
  return unmoved;
}

typedef struct {
  guint64 key;
  guint gap, list, index;
} Loose;

#define COMPARE(a, b, member)                                                                      \
  if ((a)->member != (b)->member)                                                                  \
  return (a)->member < (b)->member ? -1 : 1

static int compare_loose (gconstpointer first, gconstpointer second) {
  const Loose *a = first, *b = second;
  COMPARE (a, b, gap);
  COMPARE (a, b, key);
  COMPARE (a, b, list);
  COMPARE (a, b, index);
  return 0;
}

static GArray *list_loose (const DioAlignment *self, gboolean in_gaps) {
  GArray *loose = g_array_new (FALSE, FALSE, sizeof (Loose));
  g_autofree guint8 *unmoved = in_gaps ? dio_alignment_find_unmoved (self) : NULL;
  for (guint list = 0; list < 2; list++) {
    for (guint i = 0, gap = 0; i < self->lengths[list]; i++) {
      const guint partner = self->partners[list][i];
      const Loose item = { self->keys[list][i], gap, list, i };
      if (partner == DIO_UNPAIRED && item.key != 0)
        g_array_append_val (loose, item);
      gap += in_gaps && partner < DIO_EXCLUDED && unmoved[list == 0 ? partner : i];
    }
  }
  g_array_sort (loose, compare_loose);
  return loose;
}

typedef enum {
  UNEVEN_PAIRS,
  UNEVEN_WAITS,
  UNEVEN_DOUBTS,
} Uneven;

static void pair_group (DioAlignment *self, const Loose *old, guint n_old, guint n_new,
                        gboolean doubts) {
  const Loose *new = old + n_old;
  for (guint i = 0; i < n_old; i++) {
    if (i < n_new)
      dio_alignment_pair (self, old[i].index, new[i].index);
    if (doubts && n_old != n_new)
      self->doubts[old[i].index] = n_new > n_old ? new[i + n_new - n_old].index : DIO_EXCLUDED;
  }
}

/* Returns whether it paired any. */
static gboolean pair_loose (DioAlignment *self, gboolean in_gaps, Uneven uneven) {
  g_autoptr (GArray) sorted = list_loose (self, in_gaps);
  const Loose *loose = (const Loose *) sorted->data;
  gboolean paired = FALSE;
  for (guint first = 0, end = 0; first < sorted->len; first = end) {
    guint counts[2] = { 0 };
    for (; end < sorted->len && loose[end].gap == loose[first].gap &&
           loose[end].key == loose[first].key;
         end++)
      counts[loose[end].list]++;
    if (counts[0] == 0 || counts[1] == 0 || (uneven == UNEVEN_WAITS && counts[0] != counts[1]))
      continue;
    pair_group (self, loose + first, counts[0], counts[1], uneven == UNEVEN_DOUBTS);
    paired = TRUE;
  }
  return paired;
}

/* Most lists have not changed at all. */
static gboolean pair_if_same (DioAlignment *self) {
  if (self->lengths[0] != self->lengths[1])
    return FALSE;
  for (guint i = 0; i < self->lengths[0]; i++)
    if (self->keys[0][i] != self->keys[1][i] || self->keys[0][i] == 0 ||
        (self->partners[0][i] != i &&
         (self->partners[0][i] != DIO_UNPAIRED || self->partners[1][i] != DIO_UNPAIRED)))
      return FALSE;
  for (guint i = 0; i < self->lengths[0]; i++)
    dio_alignment_pair (self, i, i);
  return TRUE;
}

void dio_alignment_pair_anywhere (DioAlignment *self) {
  if (!pair_if_same (self))
    pair_loose (self, FALSE, UNEVEN_PAIRS);
}

void dio_alignment_pair_surely (DioAlignment *self) {
  if (pair_if_same (self))
    return;
  for (guint round = 0; round < MOST_ROUNDS && pair_loose (self, TRUE, UNEVEN_WAITS);)
    round++;
}

void dio_alignment_guess (DioAlignment *self, gboolean anywhere) {
  if (!pair_if_same (self))
    pair_loose (self, !anywhere, UNEVEN_DOUBTS);
}
