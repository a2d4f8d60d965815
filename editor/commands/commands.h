/* The commands on the selection: the window's action group "edit". None takes a parameter, and
 * each is disabled while it cannot apply.
 *
 *   create-resource   Ctrl+Shift+N   cut              Ctrl+X          make-unique    Ctrl+U
 *   add-entity        Ctrl+E         copy             Ctrl+C          make-template  Ctrl+T
 *   add-child         Ctrl+Shift+E   paste            Ctrl+V          revert
 *   add-component     Ctrl+K         duplicate        Ctrl+D          show-template
 *   rename            F2             duplicate-copy   Ctrl+J          used-by        Ctrl+B
 *   delete            Delete         group            Ctrl+G          hide           Ctrl+H
 *   delete-template   Shift+Delete   move-to          Ctrl+M          show-all       Ctrl+Shift+H
 *   move-up           Alt+Up         move-in          Alt+Right       lock           Ctrl+L
 *   move-down         Alt+Down       move-out         Alt+Left        isolate        Ctrl+I
 *   agent-type                       revert-agent                     select-crowd, bake */
#pragma once

#include "session/session.h"

typedef struct {
  const char *name;     /* Without "edit.". */
  const char *label;    /* Not yet translated, and without a mnemonic. */
  const char *shortcut; /* As gtk_accelerator_parse () takes it, or NULL. */
} DioCommand;

/* The caller owns the group, and inserts it on `parent` as "edit". `parent` also gets the
 * shortcuts, once however often this is called. They are not application accelerators, so that a
 * text field keeps its own Delete and Ctrl+C. */
GActionGroup *dio_commands_new (DioSession *session, GtkWidget *parent);

/* In the order of the menu, for a list of shortcuts. NULL past the last. */
const DioCommand *dio_commands_get (guint index);

/* The caller owns these: every command, in sections; and those that apply to the selection now. */
GMenuModel *dio_commands_new_edit_menu (void);
GMenuModel *dio_commands_new_context_menu (DioSession *session);
/* Shows the context menu at a point of `widget`, which must have a layout manager. */
void dio_commands_popup_menu (DioSession *session, GtkWidget *widget, double x, double y);
