/* From a show's keys to the properties that they drive. */
#include "components/own-color-internal.h"
#include "components/timeline/show.h"

gboolean dio_channel_bind (DioChannel *channel, DioScene *scene, DioInstance target,
                           const char *property, GError **error) {
  g_autoptr (DioValue) whole = dio_instance_read (scene, target);
  const DioValueKind kind = dio_value_get_kind (dio_value_lookup (whole, property));
  const DioObject *object = dio_instance_get_object (scene, target);
  if (kind < DIO_VALUE_BOOL || kind > DIO_VALUE_STRING)
    return dio_fail (error, DIO_ERROR_NOT_FOUND,
                     _ ("“%s” has no number, switch or text called “%s”"),
                     dio_object_get_id (object), property);
  *channel = (DioChannel){ dio_instance_resolve (scene, target, property, error),
                           kind == DIO_VALUE_STRING                      ? DIO_CHANNEL_TEXT
                           : kind == DIO_VALUE_BOOL                      ? DIO_CHANNEL_SWITCH
                           : dio_own_color_is_channel (object, property) ? DIO_CHANNEL_OWN_COLOR
                                                                         : DIO_CHANNEL_NUMBER,
                           .at = DIO_END, .from = -INFINITY, .until = INFINITY };
  return DIO_HANDLE_IS_SET (channel->handle.instance);
}

void dio_channel_drive (const DioChannel *channel, DioScene *scene, double number) {
  if (channel->kind == DIO_CHANNEL_OWN_COLOR && (float) number == 1)
    number = DIO_OWN_COLOR_FULL;
  else if (channel->kind == DIO_CHANNEL_TRUNCATED)
    number = truncf ((float) number);
  dio_property_drive_number (scene, channel->handle, number);
}

void dio_show_add_channel (DioShow *show, DioChannel channel, const DioKey *keys, guint length) {
  if (length == 0)
    return;
  g_autoptr (GArray) sorted = g_array_sized_new (FALSE, FALSE, sizeof (DioKey), length);
  dio_keys_sort (g_array_append_vals (sorted, keys, length));
  DIO_ARRAY_FOREACH (DioKey, key, sorted) {
    key->text = g_intern_string (key->text);
    if (channel.kind == DIO_CHANNEL_SWITCH)
      key->easing = DIO_EASING_STEPPED;
  }
  channel.first = show->keys->len;
  channel.n_keys = length;
  g_array_append_vals (show->keys, sorted->data, length);
  g_array_append_val (show->channels, channel);
}

static void drive_text (DioScene *scene, DioInstance self, DioPropertyHandle handle,
                        const char *text) {
  g_autoptr (DioValue) value = dio_value_new_string (text);
  g_autoptr (GError) error = NULL;
  if (!dio_property_drive (scene, handle, value, &error))
    dio_instance_log (scene, self, DIO_LOG_WARNING, "%s", error->message);
}

void dio_show_apply (DioScene *scene, DioInstance self, DioShow *show, double time) {
  /* Outside hooks, driving a text may initialize the show again. */
  g_autoptr (GArray) channels = g_array_ref (show->channels);
  g_autoptr (GArray) all_keys = g_array_ref (show->keys);
  const double late = time + DIO_MOMENT;
  show->time = time;
  DIO_ARRAY_FOREACH (DioChannel, channel, channels) {
    if (late < channel->from || late >= channel->until)
      continue;
    const DioKey *keys = &g_array_index (all_keys, DioKey, channel->first);
    const guint before = channel->at, last = channel->n_keys - 1;
    guint at = before;
    if (at > last || keys[at].time > late || (at < last && keys[at + 1].time <= late))
      channel->at = at = dio_keys_find (keys, channel->n_keys, time);
    if (channel->kind == DIO_CHANNEL_TEXT) {
      if (at != before)
        drive_text (scene, self, channel->handle, keys[at].text);
      continue;
    }
    double number = at < last ? dio_keys_blend (&keys[at], &keys[at + 1], time) : keys[at].value;
    if (channel->kind == DIO_CHANNEL_FADE)
      number = dio_fade_mix (&g_array_index (show->fades, DioFade, channel->fade), channel->axis,
                             number);
    dio_channel_drive (channel, scene, number);
  }
}

void dio_show_release (DioScene *scene, DioShow *show) {
  g_autoptr (GArray) channels = g_array_ref (show->channels);
  show->is_previewed = FALSE;
  DIO_ARRAY_FOREACH (DioChannel, channel, channels) {
    channel->at = DIO_END;
    dio_property_release (scene, channel->handle);
  }
}
