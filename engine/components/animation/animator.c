/* dio::AnimatorComponent: poses its figure by the model's clips. */
#include "components/animation/figure.h"
#include "components/animation/playback.h"
#include "scene/drive-pose-internal.h"

G_STATIC_ASSERT (DIO_POSE_POSITION == 1 << DIO_MODEL_TRANSLATION &&
                 DIO_POSE_ROTATION == 1 << DIO_MODEL_ROTATION &&
                 DIO_POSE_SCALE == 1 << DIO_MODEL_SCALE);

typedef struct {
  DioPlayback playback;
  DioFigure *figure;           /* NULL while there is no model. */
  guint shown[DIO_MAX_TRACKS]; /* The clips whose nodes it drives. */
  guint n_shown;
} State;

/* What each track does to one node. */
typedef struct {
  DioScene *scene;
  DioEntity entity;
  const DioTrack *tracks;
  const DioMotion *motions[DIO_MAX_TRACKS]; /* NULL where it leaves the node alone. */
  guint length;
} Mix;

static const DioProperty properties[] = {
  { .name = "Fade",
    .label = N_ ("Fade"),
    .blurb = N_ ("The time in which one clip gives way to the next"),
    DIO_LIVE_AMOUNT (0.2, 0.005),
    .unit = "s",
    .offset = offsetof (DioPlaybackProperties, fade) },
  { 0 },
};

static float *get_part (DioPose *pose, DioModelTarget target) {
  return target == DIO_MODEL_TRANSLATION ? pose->translation
         : target == DIO_MODEL_ROTATION  ? pose->rotation
                                         : pose->scale;
}

static const DioModelChannel *get_channel (const Mix *mix, guint track, DioModelTarget target) {
  return mix->motions[track] != NULL ? mix->motions[track]->channels[target] : NULL;
}

static void read_below (const Mix *mix, DioModelTarget target, guint width, float *value) {
  if (target == DIO_MODEL_WEIGHTS) {
    memset (value, 0, width * sizeof (float));
    dio_morph_get_weights_below (mix->scene, mix->entity, value);
    return;
  }
  DioPose pose = dio_entity_get_pose_below (mix->scene, mix->entity);
  memcpy (value, get_part (&pose, target), width * sizeof (float));
}

/* FALSE if no track has that value. One that lacks it counts with what lies below. */
static gboolean blend (const Mix *mix, DioModelTarget target, float *value) {
  guint width = 0;
  for (guint i = 0; i < mix->length && width == 0; i++)
    width = get_channel (mix, i, target) != NULL ? get_channel (mix, i, target)->width : 0;
  float other[DIO_MAX_MODEL_MORPHS], sum = 0;
  for (guint i = 0; width > 0 && i < mix->length; i++) {
    const DioModelChannel *channel = get_channel (mix, i, target);
    if (channel != NULL)
      dio_channel_sample (channel, mix->tracks[i].time, i == 0 ? value : other);
    else
      read_below (mix, target, width, i == 0 ? value : other);
    sum += mix->tracks[i].weight;
    if (i > 0 && sum > 0)
      dio_blend_towards (target, width, value, other, mix->tracks[i].weight / sum);
  }
  return width > 0;
}

static void pose_node (const Mix *mix) {
  DioPose pose;
  DioPoseParts parts = 0;
  float weights[DIO_MAX_MODEL_MORPHS];
  for (DioModelTarget target = 0; target < DIO_MODEL_WEIGHTS; target++)
    if (blend (mix, target, get_part (&pose, target)))
      parts |= 1U << target;
  dio_entity_drive_pose (mix->scene, mix->entity, parts, &pose);
  if (blend (mix, DIO_MODEL_WEIGHTS, weights))
    dio_morph_drive (mix->scene, mix->entity, weights);
}

static void release_clip (DioScene *scene, const DioFigure *figure, guint clip) {
  DIO_ARRAY_FOREACH (const DioMotion, motion, figure->rig->motions[clip]) {
    dio_entity_drive_pose (scene, figure->entities[motion->node], 0, NULL);
    if (motion->channels[DIO_MODEL_WEIGHTS] != NULL)
      dio_morph_drive (scene, figure->entities[motion->node], NULL);
  }
}

static void release_others (DioScene *scene, State *state, const DioTrack *tracks, guint length) {
  for (guint i = 0; i < state->n_shown; i++) {
    gboolean stays = state->shown[i] == DIO_END;
    for (guint j = 0; j < length; j++)
      stays |= tracks[j].clip == state->shown[i];
    if (!stays)
      release_clip (scene, state->figure, state->shown[i]);
  }
  for (state->n_shown = 0; state->n_shown < length; state->n_shown++)
    state->shown[state->n_shown] = tracks[state->n_shown].clip;
}

/* Goes through the motions of all tracks side by side, node by node. */
static void show (DioScene *scene, void *memory, const DioTrack *tracks, guint length) {
  State *state = memory;
  const DioMotion *next[DIO_MAX_TRACKS] = { 0 }, *ends[DIO_MAX_TRACKS] = { 0 };
  release_others (scene, state, tracks, length);
  for (guint i = 0; i < length; i++) {
    const GArray *motions =
        tracks[i].clip != DIO_END ? state->figure->rig->motions[tracks[i].clip] : NULL;
    if (motions != NULL && motions->len > 0) {
      next[i] = (const DioMotion *) motions->data;
      ends[i] = next[i] + motions->len;
    }
  }
  for (;;) {
    guint32 node = DIO_MODEL_NONE;
    for (guint i = 0; i < length; i++)
      if (next[i] != ends[i])
        node = MIN (node, next[i]->node);
    if (node == DIO_MODEL_NONE)
      return;
    Mix mix = { scene, state->figure->entities[node], tracks, .length = length };
    for (guint i = 0; i < length; i++)
      mix.motions[i] = next[i] != ends[i] && next[i]->node == node ? next[i]++ : NULL;
    pose_node (&mix);
  }
}

static gboolean init (DioScene *scene, DioInstance self, const void *data, void *memory,
                      GError **error) {
  State *state = memory;
  const DioEntity entity = dio_instance_get_entity (scene, self);
  DioFigure *figure = dio_entity_get_figure (scene, entity, NULL);
  state->playback.show = show;
  if (figure == NULL)
    return TRUE;
  state->figure = dio_figure_ref (figure);
  state->playback.clips = figure->rig->clips;
  state->playback.n_clips = figure->rig->model->n_clips;
  dio_playback_check (scene, self, data, &state->playback);
  return TRUE;
}

static void finish (DioScene *scene, DioInstance self, void *memory) {
  State *state = memory;
  show (scene, state, NULL, 0);
  g_clear_pointer (&state->figure, dio_figure_release);
}

const DioType dio_animator_type = {
  .name = "dio::AnimatorComponent",
  .base = DIO_BASE_ANIMATOR_TYPE_NAME,
  .label = N_ ("Animator"),
  .blurb = N_ ("Plays the clips of an imported model"),
  .properties = properties,
  .properties_size = sizeof (DioPlaybackProperties),
  .state_size = sizeof (State),
  .requires = DIO_NAMES (DIO_MODEL_NODE_TYPE_NAME),
  .init = init,
  .finish = finish,
};
