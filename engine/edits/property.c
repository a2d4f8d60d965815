/* Setting one property, in a template or as an override. */
#include "document/borrowed-internal.h"
#include "edits/keepers-private.h"

#include "structure/field.h"
#include "structure/unknown-internal.h"

DioSubject dio_subject_normalise (const DioSubject *subject, const char *property, char **path) {
  DioSubject normal = *subject;
  *path = g_strdup (property);
  const DioObject *component = normal.object;
  while (component->holder != NULL && component->role == DIO_ROLE_RESOURCE)
    component = component->holder;
  while (component->role == DIO_ROLE_COMPONENT && normal.object != component) {
    g_autofree char *inner = *path;
    *path = dio_property_path_join (normal.object->path, inner);
    normal.object = normal.object->holder;
  }
  for (;;) {
    g_auto (GStrv) keys = g_strsplit (*path, "/", 3);
    guint index = 0;
    if (g_strv_length (keys) < 3 || !dio_parse_index (keys[1], &index))
      break;
    const DioNodeList *list =
        normal.object->holder == NULL ? dio_node_find_list (normal.object->node, keys[0]) : NULL;
    if (list != NULL && index < list->nodes->len)
      normal.object = ((const DioNode *) list->nodes->pdata[index])->object;
    else if (g_str_equal (keys[0], "Components") &&
             index < dio_template_count_own_components (normal.object))
      normal.object = normal.object->embedded[index];
    else
      break;
    g_free (*path);
    *path = g_strdup (keys[2]);
  }
  if (normal.place != NULL &&
      (normal.object->role != DIO_ROLE_COMPONENT || !dio_place_has (normal.place, normal.object)))
    normal.place = NULL;
  return normal;
}

/* Where "the template" of a component is changed: in a named variant that inherits it, or else in
 * the entity that has it. */
static DioObject *find_template (const DioSubject *subject) {
  DioObject *named = dio_template_get_named (dio_place_get_object (subject->place));
  return dio_template_inherits (named, subject->object->holder) ? named : subject->object->holder;
}

gboolean dio_subject_overrides (const DioSubject *given, const char *property) {
  if (!dio_object_is_alive (given->object))
    return FALSE;
  g_autofree char *path = NULL;
  const DioSubject subject = dio_subject_normalise (given, property, &path);
  if (subject.place == NULL)
    return FALSE;
  const DioObject *entity = find_template (&subject);
  const gboolean is_inherited = entity != subject.object->holder;
  if (subject.place->depth == 0 || subject.scope != DIO_SCOPE_AUTO)
    return subject.place->depth > 0 ? subject.scope == DIO_SCOPE_INSTANCE : is_inherited;
  if (dio_document_keeps_inside (entity->document) || dio_object_is_borrowed (entity)
          ? dio_place_shares_holder (subject.place, entity)
      : subject.place->root->role == DIO_ROLE_SCENE ? dio_template_count_instances (entity) > 1
                                                    : dio_template_count_places (entity, NULL) > 1)
    return TRUE;
  g_autoptr (GArray) patches = dio_place_list_patches (subject.place, subject.object);
  DIO_ARRAY_FOREACH (const DioPatch, patch, patches)
    if (dio_property_paths_overlap (patch->path, path) &&
        !(is_inherited && patch->level == subject.place->depth &&
          dio_template_inherits (entity, patch->holder)))
      return TRUE;
  return FALSE;
}

DioPlace *dio_subject_redirect (DioSubject *subject, const char *path) {
  if (subject->place == NULL || find_template (subject) == subject->object->holder ||
      dio_subject_overrides (subject, path))
    return NULL;
  DioPlace *root = dio_place_new (find_template (subject));
  subject->place = root;
  return root;
}

static GPtrArray *list_bad_values (const DioObject *object, DioValue *value, DioData **data) {
  *data = dio_data_decode (object->data->types, value,
                           object->role == DIO_ROLE_ENTRY ? object->data->type : NULL);
  return dio_data_list_faults (*data, 1U << DIO_FAULT_WRONG | 1U << DIO_FAULT_DOUBTFUL);
}

static gboolean faults_equal (gconstpointer a, gconstpointer b) {
  const DioFault *first = a, *second = b;
  return g_str_equal (first->path, second->path) && g_str_equal (first->message, second->message);
}

