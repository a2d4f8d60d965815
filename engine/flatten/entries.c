/* Writes the overrides of a scene entry. Those that it has already keep their text and order. */
#include "flatten/flatten-private.h"

typedef struct {
  DioFlattener *flattener;
  DioFlatEntity *entry;
  GPtrArray *old;  /* Its sets in the source. */
  DioValue **kept; /* What each of those becomes, or NULL. */
  DioValue *added;
} Writer;

static DioValue *new_attribute (DioFlattener *self, const DioFlatComponent *component,
                                const DioFlatPatch *patch) {
  /* They look like Napkin's, and are the same in each export. */
  g_autofree char *stem =
      g_strdup_printf ("instanceProp_%s_%08x", dio_value_kind_find (patch->type_name)->id_word,
                       ++self->n_value_ids * 2654435761U);
  DioValue *attribute = dio_value_new_struct (), *object = dio_value_new_struct ();
  dio_value_set_text (object, "Type", patch->type_name);
  dio_value_set_text (object, "mID", dio_flat_claim_id (self, stem, component->object));
  dio_value_set_member (object, "Value", dio_value_copy (patch->value));
  dio_value_set_text (attribute, "Path", patch->path);
  dio_value_set_member (attribute, "Value", object);
  return attribute;
}

static const DioFlatLink *find_link (const DioFlatComponent *component, const char *path) {
  for (guint i = 0; component->links != NULL && i < component->links->len; i++)
    if (g_str_equal (g_array_index (component->links, DioFlatLink, i).path, path))
      return &g_array_index (component->links, DioFlatLink, i);
  return NULL;
}

static DioValue *list_attributes (DioFlattener *self, const DioFlatComponent *component,
                                  const DioValue *old) {
  DioValue *attributes = dio_value_new_array ();
  for (guint i = 0; component->overrides != NULL && i < component->overrides->len; i++) {
    const DioFlatPatch *patch = &g_array_index (component->overrides, DioFlatPatch, i);
    const DioFlatLink *link = find_link (component, patch->path);
    DioValue *attribute = patch->attribute != DIO_END
                              ? dio_value_copy (cJSON_GetArrayItem (old, (int) patch->attribute))
                              : new_attribute (self, component, patch);
    DioValue *object = dio_value_get_child (attribute, "Value");
    dio_value_set_text (object, "Type", patch->type_name);
    cJSON_DeleteItemFromObjectCaseSensitive (object, DIO_CONFLICTS_MEMBER);
    if (link != NULL)
      dio_value_set_text (object, "Value", link->answer);
    dio_value_append (attributes, attribute);
  }
  for (guint i = 0; component->links != NULL && i < component->links->len; i++) {
    const DioFlatLink *link = &g_array_index (component->links, DioFlatLink, i);
    g_autoptr (DioValue) text = link->needs_override ? dio_value_new_string (link->answer) : NULL;
    if (text != NULL)
      dio_value_append (attributes,
                        new_attribute (self, component,
                                       &(DioFlatPatch){ link->path, text, DIO_LINK_VALUE_TYPE }));
  }
  return attributes;
}

static void add_set (const Writer *self, const DioFlatComponent *component) {
  const DioValue *old = component->set != DIO_END ? self->old->pdata[component->set] : NULL;
  g_autoptr (DioValue) attributes =
      list_attributes (self->flattener, component, dio_value_get_member (old, "TargetAttributes"));
  if (attributes->child == NULL)
    return;
  DioValue *set = old != NULL ? dio_value_copy (old) : dio_value_new_struct ();
  if (dio_flat_follow_target (self->entry, dio_value_get_text (old, "TargetComponent")) !=
      component) {
    g_autofree char *target = dio_flat_spell_target (self->flattener, component);
    dio_value_set_text (set, "TargetComponent", target);
  }
  dio_value_set_member (set, "TargetAttributes", g_steal_pointer (&attributes));
  if (old != NULL)
    self->kept[component->set] = set;
  else
    dio_value_append (self->added, set);
}

static void add_sets (const Writer *self, const DioFlatEntity *entity) {
  for (guint i = 0; i < entity->n_components; i++)
    if (entity->components[i].overrides != NULL || entity->components[i].has_link_override)
      add_set (self, &entity->components[i]);
  for (guint i = 0; i < entity->n_children; i++)
    add_sets (self, entity->children[i]);
}

/* One that had no effect, being empty or behind another for the same instance, and has none now. */
static gboolean stays_idle (const Writer *self, const DioObject *holder, guint index) {
  const DioValue *set = self->old->pdata[index];
  const DioFlatComponent *target =
      dio_flat_follow_target (self->entry, dio_value_get_text (set, "TargetComponent"));
  if (target == NULL || (target->set >= index && target->set != DIO_END))
    return FALSE;
  if (target->set == DIO_END)
    return dio_holder_get_set (holder, FALSE, index)->attributes.length == 0 &&
           target->overrides == NULL && !target->has_link_override;
  g_autoptr (DioPlace) place = NULL;
  return dio_value_equal (self->kept[target->set], self->old->pdata[target->set]) &&
         dio_holder_follow_set (holder, index, &place) == NULL;
}

void dio_flat_write_entry (DioFlattener *flattener, DioFlatEntity *entity, DioValue *value) {
  g_autoptr (GPtrArray) old = g_ptr_array_new ();
  DIO_VALUE_FOREACH (set, dio_value_get_member (value, DIO_OVERRIDES_MEMBER))
    g_ptr_array_add (old, (gpointer) set);
  g_autofree DioValue **kept = g_new0 (DioValue *, old->len + 1);
  g_autoptr (DioValue) added = dio_value_new_array ();
  const Writer self = { flattener, entity, old, kept, added };
  add_sets (&self, entity);
  const DioObject *holder = dio_scene_object_get_entry (entity->root->object, entity->position);
  g_autoptr (DioValue) sets = dio_value_new_array ();
  for (guint i = 0; i < old->len; i++)
    if (kept[i] != NULL || stays_idle (&self, holder, i))
      dio_value_append (sets, kept[i] != NULL ? kept[i] : dio_value_copy (old->pdata[i]));
  while (added->child != NULL)
    dio_value_append (sets, dio_value_detach (added, added->child));
  dio_value_set_text (value, "Entity", entity->form->id);
  if (sets->child != NULL || old->len > 0)
    dio_value_set_member (value, DIO_OVERRIDES_MEMBER, g_steal_pointer (&sets));
  cJSON_DeleteItemFromObjectCaseSensitive (value, DIO_ORPHANS_MEMBER);
  cJSON_DeleteItemFromObjectCaseSensitive (value, DIO_CONFLICTS_MEMBER);
}
