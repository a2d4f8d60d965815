/* The messages of Play and of the player. Only the newest are kept. */
#pragma once

#include <diorama.h>

#define DIO_LOG_MAX_ENTRIES 10000
#define DIO_LOG_MAX_MESSAGE 2000 /* Characters. */

typedef struct {
  DioLogLevel level;
  const char *message;
  /* Who said it: an object's ID, and the path of its entity if that is authored. Either may be
   * NULL. */
  const char *object, *entity;
  const char *spawned;  /* The name of its entity if that is not authored, or NULL. */
  DioInstance instance; /* In the scene that played last. */
  gboolean from_player;
  double time;   /* Seconds of play. */
  guint repeats; /* How often it came again at once. */
} DioLogEntry;

typedef struct {
  GQueue entries; /* Of DioLogEntry, oldest first. */
  guint counts[DIO_LOG_ERROR + 1];
  guint64 n_dropped;
} DioLog;

/* Copies `entry`. */
void dio_log_add (DioLog *log, const DioLogEntry *entry);
void dio_log_clear (DioLog *log);

DioLogEntry *dio_log_entry_ref (DioLogEntry *entry);
void dio_log_entry_unref (DioLogEntry *entry);
/* Such as "/Bicycle/Wheel/Spin"; "" if nobody said it. The caller frees it. */
char *dio_log_entry_describe_source (const DioLogEntry *entry);
