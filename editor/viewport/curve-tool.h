/* Drawing and editing curves with the pointer, and turning the selected agent. */
#pragma once

#include "viewport/curves.h"
#include "viewport/viewport.h"

typedef enum {
  DIO_KNOB_NONE,
  DIO_KNOB_POINT,
  DIO_KNOB_MIDDLE, /* Halfway from its point to the next, where one can be inserted. */
  DIO_KNOB_ARROW,  /* The direction of the selected agent. */
} DioKnobKind;

typedef struct {
  DioKnobKind kind;
  guint index;    /* Of the point. For the arrow, whether the agent can be turned. */
  vec3s position; /* In the world. */
  vec2s pixel;
} DioKnob;

typedef enum {
  DIO_CURVE_MODE_EDIT,
  DIO_CURVE_MODE_BEGIN,  /* The next click begins a curve. */
  DIO_CURVE_MODE_EXTEND, /* Each click adds a point to the selected curve. */
  DIO_CURVE_MODE_TYPES,  /* The eyedropper adds agent types to the selected crowd. */
} DioCurveMode;

typedef struct {
  DioCurveMode mode;
  gboolean for_crowd; /* A crowd is to follow when the curve has been drawn. */
  DioObject *curve;   /* Referenced, or NULL: the one that `point` and the mode belong to. */
  guint point;        /* The selected one, or DIO_END. */
  DioKnob knob;       /* Under the pointer, or being dragged. */
  gboolean dragging;  /* The document's gesture is this tool's. */
  vec3s before;       /* Where the dragged point was, in the space of its curve. */
  GtkWidget *bar, *editing, *add_crowd, *add_types, *choose, *done;
} DioCurveTool;

/* curve-knobs.c */
/* Of DioKnob: those of the selection that are in front of the eye. The caller frees it. */
GArray *dio_list_knobs (DioViewport *self, const DioView *view);
void dio_paint_curves (DioViewport *self, DioPen *pen);

/* curve-tool.c */
void dio_curve_tool_hover (DioViewport *self);
/* Whether a press of the primary button is for this tool. Steps are 0 while snapping is off. */
gboolean dio_curve_tool_takes_press (DioViewport *self);
void dio_curve_tool_click (DioViewport *self, double move_step);

void dio_curve_tool_drag (DioViewport *self, double move_step, double rotate_step);
void dio_curve_tool_end_drag (DioViewport *self, gboolean keep);
/* Selects the curve under the pointer, if there is one. */
gboolean dio_curve_tool_select (DioViewport *self);

/* curve-bar.c */
void dio_curve_tool_init (DioViewport *self);
void dio_curve_tool_clear (DioViewport *self);
/* Follows the selection, and brings the actions and the bar up to date. */
void dio_curve_tool_update (DioViewport *self);
/* Ends drawing or picking, as Done does. */
void dio_curve_tool_finish (DioViewport *self);
gboolean dio_curve_tool_take_key (DioViewport *self, guint keyval);
/* Translated, or NULL. */
const char *dio_curve_tool_get_hint (DioViewport *self);
