/* Adding, removing, repeating and relisting children. */
#include "edits/variations-private.h"
#include "structure/relisting-private.h"
#include "types/type-private.h"

const char *dio_template_get_list_name (const DioObject *parent) {
  return parent->role == DIO_ROLE_SCENE ? "Entities" : "Children";
}

void dio_template_write_child (DioObject *parent, const char *id, guint position) {
  g_autoptr (DioValue) item = dio_value_new_string (id);
  if (parent->role == DIO_ROLE_SCENE) {
    DioValue *name = item;
    item = dio_property_new_item (dio_type_find_property (parent->data->type, "Entities"));
    dio_value_set_member (item, "Entity", name);
  }
  dio_document_insert (
      parent->document, parent, dio_template_get_list_name (parent),
      position != DIO_END ? position - dio_template_get_n_inherited (parent) : DIO_END, item, NULL);
}

void dio_template_erase_child (DioObject *parent, guint position) {
  g_autofree char *path = g_strdup_printf ("%s/%u", dio_template_get_list_name (parent),
                                           position - dio_template_get_n_inherited (parent));
  dio_object_erase (parent, path);
}

guint dio_template_clamp_position (const DioObject *parent, guint position) {
  const guint first = dio_template_get_n_inherited (parent),
              last = dio_template_get_n_children (parent);
  return CLAMP (position, first, last);
}

guint dio_place_find_level (const DioPlace *place, const DioObject *parent) {
  const DioObject *object = place->root;
  for (guint level = 0; level < place->depth; level++) {
    if (dio_template_inherits (object, parent))
      return level;
    object = dio_template_get_child (object, place->positions[level]);
  }
  return DIO_END;
}

gboolean dio_require_parent (const DioObject *parent, GError **error) {
  if (!dio_require_alive (parent, error))
    return FALSE;
  if (parent->role != DIO_ROLE_ENTITY && (parent->role != DIO_ROLE_SCENE || parent->holder != NULL))
    return dio_refuse (error, _ ("“%s” is neither an entity nor a scene"), parent->data->id);
  const DioSpot list = dio_object_locate (parent, dio_template_get_list_name (parent));
  return list.n_missing > 0 || *list.at == '[' ||
         dio_refuse (error, _ ("“%s” is not an array"), dio_template_get_list_name (parent));
}

static gboolean is_listed (const DioPlace *place) {
  return place->depth > 0 &&
         dio_place_get_position (place) <
             dio_template_get_n_children (dio_place_get_object_at (place, place->depth - 1));
}

/* With `or_missing`, a place may be that of a child that has no instance. */
static GPtrArray *list_outermost (const GPtrArray *places, gboolean or_missing, GError **error) {
  if (places->len == 0)
    return dio_refuse_null (error, _ ("nothing is selected"));
  g_autoptr (GPtrArray) sorted = g_ptr_array_new ();
  for (guint i = 0; i < places->len; i++) {
    if (!(or_missing && is_listed (places->pdata[i])) &&
        !dio_require_place (places->pdata[i], TRUE, error))
      return NULL;
    g_ptr_array_add (sorted, places->pdata[i]);
  }
  dio_places_sort (sorted);
  GPtrArray *outermost = dio_places_new ();
  for (guint i = 0; i < sorted->len; i++)
    if (outermost->len == 0 ||
        !dio_place_contains (outermost->pdata[outermost->len - 1], sorted->pdata[i]))
      g_ptr_array_add (outermost, dio_place_copy (sorted->pdata[i]));
  return outermost;
}

GPtrArray *dio_places_list_outermost (const GPtrArray *places, GError **error) {
  return list_outermost (places, FALSE, error);
}

char *dio_places_describe (const GPtrArray *places) {
  const DioObject *only = places->len == 1 ? dio_place_get_object (places->pdata[0]) : NULL;
  return only != NULL ? g_strdup (dio_template_get_name (only))
                      : g_strdup_printf (
                            g_dngettext (GETTEXT_PACKAGE, "%u entity", "%u entities", places->len),
                            places->len);
}

