#pragma once

#include "support.h"

typedef struct {
  float size;
  const char *next, *file;
} TestThing;

typedef struct {
  float value;
  gint32 count;
  gboolean fail;
  gint32 mode;
  float color[3];
  DioArray numbers, targets, entities;
  const char *target, *entity, *thing;
  const DioData *part;
} TestProbe;

typedef struct {
  float seen;       /* From its own value and those of what it linked to at `init`. */
  void *allocation; /* So that a missed `finish` is a leak. */
} TestState;
