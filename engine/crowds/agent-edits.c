/* Looking at one agent, and overriding its type and direction. */
#include "crowds/crowds-private.h"

static const DioAgent *find_agent (const DioCrowd *crowd, DioEntity entity) {
  const DioAgent *agents = (const DioAgent *) crowd->agents->data;
  const guint length = crowd->agents->len;
  /* Unless some were killed or moved, agents are children one after the other. */
  const guint likely = length > 0 ? dio_entity_get_index (crowd->scene, entity) -
                                        dio_entity_get_index (crowd->scene, agents[0].entity)
                                  : 0;
  for (guint64 i = likely; i < (guint64) likely + length; i++)
    if (DIO_HANDLE_EQUAL (agents[i % length].entity, entity))
      return &agents[i % length];
  return NULL;
}

/* The position of the first item that begins with the ID, or DIO_END. */
static guint find_item (const DioArray *items, gsize item_size, gint64 id) {
  for (guint i = 0; i < items->length; i++)
    if (*(const gint32 *) ((const char *) items->items + i * item_size) == id)
      return i;
  return DIO_END;
}

const DioAgent *dio_agent_inspect (const DioScene *scene, DioEntity entity,
                                   DioAgentOverrides *overrides) {
  const DioCrowd *crowd = dio_instance_get_crowd (scene, dio_entity_get_maker (scene, entity));
  const DioAgent *agent = crowd != NULL ? find_agent (crowd, entity) : NULL;
  if (overrides == NULL)
    return agent;
  *overrides = (DioAgentOverrides){ 0 };
  const DioLayoutProperties *options = agent != NULL ? crowd->modules[agent->module].options : NULL;
  if (options == NULL)
    return agent;
  const gint64 id = agent->description.id;
  overrides->has_overrides = TRUE;
  overrides->can_turn =
      dio_crowd_module_get_turning (&crowd->modules[agent->module]) != DIO_TURNING_NONE;
  overrides->type_overridden =
      find_item (&options->type_overrides, sizeof (DioTypeOverride), id) != DIO_END;
  overrides->direction_overridden =
      find_item (&options->direction_overrides, sizeof (DioDirectionOverride), id) != DIO_END;
  return agent;
}

/* What agents are to get. Without either value, their items go. */
typedef struct {
  const char *array, *member;
  const DioObject *type;
  const float *direction;
} Wish;

/* The agents of one module. */
typedef struct {
  const DioCrowdModule *module;
  GArray *ids; /* Of gint64. */
} Party;

static void clear_party (gpointer party) {
  g_array_unref (((Party *) party)->ids);
}

static gboolean join_party (GArray *parties, const DioScene *scene, DioEntity entity,
                            const Wish *wish, GError **error) {
  const DioAgent *agent = dio_agent_inspect (scene, entity, NULL);
  const DioCrowd *crowd = dio_instance_get_crowd (scene, dio_entity_get_maker (scene, entity));
  const DioCrowdModule *module = agent != NULL ? &crowd->modules[agent->module] : NULL;
  if (module == NULL)
    return dio_fail (error, DIO_ERROR_REFUSED, _ ("that entity is not an agent"));
  if (module->options == NULL)
    return dio_fail (error, DIO_ERROR_REFUSED, _ ("this agent’s layout takes no overrides"));
  if (wish->direction != NULL && dio_crowd_module_get_turning (module) == DIO_TURNING_NONE)
    return dio_fail (error, DIO_ERROR_REFUSED,
                     _ ("an agent can be turned only while its layout’s direction type is Custom"));
  guint index = 0;
  while (index < parties->len && g_array_index (parties, Party, index).module != module)
    index++;
  if (index == parties->len)
    g_array_append_vals (parties, &(Party){ module, g_array_new (FALSE, FALSE, sizeof (gint64)) },
                         1);
  g_array_append_val (g_array_index (parties, Party, index).ids, agent->description.id);
  return TRUE;
}

