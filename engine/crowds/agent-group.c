/* dio::AgentGroupComponent: runs its behavior modules, and is the parent of their agents. */
#include "crowds/crowds-private.h"

static const DioProperty agent_type[] = {
  DIO_TEMPLATE_PROPERTY (DioAgentType),
  { .name = "Weight",
    .label = N_ ("Weight"),
    .blurb = N_ ("How often it is drawn, compared with the others"),
    DIO_NUMBER (1, 0.01),
    .minimum = 0,
    .maximum = 1000,
    .offset = offsetof (DioAgentType, weight) },
  { 0 },
};

static const DioProperty properties[] = {
  { .name = "AgentTypes",
    .label = N_ ("Agent Types"),
    .blurb = N_ ("The templates that its agents are drawn from"),
    .kind = DIO_KIND_STRUCT,
    .flags = DIO_PROPERTY_ARRAY,
    .members = agent_type,
    .size = sizeof (DioAgentType),
    .offset = offsetof (DioCrowdProperties, types) },
  { .name = "Modules",
    .label = N_ ("Modules"),
    .blurb = N_ ("What lays its agents out and moves them"),
    .kind = DIO_KIND_EMBEDDED,
    .flags = DIO_PROPERTY_ARRAY,
    .target = DIO_BEHAVIOR_TYPE_NAME,
    .offset = offsetof (DioCrowdProperties, modules) },
  { 0 },
};

static void crowd_free (DioCrowd *crowd) {
  for (guint i = crowd->properties->modules.length; i-- > 0;) {
    DioCrowdModule *module = &crowd->modules[i];
    if (module->type != NULL && module->type->finish != NULL)
      module->type->finish (&module->behavior);
    g_free (module->behavior.state);
  }
  g_array_unref (crowd->agents);
  g_free (crowd->modules);
  g_free (crowd);
}

static gboolean init_module (DioCrowd *crowd, guint index, GError **error) {
  const DioData *data = ((const DioData *const *) crowd->properties->modules.items)[index];
  DioCrowdModule *module = &crowd->modules[index];
  *module = dio_crowd_module_describe (crowd->scene, crowd->instance, data);
  module->crowd = crowd;
  if (module->type == NULL)
    return TRUE;
  module->behavior.state = g_malloc0 (dio_data_get_type (data)->state_size);
  if (module->type->init == NULL || module->type->init (&module->behavior, error))
    return TRUE;
  module->type = NULL;
  return FALSE;
}

static void warn_of_twins (const DioCrowd *crowd) {
  const DioAgent *agents = (const DioAgent *) crowd->agents->data;
  for (guint i = 1; i < crowd->agents->len; i++) {
    if (agents[i].description.id == agents[i - 1].description.id) {
      dio_instance_warn (crowd->scene, crowd->instance, "Modules",
                         _ ("several agents have the ID %.0f; give a layout another IdOffset"),
                         (double) agents[i].description.id);
      return;
    }
  }
}

/* Agents follow one another in the order of their groups, also when an edit makes only one anew. */
static void reload_later_groups (DioScene *scene, DioInstance self) {
  g_autoptr (GArray) groups = dio_entity_list_components (
      scene, dio_instance_get_entity (scene, self), DIO_AGENT_GROUP_TYPE_NAME);
  for (guint i = groups->len; i-- > 0;) {
    const DioInstance group = g_array_index (groups, DioInstance, i);
    if (DIO_HANDLE_EQUAL (group, self))
      return;
    if (dio_agent_group_get_length (scene, group) > 0) {
      dio_instance_get_crowd (scene, group)->outdated = TRUE;
      dio_instance_reload (scene, group);
    }
  }
}

static gboolean are_groups_in_order (const DioScene *scene, DioEntity entity) {
  g_autoptr (GArray) groups = dio_entity_list_components (scene, entity, DIO_AGENT_GROUP_TYPE_NAME);
  const DioInstance *group = (const DioInstance *) groups->data, *end = group + groups->len;
  for (guint i = 0; groups->len > 1 && i < dio_entity_get_n_children (scene, entity); i++) {
    const DioInstance maker = dio_entity_get_maker (scene, dio_entity_get_child (scene, entity, i));
    while (DIO_HANDLE_IS_SET (maker) && group < end && !DIO_HANDLE_EQUAL (*group, maker))
      group++;
  }
  return group < end;
}

/* A module that hears of new agents may have changed them in any way. Ours does so only in play. */
static gboolean leaves_agents_alone (const DioCrowd *crowd) {
  DIO_MODULE_FOREACH (module, crowd)
    if (module->type != NULL && module->type->agents_created != NULL &&
        module->type != &dio_curve_walk_behavior)
      return FALSE;
  return TRUE;
}

/* While editing, agents that an edit has only moved stay the entities that they are. Otherwise the
 * old ones have to make room first, so the group starts once more when they have gone. */
static void keep_agents_or_reload (DioCrowd *crowd) {
  DioScene *scene = crowd->scene;
  if (dio_scene_is_playing (scene) || !leaves_agents_alone (crowd) ||
      !are_groups_in_order (scene, dio_instance_get_entity (scene, crowd->instance)) ||
      !dio_crowd_move_spares (crowd))
    dio_instance_reload (scene, crowd->instance);
}

