/* What timelines and sequence players share: a clock, and channels that drive properties.
 *
 * The clock is a few live properties, which a show drives on itself. So whatever sets a property
 * can start, stop and seek it, and it keeps its place when it is initialized again. */
#pragma once

#include "components/stock-private.h"
#include "components/timeline/show-internal.h"
#include "timeline/score-internal.h"

#define DIO_OSCILLATOR_TYPE_NAME "dio::OscillatorComponent"

/* The property struct of both begins with this. */
typedef struct {
  gboolean playing, loop;
  double position, speed, loop_start, loop_end, offset, stagger;
} DioClock;

#define DIO_SECONDS(key, title, help, more_flags, at)                                              \
  {                                                                                                \
    .name = key, .label = title, .blurb = help, DIO_NUMBER (0, 0.01), .bits = 64, .unit = "s",     \
    .flags = (more_flags), .offset = (at)                                                          \
  }

#define DIO_CLOCK_PROPERTIES(more_flags)                                                           \
  { .name = "Playing",                                                                             \
    .label = N_ ("Is Playing"),                                                                    \
    .blurb = N_ ("Whether it runs. It is switched off at the end, and starts again from there"),   \
    DIO_SWITCH (TRUE),                                                                             \
    .flags = DIO_PROPERTY_LIVE | (more_flags),                                                     \
    .offset = offsetof (DioClock, playing) },                                                      \
      DIO_SECONDS ("Position", N_ ("Time"), N_ ("How far it has come. Setting this seeks"),        \
                   DIO_PROPERTY_LIVE | DIO_PROPERTY_SPARSE | (more_flags),                         \
                   offsetof (DioClock, position)),                                                 \
      { .name = "Speed",                                                                           \
        .label = N_ ("Speed"),                                                                     \
        .blurb = N_ ("How fast it plays. Less than 0 is backwards"),                               \
        DIO_NUMBER (1, 0.01),                                                                      \
        .bits = 64,                                                                                \
        .flags = DIO_PROPERTY_LIVE | (more_flags),                                                 \
        .offset = offsetof (DioClock, speed) },                                                    \
  {                                                                                                \
    .name = "Loop", .label = N_ ("Loop"), .blurb = N_ ("Whether it begins again at its end"),      \
    DIO_SWITCH (FALSE), .flags = DIO_PROPERTY_LIVE | (more_flags),                                 \
    .offset = offsetof (DioClock, loop)                                                            \
  }

/* The members of a struct that names one property of a component or a resource. */
#define DIO_TARGET_PROPERTIES(Struct, suggestions)                                                 \
  { .name = "Component",                                                                           \
    .label = N_ ("Component"),                                                                     \
    .blurb = N_ ("The component whose property it drives"),                                        \
    .kind = DIO_KIND_COMPONENT,                                                                    \
    .flags = DIO_PROPERTY_WEAK | DIO_PROPERTY_SPARSE,                                              \
    .offset = offsetof (Struct, component) },                                                      \
      { .name = "Resource",                                                                        \
        .label = N_ ("Resource"),                                                                  \
        .blurb = N_ ("A resource to drive instead of a component"),                                \
        .kind = DIO_KIND_RESOURCE,                                                                 \
        .flags = DIO_PROPERTY_WEAK | DIO_PROPERTY_SPARSE,                                          \
        .offset = offsetof (Struct, resource) },                                                   \
  {                                                                                                \
    .name = "Property", .label = N_ ("Property"),                                                  \
    .blurb = N_ ("As in the file, such as “Intensity” or “Properties/Translate/y”"),               \
    .kind = DIO_KIND_STRING, .flags = DIO_PROPERTY_PATH,                                           \
    .links = DIO_NAMES ("Component", "Resource"), .suggest = (suggestions),                        \
    .offset = offsetof (Struct, property)                                                          \
  }

