#include "widgets/icons.h"

#include <glib/gi18n.h>

const char *dio_icon_for_type (const DioType *type) {
  if (type == NULL)
    return "dio-unknown-symbolic";
  if (type->icon != NULL)
    return type->icon;
  switch (type->role) {
  case DIO_ROLE_COMPONENT:
    return "dio-component-symbolic";
  case DIO_ROLE_ENTITY:
  case DIO_ROLE_ENTRY:
    return "dio-entity-symbolic";
  case DIO_ROLE_SCENE:
    return "dio-scene-symbolic";
  case DIO_ROLE_GROUP:
    return "dio-group-symbolic";
  case DIO_ROLE_VALUE:
    return "dio-override-symbolic";
  case DIO_ROLE_RESOURCE:
    break;
  }
  return "dio-resource-symbolic";
}

/* That of the component that says what the entity is, such as a camera or a light; or NULL.
 * What a variant adds says so only where its first base is a mere pose. */
static const char *find_telling_icon (const DioObject *template) {
  const DioObject *base = template;
  while (dio_template_get_base (base) != NULL)
    base = dio_template_get_base (base);
  const gboolean is_blank =
      dio_template_get_n_components (base) <= 1 && dio_template_get_n_children (base) == 0;
  for (guint i = 0, n = dio_template_get_n_components (template); i < n; i++) {
    const DioObject *component = dio_template_get_component (template, i);
    if (base != template && !is_blank && !dio_template_has_component (base, component))
      continue;
    const char *icon = dio_icon_for_type (dio_object_get_type (component));
    for (const char *const *stem = DIO_NAMES ("dio-camera", "dio-light", "dio-sprite", "dio-text",
                                              "dio-sound", "dio-crowd");
         *stem != NULL; stem++)
      if (g_str_has_prefix (icon, *stem))
        return icon;
  }
  return NULL;
}

const char *dio_icon_for_object (const DioObject *object) {
  const gboolean is_entity = object != NULL && dio_object_get_role (object) == DIO_ROLE_ENTITY;
  const char *telling = is_entity ? find_telling_icon (object) : NULL;
  if (telling != NULL)
    return telling;
  return dio_icon_for_type (object != NULL ? dio_object_get_type (dio_template_get_named (object))
                                           : NULL);
}

char *dio_kind_label_for_object (const DioObject *object) {
  const DioType *type = dio_object_get_type (dio_template_get_named (object));
  if (type != NULL)
    return g_strdup (dio_type_get_label (type));
  const char *name = dio_object_get_type_name (object);
  return name != NULL && *name != '\0' ? dio_label_from_name (name) : g_strdup (_ ("No Type"));
}
