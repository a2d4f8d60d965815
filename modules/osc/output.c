/* dio::OSCOutputComponent: sends a message without code, at the bidding of triggers and bindings.
 */
#include "osc.h"

#include <math.h>

typedef struct {
  const char *sender, *address;
  DioArray values;
  gboolean whole;
} Output;

typedef struct {
  gboolean due, has_failed;
} State;

static const DioProperty properties[] = {
  { .name = "Sender",
    .label = N_ ("Sender"),
    .blurb = N_ ("Where the message goes"),
    .kind = DIO_KIND_RESOURCE,
    .target = DIO_OSC_SENDER_TYPE_NAME,
    .offset = offsetof (Output, sender) },
  { .name = "Address",
    .label = N_ ("Address"),
    .blurb = N_ ("The message’s OSC address"),
    .kind = DIO_KIND_STRING,
    .initial_text = "/diorama",
    .offset = offsetof (Output, address) },
  { .name = "Values",
    .label = N_ ("Values"),
    .blurb = N_ ("The message’s arguments"),
    .kind = DIO_KIND_FLOAT,
    .flags = DIO_PROPERTY_ARRAY,
    .step = 0.01,
    .offset = offsetof (Output, values) },
  { .name = "WholeNumbers",
    .label = N_ ("Whole Numbers"),
    .blurb = N_ ("Sends the values as integers"),
    .kind = DIO_KIND_BOOL,
    .offset = offsetof (Output, whole) },
  { 0 },
};

static gboolean init (DioScene *scene, DioInstance self, const void *data, void *state,
                      GError **error) {
  if (*((const Output *) data)->address != '/')
    dio_instance_warn (scene, self, "Address", _ ("an OSC address starts with “/”"));
  ((State *) state)->due = TRUE;
  return TRUE;
}

static void toggled (DioScene *scene, DioInstance self, const void *data, void *state,
                     gboolean active) {
  ((State *) state)->due = TRUE;
}

static void send_values (DioScene *scene, DioInstance self, const Output *output, State *state) {
  const float *values = output->values.items;
  g_autofree DioOscArgument *arguments = g_new (DioOscArgument, output->values.length);
  for (guint i = 0; i < output->values.length; i++)
    arguments[i] =
        output->whole ? (DioOscArgument){ 'i', .integer = llround (CLAMP ((double) values[i],
                                                                          G_MININT32, G_MAXINT32)) }
                      : (DioOscArgument){ 'f', .number = values[i] };
  const DioOscMessage message = { output->address, output->values.length, arguments };
  g_autoptr (GError) error = NULL;
  const DioInstance sender = dio_instance_follow (scene, self, output->sender);
  /* Of a refusal, the sender has told already. */
  if (dio_osc_send (scene, sender, &message, 1, &error) || state->has_failed ||
      g_error_matches (error, DIO_ERROR, DIO_ERROR_REFUSED))
    return;
  state->has_failed = TRUE;
  dio_instance_log (scene, self, DIO_LOG_WARNING, _ ("“%s” was not sent: %s"), output->address,
                    error->message);
}

static gboolean changed (DioScene *scene, DioInstance self, const void *data, void *state,
                         const char *property) {
  ((State *) state)->due = TRUE;
  return TRUE;
}

static void late_update (DioScene *scene, const DioSpan *span, double seconds) {
  for (guint i = 0; i < span->length; i++) {
    State *state = get_row_state (span, i);
    if (state->due)
      send_values (scene, span->instances[i], span->properties[i], state);
    state->due = FALSE;
  }
}

const DioType osc_output_type = {
  .name = "dio::OSCOutputComponent",
  .label = N_ ("OSC Output"),
  .blurb = N_ ("Sends a message when it starts, is enabled or is changed"),
  .category = N_ ("Devices"),
  .icon = "dio-port-symbolic",
  .role = DIO_ROLE_COMPONENT,
  .properties = properties,
  .properties_size = sizeof (Output),
  .state_size = sizeof (State),
  .init = init,
  .late_update = late_update,
  .toggled = toggled,
  .changed = changed,
};
