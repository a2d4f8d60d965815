/* The ports and devices that a playing scene has opened or tried to, so that its host can show
 * them; and for each, a bounded queue from the thread that listens to the frame. */
#pragma once

#include "../scene/host.h"

DIO_BEGIN_PUBLIC

/* A queue that would hold more than either drops its oldest messages. */
#define DIO_MAX_QUEUED_MESSAGES 4096
#define DIO_MAX_QUEUED_BYTES ((gsize) 4 * 1024 * 1024)
/* How many of one frame's messages a port's debug output should log, so that a flood stalls
 * nothing.
 */
#define DIO_MAX_LOGGED_MESSAGES 32

typedef struct DioPort DioPort;

typedef enum {
  DIO_PORT_OPEN,
  DIO_PORT_HELD,   /* Open on loopback alone, for want of DIO_ALLOW_NETWORK. */
  DIO_PORT_FAILED, /* Wholly or in part: in use, missing or refused. */
} DioPortState;

typedef struct {
  DioInstance owner;
  const char *name;            /* Translated, such as "UDP port 7000". It is copied. */
  GDestroyNotify free_message; /* For a port that queues messages. */
  /* For a device that runs on without frames, as a sound card does. May be NULL. */
  void (*pause) (gpointer user_data, gboolean paused);
  gpointer user_data;
  gpointer reserved[4];
} DioPortDescription;

/* For `start` and `destroy`. Stop the thread that pushes before removing its port. The scene owns
 * the port until it is removed. */
DioPort *dio_scene_add_port (DioScene *scene, const DioPortDescription *description);
void dio_port_remove (DioPort *port);
/* `detail` is a translated sentence that names the port or the device. A change is logged: for a
 * failure as a warning. Only for the scene's thread. */
void dio_port_set_state (DioPort *port, DioPortState state, const char *detail);

/* Any thread may call these two. The first takes `message`, which holds about `size` bytes. */
void dio_port_push (DioPort *port, gpointer message, gsize size);
void dio_port_count_malformed (DioPort *port);
/* All that was pushed since the last call, oldest first. The caller owns the array, which owns the
 * messages. The first loss of each kind is logged here. */
GPtrArray *dio_port_take (DioPort *port);

/* The strings are borrowed until the scene's next frame. */
typedef struct {
  DioInstance owner;
  const char *name, *detail;
  DioPortState state;
  guint64 n_received, n_malformed, n_dropped;
  gpointer reserved[4];
} DioPortStatus;

/* Of DioPortStatus, in order of opening. The caller frees the array. */
GArray *dio_scene_list_ports (DioScene *scene);
/* For a host that stops stepping a scene for a while. */
void dio_scene_pause_ports (DioScene *scene, gboolean paused);

DIO_END_PUBLIC
