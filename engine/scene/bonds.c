/* Resolves each instance's links, and keeps for each target who links to it. */
#include "scene/scene-private.h"

#include <glib/gi18n-lib.h>

typedef struct {
  DioScene *scene;
  guint32 slot;
  const char *changed; /* If set, the links outside this property keep their targets. */
  DioPlace *place;     /* Made when the first link needs it. */
  DioBond *bonds;
  guint length, capacity;
} Binder;

static void resolve_resource (const DioScene *scene, const char *target_type, DioBond *bond) {
  DioObject *target = dio_document_find (scene->document, bond->text);
  bond->broken = target == NULL || (target_type != NULL &&
                                    !dio_link_accepts (DIO_KIND_RESOURCE, target_type, target));
  const DioInstance resource = dio_scene_find_resource (scene, bond->broken ? NULL : target);
  if (DIO_HANDLE_IS_SET (resource))
    bond->instance = resource.slot;
  if (!bond->broken && target->role == DIO_ROLE_ENTITY)
    bond->template = target;
}

static void resolve_in_tree (const DioScene *scene, guint32 owner, const DioRefKind *kind,
                             DioBond *bond) {
  const guint32 slot = dio_scene_walk_link (scene, owner, kind->kind, bond->text);
  bond->broken = slot == DIO_NO_SLOT ||
                 (kind->kind == DIO_KIND_COMPONENT &&
                  !dio_link_accepts (kind->kind, kind->target_type,
                                     dio_scene_instance_at (scene, slot)->record.object));
  if (!bond->broken)
    *(kind->kind == DIO_KIND_ENTITY ? &bond->entity : &bond->instance) = slot;
}

static void resolve_in_templates (Binder *self, guint32 owner, const DioRefKind *kind,
                                  DioBond *bond) {
  DioScene *scene = self->scene;
  if (self->place == NULL)
    self->place = dio_scene_get_place (scene, owner);
  g_autoptr (DioPlace) reached = NULL;
  const DioObject *target = dio_link_resolve_fitting (
      scene->document, self->place, kind->kind, kind->target_type, bond->text, &reached, NULL);
  bond->broken = target == NULL;
  if (reached == NULL)
    return;
  const guint32 entity = dio_scene_follow_place (scene, dio_scene_get_origin (scene), reached);
  if (kind->kind == DIO_KIND_ENTITY)
    bond->entity = entity;
  else
    bond->instance = dio_scene_find_sibling (scene, entity, target);
}

static void resolve (Binder *self, const DioRefKind *kind, DioBond *bond) {
  const DioScene *scene = self->scene;
  const guint32 owner = dio_scene_instance_at (scene, self->slot)->entity;
  if (kind->kind == DIO_KIND_RESOURCE)
    resolve_resource (scene, kind->target_type, bond);
  else if (owner != DIO_NO_SLOT && (scene->diverged || self->changed != NULL ||
                                    dio_scene_entity_at (scene, owner)->birth != 0))
    resolve_in_tree (scene, owner, kind, bond);
  else
    resolve_in_templates (self, owner, kind, bond);
}

static gboolean keep_target (const Binder *self, DioBond *bond) {
  if (self->changed == NULL || dio_property_path_contains (self->changed, bond->path))
    return FALSE;
  const DioInstanceRecord *instance = dio_scene_instance_at (self->scene, self->slot);
  for (guint i = 0; i < instance->n_bonds; i++) {
    const DioBond *old = &instance->bonds[(self->length + i) % instance->n_bonds];
    if (!g_str_equal (old->path, bond->path))
      continue;
    bond->instance = old->instance;
    bond->entity = old->entity;
    bond->template = old->template;
    bond->broken = old->broken;
    return TRUE;
  }
  return FALSE;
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
                   .kind = kind.kind,
                   .weak =
                       ref->property != NULL && (ref->property->flags & DIO_PROPERTY_WEAK) != 0 };
  if (!keep_target (self, &bond))
    resolve (self, &kind, &bond);
  if (self->length == self->capacity) {
    self->capacity = MAX (self->capacity * 2, owner->n_refs);
    self->bonds = g_renew (DioBond, self->bonds, self->capacity);
  }
  self->bonds[self->length++] = bond;
}

static Binder find_bonds (DioScene *scene, guint32 slot, const DioData *data, const char *changed) {
  Binder self = { scene, slot, changed };
  dio_data_foreach_ref (data, add_bond, &self);
  g_clear_pointer (&self.place, dio_place_free);
  return self;
}

