#include "assets/opening.h"

#include "assets/assets-private.h"
#include "structure/structure-private.h"
#include "types/progress-private.h"

/* Shared by the caller and the thread; whichever lets go last frees it. */
struct DioOpening {
  DioReadFunc read;
  gpointer data;
  GDestroyNotify destroy;
  char *scene_id;
  DioProgress progress;
  _Atomic DioOpeningStage stage;

  GMutex lock;
  GCond finished;
  gboolean done; /* Under the lock. Until then the rest is the thread's alone. */
  DioScene *scene;
  GPtrArray *problems;
  GArray *requests;
  GError *error;
};

static void clear_opening (gpointer data) {
  DioOpening *self = data;
  g_clear_pointer (&self->problems, g_ptr_array_unref);
  g_clear_pointer (&self->scene, dio_scene_free);
  g_clear_pointer (&self->requests, g_array_unref);
  g_clear_error (&self->error);
  if (self->destroy != NULL)
    self->destroy (self->data);
  g_free (self->scene_id);
  g_cond_clear (&self->finished);
  g_mutex_clear (&self->lock);
}

static gboolean enter_stage (DioOpening *self, DioOpeningStage stage) {
  const gboolean wanted = dio_progress_report (0, 1);
  self->stage = stage;
  return wanted;
}

static void work (DioOpening *self) {
  g_autoptr (DioDocument) document = self->read (self->data, &self->error);
  if (document == NULL || !enter_stage (self, DIO_OPENING_INSTANTIATING))
    return;
  DioObject *chosen =
      self->scene_id != NULL ? dio_document_find_scene (document, self->scene_id, NULL) : NULL;
  g_autoptr (GPtrArray) scenes = dio_document_list_scenes (document);
  if (scenes->len > 0)
    dio_progress_report (
        0, dio_template_get_outline (chosen != NULL ? chosen : scenes->pdata[0])->size);
  self->scene = dio_scene_new (document, chosen);
  if (enter_stage (self, DIO_OPENING_CHECKING))
    self->problems = dio_scene_list_problems (self->scene);
}

static gpointer run_thread (gpointer data) {
  DioOpening *self = data;
  dio_progress_set_current (&self->progress);
  dio_deferred_set_current (self->requests);
  work (self);
  dio_deferred_set_current (NULL);
  dio_progress_set_current (NULL);
  g_mutex_lock (&self->lock);
  self->done = TRUE;
  g_cond_signal (&self->finished);
  g_mutex_unlock (&self->lock);
  g_atomic_rc_box_release_full (self, clear_opening);
  return NULL;
}

DioOpening *dio_opening_start (DioReadFunc read, gpointer data, GDestroyNotify destroy,
                               const char *scene_id) {
  DioOpening *self = g_atomic_rc_box_new0 (DioOpening);
  self->read = read;
  self->data = data;
  self->destroy = destroy;
  self->scene_id = g_strdup (scene_id);
  self->requests = dio_deferred_new ();
  g_mutex_init (&self->lock);
  g_cond_init (&self->finished);
  g_thread_unref (g_thread_new ("opening", run_thread, g_atomic_rc_box_acquire (self)));
  return self;
}

void dio_opening_free (DioOpening *opening) {
  opening->progress.cancelled = TRUE;
  g_atomic_rc_box_release_full (opening, clear_opening);
}

gboolean dio_opening_wait (DioOpening *opening, double seconds) {
  const gint64 deadline = g_get_monotonic_time () + (gint64) (seconds * G_TIME_SPAN_SECOND);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&opening->lock);
  for (gboolean in_time = TRUE; in_time && !opening->done;)
    in_time = g_cond_wait_until (&opening->finished, &opening->lock, deadline);
  return opening->done;
}

DioOpeningStage dio_opening_get_progress (const DioOpening *opening, double *fraction) {
  /* Where each stage starts, roughly as they share the time in a file of distinct entities. */
  static const double starts[] = { 0, 0.6, 0.9, 1 };
  const DioOpeningStage stage = opening->stage;
  const gsize done = opening->progress.done, total = opening->progress.total;
  const double within = total > 0 ? MIN ((double) done / (double) total, 1) : 0;
  *fraction = starts[stage] + within * (starts[stage + 1] - starts[stage]);
  return stage;
}

DioScene *dio_opening_finish (DioOpening *opening, GPtrArray **problems, GError **error) {
  g_return_val_if_fail (dio_opening_wait (opening, 0), NULL);
  if (opening->scene == NULL) {
    g_propagate_error (error, g_steal_pointer (&opening->error));
    return NULL;
  }
  if (dio_deferred_resume (opening->requests, opening->scene)) {
    g_ptr_array_unref (opening->problems);
    opening->problems = dio_scene_list_problems (opening->scene);
  }
  *problems = g_steal_pointer (&opening->problems);
  return g_steal_pointer (&opening->scene);
}
