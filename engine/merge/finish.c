/* Writes the conflicts into the merged document, and checks it. Two sound files can make one
 * that is not, so whatever is wrong with the result and with neither side becomes a conflict
 * too. */
#include "document/borrowed-internal.h"
#include "merge/merger-private.h"

static void add_new_record (DioMerger *self, DioObject *object, DioConflictKind kind,
                            const char *property, const char *id) {
  g_autoptr (DioValue) record = dio_conflict_record_new (kind, property);
  dio_value_set_optional_text (record, "ID", id);
  dio_merger_store_conflict (self, object, record);
}

static DioObject *get_first_object (const DioDocument *document) {
  return dio_document_get_n_objects (document) > 0 ? dio_document_get_object (document, 0) : NULL;
}

static void place_records (DioMerger *self, DioDocument *merged) {
  if (self->records->len == 0)
    return;
  g_auto (DioVersion) version = dio_version_new (merged, DIO_OURS, FALSE);
  g_autoptr (GHashTable) by_offset = g_hash_table_new (NULL, NULL);
  DIO_POINTER_FOREACH (const DioPart, part, version.objects)
    g_hash_table_insert (by_offset, GSIZE_TO_POINTER (part->start - version.text->str),
                         part->object);
  dio_document_hold (merged);
  DIO_ARRAY_FOREACH (const DioRecord, record, self->records) {
    DioObject *object = g_hash_table_lookup (by_offset, GSIZE_TO_POINTER (record->object));
    /* What stands beside "Objects" has no object of its own to be changed through. */
    if (object == NULL) {
      object = get_first_object (merged);
      dio_value_set_optional_text (record->value, "Kind",
                                   dio_conflict_kind_get_name (DIO_CONFLICT_OTHER));
    }
    dio_merger_store_conflict (self, object, record->value);
  }
  dio_document_release (merged);
}

/* Nothing refers to the ID of an override's value, so it can just be another. */
static void separate_overrides (const DioMerger *self, DioDocument *merged) {
  if (merged->n_twins <= self->comparison->versions[DIO_OURS].document->n_twins)
    return;
  g_autoptr (GPtrArray) objects = dio_document_list_objects (merged);
  dio_document_seed_ids (merged, "merge");
  dio_document_hold (merged);
  for (guint i = 0; i < objects->len; i++) {
    DioObject *object = objects->pdata[i];
    const char *id = object->data->id;
    if (object->role != DIO_ROLE_VALUE || *id == '\0' || dio_document_find (merged, id) == object)
      continue;
    g_autofree char *origin = g_strdup_printf ("%u", i);
    g_autofree char *fresh = dio_document_generate_id (merged, id, origin);
    dio_object_write_string (object, "mID", fresh);
  }
  dio_document_release (merged);
}

static gboolean is_our_child (const DioMerger *self, GHashTable *by_id, const DioObject *parent,
                              const char *id) {
  DioMatchedObject *entity = g_hash_table_lookup (by_id, id);
  const DioSiblings *siblings =
      entity != NULL ? dio_comparison_find_siblings (
                           self->comparison, g_hash_table_lookup (by_id, parent->data->id), entity)
                     : NULL;
  return siblings == NULL || dio_siblings_count (siblings, DIO_OURS) > 0;
}

/* Takes out their children that close a loop, so that the file loads. */
static void cut_loops (DioMerger *self, DioDocument *merged, GHashTable *by_id) {
  if (dio_document_count_loops (merged) == 0 ||
      dio_document_count_loops (self->comparison->versions[DIO_THEIRS].document) > 0)
    return;
  g_autoptr (GPtrArray) entities = g_ptr_array_new ();
  g_autoptr (GList) looping = g_hash_table_get_keys (dio_document_get_structure (merged)->looping);
  for (const GList *at = looping; at != NULL; at = at->next)
    g_ptr_array_add (entities, at->data);
  dio_objects_sort (entities);
  dio_document_hold (merged);
  DIO_POINTER_FOREACH (DioObject, entity, entities) {
    for (guint position = dio_template_get_n_children (entity); position-- > 0;) {
      const char *id = dio_template_get_child_id (entity, position);
      if (position < dio_template_get_n_inherited (entity) ||
          !dio_template_child_loops (entity, position) || is_our_child (self, by_id, entity, id))
        continue;
      dio_template_erase_child (entity, position);
      add_new_record (self, entity, DIO_CONFLICT_LOOP, "Children", id);
    }
  }
  dio_document_release (merged);
}

/* Its place may have been given to something else. */
static void record_unplaced (DioMerger *self, DioDocument *merged) {
  DIO_POINTER_FOREACH (const DioMatchedObject, matched, self->comparison->objects) {
    if (matched->outcome.gone || *matched->id == '\0' ||
        dio_document_find (merged, matched->id) != NULL ||
        dio_part_is_quoted (matched->in.parts[matched->place_side]))
      continue;
    g_autoptr (DioValue) record = dio_conflict_record_new (DIO_CONFLICT_OTHER, matched->id);
    dio_merger_quote (self, record, matched->place_side == DIO_OURS ? "Ours" : "Theirs",
                      matched->in.parts[matched->place_side]);
    dio_merger_store_conflict (self, get_first_object (merged), record);
  }
}

