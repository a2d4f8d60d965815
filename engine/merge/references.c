/* Reads links and the targets of overrides as steps, each of which names a matched object and,
 * where an index tells equal siblings apart, a child. A path is followed over templates and not
 * instances, so after ".." it may go on in any parent of the template. */
#include "merge/comparison-private.h"

/* Where a path has got to: some levels above a template, and then down through `chain`. */
typedef struct {
  DioMatchedObject *origin; /* NULL for any scene. */
  guint n_up;
  GPtrArray *chain;       /* Of DioMatchedObject, which may be NULL. */
  gboolean has_descended; /* The reference's last step has led to the end of the chain. */
} Walk;

typedef struct {
  DioComparison *comparison;
  DioSide side;
  Walk walk;
  DioMergeReference *reference;
} Reader;

void dio_merge_reference_free (DioMergeReference *reference) {
  g_array_unref (reference->steps);
  g_free (reference);
}

DioMatchedChild *dio_step_get_child (const DioStep *step, DioSide side) {
  const DioSibling *sibling =
      step->siblings != NULL ? dio_siblings_get (step->siblings, side, step->index) : NULL;
  return sibling != NULL ? sibling->part->as_child : NULL;
}

static int compare_serials (gconstpointer a, gconstpointer b) {
  const guint first = (*(DioMatchedObject *const *) a)->serial,
              second = (*(DioMatchedObject *const *) b)->serial;
  return (first > second) - (first < second);
}

static GPtrArray *list_parents (const Reader *self, const GPtrArray *objects) {
  const DioSide side = self->side;
  GPtrArray *parents = g_ptr_array_new ();
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  DIO_POINTER_FOREACH (DioMatchedObject, matched, objects) {
    /* An unnamed variant lies only where it is listed itself. */
    for (guint j = 0; matched->slots != NULL && j < matched->slots->len; j++) {
      const DioPart *slot = matched->slots->pdata[j];
      if (slot->side == side && g_hash_table_add (seen, dio_part_get_matched_owner (slot)))
        g_ptr_array_add (parents, dio_part_get_matched_owner (slot));
    }
    const GPtrArray *listed_in = matched->listed_in;
    for (guint j = 0; listed_in != NULL && j < listed_in->len; j++) {
      const DioSiblings *siblings = listed_in->pdata[j];
      if (dio_siblings_count (siblings, side) > 0 && g_hash_table_add (seen, siblings->parent))
        g_ptr_array_add (parents, siblings->parent);
    }
  }
  return parents;
}

/* The templates in which the walk may look for `child`. */
static GPtrArray *list_possible_parents (const Reader *self, DioMatchedObject *child) {
  const Walk *walk = &self->walk;
  GPtrArray *objects = g_ptr_array_new ();
  g_ptr_array_add (objects, walk->origin != NULL ? walk->origin : child);
  for (guint i = 0; i < (walk->origin != NULL ? walk->n_up : 1) && objects->len > 0; i++) {
    g_autoptr (GPtrArray) below = objects;
    objects = list_parents (self, below);
  }
  for (guint i = objects->len; walk->origin == NULL && i-- > 0;)
    if (dio_triple_get_any (&((DioMatchedObject *) objects->pdata[i])->in)->object->role !=
        DIO_ROLE_SCENE)
      g_ptr_array_remove_index_fast (objects, i);
  g_ptr_array_sort (objects, compare_serials);
  return objects;
}

/* An index in a variant counts the children of all its layers. Returns how many there are. */
static guint find_in_variant (const Reader *self, const DioObject *variant, DioStep *step,
                              DioMatchedObject **entity) {
  const DioVersion *version = &self->comparison->versions[self->side];
  const DioPart *named = step->matched->in.parts[self->side];
  guint count = 0;
  const guint position = named != NULL ? dio_template_find_child (variant, named->object->data->id,
                                                                  step->written, &count)
                                       : DIO_END;
  const DioPart *child =
      position != DIO_END ? dio_version_find_child (version, variant, position) : NULL;
  if (child == NULL)
    return 0;
  step->siblings = child->as_child->siblings;
  step->index = child->as_child->ordinal;
  *entity = dio_version_get_matched (version, dio_template_get_child (variant, position));
  return count;
}

/* `index` is DIO_END where the path has none. `entity` gets the child's template. */
static gboolean add_child_step (const Reader *self, DioStep step, DioMatchedObject *parent,
                                guint index, DioMatchedObject **entity) {
  const DioPart *own = parent != NULL ? parent->in.parts[self->side] : NULL;
  DioMatchedObject *found = NULL;
  guint count = 0;
  step.parent = parent;
  if (own != NULL && dio_object_as_variant (own->object) != NULL) {
    count = find_in_variant (self, own->object, &step, &found);
  } else {
    step.siblings = dio_comparison_find_siblings (self->comparison, parent, step.matched);
    count = step.siblings != NULL ? dio_siblings_count (step.siblings, self->side) : 0;
    found = step.index < count ? dio_step_get_child (&step, self->side)->listed[self->side] : NULL;
  }
  if (index == DIO_END ? count != 1 : index >= count)
    return FALSE;
  *entity = found != NULL ? found : step.matched;
  g_array_append_val (self->reference->steps, step);
  return TRUE;
}

