#include "browser/listing.h"

#include "types/idioms-internal.h"

#include <glib/gstdio.h>

#define MOST_FILES 50000
#define MOST_FOLLOWED_FOLDERS 500
#define QUIET_MILLISECONDS 300
#define HEAD_SIZE 4096

struct _DioListing {
  GObject parent_instance;
  GListStore *assets;
  char *root, *own;
  GHashTable *monitors; /* By folder. */
  GCancellable *search; /* NULL between searches. */
  guint quiet_source;
  gboolean is_cut_short;
};

G_DEFINE_FINAL_TYPE (DioListing, dio_listing, G_TYPE_OBJECT)

/* All that the thread touches. */
typedef struct {
  char *own;
  GPtrArray *folders; /* The root, and then level by level. */
  GPtrArray *assets;
  guint n_files;
} Search;

static void free_search (gpointer data) {
  Search *search = data;
  g_free (search->own);
  g_ptr_array_unref (search->folders);
  g_ptr_array_unref (search->assets);
  g_free (search);
}

/* Most JSON files of a project are no scenes. */
static gboolean begins_as_scene (const char *path) {
  char head[HEAD_SIZE];
  FILE *file = g_fopen (path, "rb");
  if (file == NULL)
    return FALSE;
  const gsize length = fread (head, 1, sizeof head, file);
  fclose (file);
  return g_strstr_len (head, (gssize) length, "\"Objects\"") != NULL;
}

/* A shader is listed once, as its fragment half. */
static gboolean is_listed (const Search *search, const char *path, DioAssetSort sort) {
  if (sort == DIO_ASSET_NONE || !g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return FALSE;
  if (sort == DIO_ASSET_LIBRARY)
    return g_strcmp0 (path, search->own) != 0 && begins_as_scene (path);
  g_autofree char *partner =
      dio_path_is_vertex_shader (path) ? dio_shader_name_partner (path) : NULL;
  return partner == NULL || !g_file_test (partner, G_FILE_TEST_IS_REGULAR);
}

static void search_folder (Search *search, const char *folder) {
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  for (const char *name; listing != NULL && (name = g_dir_read_name (listing)) != NULL;) {
    if (*name == '.')
      continue;
    if (++search->n_files > MOST_FILES)
      return;
    g_autofree char *path = g_build_filename (folder, name, NULL);
    const DioAssetSort sort = dio_path_get_asset_sort (name);
    GStatBuf status;
    /* A link to a folder is not followed, since it may lead round in a circle. */
    if (g_lstat (path, &status) == 0 && S_ISDIR (status.st_mode))
      g_ptr_array_add (search->folders, g_steal_pointer (&path));
    else if (is_listed (search, path, sort))
      g_ptr_array_add (search->assets, dio_asset_new (path, search->folders->pdata[0], sort));
  }
}

static int compare_assets (gconstpointer a, gconstpointer b) {
  return strcmp ((*(DioAsset *const *) a)->key, (*(DioAsset *const *) b)->key);
}

static void search_in_thread (GTask *task, gpointer source, gpointer data,
                              GCancellable *cancellable) {
  Search *search = data;
  for (guint i = 0; i < search->folders->len && search->n_files <= MOST_FILES &&
                    !g_cancellable_is_cancelled (cancellable);
       i++)
    search_folder (search, search->folders->pdata[i]);
  g_ptr_array_sort (search->assets, compare_assets);
  g_task_return_boolean (task, TRUE);
}

static gboolean is_same (const DioAsset *a, const DioAsset *b) {
  return a->changed == b->changed && g_str_equal (a->path, b->path) &&
         g_str_equal (a->folder, b->folder);
}

/* What has not changed stays the same item, with its picture and its selection. */
static void take_assets (DioListing *self, GPtrArray *assets) {
  GListModel *model = G_LIST_MODEL (self->assets);
  const guint length = g_list_model_get_n_items (model);
  g_autoptr (GPtrArray) old = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GHashTable) known = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint i = 0; i < length; i++) {
    DioAsset *asset = g_list_model_get_item (model, i);
    dio_asset_check_sources (asset);
    g_ptr_array_add (old, asset);
    g_hash_table_insert (known, asset->path, asset);
  }
  for (guint i = 0; i < assets->len; i++) {
    DioAsset *before = g_hash_table_lookup (known, ((const DioAsset *) assets->pdata[i])->path);
    if (before != NULL && is_same (before, assets->pdata[i]))
      g_set_object (&assets->pdata[i], before);
  }
  guint head = 0, tail = 0;
  while (head < MIN (length, assets->len) && old->pdata[head] == assets->pdata[head])
    head++;
  while (head + tail < MIN (length, assets->len) &&
         old->pdata[length - 1 - tail] == assets->pdata[assets->len - 1 - tail])
    tail++;
  if (head + tail < MAX (length, assets->len))
    g_list_store_splice (self->assets, head, length - head - tail,
                         assets->len > 0 ? assets->pdata + head : NULL, assets->len - head - tail);
}

