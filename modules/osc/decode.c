/* Packets to messages. liblo decodes a message; it only opens bundles inside its own server, which
 * cannot be held to loopback. */
#include "osc.h"

#include <lo/lo.h>
#include <string.h>

#define BUNDLE_HEAD_SIZE 16
#define MAX_BUNDLE_DEPTH 32
#define MAX_TEXT_LENGTH 90
#define MAX_ADDRESS_SIZE 1024

static void clear_received (gpointer data) {
  Received *received = data;
  g_free ((gpointer) received->message.address);
  g_free ((gpointer) received->message.types);
  g_free ((gpointer) received->message.arguments);
  g_free (received->text);
  g_byte_array_unref (received->packet);
  lo_message_free (received->decoded);
}

void osc_received_release (gpointer received) {
  g_rc_box_release_full (received, clear_received);
}

static guint32 read_word (const guint8 *at) {
  guint32 word;
  memcpy (&word, at, sizeof word);
  return GUINT32_FROM_BE (word);
}

/* With its padding; 0 if it does not end. `size` is a multiple of four. */
static gsize measure_string (const guint8 *at, gsize size) {
  const guint8 *end = memchr (at, '\0', size);
  return end != NULL ? (end - at) / 4 * 4 + 4 : 0;
}

/* liblo knows neither arrays nor colours, so it gets a copy in which brackets are left out and a
 * colour passes for a MIDI message. It also reads a blob's length before it checks that there is
 * one, so the copy ends in a spare integer. */
static lo_message deserialise (const char *types, const guint8 *arguments, gsize size) {
  g_autoptr (GString) copy = g_string_new_len ("/\0\0\0,", 5);
  int depth = 0;
  for (; *types != '\0' && depth >= 0; types++) {
    depth += (*types == '[') - (*types == ']');
    if (*types != '[' && *types != ']')
      g_string_append_c (copy, *types == 'r' ? 'm' : *types);
  }
  if (depth != 0)
    return NULL;
  g_string_append_c (copy, 'i');
  g_string_append_len (copy, "\0\0\0\0", 4 - copy->len % 4);
  g_string_append_len (copy, (const char *) arguments, size);
  g_string_append_len (copy, "\0\0\0\0", 4);
  return lo_message_deserialise (copy->str, copy->len, NULL);
}

static DioOscArgument convert (char type, const void *data) {
  DioOscArgument argument = { .type = type };
  /* Arguments are aligned to four bytes only. */
  lo_arg value = { 0 };
  if (strchr ("ifcmrbhdt", type) != NULL)
    memcpy (&value, data, strchr ("hdt", type) != NULL ? 8 : 4);
  switch (type) {
  case 'i':
  case 'c':
    argument.integer = value.i;
    break;
  case 'h':
    argument.integer = value.h;
    break;
  case 'f':
    argument.number = value.f;
    break;
  case 'd':
    argument.number = value.d;
    break;
  case 't':
    argument.time = (guint64) value.t.sec << 32 | value.t.frac;
    break;
  case 's':
  case 'S':
    argument.text = data;
    break;
  case 'm':
  case 'r':
    memcpy (argument.bytes, value.m, sizeof argument.bytes);
    break;
  case 'b':
    argument.blob.size = (guint32) value.i;
    argument.blob.data = (const guint8 *) data + 4;
    break;
  default:
    break;
  }
  return argument;
}

static void append_text (GString *text, const DioOscArgument *argument) {
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  const guint8 *bytes = argument->bytes;
  switch (argument->type) {
  case 'i':
  case 'h':
    g_string_append_printf (text, "%" G_GINT64_FORMAT, argument->integer);
    break;
  case 'f':
  case 'd':
    g_string_append (text, g_ascii_formatd (digits, sizeof digits, "%.6g", argument->number));
    break;
  case 'c':
    g_string_append_printf (text, "'%c'", argument->integer != 0 ? (char) argument->integer : ' ');
    break;
  case 's':
  case 'S':
    g_string_append_printf (text, "\"%.*s\"", MAX_TEXT_LENGTH, argument->text);
    break;
  case 't':
    g_string_append_printf (text, "%08x.%08x", (guint32) (argument->time >> 32),
                            (guint32) argument->time);
    break;
  case 'm':
  case 'r':
    g_string_append_printf (text, "%s%02x%02x%02x%02x",
                            argument->type == 'r' ? "#" : "midi:", bytes[0], bytes[1], bytes[2],
                            bytes[3]);
    break;
  case 'b':
    g_string_append_printf (text, "blob:%" G_GSIZE_FORMAT, argument->blob.size);
    break;
  default:
    g_string_append (text, argument->type == 'T'   ? "true"
                           : argument->type == 'F' ? "false"
                           : argument->type == 'N' ? "nil"
                                                   : "infinity");
  }
}

