/* OSC against liblo's own oscsend and oscdump. No packet leaves the loopback interface. */
#include "rig.h"

#include <diorama-osc.h>
#include <netinet/in.h>

#define RECEIVER OBJECT ("nap::OSCReceiver", "Receiver", "'Port': %u") ","
#define LISTENING                                                                                  \
  RECEIVER ENTITY (                                                                                \
      "Ear",                                                                                       \
      OBJECT ("nap::OSCInputComponent", "All", "") "," OBJECT (                                    \
          "nap::OSCInputComponent", "Some",                                                        \
          "'Addresses': ['/x', '/light']") "," TRANSFORM ("Place",                                 \
                                                          "") "," BINDING ("Lift",                 \
                                                                           "'Signal': '/lift', "   \
                                                                           "'Component': "         \
                                                                           "'./Place', "           \
                                                                           "'Property': "          \
                                                                           "'Properties/"          \
                                                                           "Translate/y'"),        \
      "") SCENE (ENTRY ("Ear"))
#define SENDER OBJECT ("nap::OSCSender", "Sender", "'IpAddress': '%s', 'Port': %u")

static GSocketAddress *new_loopback (guint port) {
  return g_inet_socket_address_new_from_string ("127.0.0.1", port);
}

/* NULL if the port is taken; 0 takes any. */
static GSocket *take_port (guint port) {
  g_autoptr (GSocketAddress) address = new_loopback (port);
  g_autoptr (GSocket) udp = g_socket_new (G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_DATAGRAM, 0, NULL);
  return g_socket_bind (udp, address, FALSE, NULL) ? g_steal_pointer (&udp) : NULL;
}

static guint get_port (GSocket *udp) {
  g_autoptr (GSocketAddress) address = g_socket_get_local_address (udp, NULL);
  return g_inet_socket_address_get_port (G_INET_SOCKET_ADDRESS (address));
}

static guint find_free_port (void) {
  g_autoptr (GSocket) udp = take_port (0);
  return get_port (udp);
}

/* The addresses to which this process's IPv4 sockets are bound. */
static char *list_own_sockets (void) {
  GString *list = g_string_new (NULL);
  for (int descriptor = 3; descriptor < 256; descriptor++) {
    struct sockaddr_in address = { 0 };
    socklen_t size = sizeof address;
    if (getsockname (descriptor, (struct sockaddr *) &address, &size) == 0 &&
        address.sin_family == AF_INET)
      g_string_append_printf (list, "%08x ", ntohl (address.sin_addr.s_addr));
  }
  return g_string_free (list, FALSE);
}

static void oscsend (guint port, const char *arguments) {
  g_autofree char *command = g_strdup_printf ("oscsend 127.0.0.1 %u %s", port, arguments);
  int status = -1;
  g_assert_true (g_spawn_command_line_sync (command, NULL, NULL, &status, NULL));
  g_assert_cmpint (status, ==, 0);
}

static void send_packet (guint port, const char *bytes, gsize size) {
  g_autoptr (GSocket) udp = take_port (0);
  g_autoptr (GSocketAddress) address = new_loopback (port);
  g_assert_cmpint (g_socket_send_to (udp, address, bytes, size, NULL, NULL), ==, size);
}

#define send_literal(port, bytes) send_packet (port, bytes, sizeof (bytes) - 1)

/* Waits until so many messages have come in all, and runs the one frame that delivers them. */
static const DioOscMessage *const *deliver (Rig *rig, guint total, const char *input,
                                            guint *length) {
  wait_until (rig_get_port (rig, 0).n_received == total);
  dio_scene_step (rig->scene, 0.01);
  return dio_osc_get_messages (rig->scene, rig_find (rig, input), length);
}

