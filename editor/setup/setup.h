/* What the editor and the player prepare before their first window. Both run from the build
 * directory as well as installed, and find their data in either place. */
#pragma once

#include <adwaita.h>
#include <diorama.h>

/* Before GTK or any thread starts: chooses a way of drawing widgets that suits the graphics driver.
 */
void dio_setup_renderer (void);
/* Once GTK has started: the icons and the popups. */
void dio_setup_display (void);

/* Adds a CSS file in a GResource to the display. */
void dio_add_stylesheet (const char *resource_path);
/* Borrowed. */
GSettings *dio_get_settings (void);
/* What Play and Learn may open, by the preferences. */
DioPermissions dio_get_permissions (void);
