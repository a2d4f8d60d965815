#include "signals/signals.h"

#include "scene/scene-private.h"
#include "signals/recording-private.h"

#define DATA_KEY "dio-signals"

typedef struct {
  GHashTable *by_name; /* Of Named. */
  GPtrArray *published;
  guint64 serial;
  GArray *messages; /* Those of the latest frame in which sources had any. */
  guint64 replayed_frame;
} Bus;

typedef struct {
  DioSignal latest;
  GHashTable *by_source; /* Of DioSignal, by its `source`. */
} Named;

static guint hash_instance (gconstpointer instance) {
  return ((const DioInstance *) instance)->slot;
}

static gboolean instances_equal (gconstpointer a, gconstpointer b) {
  return DIO_HANDLE_EQUAL (*(const DioInstance *) a, *(const DioInstance *) b);
}

static void free_named (gpointer data) {
  Named *named = data;
  g_hash_table_unref (named->by_source);
  g_free (named);
}

static void free_bus (gpointer data) {
  Bus *bus = data;
  g_hash_table_unref (bus->by_name);
  g_ptr_array_unref (bus->published);
  g_array_unref (bus->messages);
  g_free (bus);
}

static Bus *get_bus (DioScene *scene) {
  Bus *bus = dio_scene_get_data (scene, DATA_KEY);
  if (bus == NULL) {
    bus = g_new0 (Bus, 1);
    bus->by_name = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_named);
    bus->published = g_ptr_array_new ();
    bus->messages = dio_recorded_messages_new ();
    dio_scene_set_data (scene, DATA_KEY, bus, free_bus);
  }
  return bus;
}

static Named *ensure_name (Bus *bus, const char *name) {
  Named *named = g_hash_table_lookup (bus->by_name, name);
  if (named == NULL) {
    named = g_new0 (Named, 1);
    named->latest.name = g_strdup (name);
    named->by_source = g_hash_table_new_full (hash_instance, instances_equal, NULL, g_free);
    g_hash_table_insert (bus->by_name, (gpointer) named->latest.name, named);
  }
  return named;
}

static DioSignal *ensure_source (Named *named, DioInstance source) {
  DioSignal *signal = g_hash_table_lookup (named->by_source, &source);
  if (signal == NULL) {
    signal = g_new (DioSignal, 1);
    *signal = (DioSignal){ .name = named->latest.name, .source = source };
    g_hash_table_insert (named->by_source, &signal->source, signal);
  }
  return signal;
}

static void describe (DioSignal *signal, const char *text) {
  if (text != NULL) {
    g_strlcpy (signal->text, text, sizeof signal->text);
    char *end;
    g_utf8_validate (signal->text, -1, (const char **) &end);
    *end = '\0';
    return;
  }
  signal->text[0] = '\0';
  for (guint i = 0; i < signal->n_values; i++) {
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    g_strlcat (signal->text, i > 0 ? " " : "", sizeof signal->text);
    g_strlcat (signal->text, g_ascii_formatd (number, sizeof number, "%.3f", signal->values[i]),
               sizeof signal->text);
  }
}

static void publish (Bus *bus, DioInstance source, const char *name, const double *values,
                     guint n_values, const char *text) {
  if (g_hash_table_size (bus->by_name) >= DIO_MAX_SIGNALS &&
      !g_hash_table_contains (bus->by_name, name))
    return;
  Named *named = ensure_name (bus, name);
  DioSignal *signal = ensure_source (named, source);
  if (signal->count++ == 0)
    g_ptr_array_add (bus->published, signal);
  signal->serial = ++bus->serial;
  signal->n_values = MIN (n_values, DIO_MAX_SIGNAL_VALUES);
  for (guint i = 0; i < signal->n_values; i++)
    signal->values[i] = values[i];
  describe (signal, text);

  const guint64 count = named->latest.count + 1;
  named->latest = *signal;
  named->latest.count = count;
}

static gboolean are_of_frame (const GArray *messages, guint64 frame) {
  return messages->len > 0 && g_array_index (messages, DioRecordedMessage, 0).frame == frame;
}

