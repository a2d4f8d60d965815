#include "render/camera.h"

#include "libraries/models-internal.h"
#include "render/draw-list-private.h"
#include "scene/host.h"
#include "scene/input.h"
#include "scene/runtime.h"
#include "scene/transform.h"

#define DATA_KEY "dio-camera"

typedef struct {
  DioInstance chosen;

  /* The first camera, and the moment at which it was looked for. */
  DioInstance first;
  gboolean searched;
  guint64 content_serial;
  double time;

} Cameras;

static Cameras *get_cameras (DioScene *scene) {
  Cameras *cameras = dio_scene_get_data (scene, DATA_KEY);
  if (cameras == NULL) {
    cameras = g_new0 (Cameras, 1);
    dio_scene_set_data (scene, DATA_KEY, cameras, g_free);
  }
  return cameras;
}

/* A project's camera that derives from the bare base has none that is known here. */
static gboolean has_lens (const DioType *type) {
  return dio_type_is_a (type, DIO_CAMERA_TYPE_NAME) && type->init != NULL;
}

/* NAP's lights have cameras for their shadows, and an export that gains a camera must not take
 * over the view. */
static DioInstance find_first (const DioScene *scene) {
  DioInstance free = { 0 }, of_a_model = { 0 }, of_a_light = { 0 };
  guint n_types;
  const DioType *const *types = dio_scene_list_types (scene, &n_types);
  for (guint type = 0; type < n_types; type++) {
    const DioSpan span = dio_scene_get_span (scene, types[type]);
    if (span.length == 0 || !has_lens (types[type]))
      continue;
    for (guint i = 0; i < span.length; i++) {
      const DioInstance light =
          dio_entity_find_component (scene, span.entities[i], "nap::LightComponent");
      const DioObject *object = dio_instance_get_object (scene, span.instances[i]);
      DioInstance *first = DIO_HANDLE_IS_SET (light)                    ? &of_a_light
                           : dio_object_get_lent_model (object) != NULL ? &of_a_model
                                                                        : &free;
      if (!DIO_HANDLE_IS_SET (*first) ||
          dio_component_compare (&span.instances[i], first, (gpointer) scene) < 0)
        *first = span.instances[i];
    }
  }
  return DIO_HANDLE_IS_SET (free) ? free : DIO_HANDLE_IS_SET (of_a_model) ? of_a_model : of_a_light;
}

DioInstance dio_scene_get_camera (DioScene *scene) {
  Cameras *cameras = get_cameras (scene);
  if (dio_instance_is_active (scene, cameras->chosen))
    return cameras->chosen;
  const guint64 content_serial = dio_scene_get_content_serial (scene);
  const double time = dio_scene_get_time (scene);
  /* While editing, entities may be reordered without any instance changing. */
  if (!cameras->searched || content_serial != cameras->content_serial || time != cameras->time ||
      !dio_scene_is_playing (scene)) {
    cameras->first = find_first (scene);
    cameras->searched = TRUE;
    cameras->content_serial = content_serial;
    cameras->time = time;
  }
  return cameras->first;
}

gboolean dio_scene_set_camera (DioScene *scene, DioInstance camera) {
  if (DIO_HANDLE_IS_SET (camera) && !has_lens (dio_instance_get_type (scene, camera)))
    return FALSE;
  get_cameras (scene)->chosen = camera;
  return TRUE;
}

gboolean dio_scene_get_camera_view (DioScene *scene, DioInstance camera, DioView *view) {
  if (!DIO_HANDLE_IS_SET (camera))
    camera = dio_scene_get_camera (scene);
  const DioLens *lens = dio_instance_get_state (scene, camera);
  if (lens == NULL || !has_lens (dio_instance_get_type (scene, camera)))
    return FALSE;
  const float *world = dio_entity_get_world (scene, dio_instance_get_entity (scene, camera));
  guint width, height;
  dio_scene_get_picture_size (scene, &width, &height);
  *view = dio_view_new (world, lens, width, height);
  return TRUE;
}
