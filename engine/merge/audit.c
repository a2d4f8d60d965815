/* Checks the merged instances against those of the three versions. The text is merged list by
 * list and value by value, which is not enough where a side has moved an instance or made it
 * unique: the other side's change may then land on text that the instance no longer reads. So
 * each instance is looked up by its number in all four trees, and any difference from what the
 * two sides did together becomes a conflict: in its presence, its order, its values or its
 * links. */
#include "merge/audit-private.h"

void dio_audit_add (DioAudit *self, DioObject *object, DioValue *record) {
  const char *why = dio_value_get_text (record, "Why");
  /* One for all the instances of a template. */
  if (g_hash_table_add (self->known, g_strdup_printf ("%u %s %s %s", object->index,
                                                      dio_value_get_text (record, "Kind"), why,
                                                      dio_value_get_text (record, "Property")))) {
    g_ptr_array_add (self->objects, dio_object_ref (object));
    g_ptr_array_add (self->records, record);
  } else {
    dio_value_free (record);
  }
}

DioValue *dio_instance_record_new (DioInstanceTrouble trouble, const char *property,
                                   const char *instance) {
  DioValue *record = dio_conflict_record_new (DIO_CONFLICT_INSTANCE, property);
  dio_value_set_optional_text (record, "Why", dio_instance_trouble_get_name (trouble));
  dio_value_set_optional_text (record, "Instance", instance);
  return record;
}

DioValue *dio_audit_new_record (const DioAudit *self, DioInstanceTrouble trouble,
                                const char *property, DioSide side,
                                const DioInstanceNode *instance) {
  g_autofree char *path = dio_instances_describe (self->instances, side, instance);
  return dio_instance_record_new (trouble, property, path);
}

gboolean dio_audit_is_disputed (const DioAudit *self, const DioInstanceNode *instance) {
  return self->disputed[instance - dio_instances_get (self->instances, DIO_MERGED, 0)];
}

static void dispute (DioAudit *self, const DioInstanceNode *instance) {
  self->disputed[instance - dio_instances_get (self->instances, DIO_MERGED, 0)] = TRUE;
  for (guint i = 0; i < instance->n_children; i++)
    dispute (self, dio_instances_get (self->instances, DIO_MERGED, instance->first_child + i));
}

static DioInstanceNode *find (const DioAudit *self, DioSide side, const DioInstanceNode *instance) {
  return instance != NULL ? dio_instances_find (self->instances, side, instance->number) : NULL;
}

static DioInstanceNode *get_parent (const DioAudit *self, DioSide side,
                                    const DioInstanceNode *instance) {
  return instance != NULL ? dio_instances_get (self->instances, side, instance->parent) : NULL;
}

static guint get_position (const DioAudit *self, DioSide side, const DioInstanceNode *instance) {
  return (guint) (instance - dio_instances_get (self->instances, side,
                                                get_parent (self, side, instance)->first_child));
}

/* If each side has given one entity another parent, a person can choose between the two. */
static void record_twice (DioAudit *self, const DioInstanceNode *first,
                          const DioInstanceNode *second) {
  const gboolean is_ours_first = first->as_child->in.parts[DIO_OURS] != NULL;
  const DioMatchedChild *ours = (is_ours_first ? first : second)->as_child,
                        *theirs = (is_ours_first ? second : first)->as_child;
  DioValue *record = NULL;
  if (first->matched == second->matched && ours->siblings != theirs->siblings &&
      ours->in.parts[DIO_THEIRS] == NULL && theirs->in.parts[DIO_OURS] == NULL) {
    record = dio_conflict_record_new (DIO_CONFLICT_PLACE, "");
    dio_value_set_optional_text (record, "Ours", ours->siblings->parent->id);
    dio_value_set_optional_text (record, "Theirs", theirs->siblings->parent->id);
    dio_value_set_member (record, "OursIndex", dio_value_new_int (ours->ordinal));
    dio_value_set_member (record, "TheirsIndex", dio_value_new_int (theirs->ordinal));
  } else {
    g_autofree char *other = dio_instances_describe (self->instances, DIO_MERGED, second);
    record = dio_audit_new_record (self, DIO_INSTANCE_TWICE, "", DIO_MERGED, first);
    dio_value_set_optional_text (record, "Other", other);
  }
  dio_audit_add (self, second->template, record);
}

