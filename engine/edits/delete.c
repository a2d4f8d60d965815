#include "document/batch-private.h"
#include "document/borrowed-internal.h"
#include "edits/edits-private.h"
#include "structure/relisting-private.h"

#include "structure/unknown-internal.h"

typedef struct {
  const DioObject *object;
  GHashTable *relistings; /* For each parent, made on demand: its children's new positions. */
} Deletion;

/* A child that a variant has put in place of another is dropped, and so keeps its position. */
static guint *list_new_positions (const DioObject *parent, const DioObject *deleted,
                                  guint *length) {
  guint *positions = g_new (guint, dio_template_get_n_children (parent) + 1);
  *length = 0;
  for (guint i = 0; i < dio_template_get_n_children (parent); i++) {
    const gboolean leaves = dio_template_inherits (
        dio_template_get_child (dio_template_find_origin (parent, i), i), deleted);
    positions[i] = leaves || dio_template_inherits (dio_template_get_child (parent, i), deleted)
                       ? DIO_END
                       : *length;
    *length += !leaves;
  }
  return positions;
}

static gboolean map_deletion (DioAddress *address, gconstpointer data) {
  const Deletion *self = data;
  if (self->object->role == DIO_ROLE_COMPONENT)
    return g_strcmp0 (address->component, self->object->data->id) != 0 ||
           !dio_place_has (address->place, self->object);
  const DioObject *parent = address->place->root;
  if (dio_template_inherits (parent, self->object))
    return FALSE;
  for (guint level = 0; level < address->place->depth; level++) {
    guint *position = &address->place->positions[level], length = 0;
    guint *positions = g_hash_table_lookup (self->relistings, parent);
    if (positions == NULL)
      g_hash_table_insert (self->relistings, (gpointer) parent,
                           positions = list_new_positions (parent, self->object, &length));
    parent = dio_template_get_child (parent, *position);
    if ((*position = positions[*position]) == DIO_END)
      return FALSE;
  }
  return TRUE;
}

/* What names the entity or one of its unnamed variants, and is none of those. */
static GPtrArray *list_holders (const GPtrArray *family) {
  GPtrArray *holders = g_ptr_array_new ();
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  DIO_POINTER_FOREACH (const DioObject, member, family)
    DIO_REFERRER_FOREACH (referrer, member->document, member->data->id)
      if (dio_object_is_holder (referrer->object) &&
          !dio_template_inherits (referrer->object, family->pdata[0]) &&
          g_hash_table_add (seen, referrer->object))
        g_ptr_array_add (holders, referrer->object);
  dio_objects_sort (holders);
  return holders;
}

static int compare_heirs_first (gconstpointer a, gconstpointer b) {
  DioLayers layers;
  return DIO_COMPARE (dio_template_list_layers (*(DioObject *const *) b, layers),
                      dio_template_list_layers (*(DioObject *const *) a, layers));
}

/* Each tells only of its own children, since its base tells of the rest. */
static void note_unlisting (const GPtrArray *holders, const DioObject *entity) {
  g_autoptr (GPtrArray) parents = g_ptr_array_new ();
  DIO_POINTER_FOREACH (DioObject, holder, holders) {
    DioObject *parent = holder->role == DIO_ROLE_ENTRY ? dio_object_get_owner (holder) : holder;
    if (parents->len == 0 || parents->pdata[parents->len - 1] != parent)
      g_ptr_array_add (parents, parent);
  }
  g_ptr_array_sort (parents, compare_heirs_first);
  DIO_POINTER_FOREACH (DioObject, parent, parents) {
    const guint length = dio_template_get_n_children (parent),
                n_inherited = dio_template_get_n_inherited (parent);
    g_autofree guint *positions = g_new (guint, length + 1);
    guint n_kept = 0;
    for (guint i = 0; i < length; i++)
      positions[i] =
          i >= n_inherited && dio_template_inherits (dio_template_get_child (parent, i), entity)
              ? DIO_END
              : n_kept++;
    dio_template_note_relisting (parent, positions, length, n_kept);
  }
}

static void unlist (const GPtrArray *holders, const DioObject *entity) {
  note_unlisting (holders, entity);
  dio_document_hold (entity->document);
  /* From the back, so that no entry has to be looked for after another has moved. */
  for (guint i = holders->len; i-- > 0;) {
    DioObject *parent = holders->pdata[i];
    const guint n_inherited = dio_template_get_n_inherited (parent);
    g_autoptr (GArray) positions = g_array_new (FALSE, FALSE, sizeof (guint));
    for (guint j = n_inherited; j < dio_template_get_n_children (parent); j++)
      if (dio_template_inherits (
              dio_document_find (entity->document, dio_template_get_listed_id (parent, j)), entity))
        g_array_append_vals (positions, &(guint){ j - n_inherited }, 1);
    dio_object_erase_items (parent, dio_template_get_list_name (parent), positions);
    if (parent->role == DIO_ROLE_ENTRY &&
        dio_template_inherits (dio_holder_get_entity (parent), entity))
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
  g_autoptr (GHashTable) relistings = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  const Deletion deletion = { object, relistings };
  g_autoptr (DioRelink) relink = dio_relink_new (
      edit->document,
      &(DioRestructuring){ map_deletion, NULL, &deletion, .deletes = TRUE,
                           .replacement = replacement->object != NULL ? replacement : NULL });
  const gboolean is_entity = object->role == DIO_ROLE_ENTITY;
  g_autoptr (GPtrArray) family = dio_template_list_family (object);
  g_autoptr (GPtrArray) holders = is_entity ? list_holders (family) : g_ptr_array_new ();
  for (guint i = 0; is_entity && i < family->len; i++)
    dio_relink_watch_child (relink, family->pdata[i]);
  DIO_POINTER_FOREACH (DioObject, holder, holders)
    dio_relink_watch_changes (relink, holder, object);
  if (!is_entity)
    dio_relink_watch_id (relink, object->data->id);
  dio_relink_track_target (relink, replacement);
  if (is_entity)
    unlist (holders, object);
  else
    dio_document_unmention (object->document, object->data->id);
  for (guint i = family->len; i-- > 0;)
    dio_object_erase (family->pdata[i], "");
  return dio_relink_finish (relink, edit, error);
}

/* Its unnamed variants are only instances of it, and go with it. */
static gboolean check_no_heirs (const DioObject *part, const DioObject *deleted, GError **error) {
  g_autoptr (GPtrArray) family = dio_template_list_family (part);
  DIO_POINTER_FOREACH (const DioObject, heir, family)
    if (!dio_template_is_unnamed (heir) && !dio_object_is_within (heir, deleted))
      return dio_refuse (error, _ ("“%s” is a variant of “%s”, so the former has to go first"),
                         heir->data->id, part->data->id);
  return TRUE;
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
  if (dio_object_is_borrowed (object))
    return dio_edit_unborrow (object, error);
  if (!dio_object_check_lends_nothing (object, error))
    return FALSE;
  DioPatch patch;
  if (dio_value_object_get_patch (object, &patch))
    return dio_edit_remove_override (object, error);
  g_autoptr (GPtrArray) parts = g_ptr_array_new ();
  dio_object_collect (object, parts);
  for (guint i = 0; i < parts->len; i++)
    if (!check_no_heirs (parts->pdata[i], object, error))
      return FALSE;
  const DioEdit edit = dio_edit_begin (object->document, _ ("Delete %s"), object->data->id);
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
