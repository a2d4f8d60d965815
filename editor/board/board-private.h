/* The board's parts. They know parameters and groups by ID, and so outlast a change of the scene.
 */
#pragma once

#include "board/board.h"

/* board.c. A part finds its board among its ancestors; once it has left that, the first two give
 * NULL and the others do nothing. */
const DioBoardHost *dio_board_find_host (gpointer part);
/* Borrowed, and NULL if there is none. It also stores the scene. */
DioObject *dio_board_find_object (gpointer part, const char *id, DioScene **scene);
void dio_board_say (gpointer part, const char *text);
/* Says what goes wrong. */
gboolean dio_board_set (gpointer part, const GArray *values, const char *label);
void dio_board_drag (gpointer part, gboolean begins);
/* One whose texts are cut short where there is no room. */
GtkDropDown *dio_board_choice_new (const char *name);
/* Takes `texts`, and leaves it alone if they are what it has. Returns whether it changed. */
gboolean dio_board_choice_fill (GtkDropDown *choice, GPtrArray *texts);

/* control.c */
#define DIO_TYPE_CONTROL (dio_control_get_type ())
G_DECLARE_FINAL_TYPE (DioControl, dio_control, DIO, CONTROL, GtkBox)

/* Adds the rows for one parameter, which for a vector is one for each axis. */
void dio_controls_add (GPtrArray *controls, const DioScene *scene, const DioObject *parameter);
void dio_control_update (DioControl *self);

/* preset-bar.c */
#define DIO_TYPE_PRESET_BAR (dio_preset_bar_get_type ())
G_DECLARE_FINAL_TYPE (DioPresetBar, dio_preset_bar, DIO, PRESET_BAR, GtkBox)

/* Reads the folder of that group; for NULL it hides. */
void dio_preset_bar_show_group (DioPresetBar *self, const char *id);