static void test_receiving (void) {
  const guint port = find_free_port ();
  g_autoptr (Rig) rig = rig_new (DIO_ALLOW_DEVICES, LISTENING, port);
  dio_scene_start (rig->scene);
  oscsend (port, "/light/1 ihfdsScmTFNI -7 9007199254740993 0.5 0.1 grün sym x 01903c7f");
  oscsend (port, "/lift f 0.25");
  guint length;
  const DioOscMessage *const *messages = deliver (rig, 2, "/Ear/Some", &length);
  g_assert_cmpuint (length, ==, 1);
  g_assert_cmpstr (messages[0]->address, ==, "/light/1");
  g_assert_cmpstr (messages[0]->types, ==, "ihfdsScmTFNI");
  g_assert_cmpuint (messages[0]->n_arguments, ==, 12);
  const DioOscArgument *arguments = messages[0]->arguments;
  g_assert_cmpint (arguments[0].integer, ==, -7);
  g_assert_cmpint (arguments[1].integer, ==, 9007199254740993);
  g_assert_true (arguments[2].number == 0.5 && arguments[3].number == 0.1);
  g_assert_cmpstr (arguments[4].text, ==, "grün");
  g_assert_cmpstr (arguments[5].text, ==, "sym");
  g_assert_cmpint (arguments[6].integer, ==, 'x');
  g_assert_cmpmem (arguments[7].bytes, 4, "\x01\x90\x3c\x7f", 4);
  g_assert_cmpfloat (rig_get (rig, "/Ear/Place", "Properties/Translate/y"), ==, 0.25);
  dio_osc_get_messages (rig->scene, rig_find (rig, "/Ear/All"), &length);
  g_assert_cmpuint (length, ==, 2);

  /* What oscsend cannot spell: bundles, a blob, a time tag, a colour, an array, no type tags. */
  send_literal (port, "#bundle\0\0\0\0\0\0\0\0\1"
                      "\0\0\0\x04/a\0\0"
                      "\0\0\0\x38#bundle\0\0\0\0\2\0\0\0\3"
                      "\0\0\0\x24/b\0\0,bt[ri]\0"
                      "\0\0\0\3xyz\0"
                      "\0\0\0\4\0\0\0\5"
                      "\xff\0\x33\xff"
                      "\0\0\0\x09");
  messages = deliver (rig, 4, "/Ear/All", &length);
  g_assert_cmpuint (length, ==, 2);
  g_assert_true (messages[0]->n_arguments == 0 && messages[0]->time == DIO_OSC_IMMEDIATELY);
  g_assert_cmphex (messages[1]->time, ==, 0x200000003);
  arguments = messages[1]->arguments;
  g_assert_cmpmem (arguments[0].blob.data, arguments[0].blob.size, "xyz", 3);
  g_assert_cmphex (arguments[1].time, ==, 0x400000005);
  g_assert_cmpint (arguments[3].integer, ==, 9);
  const DioSignal *color = dio_scene_watch (rig->scene, (DioInstance){ 0 }, "/b");
  g_assert_true (color->n_values == 5 && color->values[0] == 1 && color->values[2] == 0.2);
  deliver (rig, 4, "/Ear/All", &length);
  g_assert_cmpuint (length, ==, 0);
  g_assert_cmpstr (rig->log->str, ==, "");
}

static void test_malformed (void) {
  const guint port = find_free_port ();
  g_autoptr (Rig) rig = rig_new (DIO_ALLOW_DEVICES, LISTENING, port);
  dio_scene_start (rig->scene);
  send_literal (port, "");
  send_literal (port, "hello");
  send_literal (port, "/abc");
  send_literal (port, "/\xff\0\0,\0\0\0");
  send_literal (port, "/a\0\0,f\0\0");
  send_literal (port, "/a\0\0,b\0\0");
  send_literal (port, "/a\0\0,b\0\0\xff\xff\xff\xfc");
  send_literal (port, "/a\0\0,s\0\0text");
  send_literal (port, "/a\0\0,?\0\0\0\0\0\0");
  send_literal (port, "/a\0\0,][\0");
  send_literal (port, "#bundle\0\0\0\0\0\0\0\0\1\0\0\0\x04/a\0\0\xff\xff\xff\xfc");
  oscsend (port, "/fine");
  guint length;
  deliver (rig, 1, "/Ear/All", &length);
  g_assert_cmpuint (length, ==, 1);
  g_assert_cmpuint (rig_get_port (rig, 0).n_malformed, ==, 11);
  assert_logged (rig, "malformed");

  /* Each damaged copy of a good packet is either delivered or counted. */
  static const char good[] =
      "#bundle\0\0\0\0\0\0\0\0\1\0\0\0\x20/b\0\0,bsd\0\0\0\0\0\0\0\3xyz\0ab\0\0\0\0\0\0\0\0\0\1";
  for (guint i = 0; i < 4 * (sizeof good - 1); i++) {
    char packet[sizeof good];
    memcpy (packet, good, sizeof good);
    packet[i / 4] = "\0\x04\xff/"[i % 4];
    send_packet (port, packet, sizeof good - 1);
    wait_until (rig_get_port (rig, 0).n_received + rig_get_port (rig, 0).n_malformed == 13 + i);
    dio_scene_step (rig->scene, 0.01);
  }
}

