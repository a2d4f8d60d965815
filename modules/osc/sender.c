/* nap::OSCSender: where messages go, if the scene may reach that address. */
#include "osc.h"

typedef struct {
  const char *address;
  gint32 port;
} Sender;

typedef struct {
  DioOscSenderState public;
  GInetAddress *host; /* NULL if the address or the port is wrong. */
  GSocketAddress *destination;
  GSocket *socket; /* Only ever made for a destination that is allowed. */
  DioPort *port;
} State;

static const DioProperty properties[] = {
  { .name = "IpAddress",
    .label = N_ ("IP Address"),
    .blurb = N_ ("The computer to send to. Any but this one needs the network to be allowed"),
    .kind = DIO_KIND_STRING,
    .initial_text = "127.0.0.1",
    .offset = offsetof (Sender, address) },
  OSC_PORT_PROPERTY (Sender, N_ ("The UDP port to send to"), 8000),
  { 0 },
};

static gboolean send_messages (void *state_data, const DioOscMessage *messages, guint length,
                               GError **error) {
  const State *state = state_data;
  if (state->socket == NULL) {
    g_set_error_literal (error, DIO_ERROR, DIO_ERROR_REFUSED, _ ("the OSC sender is not open"));
    return FALSE;
  }
  g_autoptr (GByteArray) packet = osc_encode (messages, length, error);
  return packet != NULL &&
         g_socket_send_to (state->socket, state->destination, (const char *) packet->data,
                           packet->len, NULL, error) >= 0;
}

static gboolean init (DioScene *scene, DioInstance self, const void *data, void *state_data,
                      GError **error) {
  const Sender *sender = data;
  State *state = state_data;
  state->public.send = send_messages;
  if (!osc_check_port (scene, self, sender->port))
    return TRUE;
  /* No name is looked up: that alone would reach the network. */
  state->host = g_ascii_strcasecmp (sender->address, "localhost") == 0
                    ? g_inet_address_new_loopback (G_SOCKET_FAMILY_IPV4)
                    : g_inet_address_new_from_string (sender->address);
  if (state->host != NULL)
    state->destination = g_inet_socket_address_new (state->host, sender->port);
  else
    dio_instance_warn (scene, self, "IpAddress", _ ("“%s” is not an IP address such as 127.0.0.1"),
                       sender->address);
  return TRUE;
}

static void finish (DioScene *scene, DioInstance self, void *state_data) {
  State *state = state_data;
  g_clear_object (&state->host);
  g_clear_object (&state->destination);
}

static GSocket *open_socket (GInetAddress *host, GError **error) {
  const GSocketFamily family = g_inet_address_get_family (host);
  g_autoptr (GSocket) udp =
      g_socket_new (family, G_SOCKET_TYPE_DATAGRAM, G_SOCKET_PROTOCOL_UDP, error);
  if (udp == NULL)
    return NULL;
  g_socket_set_blocking (udp, FALSE);
  if (!g_inet_address_get_is_loopback (host)) {
    g_socket_set_broadcast (udp, TRUE);
    return g_steal_pointer (&udp);
  }
  /* Left unbound, its first packet would give it a port on every interface. */
  g_autoptr (GInetAddress) loopback = g_inet_address_new_loopback (family);
  g_autoptr (GSocketAddress) own = g_inet_socket_address_new (loopback, 0);
  return g_socket_bind (udp, own, FALSE, error) ? g_steal_pointer (&udp) : NULL;
}

static void start (DioScene *scene, DioInstance self, const void *data, void *state_data) {
  const Sender *sender = data;
  State *state = state_data;
  const DioPermissions permissions = dio_scene_get_permissions (scene);
  if (state->host == NULL || (permissions & DIO_ALLOW_DEVICES) == 0)
    return;
  g_autofree char *where =
      g_socket_connectable_to_string (G_SOCKET_CONNECTABLE (state->destination));
  g_autofree char *name = g_strdup_printf (_ ("OSC to port %d"), sender->port);
  state->port = dio_scene_add_port (scene, &(DioPortDescription){ self, name });
  g_autoptr (GError) error = NULL;
  g_autofree char *detail = NULL;
  if (!g_inet_address_get_is_loopback (state->host) && (permissions & DIO_ALLOW_NETWORK) == 0)
    detail =
        g_strdup_printf (_ ("Nothing is sent to %s, because the network is not allowed."), where);
  else if ((state->socket = open_socket (state->host, &error)) == NULL)
    detail = g_strdup_printf (_ ("Nothing can be sent to %s: %s"), where, error->message);
  else
    detail = g_strdup_printf (_ ("Sending to %s."), where);
  dio_port_set_state (state->port, state->socket != NULL ? DIO_PORT_OPEN : DIO_PORT_FAILED, detail);
}

static void destroy (DioScene *scene, DioInstance self, const void *data, void *state_data) {
  State *state = state_data;
  g_clear_object (&state->socket);
  g_clear_pointer (&state->port, dio_port_remove);
}

const DioType osc_sender_type = {
  .name = DIO_OSC_SENDER_TYPE_NAME,
  .label = N_ ("OSC Sender"),
  .blurb = N_ ("A program or a device that components send OSC messages to"),
  .category = N_ ("Devices"),
  .icon = "dio-port-symbolic",
  .properties = properties,
  .properties_size = sizeof (Sender),
  .state_size = sizeof (State),
  .init = init,
  .finish = finish,
  .start = start,
  .destroy = destroy,
};
