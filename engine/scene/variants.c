/* Gives instances their data. Those that the same overrides reach share one decoded copy. */
#include "scene/scene-private.h"
#include "types/value-private.h"

/* Where one override set leads from its holder's entity. */
typedef struct {
  DioPlace *place;
  DioObject *component;
} Route;

/* What the instances of one refresh have in common. */
typedef struct {
  DioScene *scene;
  GHashTable *routes;   /* For each template with overrides, a GArray of Route. */
  GHashTable *values;   /* For each overridden component, its value with defaults. */
  GHashTable *variants; /* For each key, its DioData. */
  GArray *patches;
} Refresh;

static gboolean has_sets (const DioObject *holder) {
  return dio_object_is_alive (holder) && dio_holder_get_sets (holder, FALSE)->length > 0;
}

void dio_scene_doubt_overrides (DioScene *scene, guint32 slot) {
  DioEntityRecord *entity = dio_scene_entity_at (scene, slot);
  if (entity->overrides_stale ||
      (entity->patched == NULL && !has_sets (entity->record.object) && !has_sets (entity->entry)))
    return;
  entity->overrides_stale = TRUE;
  g_array_append_val (scene->stale_holders, slot);
}

void dio_scene_doubt_instance (DioScene *scene, guint32 slot) {
  DioInstanceRecord *instance = dio_scene_instance_at (scene, slot);
  if (!instance->stale)
    g_array_append_val (scene->stale_instances, slot);
  instance->stale = TRUE;
}

static void clear_route (gpointer route) {
  dio_place_free (((Route *) route)->place);
}

static GArray *find_routes (const DioObject *holder) {
  GArray *routes = g_array_new (FALSE, TRUE, sizeof (Route));
  g_array_set_clear_func (routes, clear_route);
  g_array_set_size (routes, dio_holder_get_sets (holder, FALSE)->length);
  for (guint i = 0; i < routes->len; i++) {
    Route *route = &g_array_index (routes, Route, i);
    route->component = dio_holder_resolve (holder, dio_holder_get_set (holder, FALSE, i)->target,
                                           &route->place, NULL);
  }
  return routes;
}

/* Keeps them in the order in which they apply. Of one holder's sets, only the first counts. */
static gboolean insert_attachment (const DioScene *scene, GArray *attachments,
                                   DioAttachment added) {
  const guint depth = dio_scene_entity_at (scene, added.entity)->depth * 2 - added.from_entry;
  guint position = 0;
  for (; position < attachments->len; position++) {
    const DioAttachment *other = &g_array_index (attachments, DioAttachment, position);
    const guint other_depth =
        dio_scene_entity_at (scene, other->entity)->depth * 2 - other->from_entry;
    if (other_depth == depth)
      return FALSE;
    if (other_depth < depth)
      break;
  }
  g_array_insert_val (attachments, position, added);
  return TRUE;
}

static void attach (DioScene *scene, guint32 holder, const GArray *routes, gboolean from_entry) {
  DioEntityRecord *entity = dio_scene_entity_at (scene, holder);
  for (guint i = 0; i < routes->len; i++) {
    const Route *route = &g_array_index (routes, Route, i);
    if (route->component == NULL)
      continue;
    const guint32 slot = dio_scene_find_sibling (
        scene, dio_scene_follow_place (scene, holder, route->place), route->component);
    DioInstanceRecord *instance = dio_scene_instance_at (scene, slot);
    if (instance->attachments == NULL)
      instance->attachments = g_array_new (FALSE, FALSE, sizeof (DioAttachment));
    if (!insert_attachment (scene, instance->attachments, (DioAttachment){ holder, i, from_entry }))
      continue;
    if (entity->patched == NULL)
      entity->patched = g_array_new (FALSE, FALSE, sizeof (DioInstance));
    const DioInstance handle = dio_scene_instance_handle (scene, slot);
    g_array_append_val (entity->patched, handle);
    dio_scene_doubt_instance (scene, slot);
  }
}

static void detach (DioScene *scene, guint32 holder) {
  g_autoptr (GArray) patched = g_steal_pointer (&dio_scene_entity_at (scene, holder)->patched);
  for (guint i = 0; patched != NULL && i < patched->len; i++) {
    const DioInstance handle = g_array_index (patched, DioInstance, i);
    const DioInstanceRecord *instance = dio_instance_peek (scene, handle);
    if (instance == NULL)
      continue;
    for (guint j = instance->attachments->len; j-- > 0;)
      if (g_array_index (instance->attachments, DioAttachment, j).entity == holder)
        g_array_remove_index (instance->attachments, j);
    dio_scene_doubt_instance (scene, handle.slot);
  }
}

