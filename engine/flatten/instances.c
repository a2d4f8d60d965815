/* Lists the instances, each with the values that it has of its own and what its links reach. */
#include "crowds/crowds-private.h"
#include "flatten/flatten-private.h"
#include "scene/transform-internal.h"
#include "structure/nap-check-private.h"
#include "types/memory-internal.h"

/* The instances below one root, while they are listed. */
typedef struct {
  DioFlattener *flattener;
  const DioScene *scene; /* NULL for a template that is in none. */
  GHashTable *found;     /* The DioFlatEntity for each slot of the scene, or else for each place. */
} Lister;

static void append (GArray **array, gconstpointer item, guint size) {
  if (*array == NULL)
    *array = g_array_sized_new (FALSE, FALSE, size, 1);
  g_array_append_vals (*array, item, 1);
}

static void add_patch (DioFlatComponent *component, DioFlatPatch patch) {
  append (&component->overrides, &patch, sizeof patch);
}

void dio_flat_entity_free (DioFlatEntity *entity) {
  for (guint i = 0; i < entity->n_components; i++) {
    g_clear_pointer (&entity->components[i].baked, g_array_unref);
    g_clear_pointer (&entity->components[i].overrides, g_array_unref);
    g_clear_pointer (&entity->components[i].links, g_array_unref);
  }
  g_free (entity->components);
  g_free (entity->children);
  g_free (entity);
}

const char *dio_flat_choose_value_type (DioFlattener *self, const DioObject *component,
                                        const char *path, const char *given) {
  g_autofree char *key = g_strdup_printf ("%u %s %s", component->index, given, path);
  gpointer known = NULL;
  if (g_hash_table_lookup_extended (self->value_types, key, NULL, &known))
    return known;
  DioValue *whole = g_hash_table_lookup (self->whole_values, component);
  if (whole == NULL)
    g_hash_table_insert (self->whole_values, (gpointer) component,
                         whole = dio_object_read_complete (component));
  const char *type_name = dio_nap_choose_value_type (component, whole, path, given);
  g_hash_table_insert (self->value_types, g_steal_pointer (&key), (gpointer) type_name);
  return type_name;
}

gboolean dio_flat_admits_patch (DioFlattener *self, const DioObject *component,
                                const DioPatch *patch) {
  if (dio_nap_has_property (component, patch->path))
    return TRUE;
  dio_flat_warn (self, dio_patch_get_value_object (patch), "",
                 _ ("in NAP, “%s” has no property “%s”, so this override is left out"),
                 component->data->id, patch->path);
  return FALSE;
}

/* NAP's overrides cannot empty a link. */
static gboolean empties_link (const DioFlattener *self, const DioFlatPatch *patch) {
  const char *text = dio_value_get_string (patch->value);
  const DioKind kind = dio_value_kind_find (patch->type_name)->kind;
  if (!DIO_KIND_IS_LINK (kind) || text == NULL)
    return FALSE;
  g_autofree char *id = dio_link_get_name (kind, text);
  return *text == '\0' || dio_flat_is_left_out (self, id);
}

/* Those of the named template and its bases are in its form in any case. */
static void add_patches (const Lister *self, DioFlatComponent *component, const DioPlace *place) {
  DioFlattener *flattener = self->flattener;
  const DioObject *named = dio_template_get_named (component->entity->object);
  g_autoptr (GArray) patches = dio_place_list_patches (place, component->object);
  DIO_ARRAY_FOREACH (const DioPatch, patch, patches) {
    const gboolean is_of_entry = patch->holder->role == DIO_ROLE_ENTRY;
    if (is_of_entry)
      component->set = patch->set;
    if ((patch->level == place->depth && dio_template_inherits (named, patch->holder)) ||
        !dio_flat_admits_patch (flattener, component->object, patch))
      continue;
    DioFlatPatch flat = { patch->path, patch->value, NULL,
                          is_of_entry ? patch->attribute : DIO_END };
    if (self->scene != NULL)
      flat.type_name = dio_flat_choose_value_type (flattener, component->object, patch->path,
                                                   patch->data->type_name);
    if (flat.type_name != NULL && empties_link (flattener, &flat))
      flat.type_name = NULL;
    add_patch (component, flat);
  }
}

static void add_pose_patch (const Lister *self, DioFlatComponent *transform, const char *path,
                            const float axes[3], const float old[3]) {
  if (axes[0] == old[0] && axes[1] == old[1] && axes[2] == old[2])
    return;
  DioValue *value = dio_value_new_vector (axes, 3);
  g_ptr_array_add (self->flattener->values, value);
  add_patch (transform, (DioFlatPatch){ path, value, "nap::Vec3InstancePropertyValue", DIO_END });
}

