#include "components/animation/playback.h"

#include "types/numbers-internal.h"

/* A speed is measured between floats, so one that is meant to equal a choice's may fall short. */
#define SPEED_SLACK 1.01

enum {
  CHOOSE_BY_SPEED,
  CHOOSE_BY_LEVEL,
};

typedef struct {
  const char *clip;
  float from;
} Choice;

static DioPlayback *get_playback (const DioScene *scene, DioInstance animator) {
  return dio_instance_get_state_as (scene, animator, DIO_BASE_ANIMATOR_TYPE_NAME);
}

static void add_names (DioValue *names, const DioClip *clips, guint length) {
  for (guint i = 0; i < length; i++)
    if (*clips[i].name != '\0')
      dio_value_set_text (names, clips[i].name, clips[i].name);
}

DioValue *dio_scene_suggest_clips (DioScene *scene, DioInstance self) {
  DioValue *names = dio_value_new_struct ();
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) animators = dio_entity_list_components_below (
      scene, dio_scene_get_root (scene), DIO_BASE_ANIMATOR_TYPE_NAME);
  DIO_ARRAY_FOREACH (const DioInstance, animator, animators) {
    guint length = 0;
    const DioClip *clips = dio_animator_get_clips (scene, *animator, &length);
    if (g_hash_table_add (seen, (gpointer) clips))
      add_names (names, clips, length);
  }
  return names;
}

static DioValue *suggest_clips (DioScene *scene, DioInstance self) {
  DioValue *names = dio_value_new_struct ();
  guint length = 0;
  const DioClip *clips = dio_animator_get_clips (scene, self, &length);
  if (length > 0)
    dio_value_set_text (names, "", _ ("No Clip"));
  add_names (names, clips, length);
  return names;
}

static const DioProperty choice_members[] = {
  { .name = "Clip",
    .label = N_ ("Clip"),
    .blurb = N_ ("The name of the clip that plays; empty for none"),
    .kind = DIO_KIND_STRING,
    .suggest = suggest_clips,
    .offset = offsetof (Choice, clip) },
  { .name = "From",
    .label = N_ ("From"),
    .blurb = N_ ("The least speed or level at which it plays"),
    DIO_NUMBER (0.1, 0.01),
    .offset = offsetof (Choice, from) },
  { 0 },
};

static const DioProperty properties[] = {
  { .name = "Clip",
    .label = N_ ("Clip"),
    .blurb = N_ ("The name of the clip that plays; empty for none"),
    .kind = DIO_KIND_STRING,
    .flags = DIO_PROPERTY_LIVE,
    .suggest = suggest_clips,
    .offset = offsetof (DioPlaybackProperties, clip) },
  { .name = "Speed",
    .label = N_ ("Speed"),
    .blurb = N_ ("1 plays a clip as it was made; below zero is backward"),
    DIO_LIVE_NUMBER (1, 0.01),
    .offset = offsetof (DioPlaybackProperties, speed) },
  { .name = "Loop",
    .label = N_ ("Loop"),
    .blurb = N_ ("Whether it starts over at the end, or stops"),
    DIO_LIVE_SWITCH (TRUE),
    .offset = offsetof (DioPlaybackProperties, loop) },
  { .name = "Choices",
    .label = N_ ("Choices"),
    .blurb = N_ ("Clips that play instead, from a certain speed or level on"),
    .kind = DIO_KIND_STRUCT,
    .flags = DIO_PROPERTY_ARRAY | DIO_PROPERTY_LIVE,
    .members = choice_members,
    .size = sizeof (Choice),
    .offset = offsetof (DioPlaybackProperties, choices) },
  { .name = "ChooseBy",
    .label = N_ ("Choose By"),
    .blurb = N_ ("How fast the entity moves through the world, or the level below"),
    DIO_LIVE_CHOICE ("Speed", "Level"),
    .offset = offsetof (DioPlaybackProperties, choose_by) },
  { .name = "Level",
    .label = N_ ("Level"),
    .blurb = N_ ("A number for a binding to drive, which picks one of the choices"),
    DIO_LIVE_NUMBER (0, 0.01),
    .offset = offsetof (DioPlaybackProperties, level) },
  { .name = "Phase",
    .label = N_ ("Phase"),
    .blurb = N_ ("Where a looping clip begins, from 0 at its start to 1 at its end"),
    DIO_NUMBER (0, 0.005),
    .flags = DIO_PROPERTY_RANGED | DIO_PROPERTY_ADVANCED,
    .maximum = 1,
    .offset = offsetof (DioPlaybackProperties, phase) },
  { .name = "OwnPhase",
    .label = N_ ("Own Phase"),
    .blurb = N_ ("In a crowd, each agent begins a looping clip at a point of its own"),
    DIO_SWITCH (TRUE),
    .flags = DIO_PROPERTY_ADVANCED,
    .offset = offsetof (DioPlaybackProperties, own_phase) },
  { 0 },
};

