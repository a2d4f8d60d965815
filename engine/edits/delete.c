#include "document/batch-private.h"
#include "edits/edits-private.h"
#include "structure/relisting-private.h"

#include "structure/unknown-internal.h"

static gboolean map_deletion (DioAddress *address, gconstpointer data) {
  const DioObject *deleted = data;
  if (deleted->role == DIO_ROLE_COMPONENT)
    return g_strcmp0 (address->component, deleted->data->id) != 0 ||
           dio_place_get_object (address->place) != deleted->holder;
  const DioObject *parent = address->place->root;
  for (guint level = 0; parent != deleted && level < address->place->depth; level++) {
    guint *position = &address->place->positions[level], n_before = 0, count = 0;
    while (dio_template_find_child (parent, deleted->data->id, n_before, &count) < *position)
      n_before++;
    parent = dio_template_get_child (parent, *position);
    *position -= n_before;
  }
  return parent != deleted;
}

static void unlist (DioObject *entity) {
  g_autoptr (GPtrArray) parents = g_ptr_array_new ();
  DIO_REFERRER_FOREACH (referrer, entity->document, entity->data->id)
    if (dio_object_is_holder (referrer->object) && referrer->object != entity)
      g_ptr_array_add (parents, referrer->object);
  dio_template_note_deletion (entity);
  /* From the back, so that no entry has to be looked for after another has moved. */
  dio_objects_sort (parents);
  dio_document_hold (entity->document);
  for (guint i = parents->len; i-- > 0;) {
    DioObject *parent = parents->pdata[i];
    g_autoptr (GArray) positions = g_array_new (FALSE, FALSE, sizeof (guint));
    for (guint j = 0; j < dio_template_get_n_children (parent); j++)
      if (g_str_equal (dio_template_get_child_id (parent, j), entity->data->id))
        g_array_append_val (positions, j);
    dio_object_erase_items (parent, dio_template_get_list_name (parent), positions);
    if (parent->role == DIO_ROLE_ENTRY && dio_holder_get_entity (parent) == entity)
      dio_object_erase (parent, "");
  }
  dio_document_release (entity->document);
}

/* Points the resource links to `part` at the replacement, or notes that they break. */
static void release_resource_links (const DioObject *part, const DioObject *deleted,
                                    const DioTarget *replacement) {
  DioDocument *document = part->document;
  g_autoptr (DioBatch) redirected = dio_batch_new (g_free);
  DIO_REFERRER_FOREACH (referrer, document, part->data->id) {
    DioObject *referring = referrer->object;
    for (guint i = 0;
         !dio_object_is_holder (referring) && !dio_object_is_within (referring, deleted) &&
         i < referring->data->n_references;
         i++) {
      const DioReference *reference = &referring->data->references[i];
      const DioReferenceKind kind = g_str_equal (reference->text, part->data->id)
                                        ? dio_object_classify_reference (referring, reference)
                                        : (DioReferenceKind){ 0 };
      if (kind.kind != DIO_KIND_RESOURCE)
        continue;
      if (replacement != NULL &&
          dio_link_accepts (DIO_KIND_RESOURCE, kind.target_type, replacement->object)) {
        dio_batch_add (redirected, referring, reference->path,
                       g_strdup (replacement->object->data->id));
      } else {
        dio_note (document, DIO_PROBLEM_BROKEN_LINK, referring, reference->path,
                  _ ("the link to “%s” is now broken"), reference->text);
      }
    }
  }
  dio_batch_write_strings (redirected, document);
}

static gboolean delete_instantiated (const DioEdit *edit, DioObject *object, DioTarget *replacement,
                                     GError **error) {
  g_autoptr (DioRelink) relink = dio_relink_new (
      edit->document,
      &(DioRestructuring){ map_deletion, NULL, object,
                           .replacement = replacement->object != NULL ? replacement : NULL });
  if (object->role == DIO_ROLE_ENTITY)
    dio_relink_watch_child (relink, object);
  else
    dio_relink_watch_id (relink, object->data->id);
  dio_relink_track_target (relink, replacement);
  if (object->role == DIO_ROLE_ENTITY)
    unlist (object);
  dio_object_erase (object, "");
  return dio_relink_finish (relink, edit, error);
}

static gboolean erase_resource (DioObject *object, GError **error) {
  if (object->holder == NULL) {
    dio_object_erase (object, "");
    return TRUE;
  }
  g_autofree char *key = NULL;
  g_autofree char *array = dio_property_path_pop (object->path, &key);
  g_autofree char *path = g_strdup (object->path);
  const DioSubject holder = { object->holder };
  guint position = 0;
  if (*dio_object_locate (object, "").container == '[' && dio_parse_index (key, &position))
    return dio_edit_remove_item (&holder, array, position, error);
  dio_object_keep_kind (holder.object, NULL, path);
  dio_object_write_string (holder.object, path, "");
  return TRUE;
}

/* A second holder of an ID is not what anything refers to. */
static gboolean is_referable (const DioObject *object) {
  return dio_document_find (object->document, object->data->id) == object &&
         dio_document_get_twins (object->document, object->data->id) == NULL;
}

static gboolean is_instantiated (const DioObject *object) {
  return is_referable (object) &&
         (object->role == DIO_ROLE_ENTITY ||
          (object->role == DIO_ROLE_COMPONENT && dio_component_get_entity (object) != NULL));
}

gboolean dio_edit_delete (DioObject *object, const DioTarget *given, GError **error) {
  if (!dio_require_alive (object, error) ||
      (given != NULL && !dio_require_alive (given->object, error)))
    return FALSE;
  if (given != NULL && dio_object_is_within (given->object, object))
    return dio_refuse (error, _ ("“%s” is being deleted, so links cannot point at it"),
                       given->object->data->id);
  DioPatch patch;
  if (dio_value_object_get_patch (object, &patch))
    return dio_edit_remove_override (object, error);
  const DioEdit edit = dio_edit_begin (object->document, _ ("Delete %s"), object->data->id);
  g_autoptr (GPtrArray) parts = g_ptr_array_new ();
  dio_object_collect (object, parts);
  for (guint i = 0; i < parts->len; i++)
    if (is_referable (parts->pdata[i]))
      release_resource_links (parts->pdata[i], object, given);
  DioTarget replacement = given != NULL
                              ? (DioTarget){ given->object, dio_place_copy (given->place) }
                              : (DioTarget){ 0 };
  gboolean done = TRUE;
  for (guint i = 0; done && i < parts->len; i++) {
    DioObject *part = parts->pdata[i];
    if (dio_object_is_alive (part) && is_instantiated (part))
      done = delete_instantiated (&edit, part, &replacement, error);
  }
  dio_place_free (replacement.place);
  return dio_edit_end (
      &edit, done && (!dio_object_is_alive (object) || erase_resource (object, error)), error);
}
