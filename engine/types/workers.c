#include "types/workers-private.h"

#include <sched.h>

/* Past this, memory and not arithmetic is the limit. */
#define MAX_THREADS 16

typedef struct {
  DioChunkFunc func;
  gpointer data;
  gint n_chunks, next, n_done;
  GAsyncQueue *finished; /* Gets the job after its last chunk. */
} Job;

static void clear_job (gpointer job) {
  g_async_queue_unref (((Job *) job)->finished);
}

static void take_chunks (Job *job) {
  for (gint chunk; (chunk = g_atomic_int_add (&job->next, 1)) < job->n_chunks;) {
    job->func ((guint) chunk, job->data);
    if (g_atomic_int_add (&job->n_done, 1) + 1 == job->n_chunks)
      g_async_queue_push (job->finished, job);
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

void dio_run_chunks (guint most_threads, guint n_chunks, DioChunkFunc func, gpointer data) {
  const guint wanted = most_threads > 0 ? most_threads : count_processors ();
  const guint n_threads = MIN (MIN (wanted, MAX_THREADS), n_chunks);
  if (n_threads < 2) {
    for (guint chunk = 0; chunk < n_chunks; chunk++)
      func (chunk, data);
    return;
  }
  Job *job = g_atomic_rc_box_new0 (Job);
  *job = (Job){ func, data, (gint) n_chunks, .finished = g_async_queue_new () };
  for (guint i = 1; i < n_threads; i++)
    g_thread_pool_push (get_pool (), g_atomic_rc_box_acquire (job), NULL);
  take_chunks (job);
  g_async_queue_pop (job->finished);
  g_atomic_rc_box_release_full (job, clear_job);
}
