/* The commands on the selection: the window's action group "edit". None takes a parameter, and
 * each is disabled while it cannot apply. commands.c has the table of them. */
#pragma once

#include "session/session.h"

typedef struct {
  const char *name;     /* Without "edit.". */
  const char *label;    /* Not yet translated, and without a mnemonic. */
  const char *shortcut; /* As gtk_accelerator_parse () takes it, or NULL. */
} DioCommand;

/* The caller owns the group, and inserts it on `window` as "edit". */
GActionGroup *dio_commands_new (DioSession *session, GtkWidget *window);
/* They are not application accelerators, so that a text field keeps its own Delete and Ctrl+C. */
void dio_commands_add_shortcuts (GtkWidget *window);

/* In the order of the menu, for a list of shortcuts. NULL past the last. */
const DioCommand *dio_commands_get (guint index);

/* The commands that apply to the selection now, in sections; without a session, all of them. The
 * caller owns it. */
GMenuModel *dio_commands_new_menu (DioSession *session);
/* Shows the context menu at a point of `widget`, which must have a layout manager. */
void dio_commands_popup_menu (DioSession *session, GtkWidget *widget, double x, double y);
