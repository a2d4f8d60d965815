/* Reads and writes a recording as text. */
#include "scene/keys.h"
#include "signals/recording-private.h"
#include "signals/signals.h"
#include "types/paths-internal.h"
#include "types/text-file-private.h"
#include "types/value.h"

#include <errno.h>
#include <float.h>
#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <stdio.h>

#define MAX_FILE_MEBIBYTES 100
#define MAX_WORD 40 /* Bytes. */
#define LONGEST_STEP 3600

static const char *const verbs[] = {
  [DIO_INPUT_KEY_DOWN] = "key-down",
  [DIO_INPUT_KEY_UP] = "key-up",
  [DIO_INPUT_POINTER_DOWN] = "pointer-down",
  [DIO_INPUT_POINTER_UP] = "pointer-up",
  [DIO_INPUT_POINTER_MOVE] = "pointer-move",
  [DIO_INPUT_SCROLL] = "scroll",
  [DIO_INPUT_RESIZE] = "resize",
};
static const char *const buttons[] = { "", "left", "middle", "right" };

static gboolean has_key (DioInputKind kind) {
  return kind == DIO_INPUT_KEY_DOWN || kind == DIO_INPUT_KEY_UP;
}

static gboolean has_button (DioInputKind kind) {
  return kind == DIO_INPUT_POINTER_DOWN || kind == DIO_INPUT_POINTER_UP;
}

typedef struct {
  const char *name;
  DioRecording *recording;
  const char *line_start, *at, *end;
  guint line;
  const char *word_start;
  char word[MAX_WORD + sizeof "…"]; /* Empty at the end of a line. */
  GError **error;
} Reader;

/* Takes `cause`. */
static gboolean refuse (const Reader *reader, char *cause) {
  g_set_error (reader->error, DIO_ERROR, DIO_ERROR_SYNTAX, "%s:%u:%ld: error: %s", reader->name,
               reader->line, g_utf8_pointer_to_offset (reader->line_start, reader->word_start) + 1,
               cause);
  g_free (cause);
  return FALSE;
}

static gboolean expected (const Reader *reader, const char *wanted) {
  if (*reader->word == '\0')
    /* Translators: %s is such as "a number". */
    return refuse (reader, g_strdup_printf (_ ("expected %s before the end of the line"), wanted));
  /* Translators: the first %s is such as "a number". */
  return refuse (reader, g_strdup_printf (_ ("expected %s, not “%s”"), wanted, reader->word));
}

static gboolean is_at_line_end (const Reader *reader) {
  return reader->at == reader->end || *reader->at == '\n' || *reader->at == '\r';
}

static gboolean is_at_space (const Reader *reader) {
  return !is_at_line_end (reader) && g_unichar_isspace (g_utf8_get_char (reader->at));
}

static const char *read_word (Reader *reader) {
  while (is_at_space (reader))
    reader->at = g_utf8_next_char (reader->at);
  reader->word_start = reader->at;
  const gboolean is_comment = !is_at_line_end (reader) && *reader->at == '#';
  gsize length = 0;
  while (!is_at_line_end (reader) && (is_comment || !is_at_space (reader))) {
    reader->at = g_utf8_next_char (reader->at);
    if (!is_comment && reader->at - reader->word_start <= MAX_WORD)
      length = reader->at - reader->word_start;
  }
  memcpy (reader->word, reader->word_start, length);
  g_strlcpy (reader->word + length,
             !is_comment && reader->word_start + length < reader->at ? "…" : "", sizeof "…");
  return reader->word;
}

static gboolean read_coordinate (Reader *reader, gboolean is_size, float *coordinate) {
  char *end = NULL;
  const double number = g_ascii_strtod (read_word (reader), &end);
  if (end == reader->word || *end != '\0' || !(fabs (number) <= FLT_MAX))
    return expected (reader, _ ("a number such as 80.5"));
  *coordinate = (float) number;
  return !is_size || number >= 1 || expected (reader, _ ("a size of at least 1 pixel"));
}

