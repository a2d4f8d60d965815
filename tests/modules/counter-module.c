/* One module in several builds. The first counts by ones. The second counts by tens, and has other
 * properties. The third has a state of the same size that means something else. The fourth fails.
 */
#include <diorama.h>

typedef struct {
  float step;
  const char *keeps, *target;
#if BUILD == 1
  float old;
#else
  double added[2];
#endif
} Counter;

typedef struct {
#if BUILD == 3
  float unused, count;
#else
  float count, unused;
#endif
  const char *text;
} State;

static const DioProperty properties[] = {
  { "Step", .kind = DIO_KIND_FLOAT, .flags = DIO_PROPERTY_LIVE, .initial = { 1 },
    .offset = offsetof (Counter, step) },
  { "Keeps", .kind = DIO_KIND_STRING, .offset = offsetof (Counter, keeps) },
  { "Target", .kind = DIO_KIND_ENTITY, .flags = DIO_PROPERTY_WEAK,
    .offset = offsetof (Counter, target) },
#if BUILD == 1
  { "Old", .kind = DIO_KIND_FLOAT, .offset = offsetof (Counter, old) },
#else
  { "Added", .kind = DIO_KIND_FLOAT, .bits = 64, .initial = { 7 },
    .offset = offsetof (Counter, added) },
#endif
  { 0 },
};

static char *global;

static void free_shared (gpointer data) {
  g_free (data);
}

static void start (DioScene *scene, DioInstance self, const void *data, void *state_data) {
  const Counter *counter = data;
  State *state = state_data;
  if (g_str_equal (counter->keeps, "literal"))
    state->text = "literal";
  if (g_str_equal (counter->keeps, "heap"))
    state->text = g_strdup ("heap");
  if (g_str_equal (counter->keeps, "global"))
    global = g_strdup ("global");
  if (g_str_equal (counter->keeps, "shared"))
    dio_scene_set_data (scene, "counter", g_strdup ("shared"), free_shared);
}

static void destroy (DioScene *scene, DioInstance self, const void *data, void *state_data) {
  const State *state = state_data;
  if (g_strcmp0 (state->text, "heap") == 0)
    g_free ((char *) state->text);
  g_clear_pointer (&global, g_free);
}

/* Shows the count as X, of its target if it has one. */
static void update (DioScene *scene, const DioSpan *span, double seconds) {
  State *states = span->states;
  for (guint i = 0; i < span->length; i++) {
    const Counter *counter = span->properties[i];
    const DioEntity target =
        dio_instance_follow_entity (scene, span->instances[i], counter->target);
    states[i].count += counter->step * (BUILD == 1 ? 1 : 10);
    dio_entity_set_position (scene, DIO_HANDLE_IS_SET (target) ? target : span->entities[i],
                             DIO_SPACE_LOCAL, (float[]){ states[i].count, 0, 0 });
  }
}

static const DioType counter_type = {
  .name = "test::Counter",
  .role = DIO_ROLE_COMPONENT,
  .properties = properties,
  .properties_size = sizeof (Counter),
  .state_size = sizeof (State),
  .start = start,
  .update = update,
  .destroy = destroy,
};

const guint dio_module_abi = DIO_MODULE_ABI;

gboolean dio_module_register (GError **error) {
  return dio_type_register (&counter_type, error) != NULL && BUILD != 4;
}