static guint measure_depth (const DioValue *value) {
  guint deepest = 0;
  DIO_VALUE_FOREACH (child, value) {
    const guint depth = measure_depth (child);
    deepest = MAX (deepest, depth);
  }
  return deepest + (cJSON_IsArray (value) || cJSON_IsObject (value));
}

static gboolean is_finite (const DioValue *value) {
  DIO_VALUE_FOREACH (child, value)
    if (!is_finite (child))
      return FALSE;
  return !cJSON_IsNumber (value) || ABS (value->valuedouble) <= G_MAXDOUBLE;
}

/* What is saved must open again, also inside the six levels that an override adds. */
static gboolean fits_depth_limit (const DioObject *object, const DioValue *value) {
  guint depth = measure_depth (value) + 8;
  for (; object != NULL; object = dio_object_get_owner (object))
    for (const char *at = object->holder != NULL ? object->path : "/"; at != NULL;
         at = strchr (at + 1, '/'))
      depth += object->holder != NULL ? 1 : 2;
  return depth <= DIO_MAX_JSON_DEPTH;
}

static void conform (DioDocument *document, const DioValue *complete, const char *path,
                     DioShape shape, DioValue *value) {
  const char *rest = NULL, *type_name = dio_value_find_owner (complete, path, &rest);
  const DioKind corrected = dio_document_get_correction (document, type_name, rest);
  if (shape.property == NULL && (corrected == DIO_KIND_INT || corrected == DIO_KIND_FLOAT))
    shape.kind = corrected;
  dio_shape_conform (&shape, value);
}

typedef struct {
  DioDocument *document;
  const DioData *old;
  GError *error;
} LinkCheck;

/* Anywhere, since the items of an array may have changed places. */
static gboolean had_link (const DioData *old, const DioReference *reference) {
  for (guint i = 0; i < old->n_references; i++)
    if (old->references[i].property == reference->property &&
        g_str_equal (old->references[i].text, reference->text))
      return TRUE;
  for (guint i = 0; i < old->n_embedded; i++)
    if (had_link (old->embedded[i].data, reference))
      return TRUE;
  return FALSE;
}

/* A link to nothing is unfinished work, but one to the wrong kind of object never comes right. */
static void check_link (const DioData *owner, const DioReference *reference, const char *path,
                        gpointer data) {
  LinkCheck *self = data;
  if (self->error != NULL || reference->property == NULL ||
      !DIO_KIND_IS_LINK (reference->property->kind))
    return;
  g_autoptr (GError) error = NULL;
  dio_link_resolve_fitting (self->document, NULL, reference->property->kind,
                            reference->property->target, reference->text, NULL, &error);
  if (g_error_matches (error, DIO_ERROR, DIO_ERROR_INVALID) && !had_link (self->old, reference))
    g_propagate_prefixed_error (&self->error, g_steal_pointer (&error), "%s: ", path);
}

gboolean dio_object_check_value (DioDocument *document, const DioObject *object,
                                 const DioValue *complete, const char *path, DioValue *value,
                                 GError **error) {
  const DioShape root = dio_shape_of_object (complete, object->data);
  g_autoptr (DioValue) before = dio_value_copy (complete);
  g_autoptr (DioValue) after = dio_value_copy (complete);
  const gboolean exists = dio_shape_can_reach (&root, path) || g_str_equal (path, "Type");
  if (exists)
    conform (document, complete, path, dio_shape_walk (&root, path), value);
  if (!exists || !dio_value_put (after, path, dio_value_copy (value)))
    return dio_fail (error, DIO_ERROR_NOT_FOUND, _ ("“%s” has no property “%s”"), object->data->id,
                     path);
  if (!is_finite (value) || cJSON_IsNull (value))
    return dio_refuse (error, _ ("%s: the value must not be null or infinite"), path);
  if (!fits_depth_limit (object, after))
    return dio_refuse (error, _ ("the JSON is nested deeper than the limit of %d levels"),
                       DIO_MAX_JSON_DEPTH);
  g_autoptr (DioData) old = NULL;
  g_autoptr (DioData) data = NULL;
  g_autoptr (GPtrArray) old_faults = list_bad_values (object, before, &old);
  g_autoptr (GPtrArray) faults = list_bad_values (object, after, &data);
  if (old->type != data->type &&
      (dio_type_has_lists (old->type) || dio_type_has_lists (data->type)))
    return dio_refuse (error, _ ("the type of a scene or a group cannot be changed"));
  DIO_POINTER_FOREACH (const DioFault, fault, faults)
    if (!g_ptr_array_find_with_equal_func (old_faults, fault, faults_equal, NULL))
      return dio_fail (error, DIO_ERROR_INVALID, "%s: %s", path, fault->message);
  LinkCheck links = { document, old };
  if (cJSON_IsString (value) || value->child != NULL)
    dio_data_foreach_reference (data, check_link, &links);
  if (links.error != NULL)
    g_propagate_error (error, links.error);
  return links.error == NULL;
}

