#include "assets/assets-private.h"

#include "document/watch-internal.h"
#include "scene/files-internal.h"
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

/* The reading thread writes `permille`, `asset`, `error` and what the order has tried, and touches
 * nothing outside its job. */
typedef struct {
  const DioAssetKind *kind;
  DioAssetOrder order; /* Owns all that it points to. */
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

/* What the caller of a request gives, as a copy. */
static DioAssetOrder copy_order (const DioAssetOrder *order) {
  return (DioAssetOrder){ g_strdup (order->path), order->options,
                          .extra = g_strdup (order->extra) };
}

static void clear_order (DioAssetOrder *order) {
  g_free ((gpointer) order->path);
  g_free ((gpointer) order->extra);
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
  g_ptr_array_unref (job->order.tried);
  clear_order (&job->order);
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
  /* Whoever heard of a change while the file was being read has joined this job. */
  gint64 changed;
  do {
    g_clear_pointer (&job->asset, job->kind->unref);
    g_clear_error (&job->error);
    changed = dio_file_get_change_time (job->order.path);
    job->asset = dio_cache_load (job->kind, &job->order, &job->error);
  } while (changed != dio_file_get_change_time (job->order.path));
  /* Not at idle priority, which a viewport that draws without pause would starve. */
  g_idle_add_full (G_PRIORITY_DEFAULT, deliver, job, NULL);
}

static Job *start_job (const DioAssetKind *kind, const DioAssetOrder *order, const char *key) {
  Job *job = g_new (Job, 1);
  *job = (Job){ .kind = kind,
                .order = copy_order (order),
                .key = g_strdup (key),
                .waiters = g_array_new (FALSE, FALSE, sizeof (Waiter)) };
  job->order.progress = note_progress;
  job->order.user_data = job;
  job->order.cancellable = g_cancellable_new ();
  job->order.tried = g_ptr_array_new_with_free_func (g_free);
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
    for (guint i = 0; order->tried != NULL && i < job->order.tried->len; i++)
      g_ptr_array_add (order->tried, g_strdup (job->order.tried->pdata[i]));
    if (job->asset != NULL)
      return kind->ref (job->asset);
    g_propagate_error (error, g_error_copy (job->error));
    return NULL;
  }
  gpointer asset = NULL;
  if (dio_cache_find (key, &asset, order->tried, error))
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
  DioAssetOrder order; /* Owns its strings. */
  Waiter waiter;
} Deferred;

static _Thread_local GArray *current_deferred;

static void clear_deferred (gpointer data) {
  clear_order (&((Deferred *) data)->order);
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
  if (!dio_cache_find (key, &asset, order->tried, error)) {
    const Deferred deferred = { kind, copy_order (order), waiter };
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

static DioReading *join (const DioAssetKind *kind, const DioAssetOrder *order, Waiter waiter) {
  g_autofree char *key = dio_cache_make_key (kind, order);
  DioReading *reading = dio_instance_join_reading (waiter.scene, waiter.instance, key);
  reading->ref = kind->ref;
  reading->unref = kind->unref;
  dio_reading_add_file (waiter.scene, reading, order->path);
  return reading;
}

static gpointer get_last_good (const DioAssetKind *kind, const DioReading *reading) {
  return reading->asset != NULL ? kind->ref (reading->asset) : NULL;
}

gpointer dio_instance_request_asset (DioScene *scene, DioInstance self, const DioAssetKind *kind,
                                     const DioAssetOrder *wanted, GError **error) {
  const Waiter waiter = { scene, self };
  g_autoptr (GPtrArray) tried = g_ptr_array_new_with_free_func (g_free);
  const DioAssetOrder order = { wanted->path, wanted->options, .extra = wanted->extra,
                                .tried = tried };
  DioReading *reading = join (kind, &order, waiter);
  g_autoptr (GError) failure = NULL;
  gpointer asset;
  if (current_deferred != NULL && !is_quick (kind, order.path))
    asset = defer (kind, &order, waiter, &failure);
  else if (is_background_thread () && !is_quick (kind, order.path))
    asset = load_later (kind, &order, waiter, &failure);
  else
    asset = dio_cache_load (kind, &order, &failure);
  DIO_POINTER_FOREACH (const char, source, tried) {
    g_autofree char *canonical = g_canonicalize_filename (source, NULL);
    dio_reading_add_file (scene, reading, canonical);
  }
  if (asset != NULL) {
    g_clear_pointer (&reading->asset, kind->unref);
    reading->asset = asset;
  } else if (failure != NULL) {
    g_propagate_error (error, g_steal_pointer (&failure));
  }
  return get_last_good (kind, reading);
}

static DioRequestStatus request (const DioAssetKind *kind, Waiter waiter, const char *property,
                                 const char *written, const DioModelOptions *options,
                                 gpointer *asset) {
  DioScene *scene = waiter.scene;
  g_autofree char *found = dio_instance_find_file (scene, waiter.instance, property, written);
  g_autofree char *missing =
      found == NULL ? dio_document_resolve_file (dio_scene_get_document (scene), written) : NULL;
  g_autofree char *path = g_canonicalize_filename (found != NULL ? found : missing, NULL);
  const DioAssetOrder order = { path, options != NULL ? *options : (DioModelOptions){ 0 } };
  g_autoptr (GError) error = NULL;
  if (found != NULL)
    *asset = dio_instance_request_asset (scene, waiter.instance, kind, &order, &error);
  else
    *asset = *written != '\0' ? get_last_good (kind, join (kind, &order, waiter)) : NULL;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    dio_instance_warn (scene, waiter.instance, property,
                       _ ("Reading “%s” was cancelled. Open the scene again to read it."), written);
  else if (error != NULL)
    dio_instance_warn (scene, waiter.instance, property, "%s", error->message);
  if (*asset != NULL)
    return DIO_REQUEST_READY;
  return found != NULL && error == NULL ? DIO_REQUEST_PENDING : DIO_REQUEST_FAILED;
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
