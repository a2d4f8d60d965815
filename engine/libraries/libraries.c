/* Every document follows its libraries from the moment that it is made. */
#include "document/resolve-private.h"
#include "libraries/models-private.h"
#include "structure/relisting-private.h"
#include "types/progress-private.h"

struct DioLibraryState {
  DioShelf *shelf;
  DioUpkeep *upkeep;
  DioRoster
      *roster; /* Of what is borrowed now, whatever the text says after an undo. May be NULL. */
  GHashTable *recalled; /* By its index, each dio::ImportedModel's text after following. */
  guint64 fingerprint;  /* When the libraries were last followed. */
  gboolean is_stale;    /* Their files may have changed since. */
};

static void free_state (gpointer data) {
  DioLibraryState *state = data;
  dio_shelf_free (state->shelf);
  g_clear_pointer (&state->upkeep, dio_upkeep_free);
  g_clear_pointer (&state->roster, dio_roster_free);
  g_hash_table_unref (state->recalled);
  g_free (state);
}

/* Of all in the text that says what is borrowed; 0 without libraries. */
static guint64 take_fingerprint (const DioDocument *document, const char *path) {
  const GPtrArray *libraries = document->borrowing->libraries;
  g_autofree char *folder = libraries->len > 0 ? dio_path_find_folder (path) : NULL;
  guint64 sum = folder != NULL ? dio_hash_text (folder, 0) : 0;
  DIO_POINTER_FOREACH (const DioObject, library, libraries)
    sum += dio_hash_number (library->index, library->data->hash);
  return sum;
}

static gboolean is_behind (DioDocument *document, const char *path) {
  const DioLibraryState *state = document->borrowing->state;
  return state->is_stale || state->fingerprint != take_fingerprint (document, path);
}

/* For each borrowed entity that is no variant, which it references, its row. */
static GHashTable *list_entities (const DioDocument *document, const DioRoster *roster) {
  GHashTable *rows = g_hash_table_new_full (NULL, NULL, (GDestroyNotify) dio_object_unref, NULL);
  for (guint i = 0; roster != NULL && i < dio_document_get_n_borrowed (document); i++) {
    DioObject *object = dio_document_get_borrowed (document, i);
    if (object->role == DIO_ROLE_ENTITY && dio_object_as_variant (object) == NULL)
      g_hash_table_insert (rows, dio_object_ref (object),
                           g_hash_table_lookup (roster->by_id, object->data->id));
  }
  return rows;
}

/* So that the selection stays on its instance. */
static void note_relisting (DioObject *entity, const DioValue *old_row, const DioValue *row) {
  g_autoptr (GPtrArray) old = dio_row_list (old_row, "ChildIdentities");
  g_autoptr (GPtrArray) now = dio_row_list (row, "ChildIdentities");
  g_autoptr (GHashTable) found = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint i = 0; i < now->len; i++)
    g_hash_table_insert (found, now->pdata[i], GUINT_TO_POINTER (i + 1));
  g_autofree guint *positions = g_new (guint, old->len + 1);
  for (guint i = 0; i < old->len; i++)
    positions[i] = GPOINTER_TO_UINT (g_hash_table_lookup (found, old->pdata[i])) - 1;
  entity->document->borrowing->is_shifting = TRUE;
  dio_template_note_relisting (entity, positions, old->len, now->len);
  entity->document->borrowing->is_shifting = FALSE;
}

static char *copy_text (const DioObject *library) {
  const char *start = dio_node_get_start (library->node);
  return g_strndup (start, dio_scan_skip_value (start) - start);
}

DioRoster *dio_library_recall (const DioObject *library) {
  const DioLibraryState *state = library->document->borrowing->state;
  const char *last = state != NULL
                         ? g_hash_table_lookup (state->recalled, GUINT_TO_POINTER (library->index))
                         : NULL;
  g_autofree char *now = last != NULL ? copy_text (library) : NULL;
  return g_strcmp0 (last, now) != 0 ? dio_roster_parse (last, DIO_SEEN_MEMBER) : NULL;
}

