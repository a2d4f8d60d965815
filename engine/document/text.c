#include "document/text-private.h"

#include "types/shape-private.h"
#include "types/value-private.h"

#define LONG_TEXT 16384

static gboolean has_line_break (const char *from, const char *to) {
  return memchr (from, '\n', to - from) != NULL || memchr (from, '\r', to - from) != NULL;
}

/* The last character of the last line break, or NULL. */
static const char *find_last_break (const char *text, gsize length) {
  const char *feed = memrchr (text, '\n', length);
  return feed != NULL ? feed : memrchr (text, '\r', length);
}

/* Whether the items of the container at `spot` stand on lines of their own. An empty one follows
 * the one around it. */
static gboolean items_on_lines (const DioSpot *spot) {
  if (spot->list != NULL && spot->list->nodes->len > 0) {
    const DioText *lead = &((const DioNode *) spot->list->nodes->pdata[0])->lead;
    return has_line_break (lead->bytes, lead->bytes + lead->length);
  }
  if (*spot->at != '{' && *spot->at != '[')
    return spot->on_lines;
  const char *first = dio_scan_skip_space (spot->at + 1);
  return *first == '}' || *first == ']' ? spot->on_lines : has_line_break (spot->at, first);
}

/* As dio_scan_find (), but going through the items of a long array in order stays linear. */
static gboolean find_item (DioNode *node, guint level, const char *container, const char *key,
                           DioScanItem *item) {
  if (node->text.length < LONG_TEXT || level >= DIO_N_BOOKMARKS)
    return dio_scan_find (container, key, item);
  if (node->bookmarks == NULL)
    node->bookmarks = g_new0 (DioBookmark, DIO_N_BOOKMARKS);
  DioBookmark *mark = &node->bookmarks[level];
  guint index = 0;
  const gboolean is_item = *container == '[' && dio_parse_index (key, &index);
  if (mark->container == container &&
      (is_item ? index >= mark->index
               : *container == '{' && dio_scan_string_equals (mark->item.start, key))) {
    *item = mark->item;
    for (guint at = mark->index; at < index; at++)
      if (!dio_scan_next (container, item, NULL))
        return FALSE;
  } else if (!dio_scan_find (container, key, item)) {
    return FALSE;
  }
  *mark = (DioBookmark){ container, index, *item };
  return TRUE;
}

static DioSpot locate_in_node (DioNode *node, const char *path) {
  g_auto (GStrv) keys = dio_property_path_split (path);
  DioSpot spot = { .node = node, .at = dio_node_get_start (node), .on_lines = TRUE };
  for (guint i = 0; keys[i] != NULL; i++) {
    const gboolean on_lines = items_on_lines (&spot);
    guint index = 0;
    DioScanItem item;
    if (spot.list != NULL && dio_parse_index (keys[i], &index) && index < spot.list->nodes->len) {
      node = spot.list->nodes->pdata[index];
      spot = (DioSpot){ .node = node, .at = dio_node_get_start (node), .on_lines = on_lines };
    } else if (spot.list == NULL && find_item (node, i, spot.at, keys[i], &item)) {
      DioNodeList *list = spot.container == NULL ? dio_node_find_list (node, keys[i]) : NULL;
      spot = (DioSpot){ node, item.value, spot.at, item, *item.value == '[' ? list : NULL,
                        0,    on_lines };
    } else {
      spot.n_missing = g_strv_length (keys) - i;
      break;
    }
  }
  return spot;
}

DioSpot dio_object_locate (const DioObject *object, const char *path) {
  g_autofree char *own = dio_object_get_path_in_node (object);
  g_autofree char *whole = dio_property_path_join (own, path);
  return locate_in_node (object->node, whole);
}

