/* Hands a widget's keys, pointer and wheel to a playing scene while it has the focus. */
#pragma once

#include "player/runner.h"

#include <gtk/gtk.h>

typedef struct DioInputRelay DioInputRelay;

/* The relay lasts as long as the widget. */
DioInputRelay *dio_input_relay_attach (GtkWidget *widget);
/* Borrows `runner`. With NULL, all input passes by. */
void dio_input_relay_set_runner (DioInputRelay *relay, DioRunner *runner);
/* The scene sees all keys and buttons go up, and then no input until this is turned off. */
void dio_input_relay_mute (DioInputRelay *relay, gboolean muted);
/* The pointer then counts in the pixels of a picture that is fitted into the widget. Zero is none.
 */
void dio_input_relay_set_picture_size (DioInputRelay *relay, guint width, guint height);
