/* The three-way merge of rosters. Identities leave nothing to guess. */
#include "libraries/merging-private.h"
#include "libraries/models-private.h"

static gboolean are_equal (const DioValue *a, const DioValue *b) {
  return a == NULL || b == NULL ? a == b : dio_value_equal (a, b);
}

/* For each of the row's `keys`, the text beside it in `values`. */
static GHashTable *index_list (const DioValue *row, const char *keys, const char *values) {
  g_autoptr (GPtrArray) left = dio_row_list (row, keys);
  g_autoptr (GPtrArray) right = dio_row_list (row, values);
  GHashTable *table = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint i = 0; i < left->len; i++)
    g_hash_table_insert (table, left->pdata[i], right->pdata[i]);
  return table;
}

/* Whether the keys that both lists have stand in another order. */
static gboolean is_reordered (const GPtrArray *old, GHashTable *in_old, const GPtrArray *new,
                              GHashTable *in_new) {
  guint at = 0;
  DIO_POINTER_FOREACH (const char, key, old) {
    if (!g_hash_table_contains (in_new, key))
      continue;
    while (at < new->len && !g_hash_table_contains (in_old, new->pdata[at]))
      at++;
    if (at == new->len || !g_str_equal (new->pdata[at++], key))
      return TRUE;
  }
  return FALSE;
}

/* In our order, unless only they have changed it. What the other side has added follows what it
 * follows there, and what either has removed goes. */
static void merge_list (DioValue *row, const DioValue *const *rows, const char *keys,
                        const char *values) {
  g_autoptr (GPtrArray) base = dio_row_list (rows[0], keys);
  g_autoptr (GPtrArray) ours = dio_row_list (rows[1], keys);
  g_autoptr (GPtrArray) theirs = dio_row_list (rows[2], keys);
  g_autoptr (GHashTable) in_base = index_list (rows[0], keys, values);
  g_autoptr (GHashTable) in_ours = index_list (rows[1], keys, values);
  g_autoptr (GHashTable) in_theirs = index_list (rows[2], keys, values);
  const gboolean follows_ours = !is_reordered (base, in_base, theirs, in_theirs) ||
                                is_reordered (base, in_base, ours, in_ours);
  g_autoptr (GPtrArray) all = g_ptr_array_copy (follows_ours ? ours : theirs, NULL, NULL);
  const GPtrArray *other = follows_ours ? theirs : ours;
  for (guint i = 0, at = 0; i < other->len; i++) {
    if (g_hash_table_contains (follows_ours ? in_ours : in_theirs, other->pdata[i]))
      continue;
    if (i > 0 && g_ptr_array_find_with_equal_func (all, other->pdata[i - 1], g_str_equal, &at))
      at++;
    while (follows_ours && at < all->len && !g_hash_table_contains (in_base, all->pdata[at]) &&
           !g_hash_table_contains (in_theirs, all->pdata[at]))
      at++;
    g_ptr_array_insert (all, (gint) at, other->pdata[i]);
  }
  g_autoptr (GPtrArray) kept = g_ptr_array_new ();
  g_autoptr (GPtrArray) texts = g_ptr_array_new ();
  DIO_POINTER_FOREACH (char, key, all) {
    char *old = g_hash_table_lookup (in_base, key), *our = g_hash_table_lookup (in_ours, key),
         *their = g_hash_table_lookup (in_theirs, key);
    if (old != NULL && (our == NULL || their == NULL))
      continue;
    g_ptr_array_add (kept, key);
    g_ptr_array_add (texts, our == NULL || g_strcmp0 (our, old) == 0 ? their : our);
  }
  if (kept->len > 0) {
    dio_row_set_list (row, values, texts);
    dio_row_set_list (row, keys, kept);
  }
}

static void merge_members (DioValue *row, const DioValue *const *rows, const char *const *keys) {
  for (; *keys != NULL; keys++) {
    const DioValue *ours = dio_value_get_member (rows[1], *keys);
    const DioValue *chosen = are_equal (ours, dio_value_get_member (rows[0], *keys))
                                 ? dio_value_get_member (rows[2], *keys)
                                 : ours;
    if (chosen != NULL)
      dio_value_set_member (row, *keys, dio_value_copy (chosen));
  }
}

