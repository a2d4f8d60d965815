/* Video players, seen in their textures and heard through OpenAL's loopback device. The files are
 * uncompressed AVI, written here byte by byte. */
#include "rig.h"

#include "components/timeline/show-internal.h"
#include "scene/files-internal.h"

#include <diorama-sound.h>
#include <math.h>
#include <signal.h>

#define WIDTH 32
#define HEIGHT 16
#define N_FRAMES 40
#define FRAME_RATE 10
#define FILE_RATE 8000
#define RATE 48000
#define STAND_IN (-1)

#define FILE_AT(id) "{'Type': 'nap::VideoFile', 'mID': '" id "', 'Path': '%s'}"
#define SCREEN(files, player, more)                                                                \
  "{'Type': 'nap::VideoPlayer', 'mID': 'Player', 'VideoFiles': [" files "], " player "},"          \
  "{'Type': 'nap::RenderTexture2D', 'mID': 'Texture', 'Width': 32, 'Height': 16, "                 \
  "'Format': 'RGBA8'}," ENTITY ("E",                                                               \
                                OBJECT ("nap::RenderVideoComponent", "Draw",                       \
                                        "'VideoPlayer': 'Player', 'OutputTexture': 'Texture'")     \
                                    more,                                                          \
                                "") SCENE (ENTRY ("E"))
#define SPEAKERS                                                                                   \
  "," OBJECT ("nap::audio::VideoAudioComponent", "Sound", "'VideoPlayer': 'Player'") "," OBJECT (  \
      "nap::audio::OutputComponent", "Out", "'Input': './Sound'")

static DioOffscreen *offscreen;

static void add_words (GString *to, const guint32 *words, gsize size) {
  for (gsize i = 0; i < size / sizeof *words; i++)
    g_string_append_len (to, (const char *) &(guint32){ GUINT32_TO_LE (words[i]) }, sizeof *words);
}
#define ADD_WORDS(to, ...)                                                                         \
  add_words (to, (const guint32[]){ __VA_ARGS__ }, sizeof ((const guint32[]){ __VA_ARGS__ }))
#define CODE(text) ((guint32) (text)[0] | (text)[1] << 8 | (text)[2] << 16 | (text)[3] << 24)

static gsize begin_chunk (GString *file, const char *name, const char *kind) {
  ADD_WORDS (file, CODE (name), 0);
  const gsize start = file->len;
  g_string_append (file, kind);
  return start;
}

static void end_chunk (GString *file, gsize start) {
  memcpy (file->str + start - 4, &(guint32){ GUINT32_TO_LE (file->len - start) }, 4);
}

static void add_headers (GString *file, const char *codec) {
  const gsize all = begin_chunk (file, "LIST", "hdrl");
  ADD_WORDS (file, CODE ("avih"), 56, 1000000 / FRAME_RATE, 0, 0, 0x10, N_FRAMES, 0, 2, 0, WIDTH,
             HEIGHT, 0, 0, 0, 0);
  gsize stream = begin_chunk (file, "LIST", "strl");
  ADD_WORDS (file, CODE ("strh"), 56, CODE ("vids"), CODE (codec), 0, 0, 0, 1, FRAME_RATE, 0,
             N_FRAMES, 0, 0, 0, 0, 0);
  ADD_WORDS (file, CODE ("strf"), 40, 40, WIDTH, HEIGHT, 1 | 12 << 16, CODE (codec), 0, 0, 0, 0, 0);
  end_chunk (file, stream);
  stream = begin_chunk (file, "LIST", "strl");
  ADD_WORDS (file, CODE ("strh"), 56, CODE ("auds"), 0, 0, 0, 0, 1, FILE_RATE, 0,
             N_FRAMES * FILE_RATE / FRAME_RATE, 0, 0, 2, 0, 0);
  ADD_WORDS (file, CODE ("strf"), 16, 1 | 1 << 16, FILE_RATE, 2 * FILE_RATE, 2 | 16 << 16);
  end_chunk (file, stream);
  end_chunk (file, all);
}

/* The top left is a gray that tells the number. The rest is BT.601's red, and below it its blue and
 * a color that no limit cuts off. */
static void add_picture (GString *file, guint number) {
  const guint8 quarters[4][3] = {
    { 16 + 4 * number, 128, 128 }, { 81, 90, 240 }, { 41, 240, 110 }, { 120, 100, 150 }
  };
  for (guint plane = 0; plane < 3; plane++) {
    const guint width = plane == 0 ? WIDTH : WIDTH / 2, height = plane == 0 ? HEIGHT : HEIGHT / 2;
    for (guint i = 0; i < width * height; i++)
      g_string_append_c (
          file, (char) quarters[2 * (i / width >= height / 2) + (i % width >= width / 2)][plane]);
  }
}

