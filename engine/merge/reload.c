/* Takes a changed file into an open document as an edit, so that the selection, the view and the
 * history all stay. */
#include "document/borrowed-private.h"
#include "merge/parts-private.h"
#include "merge/reload-shift-private.h"

static gboolean texts_equal (const DioText *a, const DioText *b) {
  return a->length == b->length && memcmp (a->bytes, b->bytes, a->length) == 0;
}

/* A comma comes and goes with the node's position. */
static char *read_lead (const DioNode *node, guint position) {
  GString *lead = g_string_new_len (node->lead.bytes, node->lead.length);
  const char *comma = dio_scan_skip_space (lead->str);
  if (*comma == ',' && position == 0)
    g_string_erase (lead, comma - lead->str, 1);
  else if (*comma != ',' && position > 0)
    g_string_prepend_c (lead, ',');
  return g_string_free (lead, FALSE);
}

typedef enum {
  BY_NAME,
  BY_TEXT,
  BY_TYPE,
} Likeness;

static guint64 hash_node (const DioNode *node, Likeness likeness) {
  const DioData *data = node->object->data;
  const char *name =
      dio_node_is_entry (node) ? ((const DioEntryProperties *) data->properties)->entity : data->id;
  const guint64 type = dio_hash_text (data->type_name, 1);
  return likeness == BY_TYPE ? type : dio_hash_text (name, likeness == BY_TEXT ? data->hash : type);
}

static void set_keys (DioAlignment *alignment, const GPtrArray *const *lists, Likeness likeness) {
  for (guint list = 0; list < 2; list++)
    for (guint i = 0; i < lists[list]->len; i++)
      alignment->keys[list][i] = hash_node (lists[list]->pdata[i], likeness);
}

/* For each wanted node, the index of the one that can become it where it stands, or DIO_END. */
static guint *match_nodes (const GPtrArray *nodes, const GPtrArray *wanted) {
  g_auto (DioAlignment) alignment = dio_alignment_new (nodes->len, wanted->len);
  static const Likeness rounds[] = { BY_NAME, BY_TEXT, BY_NAME, BY_TYPE };
  for (gsize i = 0; i < G_N_ELEMENTS (rounds); i++) {
    set_keys (&alignment, (const GPtrArray *const[]){ nodes, wanted }, rounds[i]);
    dio_alignment_pair_surely (&alignment);
    if (i == 2)
      dio_alignment_guess (&alignment, FALSE);
  }
  g_autofree guint8 *unmoved = dio_alignment_find_unmoved (&alignment);
  guint *sources = g_new (guint, wanted->len + 1);
  for (guint i = 0; i < wanted->len; i++) {
    const guint source = alignment.partners[1][i];
    g_autofree char *lead = unmoved[i] ? read_lead (nodes->pdata[source], i) : NULL;
    g_autofree char *wanted_lead = read_lead (wanted->pdata[i], i);
    sources[i] = g_strcmp0 (lead, wanted_lead) == 0 ? source : DIO_END;
  }
  return sources;
}

static void detach_others (DioDocument *document, const GPtrArray *nodes, const guint *sources,
                           guint n_sources) {
  g_autofree guint8 *stays = g_new0 (guint8, nodes->len + 1);
  for (guint i = 0; i < n_sources; i++)
    if (sources[i] != DIO_END)
      stays[sources[i]] = TRUE;
  for (guint i = nodes->len; i-- > 0;)
    if (!stays[i])
      dio_document_detach (document, nodes->pdata[i]);
}

typedef struct {
  DioNode *parent, *model;
  guint list, position;
} Arrival;

/* Removes and rewrites. What is new arrives afterwards, so that an object that has moved has left
 * by then, and returns as the same one. */
static void imitate (DioDocument *document, DioNode *node, const DioNode *model, GArray *arrivals) {
  /* The root's second list holds what is borrowed. */
  for (guint i = 0; i < (node == document->root ? 1 : node->n_lists); i++) {
    const GPtrArray *nodes = node->lists[i].nodes, *wanted = model->lists[i].nodes;
    g_autofree guint *sources = match_nodes (nodes, wanted);
    detach_others (document, nodes, sources, wanted->len);
    for (guint j = 0, next = 0; j < wanted->len; j++) {
      if (sources[j] != DIO_END)
        imitate (document, nodes->pdata[next++], wanted->pdata[j], arrivals);
      else
        g_array_append_vals (arrivals, &(Arrival){ node, wanted->pdata[j], i, j }, 1);
    }
  }
  if (!texts_equal (&node->text, &model->text)) {
    g_autofree char *text = g_strndup (model->text.bytes, model->text.length);
    dio_document_splice (document, node, node->text.bytes, node->text.bytes + node->text.length,
                         text);
  }
}

void dio_edit_take_text (DioDocument *document, const DioDocument *other, const char *label) {
  /* Comparing fills only the other's caches. */
  DioReloadShift *shift = dio_reload_shift_new (document, (DioDocument *) other);
  document->irregular |= other->irregular;
  document->encoding = other->encoding;
  document->has_bom = other->has_bom;
  document->newline = other->newline;
  document->tight = other->tight;
  g_autofree char *indent = document->indent;
  document->indent = g_strdup (other->indent);

  g_autoptr (GArray) arrivals = g_array_new (FALSE, FALSE, sizeof (Arrival));
  dio_document_begin (document, label);
  dio_document_hold (document);
  imitate (document, document->root, other->root, arrivals);
  dio_document_release (document);
  DIO_ARRAY_FOREACH (const Arrival, arrival, arrivals) {
    g_autofree char *lead = read_lead (arrival->model, arrival->position);
    g_autoptr (GString) text = dio_node_assemble (arrival->model);
    dio_document_attach (document, arrival->parent, &arrival->parent->lists[arrival->list],
                         arrival->position,
                         dio_node_new (document->types, arrival->parent, lead, text->str));
  }
  document->borrowing->is_copied = TRUE;
  dio_document_catch_up (document);
  if (shift != NULL)
    dio_reload_shift_finish (shift, document, other);
  dio_document_end (document, TRUE);
}

void dio_document_outdate_file (DioDocument *document, GBytes *bytes) {
  dio_document_set_file_bytes (document, bytes);
  dio_history_mark_unsaved (document->history);
  dio_document_forget_tag (document);
}

void dio_document_reload (DioDocument *document, const DioDocument *file) {
  dio_document_outdate_file (document, file->file_bytes);
  dio_edit_take_text (document, file, _ ("Reload"));
  dio_history_mark_saved (document->history);
  dio_document_forget_tag (document);
}

gboolean dio_document_merge_file (DioDocument *document, DioDocument *file, guint *n_conflicts,
                                  GError **error) {
  static const char nothing[] = "{\"Objects\": []}";
  g_autoptr (GBytes) empty = g_bytes_new_static (nothing, sizeof nothing - 1);
  g_autoptr (DioDocument) base = dio_document_read (
      document->file_bytes != NULL ? document->file_bytes : empty, document->path, error);
  g_autoptr (DioDocument) merged =
      base != NULL ? dio_document_merge (base, document, file, n_conflicts, error) : NULL;
  if (merged == NULL)
    return FALSE;
  dio_document_outdate_file (document, file->file_bytes);
  dio_edit_take_text (document, merged, _ ("Merge the changed file"));
  return TRUE;
}
