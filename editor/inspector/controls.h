/* Small widgets and habits that all parts of the inspector share. All texts are plain. */
#pragma once

#include "widgets/widgets.h"

gboolean dio_widget_contains_focus (GtkWidget *widget);
void dio_box_clear (GtkWidget *box);

/* A flat button whose tooltip and accessible name are `format` filled in. */
GtkWidget *dio_icon_button_new (const char *icon, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* Looks like a field, holds `content` and ends in an arrow. */
GtkWidget *dio_choice_button_new (const char *label, GtkWidget *content);

/* Shows `popover` at `anchor`, and disposes of it once it has closed. */
void dio_popover_show (GtkWidget *popover, GtkWidget *anchor);
void dio_menu_show (GMenu *menu, GtkWidget *anchor);

/* The object of this type that a drag from within the editor carries, borrowed, or NULL. */
gpointer dio_drop_peek (GdkDrop *drop, GType type);

/* Lets `widget` be dragged by `handle` onto one of its siblings, whose place it then takes. The
 * drag also offers `extra`, which may be NULL. */
typedef void (*DioReorderFunc) (GtkWidget *dragged, GtkWidget *onto);
void dio_widget_make_reorderable (GtkWidget *widget, GtkWidget *handle, GObject *extra,
                                  DioReorderFunc func);
