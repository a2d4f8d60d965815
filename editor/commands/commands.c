#include "commands/commands.h"

#include "commands/commands-private.h"
#include "commands/live-commands.h"
#include "commands/used-by.h"
#include "session/templates.h"
#include "widgets/popups.h"
#include "widgets/widgets.h"

#include <glib/gi18n.h>

#define ENTITY (DIO_SORT_PLACE | DIO_SORT_TEMPLATE)
#define THING (DIO_SORT_PLACE | DIO_SORT_OBJECT)

#define SESSION_KEY "dio-session"
#define WINDOW_KEY "dio-window"

typedef enum {
  NEW_SECTION = 1 << 0,
  IN_MOVE_MENU = 1 << 1,
  IN_TEMPLATE_MENU = 1 << 2,
  IN_VISIBILITY_MENU = 1 << 3,
  FOR_NO_SELECTION = 1 << 4, /* Not in the context menu of an entity or a component. */
  IN_CROWD_MENU = 1 << 5,
} Placement;

typedef struct {
  DioCommand command;
  DioCommandFunc *func;
  DioSort sorts; /* One of these must be selected. 0: nothing need be. */
  gboolean (*applies) (DioSession *session); /* A further condition, or NULL. */
  Placement placement;
} Entry;

static void show_template (DioSession *session, GtkWidget *window) {
  g_autoptr (GPtrArray) templates = dio_items_list_templates (dio_session_get_selection (session),
                                                              DIO_SORT_PLACE | DIO_SORT_GENERATED);
  dio_select_objects (session, templates, NULL);
}

static void open_template (DioSession *session, GtkWidget *window) {
  DioItem *item = dio_get_primary_item (session);
  dio_session_open_template (session, dio_item_get_object (item), dio_item_get_entity (item));
}

static void used_by (DioSession *session, GtkWidget *window) {
  dio_used_by_present (
      session, window,
      dio_template_get_named (dio_item_get_object (dio_get_primary_item (session))));
}

/* Sets the mark on the selection, or takes it off where the primary item has it. */
static void toggle_mark (DioSession *session, DioMark mark) {
  const GPtrArray *items = dio_session_get_selection (session);
  DioEntity primary = dio_item_get_entity (dio_get_primary_item (session));
  gboolean on = !(dio_session_get_marks (session, primary) & mark);
  for (guint i = 0; i < items->len; i++)
    if (dio_item_get_sort (items->pdata[i]) & DIO_SORT_SHOWN)
      dio_session_set_mark (session, dio_item_get_entity (items->pdata[i]), mark, on);
}

static void hide (DioSession *session, GtkWidget *window) {
  toggle_mark (session, DIO_MARK_HIDDEN);
}

static void lock (DioSession *session, GtkWidget *window) {
  toggle_mark (session, DIO_MARK_LOCKED);
}

static void isolate (DioSession *session, GtkWidget *window) {
  dio_session_set_isolating (session, !dio_session_is_isolating (session));
}

static void show_below (DioSession *session, const DioScene *scene, DioEntity parent) {
  for (guint i = 0, n = dio_entity_get_n_children (scene, parent); i < n; i++) {
    DioEntity entity = dio_entity_get_child (scene, parent, i);
    if (dio_session_get_marks (session, entity) & DIO_MARK_HIDDEN)
      dio_session_set_mark (session, entity, DIO_MARK_HIDDEN, FALSE);
    show_below (session, scene, entity);
  }
}

static void show_all (DioSession *session, GtkWidget *window) {
  const DioScene *scene = dio_session_get_scene (session);
  dio_session_set_isolating (session, FALSE);
  show_below (session, scene, dio_scene_get_root (scene));
}

static gboolean has_one_item (DioSession *session) {
  return dio_session_get_selection (session)->len == 1;
}

static gboolean has_shared_instance (DioSession *session) {
  const GPtrArray *items = dio_session_get_selection (session);
  for (guint i = 0; i < items->len; i++)
    if (dio_item_get_sort (items->pdata[i]) == DIO_SORT_INSTANCE &&
        dio_can_be_made_unique (dio_item_get_object (items->pdata[i])))
      return TRUE;
  return FALSE;
}

static gboolean has_one_shared_instance (DioSession *session) {
  return has_one_item (session) && has_shared_instance (session);
}

static gboolean can_isolate (DioSession *session) {
  return dio_session_is_isolating (session) ||
         (dio_items_get_sorts (dio_session_get_selection (session)) & DIO_SORT_SHOWN);
}

