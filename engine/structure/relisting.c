/* The two kinds of shift that edits record for trails. A relisting gives the children of one parent
 * other positions, and a move takes one child to another parent or gives it another template. */
#include "structure/relisting-private.h"

GArray *dio_place_list_levels (const DioPlace *place) {
  const guint length = place != NULL ? place->depth + 1 : 0;
  GArray *levels = g_array_sized_new (FALSE, FALSE, sizeof (DioLevel), length);
  const DioObject *template = NULL;
  for (guint i = 0; i < length; i++) {
    const guint position = i > 0 ? place->positions[i - 1] : 0;
    template = i > 0 ? dio_template_get_child (template, position) : place->root;
    g_array_append_vals (levels,
                         &(DioLevel){ template != NULL ? template->index : DIO_END, position }, 1);
  }
  return levels;
}

/* The index of the level that is a child of this template, or 0. */
static guint find_child_level (const GArray *levels, guint parent) {
  for (guint i = 1; i < levels->len; i++)
    if (g_array_index (levels, DioLevel, i - 1).template == parent)
      return i;
  return 0;
}

/* Children that have stayed together. */
typedef struct {
  guint from, to, length;
} Stretch;

typedef struct {
  DioShift shift;
  guint parent;
  GArray *stretches[2]; /* Forwards and backwards, each sorted. */
} Relisting;

static void clear_relisting (gpointer data) {
  for (guint i = 0; i < 2; i++)
    g_array_unref (((Relisting *) data)->stretches[i]);
}

static int compare_stretches (gconstpointer first, gconstpointer second) {
  const Stretch *a = first, *b = second;
  return (a->from >= b->from + b->length) - (b->from >= a->from + a->length);
}

static gboolean relist (const DioShift *shift, gboolean backwards, DioWay *way) {
  const Relisting *self = (const Relisting *) shift;
  const guint level = find_child_level (way->levels, self->parent);
  if (level == 0)
    return TRUE;
  guint *position = &g_array_index (way->levels, DioLevel, level).position, found = 0;
  GArray *stretches = self->stretches[backwards];
  if (!g_array_binary_search (stretches, &(Stretch){ *position, 0, 1 }, compare_stretches, &found))
    return FALSE;
  *position +=
      g_array_index (stretches, Stretch, found).to - g_array_index (stretches, Stretch, found).from;
  return TRUE;
}

/* Takes `stretches`. */
static void note_stretches (DioObject *parent, GArray *stretches) {
  Relisting *self = g_rc_box_new (Relisting);
  *self = (Relisting){ { relist, clear_relisting },
                       parent->index,
                       { stretches, g_array_copy (stretches) } };
  for (guint i = 0; i < stretches->len; i++) {
    const Stretch stretch = g_array_index (stretches, Stretch, i);
    g_array_index (self->stretches[1], Stretch, i) =
        (Stretch){ stretch.to, stretch.from, stretch.length };
  }
  g_array_sort (self->stretches[1], compare_stretches);
  dio_document_shift (parent->document, &self->shift);
}

void dio_template_note_relisting (DioObject *parent, const guint *positions, guint old_length,
                                  guint new_length) {
  g_autoptr (GArray) stretches = g_array_new (FALSE, FALSE, sizeof (Stretch));
  gboolean has_changed = old_length != new_length;
  for (guint i = 0; i < old_length; i++) {
    has_changed |= positions[i] != i;
    if (positions[i] == DIO_END)
      continue;
    if (i > 0 && positions[i - 1] != DIO_END && positions[i - 1] + 1 == positions[i])
      g_array_index (stretches, Stretch, stretches->len - 1).length++;
    else
      g_array_append_vals (stretches, &(Stretch){ i, positions[i], 1 }, 1);
  }
  if (has_changed)
    note_stretches (parent, g_steal_pointer (&stretches));
}

void dio_template_note_insertion (DioObject *parent, guint position) {
  const Stretch around[] = { { 0, 0, position }, { position, position + 1, G_MAXINT } };
  note_stretches (parent, g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (Stretch)),
                                               around + (position == 0), 2 - (position == 0)));
}

void dio_template_note_deletion (const DioObject *entity) {
  g_autoptr (GArray) listings = dio_template_list_parents (entity);
  g_autoptr (GHashTable) parents = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < listings->len; i++) {
    DioObject *parent = g_array_index (listings, DioListing, i).parent;
    if (!g_hash_table_add (parents, parent))
      continue;
    const DioOutline *outline = dio_template_get_outline (parent);
    g_autofree guint *positions = g_new (guint, outline->n_children);
    guint n_kept = 0;
    for (guint j = 0; j < outline->n_children; j++)
      positions[j] = outline->children[j] == entity ? DIO_END : n_kept++;
    dio_template_note_relisting (parent, positions, outline->n_children, n_kept);
  }
}

typedef struct {
  DioShift shift;
  /* Before and after: the levels from the template around both ends, or else just the last two. */
  GArray *levels[2];
  gboolean carries;
} Move;

static void clear_move (gpointer data) {
  for (guint i = 0; i < 2; i++)
    g_array_unref (((Move *) data)->levels[i]);
}

static gboolean move (const DioShift *shift, gboolean backwards, DioWay *way) {
  const Move *self = (const Move *) shift;
  const GArray *from = self->levels[backwards], *to = self->levels[!backwards];
  const DioLevel *old = (const DioLevel *) from->data, *new = (const DioLevel *) to->data;
  DioLevel *levels = (DioLevel *) way->levels->data;
  const guint start = self->carries ? find_child_level (way->levels, old[0].template) : 0;
  if (start > 0 && start + from->len - 1 <= way->levels->len &&
      memcmp (levels + start, old + 1, (from->len - 1) * sizeof *old) == 0) {
    g_array_remove_range (way->levels, start, from->len - 1);
    g_array_insert_vals (way->levels, start, new + 1, to->len - 1);
    return TRUE;
  }
  const guint left = find_child_level (way->levels, old[from->len - 2].template),
              joined = find_child_level (way->levels, new[to->len - 2].template);
  if (left > 0 && levels[left].position == old[from->len - 1].position)
    return FALSE;
  if (left > 0)
    levels[left].position -= levels[left].position > old[from->len - 1].position;
  if (joined > 0)
    levels[joined].position += levels[joined].position >= new[to->len - 1].position;
  return TRUE;
}

void dio_place_note_move (const DioPlace *place, const GArray *before, guint depth) {
  Move *self = g_rc_box_new (Move);
  *self = (Move){ { move, clear_move },
                  { g_array_copy ((GArray *) before), dio_place_list_levels (place) },
                  depth != DIO_END };
  for (guint i = 0; i < 2; i++)
    g_array_remove_range (self->levels[i], 0, self->carries ? depth : self->levels[i]->len - 2);
  dio_document_shift (place->root->document, &self->shift);
}
