#include "document/borrowed-private.h"
#include "document/file-names.h"
#include "document/resolve-private.h"

#include <glib/gi18n-lib.h>

static void clear_loan (gpointer data) {
  DioLoan *loan = data;
  g_free (loan->id);
  g_free (loan->identity);
  g_free (loan->text);
  dio_object_unref (loan->library);
  g_free (loan->file);
  g_free (loan->name);
  g_free (loan->title);
  g_clear_object (&loan->model);
}

static void release_loan (gpointer loan) {
  g_rc_box_release_full (loan, clear_loan);
}

GPtrArray *dio_loans_new (void) {
  return g_ptr_array_new_with_free_func (release_loan);
}

void dio_loans_add (GPtrArray *loans, DioLoan loan) {
  g_ptr_array_add (loans, g_rc_box_dup (sizeof loan, &loan));
}

DioBorrowing *dio_borrowing_new (void) {
  const DioBorrowing borrowing = { g_ptr_array_new (),
                                   g_hash_table_new_full (NULL, NULL, NULL, release_loan),
                                   g_ptr_array_new_with_free_func (g_free), dio_problems_new () };
  return g_memdup2 (&borrowing, sizeof borrowing);
}

void dio_borrowing_free (DioBorrowing *borrowing) {
  if (borrowing->state != NULL)
    borrowing->hooks->free_state (borrowing->state);
  g_ptr_array_unref (borrowing->libraries);
  g_hash_table_unref (borrowing->loans);
  g_ptr_array_unref (borrowing->files);
  g_ptr_array_unref (borrowing->problems);
  g_free (borrowing->refused);
  g_free (borrowing);
}

static GPtrArray *get_nodes (const DioDocument *document) {
  return document->root->lists[1].nodes;
}

/* The node of the borrowed list that it is or lies in, or NULL. */
static const DioNode *find_borrowed_node (const DioNode *node) {
  while (node->parent != NULL && node->parent->parent != NULL)
    node = node->parent;
  return node->parent != NULL && node->list == 1 ? node : NULL;
}

const DioLoan *dio_document_find_loan (const DioDocument *document, const DioNode *node) {
  const DioNode *borrowed = find_borrowed_node (node);
  return borrowed != NULL ? g_hash_table_lookup (document->borrowing->loans, borrowed) : NULL;
}

static const DioLoan *find_loan (const DioObject *object) {
  return dio_object_is_alive (object) ? dio_document_find_loan (object->document, object->node)
                                      : NULL;
}

gboolean dio_object_names_library (const DioObject *object) {
  return g_str_equal (object->data->type_name, DIO_LIBRARY_TYPE) ||
         g_str_equal (object->data->type_name, DIO_IMPORTED_MODEL_TYPE);
}

gboolean dio_object_is_borrowed (const DioObject *object) {
  return dio_object_is_alive (object) && find_borrowed_node (object->node) != NULL;
}

gboolean dio_document_owns (const DioDocument *document, const char *id) {
  const DioObject *object = dio_document_find (document, id);
  return object != NULL && !dio_object_is_borrowed (object);
}

gboolean dio_object_is_of_model (const DioObject *object) {
  const DioLoan *loan = find_loan (object);
  return loan != NULL && dio_object_is_a (loan->library, DIO_IMPORTED_MODEL_TYPE);
}

gboolean dio_object_is_stand_in (const DioObject *object) {
  const DioLoan *loan = find_loan (object);
  return loan != NULL && loan->is_stand_in;
}

DioObject *dio_object_get_library (const DioObject *object) {
  const DioLoan *loan = find_loan (object);
  return loan != NULL ? loan->library : NULL;
}

const char *dio_object_get_library_file (const DioObject *object) {
  const DioLoan *loan = find_loan (object);
  return loan != NULL ? loan->file : NULL;
}

const char *dio_object_get_title (const DioObject *object) {
  const DioLoan *loan = object->role == DIO_ROLE_ENTITY ? find_loan (object) : NULL;
  return loan != NULL && loan->title != NULL ? loan->title : object->data->id;
}

guint dio_document_get_n_borrowed (const DioDocument *document) {
  return get_nodes (document)->len;
}

DioObject *dio_document_get_borrowed (const DioDocument *document, guint index) {
  g_return_val_if_fail (index < dio_document_get_n_borrowed (document), NULL);
  return ((const DioNode *) get_nodes (document)->pdata[index])->object;
}

const GPtrArray *dio_document_get_library_files (const DioDocument *document) {
  return document->borrowing->files;
}

gboolean dio_document_reads_library (const DioDocument *document, const char *path) {
  DIO_POINTER_FOREACH (const char, file, document->borrowing->files)
    if (dio_paths_name_same_file (file, path))
      return TRUE;
  return FALSE;
}

gboolean dio_document_is_library (const DioDocument *document) {
  DioScanItem member;
  return dio_scan_find (dio_node_get_start (document->root), DIO_IDENTITIES_MEMBER, &member);
}

