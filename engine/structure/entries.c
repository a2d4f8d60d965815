/* The outline of a scene, which may list a million entries. An edit costs what it changes, and a
 * few passes over packed arrays. */
#include "structure/structure-private.h"

/* With up to this many referrers of an ID, going through them beats going through all entries. */
#define FEW_REFERRERS 64

/* What one entry adds to its scene. Each saturates far above its limit. */
typedef struct {
  guint32 size, n_components, height;
} Share;

struct DioEntries {
  GPtrArray *nodes;   /* The list as it was last measured; only ever compared. */
  GArray *shares;     /* Of Share. */
  GPtrArray *doubted; /* Referenced entries whose entity may be another, or have changed. */
  guint epoch;        /* The document's `n_notified` when `same` last shrank. */
  DioSameEnds same;
};

static DioEntries *ensure_entries (DioOutline *outline) {
  if (outline->entries == NULL) {
    outline->entries = g_new (DioEntries, 1);
    *outline->entries = (DioEntries){
      .nodes = g_ptr_array_new (),
      .shares = g_array_new (FALSE, FALSE, sizeof (Share)),
      .doubted = g_ptr_array_new_with_free_func ((GDestroyNotify) dio_object_unref),
    };
  }
  return outline->entries;
}

void dio_entries_free (DioEntries *entries) {
  g_ptr_array_unref (entries->doubted);
  g_array_unref (entries->shares);
  g_ptr_array_unref (entries->nodes);
  g_free (entries);
}

void dio_outline_doubt_entry (DioOutline *outline, DioObject *entry) {
  g_ptr_array_add (ensure_entries (outline)->doubted, dio_object_ref (entry));
}

static void note_change (DioEntries *entries, const DioDocument *document, DioSameEnds same) {
  const gboolean is_first = entries->epoch != document->n_notified;
  entries->epoch = document->n_notified;
  entries->same.head = is_first ? same.head : MIN (same.head, entries->same.head);
  entries->same.tail = is_first ? same.tail : MIN (same.tail, entries->same.tail);
}

DioSameEnds dio_scene_object_get_same_ends (const DioObject *scene) {
  const DioEntries *entries = dio_template_get_outline (scene)->entries;
  return entries->epoch == scene->document->n_notified ? entries->same : DIO_ALL_THE_SAME;
}

static void measure_entry (const DioObject *scene, DioOutline *outline, guint position) {
  DioObject *entity = dio_holder_get_entity (dio_scene_object_get_entry (scene, position));
  const DioOutline *below = entity != NULL ? dio_template_get_outline (entity) : NULL;
  outline->children[position] = entity;
  g_array_index (outline->entries->shares, Share, position) =
      below != NULL ? (Share){ MIN (below->size + 1, G_MAXUINT32),
                               MIN (below->n_components, G_MAXUINT32), below->height + 1 }
                    : (Share){ 0 };
}

/* Moves the last `n_kept` of `old_length` items to the end of `length`. */
static void shift_tail (void *items, gsize size, guint old_length, guint length, guint n_kept) {
  if (n_kept > 0)
    memmove ((char *) items + (length - n_kept) * size,
             (char *) items + (old_length - n_kept) * size, n_kept * size);
}

static void follow_list (const DioObject *scene, DioOutline *outline) {
  DioEntries *entries = outline->entries;
  const guint old_length = outline->n_children, length = dio_template_get_n_children (scene);
  const gpointer *nodes = length > 0 ? scene->node->lists[0].nodes->pdata : NULL;
  DioSameEnds same = { 0 };
  while (same.head < MIN (old_length, length) &&
         entries->nodes->pdata[same.head] == nodes[same.head])
    same.head++;
  while (same.head + same.tail < MIN (old_length, length) &&
         entries->nodes->pdata[old_length - 1 - same.tail] == nodes[length - 1 - same.tail])
    same.tail++;
  if (same.head == length && length == old_length)
    return;
  note_change (entries, scene->document, same);

  if (length > old_length) {
    outline->children = g_renew (DioObject *, outline->children, length);
    g_array_set_size (entries->shares, length);
    g_ptr_array_set_size (entries->nodes, (gint) length);
  }
  shift_tail (outline->children, sizeof (DioObject *), old_length, length, same.tail);
  shift_tail (entries->shares->data, sizeof (Share), old_length, length, same.tail);
  shift_tail (entries->nodes->pdata, sizeof (gpointer), old_length, length, same.tail);
  outline->n_children = length;
  for (guint i = same.head; i < length - same.tail; i++) {
    entries->nodes->pdata[i] = nodes[i];
    measure_entry (scene, outline, i);
  }
}

