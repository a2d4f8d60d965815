/* Makes and removes instances, so that the tree is what the templates say. */
#include "scene/scene-private.h"
#include "types/progress-private.h"

guint32 dio_scene_add_instance (DioScene *scene, DioObject *object, guint32 entity) {
  const guint32 slot = dio_slots_take (scene, &scene->instances, object);
  DioInstanceRecord *instance = dio_scene_instance_at (scene, slot);
  instance->entity = entity;
  instance->row = DIO_NO_SLOT;
  dio_scene_doubt_instance (scene, slot);
  g_array_append_val (scene->pending, slot);
  return slot;
}

static void free_extra (DioScene *scene, DioInstanceExtra *extra) {
  dio_scene_free_properties (scene, extra);
  g_clear_pointer (&extra->data_below, dio_data_unref);
  g_free (extra->name);
  g_clear_pointer (&extra->value, dio_value_free);
  g_clear_pointer (&extra->troubles, g_ptr_array_unref);
  g_free (extra);
}

void dio_scene_remove_instance (DioScene *scene, guint32 slot) {
  dio_scene_finish (scene, slot);
  DioInstanceRecord *instance = dio_scene_instance_at (scene, slot);
  dio_scene_cut_incoming (scene, &instance->record);
  dio_scene_unbind (scene, slot);
  g_clear_pointer (&instance->data, dio_data_unref);
  g_clear_pointer (&instance->attachments, g_array_unref);
  dio_scene_kill_made (scene, instance);
  dio_scene_kill_spares (scene, instance);
  if (instance->extra != NULL)
    free_extra (scene, instance->extra);
  if (instance->troubled)
    g_hash_table_remove (scene->troubled, GUINT_TO_POINTER (slot));
  dio_slots_release (scene, &scene->instances, slot);
}

static void finish_components (DioScene *scene, const DioEntityRecord *entity) {
  for (guint i = entity->n_components; i-- > 0;)
    dio_scene_finish (scene, entity->components[i]);
}

void dio_scene_remove_entity (DioScene *scene, guint32 slot) {
  dio_scene_remove_children (scene, slot);
  DioEntityRecord *entity = dio_scene_entity_at (scene, slot);
  dio_scene_cut_incoming (scene, &entity->record);
  finish_components (scene, entity);
  while (entity->n_components > 0)
    dio_scene_remove_instance (scene, entity->components[--entity->n_components]);
  g_free (entity->components);
  g_clear_pointer (&entity->entry, dio_object_unref);
  g_clear_pointer (&entity->patched, g_array_unref);
  if (entity->extra != NULL)
    g_free (entity->extra->name);
  g_free (entity->extra);
  dio_scene_remove_transform (scene, slot);
  scene->n_entities--;
  scene->n_spawned -= entity->birth != 0;
  dio_slots_release (scene, &scene->entities, slot);
}

void dio_scene_remove_children (DioScene *scene, guint32 slot) {
  DioEntityRecord *entity = dio_scene_entity_at (scene, slot);
  while (entity->n_children > 0)
    if (entity->children[--entity->n_children] != DIO_NO_SLOT)
      dio_scene_remove_entity (scene, entity->children[entity->n_children]);
  g_clear_pointer (&entity->children, g_free);
  entity->n_authored = entity->capacity = entity->first_hole = 0;
}

static gboolean has_components_of (const DioScene *scene, const DioEntityRecord *entity,
                                   DioObject *const *wanted, guint length) {
  for (guint i = 0; i < MIN (length, entity->n_components); i++)
    if (dio_scene_instance_at (scene, entity->components[i])->record.object != wanted[i])
      return FALSE;
  return length == entity->n_components;
}

static void note_reshaped (GHashTable *reshaped, DioObject *object) {
  if (reshaped != NULL && object != NULL && !g_hash_table_contains (reshaped, object))
    g_hash_table_add (reshaped, dio_object_ref (object));
}

