/* dio::SpriteAnimatorComponent: runs through the cells of its entity's sprite. */
#include "components/animation/playback.h"
#include "components/drawing.h"
#include "types/numbers-internal.h"

typedef struct {
  const char *name;
  gint32 first, last;
  float rate;
} Strip;

typedef struct {
  DioPlaybackProperties playback;
  DioArray strips;
  float rate;
} Animator;

typedef struct {
  DioPlayback playback;
  DioClip *clips;
  Strip *strips; /* One for each clip: within the sheet, and each with a rate. */
  DioPropertyHandle cell;
  gboolean is_driving;
} State;

#define CELL(key, title, help, member)                                                             \
  {                                                                                                \
    .name = key, .label = title, .blurb = help, .kind = DIO_KIND_INT,                              \
    .flags = DIO_PROPERTY_RANGED, .maximum = G_MAXINT32, .step = 0.1,                              \
    .offset = offsetof (Strip, member)                                                             \
  }

static const DioProperty strip_members[] = {
  { .name = "Name",
    .label = N_ ("Name"),
    .blurb = N_ ("What the clip is called"),
    .kind = DIO_KIND_STRING,
    .initial_text = "Clip",
    .offset = offsetof (Strip, name) },
  CELL ("First", N_ ("First Cell"), N_ ("The cell with which it begins"), first),
  CELL ("Last", N_ ("Last Cell"), N_ ("The cell with which it ends, which may be an earlier one"),
        last),
  { .name = "Rate",
    .label = N_ ("Rate"),
    .blurb = N_ ("Cells per second; 0 takes the animator’s rate"),
    DIO_NUMBER (0, 0.1),
    .flags = DIO_PROPERTY_RANGED,
    .maximum = 1000,
    .offset = offsetof (Strip, rate) },
  { 0 },
};

static const DioProperty properties[] = {
  { .name = "Rate",
    .label = N_ ("Rate"),
    .blurb = N_ ("Cells per second"),
    DIO_NUMBER (12, 0.1),
    .flags = DIO_PROPERTY_RANGED,
    .minimum = 0.001,
    .maximum = 1000,
    .offset = offsetof (Animator, rate) },
  { .name = "Clips",
    .label = N_ ("Clips"),
    .blurb = N_ ("Runs of cells that have names. Without any, the whole sheet plays"),
    .kind = DIO_KIND_STRUCT,
    .flags = DIO_PROPERTY_ARRAY,
    .members = strip_members,
    .size = sizeof (Strip),
    .offset = offsetof (Animator, strips) },
  { 0 },
};

/* Cells do not blend, so only the newest track shows. */
static void show (DioScene *scene, void *memory, const DioTrack *tracks, guint length) {
  State *state = memory;
  const DioTrack *track = length > 0 ? &tracks[length - 1] : NULL;
  const gboolean was_driving = state->is_driving;
  state->is_driving = track != NULL && track->clip != DIO_END;
  if (!state->is_driving) {
    if (was_driving)
      dio_property_release (scene, state->cell);
    return;
  }
  const Strip *strip = &state->strips[track->clip];
  const double n_cells = ABS (strip->last - strip->first) + 1;
  const double share = (track->time + DIO_TIME_SLACK) / state->clips[track->clip].duration;
  const double passed = CLAMP (floor (share * n_cells), 0, n_cells - 1);
  dio_property_drive_number (scene, state->cell,
                             strip->first + (strip->last < strip->first ? -passed : passed));
}

static gboolean init (DioScene *scene, DioInstance self, const void *data, void *memory,
                      GError **error) {
  const Animator *animator = data;
  State *state = memory;
  const DioInstance sprite = dio_entity_find_component (
      scene, dio_instance_get_entity (scene, self), DIO_SPRITE_TYPE_NAME);
  const gint32 last_cell = dio_sprite_count_cells (scene, sprite) - 1;
  const guint length = MAX (animator->strips.length, 1);
  /* The whole sheet is the clip that an empty Clip names. */
  const Strip whole = { "", 0, last_cell };
  state->cell = dio_instance_resolve (scene, sprite, "Cell", NULL);
  state->strips = g_memdup2 (animator->strips.length > 0 ? animator->strips.items : &whole,
                             length * sizeof (Strip));
  state->clips = g_new (DioClip, length);
  for (guint i = 0; i < length; i++) {
    Strip *strip = &state->strips[i];
    if (MAX (strip->first, strip->last) > last_cell) {
      g_autofree char *path =
          g_strdup_printf ("Clips/%u/%s", i, strip->last > last_cell ? "Last" : "First");
      dio_instance_warn (scene, self, path, _ ("the last cell of the sheet is %d"), last_cell);
    }
    strip->first = CLAMP (strip->first, 0, last_cell);
    strip->last = CLAMP (strip->last, 0, last_cell);
    const double rate = dio_float_as_written (strip->rate > 0 ? strip->rate : animator->rate);
    state->clips[i] = (DioClip){ strip->name, (ABS (strip->last - strip->first) + 1) / rate };
  }
  state->playback = (DioPlayback){ state->clips, length, show };
  dio_playback_check (scene, self, data, &state->playback);
  return TRUE;
}

static void finish (DioScene *scene, DioInstance self, void *memory) {
  State *state = memory;
  show (scene, state, NULL, 0);
  g_free (state->strips);
  g_free (state->clips);
}

const DioType dio_sprite_animator_type = {
  .name = "dio::SpriteAnimatorComponent",
  .base = DIO_BASE_ANIMATOR_TYPE_NAME,
  .label = N_ ("Sprite Animator"),
  .blurb = N_ ("Plays the cells of a sprite’s sheet, one after another"),
  .properties = properties,
  .properties_size = sizeof (Animator),
  .state_size = sizeof (State),
  .requires = DIO_NAMES (DIO_SPRITE_TYPE_NAME),
  .init = init,
  .finish = finish,
};