/* clang-format off */
static const Entry entries[] = {
  { { "create-resource", N_ ("Create Resource…"), "<Control><Shift>n" },
    dio_command_create_resource, .placement = FOR_NO_SELECTION },
  { { "add-entity", N_ ("Add Entity…"), "<Control>e" },
    dio_command_add_entity, .placement = FOR_NO_SELECTION },
  { { "use-library", N_ ("Use From Library…"), "<Control><Shift>l" },
    dio_command_use_library, .placement = FOR_NO_SELECTION },
  { { "add-child", N_ ("Add Child…"), "<Control><Shift>e" },
    dio_command_add_child, ENTITY, has_one_item },
  { { "add-component", N_ ("Add Component…"), "<Control>k" },
    dio_command_add_component, ENTITY | DIO_SORT_COMPONENT | DIO_SORT_GENERATED },
  { { "new-component", N_ ("New Component…"), "<Control><Shift>k" }, dio_command_new_component },
  { { "edit-source", N_ ("Edit Source"), "<Control><Alt>k" },
    dio_command_edit_source, THING, dio_has_selected_source },
  { { "new-shader", N_ ("New Shader"), "<Control><Shift>g" }, dio_command_new_shader },
  { { "edit-shader", N_ ("Edit Shader"), "<Control><Alt>g" },
    dio_command_edit_shader, THING, dio_has_selected_shader },

  { { "cut", N_ ("Cut"), "<Control>x" }, dio_command_cut, THING, .placement = NEW_SECTION },
  { { "copy", N_ ("Copy"), "<Control>c" }, dio_command_copy, THING },
  { { "paste", N_ ("Paste"), "<Control>v" }, dio_command_paste },
  { { "duplicate", N_ ("Duplicate"), "<Control>d" }, dio_command_duplicate, THING },
  { { "rename", N_ ("Rename"), "F2" }, dio_command_rename, THING, has_one_item },
  { { "move-file", N_ ("Rename or Move File…"), "<Shift>F2" },
    dio_command_move_file, DIO_SORT_RESOURCE | DIO_SORT_COMPONENT, dio_has_selected_file },
  { { "delete", N_ ("Delete"), "Delete" }, dio_command_delete, THING | DIO_SORT_MISSING },

  { { "group", N_ ("Put in a Group"), "<Control>g" },
    dio_command_group, DIO_SORT_PLACE | DIO_SORT_LISTED, .placement = NEW_SECTION },
  { { "used-by", N_ ("Used By…"), "<Control>b" }, used_by, THING | DIO_SORT_GENERATED, has_one_item },
  { { "revert", N_ ("Revert Overrides") },
    dio_command_revert, DIO_SORT_INSTANCE | DIO_SORT_COMPONENT, dio_has_own_override },
  { { "apply", N_ ("Apply Overrides…") },
    dio_command_apply, DIO_SORT_INSTANCE | DIO_SORT_COMPONENT, dio_has_override },
  { { "revert-differences", N_ ("Revert Differences") },
    dio_command_revert_variations, ENTITY, dio_has_variations },
  { { "apply-differences", N_ ("Apply Differences…") },
    dio_command_apply_variations, ENTITY, dio_has_variations },

  { { "move-to", N_ ("Move To…"), "<Control>m" },
    dio_command_move_to, THING, .placement = IN_MOVE_MENU },
  { { "move-up", N_ ("Move Up"), "<Alt>Up" },
    dio_command_move_up, DIO_SORT_PLACE | DIO_SORT_COMPONENT, .placement = IN_MOVE_MENU },
  { { "move-down", N_ ("Move Down"), "<Alt>Down" },
    dio_command_move_down, DIO_SORT_PLACE | DIO_SORT_COMPONENT, .placement = IN_MOVE_MENU },
  { { "move-in", N_ ("Move Into the Entity Above"), "<Alt>Right" },
    dio_command_move_in, DIO_SORT_INSTANCE, .placement = IN_MOVE_MENU },
  { { "move-out", N_ ("Move Out of Its Parent"), "<Alt>Left" },
    dio_command_move_out, DIO_SORT_INSTANCE, .placement = IN_MOVE_MENU },

  { { "open-template", N_ ("Open Template"), "<Control>Return" },
    open_template, ENTITY | DIO_SORT_GENERATED, has_one_item, IN_TEMPLATE_MENU },
  { { "make-unique", N_ ("Make Unique"), "<Control>u" },
    dio_command_make_unique, DIO_SORT_INSTANCE, has_shared_instance, IN_TEMPLATE_MENU },
  { { "make-template", N_ ("Make Template"), "<Control>t" },
    dio_command_make_template, DIO_SORT_PLACE, .placement = IN_TEMPLATE_MENU },
  { { "make-variant", N_ ("Make Variant"), "<Control><Shift>t" },
    dio_command_make_variant, ENTITY, has_one_item, IN_TEMPLATE_MENU },
  { { "switch-template", N_ ("Switch Template…"), "<Control><Shift>r" },
    dio_command_switch_template, DIO_SORT_PLACE, .placement = IN_TEMPLATE_MENU },
  { { "duplicate-copy", N_ ("Duplicate With Own Templates"), "<Control>j" },
    dio_command_duplicate_copy, DIO_SORT_PLACE, .placement = IN_TEMPLATE_MENU },
  { { "copy-overrides", N_ ("Copy Overrides of Another Instance") },
    dio_command_copy_overrides, DIO_SORT_INSTANCE, has_one_shared_instance, IN_TEMPLATE_MENU },
  { { "show-template", N_ ("Show Template") },
    show_template, DIO_SORT_PLACE | DIO_SORT_GENERATED, .placement = IN_TEMPLATE_MENU },
  { { "move-to-library", N_ ("Move to Library…") },
    dio_command_move_to_library, DIO_SORT_PLACE | DIO_SORT_LISTED, dio_can_move_to_library,
    IN_TEMPLATE_MENU },
  { { "open-library", N_ ("Open Library") },
    dio_command_open_library, THING, dio_has_selected_library, IN_TEMPLATE_MENU },
  { { "own-material", N_ ("Make Material Editable") },
    dio_command_own_material, DIO_SORT_RESOURCE, dio_has_selected_model_material, IN_TEMPLATE_MENU },
  { { "match-nodes", N_ ("Match Model Nodes…") },
    dio_command_match_nodes, .placement = IN_TEMPLATE_MENU },
  { { "delete-template", N_ ("Delete Template"), "<Shift>Delete" },
    dio_command_delete_template, DIO_SORT_PLACE, .placement = IN_TEMPLATE_MENU },

  { { "agent-type", N_ ("Change Agent Type…") },
    dio_command_agent_type, 0, dio_has_selected_agent, IN_CROWD_MENU },
  { { "revert-agent", N_ ("Revert Agent") },
    dio_command_revert_agent, DIO_SORT_GENERATED, dio_has_overridden_agent, IN_CROWD_MENU },
  { { "select-crowd", N_ ("Select Crowd") },
    dio_command_select_crowd, 0, dio_has_selected_agent, IN_CROWD_MENU },
  { { "bake", N_ ("Bake Crowd") }, dio_command_bake, 0, dio_has_selected_group, IN_CROWD_MENU },

  { { "hide", N_ ("Hide or Show"), "<Control>h" },
    hide, DIO_SORT_SHOWN, .placement = IN_VISIBILITY_MENU },
  { { "lock", N_ ("Lock or Unlock"), "<Control>l" },
    lock, DIO_SORT_SHOWN, .placement = IN_VISIBILITY_MENU },
  { { "isolate", N_ ("Isolate"), "<Control>i" },
    isolate, 0, can_isolate, IN_VISIBILITY_MENU },
  { { "show-all", N_ ("Show All"), "<Control><Shift>h" },
    show_all, 0, dio_session_has_marks, IN_VISIBILITY_MENU },
};
/* clang-format on */

