#include "assets/assets-private.h"

#include "types/listeners-private.h"

#include <glib/gstdio.h>

#define MAX_READERS 2
#define REPORT_INTERVAL_MS 100
/* A smaller image is decoded sooner than its stand-in would be noticed. */
#define SMALL_IMAGE_FILE (256 * 1024)

typedef struct {
  DioScene *scene;
  DioInstance instance;
} Waiter;

/* The reading thread writes `permille`, `asset` and `error`, and touches nothing outside its job.
 */
typedef struct {
  const DioAssetKind *kind;
  DioAssetOrder order; /* Owns its path and its cancellable. */
  char *key;
  GArray *waiters;
  gint permille;
  gboolean arrived;
  gpointer asset;
  GError *error;
} Job;

static GThread *background_thread; /* The one whose scenes do not wait. Atomic. */
static GThreadPool *readers;
static GList *jobs;
static GHookList listeners;
static guint n_arrived, report_source;

static gboolean is_background_thread (void) {
  return g_atomic_pointer_get (&background_thread) == g_thread_self ();
}

static gboolean report (gpointer data) {
  DioAssetProgress progress = { .n_files = g_list_length (jobs), .name = "", .fraction = 1 };
  g_autofree char *name = NULL;
  if (jobs != NULL) {
    double done = n_arrived;
    for (const GList *link = jobs; link != NULL; link = link->next)
      done += g_atomic_int_get (&((Job *) link->data)->permille) / 1000.0;
    progress.name = name = g_filename_display_basename (((const Job *) jobs->data)->order.path);
    progress.fraction = done / (n_arrived + progress.n_files);
  } else {
    n_arrived = 0;
    report_source = 0;
  }
  DIO_LISTENERS_CALL (&listeners, DioAssetProgressFunc, &progress);
  return progress.n_files > 0;
}

static gboolean deliver (gpointer data) {
  Job *job = data;
  job->arrived = TRUE;
  /* One at a time, because a reload may finish other waiters, which then leave the array. */
  while (job->waiters->len > 0) {
    const Waiter waiter = g_array_index (job->waiters, Waiter, job->waiters->len - 1);
    g_array_set_size (job->waiters, job->waiters->len - 1);
    dio_instance_reload (waiter.scene, waiter.instance);
  }
  jobs = g_list_remove (jobs, job);
  n_arrived++;
  g_clear_pointer (&job->asset, job->kind->unref);
  g_clear_error (&job->error);
  g_array_unref (job->waiters);
  g_object_unref (job->order.cancellable);
  g_free ((gpointer) job->order.path);
  g_free (job->key);
  g_free (job);
  return G_SOURCE_REMOVE;
}

static void note_progress (double fraction, gpointer data) {
  Job *job = data;
  g_atomic_int_set (&job->permille, (gint) (fraction * 1000));
}

static void run_job (gpointer data, gpointer unused) {
  Job *job = data;
  job->asset = dio_cache_load (job->kind, &job->order, &job->error);
  /* Not at idle priority, which a viewport that draws without pause would starve. */
  g_idle_add_full (G_PRIORITY_DEFAULT, deliver, job, NULL);
}

static Job *start_job (const DioAssetKind *kind, const DioAssetOrder *order, const char *key) {
  Job *job = g_new (Job, 1);
  *job = (Job){ .kind = kind,
                .order = { g_strdup (order->path), order->options, note_progress, job,
                           g_cancellable_new () },
                .key = g_strdup (key),
                .waiters = g_array_new (FALSE, FALSE, sizeof (Waiter)) };
  jobs = g_list_append (jobs, job);
  if (readers == NULL)
    readers = g_thread_pool_new (run_job, NULL, MAX_READERS, FALSE, NULL);
  g_thread_pool_push (readers, job, NULL);
  if (report_source == 0)
    report_source = g_timeout_add (REPORT_INTERVAL_MS, report, NULL);
  return job;
}

/* A cancelled job answers only those who were waiting for it. */
static Job *find_job (const char *key) {
  for (const GList *link = jobs; link != NULL; link = link->next) {
    Job *job = link->data;
    if (g_str_equal (job->key, key) &&
        (job->arrived || !g_cancellable_is_cancelled (job->order.cancellable)))
      return job;
  }
  return NULL;
}

/* Returns NULL without an error where the waiter will be reloaded. */
static gpointer load_later (const DioAssetKind *kind, const DioAssetOrder *order, Waiter waiter,
                            GError **error) {
  g_autofree char *key = dio_cache_make_key (kind, order);
  Job *job = find_job (key);
  if (job != NULL && job->arrived) {
    if (job->asset != NULL)
      return kind->ref (job->asset);
    g_propagate_error (error, g_error_copy (job->error));
    return NULL;
  }
  gpointer asset = NULL;
  if (dio_cache_find (key, &asset, error))
    return asset;
  if (job == NULL)
    job = start_job (kind, order, key);
  g_array_append_val (job->waiters, waiter);
  return NULL;
}

static gboolean is_quick (const DioAssetKind *kind, const char *path) {
  GStatBuf status;
  return kind == &dio_image_kind && g_stat (path, &status) == 0 &&
         status.st_size < SMALL_IMAGE_FILE;
}

typedef struct {
  const DioAssetKind *kind;
  DioAssetOrder order; /* Owns its path. */
  Waiter waiter;
} Deferred;

