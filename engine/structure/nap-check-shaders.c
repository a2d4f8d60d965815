/* Whether a material's values and a mesh's attributes are what a built-in shader declares. */
#include "structure/nap-check-private.h"

#include "types/value-private.h"

#include <glib/gi18n-lib.h>

/* `name` is the declaration's: a uniform's follows that of its block. */
static void check_declared (const DioNapCheck *check, const char *path, const DioValue *given,
                            const DioObject *shader, const char *section, const char *name) {
  const DioValue *types = dio_value_get_member (dio_object_get_nap_fact (shader, section), name);
  const char *needed = dio_value_get_string (dio_value_get_first (types));
  const char *type_name = dio_value_get_text (given, "Type");
  if (needed == NULL || g_str_equal (needed, type_name))
    return;
  gboolean was_once_right = FALSE;
  DIO_VALUE_FOREACH (older, types)
    was_once_right |= g_strcmp0 (dio_value_get_string (older), type_name) == 0;
  g_autofree char *at = dio_property_path_append (path, "Type");
  dio_problems_add (check->problems, was_once_right ? DIO_SEVERITY_WARNING : DIO_SEVERITY_ERROR,
                    DIO_PROBLEM_NAP_UNFINISHED, check->object, at,
                    was_once_right ? _ ("newer releases of %s take a %s for “%s”, and this is a %s")
                                   : _ ("%s takes a %s for “%s”, and this is a %s"),
                    shader->data->type_name, needed, dio_value_get_text (given, "Name"), type_name);
}

/* `section` is Uniforms or Samplers, and `block` the name of the struct that `holder` is, or "". */
static void check_list (const DioNapCheck *check, const char *path, const DioValue *holder,
                        const DioObject *shader, const char *section, const char *block) {
  const DioValue *list = dio_value_get_member (holder, section);
  g_autofree char *list_path = dio_property_path_append (path, section);
  guint index = 0;
  DIO_VALUE_FOREACH (item, cJSON_IsArray (list) ? list : NULL) {
    g_autofree char *at = g_strdup_printf ("%s/%u", list_path, index++);
    g_autofree char *name = dio_property_path_append (block, dio_value_get_text (item, "Name"));
    check_declared (check, at, item, shader, section, name);
    if (*block == '\0' && *name != '\0')
      check_list (check, at, item, shader, section, name);
  }
}

static gboolean lists (const DioValue *array, const char *key, const char *text) {
  DIO_VALUE_FOREACH (item, array)
    if (g_strcmp0 (key != NULL ? dio_value_get_text (item, key) : dio_value_get_string (item),
                   text) == 0)
      return TRUE;
  return FALSE;
}

static gboolean lacks_attribute (const DioNapCheck *check, const DioObject *mesh,
                                 const char *attribute) {
  const DioValue *attributes = dio_object_get_nap_fact (mesh, "Attributes");
  if (attributes != NULL)
    return !lists (attributes, NULL, attribute);
  if (g_str_equal (mesh->data->type_name, "nap::Mesh")) {
    g_autoptr (DioValue) value = dio_object_read (mesh);
    return !lists (dio_value_lookup (value, "Properties/Attributes"), "AttributeID", attribute);
  }
  return check->is_thorough &&
         dio_nap_get_files ()->lacks_attribute (mesh->document, mesh, attribute);
}

/* A material's own bindings take the place of all the usual ones. NULL if the input has none. */
static const char *find_attribute (const DioValue *material, const DioValue *input) {
  const DioValue *bindings = dio_value_get_member (material, "VertexAttributeBindings");
  DIO_VALUE_FOREACH (binding, bindings)
    if (g_strcmp0 (dio_value_get_text (binding, "ShaderAttributeID"), input->string) == 0)
      return dio_value_get_text (binding, "MeshAttributeID");
  return dio_value_get_first (bindings) == NULL ? dio_value_get_string (input) : NULL;
}

static void check_mesh (const DioNapCheck *check, const DioObject *mesh, const DioValue *material,
                        const DioObject *shader) {
  DIO_VALUE_FOREACH (input, dio_object_get_nap_fact (shader, "Inputs")) {
    const char *attribute = find_attribute (material, input);
    if (attribute == NULL)
      dio_nap_unfinished (check, "Mesh",
                          _ ("%s needs “%s”, which the material’s vertex attribute bindings lack"),
                          shader->data->type_name, input->string);
    else if (lacks_attribute (check, mesh, attribute))
      dio_nap_unfinished (check, "Mesh", _ ("%s needs the vertex attribute “%s”, which “%s” lacks"),
                          shader->data->type_name, attribute, mesh->data->id);
  }
}

void dio_nap_check_material (const DioNapCheck *check, const char *path, const DioValue *value,
                             const DioObject *mesh) {
  DioDocument *document = check->object->document;
  const DioObject *linked =
      *path != '\0' ? dio_document_find (document, dio_value_get_text (value, "Material")) : NULL;
  g_autoptr (DioValue) read = linked != NULL ? dio_object_read_own (linked) : NULL;
  const DioValue *material = *path != '\0' ? read : value;
  const DioObject *shader = dio_document_find (document, dio_value_get_text (material, "Shader"));
  if (shader == NULL)
    return;
  check_list (check, path, value, shader, "Uniforms", "");
  check_list (check, path, value, shader, "Samplers", "");
  if (mesh != NULL)
    check_mesh (check, mesh, material, shader);
}
