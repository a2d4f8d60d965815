#include "scene/later-internal.h"

#include "scene/host.h"
#include "types/data-private.h"
#include "types/idioms-internal.h"

#define DATA_KEY "dio-later"
/* Sixty frames of a sixtieth are a second, however they round. */
#define SLACK 1e-9

typedef struct {
  double due;
  guint64 serial;
  DioInstance self;
  DioLaterFunc func;
  GPtrArray *objects;
  DioEntity other;
  GArray *links; /* Of DioLink, whose texts are interned. */
} Call;

typedef struct {
  GSequence *calls; /* In the order in which they are due. */
  guint64 n_made;
  const Call *running;
} Agenda;

GPtrArray *dio_data_array_new (void) {
  return g_ptr_array_new_with_free_func ((GDestroyNotify) dio_data_unref);
}

void dio_data_array_add (GPtrArray *array, const DioData *data) {
  if (data != NULL)
    g_ptr_array_add (array, dio_data_ref (data));
}

static void free_call (gpointer data) {
  Call *call = data;
  g_ptr_array_unref (call->objects);
  g_array_unref (call->links);
  g_free (call);
}

static void free_agenda (gpointer agenda) {
  g_sequence_free (((Agenda *) agenda)->calls);
  g_free (agenda);
}

static int compare_calls (gconstpointer first, gconstpointer second, gpointer unused) {
  const Call *a = first, *b = second;
  return a->due != b->due ? DIO_COMPARE (a->due, b->due) : DIO_COMPARE (a->serial, b->serial);
}

static GArray *remember_links (const DioScene *scene, const Agenda *agenda, DioInstance self) {
  if (!dio_instance_is_alive (scene, self) && agenda->running != NULL)
    return g_array_ref (agenda->running->links);
  GArray *links = dio_instance_list_links (scene, self);
  DIO_ARRAY_FOREACH (DioLink, link, links) {
    link->property = NULL;
    link->text = g_intern_string (link->text);
  }
  return links;
}

gboolean dio_instance_call_later (DioScene *scene, DioInstance self, double seconds,
                                  DioLaterFunc func, GPtrArray *objects, DioEntity other) {
  Agenda *agenda = dio_scene_get_data (scene, DATA_KEY);
  if (agenda == NULL) {
    agenda = g_new (Agenda, 1);
    *agenda = (Agenda){ g_sequence_new (free_call) };
    dio_scene_set_data (scene, DATA_KEY, agenda, free_agenda);
  }
  if (g_sequence_get_length (agenda->calls) >= DIO_MAX_WAITING) {
    g_ptr_array_unref (objects);
    return FALSE;
  }
  const Call call = {
    dio_scene_get_time (scene) + seconds, agenda->n_made++, self, func, objects, other,
    remember_links (scene, agenda, self)
  };
  g_sequence_insert_sorted (agenda->calls, g_memdup2 (&call, sizeof call), compare_calls, NULL);
  return TRUE;
}

void dio_scene_call_due (DioScene *scene) {
  Agenda *agenda = dio_scene_get_data (scene, DATA_KEY);
  if (agenda == NULL)
    return;
  /* What these calls leave for later waits for another frame, however short its wait. */
  const guint64 n_made = agenda->n_made;
  GSequenceIter *at = g_sequence_get_begin_iter (agenda->calls);
  while (!g_sequence_iter_is_end (at)) {
    const Call *call = g_sequence_get (at);
    if (call->due > dio_scene_get_time (scene) + SLACK)
      break;
    if (call->serial < n_made) {
      agenda->running = call;
      call->func (scene, call->self, call->objects, call->other);
      agenda->running = NULL;
    }
    GSequenceIter *done = at;
    at = g_sequence_iter_next (at);
    if (call->serial < n_made)
      g_sequence_remove (done);
  }
}

void dio_scene_recall_link (const DioScene *scene, DioInstance self, const char *text,
                            DioKind unwanted, DioLink *link) {
  const Agenda *agenda = dio_scene_get_data (scene, DATA_KEY);
  if (agenda == NULL || agenda->running == NULL || !DIO_HANDLE_EQUAL (agenda->running->self, self))
    return;
  DIO_ARRAY_FOREACH (const DioLink, known, agenda->running->links)
    if (known->kind != unwanted && g_strcmp0 (known->text, text) == 0)
      *link = *known;
}
