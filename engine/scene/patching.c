/* Gives instances their data. Asking each instance which overrides reach it would take a walk to
 * the root, so each holder instead *attaches* its sets to the instances that they reach. The
 * patches of an instance's attachments hash to a key, and instances with the same key share one
 * decoded copy. An edit only *doubts* holders and instances; those whose key is then the same
 * are left running.
 *
 * What a variant overrides of its own components is the same in all its instances, so that is
 * looked up by the template, and costs an instance no attachment. */
#include "scene/scene-private.h"
#include "structure/references-private.h"
#include "types/value-private.h"

/* Where one override set leads from its holder's entity. */
typedef struct {
  DioObject *holder;
  guint set;
  DioPlace *place;
  DioObject *component;
} Route;

typedef struct {
  GArray *below; /* The Routes that are attached. */
  GArray *tops;  /* A Top for each of its own components that it overrides. */
} Routes;

/* What a template's own overrides give one of its components. */
typedef struct {
  const DioObject *component;
  GArray *patches;
  guint64 key;
  const DioData *data; /* NULL until it is needed. `decoded` owns it. */
} Top;

/* What instances have in common, for as long as the document stays the same. */
struct DioPatching {
  DioScene *scene;
  GHashTable *routes;  /* For each template with overrides, its Routes. */
  GHashTable *values;  /* For each overridden component, its value with defaults. */
  GHashTable *decoded; /* For each key, its DioData. */
  GArray *patches;
};

static gboolean has_own_sets (const DioObject *holder) {
  return dio_object_is_alive (holder) && dio_holder_get_sets (holder, FALSE)->length > 0;
}

static gboolean has_sets (const DioObject *holder) {
  const DioHeritage *heritage = dio_template_get_heritage (holder);
  return heritage != NULL ? heritage->has_sets : has_own_sets (holder);
}

