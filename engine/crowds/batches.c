/* Asks a group's layouts for the batches that are due, and instantiates their agents. */
#include "crowds/crowds-private.h"

/* A sum of frames is not quite the time that it should be, and nor is a float such as a third. This
 * part of the time is forgiven, up to a small part of a frame. */
#define TIME_SLACK 2e-7
#define MOST_SLACK 1e-4

DioObject *dio_scene_find_template (const DioScene *scene, const char *link) {
  DioObject *object = dio_document_find (dio_scene_get_document (scene), link);
  return object != NULL && dio_object_get_role (object) == DIO_ROLE_ENTITY ? object : NULL;
}

/* How many batches the module owes. It may be far more than can be made. */
static double count_due (const DioCrowdModule *module, gboolean playing) {
  if (!dio_crowd_module_is_dynamic (module))
    return module->n_batches == 0;
  const DioLayoutProperties *options = module->options;
  const double time = module->crowd->time.value, start = dio_float_as_written (options->start_time);
  const double until =
      options->end_time >= 0 ? fmin (time, dio_float_as_written (options->end_time)) : time;
  const double span = until - start + fmin ((until + fabs (start)) * TIME_SLACK, MOST_SLACK);
  if (!playing || span < 0)
    return 0;
  const double total =
      options->interval > 0 ? floor (span / dio_float_as_written (options->interval)) + 1 : 1;
  return fmax (total - (double) module->n_batches, 0);
}

typedef struct {
  DioObject *type;
  double reach; /* The sum of the weights up to and including its own. */
} Ticket;

static GArray *list_tickets (const DioCrowd *crowd) {
  GArray *tickets = g_array_new (FALSE, FALSE, sizeof (Ticket));
  const DioAgentType *types = crowd->properties->types.items;
  Ticket ticket = { 0 };
  for (guint i = 0; i < crowd->properties->types.length; i++) {
    ticket.type = dio_scene_find_template (crowd->scene, types[i].entity);
    if (ticket.type == NULL || !(types[i].weight > 0))
      continue;
    ticket.reach += types[i].weight;
    g_array_append_val (tickets, ticket);
  }
  return tickets;
}

static DioObject *draw_type (const GArray *tickets, const DioAgentDescription *agent) {
  if (tickets->len == 0)
    return NULL;
  const Ticket *ticket = (const Ticket *) tickets->data, *last = ticket + tickets->len - 1;
  const double drawn = dio_agent_draw (agent, DIO_PURPOSE_TYPE) * last->reach;
  while (ticket < last && ticket->reach <= drawn)
    ticket++;
  return ticket->type;
}

/* For each ID its first item, which begins with that ID. */
static GHashTable *index_overrides (const DioArray *items, gsize item_size) {
  GHashTable *index = g_hash_table_new (g_int_hash, g_int_equal);
  for (guint i = items->length; i-- > 0;)
    g_hash_table_add (index, (char *) items->items + i * item_size);
  return index;
}

/* The item for the agent itself, or else for the one that it repeats. */
static const void *find_override (GHashTable *index, gint64 id, gint64 repeated_id) {
  const gint64 ids[] = { id, repeated_id };
  const void *found = NULL;
  for (guint i = 0; i < G_N_ELEMENTS (ids) && found == NULL; i++)
    if (ids[i] >= G_MININT32 && ids[i] <= G_MAXINT32)
      found = g_hash_table_lookup (index, &(gint32){ (gint32) ids[i] });
  return found;
}

/* `lag` is how far the IDs have gone on since the batch that this one repeats. */
static void apply_overrides (const DioCrowdModule *module, DioAgentDescription *agents, guint count,
                             gint64 lag) {
  const DioLayoutProperties *options = module->options;
  if (options == NULL || options->type_overrides.length + options->direction_overrides.length == 0)
    return;
  g_autoptr (GHashTable) types =
      index_overrides (&options->type_overrides, sizeof (DioTypeOverride));
  g_autoptr (GHashTable) directions =
      index_overrides (&options->direction_overrides, sizeof (DioDirectionOverride));
  const DioTurning turning = dio_crowd_module_get_turning (module);
  for (DioAgentDescription *agent = agents; agent < agents + count; agent++) {
    const DioTypeOverride *type = find_override (types, agent->id, agent->id - lag);
    DioObject *template =
        type != NULL ? dio_scene_find_template (module->behavior.scene, type->entity) : NULL;
    agent->type = template != NULL ? template : agent->type;
    const DioDirectionOverride *turn = find_override (directions, agent->id, agent->id - lag);
    if (turn != NULL && turning != DIO_TURNING_NONE)
      dio_vector_store (dio_vector_scale (dio_vector_load (turn->direction),
                                          turning == DIO_TURNING_INVERTED ? -1 : 1),
                        agent->direction);
  }
}

