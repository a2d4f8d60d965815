/* A score is a snapshot of something that has keys, in one form for all: a timeline, one of NAP's
 * sequences, the sequence of a sequence player, or one of NAP's curves. Change its keys, and write
 * it back. It holds until its document next changes. */
#pragma once

#include "../edits/edits.h"
#include "../structure/field.h"
#include "../timeline/keys-internal.h"

DIO_BEGIN_PUBLIC

#define DIO_TIMELINE_TYPE_NAME "dio::TimelineComponent"
#define DIO_TRACK_TYPE_NAME "dio::Track"
#define DIO_MARKER_TYPE_NAME "dio::Marker"
#define DIO_SEQUENCE_PLAYER_TYPE_NAME "nap::SequencePlayer"
#define DIO_SEQUENCE_TYPE_NAME "nap::Sequence"
#define DIO_FCURVE_TYPE_NAME "nap::math::FloatFCurve"

typedef enum {
  DIO_LANE_NUMBER,
  DIO_LANE_SWITCH,
  DIO_LANE_TEXT,
  DIO_LANE_MARKERS, /* A key's text is a marker's name, and its value the number of actions. */
  DIO_LANE_EVENTS,  /* Of a sequence. A key's text is the event's value, its value the type's. */
  /* The rest are a sequence's too, and have segments but no keys. */
  DIO_LANE_COLORS,
  DIO_LANE_SOUNDS,
  DIO_LANE_FOREIGN,
} DioLaneKind;

typedef struct {
  float from[4], to[4];
  gboolean in_oklab;
} DioFade;

/* One channel of the color that lies that far along it. */
double dio_fade_mix (const DioFade *fade, guint axis, double share);

/* A stretch of a sequence's track. */
typedef struct {
  double start, duration;
  DioFade fade;
  const DioObject *curve; /* From the share of its time to that of the fade; may be NULL. */
  const char *sound;      /* The ID of an audio file. */
  double skipped;         /* The seconds of that which lie before the segment. */
} DioSegment;

/* The DioKeys of how far its color has faded at each time. The caller owns the array. */
GArray *dio_segment_read_fading (const DioSegment *segment);

/* One row of keys. Its strings, and those of its keys, are interned. */
typedef struct {
  DioLaneKind kind;
  const char *id;            /* The same in later snapshots. */
  const char *owner, *label; /* Such as "Lamp" and "Position X"; see dio_score_label (). */
  int axis;                  /* Of a vector or a color, or -1. */
  guint track;               /* Its track's position in the file. A sequence's has 1 to 4 lanes. */
  GArray *keys;              /* Of DioKey, sorted. */
  GArray *segments;          /* Of DioSegment. */
  /* What it drives; NULL if that is missing, or for a curve. A sequence names an output. */
  DioObject *target;
  DioPlace *target_place;
  const char *property, *output;
  const char *text_member; /* In which a track's keys hold their texts; NULL if none has one. */
  gboolean is_muted, is_broken;
  gboolean is_changed; /* Set it to have the lane written. */
} DioLane;

typedef struct DioScoreFormat DioScoreFormat;

typedef struct {
  DioObject *object; /* Referenced. */
  DioPlace *place;   /* Of a timeline: where its links start. */
  GPtrArray *lanes;  /* Of DioLane. Markers, if it can have any, are the first. */
  double length;     /* In seconds. */
  gboolean loops;
  double loop_start, loop_end;
  DioObject *sound; /* The audio file that goes with it, or NULL. */
  double sound_start;
  /* The engine's own. */
  const DioScoreFormat *format;
  DioDocument *file; /* Of a sequence. */
  DioObject *sequence;
} DioScore;

gboolean dio_object_has_score (const DioObject *object);
/* `place` is an instance of a timeline's entity, or NULL. It fails only for a sequence player whose
 * file is bad. The caller owns the score. */
DioScore *dio_score_read (DioDocument *document, DioObject *object, const DioPlace *place,
                          GError **error);
void dio_score_free (DioScore *score);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DioScore, dio_score_free)
/* Gives a timeline's lanes their labels, axes and kinds, which takes reading their targets. */
void dio_score_label (DioScore *score);

/* Both are edits, after which the score is of no further use. Of two keys at one time, the first
 * keeps a selected one. The second removes the whole track of a lane. */
gboolean dio_score_write (DioDocument *document, DioScore *score, GError **error);
gboolean dio_score_remove_track (DioDocument *document, DioScore *score, const DioLane *lane,
                                 GError **error);

/* The selected keys as text for the clipboard, which the caller frees. */
char *dio_score_copy (const DioScore *score);
/* Changes the score, and selects the new keys, of which the first is at `seconds`. Those of one
 * lane go to the lane with the ID `chosen` if it is of their kind, and others back to their own. */
gboolean dio_score_paste (DioScore *score, const char *text, const char *chosen, double seconds,
                          GError **error);

/* Whether the file of a sequence player has no wrong value, which would be read as 0. */
gboolean dio_score_check (const DioScore *score, GError **error);

static inline gboolean dio_lane_has_keys (const DioLane *lane) {
  return lane->kind <= DIO_LANE_EVENTS;
}

static inline gboolean dio_lane_has_values (const DioLane *lane) {
  return lane->kind <= DIO_LANE_TEXT;
}

static inline DioKey *dio_lane_get_key (const DioLane *lane, guint index) {
  return &g_array_index (lane->keys, DioKey, index);
}

/* The key at that time, borrowed, or NULL. */
DioKey *dio_lane_find_key (const DioLane *lane, double time);
/* That key, or a new one that is eased like the one before it. `text` may be NULL. Borrowed. */
DioKey *dio_lane_put_key (DioLane *lane, double time, double value, const char *text);

/* Whether a property can have keys: a number, a switch, a choice, a text, a vector, a color, a file
 * or a link to a resource. */
gboolean dio_field_is_keyable (const DioField *field);

typedef struct {
  DioObject *root;   /* The scene, or the template that is open. NULL: a new scene. */
  DioObject *chosen; /* The timeline or the sequence player to use if it will do, or NULL. */
  double seconds;
} DioKeying;

/* Sets a key for each number, switch or text in `value`, for the instance of `subject` alone unless
 * the chosen timeline is a part of its template. Without such a timeline, it takes one that plays
 * from the start, or makes one. A parameter in a file for NAP gets its keys in a sequence. Returns
 * the timeline or the sequence player, borrowed. */
DioObject *dio_edit_key (DioDocument *document, const DioKeying *keying, const DioSubject *subject,
                         const char *property, const DioValue *value, GError **error);

DIO_END_PUBLIC