static DioValue *merge_rows (const DioValue *const *rows) {
  DioValue *row = dio_value_new_struct ();
  merge_members (row, rows, DIO_NAMES ("ID", "Name", "Kind", "Used"));
  merge_list (row, rows, "Components", "Components");
  merge_list (row, rows, "ChildIdentities", "Children");
  merge_members (row, rows, DIO_NAMES ("ByName", "Items"));
  merge_members (row, rows, DIO_INHERITING_MEMBERS);
  merge_members (row, rows, DIO_MODEL_MEMBERS);
  return row;
}

/* The new ID of each row of `roster` that a side has renamed. */
static GHashTable *list_renames (const DioRoster *const *rosters, const DioRoster *roster) {
  GHashTable *renames = dio_id_map_new ();
  DIO_VALUE_FOREACH (row, roster->rows) {
    const char *ids[DIO_N_VERSIONS];
    for (guint i = 0; i < DIO_N_VERSIONS; i++)
      ids[i] = dio_row_get_id (g_hash_table_lookup (rosters[i]->by_identity, row->string));
    const gboolean is_theirs = *ids[1] == '\0' || (*ids[2] != '\0' && g_str_equal (ids[0], ids[1]));
    const char *id = ids[is_theirs ? 2 : 1];
    if (*id != '\0' && !g_str_equal (id, dio_row_get_id (row)))
      g_hash_table_insert (renames, g_strdup (dio_row_get_id (row)), g_strdup (id));
  }
  return renames;
}

/* Lists name rows by ID, so each version is first spelled with the merged IDs. */
static DioRoster *respell (const DioRoster *const *rosters, const DioRoster *roster) {
  g_autoptr (GHashTable) renames = list_renames (rosters, roster);
  DioRoster *copy = dio_roster_new ();
  DIO_VALUE_FOREACH (row, roster->rows) {
    DioValue *renamed = dio_row_copy (row, renames);
    cJSON_DeleteItemFromObjectCaseSensitive (renamed, "Name");
    if (dio_value_get_member (row, "Name") != NULL)
      dio_value_set_text (renamed, "Name", dio_row_get_name (row));
    cJSON_AddItemToObject (copy->rows, row->string, renamed);
    g_hash_table_insert (copy->by_identity, renamed->string, renamed);
  }
  return copy;
}

DioRoster *dio_roster_merge (const DioRoster *base, const DioRoster *ours,
                             const DioRoster *theirs) {
  const DioRoster *const given[] = { base, ours, theirs };
  g_autoptr (DioRoster) old = respell (given, base);
  g_autoptr (DioRoster) our = respell (given, ours);
  g_autoptr (DioRoster) their = respell (given, theirs);
  DioRoster *merged = dio_roster_new ();
  /* A row that one side has dropped comes last, and so yields its ID to another. */
  for (guint round = 0; round < 4; round++) {
    DIO_VALUE_FOREACH (row, (round % 2 == 0 ? our : their)->rows) {
      const DioValue *const rows[] = { g_hash_table_lookup (old->by_identity, row->string),
                                       g_hash_table_lookup (our->by_identity, row->string),
                                       g_hash_table_lookup (their->by_identity, row->string) };
      const gboolean is_shared = rows[1] != NULL && rows[2] != NULL;
      if (!g_hash_table_contains (merged->by_identity, row->string) &&
          (round >= 2 || is_shared || rows[0] == NULL))
        dio_roster_add (merged, row->string, is_shared ? merge_rows (rows) : dio_value_copy (row));
    }
  }
  for (guint side = 1; side < DIO_N_VERSIONS; side++) {
    DIO_VALUE_FOREACH (move, given[side]->moves)
      if (!g_hash_table_contains (base->known_moves, move->string) ||
          g_hash_table_contains (given[DIO_N_VERSIONS - side]->known_moves, move->string))
        dio_roster_add_move (merged, move->string, move);
    DIO_VALUE_FOREACH (id, given[side]->outside)
      dio_value_set_text (merged->outside, id->string, id->valuestring);
  }
  return merged;
}
