/* A show in play: its clock, its loop, and the cues that it passes. */
#include "components/timeline/show.h"

DioShow *dio_show_get (const DioScene *scene, DioInstance instance) {
  DioShow *show = dio_instance_get_state_as (scene, instance, DIO_TIMELINE_TYPE_NAME);
  return show != NULL ? show
                      : dio_instance_get_state_as (scene, instance, DIO_SEQUENCE_PLAYER_TYPE_NAME);
}

void dio_show_init (DioScene *scene, DioInstance self, DioShow *show, const DioShowKind *kind) {
  *show = (DioShow){ .kind = kind,
                     .channels = g_array_new (FALSE, FALSE, sizeof (DioChannel)),
                     .keys = g_array_new (FALSE, FALSE, sizeof (DioKey)),
                     .cues = g_array_new (FALSE, FALSE, sizeof (DioKey)),
                     .fades = g_array_new (FALSE, FALSE, sizeof (DioFade)) };
  kind->load (scene, self, show, TRUE);
}

void dio_show_finish (DioScene *scene, DioInstance self, void *state) {
  DioShow *show = state;
  if (show->is_previewed)
    dio_show_release (scene, show);
  g_array_unref (show->channels);
  g_array_unref (show->keys);
  g_array_unref (show->cues);
  g_array_unref (show->fades);
}

typedef struct {
  const DioScene *scene;
  const DioSpan *span;
} Rows;

static int compare_rows (gconstpointer a, gconstpointer b, gpointer data) {
  const Rows *rows = data;
  return dio_entity_compare (rows->scene, rows->span->entities[*(const guint *) a],
                             rows->span->entities[*(const guint *) b]);
}

guint dio_instance_rank (DioScene *scene, DioInstance self) {
  const guint *own = dio_instance_get_state (scene, self);
  if (*own != 0)
    return *own - 1;
  const DioSpan span = dio_scene_get_span (scene, dio_instance_get_type (scene, self));
  const DioObject *object = dio_instance_get_object (scene, self);
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 0; i < span.length; i++)
    if (dio_instance_get_object (scene, span.instances[i]) == object)
      g_array_append_val (rows, i);
  g_array_sort_with_data (rows, compare_rows, &(Rows){ scene, &span });
  for (guint i = 0; i < rows->len; i++) {
    guint *rank = dio_span_get_state (&span, g_array_index (rows, guint, i));
    *rank = *rank != 0 ? *rank : i + 1;
  }
  return MAX (*own, 1) - 1;
}

double dio_show_get_delay (DioScene *scene, DioInstance self) {
  const DioClock *clock = dio_instance_get_properties (scene, self);
  return clock->offset +
         (clock->stagger != 0 ? clock->stagger * dio_instance_rank (scene, self) : 0);
}

/* Its start is that of the clock. No greater than that if there is no loop. */
static double get_loop_end (const DioShow *show, const DioClock *clock) {
  return !clock->loop                          ? clock->loop_start
         : clock->loop_end > clock->loop_start ? clock->loop_end
                                               : show->length;
}

static double go_round (double time, double start, double end) {
  return time - floor ((time - start + DIO_MOMENT) / (end - start)) * (end - start);
}

double dio_show_wrap (const DioShow *show, const DioClock *clock, double time) {
  const double end = get_loop_end (show, clock);
  return end > clock->loop_start && time + DIO_MOMENT >= end
             ? go_round (time, clock->loop_start, end)
             : time;
}

void dio_show_start (DioScene *scene, DioInstance self, const void *properties, void *state) {
  const DioClock clock = *(const DioClock *) properties;
  DioShow *show = state;
  show->position = dio_instance_resolve (scene, self, "Position", NULL);
  show->playing = dio_instance_resolve (scene, self, "Playing", NULL);
  show->left_at = clock.position;
  show->was_playing = clock.playing;
  /* One that is initialized again on its way has passed the cues here. */
  show->has_jumped = clock.position == 0 || !dio_property_is_driven (scene, show->position);
  if (clock.playing || !show->has_jumped)
    dio_show_apply (
        scene, self, show,
        dio_show_wrap (show, &clock, clock.position - dio_show_get_delay (scene, self)));
}