typedef enum {
  DIO_CHANNEL_NUMBER,
  DIO_CHANNEL_OWN_COLOR, /* Of a renderable, where exactly white would be no color. */
  DIO_CHANNEL_TRUNCATED, /* As NAP's sequences drive an integer. */
  DIO_CHANNEL_SWITCH,
  DIO_CHANNEL_TEXT,
  DIO_CHANNEL_FADE, /* Its keys tell how far a color has faded. */
} DioChannelKind;

/* The keys of one property. */
typedef struct {
  DioPropertyHandle handle;
  DioChannelKind kind;
  guint first, n_keys;       /* Among the keys of its show. */
  guint at;                  /* The key that was last used, or DIO_END. */
  guint fade : 30, axis : 2; /* Among the fades of its show, and the channel of that. */
  double from, until;        /* Outside these times it leaves the property alone. */
} DioChannel;

/* Resolves its handle, and finds its kind. */
gboolean dio_channel_bind (DioChannel *channel, DioScene *scene, DioInstance target,
                           const char *property, GError **error);
/* For any kind but text. */
void dio_channel_drive (const DioChannel *channel, DioScene *scene, double number);

typedef struct DioShow DioShow;

typedef struct {
  /* Fills the empty `channels`, `keys` and `cues`, and `length`. */
  void (*load) (DioScene *scene, DioInstance self, DioShow *show, gboolean warns);
  void (*fire) (DioScene *scene, DioInstance self, const DioKey *cue);
} DioShowKind;

/* The state of both begins with this. */
struct DioShow {
  guint rank; /* As dio_instance_rank () wants it. */
  const DioShowKind *kind;
  GArray *channels; /* Of DioChannel. */
  GArray *keys;     /* Of DioKey. */
  GArray *cues;     /* Of DioKey: the times at which something happens. */
  GArray *fades;    /* Of DioFade; only a sequence has any. */
  double length;
  gboolean is_incomplete; /* A target is missing, and may turn up without a new `init`. */
  gboolean is_previewed;
  double time; /* Among its keys, as last shown. */
  DioPropertyHandle position, playing;
  double left_at; /* The position after the last frame. Any other is a jump. */
  gboolean was_playing;
  gboolean has_jumped; /* A cue at this very time is still to come. */
};

void dio_show_init (DioScene *scene, DioInstance self, DioShow *show, const DioShowKind *kind);
/* Adds a bound channel, with a copy of the keys. */
void dio_show_add_channel (DioShow *show, DioChannel channel, const DioKey *keys, guint length);
void dio_show_finish (DioScene *scene, DioInstance self, void *state);
void dio_show_start (DioScene *scene, DioInstance self, const void *properties, void *state);
void dio_show_update (DioScene *scene, const DioSpan *span, double seconds);
/* NULL for anything but an initialized timeline or sequence player. */
DioShow *dio_show_get (const DioScene *scene, DioInstance instance);
/* How much later than its clock it runs. */
double dio_show_get_delay (DioScene *scene, DioInstance self);
/* Where a time that runs on and on lies in its loop, if it has one. */
double dio_show_wrap (const DioShow *show, const DioClock *clock, double time);
/* Drives all of its channels. */
void dio_show_apply (DioScene *scene, DioInstance self, DioShow *show, double time);
void dio_show_release (DioScene *scene, DioShow *show);

/* The order of "Do" in a dio::TimelineAction. */
typedef enum {
  DIO_SHOW_RESTART,
  DIO_SHOW_PLAY,
  DIO_SHOW_PAUSE,
  DIO_SHOW_STOP,
  DIO_SHOW_SEEK,
} DioShowCommand;

/* `seconds` is where to restart or to seek. */
void dio_show_command (DioScene *scene, DioInstance instance, DioShowCommand command,
                       double seconds);
/* The time of the first marker with that name; NAN if there is none. */
double dio_show_find_marker (const DioScene *scene, DioInstance instance, const char *name);

/* Which instance of its component it is, from 0, in the order of the tree as it was when first
 * asked. Its state must begin with a guint, which is 0 until then. */
guint dio_instance_rank (DioScene *scene, DioInstance self);
