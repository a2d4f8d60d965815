/* The identities of a library's objects and children. Those that its text lacks follow from the
 * names, so a library that was never written to is followed by name through the same code, and two
 * people who first use it write the same. */
#include "libraries/libraries-private.h"

char *dio_identity_derive (const char *text, guint64 seed) {
  return g_strdup_printf ("%012" G_GINT64_MODIFIER "x",
                          dio_hash_number (seed, dio_hash_text (text, seed)) >> 16);
}

gboolean dio_object_can_have_identity (const DioObject *object) {
  return object->role != DIO_ROLE_SCENE && object->role != DIO_ROLE_ENTRY &&
         object->role != DIO_ROLE_VALUE && !dio_object_names_library (object) &&
         dio_document_find (object->document, object->data->id) == object;
}

DioValue *dio_row_new (const DioObject *object) {
  DioValue *row = dio_value_new_struct ();
  dio_value_set_text (row, "ID", object->data->id);
  g_autoptr (GPtrArray) children = g_ptr_array_new ();
  for (guint i = dio_template_get_n_inherited (object); i < dio_template_get_n_children (object);
       i++)
    g_ptr_array_add (children, (gpointer) dio_template_get_listed_id (object, i));
  if (children->len > 0)
    dio_row_set_list (row, "Children", children);
  return row;
}

GPtrArray *dio_roster_list_children (const DioRoster *roster, const DioObject *entity) {
  GPtrArray *identities = g_ptr_array_new ();
  DioLayers layers;
  const guint n_layers = dio_template_list_layers (entity, layers);
  for (guint i = 0; i < n_layers; i++) {
    g_ptr_array_extend_and_steal (
        identities,
        dio_row_list (g_hash_table_lookup (roster->by_id, layers[i]->data->id), "ChildIdentities"));
    g_ptr_array_set_size (identities, (gint) dio_template_get_n_children (layers[i]));
  }
  return identities;
}

/* For each of its own children, the least ID among the entity's overrides of it, or NULL. Such an
 * ID stays with its child when equal ones change places. */
static const char **list_marks (DioObject *entity, guint n_children) {
  const char **marks = g_new0 (const char *, n_children);
  const guint first = dio_template_get_n_inherited (entity);
  for (guint i = 0; i < dio_holder_get_sets (entity, FALSE)->length; i++) {
    const DioOverrideSet *set = dio_holder_get_set (entity, FALSE, i);
    g_autoptr (DioPlace) place = NULL;
    if (dio_holder_resolve (entity, set->target, &place, NULL) == NULL || place->depth == 0 ||
        place->positions[0] < first)
      continue;
    const char **mark = &marks[place->positions[0] - first];
    DioPatch patch;
    for (guint j = 0; j < set->attributes.length; j++)
      if (dio_holder_get_patch (entity, FALSE, i, j, &patch) && *patch.data->id != '\0' &&
          (*mark == NULL || strcmp (patch.data->id, *mark) < 0))
        *mark = patch.data->id;
  }
  return marks;
}

/* Equal children are numbered, together with how many they are. So none of them keeps its identity
 * when one comes or goes, since nothing tells which. */
static void derive_children (DioObject *entity, const char *identity, const GPtrArray *ids,
                             GPtrArray *identities) {
  g_autofree const char **marks = list_marks (entity, ids->len);
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) positions = g_ptr_array_new ();
  g_autoptr (GHashTable) equals = dio_identities_group (ids, ids);
  for (guint i = 0; i < ids->len; i++) {
    const guint count = ((const GPtrArray *) g_hash_table_lookup (equals, ids->pdata[i]))->len;
    g_ptr_array_add (names,
                     g_strjoin ("/", identity, ids->pdata[i], count > 1 ? marks[i] : NULL, NULL));
    g_ptr_array_add (positions, GUINT_TO_POINTER (i));
  }
  g_autoptr (GHashTable) groups = dio_identities_group (names, positions);
  DIO_TABLE_FOREACH (name, value, groups) {
    const GPtrArray *group = value;
    for (guint i = 0; i < group->len; i++) {
      gpointer *slot = &identities->pdata[GPOINTER_TO_UINT (group->pdata[i])];
      if (*slot == NULL)
        *slot = dio_identity_derive (name, (guint64) group->len << 32 | i);
    }
  }
}

