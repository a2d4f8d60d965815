/* Every document follows its libraries from the moment that it is made. */
#include "document/resolve-private.h"
#include "libraries/libraries-private.h"
#include "types/progress-private.h"

struct DioLibraryState {
  DioShelf *shelf;
  DioUpkeep *upkeep;
  guint64 fingerprint; /* When the libraries were last followed. */
  gboolean is_stale;   /* Their files may have changed since. */
};

static void free_state (gpointer data) {
  DioLibraryState *state = data;
  dio_shelf_free (state->shelf);
  g_clear_pointer (&state->upkeep, dio_upkeep_free);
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

static void borrow (DioDocument *document, const char *path, const DioWish *wish) {
  DioLibraryState *state = document->borrowing->state;
  dio_document_borrow (document, path, state->shelf, wish);
  state->fingerprint = take_fingerprint (document, path);
  state->is_stale = FALSE;
  /* Their problems may have changed where nothing else has. */
  DIO_POINTER_FOREACH (DioObject, library, document->borrowing->libraries)
    dio_document_touch (document, library);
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
  static const DioLibraryHooks hooks = { is_behind, follow, begin_step, end_step, free_state };
  if (document == NULL)
    return NULL;
  document->borrowing->hooks = &hooks;
  document->borrowing->state = g_new0 (DioLibraryState, 1);
  document->borrowing->state->shelf = dio_shelf_new ();
  document->borrowing->state->is_stale = dio_document_get_n_borrowed (document) > 0;
  /* A document whose reading was cut short can only be freed. */
  if (document->borrowing->libraries->len > 0 && dio_progress_report (0, 0)) {
    dio_document_catch_up (document);
    document->n_shared_indices = document->n_indices;
  }
  return document;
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