/* Second n of the sound has 200 * (n + 1) Hz. */
static void add_samples (GString *file, guint frame) {
  const guint second = frame / FRAME_RATE;
  for (guint i = 0; i < FILE_RATE / FRAME_RATE; i++) {
    const gint16 sample = (gint16) (16384 * sin (2 * G_PI * 200 * (second + 1) * i / FILE_RATE));
    g_string_append_len (file, (const char *) &(gint16){ GINT16_TO_LE (sample) }, 2);
  }
}

/* Four seconds, whose pictures are numbered from `first`. */
static char *write_video (const char *name, const char *codec, guint first) {
  g_autoptr (GString) file = g_string_new (NULL);
  g_autoptr (GString) index = g_string_new (NULL);
  const gsize whole = begin_chunk (file, "RIFF", "AVI ");
  add_headers (file, codec);
  const gsize chunks = begin_chunk (file, "LIST", "movi");
  for (guint i = 0; i < 2 * N_FRAMES; i++) {
    const char *kind = i % 2 == 0 ? "00dc" : "01wb";
    const gsize start = begin_chunk (file, kind, "");
    if (i % 2 == 0)
      add_picture (file, first + i / 2);
    else
      add_samples (file, i / 2);
    end_chunk (file, start);
    ADD_WORDS (index, CODE (kind), 0x10, start - 8 - chunks, file->len - start);
  }
  end_chunk (file, chunks);
  ADD_WORDS (file, CODE ("idx1"), index->len);
  g_string_append_len (file, index->str, (gssize) index->len);
  end_chunk (file, whole);
  char *path = g_build_filename (test_get_folder (), name, NULL);
  g_assert_true (g_file_set_contents (path, file->str, (gssize) file->len, NULL));
  return path;
}

static DioImage *draw (const Rig *rig, DioDrawList *list, DioRenderStats *stats) {
  const DioPicture picture = { rig_find (rig, "Texture") };
  DioView view;
  g_autoptr (GError) error = NULL;
  dio_draw_list_get_default_view (list, WIDTH, HEIGHT, &view);
  DioImage *image = dio_offscreen_render (
      offscreen, list, &view, &(DioRenderOptions){ .picture = &picture }, stats, &error);
  g_assert_no_error (error);
  return image;
}

static const guint8 *get_quarter (const DioImage *image, guint right, guint down) {
  return image->pixels + 4 * ((4 + 8 * down) * WIDTH + 8 + 16 * right);
}

static int see_number (const Rig *rig) {
  g_autoptr (DioDrawList) list = dio_draw_list_new (rig->scene);
  g_autoptr (DioImage) image = draw (rig, list, NULL);
  const guint8 *red = get_quarter (image, 1, 0);
  if (red[0] < 250 || red[1] > 5 || red[2] > 5)
    return STAND_IN;
  return (int) lround (get_quarter (image, 0, 0)[0] * 219.0 / 255 / 4);
}

static void play (const Rig *rig, guint hundredths) {
  for (guint i = 0; i < hundredths; i++)
    dio_scene_step (rig->scene, 0.01);
}

#define assert_shows(rig, number) g_assert_cmpint (see_number (rig), ==, number)

static void test_colors (void) {
  g_autofree char *path = write_video ("a.avi", "I420", 0);
  g_autoptr (Rig) rig = rig_new (0, SCREEN (FILE_AT ("A"), "'Position': 2.55", ""), path);
  g_autoptr (DioDrawList) list = dio_draw_list_new (rig->scene);
  DioRenderStats stats;
  g_autoptr (DioImage) image = draw (rig, list, &stats);
  /* R = 1.164 (Y - 16) + 1.596 (Cr - 128), and so on. */
  const guint8 expected[4][3] = {
    { 116, 116, 116 }, { 254, 0, 0 }, { 0, 0, 255 }, { 156, 114, 65 }
  };
  g_autoptr (DioImage) still = dio_video_get_backend (NULL)->read_still (path, WIDTH, NULL);
  g_assert_cmpuint (still->height, ==, HEIGHT);
  for (guint i = 0; i < 12; i++) {
    const guint quarter = i / 3, channel = i % 3, down = quarter / 2;
    assert_near (get_quarter (image, quarter % 2, down)[channel], expected[quarter][channel], 1.5);
    if (quarter > 0)
      assert_near (get_quarter (still, quarter % 2, down)[channel], expected[quarter][channel],
                   1.5);
  }
  /* A frame is sent once, however often it is drawn. */
  g_assert_cmpuint (stats.uploaded, >=, WIDTH * HEIGHT * 3 / 2);
  play (rig, 1);
  dio_image_unref (draw (rig, list, &stats));
  g_assert_cmpuint (stats.uploaded, ==, 0);
}