static void pose_agent (const Lister *self, DioFlatEntity *agent, DioEntity handle) {
  guint index = 0;
  while (index < agent->n_components &&
         !dio_object_is_a (agent->components[index].object, DIO_TRANSFORM_TYPE))
    index++;
  DioFlatComponent *transform = &agent->components[index];
  if (index == agent->n_components)
    agent->components[agent->n_components++] = (DioFlatComponent){ agent, .set = DIO_END };
  const DioTransformNumbers *own = dio_instance_get_properties (
      self->scene, dio_entity_find_component (self->scene, handle, DIO_TRANSFORM_TYPE));
  const DioTransformNumbers old = own != NULL ? *own : DIO_TRANSFORM_IDENTITY;
  const DioPose pose = dio_entity_get_pose (self->scene, handle);
  const DioTransformNumbers numbers = dio_transform_from_pose (&pose, &old, 0);
  add_pose_patch (self, transform, "Properties/Translate", numbers.translate, old.translate);
  add_pose_patch (self, transform, "Properties/Rotate", numbers.rotate, old.rotate);
  add_pose_patch (self, transform, "Properties/Scale", numbers.scale, old.scale);
}

static void bake_group (DioFlattener *self, const DioCrowd *crowd, const DioObject *group) {
  g_hash_table_add (self->baked_groups, (gpointer) group);
  for (guint i = 0; i < crowd->properties->modules.length; i++) {
    const DioData *data = ((const DioData *const *) crowd->properties->modules.items)[i];
    g_autofree char *path = g_strdup_printf ("Modules/%u", i);
    if (data != NULL && crowd->modules[i].layout == NULL)
      dio_flat_warn (self, group, path, _ ("NAP has no %s, so this is left out"), data->type_name);
    else if (dio_crowd_module_is_dynamic (&crowd->modules[i]))
      dio_flat_warn (self, group, path,
                     _ ("a dynamic layout makes its agents only in play, so they are left out"));
  }
}

static void add_components (const Lister *self, DioFlatEntity *entity, const DioPlace *place,
                            DioEntity handle) {
  const guint length = dio_template_get_n_components (entity->object);
  entity->components = g_new0 (DioFlatComponent, length + 1);
  for (guint i = 0; i < length; i++) {
    DioObject *object = dio_template_get_component (entity->object, i);
    if (!g_hash_table_contains (self->flattener->left_out, object)) {
      DioFlatComponent *component = &entity->components[entity->n_components++];
      *component = (DioFlatComponent){ entity, object, .set = DIO_END };
      add_patches (self, component, place);
    } else if (self->scene != NULL) {
      const DioCrowd *crowd =
          dio_instance_get_crowd (self->scene, dio_entity_get_component (self->scene, handle, i));
      if (crowd != NULL)
        bake_group (self->flattener, crowd, object);
    }
  }
}

static DioFlatEntity *new_entity (DioFlattener *self, DioObject *object, DioFlatEntity *parent,
                                  guint most_children) {
  DioFlatEntity *entity = g_new (DioFlatEntity, 1);
  *entity = (DioFlatEntity){ object, parent, parent != NULL ? parent->root : entity,
                             g_new (DioFlatEntity *, most_children) };
  if (parent != NULL)
    parent->children[entity->position = parent->n_children++] = entity;
  g_ptr_array_add (self->entities, entity);
  return entity;
}

static guint count_children (const Lister *self, const DioObject *object, DioEntity handle) {
  return self->scene != NULL ? dio_entity_get_n_children (self->scene, handle)
                             : dio_template_get_n_children (object);
}

static DioFlatEntity *add_entity (const Lister *self, DioFlatEntity *parent, DioPlace *place,
                                  DioEntity handle);

static void add_children (const Lister *self, DioFlatEntity *entity, DioPlace *place,
                          DioEntity handle) {
  for (guint i = 0; i < count_children (self, entity->object, handle); i++) {
    const DioEntity child =
        self->scene != NULL ? dio_entity_get_child (self->scene, handle, i) : handle;
    if (i >= dio_template_get_n_children (entity->object)) {
      /* No override from outside reaches an agent. */
      g_autoptr (DioPlace) own = dio_place_new (dio_entity_get_object (self->scene, child));
      pose_agent (self, add_entity (self, entity, own, child), child);
      entity->n_agents++;
    } else if (dio_template_get_child (entity->object, i) != NULL) {
      dio_place_push (place, i);
      add_entity (self, entity, place, child);
      place->depth--;
    }
  }
}