/* DIO_END if it has none of that name. `guess` is tried first. */
static guint find_clip (const DioPlayback *playback, const char *name, guint guess) {
  if (guess < playback->n_clips && g_str_equal (playback->clips[guess].name, name))
    return guess;
  for (guint i = 0; i < playback->n_clips; i++)
    if (g_str_equal (playback->clips[i].name, name))
      return i;
  return DIO_END;
}

static gboolean is_unknown (const DioPlayback *playback, const char *name) {
  return *name != '\0' && find_clip (playback, name, 0) == DIO_END;
}

void dio_playback_check (DioScene *scene, DioInstance self, const DioPlaybackProperties *given,
                         const DioPlayback *playback) {
  if (is_unknown (playback, given->clip))
    dio_instance_warn (scene, self, "Clip", _ ("it has no clip named “%s”"), given->clip);
  const Choice *choices = given->choices.items;
  for (guint i = 0; i < given->choices.length; i++) {
    if (!is_unknown (playback, choices[i].clip))
      continue;
    g_autofree char *path = g_strdup_printf ("Choices/%u/Clip", i);
    dio_instance_warn (scene, self, path, _ ("it has no clip named “%s”"), choices[i].clip);
  }
}

static double get_duration (const DioPlayback *playback, guint clip) {
  return clip != DIO_END ? playback->clips[clip].duration : 0;
}

/* Keeping the time within the clip keeps it exact, however long it plays. */
static double fit_time (double time, double duration, gboolean loops) {
  if (!loops || duration == 0)
    return CLAMP (time, 0, duration);
  return time - duration * floor ((time + DIO_TIME_SLACK) / duration);
}

static void drop_track (DioPlayback *playback, guint index) {
  for (guint i = index + 1; i < playback->n_tracks; i++) {
    playback->tracks[i - 1] = playback->tracks[i];
    playback->loops[i - 1] = playback->loops[i];
  }
  playback->n_tracks--;
}

static guint find_lightest (const DioPlayback *playback) {
  guint lightest = 0;
  for (guint i = 1; i < playback->n_tracks; i++)
    if (playback->tracks[i].weight < playback->tracks[lightest].weight)
      lightest = i;
  return lightest;
}

/* A loop that has not quite faded out goes on from where it is. */
static void begin_track (DioPlayback *playback, const DioPlaybackProperties *given, guint clip,
                         gboolean loops) {
  const double duration = get_duration (playback, clip);
  const gboolean is_usual_loop = loops && !playback->is_asked;
  DioTrack track = { clip, playback->n_tracks == 0,
                     is_usual_loop      ? playback->phase * duration
                     : given->speed < 0 ? duration
                                        : 0 };
  for (guint i = 0; is_usual_loop && i < playback->n_tracks; i++) {
    if (playback->tracks[i].clip == clip && playback->loops[i]) {
      track = playback->tracks[i];
      drop_track (playback, i);
      break;
    }
  }
  if (playback->n_tracks == DIO_MAX_TRACKS)
    drop_track (playback, find_lightest (playback));
  playback->loops[playback->n_tracks] = loops;
  playback->tracks[playback->n_tracks++] = track;
}