static void refresh_holder (Refresh *self, guint32 slot) {
  DioEntityRecord *entity = dio_scene_entity_at (self->scene, slot);
  if (!entity->overrides_stale)
    return;
  entity->overrides_stale = FALSE;
  detach (self->scene, slot);
  if (has_sets (entity->record.object)) {
    GArray *routes = g_hash_table_lookup (self->routes, entity->record.object);
    if (routes == NULL)
      g_hash_table_insert (self->routes, entity->record.object,
                           routes = find_routes (entity->record.object));
    attach (self->scene, slot, routes, FALSE);
  }
  if (has_sets (entity->entry)) {
    g_autoptr (GArray) routes = find_routes (entity->entry);
    attach (self->scene, slot, routes, TRUE);
  }
}

/* Fills `self->patches`, and returns a key for the data that they give. */
static guint64 gather_patches (Refresh *self, const DioInstanceRecord *instance) {
  guint64 key = instance->record.object->data->hash;
  if (self->patches->len > 0)
    g_array_set_size (self->patches, 0);
  for (guint i = 0; instance->attachments != NULL && i < instance->attachments->len; i++) {
    const DioAttachment *attachment = &g_array_index (instance->attachments, DioAttachment, i);
    const DioEntityRecord *holder = dio_scene_entity_at (self->scene, attachment->entity);
    dio_holder_append_patches (attachment->from_entry ? holder->entry : holder->record.object,
                               attachment->set, 0, self->patches);
  }
  for (guint i = 0; i < self->patches->len; i++) {
    const DioPatch *patch = &g_array_index (self->patches, DioPatch, i);
    key = dio_hash_number (patch->data->hash, dio_hash_text (patch->path, key));
  }
  return key;
}

static const DioData *find_variant (Refresh *self, DioObject *component, guint64 key) {
  DioData *data = g_hash_table_lookup (self->variants, &key);
  if (data != NULL)
    return data;
  DioValue *original = g_hash_table_lookup (self->values, component);
  if (original == NULL)
    g_hash_table_insert (self->values, component, original = dio_object_read_complete (component));
  g_autoptr (DioValue) value = dio_value_copy (original);
  dio_value_apply_patches (value, component->data->type, (const DioPatch *) self->patches->data,
                           self->patches->len);
  data = dio_data_decode (value, NULL, NULL);
  g_hash_table_insert (self->variants, g_memdup2 (&key, sizeof key), data);
  return data;
}

static void refresh_data (Refresh *self, guint32 slot) {
  DioInstanceRecord *instance = dio_scene_instance_at (self->scene, slot);
  const guint64 key = instance->stale ? gather_patches (self, instance) : 0;
  if (!instance->stale || (instance->data != NULL && instance->variant == key))
    return;
  DioObject *object = instance->record.object;
  dio_scene_finish (self->scene, slot);
  dio_scene_unbind (self->scene, slot);
  g_clear_pointer (&instance->data, dio_data_unref);
  instance->data =
      dio_data_ref (self->patches->len > 0 ? find_variant (self, object, key) : object->data);
  instance->variant = key;
  if (self->patches->len > 0 && instance->data->n_faults + instance->data->n_embedded > 0)
    g_hash_table_add (self->scene->troubled, GUINT_TO_POINTER (slot));
}

void dio_scene_refresh (DioScene *scene) {
  g_autoptr (GHashTable) routes =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  g_autoptr (GHashTable) values =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) dio_value_free);
  g_autoptr (GHashTable) variants =
      g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, (GDestroyNotify) dio_data_unref);
  g_autoptr (GArray) patches = g_array_new (FALSE, FALSE, sizeof (DioPatch));
  Refresh self = { scene, routes, values, variants, patches };
  for (guint i = 0; i < scene->stale_holders->len; i++)
    refresh_holder (&self, g_array_index (scene->stale_holders, guint32, i));
  g_array_set_size (scene->stale_holders, 0);
  for (guint i = 0; i < scene->stale_instances->len; i++) {
    const guint32 slot = g_array_index (scene->stale_instances, guint32, i);
    refresh_data (&self, slot);
    if (dio_scene_instance_at (scene, slot)->stale)
      dio_scene_bind (scene, slot);
    dio_scene_instance_at (scene, slot)->stale = FALSE;
  }
  g_array_set_size (scene->stale_instances, 0);
}
