/* Adding entities and components at run time. Their records are made at once, since no hook holds
 * one; their states wait, since a hook may be walking the pool. */
#include "scene/scene-private.h"
#include "types/memory-internal.h"
#include "types/type-private.h"

#include <glib/gi18n-lib.h>

/* A call's arguments, kept for when records can be made again. */
typedef struct {
  const char *name; /* Of the template or the type. */
  DioSpawn spawn;
  DioPose pose;
  GPtrArray *memory, *values;
} Order;

static const char *keep_text (Order *order, const char *text) {
  char *copy = g_strdup (text);
  g_ptr_array_add (order->memory, copy);
  return copy;
}

static Order *new_order (const DioSpawn *spawn) {
  Order *order = g_new0 (Order, 1);
  order->memory = g_ptr_array_new_with_free_func (g_free);
  order->values = g_ptr_array_new_with_free_func ((GDestroyNotify) dio_value_free);
  order->spawn = *spawn;
  order->spawn.name = keep_text (order, spawn->name);
  DioPose *pose = &order->pose;
  if (spawn->position != NULL)
    order->spawn.position = memcpy (pose->translation, spawn->position, sizeof pose->translation);
  if (spawn->rotation != NULL)
    order->spawn.rotation = memcpy (pose->rotation, spawn->rotation, sizeof pose->rotation);
  if (spawn->scale != NULL)
    order->spawn.scale = memcpy (pose->scale, spawn->scale, sizeof pose->scale);
  DioSetting *settings = g_new (DioSetting, spawn->n_settings);
  g_ptr_array_add (order->memory, settings);
  for (guint i = 0; i < spawn->n_settings; i++) {
    const DioSetting *given = &spawn->settings[i];
    settings[i] = (DioSetting){ keep_text (order, given->component),
                                keep_text (order, given->property), dio_value_copy (given->value) };
    g_ptr_array_add (order->values, (gpointer) settings[i].value);
  }
  order->spawn.settings = settings;
  return order;
}

static void free_order (gpointer data) {
  Order *order = data;
  g_ptr_array_unref (order->memory);
  g_ptr_array_unref (order->values);
  g_free (order);
}

static void carry_out (DioScene *scene, const DioRequest *request) {
  const Order *order = request->payload;
  const DioSpawn *spawn = &order->spawn;
  g_autoptr (GError) error = NULL;
  /* Threads cannot take references, so the template is kept by its ID. */
  DioObject *template = request->number ? dio_document_find (scene->document, order->name) : NULL;
  if (template != NULL && template->role == DIO_ROLE_ENTITY)
    dio_scene_spawn (scene, template, spawn, &error);
  else if (!request->number)
    dio_entity_add_component (scene, spawn->parent, order->name, spawn->settings, spawn->n_settings,
                              &error);
  if (error != NULL)
    dio_instance_log (scene, spawn->maker, DIO_LOG_ERROR, "%s", error->message);
}

static void postpone (DioScene *scene, const DioSpawn *spawn, gboolean is_entity,
                      const char *name) {
  Order *order = new_order (spawn);
  order->name = keep_text (order, name);
  dio_scene_request (scene,
                     &(DioRequest){ carry_out, .number = is_entity, .payload = order, free_order });
}

gboolean dio_scene_check_room (const DioScene *scene, const DioObject *entity, guint64 count,
                               GError **error) {
  g_return_val_if_fail (dio_object_is_alive (entity) && entity->role == DIO_ROLE_ENTITY, FALSE);
  const DioOutline *outline = dio_template_get_outline (entity);
  const guint most = dio_memory_get_most_instances ();
  if (count > (most - MIN (scene->n_entities, most)) / (outline->size + 1)) {
    g_set_error (error, DIO_ERROR, DIO_ERROR_LIMIT,
                 _ ("more instances of “%s” would pass the limit of %d instances"),
                 entity->data->id, (int) most);
    dio_memory_explain (error, most, DIO_MAX_INSTANCES);
    return FALSE;
  }
  const guint most_components = dio_memory_get_most_components ();
  if (count * outline->n_components + scene->instances.n_taken <= most_components)
    return TRUE;
  g_set_error (error, DIO_ERROR, DIO_ERROR_LIMIT,
               _ ("more instances of “%s” would pass the limit of %u components"), entity->data->id,
               most_components);
  dio_memory_explain (error, most_components, (guint64) DIO_MAX_COMPONENTS);
  return FALSE;
}