typedef struct {
  DioObject *parent, *entity;
  guint position;
  const DioPlace *first; /* For a template that nothing listed: its first instance to be. */
  guint original;        /* For a repeated child: the position of what it repeats. */
  gboolean *is_nested;   /* Set if a link or an override has that child inside that child. */
} Insertion;

static gboolean map_insertion (DioAddress *address, gconstpointer data) {
  const Insertion *self = data;
  DioPlace *place = address->place;
  DIO_LEVEL_FOREACH (level, place, self->parent)
  place->positions[level] += place->positions[level] >= self->position;
  if (self->first != NULL && place->root == self->entity && place->host == NULL) {
    address->place = dio_place_join (self->first, place, 0);
    dio_place_free (place);
  }
  return TRUE;
}

void dio_places_track_insertion (GPtrArray *places, DioObject *parent, guint position) {
  DIO_POINTER_FOREACH (DioPlace, place, places)
    if (place != NULL)
      map_insertion (&(DioAddress){ place }, &(Insertion){ parent, .position = position });
}

gboolean dio_template_insert_child (const DioEdit *edit, DioObject *parent, DioObject *entity,
                                    guint position, GPtrArray *tracked, GError **error) {
  position = dio_template_clamp_position (parent, position);
  Insertion insertion = { parent, entity, position };
  g_autoptr (DioRelink) relink = dio_relink_new (
      edit->document, &(DioRestructuring){ map_insertion, NULL, &insertion, parent, position });
  dio_relink_track (relink, tracked);
  /* The links of a template that stood alone are to work in its new place as they did there. */
  g_autoptr (DioPlace) above = dio_template_get_first_place (parent, NULL);
  g_autoptr (DioPlace) first = above != NULL ? dio_place_new_child (above, position) : NULL;
  insertion.first = first;
  dio_relink_watch_child (relink, entity);
  dio_template_note_insertion (parent, position);
  dio_template_write_child (parent, entity->data->id, position);
  return dio_relink_finish (relink, edit, error) &&
         dio_template_welcome_children (edit, relink, parent, &position, 1, error);
}

gboolean dio_edit_add_child (DioObject *parent, DioObject *entity, guint position, GError **error) {
  if (!dio_require_parent (parent, error) || !dio_require_alive (entity, error))
    return FALSE;
  if (entity->role != DIO_ROLE_ENTITY ||
      dio_document_find (parent->document, entity->data->id) != entity)
    return dio_refuse (error, _ ("“%s” is not an entity with an ID of its own"), entity->data->id);
  const guint length = dio_template_get_n_children (parent);
  if (position != DIO_END && position > length)
    return dio_refuse (error, _ ("the position in “%s” must be from 0 to %u"), parent->data->id,
                       length);
  const DioEdit edit =
      dio_edit_begin (parent->document, _ ("Add %s to %s"), dio_template_get_name (entity),
                      dio_template_get_name (parent));
  return dio_edit_end (
      &edit, dio_template_insert_child (&edit, parent, entity, position, NULL, error), error);
}

/* For each old position in `parent`, the new one or DIO_END. Those of its heirs' own children
 * follow the last. */
typedef struct {
  const DioObject *parent;
  const guint *positions;
  guint old_length, length;
} Relisting;

static gboolean map_relisting (DioAddress *address, gconstpointer data) {
  const Relisting *self = data;
  DIO_LEVEL_FOREACH (level, address->place, self->parent) {
    guint *position = &address->place->positions[level];
    *position = *position < self->old_length ? self->positions[*position]
                                             : *position - self->old_length + self->length;
    if (*position == DIO_END)
      return FALSE;
  }
  return TRUE;
}

static void watch_named_child (DioRelink *relink, DioDocument *document, const char *id) {
  DioObject *entity = dio_document_find (document, id);
  if (entity != NULL && entity->role == DIO_ROLE_ENTITY)
    dio_relink_watch_child (relink, entity);
}

