#include "document/borrowed-private.h"
#include "document/companion-private.h"

#include "project/project-private.h"
#include "types/listeners-private.h"
#include "types/table-private.h"

/* About what an indented file takes. */
#define DECODED_BYTES_FOR_A_BYTE 2

static DioJournal new_journal (void) {
  return (DioJournal){ g_ptr_array_new_with_free_func ((GDestroyNotify) dio_object_unref),
                       g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };
}

void dio_journal_clear (DioJournal *journal) {
  g_clear_pointer (&journal->objects, g_ptr_array_unref);
  g_clear_pointer (&journal->ids, g_hash_table_unref);
}

/* New text follows the file's first line break and its first indented line. */
static void learn_style (DioDocument *document, const char *text) {
  const char *start = dio_scan_skip_space (text), *line_break = strpbrk (text, "\r\n");
  const gboolean has_return = line_break != NULL && *line_break == '\r';
  document->newline = !has_return ? "\n" : (line_break[1] == '\n' ? "\r\n" : "\r");
  const char line_end = document->newline[strlen (document->newline) - 1];
  const char *line = strchr (start, line_end);
  while (line != NULL && line[1] != ' ' && line[1] != '\t')
    line = strchr (line + 1, line_end);
  document->indent =
      line != NULL ? g_strndup (line + 1, strspn (line + 1, " \t")) : g_strdup ("    ");
  DioScanItem member;
  document->tight = *start == '{' && dio_scan_first (start, &member) && member.value[-1] == ':';
}

DioDocument *dio_document_new_from_source (GBytes *source, const char *path,
                                           const DioScanReport *report) {
  gsize length = 0;
  const char *text = g_bytes_get_data (source, &length);
  DioTypeSources *type_sources = dio_type_sources_read (path);
  DioTypeSet *types = dio_type_set_new (dio_type_sources_get_layers (type_sources));
  DioArena *arena = dio_arena_new (DECODED_BYTES_FOR_A_BYTE * length);
  DioDocument *document = g_new (DioDocument, 1);
  *document = (DioDocument){
    .n_users = 1,
    .path = g_strdup (path),
    .source = source,
    .root = dio_node_new_root (types, arena, text, length, report->objects),
    .irregular = report->irregular,
    .type_sources = type_sources,
    .types = types,
    .decoder = dio_decoder_new (types, NULL),
    .arena = arena,
    .symbols = dio_symbols_new (),
    .new_referrers = g_array_new (FALSE, FALSE, sizeof (DioReferrer)),
    .departed =
        g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) dio_object_unref),
    .scenes = g_ptr_array_new (),
    .resources = g_hash_table_new (NULL, NULL),
    .stale_nodes = g_ptr_array_new (),
    .journals = { new_journal (), new_journal () },
    .history = dio_history_new (),
    .notes = dio_problems_new (),
    .borrowing = dio_borrowing_new (),
  };
  dio_node_add_list (document->root, DIO_BORROWED_LIST);
  learn_style (document, text);
  dio_node_decode (document, document->root);
  g_clear_pointer (&document->arena, dio_arena_unref);
  document->n_shared_indices = document->n_indices;
  document->journalling = TRUE;
  return document;
}

DioDocument *dio_document_new_alone (void) {
  static const char text[] = "{\n"
                             "    \"Objects\": [\n"
                             "        {\n"
                             "            \"Type\": \"nap::Scene\",\n"
                             "            \"mID\": \"Scene\",\n"
                             "            \"Entities\": []\n"
                             "        }\n"
                             "    ]\n"
                             "}";
  return dio_document_new_from_source (g_bytes_new_static (text, sizeof text - 1), NULL,
                                       &(DioScanReport){ 0 });
}

DioDocument *dio_document_ref (DioDocument *document) {
  document->n_users++;
  return document;
}

void dio_document_unref (DioDocument *document) {
  if (--document->n_users > 0)
    return;
  if (document->structure != NULL)
    document->free_structure (document->structure);
  document->journalling = FALSE;
  g_clear_pointer (&document->symbols, g_hash_table_unref);
  dio_node_retire (document, document->root);
  dio_node_free (document->root);
  dio_borrowing_free (document->borrowing);
  dio_history_free (document->history);
  for (guint i = 0; i < DIO_N_JOURNALS; i++)
    dio_journal_clear (&document->journals[i]);
  g_ptr_array_unref (document->notes);
  dio_listeners_clear (&document->listeners);
  g_ptr_array_unref (document->stale_nodes);
  g_ptr_array_unref (document->scenes);
  g_hash_table_unref (document->resources);
  g_hash_table_unref (document->departed);
  dio_decoder_free (document->decoder);
  dio_type_set_free (document->types);
  dio_type_sources_free (document->type_sources);
  g_array_unref (document->new_referrers);
  g_bytes_unref (document->source);
  dio_document_set_file_bytes (document, NULL);
  g_free (document->indent);
  g_free (document->token);
  dio_document_forget_tag (document);
  g_free (document->path);
  g_free (document);
}

