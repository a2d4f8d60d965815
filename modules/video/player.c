/* nap::VideoPlayer. Its clock is its own Position, which it drives as it plays, so whatever sets a
 * property controls it. Nothing is decoded until a picture asks for the frame at that position. */
#include "video.h"

#define PREVIEW_KEY "dio-video-preview"
/* Of the sum of many frames' lengths. */
#define ROUNDING 1e-6

typedef struct {
  const char *path;
} VideoFile;

typedef struct {
  DioArray files;
  gint32 index;
  gboolean loop, playing;
  float speed;
  double position;
} Player;

typedef struct {
  GPtrArray *clips; /* NULL stands for a file that is missing. */
  Decoder *decoder;
  DioPropertyHandle position, playing;
  double left_at; /* Where it last put its position. */
  gboolean was_playing;
  /* An advanced player declares these itself, so they are not among its properties. */
  gboolean is_advanced, loop;
  float speed;
} State;

#define ADDITION (DIO_PROPERTY_LIVE | DIO_PROPERTY_NOT_NAP | DIO_PROPERTY_SPARSE)
#define PLAYING_PROPERTY                                                                           \
  {                                                                                                \
    .name = "Playing", .label = N_ ("Playing"),                                                    \
    .blurb = N_ ("Whether it plays from the start. Setting it in play starts or stops it"),        \
    .kind = DIO_KIND_BOOL, .flags = ADDITION, .initial = { TRUE },                                 \
    .offset = offsetof (Player, playing)                                                           \
  }
#define POSITION_PROPERTY                                                                          \
  {                                                                                                \
    .name = "Position", .label = N_ ("Position"),                                                  \
    .blurb = N_ ("Where in the video it is. Setting it jumps there"), .kind = DIO_KIND_FLOAT,      \
    .bits = 64, .flags = ADDITION, .maximum = G_MAXFLOAT, .step = 0.02, .unit = "s",               \
    .offset = offsetof (Player, position)                                                          \
  }

static const DioProperty file_properties[] = {
  { .name = "Path",
    .label = N_ ("File"),
    .blurb = N_ ("A video file, relative to the scene"),
    .kind = DIO_KIND_FILE,
    .flags = DIO_PROPERTY_REQUIRED,
    .choices = dio_video_patterns,
    .offset = offsetof (VideoFile, path) },
  { 0 },
};

static const DioProperty properties[] = {
  { .name = "Loop",
    .label = N_ ("Loop"),
    .blurb = N_ ("Starts again when it has ended"),
    .kind = DIO_KIND_BOOL,
    .flags = DIO_PROPERTY_LIVE,
    .offset = offsetof (Player, loop) },
  { .name = "VideoFiles",
    .label = N_ ("Videos"),
    .blurb = N_ ("The files that it can play"),
    .kind = DIO_KIND_EMBEDDED,
    .flags = DIO_PROPERTY_ARRAY,
    .target = "nap::VideoFile",
    .offset = offsetof (Player, files) },
  { .name = "VideoIndex",
    .label = N_ ("Current Video"),
    .blurb = N_ ("The one that it plays, counted from 0"),
    .kind = DIO_KIND_INT,
    .flags = DIO_PROPERTY_UNSIGNED,
    .offset = offsetof (Player, index) },
  { .name = "Speed",
    .label = N_ ("Speed"),
    .blurb = N_ ("2 is twice as fast, and below 0 it plays backward"),
    .kind = DIO_KIND_FLOAT,
    .flags = DIO_PROPERTY_LIVE,
    .initial = { 1 },
    .step = 0.01,
    .offset = offsetof (Player, speed) },
  PLAYING_PROPERTY,
  POSITION_PROPERTY,
  { 0 },
};

static const DioProperty advanced_properties[] = { PLAYING_PROPERTY, POSITION_PROPERTY, { 0 } };

static Player read_player (const void *data, const State *state) {
  Player player = *(const Player *) data;
  if (state->is_advanced) {
    player.loop = state->loop;
    player.speed = state->speed;
  }
  return player;
}

/* Files. */

static void add_clip (DioScene *scene, DioInstance self, State *state, const char *property,
                      const char *written) {
  g_autofree char *path = dio_instance_find_file (scene, self, property, written);
  if (state->decoder == NULL && path != NULL)
    state->decoder = decoder_take (scene, path);
  Clip *clip = path != NULL ? decoder_find_clip (state->decoder, scene, path) : NULL;
  if (clip != NULL && clip->info.duration == 0)
    dio_instance_warn (scene, self, property, "%s", clip->failure->message);
  g_ptr_array_add (state->clips, clip);
}

