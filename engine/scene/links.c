/* Resolves each instance's links, and keeps for each target who links to it.
 *
 * The instances of a template mostly link to the same mesh and material. Those whose links all lead
 * to resources *share* one array of resolved links, which saves a large scene a sixth of its memory
 * and a quarter of the time to make it. A shared link stands once in its target's list, and its
 * owners are found among the instances of its object. */
#include "scene/scene-private.h"

#include <glib/gi18n-lib.h>

typedef struct {
  DioScene *scene;
  guint32 slot;
  gboolean after_edit; /* Then only driven links keep their targets. */
  const char *changed; /* Otherwise all do that lie outside this property. May be NULL. */
  gboolean given;      /* Its value was given at run time. */
  DioPlace *place;     /* Made when the first link needs it. */
  DioResolvedLink *links;
  guint length, capacity;
} Binder;

static void resolve_resource (const DioScene *scene, const char *target_type,
                              DioResolvedLink *link) {
  DioObject *target = dio_document_find (scene->document, link->text);
  link->broken = target == NULL || (target_type != NULL &&
                                    !dio_link_accepts (DIO_KIND_RESOURCE, target_type, target));
  const DioInstance resource = dio_scene_find_resource (scene, link->broken ? NULL : target);
  if (DIO_HANDLE_IS_SET (resource))
    link->instance = resource.slot;
  if (!link->broken && target->role == DIO_ROLE_ENTITY)
    link->template = target;
}

static void resolve_in_tree (const Binder *self, guint32 owner, const DioReferenceKind *kind,
                             gboolean authored, DioResolvedLink *link) {
  const DioScene *scene = self->scene;
  gboolean is_loose = FALSE;
  const guint32 slot =
      dio_scene_walk_link (scene, owner, kind->kind, link->text, authored, &is_loose);
  if (is_loose && !scene->playing && !scene->diverged && authored)
    g_hash_table_add (scene->loose, GUINT_TO_POINTER (self->slot));
  link->broken = slot == DIO_NO_SLOT ||
                 (kind->kind == DIO_KIND_COMPONENT &&
                  !dio_link_accepts (kind->kind, kind->target_type,
                                     dio_scene_instance_at (scene, slot)->record.object));
  if (!link->broken)
    *(kind->kind == DIO_KIND_ENTITY ? &link->entity : &link->instance) = slot;
}

static void resolve_in_templates (Binder *self, guint32 owner, const DioReferenceKind *kind,
                                  DioResolvedLink *link) {
  DioScene *scene = self->scene;
  if (self->place == NULL)
    self->place = dio_scene_get_place (scene, owner);
  g_autoptr (DioPlace) reached = NULL;
  const DioObject *target = dio_link_resolve_fitting (
      scene->document, self->place, kind->kind, kind->target_type, link->text, &reached, NULL);
  link->broken = target == NULL;
  if (reached == NULL)
    return;
  const guint32 entity = dio_scene_follow_place (scene, dio_scene_get_origin (scene), reached);
  if (kind->kind == DIO_KIND_ENTITY)
    link->entity = entity;
  else
    link->instance = dio_scene_find_sibling (scene, entity, target);
}

static gboolean is_driven (const Binder *self, const DioResolvedLink *link) {
  const DioInstanceRecord *instance = dio_scene_instance_at (self->scene, self->slot);
  return dio_record_has_driven (instance) &&
         dio_scene_is_driven (self->scene, instance, link->path);
}

static void resolve (Binder *self, const DioReferenceKind *kind, DioResolvedLink *link) {
  const DioScene *scene = self->scene;
  const guint32 owner = dio_scene_instance_at (scene, self->slot)->entity;
  const gboolean authored = !self->given && !is_driven (self, link);
  if (kind->kind == DIO_KIND_RESOURCE)
    resolve_resource (scene, kind->target_type, link);
  else if (owner != DIO_NO_SLOT &&
           (scene->diverged || !authored || dio_scene_entity_at (scene, owner)->birth != 0))
    resolve_in_tree (self, owner, kind, authored, link);
  else
    resolve_in_templates (self, owner, kind, link);
}

