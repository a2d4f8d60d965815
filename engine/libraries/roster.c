/* Rosters, and the stand-ins that their rows give. */
#include "libraries/libraries-private.h"

DioRoster *dio_roster_new (void) {
  const DioRoster roster = { dio_value_new_struct (),
                             dio_value_new_struct (),
                             dio_value_new_struct (),
                             g_hash_table_new (g_str_hash, g_str_equal),
                             g_hash_table_new (g_str_hash, g_str_equal),
                             g_hash_table_new (g_str_hash, g_str_equal) };
  return g_memdup2 (&roster, sizeof roster);
}

void dio_roster_free (DioRoster *roster) {
  g_hash_table_unref (roster->by_identity);
  g_hash_table_unref (roster->by_id);
  g_hash_table_unref (roster->known_moves);
  dio_value_free (roster->rows);
  dio_value_free (roster->moves);
  dio_value_free (roster->outside);
  g_free (roster);
}

void dio_roster_add (DioRoster *roster, const char *identity, DioValue *row) {
  if (*dio_row_get_id (row) == '\0' ||
      g_hash_table_contains (roster->by_id, dio_row_get_id (row))) {
    dio_value_free (row);
    return;
  }
  cJSON_AddItemToObject (roster->rows, identity, row);
  g_hash_table_insert (roster->by_id, (gpointer) dio_row_get_id (row), row);
  if (!g_hash_table_contains (roster->by_identity, row->string))
    g_hash_table_insert (roster->by_identity, row->string, row);
}

void dio_roster_add_move (DioRoster *roster, const char *identity, const DioValue *move) {
  if (*dio_value_get_text (move, "From") == '\0' || *dio_value_get_text (move, "To") == '\0' ||
      g_hash_table_contains (roster->known_moves, identity))
    return;
  DioValue *copy = dio_value_copy (move);
  cJSON_AddItemToObject (roster->moves, identity, copy);
  g_hash_table_add (roster->known_moves, copy->string);
}

static void add_moves (DioRoster *roster, const DioValue *moves) {
  DIO_VALUE_FOREACH (move, moves)
    dio_roster_add_move (roster, move->string, move);
}

void dio_roster_add_moves (DioRoster *roster, const DioRoster *other) {
  add_moves (roster, other->moves);
}

const char *dio_row_get_name (const DioValue *row) {
  const char *name = dio_value_find_text (row, "Name");
  return name != NULL ? name : dio_row_get_id (row);
}

GPtrArray *dio_row_list (const DioValue *row, const char *key) {
  GPtrArray *texts = g_ptr_array_new ();
  DIO_VALUE_FOREACH (item, dio_value_get_member (row, key))
    g_ptr_array_add (texts, cJSON_IsString (item) ? item->valuestring : "");
  return texts;
}

void dio_row_set_list (DioValue *row, const char *key, const GPtrArray *texts) {
  DioValue *array = dio_value_new_array ();
  DIO_POINTER_FOREACH (const char, text, texts)
    dio_value_append (array, dio_value_new_string (text));
  dio_value_set_member (row, key, array);
}

GHashTable *dio_identities_group (const GPtrArray *ids, const GPtrArray *identities) {
  GHashTable *groups =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_ptr_array_unref);
  for (guint i = 0; i < ids->len; i++) {
    GPtrArray *group = g_hash_table_lookup (groups, ids->pdata[i]);
    if (group == NULL)
      g_hash_table_insert (groups, ids->pdata[i], group = g_ptr_array_new ());
    g_ptr_array_add (group, identities->pdata[i]);
  }
  return groups;
}

static const char *rename_id (const char *id, GHashTable *renames) {
  const char *renamed = renames != NULL ? g_hash_table_lookup (renames, id) : NULL;
  return renamed != NULL ? renamed : id;
}

