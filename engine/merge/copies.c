/* Finds the entities that a side has made with Make Unique. A new entity is a copy of an old one
 * if an override has gone from that to it, or else if it is like one that a parent has lost:
 * first the same parent, then any. Taking one for a copy never changes what is merged, but only
 * what is checked afterwards, so a fair likeness is enough. */
#include "merge/comparison-private.h"

/* Each new entity is compared with each lost one, which has to end somewhere. */
#define MOST_COMPARISONS 250000
/* What it takes in the same parent, and elsewhere. */
#define FAIR_LIKENESS 0.3
#define GOOD_LIKENESS 0.5

typedef struct {
  DioComparison *comparison;
  DioSide side;
  GHashTable *traits;   /* By part. */
  GPtrArray *lost;      /* The parts of all entities that a parent of the base lists less often. */
  GHashTable *wrappers; /* The set of the matched entities that hold what their parent has lost. */
  guint *n_compared;
} Finder;

/* The values that it does not share with any new entity, the types of its components, and the size
 * of its children, which may be copies too. */
static const GArray *get_traits (const Finder *self, DioPart *entity) {
  GArray *traits = g_hash_table_lookup (self->traits, entity);
  if (traits != NULL)
    return traits;
  traits = g_array_new (FALSE, FALSE, sizeof (guint64));
  /* The copy of a variant has what its lowest base holds. */
  DioLayers layers;
  dio_template_list_layers (entity->object, layers);
  DioPart *lowest = self->comparison->versions[entity->side].parts[layers[0]->index];
  const GArray *leaves =
      dio_part_get_leaves (self->comparison, lowest != NULL ? lowest : entity, self->side, TRUE);
  g_array_append_vals (traits, leaves->data, leaves->len);
  for (guint i = 0; i < dio_template_get_n_components (entity->object); i++) {
    const char *type_name = dio_template_get_component (entity->object, i)->data->type_name;
    const guint64 trait = dio_hash_text (type_name, 1);
    if (!g_str_equal (type_name, DIO_TRANSFORM_TYPE))
      g_array_append_val (traits, trait);
  }
  for (guint i = 0; i < dio_template_get_n_children (entity->object); i++) {
    const DioObject *inner = dio_template_get_child (entity->object, i);
    const guint64 trait = dio_hash_number (dio_template_get_n_components (inner), 2);
    g_array_append_val (traits, trait);
  }
  g_array_sort (traits, dio_compare_hashes);
  g_hash_table_insert (self->traits, entity, traits);
  return traits;
}

/* Without its tag and its number, as in "Cart2_k3f9x". */
static gsize measure_stem (const char *id) {
  gsize length = dio_id_find_tag (id) - id;
  while (length > 0 && g_ascii_isdigit (id[length - 1]))
    length--;
  return length;
}

static gboolean is_named_after (const char *old, const char *new) {
  return *dio_id_find_tag (new) != '\0' && measure_stem (old) == measure_stem (new) &&
         strncmp (old, new, measure_stem (old)) == 0;
}

static double compare_traits (const Finder *self, DioPart *a, DioPart *b) {
  const GArray *first = get_traits (self, a), *second = get_traits (self, b);
  return (2.0 * dio_leaves_count_shared (first, second) + 1) / (first->len + second->len + 1);
}

/* Make Template also puts a new entity in another's place, but around it. */
static gboolean wraps (const Finder *self, const DioPart *new, const DioPart *old) {
  const DioPart *kept = old->matched->in.parts[self->side];
  return kept != NULL && dio_template_get_n_components (new->object) <= 1 &&
         dio_template_count_places (kept->object, new->object) > 0;
}

/* From 0 to 1, and 1 more if it is named after the other. */
static double measure_likeness (const Finder *self, DioPart *old, DioPart *new) {
  DioPart *kept = old->matched->in.parts[self->side];
  if (wraps (self, new, old))
    return 0;
  /* The original may have been changed before it was copied, or afterwards. */
  return MAX (compare_traits (self, old, new),
              kept != NULL ? compare_traits (self, kept, new) : 0) +
         is_named_after (old->object->data->id, new->object->data->id);
}

/* Its embedded objects, and before them the components that it inherits. */
static GPtrArray *list_inner (const DioObject *object) {
  GPtrArray *inner = g_ptr_array_new ();
  for (guint i = 0; i < dio_template_get_n_components (object); i++)
    g_ptr_array_add (inner, dio_template_get_component (object, i));
  for (guint i = dio_template_count_own_components (object); i < object->data->n_embedded; i++)
    g_ptr_array_add (inner, object->embedded[i]);
  return inner;
}