static void test_clock (void) {
  g_autofree char *first = write_video ("a.avi", "I420", 0),
                  *second = write_video ("b.avi", "I420", 10);
  g_autoptr (Rig) rig =
      rig_new (0, SCREEN (FILE_AT ("A") "," FILE_AT ("B"), "'Loop': true", ""), first, second);
  assert_shows (rig, 0);
  play (rig, 29);
  assert_shows (rig, 2);
  play (rig, 1);
  assert_shows (rig, 3);
  rig_set (rig, "Player", "Speed", "2.0");
  play (rig, 180);
  assert_shows (rig, 39);
  play (rig, 5);
  assert_shows (rig, 0);
  rig_set (rig, "Player", "Speed", "-1.0");
  play (rig, 25);
  assert_shows (rig, 37);
  assert_near (rig_get (rig, "Player", "Position"), 3.75, 1e-5);

  rig_set (rig, "Player", "Playing", "false");
  rig_set (rig, "Player", "Position", "1.25");
  play (rig, 50);
  assert_shows (rig, 12);
  rig_set (rig, "Player", "VideoIndex", "1");
  play (rig, 1);
  assert_shows (rig, 10);
  g_assert_cmpstr (rig->log->str, ==, "");
  rig_set (rig, "Player", "VideoIndex", "2");
  assert_shows (rig, STAND_IN);
  assert_logged (rig, "it has no video 2");
}

static void test_end (void) {
  g_autofree char *path = write_video ("a.avi", "I420", 0);
  g_autoptr (Rig) rig = rig_new (0, SCREEN (FILE_AT ("A"), "'Loop': false", ""), path);
  play (rig, 399);
  g_assert_true (rig_get (rig, "Player", "Playing"));
  play (rig, 1);
  g_assert_false (rig_get (rig, "Player", "Playing"));
  play (rig, 50);
  assert_shows (rig, 39);
  rig_set (rig, "Player", "Playing", "true");
  play (rig, 15);
  assert_shows (rig, 1);
}

#define TIMELINE(property, from, to)                                                               \
  "," OBJECT ("dio::TimelineComponent", "Show",                                                    \
              "'Tracks': [" OBJECT ("dio::Track", "Track",                                         \
                                    "'Resource': 'Player', 'Property': '" property "', 'Keys': ["  \
                                    "{'Time': 0.0, 'Value': " from ", 'Curve': 'Linear'}, "        \
                                    "{'Time': 2.0, 'Value': " to "}]") "]")

static void test_timeline (void) {
  g_autofree char *path = write_video ("a.avi", "I420", 0);
  g_autoptr (Rig) rig = rig_new (
      0, SCREEN (FILE_AT ("A"), "'Loop': true", TIMELINE ("Position", "3.0", "1.0")), path);
  dio_show_preview (rig->scene, rig_find (rig, "/E/Show"), 1.45, FALSE);
  assert_shows (rig, 15);
  dio_scene_end_preview (rig->scene);
  assert_shows (rig, 0);
  play (rig, 55);
  assert_shows (rig, 24);

  /* Without a track on its position, it is where it would be by then. */
  g_autoptr (Rig) free_running = rig_new (
      0, SCREEN (FILE_AT ("A"), "'Position': 1.0", TIMELINE ("Speed", "1.0", "1.0")), path);
  dio_show_preview (free_running->scene, rig_find (free_running, "/E/Show"), 1.45, FALSE);
  assert_shows (free_running, 24);
  dio_scene_end_preview (free_running->scene);
  assert_shows (free_running, 10);
}

/* Plays a fifth of a second, and gives the frequency of its second half; 0 for silence. */
static double hear (const Rig *rig) {
  enum {
    STEP = RATE / 100
  };
  float samples[2 * STEP], last = 0, peak = 0;
  guint rises = 0;
  for (guint step = 0; step < 20; step++) {
    dio_scene_step (rig->scene, 0.01);
    dio_sound_render (rig->scene, samples, STEP);
    for (guint i = 0; i < STEP; last = samples[2 * i++]) {
      rises += step >= 10 && last < 0.1F && samples[2 * i] >= 0.1F;
      peak = step >= 10 ? fmaxf (peak, samples[2 * i + 1]) : 0;
    }
  }
  assert_near (peak, rises > 0 ? 0.5 : 0, 0.05);
  return rises * 10.0;
}