/* In the order in which they are passed. FALSE if one of them has made the show jump. */
static gboolean fire_cues (DioScene *scene, DioInstance self, const DioShow *show, double from,
                           double to, gboolean includes_from) {
  const double way = to < from ? -1 : 1;
  for (guint i = 0; i < show->cues->len; i++) {
    const DioKey *cue = &g_array_index (show->cues, DioKey, way > 0 ? i : show->cues->len - 1 - i);
    if (way * (cue->time - from) <= (includes_from ? -DIO_MOMENT : DIO_MOMENT) ||
        way * (cue->time - to) > DIO_MOMENT)
      continue;
    show->kind->fire (scene, self, cue);
    if (((const DioClock *) dio_instance_get_properties (scene, self))->position != show->left_at)
      return FALSE;
  }
  return TRUE;
}

static void advance (DioScene *scene, DioInstance self, DioShow *show, const DioClock *clock,
                     double seconds) {
  const double delay = dio_show_get_delay (scene, self);
  const double start = clock->loop_start, end = get_loop_end (show, clock);
  const gboolean loops = end > start, goes_back = clock->speed < 0;
  const double first = -delay, last = MAX (show->length, first);
  double from = clock->position - delay;
  if (!show->was_playing && !loops &&
      (goes_back ? from <= first + DIO_MOMENT : from >= last - DIO_MOMENT)) {
    from = goes_back ? last : first;
    show->has_jumped = TRUE;
  }
  if (loops && from > end)
    from = go_round (from, start, end);
  double to = from + seconds * clock->speed;
  const gboolean wraps = loops && (goes_back ? to < start - DIO_MOMENT && from >= start - DIO_MOMENT
                                             : to + DIO_MOMENT >= end);
  const gboolean ends =
      !wraps && clock->speed != 0 &&
      (goes_back ? to <= first + DIO_MOMENT && !(loops && from >= start - DIO_MOMENT)
                 : !loops && to >= last - DIO_MOMENT);
  if (wraps)
    to = go_round (to, start, end);
  else if (ends)
    to = goes_back ? first : MAX (last, from);

  const gboolean includes_from = show->has_jumped;
  show->has_jumped = FALSE;
  show->was_playing = !ends;
  dio_property_drive_number (scene, show->position, to + delay);
  show->left_at = ((const DioClock *) dio_instance_get_properties (scene, self))->position;
  if (ends)
    dio_property_drive_number (scene, show->playing, FALSE);
  dio_show_apply (scene, self, show, to);
  if (fire_cues (scene, self, show, from, !wraps ? to : (goes_back ? start : end), includes_from) &&
      wraps)
    fire_cues (scene, self, show, goes_back ? end : start, to, TRUE);
}

void dio_show_update (DioScene *scene, const DioSpan *span, double seconds) {
  for (guint i = 0; i < span->length; i++) {
    const DioInstance self = span->instances[i];
    const DioClock clock = *(const DioClock *) span->properties[i];
    DioShow *show = dio_span_get_state (span, i);
    const gboolean jumps = clock.position != show->left_at;
    show->has_jumped |= jumps;
    if (clock.playing) {
      advance (scene, self, show, &clock, seconds);
      continue;
    }
    show->left_at = clock.position;
    show->was_playing = FALSE;
    if (jumps)
      dio_show_apply (
          scene, self, show,
          dio_show_wrap (show, &clock, clock.position - dio_show_get_delay (scene, self)));
  }
}

void dio_show_command (DioScene *scene, DioInstance instance, DioShowCommand command,
                       double seconds) {
  DioShow *show = dio_show_get (scene, instance);
  if (show == NULL)
    return;
  if (command != DIO_SHOW_PLAY && command != DIO_SHOW_PAUSE) {
    dio_property_drive_number (scene, dio_instance_resolve (scene, instance, "Position", NULL),
                               command == DIO_SHOW_STOP ? 0 : seconds);
    /* A jump to where it stands is one too. */
    show->left_at = NAN;
    show->was_playing |= command == DIO_SHOW_RESTART;
  }
  if (command != DIO_SHOW_SEEK)
    dio_property_drive_number (scene, dio_instance_resolve (scene, instance, "Playing", NULL),
                               command == DIO_SHOW_RESTART || command == DIO_SHOW_PLAY);
}

double dio_show_find_marker (const DioScene *scene, DioInstance instance, const char *name) {
  const DioShow *show = dio_show_get (scene, instance);
  if (show != NULL)
    DIO_ARRAY_FOREACH (const DioKey, cue, show->cues)
      if (g_strcmp0 (cue->text, name) == 0)
        return cue->time;
  return NAN;
}
