/* Prints the instances as it walks them, so that a large scene needs no second copy. */
#include "tool/tool.h"

#include <glib/gi18n.h>
#include <stdio.h>
#include <string.h>

typedef struct {
  const DioScene *scene;
  GHashTable *templates; /* For each component, its properties as JSON. */
} Dumper;

/* Takes `value`. */
static void print_value (DioValue *value) {
  g_autofree char *json = dio_value_to_json (value);
  fputs (json, stdout);
  dio_value_free (value);
}

static void print_member (const char *key, const char *text) {
  printf ("\"%s\": ", key);
  print_value (dio_value_new_string (text));
  fputs (", ", stdout);
}

static char *spell_properties (const DioObject *component, const DioPlace *place) {
  g_autoptr (DioValue) effective = dio_object_read_effective (component, place);
  g_autoptr (DioValue) properties = dio_value_new_struct ();
  DIO_VALUE_FOREACH (member, effective)
    if (!g_strv_contains (DIO_NAMES ("Type", "mID"), dio_value_get_key (member)))
      dio_value_set_member (properties, dio_value_get_key (member), dio_value_copy (member));
  return dio_value_to_json (properties);
}

static void print_properties (Dumper *self, DioObject *component, const DioPlace *overridden_at) {
  g_autofree char *own = overridden_at != NULL ? spell_properties (component, overridden_at) : NULL;
  if (own == NULL && !g_hash_table_contains (self->templates, component))
    g_hash_table_insert (self->templates, component, spell_properties (component, NULL));
  printf ("\"properties\": %s, ",
          own != NULL ? own : (const char *) g_hash_table_lookup (self->templates, component));
}

/* The items of an array share the array's key. */
static char *find_link_key (const char *property) {
  const char *slash = strrchr (property, '/');
  const gboolean is_item = slash != NULL && slash[1 + strspn (slash + 1, "0123456789")] == '\0';
  return is_item ? g_strndup (property, slash - property) : g_strdup (property);
}

static DioValue *ensure_list (DioValue *lists, const char *key) {
  if (dio_value_get_member (lists, key) == NULL)
    dio_value_set_member (lists, key, dio_value_new_array ());
  return (DioValue *) dio_value_get_member (lists, key);
}

static DioValue *describe_links (const DioScene *scene, DioInstance component) {
  DioValue *lists = dio_value_new_struct ();
  const DioType *type = dio_instance_get_type (scene, component);
  guint n_properties = 0;
  const DioProperty *const *properties =
      type != NULL ? dio_type_get_properties (type, &n_properties) : NULL;
  for (guint i = 0; i < n_properties; i++)
    if (properties[i]->kind == DIO_KIND_COMPONENT || properties[i]->kind == DIO_KIND_ENTITY)
      ensure_list (lists, properties[i]->name);
  g_autoptr (GArray) links = dio_instance_list_links (scene, component);
  for (guint i = 0; i < links->len; i++) {
    const DioLink *link = &g_array_index (links, DioLink, i);
    if (link->kind == DIO_KIND_RESOURCE)
      continue;
    g_autofree char *key = find_link_key (link->property);
    DioValue *reached = ensure_list (lists, key);
    g_autofree char *entity = dio_entity_get_path (scene, link->entity);
    const DioObject *target = dio_instance_get_object (scene, link->instance);
    g_autofree char *path =
        g_strjoin ("/", entity, target != NULL ? dio_object_get_id (target) : NULL, NULL);
    if (DIO_HANDLE_IS_SET (link->entity))
      dio_value_append (reached, dio_value_new_string (path));
  }
  return lists;
}

static void print_components (Dumper *self, DioEntity entity, int indent) {
  const DioScene *scene = self->scene;
  g_autoptr (DioPlace) place =
      dio_entity_is_overridden (scene, entity) ? dio_entity_get_place (scene, entity) : NULL;
  for (guint i = 0; i < dio_entity_get_n_components (scene, entity); i++) {
    const DioInstance component = dio_entity_get_component (scene, entity, i);
    DioObject *object = dio_instance_get_object (scene, component);
    printf ("%s\n%*s{", i > 0 ? "," : "", indent, "");
    print_member ("id", dio_object_get_id (object));
    print_member ("type", dio_object_get_type_name (object));
    print_properties (self, object, place);
    fputs ("\"links\": ", stdout);
    print_value (describe_links (scene, component));
    putchar ('}');
  }
}

static void print_children (Dumper *self, DioEntity parent, int indent) {
  const DioScene *scene = self->scene;
  for (guint i = 0; i < dio_entity_get_n_children (scene, parent); i++) {
    const DioEntity entity = dio_entity_get_child (scene, parent, i);
    g_autofree char *path = dio_entity_get_path (scene, entity);
    printf ("%s\n%*s{", i > 0 ? "," : "", indent, "");
    print_member ("id", dio_object_get_id (dio_entity_get_object (scene, entity)));
    print_member ("path", path);
    if (dio_type_is_a (dio_instance_get_type (scene, dio_entity_get_maker (scene, entity)),
                       "dio::AgentGroupComponent"))
      printf ("\"agent\": %" G_GINT64_FORMAT ", ", dio_entity_get_number (scene, entity));
    DioValue *world = dio_value_new_array ();
    for (guint j = 0; j < 16; j++)
      dio_value_append (world, dio_value_new_float (dio_entity_get_world (scene, entity)[j]));
    printf ("\n%*s \"world\": ", indent, "");
    print_value (world);
    printf (",\n%*s \"components\": [", indent, "");
    print_components (self, entity, indent + 2);
    printf ("],\n%*s \"children\": [", indent, "");
    print_children (self, entity, indent + 2);
    fputs ("]}", stdout);
  }
}

int dio_command_dump (int argc, char **argv) {
  g_autofree char *frames_text = NULL;
  g_autofree char *seconds_text = NULL;
  const GOptionEntry options[] = {
    { "frames", 0, 0, G_OPTION_ARG_STRING, &frames_text, N_ ("Play this many frames first"), "N" },
    { "dt", 0, 0, G_OPTION_ARG_STRING, &seconds_text, N_ ("The length of a frame (default: 1/60)"),
      N_ ("SECONDS") },
    { 0 },
  };
  const DioCommand command = { _ ("FILE"), _ ("Print a scene’s instances as JSON"),
                               NULL,       options,
                               1,          1 };
  guint64 frames = 0;
  double seconds = 0;
  DioExit status = dio_tool_parse (&command, &argc, &argv);
  if (status == DIO_EXIT_SUCCESS)
    status = dio_tool_parse_frames (frames_text, seconds_text, &frames, &seconds);
  if (status != DIO_EXIT_SUCCESS)
    return status;
  g_autoptr (DioScene) scene = dio_tool_load (argv[1]);
  if (scene == NULL)
    return DIO_EXIT_BAD_INPUT;
  if (frames_text != NULL)
    dio_scene_start (scene);
  for (guint64 i = 0; i < frames; i++)
    dio_scene_step (scene, seconds);
  g_autoptr (GHashTable) templates = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  fputs ("{\"entities\": [", stdout);
  print_children (&(Dumper){ scene, templates }, dio_scene_get_root (scene), 2);
  puts ("]}");
  return DIO_EXIT_SUCCESS;
}
