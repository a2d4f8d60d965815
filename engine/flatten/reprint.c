/* Prints a whole file again in one pass. Editing its text instead would cost as much for each of a
 * hundred thousand changes. */
#include "flatten/flatten-private.h"

#define BLANKS " \t\r\n"

static void trim_line (GString *out, const char *blanks) {
  while (out->len > 0 && strchr (blanks, out->str[out->len - 1]) != NULL)
    g_string_truncate (out, out->len - 1);
}

GString *dio_text_make_strict (const char *text) {
  GString *out = g_string_new (NULL);
  for (const char *at = text, *end; *at != '\0'; at = end) {
    end = *at == '"' ? dio_scan_skip_value (at) : at + 1;
    const char next = *at == ',' ? *dio_scan_skip_space (end) : '\0';
    if (*at == '/') {
      /* A comment goes with the space before it. */
      end = at[1] == '/' ? at + strcspn (at, "\r\n") : strstr (at + 2, "*/") + 2;
      trim_line (out, *end == '\r' || *end == '\n' ? BLANKS : " \t");
    } else if (next != ']' && next != '}') {
      g_string_append_len (out, at, end - at);
    }
  }
  return out;
}

/* The items of one container in the old text. */
typedef struct {
  GArray *items;     /* Of DioScanItem. */
  DioScanItem end;   /* What follows the last. */
  GHashTable *by_id; /* For an array: one more than the index of each object. */
  guint next;
} Old;

static void clear_old (Old *old) {
  g_array_unref (old->items);
  g_clear_pointer (&old->by_id, g_hash_table_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Old, clear_old)

static Old read_old (const char *container) {
  Old old = { g_array_new (FALSE, FALSE, sizeof (DioScanItem)) };
  for (gboolean more = dio_scan_first (container, &old.end); more;
       more = dio_scan_next (container, &old.end, NULL)) {
    g_array_append_val (old.items, old.end);
    DioScanItem id;
    if (*container != '[' || *old.end.value != '{' || !dio_scan_find (old.end.value, "mID", &id) ||
        *id.value != '"')
      continue;
    if (old.by_id == NULL)
      old.by_id = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
    g_hash_table_insert (old.by_id, dio_scan_read_string (id.value),
                         GUINT_TO_POINTER (old.items->len));
  }
  return old;
}

/* The index of the old item that it stands for, or DIO_END. */
static guint find_old (const Old *old, const DioValue *item, gboolean is_member) {
  const guint length = old->items->len;
  const char *id = dio_value_get_text (item, "mID");
  if (!is_member && *id != '\0' && old->by_id != NULL)
    return GPOINTER_TO_UINT (g_hash_table_lookup (old->by_id, id)) - 1;
  if (!is_member)
    return old->next < length ? old->next : DIO_END;
  for (guint i = 0; i < length; i++) {
    const guint index = (old->next + i) % length;
    if (dio_scan_string_equals (g_array_index (old->items, DioScanItem, index).start, item->string))
      return index;
  }
  return DIO_END;
}

static void print_lead (GString *out, const Old *old, guint index, gboolean is_first,
                        const DioTextStyle *style) {
  const DioScanItem *items = (const DioScanItem *) old->items->data;
  const guint last = old->items->len - 1;
  const DioScanItem *like = &items[is_first ? 0 : MIN (MAX (index, 1), last)];
  if (!is_first && last == 0)
    g_string_append (out, like->lead < like->start || style->tight ? "," : ", ");
  g_string_append_len (out, like->lead, like->start - like->lead);
}

/* The indentation of the items, or NULL unless they stand on lines of their own. */
static char *find_margin (const Old *old) {
  const DioScanItem *first = &g_array_index (old->items, DioScanItem, 0);
  const char *line = first->start;
  while (line > first->lead && (line[-1] == ' ' || line[-1] == '\t'))
    line--;
  return line > first->lead ? g_strndup (line, first->start - line) : NULL;
}

static void print_like (GString *out, const DioValue *value, const char *at,
                        const DioTextStyle *style, const char *newline);

static void print_items (GString *out, const DioValue *value, Old *old, const DioTextStyle *outer,
                         const char *newline) {
  const gboolean is_struct = cJSON_IsObject (value);
  g_autofree char *margin = find_margin (old);
  const DioTextStyle style = { margin != NULL ? newline : NULL, outer->indent,
                               margin != NULL ? margin : outer->margin, outer->tight };
  DIO_VALUE_FOREACH (item, value) {
    const guint index = find_old (old, item, is_struct);
    print_lead (out, old, index, item == value->child, &style);
    if (index != DIO_END) {
      const DioScanItem *like = &g_array_index (old->items, DioScanItem, index);
      g_string_append_len (out, like->start, like->value - like->start);
      print_like (out, item, like->value, &style, newline);
      old->next = index + 1;
      continue;
    }
    if (is_struct) {
      dio_print_string (item->string, out);
      g_string_append (out, style.tight ? ":" : ": ");
    }
    dio_value_print (item, &style, out);
  }
}

static void print_like (GString *out, const DioValue *value, const char *at,
                        const DioTextStyle *style, const char *newline) {
  if (cJSON_IsString (value) && *at == '"' && dio_scan_string_equals (at, value->valuestring)) {
    g_string_append_len (out, at, dio_scan_skip_value (at) - at);
    return;
  }
  if (cJSON_IsObject (value) ? *at != '{' : !cJSON_IsArray (value) || *at != '[') {
    dio_value_print (value, style, out);
    return;
  }
  g_auto (Old) old = read_old (at);
  if ((old.items->len == 0) != (value->child == NULL)) {
    dio_value_print (value, style, out);
    return;
  }
  g_string_append_c (out, *at);
  if (value->child != NULL)
    print_items (out, value, &old, style, newline);
  g_string_append_len (out, old.end.lead, old.end.start + 1 - old.end.lead);
}

GString *dio_value_reprint (const DioValue *value, const char *text, const DioTextStyle *style) {
  const char *start = dio_scan_skip_space (text);
  GString *out = g_string_new_len (text, start - text);
  print_like (out, value, start, style, style->newline);
  return g_string_append (out, dio_scan_skip_value (start));
}