static gboolean check_parent (const DioScene *scene, const DioObject *template, DioEntity handle,
                              GError **error) {
  const DioEntityRecord *parent = dio_entity_peek (scene, handle);
  const char *id = template->data->id;
  if (parent == NULL)
    return dio_fail (error, DIO_ERROR_NOT_FOUND, _ ("the parent for “%s” is gone"), id);
  if (parent->depth + dio_template_get_outline (template)->height >= DIO_MAX_ENTITY_DEPTH)
    return dio_fail (error, DIO_ERROR_LIMIT,
                     _ ("“%s” would pass the limit of %d levels of entities"), id,
                     DIO_MAX_ENTITY_DEPTH);
  for (; scene->initialising && parent->record.object != NULL;
       parent = dio_scene_entity_at (scene, parent->parent)) {
    if (parent->record.object == template)
      return dio_fail (error, DIO_ERROR_REFUSED,
                       _ ("“%s” would be generated inside itself without end"), id);
  }
  return TRUE;
}

static void note_made (DioScene *scene, DioInstanceRecord *maker, DioEntity entity) {
  DioInstanceExtra *extra = dio_instance_ensure_extra (maker);
  if (extra->made == NULL)
    extra->made = g_array_new (FALSE, FALSE, sizeof (DioEntity));
  GArray *made = extra->made;
  /* Each time the list has doubled it drops the dead, if that halves it. */
  if (made->len >= 64 && (made->len & (made->len - 1)) == 0) {
    guint n_living = 0;
    for (guint i = 0; i < made->len; i++)
      n_living += dio_entity_is_alive (scene, g_array_index (made, DioEntity, i));
    for (guint i = n_living <= made->len / 2 ? made->len : 0; i-- > 0;)
      if (!dio_entity_is_alive (scene, g_array_index (made, DioEntity, i)))
        g_array_remove_index_fast (made, i);
  }
  g_array_append_val (made, entity);
}

static void describe_entity (DioScene *scene, DioEntity handle, const DioSpawn *spawn) {
  DioEntityRecord *entity = dio_entity_peek (scene, handle);
  DioInstanceRecord *maker = dio_instance_peek (scene, spawn->maker);
  if (spawn->position != NULL)
    dio_entity_set_position (scene, handle, DIO_SPACE_LOCAL, spawn->position);
  if (spawn->rotation != NULL)
    dio_entity_set_rotation (scene, handle, DIO_SPACE_LOCAL, spawn->rotation);
  if (spawn->name == NULL && spawn->scale == NULL && maker == NULL && spawn->number == 0)
    return;
  DioEntityExtra *extra = dio_entity_ensure_extra (entity);
  extra->name = spawn->name != NULL ? g_utf8_make_valid (spawn->name, -1) : NULL;
  extra->maker = spawn->maker;
  extra->number = spawn->number;
  if (spawn->scale != NULL) {
    memcpy (extra->scale, spawn->scale, sizeof extra->scale);
    dio_entity_set_authored_pose (scene, handle, &DIO_POSE_IDENTITY);
  }
  if (maker != NULL)
    note_made (scene, maker, handle);
}

static gboolean apply_settings (DioScene *scene, guint32 slot, const DioSpawn *spawn,
                                GError **error) {
  for (guint i = 0; i < spawn->n_settings; i++) {
    const DioSetting *setting = &spawn->settings[i];
    const guint32 component =
        dio_scene_walk (scene, slot, setting->component ? setting->component : "", TRUE, error);
    if (component == DIO_NO_SLOT || !dio_scene_apply_setting (scene, component, setting, error))
      return FALSE;
  }
  return TRUE;
}

DioEntity dio_scene_spawn (DioScene *scene, DioObject *template, const DioSpawn *given,
                           GError **error) {
  g_return_val_if_fail (template != NULL && template->role == DIO_ROLE_ENTITY, (DioEntity){ 0 });
  static const DioSpawn plain;
  const DioSpawn *spawn = given != NULL ? given : &plain;
  if (scene->n_frozen > 0) {
    postpone (scene, spawn, TRUE, template->data->id);
    return (DioEntity){ 0 };
  }
  g_return_val_if_fail (template->document == scene->document, (DioEntity){ 0 });
  const DioEntity parent =
      DIO_HANDLE_IS_SET (spawn->parent) ? spawn->parent : dio_scene_get_root (scene);
  if (!check_parent (scene, template, parent, error) ||
      !dio_scene_check_room (scene, template, 1, error))
    return (DioEntity){ 0 };

  scene->n_busy++;
  const guint32 slot = dio_scene_add_entity (scene, parent.slot, template, NULL, scene->round);
  DioEntity entity = dio_scene_entity_handle (scene, slot);
  dio_scene_append_child (scene, parent.slot, slot);
  scene->has_unborn = TRUE;
  dio_scene_refresh (scene);
  if (apply_settings (scene, slot, spawn, error)) {
    describe_entity (scene, entity, spawn);
  } else {
    dio_scene_entity_at (scene, parent.slot)->n_children--;
    dio_scene_remove_entity (scene, slot);
    entity = (DioEntity){ 0 };
  }
  scene->n_busy--;
  dio_scene_settle (scene, FALSE);
  return entity;
}

