/* Property paths that lead through an array, such as an override's "Modules/1/Speed". Where a side
 * has changed that array, the index means an item, and is spelled anew for the merged one. */
#include "merge/merger-private.h"

/* The items of one array in all versions. */
typedef struct {
  DioTriple lists;
  GArray *items;             /* Of DioTriple, in their merged order. */
  guint *ranks[DIO_N_SIDES]; /* For each item of a version, its index there; DIO_END for none. */
  guint *positions;          /* For each rank, its index in the merged file; made on demand. */
} Array;

static void free_array (gpointer data) {
  Array *array = data;
  g_array_unref (array->items);
  for (DioSide side = DIO_BASE; side < DIO_N_SIDES; side++)
    g_free (array->ranks[side]);
  g_free (array->positions);
  g_free (array);
}

GHashTable *dio_item_arrays_new (void) {
  return g_hash_table_new_full (NULL, NULL, NULL, free_array);
}

static Array *ensure_array (const DioComparison *self, const DioTriple *lists) {
  Array *array = g_hash_table_lookup (self->item_arrays, dio_triple_get_any (lists));
  if (array != NULL)
    return array;
  array = g_memdup2 (&(Array){ *lists, dio_lists_match (lists) }, sizeof *array);
  dio_triples_merge_order (array->items, lists, DIO_ORDER_MATTERS);
  for (DioSide side = DIO_BASE; side < DIO_N_SIDES; side++) {
    const guint length = dio_part_count (lists->parts[side]);
    array->ranks[side] = memset (g_new (guint, length + 1), 0xFF, length * sizeof (guint));
    for (guint i = 0; i < array->items->len; i++)
      if (dio_triples_get (array->items, i)->parts[side] != NULL)
        array->ranks[side][dio_part_get_index (dio_triples_get (array->items, i)->parts[side])] = i;
  }
  g_hash_table_insert (self->item_arrays, dio_triple_get_any (lists), array);
  return array;
}

/* Takes one key from `at`. For an index it returns the array, and the item's rank there. `at` is
 * left empty where the path leads nowhere in `side`. */
static Array *enter (const DioComparison *self, DioTriple *at, DioSide side, const char *key,
                     guint *rank) {
  DioPart *own = at->parts[side], *child = dio_part_get_member (own, key);
  const gboolean is_array = child != NULL && *own->start == '[';
  for (DioSide other = DIO_BASE; other < DIO_N_SIDES; other++) {
    DioPart **part = &at->parts[other];
    if (child == NULL || (*part != NULL && *(*part)->start != *own->start))
      *part = NULL;
    else if (!is_array)
      *part = dio_part_get_member (*part, key);
  }
  Array *array = is_array ? ensure_array (self, at) : NULL;
  if (array != NULL) {
    *rank = array->ranks[side][dio_part_get_index (child)];
    *at = *rank != DIO_END ? *dio_triples_get (array->items, *rank) : (DioTriple){ 0 };
  }
  if (dio_part_is (child, DIO_PART_OBJECT))
    *at = child->matched->in;
  return array;
}

static gboolean has_index (char *const *keys) {
  guint index = 0;
  while (*keys != NULL && !dio_parse_index (*keys, &index))
    keys++;
  return *keys != NULL;
}

static gboolean is_same_everywhere (const DioComparison *self, const DioMatchedObject *matched) {
  for (DioSide side = DIO_OURS; side < self->n_sides; side++)
    if (!dio_parts_have_same_text (matched->in.parts[DIO_BASE], matched->in.parts[side]))
      return FALSE;
  return TRUE;
}

static void read_item_path (DioComparison *self, DioPart *part, const char *text,
                            const DioObject *object) {
  const DioPart *target = self->versions[part->side].parts[object->index];
  if (!dio_part_is (target, DIO_PART_OBJECT) || is_same_everywhere (self, target->matched) ||
      g_str_has_prefix (text, DIO_REMOVED_PREFIX))
    return;
  g_auto (GStrv) keys = dio_property_path_split (text);
  DioMergeReference *reference =
      has_index (keys) ? dio_comparison_add_reference (self, part, text) : NULL;
  if (reference == NULL)
    return;
  reference->inside = target->matched;
  reference->meaning = 1;
  DioTriple at = target->matched->in;
  for (guint i = 0, rank = 0; keys[i] != NULL; i++) {
    const Array *array = enter (self, &at, part->side, keys[i], &rank);
    reference->meaning = array != NULL ? dio_hash_number (rank, reference->meaning)
                                       : dio_hash_text (keys[i], reference->meaning);
    /* So that an embedded object stays while the path needs it. */
    if (dio_part_is (at.parts[part->side], DIO_PART_OBJECT))
      g_array_append_vals (reference->steps, &(DioStep){ at.parts[part->side]->matched }, 1);
  }
}

/* Whether an override, other than `own` and those further out, replaces an array on the way. Its
 * items are not the template's. `place` and `own` may be NULL. */
static gboolean is_replaced (const char *path, const DioPlace *place, const DioObject *component,
                             const DioData *own) {
  g_autoptr (GArray) patches = dio_place_list_patches (place, component);
  for (guint i = 0; i < patches->len && g_array_index (patches, DioPatch, i).data != own; i++)
    if (g_array_index (patches, DioPatch, i).value->child != NULL &&
        dio_property_path_contains (g_array_index (patches, DioPatch, i).path, path))
      return TRUE;
  return FALSE;
}

