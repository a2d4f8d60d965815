#include "components/behaviors/strides.h"

#define TRACKER_KEY "dio::Strides"
/* A stride that is this many times as fast as both its neighbors is a jump. */
#define JUMP_FACTOR 4

typedef struct {
  DioStrides strides;
  guint64 frame; /* In which it last moved. */
  float speed;
} Track;

typedef struct {
  GArray *tracks; /* By slot. */
  GArray *moved, *long_ones;
  guint64 serial, frame;
  double time, seconds; /* Of the last frame, in which the strides were taken. */
} Tracker;

static void free_tracker (gpointer data) {
  Tracker *tracker = data;
  g_array_unref (tracker->tracks);
  g_array_unref (tracker->moved);
  g_array_unref (tracker->long_ones);
  g_free (tracker);
}

static Tracker *ensure_tracker (DioScene *scene) {
  Tracker *tracker = dio_scene_get_data (scene, TRACKER_KEY);
  if (tracker != NULL)
    return tracker;
  tracker = g_new (Tracker, 1);
  *tracker = (Tracker){ g_array_new (FALSE, TRUE, sizeof (Track)),
                        g_array_new (FALSE, FALSE, sizeof (guint32)),
                        g_array_new (FALSE, FALSE, sizeof (DioStrides)), .time = -1 };
  dio_scene_set_data (scene, TRACKER_KEY, tracker, free_tracker);
  return tracker;
}

static DioStrides stand_still (const DioScene *scene, DioEntity entity) {
  const float *origin = dio_entity_get_world (scene, entity) + 12;
  const vec3s point = { { origin[0], origin[1], origin[2] } };
  return (DioStrides){ entity, { point, point, point } };
}

static void advance (const Tracker *tracker, Track *track, DioStrides now) {
  const DioStrides *old = &track->strides;
  const gboolean goes_on = track->frame + 1 == tracker->frame;
  const float last_speed = goes_on ? track->speed : 0;
  now.points[1] = old->points[0];
  now.points[2] = old->points[goes_on];
  const float length = glms_vec3_distance (now.points[0], now.points[1]);
  const float speed = (float) (length / fmax (tracker->seconds, 1e-9));
  now.kinds[0] = speed > last_speed * JUMP_FACTOR ? DIO_STRIDE_JUMP : DIO_STRIDE_DUE;
  if (goes_on && old->kinds[0] == DIO_STRIDE_JUMP)
    now.kinds[1] = last_speed > speed * JUMP_FACTOR ? DIO_STRIDE_JUMP : DIO_STRIDE_DUE;
  for (guint i = 0; i < 2; i++)
    if (now.kinds[i] == DIO_STRIDE_DUE)
      now.length = fmaxf (now.length, glms_vec3_distance (now.points[i], now.points[i + 1]));
  *track = (Track){ now, tracker->frame, speed };
}

static void follow_moves (Tracker *tracker, const DioScene *scene) {
  dio_scene_list_moved (scene, tracker->serial, tracker->moved);
  tracker->serial = dio_scene_get_motion_serial (scene);
  tracker->frame++;
  for (guint i = 0; i < tracker->moved->len; i++) {
    const guint32 slot = g_array_index (tracker->moved, guint32, i);
    const DioEntity entity = dio_scene_get_entity_at (scene, slot);
    if (slot >= tracker->tracks->len)
      g_array_set_size (tracker->tracks, slot + 1);
    Track *track = &g_array_index (tracker->tracks, Track, slot);
    if (!DIO_HANDLE_IS_SET (entity))
      *track = (Track){ 0 };
    else if (DIO_HANDLE_EQUAL (track->strides.entity, entity))
      advance (tracker, track, stand_still (scene, entity));
    else
      *track = (Track){ stand_still (scene, entity), tracker->frame };
  }
}

static int compare_longest_first (gconstpointer a, gconstpointer b) {
  return DIO_COMPARE (((const DioStrides *) b)->length, ((const DioStrides *) a)->length);
}

const GArray *dio_scene_track_strides (DioScene *scene, double seconds, float least) {
  Tracker *tracker = ensure_tracker (scene);
  /* Each type that derives from the caller's has an `update` of its own. */
  if (tracker->time != dio_scene_get_time (scene)) {
    follow_moves (tracker, scene);
    tracker->time = dio_scene_get_time (scene);
    tracker->seconds = seconds;
  }
  g_array_set_size (tracker->long_ones, 0);
  for (guint i = 0; i < tracker->moved->len; i++) {
    const Track *track =
        &g_array_index (tracker->tracks, Track, g_array_index (tracker->moved, guint32, i));
    if (track->strides.length >= least)
      g_array_append_val (tracker->long_ones, track->strides);
  }
  g_array_sort (tracker->long_ones, compare_longest_first);
  return tracker->long_ones;
}

DioStrides dio_entity_get_strides (const DioScene *scene, DioEntity entity) {
  const Tracker *tracker = dio_scene_get_data (scene, TRACKER_KEY);
  const Track *track = tracker != NULL && entity.slot < tracker->tracks->len
                           ? &g_array_index (tracker->tracks, Track, entity.slot)
                           : NULL;
  return track != NULL && track->frame == tracker->frame &&
                 DIO_HANDLE_EQUAL (track->strides.entity, entity)
             ? track->strides
             : stand_still (scene, entity);
}
