#include "flattened.h"

#include "flatten/flatten-internal.h"
#include "support.h"
#include "types/idioms-internal.h"

#define MATERIAL_PATH "MaterialInstance/Material"

static guint n_components, n_links;

guint flattened_count_components (void) {
  return n_components;
}

guint flattened_count_links (void) {
  return n_links;
}

typedef struct {
  const DioScene *source, *flat;
  const char *said;
} Pair;

static gboolean is_left_out (const Pair *pair, const DioObject *object) {
  g_autofree char *cascade =
      g_strdup_printf (" %s: it cannot do without", dio_object_get_id (object));
  return (g_str_has_prefix (dio_object_get_type_name (object), "dio::") &&
          dio_object_get_role (object) != DIO_ROLE_ENTITY &&
          !dio_object_is_a (object, "dio::Material")) ||
         strstr (pair->said, cascade) != NULL;
}

static GArray *list_kept (const Pair *pair, const DioScene *scene, DioEntity entity) {
  GArray *kept = g_array_new (FALSE, FALSE, sizeof (DioInstance));
  for (guint i = 0; i < dio_entity_get_n_components (scene, entity); i++) {
    const DioInstance component = dio_entity_get_component (scene, entity, i);
    if (scene == pair->flat || !is_left_out (pair, dio_instance_get_object (scene, component)))
      g_array_append_val (kept, component);
  }
  return kept;
}

/* By its place among the living siblings at each level, since IDs may differ. */
static void write_address (const DioScene *scene, DioEntity entity, GString *out) {
  const DioEntity parent = dio_entity_get_parent (scene, entity);
  if (!DIO_HANDLE_IS_SET (parent))
    return;
  write_address (scene, parent, out);
  guint rank = 0;
  for (guint i = 0; i < dio_entity_get_index (scene, entity); i++)
    rank += DIO_HANDLE_IS_SET (dio_entity_get_child (scene, parent, i));
  g_string_append_printf (out, "/%u", rank);
}

/* What the link reaches, in words that are the same in both files. */
static char *describe_target (const Pair *pair, const DioScene *scene, const DioLink *link) {
  const DioObject *target = link->kind == DIO_KIND_RESOURCE
                                ? dio_document_find (dio_scene_get_document (scene), link->text)
                                : dio_instance_get_object (scene, link->instance);
  if (scene == pair->source && target != NULL && is_left_out (pair, target))
    return g_strdup ("");
  if (link->kind == DIO_KIND_RESOURCE)
    return g_strdup (link->text);
  GString *out = g_string_new (NULL);
  write_address (scene, link->entity, out);
  g_autoptr (GArray) kept = list_kept (pair, scene, link->entity);
  for (guint i = 0; i < kept->len; i++)
    if (DIO_HANDLE_EQUAL (g_array_index (kept, DioInstance, i), link->instance))
      g_string_append_printf (out, "#%u", i);
  n_links += scene == pair->source;
  return g_string_free (out, FALSE);
}

static void forget_ids (DioValue *value) {
  if (dio_value_get_member (value, "Type") != NULL)
    dio_value_set_text (value, "mID", "");
  DIO_VALUE_FOREACH (inner, value)
    forget_ids ((DioValue *) inner);
}

static DioValue *read_component (const Pair *pair, const DioScene *scene, DioInstance component) {
  DioValue *value = dio_instance_read (scene, component);
  g_autoptr (GArray) links = dio_instance_list_links (scene, component);
  DIO_ARRAY_FOREACH (const DioLink, link, links) {
    g_autofree char *target = describe_target (pair, scene, link);
    dio_value_put (value, link->property, dio_value_new_string (target));
  }
  const DioType *type = dio_instance_get_type (scene, component);
  guint length = 0;
  const DioProperty *const *properties =
      type != NULL ? dio_type_get_properties (type, &length) : NULL;
  for (guint i = 0; i < length; i++)
    if ((properties[i]->flags & DIO_PROPERTY_NOT_NAP) != 0)
      dio_value_set_text (value, properties[i]->name, "");
  if (strstr (pair->said, "Put in a Struct") != NULL &&
      dio_value_lookup (value, MATERIAL_PATH) != NULL)
    dio_value_put (value, "MaterialInstance/Uniforms", dio_value_new_array ());
  /* No material is a white one. */
  const char *material = dio_value_get_string (dio_value_lookup (value, MATERIAL_PATH));
  if (material != NULL && g_str_has_prefix (material, "White_"))
    dio_value_put (value, MATERIAL_PATH, dio_value_new_string (""));
  forget_ids (value);
  return value;
}

