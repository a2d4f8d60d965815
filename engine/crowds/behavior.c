/* The types of behavior modules, and what their hooks may ask. */
#include "crowds/crowds-private.h"

/* For each registered DioType, its DioBehaviorType. */
G_LOCK_DEFINE_STATIC (descriptions);
static GHashTable *descriptions;

const DioType dio_behavior_type = {
  .name = DIO_BEHAVIOR_TYPE_NAME,
  .label = N_ ("Behavior Module"),
  .category = N_ ("Crowds"),
  .icon = "dio-crowd-symbolic",
  .flags = DIO_TYPE_ABSTRACT | DIO_TYPE_EMBEDDED,
};

const DioType *dio_behavior_register (const DioBehaviorType *description, GError **error) {
  g_return_val_if_fail (description != NULL && description->type.name != NULL, NULL);
  DioType type = description->type;
  type.base = type.base != NULL ? type.base : DIO_BEHAVIOR_TYPE_NAME;
  type.flags |= DIO_TYPE_EMBEDDED;
  if (!dio_type_is_a (dio_type_find (type.base), DIO_BEHAVIOR_TYPE_NAME))
    return dio_fail_null (error, DIO_ERROR_INVALID,
                          _ ("“%s” derives from “%s”, which is not a behavior module"), type.name,
                          type.base);
  const DioType *registered = dio_type_register (&type, error);
  G_LOCK (descriptions);
  if (descriptions == NULL)
    descriptions = g_hash_table_new (NULL, NULL);
  if (registered != NULL)
    g_hash_table_insert (descriptions, (gpointer) registered, (gpointer) description);
  G_UNLOCK (descriptions);
  return registered;
}

DioCrowdModule dio_crowd_module_describe (DioScene *scene, DioInstance group, const DioData *data) {
  const DioType *type = data != NULL ? dio_data_get_type (data) : NULL;
  G_LOCK (descriptions);
  const DioBehaviorType *description = g_hash_table_lookup (descriptions, type);
  G_UNLOCK (descriptions);
  if (description == NULL)
    return (DioCrowdModule){ 0 };
  const void *properties = dio_data_get_properties (data);
  return (DioCrowdModule){ .behavior = { scene, group, properties },
                           .type = description,
                           .layout = description->layout,
                           .options =
                               dio_type_is_a (type, DIO_LAYOUT_TYPE_NAME) ? properties : NULL };
}

gboolean dio_crowd_module_is_dynamic (const DioCrowdModule *module) {
  return module->options != NULL && module->options->dynamic;
}

guint64 dio_crowd_module_count (const DioCrowdModule *module) {
  return module->layout != NULL ? module->layout->count (&module->behavior) : 0;
}

DioTurning dio_crowd_module_get_turning (const DioCrowdModule *module) {
  return module->layout != NULL && module->layout->get_turning != NULL
             ? module->layout->get_turning (&module->behavior)
             : DIO_TURNING_AS_GIVEN;
}

void dio_behavior_attach_layout (DioBehavior *self, const DioLayoutGenerator *layout) {
  g_return_if_fail (layout == NULL || (layout->count != NULL && layout->generate != NULL));
  DioCrowdModule *module = (DioCrowdModule *) self;
  module->layout = layout;
  if (!dio_crowd_module_is_dynamic (module))
    module->n_batches = 0;
}

const void *dio_behavior_peek (const DioBehavior *self, const char *link, const char *type_name) {
  const DioObject *object = dio_document_find (dio_scene_get_document (self->scene), link);
  if (object == NULL || !dio_object_is_a (object, type_name))
    return NULL;
  return dio_instance_get_properties (self->scene, dio_scene_find_resource (self->scene, object));
}

const DioAgent *dio_behavior_get_agents (const DioBehavior *self, guint *length) {
  const DioCrowd *crowd = ((const DioCrowdModule *) self)->crowd;
  *length = crowd != NULL ? crowd->agents->len : 0;
  return crowd != NULL ? (const DioAgent *) crowd->agents->data : NULL;
}