static void describe_batch (DioCrowdModule *module, const GArray *tickets, guint count,
                            GArray *batch) {
  static const DioLayoutProperties usual = { 0 };
  const DioLayoutProperties *options = module->options != NULL ? module->options : &usual;
  const gint64 lag = options->constant_pattern ? module->n_ids : 0;
  const guint64 seed = dio_luck_mix ((guint32) options->seed, 0);
  g_autofree DioAgentDescription *agents = g_new (DioAgentDescription, count);
  for (guint i = 0; i < count; i++) {
    agents[i] = (DioAgentDescription){ .id = options->id_offset + module->n_ids + i,
                                       .direction = { 0, 0, -1 },
                                       .up = { 0, 1, 0 },
                                       .scale = { 1, 1, 1 },
                                       .luck = dio_luck_mix (seed, module->n_ids - lag + i) };
    agents[i].type = draw_type (tickets, &agents[i]);
  }
  module->layout->generate (&module->behavior, agents, count);
  apply_overrides (module, agents, count, lag);
  module->n_ids += count;
  for (guint i = 0; i < count; i++) {
    const DioAgent agent = { .module = module - module->crowd->modules, .description = agents[i] };
    if (agents[i].type != NULL)
      g_array_append_val (batch, agent);
  }
}

static int compare_ids (gconstpointer a, gconstpointer b) {
  return DIO_COMPARE (((const DioAgent *) a)->description.id,
                      ((const DioAgent *) b)->description.id);
}

/* `spawn` borrows `agent` and `rotation`. */
static gboolean plan_spawn (const DioCrowd *crowd, const DioAgentDescription *agent,
                            float rotation[4], DioSpawn *spawn, GError **error) {
  if (!dio_are_finite (agent->position, 3) || !dio_are_finite (agent->scale, 3))
    return dio_fail (error, DIO_ERROR_INVALID,
                     _ ("a layout gave a position or a scale that is not finite"));
  dio_rotation_look (agent->direction, agent->up, rotation);
  *spawn = (DioSpawn){ .parent = dio_instance_get_entity (crowd->scene, crowd->instance),
                       .position = agent->position,
                       .rotation = rotation,
                       .scale = agent->scale,
                       .maker = crowd->instance,
                       .number = agent->id };
  return TRUE;
}

static gboolean instantiate (const DioCrowd *crowd, DioAgent *agent, GError **error) {
  float rotation[4];
  DioSpawn spawn;
  if (plan_spawn (crowd, &agent->description, rotation, &spawn, error))
    agent->entity = dio_scene_spawn (crowd->scene, agent->description.type, &spawn, error);
  return DIO_HANDLE_IS_SET (agent->entity);
}

static gboolean move_spare (const DioCrowd *crowd, DioAgent *agent, DioEntity spare) {
  float rotation[4];
  DioSpawn spawn;
  if (!plan_spawn (crowd, &agent->description, rotation, &spawn, NULL) ||
      !dio_entity_fits_spawn (crowd->scene, spare, agent->description.type, &spawn))
    return FALSE;
  agent->entity = spare;
  dio_entity_set_position (crowd->scene, spare, DIO_SPACE_LOCAL, spawn.position);
  dio_entity_set_rotation (crowd->scene, spare, DIO_SPACE_LOCAL, spawn.rotation);
  return TRUE;
}

