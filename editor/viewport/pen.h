/* Draws over the picture of a scene. GTK does it, since GLES has no smooth or wide lines, and so
 * that hovering needs no new frame of the scene. */
#pragma once

#include "viewport/screen.h"

#include <gtk/gtk.h>

/* The scene is the background whatever the theme, so these colours are fixed. */
#define DIO_COLOR_SELECTED ((GdkRGBA){ 1.0f, 0.62f, 0.16f, 1 })
#define DIO_COLOR_HOVERED ((GdkRGBA){ 1.0f, 0.92f, 0.36f, 1 })
#define DIO_COLOR_PLAIN ((GdkRGBA){ 0.96f, 0.96f, 0.96f, 1 })
#define DIO_COLOR_PLATE ((GdkRGBA){ 0.1f, 0.1f, 0.12f, 0.72f })

GdkRGBA dio_color_for_axis (guint axis);
GdkRGBA dio_color_fade (GdkRGBA color, float alpha);

typedef struct {
  GtkWidget *widget;
  GtkSnapshot *snapshot;
  const DioView *view;
  cairo_t *cr; /* Made when first needed. */
} DioPen;

/* Call when done. */
void dio_pen_lift (DioPen *pen);

/* These add to the path: in pixels, and in the world. */
void dio_pen_trace (DioPen *pen, const vec2s *points, guint length);
void dio_pen_trace_segment (DioPen *pen, vec3s from, vec3s to);
/* The ellipse with the half axes `u` and `v`. */
void dio_pen_trace_ellipse (DioPen *pen, vec3s centre, vec3s u, vec3s v);
/* A triangle of that length with its point at `tip`, which points away from `from`. */
void dio_pen_trace_arrowhead (DioPen *pen, vec2s from, vec2s tip, float length);

/* These end the path. A dark edge keeps lines readable on any scene. */
void dio_pen_stroke (DioPen *pen, GdkRGBA color, float width);
void dio_pen_fill (DioPen *pen, GdkRGBA color);

void dio_pen_disc (DioPen *pen, vec2s centre, float radius, GdkRGBA color);
void dio_pen_icon (DioPen *pen, vec2s centre, const char *icon_name, GdkRGBA color);
/* Plain text on a plate. */
void dio_pen_label (DioPen *pen, vec2s centre, const char *text, GdkRGBA color);
