/* Works out how many entities crowds will come to, before any is made. A template counts with all
 * that it holds, crowds included, and a group's types count by their weights. */
#include "crowds/crowds-private.h"
#include "types/memory-internal.h"

#define CENSUS_KEY "dio::Census"
/* So many entities may be made in one load or edit before all waiting groups are looked for. */
#define SMALL_CHANGE 20000
#define BEING_MEASURED (-1.0)

/* What is known during one load or edit. */
typedef struct {
  DioScene *scene;
  GHashTable *sizes; /* For each template, a double. */
  double spent;
  gboolean forecast; /* The waiting groups have been counted. */
  gboolean too_many; /* And together they pass the limit. */
} Census;

static void forget (DioScene *scene, const DioSceneChange *change, gpointer user_data) {
  Census *census = dio_scene_get_data (scene, CENSUS_KEY);
  if (census == NULL)
    return;
  g_hash_table_remove_all (census->sizes);
  *census = (Census){ scene, census->sizes };
}

static void census_free (gpointer data) {
  g_hash_table_unref (((Census *) data)->sizes);
  g_free (data);
}

static Census *get_census (DioScene *scene) {
  Census *census = dio_scene_get_data (scene, CENSUS_KEY);
  if (census == NULL) {
    census = g_new (Census, 1);
    *census = (Census){ scene, g_hash_table_new_full (NULL, NULL, NULL, g_free) };
    dio_scene_set_data (scene, CENSUS_KEY, census, census_free);
    dio_scene_add_listener (scene, forget, NULL);
  }
  return census;
}

static double measure_template (Census *census, const DioObject *template, guint depth);

/* Not a number if the group's agents would hold one another without end. */
static double measure_agent (Census *census, const DioCrowdProperties *group, guint depth) {
  const DioAgentType *types = group->types.items;
  double sum = 0, weights = 0;
  for (guint i = 0; i < group->types.length; i++) {
    const DioObject *template = dio_scene_find_template (census->scene, types[i].entity);
    if (template != NULL && types[i].weight > 0) {
      sum += types[i].weight * measure_template (census, template, depth);
      weights += types[i].weight;
    }
  }
  return weights > 0 ? sum / weights : 1;
}

/* How much larger than `usual` the agents are whose type is overridden, together. */
static double measure_overrides (Census *census, const DioCrowdModule *module, double count,
                                 double usual, guint depth) {
  const DioLayoutProperties *options = module->options;
  double sum = 0;
  for (guint i = 0; options != NULL && i < options->type_overrides.length; i++) {
    const DioTypeOverride *item = (const DioTypeOverride *) options->type_overrides.items + i;
    const DioObject *template = dio_scene_find_template (census->scene, item->entity);
    const double index = (double) item->id - options->id_offset;
    if (template != NULL && index >= 0 && (options->dynamic || index < count))
      sum += measure_template (census, template, depth) - usual;
  }
  return MAX (0, sum);
}

/* The entities that the group has before it plays; not a number if any batch would be endless. */
static double measure_group (Census *census, const DioCrowdProperties *group, guint depth) {
  const DioData *const *modules = group->modules.items;
  double sum = 0;
  for (guint i = 0; i < group->modules.length; i++) {
    const DioCrowdModule module =
        dio_crowd_module_describe (census->scene, (DioInstance){ 0 }, modules[i]);
    const double count = (double) dio_crowd_module_count (&module);
    if (count == 0)
      continue;
    const double usual = measure_agent (census, group, depth);
    const double size = count * usual + measure_overrides (census, &module, count, usual, depth);
    sum += dio_crowd_module_is_dynamic (&module) && !isnan (size) ? 0 : size;
  }
  return sum;
}

static double measure_template (Census *census, const DioObject *template, guint depth) {
  double *size = g_hash_table_lookup (census->sizes, template);
  if (size != NULL)
    return *size == BEING_MEASURED ? NAN : *size;
  if (depth > DIO_MAX_ENTITY_DEPTH)
    return NAN;
  size = g_new (double, 1);
  *size = BEING_MEASURED;
  g_hash_table_insert (census->sizes, (gpointer) template, size);
  double sum = 1;
  for (guint i = 0; i < dio_template_get_n_children (template); i++)
    if (dio_template_get_child (template, i) != NULL)
      sum += measure_template (census, dio_template_get_child (template, i), depth + 1);
  for (guint i = 0; i < dio_template_get_n_components (template); i++) {
    const DioObject *component = dio_template_get_component (template, i);
    if (dio_object_is_a (component, DIO_AGENT_GROUP_TYPE_NAME))
      sum += measure_group (census, dio_object_get_properties (component), depth + 1);
  }
  /* Any size past the limit will do, and this one cannot overflow. */
  return *size = MIN (2.0 * DIO_MAX_INSTANCES, sum);
}

static gboolean fits (const DioScene *scene, double n_entities) {
  return dio_scene_get_n_entities (scene) + round (n_entities) <= dio_memory_get_most_instances ();
}

/* The entities of the other groups that wait. One that is too large by itself will be refused. */
static double forecast (Census *census) {
  const DioScene *scene = census->scene;
  g_autoptr (GArray) groups = dio_entity_list_components_below (scene, dio_scene_get_root (scene),
                                                                DIO_AGENT_GROUP_TYPE_NAME);
  double sum = 0;
  for (guint i = 0; i < groups->len; i++) {
    const DioInstance group = g_array_index (groups, DioInstance, i);
    const DioCrowdProperties *properties = dio_instance_get_properties (scene, group);
    const double size = properties != NULL && dio_instance_get_state (scene, group) == NULL
                            ? measure_group (census, properties, 0)
                            : 0;
    sum += fits (scene, size) ? size : 0;
  }
  return sum;
}

gboolean dio_crowd_check_room (const DioCrowd *crowd, double n_agents, gboolean loading,
                               GError **error) {
  Census *census = get_census (crowd->scene);
  const int most = dio_memory_get_most_instances ();
  const double declared = loading ? measure_group (census, crowd->properties, 0) : 0;
  if (isnan (declared))
    return dio_fail (
        error, DIO_ERROR_LIMIT,
        _ ("its agents would hold their own crowd, or be nested deeper than %d levels"),
        DIO_MAX_ENTITY_DEPTH);
  const double size =
      n_agents > 0 ? fmax (n_agents * measure_agent (census, crowd->properties, 0), declared) : 0;
  if (!fits (crowd->scene, size)) {
    g_set_error (
        error, DIO_ERROR, DIO_ERROR_LIMIT,
        _ ("with %.0f more agents the scene would have more instances than the limit of %d"),
        n_agents, most);
    dio_memory_explain (error, most, DIO_MAX_INSTANCES);
    return FALSE;
  }
  if (!loading || size == 0)
    return TRUE;
  census->spent += size;
  if (census->spent > SMALL_CHANGE && !census->forecast) {
    census->forecast = TRUE;
    census->too_many = !fits (crowd->scene, size + forecast (census));
  }
  if (!census->too_many)
    return TRUE;
  g_set_error (error, DIO_ERROR, DIO_ERROR_LIMIT,
               _ ("the scene’s crowds together have more instances than the limit of %d"), most);
  dio_memory_explain (error, most, DIO_MAX_INSTANCES);
  return FALSE;
}