static _Thread_local GArray *current_deferred;

static void clear_deferred (gpointer data) {
  g_free ((gpointer) ((Deferred *) data)->order.path);
}

GArray *dio_deferred_new (void) {
  return dio_array_new_full (sizeof (Deferred), clear_deferred);
}

void dio_deferred_set_current (GArray *deferred) {
  current_deferred = deferred;
}

static gpointer defer (const DioAssetKind *kind, const DioAssetOrder *order, Waiter waiter,
                       GError **error) {
  g_autofree char *key = dio_cache_make_key (kind, order);
  gpointer asset = NULL;
  if (!dio_cache_find (key, &asset, error)) {
    const Deferred deferred = { kind, { g_strdup (order->path), order->options }, waiter };
    g_array_append_val (current_deferred, deferred);
  }
  return asset;
}

gboolean dio_deferred_resume (const GArray *deferred, const DioScene *scene) {
  gboolean reloaded = FALSE;
  DIO_ARRAY_FOREACH (const Deferred, next, deferred) {
    /* Any other scene was made only for a while, to read or to check the file. */
    if (next->waiter.scene != scene)
      continue;
    g_autoptr (GError) error = NULL;
    if (is_background_thread ()) {
      gpointer asset = load_later (next->kind, &next->order, next->waiter, &error);
      if (asset == NULL && error == NULL)
        continue;
      g_clear_pointer (&asset, next->kind->unref);
    }
    dio_instance_reload (next->waiter.scene, next->waiter.instance);
    reloaded = TRUE;
  }
  return reloaded;
}

static DioRequestStatus request (const DioAssetKind *kind, Waiter waiter, const char *property,
                                 const char *written, const DioModelOptions *options,
                                 gpointer *asset) {
  *asset = NULL;
  g_autofree char *found =
      dio_instance_find_file (waiter.scene, waiter.instance, property, written);
  if (found == NULL)
    return DIO_REQUEST_FAILED;
  g_autofree char *path = g_canonicalize_filename (found, NULL);
  const DioAssetOrder order = { path, options != NULL ? *options : (DioModelOptions){ 0 } };
  g_autoptr (GError) error = NULL;
  if (current_deferred != NULL && !is_quick (kind, path))
    *asset = defer (kind, &order, waiter, &error);
  else if (is_background_thread () && !is_quick (kind, path))
    *asset = load_later (kind, &order, waiter, &error);
  else
    *asset = dio_cache_load (kind, &order, &error);

  if (error == NULL)
    return *asset != NULL ? DIO_REQUEST_READY : DIO_REQUEST_PENDING;
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    dio_instance_warn (waiter.scene, waiter.instance, property,
                       _ ("Reading “%s” was cancelled. Open the scene again to read it."), written);
  else
    dio_instance_warn (waiter.scene, waiter.instance, property, "%s", error->message);
  return DIO_REQUEST_FAILED;
}

DioRequestStatus dio_instance_request_model (DioScene *scene, DioInstance self,
                                             const char *property, const char *written,
                                             const DioModelOptions *options, DioModel **model) {
  return request (&dio_model_kind, (Waiter){ scene, self }, property, written, options,
                  (gpointer *) model);
}

DioRequestStatus dio_instance_request_image (DioScene *scene, DioInstance self,
                                             const char *property, const char *written,
                                             DioImage **image) {
  return request (&dio_image_kind, (Waiter){ scene, self }, property, written, NULL,
                  (gpointer *) image);
}

/* From the main loop, so that an instance that is only initialised again keeps its job. */
static gboolean cancel_unwanted (gpointer data) {
  for (const GList *link = jobs; link != NULL; link = link->next) {
    const Job *job = link->data;
    if (job->waiters->len == 0)
      g_cancellable_cancel (job->order.cancellable);
  }
  return G_SOURCE_REMOVE;
}

void dio_instance_drop_requests (DioScene *scene, DioInstance self) {
  if (!is_background_thread ())
    return;
  for (const GList *link = jobs; link != NULL; link = link->next) {
    GArray *waiters = ((const Job *) link->data)->waiters;
    for (guint i = waiters->len; i-- > 0;) {
      const Waiter *waiter = &g_array_index (waiters, Waiter, i);
      if (waiter->scene != scene || !DIO_HANDLE_EQUAL (waiter->instance, self))
        continue;
      g_array_remove_index_fast (waiters, i);
      if (waiters->len == 0)
        g_idle_add (cancel_unwanted, NULL);
    }
  }
}

void dio_assets_load_in_background (gboolean enabled) {
  g_return_if_fail (enabled || jobs == NULL);
  g_atomic_pointer_set (&background_thread, enabled ? g_thread_self () : NULL);
}

void dio_assets_add_listener (DioAssetProgressFunc func, gpointer user_data) {
  dio_listeners_add (&listeners, func, user_data);
}

void dio_assets_remove_listener (DioAssetProgressFunc func, gpointer user_data) {
  dio_listeners_remove (&listeners, func, user_data);
}

gboolean dio_assets_are_loading (void) {
  return jobs != NULL;
}

void dio_assets_cancel (void) {
  for (const GList *link = jobs; link != NULL; link = link->next)
    g_cancellable_cancel (((const Job *) link->data)->order.cancellable);
}
