/* Reads libraries, and theirs in turn, each once and within limits. */
#include "document/watch-internal.h"
#include "libraries/libraries-private.h"
#include "types/memory-internal.h"
#include "types/progress-private.h"

#include <stdlib.h>

#define MOST_LEVELS 16
#define MOST_USES 1000
#define MOST_MODEL_NODES 200000U

struct DioShelf {
  GPtrArray *all;      /* Owns the DioShelveds. */
  GHashTable *by_path; /* Each file that has been read, by its real path. */
  GPtrArray *chain;    /* The real paths of the files that are being read, the outermost first. */
  guint n_uses;        /* Since the outermost was entered. */
  guint n_nodes;       /* Of the models that have been admitted since then. */
  gsize n_bytes;
  GHashTable *models; /* By their paths, which are where their textures are found from. */
  guint serial;
};

static guint next_serial (void) {
  static gint last;
  return (guint) g_atomic_int_add (&last, 1) + 1;
}

void dio_shelved_free (DioShelved *shelved) {
  g_clear_object (&shelved->model);
  g_clear_pointer (&shelved->sources, g_hash_table_unref);
  g_clear_pointer (&shelved->origins, g_hash_table_unref);
  g_clear_pointer (&shelved->steady, g_hash_table_unref);
  g_clear_pointer (&shelved->replaced, g_hash_table_unref);
  g_free (shelved->root);
  g_clear_pointer (&shelved->identities, dio_roster_free);
  g_clear_pointer (&shelved->document, dio_document_unref);
  g_clear_pointer (&shelved->bytes, g_bytes_unref);
  g_free (shelved->path);
  g_free (shelved->trouble);
  g_free (shelved->loop);
  g_free (shelved);
}

DioShelf *dio_shelf_new (void) {
  const DioShelf shelf = { g_ptr_array_new_with_free_func ((GDestroyNotify) dio_shelved_free),
                           g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
                           g_ptr_array_new_with_free_func (g_free),
                           .models = g_hash_table_new (g_str_hash, g_str_equal),
                           .serial = next_serial () };
  return g_memdup2 (&shelf, sizeof shelf);
}

void dio_shelf_free (DioShelf *shelf) {
  g_hash_table_unref (shelf->models);
  g_ptr_array_unref (shelf->all);
  g_hash_table_unref (shelf->by_path);
  g_ptr_array_unref (shelf->chain);
  g_free (shelf);
}

static char *find_real_path (const char *path) {
  char *real = realpath (path, NULL);
  return real != NULL ? real : g_canonicalize_filename (path, NULL);
}

void dio_shelf_enter (DioShelf *shelf, const char *path) {
  if (shelf->chain->len == 0)
    shelf->n_uses = shelf->n_nodes = 0;
  g_ptr_array_add (shelf->chain, path != NULL ? find_real_path (path) : g_strdup (""));
}

void dio_shelf_leave (DioShelf *shelf) {
  g_ptr_array_remove_index (shelf->chain, shelf->chain->len - 1);
}

static char *describe_loop (const GPtrArray *chain, guint first) {
  g_autoptr (GString) names = g_string_new (NULL);
  for (guint i = first; i <= chain->len; i++) {
    g_autofree char *name = g_filename_display_basename (chain->pdata[i < chain->len ? i : first]);
    g_string_append_printf (names, "%s%s", i > first ? " → " : "", name);
  }
  return g_strdup_printf (_ ("a file cannot use itself: %s"), names->str);
}

/* An override needs the ID of its component, and cannot add one to a library. */
static void name_components (DioDocument *document) {
  g_autoptr (GPtrArray) objects = dio_document_list_objects (document);
  DIO_POINTER_FOREACH (DioObject, object, objects)
    if (object->role == DIO_ROLE_COMPONENT && !dio_object_is_borrowed (object))
      dio_object_ensure_id (object);
}

