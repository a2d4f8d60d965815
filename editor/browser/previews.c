#include "browser/previews.h"

#include "libraries/models-internal.h"
#include "render/passes-internal.h"
#include "scene/files-internal.h"
#include "thumbnails/pictures.h"

#include <glib/gstdio.h>

/* Any scene of the project may be a library, and browsing must stay cheap. */
#define MOST_TEXT_BYTES (4 << 20)
#define MOST_TEMPLATES_TRIED 16
#define CODE_CELLS 64
#define CODE_MARGIN 4
#define CODE_LINES 14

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
         asset->sort == DIO_ASSET_LIBRARY || asset->sort == DIO_ASSET_SHADER ||
         (asset->sort == DIO_ASSET_SOUND && dio_sound_get_backend () != NULL) ||
         (asset->sort == DIO_ASSET_VIDEO && dio_video_get_backend (NULL) != NULL);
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

/* The shape of its last lines, where main () is, as the map of a code editor shows them. */
static DioImage *draw_code (const char *path, guint size, GError **error) {
  static const guint8 paper[] = { 0x24, 0x1f, 0x31, 0xff }, word[] = { 0x99, 0xc1, 0xf1, 0xff },
                      digit[] = { 0xff, 0xa3, 0x48, 0xff }, sign[] = { 0x9a, 0x99, 0x96, 0xff };
  g_autofree char *text = NULL;
  gsize length = 0;
  if (!g_file_get_contents (path, &text, &length, error))
    return NULL;
  gsize at = length;
  for (guint n_lines = 0; at > 0 && (text[at - 1] != '\n' || ++n_lines <= CODE_LINES);)
    at--;
  const guint8 *cells[CODE_CELLS][CODE_CELLS] = { { NULL } };
  for (gsize x = CODE_MARGIN, y = CODE_MARGIN; at < length && y < CODE_CELLS; at++) {
    if (!g_ascii_isspace (text[at]) && x < CODE_CELLS - CODE_MARGIN)
      cells[y][x] = cells[y + 1][x] = g_ascii_isdigit (text[at])   ? digit
                                      : g_ascii_ispunct (text[at]) ? sign
                                                                   : word;
    x = text[at] == '\n' ? CODE_MARGIN : x + (text[at] == '\t' ? 3 : 1);
    y += text[at] == '\n' ? 4 : 0;
  }
  guint8 *pixels = g_malloc_n ((gsize) size * size, sizeof paper);
  for (gsize i = 0; i < (gsize) size * size; i++) {
    const guint8 *ink = cells[i / size * CODE_CELLS / size][i % size * CODE_CELLS / size];
    memcpy (pixels + i * sizeof paper, ink != NULL ? ink : paper, sizeof paper);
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

static GHashTable *list_children (const GPtrArray *objects) {
  GHashTable *children = g_hash_table_new (NULL, NULL);
  DIO_POINTER_FOREACH (const DioObject, object, objects)
    if (dio_object_get_role (object) == DIO_ROLE_ENTITY)
      for (guint i = 0; i < dio_template_get_n_children (object); i++)
        g_hash_table_add (children, dio_template_get_child (object, i));
  return children;
}

static gboolean draws_anything (DioScene *scene) {
  g_autoptr (DioDrawList) list = dio_draw_list_new (scene);
  dio_draw_list_set_shaders_off (list, TRUE);
  return dio_draw_list_get_bounds (list, dio_scene_get_root (scene), &(DioBounds){ 0 });
}

static gint compare_sizes (gconstpointer a, gconstpointer b) {
  return (gint) dio_template_get_n_children (*(DioObject *const *) b) -
         (gint) dio_template_get_n_children (*(DioObject *const *) a);
}

/* It shows one of its outermost templates: of those that draw, the one with the most children. */
static void make_library_scene (Preview *preview) {
  g_autoptr (DioDocument) document = dio_document_open (preview->file.path, &preview->error);
  if (document == NULL)
    return;
  g_autoptr (GPtrArray) objects = dio_document_list_objects (document);
  g_autoptr (GHashTable) children = list_children (objects);
  g_autoptr (GPtrArray) templates = g_ptr_array_new ();
  DIO_POINTER_FOREACH (DioObject, object, objects)
    if (dio_object_get_role (object) == DIO_ROLE_ENTITY &&
        !g_hash_table_contains (children, object))
      g_ptr_array_add (templates, object);
  g_ptr_array_sort (templates, compare_sizes);
  for (guint i = 0; preview->scene == NULL && i < MIN (templates->len, MOST_TEMPLATES_TRIED); i++) {
    preview->object = templates->pdata[i];
    preview->scene = dio_scene_new (document, preview->object);
    if (!draws_anything (preview->scene))
      g_clear_pointer (&preview->scene, dio_scene_free);
  }
}

static gboolean is_small (const char *path) {
  GStatBuf status;
  return g_stat (path, &status) == 0 && status.st_size <= MOST_TEXT_BYTES;
}

static void read_in_thread (GTask *task, gpointer source, gpointer data,
                            GCancellable *cancellable) {
  Preview *preview = data;
  if (preview->sort == DIO_ASSET_SOUND) {
    g_autoptr (DioSound) sound =
        dio_sound_get_backend ()->read (preview->file.path, cancellable, &preview->error);
    preview->image = sound != NULL ? draw_waveform (sound, preview->size) : NULL;
  } else if (preview->sort == DIO_ASSET_SHADER) {
    if (is_small (preview->file.path))
      preview->image = draw_code (preview->file.path, preview->size, &preview->error);
  } else if (preview->sort == DIO_ASSET_VIDEO) {
    preview->image = dio_video_get_backend (NULL)->read_still (preview->file.path, preview->size,
                                                               &preview->error);
  } else if (preview->sort == DIO_ASSET_LIBRARY) {
    if (is_small (preview->file.path))
      make_library_scene (preview);
  } else {
    make_scene (preview);
  }
  g_task_return_boolean (task, TRUE);
}

static GHashTable *list_sources (const DioScene *scene) {
  g_autoptr (GHashTable) files = g_hash_table_new (g_str_hash, g_str_equal);
  dio_scene_gather_files (scene, files);
  dio_document_gather_model_files (dio_scene_get_document (scene), files);
  GHashTable *sources = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  DIO_TABLE_FOREACH (path, time, files)
    g_hash_table_insert (sources, g_strdup (path), g_memdup2 (time, sizeof (gint64)));
  return sources;
}

static void on_read (GObject *source, GAsyncResult *result, gpointer user_data) {
  DioAsset *asset = DIO_ASSET (source);
  Preview *preview = g_task_get_task_data (G_TASK (result));
  /* Here, since the task may be freed on its thread. */
  g_autoptr (DioScene) scene = g_steal_pointer (&preview->scene);
  if (!g_task_propagate_boolean (G_TASK (result), NULL))
    return;
  g_clear_object (&asset->picture);
  g_clear_pointer (&asset->trouble, g_free);
  if (scene != NULL)
    asset->picture = dio_picture_render_plain (scene, preview->object, preview->size);
  else if (preview->image != NULL)
    asset->picture = dio_image_to_texture (preview->image);
  asset->trouble = preview->error != NULL ? g_strdup (preview->error->message) : NULL;
  if (scene != NULL) {
    g_clear_pointer (&asset->sources, g_hash_table_unref);
    asset->sources = list_sources (scene);
  }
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
