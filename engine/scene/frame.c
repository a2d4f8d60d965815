/* One frame of play: the hooks of every type, in dependency order. */
#include "scene/later-internal.h"
#include "scene/scene-private.h"

/* The same however many threads there are, so that requests come out in the same order. */
#define CHUNK_ROWS 8192U

typedef void (*Hook) (DioScene *scene, const DioSpan *span, double seconds);

typedef enum {
  PHASE_EARLY,
  PHASE_UPDATE,
  PHASE_LATE,
  N_PHASES,
} Phase;

static Hook get_hook (const DioType *type, Phase phase) {
  return phase == PHASE_EARLY    ? type->early_update
         : phase == PHASE_UPDATE ? type->update
                                 : type->late_update;
}

static GPtrArray *list_running (const DioScene *scene) {
  GPtrArray *running = g_ptr_array_new ();
  guint n_types = 0;
  const DioType *const *types = dio_scene_list_types (scene, &n_types);
  for (guint i = 0; i < n_types; i++)
    if (dio_scene_peek_pool (scene, types[i])->capacity > 0 &&
        (types[i]->early_update || types[i]->update || types[i]->late_update))
      g_ptr_array_add (running, (gpointer) types[i]);
  return running;
}

typedef struct {
  DioScene *scene;
  const DioType *type;
  double seconds;
  GArray **outboxes;
} Update;

static void update_chunk (guint chunk, gpointer data) {
  const Update *update = data;
  const DioPool *pool = dio_scene_peek_pool (update->scene, update->type);
  const guint first = chunk * CHUNK_ROWS;
  const DioSpan span =
      dio_pool_get_span (pool, update->type, first, MIN (CHUNK_ROWS, pool->n_active - first));
  dio_set_outbox (update->outboxes[chunk]);
  update->type->update (update->scene, &span, update->seconds);
  dio_set_outbox (NULL);
}

static void update_in_parallel (DioScene *scene, const DioType *type, const DioSpan *span,
                                double seconds) {
  const guint n_chunks = (span->length + CHUNK_ROWS - 1) / CHUNK_ROWS;
  dio_scene_close_holes (scene);
  scene->n_frozen++;
  scene->in_parallel = TRUE;
  if (n_chunks == 1 || dio_scene_peek_pool (scene, type)->has_twins) {
    type->update (scene, span, seconds);
  } else {
    g_autofree GArray **outboxes = g_new (GArray *, n_chunks);
    for (guint i = 0; i < n_chunks; i++)
      outboxes[i] = dio_requests_new ();
    dio_run_chunks (scene->n_threads, n_chunks, update_chunk,
                    &(Update){ scene, type, seconds, outboxes });
    for (guint i = 0; i < n_chunks; i++) {
      g_array_append_vals (scene->requests, outboxes[i]->data, outboxes[i]->len);
      g_array_unref (outboxes[i]);
    }
  }
  scene->in_parallel = FALSE;
  scene->n_frozen--;
}

static void run_hook (DioScene *scene, const DioType *type, Phase phase, double seconds) {
  const Hook hook = get_hook (type, phase);
  const DioSpan span = hook != NULL ? dio_scene_get_span (scene, type) : (DioSpan){ 0 };
  if (span.length == 0)
    return;
  const gint64 began = scene->timing ? g_get_monotonic_time () : 0;
  if (phase == PHASE_UPDATE && (type->flags & DIO_TYPE_PARALLEL) != 0)
    update_in_parallel (scene, type, &span, seconds);
  else
    hook (scene, &span, seconds);
  if (scene->timing)
    dio_scene_get_pool (scene, type)->seconds += (g_get_monotonic_time () - began) / 1e6;
}

/* What one hook sets is ready for the next, while what it spawned waits for the end of the frame.
 */
static void react (DioScene *scene) {
  if (scene->properties.first_queued == 0)
    return;
  g_autoptr (GArray) spawned = scene->pending;
  scene->pending = g_array_new (FALSE, FALSE, sizeof (guint32));

  dio_scene_run_reactions (scene);
  if (scene->pending->len > 0) {
    dio_scene_init_pending (scene);
    dio_scene_start_pending (scene);
  }

  g_array_prepend_vals (scene->pending, spawned->data, spawned->len);
}

void dio_scene_start (DioScene *scene) {
  scene->playing = TRUE;
  dio_scene_settle (scene, FALSE);
}

void dio_scene_step (DioScene *scene, double seconds) {
  g_return_if_fail (scene->n_busy == 0);
  if (!scene->playing)
    dio_scene_start (scene);
  else if (scene->properties.first_queued != 0)
    dio_scene_settle (scene, FALSE);
  dio_scene_close_holes (scene);
  dio_scene_take_input (scene);
  dio_sum_add (&scene->time, seconds);
  if (scene->running == NULL)
    scene->running = list_running (scene);
  g_autoptr (GPtrArray) running = g_ptr_array_ref (scene->running);
  scene->n_busy++;
  dio_scene_call_due (scene);
  react (scene);
  for (Phase phase = 0; phase < N_PHASES; phase++) {
    for (guint i = 0; i < running->len; i++) {
      run_hook (scene, running->pdata[i], phase, seconds);
      react (scene);
    }
  }
  scene->n_busy--;
  dio_scene_settle (scene, FALSE);
}