const char *dio_document_get_path (const DioDocument *document) {
  return document->path;
}

guint dio_document_get_n_objects (const DioDocument *document) {
  return document->root->lists[0].nodes->len;
}

DioObject *dio_document_get_object (const DioDocument *document, guint index) {
  g_return_val_if_fail (index < dio_document_get_n_objects (document), NULL);
  return ((const DioNode *) document->root->lists[0].nodes->pdata[index])->object;
}

GPtrArray *dio_document_list_scenes (const DioDocument *document) {
  GPtrArray *scenes = g_ptr_array_copy (document->scenes, NULL, NULL);
  dio_objects_sort (scenes);
  return scenes;
}

GPtrArray *dio_document_list_objects (const DioDocument *document) {
  GPtrArray *objects = g_ptr_array_new ();
  for (guint i = 0; i < dio_document_get_n_objects (document); i++)
    dio_object_collect (dio_document_get_object (document, i), objects);
  for (guint i = 0; i < dio_document_get_n_borrowed (document); i++)
    dio_object_collect (dio_document_get_borrowed (document, i), objects);
  return objects;
}

GPtrArray *dio_document_list_resources (const DioDocument *document) {
  GPtrArray *resources = g_ptr_array_new ();
  /* Where they are few, sorting them beats a pass over all objects. */
  if (g_hash_table_size (document->resources) < document->n_indices / 16) {
    DIO_KEY_FOREACH (resource, document->resources)
      g_ptr_array_add (resources, resource);
    dio_objects_sort (resources);
    return resources;
  }
  g_autoptr (GPtrArray) objects = dio_document_list_objects (document);
  for (guint i = 0; i < objects->len; i++)
    if (dio_object_get_role (objects->pdata[i]) == DIO_ROLE_RESOURCE)
      g_ptr_array_add (resources, objects->pdata[i]);
  return resources;
}

void dio_document_touch (DioDocument *document, DioObject *object) {
  if (!document->journalling || object == NULL)
    return;
  for (guint i = 0; i < DIO_N_JOURNALS; i++) {
    if ((object->in_journals & 1U << i) == 0)
      g_ptr_array_add (document->journals[i].objects, dio_object_ref (object));
    object->in_journals |= 1U << i;
  }
}

void dio_document_touch_id (DioDocument *document, const char *id) {
  for (guint i = 0; document->journalling && i < DIO_N_JOURNALS; i++)
    g_hash_table_add (document->journals[i].ids, g_strdup (id));
}

DioJournal dio_document_take_journal (DioDocument *document, guint reader) {
  const DioJournal journal = document->journals[reader];
  document->journals[reader] = new_journal ();
  for (guint i = 0; i < journal.objects->len; i++)
    ((DioObject *) journal.objects->pdata[i])->in_journals &= ~(1U << reader);
  return journal;
}

void dio_document_add_listener (DioDocument *document, DioChangeFunc func, gpointer user_data) {
  dio_listeners_add (&document->listeners, func, user_data);
}

void dio_document_remove_listener (DioDocument *document, DioChangeFunc func, gpointer user_data) {
  dio_listeners_remove (&document->listeners, func, user_data);
}

void dio_document_notify (DioDocument *document) {
  if (document->settle != NULL)
    document->settle (document);
  g_auto (DioJournal) journal = dio_document_take_journal (document, DIO_JOURNAL_LISTENERS);
  g_autoptr (GPtrArray) added = g_ptr_array_new ();
  g_autoptr (GPtrArray) removed = g_ptr_array_new ();
  g_autoptr (GPtrArray) changed = g_ptr_array_new ();
  DIO_POINTER_FOREACH (DioObject, object, journal.objects) {
    const gboolean alive = dio_object_is_alive (object);
    if (alive || object->was_alive)
      g_ptr_array_add (!alive ? removed : object->was_alive ? changed : added, object);
    object->was_alive = alive;
  }
  const DioFullChange full = {
    { added, removed, changed, document->outline_changed, document->everything_changed },
    journal.ids,
  };
  document->borrowing->n_outlines += document->outline_changed || document->everything_changed;
  document->outline_changed = document->everything_changed = FALSE;
  DioCompanion *companion = dio_document_get_companion (document, DIO_COMPANION_PREVIEW);
  DioCompanion *side_files = dio_document_get_companion (document, DIO_COMPANION_SIDE_FILES);
  const gboolean has_side_files = side_files != NULL && side_files->has_news;
  if (has_side_files)
    side_files->has_news = FALSE;
  const gboolean has_news = companion != NULL && companion->has_news;
  if (journal.objects->len == 0 && !full.change.everything && !has_news && !has_side_files)
    return;
  if (has_news)
    companion->has_news = FALSE;
  DIO_LISTENERS_CALL (&document->listeners, DioChangeFunc, document, &full.change);
  document->n_notified++;
  if (has_news)
    companion->tell (companion);
}