static void borrow (DioDocument *document, const char *path, const DioWish *wish) {
  DioLibraryState *state = document->borrowing->state;
  g_autoptr (DioRoster) old = state->roster;
  g_autoptr (GHashTable) entities = list_entities (document, old);
  dio_document_borrow (document, path, state->shelf, wish);
  state->roster = dio_document_read_seen (document);
  DIO_TABLE_FOREACH (entity, row, entities)
    if (dio_object_is_borrowed (entity))
      note_relisting (entity, row,
                      g_hash_table_lookup (state->roster->by_id, dio_object_get_id (entity)));
  state->fingerprint = take_fingerprint (document, path);
  state->is_stale = FALSE;
  /* Their problems may have changed where nothing else has. */
  DIO_POINTER_FOREACH (DioObject, library, document->borrowing->libraries) {
    dio_document_touch (document, library);
    if (dio_object_is_a (library, DIO_IMPORTED_MODEL_TYPE))
      g_hash_table_insert (state->recalled, GUINT_TO_POINTER (library->index), copy_text (library));
  }
}

static void follow (DioDocument *document, const char *path) {
  borrow (document, path, NULL);
}

void dio_document_grant (DioDocument *document, const DioWish *wish) {
  borrow (document, document->path, wish);
}

static void begin_step (DioDocument *document) {
  dio_upkeep_begin (&document->borrowing->state->upkeep, document);
}

static void end_step (DioDocument *document, const GPtrArray *shifts) {
  dio_upkeep_end (document->borrowing->state->upkeep, document, shifts);
}

DioDocument *dio_document_start_following (DioDocument *document) {
  static const DioLibraryHooks hooks = { is_behind,
                                         follow,
                                         begin_step,
                                         end_step,
                                         free_state,
                                         dio_document_describe_models,
                                         dio_document_adopt_model };
  if (document == NULL)
    return NULL;
  document->borrowing->hooks = &hooks;
  document->borrowing->state = g_new0 (DioLibraryState, 1);
  document->borrowing->state->shelf = dio_shelf_new ();
  document->borrowing->state->recalled = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  document->borrowing->state->is_stale = dio_document_get_n_borrowed (document) > 0;
  /* A document whose reading was cut short can only be freed. */
  if (document->borrowing->libraries->len > 0 && dio_progress_report (0, 0)) {
    dio_document_catch_up (document);
    document->n_shared_indices = document->n_indices;
  }
  return document;
}

void dio_document_stop_following (DioDocument *document) {
  g_clear_pointer (&document->borrowing->state, free_state);
  document->borrowing->hooks = NULL;
}

DioDocument *dio_document_new (void) {
  return dio_document_start_following (dio_document_new_alone ());
}

DioDocument *dio_document_open (const char *path, GError **error) {
  return dio_document_start_following (dio_document_open_alone (path, error));
}

DioDocument *dio_document_read (GBytes *text, const char *path, GError **error) {
  return dio_document_start_following (dio_document_read_alone (text, path, error));
}

DioShelf *dio_document_get_shelf (const DioDocument *document) {
  return document->borrowing->state->shelf;
}

DioShelf *dio_document_clear_shelf (DioDocument *document) {
  DioLibraryState *state = document->borrowing->state;
  dio_shelf_free (state->shelf);
  state->shelf = dio_shelf_new ();
  state->is_stale = document->borrowing->libraries->len > 0;
  return state->shelf;
}

void dio_document_reload_libraries (DioDocument *document) {
  dio_document_clear_shelf (document);
  dio_document_catch_up (document);
}

GBytes *dio_document_get_library_bytes (const DioDocument *document, const char *path) {
  const DioShelved *shelved = dio_shelf_peek (document->borrowing->state->shelf, path);
  return shelved != NULL ? shelved->bytes : NULL;
}
