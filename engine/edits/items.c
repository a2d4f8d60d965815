/* Operations on arrays, embedded objects and links. Each works out a new value, which an edit then
 * stores in the document and Play sets on an instance. */
#include "edits/edits-private.h"

#include "edits/operation-internal.h"
#include "structure/field.h"
#include "structure/unknown-internal.h"

/* The value that an edit of this property starts from. The caller owns it. */
static DioValue *read_subject (const DioSubject *subject, const char *path) {
  if (subject->object->holder == NULL && subject->object->node->n_lists > 0)
    return dio_object_read (subject->object);
  return dio_object_read_effective (subject->object,
                                    dio_subject_overrides (subject, path) ? subject->place : NULL);
}

static DioShape find_shape (const DioSubject *subject, const DioValue *value, const char *path) {
  const DioShape root = dio_shape_of_object (value, subject->object->data);
  return dio_shape_walk (&root, path);
}

/* Without a type, what an empty property holds. */
static DioValue *new_embedded (DioDocument *document, const char *type_name, GError **error) {
  if (type_name == NULL)
    return dio_value_new_string ("");
  g_autofree char *stem = dio_type_name_get_stem (type_name);
  g_autofree char *origin = g_strdup_printf ("%u", document->n_indices);
  g_autofree char *id = dio_document_generate_id (document, stem, origin);
  return dio_document_new_value (document, type_name, id, error);
}

gboolean dio_edit_embed (const DioSubject *subject, const char *property, const char *type_name,
                         GError **error) {
  if (!dio_require_alive (subject->object, error))
    return FALSE;
  g_autoptr (DioValue) value = new_embedded (subject->object->document, type_name, error);
  return value != NULL && dio_edit_set (subject, property, value, error);
}

/* Changes only the text of the one item. `changed` is the whole new array. */
static gboolean shuffle_own (DioObject *object, const char *path, DioShuffle shuffle,
                             const DioValue *complete, DioValue *changed, GError **error) {
  if (!dio_object_check_value (object->document, object, complete, path, changed, error))
    return FALSE;
  g_autofree char *item = g_strdup_printf ("%s/%u", path, shuffle.from);
  if (dio_object_locate (object, shuffle.from != DIO_END ? item : path).n_missing > 0)
    dio_object_store (object, path, changed);
  else if (shuffle.from == DIO_END)
    dio_document_insert (object->document, object, path, shuffle.to,
                         cJSON_GetArrayItem (changed, (int) shuffle.to), NULL);
  else if (shuffle.to == DIO_END)
    dio_object_erase (object, item);
  else
    dio_object_move_item (object, path, shuffle.from, shuffle.to);
  return TRUE;
}

/* For an empty array that nothing describes: of the kind that is asked for or that a correction
 * gives it, or a text. */
static DioValue *new_first_item (const DioObject *object, const DioValue *whole, const char *path,
                                 const DioKind *asked) {
  g_autoptr (DioField) root = dio_field_new_take (object, dio_value_copy (whole));
  const DioField *array = dio_field_find (root, path);
  const DioKind kind = asked != NULL ? *asked : array != NULL ? array->kind : DIO_KIND_STRING;
  const DioProperty white = { .kind = kind, .length = 4, .initial = { 1, 1, 1, 1 } };
  return dio_property_new_item (
      kind == DIO_KIND_COLOR ? &white : &(DioProperty){ .kind = kind, .length = 3 });
}

static DioValue *new_item (DioDocument *document, const DioSubject *subject, const DioValue *whole,
                           const char *path, const DioShape *array, const DioOperation *insertion,
                           GError **error) {
  if (insertion->value != NULL)
    return dio_value_copy (insertion->value);
  if (insertion->type_name != NULL)
    return new_embedded (document, insertion->type_name, error);
  if (array->is_array && array->kind == array->property->kind && array->kind != DIO_KIND_ANY)
    return dio_property_new_item (array->property);
  const guint length = dio_value_get_length (array->value);
  if (length == 0)
    return new_first_item (subject->object, whole, path, insertion->item_kind);
  DioValue *item = dio_value_copy (cJSON_GetArrayItem (array->value, (int) length - 1));
  dio_value_refresh_ids (item, document, NULL, NULL, NULL);
  return item;
}

