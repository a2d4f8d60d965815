#include "models/held-private.h"

#include "assets/assets-private.h"
#include "types/value-private.h"

G_DEFINE_FINAL_TYPE (DioHeldModel, dio_held_model, G_TYPE_OBJECT)

G_LOCK_DEFINE_STATIC (latest);
static GHashTable *latest; /* A GWeakRef to the last good version, by path. */

static void dio_held_model_finalize (GObject *object) {
  DioHeldModel *self = DIO_HELD_MODEL (object);
  dio_cache_unpin (self->model);
  dio_model_unref (self->model);
  g_free (self->shapes);
  g_free (self->pixels);
  G_OBJECT_CLASS (dio_held_model_parent_class)->finalize (object);
}

static void dio_held_model_class_init (DioHeldModelClass *klass) {
  G_OBJECT_CLASS (klass)->finalize = dio_held_model_finalize;
}

static void dio_held_model_init (DioHeldModel *self) {
}

/* A sum, since an exporter may write the same vertices in another order. */
static guint64 hash_shape (const DioMesh *mesh) {
  guint64 sum = dio_hash_number (mesh->n_indices, 1);
  for (guint i = 0; i < mesh->n_vertices; i++) {
    guint32 bits[3];
    memcpy (bits, mesh->vertices[i].position, sizeof bits);
    sum += dio_hash_number (bits[2], dio_hash_number ((guint64) bits[0] << 32 | bits[1], 1));
  }
  return sum;
}

static guint64 hash_pixels (const DioImage *image) {
  guint64 hash = dio_hash_number (image->width, 1);
  for (gsize i = 0; i < (gsize) image->width * image->height; i++) {
    guint32 pixel;
    memcpy (&pixel, image->pixels + 4 * i, sizeof pixel);
    hash = dio_hash_number (pixel, hash);
  }
  return hash;
}

static DioHeldModel *hold (const DioModel *model) {
  DioHeldModel *self = g_object_new (DIO_TYPE_HELD_MODEL, NULL);
  self->model = dio_model_ref (model);
  self->serial = dio_asset_next_serial ();
  dio_cache_pin (model);
  self->shapes = g_new (guint64, model->n_parts);
  for (guint i = 0; i < model->n_parts; i++)
    self->shapes[i] = hash_shape (model->parts[i].mesh);
  self->pixels = g_new (guint64, model->n_textures);
  for (guint i = 0; i < model->n_textures; i++)
    self->pixels[i] = model->textures[i].image != NULL ? hash_pixels (model->textures[i].image) : 0;
  return self;
}

/* It lasts for ever. */
static GWeakRef *find_latest (const char *path) {
  G_LOCK (latest);
  if (latest == NULL)
    latest = g_hash_table_new (g_str_hash, g_str_equal);
  GWeakRef *found = g_hash_table_lookup (latest, path);
  if (found == NULL)
    g_hash_table_insert (latest, g_strdup (path), found = g_new0 (GWeakRef, 1));
  G_UNLOCK (latest);
  return found;
}

static DioModel *load (const DioAssetOrder *order, GError **error) {
  if (g_file_test (order->path, G_FILE_TEST_IS_REGULAR))
    return dio_cache_load (&dio_model_kind, order, error);
  g_autofree char *name = g_filename_display_basename (order->path);
  if (order->tried != NULL)
    g_ptr_array_add (order->tried, g_strdup (order->path));
  return dio_fail_null (error, DIO_ERROR_NOT_FOUND, _ ("the file “%s” is missing"), name);
}

DioHeldModel *dio_held_model_take (const char *path, GPtrArray *tried, GCancellable *cancellable,
                                   GError **error) {
  g_autoptr (DioModel) model =
      load (&(DioAssetOrder){ path, .cancellable = cancellable, .tried = tried }, error);
  GWeakRef *slot = find_latest (path);
  g_autoptr (DioHeldModel) known = g_weak_ref_get (slot);
  if (model == NULL || (known != NULL && known->model == model))
    return g_steal_pointer (&known);
  DioHeldModel *held = hold (model);
  g_weak_ref_set (slot, held);
  return held;
}