/* The n-th of a type is a copy of the n-th, and so are the objects inside them. */
static void pair_parts (const Finder *self, const DioPart *old, const DioPart *new) {
  const DioVersion *versions = self->comparison->versions;
  if (!dio_part_is (old, DIO_PART_OBJECT) || !dio_part_is (new, DIO_PART_OBJECT) ||
      new->matched->in.parts[DIO_BASE] != NULL)
    return;
  new->matched->original = old->matched;
  g_autoptr (GPtrArray) old_inner = list_inner (old->object);
  g_autoptr (GPtrArray) new_inner = list_inner (new->object);
  DioObject *const *const objects[] = { (DioObject **) old_inner->pdata,
                                        (DioObject **) new_inner->pdata };
  g_auto (DioAlignment) alignment = dio_alignment_new (old_inner->len, new_inner->len);
  for (guint by_content = 2; by_content-- > 0;) {
    for (guint list = 0; list < 2; list++) {
      for (guint i = 0; i < alignment.lengths[list]; i++) {
        const DioObject *inner = objects[list][i];
        DioPart *part = versions[list == 0 ? DIO_BASE : self->side].parts[inner->index];
        const GArray *leaves = by_content && dio_part_is (part, DIO_PART_OBJECT)
                                   ? dio_part_get_leaves (self->comparison, part, self->side, TRUE)
                                   : NULL;
        alignment.keys[list][i] =
            dio_hash_text (inner->data->type_name, leaves != NULL ? dio_leaves_hash (leaves) : 1);
      }
    }
    dio_alignment_pair_anywhere (&alignment);
  }
  for (guint i = 0; i < alignment.lengths[0]; i++)
    if (alignment.partners[0][i] != DIO_UNPAIRED)
      pair_parts (self, versions[DIO_BASE].parts[objects[0][i]->index],
                  versions[self->side].parts[objects[1][alignment.partners[0][i]]->index]);
}

static void compare_children (const Finder *self, DioMatchedObject *old_parent,
                              DioMatchedObject *new_parent);

/* Among equally good candidates, `nearest` wins. It may be NULL. */
static void find_original (const Finder *self, DioMatchedObject *copy, const GPtrArray *candidates,
                           const DioPart *nearest, double least) {
  if (*self->n_compared + candidates->len > MOST_COMPARISONS) {
    self->comparison->has_given_up = TRUE;
    return;
  }
  *self->n_compared += candidates->len;
  DioPart *new = copy->in.parts[self->side], *best = NULL;
  for (guint i = 0; i < candidates->len; i++) {
    const double likeness = measure_likeness (self, candidates->pdata[i], new);
    if (likeness > least ||
        (best != NULL && likeness == least && candidates->pdata[i] == nearest)) {
      best = candidates->pdata[i];
      least = likeness;
    }
  }
  if (best == NULL)
    return;
  pair_parts (self, best, new);
  compare_children (self, best->matched, copy);
}

/* Each part once, in their order. `known` has them afterwards. The caller frees the array. */
static GPtrArray *list_distinct (const GPtrArray *parts, GHashTable *known) {
  GPtrArray *distinct = g_ptr_array_new ();
  for (guint i = 0; i < parts->len; i++)
    if (g_hash_table_add (known, parts->pdata[i]))
      g_ptr_array_add (distinct, parts->pdata[i]);
  return distinct;
}

static gboolean is_old_entity (const DioMatchedObject *matched) {
  return matched != NULL && matched->in.parts[DIO_BASE] != NULL &&
         matched->in.parts[DIO_BASE]->object->role == DIO_ROLE_ENTITY;
}

static gboolean may_be_copy (const DioMatchedObject *entity, DioSide side) {
  return entity != NULL && entity->original == NULL && entity->in.parts[DIO_BASE] == NULL &&
         entity->in.parts[side] != NULL &&
         entity->in.parts[side]->object->role == DIO_ROLE_ENTITY &&
         dio_object_as_variant (entity->in.parts[side]->object) == NULL;
}

/* What Make Template has put into a wrapper is not lost. Notes the wrappers among the children
 * `new`, and takes what they hold out of `lost`. */