gboolean dio_object_store (DioObject *object, const char *path, const DioValue *value) {
  if (dio_object_locate (object, path).n_missing == 0)
    return dio_object_write (object, path, value);
  /* An item cannot be written without the rest of its array. */
  g_autoptr (DioValue) complete = dio_object_read_complete (object);
  g_autofree char *written = g_strdup (path);
  for (const char *slash = strrchr (path, '/'); slash != NULL;
       slash = memrchr (path, '/', slash - path)) {
    g_autofree char *outer = g_strndup (path, slash - path);
    g_autofree char *item = g_strndup (path, slash + 1 + strcspn (slash + 1, "/") - path);
    if (cJSON_IsArray (dio_value_lookup (complete, outer)) &&
        dio_object_locate (object, item).n_missing > 0) {
      g_free (written);
      written = g_steal_pointer (&outer);
    }
  }
  return dio_value_put (complete, path, dio_value_copy (value)) &&
         dio_object_write (object, written, dio_value_lookup (complete, written));
}

/* Of a vector or a struct, only the members that differ. A colour is one value. */
static void override_difference (const DioSlot *slot, const DioShape *shape, const char *path,
                                 const DioValue *value) {
  if (dio_value_equal (shape->value, value))
    return;
  const DioKind kind = dio_shape_guess_kind (shape);
  gboolean by_member =
      cJSON_IsObject (value) && cJSON_IsObject (shape->value) && !shape->in_embedded &&
      (kind == DIO_KIND_VECTOR || kind == DIO_KIND_IVECTOR || kind == DIO_KIND_STRUCT);
  DIO_VALUE_FOREACH (member, by_member ? shape->value : NULL)
    by_member &= dio_value_get_member (value, member->string) != NULL;
  if (!by_member) {
    dio_slot_put (slot, path, value);
    return;
  }
  DIO_VALUE_FOREACH (member, value) {
    const DioShape inner = dio_shape_enter (shape, member->string, NULL);
    g_autofree char *inner_path = dio_property_path_append (path, member->string);
    override_difference (slot, &inner, inner_path, member);
  }
}

/* A holder further out would hide the change, so the slot takes over what that has of `path`. */
static gboolean gather_overrides (const DioSlot *slot, const char *path, GError **error) {
  if (slot->holder->role == DIO_ROLE_ENTRY)
    return TRUE;
  g_autoptr (GArray) patches = dio_place_list_patches (slot->place, slot->component);
  g_autoptr (GArray) levels = dio_place_list_holders (slot->place);
  const guint rank = dio_levels_find (levels, slot->holder, slot->level);
  const char *widest = path;
  gboolean any = FALSE;
  DIO_ARRAY_FOREACH (const DioPatch, patch, patches) {
    if (dio_levels_find (levels, patch->holder, patch->level) <= rank ||
        !dio_property_paths_overlap (patch->path, path))
      continue;
    any = TRUE;
    widest = dio_property_path_contains (patch->path, widest) ? patch->path : widest;
  }
  g_autofree char *property = g_strdup (widest);
  return !any || dio_edit_apply (slot->place, slot->component, property, slot->holder, error);
}

static gboolean set_override (const DioSubject *subject, const char *path, DioValue *value,
                              GError **error) {
  g_autoptr (DioValue) effective = dio_object_read_effective (subject->object, subject->place);
  if (!dio_property_can_override (path))
    return dio_refuse (error, _ ("“%s” cannot be overridden"), path);
  if (!dio_object_check_value (subject->object->document, subject->object, effective, path, value,
                               error))
    return FALSE;
  const DioSlot slot = dio_slot_for_change (subject->place, subject->object);
  const DioShape root = dio_shape_of_object (effective, subject->object->data);
  const DioShape shape = dio_shape_walk (&root, path);
  if (subject->scope != DIO_SCOPE_INSTANCE && dio_value_equal (shape.value, value))
    return TRUE;
  if (!gather_overrides (&slot, path, error))
    return FALSE;
  if (subject->scope == DIO_SCOPE_INSTANCE)
    dio_slot_put (&slot, path, value);
  else
    override_difference (&slot, &shape, path, value);
  return TRUE;
}

