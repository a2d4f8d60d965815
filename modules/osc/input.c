/* nap::OSCInputComponent: the frame's messages whose addresses begin in a chosen way. */
#include "osc.h"

typedef struct {
  DioArray addresses;
} Input;

static const DioProperty properties[] = {
  { .name = "Addresses",
    .label = N_ ("Addresses"),
    .blurb = N_ ("It takes messages whose address starts with one of these; empty for all"),
    .kind = DIO_KIND_STRING,
    .flags = DIO_PROPERTY_ARRAY | DIO_PROPERTY_LIVE,
    .offset = offsetof (Input, addresses) },
  { 0 },
};

static gboolean init (DioScene *scene, DioInstance self, const void *data, void *state,
                      GError **error) {
  ((DioOscInputState *) state)->messages = g_ptr_array_new_with_free_func (osc_received_release);
  return TRUE;
}

static void finish (DioScene *scene, DioInstance self, void *state) {
  g_ptr_array_unref (((DioOscInputState *) state)->messages);
}

static void toggled (DioScene *scene, DioInstance self, const void *data, void *state,
                     gboolean active) {
  g_ptr_array_set_size (((DioOscInputState *) state)->messages, 0);
}

static gboolean accepts (const Input *input, const char *address) {
  const char *const *prefixes = input->addresses.items;
  for (guint i = 0; i < input->addresses.length; i++)
    if (g_str_has_prefix (address, prefixes[i]))
      return TRUE;
  return input->addresses.length == 0;
}

static void early_update (DioScene *scene, const DioSpan *span, double seconds) {
  g_autoptr (GPtrArray) arrivals = osc_list_arrivals (scene);
  for (guint i = 0; i < span->length; i++) {
    GPtrArray *messages = ((DioOscInputState *) get_row_state (span, i))->messages;
    g_ptr_array_set_size (messages, 0);
    for (guint j = 0; j < arrivals->len; j++) {
      Received *received = arrivals->pdata[j];
      if (accepts (span->properties[i], received->message.address))
        g_ptr_array_add (messages, g_rc_box_acquire (received));
    }
  }
}

const DioType osc_input_type = {
  .name = DIO_OSC_INPUT_TYPE_NAME,
  .label = N_ ("OSC Input"),
  .blurb = N_ ("Hands OSC messages from every receiver to a programmer’s component"),
  .category = N_ ("Devices"),
  .icon = "dio-port-symbolic",
  .role = DIO_ROLE_COMPONENT,
  .properties = properties,
  .properties_size = sizeof (Input),
  .state_size = sizeof (DioOscInputState),
  .after = DIO_NAMES ("nap::OSCReceiver"),
  .init = init,
  .finish = finish,
  .early_update = early_update,
  .toggled = toggled,
};
