/* Puts the result together: the source's value, with each template replaced by its forms. */
#include "document/borrowed-internal.h"
#include "flatten/flatten-private.h"

static void remove_member (DioValue *value, const char *key) {
  cJSON_DeleteItemFromObjectCaseSensitive (value, key);
}

/* Only the members that a patch leads into get their defaults spelled out. */
static void bake (DioValue *value, const DioObject *object, DioValue **whole, const char *path,
                  const DioValue *item) {
  if (*whole == NULL)
    *whole = dio_object_read_complete (object);
  dio_value_override (*whole, object->data, path, dio_value_copy (item));
  g_auto (GStrv) keys = dio_property_path_split (path);
  const DioValue *member = dio_value_get_member (*whole, keys[0]);
  if (member != NULL)
    dio_value_set_member (value, keys[0], dio_value_copy (member));
}

static DioValue *read_component (DioFlattener *self, const DioFlatComponent *component) {
  const DioObject *object = component->object;
  if (object == NULL)
    return dio_type_new_value (dio_type_find (DIO_TRANSFORM_TYPE), "");
  DioValue *value = dio_object_read (object);
  g_autoptr (DioValue) whole = NULL;
  g_autoptr (DioPlace) place = dio_place_new (component->entity->form->named);
  g_autoptr (GArray) patches = dio_place_list_patches (place, object);
  DIO_ARRAY_FOREACH (const DioPatch, patch, patches)
    if (dio_flat_admits_patch (self, object, patch))
      bake (value, object, &whole, patch->path, patch->value);
  for (guint i = 0; component->baked != NULL && i < component->baked->len; i++) {
    const DioFlatPatch *patch = &g_array_index (component->baked, DioFlatPatch, i);
    bake (value, object, &whole, patch->path, patch->value);
  }
  return value;
}

/* One component of a form, while it is written. */
typedef struct {
  DioFlattener *flattener;
  const DioFlatComponent *component;
  DioValue *value;
  GHashTable *copies; /* The new IDs of the objects that are embedded in it. */
} Writer;

/* An embedded object keeps its ID in the original of its component, or else in the first form. */
static void name_embedded (const Writer *self, DioValue *value) {
  DioFlattener *flattener = self->flattener;
  const DioFormComponent *form = dio_flat_component_get_form (self->component);
  for (DioValue *inner = value->child; inner != NULL; inner = inner->next) {
    const char *id = dio_value_is_object (inner) ? dio_value_get_text (inner, "mID") : "";
    const DioObject *origin = *id != '\0' ? dio_document_find (flattener->source, id) : NULL;
    if (origin != NULL && !g_hash_table_contains (flattener->ids, id) &&
        (form->is_original || !dio_object_is_within (origin, self->component->object))) {
      g_hash_table_insert (flattener->ids, (gpointer) origin->data->id, (gpointer) origin);
    } else if (origin != NULL) {
      g_autofree char *stem = g_strjoin ("_", self->component->entity->form->id, id, NULL);
      const char *copy = dio_flat_claim_id (flattener, stem, origin);
      g_hash_table_insert (self->copies, (gpointer) origin->data->id, (gpointer) copy);
      dio_value_set_text (inner, "mID", copy);
    }
    name_embedded (self, inner);
  }
}

static void write_link (const DioData *owner, const DioReference *reference, const char *path,
                        gpointer data) {
  const Writer *self = data;
  DioFlattener *flattener = self->flattener;
  const DioReferenceKind kind = dio_data_classify_reference (flattener->source, owner, reference);
  if (!DIO_KIND_IS_LINK (kind.kind))
    return;
  const char *text =
      kind.kind == DIO_KIND_RESOURCE
          ? g_hash_table_lookup (self->copies, reference->text)
          : dio_flat_choose_text (flattener, dio_flat_component_get_form (self->component), path,
                                  kind.kind, reference->text);
  g_autofree char *id = dio_link_get_name (kind.kind, reference->text);
  /* Cleaning needs those to what is left out. */
  if (text == NULL || (*text == '\0' && dio_flat_is_left_out (flattener, id)))
    return;
  if (*text == '\0')
    dio_flat_warn (flattener, self->component->object, path,
                   _ ("no instance in a scene has this link, and NAP cannot spell it, so it is "
                      "emptied"));
  dio_value_put (self->value, path, dio_value_new_string (text));
}

static DioValue *write_component (DioFlattener *flattener, const DioFlatComponent *component) {
  g_autoptr (GHashTable) copies = g_hash_table_new (g_str_hash, g_str_equal);
  const Writer self = { flattener, component, read_component (flattener, component), copies };
  const char *id = dio_flat_component_get_form (component)->id;
  if (id != NULL && *id != '\0')
    dio_value_set_text (self.value, "mID", id);
  else if (component->object == NULL)
    remove_member (self.value, "mID");
  name_embedded (&self, self.value);
  g_autoptr (DioData) data = dio_data_decode (flattener->source->types, self.value, NULL);
  dio_data_foreach_reference (data, write_link, (gpointer) &self);
  g_autoptr (DioData) linked = dio_data_decode (flattener->source->types, self.value, NULL);
  dio_flat_clean (flattener, self.value, linked);
  return self.value;
}