static void reconcile_components (DioScene *scene, guint32 slot, GHashTable *reshaped) {
  DioEntityRecord *entity = dio_scene_entity_at (scene, slot);
  const DioObject *template = entity->record.object;
  guint length = 0;
  DioObject *const *wanted = dio_template_peek_components (template, &length);
  if (has_components_of (scene, entity, wanted, length))
    return;
  /* A component may depend on any sibling, and on their order. */
  finish_components (scene, entity);
  for (const DioResolvedLink *link = entity->record.incoming; link != NULL; link = link->next)
    dio_scene_finish (scene, link->owner);
  g_autofree guint32 *old = g_steal_pointer (&entity->components);
  const guint n_old = entity->n_components;
  entity->n_components = 0;
  guint32 *components = g_new (guint32, length);
  for (guint i = 0; i < length; i++)
    components[i] = DIO_NO_SLOT;
  for (guint i = 0; i < n_old; i++) {
    const DioObject *object = dio_scene_instance_at (scene, old[i])->record.object;
    const guint index = dio_template_index_component (template, object);
    if (index != DIO_END)
      components[index] = old[i];
    else
      dio_scene_remove_instance (scene, old[i]);
  }
  for (guint i = 0; i < length; i++) {
    if (components[i] != DIO_NO_SLOT)
      continue;
    components[i] = dio_scene_add_instance (scene, wanted[i], slot);
    /* A variant can get one back that has been in the document all along. */
    if (wanted[i]->holder != template)
      note_reshaped (reshaped, wanted[i]);
  }
  entity->components = components;
  entity->n_components = length;
}

/* The children that an entity should have. */
typedef struct {
  guint length;
  DioObject *const *templates;
  const DioObject *scene; /* Set if they are its entries. */
} Wanted;

static Wanted find_wanted (DioScene *scene, guint32 slot) {
  const DioObject *parent =
      slot == DIO_ROOT_SLOT ? scene->object : dio_scene_entity_at (scene, slot)->record.object;
  if (parent == NULL || scene->over_limit)
    return (Wanted){ 0 };
  if (slot == DIO_ROOT_SLOT && parent->role == DIO_ROLE_ENTITY)
    return (Wanted){ 1, &scene->object };
  const DioOutline *outline = dio_template_get_outline (parent);
  return (Wanted){ outline->n_children, outline->children, slot == DIO_ROOT_SLOT ? parent : NULL };
}

static DioObject *get_entry (const Wanted *wanted, guint position) {
  return wanted->scene != NULL ? dio_scene_object_get_entry (wanted->scene, position) : NULL;
}

static gboolean fits (const DioScene *scene, guint32 slot, const Wanted *wanted, guint position) {
  if (slot == DIO_NO_SLOT)
    return wanted->templates[position] == NULL;
  const DioEntityRecord *child = dio_scene_entity_at (scene, slot);
  return child->record.object == wanted->templates[position] &&
         child->entry == get_entry (wanted, position);
}

guint32 dio_scene_add_entity (DioScene *scene, guint32 parent_slot, DioObject *template,
                              DioObject *entry, guint32 birth) {
  /* Only an edit of a template that has been spawned can get this far. */
  if (scene->n_entities >= DIO_MAX_INSTANCES ||
      dio_scene_entity_at (scene, parent_slot)->depth > DIO_MAX_ENTITY_DEPTH)
    return DIO_NO_SLOT;
  if (birth == 0 && scene->n_spawned == 0 && !dio_progress_report (scene->n_entities + 1, 0))
    return DIO_NO_SLOT;
  const guint32 slot = dio_slots_take (scene, &scene->entities, template);
  DioEntityRecord *entity = dio_scene_entity_at (scene, slot);
  const DioEntityRecord *parent = dio_scene_entity_at (scene, parent_slot);
  entity->parent = parent_slot;
  entity->depth = parent->depth + 1;
  entity->inactive = parent->inactive;
  entity->birth = birth;
  entity->entry = entry != NULL ? dio_object_ref (entry) : NULL;
  scene->n_entities++;
  scene->n_spawned += birth != 0;
  dio_scene_add_transform (scene, slot, parent_slot);
  dio_scene_doubt_overrides (scene, slot);
  dio_scene_reconcile (scene, slot, NULL);
  return slot;
}

/* Moves into `children` each old child that is still wanted, the n-th of a template for the n-th,
 * and removes the rest. */
