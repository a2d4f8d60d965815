#include "document/node-private.h"

#include "types/type-private.h"

/* A node is looked for this far from where it last stood, before its whole list is numbered. */
#define MOST_DRIFT 256

static DioText make_text (const char *bytes, gsize length, gboolean copy) {
  return (DioText){ copy ? g_strndup (bytes, length) : bytes, (guint32) length, copy };
}

void dio_node_add_list (DioNode *node, const char *key) {
  node->lists = g_renew (DioNodeList, node->lists, node->n_lists + 1);
  node->lists[node->n_lists++] = (DioNodeList){ key, g_ptr_array_new () };
}

static void add_lists_of_type (const DioTypeSet *types, DioNode *node, const char *start) {
  DioScanItem member;
  if (*start != '{' || !dio_scan_find (start, "Type", &member) || *member.value != '"')
    return;
  g_autofree char *name = dio_scan_read_string (member.value);
  const DioType *type = dio_type_set_find (types, name);
  if (!dio_type_has_lists (type))
    return;
  guint length = 0;
  const DioProperty *const *properties = dio_type_get_properties (type, &length);
  for (guint i = 0; i < length; i++)
    if ((properties[i]->flags & DIO_PROPERTY_ARRAY) != 0)
      dio_node_add_list (node, properties[i]->name);
}

DioNodeList *dio_node_find_list (const DioNode *node, const char *key) {
  for (guint i = 0; i < node->n_lists; i++)
    if (g_str_equal (node->lists[i].key, key))
      return &node->lists[i];
  return NULL;
}

static gboolean holds_entries (const DioNode *node) {
  return node != NULL && dio_node_find_list (node, "Entities") != NULL;
}

gboolean dio_node_is_entry (const DioNode *node) {
  return holds_entries (node->parent);
}

typedef struct {
  const DioTypeSet *types;
  DioArena *arena;
  gboolean copy;
  const char *file;
  const GArray *spans; /* In `file`, and in its order; or NULL. */
  guint n_passed;
} Splitter;

static const char *find_end (Splitter *self, const char *start) {
  for (; self->spans != NULL && self->n_passed < self->spans->len; self->n_passed++) {
    const DioScanSpan span = g_array_index (self->spans, DioScanSpan, self->n_passed);
    if (self->file + span.start == start)
      return self->file + span.end;
    if (self->file + span.start > start)
      break;
  }
  return dio_scan_skip_value (start);
}

static const char *split (Splitter *self, DioNode *node, const char *from, const char *start);

/* Returns the end of the array's last item. */
static const char *split_list (Splitter *self, DioNode *node, guint8 list, const char *array) {
  GPtrArray *nodes = node->lists[list].nodes;
  DioScanItem item;
  for (gboolean more = dio_scan_first (array, &item); more;) {
    DioNode *child = dio_arena_allocate (self->arena, sizeof *child);
    *child = (DioNode){ .parent = node, .list = list, .position = nodes->len };
    child->lead = make_text (item.lead, item.start - item.lead, self->copy);
    if (!holds_entries (node))
      add_lists_of_type (self->types, child, item.start);
    g_ptr_array_add (nodes, child);
    more = dio_scan_next (array, &item, split (self, child, item.start, item.start));
  }
  return item.lead;
}

/* Takes the text from `from` to the end of the value at `start`, which it returns. */
static const char *split (Splitter *self, DioNode *node, const char *from, const char *start) {
  if (node->n_lists == 0 || *start != '{') {
    const char *end = find_end (self, start);
    node->text = make_text (from, end - from, self->copy);
    return end;
  }
  g_autoptr (GString) text = g_string_new (NULL);
  guint seen = 0;
  DioScanItem member;
  for (gboolean more = dio_scan_first (start, &member); more;) {
    const char *end = NULL;
    for (guint8 i = 0; i < node->n_lists; i++) {
      if ((seen & 1U << i) != 0 || !dio_scan_string_equals (member.start, node->lists[i].key))
        continue;
      seen |= 1U << i;
      if (*member.value != '[')
        continue;
      g_string_append_len (text, from, member.value + 1 - from);
      from = split_list (self, node, i, member.value);
      DioScanItem close;
      dio_scan_next (member.value, &close, from);
      end = close.start + 1;
    }
    more = dio_scan_next (start, &member, end);
  }
  g_string_append_len (text, from, member.start + 1 - from);
  node->text = make_text (text->str, text->len, TRUE);
  return member.start + 1;
}

DioNode *dio_node_new_root (const DioTypeSet *types, DioArena *arena, const char *text,
                            gsize length, const GArray *objects) {
  Splitter splitter = { types, arena, .file = text, .spans = objects };
  DioNode *root = dio_arena_allocate (NULL, sizeof *root);
  dio_node_add_list (root, "Objects");
  const char *end = split (&splitter, root, text, dio_scan_skip_space (text));
  g_autofree char *rest = g_strndup (end, text + length - end);
  dio_node_splice (root, root->text.length, 0, rest);
  return root;
}