/* The entity or the scene entry around the value of an override. NULL for anything else. */
static const DioTriple *get_holder (const DioPart *value) {
  if (!dio_part_is (value, DIO_PART_VALUE) ||
      !dio_part_is (value->parent->parent, DIO_PART_ATTRIBUTES))
    return NULL;
  const DioPart *holder = value->parent->parent->parent->parent->parent;
  if (holder->role == DIO_PART_CHILD)
    return &holder->as_child->in;
  return holder->role == DIO_PART_OBJECT ? &holder->matched->in : NULL;
}

/* Whether two values of overrides lie in the same holder and reach the same component. */
static gboolean share_target (const DioPart *a, const DioPart *b) {
  const DioMergeReference *first = dio_set_get_target (a->parent->parent->parent),
                          *second = dio_set_get_target (b->parent->parent->parent);
  return get_holder (a) == get_holder (b) &&
         (first == NULL || second == NULL || first->meaning == second->meaning);
}

/* An override that one side has taken elsewhere reads as removed there, and as added here. If the
 * other side has reverted it, only its ID shows that it has come back. */
static void record_returned_overrides (DioMerger *self, DioDocument *merged, DioSide side) {
  const DioVersion *versions = self->comparison->versions;
  const DioSide other = DIO_OTHER_SIDE (side);
  DIO_POINTER_FOREACH (const DioPart, new, versions[side].objects) {
    const char *id = new->object->data->id;
    if (get_holder (new) == NULL || dio_document_find (versions[other].document, id) != NULL)
      continue;
    const DioObject *original = dio_document_find (versions[DIO_BASE].document, id);
    const DioPart *old = original != NULL ? versions[DIO_BASE].parts[original->index] : NULL;
    DioObject *object = dio_document_find (merged, id);
    if (object == NULL || get_holder (old) == NULL || !dio_triple_is_shared (get_holder (old)) ||
        share_target (old, new))
      continue;
    g_autoptr (DioValue) known = dio_object_read_conflicts (object);
    if (known != NULL)
      continue;
    DioTriple removed = { 0 };
    removed.parts[side] = new->parent;
    g_autoptr (DioValue) record = dio_conflict_record_new (DIO_CONFLICT_REMOVAL, "");
    dio_record_set_removal (record, &removed, new->parent);
    dio_merger_store_conflict (self, object, record);
  }
}

/* One side has moved it into a library, where what the other side did to it cannot go. */
static void record_lent (DioMerger *self, DioDocument *merged, DioSide side) {
  DIO_POINTER_FOREACH (const DioMatchedObject, matched, self->comparison->objects) {
    const DioPart *old = matched->in.parts[DIO_BASE], *new = matched->in.parts[side];
    DioObject *library = dio_object_get_library (dio_document_find (merged, matched->id));
    if (library == NULL || old == NULL || new == NULL || new->object->holder != NULL ||
        dio_object_is_borrowed (new->object) || old->object->data->hash == new->object->data->hash)
      continue;
    g_autoptr (DioValue) record = dio_conflict_record_new (DIO_CONFLICT_OTHER, matched->id);
    dio_value_set_member (record, side == DIO_OURS ? "Ours" : "Theirs",
                          dio_object_read (new->object));
    dio_merger_store_conflict (self, library, record);
  }
}

static void record_new_errors (DioMerger *self, DioDocument *merged) {
  g_autoptr (GPtrArray) errors = dio_comparison_list_new_errors (self->comparison, merged);
  dio_document_hold (merged);
  DIO_POINTER_FOREACH (const DioProblem, problem, errors) {
    add_new_record (self, problem->object, DIO_CONFLICT_ERROR, problem->property, NULL);
    g_ptr_array_add (merged->notes, dio_problem_copy (problem));
  }
  dio_document_release (merged);
}

void dio_merger_finish (DioMerger *self, DioDocument *merged) {
  g_autoptr (GHashTable) by_id = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint i = 0; self->instances != NULL && i < self->comparison->objects->len; i++) {
    DioMatchedObject *matched = self->comparison->objects->pdata[i];
    if (!matched->outcome.gone)
      g_hash_table_insert (by_id, (gpointer) matched->id, matched);
  }
  dio_document_begin (merged, _ ("Merge"));
  place_records (self, merged);
  separate_overrides (self, merged);
  if (self->comparison->has_variants)
    dio_merger_stack_unnamed (self, merged, by_id);
  const guint n_placed = self->n_conflicts;
  cut_loops (self, merged, by_id);
  const gboolean has_cut = self->n_conflicts > n_placed;
  record_unplaced (self, merged);
  for (DioSide side = DIO_OURS; side < DIO_N_SIDES; side++) {
    record_returned_overrides (self, merged, side);
    record_lent (self, merged, side);
  }
  if (self->instances != NULL && !has_cut) {
    self->instances->by_id = by_id;
    dio_merger_audit (self, merged);
  }
  if (self->comparison->has_variants)
    dio_merger_tidy_unnamed (self, merged);
  record_new_errors (self, merged);
  dio_document_end (merged, TRUE);
}