static void reuse_children (DioScene *scene, const guint32 *old, guint n_old, const Wanted *wanted,
                            guint first, guint end, guint32 *children) {
  g_autoptr (GHashTable) vacancies =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_queue_free);
  for (guint i = first; i < end; i++) {
    GQueue *positions = g_hash_table_lookup (vacancies, wanted->templates[i]);
    if (positions == NULL)
      g_hash_table_insert (vacancies, wanted->templates[i], positions = g_queue_new ());
    g_queue_push_tail (positions, GUINT_TO_POINTER (i));
  }
  for (guint i = 0; i < n_old; i++) {
    if (old[i] == DIO_NO_SLOT)
      continue;
    DioEntityRecord *child = dio_scene_entity_at (scene, old[i]);
    GQueue *positions = g_hash_table_lookup (vacancies, child->record.object);
    if (positions == NULL || g_queue_is_empty (positions)) {
      dio_scene_remove_entity (scene, old[i]);
      continue;
    }
    const guint position = GPOINTER_TO_UINT (g_queue_pop_head (positions));
    children[position] = old[i];
    if (child->entry != get_entry (wanted, position)) {
      dio_object_unref (child->entry);
      child->entry = dio_object_ref (get_entry (wanted, position));
      dio_scene_doubt_overrides (scene, old[i]);
    }
  }
}

gboolean dio_scene_reconcile (DioScene *scene, guint32 slot, GHashTable *reshaped) {
  reconcile_components (scene, slot, reshaped);
  const Wanted wanted = find_wanted (scene, slot);
  DioEntityRecord *entity = dio_scene_entity_at (scene, slot);
  const DioSameEnds same =
      wanted.scene != NULL ? dio_scene_object_get_same_ends (wanted.scene) : (DioSameEnds){ 0 };
  const guint n_shared = MIN (entity->n_authored, wanted.length);
  guint first = MIN (same.head, n_shared);
  const guint n_last = MIN (same.tail, n_shared - first);
  guint old_end = entity->n_authored - n_last, end = wanted.length - n_last;
  while (first < MIN (old_end, end) && fits (scene, entity->children[first], &wanted, first))
    first++;
  while (first < MIN (old_end, end) &&
         fits (scene, entity->children[old_end - 1], &wanted, end - 1))
    old_end--, end--;
  if (first == old_end && first == end)
    return FALSE;
  if (slot == DIO_ROOT_SLOT)
    scene->root_same = (DioSameEnds){ MIN (scene->root_same.head, first),
                                      MIN (scene->root_same.tail, wanted.length - end) };

  g_autofree guint32 *old = g_steal_pointer (&entity->children);
  const guint length = wanted.length + (entity->n_children - entity->n_authored);
  const guint32 birth = entity->birth;
  entity->n_children = entity->n_authored = 0;
  guint32 *children = g_new (guint32, length);
  for (guint i = 0; i < length; i++)
    children[i] = i < first ? old[i] : i < end ? DIO_NO_SLOT : old[old_end + (i - end)];
  for (guint i = first; i < old_end; i++)
    if (old[i] != DIO_NO_SLOT)
      note_reshaped (reshaped, dio_scene_entity_at (scene, old[i])->record.object);
  if (old_end > first)
    reuse_children (scene, old + first, old_end - first, &wanted, first, end, children);
  for (guint i = first; i < length; i++) {
    if (i < end)
      note_reshaped (reshaped, wanted.templates[i]);
    if (i < end && children[i] == DIO_NO_SLOT && wanted.templates[i] != NULL)
      children[i] =
          dio_scene_add_entity (scene, slot, wanted.templates[i], get_entry (&wanted, i), birth);
    if (children[i] == DIO_NO_SLOT)
      continue;
    DioEntityRecord *child = dio_scene_entity_at (scene, children[i]);
    child->position = i;
    child->authored_position = i < wanted.length ? i : DIO_NO_SLOT;
  }
  entity = dio_scene_entity_at (scene, slot);
  entity->children = children;
  entity->n_children = entity->capacity = length;
  entity->n_authored = wanted.length;
  entity->counted = FALSE;
  return TRUE;
}