void dio_template_watch_position (const DioObject *parent, guint position, DioRelink *relink,
                                  gboolean leaves) {
  g_autoptr (GPtrArray) family = dio_template_list_family (parent);
  const DioObject *last = NULL;
  /* Heirs may have something else there, and a dropped child gets the name back that the base has.
   */
  for (guint i = 0; i <= family->len; i++) {
    const DioObject *member = i < family->len ? family->pdata[i] : dio_template_get_base (parent);
    if (position >= dio_template_get_n_children (member))
      continue;
    DioObject *child = dio_template_get_child (member, position);
    dio_relink_watch_id (relink, dio_template_get_child_id (member, position));
    if (leaves && child != NULL && child != last)
      dio_relink_watch_leaving (relink, child);
    last = child;
  }
}

gboolean dio_template_remove_children (const DioEdit *edit, DioObject *parent,
                                       const gboolean *marked, GPtrArray *tracked,
                                       DioTarget *replacement, GError **error) {
  const guint length = dio_template_get_n_children (parent),
              n_inherited = dio_template_get_n_inherited (parent);
  g_autofree guint *positions = g_new (guint, length);
  guint n_kept = 0;
  gboolean drops = FALSE;
  for (guint i = 0; i < length; i++) {
    positions[i] = marked[i] ? DIO_END : n_kept;
    n_kept += !marked[i] || i < n_inherited;
    drops |= marked[i] && i < n_inherited;
  }
  const Relisting relisting = { parent, positions, length, n_kept };
  g_autoptr (DioRelink) relink = dio_relink_new (
      edit->document,
      &(DioRestructuring){
          map_relisting, NULL, &relisting, .drops = drops,
          .replacement = replacement != NULL && replacement->object != NULL ? replacement : NULL });
  g_autoptr (GPtrArray) family = dio_template_list_family (parent);
  g_autoptr (GHashTable) watched = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < length; i++) {
    if (marked[i])
      dio_template_watch_position (parent, i, relink, FALSE);
    for (guint j = 0; marked[i] && j < family->len; j++) {
      DioObject *child = dio_template_get_child (family->pdata[j], i);
      if (child != NULL && g_hash_table_add (watched, child))
        dio_relink_watch_child (relink, child);
    }
  }
  dio_relink_track (relink, tracked);
  if (replacement != NULL)
    dio_relink_track_target (relink, replacement);
  dio_template_note_relisting (parent, positions, length, n_kept);
  for (guint i = 0; i < n_inherited; i++)
    if (marked[i])
      dio_template_put_child (parent, i, NULL);
  dio_document_hold (edit->document);
  for (guint i = length; i-- > n_inherited;)
    if (marked[i])
      dio_template_erase_child (parent, i);
  dio_document_release (edit->document);
  return dio_relink_finish (relink, edit, error);
}

DioObject *dio_place_find_lister (const DioPlace *place) {
  return dio_template_find_lister (dio_place_get_object_at (place, place->depth - 1),
                                   dio_place_get_position (place));
}

/* Removes all of `places` that the first one's parent has in the same way, and keeps the rest
 * current. */
static gboolean remove_siblings (const DioEdit *edit, GPtrArray *places, guint first,
                                 DioTarget *replacement, GError **error) {
  DioObject *parent = dio_place_find_lister (places->pdata[first]);
  const guint n_inherited = dio_template_get_n_inherited (parent);
  const gboolean drops = dio_place_get_position (places->pdata[first]) < n_inherited;
  g_autofree gboolean *marked = g_new0 (gboolean, dio_template_get_n_children (parent));
  for (guint i = first; i < places->len; i++) {
    const DioPlace *place = places->pdata[i];
    if (place != NULL && dio_place_find_lister (place) == parent &&
        (dio_place_get_position (place) < n_inherited) == drops)
      marked[dio_place_get_position (place)] = TRUE;
  }
  return dio_template_remove_children (edit, parent, marked, places, replacement, error);
}

gboolean dio_edit_remove (const GPtrArray *given, const DioTarget *given_replacement,
                          GError **error) {
  g_autoptr (GPtrArray) places = list_outermost (given, TRUE, error);
  if (places == NULL)
    return FALSE;
  g_autofree char *name = dio_places_describe (places);
  const DioEdit edit =
      dio_edit_begin (((const DioPlace *) places->pdata[0])->root->document, _ ("Remove %s"), name);
  DioTarget replacement =
      given_replacement != NULL
          ? (DioTarget){ given_replacement->object, dio_place_copy (given_replacement->place) }
          : (DioTarget){ 0 };
  gboolean done = TRUE;
  for (guint i = 0; done && i < places->len; i++)
    if (places->pdata[i] != NULL)
      done = remove_siblings (&edit, places, i, &replacement, error);
  dio_place_free (replacement.place);
  return dio_edit_end (&edit, done, error);
}

