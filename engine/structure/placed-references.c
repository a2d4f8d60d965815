/* The references that one component has at one instance, in the template and in every override. */
#include "structure/references-private.h"
#include "types/value-private.h"

gboolean dio_data_declares (const DioData *data, DioPropertyFlags flags) {
  gboolean found = (data->declared & flags) != 0;
  for (guint i = 0; !found && i < data->n_embedded; i++)
    found = dio_data_declares (data->embedded[i].data, flags);
  return found;
}

static void clear_reference (gpointer placed) {
  g_free (((DioPlacedReference *) placed)->path);
}

typedef struct {
  GArray *references;
  gboolean with_resources;
} Lister;

static gboolean is_resource_link (const DioReference *reference) {
  return reference->property != NULL && reference->property->kind == DIO_KIND_RESOURCE;
}

/* `prefix` leads from the component to `object`. A value object's "Value" stands for `prefix`. */
static void add_references (const Lister *self, DioObject *object, const char *prefix,
                            const DioPatch *patch) {
  const char *base = object->role == DIO_ROLE_VALUE ? "Value" : "";
  for (guint i = 0; i < object->data->n_references; i++) {
    const DioReference *reference = &object->data->references[i];
    const char *inside = dio_property_path_inside (base, reference->path);
    if (inside == NULL || (!self->with_resources && is_resource_link (reference)))
      continue;
    const DioPlacedReference placed = { object,
                                        reference,
                                        dio_property_path_join (prefix, inside),
                                        dio_object_classify_reference (object, reference),
                                        patch != NULL ? patch->holder : NULL,
                                        patch != NULL ? patch->level : G_MAXUINT,
                                        TRUE };
    g_array_append_val (self->references, placed);
  }
  for (guint i = 0; i < object->data->n_embedded; i++) {
    const char *inside = dio_property_path_inside (base, object->embedded[i]->path);
    g_autofree char *path = inside != NULL ? dio_property_path_join (prefix, inside) : NULL;
    if (path != NULL)
      add_references (self, object->embedded[i], path, patch);
  }
}

static gboolean may_refer (const DioData *data) {
  return data->n_references + data->n_embedded > 0;
}

static GArray *list_references (const DioPlace *place, DioObject *component,
                                gboolean with_resources) {
  GArray *references = dio_array_new_full (sizeof (DioPlacedReference), clear_reference);
  const Lister self = { references, with_resources };
  add_references (&self, component, "", NULL);
  g_autoptr (GArray) patches = dio_place_list_patches (place, component);
  DIO_ARRAY_FOREACH (const DioPatch, patch, patches) {
    DIO_ARRAY_FOREACH (DioPlacedReference, placed, references)
      placed->effective &= !dio_property_path_contains (patch->path, placed->path);
    if (may_refer (patch->data))
      add_references (&self, dio_patch_get_value_object (patch), patch->path, patch);
  }
  return references;
}

GArray *dio_place_list_references (const DioPlace *place, DioObject *component) {
  return list_references (place, component, TRUE);
}

GArray *dio_place_list_links (const DioPlace *place, DioObject *component) {
  return list_references (place, component, FALSE);
}

const DioPlacedReference *dio_placed_reference_find_related (const GArray *references,
                                                             const DioPlacedReference *placed,
                                                             guint index) {
  const DioProperty *property = placed->kind.property;
  if (property == NULL || property->links == NULL)
    return NULL;
  /* They stand beside the property, and so for an item beside its array. */
  g_autofree char *beside = g_strdup (placed->path);
  for (guint i = (property->flags & DIO_PROPERTY_ARRAY) != 0 ? 2 : 1; i > 0; i--) {
    g_autofree char *inner = beside;
    beside = dio_property_path_pop (inner, NULL);
  }
  for (const char *const *name = property->links; *name != NULL; name++) {
    g_autofree char *path = dio_property_path_append (beside, *name);
    DIO_ARRAY_FOREACH (const DioPlacedReference, link, references)
      if (link->effective && DIO_KIND_IS_LINK (link->kind.kind) && g_str_equal (link->path, path) &&
          index-- == 0)
        return link;
  }
  return NULL;
}

DioObject *dio_object_find_link_owner (DioObject *object) {
  for (; object != NULL && object->role != DIO_ROLE_COMPONENT; object = object->holder) {
    DioPatch patch;
    if (dio_value_object_get_patch (object, &patch))
      return patch.orphaned ? NULL : dio_holder_resolve (patch.holder, patch.target, NULL, NULL);
  }
  return object;
}

