/* Small widgets that many panels make in the same way. */
#pragma once

#include <adwaita.h>

/* What editor.gresource.xml lists, by its path in the editor's folder. */
#define DIO_RESOURCE(path) "/org/diorama/Diorama/" path

/* Empty, and aligned to the start. `css_class` may be NULL. */
GtkWidget *dio_label_new (PangoEllipsizeMode ellipsize, const char *css_class);
GtkWidget *dio_wrapping_label_new (const char *text, const char *css_class);
/* A text without the tags of the generated IDs in it. NULL gives "". The caller frees it. */
char *dio_hide_tags (const char *text);
/* Sets its text, without those tags. */
void dio_label_show_id (GtkWidget *label, const char *text);
/* Flat, with `name` as its tooltip and its accessible name. */
GtkWidget *dio_flat_button_new (const char *icon, const char *name);

/* Its texts are plain. `subtitle` may be NULL. */
GtkWidget *dio_action_row_new (const char *title, const char *subtitle);
/* `title` is plain text. The page owns the group. */
AdwPreferencesGroup *dio_preferences_page_add_group (AdwPreferencesPage *page, const char *title);

/* Cut short where it does not fit. `css_class` may be NULL. */
GtkWidget *dio_short_label_new (const char *text, const char *css_class);

/* The same for an ID, which is cut in the middle, since IDs often differ only at their ends. */
GtkWidget *dio_id_label_new (const char *text, const char *css_class);

/* Both return `child`. */
GtkWidget *dio_box_add (GtkWidget *box, GtkWidget *child);
GtkWidget *dio_widget_with_class (GtkWidget *child, const char *css_class);
/* Returns a new section at the end, borrowed. */
GMenu *dio_menu_add_section (GMenu *menu, const char *heading);
/* Takes a floating `target`, which may be NULL. The label is `format` filled in, as plain text. */
void dio_menu_add (GMenu *menu, const char *action, GVariant *target, const char *format, ...)
    G_GNUC_PRINTF (4, 5);
void dio_menu_add_number (GMenu *menu, const char *action, int target, const char *label);
/* `map` is a GActionMap of simple actions. */
void dio_enable_action (gpointer map, const char *name, gboolean enabled);
/* To a GtkShortcutController, which takes `action`. */
void dio_add_shortcut (GtkEventController *keys, const char *trigger, GtkShortcutAction *action);

void dio_set_accessible_name (GtkWidget *widget, const char *name);
void dio_set_accessible_description (GtkWidget *widget, const char *description);
/* For widgets that come in numbers: GTK's own setter asks the display server where the pointer is,
 * every time. NULL is no tooltip. A screen reader does not get this text. */
void dio_set_tooltip (GtkWidget *widget, const char *text);
/* Whichever way it was set. */
const char *dio_get_tooltip (GtkWidget *widget);
/* The accessible name and the tooltip. */
void dio_name_control (GtkWidget *widget, const char *name);
void dio_set_css_class (GtkWidget *widget, const char *css_class, gboolean on);
/* What the style sheet gives it. */
void dio_widget_get_color (GtkWidget *widget, GdkRGBA *color);

/* For a handler of "leave" that edits. GTK does not survive the loss of a widget that the focus is
 * leaving or entering, so this calls `func` as soon as the focus has arrived, before the call that
 * moves it returns. */
void dio_after_focus_move (GtkWidget *widget, void (*func) (GtkWidget *widget));