static char *compare_components (const Pair *pair, DioEntity entity, DioEntity flat) {
  g_autoptr (GArray) ours = list_kept (pair, pair->source, entity),
                     theirs = list_kept (pair, pair->flat, flat);
  /* An agent's pose goes into its transform, which it may have lacked. */
  const gboolean is_agent = DIO_HANDLE_IS_SET (dio_agent_get_group (pair->source, entity));
  const DioInstance transform =
      dio_entity_find_component (pair->source, entity, "nap::TransformComponent");
  if (theirs->len != ours->len + (is_agent && !DIO_HANDLE_IS_SET (transform)))
    return g_strdup_printf ("%u components became %u", ours->len, theirs->len);
  for (guint i = 0; i < ours->len; i++, n_components++) {
    const DioInstance component = g_array_index (ours, DioInstance, i);
    g_autoptr (DioValue) before = read_component (pair, pair->source, component),
                         after = read_component (pair, pair->flat,
                                                 g_array_index (theirs, DioInstance, i));
    if (dio_value_equal (before, after) || (is_agent && DIO_HANDLE_EQUAL (component, transform)))
      continue;
    g_autofree char *one = dio_value_to_json (before), *other = dio_value_to_json (after);
    return g_strdup_printf ("%s\nbecame\n%s", one, other);
  }
  return NULL;
}

static gboolean stand_alike (const Pair *pair, DioEntity entity, DioEntity flat) {
  const float *before = dio_entity_get_world (pair->source, entity),
              *after = dio_entity_get_world (pair->flat, flat);
  float size = 1;
  for (guint i = 0; i < 16; i++)
    size = fmaxf (size, fabsf (before[i]));
  for (guint i = 0; i < 16; i++)
    if (fabsf (before[i] - after[i]) > 1e-3F * size)
      return FALSE;
  return TRUE;
}

static char *compare_entities (const Pair *pair, DioEntity entity, DioEntity flat) {
  g_autofree char *path = dio_entity_get_path (pair->source, entity);
  g_autofree char *difference = !DIO_HANDLE_IS_SET (flat) ? g_strdup ("it is gone")
                                : !stand_alike (pair, entity, flat)
                                    ? g_strdup ("it has moved")
                                    : compare_components (pair, entity, flat);
  if (difference != NULL)
    return g_strdup_printf ("flattened, %s: %s", path, difference);
  guint next = 0;
  for (guint i = 0; difference == NULL && i < dio_entity_get_n_children (pair->source, entity);
       i++) {
    const DioEntity child = dio_entity_get_child (pair->source, entity, i);
    if (DIO_HANDLE_IS_SET (child))
      difference = compare_entities (pair, child, dio_entity_get_child (pair->flat, flat, next++));
  }
  if (difference == NULL && next != dio_entity_get_n_children (pair->flat, flat))
    return g_strdup_printf ("flattened, %s has more children", path);
  return g_steal_pointer (&difference);
}

/* Errors of its own, and all that NAP has no way to express. `known` are the source's problems. */
static char *find_fault (DioScene *flat, const GPtrArray *known) {
  gboolean was_broken = FALSE;
  DIO_POINTER_FOREACH (const DioProblem, problem, known)
    was_broken |= problem->kind == DIO_PROBLEM_BROKEN_LINK;
  DioDocument *document = dio_scene_get_document (flat);
  g_autoptr (GPtrArray) own = dio_scene_list_problems (flat),
                        for_nap = dio_document_list_nap_problems (document);
  DIO_POINTER_FOREACH (const DioProblem, problem, own)
    if (problem->severity == DIO_SEVERITY_ERROR)
      return dio_problem_format (problem, document);
  DIO_POINTER_FOREACH (const DioProblem, problem, for_nap)
    if (strstr (problem->cause, "so NAP refuses the file") != NULL
            ? strstr (problem->cause, "required") == NULL &&
                  !(was_broken && strstr (problem->cause, "” has no ") != NULL)
            : problem->kind == DIO_PROBLEM_NAP && strstr (problem->cause, "NAP needs a") == NULL)
      return dio_problem_format (problem, document);
  return NULL;
}

char *flattened_compare (DioDocument *document) {
  const char *path = dio_document_get_path (document);
  g_autoptr (GBytes) text = dio_document_to_bytes (document);
  g_autoptr (DioFlattened) result = dio_flatten (text, path, NULL);
  g_autoptr (DioScene) source = dio_scene_new (document, NULL);
  g_autoptr (GPtrArray) problems = dio_scene_list_problems (source);
  g_autofree char *said = test_format_problems (result->problems, document);
  if (result->text == NULL)
    return dio_problems_count (problems, DIO_SEVERITY_ERROR) > 0 ? NULL : g_steal_pointer (&said);
  g_autoptr (DioDocument) plain = dio_document_read (result->text, path, NULL);
  g_autoptr (DioScene) flat = dio_scene_new (plain, NULL);
  g_autofree char *written = test_get_text (plain);
  g_autofree char *difference = strstr (written, "\"dio::") != NULL ? g_strdup ("it is not plain")
                                                                    : find_fault (flat, problems);
  if (difference == NULL)
    difference = compare_entities (&(Pair){ source, flat, said }, dio_scene_get_root (source),
                                   dio_scene_get_root (flat));
  if (difference != NULL)
    g_file_set_contents ("random-edits-flattened.json", written, -1, NULL);
  return g_steal_pointer (&difference);
}
