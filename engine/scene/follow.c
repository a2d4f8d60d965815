/* Follows the document: works out from each change which instances it can have reached.
 *
 * First the tree is made what the changed templates say. Then every instance is *doubted* whose own
 * object changed, or that refers to an ID that changed or to a template that gained, lost or moved
 * an instance. Doubting too many is safe, since one whose data and link targets turn out the same
 * is left running. */
#include "scene/scene-private.h"

typedef struct {
  DioScene *scene;
  GHashTable *templates; /* Entities whose instances may need other components or children. */
  gboolean root_changed;
} Follower;

static DioObject *find_scene_object (const DioScene *scene) {
  if (scene->wanted != NULL)
    return dio_object_is_alive (scene->wanted) ? scene->wanted : NULL;
  g_autoptr (GPtrArray) scenes = dio_document_list_scenes (scene->document);
  return scenes->len > 0 ? scenes->pdata[0] : NULL;
}

static gboolean is_over_limit (const DioObject *object) {
  return object != NULL && !dio_template_check_limits (object, NULL);
}

void dio_scene_clear (DioScene *scene) {
  /* Against the order of `init`. Resources follow as they are removed. */
  scene->n_frozen++;
  guint n_types = 0;
  const DioType *const *types = dio_scene_list_types (scene, &n_types);
  for (guint i = scene->playing ? n_types : 0; i-- > 0;) {
    const DioPool *pool = dio_scene_peek_pool (scene, types[i]);
    for (guint row = types[i]->role == DIO_ROLE_COMPONENT ? pool->length : 0; row-- > 0;)
      dio_scene_stop_instance (scene, pool->instances[row].slot);
  }
  for (guint i = n_types; i-- > 0;) {
    const DioPool *pool = dio_scene_peek_pool (scene, types[i]);
    while (types[i]->role == DIO_ROLE_COMPONENT && pool->length > 0)
      dio_scene_finish (scene, pool->instances[pool->length - 1].slot);
  }
  dio_scene_remove_children (scene, DIO_ROOT_SLOT);
  for (guint32 slot = 0; slot < scene->instances.length; slot++)
    if (dio_scene_instance_at (scene, slot)->record.object != NULL)
      dio_scene_remove_instance (scene, slot);
  scene->n_frozen--;
  g_array_set_size (scene->pending, 0);
  dio_requests_drop (scene->requests);
  dio_scene_forget_patching (scene);
  scene->diverged = FALSE;
  g_clear_pointer (&scene->object, dio_object_unref);
}

/* With some to spare, for resources and the first edits: untouched memory costs nothing. */
static void reserve (DioSlots *slots, guint32 n_expected) {
  dio_slots_reserve (slots, n_expected + n_expected / 8 + DIO_BLOCK_SLOTS);
}

static void make_room (DioScene *scene, const DioOutline *outline) {
  reserve (&scene->entities, outline->size);
  reserve (&scene->instances, outline->n_components);
  dio_transforms_reserve (&scene->transforms, scene->entities.capacity);
}

void dio_scene_rebuild (DioScene *scene) {
  dio_scene_clear (scene);
  DioObject *object = find_scene_object (scene);
  scene->object = object != NULL ? dio_object_ref (object) : NULL;
  scene->over_limit = is_over_limit (object);
  if (object != NULL && !scene->over_limit)
    make_room (scene, dio_template_get_outline (object));
  scene->had_loops = dio_document_count_loops (scene->document) > 0;
  scene->loop_serial = dio_document_get_structure (scene->document)->loop_serial;
  scene->base_serial = dio_document_get_structure (scene->document)->base_serial;
  g_autoptr (GPtrArray) resources = dio_document_list_resources (scene->document);
  for (guint i = 0; i < resources->len; i++)
    dio_scene_add_instance (scene, resources->pdata[i], DIO_NO_SLOT);
  dio_scene_reconcile (scene, DIO_ROOT_SLOT, NULL);
  dio_scene_refresh (scene);
  dio_scene_forget_patching (scene);
}

static guint32 find_entry_instance (const DioScene *scene, const DioObject *entry) {
  if (scene->object == NULL || dio_object_get_owner (entry) != scene->object)
    return DIO_NO_SLOT;
  const DioEntityRecord *root = dio_scene_entity_at (scene, DIO_ROOT_SLOT);
  const guint position = dio_node_get_position (entry->node);
  return position < root->n_authored ? root->children[position] : DIO_NO_SLOT;
}

static void doubt_outline (Follower *self, DioObject *object) {
  if (object->role == DIO_ROLE_ENTITY)
    g_hash_table_add (self->templates, object);
  if (object->role == DIO_ROLE_ENTRY && !self->root_changed &&
      dio_object_get_owner (object) == self->scene->object) {
    const guint32 slot = find_entry_instance (self->scene, object);
    self->root_changed =
        slot == DIO_NO_SLOT ||
        dio_scene_entity_at (self->scene, slot)->record.object != dio_holder_get_entity (object);
  }
  self->root_changed |= object == self->scene->object;
}

