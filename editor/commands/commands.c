#include "commands/commands.h"

#include "commands/commands-private.h"
#include "commands/used-by.h"

#include <glib/gi18n.h>

#define ENTITY (DIO_SORT_PLACE | DIO_SORT_TEMPLATE)
#define THING (DIO_SORT_PLACE | DIO_SORT_OBJECT)

#define HAS_SHORTCUTS_KEY "dio-has-shortcuts"

static void show_template (DioSession *session, GtkWidget *window) {
  g_autoptr (GPtrArray) templates = dio_items_list_objects (dio_session_get_selection (session),
                                                            DIO_SORT_PLACE | DIO_SORT_GENERATED);
  dio_select_objects (session, templates, NULL);
}

static void used_by (DioSession *session, GtkWidget *window) {
  dio_used_by_present (session, window, dio_item_get_object (dio_get_primary_item (session)));
}

static gboolean has_one_item (DioSession *session) {
  return dio_session_get_selection (session)->len == 1;
}

static gboolean has_shared_instance (DioSession *session) {
  const GPtrArray *items = dio_session_get_selection (session);
  for (guint i = 0; i < items->len; i++)
    if (dio_item_get_sort (items->pdata[i]) == DIO_SORT_INSTANCE &&
        dio_template_count_instances (dio_item_get_object (items->pdata[i])) > 1)
      return TRUE;
  return FALSE;
}

static gboolean has_override (DioSession *session) {
  const GPtrArray *items = dio_session_get_selection (session);
  for (guint i = 0; i < items->len; i++)
    if (dio_entity_is_overridden (dio_session_get_scene (session),
                                  dio_item_get_entity (items->pdata[i])))
      return TRUE;
  return FALSE;
}

static gboolean can_isolate (DioSession *session) {
  return dio_session_is_isolating (session) ||
         (dio_items_get_sorts (dio_session_get_selection (session)) & DIO_SORT_SHOWN);
}

/* clang-format off */
static const DioCommandEntry entries[] = {
  { { "create-resource", N_ ("Create Resource…"), "<Control><Shift>n" },
    dio_command_create_resource, .placement = FOR_NO_SELECTION },
  { { "add-entity", N_ ("Add Entity…"), "<Control>e" },
    dio_command_add_entity, .placement = FOR_NO_SELECTION },
  { { "add-child", N_ ("Add Child…"), "<Control><Shift>e" },
    dio_command_add_child, ENTITY, has_one_item },
  { { "add-component", N_ ("Add Component…"), "<Control>k" },
    dio_command_add_component, ENTITY | DIO_SORT_COMPONENT | DIO_SORT_GENERATED },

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
    dio_command_revert, DIO_SORT_INSTANCE | DIO_SORT_COMPONENT, has_override },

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

  { { "make-unique", N_ ("Make Unique"), "<Control>u" },
    dio_command_make_unique, DIO_SORT_INSTANCE, has_shared_instance, IN_TEMPLATE_MENU },
  { { "make-template", N_ ("Make Template"), "<Control>t" },
    dio_command_make_template, DIO_SORT_PLACE, .placement = IN_TEMPLATE_MENU },
  { { "duplicate-copy", N_ ("Duplicate With Own Templates"), "<Control>j" },
    dio_command_duplicate_copy, DIO_SORT_PLACE, .placement = IN_TEMPLATE_MENU },
  { { "show-template", N_ ("Show Template") },
    show_template, DIO_SORT_PLACE | DIO_SORT_GENERATED, .placement = IN_TEMPLATE_MENU },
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
    dio_command_hide, DIO_SORT_SHOWN, .placement = IN_VISIBILITY_MENU },
  { { "lock", N_ ("Lock or Unlock"), "<Control>l" },
    dio_command_lock, DIO_SORT_SHOWN, .placement = IN_VISIBILITY_MENU },
  { { "isolate", N_ ("Isolate"), "<Control>i" },
    dio_command_isolate, 0, can_isolate, IN_VISIBILITY_MENU },
  { { "show-all", N_ ("Show All"), "<Control><Shift>h" },
    dio_command_show_all, 0, dio_session_has_marks, IN_VISIBILITY_MENU },
};
/* clang-format on */

gboolean dio_command_applies (const DioCommandEntry *entry, DioSession *session, DioSort sorts) {
  return (entry->sorts == 0 || (entry->sorts & sorts)) &&
         (entry->applies == NULL || entry->applies (session));
}

