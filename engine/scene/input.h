/* Keys and the pointer, as the host hands them to a playing scene. */
#pragma once

#include "../types/base.h"

DIO_BEGIN_PUBLIC

typedef enum {
  DIO_INPUT_KEY_DOWN,
  DIO_INPUT_KEY_UP,
  DIO_INPUT_POINTER_DOWN,
  DIO_INPUT_POINTER_UP,
  DIO_INPUT_POINTER_MOVE,
  DIO_INPUT_SCROLL,
  DIO_INPUT_RESIZE, /* The picture is now `x` by `y` pixels. */
} DioInputKind;

typedef struct {
  DioInputKind kind;
  guint32 code; /* A key's lower-case X keysym, which is GDK's keyval; button 1, 2 (middle) or 3. */
  float x, y;   /* Pixels from the top left; for a scroll, steps right and down. */
  guint32 reserved[4];
} DioInputEvent;

/* Queues an event for the next frame. */
void dio_scene_send_input (DioScene *scene, const DioInputEvent *event);
/* The events of the running frame, in order. Borrowed. */
const DioInputEvent *dio_scene_get_input (const DioScene *scene, guint *length);
/* Whether a key, as in DioInputEvent's `code`, is held. */
gboolean dio_scene_is_key_down (const DioScene *scene, guint32 key);
/* Width over height from the last DIO_INPUT_RESIZE; 16:9 before any. */
float dio_scene_get_aspect (const DioScene *scene);
/* The same in pixels; 1280 by 720 before any. */
void dio_scene_get_picture_size (const DioScene *scene, guint *width, guint *height);

DIO_END_PUBLIC