static void reconcile (Follower *self, guint32 slot, GHashTable *reshaped) {
  if (dio_scene_reconcile (self->scene, slot, reshaped))
    dio_scene_note_reshaped (self->scene, slot);
}

static void reconcile_templates (Follower *self, GHashTable *reshaped) {
  DIO_KEY_FOREACH (template, self->templates) {
    /* An edit may have turned a child into its old parent's parent, so the family can change. */
    g_autoptr (GArray) entities = dio_scene_list_entities (self->scene, template);
    DIO_ARRAY_FOREACH (const DioEntity, entity, entities)
      if (dio_entity_is_alive (self->scene, *entity))
        reconcile (self, entity->slot, reshaped);
  }
}

static void doubt_holders (DioScene *scene, const DioObject *entity) {
  g_autoptr (GPtrArray) family = dio_template_list_family (entity);
  DIO_POINTER_FOREACH (const DioObject, member, family)
    for (guint32 slot = dio_scene_get_first_of (scene, member); slot != DIO_NO_SLOT;
         slot = dio_scene_entity_at (scene, slot)->record.next)
      dio_scene_doubt_overrides (scene, slot);
}

/* Doubts every instance in which the object's text takes effect. */
static void doubt_instances (DioScene *scene, const DioObject *object) {
  for (; object != NULL; object = object->holder) {
    if (object->role == DIO_ROLE_ENTRY && find_entry_instance (scene, object) != DIO_NO_SLOT)
      dio_scene_doubt_overrides (scene, find_entry_instance (scene, object));
    if (object->role == DIO_ROLE_ENTITY)
      doubt_holders (scene, object);
    else
      for (guint32 slot = dio_scene_get_first_of (scene, object); slot != DIO_NO_SLOT;
           slot = dio_scene_instance_at (scene, slot)->record.next)
        dio_scene_doubt_instance (scene, slot);
    /* A component may also lie inside an object of an unknown type, whose links it then is part of.
     */
    if (object->role == DIO_ROLE_COMPONENT && object->holder != NULL &&
        object->holder->role == DIO_ROLE_ENTITY)
      break;
  }
}

typedef enum {
  REACH_BARE_LINKS,
  REACH_LINKS,
  REACH_LINKS_AND_OVERRIDES,
} Reach;

static void doubt_referrers (DioScene *scene, const char *id, Reach reach) {
  const DioReferrerRank last =
      reach == REACH_LINKS_AND_OVERRIDES ? DIO_REFERRER_ENTRY : DIO_REFERRER_LINK;
  DIO_REFERRER_FOREACH_UP_TO (referrer, scene->document, id, last)
    if (reach != REACH_BARE_LINKS || dio_data_has_reference (referrer->object->data, id))
      doubt_instances (scene, referrer->object);
}

/* An instance of a variant is one of its bases too. `done` holds those that have been seen to. */
static void doubt_referrers_of_layers (DioScene *scene, const DioObject *object, Reach reach,
                                       GHashTable *done) {
  for (; object != NULL && g_hash_table_add (done, (gpointer) object);
       object = dio_document_find_base (scene->document, object))
    doubt_referrers (scene, object->data->id, reach);
}

static void doubt_referrers_of_all (DioScene *scene, GHashTable *objects, Reach reach) {
  g_autoptr (GHashTable) done = g_hash_table_new (NULL, NULL);
  DIO_KEY_FOREACH (object, objects)
    doubt_referrers_of_layers (scene, object, reach, done);
}

static void follow_resources (DioScene *scene, const DioChange *change) {
  DIO_POINTER_FOREACH (const DioObject, object, change->removed)
    if (object->role == DIO_ROLE_RESOURCE && dio_scene_get_first_of (scene, object) != DIO_NO_SLOT)
      dio_scene_remove_instance (scene, dio_scene_get_first_of (scene, object));
  for (guint i = 0; i < change->added->len; i++)
    if (dio_object_get_role (change->added->pdata[i]) == DIO_ROLE_RESOURCE)
      dio_scene_add_instance (scene, change->added->pdata[i], DIO_NO_SLOT);
}

static void remove_spawned_of_deleted (DioScene *scene, const DioChange *change) {
  for (guint i = 0; scene->n_spawned > 0 && i < change->removed->len; i++) {
    g_autoptr (GArray) entities = dio_scene_list_entities (scene, change->removed->pdata[i]);
    DIO_ARRAY_FOREACH (const DioEntity, handle, entities) {
      const DioEntityRecord *entity = dio_entity_peek (scene, *handle);
      if (entity == NULL || entity->authored_position != DIO_NO_SLOT)
        continue;
      dio_scene_take_child (scene, handle->slot);
      dio_scene_remove_entity (scene, handle->slot);
    }
  }
  dio_scene_close_holes (scene);
}

