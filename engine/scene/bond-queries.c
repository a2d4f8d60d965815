/* Following an instance's links, and listing them. */
#include "scene/scene-private.h"

static const DioBond *find_bond (const DioScene *scene, DioInstance self, const char *link,
                                 DioKind unwanted) {
  /* The items of a long array are mostly followed in order. */
  static _Thread_local guint latest;
  const DioInstanceRecord *instance = dio_instance_peek (scene, self);
  if (instance == NULL || link == NULL || *link == '\0')
    return NULL;
  const guint length = instance->n_bonds, first = length > 8 && latest < length ? latest : 0;
  for (guint n = 0, i = first; n < length; n++, i = i + 1 < length ? i + 1 : 0) {
    if (instance->bonds[i].text != link)
      continue;
    if (length > 8)
      latest = i;
    return &instance->bonds[i];
  }
  /* It is from before the instance was last set. */
  for (guint i = 0; i < length; i++)
    if (instance->bonds[i].kind != unwanted && g_str_equal (instance->bonds[i].text, link))
      return &instance->bonds[i];
  return NULL;
}

DioObject *dio_instance_follow_template (const DioScene *scene, DioInstance self,
                                         const char *link) {
  const DioBond *bond = find_bond (scene, self, link, DIO_KIND_ENTITY);
  return bond != NULL ? bond->template : NULL;
}

DioInstance dio_instance_follow (const DioScene *scene, DioInstance self, const char *link) {
  const DioBond *bond = find_bond (scene, self, link, DIO_KIND_ENTITY);
  return dio_scene_instance_handle (scene, bond != NULL ? bond->instance : DIO_NO_SLOT);
}

DioEntity dio_instance_follow_entity (const DioScene *scene, DioInstance self, const char *link) {
  const DioBond *bond = find_bond (scene, self, link, DIO_KIND_RESOURCE);
  return dio_scene_entity_handle (scene, bond != NULL ? bond->entity : DIO_NO_SLOT);
}

static void append_link (const DioScene *scene, guint32 owner, const DioBond *bond, GArray *links) {
  const guint32 entity = bond->instance != DIO_NO_SLOT
                             ? dio_scene_instance_at (scene, bond->instance)->entity
                             : bond->entity;
  const DioLink link = { dio_scene_instance_handle (scene, owner),
                         bond->path,
                         bond->kind,
                         bond->text,
                         dio_scene_instance_handle (scene, bond->instance),
                         dio_scene_entity_handle (scene, entity) };
  g_array_append_val (links, link);
}

GArray *dio_instance_list_links (const DioScene *scene, DioInstance handle) {
  GArray *links = g_array_new (FALSE, FALSE, sizeof (DioLink));
  const DioInstanceRecord *instance = dio_instance_peek (scene, handle);
  for (guint i = 0; instance != NULL && i < instance->n_bonds; i++)
    append_link (scene, handle.slot, &instance->bonds[i], links);
  return links;
}

static void append_incoming (const DioScene *scene, const DioRecord *target, GArray *links) {
  for (const DioBond *bond = target->incoming; bond != NULL; bond = bond->next)
    DIO_OWNER_FOREACH (owner, scene, bond)
      append_link (scene, owner, bond, links);
}

GArray *dio_entity_list_incoming (const DioScene *scene, DioEntity handle) {
  GArray *links = g_array_new (FALSE, FALSE, sizeof (DioLink));
  const DioEntityRecord *entity = dio_entity_peek (scene, handle);
  if (entity == NULL)
    return links;
  append_incoming (scene, &entity->record, links);
  for (guint i = 0; i < entity->n_components; i++)
    append_incoming (scene, &dio_scene_instance_at (scene, entity->components[i])->record, links);
  return links;
}

gboolean dio_entity_has_broken_link (const DioScene *scene, DioEntity handle) {
  const DioEntityRecord *entity = dio_entity_peek (scene, handle);
  for (guint i = 0; entity != NULL && i < entity->n_components; i++) {
    const DioInstanceRecord *instance = dio_scene_instance_at (scene, entity->components[i]);
    for (guint j = 0; j < instance->n_bonds; j++)
      if (instance->bonds[j].broken)
        return TRUE;
  }
  return FALSE;
}
