/* Tells ThreadSanitizer about the order that GLib creates between threads.
 *
 * The system's GLib is not instrumented and builds its locks on futexes, so without this every
 * locked access would be reported. In a build with -Db_sanitize=thread this file is part of the
 * library, and stands in for the functions below. Each calls the real one and states what GLib
 * promises of it. */
#pragma GCC visibility push(default)
#include <dlfcn.h>
#include <gio/gio.h>
#include <sanitizer/tsan_interface.h>
#include <stdatomic.h>

/* Relaxed, or else it would itself order the threads. */
static void *find_real (void *_Atomic *found, const char *name) {
  if (atomic_load_explicit (found, memory_order_relaxed) == NULL)
    atomic_store_explicit (found, dlsym (RTLD_NEXT, name), memory_order_relaxed);
  return atomic_load_explicit (found, memory_order_relaxed);
}

#define REAL(name)                                                                                 \
  __extension__({                                                                                  \
    static void *_Atomic found;                                                                    \
    (__typeof__ (name) *) find_real (&found, #name);                                               \
  })

/* Locks. */

void (g_mutex_lock) (GMutex *mutex) {
  REAL (g_mutex_lock) (mutex);
  __tsan_acquire (mutex);
}

gboolean (g_mutex_trylock) (GMutex *mutex) {
  const gboolean locked = REAL (g_mutex_trylock) (mutex);
  if (locked)
    __tsan_acquire (mutex);
  return locked;
}

void (g_mutex_unlock) (GMutex *mutex) {
  __tsan_release (mutex);
  REAL (g_mutex_unlock) (mutex);
}

void g_rec_mutex_lock (GRecMutex *rec_mutex) {
  REAL (g_rec_mutex_lock) (rec_mutex);
  __tsan_acquire (rec_mutex);
}

void g_rec_mutex_unlock (GRecMutex *rec_mutex) {
  __tsan_release (rec_mutex);
  REAL (g_rec_mutex_unlock) (rec_mutex);
}

void g_cond_wait (GCond *cond, GMutex *mutex) {
  __tsan_release (mutex);
  REAL (g_cond_wait) (cond, mutex);
  __tsan_acquire (mutex);
}

gboolean g_cond_wait_until (GCond *cond, GMutex *mutex, gint64 end_time) {
  __tsan_release (mutex);
  const gboolean in_time = REAL (g_cond_wait_until) (cond, mutex, end_time);
  __tsan_acquire (mutex);
  return in_time;
}

gboolean (g_once_init_enter) (volatile void *location) {
  const gboolean is_first = REAL (g_once_init_enter) (location);
  __tsan_acquire ((void *) location);
  return is_first;
}

void (g_once_init_leave) (volatile void *location, gsize result) {
  __tsan_release ((void *) location);
  REAL (g_once_init_leave) (location, result);
}

/* Handing data to another thread. */

void g_async_queue_push (GAsyncQueue *queue, gpointer data) {
  __tsan_release (data);
  REAL (g_async_queue_push) (queue, data);
}

gpointer g_async_queue_pop (GAsyncQueue *queue) {
  gpointer data = REAL (g_async_queue_pop) (queue);
  __tsan_acquire (data);
  return data;
}

typedef struct {
  GFunc func;
  gpointer user_data;
  gboolean is_serial;
} Worker;

static void work (gpointer data, gpointer user_data) {
  __tsan_acquire (data);
  Worker *worker = user_data;
  if (worker->is_serial)
    __tsan_acquire (worker);
  worker->func (data, worker->user_data);
  __tsan_release (worker);
}

GThreadPool *g_thread_pool_new (GFunc func, gpointer user_data, gint max_threads,
                                gboolean exclusive, GError **error) {
  Worker *worker = g_new (Worker, 1);
  *worker = (Worker){ func, user_data, .is_serial = max_threads == 1 };
  return REAL (g_thread_pool_new) (work, worker, max_threads, exclusive, error);
}

gboolean g_thread_pool_push (GThreadPool *pool, gpointer data, GError **error) {
  __tsan_release (data);
  return REAL (g_thread_pool_push) (pool, data, error);
}

void g_thread_pool_free (GThreadPool *pool, gboolean immediate, gboolean wait_) {
  Worker *worker = pool->user_data;
  REAL (g_thread_pool_free) (pool, immediate, wait_);
  if (wait_)
    __tsan_acquire (worker);
}

void g_task_return_pointer (GTask *task, gpointer result, GDestroyNotify result_destroy) {
  __tsan_release (task);
  REAL (g_task_return_pointer) (task, result, result_destroy);
}

void g_task_return_boolean (GTask *task, gboolean result) {
  __tsan_release (task);
  REAL (g_task_return_boolean) (task, result);
}

void g_task_return_error (GTask *task, GError *error) {
  __tsan_release (task);
  REAL (g_task_return_error) (task, error);
}

gpointer g_task_get_task_data (GTask *task) {
  __tsan_acquire (task);
  return REAL (g_task_get_task_data) (task);
}

gpointer g_task_propagate_pointer (GTask *task, GError **error) {
  __tsan_acquire (task);
  return REAL (g_task_propagate_pointer) (task, error);
}

typedef struct {
  GSourceFunc func;
  gpointer data;
  GDestroyNotify notify;
} Idle;

static gboolean run_idle (gpointer data) {
  __tsan_acquire (data);
  const Idle *idle = data;
  return idle->func (idle->data);
}

static void free_idle (gpointer data) {
  __tsan_acquire (data);
  Idle *idle = data;
  if (idle->notify != NULL)
    idle->notify (idle->data);
  g_free (idle);
}

guint g_idle_add_full (gint priority, GSourceFunc function, gpointer data, GDestroyNotify notify) {
  Idle *idle = g_new (Idle, 1);
  *idle = (Idle){ function, data, notify };
  __tsan_release (idle);
  return REAL (g_idle_add_full) (priority, run_idle, idle, free_idle);
}

/* Counted references: what each holder did comes before the last one's cleaning up. */

static _Thread_local GDestroyNotify clear_box;

static void clear_after_all_holders (gpointer box) {
  __tsan_acquire (box);
  if (clear_box != NULL)
    clear_box (box);
}

void g_atomic_rc_box_release_full (gpointer mem_block, GDestroyNotify clear_func) {
  __tsan_release (mem_block);
  clear_box = clear_func;
  REAL (g_atomic_rc_box_release_full) (mem_block, clear_after_all_holders);
}

void g_object_unref (gpointer object) {
  __tsan_release (object);
  REAL (g_object_unref) (object);
}

static void follow_all_holders (gpointer unused, GObject *object) {
  __tsan_acquire (object);
}

void g_task_set_task_data (GTask *task, gpointer task_data, GDestroyNotify task_data_destroy) {
  g_object_weak_ref (G_OBJECT (task), follow_all_holders, NULL);
  REAL (g_task_set_task_data) (task, task_data, task_data_destroy);
}

gboolean (g_atomic_ref_count_dec) (gatomicrefcount *arc) {
  __tsan_release (arc);
  const gboolean was_last = REAL (g_atomic_ref_count_dec) (arc);
  if (was_last)
    __tsan_acquire (arc);
  return was_last;
}

/* The sanitizer does not see into a hash table, so each use counts as one of its first byte.
 * These are hidden, and so see only the engine's tables, not those that GTK and GIO guard. */

void __tsan_read1 (void *address);
void __tsan_write1 (void *address);

#define TABLE_FUNCTION(access, type, name, parameters, ...)                                        \
  __asm__(".hidden " #name);                                                                       \
  type name parameters {                                                                           \
    access (hash_table);                                                                           \
    return REAL (name) (hash_table, __VA_ARGS__);                                                  \
  }

TABLE_FUNCTION (__tsan_read1, gpointer, g_hash_table_lookup,
                (GHashTable * hash_table, gconstpointer key), key)
TABLE_FUNCTION (__tsan_read1, gboolean, g_hash_table_contains,
                (GHashTable * hash_table, gconstpointer key), key)
TABLE_FUNCTION (__tsan_write1, gboolean, g_hash_table_add, (GHashTable * hash_table, gpointer key),
                key)
TABLE_FUNCTION (__tsan_write1, gboolean, g_hash_table_remove,
                (GHashTable * hash_table, gconstpointer key), key)
TABLE_FUNCTION (__tsan_write1, gboolean, g_hash_table_insert,
                (GHashTable * hash_table, gpointer key, gpointer value), key, value)
TABLE_FUNCTION (__tsan_write1, gboolean, g_hash_table_replace,
                (GHashTable * hash_table, gpointer key, gpointer value), key, value)
