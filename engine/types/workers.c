#include "types/workers-private.h"

#include <sched.h>

/* Past this, memory and not arithmetic is the limit. */
#define MAX_THREADS 16

typedef struct {
  DioChunkFunc func;
  gpointer data;
  gint n_chunks, next, n_done;
  GMutex lock;
  GCond finished;
} Job;

static void clear_job (gpointer data) {
  Job *job = data;
  g_mutex_clear (&job->lock);
  g_cond_clear (&job->finished);
}

static void take_chunks (Job *job) {
  for (gint chunk; (chunk = g_atomic_int_add (&job->next, 1)) < job->n_chunks;) {
    job->func ((guint) chunk, job->data);
    if (g_atomic_int_add (&job->n_done, 1) + 1 < job->n_chunks)
      continue;
    g_mutex_lock (&job->lock);
    g_cond_signal (&job->finished);
    g_mutex_unlock (&job->lock);
  }
}

static void help (gpointer job, gpointer user_data) {
  take_chunks (job);
  g_atomic_rc_box_release_full (job, clear_job);
}

static GThreadPool *get_pool (void) {
  static GThreadPool *pool;
  if (g_once_init_enter (&pool))
    g_once_init_leave (&pool, g_thread_pool_new (help, NULL, MAX_THREADS - 1, FALSE, NULL));
  return pool;
}

/* Those that this process may use, which GLib 2.74 does not ask about. */
static guint count_processors (void) {
  static gsize count;
  cpu_set_t allowed;
  if (g_once_init_enter (&count))
    g_once_init_leave (&count, sched_getaffinity (0, sizeof allowed, &allowed) == 0
                                   ? (guint) CPU_COUNT (&allowed)
                                   : g_get_num_processors ());
  return (guint) count;
}

static void wait_for (Job *job) {
  g_mutex_lock (&job->lock);
  while (g_atomic_int_get (&job->n_done) < job->n_chunks)
    g_cond_wait (&job->finished, &job->lock);
  g_mutex_unlock (&job->lock);
}

void dio_run_chunks (guint most_threads, guint n_chunks, DioChunkFunc func, gpointer data) {
  const guint wanted = most_threads > 0 ? most_threads : count_processors ();
  const guint n_threads = MIN (MIN (wanted, MAX_THREADS), n_chunks);
  if (n_threads < 2) {
    for (guint chunk = 0; chunk < n_chunks; chunk++)
      func (chunk, data);
    return;
  }
  Job *job = g_atomic_rc_box_new0 (Job);
  *job = (Job){ func, data, (gint) n_chunks };
  g_mutex_init (&job->lock);
  g_cond_init (&job->finished);
  for (guint i = 1; i < n_threads; i++)
    g_thread_pool_push (get_pool (), g_atomic_rc_box_acquire (job), NULL);
  take_chunks (job);
  wait_for (job);
  g_atomic_rc_box_release_full (job, clear_job);
}
