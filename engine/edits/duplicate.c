/* Copies of templates: duplicates, and instances that get a template of their own. */
#include "edits/edits-private.h"
#include "structure/relisting-private.h"

void dio_object_point_at_copies (DioObject *copy, GHashTable *map) {
  g_autoptr (GPtrArray) parts = g_ptr_array_new ();
  dio_object_collect (copy, parts);
  dio_objects_rewrite_ids (parts, map, DIO_REWRITE_RESOURCE_LINKS);
}

static DioObject *add_copy (DioObject *object, const char *id, GHashTable *map) {
  DioDocument *document = object->document;
  g_autoptr (DioValue) value = dio_object_read (object);
  dio_value_refresh_ids (value, document, id, NULL, map);
  if (object->holder == NULL) {
    dio_document_add_object (document, dio_object_get_owner (object), value, NULL);
  } else {
    g_autofree char *array = dio_property_path_pop (object->path, NULL);
    /* Components go by ID, but other items by index, which only the end leaves alone. */
    const guint position =
        dio_component_get_entity (object) != NULL ? object->position + 1 : DIO_END;
    dio_document_insert (document, object->holder, array, position, value, NULL);
  }
  DioObject *copy = dio_document_find (document, id);
  if (copy != NULL)
    dio_object_point_at_copies (copy, map);
  return copy;
}

static void map_component (DioAddress *address, GHashTable *map) {
  const char *id =
      address->component != NULL ? g_hash_table_lookup (map, address->component) : NULL;
  if (id == NULL)
    return;
  g_free (address->component);
  address->component = g_strdup (id);
}

static guint copy_duplicated (DioAddress *address, gconstpointer data) {
  GHashTable *map = (GHashTable *) data;
  DioPlace *place = address->place;
  const char *root = place->root->role == DIO_ROLE_ENTITY && place->host == NULL
                         ? g_hash_table_lookup (map, place->root->data->id)
                         : NULL;
  if (root == NULL)
    return 0;
  gboolean all_copied = TRUE;
  for (guint depth = 1; depth <= place->depth; depth++)
    all_copied &= g_hash_table_contains (map, dio_place_get_object_at (place, depth)->data->id);
  if (all_copied)
    map_component (address, map);
  g_autoptr (DioPlace) start = dio_place_new (dio_document_find (place->root->document, root));
  address->place = dio_place_join (start, place, 0);
  dio_place_free (place);
  return 1;
}

/* Those of its descendants that name the original or a part of it. They are shared, so what the
 * copy needs of their links must not harm their other instances. */
static void watch_shared_links (DioRelink *relink, const DioObject *original,
                                const DioObject *part) {
  DIO_REFERRER_FOREACH_UP_TO (referrer, part->document, part->data->id, DIO_REFERRER_LINK) {
    DioObject *component = dio_object_find_link_owner (referrer->object);
    const DioObject *entity = component != NULL ? dio_component_get_entity (component) : NULL;
    if (entity != NULL && entity != original && dio_template_count_places (entity, original) > 0)
      dio_relink_watch_component (relink, component, NULL);
  }
}

/* Links that stay inside an original stay inside its copy. A child that both list may link to a
 * component of theirs, and then needs an override in the copy. */
static gboolean relink_copies (const DioEdit *edit, const GPtrArray *originals, GHashTable *map,
                               GError **error) {
  g_autoptr (DioRelink) relink =
      dio_relink_new (edit->document, &(DioRestructuring){ NULL, copy_duplicated, map });
  DIO_POINTER_FOREACH (DioObject, original, originals) {
    if (original->role != DIO_ROLE_ENTITY || !dio_template_check_limits (original, NULL))
      continue;
    watch_shared_links (relink, original, original);
    for (guint j = 0; j < dio_template_count_own_components (original); j++)
      watch_shared_links (relink, original, original->embedded[j]);
    g_autoptr (GPtrArray) templates = dio_template_list_subtree (original);
    for (guint j = 0; j < templates->len; j++)
      for (guint k = 0; k < dio_template_count_own_components (templates->pdata[j]); k++)
        dio_relink_watch_component (relink, ((DioObject *) templates->pdata[j])->embedded[k],
                                    original);
  }
  return dio_relink_finish (relink, edit, error);
}

/* A component's copy has no overrides, but needs those without which its links would fail. */
static void copy_needed_overrides (DioObject *original, DioObject *copy) {
  g_autoptr (GPtrArray) places = dio_component_list_relinked_places (original);
  DIO_POINTER_FOREACH (const DioPlace, place, places) {
    g_autoptr (GArray) references = dio_place_list_links (place, copy);
    g_autoptr (DioValue) effective = dio_object_read_effective (original, place);
    g_autoptr (GPtrArray) failing = g_ptr_array_new_with_free_func (g_free);
    DIO_ARRAY_FOREACH (const DioPlacedReference, placed, references) {
      const char *text = dio_value_get_string (dio_value_lookup (effective, placed->path));
      if (placed->effective && dio_links_to_instance (placed) && text != NULL &&
          !g_str_equal (text, placed->reference->text) &&
          dio_placed_resolve (placed, place, NULL) == NULL)
        g_ptr_array_add (failing, g_strdup (placed->path));
    }
    const DioSlot slot = dio_slot_of (place, copy);
    for (guint j = 0; j < failing->len; j++)
      dio_slot_put (&slot, failing->pdata[j], dio_value_lookup (effective, failing->pdata[j]));
  }
}

