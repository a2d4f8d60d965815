/* dio::PhysicsComponent. */
#include "physics.h"

#define USUAL_GRAVITY (-9.81)
#define USUAL_RATE 60

static const DioProperty properties[] = {
  { .name = "Gravity",
    .label = N_ ("Gravity"),
    .blurb = N_ ("The speed that what falls gains each second"),
    LIVE_VECTOR (0, USUAL_GRAVITY, 0),
    .offset = offsetof (Settings, gravity) },
  { .name = "Rate",
    .label = N_ ("Rate"),
    .blurb = N_ ("Steps each second. More are more exact, and take longer"),
    .kind = DIO_KIND_INT,
    .flags = DIO_PROPERTY_LIVE | DIO_PROPERTY_RANGED,
    .initial = { USUAL_RATE },
    .minimum = 30,
    .maximum = 1000,
    .step = 1,
    .unit = "Hz",
    .offset = offsetof (Settings, rate) },
  { 0 },
};

void for_each_instance (const DioScene *scene, const char *type_name,
                        void (*func) (const DioSpan *span, guint row, gpointer data),
                        gpointer data) {
  guint n_types;
  const DioType *const *types = dio_scene_list_types (scene, &n_types);
  for (guint i = 0; i < n_types; i++) {
    if (!dio_type_is_a (types[i], type_name))
      continue;
    const DioSpan span = dio_scene_get_span (scene, types[i]);
    for (guint row = 0; row < span.length; row++)
      func (&span, row, data);
  }
}

typedef struct {
  const DioScene *scene;
  DioEntity entity;
  Settings settings;
} Search;

static void keep_first (const DioSpan *span, guint row, gpointer data) {
  Search *search = data;
  if (!DIO_HANDLE_IS_SET (search->entity) ||
      dio_entity_compare (search->scene, span->entities[row], search->entity) < 0) {
    search->entity = span->entities[row];
    search->settings = *(const Settings *) span->properties[row];
  }
}

Settings settings_read (const DioScene *scene) {
  Search search = { scene, .settings = { VEC3 (0, USUAL_GRAVITY, 0), USUAL_RATE } };
  for_each_instance (scene, SETTINGS_TYPE_NAME, keep_first, &search);
  return search.settings;
}

const DioType settings_type = {
  .name = SETTINGS_TYPE_NAME,
  .label = N_ ("Physics"),
  .blurb = N_ ("The gravity of the whole scene, and how finely it steps"),
  .category = N_ ("Physics"),
  .icon = "dio-environment-symbolic",
  .role = DIO_ROLE_COMPONENT,
  .properties = properties,
  .properties_size = sizeof (Settings),
};
