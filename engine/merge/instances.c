#include "merge/instances-private.h"

DioObject *dio_matched_get_object (const DioMatchedObject *matched, DioSide side,
                                   const DioDocument *merged) {
  if (side == DIO_MERGED)
    return matched->outcome.gone ? NULL : dio_document_find (merged, matched->id);
  return matched->in.parts[side] != NULL ? matched->in.parts[side]->object : NULL;
}

static void add_root (GArray *tree, DioMatchedObject *matched, DioObject *object) {
  const gboolean is_root =
      object != NULL && ((object->role == DIO_ROLE_SCENE && !object->holder) ||
                         (object->role == DIO_ROLE_ENTITY && !matched->listed_in &&
                          !dio_template_is_unnamed (object)));
  if (is_root && dio_template_check_limits (object, NULL))
    g_array_append_vals (
        tree, &(DioInstanceNode){ object, matched, NULL, DIO_END, .number = DIO_END }, 1);
}

/* `children` is in the order of the template's children. */
static void add_children (DioInstances *self, DioSide side, guint index,
                          const GPtrArray *children) {
  GArray *tree = self->trees[side];
  DioInstanceNode *parent = &g_array_index (tree, DioInstanceNode, index);
  const DioObject *template = parent->template;
  const gboolean is_variant = dio_object_as_variant (template) != NULL;
  parent->first_child = tree->len;
  parent->n_children = children->len;
  for (guint i = 0; i < children->len; i++) {
    const DioMatchedChild *child = children->pdata[i];
    DioInstanceNode below = { dio_template_get_child (template, i),
                              child->siblings->entity,
                              child,
                              index,
                              .number = DIO_END,
                              .is_dropped = is_variant && dio_template_drops_child (template, i) };
    if (is_variant && below.template != NULL)
      below.matched =
          dio_instances_get_matched (self, side, dio_template_get_named (below.template));
    g_array_append_val (tree, below);
  }
}

static void add_own_children (const DioMatchedObject *matched, DioSide side, GPtrArray *children) {
  DioPart *list = side != DIO_MERGED ? dio_matched_get_child_lists (matched).parts[side] : NULL;
  DIO_PART_FOREACH (item, list)
    g_ptr_array_add (children, item->as_child);
  for (guint i = 0; side == DIO_MERGED && i < matched->children->len; i++) {
    DioMatchedChild *child = dio_triple_get_any (dio_triples_get (matched->children, i))->as_child;
    if (!child->outcome.gone)
      g_ptr_array_add (children, child);
  }
}

gboolean dio_instances_list_children (const DioInstances *self, DioSide side,
                                      const DioObject *template, GPtrArray *children) {
  g_ptr_array_set_size (children, 0);
  DioLayers layers;
  const guint n_layers = dio_template_list_layers (template, layers);
  for (guint i = 0; i < n_layers; i++) {
    const DioMatchedObject *layer = dio_instances_get_matched (self, side, layers[i]);
    if (layer != NULL && layer->children != NULL)
      add_own_children (layer, side, children);
  }
  return children->len == dio_template_get_n_children (template);
}

static void add_tree (DioInstances *self, DioSide side, DioDocument *merged) {
  GArray *tree = self->trees[side] = g_array_new (FALSE, FALSE, sizeof (DioInstanceNode));
  self->indices[side] = g_array_new (FALSE, TRUE, sizeof (guint));
  DIO_POINTER_FOREACH (DioMatchedObject, matched, self->comparison->objects)
    add_root (tree, matched, dio_matched_get_object (matched, side, merged));
  for (guint i = 0; i < tree->len; i++)
    g_hash_table_insert (self->roots, dio_instances_get (self, side, i)->template,
                         GUINT_TO_POINTER (i + 1));
  g_autoptr (GPtrArray) children = g_ptr_array_new ();
  for (guint i = 0; i < tree->len; i++) {
    const DioInstanceNode *instance = dio_instances_get (self, side, i);
    if (instance->template != NULL && instance->matched != NULL &&
        dio_template_get_n_children (instance->template) > 0 &&
        dio_instances_list_children (self, side, instance->template, children))
      add_children (self, side, i, children);
  }
}

/* The array holds one more than the index, so that it can grow with zeros. */
static void set_number (DioInstances *self, DioSide side, guint index, guint number) {
  GArray *indices = self->indices[side];
  dio_instances_get (self, side, index)->number = number;
  if (number >= indices->len)
    g_array_set_size (indices, number + 1);
  if (g_array_index (indices, guint, number) == 0)
    g_array_index (indices, guint, number) = index + 1;
}

