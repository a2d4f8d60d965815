#include "signals/ports.h"

#include <glib/gi18n-lib.h>

#define DATA_KEY "dio-ports"

typedef struct {
  gpointer message;
  gsize size;
} Slot;

struct DioPort {
  DioScene *scene;
  GPtrArray *siblings; /* Referenced, since a module's scene data may outlast the scene's list. */
  DioPortDescription description; /* Owns its name. */
  DioPortState state;
  char *detail;
  gboolean told_malformed, told_dropped;

  GMutex lock; /* Of all that follows. */
  Slot *ring;  /* Made by the first push. */
  guint first, length;
  gsize size;
  guint64 n_received, n_malformed, n_dropped;
};

static GPtrArray *get_ports (DioScene *scene) {
  if (dio_scene_get_data (scene, DATA_KEY) == NULL)
    dio_scene_set_data (scene, DATA_KEY, g_ptr_array_new (), (GDestroyNotify) g_ptr_array_unref);
  return dio_scene_get_data (scene, DATA_KEY);
}

DioPort *dio_scene_add_port (DioScene *scene, const DioPortDescription *description) {
  DioPort *port = g_new0 (DioPort, 1);
  port->scene = scene;
  port->description = *description;
  port->description.name = g_strdup (description->name);
  port->detail = g_strdup ("");
  g_mutex_init (&port->lock);
  port->siblings = g_ptr_array_ref (get_ports (scene));
  g_ptr_array_add (port->siblings, port);
  return port;
}

static gpointer pop (DioPort *port) {
  const Slot slot = port->ring[port->first];
  port->first = (port->first + 1) % DIO_MAX_QUEUED_MESSAGES;
  port->length--;
  port->size -= slot.size;
  return slot.message;
}

void dio_port_remove (DioPort *port) {
  g_ptr_array_remove (port->siblings, port);
  g_ptr_array_unref (port->siblings);
  while (port->length > 0)
    port->description.free_message (pop (port));
  g_mutex_clear (&port->lock);
  g_free (port->ring);
  g_free (port->detail);
  g_free ((gpointer) port->description.name);
  g_free (port);
}

void dio_port_set_state (DioPort *port, DioPortState state, const char *detail) {
  if (state == port->state && g_str_equal (detail, port->detail))
    return;
  const gboolean recovered = port->state == DIO_PORT_FAILED;
  port->state = state;
  g_free (port->detail);
  port->detail = g_strdup (detail);
  DioLogLevel level = state == DIO_PORT_HELD || recovered ? DIO_LOG_INFO : DIO_LOG_DEBUG;
  if (state == DIO_PORT_FAILED)
    level = DIO_LOG_WARNING;
  dio_instance_log (port->scene, port->description.owner, level, "%s", detail);
}

void dio_port_push (DioPort *port, gpointer message, gsize size) {
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&port->lock);
  if (port->ring == NULL)
    port->ring = g_new0 (Slot, DIO_MAX_QUEUED_MESSAGES);
  /* The oldest go, so that a fader ends where it was left. */
  while (port->length == DIO_MAX_QUEUED_MESSAGES ||
         (port->length > 0 && port->size + size > DIO_MAX_QUEUED_BYTES)) {
    port->description.free_message (pop (port));
    port->n_dropped++;
  }
  port->ring[(port->first + port->length++) % DIO_MAX_QUEUED_MESSAGES] = (Slot){ message, size };
  port->size += size;
  port->n_received++;
}

void dio_port_count_malformed (DioPort *port) {
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&port->lock);
  port->n_malformed++;
}

GPtrArray *dio_port_take (DioPort *port) {
  g_mutex_lock (&port->lock);
  GPtrArray *messages = g_ptr_array_new_full (port->length, port->description.free_message);
  while (port->length > 0)
    g_ptr_array_add (messages, pop (port));
  const gboolean malformed = port->n_malformed > 0, dropped = port->n_dropped > 0;
  g_mutex_unlock (&port->lock);

  if (malformed && !port->told_malformed)
    dio_instance_log (port->scene, port->description.owner, DIO_LOG_WARNING,
                      _ ("%s: a malformed packet was dropped. Further ones are only counted."),
                      port->description.name);
  if (dropped && !port->told_dropped)
    dio_instance_log (port->scene, port->description.owner, DIO_LOG_WARNING,
                      _ ("%s: more arrives than a frame can take, so the oldest messages are "
                         "dropped."),
                      port->description.name);
  port->told_malformed = malformed;
  port->told_dropped = dropped;
  return messages;
}

GArray *dio_scene_list_ports (DioScene *scene) {
  const GPtrArray *ports = get_ports (scene);
  GArray *list = g_array_sized_new (FALSE, FALSE, sizeof (DioPortStatus), ports->len);
  for (guint i = 0; i < ports->len; i++) {
    DioPort *port = ports->pdata[i];
    g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&port->lock);
    const DioPortStatus status = {
      port->description.owner, port->description.name, port->detail,   port->state,
      port->n_received,        port->n_malformed,      port->n_dropped
    };
    g_array_append_val (list, status);
  }
  return list;
}

void dio_scene_pause_ports (DioScene *scene, gboolean paused) {
  const GPtrArray *ports = get_ports (scene);
  for (guint i = 0; i < ports->len; i++) {
    const DioPortDescription *description = &((const DioPort *) ports->pdata[i])->description;
    if (description->pause != NULL)
      description->pause (description->user_data, paused);
  }
}
