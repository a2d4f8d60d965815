/* Messages to packets. */
#include "osc.h"

#include <lo/lo.h>

static gboolean add_blob (lo_message message, const DioOscArgument *argument) {
  /* liblo makes no empty blob, which is spelled as the integer 0. */
  if (argument->blob.size == 0)
    return lo_message_add_int32 (message, 0) == 0;
  lo_blob blob = argument->blob.size <= MAX_PACKET_SIZE
                     ? lo_blob_new (argument->blob.size, argument->blob.data)
                     : NULL;
  if (blob == NULL)
    return FALSE;
  const int status = lo_message_add_blob (message, blob);
  lo_blob_free (blob);
  return status == 0;
}

static gboolean add (lo_message message, DioOscArgument argument) {
  switch (argument.type) {
  case 'i':
  case 'c':
    return lo_message_add_int32 (message, (gint32) argument.integer) == 0;
  case 'h':
    return lo_message_add_int64 (message, argument.integer) == 0;
  case 'f':
    return lo_message_add_float (message, (float) argument.number) == 0;
  case 'd':
    return lo_message_add_double (message, argument.number) == 0;
  case 's':
  case 'S':
    return argument.text != NULL && lo_message_add_string (message, argument.text) == 0;
  case 't':
    return lo_message_add_timetag (
               message, (lo_timetag){ argument.time >> 32, (guint32) argument.time }) == 0;
  case 'm':
  case 'r':
    return lo_message_add_midi (message, argument.bytes) == 0;
  case 'b':
    return add_blob (message, &argument);
  case 'T':
  case 'F':
  case 'N':
  case 'I':
    return lo_message_add_nil (message) == 0;
  default:
    return FALSE;
  }
}

/* Types that are laid out alike are added as one of them, and get their own tags afterwards. That
 * also serves colours, which liblo does not know. */
static gboolean append_message (GByteArray *packet, const DioOscMessage *message,
                                gboolean with_size) {
  if (message->address == NULL || *message->address != '/')
    return FALSE;
  lo_message built = lo_message_new ();
  gboolean valid = TRUE;
  for (guint i = 0; i < message->n_arguments && valid; i++)
    valid = add (built, message->arguments[i]);
  if (valid) {
    const gsize size = lo_message_length (built, message->address);
    const guint32 word = GUINT32_TO_BE (size);
    g_byte_array_append (packet, (const guint8 *) &word, with_size ? sizeof word : 0);
    g_byte_array_set_size (packet, packet->len + size);
    char *text = (char *) packet->data + packet->len - size;
    lo_message_serialise (built, message->address, text, NULL);
    char *types = text + lo_strsize (message->address) + 1;
    for (guint i = 0; i < message->n_arguments; i++)
      types[i] = message->arguments[i].type;
  }
  lo_message_free (built);
  return valid;
}

GByteArray *osc_encode (const DioOscMessage *messages, guint length, GError **error) {
  static const guint8 bundle_head[16] = { '#', 'b', 'u', 'n', 'd', 'l', 'e', [15] = 1 };
  g_autoptr (GByteArray) packet = g_byte_array_new ();
  if (length != 1)
    g_byte_array_append (packet, bundle_head, sizeof bundle_head);
  for (guint i = 0; i < length; i++) {
    if (!append_message (packet, &messages[i], length != 1)) {
      g_set_error_literal (error, DIO_ERROR, DIO_ERROR_INVALID,
                           _ ("an OSC message needs an address that starts with “/”, and "
                              "arguments that fit their types"));
      return NULL;
    }
    if (packet->len > MAX_PACKET_SIZE) {
      g_set_error (error, DIO_ERROR, DIO_ERROR_LIMIT, _ ("an OSC packet may have %d bytes"),
                   MAX_PACKET_SIZE);
      return NULL;
    }
  }
  return g_steal_pointer (&packet);
}