static void test_flood (void) {
  enum {
    BUNDLE = 500,
    N_BUNDLES = 20,
    TOTAL = BUNDLE * N_BUNDLES
  };
  const guint port = find_free_port ();
  g_autoptr (Rig) rig = rig_new (DIO_ALLOW_DEVICES, SENDER "," LISTENING, "localhost", port, port);
  dio_scene_start (rig->scene);
  const guint receiver = g_str_has_prefix (rig_get_port (rig, 0).name, "OSC port") ? 0 : 1;
  DioOscArgument values[BUNDLE];
  DioOscMessage messages[BUNDLE];
  for (guint sent = 0; sent < TOTAL;) {
    for (guint i = 0; i < BUNDLE; i++) {
      values[i] = (DioOscArgument){ 'f', .number = (double) ++sent / TOTAL / 2 };
      messages[i] = (DioOscMessage){ "/lift", 1, &values[i] };
    }
    g_assert_true (dio_osc_send (rig->scene, rig_find (rig, "Sender"), messages, BUNDLE, NULL));
    wait_until (rig_get_port (rig, receiver).n_received == sent);
  }
  dio_scene_step (rig->scene, 0.01);
  guint length;
  dio_osc_get_messages (rig->scene, rig_find (rig, "/Ear/All"), &length);
  g_assert_cmpuint (length, ==, DIO_MAX_QUEUED_MESSAGES);
  g_assert_cmpuint (rig_get_port (rig, receiver).n_dropped, ==, TOTAL - length);
  g_assert_cmpfloat (rig_get (rig, "/Ear/Place", "Properties/Translate/y"), ==, 0.5);
  assert_logged (rig, "dropped");
}

static void assert_dumped (GDataInputStream *lines, const char *expected) {
  g_autofree char *line = NULL;
  do {
    g_free (line);
    line = g_data_input_stream_read_line (lines, NULL, NULL, NULL);
  } while (strstr (line, "/ready") != NULL);
  g_assert_cmpstr (g_strchomp (strchr (line, '/')), ==, expected);
}

static void test_sending (void) {
  const guint port = find_free_port ();
  g_autofree char *number = g_strdup_printf ("%u", port);
  g_autoptr (GSubprocess) dump = g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE, NULL, "timeout",
                                                   "100", "oscdump", "-L", number, NULL);
  GInputStream *output = g_subprocess_get_stdout_pipe (dump);
  wait_until ((oscsend (port, "/ready"),
               g_pollable_input_stream_is_readable (G_POLLABLE_INPUT_STREAM (output))));
  g_autoptr (GDataInputStream) lines = g_data_input_stream_new (output);

  g_autoptr (Rig) rig =
      rig_new (DIO_ALLOW_DEVICES,
               SENDER "," ENTITY ("Mouth",
                                  OBJECT ("dio::OSCOutputComponent", "Say",
                                          "'Sender': 'Sender', 'Address': '/say', 'Values': [1.5]"),
                                  "") SCENE (ENTRY ("Mouth")),
               "127.0.0.1", port);
  dio_scene_step (rig->scene, 0.01);
  dio_scene_step (rig->scene, 0.01);
  assert_text (list_own_sockets (), "7f000001 ");
  rig_set (rig, "/Mouth/Say", "Values/0", "2.6");
  rig_set (rig, "/Mouth/Say", "WholeNumbers", "true");
  dio_scene_step (rig->scene, 0.01);
  assert_dumped (lines, "/say f 1.500000");
  assert_dumped (lines, "/say i 3");

  const DioOscArgument arguments[] = {
    { 'h', .integer = -5 },
    { 'd', .number = 0.25 },
    { 's', .text = "a b" },
    { 'S', .text = "sym" },
    { 'c', .integer = 'x' },
    { 't', .time = 0x400000005 },
    { 'm', .bytes = { 1, 0x90, 2, 3 } },
    { 'b', .blob = { (const guint8 *) "\1\2", 2 } },
    { 'T' },
    { 'F' },
    { 'N' },
    { 'I' },
  };
  const DioOscMessage bundle[] = { { "/all", G_N_ELEMENTS (arguments), arguments }, { "/none" } };
  const DioInstance sender = rig_find (rig, "Sender");
  g_assert_true (dio_osc_send (rig->scene, sender, bundle, 2, NULL));
  assert_dumped (lines, "/all hdsSctmbTFNI -5 0.250000 \"a b\" 'sym 'x' 00000004.00000005 "
                        "MIDI [0x01 0x90 0x02 0x03] [2b 0x1 0x2] #T #F Nil Infinitum");
  assert_dumped (lines, "/none");
  g_assert_false (dio_osc_send (rig->scene, sender, &(DioOscMessage){ "no-slash" }, 1, NULL));
  g_subprocess_send_signal (dump, SIGTERM);
  g_subprocess_wait (dump, NULL, NULL);
}