static void descend (Reader *self, DioStep step, guint index) {
  const GPtrArray *chain = self->walk.chain;
  gboolean found = FALSE, sought = step.matched != NULL;
  DioMatchedObject *entity = step.matched;
  step.index = step.written = index != DIO_END ? index : 0;
  if (sought && chain->len > 0) {
    step.descends = self->walk.has_descended;
    found = add_child_step (self, step, chain->pdata[chain->len - 1], index, &entity);
  } else if (sought && (step.matched->index_matters || self->comparison->has_variants)) {
    g_autoptr (GPtrArray) parents = list_possible_parents (self, step.matched);
    for (guint i = 0; i < parents->len; i++)
      found |= add_child_step (self, step, parents->pdata[i], index, &entity);
  } else {
    sought = FALSE;
  }
  if (!found)
    g_array_append_val (self->reference->steps, step);
  self->reference->broken |= sought && !found;
  g_ptr_array_add (self->walk.chain, entity);
  self->walk.has_descended = found;
}

static DioStep read_name (const Reader *self, const char *id, gsize start, gsize length) {
  DioMatchedObject *matched = dio_comparison_find (self->comparison, self->side, id);
  self->reference->broken |= matched == NULL || matched->in.parts[self->side] == NULL;
  return (DioStep){ matched, NULL, 0, (guint32) start, (guint32) strlen (id), (guint32) length };
}

static void read_path (Reader *self, DioKind kind) {
  DioMergeReference *reference = self->reference;
  Walk *walk = &self->walk;
  g_autoptr (DioInstancePath) path =
      dio_instance_path_parse (reference->text, kind == DIO_KIND_COMPONENT);
  if (path->form != DIO_PATH_RELATIVE) {
    walk->origin = NULL;
    g_ptr_array_set_size (walk->chain, 0);
  }
  for (guint i = 0; i < path->length; i++) {
    const DioPathStep *written = &path->steps[i];
    walk->has_descended &= written->kind != DIO_PATH_STEP_UP;
    if (written->kind == DIO_PATH_STEP_UP && walk->chain->len > 0)
      g_ptr_array_set_size (walk->chain, (gint) walk->chain->len - 1);
    else if (written->kind == DIO_PATH_STEP_UP)
      walk->n_up++;
    if (!dio_path_step_is_named (written))
      continue;
    const DioStep step = read_name (self, written->id, written->start, written->length);
    if (written->kind == DIO_PATH_STEP_CHILD && path->form != DIO_PATH_BARE && !reference->removed)
      descend (self, step, written->index);
    else
      g_array_append_val (reference->steps, step);
  }
}

/* The first step of an override in a scene entry, and of the way to any link in it. */
static void start_in_holder (Reader *self, const DioPart *holder) {
  self->walk =
      (Walk){ holder->role == DIO_PART_OBJECT ? holder->matched : NULL, 0, self->walk.chain };
  g_ptr_array_set_size (self->walk.chain, 0);
  if (holder->role != DIO_PART_CHILD)
    return;
  DioSiblings *siblings = holder->as_child->siblings;
  self->walk.origin = siblings->parent;
  g_ptr_array_add (self->walk.chain, holder->as_child->listed[self->side]);
  self->walk.has_descended = siblings->entity != NULL;
  const DioStep step = { siblings->entity, siblings, holder->as_child->ordinal,
                         .parent = siblings->parent, .written = holder->as_child->ordinal };
  if (siblings->entity != NULL && self->reference != NULL)
    g_array_append_val (self->reference->steps, step);
}

static DioMergeReference *new_reference (DioPart *part, const char *text) {
  DioMergeReference *reference = g_new (DioMergeReference, 1);
  *reference = (DioMergeReference){ part, text, g_array_new (FALSE, FALSE, sizeof (DioStep)) };
  return reference;
}

DioMergeReference *dio_comparison_add_reference (DioComparison *self, DioPart *part,
                                                 const char *text) {
  if (!dio_part_is (part, DIO_PART_PLAIN) || *part->start != '"')
    return NULL;
  part->role = DIO_PART_REFERENCE;
  part->reference = new_reference (part, text);
  g_ptr_array_add (self->versions[part->side].references, part->reference);
  return part->reference;
}

static gboolean begin (Reader *self, DioPart *part, const char *text) {
  self->reference = dio_comparison_add_reference (self->comparison, part, text);
  return self->reference != NULL;
}