/* The array at `path` after an operation on its items. `shuffle` gets what went where. */
static DioValue *shuffle_array (DioDocument *document, const DioSubject *subject,
                                const DioValue *whole, const char *path,
                                const DioOperation *operation, DioShuffle *shuffle,
                                GError **error) {
  const DioShape shape = find_shape (subject, whole, path);
  const gboolean inserts = operation->kind == DIO_OPERATION_INSERT_ITEM;
  if (!cJSON_IsArray (shape.value))
    return dio_refuse_null (error, _ ("“%s” is not an array"), path);
  if (!inserts && operation->from >= dio_value_get_length (shape.value))
    return dio_refuse_null (error, _ ("“%s” has no item %u"), path, operation->from);
  *shuffle = (DioShuffle){ inserts ? DIO_END : operation->from, DIO_END };
  g_autoptr (DioValue) changed = dio_value_copy (shape.value);
  g_autoptr (DioValue) item =
      inserts ? new_item (document, subject, whole, path, &shape, operation, error)
              : dio_value_detach (changed, cJSON_GetArrayItem (changed, (int) operation->from));
  if (item == NULL)
    return NULL;
  if (operation->kind != DIO_OPERATION_REMOVE_ITEM) {
    shuffle->to = MIN (operation->to, dio_value_get_length (changed));
    dio_value_insert (changed, shuffle->to, g_steal_pointer (&item));
  }
  return g_steal_pointer (&changed);
}

static gboolean is_child_list (const DioObject *object, const char *path) {
  return (object->role == DIO_ROLE_ENTITY || object->role == DIO_ROLE_SCENE) &&
         g_str_equal (path, dio_template_get_list_name (object));
}

static gboolean edit_items (const DioSubject *given_subject, const char *array,
                            const DioOperation *operation, GError **error) {
  if (!dio_require_alive (given_subject->object, error))
    return FALSE;
  g_autofree char *path = NULL;
  DioSubject subject = dio_subject_normalise (given_subject, array, &path);
  G_GNUC_UNUSED g_autoptr (DioPlace) variant = dio_subject_redirect (&subject, path);
  DioDocument *document = subject.object->document;
  g_autoptr (DioValue) complete = read_subject (&subject, path);
  DioShuffle shuffle;
  g_autoptr (DioValue) changed =
      shuffle_array (document, &subject, complete, path, operation, &shuffle, error);
  if (changed == NULL)
    return FALSE;
  if (shuffle.from == shuffle.to)
    return TRUE;
  if (changed->child == NULL)
    dio_object_keep_kind (subject.object,
                          dio_subject_overrides (&subject, path) ? subject.place : NULL, path);
  const DioEdit edit = dio_edit_begin (document,
                                       shuffle.from == DIO_END ? _ ("Add an item to %s")
                                       : shuffle.to == DIO_END ? _ ("Remove an item from %s")
                                                               : _ ("Reorder %s"),
                                       array);
  /* Setting the array need not work out where its items went. */
  G_GNUC_UNUSED g_autoptr (DioItemWatch) watch = dio_item_watch_new (document);
  gboolean done = FALSE;
  const gboolean overrides = dio_subject_overrides (&subject, path);
  if (overrides)
    done = dio_edit_set (&(DioSubject){ subject.object, subject.place, DIO_SCOPE_INSTANCE }, path,
                         changed, error);
  else if (is_child_list (subject.object, path))
    done = dio_edit_set (&subject, path, changed, error);
  else
    done = shuffle_own (subject.object, path, shuffle, complete, changed, error);
  done = done && (is_child_list (subject.object, path) ||
                  dio_object_follow_items (&edit, subject.object, overrides ? subject.place : NULL,
                                           path, shuffle, error));
  return dio_edit_end (&edit, done, error);
}

gboolean dio_edit_insert_item (const DioSubject *subject, const char *array, guint position,
                               const char *type_name, GError **error) {
  const DioOperation insertion = { DIO_OPERATION_INSERT_ITEM, .type_name = type_name,
                                   .to = position };
  return edit_items (subject, array, &insertion, error);
}

gboolean dio_edit_remove_item (const DioSubject *subject, const char *array, guint position,
                               GError **error) {
  return edit_items (subject, array, &(DioOperation){ DIO_OPERATION_REMOVE_ITEM, .from = position },
                     error);
}

