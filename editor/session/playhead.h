/* The moment of a timeline that a session shows while editing, and the keys that are set there.
 * The session emits "playhead-changed" for all of this but the time, for which it emits "posed". */
#pragma once

#include "components/timeline/show-internal.h"
#include "session/editable.h"
#include "timeline/score-internal.h"

/* For reading. */
typedef struct {
  DioObject *source; /* What has the keys that are edited, or NULL. */
  DioInstance show;  /* The instance of it whose time this is; { 0 } for a curve or a sequence. */
  double time;
  gboolean is_open;  /* The Timeline panel shows. */
  gboolean is_shown; /* The scene shows that moment. */
  gboolean records;  /* Each change sets a key, and not only that of a keyed property. */
} DioPlayhead;

const DioPlayhead *dio_session_get_playhead (DioSession *self);
/* It takes the instance on or above `near`, if there is one. */
void dio_session_choose_score (DioSession *self, DioObject *source, DioEntity near);
/* Closing ends the preview and recording. */
void dio_session_open_playhead (DioSession *self, gboolean is_open);
void dio_session_set_recording (DioSession *self, gboolean records);
/* As dio_show_preview (). */
void dio_session_scrub (DioSession *self, double seconds, gboolean wraps);
void dio_session_end_preview (DioSession *self);

/* As dio_instance_list_drivers (). */
GArray *dio_editable_list_drivers (const DioEditable *editable);
/* Sets a key at the playhead. */
gboolean dio_editable_key (const DioEditable *editable, const char *property, const DioValue *value,
                           GError **error);

/* For editable.c. */

/* With the values of the moment; NULL if that changes none. The caller owns it. */
DioValue *dio_playhead_read (const DioEditable *editable);
/* Whether setting the property is to set a key. */
gboolean dio_playhead_takes (const DioEditable *editable, const char *property);
/* Sets those keys, and edits the parts of `value` that get none. */
gboolean dio_playhead_set (const DioEditable *editable, const char *property, const DioValue *value,
                           GError **error);