static guint copy_repeated (DioAddress *address, gconstpointer data) {
  const Insertion *self = data;
  guint found = DIO_END;
  DIO_LEVEL_FOREACH (level, address->place, self->parent) {
    if (address->place->positions[level] != self->original)
      continue;
    *self->is_nested |= found != DIO_END;
    found = level;
  }
  if (found == DIO_END)
    return 0;
  map_insertion (address, data);
  address->place->positions[found] = self->position;
  return found + 2;
}

static gboolean repeat (const DioEdit *edit, const DioPlace *given, DioScope scope,
                        GPtrArray *places, GPtrArray *copies, GError **error) {
  g_autoptr (DioPlace) place = dio_place_copy (given);
  g_autoptr (DioPlace) outer = dio_place_new_ancestor (place, place->depth - 1);
  DioObject *parent = scope == DIO_SCOPE_TEMPLATE ? dio_place_find_lister (place)
                                                  : dio_place_prepare_list (outer, scope, error);
  if (parent == NULL)
    return FALSE;
  const guint original = dio_place_get_position (place);
  DioObject *listed = dio_template_get_child (parent, original);
  gboolean is_nested = FALSE;
  const Insertion insertion = { parent, listed != NULL ? listed : dio_place_get_object (place),
                                dio_template_clamp_position (parent, original + 1),
                                .original = original, &is_nested };
  g_autoptr (DioRelink) relink = dio_relink_new (
      edit->document, &(DioRestructuring){ map_insertion, copy_repeated, &insertion });
  dio_template_watch_position (parent, original, relink, TRUE);
  if (insertion.parent->role == DIO_ROLE_SCENE)
    dio_relink_watch_holder (relink,
                             dio_scene_object_get_entry (insertion.parent, insertion.position - 1));
  dio_relink_watch_inherited (relink, place, parent);
  if (is_nested)
    return dio_refuse (error,
                       _ ("an instance of “%s” has another “%s” inside this child, whose links "
                          "would be in doubt; make one of them unique first"),
                       dio_template_get_name (parent), dio_template_get_name (parent));
  dio_relink_track (relink, places);
  dio_relink_track (relink, copies);
  DIO_LEVEL_FOREACH (level, outer, parent)
  place->positions[level] += place->positions[level] >= insertion.position;
  place->positions[place->depth - 1] = insertion.position;
  g_ptr_array_add (copies, g_steal_pointer (&place));
  dio_template_note_insertion (insertion.parent, insertion.position);
  dio_template_write_child (insertion.parent, insertion.entity->data->id, insertion.position);
  return dio_relink_finish (relink, edit, error) &&
         dio_template_welcome_children (edit, relink, insertion.parent, &insertion.position, 1,
                                        error);
}

GPtrArray *dio_edit_repeat (const GPtrArray *places, GError **error) {
  return dio_edit_repeat_own (places, DIO_SCOPE_TEMPLATE, error);
}

GPtrArray *dio_edit_repeat_own (const GPtrArray *given, DioScope scope, GError **error) {
  g_autoptr (GPtrArray) places = dio_places_list_outermost (given, error);
  if (places == NULL)
    return NULL;
  g_autofree char *name = dio_places_describe (places);
  const DioEdit edit = dio_edit_begin (((const DioPlace *) places->pdata[0])->root->document,
                                       _ ("Duplicate %s"), name);
  g_autoptr (GPtrArray) copies = dio_places_new ();
  gboolean done = TRUE;
  for (guint i = 0; done && i < places->len; i++)
    done = repeat (&edit, places->pdata[i], scope, places, copies, error);
  return dio_edit_end (&edit, done, error) ? g_steal_pointer (&copies) : NULL;
}

