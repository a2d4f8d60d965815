#include "scene/scene-private.h"

void dio_scene_send_input (DioScene *scene, const DioInputEvent *event) {
  g_array_append_val (scene->queued_input, *event);
}

void dio_scene_take_input (DioScene *scene) {
  GArray *events = scene->queued_input;
  scene->queued_input = g_array_set_size (scene->input, 0);
  scene->input = events;
  scene->n_frames++;
  DIO_ARRAY_FOREACH (const DioInputEvent, event, events) {
    if (event->kind == DIO_INPUT_KEY_DOWN)
      g_hash_table_add (scene->keys_down, GUINT_TO_POINTER (event->code));
    else if (event->kind == DIO_INPUT_KEY_UP)
      g_hash_table_remove (scene->keys_down, GUINT_TO_POINTER (event->code));
    else if (event->kind == DIO_INPUT_RESIZE && event->x >= 1 && event->y >= 1)
      memcpy (scene->picture, (float[]){ event->x, event->y }, sizeof scene->picture);
  }
}

float dio_scene_get_aspect (const DioScene *scene) {
  return scene->picture[1] > 0 ? scene->picture[0] / scene->picture[1] : 16.0F / 9;
}

void dio_scene_get_picture_size (const DioScene *scene, guint *width, guint *height) {
  const gboolean known = scene->picture[1] > 0;
  *width = known ? (guint) MIN (scene->picture[0], G_MAXUINT16) : 1280;
  *height = known ? (guint) MIN (scene->picture[1], G_MAXUINT16) : 720;
}

const DioInputEvent *dio_scene_get_input (const DioScene *scene, guint *length) {
  *length = scene->input->len;
  return (const DioInputEvent *) scene->input->data;
}

gboolean dio_scene_is_key_down (const DioScene *scene, guint32 key) {
  return g_hash_table_contains (scene->keys_down, GUINT_TO_POINTER (key));
}