/* The indentation of the line on which `at` stands. The caller frees it. */
static char *find_margin (const DioNode *node, const char *at) {
  const char *line = find_last_break (node->text.bytes, at - node->text.bytes);
  if (line == NULL && node->lead.length > 0)
    line = find_last_break (node->lead.bytes, node->lead.length);
  if (line == NULL && node->parent != NULL)
    return find_margin (node->parent,
                        locate_in_node (node->parent, node->parent->lists[node->list].key).at);
  return line != NULL ? g_strndup (line + 1, strspn (line + 1, " \t")) : g_strdup ("");
}

/* Gives all lines but the first the margin `to` instead of `from`. The caller frees it. */
static char *shift (const char *text, gsize length, const char *from, const char *to) {
  GString *out = g_string_sized_new (length);
  const char *end = text + length;
  const char line_end = memchr (text, '\n', length) != NULL ? '\n' : '\r';
  for (const char *next; (next = memchr (text, line_end, end - text)) != NULL;) {
    g_string_append (g_string_append_len (out, text, next + 1 - text), to);
    text = next + 1;
    for (const char *space = from; *space != '\0' && text < end && *text == *space; space++)
      text++;
  }
  return g_string_free (g_string_append_len (out, text, end - text), FALSE);
}

char *dio_object_copy_text (const DioObject *object, const char *path) {
  const DioSpot spot = dio_object_locate (object, path);
  g_autofree char *margin = find_margin (spot.node, spot.at);
  if (spot.container != NULL)
    return shift (spot.at, dio_scan_skip_value (spot.at) - spot.at, margin, "");
  g_autoptr (GString) text = dio_node_assemble (spot.node);
  return shift (text->str, text->len, margin, "");
}

/* `key` is NULL but for a struct's member. The caller frees it. */
static char *print (const DioDocument *document, const char *key, const DioValue *value,
                    gboolean on_lines, const char *margin) {
  GString *out = g_string_new (NULL);
  if (key != NULL) {
    dio_print_string (key, out);
    g_string_append (out, document->tight ? ":" : ": ");
  }
  const DioTextStyle style = { on_lines ? document->newline : NULL, document->indent, margin,
                               document->tight };
  dio_value_print (value, &style, out);
  return g_string_free (out, FALSE);
}

/* How the items of one container are laid out. */
typedef struct {
  gboolean on_lines, empty;
  char *outer_margin, *margin;
  char *gap; /* The white space before an item that is not the first. */
} Layout;

static void layout_clear (Layout *layout) {
  g_free (layout->outer_margin);
  g_free (layout->margin);
  g_free (layout->gap);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Layout, layout_clear)

static Layout find_layout (const DioDocument *document, const DioSpot *spot) {
  DioScanItem first;
  const DioNode *child =
      spot->list != NULL && spot->list->nodes->len > 0 ? spot->list->nodes->pdata[0] : NULL;
  Layout layout = {
    .on_lines = items_on_lines (spot),
    .empty = spot->list != NULL ? child == NULL : !dio_scan_first (spot->at, &first),
    .outer_margin = find_margin (spot->node, spot->at),
  };
  if (layout.empty)
    layout.margin =
        g_strconcat (layout.outer_margin, layout.on_lines ? document->indent : "", NULL);
  else
    layout.margin = child != NULL ? find_margin (child, child->text.bytes)
                                  : find_margin (spot->node, first.start);
  layout.gap = layout.on_lines ? g_strconcat (document->newline, layout.margin, NULL)
                               : g_strdup (document->tight ? "" : " ");
  return layout;
}

/* Puts `text` into an empty container, and its closing bracket on a line of its own. */
static void open_up (DioDocument *document, const DioSpot *spot, const Layout *layout,
                     const char *text) {
  const char *inside = spot->at + 1, *close = inside + strspn (inside, " \t\r\n");
  g_autofree char *filling = g_strconcat (text, layout->on_lines ? document->newline : "",
                                          layout->on_lines ? layout->outer_margin : "", NULL);
  dio_document_splice (document, spot->node, inside, close, filling);
}

