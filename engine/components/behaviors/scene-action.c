/* dio::ChangeSceneAction: goes on with another scene, or starts this one again. */
#include "components/behaviors/action-parts.h"
#include "scene/parameter-internal.h"

typedef struct {
  const char *scene, *file, *scene_in_file;
  DioArray keep;
} ChangeScene;

static const DioProperty properties[] = {
  { .name = "Scene",
    .label = N_ ("Scene"),
    .blurb = N_ ("A scene of this file. With neither a scene nor a file, this one starts again"),
    DIO_LIVE_LINK (DIO_KIND_RESOURCE, 0),
    .target = "nap::Scene",
    .offset = offsetof (ChangeScene, scene) },
  { .name = "File",
    .label = N_ ("File"),
    .blurb = N_ ("Another file to go on with, relative to this one"),
    .kind = DIO_KIND_FILE,
    .flags = DIO_PROPERTY_LIVE,
    .choices = DIO_NAMES ("*.json"),
    .offset = offsetof (ChangeScene, file) },
  { .name = "SceneInFile",
    .label = N_ ("Scene in File"),
    .blurb = N_ ("The ID of a scene of that other file. Without one, its first"),
    .kind = DIO_KIND_STRING,
    .flags = DIO_PROPERTY_LIVE | DIO_PROPERTY_SPARSE,
    .offset = offsetof (ChangeScene, scene_in_file) },
  { .name = "Keep",
    .label = N_ ("Keep"),
    .blurb = N_ ("Parameters that keep their values, such as a score"),
    DIO_LIVE_LINK (DIO_KIND_RESOURCE, DIO_PROPERTY_ARRAY),
    .target = DIO_PARAMETER_TYPE_NAME,
    .offset = offsetof (ChangeScene, keep) },
  { 0 },
};

static gboolean run (DioScene *scene, DioInstance self, const void *data, DioEntity other) {
  const ChangeScene *change = data;
  g_autofree DioInstance *kept = g_new (DioInstance, change->keep.length);
  for (guint i = 0; i < change->keep.length; i++)
    kept[i] = dio_instance_follow (scene, self, dio_array_get_link (&change->keep, i));
  const char *id = *change->file != '\0' ? change->scene_in_file : change->scene;
  dio_instance_request_scene (scene, self,
                              &(DioNextScene){ change->file, id, kept, change->keep.length });
  return TRUE;
}

void dio_check_change_scene_action (DioScene *scene, DioInstance self, const char *path,
                                    const void *data) {
  const ChangeScene *change = data;
  const gboolean has_file = *change->file != '\0';
  g_autofree char *file = dio_property_path_append (path, "File");
  if (has_file)
    g_free (dio_instance_find_file (scene, self, file, change->file));
  if (has_file && *change->scene != '\0')
    dio_instance_warn (scene, self, file, _ ("With a file, the linked scene is not used."));
  else if (!has_file && *change->scene_in_file != '\0')
    dio_instance_warn (scene, self, file, _ ("no file is chosen"));
}

const DioType dio_change_scene_action_type = DIO_ACTION_TYPE (
    "dio::ChangeSceneAction", N_ ("Change Scene"),
    N_ ("Goes on with another scene, or starts this one again"), properties, ChangeScene, run);