static gboolean init (DioScene *scene, DioInstance self, const void *data, void *state_data,
                      GError **error) {
  const Player *player = data;
  const DioData *const *files = player->files.items;
  State *state = state_data;
  state->clips = g_ptr_array_new_with_free_func ((GDestroyNotify) clip_unref);
  for (guint i = 0; i < player->files.length; i++) {
    g_autofree char *property = g_strdup_printf ("VideoFiles/%u/Path", i);
    const VideoFile *file =
        files[i] != NULL && dio_type_is_a (dio_data_get_type (files[i]), video_file_type.name)
            ? dio_data_get_properties (files[i])
            : NULL;
    if (file != NULL)
      add_clip (scene, self, state, property, file->path);
    else
      g_ptr_array_add (state->clips, NULL);
  }
  if (state->clips->len > 0 && (guint) player->index >= state->clips->len)
    dio_instance_warn (scene, self, "VideoIndex", _ ("it has no video %u"), (guint) player->index);
  return TRUE;
}

static gboolean init_advanced (DioScene *scene, DioInstance self, const void *data,
                               void *state_data, GError **error) {
  g_autoptr (DioValue) value = dio_instance_read (scene, self);
  const char *path = dio_value_get_string (dio_value_get_member (value, "FilePath"));
  State *state = state_data;
  *state =
      (State){ g_ptr_array_new_with_free_func ((GDestroyNotify) clip_unref), .is_advanced = TRUE,
               .loop = dio_value_get_bool (dio_value_get_member (value, "Loop")),
               .speed = (float) dio_value_get_number (dio_value_get_member (value, "Speed")) };
  if (path != NULL && *path != '\0')
    add_clip (scene, self, state, "FilePath", path);
  return TRUE;
}

static void finish (DioScene *scene, DioInstance self, void *state_data) {
  State *state = state_data;
  if (state->decoder != NULL)
    decoder_give_back (scene, state->decoder);
  g_ptr_array_unref (state->clips);
}

/* NULL unless its file has opened. */
static Clip *get_clip (const Player *player, const State *state) {
  Clip *clip =
      (guint) player->index < state->clips->len ? state->clips->pdata[player->index] : NULL;
  return clip != NULL && clip->info.duration > 0 ? clip : NULL;
}

/* The clock. */

static double fit_time (const Player *player, const Clip *clip, double time) {
  const double duration = clip->info.duration;
  const double fitted =
      player->loop ? time - floor ((time + ROUNDING) / duration) * duration : time;
  return fmin (fmax (fitted, 0), duration);
}

static void move_to (DioScene *scene, State *state, double position) {
  dio_property_drive_number (scene, state->position, position);
  state->left_at = position;
}

static void start (DioScene *scene, DioInstance self, const void *data, void *state_data) {
  State *state = state_data;
  state->position = dio_instance_resolve (scene, self, "Position", NULL);
  state->playing = dio_instance_resolve (scene, self, "Playing", NULL);
  state->left_at = ((const Player *) data)->position;
}

static void advance (DioScene *scene, const Player *player, State *state, const Clip *clip,
                     double seconds) {
  const double duration = clip->info.duration, end = player->speed < 0 ? 0 : duration;
  double from = fit_time (player, clip, player->position);
  /* One that is started at its end begins anew. */
  if (!state->was_playing && !player->loop && from == end)
    from = duration - end;
  const double to = fit_time (player, clip, from + seconds * player->speed);
  const gboolean ends = !player->loop && player->speed != 0 && fabs (to - end) < ROUNDING;
  state->was_playing = !ends;
  move_to (scene, state, ends ? end : to);
  if (ends)
    dio_property_drive_number (scene, state->playing, FALSE);
}

/* Early, so that a timeline or a binding has the last word on its position. */
static void early_update (DioScene *scene, const DioSpan *span, double seconds) {
  for (guint i = 0; i < span->length; i++) {
    State *state = get_row_state (span, i);
    const Player player = read_player (span->properties[i], state);
    const Clip *clip = get_clip (&player, state);
    state->left_at = player.position;
    if (player.playing && clip != NULL)
      advance (scene, &player, state, clip, seconds);
    else
      state->was_playing = FALSE;
  }
}

/* Another video begins at its start, unless a position was set with it. */
static gboolean changed (DioScene *scene, DioInstance self, const void *data, void *state_data,
                         const char *property) {
  State *state = state_data;
  if (!g_str_equal (property, "VideoIndex"))
    return FALSE;
  if (dio_scene_is_playing (scene) && ((const Player *) data)->position == state->left_at) {
    state->was_playing = FALSE;
    move_to (scene, state, 0);
  }
  return TRUE;
}

/* What it shows and sounds. */

gboolean video_is_player (const DioScene *scene, DioInstance instance) {
  const DioType *type = dio_instance_get_type (scene, instance);
  return dio_type_is_a (type, video_player_type.name) ||
         dio_type_is_a (type, advanced_player_type.name);
}

