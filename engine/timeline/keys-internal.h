/* Keys, and the curve through them. Its arithmetic is that of NAP's curves. */
#pragma once

#include "../types/base.h"

/* Each DioEasing as files spell it, and then NULL. Only the engine has them. */
extern const char *const dio_easing_names[];

DIO_BEGIN_PUBLIC

/* Times that differ by less are one moment, so that sixty steps of 1/60 reach a key at 1. */
#define DIO_MOMENT 1e-9
#define DIO_MAX_KEY_TIME 1e9

/* How a key leads to the next. */
typedef enum {
  DIO_EASING_LINEAR,
  DIO_EASING_BEZIER,
  DIO_EASING_STEPPED,
} DioEasing;

/* The property struct of a track's key begins with one. */
typedef struct {
  double time, value;
  float in[2], out[2]; /* The handles, as offsets in time and value. */
  gint32 easing;
  gboolean is_broken; /* Its handles move apart from each other. */
  const char *text;   /* In place of a number, or NULL. Borrowed. */
  /* The rest is for editing. */
  guint item;    /* Its position in the file's array, plus 1; 0 for a new key. */
  guint segment; /* In a NAP sequence. */
  gboolean is_selected;
  GQuark original; /* For a marker that is being pasted: the JSON of the one that was copied. */
} DioKey;

/* By time. Keys at one time keep their order. */
void dio_keys_sort (GArray *keys);

/* The next two take sorted keys, of which there is at least one. */

/* The last key at or before `time`, or else the first. */
guint dio_keys_find (const DioKey *keys, guint length, double time);
/* The ends hold. */
double dio_keys_sample (const DioKey *keys, guint length, double time);
/* Between two keys that follow each other. */
double dio_keys_blend (const DioKey *from, const DioKey *to, double time);
/* A handle as it counts in a span of that length, shortened along its line. `way` is 1 for the one
 * that leaves a key, and -1 for the one that arrives. */
void dio_handle_fit (const float handle[2], double span, int way, double fitted[2]);
/* Gives a key the handles of a smooth curve that does not overshoot its neighbors. */
void dio_keys_smooth (DioKey *keys, guint length, guint index);

DIO_END_PUBLIC
