/* What the files of the OSC module share. */
#pragma once

#include "../states.h"
#include "diorama-osc.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>

/* The most that a UDP datagram holds over IPv4. */
#define MAX_PACKET_SIZE 65507

/* A message as it arrived, with what bindings and the monitor take from it. Reference counted. */
typedef struct {
  DioOscMessage message;
  gsize size;
  guint n_values;
  double values[DIO_MAX_SIGNAL_VALUES];
  char *text;
  GByteArray *packet; /* Of this message alone, for a recording. */
  gpointer decoded;   /* liblo's, which the arguments point into. */
} Received;

/* decode.c: the packet's messages in an array that owns them, or NULL if any part is malformed. */
GPtrArray *osc_decode (const guint8 *packet, gsize size);
void osc_received_release (gpointer received);

/* encode.c: the caller owns the packet. */
GByteArray *osc_encode (const DioOscMessage *messages, guint length, GError **error);

/* receiver.c: this frame's Received of all receivers. The caller frees the array alone. */
GPtrArray *osc_list_arrivals (const DioScene *scene);

extern const DioType osc_receiver_type, osc_input_type, osc_sender_type, osc_output_type;

/* Not RANGED, since NAP opens a file with any number here. */
#define OSC_PORT_PROPERTY(Struct, help, number)                                                    \
  {                                                                                                \
    .name = "Port", .label = N_ ("Port"), .blurb = help, .kind = DIO_KIND_INT,                     \
    .initial = { number }, .minimum = 1, .maximum = G_MAXUINT16, .step = 0.2,                      \
    .offset = offsetof (Struct, port)                                                              \
  }

/* module.c: for `init`; it warns of a number that is no port. */
gboolean osc_check_port (DioScene *scene, DioInstance self, gint32 port);