static void test_permissions (void) {
  static const struct {
    DioPermissions permissions;
    const char *sockets;
  } cases[] = { { 0, "" },
                { DIO_ALLOW_NETWORK, "" },
                { DIO_ALLOW_DEVICES, "7f000001 " },
                { DIO_ALLOW_DEVICES | DIO_ALLOW_NETWORK, "00000000 " } };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (Rig) rig = rig_new (cases[i].permissions, LISTENING, find_free_port ());
    assert_text (list_own_sockets (), "");
    dio_scene_step (rig->scene, 0.01);
    assert_text (list_own_sockets (), cases[i].sockets);
    if (*cases[i].sockets != '\0')
      g_assert_cmpint (rig_get_port (rig, 0).state == DIO_PORT_HELD, ==,
                       cases[i].permissions == DIO_ALLOW_DEVICES);
  }
  assert_text (list_own_sockets (), "");

  /* Addresses that are reserved for documentation. It checks that there is no socket at all before
   * it asks for anything to be sent. */
  for (const char *const *host = DIO_NAMES ("192.0.2.1", "2001:db8::1", "::ffff:192.0.2.1");
       *host != NULL; host++) {
    g_autoptr (Rig) rig = rig_new (DIO_ALLOW_DEVICES, SENDER, *host, 9);
    dio_scene_start (rig->scene);
    assert_text (list_own_sockets (), "");
    assert_logged (rig, "the network is not allowed");
    g_autoptr (GError) error = NULL;
    dio_osc_send (rig->scene, rig_find (rig, "Sender"), &(DioOscMessage){ "/a" }, 1, &error);
    g_assert_error (error, DIO_ERROR, DIO_ERROR_REFUSED);
  }
  g_autoptr (Rig) named = rig_new (0, SENDER, "mixer.invalid", 70000);
  assert_contains (test_list_problems (named->document), "between 1 and 65535");
}

/* Into a scene that may open no port, and through the text of the recording. */
static void test_replaying (void) {
  const guint port = find_free_port ();
  g_autoptr (Rig) live = rig_new (DIO_ALLOW_DEVICES, LISTENING, port);
  dio_scene_start (live->scene);
  send_literal (port, "#bundle\0\0\0\0\2\0\0\0\3"
                      "\0\0\0\x0c/x\0\0,s\0\0go\0\0");
  oscsend (port, "/lift f 0.25");
  guint length;
  deliver (live, 2, "/Ear/All", &length);
  g_autoptr (DioRecording) made = dio_recording_new ();
  g_assert_true (dio_recording_add_frame (made, live->scene, 0.01));
  g_autofree char *text = dio_recording_to_text (made);
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  g_autoptr (DioRecording) read = dio_recording_read (bytes, "run.txt", NULL);

  g_autoptr (Rig) rig = rig_new (0, LISTENING, port);
  dio_recording_send (read, 1, rig->scene);
  dio_scene_step (rig->scene, 0.01);
  const DioOscMessage *const *messages =
      dio_osc_get_messages (rig->scene, rig_find (rig, "/Ear/All"), &length);
  g_assert_cmpuint (length, ==, 2);
  g_assert_cmpstr (messages[0]->arguments[0].text, ==, "go");
  g_assert_cmphex (messages[0]->time, ==, 0x200000003);
  g_assert_cmpfloat (rig_get (rig, "/Ear/Place", "Properties/Translate/y"), ==, 0.25);
  dio_scene_step (rig->scene, 0.01);
  dio_osc_get_messages (rig->scene, rig_find (rig, "/Ear/All"), &length);
  g_assert_cmpuint (length, ==, 0);
}

static void test_port_in_use (void) {
  g_autoptr (GSocket) rival = take_port (0);
  const guint port = get_port (rival);
  g_autoptr (Rig) rig = rig_new (DIO_ALLOW_DEVICES, LISTENING, port);
  dio_scene_step (rig->scene, 0.01);
  g_clear_object (&rival);
  step_until (rig, rig_get_port (rig, 0).state == DIO_PORT_HELD);
  assert_text (g_strdup_printf ("UDP port %u is in use.\n", port), rig->log->str);
  dio_instance_set_enabled (rig->scene, rig_find (rig, "Receiver"), FALSE);
  g_assert_cmpuint (rig_count_ports (rig), ==, 0);
  assert_text (list_own_sockets (), "");
}

int main (int argc, char **argv) {
  test_init (&argc, &argv);
  g_test_add_func ("/osc/receiving", test_receiving);
  g_test_add_func ("/osc/malformed", test_malformed);
  g_test_add_func ("/osc/flood", test_flood);
  g_test_add_func ("/osc/sending", test_sending);
  g_test_add_func ("/osc/permissions", test_permissions);
  g_test_add_func ("/osc/replaying", test_replaying);
  g_test_add_func ("/osc/port-in-use", test_port_in_use);
  return g_test_run ();
}