static void follow_hierarchy (Follower *self, const DioFullChange *full) {
  DioScene *scene = self->scene;
  const GPtrArray *changed = full->change.changed;
  for (guint i = 0; i < changed->len; i++)
    doubt_outline (self, changed->pdata[i]);
  DIO_KEY_FOREACH (id, full->ids)
    DIO_REFERRER_FOREACH (referrer, scene->document, id)
      doubt_outline (self, referrer->object);

  /* Overrides never lead through the root, so only links care how its children change. */
  g_autoptr (GHashTable) entries =
      g_hash_table_new_full (NULL, NULL, (GDestroyNotify) dio_object_unref, NULL);
  g_autoptr (GHashTable) children =
      g_hash_table_new_full (NULL, NULL, (GDestroyNotify) dio_object_unref, NULL);
  if (self->root_changed)
    reconcile (self, DIO_ROOT_SLOT, entries);
  reconcile_templates (self, children);
  doubt_referrers_of_all (scene, entries, REACH_LINKS);
  doubt_referrers_of_all (scene, children, REACH_LINKS_AND_OVERRIDES);
}

static void follow_change (Follower *self, const DioFullChange *full) {
  DioScene *scene = self->scene;
  g_autoptr (GPtrArray) recounted =
      g_ptr_array_new_with_free_func ((GDestroyNotify) dio_object_unref);
  scene->recounted = recounted;
  remove_spawned_of_deleted (scene, &full->change);
  follow_hierarchy (self, full);
  follow_resources (scene, &full->change);
  scene->recounted = NULL;
  g_autoptr (GHashTable) done = g_hash_table_new (NULL, NULL);
  DIO_POINTER_FOREACH (const DioObject, object, recounted) {
    g_array_index (scene->families, DioFamily, object->index).recounted = FALSE;
    doubt_referrers_of_layers (scene, object, REACH_BARE_LINKS, done);
  }
  for (guint i = 0; i < full->change.changed->len; i++)
    doubt_instances (scene, full->change.changed->pdata[i]);
  DIO_KEY_FOREACH (id, full->ids)
    doubt_referrers (scene, id, REACH_LINKS_AND_OVERRIDES);
  for (guint32 slot = 0; full->change.everything && slot < scene->instances.length; slot++) {
    if (dio_scene_instance_at (scene, slot)->record.object != NULL) {
      dio_scene_finish (scene, slot);
      dio_scene_doubt_instance (scene, slot);
    }
  }
  dio_scene_doubt_driven_links (scene);
  dio_scene_refresh (scene);
}

static gboolean has_only_resources (const GPtrArray *objects) {
  DIO_POINTER_FOREACH (const DioObject, object, objects)
    if (object->role != DIO_ROLE_RESOURCE && object->role != DIO_ROLE_VALUE)
      return FALSE;
  return TRUE;
}

/* The text is what it was, so even a scene that has diverged plays on, unless an object has come to
 * have another role. */
static void follow_modules (DioScene *scene, const DioChange *change) {
  const gboolean reset = !has_only_resources (change->added) ||
                         !has_only_resources (change->removed) ||
                         is_over_limit (scene->object) != scene->over_limit;
  scene->n_busy++;
  dio_scene_close_holes (scene);
  dio_scene_forget_patching (scene);
  if (reset)
    dio_scene_clear (scene);
  else
    follow_resources (scene, change);
  dio_scene_follow_code (scene);
  if (reset)
    dio_scene_rebuild (scene);
  scene->base_serial = dio_document_get_structure (scene->document)->base_serial;
  scene->n_busy--;
  scene->has_news = TRUE;
  dio_scene_settle (scene, reset);
}

void dio_scene_follow (DioDocument *document, const DioChange *change, gpointer data) {
  DioScene *scene = data;
  if (document->replaced_code != NULL) {
    follow_modules (scene, change);
    return;
  }
  const DioObject *object = find_scene_object (scene);
  /* Which children loop depends on the whole file, and such files are rare. */
  const gboolean has_loops = dio_document_count_loops (document) > 0;
  const gboolean loops_changed =
      (has_loops || scene->had_loops) &&
      dio_document_get_structure (document)->loop_serial != scene->loop_serial;
  const gboolean reset = object != scene->object || is_over_limit (object) != scene->over_limit ||
                         loops_changed || scene->diverged ||
                         dio_document_get_structure (document)->base_serial != scene->base_serial;
  scene->n_busy++;
  dio_scene_close_holes (scene);
  dio_scene_forget_patching (scene);
  if (reset) {
    dio_scene_rebuild (scene);
  } else {
    g_autoptr (GHashTable) templates = g_hash_table_new (NULL, NULL);
    follow_change (&(Follower){ scene, templates }, (const DioFullChange *) change);
  }
  scene->n_busy--;
  scene->has_news = TRUE;
  dio_scene_settle (scene, reset);
}

static void reload (DioScene *scene, const DioRequest *request) {
  if (!dio_instance_is_alive (scene, request->instance))
    return;
  scene->sparing = scene->playing;
  dio_scene_finish (scene, request->instance.slot);
  scene->sparing = FALSE;
  scene->has_news = TRUE;
}

void dio_instance_reload (DioScene *scene, DioInstance instance) {
  dio_scene_request (scene, &(DioRequest){ reload, .instance = instance });
}
