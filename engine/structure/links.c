/* Reading and writing link paths. */
#include "structure/structure-private.h"
#include "types/value-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

char *dio_link_get_name (DioKind kind, const char *text) {
  if (kind == DIO_KIND_RESOURCE)
    return g_strdup (text);
  g_autoptr (DioInstancePath) path = dio_instance_path_parse (text, kind != DIO_KIND_ENTITY);
  return g_strdup (dio_instance_path_get_last (path)->id);
}

gboolean dio_link_mentions (DioKind kind, const char *text, const char *id) {
  if (kind == DIO_KIND_RESOURCE)
    return g_str_equal (text, id);
  g_autoptr (DioInstancePath) path = dio_instance_path_parse (text, kind != DIO_KIND_ENTITY);
  for (guint i = 0; i < path->length; i++)
    if (g_str_equal (path->steps[i].id, id))
      return TRUE;
  return FALSE;
}

gboolean dio_link_accepts (DioKind kind, const char *target_type, const DioObject *object) {
  const DioRole role = object->role;
  const DioType *type = object->data->type;
  if (kind == DIO_KIND_ENTITY ||
      (kind == DIO_KIND_RESOURCE && g_strcmp0 (target_type, DIO_ENTITY_TYPE) == 0))
    return role == DIO_ROLE_ENTITY;
  if ((role == DIO_ROLE_COMPONENT) != (kind == DIO_KIND_COMPONENT) || role == DIO_ROLE_ENTRY ||
      role == DIO_ROLE_VALUE)
    return FALSE;
  return dio_type_may_be_a (type, target_type);
}

static DioObject *find_named (DioDocument *document, DioKind kind, const char *text,
                              GError **error) {
  g_autofree char *last_step = kind != DIO_KIND_RESOURCE ? dio_link_get_name (kind, text) : NULL;
  const char *name = last_step != NULL ? last_step : text;
  DioObject *object = dio_document_find (document, name);
  if (object == NULL)
    g_set_error (error, DIO_ERROR, DIO_ERROR_NOT_FOUND, _ ("no object has the ID “%s”"), name);
  else if (kind == DIO_KIND_COMPONENT && object->role != DIO_ROLE_COMPONENT)
    g_set_error (error, DIO_ERROR, DIO_ERROR_INVALID, _ ("“%s” is not a component"), name);
  else if (kind == DIO_KIND_ENTITY && object->role != DIO_ROLE_ENTITY)
    g_set_error (error, DIO_ERROR, DIO_ERROR_INVALID, _ ("“%s” is not an entity"), name);
  else
    return object;
  return NULL;
}

static DioObject *resolve_bare (const DioPlace *from, DioKind kind, const char *text,
                                DioPlace **place, GError **error) {
  DioObject *object = find_named (from->root->document, kind, text, error);
  if (object == NULL)
    return NULL;
  const DioObject *entity = kind == DIO_KIND_COMPONENT ? dio_component_get_entity (object) : object;
  const guint64 count = entity != NULL ? dio_template_count_places (entity, from->root) : 0;
  if (count != 1) {
    g_set_error (error, DIO_ERROR, DIO_ERROR_NOT_FOUND,
                 count == 0 ? _ ("“%s” has no instance in the scene")
                            : _ ("“%s” has several instances, so its ID alone cannot name one"),
                 text);
    return NULL;
  }
  *place = dio_template_get_first_place (entity, from->root);
  return object;
}

static DioObject *resolve_path (const DioPlace *from, DioKind kind, const char *text,
                                DioPlace **place, GError **error) {
  g_autoptr (DioInstancePath) path = dio_instance_path_parse (text, kind == DIO_KIND_COMPONENT);
  if (path->form == DIO_PATH_BARE)
    return resolve_bare (from, kind, text, place, error);
  g_autoptr (DioPlace) at =
      path->form == DIO_PATH_RELATIVE ? dio_place_copy (from) : dio_place_new (from->root);
  if (path->form == DIO_PATH_ABSOLUTE && at->root->role != DIO_ROLE_SCENE) {
    g_set_error (error, DIO_ERROR, DIO_ERROR_NOT_FOUND, _ ("“%s” leads out of “%s”"), text,
                 at->root->data->id);
    return NULL;
  }
  DioObject *object = dio_place_walk (at, path, error);
  if (object != NULL && object->role == DIO_ROLE_SCENE) {
    g_set_error (error, DIO_ERROR, DIO_ERROR_NOT_FOUND,
                 _ ("“%s” leads to the scene, not to an entity"), text);
    return NULL;
  }
  if (object != NULL)
    *place = g_steal_pointer (&at);
  return object;
}

DioObject *dio_link_resolve (DioDocument *document, const DioPlace *from, DioKind kind,
                             const char *text, DioPlace **place, GError **error) {
  g_return_val_if_fail (DIO_KIND_IS_LINK (kind) && text != NULL, NULL);
  g_autoptr (DioPlace) reached = NULL;
  DioObject *object = NULL;
  if (*text == '\0')
    g_set_error_literal (error, DIO_ERROR, DIO_ERROR_NOT_FOUND, _ ("the link is empty"));
  else if (g_str_has_prefix (text, DIO_REMOVED_PREFIX))
    g_set_error (error, DIO_ERROR, DIO_ERROR_NOT_FOUND, _ ("its target “%s” was removed"),
                 text + strlen (DIO_REMOVED_PREFIX));
  else if (kind == DIO_KIND_RESOURCE || from == NULL || dio_place_get_object (from) == NULL)
    object = find_named (document, kind, text, error);
  else
    object = resolve_path (from, kind, text, &reached, error);
  if (place != NULL)
    *place = g_steal_pointer (&reached);
  return object;
}

