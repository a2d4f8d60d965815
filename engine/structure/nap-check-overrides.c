/* NAP takes an override only if its kind is exactly that of the property. */
#include "structure/nap-check-private.h"

#include "types/type-private.h"
#include "types/value-private.h"

#include <glib/gi18n-lib.h>

/* Only the definition tells a quaternion from a vector. */
static gboolean is_quaternion (const DioType *type, const char *path) {
  g_auto (GStrv) keys = dio_property_path_split (path);
  const DioValue *member = dio_type_get_definition (type);
  guint index = 0;
  for (guint i = 0; keys[i] != NULL; i++)
    if (!dio_parse_index (keys[i], &index))
      member = dio_value_get_member (dio_value_get_member (member, "Members"), keys[i]);
  return g_str_equal (dio_value_get_text (member, "Kind"), "quat");
}

/* NULL where NAP has no kind for it. The caller frees it. */
static char *name_needed_type (const DioShape *root, const DioShape *shape, const char *path) {
  const char *kind = shape->kind == DIO_KIND_EMBEDDED && !shape->is_array ? "Pointer"
                     : is_quaternion (root->type, path)
                         ? "Quat"
                         : dio_shape_name_value_kind (shape, shape->kind);
  return kind != NULL ? g_strdup_printf (DIO_VALUE_TYPE_FORMAT, kind) : NULL;
}

/* As NAP describes the component, if it does. */
static DioShape shape_as_nap (const DioObject *component, const DioValue *value) {
  DioShape root = dio_shape_of_object (value, component->data);
  if (dio_object_get_nap_type (component) != NULL) {
    root.type = dio_object_get_nap_type (component);
    root.types = dio_type_set_get_nap (component->document->types);
  }
  return root;
}

gboolean dio_nap_has_property (const DioObject *component, const char *path) {
  const DioType *type = shape_as_nap (component, NULL).type;
  g_autofree char *first = g_strndup (path, strcspn (path, "/"));
  const DioProperty *outermost = type != NULL ? dio_type_find_property (type, first) : NULL;
  return outermost != NULL ? (outermost->flags & DIO_PROPERTY_NOT_NAP) == 0
                           : dio_type_has_unknown_members (type);
}

const char *dio_nap_choose_value_type (const DioObject *component, const DioValue *value,
                                       const char *path, const char *given) {
  const DioShape root = shape_as_nap (component, value), shape = dio_shape_walk (&root, path);
  const gboolean is_described = shape.kind != DIO_KIND_ANY && root.type != NULL;
  /* A pointer can take the place of an embedded object, but no other object can. */
  if (shape.in_embedded || !dio_shape_can_reach (&root, path) ||
      (shape.kind == DIO_KIND_EMBEDDED && dio_value_kind_find (given) == NULL))
    return NULL;
  g_autofree char *needed =
      is_described ? name_needed_type (&root, &shape, path) : g_strdup (given);
  const DioValueKindInfo *info = needed != NULL ? dio_value_kind_find (needed) : NULL;
  return info != NULL && dio_type_set_find (dio_type_set_get_nap (component->document->types),
                                            info->type_name) != NULL
             ? info->type_name
             : NULL;
}

static void check_kind (const DioNapCheck *check, const DioPatch *patch, const DioShape *root,
                        const DioShape *shape) {
  g_autofree char *needed = name_needed_type (root, shape, patch->path);
  const char *given = check->object->data->type_name;
  if (needed == NULL)
    dio_nap_refused (check, "Type",
                     _ ("NAP has no kind of override for “%s”, and refuses the type “%s”"),
                     patch->path, given);
  else if (!g_str_equal (needed, given))
    dio_nap_refused (check, "Type", _ ("NAP overrides “%s” only with a %s, and this is a %s"),
                     patch->path, needed, given);
}

static void check_value (const DioNapCheck *check, const DioPatch *patch,
                         const DioValueKindInfo *info, const DioShape *shape,
                         const DioProperty *own) {
  const char *text = dio_value_get_string (patch->value);
  if (DIO_KIND_IS_LINK (info->kind) && text != NULL) {
    dio_nap_check_link (check, "Value", info->kind,
                        shape->property != NULL ? shape->property->target : NULL, text);
    return;
  }
  /* The scene refuses a bad value for what C describes. */
  if (own != NULL && (own->flags & DIO_PROPERTY_DESCRIBED) == 0)
    return;
  g_autoptr (DioValue) value = dio_object_read (check->object);
  g_autoptr (DioData) data = dio_data_decode (check->types, value, NULL);
  dio_nap_check_faults (check, data);
}

void dio_nap_check_override (const DioNapCheck *check, const DioPatch *patch) {
  g_autoptr (DioPlace) place = NULL;
  const DioObject *component = dio_holder_resolve (patch->holder, patch->target, &place, NULL);
  if (component == NULL)
    return;
  g_autoptr (DioValue) value = dio_object_read_complete (component);
  const DioShape ours = dio_shape_of_object (value, component->data);
  const DioProperty *own = dio_shape_walk (&ours, patch->path).property;
  const DioShape root = shape_as_nap (component, value);
  const DioShape shape = dio_shape_walk (&root, patch->path);
  const char *type_name = check->object->data->type_name;
  const DioValueKindInfo *info = dio_value_kind_find (type_name);
  g_autofree char *first = g_strndup (patch->path, strcspn (patch->path, "/"));
  const guint n_before = check->problems->len;
  if (!dio_nap_has_property (component, patch->path))
    dio_nap_refused (check, "", _ ("NAP has no property “%s” to override"), first);
  else if (info == NULL)
    dio_nap_refused (check, "Type",
                     _ ("NAP has no kind of override for “%s”, and refuses the type “%s”"),
                     patch->path, type_name);
  else if (shape.in_embedded)
    dio_nap_refused (check, "", _ ("NAP cannot override “%s”, which is inside an embedded object"),
                     patch->path);
  else if (check->type == NULL)
    dio_nap_refused (check, "Type", _ ("NAP has not registered “%s”"), type_name);
  else if (DIO_KIND_IS_LINK (info->kind) &&
           g_strcmp0 (dio_value_get_string (patch->value), "") == 0)
    dio_nap_refused (check, "Value", _ ("NAP refuses an override that empties a link"));
  else if (!dio_shape_can_reach (&root, patch->path))
    dio_nap_unfinished (check, "", _ ("NAP has no property “%s” to override"), patch->path);
  else if (shape.kind != DIO_KIND_ANY && root.type != NULL)
    check_kind (check, patch, &root, &shape);
  else
    dio_nap_unsure (
        check, "Type",
        _ ("the kind of the override of “%s” is guessed from the JSON, since “%s” is not described "
           "here; NAP refuses it unless it is exactly right"),
        patch->path, component->data->type_name);
  if (info != NULL && (check->problems->len == n_before || shape.kind == DIO_KIND_ANY))
    check_value (check, patch, info, &shape, own);
}