static gboolean read_button (Reader *reader, guint32 *button) {
  guint64 number = 0;
  g_ascii_string_to_unsigned (read_word (reader), 10, 1, G_MAXUINT32, &number, NULL);
  for (guint i = 1; i < G_N_ELEMENTS (buttons); i++)
    if (g_ascii_strcasecmp (reader->word, buttons[i]) == 0)
      number = i;
  *button = number;
  return number != 0 || expected (reader, _ ("a button: left, middle, right or a number"));
}

static gboolean read_event (Reader *reader, guint64 frame, DioInputKind kind) {
  DioInputEvent event = { .kind = kind };
  if (has_key (kind)) {
    event.code = dio_key_from_name (read_word (reader));
    if (event.code == 0)
      return expected (reader, _ ("a key such as w, space, Left or 0xff51"));
  } else if ((has_button (kind) && !read_button (reader, &event.code)) ||
             !read_coordinate (reader, kind == DIO_INPUT_RESIZE, &event.x) ||
             !read_coordinate (reader, kind == DIO_INPUT_RESIZE, &event.y)) {
    return FALSE;
  }
  g_array_append_vals (reader->recording->events, &(DioRecordedEvent){ frame, event }, 1);
  return TRUE;
}

static gboolean read_step (Reader *reader, guint64 frame) {
  char *end = NULL;
  double seconds = g_ascii_strtod (read_word (reader), &end);
  if (end != reader->word && *end == '/')
    seconds /= g_ascii_strtod (end + 1, &end);
  if (end == reader->word || *end != '\0' || !(seconds >= 0 && seconds <= LONGEST_STEP))
    return expected (reader, _ ("seconds from 0 to 3600, such as 0.02 or 1/60"));
  g_array_append_vals (reader->recording->steps, &(DioRecordedStep){ frame, seconds }, 1);
  return TRUE;
}

static gboolean is_hex (const char *text) {
  const gsize length = text != NULL ? strlen (text) : 0;
  return length > 0 && length % 2 == 0 && strspn (text, "0123456789abcdefABCDEF") == length;
}

/* The rest of the line is JSON, since a name may hold anything. */
static gboolean read_message (Reader *reader, guint64 frame, gboolean is_packet) {
  read_word (reader);
  while (!is_at_line_end (reader))
    reader->at++;
  g_autofree char *json = g_strndup (reader->word_start, reader->at - reader->word_start);
  g_autoptr (DioValue) items = dio_value_parse (json, NULL);
  const char *names[2] = { NULL };
  double values[DIO_MAX_SIGNAL_VALUES];
  guint length = 0;
  gboolean fits = items != NULL && dio_value_get_kind (items) == DIO_VALUE_ARRAY &&
                  dio_value_get_length (items) <= G_N_ELEMENTS (names) + G_N_ELEMENTS (values);
  DIO_VALUE_FOREACH (item, fits ? items : NULL) {
    const char *text = dio_value_get_string (item);
    char *end = NULL;
    if (length < G_N_ELEMENTS (names))
      names[length] = text;
    else
      values[length - 2] = text != NULL ? g_ascii_strtod (text, &end) : dio_value_get_number (item);
    fits &= length < G_N_ELEMENTS (names) || dio_value_get_kind (item) == DIO_VALUE_NUMBER ||
            (text != NULL && end != text && *end == '\0');
    length++;
  }
  if (is_packet && (!fits || length != 2 || names[0] == NULL || !is_hex (names[1])))
    return expected (reader, _ ("a source and bytes in hex, such as [\"Keys\", \"903c7f\"]"));
  if (!fits || names[0] == NULL || names[1] == NULL)
    return expected (reader,
                     _ ("a source, a name and numbers, such as [\"Osc\", \"/fader\", 0.5]"));
  dio_recorded_messages_add (
      reader->recording->messages, frame,
      &(DioRecordedMessage){ 0, names[0], names[1], length - 2, values, is_packet });
  return TRUE;
}