static void add_value (Received *received, double value) {
  if (received->n_values < DIO_MAX_SIGNAL_VALUES)
    received->values[received->n_values++] = value;
}

static void summarize (Received *received) {
  g_autoptr (GString) text = g_string_new (NULL);
  for (guint i = 0; i < received->message.n_arguments; i++) {
    const DioOscArgument *argument = &received->message.arguments[i];
    double number;
    if (dio_osc_argument_get_number (argument, &number))
      add_value (received, number);
    for (guint channel = 0; argument->type == 'r' && channel < 4; channel++)
      add_value (received, argument->bytes[channel] / 255.0);
    if (text->len < MAX_TEXT_LENGTH)
      append_text (g_string_append (text, i > 0 ? " " : ""), argument);
  }
  for (char *at = text->str; *at != '\0'; at++)
    if (g_ascii_iscntrl (*at))
      *at = ' ';
  received->text = g_utf8_make_valid (text->str, -1);
}

static gboolean is_address (const char *text) {
  for (const char *at = text; *at != '\0'; at++)
    if (g_ascii_iscntrl (*at))
      return FALSE;
  return *text == '/' && g_utf8_validate (text, -1, NULL);
}

/* Only a bundle can carry a time. */
static GByteArray *pack (const guint8 *at, gsize size, guint64 time) {
  GByteArray *packet = g_byte_array_new ();
  if (time != DIO_OSC_IMMEDIATELY) {
    const guint32 words[] = { GUINT32_TO_BE (time >> 32), GUINT32_TO_BE (time),
                              GUINT32_TO_BE (size) };
    g_byte_array_append (packet, (const guint8 *) "#bundle", 8);
    g_byte_array_append (packet, (const guint8 *) words, sizeof words);
  }
  return g_byte_array_append (packet, at, size);
}

static gboolean decode_message (GPtrArray *messages, const guint8 *at, gsize size, guint64 time) {
  const gsize address_size = measure_string (at, size);
  if (address_size == 0 || address_size > MAX_ADDRESS_SIZE || !is_address ((const char *) at))
    return FALSE;
  /* Old senders leave the type tags out of a message without arguments. */
  const gsize types_size = measure_string (at + address_size, size - address_size);
  const char *types = types_size > 0 ? (const char *) at + address_size : ",";
  if (*types++ != ',' || (types_size == 0 && size > address_size))
    return FALSE;
  const gsize head_size = address_size + types_size;
  lo_message decoded = deserialise (types, at + head_size, size - head_size);
  if (decoded == NULL)
    return FALSE;

  const guint n_arguments = lo_message_get_argc (decoded) - 1;
  lo_arg **values = lo_message_get_argv (decoded);
  DioOscArgument *arguments = g_new (DioOscArgument, n_arguments);
  const char *type = types;
  for (guint i = 0; i < n_arguments; i++) {
    type += strspn (type, "[]");
    arguments[i] = convert (*type++, values[i]);
  }
  Received *received = g_rc_box_new (Received);
  *received = (Received){
    .message = { g_strdup ((const char *) at), n_arguments, arguments, g_strdup (types), time },
    .size = sizeof (Received) + 2 * size + n_arguments * (sizeof *arguments + sizeof *values),
    .packet = pack (at, size, time),
    .decoded = decoded,
  };
  summarize (received);
  g_ptr_array_add (messages, received);
  return TRUE;
}

static gboolean decode (GPtrArray *messages, const guint8 *at, gsize size, guint64 time,
                        guint depth) {
  if (size == 0 || size % 4 != 0)
    return FALSE;
  if (*at != '#')
    return decode_message (messages, at, size, time);
  if (size < BUNDLE_HEAD_SIZE || memcmp (at, "#bundle", 8) != 0 || depth == MAX_BUNDLE_DEPTH)
    return FALSE;
  time = (guint64) read_word (at + 8) << 32 | read_word (at + 12);
  for (gsize offset = BUNDLE_HEAD_SIZE; offset < size;) {
    const guint32 length = read_word (at + offset);
    offset += 4;
    if (length > size - offset || !decode (messages, at + offset, length, time, depth + 1))
      return FALSE;
    offset += length;
  }
  return TRUE;
}

GPtrArray *osc_decode (const guint8 *packet, gsize size) {
  g_autoptr (GPtrArray) messages = g_ptr_array_new_with_free_func (osc_received_release);
  return decode (messages, packet, size, DIO_OSC_IMMEDIATELY, 0) ? g_steal_pointer (&messages)
                                                                 : NULL;
}