static void take_wrapped (const Finder *self, DioPart *new, GPtrArray *lost) {
  g_autoptr (GHashTable) counts = g_hash_table_new (NULL, NULL);
  DIO_POINTER_FOREACH (DioPart, part, lost)
    g_hash_table_insert (
        counts, part, GUINT_TO_POINTER (GPOINTER_TO_UINT (g_hash_table_lookup (counts, part)) + 1));
  DIO_PART_FOREACH (item, new) {
    DioMatchedObject *entity = item->as_child->siblings->entity;
    if (!may_be_copy (entity, self->side) ||
        dio_template_get_n_components (entity->in.parts[self->side]->object) > 1)
      continue;
    DioPart *list = dio_matched_get_child_lists (entity).parts[self->side];
    DIO_PART_FOREACH (inner, list) {
      const DioMatchedObject *held = inner->as_child->siblings->entity;
      DioPart *part = held != NULL ? held->in.parts[DIO_BASE] : NULL;
      const guint count = GPOINTER_TO_UINT (g_hash_table_lookup (counts, part));
      if (count == 0)
        continue;
      g_hash_table_insert (counts, part, GUINT_TO_POINTER (count - 1));
      g_hash_table_add (self->wrappers, entity);
    }
  }
  guint length = 0;
  DIO_POINTER_FOREACH (DioPart, part, lost) {
    const guint count = GPOINTER_TO_UINT (g_hash_table_lookup (counts, part));
    if (count == 0)
      continue;
    g_hash_table_insert (counts, part, GUINT_TO_POINTER (count - 1));
    lost->pdata[length++] = part;
  }
  g_ptr_array_set_size (lost, (gint) length);
}

/* A copy may have got a new variant since, which is listed in its place. */
static DioMatchedObject *skip_new_variants (const Finder *self, DioMatchedObject *entity) {
  while (entity != NULL && entity->in.parts[DIO_BASE] == NULL &&
         entity->in.parts[self->side] != NULL &&
         dio_template_get_base (entity->in.parts[self->side]->object) != NULL)
    entity = dio_version_get_matched (&self->comparison->versions[self->side],
                                      dio_template_get_base (entity->in.parts[self->side]->object));
  return entity;
}

static void compare_children (const Finder *self, DioMatchedObject *old_parent,
                              DioMatchedObject *new_parent) {
  DioPart *old = dio_matched_get_child_lists (old_parent).parts[DIO_BASE],
          *new = dio_matched_get_child_lists (new_parent).parts[self->side];
  if (old == NULL)
    return;
  g_autoptr (GPtrArray) lost = g_ptr_array_new ();
  DIO_PART_FOREACH (item, old) {
    const DioMatchedChild *child = item->as_child;
    DioMatchedObject *entity = child->siblings->entity;
    if (!is_old_entity (entity))
      continue;
    const DioSiblings *siblings =
        dio_comparison_find_siblings (self->comparison, new_parent, entity);
    if (siblings == NULL || child->ordinal >= dio_siblings_count (siblings, self->side))
      g_ptr_array_add (lost, entity->in.parts[DIO_BASE]);
  }
  take_wrapped (self, new, lost);
  g_ptr_array_extend (self->lost, lost, NULL, NULL);
  g_autoptr (GHashTable) known = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) candidates = list_distinct (lost, known);
  for (guint i = 0, n_new = 0; i < dio_part_count (new); i++) {
    DioMatchedObject *entity =
        skip_new_variants (self, new->children[i].as_child->siblings->entity);
    if (!may_be_copy (entity, self->side))
      continue;
    /* One wrapper is like any other, so only its name tells. */
    const gboolean is_wrapper = g_hash_table_contains (self->wrappers, entity);
    const double least = is_wrapper ? 1 : FAIR_LIKENESS;
    if (lost->len > 0)
      find_original (self, entity, candidates, lost->pdata[MIN (n_new, lost->len - 1)], least);
    n_new += !is_wrapper;
    /* The instance may have been repeated first, which puts another behind it. */
    DioMatchedObject *next =
        i + 1 < new->n_children ? new->children[i + 1].as_child->siblings->entity : NULL;
    g_autoptr (GPtrArray) twin = g_ptr_array_new ();
    if (entity->original == NULL && next != NULL && is_old_entity (next)) {
      g_ptr_array_add (twin, next->in.parts[DIO_BASE]);
      find_original (self, entity, twin, NULL, least);
    }
  }
}

/* The component that an override of this version reaches, or NULL. */
static DioPart *find_overridden (const DioVersion *version, const DioObject *value) {
  DioPatch patch;
  g_autofree char *id =
      value != NULL && dio_value_object_get_patch (value, &patch) && !patch.orphaned
          ? dio_link_get_name (DIO_KIND_COMPONENT, patch.target)
          : NULL;
  return id != NULL ? dio_version_find (version, id) : NULL;
}

/* An instance takes its overrides along to its new template. */
static void follow_overrides (const Finder *self) {
  const DioVersion *base = &self->comparison->versions[DIO_BASE],
                   *version = &self->comparison->versions[self->side];
  DIO_POINTER_FOREACH (const DioPart, part, version->objects) {
    const DioObject *value = part->object;
    const DioPart *reached =
        value->role == DIO_ROLE_VALUE ? find_overridden (version, value) : NULL;
    const DioPart *new = reached != NULL ? dio_part_get_owner (reached) : NULL;
    if (new == NULL || !may_be_copy (new->matched, self->side))
      continue;
    const DioPart *before =
        find_overridden (base, dio_document_find (base->document, value->data->id));
    /* So does a component that only moves there. */
    const DioPart *old =
        before != NULL && before->matched != reached->matched ? dio_part_get_owner (before) : NULL;
    if (old != NULL && is_old_entity (old->matched)) {
      pair_parts (self, old, new);
      compare_children (self, old->matched, new->matched);
    }
  }
}