static gboolean changes_children (const DioObject *object, const char *path) {
  return (object->role == DIO_ROLE_ENTRY && g_str_equal (path, "Entity")) ||
         ((object->role == DIO_ROLE_ENTITY || object->role == DIO_ROLE_SCENE) &&
          dio_property_path_contains (dio_template_get_list_name (object), path));
}

static gboolean set_own (const DioEdit *edit, DioObject *object, const char *path, DioValue *value,
                         GError **error) {
  const gboolean has_lists = object->holder == NULL && object->node->n_lists > 0;
  g_autoptr (DioValue) complete =
      has_lists ? dio_object_read (object) : dio_object_read_complete (object);
  if (!dio_object_check_value (object->document, object, complete, path, value, error))
    return FALSE;
  if (dio_value_equal (dio_value_lookup (complete, path), value))
    return TRUE;
  if (changes_children (object, path))
    return dio_template_set_children (edit, object, path, value, error);
  if (!dio_object_store (object, path, value))
    return dio_refuse (error, _ ("“%s” lies inside a value of the wrong kind; set that first"),
                       path);
  dio_object_wrap_like_others (object, path);
  return dio_document_find_base (object->document, object) == NULL ||
         dio_template_get_base (object) != NULL ||
         dio_refuse (error, _ ("“%s” would be its own base, or have too many"), object->data->id);
}

/* The embedded object whose ID the path names, or NULL. */
static DioObject *find_id_owner (DioObject *object, const char *path) {
  if (g_str_equal (path, "mID"))
    return object;
  for (guint i = 0; g_str_has_suffix (path, "/mID") && i < object->data->n_embedded; i++) {
    const char *inside = dio_property_path_inside (object->embedded[i]->path, path);
    if (inside != NULL)
      return find_id_owner (object->embedded[i], inside);
  }
  return NULL;
}

gboolean dio_edit_set (const DioSubject *given, const char *property, const DioValue *given_value,
                       GError **error) {
  g_return_val_if_fail (property != NULL && given_value != NULL, FALSE);
  if (!dio_require_alive (given->object, error) ||
      (given->place != NULL && !dio_require_place (given->place, FALSE, error)))
    return FALSE;
  if (!g_utf8_validate (property, -1, NULL))
    return dio_refuse (error, _ ("the property’s name is not valid text"));
  g_autofree char *asked = NULL;
  DioSubject subject = dio_subject_normalise (given, property, &asked);
  g_autofree char *path = dio_object_respell_path (subject.object, asked, given_value);
  G_GNUC_UNUSED g_autoptr (DioPlace) variant = dio_subject_redirect (&subject, path);
  const gboolean overrides = dio_subject_overrides (&subject, path);
  DioObject *renamed = overrides ? NULL : find_id_owner (subject.object, path);
  if (renamed != NULL && cJSON_IsString (given_value))
    return dio_edit_rename (renamed, given_value->valuestring, error);
  if (g_strcmp0 (dio_value_get_string (given_value), "") == 0 ||
      (cJSON_IsArray (given_value) && given_value->child == NULL))
    dio_object_keep_kind (subject.object, overrides ? subject.place : NULL, path);
  g_autoptr (DioValue) value = dio_value_copy (given_value);
  g_autofree char *label = dio_object_label_property (subject.object, asked);
  /* Translators: a property, then the ID of its object. */
  const DioEdit edit = dio_edit_begin (subject.object->document,
                                       overrides ? _ ("Override %s of %s") : _ ("Set %s of %s"),
                                       label, subject.object->data->id);
  g_autoptr (DioItemWatch) watch = dio_item_watch_new (edit.document);
  dio_item_watch_add (watch, subject.object, path, value);
  const gboolean done = (overrides ? set_override (&subject, path, value, error)
                                   : set_own (&edit, subject.object, path, value, error)) &&
                        dio_item_watch_finish (watch, &edit, error);
  if (done)
    dio_component_welcome_made (&edit, subject.object, value);
  return dio_edit_end (&edit, done, error);
}