/* Paths such as a binding's, which lead into the target of a link beside them. They are the
 * owner's own, or with `value` those of that override, at `place`. */
static void read_declared (DioComparison *self, DioSide side, DioObject *owner,
                           const DioPlace *place, const DioObject *value) {
  const DioObject *entity = dio_component_get_entity (owner);
  g_autoptr (DioPlace) first =
      place == NULL && entity != NULL ? dio_template_get_first_place (entity, NULL) : NULL;
  g_autoptr (GArray) placed_references = dio_place_list_references (place, owner);
  DIO_ARRAY_FOREACH (const DioPlacedReference, placed, placed_references) {
    const DioPlacedReference *link =
        dio_reference_kind_has (&placed->kind, DIO_PROPERTY_PATH) &&
                (value == NULL || dio_object_is_within (placed->object, value))
            ? dio_placed_reference_find_related (placed_references, placed, 0)
            : NULL;
    if (link == NULL)
      continue;
    g_autoptr (DioPlace) reached = NULL;
    dio_link_resolve (owner->document, place != NULL ? place : first, link->kind.kind,
                      link->reference->text, &reached, NULL);
    const DioObject *target = dio_link_resolve (owner->document, NULL, link->kind.kind,
                                                link->reference->text, NULL, NULL);
    DioPart *holder = self->versions[side].parts[placed->object->index];
    DioPart *part = holder != NULL ? dio_part_lookup (holder, placed->reference->path) : NULL;
    if (target != NULL && part != NULL &&
        !is_replaced (placed->reference->text, reached, target, NULL))
      read_item_path (self, part, placed->reference->text, target);
  }
}

static void read_override (DioComparison *self, DioPart *value) {
  DioPatch patch;
  if (!dio_value_object_get_patch (value->object, &patch) || patch.orphaned)
    return;
  const gboolean may_have_index = strpbrk (patch.path, "0123456789") != NULL;
  if (!may_have_index && patch.data->n_references + patch.data->n_embedded == 0)
    return;
  g_autoptr (DioPlace) place = NULL;
  DioObject *component = dio_holder_resolve_rooted (patch.holder, patch.target, &place);
  DioPart *path = dio_part_get_member (value->parent, "Path");
  if (component == NULL)
    return;
  if (may_have_index && path != NULL && !is_replaced (patch.path, place, component, patch.data))
    read_item_path (self, path, patch.path, component);
  read_declared (self, value->side, component, place, value->object);
}

void dio_comparison_read_item_paths (DioComparison *self, DioSide side) {
  const GPtrArray *objects = self->versions[side].objects;
  DIO_POINTER_FOREACH (DioPart, part, objects) {
    DioObject *object = part->object;
    if (part->role == DIO_PART_VALUE)
      read_override (self, part);
    else if ((object->role == DIO_ROLE_COMPONENT ||
              (object->role == DIO_ROLE_RESOURCE && object->holder == NULL)) &&
             dio_data_declares (object->data, DIO_PROPERTY_PATH))
      read_declared (self, side, object, NULL, NULL);
  }
}

static void find_positions (DioComparison *self, Array *array) {
  const gboolean are_objects = dio_lists_get_role (&array->lists) == DIO_PART_OBJECTS;
  const gboolean is_shared = dio_triple_is_shared (&array->lists);
  const gboolean is_ours = !are_objects && dio_lists_clash (self, &array->lists);
  array->positions = g_new (guint, array->items->len + 1);
  for (guint i = 0, next = 0; i < array->items->len; i++) {
    const DioTriple *item = dio_triples_get (array->items, i);
    const DioPart *ours = item->parts[DIO_OURS];
    const gboolean stays =
        are_objects ? dio_part_is_written_here (dio_triple_get_any (item))
                    : !is_shared || dio_triple_is_shared (item) || item->parts[DIO_BASE] == NULL;
    if (is_ours)
      array->positions[i] = ours != NULL ? dio_part_get_index (ours) : DIO_END;
    else
      array->positions[i] = stays ? next++ : DIO_END;
  }
}

void dio_comparison_forget_item_positions (DioComparison *self) {
  DIO_TABLE_FOREACH (key, array, self->item_arrays)
    g_clear_pointer (&((Array *) array)->positions, g_free);
}

char *dio_item_path_spell (DioComparison *self, const DioMergeReference *reference) {
  g_auto (GStrv) keys = dio_property_path_split (reference->text);
  g_autoptr (GString) path = g_string_new (NULL);
  DioTriple at = reference->inside->in;
  for (guint i = 0, rank = 0; keys[i] != NULL; i++) {
    Array *array = enter (self, &at, reference->part->side, keys[i], &rank);
    if (array != NULL && array->positions == NULL)
      find_positions (self, array);
    if (array != NULL && (rank == DIO_END || array->positions[rank] == DIO_END))
      return g_strconcat (DIO_REMOVED_PREFIX, reference->text, NULL);
    g_autofree char *index = array != NULL ? g_strdup_printf ("%u", array->positions[rank]) : NULL;
    dio_property_path_push (path, index != NULL ? index : keys[i]);
  }
  return g_string_free (g_steal_pointer (&path), FALSE);
}
