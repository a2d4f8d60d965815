/* What the comparison needs to know of variants. An unnamed one is a matched object like any other,
 * but its ID means nothing: it is known by the *slot* that holds it, which is a child, or a
 * variant's change of a child that it inherits. */
#include "merge/comparison-private.h"

gboolean dio_matched_is_unnamed (const DioMatchedObject *matched) {
  return matched != NULL && dio_template_is_unnamed (dio_triple_get_any (&matched->in)->object);
}

DioMatchedObject *dio_version_get_matched (const DioVersion *version, const DioObject *object) {
  const DioPart *part = object != NULL ? version->parts[object->index] : NULL;
  return dio_part_is (part, DIO_PART_OBJECT) ? part->matched : NULL;
}

DioPart *dio_version_find_child (const DioVersion *version, const DioObject *parent,
                                 guint position) {
  const DioObject *origin = dio_template_find_origin (parent, position);
  DioPart *list =
      dio_part_get_member (version->parts[origin->index], dio_template_get_list_name (origin));
  position -= dio_template_get_n_inherited (origin);
  return dio_part_is (list, DIO_PART_CHILDREN) && position < dio_part_count (list)
             ? &list->children[position]
             : NULL;
}

guint dio_part_get_position (const DioPart *child) {
  return dio_template_get_n_inherited (child->parent->parent->object) + dio_part_get_index (child);
}

DioMatchedObject *dio_part_get_named (DioPart *part, const char *member) {
  const DioPart *link = dio_part_get_member (part, member);
  return dio_part_is (link, DIO_PART_REFERENCE) && link->reference->steps->len == 1
             ? dio_reference_get_step (link->reference, 0)->matched
             : NULL;
}

const DioStep *dio_change_get_step (DioPart *change) {
  const DioPart *link = dio_part_get_member (change, "Child");
  const DioStep *step = dio_part_is (link, DIO_PART_REFERENCE) && link->reference->steps->len == 1
                            ? dio_reference_get_step (link->reference, 0)
                            : NULL;
  return step != NULL && step->siblings != NULL ? step : NULL;
}

DioMatchedChild *dio_change_get_child (DioPart *change) {
  const DioStep *step = dio_change_get_step (change);
  return step != NULL ? dio_step_get_child (step, change->side) : NULL;
}

DioTriple dio_matched_get_changes (const DioMatchedObject *variant) {
  DioTriple lists = { 0 };
  for (DioSide side = DIO_BASE; side < DIO_N_SIDES; side++) {
    DioPart *part = variant->in.parts[side],
            *list = part != NULL && dio_object_as_variant (part->object) != NULL
                        ? dio_part_get_member (part, DIO_CHANGES_MEMBER)
                        : NULL;
    lists.parts[side] = dio_part_is (list, DIO_PART_CHANGES) ? list : NULL;
  }
  return lists;
}

DioPart *dio_matched_find_change (const DioMatchedObject *variant, DioSide side,
                                  const DioMatchedChild *child) {
  DioPart *changes = dio_matched_get_changes (variant).parts[side];
  DIO_PART_FOREACH (change, changes)
    if (dio_change_get_child (change) == child)
      return change;
  return NULL;
}

void dio_matched_add_slot (DioMatchedObject *matched, DioPart *slot) {
  if (!dio_matched_is_unnamed (matched))
    return;
  if (matched->slots == NULL)
    matched->slots = g_ptr_array_new ();
  g_ptr_array_add (matched->slots, slot);
}

void dio_comparison_list_change_slots (DioComparison *self, DioSide side) {
  DIO_POINTER_FOREACH (const DioPart, part, self->versions[side].objects) {
    DioPart *changes =
        part->role == DIO_PART_OBJECT ? dio_matched_get_changes (part->matched).parts[side] : NULL;
    DIO_PART_FOREACH (change, changes) {
      const DioPart *entity = dio_part_get_member (change, "Entity");
      g_autofree char *id =
          entity != NULL && *entity->start == '"' ? dio_scan_read_string (entity->start) : NULL;
      if (id != NULL)
        dio_matched_add_slot (dio_comparison_find (self, side, id), change);
    }
  }
}

static void read_change (DioComparison *self, DioPart *change) {
  const DioStep *step = dio_change_get_step (change);
  DioMatchedObject *entity = dio_part_get_named (change, "Entity");
  if (step != NULL && (entity == NULL || dio_comparison_get_named (self, change->side, entity) !=
                                             step->siblings->entity))
    step->siblings->is_hidden[change->side] = TRUE;
}

static void read_drops (DioPart *variant) {
  DioPart *dropped = dio_part_get_member (variant, DIO_DROPPED_MEMBER);
  for (guint i = 0; i < dio_part_count (dropped); i++) {
    g_autofree char *key = dio_part_get_key (&dropped->children[i]);
    DioMatchedObject *component = dio_part_get_named (dropped, key);
    if (component != NULL)
      component->is_hidden[variant->side] = TRUE;
  }
}

void dio_comparison_read_variants (DioComparison *self, DioSide side) {
  DIO_POINTER_FOREACH (DioPart, part, self->versions[side].objects) {
    if (part->role != DIO_PART_OBJECT || dio_object_as_variant (part->object) == NULL)
      continue;
    DioPart *changes = dio_matched_get_changes (part->matched).parts[side];
    DIO_PART_FOREACH (change, changes)
      read_change (self, change);
    read_drops (part);
  }
}

DioMatchedObject *dio_comparison_get_named (const DioComparison *self, DioSide side,
                                            DioMatchedObject *matched) {
  if (!dio_matched_is_unnamed (matched))
    return matched;
  const DioPart *part =
      matched->in.parts[side] != NULL ? matched->in.parts[side] : dio_triple_get_any (&matched->in);
  DioMatchedObject *named =
      dio_version_get_matched (&self->versions[part->side], dio_template_get_named (part->object));
  return named != NULL ? named : matched;
}

static DioMatchedObject *find_lowest_layer (const DioComparison *self, DioMatchedObject *matched) {
  const DioPart *part = matched->in.parts[DIO_BASE] != NULL ? matched->in.parts[DIO_BASE]
                                                            : dio_triple_get_any (&matched->in);
  DioLayers layers;
  dio_template_list_layers (part->object, layers);
  DioMatchedObject *lowest = dio_version_get_matched (&self->versions[part->side], layers[0]);
  return lowest != NULL ? lowest : matched;
}

void dio_comparison_find_families (DioComparison *self) {
  DIO_POINTER_FOREACH (DioMatchedObject, matched, self->objects) {
    matched->family = dio_matched_get_original (matched);
    /* A new variant may rest on a copy, which is of an old variant. */
    for (guint turn = 0; self->has_variants && turn < 2; turn++)
      matched->family = dio_matched_get_original (find_lowest_layer (self, matched->family));
  }
}
