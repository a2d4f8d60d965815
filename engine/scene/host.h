/* Between a scene and the program that runs it: the log, timings, permissions and shared data. */
#pragma once

#include "../scene/scene.h"

DIO_BEGIN_PUBLIC

typedef enum {
  DIO_LOG_DEBUG,
  DIO_LOG_INFO,
  DIO_LOG_WARNING,
  DIO_LOG_ERROR,
} DioLogLevel;

/* `source` may be { 0 }. `message` is plain text, and lasts for the call. */
typedef void (*DioLogFunc) (DioScene *scene, DioInstance source, DioLogLevel level,
                            const char *message, gpointer user_data);

/* Without a function, all but debug messages go to standard error, as "FILE:LINE:COLUMN: warning:
 * message" with the place of the source's object. */
void dio_scene_set_log_func (DioScene *scene, DioLogFunc func, gpointer user_data);
/* Safe in any hook. `self` may be { 0 }. */
void dio_instance_log (DioScene *scene, DioInstance self, DioLogLevel level, const char *format,
                       ...) G_GNUC_PRINTF (4, 5);

/* While it is on, the scene adds up the time that each type's per-frame hooks take. */
void dio_scene_set_timing (DioScene *scene, gboolean timing);
/* The seconds since timing was last turned on. A NULL type gives those for world matrices. */
double dio_scene_get_timing (const DioScene *scene, const DioType *type);

typedef enum {
  DIO_ALLOW_DEVICES = 1 << 0, /* Sound cards, MIDI, and ports on the loopback interface. */
  DIO_ALLOW_NETWORK = 1 << 1, /* With the former: listening and sending beyond loopback. */
} DioPermissions;

/* A scene has none until its host grants them, before it starts. A type asks in `start`. */
void dio_scene_set_permissions (DioScene *scene, DioPermissions permissions);
DioPermissions dio_scene_get_permissions (const DioScene *scene);

/* What the types of a module share within one scene. `destroy` runs when the data is replaced, or
 * after the scene's last instance is finished. NULL data removes the key. */
void dio_scene_set_data (DioScene *scene, const char *key, gpointer data, GDestroyNotify destroy);
gpointer dio_scene_get_data (const DioScene *scene, const char *key);

/* How many threads a large scene's frame may use. 0, the default, is one for each processor.
 * Results do not depend on it. */
void dio_scene_set_threads (DioScene *scene, guint n_threads);

DIO_END_PUBLIC