DioObject *dio_link_resolve_fitting (DioDocument *document, const DioPlace *from, DioKind kind,
                                     const char *target_type, const char *text, DioPlace **place,
                                     GError **error) {
  if (from == NULL && kind == DIO_KIND_ENTITY && !g_str_has_prefix (text, DIO_REMOVED_PREFIX)) {
    g_autoptr (DioInstancePath) path = dio_instance_path_parse (text, FALSE);
    if (!dio_path_step_is_named (dio_instance_path_get_last (path)))
      return NULL;
  }
  DioObject *object = dio_link_resolve (document, from, kind, text, place, error);
  if (object == NULL || target_type == NULL || dio_link_accepts (kind, target_type, object))
    return object;
  g_set_error (error, DIO_ERROR, DIO_ERROR_INVALID, _ ("“%s” is a %s, but a %s is needed"),
               object->data->id, object->data->type_name, target_type);
  if (place != NULL)
    g_clear_pointer (place, dio_place_free);
  return NULL;
}

char *dio_link_spell (const DioPlace *from, const DioPlace *to, const DioObject *component,
                      gboolean by_dots) {
  guint shared = dio_place_count_shared_levels (from, to);
  if (component == NULL && !by_dots && shared == to->depth && shared > 0) {
    guint count = 0;
    dio_template_get_ordinal (dio_place_get_object_at (to, shared - 1), to->positions[shared - 1],
                              &count);
    /* With an index NAP could not read it either, and dots serve every instance. */
    shared -= count == 1;
  }
  GString *path = g_string_new (shared == from->depth ? "." : "..");
  for (guint depth = shared + 1; depth < from->depth; depth++)
    g_string_append (path, "/..");
  dio_place_write_steps (to, shared, FALSE, path);
  if (component != NULL)
    g_string_append (g_string_append_c (path, '/'), component->data->id);
  return g_string_free (path, FALSE);
}

DioTarget *dio_target_new (DioObject *object, DioPlace *place) {
  return g_memdup2 (&(DioTarget){ dio_object_ref (object), place }, sizeof (DioTarget));
}

static void free_target (gpointer data) {
  DioTarget *target = data;
  dio_object_unref (target->object);
  dio_place_free (target->place);
  g_free (target);
}

GPtrArray *dio_targets_new (void) {
  return g_ptr_array_new_with_free_func (free_target);
}

static DioRefKind describe (const DioProperty *property) {
  return (DioRefKind){ DIO_KIND_IS_LINK (property->kind) ? property->kind : DIO_KIND_STRING,
                       property->target,
                       .lenient = (property->flags & DIO_PROPERTY_DESCRIBED) != 0 };
}

DioRefKind dio_data_classify_ref (DioDocument *document, const DioData *owner, const DioRef *ref) {
  if (ref->property != NULL)
    return describe (ref->property);
  return (DioRefKind){ dio_inference_judge (document, owner->type_name, ref->path, ref->text), NULL,
                       TRUE };
}

DioRefKind dio_object_classify_ref (const DioObject *object, const DioRef *ref) {
  DioDocument *document = object->document;
  const char *inside = dio_property_path_inside ("Value", ref->path);
  DioPatch patch;
  if (inside == NULL || !dio_value_object_get_patch (object, &patch))
    return dio_data_classify_ref (document, object->data, ref);
  const DioValueKindInfo *info = dio_value_kind_find (object->data->type_name);
  if (info != NULL && !DIO_KIND_IS_LINK (info->kind))
    return (DioRefKind){ DIO_KIND_STRING };

  g_autofree char *name = dio_link_get_name (DIO_KIND_COMPONENT, patch.target);
  const DioObject *component = dio_document_find (document, name);
  g_autofree char *path = dio_property_path_join (patch.path, inside);
  g_autoptr (DioValue) value = component != NULL ? dio_object_read_own (component) : NULL;
  const DioShape root = dio_shape_of_object (value, component != NULL ? component->data : NULL);
  const DioShape shape = dio_shape_walk (&root, path);
  if (shape.property != NULL && (info == NULL || info->kind == shape.kind))
    return describe (shape.property);
  if (info != NULL)
    return (DioRefKind){ info->kind };
  const char *rest = NULL, *type_name = dio_value_find_owner (value, path, &rest);
  return (DioRefKind){ dio_inference_judge (document, type_name, rest, ref->text), NULL, TRUE };
}

DioSeverity dio_ref_get_severity (const DioRefKind *kind, const char *text) {
  return (kind->inferred || kind->lenient) && !g_str_has_prefix (text, DIO_REMOVED_PREFIX)
             ? DIO_SEVERITY_WARNING
             : DIO_SEVERITY_ERROR;
}
