/* The unnamed variants that hold the differences of instances: making them, and taking them away.
 *
 * One may be listed in several places, after Duplicate, and is then left alone: an instance that
 * gets a further difference gets a copy of it, or, so that no component's ID changes, another one
 * on top. A *follower* is one that an heir of the parent has on top of the inherited child. */
#include "edits/unnamed-private.h"

#include "document/borrowed-internal.h"
#include "edits/edits-private.h"
#include "structure/relisting-private.h"

DioValue *dio_variant_new_value (const DioObject *base, const char *id) {
  DioValue *value = dio_value_new_struct ();
  dio_value_set_text (value, "Type", DIO_VARIANT_TYPE);
  dio_value_set_text (value, "mID", id);
  dio_value_set_text (value, "Base", base->data->id);
  return value;
}

DioObject *dio_document_add_unnamed (DioDocument *document, DioValue *value, const DioObject *named,
                                     GHashTable *map) {
  g_autofree char *stem =
      g_strndup (named->data->id, dio_id_find_tag (named->data->id) - named->data->id);
  g_autofree char *origin = g_strdup_printf ("%u", document->n_indices);
  g_autofree char *id = dio_document_generate_id (document, stem, origin);
  dio_value_set_member (value, "Unnamed", dio_value_new_bool (TRUE));
  dio_value_refresh_ids (value, document, id, NULL, map);
  return dio_document_add_object (document, NULL, value, NULL);
}

char *dio_template_spell_child (const DioObject *parent, guint position) {
  g_autoptr (DioPlace) place = dio_place_new ((DioObject *) parent);
  dio_place_push (place, position);
  GString *path = g_string_new (".");
  dio_place_write_steps (place, 0, TRUE, path);
  return g_string_free (path, FALSE);
}

/* A list goes with its last item. */
static void erase_item (DioObject *variant, const char *member, guint index, guint length) {
  g_autofree char *path = g_strdup_printf ("%s/%u", member, index);
  dio_object_erase (variant, length > 1 ? path : member);
}

void dio_variant_mention (DioObject *variant, const char *member, const char *id,
                          gboolean mentions) {
  const DioVariantProperties *properties = dio_object_as_variant (variant);
  const DioArray *ids =
      g_str_equal (member, DIO_DROPPED_MEMBER) ? &properties->dropped : &properties->restored;
  guint index = 0;
  while (index < ids->length && !g_str_equal (((const char *const *) ids->items)[index], id))
    index++;
  g_autoptr (DioValue) item = dio_value_new_string (id);
  if (mentions && index == ids->length)
    dio_document_insert (variant->document, variant, member, DIO_END, item, NULL);
  else if (!mentions && index < ids->length)
    erase_item (variant, member, index, ids->length);
}

void dio_document_unmention (DioDocument *document, const char *id) {
  g_autoptr (GPtrArray) variants = g_ptr_array_new ();
  DIO_REFERRER_FOREACH (referrer, document, id)
    if (dio_object_as_variant (referrer->object) != NULL &&
        !dio_object_is_borrowed (referrer->object))
      g_ptr_array_add (variants, referrer->object);
  dio_objects_sort (variants);
  DIO_POINTER_FOREACH (DioObject, variant, variants) {
    dio_variant_mention (variant, DIO_DROPPED_MEMBER, id, FALSE);
    dio_variant_mention (variant, DIO_RESTORED_MEMBER, id, FALSE);
  }
}

static void write_change (DioObject *variant, guint position, const DioObject *entity) {
  const DioObject *base = dio_template_get_base (variant);
  const guint index = dio_variant_find_change (variant, position);
  const char *id = entity != NULL ? entity->data->id : "";
  if (entity != NULL ? dio_template_get_child (base, position) == entity
                     : dio_template_drops_child (base, position)) {
    if (index != DIO_END)
      erase_item (variant, DIO_CHANGES_MEMBER, index,
                  dio_object_as_variant (variant)->changes.length);
  } else if (index != DIO_END) {
    g_autofree char *path = g_strdup_printf (DIO_CHANGES_MEMBER "/%u/Entity", index);
    dio_object_write_string (variant, path, id);
  } else {
    g_autofree char *child = dio_template_spell_child (base, position);
    g_autoptr (DioValue) change = dio_value_new_struct ();
    dio_value_set_text (change, "Child", child);
    dio_value_set_text (change, "Entity", id);
    dio_document_insert (variant->document, variant, DIO_CHANGES_MEMBER, DIO_END, change, NULL);
  }
}

