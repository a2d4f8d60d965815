/* Prints the instances as it walks them, so that a large scene needs no second copy. */
#include "scene/dump.h"

#include "scene/drive-pose-internal.h"
#include "scene/parameter-internal.h"
#include "scene/runtime.h"
#include "scene/transform.h"
#include "structure/variants.h"
#include "types/value-private.h"

typedef struct {
  const DioScene *scene;
  FILE *stream;
  GString *out;          /* What has not gone to the stream yet. */
  GHashTable *spellings; /* The last Spelling of each component's object. */
} Dumper;

/* Instances with the same values share one property struct. */
typedef struct {
  const void *properties;
  char *json;
} Spelling;

static void spelling_free (gpointer data) {
  Spelling *spelling = data;
  g_free (spelling->json);
  g_free (spelling);
}

static void print (const Dumper *self, const char *text) {
  g_string_append (self->out, text);
}

static void break_line (const Dumper *self, gsize indent) {
  const gsize start = g_string_append_c (self->out, '\n')->len;
  memset (g_string_set_size (self->out, start + indent)->str + start, ' ', indent);
}

static void flush (const Dumper *self) {
  fwrite (self->out->str, 1, self->out->len, self->stream);
  g_string_truncate (self->out, 0);
}

/* Takes `value`. */
static void print_value (const Dumper *self, DioValue *value) {
  dio_value_print (value, &(DioTextStyle){ 0 }, self->out);
  dio_value_free (value);
}

static void print_member (const Dumper *self, const char *key, const char *text) {
  dio_print_string (key, self->out);
  print (self, ": ");
  dio_print_string (text, self->out);
  print (self, ", ");
}

static void print_identity (const Dumper *self, const DioObject *object, const char *name,
                            gboolean enabled) {
  print_member (self, "id", dio_object_get_id (object));
  if (!g_str_equal (name, dio_object_get_id (object)))
    print_member (self, "name", name);
  if (!enabled)
    print (self, "\"enabled\": false, ");
}

static char *spell_properties (const DioScene *scene, DioInstance component) {
  g_autoptr (DioValue) properties = dio_instance_read (scene, component);
  if (!cJSON_IsObject (properties))
    return g_strdup ("{}");
  cJSON_DeleteItemFromObjectCaseSensitive (properties, "Type");
  cJSON_DeleteItemFromObjectCaseSensitive (properties, "mID");
  return dio_value_to_json (properties);
}

static void print_properties (const Dumper *self, DioInstance component) {
  DioObject *object = dio_instance_get_object (self->scene, component);
  const gboolean is_posed =
      dio_entity_get_driven_parts (self->scene, dio_instance_get_entity (self->scene, component));
  const void *properties = is_posed ? NULL : dio_instance_get_properties (self->scene, component);
  Spelling *spelling = g_hash_table_lookup (self->spellings, object);
  if (spelling == NULL || properties == NULL || spelling->properties != properties) {
    spelling = g_new (Spelling, 1);
    *spelling = (Spelling){ properties, spell_properties (self->scene, component) };
    g_hash_table_insert (self->spellings, object, spelling);
  }
  print (self, "\"properties\": ");
  print (self, spelling->json);
  print (self, ", ");
}

/* The items of an array share the array's key. */
static char *find_link_key (const char *property) {
  const char *slash = strrchr (property, '/');
  const gboolean is_item = slash != NULL && slash[1 + strspn (slash + 1, "0123456789")] == '\0';
  return is_item ? g_strndup (property, slash - property) : g_strdup (property);
}

static DioValue *ensure_list (DioValue *lists, GHashTable *by_key, const char *key) {
  DioValue *list = g_hash_table_lookup (by_key, key);
  if (list == NULL) {
    list = cJSON_AddArrayToObject (lists, key);
    g_hash_table_insert (by_key, list->string, list);
  }
  return list;
}

