/* Values and names that are set on a running instance. */
#include "scene/scene-private.h"
#include "types/value-private.h"

#include <glib/gi18n-lib.h>

DioValue *dio_instance_read (const DioScene *scene, DioInstance handle) {
  const DioInstanceRecord *instance = dio_instance_peek (scene, handle);
  if (instance == NULL)
    return NULL;
  DioValue *value = instance->extra != NULL && instance->extra->value != NULL
                        ? dio_value_copy (instance->extra->value)
                        : dio_scene_read_variant (scene, instance);
  const DioShape shape = dio_shape_of_object (value, instance->data);
  dio_shape_tidy (&shape);
  return value;
}

static const DioValue *ensure_value (DioScene *scene, DioInstanceRecord *instance) {
  DioInstanceExtra *extra = dio_instance_ensure_extra (instance);
  if (extra->value == NULL)
    extra->value = dio_scene_read_variant (scene, instance);
  return extra->value;
}

void dio_scene_detach_values (DioScene *scene, guint32 slot) {
  const DioEntityRecord *entity = dio_scene_entity_at (scene, slot);
  for (guint i = 0; i < entity->n_components; i++) {
    DioInstanceRecord *instance = dio_scene_instance_at (scene, entity->components[i]);
    if (instance->attachments != NULL)
      ensure_value (scene, instance);
  }
  for (guint i = 0; i < entity->n_children; i++)
    if (entity->children[i] != DIO_NO_SLOT)
      dio_scene_detach_values (scene, entity->children[i]);
}

/* Whether the property, or one around it, is read anew whenever it is used. */
static gboolean is_live (const DioShape *root, const char *path) {
  g_auto (GStrv) keys = dio_property_path_split (path);
  DioShape shape = *root;
  for (guint i = 0; keys[i] != NULL; i++) {
    shape = dio_shape_enter (&shape, keys[i], NULL);
    if (shape.property != NULL && (shape.property->flags & DIO_PROPERTY_LIVE) != 0)
      return TRUE;
  }
  return FALSE;
}

static const DioFault *find_new_fault (const DioData *before, const DioData *after,
                                       const char *property) {
  if (after->n_faults + after->n_embedded == 0)
    return NULL;
  const guint kinds = 1U << DIO_FAULT_WRONG | 1U << DIO_FAULT_DOUBTFUL;
  g_autoptr (GPtrArray) old = dio_data_list_faults (before, kinds);
  g_autoptr (GPtrArray) faults = dio_data_list_faults (after, kinds);
  for (guint i = 0; i < faults->len; i++) {
    const DioFault *fault = faults->pdata[i];
    if (dio_property_path_contains (property, fault->path))
      return fault;
  }
  return faults->len > old->len ? faults->pdata[faults->len - 1] : NULL;
}

typedef struct {
  char *property;
  DioValue *value; /* For a setting that waits. */
  DioData *data;   /* For a reaction: the old data, which the running hook may still be reading. */
} Change;

static Change *new_change (const char *property, DioValue *value, DioData *data) {
  return g_memdup2 (&(Change){ g_strdup (property), value, data }, sizeof (Change));
}

static void free_change (gpointer data) {
  Change *change = data;
  g_free (change->property);
  g_clear_pointer (&change->value, dio_value_free);
  g_clear_pointer (&change->data, dio_data_unref);
  g_free (change);
}

static gboolean takes_change (DioScene *scene, DioInstance handle, const char *property) {
  const DioInstanceRecord *instance = dio_instance_peek (scene, handle);
  const DioType *type = instance->data->type;
  if (instance->row == DIO_NO_SLOT)
    return FALSE;
  if (type->changed == NULL)
    return type->init == NULL && type->start == NULL && instance->entity != DIO_NO_SLOT;
  g_autoptr (DioData) data = dio_data_ref (instance->data);
  return type->changed (scene, handle, data->properties, dio_scene_get_row_state (scene, instance),
                        property);
}

static void react (DioScene *scene, const DioRequest *request) {
  const gboolean live = request->number;
  const char *property = ((const Change *) request->payload)->property;
  if (!dio_instance_is_alive (scene, request->instance))
    return;
  if (live || takes_change (scene, request->instance, property)) {
    dio_instance_touch (scene, request->instance);
    return;
  }
  scene->sparing = TRUE;
  dio_scene_finish (scene, request->instance.slot);
  scene->sparing = FALSE;
}

/* Takes `value` and `data`. */
static void replace_data (DioScene *scene, DioInstance handle, const char *property,
                          DioValue *value, DioData *data) {
  DioInstanceRecord *instance = dio_instance_peek (scene, handle);
  DioInstanceExtra *extra = instance->extra;
  DioData *old = instance->data;
  dio_value_free (extra->value);
  extra->value = value;
  instance->data = data;
  scene->diverged |=
      instance->entity == DIO_NO_SLOT || dio_scene_entity_at (scene, instance->entity)->birth == 0;
  if (instance->status < DIO_STATUS_READY) {
    dio_data_unref (old);
    return;
  }
  if (instance->row != DIO_NO_SLOT) {
    dio_scene_get_pool (scene, data->type)->properties[instance->row] = data->properties;
    if (extra->first_data == NULL)
      extra->first_data = dio_data_ref (old);
  }
  const DioShape root = dio_shape_of_object (value, data);
  const DioRequest reaction = { react, .instance = handle, .number = is_live (&root, property),
                                .payload = new_change (property, NULL, old), free_change };
  g_array_append_val (scene->reactions, reaction);
}

