/* The message that floats over a part of the window. */
#pragma once

#include <adwaita.h>

/* `text` is plain, and takes the place of the message that shows. */
void dio_toast_show (AdwToastOverlay *overlay, const char *text);

typedef struct {
  const char *label, *action;
} DioOffer;

/* Gives the message that shows a button, or with NULL takes that away, as the next message does. */
void dio_toast_set_offer (AdwToastOverlay *overlay, const DioOffer *offer);