static DioValue *describe_links (const DioScene *scene, DioInstance component) {
  DioValue *lists = dio_value_new_struct ();
  g_autoptr (GHashTable) by_key = g_hash_table_new (g_str_hash, g_str_equal);
  const DioType *type = dio_instance_get_type (scene, component);
  guint n_properties = 0;
  const DioProperty *const *properties =
      type != NULL ? dio_type_get_properties (type, &n_properties) : NULL;
  for (guint i = 0; i < n_properties; i++)
    if (properties[i]->kind == DIO_KIND_COMPONENT || properties[i]->kind == DIO_KIND_ENTITY)
      ensure_list (lists, by_key, properties[i]->name);
  g_autoptr (GArray) links = dio_instance_list_links (scene, component);
  DIO_ARRAY_FOREACH (const DioLink, link, links) {
    if (link->kind == DIO_KIND_RESOURCE)
      continue;
    g_autofree char *key = find_link_key (link->property);
    DioValue *reached = ensure_list (lists, by_key, key);
    g_autofree char *entity = dio_entity_get_path (scene, link->entity);
    const DioObject *target = dio_instance_get_object (scene, link->instance);
    g_autofree char *path =
        g_strjoin ("/", entity, target != NULL ? dio_object_get_id (target) : NULL, NULL);
    if (DIO_HANDLE_IS_SET (link->entity))
      dio_value_append (reached, dio_value_new_string (path));
  }
  return lists;
}

static void print_components (const Dumper *self, DioEntity entity, gsize indent) {
  const DioScene *scene = self->scene;
  for (guint i = 0; i < dio_entity_get_n_components (scene, entity); i++) {
    const DioInstance component = dio_entity_get_component (scene, entity, i);
    const DioObject *object = dio_instance_get_object (scene, component);
    print (self, i > 0 ? "," : "");
    break_line (self, indent);
    print (self, "{");
    print_identity (self, object, dio_instance_get_name (scene, component),
                    dio_instance_is_enabled (scene, component));
    print_member (self, "type", dio_object_get_type_name (object));
    print_properties (self, component);
    print (self, "\"links\": ");
    print_value (self, describe_links (scene, component));
    print (self, "}");
  }
}

static void print_children (const Dumper *self, DioEntity parent, gsize indent) {
  const DioScene *scene = self->scene;
  const char *separator = "";
  for (guint i = 0; i < dio_entity_get_n_children (scene, parent); i++) {
    const DioEntity entity = dio_entity_get_child (scene, parent, i);
    if (!DIO_HANDLE_IS_SET (entity))
      continue;
    g_autofree char *path = dio_entity_get_path (scene, entity);
    print (self, separator);
    break_line (self, indent);
    print (self, "{");
    separator = ",";
    print_identity (self, dio_template_get_named (dio_entity_get_object (scene, entity)),
                    dio_entity_get_name (scene, entity), dio_entity_is_enabled (scene, entity));
    print_member (self, "path", path);
    if (dio_type_is_a (dio_instance_get_type (scene, dio_entity_get_maker (scene, entity)),
                       "dio::AgentGroupComponent"))
      g_string_append_printf (self->out, "\"agent\": %" G_GINT64_FORMAT ", ",
                              dio_entity_get_number (scene, entity));
    DioValue *world = dio_value_new_array ();
    for (guint j = 0; j < 16; j++)
      dio_value_append (world, dio_value_new_float (dio_entity_get_world (scene, entity)[j]));
    break_line (self, indent);
    print (self, " \"world\": ");
    print_value (self, world);
    print (self, ",");
    break_line (self, indent);
    print (self, " \"components\": [");
    print_components (self, entity, indent + 2);
    print (self, "],");
    break_line (self, indent);
    print (self, " \"children\": [");
    flush (self);
    print_children (self, entity, indent + 2);
    print (self, "]}");
  }
}

static void print_parameters (const Dumper *self) {
  DioDocument *document = dio_scene_get_document (self->scene);
  g_autoptr (GPtrArray) objects = dio_document_list_objects (document);
  const char *separator = "";
  DIO_POINTER_FOREACH (const DioObject, object, objects) {
    if (!dio_object_is_parameter (object))
      continue;
    g_autoptr (DioValue) whole = dio_parameter_read_whole (self->scene, object);
    const DioValue *value = dio_parameter_find_value (whole);
    print (self, separator);
    break_line (self, 2);
    separator = ",";
    print_value (self, dio_value_new_string (dio_object_get_id (object)));
    print (self, ": ");
    print_value (self, value != NULL ? dio_value_copy (value) : cJSON_CreateNull ());
  }
}

gboolean dio_scene_dump (const DioScene *scene, FILE *stream) {
  g_autoptr (GHashTable) spellings = g_hash_table_new_full (NULL, NULL, NULL, spelling_free);
  g_autoptr (GString) out = g_string_new ("{\"entities\": [");
  const Dumper self = { scene, stream, out, spellings };
  print_children (&self, dio_scene_get_root (scene), 2);
  print (&self, "],\n \"parameters\": {");
  print_parameters (&self);
  print (&self, "}}\n");
  flush (&self);
  return fflush (stream) == 0 && !ferror (stream);
}
