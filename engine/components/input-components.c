/* nap::KeyInputComponent and nap::PointerInputComponent: let an entity hear the user. */
#include "components/stock-private.h"

#define INPUT_TYPE_NAME "nap::InputComponent"
#define KEY_TYPE_NAME "nap::KeyInputComponent"
#define POINTER_TYPE_NAME "nap::PointerInputComponent"

gboolean dio_entity_is_key_down (const DioScene *scene, DioEntity entity, guint32 key) {
  return DIO_HANDLE_IS_SET (dio_entity_find_component (scene, entity, KEY_TYPE_NAME)) &&
         dio_scene_is_key_down (scene, key);
}

const DioPointer *dio_entity_get_pointer (const DioScene *scene, DioEntity entity) {
  return dio_instance_get_state (scene,
                                 dio_entity_find_component (scene, entity, POINTER_TYPE_NAME));
}

static void hear (DioPointer *pointer, const DioInputEvent *event) {
  if (event->kind == DIO_INPUT_KEY_DOWN || event->kind == DIO_INPUT_KEY_UP ||
      !isfinite (event->x) || !isfinite (event->y))
    return;
  if (event->kind == DIO_INPUT_SCROLL) {
    pointer->scrolled[0] += event->x;
    pointer->scrolled[1] += event->y;
    return;
  }
  for (guint button = 0; button < G_N_ELEMENTS (pointer->down); button++) {
    if (pointer->down[button]) {
      pointer->dragged[button][0] += event->x - pointer->position[0];
      pointer->dragged[button][1] += event->y - pointer->position[1];
    }
    if (event->kind != DIO_INPUT_POINTER_MOVE && event->code == button + 1)
      pointer->down[button] = event->kind == DIO_INPUT_POINTER_DOWN;
  }
  pointer->position[0] = event->x;
  pointer->position[1] = event->y;
}

static void update_pointers (DioScene *scene, const DioSpan *span, double seconds) {
  guint n_events;
  const DioInputEvent *events = dio_scene_get_input (scene, &n_events);
  for (guint i = 0; i < span->length; i++) {
    DioPointer *pointer = dio_span_get_state (span, i);
    memset (pointer->dragged, 0, sizeof pointer->dragged);
    memset (pointer->scrolled, 0, sizeof pointer->scrolled);
    for (guint event = 0; event < n_events; event++)
      hear (pointer, &events[event]);
  }
}

const DioType dio_input_type = {
  .name = INPUT_TYPE_NAME,
  .label = N_ ("Input"),
  .blurb = N_ ("Lets the entity’s other components hear the user"),
  .category = N_ ("Input"),
  .icon = "dio-input-symbolic",
  .role = DIO_ROLE_COMPONENT,
  .flags = DIO_TYPE_ABSTRACT,
};

const DioType dio_key_input_type = {
  .name = KEY_TYPE_NAME,
  .base = INPUT_TYPE_NAME,
  .label = N_ ("Key Input"),
  .blurb = N_ ("Lets the entity’s other components hear the keyboard"),
};

const DioType dio_pointer_input_type = {
  .name = POINTER_TYPE_NAME,
  .base = INPUT_TYPE_NAME,
  .label = N_ ("Pointer Input"),
  .blurb = N_ ("Lets the entity’s other components hear the mouse or touchpad"),
  .state_size = sizeof (DioPointer),
  .update = update_pointers,
};