static gboolean has_target (const DioResolvedLink *link) {
  return link->instance != DIO_NO_SLOT || link->entity != DIO_NO_SLOT ||
         dio_object_is_alive (link->template);
}

static gboolean keep_target (const Binder *self, DioResolvedLink *link) {
  if (self->after_edit
          ? !is_driven (self, link)
          : self->changed != NULL && dio_property_path_contains (self->changed, link->path))
    return FALSE;
  const DioInstanceRecord *instance = dio_scene_instance_at (self->scene, self->slot);
  for (guint i = 0; i < instance->n_links; i++) {
    const DioResolvedLink *old = &instance->links[(self->length + i) % instance->n_links];
    if (!g_str_equal (old->path, link->path))
      continue;
    if (self->after_edit && !has_target (old)) {
      /* An ID still means the same, but a path may have come to reach another instance. */
      link->broken = TRUE;
      return link->kind != DIO_KIND_RESOURCE;
    }
    link->instance = old->instance;
    link->entity = old->entity;
    link->template = old->template;
    link->broken = old->broken;
    return TRUE;
  }
  return FALSE;
}

static void add_link (const DioData *owner, const DioReference *reference, const char *path,
                      gpointer data) {
  Binder *self = data;
  const DioReferenceKind kind =
      dio_data_classify_reference (self->scene->document, owner, reference);
  if (!DIO_KIND_IS_LINK (kind.kind) || dio_reference_kind_is_text (&kind))
    return;
  DioResolvedLink link = { .text = reference->text,
                           .path = path == reference->path ? (char *) path : g_strdup (path),
                           .owns_path = path != reference->path,
                           .owner = self->slot,
                           .instance = DIO_NO_SLOT,
                           .entity = DIO_NO_SLOT,
                           .kind = kind.kind,
                           .weak = reference->property != NULL &&
                                   (reference->property->flags & DIO_PROPERTY_WEAK) != 0 };
  if (!keep_target (self, &link))
    resolve (self, &kind, &link);
  if (self->length == self->capacity) {
    self->capacity = MAX (self->capacity * 2, owner->n_references);
    self->links = g_renew (DioResolvedLink, self->links, self->capacity);
  }
  self->links[self->length++] = link;
}

static Binder find_links (Binder self, const DioData *data) {
  dio_data_foreach_reference (data, add_link, &self);
  g_clear_pointer (&self.place, dio_place_free);
  return self;
}

static void free_paths (DioResolvedLink *links, guint length) {
  for (guint i = 0; i < length; i++)
    if (links[i].owns_path)
      g_free (links[i].path);
}

static void drop_found (const Binder *found) {
  free_paths (found->links, found->length);
  g_free (found->links);
}

/* NULL unless it is shared. */
static DioSharedLinks *get_shared (const DioResolvedLink *link) {
  return link->shared
             ? (DioSharedLinks *) ((char *) (link - link->owner) - offsetof (DioSharedLinks, links))
             : NULL;
}

guint32 dio_resolved_link_get_next_owner (const DioScene *scene, const DioResolvedLink *link,
                                          guint32 previous) {
  const DioSharedLinks *shared = get_shared (link);
  if (shared == NULL)
    return previous == DIO_NO_SLOT ? link->owner : DIO_NO_SLOT;
  guint32 slot = previous == DIO_NO_SLOT ? dio_scene_get_first_of (scene, shared->object)
                                         : dio_scene_instance_at (scene, previous)->record.next;
  while (slot != DIO_NO_SLOT && dio_scene_instance_at (scene, slot)->links != shared->links)
    slot = dio_scene_instance_at (scene, slot)->record.next;
  return slot;
}