/* The newest track gains steadily, and the others share what is left as they did. */
static void fade (DioPlayback *playback, const DioPlaybackProperties *given, double seconds) {
  DioTrack *newest = &playback->tracks[playback->n_tracks - 1];
  float others = 0;
  for (const DioTrack *track = playback->tracks; track < newest; track++)
    others += track->weight;
  const double weight = given->fade > 0 ? newest->weight + seconds / given->fade : 1;
  if (weight < 1 - 1e-5 && others > 0) {
    newest->weight = (float) weight;
    for (DioTrack *track = playback->tracks; track < newest; track++)
      track->weight *= (1 - newest->weight) / others;
    return;
  }
  newest->weight = 1;
  while (playback->n_tracks > 1)
    drop_track (playback, 0);
}

static double measure_speed (const DioScene *scene, DioEntity entity, DioPlayback *playback,
                             double seconds) {
  float now[3];
  double square = 0;
  dio_entity_get_position (scene, entity, DIO_SPACE_WORLD, now);
  for (guint axis = 0; playback->is_located && axis < 3; axis++)
    square +=
        (double) (now[axis] - playback->position[axis]) * (now[axis] - playback->position[axis]);
  memcpy (playback->position, now, sizeof now);
  const double speed = playback->has_pace ? playback->pace
                       : seconds > 0      ? sqrt (square) / seconds
                                          : 0;
  playback->has_pace = FALSE;
  return speed * SPEED_SLACK;
}

/* The name of the clip that the properties ask for. */
static const char *choose (const DioScene *scene, DioEntity entity,
                           const DioPlaybackProperties *given, DioPlayback *playback,
                           double seconds) {
  const gboolean by_speed = given->choices.length > 0 && given->choose_by == CHOOSE_BY_SPEED;
  const double measure = by_speed ? measure_speed (scene, entity, playback, seconds) : given->level;
  const Choice *choices = given->choices.items, *best = NULL;
  playback->is_located = by_speed;
  for (guint i = 0; i < given->choices.length; i++)
    if (choices[i].from <= measure && (best == NULL || choices[i].from > best->from))
      best = &choices[i];
  return best != NULL ? best->clip : given->clip;
}

static gboolean has_ended (const DioPlayback *playback, float speed) {
  const DioTrack *track = &playback->tracks[playback->n_tracks - 1];
  return speed < 0 ? track->time <= DIO_TIME_SLACK
                   : track->time >= get_duration (playback, track->clip) - DIO_TIME_SLACK;
}

static void follow_properties (DioScene *scene, DioInstance self,
                               const DioPlaybackProperties *given, DioPlayback *playback,
                               const char *name) {
  const guint named = find_clip (playback, given->clip, playback->named);
  const guint chosen = name == given->clip ? named : find_clip (playback, name, playback->chosen);
  const gboolean is_lost = chosen == DIO_END && *name != '\0' && playback->n_clips > 0;
  /* At the start, the problems have said so. */
  if (is_lost && !playback->has_complained && playback->n_tracks > 0)
    dio_instance_log (scene, self, DIO_LOG_WARNING, _ ("It has no clip named “%s”."), name);
  playback->has_complained = is_lost;

  const gboolean returns =
      playback->is_asked && (named != playback->named || (playback->ending == DIO_THEN_RETURN &&
                                                          has_ended (playback, given->speed)));
  playback->is_asked &= !returns;
  if (playback->n_tracks == 0 || returns || (!playback->is_asked && chosen != playback->chosen))
    begin_track (playback, given, chosen, given->loop);
  if (!playback->is_asked)
    playback->loops[playback->n_tracks - 1] = given->loop;
  playback->named = named;
  playback->chosen = chosen;
}

static void step (DioScene *scene, DioInstance self, DioEntity entity,
                  const DioPlaybackProperties *given, DioPlayback *playback, double seconds) {
  follow_properties (scene, self, given, playback,
                     choose (scene, entity, given, playback, seconds));
  const double way = given->speed == 1 ? seconds : dio_float_as_written (given->speed) * seconds;
  for (guint i = 0; i < playback->n_tracks; i++) {
    DioTrack *track = &playback->tracks[i];
    track->time =
        fit_time (track->time + way, get_duration (playback, track->clip), playback->loops[i]);
  }
  fade (playback, given, seconds);
  playback->show (scene, playback, playback->tracks, playback->n_tracks);
}

