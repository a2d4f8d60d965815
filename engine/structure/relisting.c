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

/* The indices of a template and its heirs, as a set. */
static GHashTable *index_family (const DioObject *template) {
  GHashTable *indices = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) family = dio_template_list_family (template);
  DIO_POINTER_FOREACH (const DioObject, member, family)
    g_hash_table_add (indices, GUINT_TO_POINTER (member->index));
  return indices;
}

static DioLevel *get_level (const GArray *levels, guint index) {
  return &g_array_index (levels, DioLevel, index);
}

/* Whether the level at `index` is a child of one of these templates. */
static gboolean is_child_of (const GArray *levels, guint index, GHashTable *parents) {
  return g_hash_table_contains (parents,
                                GUINT_TO_POINTER (get_level (levels, index - 1)->template));
}

/* Children that have stayed together. */
typedef struct {
  guint from, to, length;
} Stretch;

typedef struct {
  DioShift shift;
  GHashTable *parents;
  GArray *stretches[2]; /* Forwards and backwards, each sorted. */
  /* For a refit, in which the list itself has not changed: the templates whose child at `position`
   * it is about. Otherwise NULL. */
  GHashTable *holders;
  guint position;
} Relisting;

static void clear_relisting (gpointer data) {
  g_hash_table_unref (((Relisting *) data)->parents);
  g_clear_pointer (&((Relisting *) data)->holders, g_hash_table_unref);
  for (guint i = 0; i < 2; i++)
    g_array_unref (((Relisting *) data)->stretches[i]);
}

static int compare_stretches (gconstpointer first, gconstpointer second) {
  const Stretch *a = first, *b = second;
  return (a->from >= b->from + b->length) - (b->from >= a->from + a->length);
}

static gboolean is_relisted (const Relisting *self, const GArray *levels, guint index) {
  return is_child_of (levels, index, self->parents) &&
         (self->holders == NULL || (index > 1 && is_child_of (levels, index - 1, self->holders) &&
                                    get_level (levels, index - 1)->position == self->position));
}

static gboolean relist (const DioShift *shift, gboolean backwards, DioWay *way) {
  const Relisting *self = (const Relisting *) shift;
  GArray *stretches = self->stretches[backwards];
  for (guint writing = 0; writing < 2; writing++) {
    for (guint i = 1; i < way->levels->len; i++) {
      guint *position = &get_level (way->levels, i)->position, found = 0;
      if (!is_relisted (self, way->levels, i))
        continue;
      if (!g_array_binary_search (stretches, &(Stretch){ *position, 0, 1 }, compare_stretches,
                                  &found))
        return FALSE;
      const Stretch *stretch = &g_array_index (stretches, Stretch, found);
      *position += writing ? stretch->to - stretch->from : 0;
    }
  }
  return TRUE;
}

/* Takes `stretches`. `refitted` may be NULL. */
static void note_stretches (DioObject *parent, GArray *stretches, const DioPlace *refitted) {
  Relisting *self = g_rc_box_new (Relisting);
  *self = (Relisting){ { relist, clear_relisting },
                       index_family (parent),
                       { stretches, g_array_copy (stretches) } };
  if (refitted != NULL) {
    self->holders = index_family (dio_place_get_object_at (refitted, refitted->depth - 1));
    self->position = dio_place_get_position (refitted);
  }
  for (guint i = 0; i < stretches->len; i++) {
    const Stretch stretch = g_array_index (stretches, Stretch, i);
    g_array_index (self->stretches[1], Stretch, i) =
        (Stretch){ stretch.to, stretch.from, stretch.length };
  }
  g_array_sort (self->stretches[1], compare_stretches);
  dio_document_shift (parent->document, &self->shift);
}

static void note_positions (DioObject *parent, const guint *positions, guint old_length,
                            guint new_length, const DioPlace *refitted) {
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
  /* The own children of its heirs come after these. */
  g_array_append_vals (stretches, &(Stretch){ old_length, new_length, G_MAXINT }, 1);
  if (has_changed)
    note_stretches (parent, g_steal_pointer (&stretches), refitted);
}

void dio_template_note_relisting (DioObject *parent, const guint *positions, guint old_length,
                                  guint new_length) {
  note_positions (parent, positions, old_length, new_length, NULL);
}

void dio_place_note_refit (const DioPlace *place, const guint *positions, guint old_length) {
  DioObject *template = dio_place_get_object (place);
  note_positions (template, positions, old_length, dio_template_get_n_children (template), place);
}

void dio_template_note_insertion (DioObject *parent, guint position) {
  const Stretch around[] = { { 0, 0, position }, { position, position + 1, G_MAXINT } };
  note_stretches (parent,
                  g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (Stretch)),
                                       around + (position == 0), 2 - (position == 0)),
                  NULL);
}

typedef struct {
  DioShift shift;
  /* Before and after: the levels from the template around both ends, or else just the last two. */
  GArray *levels[2];
  GHashTable *parents[2];
  gboolean closes_up[2]; /* Its siblings there, once it is gone. */
  GHashTable *anchors;   /* NULL where no template lies around both ends. */
  guint anchor;          /* The index of the first of those. */
} Move;