static DioRecord *get_target (const DioScene *scene, const DioResolvedLink *link) {
  if (link->instance != DIO_NO_SLOT)
    return &dio_scene_instance_at (scene, link->instance)->record;
  return link->entity != DIO_NO_SLOT ? &dio_scene_entity_at (scene, link->entity)->record : NULL;
}

static void tie (const DioScene *scene, DioResolvedLink *link) {
  DioRecord *target = get_target (scene, link);
  if (target == NULL)
    return;
  link->next = target->incoming;
  if (link->next != NULL)
    link->next->previous = link;
  target->incoming = link;
}

static void cut (const DioScene *scene, DioResolvedLink *link) {
  DioRecord *target = get_target (scene, link);
  if (target == NULL)
    return;
  *(link->previous != NULL ? &link->previous->next : &target->incoming) = link->next;
  if (link->next != NULL)
    link->next->previous = link->previous;
  link->instance = link->entity = DIO_NO_SLOT;
}

void dio_scene_unbind (DioScene *scene, guint32 slot) {
  DioInstanceRecord *instance = dio_scene_instance_at (scene, slot);
  DioResolvedLink *links = g_steal_pointer (&instance->links);
  const guint length = instance->n_links;
  instance->n_links = 0;
  DioSharedLinks *shared = length > 0 ? get_shared (links) : NULL;
  if (length == 0 || (shared != NULL && --shared->n_users > 0))
    return;
  for (guint i = 0; i < length; i++)
    cut (scene, &links[i]);
  free_paths (links, length);
  DioFamily *family = shared != NULL ? dio_scene_find_family (scene, shared->object) : NULL;
  if (family != NULL && family->links == shared)
    family->links = NULL;
  g_free (shared != NULL ? (gpointer) shared : links);
}

static gboolean reach_the_same (const DioResolvedLink *old, guint n_old,
                                const DioResolvedLink *links, guint length) {
  for (guint i = 0; i < MIN (n_old, length); i++)
    if (old[i].text != links[i].text || old[i].instance != links[i].instance ||
        old[i].entity != links[i].entity || old[i].template != links[i].template)
      return FALSE;
  return n_old == length;
}

/* Once for each link of a template, since its target may simply have been killed. */
static void complain (DioScene *scene, const DioResolvedLink *link) {
  const DioData *data = dio_scene_instance_at (scene, link->owner)->data;
  if (data->type != NULL &&
      g_hash_table_add (scene->complained, g_strjoin ("/", data->id, link->path, NULL)))
    dio_instance_log (scene, dio_scene_instance_handle (scene, link->owner), DIO_LOG_WARNING,
                      _ ("the link “%s” does not resolve from where its entity was spawned"),
                      link->text);
}

static void attach (const Binder *found) {
  DioScene *scene = found->scene;
  DioInstanceRecord *instance = dio_scene_instance_at (scene, found->slot);
  dio_scene_unbind (scene, found->slot);
  instance->n_links = found->length;
  instance->links = found->links;
  for (guint i = 0; i < found->length; i++) {
    DioResolvedLink *link = &found->links[i];
    if (link->broken)
      dio_scene_suspect (scene, found->slot);
    if (link->broken && scene->playing && instance->entity != DIO_NO_SLOT &&
        dio_scene_entity_at (scene, instance->entity)->birth != 0)
      complain (scene, link);
    tie (scene, link);
  }
}

static gboolean can_share (const Binder *found) {
  for (guint i = 0; i < found->length; i++)
    if (found->links[i].kind != DIO_KIND_RESOURCE || found->links[i].broken)
      return FALSE;
  return found->length > 0;
}