static void record_return (DioAudit *self, const DioInstanceNode *instance, DioSide remover) {
  DioObject *parent = get_parent (self, DIO_MERGED, instance)->template;
  const guint position = get_position (self, DIO_MERGED, instance);
  const gboolean is_entry = parent->role == DIO_ROLE_SCENE;
  const guint n_inherited = dio_template_get_n_inherited (parent);
  g_autofree char *property = is_entry || position < n_inherited
                                  ? g_strdup ("")
                                  : g_strdup_printf ("Children/%u", position - n_inherited);
  g_autofree char *inherited =
      position < n_inherited ? dio_template_spell_child (parent, position) : NULL;
  g_autofree char *path = dio_instances_describe (self->instances, DIO_MERGED, instance);
  DioValue *record = dio_conflict_record_new (DIO_CONFLICT_REMOVAL, property);
  dio_value_set_optional_text (record, "ID",
                               is_entry ? NULL : dio_template_get_child_id (parent, position));
  dio_value_set_optional_text (record, "Child", inherited);
  dio_value_set_optional_text (record, "RemovedBy", remover == DIO_OURS ? "Ours" : "Theirs");
  dio_value_set_optional_text (record, "NeededBy", path);
  dio_audit_add (self, is_entry ? dio_scene_object_get_entry (parent, position) : parent, record);
}

/* No instance is there twice, and none that a side has removed. */
static void check_presence (DioAudit *self, const DioInstanceNode *instance) {
  const DioInstanceNode *first = find (self, DIO_MERGED, instance);
  const gboolean is_old = find (self, DIO_BASE, instance) != NULL;
  if (instance->matched->outcome.rescued ||
      (instance->as_child != NULL && instance->as_child->outcome.rescued)) {
    dispute (self, instance);
    dispute (self, first);
  } else if (instance->as_child == NULL) {
    return;
  } else if (first != instance) {
    if (!dio_audit_is_disputed (self, first))
      record_twice (self, first, instance);
    dispute (self, instance);
    dispute (self, first);
  } else if (is_old && (!find (self, DIO_OURS, instance) || !find (self, DIO_THEIRS, instance))) {
    record_return (self, instance, find (self, DIO_OURS, instance) == NULL ? DIO_OURS : DIO_THEIRS);
    dispute (self, instance);
  } else {
    const DioSide dropper = dio_audit_find_overruled_drop (self, instance);
    if (dropper != DIO_N_SIDES) {
      record_return (self, instance, dropper);
      dispute (self, instance);
    }
  }
}

/* On its template if that is there, and otherwise on the nearest one around it. */
static void record_absent (DioAudit *self, DioInstanceTrouble trouble, DioSide side,
                           const DioInstanceNode *instance) {
  DioObject *object = NULL;
  for (const DioInstanceNode *at = instance; at != NULL && object == NULL;
       at = get_parent (self, side, at))
    object = dio_matched_get_object (at->matched, DIO_MERGED, self->merged);
  if (object != NULL)
    dio_audit_add (self, object, dio_audit_new_record (self, trouble, "", side, instance));
}

/* What both sides have kept is there, and so is what one has added to something that is. */
static void check_absence (DioAudit *self, DioSide side, const DioInstanceNode *instance) {
  const DioInstanceNode *parent = get_parent (self, side, instance),
                        *merged_parent = find (self, DIO_MERGED, parent);
  if (parent == NULL || find (self, DIO_MERGED, instance) != NULL)
    return;
  const gboolean is_lost =
      find (self, DIO_BASE, instance) != NULL
          ? find (self, DIO_OTHER_SIDE (side), instance) != NULL &&
                (find (self, DIO_BASE, instance)->as_child != instance->as_child ||
                 (self->instances->comparison->has_variants && merged_parent != NULL &&
                  !dio_audit_is_disputed (self, merged_parent)))
          : find (self, DIO_BASE, parent) != NULL && merged_parent != NULL &&
                !dio_audit_is_disputed (self, merged_parent);
  if (is_lost ||
      (instance->doubted[side] && find (self, DIO_BASE, instance) == NULL && merged_parent == NULL))
    record_absent (self, DIO_INSTANCE_LOST, side, instance);
}

static gboolean has_left (const DioAudit *self, const DioInstanceNode *old, DioSide side) {
  const DioInstanceNode *kept = find (self, side, old);
  return kept == NULL || kept->as_child != old->as_child;
}

/* One side has taken away one of several equal ones, and the other one that may be the same. */
static void check_doubt (DioAudit *self, const DioInstanceNode *old) {
  const DioInstanceNode *merged = find (self, DIO_MERGED, old);
  if (old->as_child == NULL || (merged != NULL && dio_audit_is_disputed (self, merged)))
    return;
  for (DioSide side = DIO_OURS; side < DIO_N_SIDES; side++) {
    const DioSide other = DIO_OTHER_SIDE (side);
    const DioInstanceNode *kept = find (self, other, old);
    /* If the other side has removed the parent, it matters only for one that has moved out. */
    const gboolean matters = find (self, other, get_parent (self, DIO_BASE, old)) != NULL
                                 ? has_left (self, old, other)
                                 : kept != NULL || !old->as_child->doubted[side];
    if (old->doubted[side] && matters && !old->matched->outcome.gone)
      record_absent (self, DIO_INSTANCE_UNSURE, DIO_BASE, old);
  }
}

