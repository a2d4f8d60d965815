#include "assets/image-private.h"

#include <glib/gstdio.h>

/* Past either of these the entries used longest ago go; their assets live on while they are used.
 */
#define MAX_BYTES (dio_budget_get_limit () / 8)
#define MAX_ENTRIES 256

/* A limit may not be hit another time, so that failure is kept only for one scene's other users. */
#define LIMIT_FAILURE_LIFETIME (5 * G_TIME_SPAN_SECOND)

typedef struct {
  char *key;
  const DioAssetKind *kind;
  gpointer asset;
  GError *error;
  gsize size;
  GPtrArray *sources;
  GString *stamps; /* Of the sources, as they were. */
  guint n_pins;
  gint64 expiry; /* Monotonic time. */
} Entry;

G_LOCK_DEFINE_STATIC (entries);
static GQueue entries = G_QUEUE_INIT; /* The one used last comes first. */

static void entry_free (Entry *entry) {
  g_free (entry->key);
  g_clear_pointer (&entry->asset, entry->kind->unref);
  g_clear_error (&entry->error);
  g_ptr_array_unref (entry->sources);
  g_string_free (entry->stamps, TRUE);
  g_free (entry);
}

static void append_stamps (GString *stamps, const GPtrArray *sources, guint first) {
  for (guint i = first; i < sources->len; i++) {
    GStatBuf status;
    gint64 stamp[4] = { 0 };
    if (g_stat (sources->pdata[i], &status) == 0) {
      stamp[0] = status.st_ino;
      stamp[1] = status.st_size;
      stamp[2] = status.st_ctim.tv_sec;
      stamp[3] = status.st_ctim.tv_nsec;
    }
    g_string_append_len (stamps, (const char *) stamp, sizeof stamp);
  }
}

static gboolean is_fresh (const Entry *entry) {
  g_autoptr (GString) stamps = g_string_new (NULL);
  append_stamps (stamps, entry->sources, 0);
  return g_string_equal (stamps, entry->stamps) && g_get_monotonic_time () < entry->expiry;
}

static gpointer copy_path (gconstpointer path, gpointer unused) {
  return g_strdup (path);
}

static gpointer get_outcome (const Entry *entry, GPtrArray *tried, GError **error) {
  if (tried != NULL)
    g_ptr_array_extend (tried, entry->sources, copy_path, NULL);
  if (entry->asset != NULL)
    return entry->kind->ref (entry->asset);
  g_propagate_error (error, g_error_copy (entry->error));
  return NULL;
}

static int compare_key (gconstpointer entry, gconstpointer key) {
  return strcmp (((const Entry *) entry)->key, key);
}

static void remove_locked (GList *link) {
  entry_free (link->data);
  g_queue_delete_link (&entries, link);
}

char *dio_cache_make_key (const DioAssetKind *kind, const DioAssetOrder *order) {
  const DioModelOptions *options = &order->options;
  return g_strdup_printf ("%s %d %g %zu %s%s", kind->name, options->form,
                          options->generate_normals ? options->smoothing_angle : -1.0,
                          strlen (order->path), order->path,
                          order->extra != NULL ? order->extra : "");
}

gboolean dio_cache_find (const char *key, gpointer *asset, GPtrArray *tried, GError **error) {
  G_LOCK (entries);
  GList *link = g_queue_find_custom (&entries, key, compare_key);
  const gboolean found = link != NULL && is_fresh (link->data);
  if (found) {
    *asset = get_outcome (link->data, tried, error);
    g_queue_unlink (&entries, link);
    g_queue_push_head_link (&entries, link);
  } else if (link != NULL) {
    remove_locked (link);
  }
  G_UNLOCK (entries);
  return found;
}

char **dio_assets_list_sources (const char *path) {
  g_autofree char *canonical = g_canonicalize_filename (path, NULL);
  g_autoptr (GStrvBuilder) others = g_strv_builder_new ();
  G_LOCK (entries);
  for (const GList *link = entries.head; link != NULL; link = link->next) {
    const GPtrArray *sources = ((const Entry *) link->data)->sources;
    for (guint i = 1; i < sources->len && g_str_equal (sources->pdata[0], canonical); i++)
      g_strv_builder_add (others, sources->pdata[i]);
  }
  G_UNLOCK (entries);
  return g_strv_builder_end (others);
}

static void store (Entry *entry) {
  G_LOCK (entries);
  GList *rival = g_queue_find_custom (&entries, entry->key, compare_key);
  if (rival != NULL)
    remove_locked (rival);
  g_queue_push_head (&entries, entry);
  gsize size = entry->size;
  guint count = 1;
  for (GList *link = entries.head->next, *next; link != NULL; link = next) {
    const Entry *older = link->data;
    next = link->next;
    if (older->n_pins == 0 && ((size += older->size) > MAX_BYTES || ++count > MAX_ENTRIES))
      remove_locked (link);
  }
  G_UNLOCK (entries);
}

static void count_pin (gconstpointer asset, int step) {
  G_LOCK (entries);
  for (const GList *link = entries.head; link != NULL; link = link->next) {
    Entry *entry = link->data;
    entry->n_pins += entry->asset == asset ? step : 0;
  }
  G_UNLOCK (entries);
}

void dio_cache_pin (gconstpointer asset) {
  count_pin (asset, 1);
}

void dio_cache_unpin (gconstpointer asset) {
  count_pin (asset, -1);
}

gpointer dio_cache_load (const DioAssetKind *kind, const DioAssetOrder *order, GError **error) {
  g_autofree char *key = dio_cache_make_key (kind, order);
  gpointer asset = NULL;
  if (g_cancellable_set_error_if_cancelled (order->cancellable, error) ||
      dio_cache_find (key, &asset, order->tried, error))
    return asset;

  Entry *entry = g_new (Entry, 1);
  *entry = (Entry){ .key = g_steal_pointer (&key),
                    .kind = kind,
                    .sources = g_ptr_array_new_with_free_func (g_free),
                    .stamps = g_string_new (NULL),
                    .expiry = G_MAXINT64 };
  /* Stamped before it is read, so that a file that is still being written is read again. */
  g_ptr_array_add (entry->sources, g_strdup (order->path));
  append_stamps (entry->stamps, entry->sources, 0);
  entry->asset = kind->read (order, &entry->size, entry->sources, &entry->error);
  append_stamps (entry->stamps, entry->sources, 1);
  if (g_error_matches (entry->error, DIO_ERROR, DIO_ERROR_LIMIT))
    entry->expiry = g_get_monotonic_time () + LIMIT_FAILURE_LIFETIME;

  asset = get_outcome (entry, order->tried, error);
  if (g_error_matches (entry->error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    entry_free (entry);
  else
    store (entry);
  return asset;
}

static gpointer read_image (const DioAssetOrder *order, gsize *size, GPtrArray *sources,
                            GError **error) {
  DioImage *image = dio_image_load (order->path, error);
  if (image != NULL)
    *size = dio_image_count_bytes (image);
  return image;
}

const DioAssetKind dio_image_kind = {
  .name = "image",
  .read = read_image,
  .ref = (GBoxedCopyFunc) dio_image_ref,
  .unref = (GDestroyNotify) dio_image_unref,
};
