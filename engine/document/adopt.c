/* Keeps the objects in step with the text. Decoding a node again finds each object's earlier self,
 * so that it keeps its identity and counts as changed only if it reads differently. */
#include "document/document-private.h"
#include "types/builtin-private.h"
#include "types/progress-private.h"
#include "types/workers-private.h"

/* Few enough that a stretch is still in the cache when it is adopted. */
#define CHUNK_NODES 32
#define STRETCH_NODES (16 * CHUNK_NODES)

static DioRole find_role (const DioData *data, const DioProperty *slot) {
  const char *expected = slot != NULL ? slot->target : NULL;
  const gboolean among_components = g_strcmp0 (expected, DIO_COMPONENT_TYPE) == 0;
  if (data->type != NULL) {
    /* There it gets an instance as a component does, so it cannot have entities too. */
    const DioRole role = data->type->role;
    return among_components && (role == DIO_ROLE_ENTITY || role == DIO_ROLE_SCENE)
               ? DIO_ROLE_RESOURCE
               : role;
  }
  if (among_components)
    return DIO_ROLE_COMPONENT;
  return g_strcmp0 (expected, DIO_VALUE_BASE_TYPE) == 0 ? DIO_ROLE_VALUE : DIO_ROLE_RESOURCE;
}

static gboolean can_become (const DioObject *object, const DioData *data, const DioProperty *slot) {
  return object != NULL && g_str_equal (object->data->type_name, data->type_name) &&
         (object->data->type == data->type ||
          (object->document != NULL && object->document->replaced_code != NULL)) &&
         object->role == find_role (data, slot);
}

/* An object that was not in the document just now: one that left it earlier, or a new one. */
static DioObject *summon (DioDocument *document, const DioData *data, const DioProperty *slot) {
  DioObject *object =
      document->journalling ? g_hash_table_lookup (document->departed, data->id) : NULL;
  if (can_become (object, data, slot)) {
    dio_object_ref (object);
    g_hash_table_remove (document->departed, data->id);
    return object;
  }
  object = dio_arena_allocate (document->arena, sizeof *object);
  *object = (DioObject){ .n_users = 1,
                         .index = document->n_indices++,
                         .role = find_role (data, slot),
                         .was_alive = !document->journalling };
  return object;
}

/* Takes the caller's reference. */
static void retire (DioDocument *document, DioObject *object) {
  for (guint i = 0; i < object->data->n_embedded; i++)
    retire (document, object->embedded[i]);
  g_clear_pointer (&object->embedded, g_free);
  dio_object_unregister (object);
  dio_document_touch (document, object);
  dio_document_touch_id (document, object->data->id);
  document->outline_changed = TRUE;
  object->document = NULL;
  object->node = NULL;
  object->holder = NULL;
  object->path = NULL;
  if (document->journalling && *object->data->id != '\0')
    g_hash_table_insert (document->departed, g_strdup (object->data->id), object);
  else
    dio_object_unref (object);
}

/* Moves each of `before` that lives on in `data` to its new index in `after`, by ID, or else by
 * place, which is how a rename looks. Returns whether any changed its index. */
static gboolean match_embedded (const DioData *old, DioObject **before, const DioData *data,
                                DioObject **after) {
  gboolean reordered = FALSE;
  g_autoptr (GHashTable) by_id = NULL;
  for (guint i = 0; i < data->n_embedded; i++) {
    const DioEmbedding *wanted = &data->embedded[i];
    guint found = i;
    if (i >= old->n_embedded || !g_str_equal (old->embedded[i].data->id, wanted->data->id)) {
      if (by_id == NULL) {
        by_id = g_hash_table_new (g_str_hash, g_str_equal);
        for (guint j = 0; j < old->n_embedded; j++)
          g_hash_table_insert (by_id, (gpointer) old->embedded[j].data->id,
                               GUINT_TO_POINTER (j + 1));
      }
      found = GPOINTER_TO_UINT (g_hash_table_lookup (by_id, wanted->data->id)) - 1;
      reordered = TRUE;
    }
    if (found < old->n_embedded && can_become (before[found], wanted->data, wanted->property))
      after[i] = g_steal_pointer (&before[found]);
  }
  for (guint i = 0; old->n_embedded == data->n_embedded && i < data->n_embedded; i++)
    if (after[i] == NULL &&
        can_become (before[i], data->embedded[i].data, data->embedded[i].property))
      after[i] = g_steal_pointer (&before[i]);
  return reordered;
}

static void adopt (DioDocument *document, DioNode *node, DioObject *object, const DioData *data) {
  g_autoptr (DioData) old = object->data;
  const gboolean was_here = old != NULL && dio_object_is_alive (object);
  g_autofree DioObject **before = object->embedded;
  DioObject **after = g_new0 (DioObject *, data->n_embedded);
  if (was_here) {
    document->outline_changed |= match_embedded (old, before, data, after);
    for (guint i = 0; i < old->n_embedded; i++)
      if (before[i] != NULL)
        retire (document, before[i]);
    dio_object_unregister (object);
  }
  const gboolean is_as_new = !was_here || document->replaced_code != NULL;
  if (is_as_new || !g_str_equal (old->id, data->id)) {
    dio_document_touch_id (document, was_here ? old->id : data->id);
    dio_document_touch_id (document, data->id);
    document->outline_changed |= document->journalling;
  }
  if (is_as_new || old->hash != data->hash)
    dio_document_touch (document, object);
  if (was_here && old->hash != data->hash && !dio_data_references_equal (old, data))
    document->outline_changed |= object->role == DIO_ROLE_ENTITY || object->role == DIO_ROLE_ENTRY;
  object->document = document;
  object->node = node;
  object->data = dio_data_ref (data);
  object->embedded = after;
  for (guint i = 0; i < data->n_embedded; i++) {
    if (after[i] == NULL)
      after[i] = summon (document, data->embedded[i].data, data->embedded[i].property);
    after[i]->holder = object;
    after[i]->path = data->embedded[i].path;
    after[i]->position = i;
  }
  dio_object_register (object);
  for (guint i = 0; i < data->n_embedded; i++)
    adopt (document, node, after[i], data->embedded[i].data);
}