const DioCommandEntry *dio_command_get_entry (guint index) {
  return index < G_N_ELEMENTS (entries) ? &entries[index] : NULL;
}

const DioCommand *dio_commands_get (guint index) {
  return index < G_N_ELEMENTS (entries) ? &entries[index].command : NULL;
}

#define DIO_TYPE_COMMANDS (dio_commands_get_type ())
G_DECLARE_FINAL_TYPE (DioCommands, dio_commands, DIO, COMMANDS, GSimpleActionGroup)

struct _DioCommands {
  GSimpleActionGroup parent_instance;
  DioSession *session;
  GtkWidget *parent;                              /* Holds the group. */
  GSimpleAction *actions[G_N_ELEMENTS (entries)]; /* Held by the group. */
};

G_DEFINE_FINAL_TYPE (DioCommands, dio_commands, G_TYPE_SIMPLE_ACTION_GROUP)

static void update_actions (DioCommands *self) {
  DioSort sorts = dio_items_get_sorts (dio_session_get_selection (self->session));
  for (guint i = 0; i < G_N_ELEMENTS (entries); i++) {
    g_simple_action_set_enabled (self->actions[i],
                                 dio_command_applies (&entries[i], self->session, sorts));
    if (entries[i].func == dio_command_isolate)
      g_simple_action_set_state (self->actions[i],
                                 g_variant_new_boolean (dio_session_is_isolating (self->session)));
  }
}

static void activate_cb (GSimpleAction *action, GVariant *parameter, DioCommands *self) {
  /* A key pressed in the middle of a drag must not edit under it. */
  if (dio_document_is_in_gesture (dio_session_get_document (self->session)))
    return;
  dio_session_cancel_picking (self->session);
  for (guint i = 0; i < G_N_ELEMENTS (entries); i++)
    if (self->actions[i] == action)
      entries[i].func (self->session, self->parent);
}

static void dio_commands_finalize (GObject *object) {
  g_object_unref (DIO_COMMANDS (object)->session);
  G_OBJECT_CLASS (dio_commands_parent_class)->finalize (object);
}

static void dio_commands_class_init (DioCommandsClass *klass) {
  G_OBJECT_CLASS (klass)->finalize = dio_commands_finalize;
}

static void dio_commands_init (DioCommands *self) {
  for (guint i = 0; i < G_N_ELEMENTS (entries); i++) {
    const char *name = entries[i].command.name;
    g_autoptr (GSimpleAction) action =
        entries[i].func == dio_command_isolate
            ? g_simple_action_new_stateful (name, NULL, g_variant_new_boolean (FALSE))
            : g_simple_action_new (name, NULL);
    g_signal_connect_object (action, "activate", G_CALLBACK (activate_cb), self, 0);
    g_action_map_add_action (G_ACTION_MAP (self), G_ACTION (action));
    self->actions[i] = action;
  }
}

char *dio_command_get_action (const DioCommandEntry *entry) {
  return g_strconcat ("edit.", entry->command.name, NULL);
}

static void add_shortcuts (GtkWidget *widget) {
  GtkEventController *controller = gtk_shortcut_controller_new ();
  for (guint i = 0; i < G_N_ELEMENTS (entries); i++) {
    const char *shortcut = entries[i].command.shortcut;
    g_autofree char *name = dio_command_get_action (&entries[i]);
    if (shortcut != NULL)
      gtk_shortcut_controller_add_shortcut (
          GTK_SHORTCUT_CONTROLLER (controller),
          gtk_shortcut_new (gtk_shortcut_trigger_parse_string (shortcut),
                            gtk_named_action_new (name)));
  }
  gtk_widget_add_controller (widget, controller);
  g_object_set_data (G_OBJECT (widget), HAS_SHORTCUTS_KEY, controller);
}

GActionGroup *dio_commands_new (DioSession *session, GtkWidget *parent) {
  DioCommands *self = g_object_new (DIO_TYPE_COMMANDS, NULL);
  self->session = g_object_ref (session);
  self->parent = parent;
  for (const char *const *signal = DIO_NAMES ("selection-changed", "changed", "visibility-changed");
       *signal != NULL; signal++)
    g_signal_connect_object (session, *signal, G_CALLBACK (update_actions), self,
                             G_CONNECT_SWAPPED);
  update_actions (self);
  if (g_object_get_data (G_OBJECT (parent), HAS_SHORTCUTS_KEY) == NULL)
    add_shortcuts (parent);
  return G_ACTION_GROUP (self);
}
