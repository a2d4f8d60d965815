/* What bench-editor does in a window. */
#pragma once

#include "app/window.h"
#include "outline/outline.h"
#include "viewport/viewport-private.h"

/* What is edited in one shape of scene. It has as many instances in both sizes. */
typedef struct {
  const char *template, *transform; /* Set and renamed. */
  const char *instance;             /* Deleted. */
  const char *parent;               /* Gets a child. */
  const char *overridden, *other;   /* Two more instances. */
  const char *search, *common;      /* Finds a few rows, and nearly all. */
} Cast;

typedef struct {
  const Cast *cast;
  DioFileWindow *window;
  DioSession *session;
  DioDocument *document;
  DioViewport *viewport;
  DioOutline *tree, *resources;
  GtkWidget *overrides_search;
  guint round;
} Editor;

typedef void (*Action) (Editor *self);

typedef struct {
  const char *name;
  Action before[2], timed, after[2];
} Work;

/* A work without a name ends them. */
extern const Work bench_works[];
/* For "flat", "nested" or "copies". */
const Cast *bench_get_cast (const char *shape);

/* editor.c */
void bench_take_turn (void);