gboolean dio_edit_move_item (const DioSubject *subject, const char *array, guint from, guint to,
                             GError **error) {
  return edit_items (subject, array,
                     &(DioOperation){ DIO_OPERATION_MOVE_ITEM, .from = from, .to = to }, error);
}

static DioObject *get_entity (const DioObject *object) {
  return object->role == DIO_ROLE_ENTITY      ? (DioObject *) object
         : object->role == DIO_ROLE_COMPONENT ? dio_component_get_entity (object)
                                              : NULL;
}

/* For an owner that only a spawner or a crowd brings into the target's scene. */
static gboolean find_hosted_ends (DioObject *owner, DioObject *entity, DioPlace **from,
                                  DioPlace **to) {
  g_autoptr (GPtrArray) hosted = dio_places_new ();
  dio_template_append_hosted_places (owner, hosted);
  for (guint i = 0; i < hosted->len; i++) {
    const DioPlace *top = dio_place_get_top (hosted->pdata[i]);
    if (*to == NULL)
      *to = dio_template_find_nearest (entity, top);
    if (*to == NULL || (*to)->root != top->root)
      continue;
    dio_place_free (*from);
    *from = g_steal_pointer (&hosted->pdata[i]);
    return TRUE;
  }
  return FALSE;
}

/* Finds instances of both ends below one root, where the caller gave none or gave them apart.
 * `owner` is a component, and `entity` may be one. */
static gboolean find_ends (DioObject *owner, DioObject *entity, DioPlace **from, DioPlace **to,
                           GError **error) {
  if (*from == NULL && *to == NULL && dio_template_count_places (entity, owner->holder) > 0)
    *from = dio_place_new (owner->holder);
  if (*from == NULL && *to != NULL)
    *from = dio_template_find_nearest (owner, *to);
  if (*from == NULL)
    *from = dio_template_get_first_place (owner, NULL);
  if (*to == NULL && *from != NULL)
    *to = dio_template_find_nearest (entity, *from);
  if ((*from != NULL && *to != NULL && dio_places_share_root (from, to)) ||
      find_hosted_ends (owner, entity, from, to))
    return TRUE;
  return dio_refuse (
      error,
      _ ("no scene or template holds both “%s” and “%s”, so no path leads from one to the other"),
      dio_template_get_name (owner->holder), dio_template_get_name (get_entity (entity)));
}

/* A template that is in no scene can still be spawned into one. From there, a bare ID reaches what
 * that scene holds once. */
static gboolean reaches_by_id (DioObject *owner, const DioObject *target,
                               const DioPlace *target_place) {
  if (dio_template_count_instances (owner) > 0 || strpbrk (target->data->id, "/:") != NULL)
    return FALSE;
  if (target_place == NULL)
    return dio_template_count_instances (target) == 1;
  const DioObject *root = dio_place_get_root (target_place);
  return root->role == DIO_ROLE_SCENE && dio_template_count_places (target, root) == 1;
}

static char *spell_target (const DioSubject *subject, DioKind kind, DioObject *target,
                           const DioPlace *target_place, GError **error) {
  if (target == NULL || kind == DIO_KIND_RESOURCE)
    return g_strdup (target != NULL ? dio_template_get_named (target)->data->id : "");
  DioObject *owner = subject->object->role == DIO_ROLE_COMPONENT
                         ? dio_component_get_entity (subject->object)
                         : NULL;
  DioObject *entity = get_entity (target);
  if (owner == NULL || entity == NULL ||
      (target_place != NULL && !dio_place_has (target_place, target)))
    return dio_refuse_null (error, _ ("only a component of an entity can link to an instance"));
  g_autoptr (DioPlace) from = dio_place_copy (subject->place);
  g_autoptr (DioPlace) to = dio_place_copy (target_place);
  target = dio_template_get_named (target);
  const gboolean by_id = reaches_by_id (owner, target, target_place);
  if (!find_ends (subject->object, target, &from, &to, by_id ? NULL : error))
    return by_id ? g_strdup (target->data->id) : NULL;
  if (by_id && from->host != NULL)
    return g_strdup (target->data->id);
  g_autofree char *text =
      dio_link_spell (from, to, kind == DIO_KIND_COMPONENT ? target : NULL, FALSE);
  g_autoptr (DioPlace) reached = NULL;
  if (dio_template_inherits (dio_link_resolve (target->document, from, kind, text, &reached, NULL),
                             target) &&
      dio_place_equal (reached, to))
    return g_steal_pointer (&text);
  return dio_refuse_null (error, _ ("an ID in “%s” breaks the path; rename it first"), text);
}