/* The caller owns it. It only reads the node, so any thread may call it. */
static DioData *read_own_text (DioDecoder *decoder, const DioNode *node) {
  const DioType *type = dio_node_is_entry (node) ? dio_type_find (DIO_ENTRY_TYPE) : NULL;
  return dio_decoder_read (decoder, node->text.bytes, node->text.length, type);
}

/* Takes `data`. */
static void adopt_node (DioDocument *document, DioNode *node, DioData *data) {
  if (node->object != NULL && !can_become (node->object, data, NULL))
    retire (document, g_steal_pointer (&node->object));
  if (node->object == NULL)
    node->object = summon (document, data, NULL);
  adopt (document, node, node->object, data);
  dio_data_unref (data);
}

static void decode_own_text (DioDocument *document, DioNode *node) {
  node->stale = FALSE;
  if (node != document->root)
    adopt_node (document, node, read_own_text (document->decoder, node));
}

/* A stretch of a list, which threads decode before its objects are adopted in order. */
typedef struct {
  const DioDocument *document;
  DioNode *const *nodes;
  DioData **data;
  guint length;
} Stretch;

static void read_chunk (guint chunk, gpointer user_data) {
  const Stretch *stretch = user_data;
  DioDecoder *decoder = dio_decoder_new (stretch->document->types, stretch->document->arena);
  for (guint i = chunk * CHUNK_NODES; i < MIN ((chunk + 1) * CHUNK_NODES, stretch->length); i++)
    stretch->data[i] = read_own_text (decoder, stretch->nodes[i]);
  dio_decoder_free (decoder);
}

/* FALSE if the work is no longer wanted. */
static gboolean report_progress (const DioDocument *document, const DioNode *node) {
  gsize length = 0;
  const char *source = g_bytes_get_data (document->source, &length);
  return node->text.owned || dio_progress_report (node->text.bytes - source, length);
}

static void decode_lists (DioDocument *document, const DioNode *node) {
  for (guint i = 0; i < node->n_lists; i++) {
    const GPtrArray *nodes = node->lists[i].nodes;
    g_autofree DioData **data = g_new (DioData *, MIN (nodes->len, STRETCH_NODES));
    for (guint first = 0; first < nodes->len && report_progress (document, nodes->pdata[first]);
         first += STRETCH_NODES) {
      Stretch stretch = { document, (DioNode **) nodes->pdata + first, data,
                          MIN (nodes->len - first, STRETCH_NODES) };
      dio_run_chunks (0, (stretch.length + CHUNK_NODES - 1) / CHUNK_NODES, read_chunk, &stretch);
      for (guint j = 0; j < stretch.length; j++) {
        adopt_node (document, stretch.nodes[j], data[j]);
        decode_lists (document, stretch.nodes[j]);
      }
    }
  }
}

void dio_node_decode (DioDocument *document, DioNode *node) {
  decode_own_text (document, node);
  decode_lists (document, node);
}

void dio_node_retire (DioDocument *document, DioNode *node) {
  for (guint i = 0; i < node->n_lists; i++)
    for (guint j = 0; j < node->lists[i].nodes->len; j++)
      dio_node_retire (document, node->lists[i].nodes->pdata[j]);
  if (node->stale)
    g_ptr_array_remove (document->stale_nodes, node);
  node->stale = FALSE;
  if (node->object != NULL)
    retire (document, g_steal_pointer (&node->object));
}

gboolean dio_data_has_new_type (const DioData *data) {
  for (guint i = 0; i < data->n_embedded; i++)
    if (dio_data_has_new_type (data->embedded[i].data))
      return TRUE;
  return dio_type_set_find_concrete (data->types, data->type_name) != data->type &&
         !g_str_equal (data->type_name, DIO_ENTRY_TYPE);
}

void dio_node_retype (DioDocument *document, DioNode *node) {
  if (node->object != NULL && dio_data_has_new_type (node->object->data)) {
    if (document->replaced_code == NULL)
      dio_node_retire (document, node);
    dio_node_decode (document, node);
  }
  for (guint i = 0; i < node->n_lists; i++)
    for (guint j = 0; j < node->lists[i].nodes->len; j++)
      dio_node_retype (document, node->lists[i].nodes->pdata[j]);
}

void dio_node_refresh (DioDocument *document, DioNode *node) {
  if (document->n_holds == 0) {
    decode_own_text (document, node);
  } else if (!node->stale) {
    node->stale = TRUE;
    g_ptr_array_add (document->stale_nodes, node);
  }
}

void dio_document_hold (DioDocument *document) {
  document->n_holds++;
}

void dio_document_release (DioDocument *document) {
  if (--document->n_holds > 0)
    return;
  for (guint i = 0; i < document->stale_nodes->len; i++)
    decode_own_text (document, document->stale_nodes->pdata[i]);
  g_ptr_array_set_size (document->stale_nodes, 0);
}
