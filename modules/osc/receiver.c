/* nap::OSCReceiver: a UDP port, and a thread that decodes what comes to it. */
#include "osc.h"

#include <sys/socket.h>

#define RETRY_INTERVAL G_TIME_SPAN_SECOND
/* Room for a burst while the thread waits for a processor. The system may grant less. */
#define SOCKET_BUFFER_SIZE (1024 * 1024)

typedef struct {
  gint32 port;
  gboolean debug, allow_reuse;
} Receiver;

/* Apart from the state, which moves. */
typedef struct {
  GSocket *socket;
  GCancellable *closing;
  GThread *thread;
  DioPort *port;
} Listener;

typedef struct {
  gboolean valid;
  DioPort *port;      /* NULL unless it may listen. */
  Listener *listener; /* NULL also while the port is taken. */
  gint64 retry_time;
  GPtrArray *arrivals;
} State;

static const DioProperty properties[] = {
  OSC_PORT_PROPERTY (Receiver, N_ ("The UDP port that senders send to"), 7000),
  { .name = "EnableDebugOutput",
    .label = N_ ("Log Messages"),
    .blurb = N_ ("Writes what arrives to the log"),
    .kind = DIO_KIND_BOOL,
    .flags = DIO_PROPERTY_LIVE,
    .offset = offsetof (Receiver, debug) },
  { .name = "AllowPortReuse",
    .label = N_ ("Share Port"),
    .blurb = N_ ("Lets other programs open the port too; each packet reaches only one"),
    .kind = DIO_KIND_BOOL,
    .offset = offsetof (Receiver, allow_reuse) },
  { 0 },
};

static gpointer listen_for_packets (gpointer data) {
  const Listener *listener = data;
  g_autofree guint8 *packet = g_malloc (MAX_PACKET_SIZE);
  while (!g_cancellable_is_cancelled (listener->closing)) {
    const gssize size = g_socket_receive (listener->socket, (char *) packet, MAX_PACKET_SIZE,
                                          listener->closing, NULL);
    if (size < 0)
      continue;
    g_autoptr (GPtrArray) messages = osc_decode (packet, size);
    if (messages == NULL) {
      dio_port_count_malformed (listener->port);
      continue;
    }
    g_ptr_array_set_free_func (messages, NULL);
    for (guint i = 0; i < messages->len; i++)
      dio_port_push (listener->port, messages->pdata[i], ((Received *) messages->pdata[i])->size);
  }
  return NULL;
}

static GSocket *open_socket (const Receiver *receiver, gboolean on_network, GError **error) {
  g_autoptr (GInetAddress) host = on_network ? g_inet_address_new_any (G_SOCKET_FAMILY_IPV4)
                                             : g_inet_address_new_loopback (G_SOCKET_FAMILY_IPV4);
  g_autoptr (GSocketAddress) address = g_inet_socket_address_new (host, receiver->port);
  g_autoptr (GSocket) udp =
      g_socket_new (G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_DATAGRAM, G_SOCKET_PROTOCOL_UDP, error);
  if (udp == NULL || !g_socket_bind (udp, address, receiver->allow_reuse, error))
    return NULL;
  g_socket_set_option (udp, SOL_SOCKET, SO_RCVBUF, SOCKET_BUFFER_SIZE, NULL);
  return g_steal_pointer (&udp);
}

static void try_listening (DioScene *scene, const Receiver *receiver, State *state) {
  const gboolean on_network = (dio_scene_get_permissions (scene) & DIO_ALLOW_NETWORK) != 0;
  g_autoptr (GError) error = NULL;
  g_autofree char *detail = NULL;
  GSocket *udp = open_socket (receiver, on_network, &error);
  if (udp == NULL) {
    detail = g_error_matches (error, G_IO_ERROR, G_IO_ERROR_ADDRESS_IN_USE)
                 ? g_strdup_printf (_ ("UDP port %d is in use."), receiver->port)
                 : g_strdup_printf (_ ("UDP port %d cannot be opened: %s"), receiver->port,
                                    error->message);
    dio_port_set_state (state->port, DIO_PORT_FAILED, detail);
    state->retry_time = g_get_monotonic_time () + RETRY_INTERVAL;
    return;
  }
  state->listener = g_new (Listener, 1);
  *state->listener = (Listener){ udp, g_cancellable_new (), NULL, state->port };
  state->listener->thread = g_thread_new ("osc", listen_for_packets, state->listener);
  detail = g_strdup_printf (on_network ? _ ("UDP port %d is open to the network.")
                                       : _ ("UDP port %d hears only this computer, because the "
                                            "network is not allowed."),
                            receiver->port);
  dio_port_set_state (state->port, on_network ? DIO_PORT_OPEN : DIO_PORT_HELD, detail);
}