/* An undescribed string that is no link yet becomes the kind that the target needs. */
static DioKind find_link_kind (const DioField *field, const DioObject *target) {
  const gboolean is_open = field->property == NULL && !field->corrected &&
                           (field->kind == DIO_KIND_STRING || field->kind == DIO_KIND_ANY);
  if (!is_open)
    return field->kind;
  const DioRole role = target != NULL ? target->role : DIO_ROLE_RESOURCE;
  return role == DIO_ROLE_COMPONENT ? DIO_KIND_COMPONENT
         : role == DIO_ROLE_ENTITY  ? DIO_KIND_ENTITY
                                    : DIO_KIND_RESOURCE;
}

/* The link at `path`, or the array that gets one more, and its kind. NULL if `target` does not fit.
 */
static const DioField *find_link (const DioObject *object, const DioField *fields, const char *path,
                                  const DioObject *target, DioKind *kind, GError **error) {
  const DioField *field = dio_field_find (fields, path);
  g_autofree char *key = NULL;
  g_autofree char *outer = dio_property_path_pop (path, &key);
  const DioField *array = dio_field_find (fields, outer);
  guint index = 0;
  if (field == NULL && array != NULL && array->is_array && dio_parse_index (key, &index) &&
      index == array->children->len)
    field = array;
  *kind = field != NULL ? find_link_kind (field, target) : DIO_KIND_ANY;
  if (!DIO_KIND_IS_LINK (*kind))
    return dio_refuse_null (
        error, field == NULL ? _ ("“%s” has no property “%s”") : _ ("in “%s”, “%s” is not a link"),
        object->data->id, path);
  const char *needed = field->property != NULL ? field->property->target : NULL;
  if (target == NULL || dio_link_accepts (*kind, needed, target))
    return field;
  return dio_refuse_null (error, _ ("“%s” is a %s, but a %s is needed"), target->data->id,
                          target->data->type_name,
                          needed != NULL                ? needed
                          : *kind == DIO_KIND_ENTITY    ? DIO_ENTITY_TYPE
                          : *kind == DIO_KIND_COMPONENT ? DIO_COMPONENT_TYPE
                                                        : "nap::Resource");
}

static DioOperation appending (const DioValue *item) {
  return (DioOperation){ DIO_OPERATION_INSERT_ITEM, item, .to = DIO_END };
}

gboolean dio_edit_link (const DioSubject *given, const char *property, DioObject *target,
                        const DioPlace *target_place, GError **error) {
  if (!dio_require_alive (given->object, error) ||
      (target != NULL && !dio_require_alive (target, error)))
    return FALSE;
  g_autofree char *path = NULL;
  const DioSubject subject = dio_subject_normalise (given, property, &path);
  DioSubject changed = subject;
  g_autoptr (DioPlace) variant = dio_subject_redirect (&changed, path);
  g_autoptr (DioField) fields = dio_field_new (
      subject.object, dio_subject_overrides (&subject, path) ? subject.place : variant);
  DioKind kind;
  const DioField *field = find_link (subject.object, fields, path, target, &kind, error);
  if (field == NULL)
    return FALSE;
  g_autofree char *name = dio_object_label_property (subject.object, field->path);
  g_autofree char *label = target != NULL
                               ? g_strdup_printf (_ ("Link %s to %s"), name, target->data->id)
                               : g_strdup_printf (_ ("Clear %s"), name);
  const DioEdit edit = dio_edit_begin (subject.object->document, "%s", label);
  if (target != NULL)
    dio_object_ensure_id (target);
  g_autofree char *text = spell_target (&subject, kind, target, target_place, error);
  g_autoptr (DioValue) value = dio_value_new_string (text);
  const gboolean is_shared = !dio_subject_overrides (&subject, path) || subject.place->depth == 0;
  const DioOperation append = appending (value);
  const gboolean done =
      text != NULL && (field->is_array ? edit_items (&subject, field->path, &append, error)
                                       : dio_edit_set (&subject, path, value, error));
  return dio_edit_end (
      &edit,
      done && (!is_shared || dio_component_spread_links (&edit, subject.object, field->path,
                                                         subject.place, error)),
      error);
}