/* `sorts` are those of the selection. */
static gboolean applies (const Entry *entry, DioSession *session, DioSort sorts) {
  return (entry->sorts == 0 || (entry->sorts & sorts)) &&
         (entry->applies == NULL || entry->applies (session));
}

const DioCommand *dio_commands_get (guint index) {
  return index < G_N_ELEMENTS (entries) ? &entries[index].command : NULL;
}

/* The caller frees it. */
static char *name_action (const Entry *entry) {
  return g_strconcat ("edit.", entry->command.name, NULL);
}

void dio_commands_add_shortcuts (GtkWidget *window) {
  GtkEventController *keys = gtk_shortcut_controller_new ();
  for (guint i = 0; i < G_N_ELEMENTS (entries); i++) {
    g_autofree char *name = name_action (&entries[i]);
    if (entries[i].command.shortcut != NULL)
      dio_add_shortcut (keys, entries[i].command.shortcut, gtk_named_action_new (name));
  }
  gtk_widget_add_controller (window, keys);
}

static void update_actions (GObject *group) {
  DioSession *session = g_object_get_data (group, SESSION_KEY);
  const DioSort sorts = dio_items_get_sorts (dio_session_get_selection (session));
  for (guint i = 0; i < G_N_ELEMENTS (entries); i++)
    dio_enable_action (group, entries[i].command.name, applies (&entries[i], session, sorts));
  g_action_group_change_action_state (G_ACTION_GROUP (group), "isolate",
                                      g_variant_new_boolean (dio_session_is_isolating (session)));
}

