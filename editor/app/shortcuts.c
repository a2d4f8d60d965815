#include "app/shortcuts.h"

#include "commands/commands.h"
#include "widgets/compat.h"

#include <glib/gi18n.h>

/* An accelerator wins over the focused widget, so only keys that no text field needs get an
 * `action` here. The others are handled where they apply, and only listed. */
static const struct {
  DioShortcutHelp help;
  const char *action;
} shortcuts[] = {
  { { N_ ("Files") } },
  { { N_ ("New Scene"), "<Control>n" }, "win.new" },
  { { N_ ("Open"), "<Control>o" }, "win.open" },
  { { N_ ("Save"), "<Control>s" }, "win.save" },
  { { N_ ("Save As"), "<Control><Shift>s" }, "win.save-as" },
  { { N_ ("New Window"), "<Control><Alt>n" }, "app.new-window" },
  { { N_ ("Close Window"), "<Control>w" }, "window.close" },
  { { N_ ("Quit"), "<Control>q" }, "app.quit" },

  { { N_ ("General") } },
  { { N_ ("Undo"), "<Control>z" } },
  { { N_ ("Redo"), "<Control><Shift>z" } },
  { { N_ ("Problems"), "<Alt>1" }, "win.panel::problems" },
  { { N_ ("Overrides"), "<Alt>2" }, "win.panel::overrides" },
  { { N_ ("History"), "<Alt>3" }, "win.panel::history" },
  { { N_ ("Parameters"), "<Alt>0" }, "win.panel::parameters" },
  { { N_ ("Monitor"), "<Alt>6" }, "win.panel::monitor" },
  { { N_ ("Assets"), "<Alt>7" }, "win.panel::assets" },
  { { N_ ("Passes"), "<Alt>8" }, "win.panel::passes" },
  { { N_ ("Cancel the Eyedropper or a Drag"), "Escape" } },
  { { N_ ("Main Menu"), "F10" } },
  { { N_ ("Search Commands"), "<Control><Shift>p" }, "win.search-commands" },
  { { N_ ("Preferences"), "<Control>comma" }, "app.preferences" },
  { { N_ ("Keyboard Shortcuts"), "<Control>question" }, "app.shortcuts" },
  { { N_ ("Help"), "F1" }, "app.help" },

  { { N_ ("Playing") } },
  { { N_ ("Play or Stop"), "F5" }, "win.toggle-play" },
  { { N_ ("Interact or Edit in Play"), "F6" } },
  { { N_ ("Pause or Resume"), "F7" }, "win.pause" },
  { { N_ ("Run One Frame"), "<Shift>F7" }, "win.step" },
  { { N_ ("Run in Player"), "<Control>F5" }, "win.run-player" },
  { { N_ ("Log"), "<Alt>4" }, "win.panel::log" },
  { { N_ ("Timing"), "<Alt>5" }, "win.panel::timing" },
  { { N_ ("Enable or Disable in Play"), "<Control>h" } },
  { { N_ ("Kill or Remove in Play"), "Delete" } },

  { { N_ ("Timeline") } },
  { { N_ ("Timeline Panel"), "<Alt>9" }, "win.panel::timeline" },
  { { N_ ("Set a Key for a Row"), "<Alt>k" } },
  { { N_ ("Preview Timeline"), "space" } },
  { { N_ ("Previous or Next Key"), "<Control>Left <Control>Right" } },
  { { N_ ("Move Keys"), "<Alt>Left <Alt>Right" } },
  { { N_ ("Insert Key"), "k" } },
  { { N_ ("Add Marker"), "m" } },
  { { N_ ("Show Curves"), "c" } },

  { { N_ ("Viewport Tools") } },
  { { N_ ("Select Tool"), "q" } },
  { { N_ ("Move Tool"), "w" } },
  { { N_ ("Rotate Tool"), "e" } },
  { { N_ ("Scale Tool"), "r" } },
  { { N_ ("Brush Tool"), "b" } },
  { { N_ ("Local or World Axes"), "x" } },
  { { N_ ("Snap"), "y" } },
  { { N_ ("Add to Scene"), "<Shift>a" } },
  { { N_ ("Drop to Floor"), "End" } },
  { { N_ ("Settle"), "<Shift>End" } },
  { { N_ ("Close Template"), "<Control>BackSpace" } },
  { { N_ ("Previous or Next Curve Point"), "bracketleft bracketright" } },
  { { N_ ("Insert a Curve Point"), "Insert" } },

  { { N_ ("Viewport Navigation") } },
  { { N_ ("Frame Selection"), "f" } },
  { { N_ ("Frame All"), "a" } },
  { { N_ ("Fly"), "<Shift>f" } },
  { { N_ ("Front, Right or Top View"), "1 3 7" } },
  { { N_ ("Back, Left or Bottom View"), "<Control>1 <Control>3 <Control>7" } },
  { { N_ ("Perspective or Orthographic"), "5" } },
  { { N_ ("Look Through Camera"), "0" } },
  { { N_ ("Align Camera to View"), "<Control><Shift>f" } },
  { { N_ ("Statistics"), "F3" } },
  { { N_ ("World or Window"), "F4" } },
  { { N_ ("Animate Shaders"), "<Shift>F4" } },
};

void dio_shortcuts_install (GtkApplication *application) {
  for (guint i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    if (shortcuts[i].action != NULL)
      gtk_application_set_accels_for_action (application, shortcuts[i].action,
                                             DIO_NAMES (shortcuts[i].help.accelerator));
}

gboolean dio_shortcuts_get (guint index, const char **title, const char **action) {
  if (index >= G_N_ELEMENTS (shortcuts))
    return FALSE;
  *title = _ (shortcuts[index].help.title);
  *action = shortcuts[index].action;
  return TRUE;
}

void dio_shortcuts_present (GtkWidget *parent) {
  g_autoptr (GArray) items = g_array_new (TRUE, TRUE, sizeof (DioShortcutHelp));
  for (guint i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    g_array_append_val (items, shortcuts[i].help);
  g_array_append_vals (items, &(DioShortcutHelp){ N_ ("Editing"), NULL }, 1);
  const DioCommand *command;
  for (guint i = 0; (command = dio_commands_get (i)) != NULL; i++)
    if (command->shortcut != NULL)
      g_array_append_vals (items, &(DioShortcutHelp){ command->label, command->shortcut }, 1);
  dio_show_shortcuts (parent, (const DioShortcutHelp *) items->data);
}
