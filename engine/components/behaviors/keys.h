/* The keys and buttons that a property can name. Not part of the public API. */
#pragma once

#include "diorama.h"

/* X keysyms. */
enum {
  DIO_KEY_LEFT = 0xff51,
  DIO_KEY_UP,
  DIO_KEY_RIGHT,
  DIO_KEY_DOWN,
};

/* The choices of an enum, of which the first is "None". */
extern const char *const dio_key_names[];

/* Whether the event presses or releases that choice; `down` then says which. */
gboolean dio_key_hears (gint32 choice, const DioInputEvent *event, gboolean *down);
