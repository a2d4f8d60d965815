/* Text laid out by Pango and painted in white. Not part of the public API. */
#pragma once

#include "diorama.h"

typedef enum {
  DIO_ALIGN_LEFT,
  DIO_ALIGN_CENTER,
  DIO_ALIGN_RIGHT,
} DioAlign;

/* Lengths are in ems, from the top left of the block of lines, with y downwards. */
typedef struct {
  const DioImage *image;    /* NULL where there is no ink. */
  float corner[2], size[2]; /* Of the image. */
  float block[2];           /* The width and the height of the lines. */
  guint n_missing;          /* Characters that no font has. */
  char *key;
  guint users;
} DioLettering;

/* Equal requests share one picture, and so one draw call. `wrap` is 0 for no wrapping. */
DioLettering *dio_lettering_acquire (const char *text, const char *font, DioAlign align,
                                     float wrap);
void dio_lettering_release (DioLettering *lettering);
