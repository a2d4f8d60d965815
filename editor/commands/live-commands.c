#include "commands/live-commands.h"

#include "commands/selection.h"
#include "play/live-values.h"
#include "play/play.h"

#include <glib/gi18n.h>

#define SESSION_KEY "dio-session"

/* One of the two is set, unless the item is not in the scene. */
typedef struct {
  DioEntity entity;
  DioInstance component;
} Target;

static Target find_target (DioSession *live, DioItem *item) {
  const DioScene *scene = dio_session_get_scene (live);
  if (item == NULL || !dio_entity_is_alive (scene, dio_item_get_entity (item)))
    return (Target){ 0 };
  const DioObject *object = dio_item_get_object (item);
  if (dio_object_get_role (object) == DIO_ROLE_ENTITY)
    return (Target){ .entity = dio_item_get_entity (item) };
  return (Target){ .component = dio_live_find (scene, object, dio_item_get_entity (item)) };
}

static DioSession *get_session (gpointer group) {
  return g_object_get_data (group, SESSION_KEY);
}

static void update_actions (GActionMap *group) {
  DioSession *live = get_session (group);
  const DioScene *scene = dio_session_get_scene (live);
  const Target target = find_target (live, dio_get_primary_item (live));
  const gboolean applies =
      DIO_HANDLE_IS_SET (target.entity) || DIO_HANDLE_IS_SET (target.component);
  GSimpleAction *enabled = G_SIMPLE_ACTION (g_action_map_lookup_action (group, "enabled"));
  g_simple_action_set_enabled (G_SIMPLE_ACTION (g_action_map_lookup_action (group, "kill")),
                               applies);
  g_simple_action_set_enabled (enabled, applies);
  g_simple_action_set_state (
      enabled, g_variant_new_boolean (dio_entity_is_enabled (scene, target.entity) ||
                                      dio_instance_is_enabled (scene, target.component)));
}

static void on_enabled (GSimpleAction *action, GVariant *state, gpointer group) {
  DioSession *live = get_session (group);
  DioScene *scene = dio_session_get_scene (live);
  const GPtrArray *items = dio_session_get_selection (live);
  for (guint i = 0; i < items->len; i++) {
    const Target target = find_target (live, items->pdata[i]);
    if (DIO_HANDLE_IS_SET (target.entity))
      dio_entity_set_enabled (scene, target.entity, g_variant_get_boolean (state));
    else
      dio_instance_set_enabled (scene, target.component, g_variant_get_boolean (state));
  }
  dio_session_refresh (live);
}

static void on_kill (GSimpleAction *action, GVariant *parameter, gpointer group) {
  DioSession *live = get_session (group);
  DioScene *scene = dio_session_get_scene (live);
  const GPtrArray *items = dio_session_get_selection (live);
  for (guint i = 0; i < items->len; i++) {
    const Target target = find_target (live, items->pdata[i]);
    if (DIO_HANDLE_IS_SET (target.entity))
      dio_entity_kill (scene, target.entity);
    else
      dio_instance_remove (scene, target.component);
  }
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
  const Target target = find_target (live, dio_get_primary_item (live));
  GMenu *menu = g_menu_new ();
  append_item (menu, _ ("Enabled"), "live.enabled", "<Control>h");
  append_item (menu, DIO_HANDLE_IS_SET (target.component) ? _ ("Remove") : _ ("Kill"), "live.kill",
               "Delete");
  return G_MENU_MODEL (menu);
}