static void test_sound (void) {
  if (dio_sound_get_backend () == NULL) {
    g_test_skip ("the sound module is not built");
    return;
  }
  g_autofree char *path = write_video ("a.avi", "I420", 0);
  g_autoptr (Rig) rig = rig_new (0, SCREEN (FILE_AT ("A"), "'Loop': true", SPEAKERS), path);
  dio_sound_capture (rig->scene, RATE);
  assert_near (hear (rig), 200, 15);
  rig_set (rig, "Player", "Position", "2.5");
  assert_near (hear (rig), 600, 15);
  rig_set (rig, "Player", "Speed", "0.5");
  assert_near (hear (rig), 300, 15);
  rig_set (rig, "Player", "Playing", "false");
  assert_near (hear (rig), 0, 1);
  rig_set (rig, "Player", "Playing", "true");
  rig_set (rig, "Player", "Speed", "1.0");
  rig_set (rig, "Player", "Position", "3.75");
  assert_near (hear (rig), 800, 15);
  assert_near (hear (rig), 200, 15);
  g_assert_cmpuint (rig_count_ports (rig), ==, 0);
  g_assert_cmpstr (rig->log->str, ==, "");
}

static char *list_problems (const Rig *rig) {
  g_autoptr (GPtrArray) problems = dio_scene_list_problems (rig->scene);
  return test_format_problems (problems, rig->document);
}

static void test_changing_file (void) {
  g_autofree char *path = write_video ("a.avi", "QQQQ", 0);
  g_autoptr (Rig) rig = rig_new (0, SCREEN (FILE_AT ("A"), "'Position': 0.5", ""), path);
  assert_contains (list_problems (rig), "cannot read the video “a.avi”: no GStreamer plugin for");
  assert_shows (rig, STAND_IN);

  g_free (write_video ("a.avi", "I420", 10));
  dio_scene_reload_file (rig->scene, path);
  assert_text (list_problems (rig), "");
  assert_shows (rig, 15);

  g_assert_true (g_file_set_contents (path, "RIFF....AVI and no more", -1, NULL));
  dio_scene_reload_file (rig->scene, path);
  assert_contains (list_problems (rig), "“a.avi”: it is damaged, or no video file");
  assert_shows (rig, STAND_IN);
}

/* The one process that this program has started, or 0. */
static pid_t find_child (void) {
  g_autoptr (GDir) processes = g_dir_open ("/proc", 0, NULL);
  g_autofree char *line = g_strdup_printf ("\nPPid:\t%d\n", getpid ());
  for (const char *name; (name = g_dir_read_name (processes)) != NULL;) {
    g_autofree char *path = g_build_filename ("/proc", name, "status", NULL), *status = NULL;
    if (g_file_get_contents (path, &status, NULL, NULL) && strstr (status, line) != NULL &&
        strstr (status, "diorama-video") != NULL)
      return (pid_t) g_ascii_strtoll (name, NULL, 10);
  }
  return 0;
}

static void test_helper (void) {
  g_autoptr (Rig) empty = rig_new (0, SCREEN ("", "'Loop': true", ""));
  play (empty, 1);
  see_number (empty);
  g_assert_cmpint (find_child (), ==, 0);

  g_autofree char *path = write_video ("a.avi", "I420", 0);
  Rig *rig = rig_new (0, SCREEN (FILE_AT ("A"), "'Loop': true", ""), path);
  const pid_t helper = find_child ();
  g_assert_cmpint (helper, >, 0);
  kill (helper, SIGKILL);
  play (rig, 75);
  assert_shows (rig, 7);
  rig_free (rig);
  g_assert_cmpint (find_child (), ==, 0);
}

int main (int argc, char **argv) {
  test_init (&argc, &argv);
  g_autoptr (GError) error = NULL;
  offscreen = dio_offscreen_new (argc > 1 ? DIO_GL_ES : DIO_GL_DESKTOP, &error);
  g_assert_no_error (error);
  g_test_add_func ("/video/colors", test_colors);
  g_test_add_func ("/video/clock", test_clock);
  g_test_add_func ("/video/end", test_end);
  g_test_add_func ("/video/timeline", test_timeline);
  g_test_add_func ("/video/sound", test_sound);
  g_test_add_func ("/video/changing-file", test_changing_file);
  g_test_add_func ("/video/helper", test_helper);
  const int status = g_test_run ();
  dio_offscreen_free (offscreen);
  return status;
}
