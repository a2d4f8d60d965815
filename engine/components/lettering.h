/* Text laid out by Pango and painted in white. Not part of the public API. */
#pragma once

#include "assets/font-internal.h"
#include "diorama.h"

#define DIO_FONT_PATTERNS DIO_NAMES ("*.ttf", "*.otf", "*.ttc", "*.woff")

typedef enum {
  DIO_ALIGN_LEFT,
  DIO_ALIGN_CENTER,
  DIO_ALIGN_RIGHT,
} DioAlign;

/* Lengths are in ems. */
typedef struct {
  const char *text;
  const DioFont *file; /* If it is NULL, `font` describes one of the system's. */
  const char *font;
  DioAlign align;
  float wrap;     /* 0 for no wrapping. */
  float outline;  /* How far it reaches past the letters. */
  gboolean plain; /* One line, with neither kerning nor ligatures. */
  float em;       /* In pixels of the image. 0 for enough to be seen from near. */
} DioLetteringOrder;

/* Lengths are in ems, from the top left of the block of lines, with y downwards. */
typedef struct {
  const DioImage *image;    /* NULL where there is no ink. */
  const DioImage *outline;  /* The letters with their outline, in the same place; or NULL. */
  float corner[2], size[2]; /* Of the image. */
  float block[2];           /* The width and the height of the lines. */
  float ink[2];             /* The same of the letters themselves. */
  float baseline;           /* Of the first line. */
  guint n_missing;          /* Characters that no font has. */
  char *key;
  guint users;
} DioLettering;

/* For `init`. Warns of a text that is too long and of characters that no font has, as problems of
 * the property `Text`. Equal orders share one picture, and so one draw call. */
DioLettering *dio_lettering_acquire (DioScene *scene, DioInstance self,
                                     const DioLetteringOrder *order);
/* The same without the warnings, for other hooks. */
DioLettering *dio_lettering_share (const DioLetteringOrder *order);
/* Takes NULL. */
void dio_lettering_release (DioLettering *lettering);
