/* The Edit menu and the context menus. */
#include "commands/commands-private.h"
#include "commands/live-commands.h"
#include "widgets/popups.h"
#include "widgets/widgets.h"

#include <glib/gi18n.h>

static void append_entry (GMenu *menu, const DioCommandEntry *entry, DioSort sorts) {
  g_autofree char *name = dio_command_get_action (entry);
  gboolean removes = entry->func == dio_command_delete && sorts != 0 && !(sorts & DIO_SORT_LISTED);
  g_autoptr (GMenuItem) item =
      g_menu_item_new (removes ? _ ("Remove") : _ (entry->command.label), name);
  if (entry->command.shortcut != NULL)
    g_menu_item_set_attribute (item, "accel", "s", entry->command.shortcut);
  g_menu_append_item (menu, item);
}

static gboolean is_listed (const DioCommandEntry *entry, DioSession *session, DioSort sorts) {
  return session == NULL ||
         (dio_command_applies (entry, session, sorts) &&
          (!(entry->placement & FOR_NO_SELECTION) || (sorts & ~DIO_SORT_RESOURCE) == 0));
}

static void append_submenu (GMenu *menu, const char *label, DioPlacement placement,
                            DioSession *session, DioSort sorts) {
  g_autoptr (GMenu) submenu = g_menu_new ();
  const DioCommandEntry *last = NULL;
  const DioCommandEntry *entry;
  for (guint i = 0; (entry = dio_command_get_entry (i)) != NULL; i++)
    if ((entry->placement & placement) && is_listed (entry, session, sorts))
      append_entry (submenu, last = entry, sorts);
  if (g_menu_model_get_n_items (G_MENU_MODEL (submenu)) > 1)
    g_menu_append_submenu (menu, label, G_MENU_MODEL (submenu));
  else if (last != NULL)
    append_entry (menu, last, sorts);
}

/* Without a session, of every command. */
GMenuModel *dio_commands_new_context_menu (DioSession *session) {
  if (session != NULL && !dio_session_can (session, DIO_CAN_AUTHOR))
    return dio_live_commands_new_menu (session);
  DioSort sorts = session != NULL ? dio_items_get_sorts (dio_session_get_selection (session)) : 0;
  GMenu *menu = g_menu_new ();
  GMenu *section = dio_menu_add_section (menu, NULL);
  const DioCommandEntry *entry;
  for (guint i = 0; (entry = dio_command_get_entry (i)) != NULL; i++) {
    if (entry->placement & NEW_SECTION)
      section = dio_menu_add_section (menu, NULL);
    if (!(entry->placement &
          (IN_MOVE_MENU | IN_TEMPLATE_MENU | IN_CROWD_MENU | IN_VISIBILITY_MENU)) &&
        is_listed (entry, session, sorts))
      append_entry (section, entry, sorts);
  }
  append_submenu (section, _ ("Move"), IN_MOVE_MENU, session, sorts);
  append_submenu (section, _ ("Template"), IN_TEMPLATE_MENU, session, sorts);
  append_submenu (section, _ ("Crowd"), IN_CROWD_MENU, session, sorts);
  append_submenu (section, _ ("Visibility"), IN_VISIBILITY_MENU, session, sorts);
  return G_MENU_MODEL (menu);
}

GMenuModel *dio_commands_new_edit_menu (void) {
  return dio_commands_new_context_menu (NULL);
}

void dio_commands_popup_menu (DioSession *session, GtkWidget *widget, double x, double y) {
  g_autoptr (GMenuModel) menu = dio_commands_new_context_menu (session);
  GtkWidget *popover = gtk_popover_menu_new_from_model (menu);
  gtk_widget_set_halign (popover, GTK_ALIGN_START);
  gtk_popover_set_has_arrow (GTK_POPOVER (popover), FALSE);
  gtk_popover_set_position (GTK_POPOVER (popover), GTK_POS_RIGHT);
  gtk_widget_set_valign (popover, GTK_ALIGN_START);
  gtk_popover_set_pointing_to (GTK_POPOVER (popover), &(GdkRectangle){ (int) x, (int) y, 1, 1 });
  dio_popover_show_once (popover, widget);
}
