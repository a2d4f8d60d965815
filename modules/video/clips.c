#include "video.h"

#include <glib/gstdio.h>

#define DATA_KEY "dio-video-clips"
#define MOST_IDLE_DECODERS 4

struct Decoder {
  Reader *reader;
  Clip *clip; /* Referenced: the one that the reader has open, or NULL. */
};

typedef struct {
  GHashTable *clips; /* By path. */
  GQueue idle;       /* Decoders, the latest first. */
} Shelf;

static void clear_clip (gpointer data) {
  Clip *clip = data;
  g_free (clip->path);
  g_clear_error (&clip->failure);
  g_clear_pointer (&clip->sound, dio_sound_unref);
}

void clip_unref (Clip *clip) {
  if (clip != NULL)
    g_rc_box_release_full (clip, clear_clip);
}

gboolean clip_load_sound (Clip *clip, GError **error) {
  if (clip->is_sound_tried || !clip->info.has_sound)
    return TRUE;
  clip->is_sound_tried = TRUE;
  clip->sound = read_sound (clip->path, clip->info.duration, error);
  return clip->sound != NULL;
}

static void free_decoder (gpointer data) {
  Decoder *decoder = data;
  reader_free (decoder->reader);
  clip_unref (decoder->clip);
  g_free (decoder);
}

static void free_shelf (gpointer data) {
  Shelf *shelf = data;
  g_queue_clear_full (&shelf->idle, free_decoder);
  g_hash_table_unref (shelf->clips);
  g_free (shelf);
}

static Shelf *get_shelf (DioScene *scene) {
  Shelf *shelf = dio_scene_get_data (scene, DATA_KEY);
  if (shelf == NULL) {
    shelf = g_new0 (Shelf, 1);
    shelf->clips =
        g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) clip_unref);
    dio_scene_set_data (scene, DATA_KEY, shelf, free_shelf);
  }
  return shelf;
}

static int compare_path (gconstpointer decoder, gconstpointer path) {
  const Clip *clip = ((const Decoder *) decoder)->clip;
  return g_strcmp0 (clip != NULL ? clip->path : NULL, path);
}

Decoder *decoder_take (DioScene *scene, const char *path) {
  GQueue *idle = &get_shelf (scene)->idle;
  const GList *fitting = g_queue_find_custom (idle, path, compare_path);
  Decoder *decoder = fitting != NULL ? fitting->data : g_queue_peek_tail (idle);
  if (decoder == NULL)
    return g_memdup2 (&(Decoder){ reader_new () }, sizeof *decoder);
  g_queue_remove (idle, decoder);
  return decoder;
}

void decoder_give_back (DioScene *scene, Decoder *decoder) {
  GQueue *idle = &get_shelf (scene)->idle;
  g_queue_push_head (idle, decoder);
  if (idle->length > MOST_IDLE_DECODERS)
    free_decoder (g_queue_pop_tail (idle));
}

static void open_clip (Decoder *self, Clip *clip, DioVideoInfo *info, GError **error) {
  g_clear_pointer (&self->clip, clip_unref);
  if (reader_open (self->reader, clip->path, info, error))
    self->clip = g_rc_box_acquire (clip);
}

Clip *decoder_find_clip (Decoder *self, DioScene *scene, const char *path) {
  GHashTable *clips = get_shelf (scene)->clips;
  GStatBuf status = { 0 };
  g_stat (path, &status);
  const gint64 change_time = status.st_ctim.tv_sec * 1000000000LL + status.st_ctim.tv_nsec;
  Clip *clip = g_hash_table_lookup (clips, path);
  if (clip == NULL || clip->change_time != change_time) {
    clip = g_rc_box_new (Clip);
    *clip = (Clip){ g_strdup (path), change_time };
    open_clip (self, clip, &clip->info, &clip->failure);
    clip->fails_from = clip->failure != NULL ? -INFINITY : INFINITY;
    if (clip->failure != NULL)
      clip->info = (DioVideoInfo){ 0 };
    g_hash_table_replace (clips, clip->path, clip);
  }
  return g_rc_box_acquire (clip);
}

static const DioVideoFrame *try_frame (Decoder *self, Clip *clip, double seconds, GError **error) {
  if (self->clip != clip)
    open_clip (self, clip, &(DioVideoInfo){ 0 }, error);
  const DioVideoFrame *frame =
      self->clip != NULL ? reader_get_frame (self->reader, seconds, error) : NULL;
  if (frame == NULL)
    g_clear_pointer (&self->clip, clip_unref);
  return frame;
}

const DioVideoFrame *decoder_get_frame (Decoder *self, Clip *clip, double seconds) {
  if (seconds >= clip->fails_from)
    return NULL;
  GError *failure = NULL;
  const DioVideoFrame *frame = try_frame (self, clip, seconds, &failure);
  /* A helper that was ended from outside must not darken a show for good. */
  if (g_error_matches (failure, DIO_ERROR, DIO_ERROR_IO)) {
    g_clear_error (&failure);
    frame = try_frame (self, clip, seconds, &failure);
  }
  if (frame != NULL)
    return frame;
  /* What lies before the damage still plays, and no frame waits for the damage again. */
  g_clear_error (&clip->failure);
  clip->failure = failure;
  clip->fails_from = seconds;
  return NULL;
}