char *dio_document_refuse_loan (DioDocument *document, const DioLoan *loan) {
  g_autofree char *name = g_filename_display_basename (loan->file);
  /* The refused step may have renamed or deleted it. */
  const DioObject *lent = dio_document_find (document, loan->id);
  if (dio_path_is_model (loan->file))
    return lent != NULL && dio_object_is_a (lent, "dio::Material")
               ? g_strdup_printf (
                     _ ("“%s” comes from the model “%s”; use Make Material Editable first"),
                     loan->id, name)
               : g_strdup_printf (
                     _ ("“%s” comes from the model “%s”; change an instance, a variant or a "
                        "duplicate of it"),
                     loan->id, name);
  g_free (document->borrowing->refused);
  document->borrowing->refused = g_strdup (loan->file);
  return g_strdup_printf (
      _ ("“%s” belongs to the library “%s”; change it there, or change only an instance here"),
      loan->id, name);
}

char *dio_document_take_refused_library (DioDocument *document) {
  return g_steal_pointer (&document->borrowing->refused);
}

void dio_problems_drop_stand_ins (GPtrArray *problems) {
  for (guint i = problems->len; i-- > 0;)
    if (dio_object_is_stand_in (((const DioProblem *) problems->pdata[i])->object))
      g_ptr_array_remove_index_fast (problems, i);
}

/* A node with lists is not spliced, since its items are nodes in turn. */
static gboolean can_take (const DioDocument *document, const DioNode *node, const DioLoan *loan) {
  const DioLoan *old = g_hash_table_lookup (document->borrowing->loans, node);
  if (g_str_equal (old->text, loan->text))
    return TRUE;
  DioNode *fresh = dio_node_new (document->types, document->root, "", loan->text);
  const gboolean is_plain = node->n_lists == 0 && fresh->n_lists == 0;
  dio_node_free (fresh);
  return is_plain;
}

/* Two libraries may be copies of each other. The caller frees it. */
static char *spell_key (const DioLoan *loan, gboolean by_identity) {
  return by_identity ? g_strdup_printf ("%u/%s", loan->library->index, loan->identity)
                     : g_strdup (loan->id);
}

static void match_nodes (const DioDocument *document, const GPtrArray *loans, gboolean by_identity,
                         GHashTable *unmatched, DioNode **kept) {
  g_autoptr (GHashTable) nodes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  DIO_KEY_FOREACH (node, unmatched)
    g_hash_table_insert (
        nodes, spell_key (g_hash_table_lookup (document->borrowing->loans, node), by_identity),
        node);
  for (guint i = 0; i < loans->len; i++) {
    g_autofree char *key = kept[i] == NULL ? spell_key (loans->pdata[i], by_identity) : NULL;
    DioNode *node = key != NULL ? g_hash_table_lookup (nodes, key) : NULL;
    if (node != NULL && can_take (document, node, loans->pdata[i]) &&
        g_hash_table_remove (unmatched, node))
      kept[i] = node;
  }
}

/* For each loan, the node that is to become it, or NULL. The others leave. */
static DioNode **keep_nodes (DioDocument *document, const GPtrArray *loans) {
  g_autoptr (GHashTable) unmatched = g_hash_table_new (NULL, NULL);
  DIO_POINTER_FOREACH (DioNode, node, get_nodes (document))
    g_hash_table_add (unmatched, node);
  DioNode **kept = g_new0 (DioNode *, loans->len + 1);
  match_nodes (document, loans, TRUE, unmatched, kept);
  match_nodes (document, loans, FALSE, unmatched, kept);
  DIO_POINTER_FOREACH (DioNode, node, get_nodes (document))
    if (g_hash_table_contains (unmatched, node))
      dio_node_retire (document, node);
  DIO_KEY_FOREACH (node, unmatched) {
    g_hash_table_remove (document->borrowing->loans, node);
    dio_node_free (node);
  }
  return kept;
}

void dio_document_set_loans (DioDocument *document, const GPtrArray *loans) {
  GPtrArray *nodes = get_nodes (document);
  g_autofree DioNode **kept = keep_nodes (document, loans);
  g_ptr_array_set_size (nodes, 0);
  dio_document_hold (document);
  for (guint i = 0; i < loans->len; i++) {
    DioLoan *loan = loans->pdata[i];
    DioNode *node = kept[i];
    const DioLoan *old = g_hash_table_lookup (document->borrowing->loans, node);
    if (node == NULL) {
      node = dio_node_new (document->types, document->root, "", loan->text);
      node->parent = document->root;
      node->list = 1;
    } else if (!g_str_equal (old->text, loan->text)) {
      dio_node_splice (node, 0, node->text.length, loan->text);
      dio_node_refresh (document, node);
    }
    document->everything_changed |=
        old != NULL && (old->library != loan->library || old->is_stand_in != loan->is_stand_in);
    node->position = i;
    g_ptr_array_add (nodes, node);
    g_hash_table_insert (document->borrowing->loans, node, g_rc_box_acquire (loan));
  }
  dio_document_release (document);
  for (guint i = 0; i < loans->len; i++)
    if (kept[i] == NULL)
      dio_node_decode (document, nodes->pdata[i]);
}