/* The IDs that a parent will list once `value` stands at `path` of `object`. */
static GPtrArray *list_new_ids (const DioObject *parent, const DioObject *object, const char *path,
                                const DioValue *value) {
  g_autoptr (DioValue) whole = dio_object_read (parent);
  g_autofree char *at =
      object != parent
          ? g_strdup_printf ("Entities/%u/%s", dio_node_get_position (object->node), path)
          : g_strdup (path);
  dio_value_put (whole, at, dio_value_copy (value));
  GPtrArray *ids = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < dio_template_get_n_inherited (parent); i++)
    g_ptr_array_add (ids, g_strdup (dio_template_get_child_id (parent, i)));
  DIO_VALUE_FOREACH (item, dio_value_get_member (whole, dio_template_get_list_name (parent))) {
    const char *id =
        dio_value_get_string (cJSON_IsObject (item) ? dio_value_get_member (item, "Entity") : item);
    g_ptr_array_add (ids,
                     g_strdup (dio_document_get_step_id (parent->document, id != NULL ? id : "")));
  }
  return ids;
}

/* A list that is given whole does not say which child is which. Those at both ends that read the
 * same are taken to be, and in between the n-th of an ID is still the n-th. */
static guint *match_children (const DioObject *parent, const GPtrArray *ids, GHashTable *changed) {
  guint old_end = dio_template_get_n_children (parent), end = ids->len, first = 0;
  guint *positions = g_new (guint, old_end + 1);
  for (; first < MIN (old_end, end) &&
         g_str_equal (dio_template_get_child_id (parent, first), ids->pdata[first]);
       first++)
    positions[first] = first;
  while (first < MIN (old_end, end) &&
         g_str_equal (dio_template_get_child_id (parent, old_end - 1), ids->pdata[end - 1]))
    positions[--old_end] = --end;
  g_autoptr (GHashTable) searched_to = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint i = first; i < old_end; i++) {
    const char *id = dio_template_get_child_id (parent, i);
    guint found = MAX (first, GPOINTER_TO_UINT (g_hash_table_lookup (searched_to, id)));
    while (found < end && !g_str_equal (ids->pdata[found], id))
      found++;
    positions[i] = found < end ? found : DIO_END;
    g_hash_table_insert (searched_to, (gpointer) id, GUINT_TO_POINTER (found + 1));
    g_hash_table_add (changed, (gpointer) id);
  }
  for (guint i = first; i < end; i++)
    g_hash_table_add (changed, ids->pdata[i]);
  return positions;
}

/* The new positions that no old child takes. */
static GArray *list_added (const guint *positions, guint old_length, guint length) {
  g_autofree gboolean *is_old = g_new0 (gboolean, length + 1);
  for (guint i = 0; i < old_length; i++)
    is_old[MIN (positions[i], length)] = TRUE;
  GArray *added = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 0; i < length; i++)
    if (!is_old[i])
      g_array_append_val (added, i);
  return added;
}

gboolean dio_template_set_children (const DioEdit *edit, DioObject *object, const char *path,
                                    const DioValue *value, GError **error) {
  DioObject *parent = object->role == DIO_ROLE_ENTRY ? dio_object_get_owner (object) : object;
  g_autoptr (GPtrArray) ids = list_new_ids (parent, object, path, value);
  g_autoptr (GHashTable) changed = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree guint *positions = match_children (parent, ids, changed);
  const Relisting relisting = { parent, positions, dio_template_get_n_children (parent), ids->len };
  g_autoptr (DioRelink) relink =
      dio_relink_new (edit->document, &(DioRestructuring){ map_relisting, NULL, &relisting });
  DIO_KEY_FOREACH (id, changed)
    watch_named_child (relink, edit->document, id);
  if (object != parent)
    dio_relink_watch_holder (relink, object);
  g_autoptr (GArray) added = list_added (positions, dio_template_get_n_children (parent), ids->len);
  dio_template_note_relisting (parent, positions, dio_template_get_n_children (parent), ids->len);
  dio_object_store (object, path, value);
  return dio_relink_finish (relink, edit, error) &&
         dio_template_welcome_children (edit, NULL, parent, (const guint *) added->data, added->len,
                                        error);
}