/* An object that is in no document, for all components of a type that are added at run time. */
static DioObject *get_prototype (DioScene *scene, const DioType *type) {
  DioObject *object = g_hash_table_lookup (scene->prototypes, type);
  if (object != NULL)
    return object;
  const char *scope = g_strrstr (type->name, "::");
  g_autoptr (DioValue) value = dio_type_new_value (type, scope != NULL ? scope + 2 : type->name);
  object = dio_arena_allocate (NULL, sizeof *object);
  object->n_users = 1;
  object->index = DIO_END;
  object->role = DIO_ROLE_COMPONENT;
  object->data = dio_data_decode (scene->document->types, value, NULL);
  g_hash_table_insert (scene->prototypes, (gpointer) type, object);
  return object;
}

static guint32 append_component (DioScene *scene, DioEntity handle, const DioType *type,
                                 const GSList *waiting) {
  const GSList chain = { (gpointer) type, (GSList *) waiting };
  for (const char *const *name = type->requires; *name != NULL; name++) {
    const DioType *provider = dio_type_set_find_provider (scene->document->types, *name);
    if (provider != NULL && g_slist_find ((GSList *) &chain, provider) == NULL &&
        !DIO_HANDLE_IS_SET (dio_entity_find_component (scene, handle, *name)))
      append_component (scene, handle, provider, &chain);
  }
  const guint32 slot = dio_scene_add_instance (scene, get_prototype (scene, type), handle.slot);
  DioEntityRecord *entity = dio_entity_peek (scene, handle);
  entity->components = g_renew (guint32, entity->components, entity->n_components + 1);
  entity->components[entity->n_components++] = slot;
  return slot;
}

static DioInstance add_now (DioScene *scene, DioEntity handle, const DioType *type,
                            const DioSetting *settings, guint n_settings, GError **error) {
  DioEntityRecord *entity = dio_entity_peek (scene, handle);
  const guint n_before = entity->n_components;
  scene->diverged = scene->has_news = TRUE;
  /* A transform that comes now must not move what already stands somewhere. */
  if (entity->birth != scene->round)
    entity->pins = DIO_PIN_ALL;
  const DioInstance added =
      dio_scene_instance_handle (scene, append_component (scene, handle, type, NULL));
  dio_scene_refresh (scene);
  for (guint i = 0; i < n_settings; i++) {
    if (dio_scene_apply_setting (scene, added.slot, &settings[i], error))
      continue;
    while (entity->n_components > n_before)
      dio_scene_remove_instance (scene, entity->components[--entity->n_components]);
    return (DioInstance){ 0 };
  }
  if (n_settings > 0 && dio_type_is_a (type, DIO_TRANSFORM_TYPE))
    entity->pins = 0;
  return added;
}

DioInstance dio_entity_add_component (DioScene *scene, DioEntity entity, const char *type_name,
                                      const DioSetting *settings, guint n_settings,
                                      GError **error) {
  const DioType *type = dio_type_set_find_concrete (scene->document->types, type_name);
  if (type == NULL || type->role != DIO_ROLE_COMPONENT) {
    g_set_error (error, DIO_ERROR, DIO_ERROR_NOT_FOUND, _ ("“%s” is not a type of component"),
                 type_name);
    return (DioInstance){ 0 };
  }
  if (!dio_entity_is_alive (scene, entity) || entity.slot == DIO_ROOT_SLOT) {
    g_set_error (error, DIO_ERROR, DIO_ERROR_NOT_FOUND, _ ("there is no entity to add a %s to"),
                 type_name);
    return (DioInstance){ 0 };
  }
  if (scene->n_frozen > 0) {
    postpone (scene,
              &(DioSpawn){ .parent = entity, .settings = settings, .n_settings = n_settings },
              FALSE, type_name);
    return (DioInstance){ 0 };
  }
  scene->n_busy++;
  const DioInstance added = add_now (scene, entity, type, settings, n_settings, error);
  scene->n_busy--;
  dio_scene_settle (scene, FALSE);
  return added;
}

gboolean dio_entity_is_spawned (const DioScene *scene, DioEntity handle) {
  const DioEntityRecord *entity = dio_entity_peek (scene, handle);
  return entity != NULL && entity->birth != 0;
}

DioInstance dio_entity_get_maker (const DioScene *scene, DioEntity handle) {
  const DioEntityRecord *entity = dio_entity_peek (scene, handle);
  return entity != NULL && entity->extra != NULL ? entity->extra->maker : (DioInstance){ 0 };
}

gint64 dio_entity_get_number (const DioScene *scene, DioEntity handle) {
  const DioEntityRecord *entity = dio_entity_peek (scene, handle);
  return entity != NULL && entity->extra != NULL ? entity->extra->number : 0;
}
