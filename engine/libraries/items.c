/* Keeps overrides and property paths on the items of a borrowed component's arrays. A row has a
 * *print* of each item: its identity if it is an object, and else a hash of its value. */
#include "libraries/libraries-private.h"

static char *take_print (const DioValue *item, const DioRoster *identities) {
  const DioValue *row = g_hash_table_lookup (identities->by_id, dio_value_get_text (item, "mID"));
  g_autofree char *json = row == NULL ? dio_value_to_json (item) : NULL;
  return row != NULL ? g_strdup (row->string)
                     : g_strdup_printf ("%08x", (guint32) (dio_hash_text (json, 0) >> 16));
}

/* Of the outermost arrays, but for the channels of colors. */
static void add_prints (DioValue *prints, const DioValue *value, const char *outer,
                        const DioRoster *identities) {
  DIO_VALUE_FOREACH (member, value) {
    g_autofree char *path = dio_property_path_append (outer, member->string);
    if (cJSON_IsObject (member))
      add_prints (prints, member, path, identities);
    if (!cJSON_IsArray (member) || member->child == NULL || g_str_equal (member->string, "Values"))
      continue;
    g_autoptr (GString) text = g_string_new (NULL);
    DIO_VALUE_FOREACH (item, member) {
      g_autofree char *print = take_print (item, identities);
      g_string_append_printf (text, "%s%s", text->len > 0 ? " " : "", print);
    }
    dio_value_set_text (prints, path, text->str);
  }
}

void dio_row_add_items (DioValue *row, const DioObject *component, const DioRoster *identities) {
  g_autoptr (DioValue) value = dio_object_read (component);
  g_autoptr (DioValue) prints = dio_value_new_struct ();
  add_prints (prints, value, "", identities);
  if (prints->child != NULL)
    dio_value_set_member (row, "Items", g_steal_pointer (&prints));
}

/* For each new item, the index of the old one or DIO_END. Equal ones keep their order. The rest
 * were edited where they stand if there are as many as before, and otherwise came and went. */
static GArray *match_items (char **old, char **now) {
  g_autoptr (GPtrArray) prints = g_ptr_array_new ();
  g_autoptr (GPtrArray) indices = g_ptr_array_new ();
  for (guint i = g_strv_length (old); i-- > 0;) {
    g_ptr_array_add (prints, old[i]);
    g_ptr_array_add (indices, GUINT_TO_POINTER (i));
  }
  g_autoptr (GHashTable) groups = dio_identities_group (prints, indices);
  g_autofree gboolean *is_kept = g_new0 (gboolean, prints->len + 1);
  const gboolean is_as_long = g_strv_length (now) == prints->len;
  for (guint i = 0; is_as_long && now[i] != NULL; i++)
    is_kept[i] = g_str_equal (old[i], now[i]);
  GArray *sources = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 0; now[i] != NULL; i++) {
    GPtrArray *group = g_hash_table_lookup (groups, now[i]);
    guint source = is_as_long && g_str_equal (old[i], now[i]) ? i : DIO_END;
    while (source == DIO_END && group != NULL && group->len > 0) {
      source = GPOINTER_TO_UINT (g_ptr_array_remove_index (group, group->len - 1));
      source = is_kept[source] ? DIO_END : source;
    }
    is_kept[MIN (source, prints->len)] = TRUE;
    g_array_append_val (sources, source);
  }
  for (guint i = 0, next = 0; is_as_long && i < sources->len; i++) {
    if (g_array_index (sources, guint, i) != DIO_END)
      continue;
    while (is_kept[next])
      next++;
    g_array_index (sources, guint, i) = next++;
  }
  return sources;
}

static void add_shuffle (GArray *shuffles, guint from, guint to) {
  g_array_append_vals (shuffles, &(DioShuffle){ from, to }, 1);
}

/* The DioShuffles that make the one array of the other. */
static GArray *list_shuffles (const char *old_prints, const char *prints) {
  GArray *shuffles = g_array_new (FALSE, FALSE, sizeof (DioShuffle));
  g_auto (GStrv) old = g_strsplit (old_prints, " ", -1);
  g_auto (GStrv) now = g_strsplit (prints, " ", -1);
  g_autoptr (GArray) sources = match_items (old, now);
  const guint length = g_strv_length (old);
  g_autofree gboolean *is_kept = g_new0 (gboolean, length + 1);
  DIO_ARRAY_FOREACH (const guint, source, sources)
    is_kept[MIN (*source, length)] = TRUE;
  g_autoptr (GPtrArray) waiting = g_ptr_array_new ();
  for (guint i = 0; i < length; i++) {
    if (is_kept[i])
      g_ptr_array_add (waiting, GUINT_TO_POINTER (i));
    else
      add_shuffle (shuffles, waiting->len, DIO_END);
  }
  for (guint i = 0, at = 0; i < sources->len && waiting->len > 0; i++) {
    if (!g_ptr_array_find (waiting, GUINT_TO_POINTER (g_array_index (sources, guint, i)), &at)) {
      add_shuffle (shuffles, DIO_END, i);
      continue;
    }
    g_ptr_array_remove_index (waiting, at);
    if (at > 0)
      add_shuffle (shuffles, i + at, i);
  }
  return shuffles;
}

typedef struct {
  const char *component, *array;
  GArray *shuffles;
} Change;

static void clear_change (gpointer change) {
  g_array_unref (((Change *) change)->shuffles);
}

GArray *dio_rosters_list_item_changes (const DioRoster *before, const DioRoster *after) {
  GArray *changes = dio_array_new_full (sizeof (Change), clear_change);
  DIO_VALUE_FOREACH (old, before->rows) {
    const DioValue *row = g_hash_table_lookup (after->by_id, dio_row_get_id (old));
    const DioValue *items = row != NULL ? dio_value_get_member (old, "Items") : NULL;
    DIO_VALUE_FOREACH (prints, cJSON_IsObject (items) ? items : NULL) {
      const char *now = dio_value_get_text (dio_value_get_member (row, "Items"), prints->string);
      if (!cJSON_IsString (prints) || g_str_equal (prints->valuestring, now))
        continue;
      Change change = { dio_row_get_id (old), prints->string,
                        list_shuffles (prints->valuestring, now) };
      if (change.shuffles->len > 0)
        g_array_append_val (changes, change);
      else
        clear_change (&change);
    }
  }
  return changes;
}

gboolean dio_document_follow_item_changes (const DioEdit *edit, const GArray *changes,
                                           GError **error) {
  DIO_ARRAY_FOREACH (const Change, change, changes) {
    DioObject *component = dio_document_find (edit->document, change->component);
    DIO_ARRAY_FOREACH (const DioShuffle, shuffle, change->shuffles)
      if (dio_object_is_borrowed (component) &&
          !dio_object_follow_items (edit, component, NULL, change->array, *shuffle, error))
        return FALSE;
  }
  return TRUE;
}