static DioFlatEntity *add_entity (const Lister *self, DioFlatEntity *parent, DioPlace *place,
                                  DioEntity handle) {
  DioObject *object = dio_place_get_object (place);
  DioFlatEntity *entity =
      new_entity (self->flattener, object, parent, count_children (self, object, handle));
  g_hash_table_insert (
      self->found, self->scene != NULL ? GUINT_TO_POINTER (handle.slot) : dio_place_copy (place),
      entity);
  add_components (self, entity, place, handle);
  add_children (self, entity, place, handle);
  return entity;
}

static DioFlatComponent *find_component (const DioFlatEntity *entity, const DioObject *object) {
  for (guint i = 0; object != NULL && i < entity->n_components; i++)
    if (entity->components[i].object == object)
      return &entity->components[i];
  return NULL;
}

/* `component` is NULL for a link to the entity. */
static void add_link (DioFlattener *self, DioFlatComponent *owner, const char *path,
                      const char *text, DioFlatEntity *entity, const DioObject *component) {
  DioFlatComponent *target = entity != NULL ? find_component (entity, component) : NULL;
  if (entity == NULL || (component != NULL && target == NULL) ||
      !dio_nap_has_property (owner->object, path))
    return;
  const DioFlatLink link = { dio_flat_keep (self, path), dio_flat_keep (self, text), NULL, entity,
                             target };
  append (&owner->links, &link, sizeof link);
}

static void add_running_links (const Lister *self, DioFlatEntity *entity, DioEntity handle) {
  const DioScene *scene = self->scene;
  for (guint i = 0, next = 0; i < dio_entity_get_n_components (scene, handle); i++) {
    const DioInstance instance = dio_entity_get_component (scene, handle, i);
    if (next == entity->n_components ||
        entity->components[next].object != dio_instance_get_object (scene, instance))
      continue;
    DioFlatComponent *owner = &entity->components[next++];
    g_autoptr (GArray) links = dio_instance_list_links (scene, instance);
    DIO_ARRAY_FOREACH (const DioLink, link, links)
      if (link->kind != DIO_KIND_RESOURCE && DIO_HANDLE_IS_SET (link->entity))
        add_link (self->flattener, owner, link->property, link->text,
                  g_hash_table_lookup (self->found, GUINT_TO_POINTER (link->entity.slot)),
                  dio_instance_get_object (scene, link->instance));
  }
}

/* Those that stay within the template. */
static void add_placed_links (const Lister *self, DioFlatComponent *owner, const DioPlace *place) {
  g_autoptr (GArray) references = dio_place_list_links (place, owner->object);
  DIO_ARRAY_FOREACH (const DioPlacedReference, placed, references) {
    g_autoptr (DioPlace) reached = NULL;
    const DioObject *target = placed->effective && dio_links_to_instance (placed)
                                  ? dio_placed_resolve (placed, place, &reached)
                                  : NULL;
    if (target != NULL && reached != NULL)
      add_link (self->flattener, owner, placed->path, placed->reference->text,
                g_hash_table_lookup (self->found, reached),
                target->role == DIO_ROLE_COMPONENT ? target : NULL);
  }
}

static gboolean any_path (const GArray *patches, const char *path,
                          gboolean (*test) (const char *, const char *)) {
  for (guint i = 0; patches != NULL && i < patches->len; i++)
    if (test (g_array_index (patches, DioFlatPatch, i).path, path))
      return TRUE;
  return FALSE;
}

static void prepend_patch (GArray **patches, const DioFlatPatch *patch) {
  if (*patches == NULL)
    append (patches, patch, sizeof *patch);
  else
    g_array_prepend_vals (*patches, patch, 1);
}

/* What NAP cannot override goes into the form. So does what such a patch lies over, which as an
 * override would come to lie on top. A hidden patch goes, unless the entry has it already. */
static void bake_patches (DioFlatComponent *component) {
  g_autoptr (GArray) patches = g_steal_pointer (&component->overrides);
  for (guint i = patches != NULL ? patches->len : 0; i-- > 0;) {
    const DioFlatPatch *patch = &g_array_index (patches, DioFlatPatch, i);
    const gboolean is_hidden =
        any_path (component->overrides, patch->path, dio_property_path_contains);
    if (any_path (component->baked, patch->path, dio_property_path_contains) ||
        (is_hidden && (patch->attribute == DIO_END || patch->type_name == NULL)))
      continue;
    prepend_patch (patch->type_name == NULL ||
                           any_path (component->baked, patch->path, dio_property_paths_overlap)
                       ? &component->baked
                       : &component->overrides,
                   patch);
  }
}