static void search_soon (DioListing *self);

static void follow_folders (DioListing *self, const GPtrArray *folders) {
  g_autoptr (GHashTable) old = self->monitors;
  self->monitors = g_hash_table_new_similar (old);
  for (guint i = 0; i < MIN (folders->len, MOST_FOLLOWED_FOLDERS); i++) {
    GFileMonitor *known = g_hash_table_lookup (old, folders->pdata[i]);
    g_autoptr (GFile) folder = g_file_new_for_path (folders->pdata[i]);
    GFileMonitor *monitor =
        known != NULL ? g_object_ref (known)
                      : g_file_monitor_directory (folder, G_FILE_MONITOR_NONE, NULL, NULL);
    if (monitor == NULL)
      continue;
    g_hash_table_insert (self->monitors, g_strdup (folders->pdata[i]), monitor);
    if (known != NULL)
      continue;
    g_signal_connect_object (monitor, "changed", G_CALLBACK (search_soon), self, G_CONNECT_SWAPPED);
    /* For what came into it before it was followed. */
    search_soon (self);
  }
}

static void on_searched (GObject *source, GAsyncResult *result, gpointer user_data) {
  /* Cancelled: the listing may be gone. */
  if (!g_task_propagate_boolean (G_TASK (result), NULL))
    return;
  DioListing *self = user_data;
  const Search *search = g_task_get_task_data (G_TASK (result));
  g_clear_object (&self->search);
  self->is_cut_short = search->n_files > MOST_FILES;
  take_assets (self, search->assets);
  follow_folders (self, search->folders);
  g_signal_emit_by_name (self, "listed");
}

static void start_search (DioListing *self) {
  const Search search = { g_strdup (self->own), g_ptr_array_new_with_free_func (g_free),
                          g_ptr_array_new_with_free_func (g_object_unref) };
  g_ptr_array_add (search.folders, g_strdup (self->root));
  self->search = g_cancellable_new ();
  g_autoptr (GTask) task = g_task_new (NULL, self->search, on_searched, self);
  g_task_set_task_data (task, g_memdup2 (&search, sizeof search), free_search);
  g_task_run_in_thread (task, search_in_thread);
}

static gboolean on_quiet (gpointer user_data) {
  DioListing *self = user_data;
  if (self->search != NULL)
    return G_SOURCE_CONTINUE;
  self->quiet_source = 0;
  start_search (self);
  return G_SOURCE_REMOVE;
}

static void search_soon (DioListing *self) {
  if (self->quiet_source == 0 && self->root != NULL)
    self->quiet_source = g_timeout_add (QUIET_MILLISECONDS, on_quiet, self);
}

void dio_listing_follow (DioListing *self, const char *root, const char *own) {
  if (g_strcmp0 (root, self->root) == 0 && g_strcmp0 (own, self->own) == 0)
    return;
  g_cancellable_cancel (self->search);
  g_clear_object (&self->search);
  g_clear_handle_id (&self->quiet_source, g_source_remove);
  g_hash_table_remove_all (self->monitors);
  g_free (self->root);
  g_free (self->own);
  self->root = g_strdup (root);
  self->own = g_strdup (own);
  if (root != NULL)
    start_search (self);
}

static void dio_listing_finalize (GObject *object) {
  DioListing *self = DIO_LISTING (object);
  dio_listing_follow (self, NULL, NULL);
  g_hash_table_unref (self->monitors);
  g_object_unref (self->assets);
  G_OBJECT_CLASS (dio_listing_parent_class)->finalize (object);
}

static void dio_listing_class_init (DioListingClass *klass) {
  G_OBJECT_CLASS (klass)->finalize = dio_listing_finalize;
  g_signal_new ("listed", DIO_TYPE_LISTING, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void dio_listing_init (DioListing *self) {
  self->assets = g_list_store_new (DIO_TYPE_ASSET);
  self->monitors = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
}

DioListing *dio_listing_new (void) {
  return g_object_new (DIO_TYPE_LISTING, NULL);
}

GListModel *dio_listing_get_assets (DioListing *self) {
  return G_LIST_MODEL (self->assets);
}

gboolean dio_listing_is_busy (DioListing *self) {
  return self->search != NULL;
}

gboolean dio_listing_is_cut_short (DioListing *self) {
  return self->is_cut_short;
}