static void insert_at (DioDocument *document, const DioSpot *spot, guint position, const char *key,
                       const DioValue *value, const char *given) {
  g_auto (Layout) layout = find_layout (document, spot);
  g_autofree char *text = given != NULL
                              ? shift (given, strlen (given), "", layout.margin)
                              : print (document, key, value, layout.on_lines, layout.margin);
  const char *first_gap = layout.on_lines ? layout.gap : "";
  if (spot->list != NULL) {
    if (layout.empty)
      open_up (document, spot, &layout, "");
    position = MIN (position, spot->list->nodes->len);
    dio_document_attach (
        document, spot->node, spot->list, position,
        dio_node_new (document->types, spot->node, position == 0 ? first_gap : layout.gap, text));
    return;
  }
  DioScanItem item;
  gboolean more = dio_scan_first (spot->at, &item);
  for (; more && position > 0; position--)
    more = dio_scan_next (spot->at, &item, NULL);
  g_autofree char *added = layout.empty ? g_strconcat (first_gap, text, NULL)
                           : more       ? g_strconcat (text, ",", layout.gap, NULL)
                                        : g_strconcat (",", layout.gap, text, NULL);
  const char *at = more ? item.start : item.lead;
  if (layout.empty)
    open_up (document, spot, &layout, added);
  else
    dio_document_splice (document, spot->node, at, at, added);
}

gboolean dio_document_insert (DioDocument *document, DioObject *object, const char *path,
                              guint position, const DioValue *value, const char *text) {
  if (object != NULL && dio_object_locate (object, path).n_missing > 0) {
    g_autoptr (DioValue) empty = dio_value_new_array ();
    if (!dio_object_write (object, path, empty))
      return FALSE;
  }
  const DioSpot spot = object != NULL ? dio_object_locate (object, path)
                                      : locate_in_node (document->root, "Objects");
  if (*spot.at != '[')
    return FALSE;
  insert_at (document, &spot, position, NULL, value, text);
  return TRUE;
}

static void erase_node (DioDocument *document, DioNode *node) {
  DioNode *parent = node->parent;
  const DioNodeList *list = &parent->lists[node->list];
  dio_document_detach (document, node);
  if (list->nodes->len == 0) {
    const char *array = locate_in_node (parent, list->key).at;
    dio_document_splice (document, parent, array + 1, dio_scan_skip_value (array) - 1, "");
  }
}

static void erase_at (DioDocument *document, DioSpot spot) {
  if (spot.n_missing > 0)
    return;
  if (spot.container == NULL) {
    erase_node (document, spot.node);
    return;
  }
  const char *from = spot.item.lead, *to = dio_scan_skip_value (spot.at);
  if (from == spot.container + 1) {
    DioScanItem next = spot.item;
    if (!dio_scan_next (spot.container, &next, to))
      to = next.start;
    else if (memchr (to, '/', next.start - to) == NULL)
      from = spot.item.start, to = next.start;
    else /* The comment belongs to the next item. */
      to = dio_scan_skip_space (to) + 1;
  }
  dio_document_splice (document, spot.node, from, to, "");
}

void dio_object_erase (DioObject *object, const char *path) {
  erase_at (object->document, dio_object_locate (object, path));
}

void dio_document_write_root_member (DioDocument *document, const char *key,
                                     const DioValue *value) {
  for (DioSpot old; (old = locate_in_node (document->root, key)).n_missing == 0;)
    erase_at (document, old);
  const DioSpot root = locate_in_node (document->root, "");
  if (value != NULL)
    insert_at (document, &root, 0, key, value, NULL);
}

static void print_rows (const DioDocument *document, const DioValue *rows, guint depth,
                        const char *margin, GString *out) {
  g_autofree char *inner = g_strconcat (margin, document->indent, NULL);
  g_string_append_c (out, '{');
  DIO_VALUE_FOREACH (row, rows) {
    g_string_append_printf (out, "%s%s%s", row == rows->child ? "" : ",", document->newline, inner);
    dio_print_string (row->string, out);
    g_string_append (out, document->tight ? ":" : ": ");
    if (depth > 1)
      print_rows (document, row, depth - 1, inner, out);
    else
      dio_value_print (row, &(DioTextStyle){ .tight = document->tight }, out);
  }
  if (rows->child != NULL)
    g_string_append (g_string_append (out, document->newline), margin);
  g_string_append_c (out, '}');
}

