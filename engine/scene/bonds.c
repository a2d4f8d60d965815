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

static void resolve_in_tree (const Binder *self, guint32 owner, const DioRefKind *kind,
                             DioBond *bond) {
  const DioScene *scene = self->scene;
  const guint32 slot =
      dio_scene_walk_link (scene, owner, kind->kind, bond->text, self->changed == NULL);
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
    resolve_in_tree (self, owner, kind, bond);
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
  if (!DIO_KIND_IS_LINK (kind.kind) || dio_ref_kind_is_text (&kind))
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

static void free_paths (DioBond *bonds, guint length) {
  for (guint i = 0; i < length; i++)
    if (bonds[i].owns_path)
      g_free (bonds[i].path);
}

static void drop_found (const Binder *found) {
  free_paths (found->bonds, found->length);
  g_free (found->bonds);
}

/* NULL unless it is shared. */
static DioSharedBonds *get_shared (const DioBond *bond) {
  return bond->shared
             ? (DioSharedBonds *) ((char *) (bond - bond->owner) - offsetof (DioSharedBonds, bonds))
             : NULL;
}

guint32 dio_bond_get_next_owner (const DioScene *scene, const DioBond *bond, guint32 previous) {
  const DioSharedBonds *shared = get_shared (bond);
  if (shared == NULL)
    return previous == DIO_NO_SLOT ? bond->owner : DIO_NO_SLOT;
  guint32 slot = previous == DIO_NO_SLOT ? dio_scene_get_first_of (scene, shared->object)
                                         : dio_scene_instance_at (scene, previous)->record.next;
  while (slot != DIO_NO_SLOT && dio_scene_instance_at (scene, slot)->bonds != shared->bonds)
    slot = dio_scene_instance_at (scene, slot)->record.next;
  return slot;
}

static DioRecord *get_target (const DioScene *scene, const DioBond *bond) {
  if (bond->instance != DIO_NO_SLOT)
    return &dio_scene_instance_at (scene, bond->instance)->record;
  return bond->entity != DIO_NO_SLOT ? &dio_scene_entity_at (scene, bond->entity)->record : NULL;
}

static void tie (const DioScene *scene, DioBond *bond) {
  DioRecord *target = get_target (scene, bond);
  if (target == NULL)
    return;
  bond->next = target->incoming;
  if (bond->next != NULL)
    bond->next->previous = bond;
  target->incoming = bond;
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
  DioBond *bonds = g_steal_pointer (&instance->bonds);
  const guint length = instance->n_bonds;
  instance->n_bonds = 0;
  DioSharedBonds *shared = length > 0 ? get_shared (bonds) : NULL;
  if (length == 0 || (shared != NULL && --shared->n_users > 0))
    return;
  for (guint i = 0; i < length; i++)
    cut (scene, &bonds[i]);
  free_paths (bonds, length);
  DioFamily *family = shared != NULL ? dio_scene_find_family (scene, shared->object) : NULL;
  if (family != NULL && family->bonds == shared)
    family->bonds = NULL;
  g_free (shared != NULL ? (gpointer) shared : bonds);
}

static gboolean reach_the_same (const DioBond *old, guint n_old, const DioBond *bonds,
                                guint length) {
  for (guint i = 0; i < MIN (n_old, length); i++)
    if (old[i].text != bonds[i].text || old[i].instance != bonds[i].instance ||
        old[i].entity != bonds[i].entity || old[i].template != bonds[i].template)
      return FALSE;
  return n_old == length;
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
    if (bond->broken)
      dio_scene_suspect (scene, found->slot);
    if (bond->broken && scene->playing && instance->entity != DIO_NO_SLOT &&
        dio_scene_entity_at (scene, instance->entity)->birth != 0)
      complain (scene, bond);
    tie (scene, bond);
  }
}

static gboolean can_share (const Binder *found) {
  for (guint i = 0; i < found->length; i++)
    if (found->bonds[i].kind != DIO_KIND_RESOURCE || found->bonds[i].broken)
      return FALSE;
  return found->length > 0;
}

/* Takes what was found. The bonds have no user yet, unless the family had the same. */
static void share (DioFamily *family, const Binder *found) {
  const DioData *data = family->object->data;
  DioSharedBonds *shared = family->bonds;
  if (shared != NULL && shared->data == data &&
      reach_the_same (shared->bonds, shared->length, found->bonds, found->length)) {
    drop_found (found);
  } else {
    shared = family->bonds = g_malloc (sizeof *shared + found->length * sizeof (DioBond));
    *shared = (DioSharedBonds){ family->object, data, .length = found->length };
    for (guint i = 0; i < found->length; i++) {
      shared->bonds[i] = found->bonds[i];
      shared->bonds[i].shared = TRUE;
      shared->bonds[i].owner = i;
      tie (found->scene, &shared->bonds[i]);
    }
    g_free (found->bonds);
  }
  shared->epoch = found->scene->epoch;
}

static void join (DioScene *scene, guint32 slot, DioSharedBonds *shared) {
  DioInstanceRecord *instance = dio_scene_instance_at (scene, slot);
  shared->n_users++;
  if (!reach_the_same (instance->bonds, instance->n_bonds, shared->bonds, shared->length))
    dio_scene_finish (scene, slot);
  dio_scene_unbind (scene, slot);
  instance->bonds = shared->bonds;
  instance->n_bonds = shared->length;
}

void dio_scene_bind (DioScene *scene, guint32 slot) {
  const DioInstanceRecord *instance = dio_scene_instance_at (scene, slot);
  const DioData *data = instance->data;
  if (data->n_refs + data->n_embedded == 0)
    return;
  const DioObject *object = instance->record.object;
  DioFamily *family = data == object->data ? dio_scene_find_family (scene, object) : NULL;
  if (family == NULL || family->bonds == NULL || family->bonds->epoch != scene->epoch ||
      family->bonds->data != data) {
    const Binder found = find_bonds (scene, slot, data, NULL);
    if (family == NULL || family->length == 1 || !can_share (&found)) {
      if (!reach_the_same (instance->bonds, instance->n_bonds, found.bonds, found.length))
        dio_scene_finish (scene, slot);
      attach (&found);
      return;
    }
    share (family, &found);
  }
  join (scene, slot, family->bonds);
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
    drop_found (&found);
    return FALSE;
  }
  attach (&found);
  return TRUE;
}

void dio_scene_cut_incoming (DioScene *scene, DioRecord *target) {
  while (target->incoming != NULL) {
    DioBond *bond = target->incoming;
    DIO_OWNER_FOREACH (owner, scene, bond) {
      if (!scene->sparing || dio_scene_instance_at (scene, owner)->doomed)
        dio_scene_finish (scene, owner);
      if (!scene->sparing)
        dio_scene_doubt_instance (scene, owner);
    }
    if (bond->shared)
      get_shared (bond)->epoch = 0;
    cut (scene, bond);
  }
}