GPtrArray *dio_row_match_children (const DioValue *row, const GPtrArray *ids) {
  g_autoptr (GPtrArray) old_ids = dio_row_list (row, "Children");
  g_autoptr (GPtrArray) old_identities = dio_row_list (row, "ChildIdentities");
  g_autoptr (GHashTable) known = dio_identities_group (old_ids, old_identities);
  g_autoptr (GHashTable) wanted = dio_identities_group (ids, ids);
  DIO_TABLE_FOREACH (id, group, wanted) {
    const GPtrArray *old = g_hash_table_lookup (known, id);
    if (old != NULL && old->len != ((const GPtrArray *) group)->len)
      g_hash_table_remove (known, id);
  }
  GPtrArray *identities = g_ptr_array_new ();
  g_ptr_array_set_size (identities, (gint) ids->len);
  for (guint i = ids->len; i-- > 0;) {
    GPtrArray *old = g_hash_table_lookup (known, ids->pdata[i]);
    identities->pdata[i] = old != NULL ? g_ptr_array_remove_index (old, old->len - 1) : NULL;
  }
  return identities;
}

/* `written` may be NULL, or out of date because the file was edited by other means. */
static gboolean identify_children (DioObject *entity, const char *identity, const DioValue *written,
                                   DioValue *row) {
  g_autoptr (GPtrArray) ids = dio_row_list (row, "Children");
  if (ids->len == 0)
    return TRUE;
  g_autoptr (GPtrArray) known = dio_row_match_children (written, ids);
  g_autoptr (GPtrArray) identities = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < known->len; i++)
    g_ptr_array_add (identities, g_strdup (known->pdata[i]));
  const gboolean is_complete = !g_ptr_array_find (known, NULL, NULL);
  if (!is_complete)
    derive_children (entity, identity, ids, identities);
  dio_row_set_list (row, "ChildIdentities", identities);
  return is_complete;
}

DioRoster *dio_document_read_seen (const DioDocument *document) {
  DioRoster *seen = dio_roster_new ();
  g_autoptr (GPtrArray) libraries = dio_document_list_libraries (document);
  DIO_POINTER_FOREACH (const DioObject, library, libraries) {
    g_autoptr (DioRoster) one = dio_roster_read (library->node, DIO_SEEN_MEMBER);
    dio_roster_add_all (seen, one, NULL);
  }
  return seen;
}

DioRoster *dio_document_list_identities (DioDocument *document) {
  g_autoptr (DioRoster) own = dio_roster_read (document->root, DIO_IDENTITIES_MEMBER);
  g_autoptr (DioRoster) seen = dio_document_read_seen (document);
  DioRoster *roster = dio_roster_new ();
  dio_roster_add_moves (roster, seen);
  dio_roster_add_moves (roster, own);
  g_autofree char *name = g_path_get_basename (document->path != NULL ? document->path : "");
  g_autoptr (GPtrArray) objects = dio_document_list_objects (document);
  DIO_POINTER_FOREACH (DioObject, object, objects) {
    if (!dio_object_can_have_identity (object))
      continue;
    const DioValue *written = g_hash_table_lookup (
        (dio_object_is_borrowed (object) ? seen : own)->by_id, object->data->id);
    g_autofree char *identity = written != NULL ? g_strdup (written->string) : NULL;
    for (guint64 seed = dio_hash_text (name, 0);
         identity == NULL || g_hash_table_contains (roster->by_identity, identity) ||
         (written == NULL && g_hash_table_contains (own->by_identity, identity));
         seed++) {
      g_free (identity);
      identity = dio_identity_derive (object->data->id, seed);
    }
    DioValue *row = dio_row_new (object);
    if (!identify_children (object, identity, written, row) || written == NULL ||
        dio_value_says (written, "ByName"))
      dio_value_set_member (row, "ByName", dio_value_new_bool (TRUE));
    dio_roster_add (roster, identity, row);
  }
  return roster;
}

void dio_document_settle_identities (DioDocument *document) {
  g_autoptr (DioRoster) all = dio_document_list_identities (document);
  g_autoptr (DioRoster) written = dio_roster_read (document->root, DIO_IDENTITIES_MEMBER);
  g_autoptr (DioRoster) own = dio_roster_new ();
  dio_roster_add_moves (own, written);
  DIO_VALUE_FOREACH (row, all->rows) {
    if (dio_object_is_borrowed (dio_document_find (document, dio_row_get_id (row))))
      continue;
    DioValue *copy = dio_value_copy (row);
    cJSON_DeleteItemFromObjectCaseSensitive (copy, "ByName");
    dio_roster_add (own, row->string, copy);
  }
  dio_document_begin (document, _ ("Make a library"));
  document->borrowing->is_copied = TRUE;
  dio_roster_write (own, document, NULL, DIO_IDENTITIES_MEMBER);
  dio_document_end (document, TRUE);
}