void dio_flat_add_scene (DioFlattener *flattener, const DioScene *scene) {
  g_autoptr (GHashTable) found = g_hash_table_new (NULL, NULL);
  const Lister self = { flattener, scene, found };
  g_autoptr (DioPlace) place = dio_place_new (dio_scene_get_object (scene));
  const DioEntity root = dio_scene_get_root (scene);
  DioFlatEntity *top =
      new_entity (flattener, place->root, NULL, dio_entity_get_n_children (scene, root));
  g_hash_table_insert (flattener->roots, place->root, top);
  add_children (&self, top, place, root);
  DIO_TABLE_FOREACH (slot, value, found) {
    DioFlatEntity *entity = value;
    add_running_links (&self, entity, dio_scene_get_entity_at (scene, GPOINTER_TO_UINT (slot)));
    for (guint i = 0; i < entity->n_components; i++)
      bake_patches (&entity->components[i]);
  }
}

static gboolean add_template (DioFlattener *flattener, DioObject *template) {
  g_autoptr (GError) error = NULL;
  const guint most = dio_memory_get_most_instances ();
  if (dio_template_check_limits (template, &error) &&
      flattener->entities->len + dio_template_get_outline (template)->size > 2 * (guint64) most)
    g_set_error (&error, DIO_ERROR, DIO_ERROR_LIMIT,
                 _ ("the templates that are in no scene hold too many instances to flatten"));
  if (error != NULL) {
    dio_problems_add (flattener->problems, DIO_SEVERITY_ERROR, DIO_PROBLEM_OTHER, template, "",
                      "%s", error->message);
    return FALSE;
  }
  g_autoptr (GHashTable) found = g_hash_table_new_full (
      dio_place_hash, (GEqualFunc) dio_place_equal, (GDestroyNotify) dio_place_free, NULL);
  const Lister self = { flattener, NULL, found };
  g_autoptr (DioPlace) start = dio_place_new (template);
  add_entity (&self, new_entity (flattener, NULL, NULL, 1), start, (DioEntity){ 0 });
  DIO_TABLE_FOREACH (place, value, found) {
    const DioFlatEntity *entity = value;
    for (guint i = 0; i < entity->n_components; i++) {
      add_placed_links (&self, &entity->components[i], place);
      bake_patches (&entity->components[i]);
    }
  }
  return TRUE;
}

/* An application may spawn what a link names, and no scene entry serves such an instance. */
static gboolean is_linked (const DioFlattener *self, const DioObject *template) {
  const char *id = template->data->id;
  DIO_REFERRER_FOREACH_UP_TO (referrer, self->source, id, DIO_REFERRER_LINK) {
    const DioObject *object = referrer->object;
    for (guint i = 0; i < object->data->n_references; i++)
      if (g_str_equal (object->data->references[i].text, id) &&
          !g_hash_table_contains (self->left_out, object) &&
          !g_hash_table_contains (self->left_out, dio_object_find_link_owner (referrer->object)) &&
          dio_object_classify_reference (object, &object->data->references[i]).kind ==
              DIO_KIND_RESOURCE)
        return TRUE;
  }
  return FALSE;
}

static gboolean is_named_template (const DioObject *object) {
  return object->role == DIO_ROLE_ENTITY && !dio_template_is_unnamed (object);
}

gboolean dio_flat_add_unused (DioFlattener *self) {
  g_autoptr (GPtrArray) objects = dio_document_list_objects (self->source);
  g_autoptr (GHashTable) reached = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) listed = g_hash_table_new (NULL, NULL);
  DIO_POINTER_FOREACH (const DioObject, object, objects)
    for (guint i = 0; object->role == DIO_ROLE_ENTITY && i < dio_template_get_n_children (object);
         i++)
      g_hash_table_add (listed, dio_template_get_named (dio_template_get_child (object, i)));
  DIO_POINTER_FOREACH (DioObject, object, objects)
    if (is_named_template (object) && is_linked (self, object) && !add_template (self, object))
      return FALSE;
  /* The outermost go first, since they bring the others along. */
  for (guint pass = 0, n_seen = 0; pass < 2; pass++) {
    DIO_POINTER_FOREACH (DioObject, object, objects) {
      for (; n_seen < self->entities->len; n_seen++)
        g_hash_table_add (reached, dio_template_get_named (
                                       ((DioFlatEntity *) self->entities->pdata[n_seen])->object));
      if (is_named_template (object) && !g_hash_table_contains (reached, object) &&
          (pass > 0 || !g_hash_table_contains (listed, object)) && !add_template (self, object))
        return FALSE;
    }
  }
  return TRUE;
}