GPtrArray *dio_template_list_subtree (DioObject *entity) {
  GPtrArray *templates = g_ptr_array_new ();
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_ptr_array_add (templates, entity);
  for (guint i = 0; i < templates->len; i++) {
    const DioOutline *outline = dio_template_get_outline (templates->pdata[i]);
    for (guint j = 0; j < outline->n_children; j++)
      if (outline->children[j] != NULL && g_hash_table_add (seen, outline->children[j]))
        g_ptr_array_add (templates, outline->children[j]);
    DioObject *base = dio_template_get_base (templates->pdata[i]);
    if (base != NULL && g_hash_table_add (seen, base))
      g_ptr_array_add (templates, base);
  }
  return templates;
}

static void note_if_leaving (const DioData *owner, const DioReference *reference, const char *path,
                             gpointer may_leave) {
  if (reference->property != NULL && reference->property->kind <= DIO_KIND_RESOURCE)
    return;
  g_autoptr (DioInstancePath) steps = dio_instance_path_parse (reference->text, FALSE);
  *(gboolean *) may_leave |= !dio_instance_path_only_descends (steps);
}

static gboolean may_link_out (const DioData *data) {
  gboolean may_leave = FALSE;
  if (may_refer (data))
    dio_data_foreach_reference (data, note_if_leaving, &may_leave);
  return may_leave;
}

static gboolean has_value_that_may_link_out (const DioObject *holder) {
  for (guint i = 0; dio_object_is_holder (holder) && i < holder->data->n_embedded; i++)
    if (holder->embedded[i]->role == DIO_ROLE_VALUE && may_link_out (holder->embedded[i]->data))
      return TRUE;
  return FALSE;
}

gboolean dio_component_may_link_out (const DioObject *component) {
  if (may_link_out (component->data))
    return TRUE;
  DIO_REFERRER_FOREACH (referrer, component->document, component->data->id)
    if (has_value_that_may_link_out (referrer->object))
      return TRUE;
  return FALSE;
}

GPtrArray *dio_template_list_linking (DioObject *entity) {
  GPtrArray *targets = dio_targets_new ();
  g_autoptr (GPtrArray) templates = dio_template_list_subtree (entity);
  g_autoptr (GHashTable) relinked = g_hash_table_new (NULL, NULL);
  DIO_POINTER_FOREACH (const DioObject, template, templates)
    for (guint j = 0; j < template->data->n_embedded; j++)
      if (template->embedded[j]->role == DIO_ROLE_VALUE &&
          may_link_out (template->embedded[j]->data))
        g_hash_table_add (relinked, dio_object_find_link_owner (template->embedded[j]));
  DIO_POINTER_FOREACH (const DioObject, template, templates) {
    for (guint j = 0; j < dio_template_count_own_components (template); j++) {
      DioObject *component = template->embedded[j];
      if (!may_link_out (component->data) && !g_hash_table_contains (relinked, component))
        continue;
      g_autoptr (GPtrArray) places = dio_template_list_places (component, entity);
      for (guint k = 0; k < places->len; k++)
        g_ptr_array_add (targets, dio_target_new (component, g_steal_pointer (&places->pdata[k])));
    }
  }
  return targets;
}

GPtrArray *dio_component_list_relinked_places (const DioObject *component) {
  GPtrArray *places = dio_places_new ();
  DIO_REFERRER_FOREACH_UP_TO (referrer, component->document, component->data->id,
                              DIO_REFERRER_HOLDER) {
    const DioObject *holder = referrer->object;
    guint last_set = DIO_END;
    for (guint i = 0; dio_object_is_holder (holder) && i < holder->data->n_embedded; i++) {
      const DioData *data = holder->embedded[i]->data;
      DioPatch patch;
      if (!may_refer (data) || !dio_value_object_get_patch (holder->embedded[i], &patch) ||
          patch.orphaned || patch.set == last_set)
        continue;
      last_set = patch.set;
      g_autoptr (DioPlace) place = NULL;
      if (dio_holder_resolve_rooted (holder, patch.target, &place) == component)
        g_ptr_array_add (places, g_steal_pointer (&place));
    }
  }
  return places;
}
