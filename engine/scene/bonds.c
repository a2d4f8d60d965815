/* Resolves each instance's links, and keeps for each target who links to it. */
#include "scene/scene-private.h"

typedef struct {
  DioScene *scene;
  guint32 slot;
  DioPlace *place; /* Made when the first link needs it. */
  GArray *bonds;
} Binder;

static void resolve (Binder *self, const DioRefKind *kind, DioBond *bond) {
  DioScene *scene = self->scene;
  const guint32 owner = dio_scene_instance_at (scene, self->slot)->entity;
  if (kind->kind != DIO_KIND_RESOURCE && self->place == NULL)
    self->place = dio_scene_get_place (scene, owner);
  g_autoptr (DioPlace) reached = NULL;
  const DioObject *target = dio_link_resolve_fitting (
      scene->document, self->place, kind->kind, kind->target_type, bond->text, &reached, NULL);
  bond->broken = target == NULL;
  if (target != NULL && kind->kind == DIO_KIND_RESOURCE && target->role == DIO_ROLE_RESOURCE)
    bond->instance = dio_scene_get_first_of (scene, target);
  if (reached == NULL)
    return;
  const guint32 entity = dio_scene_follow_place (scene, dio_scene_get_origin (scene), reached);
  if (kind->kind == DIO_KIND_ENTITY)
    bond->entity = entity;
  else
    bond->instance = dio_scene_find_sibling (scene, entity, target);
}

static void add_bond (const DioData *owner, const DioRef *ref, const char *path, gpointer data) {
  Binder *self = data;
  const DioRefKind kind = dio_data_classify_ref (self->scene->document, owner, ref);
  if (!DIO_KIND_IS_LINK (kind.kind))
    return;
  DioBond bond = { .text = ref->text,
                   .path = path == ref->path ? (char *) path : g_strdup (path),
                   .owns_path = path != ref->path,
                   .owner = self->slot,
                   .instance = DIO_NO_SLOT,
                   .entity = DIO_NO_SLOT,
                   .kind = kind.kind };
  resolve (self, &kind, &bond);
  if (bond.broken)
    g_hash_table_add (self->scene->troubled, GUINT_TO_POINTER (self->slot));
  g_array_append_val (self->bonds, bond);
}

static DioRecord *get_target (const DioScene *scene, const DioBond *bond) {
  if (bond->instance != DIO_NO_SLOT)
    return &dio_scene_instance_at (scene, bond->instance)->record;
  return bond->entity != DIO_NO_SLOT ? &dio_scene_entity_at (scene, bond->entity)->record : NULL;
}

static void cut (const DioScene *scene, DioBond *bond) {
  DioRecord *target = get_target (scene, bond);
  if (target == NULL)
    return;
  *(bond->previous != NULL ? &bond->previous->next : &target->incoming) = bond->next;
  if (bond->next != NULL)
    bond->next->previous = bond->previous;
  bond->instance = bond->entity = DIO_NO_SLOT;
}

void dio_scene_unbind (DioScene *scene, guint32 slot) {
  DioInstanceRecord *instance = dio_scene_instance_at (scene, slot);
  for (guint i = 0; i < instance->n_bonds; i++) {
    cut (scene, &instance->bonds[i]);
    if (instance->bonds[i].owns_path)
      g_free (instance->bonds[i].path);
  }
  g_clear_pointer (&instance->bonds, g_free);
  instance->n_bonds = 0;
}

static gboolean reach_the_same (const DioInstanceRecord *instance, const GArray *bonds) {
  for (guint i = 0; i < MIN (bonds->len, instance->n_bonds); i++) {
    const DioBond *old = &instance->bonds[i], *bond = &g_array_index (bonds, DioBond, i);
    if (old->text != bond->text || old->instance != bond->instance || old->entity != bond->entity)
      return FALSE;
  }
  return bonds->len == instance->n_bonds;
}

void dio_scene_bind (DioScene *scene, guint32 slot) {
  DioInstanceRecord *instance = dio_scene_instance_at (scene, slot);
  if (instance->data->n_refs + instance->data->n_embedded == 0)
    return;
  Binder self = { scene, slot, NULL,
                  g_array_sized_new (FALSE, FALSE, sizeof (DioBond), instance->data->n_refs) };
  dio_data_foreach_ref (instance->data, add_bond, &self);
  dio_place_free (self.place);
  if (!reach_the_same (instance, self.bonds))
    dio_scene_finish (scene, slot);
  dio_scene_unbind (scene, slot);
  instance->n_bonds = self.bonds->len;
  instance->bonds = (DioBond *) g_array_free (self.bonds, FALSE);
  for (DioBond *bond = instance->bonds; bond != NULL && bond < instance->bonds + instance->n_bonds;
       bond++) {
    DioRecord *target = get_target (scene, bond);
    if (target == NULL)
      continue;
    bond->next = target->incoming;
    if (bond->next != NULL)
      bond->next->previous = bond;
    target->incoming = bond;
  }
}

void dio_scene_cut_incoming (DioScene *scene, DioRecord *target) {
  while (target->incoming != NULL) {
    dio_scene_finish (scene, target->incoming->owner);
    dio_scene_doubt_instance (scene, target->incoming->owner);
    cut (scene, target->incoming);
  }
}

static const DioBond *find_bond (const DioScene *scene, DioInstance self, const char *link) {
  const DioInstanceRecord *instance = dio_instance_peek (scene, self);
  for (guint i = 0; instance != NULL && i < instance->n_bonds; i++)
    if (instance->bonds[i].text == link)
      return &instance->bonds[i];
  return NULL;
}

DioInstance dio_instance_follow (const DioScene *scene, DioInstance self, const char *link) {
  const DioBond *bond = find_bond (scene, self, link);
  return dio_scene_instance_handle (scene, bond != NULL ? bond->instance : DIO_NO_SLOT);
}

DioEntity dio_instance_follow_entity (const DioScene *scene, DioInstance self, const char *link) {
  const DioBond *bond = find_bond (scene, self, link);
  return dio_scene_entity_handle (scene, bond != NULL ? bond->entity : DIO_NO_SLOT);
}

static void append_link (const DioScene *scene, const DioBond *bond, GArray *links) {
  const guint32 entity = bond->instance != DIO_NO_SLOT
                             ? dio_scene_instance_at (scene, bond->instance)->entity
                             : bond->entity;
  const DioLink link = { dio_scene_instance_handle (scene, bond->owner),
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
    append_link (scene, &instance->bonds[i], links);
  return links;
}

static void append_incoming (const DioScene *scene, const DioRecord *target, GArray *links) {
  for (const DioBond *bond = target->incoming; bond != NULL; bond = bond->next)
    append_link (scene, bond, links);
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
