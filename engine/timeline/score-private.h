#pragma once

#include "edits/edits-private.h"
#include "timeline/score-internal.h"

/* What differs between the things that have keys. The last two run inside an edit. */
struct DioScoreFormat {
  const char *type_name;
  gboolean (*read) (DioDocument *document, DioScore *score, GError **error);
  gboolean (*write) (DioDocument *document, DioScore *score, GError **error);
  /* NULL if it has no tracks. */
  gboolean (*remove_track) (DioDocument *document, DioScore *score, const DioLane *lane,
                            GError **error);
};

extern const DioScoreFormat dio_timeline_format, dio_curve_format, dio_sequence_format,
    dio_sequence_player_format;

static inline double dio_value_find_number (const DioValue *value, const char *path) {
  return dio_value_get_number (dio_value_lookup (value, path));
}

/* score.c */
/* Borrowed from the score. */
DioLane *dio_score_add_lane (DioScore *score, DioLaneKind kind, const char *id);
/* "" where there is none. */
const char *dio_value_intern_text (const DioValue *value, const char *key);
/* `usual` for anything but the name of one. */
DioEasing dio_easing_parse (const char *name, DioEasing usual);
/* Takes `value`, and sets the member `member` of the item at `index`. */
gboolean dio_item_set (const DioSubject *subject, const char *array, guint index,
                       const char *member, DioValue *value, GError **error);

/* How an array of embedded objects holds the keys of a lane of markers or events. */
typedef struct {
  const char *array, *time, *text;
  const char *(*get_type) (const DioKey *key);
  /* The caller owns it. NULL if it is the text itself. */
  DioValue *(*spell) (const DioKey *key, GError **error);
  /* Gives a new item the other members of the one that it is a copy of. May be NULL. */
  gboolean (*complete) (const DioSubject *subject, guint index, const DioKey *key, GError **error);
} DioCueLayout;

gboolean dio_lane_write_cues (const DioLane *lane, const DioSubject *subject,
                              const DioCueLayout *layout, GError **error);

/* score-timeline.c */
/* A key of a track, from and to the file. The caller owns the value. */
DioKey dio_key_read (const DioValue *value, guint item);
DioValue *dio_key_spell (const DioKey *key, const char *text_member);
/* The lane of the property, or NULL. */
DioLane *dio_score_find_lane (const DioScore *score, const DioSubject *target,
                              const char *property);

/* score-curve.c */
/* From a curve's own times and values to those of a score. */
typedef struct {
  double start, duration, minimum, range;
} DioCurveScale;

/* Appends its points. `curve` may be NULL. */
void dio_curve_read_keys (const DioObject *curve, const DioCurveScale *scale, guint segment,
                          GArray *keys);
/* Numbers that are as they were keep their spelling. */
gboolean dio_curve_write_keys (DioObject *curve, const DioCurveScale *scale, const GArray *keys,
                               GError **error);

/* sequence-keys.c */
gboolean dio_edit_key_sequence (DioDocument *document, DioObject **player, DioObject *parameter,
                                const GPtrArray *samples, double seconds, GError **error);

/* One number, switch or text of a value that gets keys. */
typedef struct {
  char *path;
  double number;
  const char *text; /* Interned, or NULL. */
} DioSample;

/* sequence-files.c */
/* With its unsaved changes; empty if there is no such file. The caller owns the document. */
DioDocument *dio_sequence_open (DioDocument *document, const char *name, GError **error);
/* Makes the text of `file` a change of the open step. It is saved when `document` is. */
gboolean dio_sequence_store (DioDocument *document, const char *name, const DioDocument *file,
                             GError **error);