DioInstanceNode *dio_instances_find (const DioInstances *self, DioSide side, guint number) {
  const GArray *indices = self->indices[side];
  return number < indices->len
             ? dio_instances_get (self, side, g_array_index (indices, guint, number) - 1)
             : NULL;
}

static const DioMatchedObject *get_family (const DioInstanceNode *instance) {
  return instance->matched != NULL ? instance->matched->family : NULL;
}

/* The instance in `parent` that is the same child as `model`, unless a variant has dropped it or
 * put something of another family there; or NULL. */
static DioInstanceNode *find_child (const DioInstances *self, DioSide side,
                                    const DioInstanceNode *parent, const DioInstanceNode *model) {
  const DioPart *part = model->as_child->in.parts[side];
  DioInstanceNode *found =
      parent != NULL && part != NULL && dio_part_get_position (part) < parent->n_children
          ? dio_instances_get (self, side, parent->first_child + dio_part_get_position (part))
          : NULL;
  return found != NULL && found->as_child == model->as_child && !found->is_dropped &&
                 !model->is_dropped && get_family (found) == get_family (model)
             ? found
             : NULL;
}

static guint get_index (const DioInstances *self, DioSide side, const DioInstanceNode *instance) {
  return (guint) (instance - dio_instances_get (self, side, 0));
}

void dio_instances_pair (DioInstances *self, DioSide side, guint old, guint new,
                         gboolean displaced) {
  const DioInstanceNode *before = dio_instances_get (self, DIO_BASE, old);
  DioInstanceNode *after = dio_instances_get (self, side, new);
  set_number (self, side, new, old);
  after->displaced = displaced;
  if (before->as_child != NULL && before->as_child != after->as_child && !before->doubted[side])
    before->as_child->in.parts[DIO_BASE]->as_child->displaced[side] = old + 1;
  for (guint i = before->first_child; i < before->first_child + before->n_children; i++) {
    DioInstanceNode *below = dio_instances_get (self, DIO_BASE, i);
    const DioInstanceNode *kept = find_child (self, side, after, below);
    below->doubted[side] |= dio_child_is_in_doubt (below->as_child, side);
    if (kept != NULL && kept->number == DIO_END && dio_instances_find (self, side, i) == NULL)
      dio_instances_pair (self, side, i, get_index (self, side, kept),
                          displaced || kept->matched != below->matched);
  }
}

/* For each matched object's serial, one more than the number of the root that it is. */
static guint *index_roots (const DioInstances *self, DioSide last) {
  guint *numbers = g_new0 (guint, self->comparison->objects->len + 1);
  for (DioSide side = DIO_BASE; side <= last; side++)
    for (guint i = 0;
         i < self->trees[side]->len && dio_instances_get (self, side, i)->as_child == NULL; i++)
      if (numbers[dio_instances_get (self, side, i)->matched->serial] == 0)
        numbers[dio_instances_get (self, side, i)->matched->serial] =
            dio_instances_get (self, side, i)->number + 1;
  return numbers;
}

static void pair_with_base (DioInstances *self, DioSide side) {
  g_autofree guint *roots = index_roots (self, DIO_BASE);
  const GArray *tree = self->trees[side];
  for (guint i = 0; i < tree->len && dio_instances_get (self, side, i)->as_child == NULL; i++)
    if (roots[dio_instances_get (self, side, i)->matched->serial] > 0)
      dio_instances_pair (self, side, roots[dio_instances_get (self, side, i)->matched->serial] - 1,
                          i, FALSE);
  dio_instances_follow_moves (self, side);
  for (guint i = 0; i < tree->len; i++)
    if (dio_instances_get (self, side, i)->number == DIO_END)
      set_number (self, side, i, self->n_numbers++);
}

DioInstances *dio_instances_new (DioComparison *comparison) {
  DioInstances *self = g_new0 (DioInstances, 1);
  self->comparison = comparison;
  self->roots = g_hash_table_new (NULL, NULL);
  self->hosted_numbers = dio_hash_table_new (NULL);
  add_tree (self, DIO_BASE, NULL);
  for (; self->n_numbers < self->trees[DIO_BASE]->len; self->n_numbers++)
    set_number (self, DIO_BASE, self->n_numbers, self->n_numbers);
  for (DioSide side = DIO_OURS; side < comparison->n_sides; side++) {
    add_tree (self, side, NULL);
    pair_with_base (self, side);
  }
  return self;
}