gboolean dio_edit_operate (const DioSubject *subject, const char *property,
                           const DioOperation *operation, GError **error) {
  if (operation->item_kind != NULL && dio_object_is_alive (subject->object))
    dio_object_remember_kind (subject->object, property, *operation->item_kind);
  switch (operation->kind) {
  case DIO_OPERATION_SET:
    return dio_edit_set (subject, property, operation->value, error);
  case DIO_OPERATION_LINK:
    return dio_edit_link (subject, property, operation->target, operation->target_place, error);
  case DIO_OPERATION_EMBED:
    return dio_edit_embed (subject, property, operation->type_name, error);
  default:
    return edit_items (subject, property, operation, error);
  }
}

char *dio_target_to_string (const DioObject *object, const DioPlace *place) {
  if (place == NULL || place->depth == 0)
    return g_strdup (object->data->id);
  g_autofree char *path = dio_place_to_string (place);
  if (object->role == DIO_ROLE_ENTITY)
    return g_steal_pointer (&path);
  return g_strconcat (path, "/", object->data->id, NULL);
}

/* A running instance may be in no template, so a target in the scene gets its absolute path. */
static DioValue *evaluate_link (DioDocument *document, const DioOperation *link,
                                const DioSubject *subject, const DioValue *whole, const char *path,
                                GError **error) {
  g_autoptr (DioField) fields = dio_field_new_take (subject->object, dio_value_copy (whole));
  DioKind kind;
  const DioField *field = find_link (subject->object, fields, path, link->target, &kind, error);
  if (field == NULL)
    return NULL;
  const gboolean in_scene = link->target != NULL && kind != DIO_KIND_RESOURCE &&
                            link->target_place != NULL &&
                            link->target_place->root->role == DIO_ROLE_SCENE;
  g_autofree char *text =
      in_scene ? dio_target_to_string (link->target, link->target_place)
               : spell_target (subject, kind, link->target, link->target_place, error);
  g_autoptr (DioValue) value = text != NULL ? dio_value_new_string (text) : NULL;
  if (value == NULL || !field->is_array)
    return g_steal_pointer (&value);
  const DioOperation append = appending (value);
  return shuffle_array (document, subject, whole, path, &append, &(DioShuffle){ 0 }, error);
}

/* The document never hears of these objects, so it cannot keep their IDs apart. */
static void give_ids (DioDocument *document, DioValue *made, guint serial) {
  const char *old = dio_value_find_text (made, "mID");
  const char *type_name = dio_value_find_text (made, "Type");
  if (old != NULL && type_name != NULL) {
    g_autofree char *stem = dio_type_name_get_stem (type_name);
    g_autofree char *origin = g_strdup_printf ("%s %u", old, serial);
    g_autofree char *id = dio_document_generate_id (document, stem, origin);
    dio_value_set_text (made, "mID", id);
  }
  for (DioValue *child = made != NULL ? made->child : NULL; child != NULL; child = child->next)
    give_ids (document, child, serial);
}

DioValue *dio_operation_evaluate (const DioOperation *operation, DioDocument *document,
                                  const DioSubject *subject, const DioValue *whole,
                                  const char *property, guint serial, GError **error) {
  g_autoptr (DioValue) value = NULL;
  DioShuffle shuffle;
  if (operation->kind == DIO_OPERATION_SET) {
    value = dio_value_copy (operation->value);
  } else if (operation->kind == DIO_OPERATION_LINK) {
    value = evaluate_link (document, operation, subject, whole, property, error);
  } else if (operation->kind == DIO_OPERATION_EMBED) {
    value = new_embedded (document, operation->type_name, error);
    give_ids (document, value, serial);
  } else {
    value = shuffle_array (document, subject, whole, property, operation, &shuffle, error);
    if (value != NULL && shuffle.from == DIO_END)
      give_ids (document, cJSON_GetArrayItem (value, (int) shuffle.to), serial);
  }
  return value != NULL &&
                 dio_object_check_value (document, subject->object, whole, property, value, error)
             ? g_steal_pointer (&value)
             : NULL;
}