static void free_bonds (DioBond *bonds, guint length) {
  for (guint i = 0; i < length; i++)
    if (bonds[i].owns_path)
      g_free (bonds[i].path);
  g_free (bonds);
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
  for (guint i = 0; i < instance->n_bonds; i++)
    cut (scene, &instance->bonds[i]);
  free_bonds (g_steal_pointer (&instance->bonds), instance->n_bonds);
  instance->n_bonds = 0;
}

static gboolean reach_the_same (const DioInstanceRecord *instance, const Binder *found) {
  for (guint i = 0; i < MIN (found->length, instance->n_bonds); i++) {
    const DioBond *old = &instance->bonds[i], *bond = &found->bonds[i];
    if (old->text != bond->text || old->instance != bond->instance || old->entity != bond->entity ||
        old->template != bond->template)
      return FALSE;
  }
  return found->length == instance->n_bonds;
}

/* Once for each link of a template, since its target may simply have been killed. */
static void complain (DioScene *scene, const DioBond *bond) {
  const DioData *data = dio_scene_instance_at (scene, bond->owner)->data;
  if (data->type != NULL &&
      g_hash_table_add (scene->complained, g_strjoin ("/", data->id, bond->path, NULL)))
    dio_instance_log (scene, dio_scene_instance_handle (scene, bond->owner), DIO_LOG_WARNING,
                      _ ("the link “%s” does not resolve from where its entity was spawned"),
                      bond->text);
}

static void attach (const Binder *found) {
  DioScene *scene = found->scene;
  DioInstanceRecord *instance = dio_scene_instance_at (scene, found->slot);
  dio_scene_unbind (scene, found->slot);
  instance->n_bonds = found->length;
  instance->bonds = found->bonds;
  for (guint i = 0; i < found->length; i++) {
    DioBond *bond = &found->bonds[i];
    DioRecord *target = get_target (scene, bond);
    if (bond->broken)
      dio_scene_suspect (scene, found->slot);
    if (bond->broken && scene->playing && instance->entity != DIO_NO_SLOT &&
        dio_scene_entity_at (scene, instance->entity)->birth != 0)
      complain (scene, bond);
    if (target == NULL)
      continue;
    bond->next = target->incoming;
    if (bond->next != NULL)
      bond->next->previous = bond;
    target->incoming = bond;
  }
}

void dio_scene_bind (DioScene *scene, guint32 slot) {
  const DioInstanceRecord *instance = dio_scene_instance_at (scene, slot);
  if (instance->data->n_refs + instance->data->n_embedded == 0)
    return;
  const Binder found = find_bonds (scene, slot, instance->data, NULL);
  if (!reach_the_same (instance, &found))
    dio_scene_finish (scene, slot);
  attach (&found);
}

gboolean dio_scene_bind_like (DioScene *scene, guint32 slot, guint32 model_slot) {
  const DioInstanceRecord *model = dio_scene_instance_at (scene, model_slot);
  for (guint i = 0; i < model->n_bonds; i++)
    if (model->bonds[i].kind != DIO_KIND_RESOURCE || model->bonds[i].owns_path)
      return FALSE;
  const Binder copy = { scene, slot,
                        .bonds = g_memdup2 (model->bonds, model->n_bonds * sizeof (DioBond)),
                        .length = model->n_bonds };
  for (guint i = 0; i < copy.length; i++) {
    copy.bonds[i].owner = slot;
    copy.bonds[i].previous = NULL;
  }
  attach (&copy);
  return TRUE;
}

gboolean dio_scene_rebind (DioScene *scene, guint32 slot, const DioData *data, const char *property,
                           GError **error) {
  const Binder found = find_bonds (scene, slot, data, property);
  for (guint i = 0; i < found.length; i++) {
    const DioBond *bond = &found.bonds[i];
    if (!bond->broken || data->type == NULL || !dio_property_path_contains (property, bond->path))
      continue;
    g_set_error (error, DIO_ERROR, DIO_ERROR_NOT_FOUND,
                 _ ("%s, %s: the link “%s” reaches nothing that fits"), data->id, bond->path,
                 bond->text);
    free_bonds (found.bonds, found.length);
    return FALSE;
  }
  attach (&found);
  return TRUE;
}

void dio_scene_cut_incoming (DioScene *scene, DioRecord *target) {
  while (target->incoming != NULL) {
    const guint32 owner = target->incoming->owner;
    if (!scene->sparing || dio_scene_instance_at (scene, owner)->doomed)
      dio_scene_finish (scene, owner);
    if (!scene->sparing)
      dio_scene_doubt_instance (scene, owner);
    cut (scene, target->incoming);
  }
}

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