static gboolean set_now (DioScene *scene, DioInstance handle, const char *property,
                         const DioValue *given, GError **error) {
  DioInstanceRecord *instance = dio_instance_peek (scene, handle);
  if (instance == NULL)
    return TRUE;
  const DioValue *before = ensure_value (scene, instance);
  const DioValue *old = dio_value_lookup (before, property);
  const DioShape root = dio_shape_of_object (before, instance->data);
  const DioShape shape = dio_shape_walk (&root, property);
  /* The same text may reach another instance now. */
  if (old != NULL && !DIO_KIND_IS_LINK (shape.kind) && dio_value_equal (old, given))
    return TRUE;
  g_autoptr (DioValue) value = dio_value_copy (before);
  if (!dio_property_can_override (property) || !dio_shape_can_reach (&root, property) ||
      !dio_value_put (value, property, dio_value_copy (given))) {
    g_set_error (error, DIO_ERROR, DIO_ERROR_NOT_FOUND, _ ("“%s” has no property “%s”"),
                 instance->data->id, property);
    return FALSE;
  }
  if (given->child != NULL) {
    const DioShape changed = dio_shape_of_object (value, instance->data);
    dio_shape_complete (&changed);
  }
  g_autoptr (DioData) data = dio_data_decode (instance->data->types, value, NULL);
  const DioFault *fault = find_new_fault (instance->data, data, property);
  if (fault != NULL) {
    /* Translators: an object's ID, a property of it, and what is wrong with its value. */
    g_set_error (error, DIO_ERROR, DIO_ERROR_INVALID, _ ("%s, %s: %s"), data->id, property,
                 fault->message);
    return FALSE;
  }
  if (!dio_scene_rebind (scene, handle.slot, data, property, error))
    return FALSE;
  replace_data (scene, handle, property, g_steal_pointer (&value), g_steal_pointer (&data));
  return TRUE;
}

static void set_later (DioScene *scene, const DioRequest *request) {
  const Change *change = request->payload;
  g_autoptr (GError) error = NULL;
  if (!set_now (scene, request->instance, change->property, change->value, &error))
    dio_instance_log (scene, request->instance, DIO_LOG_ERROR, "%s", error->message);
}

gboolean dio_instance_set (DioScene *scene, DioInstance instance, const char *property,
                           const DioValue *value, GError **error) {
  g_return_val_if_fail (property != NULL && value != NULL, FALSE);
  if (scene->n_frozen > 0) {
    dio_scene_request (
        scene, &(DioRequest){ set_later, .instance = instance,
                              .payload = new_change (property, dio_value_copy (value), NULL),
                              free_change });
    return TRUE;
  }
  if (!set_now (scene, instance, property, value, error))
    return FALSE;
  dio_scene_settle (scene, FALSE);
  return TRUE;
}

const char *dio_entity_get_name (const DioScene *scene, DioEntity handle) {
  const DioEntityRecord *entity = dio_entity_peek (scene, handle);
  if (entity != NULL && entity->extra != NULL && entity->extra->name != NULL)
    return entity->extra->name;
  return entity != NULL && entity->record.object != NULL ? entity->record.object->data->id : "";
}

const char *dio_instance_get_name (const DioScene *scene, DioInstance handle) {
  const DioInstanceRecord *instance = dio_instance_peek (scene, handle);
  if (instance != NULL && instance->extra != NULL && instance->extra->name != NULL)
    return instance->extra->name;
  return instance != NULL ? instance->record.object->data->id : "";
}

static void rename_now (DioScene *scene, const DioRequest *request) {
  DioEntityRecord *entity = dio_entity_peek (scene, request->entity);
  DioInstanceRecord *instance = dio_instance_peek (scene, request->instance);
  if (entity == NULL && instance == NULL)
    return;
  char **name = entity != NULL ? &dio_entity_ensure_extra (entity)->name
                               : &dio_instance_ensure_extra (instance)->name;
  g_autofree char *old = *name;
  *name = request->payload != NULL ? g_utf8_make_valid (request->payload, -1) : NULL;
  scene->has_news = TRUE;
}

static void set_name (DioScene *scene, DioEntity entity, DioInstance instance, const char *name) {
  DioRequest request = { rename_now, entity, .instance = instance, .payload = (gpointer) name };
  if (scene->in_parallel) {
    request.payload = g_strdup (name);
    request.free_payload = g_free;
    dio_scene_request (scene, &request);
  } else {
    rename_now (scene, &request);
    dio_scene_settle (scene, FALSE);
  }
}

void dio_entity_set_name (DioScene *scene, DioEntity entity, const char *name) {
  set_name (scene, entity, (DioInstance){ 0 }, name);
}

void dio_instance_set_name (DioScene *scene, DioInstance instance, const char *name) {
  set_name (scene, (DioEntity){ 0 }, instance, name);
}