static void append_item (DioValue *items, const DioCrowdModule *module, gint64 id,
                         const Wish *wish) {
  if (wish->type == NULL && wish->direction == NULL)
    return;
  const float sign = dio_crowd_module_get_turning (module) == DIO_TURNING_INVERTED ? -1 : 1;
  float axes[3];
  /* Adding zero keeps "-0.0" out of the file. */
  for (guint axis = 0; wish->direction != NULL && axis < 3; axis++)
    axes[axis] = sign * wish->direction[axis] + 0.0F;
  DioValue *item = dio_value_new_struct ();
  dio_value_set_member (item, "Id", dio_value_new_int (id));
  dio_value_set_member (item, wish->member,
                        wish->type != NULL ? dio_value_new_string (dio_object_get_id (wish->type))
                                           : dio_value_new_vector (axes, 3));
  dio_value_append (items, item);
}

/* An agent's item keeps its position, and a new one goes to the end. */
static gboolean write_items (const Party *party, const Wish *wish, GError **error) {
  const DioCrowdModule *module = party->module;
  const DioScene *scene = module->behavior.scene;
  g_autoptr (DioPlace) place =
      dio_entity_get_place (scene, dio_instance_get_entity (scene, module->behavior.group));
  const DioSubject subject = { dio_instance_get_object (scene, module->behavior.group), place };
  g_autofree char *path =
      g_strdup_printf ("Modules/%u/%s", (guint) (module - module->crowd->modules), wish->array);
  g_autoptr (GHashTable) written = g_hash_table_new (g_int64_hash, g_int64_equal);
  gint64 *ids = (gint64 *) party->ids->data;
  for (guint i = 0; i < party->ids->len; i++)
    g_hash_table_insert (written, &ids[i], NULL);
  g_autoptr (DioValue) group = dio_object_read_effective (subject.object, place);
  g_autoptr (DioValue) items = dio_value_new_array ();
  DIO_VALUE_FOREACH (item, dio_value_lookup (group, path)) {
    const double number = dio_value_get_number (dio_value_get_member (item, "Id"));
    const gint64 id = (gint64) CLAMP (number, -1e18, 1e18);
    gpointer key = NULL, done = NULL;
    if (!g_hash_table_lookup_extended (written, &id, &key, &done)) {
      dio_value_append (items, dio_value_copy (item));
    } else if (done == NULL) {
      append_item (items, module, id, wish);
      g_hash_table_insert (written, key, key);
    }
  }
  for (guint i = 0; i < party->ids->len; i++)
    if (g_hash_table_lookup (written, &ids[i]) == NULL)
      append_item (items, module, ids[i], wish);
  return dio_edit_set (&subject, path, items, error);
}

static gboolean grant (const DioScene *scene, const DioEntity *agents, guint length,
                       const Wish *wish, const char *label, GError **error) {
  g_autoptr (GArray) parties = dio_array_new_full (sizeof (Party), clear_party);
  DioDocument *document = dio_scene_get_document (scene);
  dio_document_begin (document, label);
  gboolean done = TRUE;
  for (guint i = 0; done && i < length; i++)
    done = join_party (parties, scene, agents[i], wish, error);
  for (guint i = 0; done && i < parties->len; i++)
    done = write_items (&g_array_index (parties, Party, i), wish, error);
  return dio_document_end (document, done);
}

gboolean dio_edit_override_agent_types (const DioScene *scene, const DioEntity *agents,
                                        guint length, DioObject *type, GError **error) {
  if (type != NULL && dio_scene_find_template (scene, dio_object_get_id (type)) != type)
    return dio_fail (error, DIO_ERROR_REFUSED, _ ("“%s” is not an entity"),
                     dio_object_get_id (type));
  return grant (scene, agents, length, &(Wish){ "TypeOverrides", "Entity", .type = type },
                type != NULL ? _ ("Override Agent Type") : _ ("Revert Agent Type"), error);
}

gboolean dio_edit_override_agent_directions (const DioScene *scene, const DioEntity *agents,
                                             guint length, const float direction[3],
                                             GError **error) {
  return grant (
      scene, agents, length, &(Wish){ "DirectionOverrides", "Direction", .direction = direction },
      direction != NULL ? _ ("Override Agent Direction") : _ ("Revert Agent Direction"), error);
}
