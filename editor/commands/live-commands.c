#include "commands/live-commands.h"

#include "commands/selection.h"

#include <glib/gi18n.h>

#define SESSION_KEY "dio-session"

static DioSession *get_session (gpointer group) {
  return g_object_get_data (group, SESSION_KEY);
}

static void update_actions (GActionMap *group) {
  DioSession *live = get_session (group);
  DioItem *item = dio_get_primary_item (live);
  const gboolean applies = item != NULL && dio_entity_is_alive (dio_session_get_scene (live),
                                                                dio_item_get_entity (item));
  GSimpleAction *enabled = G_SIMPLE_ACTION (g_action_map_lookup_action (group, "enabled"));
  g_simple_action_set_enabled (G_SIMPLE_ACTION (g_action_map_lookup_action (group, "kill")),
                               applies);
  g_simple_action_set_enabled (enabled, applies);
  g_simple_action_set_state (
      enabled,
      g_variant_new_boolean (applies && dio_session_is_enabled (live, dio_item_get_object (item),
                                                                dio_item_get_entity (item))));
}

static void on_enabled (GSimpleAction *action, GVariant *state, gpointer group) {
  DioSession *live = get_session (group);
  const GPtrArray *items = dio_session_get_selection (live);
  for (guint i = 0; i < items->len; i++)
    dio_session_set_enabled (live, dio_item_get_object (items->pdata[i]),
                             dio_item_get_entity (items->pdata[i]), g_variant_get_boolean (state));
  dio_session_refresh (live);
}

static void on_kill (GSimpleAction *action, GVariant *parameter, gpointer group) {
  DioSession *live = get_session (group);
  const GPtrArray *items = dio_session_get_selection (live);
  for (guint i = 0; i < items->len; i++)
    dio_session_kill (live, dio_item_get_object (items->pdata[i]),
                      dio_item_get_entity (items->pdata[i]));
  dio_session_set_selection (live, NULL);
  dio_session_refresh (live);
}

GActionGroup *dio_live_commands_new (DioSession *live) {
  static const GActionEntry entries[] = {
    { "enabled", NULL, NULL, "false", on_enabled },
    { "kill", on_kill },
  };
  GSimpleActionGroup *group = g_simple_action_group_new ();
  g_object_set_data_full (G_OBJECT (group), SESSION_KEY, g_object_ref (live), g_object_unref);
  g_action_map_add_action_entries (G_ACTION_MAP (group), entries, G_N_ELEMENTS (entries), group);
  g_signal_connect_object (live, "selection-changed", G_CALLBACK (update_actions), group,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (live, "scene-changed", G_CALLBACK (update_actions), group,
                           G_CONNECT_SWAPPED);
  update_actions (G_ACTION_MAP (group));
  return G_ACTION_GROUP (group);
}

static void append_item (GMenu *menu, const char *label, const char *action, const char *keys) {
  g_autoptr (GMenuItem) item = g_menu_item_new (label, action);
  g_menu_item_set_attribute (item, "accel", "s", keys);
  g_menu_append_item (menu, item);
}

GMenuModel *dio_live_commands_new_menu (DioSession *live) {
  DioItem *item = dio_get_primary_item (live);
  const gboolean is_component =
      item != NULL && dio_object_get_role (dio_item_get_object (item)) == DIO_ROLE_COMPONENT;
  GMenu *menu = g_menu_new ();
  append_item (menu, _ ("Enabled"), "live.enabled", "<Control>h");
  append_item (menu, is_component ? _ ("Remove") : _ ("Kill"), "live.kill", "Delete");
  return G_MENU_MODEL (menu);
}