static void rename_inside (DioValue *value, GHashTable *renames) {
  for (DioValue *item = value->child; item != NULL; item = item->next)
    rename_inside (item, renames);
  const char *text = dio_value_get_string (value);
  g_autofree char *renamed =
      text == NULL ? NULL
                   : dio_link_rename (g_hash_table_contains (renames, text) ? DIO_KIND_RESOURCE
                                                                            : DIO_KIND_ENTITY,
                                      text, renames);
  if (renamed != NULL)
    cJSON_SetValuestring (value, renamed);
}

void dio_value_copy_inheritance (DioValue *to, const DioValue *from, GHashTable *renames) {
  for (const char *const *key = DIO_INHERITING_MEMBERS; *key != NULL; key++) {
    if (dio_value_get_member (from, *key) == NULL)
      continue;
    DioValue *copy = dio_value_copy (dio_value_get_member (from, *key));
    if (renames != NULL)
      rename_inside (copy, renames);
    dio_value_set_member (to, *key, copy);
  }
}

void dio_row_copy_members (DioValue *to, const DioValue *from, const char *const *keys) {
  for (; *keys != NULL; keys++)
    if (dio_value_get_member (from, *keys) != NULL)
      dio_value_set_member (to, *keys, dio_value_copy (dio_value_get_member (from, *keys)));
}

char *dio_row_dup_title (const DioValue *row) {
  const char *name = dio_value_get_text (row, "Node");
  return *name != '\0' ? g_strdup (name) : NULL;
}

DioValue *dio_row_copy (const DioValue *row, GHashTable *renames) {
  DioValue *copy = dio_value_copy (row);
  const char *id = rename_id (dio_row_get_id (row), renames);
  if (!g_str_equal (id, dio_row_get_id (row))) {
    dio_value_set_text (copy, "ID", id);
    dio_value_set_text (copy, "Name", dio_row_get_name (row));
  }
  for (const char *const *key = DIO_NAMES ("Components", "Children"); *key != NULL; key++) {
    g_autoptr (GPtrArray) ids = dio_row_list (row, *key);
    for (guint i = 0; i < ids->len; i++)
      ids->pdata[i] = (gpointer) rename_id (ids->pdata[i], renames);
    if (ids->len > 0)
      dio_row_set_list (copy, *key, ids);
  }
  dio_value_copy_inheritance (copy, row, renames);
  return copy;
}

static void add_outside (DioRoster *roster, const DioValue *outside) {
  DIO_VALUE_FOREACH (id, outside)
    if (cJSON_IsString (id))
      cJSON_AddItemToObject (roster->outside, id->string, dio_value_copy (id));
}

void dio_roster_add_all (DioRoster *roster, const DioRoster *other, GHashTable *renames) {
  DIO_VALUE_FOREACH (row, other->rows)
    dio_roster_add (roster, row->string, dio_row_copy (row, renames));
  add_moves (roster, other->moves);
  add_outside (roster, other->outside);
}

static DioValue *read_member (const char *text, const char *member) {
  DioScanItem item;
  return dio_scan_find (text, member, &item)
             ? dio_value_decode_spelled (item.value, dio_scan_skip_value (item.value) - item.value)
             : NULL;
}

static DioValue *get_section (const DioValue *whole, const char *key) {
  const DioValue *section = dio_value_get_member (whole, key);
  return cJSON_IsObject (section) ? (DioValue *) section : NULL;
}

DioRoster *dio_roster_read (const DioNode *node, const char *member) {
  return dio_roster_parse (dio_node_get_start (node), member);
}

