/* Combines several sources on one number. They act on its *base*: what anything else has last
 * driven there, or else the value below. The result is
 *
 *   (the highest of the base and its rivals + the terms) × the factors
 *
 * so a factor of 0 keeps it at 0, whoever else writes to it. */
#pragma once

#include "../scene/drive.h"

DIO_BEGIN_PUBLIC

typedef enum {
  DIO_MIX_REPLACE, /* No mixing: such a source drives the number itself. */
  DIO_MIX_HIGHEST,
  DIO_MIX_ADD,
  DIO_MIX_MULTIPLY,
} DioMixWay;

typedef struct DioMixer DioMixer;

/* Borrowed for as long as the scene lasts. */
DioMixer *dio_scene_get_mixer (DioScene *scene);
/* Forgets the sources, which say their part anew in each frame. */
void dio_mixer_begin (DioMixer *mixer);
/* `one` is what to write for a result of 1. */
void dio_mixer_add (DioMixer *mixer, DioPropertyHandle handle, DioMixWay way, double number,
                    double one);
/* Drives each number that has a source. It may be called again after others have written. */
void dio_mixer_apply (DioMixer *mixer);
/* The base of a number that is mixed, and otherwise the number. */
double dio_mixer_get_base (DioMixer *mixer, DioPropertyHandle handle);
/* As dio_instance_read (), with the base of each number that is mixed. */
DioValue *dio_mixer_read_bases (DioMixer *mixer, DioInstance instance);
/* For when a source has gone for good: the base shows again, until other sources act. */
void dio_mixer_withdraw (DioMixer *mixer, DioPropertyHandle handle);

DIO_END_PUBLIC