void dio_document_write_table (DioDocument *document, DioObject *object, const char *key,
                               const DioValue *table) {
  DioNode *node = object != NULL ? object->node : document->root;
  dio_document_hold (document);
  if (locate_in_node (node, key).n_missing > 0) {
    g_autoptr (DioValue) empty = dio_value_new_struct ();
    const DioSpot whole = locate_in_node (node, "");
    insert_at (document, &whole, DIO_END, key, empty, NULL);
  }
  const char *from = locate_in_node (node, key).at, *to = dio_scan_skip_value (from);
  g_autofree char *margin = find_margin (node, from);
  g_autoptr (GString) text = g_string_new (NULL);
  print_rows (document, table, 2, margin, text);
  /* The history keeps only what differs. */
  gsize head = 0;
  for (; from < to && head < text->len && *from == text->str[head]; from++)
    head++;
  for (; from < to && head < text->len && to[-1] == text->str[text->len - 1]; to--)
    g_string_truncate (text, text->len - 1);
  if (object != NULL)
    dio_document_splice (document, node, from, to, text->str + head);
  else if (from < to || head < text->len)
    dio_document_splice_quietly (document, from, to, text->str + head);
  dio_document_release (document);
}

void dio_object_move_item (DioObject *object, const char *path, guint from, guint to) {
  g_autofree char *item = g_strdup_printf ("%s/%u", path, from);
  g_autofree char *text = dio_object_copy_text (object, item);
  DioDocument *document = object->document;
  dio_document_hold (document);
  dio_object_erase (object, item);
  dio_document_insert (document, object, path, to, NULL, text);
  dio_document_release (document);
}

/* Where a new member goes: before the first that its type describes after it. */
static guint find_member_position (const DioObject *object, const char *path, const char *key) {
  g_autoptr (DioValue) value = dio_object_read_own (object);
  const DioShape root = dio_shape_of_object (value, object->data);
  const DioShape shape = dio_shape_walk (&root, path);
  gboolean passed = FALSE;
  const DioProperty *member = NULL;
  for (guint i = 0; (member = dio_shape_get_member (&shape, i)) != NULL; i++) {
    const DioValue *later = passed ? dio_value_get_member (shape.value, member->name) : NULL;
    if (later != NULL) {
      guint position = 0;
      for (const DioValue *it = shape.value->child; it != later; it = it->next)
        position++;
      return position;
    }
    passed |= g_str_equal (member->name, key);
  }
  return DIO_END;
}

static gboolean add_member (DioObject *object, const char *path, const DioValue *value) {
  g_autofree char *key = NULL;
  g_autofree char *outer = dio_property_path_pop (path, &key);
  const DioSpot spot = dio_object_locate (object, outer);
  if (spot.n_missing > 0) {
    g_autoptr (DioValue) wrapper = dio_value_new_struct ();
    dio_value_set_member (wrapper, key, dio_value_copy (value));
    return add_member (object, outer, wrapper);
  }
  if (*spot.at != '{')
    return FALSE;
  /* The items of a list are nodes, which the caller adds once the list is there. */
  const gboolean is_list = spot.container == NULL && dio_node_find_list (spot.node, key) != NULL &&
                           dio_value_get_first (value) != NULL;
  g_autoptr (DioValue) empty = dio_value_new_array ();
  insert_at (object->document, &spot, find_member_position (object, outer, key), key,
             is_list ? empty : value, NULL);
  return !is_list || dio_object_write (object, path, value);
}

