#include "tool/run.h"

void dio_play_options_parse (DioPlayOptions *run) {
  if (run->frames_text != NULL &&
      !g_ascii_string_to_unsigned (run->frames_text, 10, 0, G_MAXUINT32, &run->frames, NULL))
    dio_tool_refuse_call (_ ("--frames needs a whole number from 0, not “%s”"), run->frames_text);
  if (run->devices && run->frames_text == NULL)
    dio_tool_refuse_call (_ ("--devices needs --frames"));
  char *end = NULL;
  run->seconds = run->seconds_text != NULL ? g_ascii_strtod (run->seconds_text, &end) : 1.0 / 60;
  if (end != NULL && end != run->seconds_text && *end == '/')
    run->seconds /= g_ascii_strtod (end + 1, &end);
  if (end != NULL &&
      (end == run->seconds_text || *end != '\0' || !isfinite (run->seconds) || run->seconds < 0))
    dio_tool_refuse_call (_ ("--dt needs seconds such as 0.02, not “%s”"), run->seconds_text);
  g_autoptr (GError) error = NULL;
  run->input =
      run->input_path != NULL ? dio_recording_open (run->input_path, &error) : dio_recording_new ();
  if (error != NULL) {
    dio_tool_print_error (error->message);
    exit (DIO_EXIT_BAD_INPUT);
  }
  if (run->frames_text == NULL)
    run->frames = dio_recording_get_n_frames (run->input);
}

static void sleep_until (gint64 start, double seconds) {
  const double left = seconds * G_USEC_PER_SEC - (double) (g_get_monotonic_time () - start);
  if (left > 0)
    g_usleep ((gulong) MIN (left, G_MAXUINT32));
}

static void start_scene (const DioPlayOptions *run, DioScene *scene) {
  dio_scene_set_permissions (scene, run->devices ? DIO_ALLOW_DEVICES : 0);
  if (run->observer.enter != NULL)
    run->observer.enter (scene, run->observer.user_data);
  if (run->frames_text != NULL || run->input_path != NULL)
    dio_scene_start (scene);
}

static void change_scene (const DioPlayOptions *run, DioScene **scene) {
  g_autoptr (GPtrArray) problems = NULL;
  DioScene *next = dio_scene_load_next (*scene, NULL, &problems);
  if (next == NULL)
    return;
  dio_tool_print_problems (problems, dio_scene_get_document (next));
  dio_scene_free (*scene);
  *scene = next;
  start_scene (run, next);
}

void dio_play_options_play (const DioPlayOptions *run, DioScene **scene) {
  start_scene (run, *scene);
  const gint64 start = g_get_monotonic_time ();
  double played = 0;
  for (guint64 frame = 1; frame <= run->frames; frame++) {
    const double seconds = run->seconds_text != NULL
                               ? run->seconds
                               : dio_recording_get_seconds (run->input, frame, run->seconds);
    played += seconds;
    if (run->devices)
      sleep_until (start, played);
    dio_recording_send (run->input, frame, *scene);
    dio_scene_step (*scene, seconds);
    change_scene (run, scene);
    if (run->observer.stepped != NULL &&
        !run->observer.stepped (*scene, frame, seconds, run->observer.user_data))
      return;
  }
}

void dio_play_options_clear (DioPlayOptions *run) {
  g_free (run->frames_text);
  g_free (run->seconds_text);
  g_free (run->input_path);
  g_clear_pointer (&run->input, dio_recording_unref);
}