DioNode *dio_node_new (const DioTypeSet *types, const DioNode *parent, const char *lead,
                       const char *text) {
  DioNode *node = dio_arena_allocate (NULL, sizeof *node);
  node->lead = make_text (lead, strlen (lead), TRUE);
  if (!holds_entries (parent))
    add_lists_of_type (types, node, text);
  split (&(Splitter){ types, .copy = TRUE }, node, text, text);
  return node;
}

void dio_node_free (DioNode *node) {
  for (guint i = 0; i < node->n_lists; i++) {
    g_ptr_array_set_free_func (node->lists[i].nodes, (GDestroyNotify) dio_node_free);
    g_ptr_array_unref (node->lists[i].nodes);
  }
  if (node->lead.owned)
    g_free ((char *) node->lead.bytes);
  if (node->text.owned)
    g_free ((char *) node->text.bytes);
  g_free (node->bookmarks);
  g_free (node->lists);
  dio_arena_release (node);
}

const char *dio_node_get_start (const DioNode *node) {
  return dio_scan_skip_space (node->text.bytes);
}

guint dio_node_get_position (DioNode *node) {
  const GPtrArray *nodes = node->parent->lists[node->list].nodes;
  const guint hint = node->position;
  for (guint distance = 0; distance <= MOST_DRIFT; distance++) {
    if (hint + distance < nodes->len && nodes->pdata[hint + distance] == node)
      return node->position = hint + distance;
    if (hint - distance < nodes->len && nodes->pdata[hint - distance] == node)
      return node->position = hint - distance;
  }
  for (guint i = 0; i < nodes->len; i++)
    ((DioNode *) nodes->pdata[i])->position = i;
  return node->position;
}

void dio_node_splice (DioNode *node, gsize offset, gsize length, const char *replacement) {
  const gsize added = strlen (replacement), rest = node->text.length - offset - length;
  char *bytes = g_malloc (offset + added + rest + 1);
  memcpy (bytes, node->text.bytes, offset);
  memcpy (bytes + offset, replacement, added + 1);
  memcpy (bytes + offset + added, node->text.bytes + offset + length, rest);
  bytes[offset + added + rest] = '\0';
  if (node->text.owned)
    g_free ((char *) node->text.bytes);
  node->text = (DioText){ bytes, (guint32) (offset + added + rest), TRUE };
  node->n_lines = node->oddities = 0;
  g_clear_pointer (&node->bookmarks, g_free);
}

/* A lead has a comma or none as it was read, but needs one exactly if it is not the first. */
static void emit_lead (const DioText *lead, gboolean first, DioPieceFunc func, gpointer user_data) {
  const char *end = lead->bytes + lead->length, *comma = dio_scan_skip_space (lead->bytes);
  const gboolean has_comma = comma < end && *comma == ',';
  if (has_comma && first) {
    func (lead->bytes, comma - lead->bytes, NULL, user_data);
    func (comma + 1, end - comma - 1, NULL, user_data);
    return;
  }
  if (!has_comma && !first)
    func (",", 1, NULL, user_data);
  func (lead->bytes, lead->length, NULL, user_data);
}

static void count_piece (const char *bytes, gsize length, const DioNode *owner, gpointer data) {
  DioNode *node = data;
  dio_scan_advance (bytes, length, &node->n_lines, &node->last_column);
}

void dio_node_advance (DioNode *node, guint *line, guint *column) {
  if (node->n_lines == 0) {
    node->n_lines = node->last_column = 1;
    emit_lead (&node->lead, FALSE, count_piece, node);
    dio_node_emit (node, count_piece, NULL, node);
  }
  *line += node->n_lines - 1;
  *column = node->last_column + (node->n_lines == 1 ? *column - 1 : 0);
}

void dio_node_emit (const DioNode *node, DioPieceFunc func, DioSkipFunc skips, gpointer user_data) {
  const char *from = node->text.bytes, *start = dio_node_get_start (node);
  guint seen = 0;
  DioScanItem member;
  for (gboolean more = node->n_lists > 0 && dio_scan_first (start, &member); more;) {
    for (guint i = 0; i < node->n_lists; i++) {
      const GPtrArray *nodes = node->lists[i].nodes;
      if ((seen & 1U << i) != 0 || !dio_scan_string_equals (member.start, node->lists[i].key))
        continue;
      seen |= 1U << i;
      func (from, member.value + 1 - from, node, user_data);
      from = member.value + 1;
      for (guint j = 0; j < nodes->len; j++) {
        DioNode *child = nodes->pdata[j];
        if (skips != NULL && j > 0 && skips (child, user_data))
          continue;
        emit_lead (&child->lead, j == 0, func, user_data);
        dio_node_emit (child, func, skips, user_data);
      }
    }
    more = dio_scan_next (start, &member, NULL);
  }
  func (from, node->text.bytes + node->text.length - from, node, user_data);
}

static void append_piece (const char *bytes, gsize length, const DioNode *owner, gpointer out) {
  g_string_append_len (out, bytes, (gssize) length);
}

GString *dio_node_assemble (const DioNode *node) {
  GString *text = g_string_sized_new (node->text.length);
  dio_node_emit (node, append_piece, NULL, text);
  return text;
}