void dio_outline_measure_scene (DioOutline *outline, const DioObject *scene) {
  DioEntries *entries = ensure_entries (outline);
  g_clear_pointer (&outline->positions, g_hash_table_unref);
  follow_list (scene, outline);
  for (guint i = 0; i < entries->doubted->len; i++) {
    const DioObject *entry = entries->doubted->pdata[i];
    if (dio_object_get_owner (entry) != scene)
      continue;
    /* A new node may lie where an old one did, so this counts as a change whatever it finds. */
    const guint position = dio_node_get_position (entry->node);
    note_change (entries, scene->document,
                 (DioSameEnds){ position, outline->n_children - 1 - position });
    measure_entry (scene, outline, position);
  }
  g_ptr_array_set_size (entries->doubted, 0);

  guint64 size = 0, n_components = 0;
  guint height = 0;
  for (guint i = 0; i < outline->n_children; i++) {
    const Share *share = &g_array_index (entries->shares, Share, i);
    size += share->size;
    n_components += share->n_components;
    height = MAX (height, share->height);
  }
  outline->size = size;
  outline->n_components = n_components;
  outline->height = height;
  outline->valid = TRUE;
}

/* Those of the entries that list this ID. FALSE once `n_referrers` has grown too large. */
static gboolean add_listing (const DioObject *scene, const char *id, guint *n_referrers,
                             GArray *positions) {
  DIO_REFERRER_FOREACH (referrer, scene->document, id) {
    if (++*n_referrers > FEW_REFERRERS)
      return FALSE;
    if (referrer->object->role != DIO_ROLE_ENTRY ||
        dio_object_get_owner (referrer->object) != scene)
      continue;
    const guint position = dio_node_get_position (referrer->object->node);
    guint index = positions->len;
    while (index > 0 && g_array_index (positions, guint, index - 1) > position)
      index--;
    if (g_str_equal (dio_template_get_listed_id (scene, position), id))
      g_array_insert_val (positions, index, position);
  }
  return TRUE;
}

static gboolean find_by_referrers (const DioObject *scene, const char *id, GArray *positions) {
  const DioObject *named = dio_document_find (scene->document, id);
  guint n_referrers = 0;
  if (named == NULL || scene->document->n_unnamed == 0)
    return add_listing (scene, id, &n_referrers, positions);
  g_autoptr (GPtrArray) family = dio_template_list_family (named);
  DIO_POINTER_FOREACH (const DioObject, member, family)
    if (dio_template_get_named (member) == named &&
        !add_listing (scene, member->data->id, &n_referrers, positions))
      return FALSE;
  return TRUE;
}

GArray *dio_scene_object_list_positions (const DioObject *scene, const char *id) {
  GArray *positions = g_array_new (FALSE, FALSE, sizeof (guint));
  if (*id != '\0' && find_by_referrers (scene, id, positions))
    return positions;
  const DioOutline *outline = dio_template_get_outline (scene);
  const DioObject *named = dio_document_find (scene->document, id);
  const gboolean by_object = scene->document->n_unnamed == 0;
  guint length = 0;
  g_array_set_size (positions, outline->n_children);
  for (guint i = 0; i < outline->n_children; i++)
    if (outline->children[i] != NULL
            ? (by_object ? outline->children[i] : dio_template_get_named (outline->children[i])) ==
                  named
            : g_str_equal (dio_template_get_child_id (scene, i), id))
      g_array_index (positions, guint, length++) = i;
  g_autoptr (GArray) roomy = positions;
  return g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (guint)), roomy->data, length);
}