DioRoster *dio_roster_parse (const char *text, const char *member) {
  DioRoster *roster = dio_roster_new ();
  g_autoptr (DioValue) whole = read_member (text, member);
  for (DioValue *rows = get_section (whole, "Objects"); rows != NULL && rows->child != NULL;) {
    g_autofree char *identity = g_strdup (rows->child->string);
    DioValue *row = dio_value_detach (rows, rows->child);
    const guint n_children = dio_value_get_length (dio_value_get_member (row, "Children"));
    /* Such children can then be followed by name alone. */
    if (n_children != dio_value_get_length (dio_value_get_member (row, "ChildIdentities"))) {
      g_autoptr (GPtrArray) made_up = g_ptr_array_new_with_free_func (g_free);
      for (guint i = 0; i < n_children; i++)
        g_ptr_array_add (made_up, dio_identity_derive (identity, i));
      dio_row_set_list (row, "ChildIdentities", made_up);
      dio_value_set_member (row, "ByName", dio_value_new_bool (TRUE));
    }
    dio_roster_add (roster, identity, row);
  }
  add_moves (roster, get_section (whole, "Moves"));
  add_outside (roster, get_section (whole, "Outside"));
  return roster;
}

void dio_roster_write (const DioRoster *roster, DioDocument *document, DioObject *object,
                       const char *member) {
  g_autoptr (DioValue) whole = dio_value_new_struct ();
  cJSON_AddItemReferenceToObject (whole, "Objects", roster->rows);
  if (roster->moves->child != NULL)
    cJSON_AddItemReferenceToObject (whole, "Moves", roster->moves);
  if (roster->outside->child != NULL)
    cJSON_AddItemReferenceToObject (whole, "Outside", roster->outside);
  g_autoptr (DioValue) old =
      read_member (dio_node_get_start (object != NULL ? object->node : document->root), member);
  g_autofree char *text = dio_value_to_json (whole);
  g_autofree char *old_text = old != NULL ? dio_value_to_json (old) : NULL;
  if (g_strcmp0 (text, old_text) != 0)
    dio_document_write_table (document, object, member, whole);
}

static DioValue *new_stand_in (const DioValue *row) {
  DioValue *object = dio_value_new_struct ();
  dio_value_set_text (object, "Type", dio_value_get_text (row, "Kind"));
  dio_value_set_text (object, "mID", dio_row_get_id (row));
  return object;
}

static void fill_entity (const DioDocument *document, DioValue *entity, const DioValue *row,
                         const DioRoster *roster, GHashTable *done) {
  g_autoptr (GPtrArray) ids = dio_row_list (row, "Components");
  DioValue *components = dio_value_new_array ();
  DIO_POINTER_FOREACH (const char, id, ids) {
    const DioValue *component = g_hash_table_lookup (roster->by_id, id);
    if (component != NULL && !dio_document_owns (document, id) &&
        g_hash_table_add (done, g_strdup (id)))
      dio_value_append (components, new_stand_in (component));
  }
  dio_value_set_member (entity, "Components", components);
  g_autoptr (GPtrArray) children = dio_row_list (row, "Children");
  dio_row_set_list (entity, "Children", children);
  dio_value_copy_inheritance (entity, row, NULL);
}

void dio_loans_add_stand_ins (GPtrArray *loans, GHashTable *done, DioObject *library,
                              const char *file, const DioRoster *roster) {
  /* Entities go first, and take their components along. */
  for (guint round = 0; round < 2; round++) {
    DIO_VALUE_FOREACH (row, roster->rows) {
      const char *id = dio_row_get_id (row);
      const DioType *type =
          dio_document_find_type (library->document, dio_value_get_text (row, "Kind"));
      const gboolean is_entity = type != NULL && type->role == DIO_ROLE_ENTITY;
      if (is_entity != (round == 0) || (type != NULL && type->role == DIO_ROLE_SCENE) ||
          dio_document_owns (library->document, id) || !g_hash_table_add (done, g_strdup (id)))
        continue;
      g_autoptr (DioValue) object = new_stand_in (row);
      if (is_entity)
        fill_entity (library->document, object, row, roster, done);
      dio_loans_add (loans,
                     (DioLoan){ g_strdup (id), g_strdup (row->string), dio_value_to_json (object),
                                dio_object_ref (library), g_strdup (file),
                                g_strdup (dio_row_get_name (row)), TRUE, dio_row_dup_title (row),
                                .is_root = dio_value_says (row, "Root") });
    }
  }
}