/* A link in an override starts at the overridden instance, and any other at its own entity. */
static void start_at_owner (Reader *self, const DioPart *part) {
  while (part->parent != NULL && !dio_object_is_holder (part->object) &&
         !dio_part_is (part->parent, DIO_PART_SETS))
    part = part->parent;
  const gboolean is_set = dio_part_is (part->parent, DIO_PART_SETS);
  const DioMergeReference *target = is_set ? dio_set_get_target ((DioPart *) part) : NULL;
  g_autofree DioMergeReference *scratch = new_reference (NULL, target != NULL ? target->text : "");
  g_autoptr (GArray) steps = scratch->steps;
  Reader outer = { self->comparison, self->side, self->walk, scratch };
  start_in_holder (&outer, is_set ? part->parent->parent : part);
  if (target != NULL)
    read_path (&outer, DIO_KIND_COMPONENT);
  self->walk = outer.walk;
  self->walk.has_descended = FALSE;
}

/* A change names its child as the variant's base has it. */
static void start_in_base (Reader *self, const DioPart *variant) {
  start_in_holder (self, variant);
  g_ptr_array_add (self->walk.chain,
                   dio_version_get_matched (&self->comparison->versions[self->side],
                                            dio_template_get_base (variant->object)));
}

static void read_targets (Reader *self, DioPart *holder, gboolean orphaned) {
  const guint length = dio_holder_get_sets (holder->object, orphaned)->length;
  DioPart *sets = length > 0 ? dio_part_get_member (holder, orphaned ? DIO_ORPHANS_MEMBER
                                                                     : DIO_OVERRIDES_MEMBER)
                             : NULL;
  for (guint i = 0; i < MIN (length, dio_part_count (sets)); i++) {
    if (!begin (self, dio_part_get_member (&sets->children[i], "TargetComponent"),
                dio_holder_get_set (holder->object, orphaned, i)->target))
      continue;
    self->reference->is_target = TRUE;
    self->reference->removed = self->reference->broken = orphaned;
    start_in_holder (self, holder);
    read_path (self, DIO_KIND_COMPONENT);
  }
}

static gboolean is_orphaned (const DioPart *part) {
  while (part != NULL && part->role != DIO_PART_ORPHANS)
    part = part->parent;
  return part != NULL;
}

static void read_link (Reader *self, DioPart *owner, const DioReference *written) {
  const DioKind kind = dio_object_classify_reference (owner->object, written).kind;
  if (!DIO_KIND_IS_LINK (kind) ||
      !begin (self, dio_part_lookup (owner, written->path), written->text))
    return;
  DioMergeReference *reference = self->reference;
  reference->removed = g_str_has_prefix (written->text, DIO_REMOVED_PREFIX) || is_orphaned (owner);
  reference->broken = reference->removed;
  if (kind == DIO_KIND_RESOURCE) {
    const DioStep step = read_name (self, written->text, 0, strlen (written->text));
    g_array_append_val (reference->steps, step);
    return;
  }
  if (dio_part_is (reference->part->parent->parent, DIO_PART_CHANGES))
    start_in_base (self, owner);
  else
    start_at_owner (self, owner);
  read_path (self, kind);
}

void dio_comparison_read_references (DioComparison *comparison, DioSide side) {
  g_autoptr (GPtrArray) chain = g_ptr_array_new ();
  Reader self = { comparison, side, { .chain = chain } };
  const GPtrArray *objects = comparison->versions[side].objects;
  DIO_POINTER_FOREACH (DioPart, part, objects) {
    for (guint orphaned = 0; orphaned < 2 && dio_object_is_holder (part->object); orphaned++)
      read_targets (&self, part, orphaned);
    for (guint j = 0; j < part->object->data->n_references; j++)
      read_link (&self, part, &part->object->data->references[j]);
  }
}

static guint64 hash_span (const char *text, gsize length, guint64 hash) {
  for (gsize i = 0; i < length; i++)
    hash = dio_hash_number ((guchar) text[i], hash);
  return hash;
}

void dio_merge_reference_find_meaning (DioMergeReference *reference) {
  guint64 hash = 1;
  gsize done = 0;
  DIO_ARRAY_FOREACH (const DioStep, step, reference->steps) {
    if (step->length == 0 || step->start < done || step->matched == NULL)
      continue;
    const DioMatchedChild *child = dio_step_get_child (step, reference->part->side);
    hash = hash_span (reference->text + done, step->start - done, hash);
    /* A child that a variant has switched is still that child. */
    const DioMatchedObject *entity =
        child != NULL && step->siblings->entity != NULL ? step->siblings->entity : step->matched;
    hash = dio_hash_number (child != NULL ? child->rank : step->index,
                            dio_hash_number (entity->serial, hash));
    /* A rank counts within one layer. */
    if (child != NULL &&
        dio_object_as_variant (dio_triple_get_any (&step->siblings->parent->in)->object) != NULL)
      hash = dio_hash_pointer (step->siblings, hash);
    done = step->start + step->length;
  }
  reference->meaning = dio_hash_text (reference->text + done, hash);
}