static gboolean same_outline (const DioValue *a, const DioValue *b) {
  if (dio_value_get_kind (a) != dio_value_get_kind (b) || a->child == NULL ||
      dio_value_get_length (a) != dio_value_get_length (b))
    return FALSE;
  if (!cJSON_IsObject (a))
    return TRUE;
  DIO_VALUE_FOREACH (member, a)
    if (*member->string == '\0' || dio_value_get_member (b, member->string) == NULL)
      return FALSE;
  g_autoptr (GPtrArray) repeats = dio_value_list_repeats (a);
  return repeats == NULL &&
         dio_value_equal (dio_value_get_member (a, "Type"), dio_value_get_member (b, "Type"));
}

static void replace (DioObject *object, const char *path, const DioValue *value) {
  DioDocument *document = object->document;
  const DioSpot spot = dio_object_locate (object, path);
  g_autofree char *margin = find_margin (spot.node, spot.at);
  g_autofree char *text = print (document, NULL, value, items_on_lines (&spot), margin);
  if (spot.container == NULL) {
    DioNode *parent = spot.node->parent;
    g_autofree char *lead = g_strndup (spot.node->lead.bytes, spot.node->lead.length);
    const DioNodeList *list = &parent->lists[spot.node->list];
    const guint position = dio_node_get_position (spot.node);
    dio_document_detach (document, spot.node);
    dio_document_attach (document, parent, list, position,
                         dio_node_new (document->types, parent, lead, text));
    return;
  }
  g_autofree char *key = spot.container == dio_node_get_start (spot.node) && *spot.container == '{'
                             ? dio_scan_read_string (spot.item.start)
                             : NULL;
  const DioNodeList *list = key != NULL ? dio_node_find_list (spot.node, key) : NULL;
  while (list != NULL && list->nodes->len > 0)
    dio_document_detach (document, list->nodes->pdata[list->nodes->len - 1]);
  const gboolean as_nodes = list != NULL && cJSON_IsArray (value);
  dio_document_splice (document, spot.node, spot.at, dio_scan_skip_value (spot.at),
                       as_nodes ? "[]" : text);
  for (const DioValue *item = as_nodes ? value->child : NULL; item != NULL; item = item->next)
    dio_document_insert (document, object, path, DIO_END, item, NULL);
}

/* Past this many items, finding each in the text again costs more than writing them all. */
#define MOST_SEPARATE_CHANGES 64

static void write_difference (DioObject *object, const char *path, const DioValue *old,
                              const DioValue *value) {
  if (dio_value_equal (old, value))
    return;
  if (!same_outline (old, value) || dio_value_get_length (old) > MOST_SEPARATE_CHANGES) {
    replace (object, path, value);
    return;
  }
  guint index = 0;
  DIO_VALUE_FOREACH (item, old) {
    g_autofree char *key =
        item->string != NULL ? g_strdup (item->string) : g_strdup_printf ("%u", index++);
    g_autofree char *inner = dio_property_path_append (path, key);
    write_difference (object, inner, item, dio_value_get_child (value, key));
  }
}

static DioValue *read_at (const DioObject *object, const char *path, const DioSpot *spot) {
  if (spot->list == NULL) {
    g_autofree char *text = dio_object_copy_text (object, path);
    return dio_value_parse (text, NULL);
  }
  g_autoptr (DioValue) whole = dio_object_read (spot->node->object);
  return dio_value_detach (whole, dio_value_get_member (whole, spot->list->key));
}

gboolean dio_object_write (DioObject *object, const char *path, const DioValue *value) {
  DioDocument *document = object->document;
  const DioSpot spot = dio_object_locate (object, path);
  gboolean written = TRUE;
  dio_document_hold (document);
  if (spot.n_missing > 0) {
    written = add_member (object, path, value);
  } else {
    g_autoptr (DioValue) old = read_at (object, path, &spot);
    write_difference (object, path, old, value);
  }
  dio_document_release (document);
  return written;
}

void dio_object_write_string (DioObject *object, const char *path, const char *text) {
  g_autoptr (DioValue) value = dio_value_new_string (text);
  dio_object_write (object, path, value);
}
