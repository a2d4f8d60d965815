#include "session/outward-links.h"

#include "session/templates.h"
#include "structure/links-internal.h"

static gboolean is_excused (const DioScene *scene, DioEntity entity, const DioObject *component,
                            const char *property) {
  g_autoptr (DioPlace) place = dio_entity_get_place (scene, entity);
  if (place == NULL)
    return FALSE;
  g_autoptr (DioField) fields = dio_field_new (component, place);
  const DioField *field = dio_field_find (fields, property);
  const char *text =
      field != NULL && DIO_KIND_IS_LINK (field->kind) ? dio_value_get_string (field->value) : NULL;
  if (text == NULL)
    return FALSE;
  g_autoptr (DioPlace) from = dio_link_find_origin (place, component, property, field->kind, text);
  /* Only an instance can tell what "." and ".." are. */
  if (from == NULL && field->kind == DIO_KIND_ENTITY && g_str_has_suffix (text, "."))
    return TRUE;
  const DioObject *target =
      dio_link_resolve (dio_scene_get_document (scene), from, field->kind, text, NULL, NULL);
  return target != NULL && (field->property == NULL ||
                            dio_link_accepts (field->kind, field->property->target, target));
}

void dio_session_excuse_outward_links (DioSession *self, GPtrArray *problems) {
  if (dio_session_count_open_templates (self) == 0)
    return;
  for (guint i = problems->len; i-- > 0;) {
    const DioProblem *problem = problems->pdata[i];
    if (problem->kind == DIO_PROBLEM_BROKEN_LINK && DIO_HANDLE_IS_SET (problem->entity) &&
        is_excused (dio_session_get_scene (self), problem->entity, problem->object,
                    problem->property))
      g_ptr_array_remove_index (problems, i);
  }
}

gboolean dio_session_has_broken_link (DioSession *self, DioEntity entity) {
  const DioScene *scene = dio_session_get_scene (self);
  const gboolean has_any = dio_entity_has_broken_link (scene, entity);
  if (!has_any || dio_session_count_open_templates (self) == 0)
    return has_any;
  for (guint i = 0; i < dio_entity_get_n_components (scene, entity); i++) {
    const DioInstance component = dio_entity_get_component (scene, entity, i);
    g_autoptr (GArray) links = dio_instance_list_links (scene, component);
    DIO_ARRAY_FOREACH (const DioLink, link, links)
      if (!DIO_HANDLE_IS_SET (link->instance) && !DIO_HANDLE_IS_SET (link->entity) &&
          !is_excused (scene, entity, dio_instance_get_object (scene, component), link->property))
        return TRUE;
  }
  return FALSE;
}
