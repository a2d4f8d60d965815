/* Sliders, colours and switches for a scene's parameters, one group at a time, with that group's
 * presets. The editor and the player both show one. */
#pragma once

#include "presets/presets-internal.h"

#include <gtk/gtk.h>

/* Each function gets `owner`, on which the board holds a reference. The last three may be NULL. */
typedef struct {
  gpointer owner;
  DioScene *(*get_scene) (gpointer owner);
  /* Of DioParameterValue. `label` names the change. */
  gboolean (*set) (gpointer owner, const GArray *values, const char *label, GError **error);
  /* Between a beginning and an end, each change replaces the one before. */
  void (*drag) (gpointer owner, gboolean begins);
  /* Without it, the board shows the text itself. */
  void (*say) (gpointer owner, const char *text);
  /* Is offered unless the scene plays. */
  void (*learn) (gpointer owner, DioObject *parameter, const char *property);
} DioBoardHost;

#define DIO_TYPE_BOARD (dio_board_get_type ())
G_DECLARE_FINAL_TYPE (DioBoard, dio_board, DIO, BOARD, GtkBox)

/* `host` is copied. */
GtkWidget *dio_board_new (const DioBoardHost *host);
/* After values have changed; and after objects have come or gone, or the scene is another. Both
 * wait until the board shows. */
void dio_board_update (DioBoard *self);
void dio_board_reload (DioBoard *self);
void dio_board_show_group (DioBoard *self, const char *id);
