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

static void check_kind (const DioNapCheck *check, const DioPatch *patch, const DioShape *root,
                        const DioShape *shape) {
  const char *kind = shape->kind == DIO_KIND_EMBEDDED && !shape->is_array ? "Pointer"
                     : is_quaternion (root->type, patch->path)
                         ? "Quat"
                         : dio_shape_name_value_kind (shape, shape->kind);
  g_autofree char *needed = kind != NULL ? g_strdup_printf (DIO_VALUE_TYPE_FORMAT, kind) : NULL;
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
  DioShape root = dio_shape_of_object (value, component->data);
  const DioProperty *own = dio_shape_walk (&root, patch->path).property;
  if (dio_object_get_nap_type (component) != NULL)
    root.type = dio_object_get_nap_type (component), root.types = check->types;
  const DioShape shape = dio_shape_walk (&root, patch->path);
  const char *type_name = check->object->data->type_name;
  const DioValueKindInfo *info = dio_value_kind_find (type_name);
  g_autofree char *first = g_strndup (patch->path, strcspn (patch->path, "/"));
  const DioProperty *outermost =
      root.type != NULL ? dio_type_find_property (root.type, first) : NULL;
  const guint n_before = check->problems->len;
  if (outermost != NULL ? (outermost->flags & DIO_PROPERTY_NOT_NAP) != 0
                        : !dio_type_has_unknown_members (root.type))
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
