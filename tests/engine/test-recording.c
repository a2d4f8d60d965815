/* Recorded input: its text, its errors, and replaying it. */
#include "support.h"

#define HEADING "# Diorama input: a frame, and what happens in it\n"
#define EVERY_KIND                                                                                 \
  "1 dt 1/60\n1 resize 640 480\n1 key-down w\n2 dt 0.016701\n2 key-down Left\n2 key-down ä\n"     \
  "2 key-up numbersign\n2 key-up 0x6c3\n2 key-up ж\n4 pointer-move 10.25 -3\n"                    \
  "4 pointer-down right 10.25 -3\n4 message [\"Desk\", \"/a #\\n\", 0.1, \"inf\"]\n"               \
  "5 pointer-up 8 0.1 2\n5 scroll 0 -1\n7 end\n"

static DioRecording *read_text (const char *text, gssize length, GError **error) {
  g_autoptr (GBytes) bytes = g_bytes_new (text, length < 0 ? strlen (text) : (gsize) length);
  return dio_recording_read (bytes, "in.txt", error);
}

static void assert_reads_as (const char *text, gssize length, const char *expected) {
  g_autoptr (GError) error = NULL;
  g_autoptr (DioRecording) recording = read_text (text, length, &error);
  g_assert_no_error (error);
  assert_text (dio_recording_to_text (recording), expected);
}

static void test_replay_and_record (void) {
  g_autoptr (DioDocument) document = dio_document_new ();
  g_autoptr (DioScene) scene = dio_scene_new (document, NULL);
  g_autoptr (DioRecording) replayed = read_text (EVERY_KIND, -1, NULL);
  g_autoptr (DioRecording) recorded = dio_recording_new ();
  for (guint64 frame = 1; frame <= dio_recording_get_n_frames (replayed); frame++) {
    const double seconds = dio_recording_get_seconds (replayed, frame, 9);
    dio_recording_send (replayed, frame, scene);
    dio_scene_step (scene, seconds);
    g_assert_true (dio_recording_add_frame (recorded, scene, seconds));
    g_assert_cmpint (dio_scene_is_key_down (scene, 0xff51), ==, frame >= 2);
  }
  g_assert_cmpfloat_with_epsilon (dio_scene_get_time (scene), 1.0 / 60 + 6 * 0.016701, 1e-12);
  g_assert_cmpfloat (dio_scene_get_aspect (scene), ==, 640.0F / 480);

  g_autofree char *path = g_build_filename (test_get_folder (), "input.txt", NULL);
  g_assert_true (dio_recording_save (recorded, path, NULL));
  g_autoptr (DioRecording) saved = dio_recording_open (path, NULL);
  assert_text (dio_recording_to_text (saved), HEADING EVERY_KIND);
}

static void say_frame (DioScene *scene, const DioSpan *span, double seconds) {
  const double time = dio_scene_get_time (scene) * seconds;
  dio_scene_publish (scene, span->instances[0], "/time", &time, 1, NULL);
}

/* The live source would say something else in frames of another length. */
static void test_messages (void) {
  g_assert_nonnull (dio_type_register (
      &(DioType){ "test::Desk", DIO_SIGNAL_SOURCE_TYPE_NAME, .early_update = say_frame }, NULL));
  g_autoptr (DioDocument) document = test_read ("{'Type': 'test::Desk', 'mID': 'Desk'}");
  g_autoptr (DioRecording) recording = dio_recording_new ();
  for (guint is_replay = 0; is_replay < 2; is_replay++) {
    g_autoptr (DioScene) scene = dio_scene_new (document, NULL);
    const DioSignal *signal = dio_scene_watch (
        scene, dio_scene_find_resource (scene, test_find (document, "Desk")), "/time");
    for (guint frame = 1; frame <= 3; frame++) {
      if (is_replay)
        dio_recording_send (recording, frame, scene);
      dio_scene_step (scene, 1 + is_replay);
      g_assert_true (is_replay || dio_recording_add_frame (recording, scene, 1));
      g_assert_cmpuint (signal->count, ==, frame);
      g_assert_cmpfloat (signal->values[0], ==, frame);
    }
  }
}

static void test_written_by_hand (void) {
  const char *const expected = HEADING "1 key-down w\n30 key-up space\n30 end\n";
  assert_reads_as ("\xef\xbb\xbf# caf\xe9\r\n\r\n 0\tKEY-DOWN  W # go\r\n30\xc2\xa0key-up Space",
                   -1, expected);
  gsize length = 0;
  g_autofree char *wide =
      g_convert ("1 key-down w\r30 key-up space\r", -1, "UTF-16", "UTF-8", NULL, &length, NULL);
  assert_reads_as (wide, (gssize) length, expected);
  assert_reads_as ("", 0, HEADING "0 end\n");
}

static void test_errors (void) {
  static const char *const cases[][2] = {
    { "key-down w", "1:1: error: expected the number of a frame" },
    { "{\"Objects\": []}", "1:1: error: this is JSON" },
    { "5 end\r\n4 end", "2:1: error: frame 4 comes after frame 5" },
    { "1 press w", "1:3: error: expected key-down, key-up" },
    { "1 key-down Banana", "1:12: error: expected a key such as w, space, Left or 0xff51, not “B" },
    { "1 key-down # no", "before the end of the line" },
    { "1 key-down ä x", "1:14: error: expected the end of the line, not “x”" },
    { "1 pointer-down 0 1 1", "1:16: error: expected a button" },
    { "1 pointer-move 80,5 1", "1:16: error: expected a number such as 80.5, not “80,5”" },
    { "1 scroll 0 nan", "1:12: error: expected a number" },
    { "1 resize 0 100", "1:10: error: expected a size" },
    { "1 message [\"Desk\", 1]", "1:11: error: expected a source, a name and numbers" },
    { "1 dt 1/0", "1:6: error: expected seconds" },
    { "1 dt -1", "1:6: error: expected seconds" },
    { "1 xääääääääääääääääääääääääääääääääääääääääää", "äää…”" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GError) error = NULL;
    g_assert_null (read_text (cases[i][0], -1, &error));
    g_assert_true (g_str_has_prefix (error->message, "in.txt:"));
    assert_contains (g_strdup (error->message), cases[i][1]);
  }
  g_autoptr (GError) error = NULL;
  g_assert_null (dio_recording_open (test_get_folder (), &error));
  g_assert_error (error, DIO_ERROR, DIO_ERROR_IO);
}

int main (int argc, char **argv) {
  test_init (&argc, &argv);
  g_test_add_func ("/recording/replay-and-record", test_replay_and_record);
  g_test_add_func ("/recording/messages", test_messages);
  g_test_add_func ("/recording/written-by-hand", test_written_by_hand);
  g_test_add_func ("/recording/errors", test_errors);
  return g_test_run ();
}