static gboolean read_action (Reader *reader, guint64 frame) {
  const char *verb = read_word (reader);
  for (guint kind = 0; kind < G_N_ELEMENTS (verbs); kind++)
    if (g_ascii_strcasecmp (verb, verbs[kind]) == 0)
      return read_event (reader, frame, kind);
  if (g_ascii_strcasecmp (verb, "dt") == 0)
    return read_step (reader, frame);
  if (g_ascii_strcasecmp (verb, "message") == 0)
    return read_message (reader, frame, FALSE);
  if (g_ascii_strcasecmp (verb, "packet") == 0)
    return read_message (reader, frame, TRUE);
  return g_ascii_strcasecmp (verb, "end") == 0 ||
         expected (reader, _ ("key-down, key-up, pointer-down, pointer-up, pointer-move, scroll, "
                              "resize, message, packet, dt or end"));
}

static gboolean read_line (Reader *reader) {
  DioRecording *recording = reader->recording;
  guint64 frame = 0;
  if (*read_word (reader) == '\0')
    return TRUE;
  if (*reader->word == '{' || *reader->word == '[')
    return refuse (reader, g_strdup (_ ("this is JSON; recorded input has lines such as “30 "
                                        "key-down w”")));
  if (!g_ascii_string_to_unsigned (reader->word, 10, 0, G_MAXUINT32, &frame, NULL))
    return expected (reader, _ ("the number of a frame, as in “30 key-down w”"));
  if (frame < recording->n_frames)
    return refuse (reader, g_strdup_printf (_ ("frame %u comes after frame %u; lines go in the "
                                               "order of their frames"),
                                            (guint) frame, (guint) recording->n_frames));
  if (recording->events->len + recording->steps->len + recording->messages->len >
      DIO_MAX_RECORDING_LINES)
    return refuse (reader, g_strdup_printf (_ ("recorded input may have at most %u lines"),
                                            DIO_MAX_RECORDING_LINES));
  recording->n_frames = frame;
  /* What happens before the first frame arrives in it. */
  return read_action (reader, MAX (frame, 1)) &&
         (*read_word (reader) == '\0' || expected (reader, _ ("the end of the line")));
}

static gboolean read_lines (Reader *reader) {
  for (reader->line = 1; reader->at < reader->end; reader->line++) {
    reader->line_start = reader->at;
    if (!read_line (reader))
      return FALSE;
    const gboolean is_pair = reader->end - reader->at >= 2 && memcmp (reader->at, "\r\n", 2) == 0;
    reader->at = MIN (reader->at + 1 + is_pair, reader->end);
  }
  return TRUE;
}

static gpointer refuse_file (const char *name, DioError code, const char *cause, GError **error) {
  return dio_fail_null (error, code, "%s:1:1: error: %s", name, cause);
}

DioRecording *dio_recording_read (GBytes *text, const char *name, GError **error) {
  gsize length = 0;
  g_autoptr (GBytes) utf8 = dio_text_decode (text, NULL, NULL, NULL);
  const char *bytes = utf8 != NULL ? g_bytes_get_data (utf8, &length) : NULL;
  if (utf8 == NULL || (length > 0 && memchr (bytes, '\0', length) != NULL))
    return refuse_file (name, DIO_ERROR_SYNTAX, _ ("this is not text in UTF-8 or UTF-16"), error);
  /* A comment may be in any encoding. */
  g_autofree char *valid = g_utf8_make_valid (length > 0 ? bytes : "", (gssize) length);
  g_autoptr (DioRecording) recording = dio_recording_new ();
  Reader reader = {
    .name = name, .recording = recording, .at = valid, .end = valid + strlen (valid), .error = error
  };
  return read_lines (&reader) ? g_steal_pointer (&recording) : NULL;
}

/* Piece by piece, so that a pipe can be read too, and a large file is refused early. */
DioRecording *dio_recording_open (const char *path, GError **error) {
  g_autofree char *name = g_filename_display_name (path);
  FILE *file = fopen (path, "rbe");
  if (file == NULL)
    return refuse_file (name, DIO_ERROR_IO, g_strerror (errno), error);
  const gsize limit = (gsize) MAX_FILE_MEBIBYTES << 20;
  g_autoptr (GBytes) bytes = dio_stream_read (file, limit);
  const int failure = errno;
  fclose (file);
  if (bytes == NULL && failure != EFBIG)
    return refuse_file (name, DIO_ERROR_IO, g_strerror (failure), error);
  if (bytes == NULL) {
    g_autofree char *cause =
        g_strdup_printf (_ ("recorded input may have at most %u MiB"), MAX_FILE_MEBIBYTES);
    return refuse_file (name, DIO_ERROR_LIMIT, cause, error);
  }
  return dio_recording_read (bytes, name, error);
}

