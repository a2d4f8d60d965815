/* Turns a group's agents into ordinary children. Each list is written once and whole, since an edit
 * for each agent would read the growing entity again and again. */
#include "crowds/crowds-private.h"
#include "edits/edits-internal.h"
#include "edits/nap-internal.h"
#include "structure/uses-internal.h"

#define TRANSFORM_TYPE "nap::TransformComponent"

typedef struct {
  DioDocument *document;
  DioObject *entity;
  DioValue *children, *sets;
  GHashTable *counts; /* For each ID, how many children have it so far. */
  GHashTable *scales; /* For each template, the float[3] of its own Scale. */
  GHashTable *ids;    /* Those of the new values. */
} Oven;

static guint count_child (Oven *oven, const char *id) {
  const guint count = GPOINTER_TO_UINT (g_hash_table_lookup (oven->counts, id));
  g_hash_table_insert (oven->counts, g_strdup (id), GUINT_TO_POINTER (count + 1));
  return count;
}

/* As Napkin spells them, and the same for the same bake. */
static const char *choose_id (Oven *oven, const char *target, const char *path) {
  g_autofree char *origin = g_strjoin (" ", dio_object_get_id (oven->entity), target, path, NULL);
  for (guint attempt = 0;; attempt++) {
    char *id = g_strdup_printf ("instanceProp_vec3_%08x",
                                (guint32) dio_luck_mix (g_str_hash (origin), attempt));
    if (dio_document_find (oven->document, id) == NULL && !g_hash_table_contains (oven->ids, id)) {
      g_hash_table_add (oven->ids, id);
      return id;
    }
    g_free (id);
  }
}

static void add_attribute (Oven *oven, DioValue *attributes, const char *target, const char *path,
                           const float axes[3]) {
  DioValue *attribute = dio_value_new_struct (), *value = dio_value_new_struct ();
  dio_value_set_text (value, "Type", "nap::Vec3InstancePropertyValue");
  dio_value_set_text (value, "mID", choose_id (oven, target, path));
  dio_value_set_member (value, "Value", dio_value_new_vector (axes, 3));
  dio_value_set_text (attribute, "Path", path);
  dio_value_set_member (attribute, "Value", value);
  dio_value_append (attributes, attribute);
}

static const float *get_own_scale (Oven *oven, DioObject *template) {
  if (!g_hash_table_contains (oven->scales, template)) {
    g_autoptr (DioPlace) place = dio_place_new (template);
    const DioTransformNumbers own = dio_place_read_transform (place);
    g_hash_table_insert (oven->scales, template, g_memdup2 (own.scale, sizeof own.scale));
  }
  return g_hash_table_lookup (oven->scales, template);
}

/* The transform that overrides can name, which a template without one gets now. */
static DioObject *ensure_transform (DioDocument *document, DioObject *template, GError **error) {
  DioObject *transform = dio_template_find_component (template, TRANSFORM_TYPE);
  if (transform == NULL)
    return dio_edit_add_component (template, TRANSFORM_TYPE, NULL, error);
  if (*dio_object_get_id (transform) != '\0')
    return transform;
  g_autofree char *stem = g_strconcat (dio_object_get_id (template), "Transform", NULL);
  g_autofree char *id = dio_document_suggest_id (document, stem);
  return dio_edit_rename (transform, id, error)
             ? dio_template_find_component (template, TRANSFORM_TYPE)
             : NULL;
}

static gboolean add_agent (Oven *oven, const DioAgentDescription *agent, GError **error) {
  const DioObject *transform = ensure_transform (oven->document, agent->type, error);
  if (transform == NULL)
    return FALSE;
  const char *id = dio_object_get_id (agent->type);
  g_autofree char *target =
      g_strdup_printf ("./%s:%u/%s", id, count_child (oven, id), dio_object_get_id (transform));
  DioPose pose;
  dio_rotation_look (agent->direction, agent->up, pose.rotation);
  gboolean scaled = FALSE;
  for (guint axis = 0; axis < 3; axis++) {
    pose.translation[axis] = agent->position[axis];
    pose.scale[axis] = get_own_scale (oven, agent->type)[axis] * agent->scale[axis];
    scaled |= agent->scale[axis] != 1;
  }
  const DioTransformNumbers numbers = dio_transform_from_pose (&pose, &DIO_TRANSFORM_IDENTITY, 0);
  DioValue *set = dio_value_new_struct (), *attributes = dio_value_new_array ();
  add_attribute (oven, attributes, target, "Properties/Translate", numbers.translate);
  add_attribute (oven, attributes, target, "Properties/Rotate", numbers.rotate);
  if (scaled)
    add_attribute (oven, attributes, target, "Properties/Scale", numbers.scale);
  dio_value_set_text (set, "TargetComponent", target);
  dio_value_set_member (set, "TargetAttributes", attributes);
  dio_value_append (oven->sets, set);
  dio_value_append (oven->children, dio_value_new_string (id));
  return TRUE;
}