DioObject *dio_edit_duplicate (DioObject *object, const char *given_id, GError **error) {
  if (!dio_require_alive (object, error))
    return NULL;
  DioDocument *document = object->document;
  if (object->role == DIO_ROLE_ENTRY || *object->data->type_name == '\0' ||
      (object->holder != NULL && *dio_object_locate (object, "").container != '['))
    return dio_refuse_null (
        error, _ ("“%s” is part of another object, which has room for only one"), object->data->id);
  g_autofree char *id =
      dio_document_settle_id (document, given_id, object->data->id, object->role, error);
  if (id == NULL)
    return NULL;
  const DioEdit edit = dio_edit_begin (document, _ ("Duplicate %s"), object->data->id);
  g_autoptr (GPtrArray) originals = g_ptr_array_new ();
  dio_object_collect (object, originals);
  g_autoptr (GHashTable) map = dio_id_map_new ();
  DioObject *copy = add_copy (object, id, map);
  DioObject *component = dio_object_find_link_owner (copy);
  if (copy != NULL && dio_component_get_entity (copy) != NULL)
    copy_needed_overrides (object, copy);
  const gboolean done = relink_copies (&edit, originals, map, error) &&
                        (component == NULL || dio_component_get_entity (component) == NULL ||
                         dio_component_welcome (&edit, NULL, component, error));
  return dio_edit_end (&edit, done, error) ? copy : NULL;
}

/* Gives an instance a copy of its template. */
static gboolean separate (const DioEdit *edit, const DioPlace *place, const char *given_id,
                          GError **error) {
  DioObject *entity = dio_place_get_object (place);
  g_autofree char *id = dio_document_settle_id (
      edit->document, given_id, dio_template_get_named (entity)->data->id, DIO_ROLE_ENTITY, error);
  if (id == NULL)
    return FALSE;
  if (dio_template_get_base (entity) != NULL)
    return dio_place_flatten (edit, place, id, error);
  g_autoptr (GHashTable) map = dio_id_map_new ();
  g_autoptr (DioValue) value = dio_object_read (entity);
  dio_value_refresh_ids (value, edit->document, id, NULL, map);
  DioObject *owner = dio_object_get_owner (entity);
  DioObject *copy = dio_document_add_object (
      edit->document, owner != NULL && owner->role == DIO_ROLE_GROUP ? owner : NULL, value, NULL);
  /* What it spawns or notices of its own template is not one of its parts. */
  g_hash_table_remove (map, entity->data->id);
  dio_object_point_at_copies (copy, map);
  g_autofree guint *positions = g_new (guint, dio_template_get_n_children (entity) + 1);
  for (guint i = 0; i < dio_template_get_n_children (entity); i++)
    positions[i] = i;
  if (!dio_place_replace (edit, place, copy, positions, map, error))
    return FALSE;
  dio_document_extend_lists (edit->document, entity->data->id, id);
  return TRUE;
}

/* Whether the template at one of its levels has other instances, now or at run time. */
static gboolean is_shared (const DioPlace *place, guint depth, guint64 n_roots) {
  const DioObject *entity = dio_place_get_object_at (place, depth);
  return dio_template_count_places (entity, NULL) > n_roots ||
         (place->root->role == DIO_ROLE_SCENE && dio_template_is_made (entity));
}

DioObject *dio_edit_make_unique (const DioPlace *place, const char *id, GError **error) {
  if (!dio_require_place (place, TRUE, error))
    return NULL;
  const DioObject *entity = dio_place_get_object (place);
  const guint64 n_roots = dio_template_count_places (place->root, NULL);
  if (dio_template_get_base (entity) == NULL && !is_shared (place, place->depth, n_roots))
    return dio_refuse_null (error, _ ("“%s” has no other instance, so it is unique already"),
                            entity->data->id);
  const DioEdit edit =
      dio_edit_begin (entity->document, _ ("Make %s unique"), dio_template_get_name (entity));
  gboolean done = TRUE;
  for (guint depth = 1; done && depth < place->depth; depth++) {
    g_autoptr (DioPlace) ancestor = dio_place_new_ancestor (place, depth);
    /* A variant around it can take the change and still follow its base. */
    if (is_shared (place, depth, n_roots))
      done = dio_template_get_base (dio_place_get_object (ancestor)) != NULL
                 ? dio_place_ensure_own (ancestor, depth - 1, FALSE, error) != NULL
                 : separate (&edit, ancestor, NULL, error);
  }
  return dio_edit_end (&edit, done && separate (&edit, place, id, error), error)
             ? dio_template_get_named (dio_place_get_object (place))
             : NULL;
}