/* Takes `list`. */
static void set_list (DioValue *value, const char *key, DioValue *list) {
  if (list->child != NULL || dio_value_get_member (value, key) != NULL)
    dio_value_set_member (value, key, list);
  else
    dio_value_free (list);
}

/* Its template without what the form replaces. The caller owns it. */
static DioValue *read_shell (const DioObject *named) {
  DioValue *shell = dio_object_read (named);
  guint length = 0;
  const DioProperty *const *properties = dio_type_get_properties (named->data->type, &length);
  const gboolean is_variant = dio_object_as_variant (named) != NULL;
  for (guint i = 0; i < length; i++) {
    const char *name = properties[i]->name;
    if (g_strv_contains (DIO_NAMES ("Components", "Children"), name)) {
      set_list (shell, name, dio_value_new_array ());
    } else if (is_variant || (properties[i]->flags & DIO_PROPERTY_NOT_NAP) != 0) {
      remove_member (shell, name);
    }
  }
  if (is_variant)
    dio_value_set_text (shell, "Type", DIO_ENTITY_TYPE);
  remove_member (shell, DIO_CONFLICTS_MEMBER);
  return shell;
}

static DioValue *write_form (DioFlattener *self, const DioForm *form, const DioValue *shell) {
  DioValue *value = dio_value_copy (shell);
  DioValue *components = dio_value_new_array (), *children = dio_value_new_array ();
  for (guint i = 0; i < form->first->n_components; i++)
    dio_value_append (components, write_component (self, &form->first->components[i]));
  for (guint i = 0; i < form->first->n_children; i++)
    dio_value_append (children, dio_value_new_string (form->first->children[i]->form->id));
  dio_value_set_text (value, "mID", form->id);
  set_list (value, "Components", components);
  set_list (value, "Children", children);
  return value;
}

static void write_entries (DioFlattener *self, const DioObject *scene, DioValue *value) {
  const DioFlatEntity *root = g_hash_table_lookup (self->roots, scene);
  guint position = 0;
  DIO_VALUE_FOREACH (entry, root != NULL ? dio_value_get_member (value, "Entities") : NULL)
    dio_flat_write_entry (self, root->children[position++], (DioValue *) entry);
}

static void write_list (DioFlattener *self, const DioNodeList *list, DioValue *holder);

/* Appends what becomes of an object. Takes `value`, which is its own. */
static void write_object (DioFlattener *self, const DioObject *object, DioValue *value,
                          DioValue *array) {
  g_autoptr (DioValue) own = value;
  if (g_hash_table_contains (self->left_out, object))
    return;
  if (g_hash_table_contains (self->converted, object)) {
    dio_value_append (array, dio_value_copy (g_hash_table_lookup (self->converted, object)));
    return;
  }
  if (object->role == DIO_ROLE_ENTITY) {
    const GPtrArray *family = g_hash_table_lookup (self->families, object);
    g_autoptr (DioValue) shell = family != NULL ? read_shell (object) : NULL;
    for (guint i = 0; family != NULL && i < family->len; i++)
      dio_value_append (array, write_form (self, family->pdata[i], shell));
    return;
  }
  if (object->role == DIO_ROLE_SCENE)
    write_entries (self, object, own);
  for (guint i = 0; object->role == DIO_ROLE_GROUP && i < object->node->n_lists; i++)
    write_list (self, &object->node->lists[i], own);
  dio_flat_clean (self, own, object->data);
  dio_value_append (array, g_steal_pointer (&own));
}

static void write_list (DioFlattener *self, const DioNodeList *list, DioValue *holder) {
  DioValue *old = dio_value_get_child (holder, list->key);
  if (list->nodes->len == 0)
    return;
  DioValue *array = dio_value_new_array ();
  DIO_POINTER_FOREACH (const DioNode, node, list->nodes)
    write_object (self, node->object, dio_value_detach (old, old->child), array);
  dio_value_set_member (holder, list->key, array);
}

static void remove_own_members (DioValue *root) {
  for (DioValue *member = root->child, *next; member != NULL; member = next) {
    next = member->next;
    if (g_str_has_prefix (member->string, "dio::"))
      dio_value_free (dio_value_detach (root, member));
  }
}

GBytes *dio_flat_write (DioFlattener *self) {
  const DioDocument *source = self->source;
  g_autoptr (GString) written = dio_node_assemble (source->root);
  g_autoptr (GString) text =
      source->irregular ? dio_text_make_strict (written->str) : g_steal_pointer (&written);
  g_autoptr (DioValue) root = dio_value_decode_spelled (text->str, text->len);
  remove_own_members (root);
  write_list (self, &source->root->lists[0], root);
  for (guint i = 0; i < dio_document_get_n_borrowed (source); i++) {
    const DioObject *borrowed = dio_document_get_borrowed (source, i);
    write_object (self, borrowed, dio_object_read (borrowed),
                  dio_value_get_child (root, "Objects"));
  }
  const DioTextStyle style = { source->newline, source->indent, "", source->tight };
  return dio_text_encode (dio_value_reprint (root, text->str, &style), DIO_ENCODING_UTF8,
                          source->has_bom && source->encoding == DIO_ENCODING_UTF8);
}
