/* What an entity or a scene lists: straight from its data, or for a variant from its heritage. */
#include "structure/structure-private.h"
#include "types/type-private.h"

static const GPtrArray *get_entries (const DioObject *scene) {
  return scene->holder == NULL && scene->node->n_lists > 0 ? scene->node->lists[0].nodes : NULL;
}

DioObject *dio_scene_object_get_entry (const DioObject *scene, guint position) {
  return ((const DioNode *) get_entries (scene)->pdata[position])->object;
}

guint dio_template_get_n_children (const DioObject *parent) {
  if (!dio_object_is_alive (parent))
    return 0;
  if (dio_object_as_variant (parent) != NULL)
    return dio_template_get_heritage (parent)->n_children;
  if (parent->role == DIO_ROLE_ENTITY)
    return ((const DioEntityProperties *) parent->data->properties)->children.length;
  const GPtrArray *entries = parent->role == DIO_ROLE_SCENE ? get_entries (parent) : NULL;
  return entries != NULL ? entries->len : 0;
}

static const char *get_entry_entity (const DioObject *entry) {
  return ((const DioEntryProperties *) entry->data->properties)->entity;
}

const char *dio_template_get_listed_id (const DioObject *parent, guint position) {
  if (parent->role == DIO_ROLE_SCENE)
    return get_entry_entity (dio_scene_object_get_entry (parent, position));
  if (dio_object_as_variant (parent) != NULL)
    return dio_template_get_heritage (parent)->children[position].listed;
  const DioEntityProperties *entity = parent->data->properties;
  return ((const char *const *) entity->children.items)[position];
}

const char *dio_document_get_step_id (const DioDocument *document, const char *listed) {
  const DioObject *entity = document->n_unnamed > 0 ? dio_document_find (document, listed) : NULL;
  return dio_template_is_unnamed (entity) ? dio_template_get_named (entity)->data->id : listed;
}

const char *dio_template_get_child_id (const DioObject *parent, guint position) {
  g_return_val_if_fail (position < dio_template_get_n_children (parent), "");
  if (dio_object_as_variant (parent) != NULL)
    return dio_template_get_heritage (parent)->children[position].step;
  return dio_document_get_step_id (parent->document, dio_template_get_listed_id (parent, position));
}

DioObject *dio_template_get_child (const DioObject *parent, guint position) {
  return position < dio_template_get_n_children (parent)
             ? dio_template_get_outline (parent)->children[position]
             : NULL;
}

/* Components are decoded first, so they lead the embedded objects. */
static gboolean is_component_slot (const DioObject *entity, guint index) {
  const DioProperty *slot =
      index < entity->data->n_embedded ? entity->data->embedded[index].property : NULL;
  return slot != NULL && slot->offset == offsetof (DioEntityProperties, components);
}

guint dio_template_count_own_components (const DioObject *entity) {
  if (!dio_object_is_alive (entity) || entity->role != DIO_ROLE_ENTITY)
    return 0;
  guint length = ((const DioEntityProperties *) entity->data->properties)->components.length;
  while (length > 0 && !is_component_slot (entity, length - 1))
    length--;
  return length;
}

DioObject *const *dio_template_peek_components (const DioObject *entity, guint *length) {
  const DioHeritage *heritage = dio_template_get_heritage (entity);
  *length = heritage != NULL ? heritage->n_components : dio_template_count_own_components (entity);
  return heritage != NULL ? heritage->components : *length > 0 ? entity->embedded : NULL;
}

guint dio_template_get_n_components (const DioObject *entity) {
  guint length = 0;
  dio_template_peek_components (entity, &length);
  return length;
}

DioObject *dio_template_get_component (const DioObject *entity, guint index) {
  guint length = 0;
  DioObject *const *components = dio_template_peek_components (entity, &length);
  g_return_val_if_fail (index < length, NULL);
  return components[index];
}

guint dio_template_index_component (const DioObject *entity, const DioObject *component) {
  guint length = 0;
  DioObject *const *components = dio_template_peek_components (entity, &length);
  if (component->position < length && components[component->position] == component)
    return component->position;
  for (guint i = dio_object_as_variant (entity) != NULL ? length : 0; i-- > 0;)
    if (components[i] == component)
      return i;
  return DIO_END;
}

gboolean dio_template_has_component (const DioObject *entity, const DioObject *component) {
  return dio_template_index_component (entity, component) != DIO_END;
}

DioObject *dio_template_find_component (const DioObject *entity, const char *type_name) {
  guint length = 0;
  DioObject *const *components = dio_template_peek_components (entity, &length);
  for (guint i = 0; i < length; i++) {
    const DioData *data = components[i]->data;
    if (dio_type_is_a (data->type, type_name) || g_str_equal (data->type_name, type_name))
      return components[i];
  }
  return NULL;
}

gboolean dio_template_may_have_component (const DioObject *entity, const char *name) {
  for (guint i = 0; i < dio_template_get_n_components (entity); i++)
    if (dio_type_may_be_a (dio_template_get_component (entity, i)->data->type, name))
      return TRUE;
  return FALSE;
}

DioObject *dio_template_find_component_by_id (const DioObject *entity, const char *id) {
  guint length = 0;
  DioObject *const *components = dio_template_peek_components (entity, &length);
  DioObject *named = length > 8 ? dio_document_find (entity->document, id) : NULL;
  if (named != NULL && dio_template_has_component (entity, named))
    return named;
  for (guint i = 0; i < length; i++)
    if (g_str_equal (components[i]->data->id, id))
      return components[i];
  return NULL;
}

DioObject *dio_component_get_entity (const DioObject *component) {
  DioObject *entity = component->holder;
  return component->position < dio_template_count_own_components (entity) ? entity : NULL;
}

DioObject *dio_holder_get_entity (const DioObject *holder) {
  if (holder->role == DIO_ROLE_ENTITY)
    return (DioObject *) holder;
  DioObject *entity = dio_document_find (holder->document, get_entry_entity (holder));
  return entity != NULL && entity->role == DIO_ROLE_ENTITY ? entity : NULL;
}
