#include "document/batch-private.h"

#include "types/value-private.h"

typedef struct {
  char *path; /* In its node. */
  gpointer payload;
} Target;

struct DioBatch {
  GHashTable *by_node; /* Arrays of Target. */
  GPtrArray *nodes;    /* In the order in which they came, so that edits are repeatable. */
  GPtrArray *payloads;
};

static void clear_target (gpointer target) {
  g_free (((Target *) target)->path);
}

DioBatch *dio_batch_new (GDestroyNotify free_payload) {
  const DioBatch batch = { g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref),
                           g_ptr_array_new (), g_ptr_array_new_with_free_func (free_payload) };
  return g_memdup2 (&batch, sizeof batch);
}

void dio_batch_free (DioBatch *batch) {
  g_hash_table_unref (batch->by_node);
  g_ptr_array_unref (batch->nodes);
  g_ptr_array_unref (batch->payloads);
  g_free (batch);
}

/* A path through one of a node's lists goes on in another node. */
static DioNode *enter_lists (DioNode *node, char *path) {
  for (;;) {
    g_auto (GStrv) keys = node->n_lists > 0 ? g_strsplit (path, "/", 3) : NULL;
    const DioNodeList *list =
        keys != NULL && keys[0] != NULL ? dio_node_find_list (node, keys[0]) : NULL;
    guint index = 0;
    if (list == NULL || keys[1] == NULL || !dio_parse_index (keys[1], &index) ||
        index >= list->nodes->len)
      return node;
    node = list->nodes->pdata[index];
    g_strlcpy (path, keys[2] != NULL ? keys[2] : "", strlen (path) + 1);
  }
}

void dio_batch_add (DioBatch *batch, const DioObject *object, const char *path, gpointer payload) {
  g_autofree char *own = dio_object_get_path_in_node (object);
  const Target target = { dio_property_path_join (own, path), payload };
  DioNode *node = enter_lists (object->node, target.path);
  GArray *others = g_hash_table_lookup (batch->by_node, node);
  if (others == NULL) {
    others = dio_array_new_full (sizeof (Target), clear_target);
    g_hash_table_insert (batch->by_node, node, others);
    g_ptr_array_add (batch->nodes, node);
  }
  g_array_append_val (others, target);
  g_ptr_array_add (batch->payloads, payload);
}

static void cut_last_step (char *path) {
  char *slash = strrchr (path, '/');
  *(slash != NULL ? slash : path) = '\0';
}

/* Gives each path in `places` that lies in the container its place. Of equal keys the first counts.
 */
static void find_places (const char *container, GString *path, GHashTable *places) {
  const gsize length = path->len;
  guint index = 0;
  DioScanItem item;
  for (gboolean more =
           (*container == '{' || *container == '[') && dio_scan_first (container, &item);
       more; more = dio_scan_next (container, &item, NULL)) {
    g_autofree char *key =
        *container == '{' ? dio_scan_read_string (item.start) : g_strdup_printf ("%u", index++);
    dio_property_path_push (path, key);
    const char **place = g_hash_table_lookup (places, path->str);
    if (place != NULL && *place == NULL) {
      *place = item.value;
      find_places (item.value, path, places);
    }
    g_string_truncate (path, length);
  }
}

static int compare_hits (gconstpointer a, gconstpointer b) {
  return DIO_COMPARE (((const DioHit *) a)->at, ((const DioHit *) b)->at);
}

static GArray *find_hits (const DioNode *node, const GArray *targets) {
  g_autoptr (GHashTable) places = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  for (guint i = 0; i < targets->len; i++) {
    g_autofree char *way = g_strdup (g_array_index (targets, Target, i).path);
    for (; *way != '\0' && !g_hash_table_contains (places, way); cut_last_step (way))
      g_hash_table_insert (places, g_strdup (way), g_new0 (const char *, 1));
  }
  const char *start = dio_node_get_start (node);
  g_autoptr (GString) path = g_string_new (NULL);
  find_places (start, path, places);
  GArray *hits = g_array_sized_new (FALSE, FALSE, sizeof (DioHit), targets->len);
  DIO_ARRAY_FOREACH (const Target, target, targets) {
    g_autofree char *way = g_strdup (target->path);
    DioHit hit = { NULL, TRUE, target->payload };
    for (; *way != '\0' && (hit.at = *(const char **) g_hash_table_lookup (places, way)) == NULL;
         cut_last_step (way))
      hit.exists = FALSE;
    hit.at = hit.at != NULL ? hit.at : start;
    g_array_append_val (hits, hit);
  }
  g_array_sort (hits, compare_hits);
  return hits;
}

void dio_batch_find (DioBatch *batch, DioHitsFunc func, gpointer user_data) {
  DIO_POINTER_FOREACH (DioNode, node, batch->nodes) {
    g_autoptr (GArray) hits = find_hits (node, g_hash_table_lookup (batch->by_node, node));
    func (node, hits, user_data);
  }
}

static void write_hits (DioNode *node, const GArray *hits, gpointer document) {
  g_autoptr (GString) text = g_string_new (NULL);
  const char *from = NULL, *to = NULL;
  DIO_ARRAY_FOREACH (const DioHit, hit, hits) {
    if (!hit->exists || *hit->at != '"' || (to != NULL && hit->at < to) ||
        dio_scan_string_equals (hit->at, hit->payload))
      continue;
    if (from == NULL)
      from = to = hit->at;
    dio_print_string (hit->payload, g_string_append_len (text, to, hit->at - to));
    to = dio_scan_skip_value (hit->at);
  }
  if (from != NULL)
    dio_document_splice (document, node, from, to, text->str);
}

void dio_batch_write_strings (DioBatch *batch, DioDocument *document) {
  dio_document_hold (document);
  dio_batch_find (batch, write_hits, document);
  dio_document_release (document);
}

/* What stands before the item that becomes the first: its own comment, or else the old space. */
static void append_first_lead (GString *text, const DioScanItem *first, const DioScanItem *item) {
  const gboolean keeps_own =
      item->lead != first->lead && memchr (item->lead, '/', item->start - item->lead) != NULL;
  const char *from = keeps_own ? dio_scan_skip_space (item->lead) + 1 : first->lead;
  g_string_append_len (text, from, (keeps_own ? item->start : first->start) - from);
}

void dio_object_erase_items (DioObject *object, const char *path, const GArray *positions) {
  const DioSpot spot = dio_object_locate (object, path);
  DioScanItem first, item;
  if (positions->len == 0 || spot.n_missing > 0 || *spot.at != '[' ||
      !dio_scan_first (spot.at, &first))
    return;
  g_autoptr (GString) kept = g_string_new (NULL);
  item = first;
  guint position = 0, n_erased = 0;
  for (gboolean more = TRUE; more; more = dio_scan_next (spot.at, &item, NULL)) {
    if (n_erased < positions->len && g_array_index (positions, guint, n_erased) == position++) {
      n_erased++;
      continue;
    }
    const char *from = kept->len > 0 ? item.lead : item.start;
    if (kept->len == 0)
      append_first_lead (kept, &first, &item);
    g_string_append_len (kept, from, dio_scan_skip_value (item.value) - from);
  }
  dio_document_splice (object->document, spot.node, first.lead,
                       kept->len > 0 ? item.lead : item.start, kept->str);
}
