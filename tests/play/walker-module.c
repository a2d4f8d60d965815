/* test::Walker walks along X while W is down, spawns its template for S, logs for L, and gets a
 * velocity for A. test::Note is a resource that reads a file, and logs it when it starts. */
#include <diorama.h>

typedef struct {
  float speed;
  const char *template, *friend;
} Walker;

static const DioProperty walker_properties[] = {
  { .name = "Speed",
    .kind = DIO_KIND_FLOAT,
    .flags = DIO_PROPERTY_LIVE | DIO_PROPERTY_RANGED,
    .initial = { 1 },
    .maximum = 100,
    .offset = offsetof (Walker, speed) },
  { .name = "Template",
    .kind = DIO_KIND_RESOURCE,
    .target = "nap::Entity",
    .offset = offsetof (Walker, template) },
  { .name = "Friend", .kind = DIO_KIND_ENTITY, .offset = offsetof (Walker, friend) },
  { 0 },
};

static void react (DioScene *scene, DioInstance self, const Walker *walker, guint32 key) {
  DioObject *template = dio_instance_follow_template (scene, self, walker->template);
  if (key == 's' && template != NULL)
    dio_scene_spawn (scene, template, NULL, NULL);
  if (key == 'a')
    dio_entity_add_component (scene, dio_instance_get_entity (scene, self),
                              "dio::VelocityComponent", NULL, 0, NULL);
  if (key == 'l' && template != NULL) {
    dio_instance_log (scene, self, DIO_LOG_WARNING, "Tired <b>&%%s");
    dio_instance_log (scene, self, DIO_LOG_DEBUG, "Speed %g", walker->speed);
  }
}

static void update (DioScene *scene, const DioSpan *span, double seconds) {
  guint length;
  const DioInputEvent *events = dio_scene_get_input (scene, &length);
  for (guint i = 0; i < span->length; i++) {
    const Walker *walker = span->properties[i];
    if (dio_scene_is_key_down (scene, 'w'))
      dio_entity_offset_position (scene, span->entities[i], DIO_SPACE_LOCAL,
                                  (const float[]){ walker->speed * (float) seconds, 0, 0 });
    for (guint j = 0; j < length; j++)
      if (events[j].kind == DIO_INPUT_KEY_DOWN)
        react (scene, span->instances[i], walker, events[j].code);
  }
}

static const DioProperty note_properties[] = { { .name = "Path", .kind = DIO_KIND_FILE }, { 0 } };

static gboolean init_note (DioScene *scene, DioInstance self, const void *properties, void *state,
                           GError **error) {
  char **text = state;
  g_autofree char *path =
      dio_instance_find_file (scene, self, "Path", *(const char *const *) properties);
  if (path != NULL && g_file_get_contents (path, text, NULL, NULL) && **text == '!')
    dio_instance_warn (scene, self, "Path", "The note is torn");
  return TRUE;
}

static void start_note (DioScene *scene, DioInstance self, const void *properties, void *state) {
  const char *text = *(char **) state;
  dio_instance_log (scene, self, DIO_LOG_INFO, "Note: %s", text != NULL ? text : "none");
}

static void finish_note (DioScene *scene, DioInstance self, void *state) {
  g_free (*(char **) state);
}

const guint dio_module_abi = DIO_MODULE_ABI;

gboolean dio_module_register (GError **error) {
  const DioType walker = { .name = "test::Walker",
                           .label = "Walker",
                           .role = DIO_ROLE_COMPONENT,
                           .properties = walker_properties,
                           .properties_size = sizeof (Walker),
                           .update = update };
  const DioType note = { .name = "test::Note",
                         .properties = note_properties,
                         .properties_size = sizeof (const char *),
                         .state_size = sizeof (char *),
                         .init = init_note,
                         .start = start_note,
                         .finish = finish_note };
  return dio_type_register (&walker, error) != NULL && dio_type_register (&note, error) != NULL;
}