/* Whenever the list has doubled, so that a stream of agents that come and go needs no more. */
static void drop_dead_agents (DioCrowd *crowd) {
  GArray *agents = crowd->agents;
  if (agents->len <= 2 * crowd->n_kept)
    return;
  crowd->n_kept = 0;
  for (guint i = 0; i < agents->len; i++)
    if (dio_entity_is_alive (crowd->scene, g_array_index (agents, DioAgent, i).entity))
      g_array_index (agents, DioAgent, crowd->n_kept++) = g_array_index (agents, DioAgent, i);
  g_array_set_size (agents, crowd->n_kept);
}

static gboolean admit (DioCrowd *crowd, GArray *batch, GError **error) {
  DioAgent *agents = (DioAgent *) batch->data;
  for (guint i = 0; i < batch->len; i++) {
    if (instantiate (crowd, &agents[i], error))
      continue;
    while (i-- > 0)
      dio_entity_kill (crowd->scene, agents[i].entity);
    return FALSE;
  }
  drop_dead_agents (crowd);
  g_array_append_vals (crowd->agents, agents, batch->len);
  DIO_MODULE_FOREACH (module, crowd)
    if (module->type != NULL && module->type->agents_created != NULL)
      module->type->agents_created (&module->behavior, agents, batch->len);
  return TRUE;
}

/* A dynamic layout with no room for even one batch is refused as early as a static one. */
static gboolean check_first_batches (const DioCrowd *crowd, GError **error) {
  DIO_MODULE_FOREACH (module, crowd)
    if (dio_crowd_module_is_dynamic (module) &&
        !dio_crowd_check_room (crowd, (double) dio_crowd_module_count (module), FALSE, error))
      return FALSE;
  return TRUE;
}

static double count_due_agents (const DioCrowd *crowd, gboolean playing) {
  double total = 0;
  DIO_MODULE_FOREACH (module, crowd)
    if (count_due (module, playing) > 0)
      total += count_due (module, playing) * (double) dio_crowd_module_count (module);
  return total;
}

/* The DioAgents, in the order of their IDs and without entities. The caller frees the array. */
static GArray *describe_due_agents (DioCrowd *crowd, const GArray *tickets, gboolean playing) {
  GArray *batch = g_array_new (FALSE, FALSE, sizeof (DioAgent));
  DIO_MODULE_FOREACH (module, crowd) {
    const guint64 count = count_due (module, playing) > 0 ? dio_crowd_module_count (module) : 0;
    for (; count > 0 && count_due (module, playing) > 0; module->n_batches++)
      describe_batch (module, tickets, (guint) count, batch);
  }
  g_array_sort (batch, compare_ids);
  return batch;
}

gboolean dio_crowd_move_spares (DioCrowd *crowd) {
  guint length = 0;
  const DioEntity *spares = dio_instance_get_spares (crowd->scene, crowd->instance, &length);
  if (count_due_agents (crowd, FALSE) != length || !dio_crowd_check_room (crowd, 0, TRUE, NULL) ||
      !check_first_batches (crowd, NULL))
    return FALSE;
  g_autoptr (GArray) tickets = list_tickets (crowd);
  g_autoptr (GArray) batch = describe_due_agents (crowd, tickets, FALSE);
  for (guint i = 0; i < length; i++)
    if (batch->len != length || !move_spare (crowd, &g_array_index (batch, DioAgent, i), spares[i]))
      return FALSE;
  dio_instance_take_spares (crowd->scene, crowd->instance);
  g_array_append_vals (crowd->agents, batch->data, batch->len);
  return TRUE;
}

gboolean dio_crowd_generate (DioCrowd *crowd, gboolean playing, GError **error) {
  const double total = count_due_agents (crowd, playing);
  /* While loading, this also finds a dynamic crowd that would hold itself. */
  if ((total > 0 || !playing) && !dio_crowd_check_room (crowd, total, !playing, error))
    return FALSE;
  if (!playing && !check_first_batches (crowd, error))
    return FALSE;
  if (total == 0)
    return TRUE;
  g_autoptr (GArray) tickets = list_tickets (crowd);
  g_autoptr (GArray) batch = describe_due_agents (crowd, tickets, playing);
  if (!playing && tickets->len == 0 && batch->len < total)
    dio_instance_warn (crowd->scene, crowd->instance, "AgentTypes", "%s",
                       _ ("no agent type has a template and a weight, so agents are left out"));
  return batch->len == 0 || admit (crowd, batch, error);
}