static void clear_move (gpointer data) {
  Move *self = data;
  g_clear_pointer (&self->anchors, g_hash_table_unref);
  for (guint i = 0; i < 2; i++) {
    g_array_unref (self->levels[i]);
    g_hash_table_unref (self->parents[i]);
  }
}

static gboolean is_carried (const Move *self, gboolean backwards, const GArray *levels,
                            guint start) {
  const GArray *from = self->levels[backwards];
  if (self->anchors == NULL || start + from->len - 1 > levels->len ||
      !is_child_of (levels, start, self->anchors))
    return FALSE;
  for (guint i = 1; i < from->len; i++)
    if (get_level (levels, start + i - 1)->position != get_level (from, i)->position)
      return FALSE;
  return is_child_of (levels, start + from->len - 2, self->parents[backwards]);
}

/* An instance can have its own template below it, so a way may pass the move more than once. */
static gboolean move (const DioShift *shift, gboolean backwards, DioWay *way) {
  const Move *self = (const Move *) shift;
  const GArray *from = self->levels[backwards], *to = self->levels[!backwards];
  const DioLevel old = *get_level (from, from->len - 1), new = *get_level (to, to->len - 1);
  g_autoptr (GArray) levels = g_array_copy (way->levels);
  for (guint i = 1; i < levels->len; i++) {
    if (is_carried (self, backwards, levels, i)) {
      /* In another instance of the parent it may have differences of its own. */
      const guint own = get_level (levels, i + from->len - 2)->template;
      g_array_remove_range (levels, i, from->len - 1);
      g_array_insert_vals (levels, i, get_level (to, 1), to->len - 1);
      i += to->len - 2;
      get_level (levels, i)->template = own != old.template ? own : new.template;
      continue;
    }
    guint *position = &get_level (levels, i)->position;
    const gboolean is_sibling = is_child_of (levels, i, self->parents[backwards]);
    if (is_sibling && *position == old.position)
      return FALSE;
    if (is_sibling && self->closes_up[backwards])
      *position -= *position > old.position;
    if (self->closes_up[!backwards] && is_child_of (levels, i, self->parents[!backwards]))
      *position += *position >= new.position;
  }
  g_array_append_vals (g_array_set_size (way->levels, 0), levels->data, levels->len);
  return TRUE;
}

void dio_place_note_move (const DioPlace *place, const GArray *before, const DioMoveEnds *ends) {
  Move *self = g_rc_box_new (Move);
  *self = (Move){ { move, clear_move },
                  { g_array_copy ((GArray *) before), dio_place_list_levels (place) },
                  { index_family (ends->old_parent), index_family (ends->new_parent) },
                  { !ends->drops, TRUE },
                  ends->anchor != NULL ? index_family (ends->anchor) : NULL,
                  ends->anchor != NULL ? ends->anchor->index : DIO_END };
  for (guint i = 0; i < 2; i++)
    g_array_remove_range (self->levels[i], 0,
                          ends->anchor != NULL ? ends->anchor_depth : self->levels[i]->len - 2);
  dio_document_shift (place->root->document, &self->shift);
}

typedef struct {
  DioShift shift;
  GArray *levels[2];
  guint components[2];
} Successor;

static void clear_successor (gpointer data) {
  for (guint i = 0; i < 2; i++)
    g_array_unref (((Successor *) data)->levels[i]);
}

static gboolean leave_way (const DioShift *shift, gboolean backwards, DioWay *way) {
  return TRUE;
}

void dio_place_note_successor (const DioPlace *place, const GArray *before, guint depth,
                               const DioObject *old, const DioObject *new) {
  if (depth == DIO_END)
    return;
  Successor *self = g_rc_box_new (Successor);
  *self = (Successor){ { leave_way, clear_successor },
                       { g_array_copy ((GArray *) before), dio_place_list_levels (place) },
                       { old != NULL ? old->index : DIO_END, new != NULL ? new->index : DIO_END } };
  for (guint i = 0; i < 2; i++)
    g_array_remove_range (self->levels[i], 0, depth);
  dio_document_shift (place->root->document, &self->shift);
}

DioShiftStory dio_shift_tell (const DioShift *shift) {
  if (shift->apply == move) {
    const Move *self = (const Move *) shift;
    return (DioShiftStory){ DIO_STORY_MOVE,
                            { self->parents[0], self->parents[1] },
                            { self->levels[0], self->levels[1] },
                            .anchor = self->anchor,
                            .carries = self->anchors != NULL,
                            .drops = !self->closes_up[0] };
  }
  if (shift->apply == leave_way) {
    const Successor *self = (const Successor *) shift;
    return (DioShiftStory){ DIO_STORY_SUCCESSOR, .levels = { self->levels[0], self->levels[1] },
                            .components = { self->components[0], self->components[1] },
                            .anchor = DIO_END, .carries = TRUE };
  }
  const Relisting *self = shift->apply == relist ? (const Relisting *) shift : NULL;
  return self != NULL && self->holders == NULL
             ? (DioShiftStory){ DIO_STORY_RELISTING, { self->parents, self->parents } }
             : (DioShiftStory){ DIO_STORY_NONE };
}