static gboolean init (DioScene *scene, DioInstance self, const void *data, void *state,
                      GError **error) {
  ((State *) state)->valid = osc_check_port (scene, self, ((const Receiver *) data)->port);
  return TRUE;
}

static void start (DioScene *scene, DioInstance self, const void *data, void *state_data) {
  const Receiver *receiver = data;
  State *state = state_data;
  if (!state->valid || (dio_scene_get_permissions (scene) & DIO_ALLOW_DEVICES) == 0)
    return;
  g_autofree char *name = g_strdup_printf (_ ("OSC port %d"), receiver->port);
  state->port =
      dio_scene_add_port (scene, &(DioPortDescription){ self, name, osc_received_release });
  try_listening (scene, receiver, state);
}

static void destroy (DioScene *scene, DioInstance self, const void *data, void *state_data) {
  State *state = state_data;
  g_autofree Listener *listener = g_steal_pointer (&state->listener);
  if (listener != NULL) {
    g_cancellable_cancel (listener->closing);
    g_thread_join (listener->thread);
    g_object_unref (listener->closing);
    g_object_unref (listener->socket);
  }
  g_clear_pointer (&state->port, dio_port_remove);
  g_clear_pointer (&state->arrivals, g_ptr_array_unref);
}

static void toggled (DioScene *scene, DioInstance self, const void *data, void *state,
                     gboolean active) {
  (active ? start : destroy) (scene, self, data, state);
}

/* NULL if it has no source of messages. */
static GPtrArray *take_arrivals (DioScene *scene, DioInstance self, const State *state) {
  g_autoptr (GPtrArray) live = state->listener != NULL ? dio_port_take (state->port) : NULL;
  g_autoptr (GPtrArray) packets = dio_scene_list_replayed_packets (scene, self);
  if (packets == NULL)
    return g_steal_pointer (&live);
  GPtrArray *replayed = g_ptr_array_new_with_free_func (osc_received_release);
  for (guint i = 0; i < packets->len; i++) {
    GPtrArray *messages = osc_decode (g_bytes_get_data (packets->pdata[i], NULL),
                                      g_bytes_get_size (packets->pdata[i]));
    if (messages != NULL)
      g_ptr_array_extend_and_steal (replayed, messages);
    else
      dio_instance_log (scene, self, DIO_LOG_WARNING, "%s", _ ("A recorded packet is malformed."));
  }
  return replayed;
}

static void deliver (DioScene *scene, DioInstance self, const Receiver *receiver, State *state) {
  const gboolean has_readers =
      dio_scene_get_span (scene, dio_type_find (DIO_OSC_INPUT_TYPE_NAME)).length > 0;
  g_clear_pointer (&state->arrivals, g_ptr_array_unref);
  state->arrivals = take_arrivals (scene, self, state);
  for (guint i = 0; state->arrivals != NULL && i < state->arrivals->len; i++) {
    Received *received = state->arrivals->pdata[i];
    const char *address = received->message.address;
    received->message.receiver = self;
    dio_scene_publish (scene, self, address, received->values, received->n_values, received->text);
    if (has_readers)
      dio_scene_record_packet (scene, self, received->packet->data, received->packet->len);
    if (receiver->debug && i < DIO_MAX_LOGGED_MESSAGES)
      dio_instance_log (scene, self, DIO_LOG_INFO, "%s %s", address, received->text);
  }
}

static void early_update (DioScene *scene, const DioSpan *span, double seconds) {
  for (guint i = 0; i < span->length; i++) {
    State *state = get_row_state (span, i);
    deliver (scene, span->instances[i], span->properties[i], state);
    if (state->listener == NULL && state->port != NULL &&
        g_get_monotonic_time () >= state->retry_time)
      try_listening (scene, span->properties[i], state);
  }
}

GPtrArray *osc_list_arrivals (const DioScene *scene) {
  GPtrArray *all = g_ptr_array_new ();
  const DioSpan span = dio_scene_get_span (scene, dio_type_find (osc_receiver_type.name));
  for (guint i = 0; i < span.length; i++) {
    GPtrArray *arrivals = ((const State *) span.states)[i].arrivals;
    if (arrivals != NULL)
      g_ptr_array_extend (all, arrivals, NULL, NULL);
  }
  return all;
}

const DioType osc_receiver_type = {
  .name = "nap::OSCReceiver",
  .base = DIO_SIGNAL_SOURCE_TYPE_NAME,
  .label = N_ ("OSC Receiver"),
  .blurb = N_ ("Listens for OSC messages while the scene plays"),
  .properties = properties,
  .properties_size = sizeof (Receiver),
  .state_size = sizeof (State),
  .init = init,
  .start = start,
  .early_update = early_update,
  .destroy = destroy,
  .toggled = toggled,
};