void dio_instances_free (DioInstances *self) {
  for (DioSide side = DIO_BASE; side <= DIO_MERGED; side++) {
    g_clear_pointer (&self->trees[side], g_array_unref);
    g_clear_pointer (&self->indices[side], g_array_unref);
    g_clear_pointer (&self->hosted[side], g_hash_table_unref);
    g_clear_pointer (&self->numbers_by_place[side], g_hash_table_unref);
  }
  g_hash_table_unref (self->hosted_numbers);
  g_hash_table_unref (self->roots);
  g_free (self);
}

/* By the instance that each side has as this child. What both have added there becomes one. */
static guint choose_number (DioInstances *self, const DioInstanceNode *below) {
  const guint parent = dio_instances_get (self, DIO_MERGED, below->parent)->number;
  const DioInstanceNode *ours = find_child (self, DIO_OURS,
                                            dio_instances_find (self, DIO_OURS, parent), below),
                        *theirs = find_child (self, DIO_THEIRS,
                                              dio_instances_find (self, DIO_THEIRS, parent), below);
  if (ours == NULL || theirs == NULL)
    return ours != NULL ? ours->number : (theirs != NULL ? theirs->number : self->n_numbers++);
  const guint number = MIN (ours->number, theirs->number);
  if (number >= self->trees[DIO_BASE]->len)
    set_number (self, DIO_THEIRS, get_index (self, DIO_THEIRS, theirs), number);
  return number;
}

void dio_instances_add_merged (DioInstances *self, DioDocument *merged) {
  add_tree (self, DIO_MERGED, merged);
  g_autofree guint *roots = index_roots (self, DIO_THEIRS);
  for (guint i = 0; i < self->trees[DIO_THEIRS]->len; i++) {
    const DioInstanceNode *root = dio_instances_get (self, DIO_THEIRS, i);
    if (root->as_child == NULL)
      set_number (self, DIO_THEIRS, i, roots[root->matched->serial] - 1);
  }
  for (guint i = 0; i < self->trees[DIO_MERGED]->len; i++) {
    const DioInstanceNode *instance = dio_instances_get (self, DIO_MERGED, i);
    const guint root = instance->as_child == NULL ? roots[instance->matched->serial] : 0;
    set_number (self, DIO_MERGED, i,
                instance->as_child != NULL ? choose_number (self, instance)
                                           : (root > 0 ? root - 1 : self->n_numbers++));
  }
}

DioMatchedObject *dio_instances_get_matched (const DioInstances *self, DioSide side,
                                             const DioObject *object) {
  if (side == DIO_MERGED)
    return g_hash_table_lookup (self->by_id, object->data->id);
  const DioPart *part = self->comparison->versions[side].parts[object->index];
  return dio_part_is (part, DIO_PART_OBJECT) ? part->matched : NULL;
}

DioMatchedObject *dio_instances_get_original (const DioInstances *self, DioSide side,
                                              const DioObject *object) {
  DioMatchedObject *matched = dio_instances_get_matched (self, side, object);
  return matched != NULL ? dio_matched_get_original (matched) : NULL;
}

DioPlace *dio_instances_get_place (const DioInstances *self, DioSide side,
                                   const DioInstanceNode *instance) {
  const DioInstanceNode *parent = dio_instances_get (self, side, instance->parent);
  if (parent == NULL)
    return dio_place_new (instance->template);
  DioPlace *place = dio_instances_get_place (self, side, parent);
  dio_place_push (place, get_index (self, side, instance) - parent->first_child);
  return place;
}

char *dio_place_describe (const DioPlace *place) {
  const DioPlace *top = dio_place_get_top (place);
  const gboolean is_only_scene =
      top->root->role == DIO_ROLE_SCENE && top->root->document->scenes->len == 1;
  GString *text =
      g_string_new (is_only_scene && (place != top || place->depth > 0) ? "" : top->root->data->id);
  dio_place_write_way (place, top, 0, text);
  return g_string_free (text, FALSE);
}

char *dio_instances_describe (const DioInstances *self, DioSide side,
                              const DioInstanceNode *instance) {
  g_autoptr (DioPlace) place = dio_instances_get_place (self, side, instance);
  return dio_place_describe (place);
}
