/* Following an instance's links, and listing them. */
#include "scene/later-internal.h"
#include "scene/scene-private.h"

static const DioResolvedLink *find_link (const DioScene *scene, DioInstance self, const char *text,
                                         DioKind unwanted) {
  const DioInstanceRecord *instance = dio_instance_peek (scene, self);
  if (instance == NULL || text == NULL || *text == '\0')
    return NULL;
  const guint length = instance->n_links;
  for (guint i = 0; i < length; i++)
    if (instance->links[i].text == text)
      return &instance->links[i];
  /* It is from before the instance was last driven. */
  for (guint i = 0; i < length; i++)
    if (instance->links[i].kind != unwanted && g_str_equal (instance->links[i].text, text))
      return &instance->links[i];
  return NULL;
}

/* What the link reached while `self` lived, for work that it has left for later. */
static DioLink recall (const DioScene *scene, DioInstance self, const char *text,
                       DioKind unwanted) {
  DioLink link = { 0 };
  if (text != NULL && *text != '\0')
    dio_scene_recall_link (scene, self, text, unwanted, &link);
  return link;
}

DioObject *dio_instance_follow_template (const DioScene *scene, DioInstance self,
                                         const char *text) {
  const DioResolvedLink *link = find_link (scene, self, text, DIO_KIND_ENTITY);
  if (link != NULL)
    return link->template;
  DioObject *object = recall (scene, self, text, DIO_KIND_ENTITY).text != NULL
                          ? dio_document_find (scene->document, text)
                          : NULL;
  return object != NULL && object->role == DIO_ROLE_ENTITY ? object : NULL;
}

DioInstance dio_instance_follow (const DioScene *scene, DioInstance self, const char *text) {
  const DioResolvedLink *link = find_link (scene, self, text, DIO_KIND_ENTITY);
  if (link != NULL)
    return dio_scene_instance_handle (scene, link->instance);
  const DioInstance target = recall (scene, self, text, DIO_KIND_ENTITY).instance;
  return dio_instance_is_alive (scene, target) ? target : (DioInstance){ 0 };
}

DioEntity dio_instance_follow_entity (const DioScene *scene, DioInstance self, const char *text) {
  const DioResolvedLink *link = find_link (scene, self, text, DIO_KIND_RESOURCE);
  if (link != NULL)
    return dio_scene_entity_handle (scene, link->entity);
  const DioEntity target = recall (scene, self, text, DIO_KIND_RESOURCE).entity;
  return dio_entity_is_alive (scene, target) ? target : (DioEntity){ 0 };
}

static void append_link (const DioScene *scene, guint32 owner, const DioResolvedLink *link,
                         GArray *found) {
  const guint32 entity = link->instance != DIO_NO_SLOT
                             ? dio_scene_instance_at (scene, link->instance)->entity
                             : link->entity;
  const DioLink listed = { dio_scene_instance_handle (scene, owner),
                           link->path,
                           link->kind,
                           link->text,
                           dio_scene_instance_handle (scene, link->instance),
                           dio_scene_entity_handle (scene, entity) };
  g_array_append_val (found, listed);
}

GArray *dio_instance_list_links (const DioScene *scene, DioInstance handle) {
  GArray *found = g_array_new (FALSE, FALSE, sizeof (DioLink));
  const DioInstanceRecord *instance = dio_instance_peek (scene, handle);
  for (guint i = 0; instance != NULL && i < instance->n_links; i++)
    append_link (scene, handle.slot, &instance->links[i], found);
  return found;
}

static void append_incoming (const DioScene *scene, const DioRecord *target, GArray *found) {
  for (const DioResolvedLink *link = target->incoming; link != NULL; link = link->next)
    DIO_OWNER_FOREACH (owner, scene, link)
      append_link (scene, owner, link, found);
}

GArray *dio_entity_list_incoming (const DioScene *scene, DioEntity handle) {
  GArray *found = g_array_new (FALSE, FALSE, sizeof (DioLink));
  const DioEntityRecord *entity = dio_entity_peek (scene, handle);
  if (entity == NULL)
    return found;
  append_incoming (scene, &entity->record, found);
  for (guint i = 0; i < entity->n_components; i++)
    append_incoming (scene, &dio_scene_instance_at (scene, entity->components[i])->record, found);
  return found;
}

gboolean dio_entity_has_broken_link (const DioScene *scene, DioEntity handle) {
  const DioEntityRecord *entity = dio_entity_peek (scene, handle);
  for (guint i = 0; entity != NULL && i < entity->n_components; i++) {
    const DioInstanceRecord *instance = dio_scene_instance_at (scene, entity->components[i]);
    for (guint j = 0; j < instance->n_links; j++)
      if (instance->links[j].broken)
        return TRUE;
  }
  return FALSE;
}