/* The layers that lie right on top of the child that `parent` has now. */
static GPtrArray *list_followers (const DioObject *parent, guint position) {
  GPtrArray *followers = g_ptr_array_new ();
  const DioObject *child = dio_template_get_child (parent, position);
  g_autoptr (GPtrArray) family = dio_template_list_family (parent);
  for (guint i = 1; child != NULL && i < family->len; i++) {
    DioObject *layer = dio_variant_find_change (family->pdata[i], position) != DIO_END
                           ? dio_template_get_child (family->pdata[i], position)
                           : NULL;
    while (dio_template_is_unnamed (layer) && dio_template_get_base (layer) != child)
      layer = dio_template_get_base (layer);
    if (dio_template_is_unnamed (layer))
      g_ptr_array_add (followers, layer);
  }
  return followers;
}

void dio_template_put_child (DioObject *parent, guint position, DioObject *entity) {
  const guint n_inherited = dio_template_get_n_inherited (parent);
  if (position < n_inherited) {
    write_change (parent, position, entity);
    return;
  }
  g_autofree char *path =
      g_strdup_printf (parent->role == DIO_ROLE_SCENE ? "Entities/%u/Entity" : "Children/%u",
                       position - n_inherited);
  dio_object_write_string (parent, path, entity->data->id);
}

void dio_place_put (const DioPlace *place, DioObject *entity) {
  DioObject *parent = dio_place_get_object_at (place, place->depth - 1);
  g_autoptr (GArray) levels = dio_place_list_levels (place);
  dio_template_put_child (parent, dio_place_get_position (place), entity);
  dio_place_note_move (place, levels,
                       &(DioMoveEnds){ parent, parent, FALSE, parent, place->depth - 1 });
}

/* For an entity that has all the same as the instance's present one. */
static void put_equal (const DioPlace *place, DioObject *entity) {
  g_autoptr (GPtrArray) followers = list_followers (
      dio_place_get_object_at (place, place->depth - 1), dio_place_get_position (place));
  dio_place_put (place, entity);
  DIO_POINTER_FOREACH (DioObject, follower, followers)
    if (!dio_template_inherits (entity, follower))
      dio_object_write_string (follower, "Base", entity->data->id);
}

static gboolean is_written_in (const DioObject *parent, guint position) {
  return position >= dio_template_get_n_inherited (parent) ||
         dio_variant_find_change (parent, position) != DIO_END;
}

/* Whether the child is an unnamed variant that nothing else has, followers apart. */
static gboolean is_own (const DioObject *parent, guint position) {
  const DioObject *child = dio_template_get_child (parent, position);
  if (!dio_template_is_unnamed (child) || dio_object_is_borrowed (child) ||
      !is_written_in (parent, position))
    return FALSE;
  g_autoptr (GPtrArray) family = dio_template_list_family (child);
  DIO_POINTER_FOREACH (const DioObject, member, family) {
    g_autoptr (GArray) listings = dio_template_list_parents (member);
    if (!dio_template_is_unnamed (member))
      return FALSE;
    DIO_ARRAY_FOREACH (const DioListing, listing, listings)
      if (listing->position != position || !dio_template_inherits (listing->parent, parent))
        return FALSE;
  }
  return TRUE;
}

static gboolean make_own (const DioPlace *place, gboolean stacks, GError **error) {
  const DioObject *parent = dio_place_get_object_at (place, place->depth - 1),
                  *child = dio_place_get_object (place);
  const guint position = dio_place_get_position (place);
  if (is_own (parent, position))
    return TRUE;
  const gboolean copies = !stacks && dio_template_is_unnamed (child) &&
                          is_written_in (parent, position) &&
                          dio_template_count_own_components (child) == 0;
  DioLayers layers;
  if (!copies && dio_template_list_layers (child, layers) > DIO_MAX_VARIANT_DEPTH)
    return dio_refuse (error, _ ("variants of “%s” would go deeper than the limit of %d levels"),
                       layers[0]->data->id, DIO_MAX_VARIANT_DEPTH);
  g_autoptr (DioValue) value = copies ? dio_object_read (child) : dio_variant_new_value (child, "");
  put_equal (place, dio_document_add_unnamed (child->document, value,
                                              dio_template_get_named (child), NULL));
  return TRUE;
}

DioObject *dio_place_ensure_own (const DioPlace *place, guint level, gboolean stacks,
                                 GError **error) {
  if (!dio_require_place (place, FALSE, error))
    return NULL;
  for (guint depth = level + 1; depth <= place->depth; depth++) {
    g_autoptr (DioPlace) ancestor = dio_place_new_ancestor (place, depth);
    if (!make_own (ancestor, stacks, error))
      return NULL;
  }
  return dio_place_get_object (place);
}

gboolean dio_variant_is_empty (const DioObject *variant) {
  const DioVariantProperties *own = dio_object_as_variant (variant);
  return *own->name == '\0' && variant->data->n_embedded + variant->data->n_faults +
                                       own->entity.children.length + own->dropped.length +
                                       own->restored.length + own->changes.length ==
                                   0;
}