static void note_message (Bus *bus, guint64 frame, const DioRecordedMessage *message) {
  if (!are_of_frame (bus->messages, frame))
    g_array_set_size (bus->messages, 0);
  dio_recorded_messages_add (bus->messages, frame, message);
}

static gboolean is_replayed (const Bus *bus, const DioScene *scene) {
  return bus != NULL && bus->replayed_frame > 0 && bus->replayed_frame == scene->n_frames;
}

void dio_scene_publish (DioScene *scene, DioInstance source, const char *name, const double *values,
                        guint n_values, const char *text) {
  Bus *bus = get_bus (scene);
  const DioObject *object = dio_instance_get_object (scene, source);
  const gboolean is_input = object != NULL && dio_object_is_a (object, DIO_SIGNAL_SOURCE_TYPE_NAME);
  if (is_input && is_replayed (bus, scene))
    return;
  if (is_input)
    note_message (bus, scene->n_frames,
                  &(DioRecordedMessage){ 0, dio_object_get_id (object), name,
                                         MIN (n_values, DIO_MAX_SIGNAL_VALUES), values });
  publish (bus, source, name, values, n_values, text);
}

void dio_scene_record_packet (DioScene *scene, DioInstance source, const void *bytes, gsize size) {
  Bus *bus = get_bus (scene);
  const DioObject *object = dio_instance_get_object (scene, source);
  if (object == NULL || is_replayed (bus, scene))
    return;
  g_autofree char *hex = g_malloc0 (2 * size + 1);
  for (gsize i = 0; i < 2 * size; i++)
    hex[i] = "0123456789abcdef"[((const guint8 *) bytes)[i / 2] >> (i % 2 == 0 ? 4 : 0) & 0xF];
  note_message (bus, scene->n_frames,
                &(DioRecordedMessage){ 0, dio_object_get_id (object), hex, .is_packet = TRUE });
}

GPtrArray *dio_scene_list_replayed_packets (const DioScene *scene, DioInstance source) {
  const DioObject *object = dio_instance_get_object (scene, source);
  if (object == NULL || !is_replayed (dio_scene_get_data (scene, DATA_KEY), scene))
    return NULL;
  GPtrArray *packets = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  const GArray *messages = dio_scene_list_messages (scene);
  DIO_ARRAY_FOREACH (const DioRecordedMessage, message, messages) {
    if (!message->is_packet || !g_str_equal (message->source, dio_object_get_id (object)))
      continue;
    const gsize size = strlen (message->name) / 2;
    guint8 *bytes = g_malloc (size);
    for (gsize i = 0; i < size; i++)
      bytes[i] = 16 * g_ascii_xdigit_value (message->name[2 * i]) +
                 g_ascii_xdigit_value (message->name[2 * i + 1]);
    g_ptr_array_add (packets, g_bytes_new_take (bytes, size));
  }
  return packets;
}

const GArray *dio_scene_list_messages (const DioScene *scene) {
  static const GArray none;
  const Bus *bus = dio_scene_get_data (scene, DATA_KEY);
  return bus != NULL && are_of_frame (bus->messages, scene->n_frames) ? bus->messages : &none;
}

void dio_scene_replay_messages (DioScene *scene, const DioRecordedMessage *messages, guint length) {
  /* What starts later takes no notice of earlier messages. */
  if (!scene->playing)
    dio_scene_start (scene);
  Bus *bus = get_bus (scene);
  bus->replayed_frame = scene->n_frames + 1;
  for (const DioRecordedMessage *message = messages; message < messages + length; message++) {
    const DioObject *source = dio_document_find (scene->document, message->source);
    note_message (bus, bus->replayed_frame, message);
    if (!message->is_packet)
      publish (bus, source != NULL ? dio_scene_find_resource (scene, source) : (DioInstance){ 0 },
               message->name, message->values, message->n_values, NULL);
  }
}

const DioSignal *dio_scene_watch (DioScene *scene, DioInstance source, const char *name) {
  Named *named = ensure_name (get_bus (scene), name);
  return DIO_HANDLE_IS_SET (source) ? ensure_source (named, source) : &named->latest;
}

const GPtrArray *dio_scene_list_signals (DioScene *scene) {
  return get_bus (scene)->published;
}