/* Below a variant, the copy takes the place of an inherited child, and no list changes. */
static void compare_changes (const Finder *self, const DioObject *variant) {
  const DioVersion *version = &self->comparison->versions[self->side];
  for (guint i = 0; i < dio_object_as_variant (variant)->changes.length; i++) {
    const guint position = dio_template_get_heritage (variant)->changed[i];
    const DioObject *usual = dio_template_get_child (dio_template_get_base (variant), position);
    DioMatchedObject *entity = dio_version_get_matched (
                         version,
                         dio_template_get_named (dio_template_get_child (variant, position))),
                     *old = skip_new_variants (
                         self, dio_version_get_matched (version, dio_template_get_named (usual)));
    entity = skip_new_variants (self, entity);
    old = old != NULL ? dio_matched_get_original (old) : NULL;
    if (!may_be_copy (entity, self->side) || !is_old_entity (old))
      continue;
    g_autoptr (GPtrArray) candidates = g_ptr_array_new ();
    g_ptr_array_add (candidates, old->in.parts[DIO_BASE]);
    find_original (self, entity, candidates, NULL, FAIR_LIKENESS);
  }
}

/* With all below them, since an instance may have left one that has gone since. */
static GPtrArray *list_all_lost (const Finder *self) {
  g_autoptr (GHashTable) known = g_hash_table_new (NULL, NULL);
  GPtrArray *lost = list_distinct (self->lost, known);
  for (guint i = 0; i < lost->len; i++) {
    const DioPart *parent = lost->pdata[i];
    DioPart *list = dio_matched_get_child_lists (parent->matched).parts[DIO_BASE];
    DIO_PART_FOREACH (item, list) {
      const DioMatchedObject *entity = item->as_child->siblings->entity;
      if (is_old_entity (entity) && g_hash_table_add (known, entity->in.parts[DIO_BASE]))
        g_ptr_array_add (lost, entity->in.parts[DIO_BASE]);
    }
  }
  return lost;
}

/* Whether its only child may have been put into it, rather than come along in a copy. */
static gboolean may_wrap (const Finder *self, DioMatchedObject *entity) {
  DioPart *list = dio_matched_get_child_lists (entity).parts[self->side];
  if (g_hash_table_contains (self->wrappers, entity))
    return TRUE;
  if (dio_template_get_n_components (entity->in.parts[self->side]->object) > 1 ||
      dio_part_count (list) != 1)
    return FALSE;
  const DioMatchedObject *held = list->children[0].as_child->siblings->entity;
  if (!is_old_entity (held))
    return TRUE;
  for (guint i = 0; held->listed_in != NULL && i < held->listed_in->len; i++)
    if (dio_siblings_count (held->listed_in->pdata[i], self->side) <
        dio_siblings_count (held->listed_in->pdata[i], DIO_BASE))
      return TRUE;
  return FALSE;
}

void dio_comparison_find_copies (DioComparison *comparison, DioSide side) {
  g_autoptr (GHashTable) traits =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  g_autoptr (GPtrArray) lost = g_ptr_array_new ();
  g_autoptr (GHashTable) wrappers = g_hash_table_new (NULL, NULL);
  const Finder self = { comparison, side, traits, lost, wrappers, &(guint){ 0 } };
  const GPtrArray *objects = comparison->objects;
  gboolean has_new_entity = FALSE;
  for (guint i = 0; i < objects->len; i++)
    has_new_entity |= may_be_copy (objects->pdata[i], side);
  if (!has_new_entity)
    return;
  follow_overrides (&self);
  for (guint i = 0; i < objects->len; i++)
    compare_children (&self, objects->pdata[i], objects->pdata[i]);
  DIO_POINTER_FOREACH (const DioPart, part, comparison->versions[side].objects)
    if (dio_template_get_base (part->object) != NULL)
      compare_changes (&self, part->object);
  /* One that has been moved as well. */
  g_autoptr (GPtrArray) candidates = list_all_lost (&self);
  DIO_POINTER_FOREACH (DioMatchedObject, listed, objects) {
    DioMatchedObject *matched = skip_new_variants (&self, listed);
    if (!may_be_copy (matched, side) || listed->listed_in == NULL)
      continue;
    find_original (&self, matched, candidates, NULL, may_wrap (&self, matched) ? 1 : GOOD_LIKENESS);
  }
}