/* Takes what was found. The links have no user yet, unless the family had the same. */
static void share (DioFamily *family, const Binder *found) {
  const DioData *data = family->object->data;
  DioSharedLinks *shared = family->links;
  if (shared != NULL && shared->data == data &&
      reach_the_same (shared->links, shared->length, found->links, found->length)) {
    drop_found (found);
  } else {
    shared = family->links = g_malloc (sizeof *shared + found->length * sizeof (DioResolvedLink));
    *shared = (DioSharedLinks){ family->object, data, .length = found->length };
    for (guint i = 0; i < found->length; i++) {
      shared->links[i] = found->links[i];
      shared->links[i].shared = TRUE;
      shared->links[i].owner = i;
      tie (found->scene, &shared->links[i]);
    }
    g_free (found->links);
  }
  shared->epoch = found->scene->epoch;
}

static void join (DioScene *scene, guint32 slot, DioSharedLinks *shared) {
  DioInstanceRecord *instance = dio_scene_instance_at (scene, slot);
  shared->n_users++;
  if (!reach_the_same (instance->links, instance->n_links, shared->links, shared->length))
    dio_scene_finish (scene, slot);
  dio_scene_unbind (scene, slot);
  instance->links = shared->links;
  instance->n_links = shared->length;
}

void dio_scene_bind (DioScene *scene, guint32 slot) {
  const DioInstanceRecord *instance = dio_scene_instance_at (scene, slot);
  const DioData *data = instance->data;
  if (data->n_references + data->n_embedded + instance->n_links == 0)
    return;
  const DioObject *object = instance->record.object;
  DioFamily *family = data == object->data ? dio_scene_find_family (scene, object) : NULL;
  if (family == NULL || family->links == NULL || family->links->epoch != scene->epoch ||
      family->links->data != data) {
    const Binder found = find_links ((Binder){ scene, slot, .after_edit = TRUE }, data);
    if (family == NULL || family->length == 1 || !can_share (&found)) {
      if (!reach_the_same (instance->links, instance->n_links, found.links, found.length))
        dio_scene_finish (scene, slot);
      attach (&found);
      return;
    }
    share (family, &found);
  }
  join (scene, slot, family->links);
}

void dio_scene_rebind_loose (DioScene *scene) {
  if (g_hash_table_size (scene->loose) == 0)
    return;
  DIO_KEY_FOREACH (slot, scene->loose)
    if (!scene->playing && !scene->diverged &&
        dio_scene_instance_at (scene, GPOINTER_TO_UINT (slot))->record.object != NULL)
      dio_scene_doubt_instance (scene, GPOINTER_TO_UINT (slot));
  g_hash_table_remove_all (scene->loose);
  dio_scene_refresh (scene);
}

void dio_scene_rebind (DioScene *scene, guint32 slot, const DioData *data, const char *property) {
  const Binder found = find_links ((Binder){ scene, slot, .changed = property }, data);
  attach (&found);
}

gboolean dio_scene_bind_given (DioScene *scene, guint32 slot, const DioData *data,
                               const char *property, GError **error) {
  const Binder found =
      find_links ((Binder){ scene, slot, .changed = property, .given = TRUE }, data);
  for (guint i = 0; i < found.length; i++) {
    const DioResolvedLink *link = &found.links[i];
    if (!link->broken || data->type == NULL || !dio_property_path_contains (property, link->path))
      continue;
    g_set_error (error, DIO_ERROR, DIO_ERROR_NOT_FOUND,
                 _ ("%s, %s: the link “%s” reaches nothing that fits"), data->id, link->path,
                 link->text);
    drop_found (&found);
    return FALSE;
  }
  attach (&found);
  return TRUE;
}

void dio_scene_cut_incoming (DioScene *scene, DioRecord *target) {
  while (target->incoming != NULL) {
    DioResolvedLink *link = target->incoming;
    DIO_OWNER_FOREACH (owner, scene, link) {
      if (!scene->sparing || dio_scene_instance_at (scene, owner)->doomed)
        dio_scene_finish (scene, owner);
      if (!scene->sparing)
        dio_scene_doubt_instance (scene, owner);
    }
    if (link->shared)
      get_shared (link)->epoch = 0;
    cut (scene, link);
  }
}