/* Takes `value`, whose spelling reads back exactly. */
static void write_number (GString *text, DioValue *value) {
  g_autofree char *digits = dio_value_to_json (value);
  g_string_append_c (text, ' ');
  g_string_append_len (text, digits,
                       (gssize) strlen (digits) - (g_str_has_suffix (digits, ".0") ? 2 : 0));
  dio_value_free (value);
}

static void write_step (GString *text, const DioRecordedStep *step) {
  g_string_append_printf (text, "%" G_GUINT64_FORMAT " dt", step->frame);
  if (step->seconds == 1.0 / 60)
    g_string_append (text, " 1/60");
  else
    write_number (text, dio_value_new_double (step->seconds));
  g_string_append_c (text, '\n');
}

static void write_event (GString *text, const DioRecordedEvent *recorded) {
  const DioInputEvent *event = &recorded->event;
  g_string_append_printf (text, "%" G_GUINT64_FORMAT " %s", recorded->frame, verbs[event->kind]);
  if (has_key (event->kind)) {
    g_autofree char *key = dio_key_get_name (event->code);
    g_string_append_printf (text, " %s\n", key);
    return;
  }
  if (has_button (event->kind) && event->code > 0 && event->code < G_N_ELEMENTS (buttons))
    g_string_append_printf (text, " %s", buttons[event->code]);
  else if (has_button (event->kind))
    g_string_append_printf (text, " %u", event->code);
  write_number (text, dio_value_new_float (event->x));
  write_number (text, dio_value_new_float (event->y));
  g_string_append_c (text, '\n');
}

static void write_message (GString *text, const DioRecordedMessage *message) {
  g_autoptr (DioValue) items = dio_value_new_array ();
  dio_value_append (items, dio_value_new_string (message->source));
  dio_value_append (items, dio_value_new_string (message->name));
  for (guint i = 0; i < message->n_values; i++) {
    /* JSON has no number for "nan" or "inf". */
    char spelling[G_ASCII_DTOSTR_BUF_SIZE];
    const double value = message->values[i];
    dio_value_append (items, isfinite (value) ? dio_value_new_double (value)
                                              : dio_value_new_string (g_ascii_dtostr (
                                                    spelling, sizeof spelling, value)));
  }
  g_autofree char *json = dio_value_to_json (items);
  g_string_append_printf (text, "%" G_GUINT64_FORMAT " %s %s\n", message->frame,
                          message->is_packet ? "packet" : "message", json);
}

char *dio_recording_to_text (const DioRecording *recording) {
  GString *text = g_string_new ("# Diorama input: a frame, and what happens in it\n");
  GArray *steps = recording->steps, *events = recording->events, *messages = recording->messages;
  for (guint step = 0, event = 0, message = 0;
       step < steps->len || event < events->len || message < messages->len;) {
    const guint64 event_frame = dio_recorded_get_frame (events, event);
    const guint64 message_frame = dio_recorded_get_frame (messages, message);
    if (dio_recorded_get_frame (steps, step) <= MIN (event_frame, message_frame))
      write_step (text, &g_array_index (steps, DioRecordedStep, step++));
    else if (event_frame <= message_frame)
      write_event (text, &g_array_index (events, DioRecordedEvent, event++));
    else
      write_message (text, &g_array_index (messages, DioRecordedMessage, message++));
  }
  g_string_append_printf (text, "%" G_GUINT64_FORMAT " end\n", recording->n_frames);
  return g_string_free (text, FALSE);
}

gboolean dio_recording_save (const DioRecording *recording, const char *path, GError **error) {
  g_autofree char *text = dio_recording_to_text (recording);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  return g_file_replace_contents (file, text, strlen (text), NULL, FALSE, G_FILE_CREATE_NONE, NULL,
                                  NULL, error);
}
