/* A font file, ready for Pango. */
#pragma once

#include "../scene/scene.h"

#include <pango/pango.h>

/* It lasts for ever, and equal files give the same one. Only one thread at a time may use it. */
typedef struct {
  PangoFontMap *map; /* The system's fonts too, for the characters that the file lacks. */
  PangoFontDescription *description;
} DioFont;

/* As dio_instance_request_image (), but NULL while it is being read and after a failure. */
const DioFont *dio_instance_request_font (DioScene *scene, DioInstance self, const char *property,
                                          const char *written);
