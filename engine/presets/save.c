/* Writing a preset. NAP refuses one in which a member is missing, an ID repeats or a link leads out
 * of the file. */
#include "document/document-private.h"
#include "document/side-files-private.h"
#include "presets/presets-private.h"
#include "scene/runtime.h"

#include <glib/gi18n-lib.h>

typedef struct {
  const DioScene *scene;
  GHashTable *index;
  DioValue *dropped; /* Kept to the end, since the index points into it. */
} Writer;

static DioValue *ensure_list (DioValue *holder, const char *name) {
  if (!cJSON_IsArray (dio_value_get_member (holder, name)))
    dio_value_set_member (holder, name, dio_value_new_array ());
  return dio_value_get_child (holder, name);
}

/* The file's copy of the object, moved into `list` unless that is NULL. NULL if it has none, or one
 * of another type, which then makes way. */
static DioValue *take_stored (Writer *self, const DioObject *object, DioValue *list) {
  DioStored *stored = g_hash_table_lookup (self->index, dio_object_get_id (object));
  if (stored == NULL || stored->container == NULL)
    return NULL;
  const gboolean fits = dio_stored_is_like (stored, object);
  DioValue *home = !fits ? self->dropped : list != NULL ? list : stored->container;
  if (stored->container != home)
    dio_value_append (home, dio_value_detach (stored->container, stored->value));
  stored->container = home;
  return fits ? stored->value : NULL;
}

/* A float that NAP wrote has the digits of a double. */
static gboolean is_same_value (const DioValue *a, const DioValue *b, gboolean as_floats) {
  if (dio_value_equal (a, b))
    return TRUE;
  if (!as_floats || a == NULL || b == NULL || a->type != b->type)
    return FALSE;
  if (cJSON_IsNumber (a))
    return !dio_value_is_integer (b) && (float) a->valuedouble == (float) b->valuedouble;
  const DioValue *other = b->child;
  DIO_VALUE_FOREACH (item, a) {
    if (other == NULL || g_strcmp0 (item->string, other->string) != 0 ||
        !is_same_value (item, other, TRUE))
      return FALSE;
    other = other->next;
  }
  return a->child != NULL && other == NULL;
}

static void write_parameter (Writer *self, const DioObject *object, DioValue *list) {
  g_autoptr (DioValue) now = dio_parameter_read_whole (self->scene, object);
  DioValue *stored = take_stored (self, object, list);
  if (stored == NULL) {
    dio_value_append (list, g_steal_pointer (&now));
    return;
  }
  const DioValue *value = dio_parameter_find_value (now);
  const gboolean as_floats = !dio_object_is_a (object, "nap::ParameterDouble");
  DIO_VALUE_FOREACH (member, now) {
    const DioValue *old = dio_value_get_member (stored, member->string);
    if (old == NULL || (member == value && !is_same_value (old, value, as_floats)))
      dio_value_set_member (stored, member->string, dio_value_copy (member));
  }
}

static DioValue *add_group (const DioObject *group, DioValue *list) {
  DioValue *added = dio_value_new_struct ();
  dio_value_set_text (added, "Type", dio_object_get_type_name (group));
  dio_value_set_text (added, "mID", dio_object_get_id (group));
  dio_value_append (list, added);
  return added;
}

/* `list` is where it belongs, and `stays` whether the file may have it elsewhere. */
static void write_group (Writer *self, const DioObject *group, DioValue *list, gboolean stays) {
  DioValue *stored = take_stored (self, group, stays ? NULL : list);
  if (stored == NULL)
    stored = add_group (group, list);
  DioValue *parameters = ensure_list (stored, "Parameters");
  DioValue *groups = ensure_list (stored, "Groups");
  for (guint i = 0; i < dio_object_get_n_embedded (group); i++) {
    const DioObject *member = dio_object_get_embedded (group, i);
    if (dio_object_get_role (member) == DIO_ROLE_GROUP)
      write_group (self, member, groups, FALSE);
    else if (dio_object_is_parameter (member))
      write_parameter (self, member, parameters);
  }
}

/* As NAP does, it writes what the parameters link to at the top level. */
static void add_link_targets (const DioScene *scene, const DioObject *group, DioValue *objects) {
  g_autoptr (GHashTable) index = dio_stored_index_new (objects);
  g_autoptr (GPtrArray) written = dio_group_list_parameters (group);
  for (guint i = 0; i < written->len; i++) {
    g_autoptr (GArray) links =
        dio_instance_list_links (scene, dio_scene_find_resource (scene, written->pdata[i]));
    DIO_ARRAY_FOREACH (const DioLink, link, links) {
      DioObject *target = dio_instance_get_object (scene, link->instance);
      if (target == NULL || g_hash_table_contains (index, dio_object_get_id (target)))
        continue;
      DioValue *copy = dio_instance_read (scene, link->instance);
      dio_value_append (objects, copy);
      dio_stored_index_add (index, objects, copy);
      g_ptr_array_add (written, target);
    }
  }
}

/* With the line ends, the indent and the ending of the text before. */
static GString *print_like (const DioValue *file, const char *old) {
  const char *line = strchr (old, '\n');
  g_autofree char *indent = line != NULL ? g_strndup (line + 1, strspn (line + 1, " \t")) : NULL;
  const char *newline = strstr (old, "\r\n") != NULL ? "\r\n" : "\n";
  GString *text = g_string_new (NULL);
  dio_value_print (file, &(DioTextStyle){ newline, indent != NULL ? indent : "    ", "" }, text);
  return g_string_append (text, g_str_has_suffix (old, "\n") ? newline : "");
}

static gboolean save (const DioScene *scene, const DioObject *group, const char *path,
                      GError **error) {
  DioEncoding encoding = DIO_ENCODING_UTF8;
  gboolean has_bom = FALSE;
  const DioDocument *document = group->document;
  const gboolean exists = dio_side_file_exists (document, path);
  g_autoptr (GBytes) before =
      exists ? dio_side_file_read_json (document, path, &encoding, &has_bom, error) : NULL;
  if (exists && before == NULL)
    return FALSE;
  const char *old = exists ? g_bytes_get_data (before, NULL) : "{\"Objects\": []}";
  g_autoptr (DioValue) file = dio_value_parse (old, error);
  if (file == NULL)
    return FALSE;
  DioValue *objects = cJSON_IsObject (file) ? dio_value_get_child (file, "Objects") : NULL;
  if (!cJSON_IsArray (objects))
    return dio_fail (error, DIO_ERROR_INVALID, _ ("this file is no preset, and is left as it is"));

  g_autoptr (DioValue) unchanged = dio_value_copy (file);
  g_autoptr (DioValue) dropped = dio_value_new_array ();
  g_autoptr (GHashTable) index = dio_stored_index_new (objects);
  write_group (&(Writer){ scene, index, dropped }, group, objects, TRUE);
  add_link_targets (scene, group, objects);
  if (dio_value_equal (file, unchanged))
    return TRUE;
  g_autoptr (GBytes) bytes = dio_text_encode (print_like (file, old), encoding, has_bom);
  return dio_side_file_write (path, bytes, error);
}

gboolean dio_preset_save (const DioScene *scene, const DioObject *group, const char *path,
                          GError **error) {
  if (save (scene, group, path, error))
    return TRUE;
  dio_preset_name_error (error, path);
  return FALSE;
}