void video_preview (DioScene *scene, double seconds) {
  const double *before = dio_scene_get_data (scene, PREVIEW_KEY);
  if (seconds == (before != NULL ? *before : 0))
    return;
  guint n_types;
  const DioType *const *types = dio_scene_list_types (scene, &n_types);
  dio_scene_set_data (scene, PREVIEW_KEY, g_memdup2 (&seconds, sizeof seconds), g_free);
  for (guint i = 0; i < n_types; i++) {
    const DioSpan span = dio_scene_get_span (scene, types[i]);
    for (guint row = 0; row < span.length && video_is_player (scene, span.instances[row]); row++)
      dio_instance_touch (scene, span.instances[row]);
  }
}

static double get_shown_time (DioScene *scene, DioInstance self, const Player *player) {
  const double *elapsed = dio_scene_get_data (scene, PREVIEW_KEY);
  const gboolean runs_on =
      elapsed != NULL && player->playing && !dio_scene_is_playing (scene) &&
      !dio_property_is_driven (scene, dio_instance_resolve (scene, self, "Position", NULL));
  return player->position + (runs_on ? *elapsed * player->speed : 0);
}

static const DioVideoFrame *get_stand_in (void) {
  static DioVideoFrame frame;
  static gsize is_made;
  if (g_once_init_enter (&is_made)) {
    const DioImage *image = dio_image_get_stand_in ();
    frame = (DioVideoFrame){ G_MAXUINT64,       1,
                             { image->pixels }, { image->width },
                             { image->height }, { 4 * image->width } };
    g_once_init_leave (&is_made, 1);
  }
  return &frame;
}

const DioVideoFrame *video_get_frame (DioScene *scene, DioInstance self, GError **error) {
  const State *state = dio_instance_get_state (scene, self);
  if (state == NULL)
    return get_stand_in ();
  if (state->clips->len == 0)
    return NULL;
  const Player player = read_player (dio_instance_get_properties (scene, self), state);
  Clip *clip = get_clip (&player, state);
  if (dio_scene_is_playing (scene) && (guint) player.index >= state->clips->len)
    g_set_error (error, DIO_ERROR, DIO_ERROR_NOT_FOUND, _ ("it has no video %u"),
                 (guint) player.index);
  if (clip == NULL)
    return get_stand_in ();
  const double time = fit_time (&player, clip, get_shown_time (scene, self, &player));
  const DioVideoFrame *frame = decoder_get_frame (state->decoder, clip, time);
  if (frame == NULL)
    g_propagate_error (error, g_error_copy (clip->failure));
  return frame != NULL ? frame : get_stand_in ();
}

DioSoundtrack video_get_soundtrack (DioScene *scene, DioInstance self) {
  const State *state = dio_instance_get_state (scene, self);
  if (state == NULL)
    return (DioSoundtrack){ 0 };
  const Player player = read_player (dio_instance_get_properties (scene, self), state);
  for (guint i = 0; i < state->clips->len; i++) {
    g_autoptr (GError) error = NULL;
    if (state->clips->pdata[i] != NULL && !clip_load_sound (state->clips->pdata[i], &error))
      dio_instance_log (scene, self, DIO_LOG_WARNING, "%s", error->message);
  }
  const Clip *clip = get_clip (&player, state);
  if (clip == NULL)
    return (DioSoundtrack){ 0 };
  return (DioSoundtrack){ clip->sound, fit_time (&player, clip, player.position),
                          player.playing ? player.speed : 0, player.loop };
}

const DioType video_file_type = {
  .name = "nap::VideoFile",
  .label = N_ ("Video File"),
  .blurb = N_ ("One of the files of a video player"),
  .category = N_ ("Images"),
  .icon = "dio-video-symbolic",
  .flags = DIO_TYPE_EMBEDDED,
  .properties = file_properties,
  .properties_size = sizeof (VideoFile),
};

#define PLAYER                                                                                     \
  .label = N_ ("Video Player"),                                                                    \
  .blurb = N_ ("Plays video files, for a Render Video component to draw into a texture"),          \
  .category = N_ ("Images"), .icon = "dio-video-symbolic", .properties_size = sizeof (Player),     \
  .state_size = sizeof (State), .finish = finish, .start = start, .early_update = early_update,    \
  .changed = changed

const DioType video_player_type = {
  .name = "nap::VideoPlayer",
  .properties = properties,
  .init = init,
  PLAYER,
};

/* The base of the players of the add-on napvideoadvanced, which a project's source declares. */
const DioType advanced_player_type = {
  .name = "nap::VideoPlayerAdvancedBase",
  .flags = DIO_TYPE_ABSTRACT,
  .properties = advanced_properties,
  .init = init_advanced,
  PLAYER,
};
