#include "play/log.h"

static void clear_entry (gpointer data) {
  DioLogEntry *entry = data;
  g_free ((gpointer) entry->message);
  g_free ((gpointer) entry->object);
  g_free ((gpointer) entry->entity);
  g_free ((gpointer) entry->spawned);
}

DioLogEntry *dio_log_entry_ref (DioLogEntry *entry) {
  return g_rc_box_acquire (entry);
}

void dio_log_entry_unref (DioLogEntry *entry) {
  g_rc_box_release_full (entry, clear_entry);
}

/* A module may say anything, and a label takes only UTF-8. */
static char *copy_text (const char *text) {
  if (text == NULL)
    return NULL;
  g_autofree char *valid =
      g_utf8_make_valid (text, (gssize) strnlen (text, (gsize) (DIO_LOG_MAX_MESSAGE + 1) * 4));
  return g_utf8_strlen (valid, -1) <= DIO_LOG_MAX_MESSAGE
             ? g_steal_pointer (&valid)
             : g_strdup_printf (
                   "%.*s…", (int) (g_utf8_offset_to_pointer (valid, DIO_LOG_MAX_MESSAGE) - valid),
                   valid);
}

static gboolean says_the_same (const DioLogEntry *a, const DioLogEntry *b) {
  return a->level == b->level && a->from_player == b->from_player &&
         DIO_HANDLE_EQUAL (a->instance, b->instance) && g_str_equal (a->message, b->message) &&
         g_strcmp0 (a->object, b->object) == 0 && g_strcmp0 (a->entity, b->entity) == 0;
}

void dio_log_add (DioLog *log, const DioLogEntry *entry) {
  DioLogEntry *last = g_queue_peek_tail (&log->entries);
  if (last != NULL && says_the_same (last, entry)) {
    last->repeats++;
    last->time = entry->time;
    return;
  }
  DioLogEntry *copy = g_rc_box_new (DioLogEntry);
  *copy = *entry;
  copy->level = MIN (entry->level, DIO_LOG_ERROR);
  copy->message = copy_text (entry->message);
  copy->spawned = copy_text (entry->spawned);
  copy->object = g_strdup (entry->object);
  copy->entity = g_strdup (entry->entity);
  g_queue_push_tail (&log->entries, copy);
  log->counts[copy->level]++;
  if (log->entries.length > DIO_LOG_MAX_ENTRIES) {
    DioLogEntry *oldest = g_queue_pop_head (&log->entries);
    log->counts[oldest->level]--;
    log->n_dropped++;
    dio_log_entry_unref (oldest);
  }
}

void dio_log_clear (DioLog *log) {
  g_queue_clear_full (&log->entries, (GDestroyNotify) dio_log_entry_unref);
  *log = (DioLog){ 0 };
}

char *dio_log_entry_describe_source (const DioLogEntry *entry) {
  const char *entity = entry->entity != NULL ? entry->entity : entry->spawned;
  return entity != NULL ? g_strjoin ("/", entity, entry->object, NULL)
                        : g_strdup (entry->object != NULL ? entry->object : "");
}
