#include "yard.h"

char *yard_write (const Item *items) {
  GString *text =
      g_string_new ("{'Type': 'nap::BoxMesh', 'mID': 'Cube'},"
                    "{'Type': 'nap::SphereMesh', 'mID': 'Ball', 'Radius': 0.5},"
                    "{'Type': 'nap::TorusMesh', 'mID': 'Ring', 'Radius': 1.0, 'TubeRadius': 0.25},"
                    "{'Type': 'nap::PlaneMesh', 'mID': 'Sheet'},");
  g_autoptr (GString) entries = g_string_new (NULL);
  for (const Item *item = items; item->id != NULL; item++) {
    g_string_append_printf (text, ENTITY ("@", TRANSFORM ("@Pose", "%s") "%s", "%s"), item->pose,
                            item->components, item->children != NULL ? item->children : "");
    g_string_replace (text, "@", item->id, 0);
    if (!item->is_template)
      g_string_append_printf (entries, "%s" ENTRY ("%s"), entries->len > 0 ? "," : "", item->id);
  }
  g_string_append_printf (text, SCENE ("%s"), entries->str);
  return g_string_free (text, FALSE);
}

Rig *yard_new_from (const Item *items) {
  g_autofree char *text = yard_write (items);
  return rig_new (0, "%s", text);
}

DioEntity yard_find (const Rig *rig, const char *path) {
  g_autoptr (GError) error = NULL;
  const DioEntity entity = dio_scene_find_path (rig->scene, path, &error);
  g_assert_no_error (error);
  return entity;
}

double yard_get (const Rig *rig, const char *path, guint axis) {
  return dio_entity_get_world (rig->scene, yard_find (rig, path))[12 + axis];
}

double yard_get_speed (const Rig *rig, const char *path, guint axis) {
  float velocity[3] = { 0 };
  g_assert_true (dio_physics_get_velocity (rig->scene, yard_find (rig, path), velocity, NULL));
  return velocity[axis];
}

void yard_run (const Rig *rig, double seconds) {
  for (long frame = lround (seconds / STEP); frame > 0; frame--)
    dio_scene_step (rig->scene, STEP);
}

void yard_press (const Rig *rig, const char *key, gboolean down) {
  const DioInputEvent event = { down ? DIO_INPUT_KEY_DOWN : DIO_INPUT_KEY_UP,
                                dio_key_from_name (key) };
  dio_scene_send_input (rig->scene, &event);
}
