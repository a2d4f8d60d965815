/* What arrives from outside, as named numbers. Sources publish them; bindings, Learn and the
 * monitor read them, and need to know nothing of OSC, MIDI or sound. */
#pragma once

#include "../edits/edits.h"
#include "../scene/host.h"
#include "../structure/field.h"

DIO_BEGIN_PUBLIC

/* The base of resources that listen to a port. With its defaults, one must hear something useful:
 * Learn tries each such type that a document lacks. */
#define DIO_SIGNAL_SOURCE_TYPE_NAME "dio::SignalSource"
#define DIO_BINDING_TYPE_NAME "dio::BindingComponent"
/* What a level meter publishes. */
#define DIO_LEVEL_SIGNAL "level"

#define DIO_MAX_SIGNAL_VALUES 16
/* Past this many names, only those that are watched are kept. */
#define DIO_MAX_SIGNALS 2048

/* The latest message of one name. Only the engine makes one, and it lasts as long as its scene.
 * Members may be added at the end. */
typedef struct {
  const char *name; /* An OSC address, or such as "midi/0/cc/7". */
  DioInstance source;
  guint64 count;  /* Of messages so far. */
  guint64 serial; /* Greater for whichever signal of the scene came later. */
  guint n_values;
  double values[DIO_MAX_SIGNAL_VALUES];
  char text[96]; /* The message for a person to read; valid UTF-8. */
} DioSignal;

/* For `early_update`. Values past the limit are left out. A NULL `text` is made from the values. */
void dio_scene_publish (DioScene *scene, DioInstance source, const char *name, const double *values,
                        guint n_values, const char *text);
/* The signal of this name from one source, or with { 0 } from whichever sent it last. Its count is
 * 0 until a message comes. Borrowed for as long as the scene lasts. */
const DioSignal *dio_scene_watch (DioScene *scene, DioInstance source, const char *name);
/* The DioSignals that were published, for each source, in order of first arrival. Borrowed. */
const GPtrArray *dio_scene_list_signals (DioScene *scene);

/* For a source that also hands its messages to components as they came. In `early_update` it gives
 * the bytes of each to a recording. In a frame that is replayed it uses the recording's in place of
 * its own: they are GBytes, in an array that the caller owns. In any other frame that is NULL. */
void dio_scene_record_packet (DioScene *scene, DioInstance source, const void *bytes, gsize size);
GPtrArray *dio_scene_list_replayed_packets (const DioScene *scene, DioInstance source);

/* A scene of nothing but signal sources, not yet started: copies of those in `document`, and for
 * each type of source that it lacks, one with its defaults. The caller owns it. */
DioScene *dio_scene_new_listening (DioDocument *document);

/* Whether a binding can drive this field: a number, a boolean, a vector or a color. */
gboolean dio_field_is_bindable (const DioField *field);

/* Binds a property to `signal`, a signal of the scene `heard_in`, with ranges that suit both. It
 * retunes the binding that the property has, or adds one; also a source, if the document lacks the
 * one that heard it. The binding goes beside a component, unless an edit of `subject` would be an
 * override; then, and for a resource, it goes to an entity called Bindings in the scene object
 * `scene`. Returns the binding, borrowed. */
DioObject *dio_edit_bind (DioDocument *document, DioObject *scene, const DioSubject *subject,
                          const char *property, const DioScene *heard_in, const DioSignal *signal,
                          GError **error);

DIO_END_PUBLIC