static void activate_cb (GAction *action, GVariant *parameter, GObject *group) {
  DioSession *session = g_object_get_data (group, SESSION_KEY);
  /* A key pressed in the middle of a drag must not edit under it. */
  if (dio_document_is_in_gesture (dio_session_get_document (session)))
    return;
  dio_session_cancel_picking (session);
  for (guint i = 0; i < G_N_ELEMENTS (entries); i++)
    if (g_str_equal (entries[i].command.name, g_action_get_name (action)))
      entries[i].func (session, g_object_get_data (group, WINDOW_KEY));
}

GActionGroup *dio_commands_new (DioSession *session, GtkWidget *window) {
  GSimpleActionGroup *group = g_simple_action_group_new ();
  g_object_set_data_full (G_OBJECT (group), SESSION_KEY, g_object_ref (session), g_object_unref);
  g_object_set_data (G_OBJECT (group), WINDOW_KEY, window);
  for (guint i = 0; i < G_N_ELEMENTS (entries); i++) {
    const char *name = entries[i].command.name;
    g_autoptr (GSimpleAction) action =
        entries[i].func == isolate
            ? g_simple_action_new_stateful (name, NULL, g_variant_new_boolean (FALSE))
            : g_simple_action_new (name, NULL);
    g_signal_connect_object (action, "activate", G_CALLBACK (activate_cb), group, 0);
    g_action_map_add_action (G_ACTION_MAP (group), G_ACTION (action));
  }
  for (const char *const *signal = DIO_NAMES ("selection-changed", "changed", "visibility-changed");
       *signal != NULL; signal++)
    g_signal_connect_object (session, *signal, G_CALLBACK (update_actions), group,
                             G_CONNECT_SWAPPED);
  update_actions (G_OBJECT (group));
  dio_watch_sun (session, G_ACTION_MAP (group));
  return G_ACTION_GROUP (group);
}

static void append_entry (GMenu *menu, const Entry *entry, DioSort sorts) {
  g_autofree char *name = name_action (entry);
  gboolean removes = entry->func == dio_command_delete && sorts != 0 && !(sorts & DIO_SORT_LISTED);
  g_autoptr (GMenuItem) item =
      g_menu_item_new (removes ? _ ("Remove") : _ (entry->command.label), name);
  if (entry->command.shortcut != NULL)
    g_menu_item_set_attribute (item, "accel", "s", entry->command.shortcut);
  g_menu_append_item (menu, item);
}

static gboolean is_listed (const Entry *entry, DioSession *session, DioSort sorts) {
  return session == NULL ||
         (applies (entry, session, sorts) &&
          (!(entry->placement & FOR_NO_SELECTION) || (sorts & ~DIO_SORT_RESOURCE) == 0));
}

static void append_submenu (GMenu *menu, const char *label, Placement placement,
                            DioSession *session, DioSort sorts) {
  g_autoptr (GMenu) submenu = g_menu_new ();
  const Entry *last = NULL;
  for (const Entry *entry = entries; entry < entries + G_N_ELEMENTS (entries); entry++)
    if ((entry->placement & placement) && is_listed (entry, session, sorts))
      append_entry (submenu, last = entry, sorts);
  if (g_menu_model_get_n_items (G_MENU_MODEL (submenu)) > 1)
    g_menu_append_submenu (menu, label, G_MENU_MODEL (submenu));
  else if (last != NULL)
    append_entry (menu, last, sorts);
}

GMenuModel *dio_commands_new_menu (DioSession *session) {
  if (session != NULL && !dio_session_can (session, DIO_CAN_AUTHOR))
    return dio_live_commands_new_menu (session);
  DioSort sorts = session != NULL ? dio_items_get_sorts (dio_session_get_selection (session)) : 0;
  GMenu *menu = g_menu_new ();
  GMenu *section = dio_menu_add_section (menu, NULL);
  for (const Entry *entry = entries; entry < entries + G_N_ELEMENTS (entries); entry++) {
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

void dio_commands_popup_menu (DioSession *session, GtkWidget *widget, double x, double y) {
  g_autoptr (GMenuModel) menu = dio_commands_new_menu (session);
  GtkWidget *popover = gtk_popover_menu_new_from_model (menu);
  gtk_widget_set_halign (popover, GTK_ALIGN_START);
  gtk_popover_set_has_arrow (GTK_POPOVER (popover), FALSE);
  gtk_popover_set_position (GTK_POPOVER (popover), GTK_POS_RIGHT);
  gtk_widget_set_valign (popover, GTK_ALIGN_START);
  gtk_popover_set_pointing_to (GTK_POPOVER (popover), &(GdkRectangle){ (int) x, (int) y, 1, 1 });
  dio_popover_show_once (popover, widget);
}