/* Whether a version has two instances as siblings, with `a` first. */
static gboolean comes_before (const DioAudit *self, DioSide side, const DioInstanceNode *a,
                              const DioInstanceNode *b) {
  a = find (self, side, a);
  b = find (self, side, b);
  return a != NULL && b != NULL && a->parent == b->parent && a < b;
}

/* Siblings stay in a side's order, unless the other side alone has changed it. Each is compared
 * with the last one before it that shares its parent in the base and in the merged file too. */
static void check_order (DioAudit *self, DioSide side) {
  g_autoptr (GHashTable) lasts = dio_hash_table_new (NULL);
  for (guint i = 0; i < self->instances->trees[side]->len; i++) {
    DioInstanceNode *instance = dio_instances_get (self->instances, side, i);
    const DioInstanceNode *old = find (self, DIO_BASE, instance),
                          *merged = find (self, DIO_MERGED, instance),
                          *parent = get_parent (self, DIO_MERGED, merged);
    if (old == NULL || parent == NULL || dio_audit_is_disputed (self, merged) ||
        parent->matched->order_disputed)
      continue;
    const guint64 key = dio_hash_number (old->parent, dio_hash_pointer (parent, 1));
    const DioInstanceNode *last = dio_hash_table_get (lasts, key);
    dio_hash_table_put (lasts, key, instance);
    if (comes_before (self, side, last, instance) &&
        comes_before (self, DIO_MERGED, instance, last) &&
        (comes_before (self, DIO_BASE, instance, last) ||
         !comes_before (self, DIO_OTHER_SIDE (side), instance, last)))
      dio_audit_add (self, parent->template,
                     dio_audit_new_record (self, DIO_INSTANCE_MISSED,
                                           dio_template_get_list_name (parent->template),
                                           DIO_MERGED, parent));
  }
}

void dio_merger_audit (DioMerger *merger, DioDocument *merged) {
  DioInstances *instances = merger->instances;
  dio_instances_add_merged (instances, merged);
  const guint length = instances->trees[DIO_MERGED]->len;
  g_autofree guint8 *disputed = g_new0 (guint8, length + 1);
  g_autoptr (GHashTable) known = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) objects =
      g_ptr_array_new_with_free_func ((GDestroyNotify) dio_object_unref);
  g_autoptr (GPtrArray) records = g_ptr_array_new_with_free_func ((GDestroyNotify) dio_value_free);
  DioAudit self = { instances, merged, disputed, known, objects, records };
  for (guint i = 0; i < length; i++) {
    const DioInstanceNode *instance = dio_instances_get (instances, DIO_MERGED, i);
    if (instance->template == NULL || instance->matched == NULL)
      dispute (&self, instance);
    else if (!disputed[i])
      check_presence (&self, instance);
  }
  for (DioSide side = DIO_BASE; side < DIO_N_SIDES; side++) {
    for (guint i = 0; i < instances->trees[side]->len; i++) {
      const DioInstanceNode *instance = dio_instances_get (instances, side, i);
      if (instance->template != NULL && instance->matched != NULL && side == DIO_BASE)
        check_doubt (&self, instance);
      else if (instance->template != NULL && instance->matched != NULL)
        check_absence (&self, side, instance);
    }
  }
  for (guint i = 0; i < length; i++) {
    const DioInstanceNode *instance = dio_instances_get (instances, DIO_MERGED, i);
    if (disputed[i] || find (&self, DIO_BASE, instance) == NULL ||
        find (&self, DIO_OURS, instance) == NULL || find (&self, DIO_THEIRS, instance) == NULL)
      continue;
    dio_audit_check_values (&self, instance);
    dio_audit_check_variations (&self, instance);
  }
  for (DioSide side = DIO_OURS; side < DIO_N_SIDES; side++) {
    dio_audit_check_new_instances (&self, side);
    check_order (&self, side);
  }
  for (DioSide side = DIO_OURS; side < DIO_N_SIDES; side++)
    g_clear_pointer (&self.new_settings[side], g_hash_table_unref);
  dio_audit_check_lists (&self);
  dio_audit_check_links (&self, merger->links);
  if (instances->comparison->has_given_up && length > 0)
    dio_audit_add (&self, dio_instances_get (instances, DIO_MERGED, 0)->template,
                   dio_instance_record_new (DIO_INSTANCE_UNCHECKED, "", NULL));
  dio_document_hold (merged);
  for (guint i = 0; i < records->len; i++)
    dio_merger_store_conflict (merger, objects->pdata[i], records->pdata[i]);
  dio_document_release (merged);
}
