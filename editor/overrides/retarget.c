#include "overrides/retarget.h"

#include <glib/gi18n.h>

typedef struct {
  DioObject *value_object;
  char *property;
} Orphan;

static gboolean has_property (const DioObject *component, const char *property) {
  g_autoptr (DioValue) value = dio_object_read_effective (component, NULL);
  return dio_value_lookup (value, property) != NULL;
}

/* A click on an entity gives one of its components, but not necessarily the one that is meant. */
static DioObject *choose_component (DioObject *picked, const char *property) {
  if (has_property (picked, property))
    return picked;
  const DioObject *entity = dio_object_get_owner (picked);
  for (guint i = 0; i < dio_template_get_n_components (entity); i++)
    if (has_property (dio_template_get_component (entity, i), property))
      return dio_template_get_component (entity, i);
  return picked;
}

static void on_picked (DioItem *item, gpointer user_data) {
  g_autofree Orphan *orphan = user_data;
  g_autoptr (DioObject) value_object = orphan->value_object;
  g_autofree char *property = orphan->property;
  if (item == NULL || !dio_object_is_alive (value_object))
    return;
  DioSession *session = dio_item_get_session (item);
  g_autoptr (DioPlace) place = dio_item_get_place (item);
  if (place == NULL) {
    dio_session_say (session, _ ("An override needs an instance. Pick one in the scene."));
    return;
  }
  g_autoptr (GError) error = NULL;
  DioObject *component = choose_component (dio_item_get_object (item), property);
  dio_edit_retarget_override (value_object, place, component, &error);
  if (dio_session_report (session, error))
    dio_session_reveal (session, component, place, property);
}

/* Where only the instance is gone, the old component still tells what fits. */
static const char *guess_type (const DioDocument *document, const char *target) {
  const char *slash = strrchr (target, '/');
  const DioObject *old = dio_document_find (document, slash != NULL ? slash + 1 : target);
  return old != NULL && dio_object_get_role (old) == DIO_ROLE_COMPONENT
             ? dio_object_get_type_name (old)
             : NULL;
}

void dio_retarget_begin (DioSession *session, const DioOverride *orphan) {
  Orphan *held = g_new (Orphan, 1);
  *held = (Orphan){ dio_object_ref (orphan->value_object), g_strdup (orphan->property) };
  dio_session_begin_picking (session, DIO_KIND_COMPONENT,
                             guess_type (dio_session_get_document (session), orphan->target),
                             on_picked, held);
}