static void start (DioScene *scene, DioInstance self, const void *data, void *state) {
  const DioPlaybackProperties *given = data;
  DioPlayback *playback = state;
  const DioEntity entity = dio_instance_get_entity (scene, self);
  const DioEntity agent =
      given->own_phase ? dio_entity_find_agent (scene, entity) : (DioEntity){ 0 };
  playback->phase = dio_float_as_written (given->phase);
  if (DIO_HANDLE_IS_SET (agent))
    playback->phase +=
        (double) (dio_luck_mix (0, dio_entity_get_number (scene, agent)) >> 11) * 0x1p-53;
  step (scene, self, entity, given, playback, 0);
}

/* After all that may have moved the entity or chosen a clip in this frame. */
static void late_update (DioScene *scene, const DioSpan *span, double seconds) {
  for (guint i = 0; i < span->length; i++)
    step (scene, span->instances[i], span->entities[i], span->properties[i],
          dio_span_get_state (span, i), seconds);
}

static void toggled (DioScene *scene, DioInstance self, const void *data, void *state,
                     gboolean active) {
  ((DioPlayback *) state)->is_located = FALSE;
}

const DioClip *dio_animator_get_clips (const DioScene *scene, DioInstance animator, guint *length) {
  const DioPlayback *playback = get_playback (scene, animator);
  *length = playback != NULL ? playback->n_clips : 0;
  return playback != NULL ? playback->clips : NULL;
}

guint dio_animator_get_named_clip (const DioScene *scene, DioInstance animator) {
  const DioPlayback *playback = get_playback (scene, animator);
  const DioPlaybackProperties *given = dio_instance_get_properties (scene, animator);
  return playback != NULL ? find_clip (playback, given->clip, 0) : DIO_END;
}

float dio_animator_get_speed (const DioScene *scene, DioInstance animator) {
  const DioPlaybackProperties *given = dio_instance_get_properties (scene, animator);
  return get_playback (scene, animator) != NULL ? given->speed : 0;
}

gboolean dio_animator_set_pace (DioScene *scene, DioInstance animator, float speed) {
  DioPlayback *playback = get_playback (scene, animator);
  if (playback == NULL)
    return FALSE;
  playback->pace = speed;
  playback->has_pace = TRUE;
  return TRUE;
}

void dio_animator_preview (DioScene *scene, DioInstance animator, guint clip, double seconds) {
  DioPlayback *playback = get_playback (scene, animator);
  if (playback == NULL || dio_scene_is_playing (scene))
    return;
  const guint length = clip < playback->n_clips;
  const DioTrack track = { clip, 1,
                           length > 0 ? fit_time (seconds, get_duration (playback, clip), FALSE)
                                      : 0 };
  playback->show (scene, playback, &track, length);
  dio_scene_apply_poses (scene);
}

gboolean dio_animator_play (DioScene *scene, DioInstance animator, const char *name,
                            DioClipEnding ending) {
  DioPlayback *playback = get_playback (scene, animator);
  if (playback == NULL || is_unknown (playback, name))
    return FALSE;
  const DioPlaybackProperties *given = dio_instance_get_properties (scene, animator);
  const gboolean was_asked = playback->is_asked;
  playback->is_asked = *name != '\0';
  playback->ending = ending;
  playback->named = find_clip (playback, given->clip, playback->named);
  if (playback->is_asked)
    begin_track (playback, given, find_clip (playback, name, 0), ending == DIO_THEN_REPEAT);
  else if (was_asked)
    begin_track (playback, given, playback->chosen, given->loop);
  return TRUE;
}

const DioType dio_base_animator_type = {
  .name = DIO_BASE_ANIMATOR_TYPE_NAME,
  .label = N_ ("Base Animator"),
  .blurb = N_ ("Plays the clips of a model or of a sprite"),
  .category = N_ ("Animation"),
  .icon = "dio-animation-symbolic",
  .role = DIO_ROLE_COMPONENT,
  .flags = DIO_TYPE_ABSTRACT,
  .properties = properties,
  .properties_size = sizeof (DioPlaybackProperties),
  .state_size = sizeof (DioPlayback),
  .start = start,
  .late_update = late_update,
  .toggled = toggled,
};
