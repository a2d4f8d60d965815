/* Also built as a module, for the tests of the tool. */
#include "probe-types.h"

static GString *hook_log;
static int n_initialised;

static const DioProperty thing_properties[] = {
  { .name = "Size",
    .kind = DIO_KIND_FLOAT,
    .initial = { 1 },
    .offset = offsetof (TestThing, size) },
  { .name = "Next",
    .kind = DIO_KIND_RESOURCE,
    .target = "test::Thing",
    .offset = offsetof (TestThing, next) },
  { .name = "File", .kind = DIO_KIND_FILE, .offset = offsetof (TestThing, file) },
  { 0 },
};

static const DioProperty probe_properties[] = {
  { .name = "Value", .kind = DIO_KIND_FLOAT, .offset = offsetof (TestProbe, value) },
  { .name = "Count",
    .kind = DIO_KIND_INT,
    .flags = DIO_PROPERTY_RANGED,
    .maximum = 10,
    .older_names = DIO_NAMES ("Number"),
    .offset = offsetof (TestProbe, count) },
  { .name = "Fail", .kind = DIO_KIND_BOOL, .offset = offsetof (TestProbe, fail) },
  { .name = "Mode",
    .kind = DIO_KIND_ENUM,
    .choices = DIO_NAMES ("Slow", "Fast"),
    .offset = offsetof (TestProbe, mode) },
  { .name = "Color",
    .kind = DIO_KIND_COLOR,
    .length = 3,
    .initial = { 1, 1, 1 },
    .offset = offsetof (TestProbe, color) },
  { .name = "Numbers",
    .kind = DIO_KIND_FLOAT,
    .flags = DIO_PROPERTY_ARRAY,
    .offset = offsetof (TestProbe, numbers) },
  { .name = "Target",
    .kind = DIO_KIND_COMPONENT,
    .target = "test::Probe",
    .offset = offsetof (TestProbe, target) },
  { .name = "Targets",
    .kind = DIO_KIND_COMPONENT,
    .flags = DIO_PROPERTY_ARRAY,
    .offset = offsetof (TestProbe, targets) },
  { .name = "Entity", .kind = DIO_KIND_ENTITY, .offset = offsetof (TestProbe, entity) },
  { .name = "Entities",
    .kind = DIO_KIND_ENTITY,
    .flags = DIO_PROPERTY_ARRAY,
    .offset = offsetof (TestProbe, entities) },
  { .name = "Thing",
    .kind = DIO_KIND_RESOURCE,
    .target = "test::Thing",
    .offset = offsetof (TestProbe, thing) },
  { .name = "Part",
    .kind = DIO_KIND_EMBEDDED,
    .target = "test::Thing",
    .offset = offsetof (TestProbe, part) },
  { 0 },
};

static void log_hook (const DioScene *scene, DioInstance self, char mark) {
  if (hook_log == NULL)
    hook_log = g_string_new (NULL);
  if (hook_log->len < 4096)
    g_string_append_printf (hook_log, "%s%c%s", hook_log->len > 0 ? " " : "", mark,
                            dio_object_get_id (dio_instance_get_object (scene, self)));
}

char *test_take_log (void) {
  return hook_log != NULL ? g_string_free (g_steal_pointer (&hook_log), FALSE) : g_strdup ("");
}

int test_count_initialised (void) {
  return n_initialised;
}

static gboolean init_plain (DioScene *scene, DioInstance self, const void *properties, void *state,
                            GError **error) {
  log_hook (scene, self, '+');
  ((TestState *) state)->allocation = g_malloc (1);
  n_initialised++;
  return TRUE;
}

static gboolean init_probe (DioScene *scene, DioInstance self, const void *properties, void *data,
                            GError **error) {
  const TestProbe *probe = properties;
  TestState *state = data;
  if (probe->fail) {
    g_set_error_literal (error, DIO_ERROR, DIO_ERROR_INVALID, "told to fail");
    return FALSE;
  }
  const TestProbe *target =
      dio_instance_get_properties (scene, dio_instance_follow (scene, self, probe->target));
  const TestThing *thing =
      dio_instance_get_properties (scene, dio_instance_follow (scene, self, probe->thing));
  state->seen = probe->value + (target != NULL ? 100 * target->value : 0) +
                (thing != NULL ? 10000 * thing->size : 0);
  return init_plain (scene, self, properties, state, error);
}

static void finish (DioScene *scene, DioInstance self, void *state) {
  log_hook (scene, self, '-');
  g_free (((TestState *) state)->allocation);
  n_initialised--;
}

static void start (DioScene *scene, DioInstance self, const void *properties, void *state) {
  log_hook (scene, self, '>');
}

static void update (DioScene *scene, const DioSpan *span, double seconds) {
  for (guint i = 0; i < span->length; i++)
    log_hook (scene, span->instances[i], '*');
}

static void late_update (DioScene *scene, const DioSpan *span, double seconds) {
  for (guint i = 0; i < span->length; i++)
    log_hook (scene, span->instances[i], '~');
}

#define HOOKS .state_size = sizeof (TestState), .finish = finish

/* Against the order of their dependencies, so that the engine has to work that out. */
static const DioType types[] = {
  { .name = "test::Late",
    .role = DIO_ROLE_COMPONENT,
    .after = DIO_NAMES ("test::Follower"),
    .init = init_plain,
    .update = update,
    HOOKS },
  { .name = "test::Follower",
    .role = DIO_ROLE_COMPONENT,
    .requires = DIO_NAMES ("test::Probe"),
    .init = init_plain,
    .start = start,
    .update = update,
    .late_update = late_update,
    HOOKS },
  { .name = "test::Probe",
    .role = DIO_ROLE_COMPONENT,
    .properties = probe_properties,
    .properties_size = sizeof (TestProbe),
    .init = init_probe,
    HOOKS },
  { .name = "test::Thing",
    .properties = thing_properties,
    .properties_size = sizeof (TestThing),
    .init = init_plain,
    HOOKS },
};

const guint dio_module_abi = DIO_MODULE_ABI;

gboolean dio_module_register (GError **error) {
  for (gsize i = 0; i < G_N_ELEMENTS (types); i++)
    if (dio_type_register (&types[i], error) == NULL)
      return FALSE;
  return TRUE;
}
