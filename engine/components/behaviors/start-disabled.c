/* dio::StartDisabledComponent: shows while editing, and waits in play for something to enable it.
 * It is the first type to start, so what it disables has not started. */
#include "components/behaviors/common.h"

static const DioProperty properties[] = {
  { .name = "Components",
    .label = N_ ("Components"),
    .blurb = N_ ("The components that start disabled. Without any, the whole entity does"),
    DIO_LIVE_LINK (DIO_KIND_COMPONENT, DIO_PROPERTY_ARRAY) },
  { 0 },
};

static void start (DioScene *scene, DioInstance self, const void *data, void *state) {
  const DioArray *components = data;
  if (components->length == 0)
    dio_entity_set_enabled (scene, dio_instance_get_entity (scene, self), FALSE);
  for (guint i = 0; i < components->length; i++)
    dio_instance_set_enabled (
        scene, dio_instance_follow (scene, self, dio_array_get_link (components, i)), FALSE);
}

const DioType dio_start_disabled_type = {
  .name = "dio::StartDisabledComponent",
  .label = N_ ("Start Disabled"),
  .blurb = N_ ("Keeps the entity or some components off until an action enables them"),
  .category = N_ ("Game"),
  .icon = "dio-disabled-symbolic",
  .role = DIO_ROLE_COMPONENT,
  .properties = properties,
  .properties_size = sizeof (DioArray),
  .start = start,
};
