/* The queue of what hooks ask for, and the end of a frame, load or edit, which empties it. */
#include "scene/scene-private.h"
#include "types/listeners-private.h"

/* Hooks that keep asking for more, such as a `start` that spawns its own entity, go on in the next
 * frame instead of stalling this one. */
#define MAX_ROUNDS 1000

static _Thread_local GArray *thread_outbox;

GArray *dio_requests_new (void) {
  return g_array_new (FALSE, FALSE, sizeof (DioRequest));
}

void dio_set_outbox (GArray *outbox) {
  thread_outbox = outbox;
}

void dio_scene_request (DioScene *scene, const DioRequest *request) {
  g_array_append_vals (thread_outbox != NULL ? thread_outbox : scene->requests, request, 1);
  dio_scene_settle (scene, FALSE);
}

static void free_payload (const DioRequest *request) {
  if (request->free_payload != NULL)
    request->free_payload (request->payload);
}

void dio_scene_run_request (DioScene *scene, const DioRequest *request) {
  if (scene->in_parallel) {
    dio_scene_request (scene, request);
  } else {
    request->run (scene, request);
    free_payload (request);
  }
}

void dio_requests_drop (GArray *requests) {
  for (guint i = 0; i < requests->len; i++)
    free_payload (&g_array_index (requests, DioRequest, i));
  g_array_set_size (requests, 0);
}

/* Those that they add stay for the next call. */
static void run_requests (DioScene *scene) {
  GArray *requests = scene->requests;
  const guint length = requests->len;
  for (guint i = 0; i < length; i++) {
    const DioRequest request = g_array_index (requests, DioRequest, i);
    request.run (scene, &request);
    free_payload (&request);
  }
  if (length > 0)
    g_array_remove_range (requests, 0, length);
}

static gboolean has_work (const DioScene *scene) {
  return scene->requests->len > 0 || scene->properties.first_queued != 0 ||
         scene->pending->len > 0 || scene->has_unborn ||
         (scene->playing && scene->unstarted->len > 0);
}

static void tell_listeners (DioScene *scene, gboolean reset) {
  /* A listener may change the scene again. */
  g_autofree DioEntity *parents = g_new (DioEntity, scene->reshaped->len);
  DioSceneChange change = { reset, parents, .root = scene->root_same };
  DIO_ARRAY_FOREACH (const DioEntity, handle, scene->reshaped) {
    DioEntityRecord *entity = dio_entity_peek (scene, *handle);
    if (entity != NULL)
      entity->reshaped = FALSE;
    if (entity != NULL && !reset)
      parents[change.n_parents++] = *handle;
  }
  g_array_set_size (scene->reshaped, 0);
  scene->has_news = FALSE;
  scene->root_same = DIO_ALL_THE_SAME;
  DIO_LISTENERS_CALL (&scene->listeners, DioSceneFunc, scene, &change);
}

void dio_scene_settle (DioScene *scene, gboolean reset) {
  if (scene->n_busy > 0)
    return;
  scene->n_busy++;
  for (guint round = 0; round < MAX_ROUNDS && has_work (scene); round++) {
    dio_scene_run_reactions (scene);
    run_requests (scene);
    const gboolean is_recounted = scene->has_unborn || scene->killed->len > 0;
    dio_scene_remove_killed (scene);
    if (is_recounted)
      dio_scene_rebind_loose (scene);
    /* What is about to go makes room first. */
    if (scene->requests->len > 0 && round + 1 < MAX_ROUNDS)
      continue;
    if (scene->has_unborn)
      scene->round = MAX (scene->round + 1, 1);
    scene->has_unborn = FALSE;
    if (scene->pending->len > 0)
      dio_scene_init_pending (scene);
    if (scene->playing)
      dio_scene_start_pending (scene);
  }
  dio_scene_update_worlds (scene);
  dio_scene_drop_unread (scene);
  if (scene->retired->len > 0)
    g_ptr_array_set_size (scene->retired, 0);
  scene->n_busy--;
  if (DIO_VALIDATES)
    dio_scene_validate (scene, reset);
  if (scene->has_news || reset)
    tell_listeners (scene, reset);
}