void dio_place_tidy (const DioPlace *place) {
  for (guint depth = place->depth; depth > 0; depth--) {
    g_autoptr (DioPlace) at = dio_place_new_ancestor (place, depth);
    const DioObject *child = dio_place_get_object (at);
    if (child != NULL &&
        is_own (dio_place_get_object_at (at, depth - 1), dio_place_get_position (at)) &&
        dio_variant_is_empty (child) && dio_template_get_base (child) != NULL)
      put_equal (at, dio_template_get_base (child));
  }
}

gboolean dio_variant_is_used (const DioObject *variant) {
  DIO_REFERRER_FOREACH (referrer, variant->document, variant->data->id)
    if (!dio_object_is_within (referrer->object, variant))
      return TRUE;
  return FALSE;
}

gboolean dio_variant_dissolve (DioObject *variant) {
  DioObject *base = dio_template_get_base (variant);
  if (base == NULL)
    return FALSE;
  g_autoptr (GPtrArray) family = dio_template_list_family (variant);
  g_autoptr (GArray) listings = dio_template_list_parents (variant);
  DIO_ARRAY_FOREACH (const DioListing, listing, listings)
    if (is_written_in (listing->parent, listing->position))
      dio_template_put_child (listing->parent, listing->position, base);
  DIO_POINTER_FOREACH (DioObject, heir, family)
    if (dio_template_get_base (heir) == variant)
      dio_object_write_string (heir, "Base", base->data->id);
  if (dio_variant_is_used (variant))
    return FALSE;
  dio_object_erase (variant, "");
  return TRUE;
}

/* Components or children that no named template holds. */
static gboolean has_own_parts (const DioObject *variant) {
  const DioObject *named = dio_template_get_named (variant);
  for (guint i = 0; i < dio_template_get_n_components (variant); i++)
    if (!dio_template_inherits (named, dio_template_get_component (variant, i)->holder))
      return TRUE;
  for (guint i = 0; i < dio_template_get_n_children (variant); i++) {
    const DioObject *child = dio_template_get_child (variant, i),
                    *usual = dio_template_get_child (named, i);
    if (child != NULL && child != usual && (usual == NULL || has_own_parts (child)))
      return TRUE;
  }
  return FALSE;
}

void dio_variant_spare (const DioObject *variant) {
  if (dio_template_is_unnamed (variant) && has_own_parts (variant))
    g_hash_table_add (dio_document_get_structure (variant->document)->spared,
                      g_strdup (variant->data->id));
}

/* A library's unnamed variants go when their instances do. */
static gboolean rests_on_library (const DioObject *variant) {
  for (const DioObject *layer = variant; dio_template_is_unnamed (layer);
       layer = dio_template_get_base (layer))
    if (dio_object_is_borrowed (layer))
      return TRUE;
  for (guint i = 0; dio_template_is_unnamed (variant) && i < dio_template_get_n_inherited (variant);
       i++)
    if (dio_variant_find_change (variant, i) != DIO_END &&
        rests_on_library (dio_template_get_child (variant, i)))
      return TRUE;
  return FALSE;
}

static void let_go (DioObject *variant) {
  if (!g_hash_table_contains (dio_document_get_structure (variant->document)->spared,
                              variant->data->id)) {
    dio_object_erase (variant, "");
    return;
  }
  if (rests_on_library (variant)) {
    dio_note (variant->document, DIO_PROBLEM_OTHER, dio_template_get_named (variant), "",
              _ ("an instance of “%s” is gone, along with what was added to it"),
              dio_template_get_named (variant)->data->id);
    dio_object_erase (variant, "");
    return;
  }
  dio_note (variant->document, DIO_PROBLEM_OTHER, variant, "",
            _ ("an instance of “%s” is gone, and what was added to it is kept as this variant"),
            dio_template_get_named (variant)->data->id);
  dio_object_erase (variant, "Unnamed");
}

void dio_document_sweep (DioDocument *document) {
  for (GHashTable *released;
       g_hash_table_size (released = dio_document_get_structure (document)->released) > 0;) {
    g_autoptr (GPtrArray) unused = g_ptr_array_new ();
    DIO_KEY_FOREACH (id, released) {
      DioObject *variant = dio_document_find (document, id);
      if (dio_template_is_unnamed (variant) && !dio_object_is_borrowed (variant) &&
          !dio_variant_is_used (variant))
        g_ptr_array_add (unused, variant);
    }
    g_hash_table_remove_all (released);
    dio_objects_sort (unused);
    for (guint i = unused->len; i-- > 0;)
      let_go (unused->pdata[i]);
  }
  g_hash_table_remove_all (dio_document_get_structure (document)->spared);
}
