#include "browser/previews.h"

#include "thumbnails/pictures.h"

typedef struct {
  DioAssetFile file;
  DioAssetSort sort;
  guint size;
  void (*func) (gpointer user_data);
  /* The thread makes these: a scene to draw from, or else the finished image. */
  DioScene *scene;
  DioObject *object;
  DioImage *image;
  GError *error;
} Preview;

static void free_preview (gpointer data) {
  Preview *preview = data;
  g_free (preview->file.path);
  dio_scene_free (preview->scene);
  dio_image_unref (preview->image);
  g_clear_error (&preview->error);
  g_free (preview);
}

gboolean dio_asset_has_preview (const DioAsset *asset) {
  return asset->sort == DIO_ASSET_MODEL || asset->sort == DIO_ASSET_IMAGE ||
         (asset->sort == DIO_ASSET_SOUND && dio_sound_get_backend () != NULL);
}

static DioImage *draw_waveform (const DioSound *sound, guint size) {
  /* A blue that shows on light and on dark. */
  static const guint8 ink[] = { 0x35, 0x84, 0xe4, 0xff };
  g_autofree float *peaks = g_new (float, size);
  dio_sound_get_peaks (sound, peaks, size);
  guint8 *pixels = g_malloc0_n ((gsize) size * size, sizeof ink);
  for (gsize x = 0; x < size; x++) {
    const guint reach = 1 + (guint) (CLAMP (peaks[x], 0, 1) * (float) size * 0.4F);
    for (gsize y = size / 2 - reach; y < size / 2 + reach; y++)
      memcpy (pixels + (y * size + x) * sizeof ink, ink, sizeof ink);
  }
  return dio_image_new_take (pixels, size, size);
}

static void make_scene (Preview *preview) {
  g_autoptr (DioDocument) document = dio_document_new ();
  preview->object = dio_edit_import_file (document, &preview->file, NULL, &preview->error);
  if (preview->object == NULL)
    return;
  const gboolean is_model = preview->sort == DIO_ASSET_MODEL;
  preview->scene = dio_scene_new (document, is_model ? preview->object : NULL);
  if (is_model)
    return;
  /* An image takes no drawing. Reading it by itself says what is wrong with it. */
  preview->image =
      dio_thumbnail_render (NULL, preview->scene, preview->object, preview->size, 0, NULL);
  g_clear_pointer (&preview->scene, dio_scene_free);
  if (preview->image == NULL)
    dio_image_unref (dio_image_load (preview->file.path, &preview->error));
}

static void read_in_thread (GTask *task, gpointer source, gpointer data,
                            GCancellable *cancellable) {
  Preview *preview = data;
  if (preview->sort == DIO_ASSET_SOUND) {
    g_autoptr (DioSound) sound =
        dio_sound_get_backend ()->read (preview->file.path, cancellable, &preview->error);
    preview->image = sound != NULL ? draw_waveform (sound, preview->size) : NULL;
  } else {
    make_scene (preview);
  }
  g_task_return_boolean (task, TRUE);
}

static void on_read (GObject *source, GAsyncResult *result, gpointer user_data) {
  DioAsset *asset = DIO_ASSET (source);
  Preview *preview = g_task_get_task_data (G_TASK (result));
  /* Here, since the task may be freed on its thread. */
  g_autoptr (DioScene) scene = g_steal_pointer (&preview->scene);
  if (!g_task_propagate_boolean (G_TASK (result), NULL))
    return;
  if (scene != NULL)
    asset->picture = dio_picture_render (scene, preview->object, preview->size);
  else if (preview->image != NULL)
    asset->picture = dio_image_to_texture (preview->image);
  asset->trouble = preview->error != NULL ? g_strdup (preview->error->message) : NULL;
  asset->is_tried = TRUE;
  preview->func (user_data);
}

void dio_asset_make_preview (DioAsset *asset, guint size, GCancellable *cancellable,
                             void (*func) (gpointer user_data), gpointer user_data) {
  const Preview preview = { { g_strdup (asset->path) }, asset->sort, size, func };
  g_autoptr (GTask) task = g_task_new (asset, cancellable, on_read, user_data);
  g_task_set_priority (task, G_PRIORITY_LOW);
  g_task_set_task_data (task, g_memdup2 (&preview, sizeof preview), free_preview);
  g_task_run_in_thread (task, read_in_thread);
}
