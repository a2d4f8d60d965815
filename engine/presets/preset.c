/* Reading a preset, and giving its values to parameters. */
#include "document/document-private.h"
#include "document/side-files-private.h"
#include "presets/presets-private.h"
#include "scene/runtime.h"

#include <glib/gi18n-lib.h>

struct DioPreset {
  DioValue *file;
  DioValue *group;
  GHashTable *index; /* Of what is in the group. */
};

void dio_stored_index_add (GHashTable *index, DioValue *container, DioValue *value) {
  const char *id = dio_value_find_text (value, "mID");
  if (id != NULL && !g_hash_table_contains (index, id))
    g_hash_table_insert (index, g_strdup (id),
                         g_memdup2 (&(DioStored){ value, container }, sizeof (DioStored)));
  for (DioValue *item = value->child; item != NULL; item = item->next)
    dio_stored_index_add (index, value, item);
}

GHashTable *dio_stored_index_new (DioValue *value) {
  GHashTable *index = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  dio_stored_index_add (index, NULL, value);
  return index;
}

gboolean dio_stored_is_like (const DioStored *stored, const DioObject *object) {
  return stored != NULL && g_str_equal (dio_value_get_text (stored->value, "Type"),
                                        dio_object_get_type_name (object));
}

void dio_preset_name_error (GError **error, const char *path) {
  g_autofree char *name = g_filename_display_name (path);
  g_prefix_error (error, "%s: ", name);
}

static gboolean read_preset (DioPreset *preset, const char *path, const DioObject *group,
                             GError **error) {
  g_autoptr (GBytes) text = dio_side_file_read_json (group->document, path, NULL, NULL, error);
  preset->file = text != NULL ? dio_value_parse (g_bytes_get_data (text, NULL), error) : NULL;
  if (preset->file == NULL)
    return FALSE;
  g_autoptr (GHashTable) all = dio_stored_index_new (preset->file);
  const DioStored *stored = g_hash_table_lookup (all, dio_object_get_id (group));
  if (!dio_stored_is_like (stored, group))
    return dio_fail (error, DIO_ERROR_NOT_FOUND, _ ("it holds no parameter group “%s”"),
                     dio_object_get_id (group));
  preset->group = stored->value;
  preset->index = dio_stored_index_new (preset->group);
  return TRUE;
}

DioPreset *dio_preset_open (const char *path, const DioObject *group, GError **error) {
  g_autoptr (DioPreset) preset = g_new0 (DioPreset, 1);
  if (read_preset (preset, path, group, error))
    return g_steal_pointer (&preset);
  dio_preset_name_error (error, path);
  return NULL;
}

void dio_preset_free (DioPreset *preset) {
  g_clear_pointer (&preset->index, g_hash_table_unref);
  dio_value_free (preset->file);
  g_free (preset);
}

static const DioStored *find (const DioPreset *preset, const DioObject *object) {
  const DioStored *stored = g_hash_table_lookup (preset->index, dio_object_get_id (object));
  return dio_stored_is_like (stored, object) ? stored : NULL;
}

gboolean dio_preset_get_numbers (const DioPreset *preset, const DioObject *object,
                                 const DioParameter *parameter,
                                 double numbers[DIO_MAX_PARAMETER_NUMBERS]) {
  const DioStored *stored = find (preset, object);
  for (guint i = 0; stored != NULL && i < parameter->length; i++) {
    const DioValue *part = dio_value_lookup (stored->value, parameter->parts[i]->path);
    if (!dio_value_is (part, parameter->parts[i]->kind == DIO_KIND_BOOL ? cJSON_True | cJSON_False
                                                                        : cJSON_Number))
      return FALSE;
    numbers[i] =
        dio_parameter_fit (parameter, dio_value_get_number (part) + dio_value_get_bool (part));
  }
  return stored != NULL;
}

static void clear_value (gpointer data) {
  DioParameterValue *item = data;
  g_free (item->property);
  dio_value_free (item->value);
}

GArray *dio_parameter_values_new (void) {
  return dio_array_new_full (sizeof (DioParameterValue), clear_value);
}

typedef struct {
  const DioPreset *preset;
  const DioScene *scene;
  GArray *values;
  guint n_skipped;
} Recall;

/* `stored` is NULL where the preset lacks it. */
static void recall_parameter (Recall *self, DioObject *object, const DioValue *stored) {
  g_auto (DioParameter) parameter = dio_parameter_read (self->scene, object);
  if (parameter.field == NULL)
    return;
  double numbers[DIO_MAX_PARAMETER_NUMBERS];
  if (dio_value_get_member (stored, parameter.field->path) == NULL ||
      !dio_preset_get_numbers (self->preset, object, &parameter, numbers)) {
    self->n_skipped++;
    return;
  }
  /* What is in range keeps its digits, of which an integer may have more than a double. */
  g_autoptr (DioValue) fitted = dio_value_copy (stored);
  for (guint i = 0; parameter.clamps && i < parameter.length; i++)
    if (numbers[i] != dio_value_get_number (dio_value_lookup (stored, parameter.parts[i]->path)))
      dio_value_put (fitted, parameter.parts[i]->path,
                     dio_parameter_spell (&parameter, i, numbers[i]));
  const DioParameterValue item = { object, g_strdup (parameter.field->path),
                                   dio_value_copy (
                                       dio_value_get_member (fitted, parameter.field->path)) };
  g_array_append_val (self->values, item);
}

static void recall_group (Recall *self, const DioObject *group, const DioValue *stored_group) {
  for (guint i = 0; i < dio_object_get_n_embedded (group); i++) {
    DioObject *member = dio_object_get_embedded (group, i);
    const DioStored *stored = find (self->preset, member);
    const DioValue *list = dio_value_get_member (stored_group, DIO_PRESET_LIST (member));
    const DioValue *value = stored != NULL && stored->container == list ? stored->value : NULL;
    if (dio_object_get_role (member) == DIO_ROLE_GROUP)
      recall_group (self, member, value);
    else if (dio_object_is_parameter (member))
      recall_parameter (self, member, value);
  }
}

GArray *dio_preset_list_values (const DioPreset *preset, const DioScene *scene,
                                const DioObject *group, guint *n_skipped) {
  Recall self = { preset, scene, dio_parameter_values_new () };
  recall_group (&self, group, preset->group);
  *n_skipped = self.n_skipped;
  return self.values;
}

char *dio_preset_describe_skipped (guint n_skipped) {
  return g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE,
                   "The preset has no value for %u parameter, which stays as it is.",
                   "The preset has no value for %u parameters, which stay as they are.", n_skipped),
      n_skipped);
}

gboolean dio_scene_drive_parameters (DioScene *scene, const GArray *values, GError **error) {
  gboolean done = TRUE;
  DIO_ARRAY_FOREACH (const DioParameterValue, item, values)
    done &= dio_instance_set (scene, dio_scene_find_resource (scene, item->parameter),
                              item->property, item->value, done ? error : NULL);
  return done;
}