/* Appends `items` to a list of the entity as that is now. */
static gboolean extend_list (DioObject *entity, const char *name, const DioValue *items,
                             GError **error) {
  g_autoptr (DioValue) whole = dio_object_read (entity);
  g_autoptr (DioValue) list = dio_value_new_array ();
  DIO_VALUE_FOREACH (item, dio_value_get_member (whole, name))
    dio_value_append (list, dio_value_copy (item));
  DIO_VALUE_FOREACH (item, items)
    dio_value_append (list, dio_value_copy (item));
  return dio_edit_set (&(DioSubject){ entity }, name, list, error);
}

static gboolean add_agents (DioDocument *document, DioObject *entity, const GArray *agents,
                            GError **error) {
  g_autoptr (DioValue) children = dio_value_new_array ();
  g_autoptr (DioValue) sets = dio_value_new_array ();
  g_autoptr (GHashTable) counts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) scales = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_autoptr (GHashTable) ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Oven oven = { document, entity, children, sets, counts, scales, ids };
  for (guint i = 0; i < dio_template_get_n_children (entity); i++)
    count_child (&oven, dio_template_get_child_id (entity, i));
  DIO_ARRAY_FOREACH (const DioAgent, agent, agents)
    if (!add_agent (&oven, &agent->description, error))
      return FALSE;
  return extend_list (entity, "Children", children, error) &&
         extend_list (entity, "InstanceProperties", sets, error);
}

/* The scene hears of the step only at its end, so the crowd stays as it is until then. */
static gboolean bake (const DioCrowd *crowd, const DioPlace *place, GError **error) {
  const DioEntity owner = dio_instance_get_entity (crowd->scene, crowd->instance);
  guint index = 0;
  while (!DIO_HANDLE_EQUAL (dio_entity_get_component (crowd->scene, owner, index), crowd->instance))
    index++;
  DioObject *entity = dio_place_get_object (place);
  if ((dio_template_count_instances (entity) > 1 || dio_template_is_made (entity) ||
       dio_template_get_base (entity) != NULL) &&
      (entity = dio_edit_make_unique (place, NULL, error)) == NULL)
    return FALSE;
  return dio_crowd_retire (crowd, place, dio_template_get_component (entity, index), error) &&
         add_agents (dio_scene_get_document (crowd->scene), entity, crowd->agents, error);
}

gboolean dio_edit_bake (const DioScene *scene, DioInstance group, GError **error) {
  const DioCrowd *crowd = dio_instance_get_crowd (scene, group);
  g_autoptr (DioPlace) place = dio_entity_get_place (scene, dio_instance_get_entity (scene, group));
  const char *refusal = NULL;
  if (crowd == NULL)
    refusal = _ ("only an agent group without errors can be baked");
  else if (dio_scene_is_playing (scene))
    refusal = _ ("a crowd cannot be baked while it plays");
  else if (place == NULL)
    refusal = _ ("this crowd lies inside an agent; bake the outer crowd first");
  else if (crowd->agents->len == 0)
    refusal = _ ("the crowd has no agents to bake; a dynamic layout makes them only in play");
  if (crowd == NULL || refusal != NULL)
    return dio_fail (error, DIO_ERROR_REFUSED, "%s", refusal);
  DioDocument *document = dio_scene_get_document (scene);
  g_autofree char *label =
      g_strdup_printf (_ ("Bake %s"), dio_object_get_id (dio_place_get_object (place)));
  dio_document_begin (document, label);
  /* On the way it may copy the group that it then removes. */
  dio_guard_enter (document);
  return dio_document_end (document, dio_guard_leave (document, bake (crowd, place, error), error));
}