void dio_scene_doubt_overrides (DioScene *scene, guint32 slot) {
  DioEntityRecord *entity = dio_scene_entity_at (scene, slot);
  if (entity->overrides_stale || (entity->patched == NULL && !entity->overrides_itself &&
                                  !has_sets (entity->record.object) && !has_sets (entity->entry)))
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

/* `heir` is the holder itself, or the variant that has its overrides by inheritance. */
static void add_routes (GArray *routes, DioObject *holder, DioObject *heir) {
  for (guint i = 0; i < dio_holder_get_sets (holder, FALSE)->length; i++) {
    g_autoptr (DioPlace) place = NULL;
    DioObject *component = dio_holder_follow_set (holder, i, &place);
    g_autoptr (DioPlace) inherited =
        component != NULL && heir != holder ? dio_place_reroot (place, 0, heir) : NULL;
    if (component != NULL && (inherited == NULL || dio_place_follows (inherited, 0, holder)))
      g_array_append_vals (routes, &(Route){ holder, i, g_steal_pointer (&place), component }, 1);
  }
}

static GArray *find_routes (DioObject *holder) {
  GArray *routes = dio_array_new_full (sizeof (Route), clear_route);
  DioLayers layers;
  const guint n_layers = dio_template_list_layers (holder, layers);
  for (guint i = 0; i < n_layers; i++)
    add_routes (routes, layers[i], holder);
  return routes;
}

/* They come before those of every attachment. The caller frees the array. */
static GArray *list_top_patches (DioObject *template, const DioObject *component) {
  g_autoptr (DioPlace) place = dio_object_is_alive (template) ? dio_place_new (template) : NULL;
  GArray *patches = dio_place_list_patches (place, component);
  DIO_ARRAY_FOREACH (DioPatch, patch, patches)
    patch->level = G_MAXUINT;
  return patches;
}

static guint64 hash_patches (const DioObject *component, const GArray *patches) {
  guint64 key = component->data->hash;
  DIO_ARRAY_FOREACH (const DioPatch, patch, patches)
    key = dio_hash_number (patch->data->hash, dio_hash_text (patch->path, key));
  return key;
}

static void clear_top (gpointer top) {
  g_array_unref (((Top *) top)->patches);
}

static void free_routes (gpointer data) {
  g_autofree Routes *routes = data;
  g_array_unref (routes->below);
  g_array_unref (routes->tops);
}

static Top *find_top (const Routes *routes, const DioObject *component) {
  DIO_ARRAY_FOREACH (Top, top, routes->tops)
    if (top->component == component)
      return top;
  return NULL;
}

static const Routes *get_routes (DioPatching *self, DioObject *template) {
  Routes *routes = g_hash_table_lookup (self->routes, template);
  if (routes != NULL)
    return routes;
  routes =
      g_memdup2 (&(Routes){ find_routes (template), dio_array_new_full (sizeof (Top), clear_top) },
                 sizeof *routes);
  g_hash_table_insert (self->routes, template, routes);
  for (guint i = routes->below->len; i-- > 0;) {
    const Route *route = &g_array_index (routes->below, Route, i);
    if (route->place->depth > 0)
      continue;
    if (find_top (routes, route->component) == NULL) {
      GArray *patches = list_top_patches (template, route->component);
      const Top top = { route->component, patches, hash_patches (route->component, patches) };
      g_array_append_val (routes->tops, top);
    }
    g_array_remove_index (routes->below, i);
  }
  return routes;
}

static void attach (DioScene *scene, guint32 holder, const GArray *routes) {
  DioEntityRecord *entity = dio_scene_entity_at (scene, holder);
  DIO_ARRAY_FOREACH (const Route, route, routes) {
    const guint32 slot = dio_scene_find_sibling (
        scene, dio_scene_follow_place (scene, holder, route->place), route->component);
    if (slot == DIO_NO_SLOT)
      continue;
    DioInstanceRecord *instance = dio_scene_instance_at (scene, slot);
    if (instance->attachments == NULL)
      instance->attachments = g_array_new (FALSE, FALSE, sizeof (DioAttachment));
    const DioAttachment attachment = { holder, entity->depth, route->set, route->holder };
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

static void refresh_holder (DioPatching *self, guint32 slot) {
  DioEntityRecord *entity = dio_scene_entity_at (self->scene, slot);
  if (!entity->overrides_stale)
    return;
  entity->overrides_stale = FALSE;
  detach (self->scene, slot);
  const Routes *own =
      has_sets (entity->record.object) ? get_routes (self, entity->record.object) : NULL;
  const gboolean overrides_itself = own != NULL && own->tops->len > 0;
  for (guint i = 0; (overrides_itself || entity->overrides_itself) && i < entity->n_components; i++)
    dio_scene_doubt_instance (self->scene, entity->components[i]);
  entity->overrides_itself = overrides_itself;
  if (own != NULL)
    attach (self->scene, slot, own->below);
  if (has_sets (entity->entry)) {
    g_autoptr (GArray) routes = find_routes (entity->entry);
    attach (self->scene, slot, routes);
  }
}

/* Its entity's template, if that overrides any of its own components; otherwise NULL. */
static DioObject *find_overriding_template (const DioScene *scene,
                                            const DioInstanceRecord *instance) {
  const DioEntityRecord *entity =
      instance->entity != DIO_NO_SLOT ? dio_scene_entity_at (scene, instance->entity) : NULL;
  return entity != NULL && entity->overrides_itself ? entity->record.object : NULL;
}

static void add_attached_patches (const DioInstanceRecord *instance, GArray *patches) {
  for (guint i = 0; instance->attachments != NULL && i < instance->attachments->len; i++) {
    const DioAttachment *attachment = &g_array_index (instance->attachments, DioAttachment, i);
    dio_holder_add_patches (attachment->holder, attachment->set, attachment->level, patches);
  }
}

DioValue *dio_scene_read_patched (const DioScene *scene, const DioInstanceRecord *instance) {
  const DioObject *object = instance->record.object;
  if (!dio_object_is_alive (object))
    return dio_value_complete (dio_type_new_value (object->data->type, object->data->id),
                               object->data);
  g_autoptr (GArray) patches =
      list_top_patches (find_overriding_template (scene, instance), object);
  add_attached_patches (instance, patches);
  return dio_value_apply_patches (dio_object_read_complete (object), object->data, patches);
}

/* Fills `self->patches`, and returns a key for the data that they give. `top` may be NULL. */
static guint64 gather_patches (DioPatching *self, const DioInstanceRecord *instance,
                               const Top *top) {
  if (self->patches->len > 0)
    g_array_set_size (self->patches, 0);
  if (top != NULL)
    g_array_append_vals (self->patches, top->patches->data, top->patches->len);
  add_attached_patches (instance, self->patches);
  return hash_patches (instance->record.object, self->patches);
}

static const DioData *find_decoded (DioPatching *self, DioObject *component, const GArray *patches,
                                    guint64 key) {
  DioData *data = g_hash_table_lookup (self->decoded, &key);
  if (data != NULL)
    return data;
  DioValue *original = g_hash_table_lookup (self->values, component);
  if (original == NULL)
    g_hash_table_insert (self->values, component, original = dio_object_read_complete (component));
  g_autoptr (DioValue) value =
      dio_value_apply_patches (dio_value_copy (original), component->data, patches);
  data = dio_data_decode (component->data->types, value, NULL);
  g_hash_table_insert (self->decoded, g_memdup2 (&key, sizeof key), data);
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

/* Those with strong links are finished along with it. */
void dio_scene_finish_path_owners (DioScene *scene, const DioInstanceRecord *instance) {
  for (const DioResolvedLink *link = instance->record.incoming; link != NULL; link = link->next)
    DIO_OWNER_FOREACH (owner, scene, link)
      if (link->weak &&
          dio_data_declares (dio_scene_instance_at (scene, owner)->data, DIO_PROPERTY_PATH))
        dio_scene_finish (scene, owner);
}

static void refresh_data (DioPatching *self, guint32 slot) {
  DioInstanceRecord *instance = dio_scene_instance_at (self->scene, slot);
  if (!instance->stale)
    return;
  DioObject *object = instance->record.object;
  DioObject *template = find_overriding_template (self->scene, instance);
  Top *top = dio_object_is_alive (template) ? find_top (get_routes (self, template), object) : NULL;
  const gboolean is_as_top = top != NULL && instance->attachments == NULL;
  const guint64 key = is_as_top ? top->key : gather_patches (self, instance, top);
  if (instance->data != NULL && instance->data_key == key)
    return;
  if (is_as_top && top->data == NULL)
    top->data = find_decoded (self, object, top->patches, key);
  const DioData *data = is_as_top                ? top->data
                        : self->patches->len > 0 ? find_decoded (self, object, self->patches, key)
                                                 : object->data;
  dio_scene_finish_path_owners (self->scene, instance);
  dio_scene_finish (self->scene, slot);
  drop_value (self->scene, instance);
  if (dio_record_has_driven (instance)) {
    /* The old links stay until it is bound, so that driven ones can keep their targets. */
    dio_scene_drive_anew (self->scene, instance, data);
  } else {
    dio_scene_unbind (self->scene, slot);
    g_clear_pointer (&instance->data, dio_data_unref);
    instance->data = dio_data_ref (data);
  }
  instance->data_key = key;
  if (data != object->data && instance->data->n_faults + instance->data->n_embedded > 0)
    dio_scene_suspect (self->scene, slot);
}

void dio_scene_forget_patching (DioScene *scene) {
  scene->epoch = MAX (scene->epoch + 1, 1);
  g_hash_table_remove_all (scene->located);
  g_autofree DioPatching *self = g_steal_pointer (&scene->patching);
  if (self == NULL)
    return;
  g_hash_table_unref (self->routes);
  g_hash_table_unref (self->values);
  g_hash_table_unref (self->decoded);
  g_array_unref (self->patches);
}

static DioPatching *new_patching (DioScene *scene) {
  DioPatching *self = g_new (DioPatching, 1);
  *self = (DioPatching){ scene, g_hash_table_new_full (NULL, NULL, NULL, free_routes),
                         g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) dio_value_free),
                         g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free,
                                                (GDestroyNotify) dio_data_unref),
                         g_array_new (FALSE, FALSE, sizeof (DioPatch)) };
  return self;
}

void dio_scene_refresh (DioScene *scene) {
  if (scene->patching == NULL)
    scene->patching = new_patching (scene);
  DioPatching *self = scene->patching;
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