static gboolean init (DioScene *scene, DioInstance self, const void *data, void *state,
                      GError **error) {
  const DioCrowdProperties *group = data;
  DioCrowd *crowd = g_new (DioCrowd, 1);
  *crowd = (DioCrowd){ scene, self, group, g_new0 (DioCrowdModule, group->modules.length + 1),
                       g_array_new (FALSE, FALSE, sizeof (DioAgent)) };
  *(DioCrowd **) state = crowd;
  gboolean done = TRUE;
  for (guint i = 0; done && i < group->modules.length; i++)
    done = init_module (crowd, i, error);
  guint n_spares = 0;
  dio_instance_get_spares (scene, self, &n_spares);
  if (!done || (n_spares == 0 && !dio_crowd_generate (crowd, FALSE, error))) {
    crowd_free (crowd);
    return FALSE;
  }
  if (n_spares > 0)
    keep_agents_or_reload (crowd);
  warn_of_twins (crowd);
  if (n_spares == 0 && !dio_scene_is_playing (scene) && crowd->agents->len > 0)
    reload_later_groups (scene, self);
  return TRUE;
}

static void finish (DioScene *scene, DioInstance self, void *state) {
  DioCrowd *crowd = *(DioCrowd **) state;
  if (!dio_scene_is_playing (scene) && !crowd->outdated && leaves_agents_alone (crowd))
    dio_instance_spare_made (scene, self);
  crowd_free (crowd);
}

static void generate_in_play (DioCrowd *crowd) {
  g_autoptr (GError) error = NULL;
  if (crowd->stopped || dio_crowd_generate (crowd, TRUE, &error))
    return;
  crowd->stopped = TRUE;
  dio_instance_log (crowd->scene, crowd->instance, DIO_LOG_ERROR, _ ("no more agents are made: %s"),
                    error != NULL ? error->message : "");
}

/* Setting a DIO_PROPERTY_LIVE gives the group new properties, which last only until the next
 * setting. The modules read those while their hooks run, and otherwise the ones from `init`. */
static void lend_properties (DioCrowd *crowd, const DioCrowdProperties *lent) {
  const DioData *const *own = crowd->properties->modules.items, *const *now = lent->modules.items;
  for (guint i = 0; i < crowd->properties->modules.length; i++) {
    if (crowd->modules[i].type != NULL && i < lent->modules.length &&
        dio_data_get_type (now[i]) == dio_data_get_type (own[i]))
      crowd->modules[i].behavior.properties = dio_data_get_properties (now[i]);
  }
}

static void start (DioScene *scene, DioInstance self, const void *data, void *state) {
  DioCrowd *crowd = *(DioCrowd **) state;
  lend_properties (crowd, data);
  DIO_MODULE_FOREACH (module, crowd)
    if (module->type != NULL && module->type->start != NULL)
      module->type->start (&module->behavior);
  generate_in_play (crowd);
  lend_properties (crowd, crowd->properties);
}

static void update (DioScene *scene, const DioSpan *span, double seconds) {
  for (guint row = 0; row < span->length; row++) {
    DioCrowd *crowd = *(DioCrowd **) dio_span_get_state (span, row);
    dio_sum_add (&crowd->time, seconds);
    lend_properties (crowd, span->properties[row]);
    DIO_MODULE_FOREACH (module, crowd)
      if (module->type != NULL && module->type->before_frame != NULL)
        module->type->before_frame (&module->behavior, seconds);
    generate_in_play (crowd);
    lend_properties (crowd, crowd->properties);
  }
}

static void guide_curves (DioScene *scene, DioInstance self, const void *data, void *state,
                          DioGuide *guide) {
  g_autoptr (GArray) links = dio_instance_list_links (scene, self);
  DIO_ARRAY_FOREACH (const DioLink, link, links)
    if (dio_instance_get_curve (scene, link->instance) != NULL)
      dio_guide_add_curve (guide, link->instance, dio_instance_get_entity (scene, self));
}

const DioType dio_agent_group_type = {
  .name = DIO_AGENT_GROUP_TYPE_NAME,
  .label = N_ ("Agent Group"),
  .blurb = N_ ("A crowd: instances of templates, laid out and moved by modules"),
  .category = N_ ("Crowds"),
  .icon = "dio-crowd-symbolic",
  .role = DIO_ROLE_COMPONENT,
  .properties = properties,
  .properties_size = sizeof (DioCrowdProperties),
  .state_size = sizeof (DioCrowd *),
  .init = init,
  .finish = finish,
  .start = start,
  .update = update,
  .flags = DIO_TYPE_ALWAYS_GUIDES,
  .guide = guide_curves,
};

DioCrowd *dio_instance_get_crowd (const DioScene *scene, DioInstance instance) {
  DioCrowd *const *state = dio_instance_get_state_as (scene, instance, DIO_AGENT_GROUP_TYPE_NAME);
  return state != NULL ? *state : NULL;
}

DioInstance dio_agent_get_group (const DioScene *scene, DioEntity entity) {
  const DioInstance maker = dio_entity_get_maker (scene, entity);
  return dio_instance_get_crowd (scene, maker) != NULL ? maker : (DioInstance){ 0 };
}

guint dio_agent_group_get_length (const DioScene *scene, DioInstance group) {
  const DioCrowd *crowd = dio_instance_get_crowd (scene, group);
  return crowd != NULL ? crowd->agents->len : 0;
}

DioEntity dio_entity_find_agent (const DioScene *scene, DioEntity entity) {
  while (DIO_HANDLE_IS_SET (entity) && !DIO_HANDLE_IS_SET (dio_agent_get_group (scene, entity)))
    entity = dio_entity_get_parent (scene, entity);
  return entity;
}
