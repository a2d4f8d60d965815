/* diorama-video: all that uses GStreamer. It is a process of its own, so that a decoder that
 * crashes or hangs takes nothing along, and a program that shows no video never loads it. */
#include "helper.h"

#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

/* No other plugin is ever started. None of these opens a device, reaches a network or follows a
 * playlist. */
#define PLUGINS                                                                                    \
  "coreelements,typefindfunctions,playback,app,videoconvert,videoconvertscale,audioconvert,"       \
  "audioresample,debug,isomp4,matroska,avi,ogg,mpegpsdemux,mpegtsdemux,audioparsers,"              \
  "videoparsersbad,"                                                                               \
  "codecalpha,vpx,theora,jpeg,png,aom,dav1d,openh264,libav,opus,vorbis,flac,mpg123,fdkaac,alaw,"   \
  "mulaw,lame"

typedef struct {
  Reel *reel;
  Encoder *encoder;
} Work;

static void start_gstreamer (void) {
  /* The usual registry would be made anew by each program in turn, for its list of plugins. */
  g_autofree char *registry =
      g_build_filename (g_get_user_cache_dir (), "diorama", "gstreamer-registry.bin", NULL);
  g_setenv ("GST_REGISTRY_1_0", registry, TRUE);
  g_setenv ("GST_PLUGIN_LOADING_WHITELIST", PLUGINS, TRUE);
  gst_init (NULL, NULL);
}

static gboolean find_frame (Reel *reel, double seconds, Answer *answer, GError **error) {
  GstSample *sample = reel_find (reel, seconds, &answer->from, &answer->until, error);
  answer->frame.turns = reel_get_turns (reel);
  return sample != NULL && frame_share (sample, &answer->frame, error);
}

/* Returns the samples that follow the answer, or NULL. */
static float *carry_out (Work *work, const Question *question, GBytes *bytes, Answer *answer,
                         GError **error) {
  const char *path = g_bytes_get_data (bytes, NULL);
  switch (question->ask) {
  case ASK_OPEN:
    g_clear_pointer (&work->reel, reel_free);
    work->reel = reel_open (path, &answer->info, error);
    break;
  case ASK_FRAME:
    find_frame (work->reel, question->seconds, answer, error);
    break;
  case ASK_SOUND:
    return samples_decode (path, question->n_frames, error);
  case ASK_CREATE:
    work->encoder = encoder_new (path, question, error);
    break;
  case ASK_SAMPLES:
    encoder_add_samples (work->encoder, bytes);
    break;
  case ASK_PICTURE:
    encoder_add_picture (work->encoder, bytes, question->seconds, error);
    break;
  case ASK_FINISH:
    encoder_finish (work->encoder, error);
    break;
  }
  return NULL;
}

static gboolean answer_next (Work *work, FILE *answers) {
  Question question;
  if (fread (&question, sizeof question, 1, stdin) != 1)
    return FALSE;
  char *following = g_malloc (question.size);
  g_autoptr (GBytes) bytes = g_bytes_new_take (following, question.size);
  if (question.size > 0 && fread (following, question.size, 1, stdin) != 1)
    return FALSE;
  Answer answer = { 0 };
  g_autoptr (GError) error = NULL;
  g_autofree float *samples = carry_out (work, &question, bytes, &answer, &error);
  if (error != NULL) {
    answer.trouble = error->domain == TROUBLE_ERROR ? error->code : TROUBLE_OTHER;
    g_strlcpy (answer.detail, error->message, sizeof answer.detail);
  }
  fwrite (&answer, sizeof answer, 1, answers);
  if (samples != NULL)
    fwrite (samples, SOUND_FRAME_SIZE, question.n_frames, answers);
  return fflush (answers) == 0;
}

int main (void) {
  /* It ends when its parent does, after removing a file that is half written. */
  signal (SIGINT, SIG_IGN);
  signal (SIGPIPE, SIG_IGN);
  setlocale (LC_ALL, "");
  start_gstreamer ();
  Work work = { 0 };
  FILE *answers = fdopen (dup (STDIN_FILENO), "w");
  while (answers != NULL && answer_next (&work, answers))
    continue;
  g_clear_pointer (&work.encoder, encoder_free);
  /* Without waiting for a decoder's threads. */
  _exit (0);
}
