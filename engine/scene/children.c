/* An entity's list of children as it changes at run time. */
#include "scene/scene-private.h"

void dio_scene_note_reshaped (DioScene *scene, guint32 slot) {
  DioEntityRecord *entity = dio_scene_entity_at (scene, slot);
  entity->counted = FALSE;
  scene->has_news = TRUE;
  scene->content_serial++;
  if (entity->reshaped)
    return;
  entity->reshaped = TRUE;
  const DioEntity handle = dio_scene_entity_handle (scene, slot);
  g_array_append_val (scene->reshaped, handle);
}

void dio_scene_append_child (DioScene *scene, guint32 slot, guint32 child_slot) {
  DioEntityRecord *parent = dio_scene_entity_at (scene, slot);
  DioEntityRecord *child = dio_scene_entity_at (scene, child_slot);
  if (parent->n_children == parent->capacity) {
    dio_scene_close_holes (scene);
    parent->capacity = MAX (4, parent->n_children * 2);
    parent->children = g_renew (guint32, parent->children, parent->capacity);
  }
  if (slot == DIO_ROOT_SLOT)
    scene->root_same = (DioSameEnds){ MIN (scene->root_same.head, parent->n_children), 0 };
  child->parent = scene->transforms.parents[child_slot] = slot;
  child->position = parent->n_children++;
  child->authored_position = DIO_NO_SLOT;
  parent->children[child->position] = child_slot;
  dio_scene_note_reshaped (scene, slot);
}

void dio_scene_take_child (DioScene *scene, guint32 slot) {
  if (scene->holed->len > scene->entities.length)
    dio_scene_close_holes (scene);
  const DioEntityRecord *child = dio_scene_entity_at (scene, slot);
  DioEntityRecord *parent = dio_scene_entity_at (scene, child->parent);
  parent->children[child->position] = DIO_NO_SLOT;
  if (child->parent == DIO_ROOT_SLOT)
    scene->root_same = (DioSameEnds){ 0 };
  if (parent->first_hole == 0) {
    const DioEntity handle = dio_scene_entity_handle (scene, child->parent);
    g_array_append_val (scene->holed, handle);
  }
  if (parent->first_hole == 0 || child->position < parent->first_hole)
    parent->first_hole = child->position + 1;
  dio_scene_note_reshaped (scene, child->parent);
}

void dio_scene_close_holes (const DioScene *scene) {
  if (scene->holed->len == 0)
    return;
  for (guint i = 0; i < scene->holed->len; i++) {
    DioEntityRecord *parent = dio_entity_peek (scene, g_array_index (scene->holed, DioEntity, i));
    if (parent == NULL || parent->first_hole == 0)
      continue;
    guint length = parent->first_hole - 1;
    for (guint from = length; from < parent->n_children; from++) {
      if (parent->children[from] == DIO_NO_SLOT)
        continue;
      dio_scene_entity_at (scene, parent->children[from])->position = length;
      parent->children[length++] = parent->children[from];
    }
    parent->n_children = length;
    parent->first_hole = 0;
  }
  g_array_set_size (scene->holed, 0);
}

void dio_scene_count_children (const DioScene *scene, guint32 slot) {
  DioEntityRecord *parent = dio_scene_entity_at (scene, slot);
  if (parent->counted)
    return;
  parent->counted = TRUE;
  g_autoptr (GHashTable) latest = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < parent->n_children; i++) {
    if (parent->children[i] == DIO_NO_SLOT)
      continue;
    DioEntityRecord *child = dio_scene_entity_at (scene, parent->children[i]);
    DioObject *named = dio_template_get_named (child->record.object);
    DioEntityRecord *earlier = g_hash_table_lookup (latest, named);
    child->ordinal = earlier != NULL ? earlier->ordinal + 1 : 0;
    child->repeats = earlier != NULL;
    if (earlier != NULL)
      earlier->repeats = TRUE;
    g_hash_table_insert (latest, named, child);
  }
}

static guint32 find_only_instance (const DioScene *scene, guint32 parent,
                                   const DioObject *template) {
  guint32 found = DIO_NO_SLOT;
  for (guint32 slot = dio_scene_get_first_of (scene, template); slot != DIO_NO_SLOT;
       slot = dio_scene_entity_at (scene, slot)->record.next) {
    if (dio_scene_entity_at (scene, slot)->parent != parent)
      continue;
    if (found != DIO_NO_SLOT)
      return DIO_NO_SLOT;
    found = slot;
  }
  return found;
}

guint32 dio_scene_find_child (const DioScene *scene, guint32 slot, const DioObject *template,
                              guint index) {
  const DioEntityRecord *parent = dio_scene_entity_at (scene, slot);
  /* Thousands of spawned siblings may each look for the one player. */
  g_autoptr (GPtrArray) family =
      scene->document->n_unnamed > 0 ? dio_template_list_family (template) : NULL;
  if (index == DIO_END && (family == NULL || family->len == 1) &&
      dio_scene_count_of (scene, template) < parent->n_children)
    return find_only_instance (scene, slot, template);
  guint32 found = DIO_NO_SLOT;
  for (guint i = 0, count = 0; i < parent->n_children; i++) {
    const guint32 child = parent->children[i];
    if (child == DIO_NO_SLOT ||
        dio_template_get_named (dio_scene_entity_at (scene, child)->record.object) != template)
      continue;
    if (count++ == index)
      return child;
    if (index == DIO_END && count > 1)
      return DIO_NO_SLOT;
    found = child;
  }
  return index == DIO_END ? found : DIO_NO_SLOT;
}
