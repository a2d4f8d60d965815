/* Gives instances their data. Asking each instance which overrides reach it would take a walk to
 * the root, so each holder instead *attaches* its sets to the instances that they reach. The
 * patches of an instance's attachments hash to a key, and instances with the same key share one
 * decoded *variant*. An edit only *doubts* holders and instances; those whose key is then the same
 * are left running. */
#include "scene/scene-private.h"
#include "structure/references-private.h"
#include "types/value-private.h"

/* Where one override set leads from its holder's entity. */
typedef struct {
  DioPlace *place;
  DioObject *component;
} Route;

/* What instances have in common, for as long as the document stays the same. */
struct DioVariants {
  DioScene *scene;
  GHashTable *routes;   /* For each template with overrides, a GArray of Route. */
  GHashTable *values;   /* For each overridden component, its value with defaults. */
  GHashTable *variants; /* For each key, its DioData. */
  GArray *patches;
};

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
    route->component = dio_holder_follow_set (holder, i, &route->place);
  }
  return routes;
}

static void attach (DioScene *scene, guint32 holder, const GArray *routes, gboolean from_entry) {
  DioEntityRecord *entity = dio_scene_entity_at (scene, holder);
  for (guint i = 0; i < routes->len; i++) {
    const Route *route = &g_array_index (routes, Route, i);
    if (route->component == NULL)
      continue;
    const guint32 slot = dio_scene_find_sibling (
        scene, dio_scene_follow_place (scene, holder, route->place), route->component);
    if (slot == DIO_NO_SLOT)
      continue;
    DioInstanceRecord *instance = dio_scene_instance_at (scene, slot);
    if (instance->attachments == NULL)
      instance->attachments = g_array_new (FALSE, FALSE, sizeof (DioAttachment));
    const DioAttachment attachment = { holder, entity->depth, i, from_entry };
    g_array_append_val (instance->attachments, attachment);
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

static void refresh_holder (DioVariants *self, guint32 slot) {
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

static void list_patches (const DioScene *scene, const DioInstanceRecord *instance,
                          GArray *patches) {
  for (guint i = 0; instance->attachments != NULL && i < instance->attachments->len; i++) {
    const DioAttachment *attachment = &g_array_index (instance->attachments, DioAttachment, i);
    const DioEntityRecord *holder = dio_scene_entity_at (scene, attachment->entity);
    dio_holder_add_patches (attachment->from_entry ? holder->entry : holder->record.object,
                            attachment->set, attachment->level, patches);
  }
}

DioValue *dio_scene_read_variant (const DioScene *scene, const DioInstanceRecord *instance) {
  const DioObject *object = instance->record.object;
  if (!dio_object_is_alive (object))
    return dio_value_complete (dio_type_new_value (object->data->type, object->data->id),
                               object->data);
  g_autoptr (GArray) patches = g_array_new (FALSE, FALSE, sizeof (DioPatch));
  list_patches (scene, instance, patches);
  return dio_value_apply_patches (dio_object_read_complete (object), object->data, patches);
}

/* Fills `self->patches`, and returns a key for the data that they give. */
static guint64 gather_patches (DioVariants *self, const DioInstanceRecord *instance) {
  guint64 key = instance->record.object->data->hash;
  if (self->patches->len > 0)
    g_array_set_size (self->patches, 0);
  list_patches (self->scene, instance, self->patches);
  DIO_ARRAY_FOREACH (const DioPatch, patch, self->patches)
    key = dio_hash_number (patch->data->hash, dio_hash_text (patch->path, key));
  return key;
}

static const DioData *find_variant (DioVariants *self, DioObject *component, guint64 key) {
  DioData *data = g_hash_table_lookup (self->variants, &key);
  if (data != NULL)
    return data;
  DioValue *original = g_hash_table_lookup (self->values, component);
  if (original == NULL)
    g_hash_table_insert (self->values, component, original = dio_object_read_complete (component));
  g_autoptr (DioValue) value =
      dio_value_apply_patches (dio_value_copy (original), component->data, self->patches);
  data = dio_data_decode (component->data->types, value, NULL);
  g_hash_table_insert (self->variants, g_memdup2 (&key, sizeof key), data);
  return data;
}

/* Settings are lost with the old value, so the maker that gave them has to try again. */
static void drop_value (DioScene *scene, DioInstanceRecord *instance) {
  if (instance->extra == NULL)
    return;
  g_autoptr (DioValue) before = g_steal_pointer (&instance->extra->value);
  dio_scene_follow_items (scene, instance, before);
  if (!instance->extra->has_settings)
    return;
  instance->extra->has_settings = FALSE;
  for (guint32 slot = instance->entity; slot != DIO_NO_SLOT && slot != DIO_ROOT_SLOT;
       slot = dio_scene_entity_at (scene, slot)->parent) {
    const DioInstance maker = dio_entity_get_maker (scene, dio_scene_entity_handle (scene, slot));
    if (dio_instance_is_alive (scene, maker))
      dio_scene_finish (scene, maker.slot);
  }
}

/* Their links may be weak, but `init` has checked their paths against the instance's old value. */
static void finish_path_owners (DioScene *scene, const DioInstanceRecord *instance) {
  for (const DioResolvedLink *link = instance->record.incoming; link != NULL; link = link->next)
    DIO_OWNER_FOREACH (owner, scene, link)
      if (link->weak &&
          dio_data_declares (dio_scene_instance_at (scene, owner)->data, DIO_PROPERTY_PATH))
        dio_scene_finish (scene, owner);
}

static void refresh_data (DioVariants *self, guint32 slot) {
  DioInstanceRecord *instance = dio_scene_instance_at (self->scene, slot);
  const guint64 key = instance->stale ? gather_patches (self, instance) : 0;
  if (!instance->stale || (instance->data != NULL && instance->variant == key))
    return;
  DioObject *object = instance->record.object;
  finish_path_owners (self->scene, instance);
  dio_scene_finish (self->scene, slot);
  drop_value (self->scene, instance);
  const DioData *data = self->patches->len > 0 ? find_variant (self, object, key) : object->data;
  if (dio_record_has_driven (instance)) {
    /* The old links stay until it is bound, so that driven ones can keep their targets. */
    dio_scene_drive_anew (self->scene, instance, data);
  } else {
    dio_scene_unbind (self->scene, slot);
    g_clear_pointer (&instance->data, dio_data_unref);
    instance->data = dio_data_ref (data);
  }
  instance->variant = key;
  if (self->patches->len > 0 && instance->data->n_faults + instance->data->n_embedded > 0)
    dio_scene_suspect (self->scene, slot);
}

void dio_scene_forget_variants (DioScene *scene) {
  scene->epoch = MAX (scene->epoch + 1, 1);
  g_hash_table_remove_all (scene->located);
  g_autofree DioVariants *self = g_steal_pointer (&scene->variants);
  if (self == NULL)
    return;
  g_hash_table_unref (self->routes);
  g_hash_table_unref (self->values);
  g_hash_table_unref (self->variants);
  g_array_unref (self->patches);
}

static DioVariants *new_variants (DioScene *scene) {
  DioVariants *self = g_new (DioVariants, 1);
  *self = (DioVariants){
    scene, g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref),
    g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) dio_value_free),
    g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, (GDestroyNotify) dio_data_unref),
    g_array_new (FALSE, FALSE, sizeof (DioPatch))
  };
  return self;
}

void dio_scene_refresh (DioScene *scene) {
  if (scene->variants == NULL)
    scene->variants = new_variants (scene);
  DioVariants *self = scene->variants;
  for (guint i = 0; i < scene->stale_holders->len; i++)
    refresh_holder (self, g_array_index (scene->stale_holders, guint32, i));
  g_array_set_size (scene->stale_holders, 0);
  for (guint i = 0; i < scene->stale_instances->len; i++) {
    const guint32 slot = g_array_index (scene->stale_instances, guint32, i);
    refresh_data (self, slot);
    if (dio_scene_instance_at (scene, slot)->stale)
      dio_scene_bind (scene, slot);
    dio_scene_instance_at (scene, slot)->stale = FALSE;
  }
  g_array_set_size (scene->stale_instances, 0);
}