static void read_file (DioShelf *shelf, DioShelved *shelved) {
  g_autoptr (GError) error = NULL;
  shelved->bytes = dio_file_read (shelved->path, &error);
  shelf->n_bytes += shelved->bytes != NULL ? g_bytes_get_size (shelved->bytes) : 0;
  if (shelved->bytes != NULL && shelf->n_bytes > dio_memory_get_most_text ()) {
    g_clear_pointer (&shelved->bytes, g_bytes_unref);
    g_set_error (&error, DIO_ERROR, DIO_ERROR_LIMIT,
                 _ ("the libraries together are larger than the limit of %u MiB"),
                 (guint) (dio_memory_get_most_text () >> 20));
  }
  if (shelved->bytes != NULL)
    shelved->document = dio_document_read_alone (shelved->bytes, shelved->path, &error);
  if (shelved->document == NULL) {
    shelved->trouble = g_strdup (error->message);
    return;
  }
  dio_document_seed_ids (shelved->document, "");
  dio_document_begin (shelved->document, NULL);
  shelved->loop = g_strdup (dio_document_borrow (shelved->document, shelved->path, shelf, NULL));
  name_components (shelved->document);
  dio_document_end (shelved->document, TRUE);
  shelved->identities = dio_document_list_identities (shelved->document);
}

const DioShelved *dio_shelf_peek (const DioShelf *shelf, const char *path) {
  g_autofree char *real = find_real_path (path);
  return g_hash_table_lookup (shelf->by_path, real);
}

const DioShelved *dio_shelf_take (DioShelf *shelf, const char *path) {
  g_autofree char *real = find_real_path (path);
  guint first = 0;
  const gboolean loops = g_ptr_array_find_with_equal_func (shelf->chain, real, g_str_equal, &first);
  DioShelved *shelved = g_hash_table_lookup (shelf->by_path, real);
  if (++shelf->n_uses <= MOST_USES && shelved != NULL && !loops)
    return shelved;
  shelved = g_memdup2 (&(DioShelved){ g_strdup (path) }, sizeof *shelved);
  g_ptr_array_add (shelf->all, shelved);
  if (loops) {
    shelved->loop = describe_loop (shelf->chain, first);
    shelved->trouble = g_strdup (shelved->loop);
  } else if (shelf->chain->len > MOST_LEVELS) {
    shelved->trouble =
        g_strdup_printf (_ ("libraries use libraries more than %d levels deep"), MOST_LEVELS);
  } else if (shelf->n_uses > MOST_USES) {
    shelved->trouble = g_strdup_printf (_ ("more than %d libraries are used"), MOST_USES);
  } else {
    /* Reading that is cut short would leave a document that can only be freed. */
    DioProgress *progress = dio_progress_get_current ();
    dio_progress_set_current (NULL);
    read_file (shelf, shelved);
    dio_progress_set_current (progress);
    g_hash_table_insert (shelf->by_path, g_steal_pointer (&real), shelved);
  }
  return shelved;
}

static void add_source (DioShelved *shelved, const char *path) {
  g_autofree char *canonical = g_canonicalize_filename (path, NULL);
  const gint64 time = dio_file_get_change_time (canonical);
  if (!g_hash_table_contains (shelved->sources, canonical))
    g_hash_table_insert (shelved->sources, g_steal_pointer (&canonical),
                         g_memdup2 (&time, sizeof time));
}

const DioShelved *dio_shelf_take_model (DioShelf *shelf, const char *path) {
  DioShelved *shelved = g_hash_table_lookup (shelf->models, path);
  if (shelved != NULL)
    return shelved;
  shelved =
      g_memdup2 (&(DioShelved){ g_strdup (path), .sources = dio_id_map_new () }, sizeof *shelved);
  g_ptr_array_add (shelf->all, shelved);
  g_hash_table_insert (shelf->models, shelved->path, shelved);
  shelf->serial = next_serial ();
  g_autoptr (GPtrArray) tried = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError) error = NULL;
  add_source (shelved, path);
  shelved->model = dio_held_model_take (path, tried, NULL, &error);
  DIO_POINTER_FOREACH (const char, source, tried)
    add_source (shelved, source);
  shelved->trouble = error != NULL ? g_strdup (error->message) : NULL;
  shelved->is_missing = g_error_matches (error, DIO_ERROR, DIO_ERROR_NOT_FOUND);
  return shelved;
}

gboolean dio_shelf_admit_model (DioShelf *shelf, const DioModel *model, GError **error) {
  if (shelf->n_nodes + model->n_nodes > MOST_MODEL_NODES)
    return dio_fail (error, DIO_ERROR_LIMIT, _ ("the models together have more than %u nodes"),
                     MOST_MODEL_NODES);
  shelf->n_nodes += model->n_nodes;
  return TRUE;
}

const GPtrArray *dio_shelf_list (const DioShelf *shelf) {
  return shelf->all;
}

guint dio_shelf_get_serial (const DioShelf *shelf) {
  return shelf->serial;
}
