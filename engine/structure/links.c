/* Reading and writing link paths. */
#include "structure/links-internal.h"
#include "structure/overrides.h"
#include "structure/references-private.h"
#include "types/value-private.h"

#include <glib/gi18n-lib.h>

char *dio_link_get_name (DioKind kind, const char *text) {
  if (kind == DIO_KIND_RESOURCE)
    return g_strdup (text);
  g_autoptr (DioInstancePath) path = dio_instance_path_parse (text, kind != DIO_KIND_ENTITY);
  return g_strdup (dio_instance_path_get_last (path)->id);
}

gboolean dio_link_names (DioKind kind, const char *text, const char *id) {
  if (kind == DIO_KIND_RESOURCE)
    return g_str_equal (text, id);
  g_autoptr (DioInstancePath) path = dio_instance_path_parse (text, kind != DIO_KIND_ENTITY);
  for (guint i = 0; i < path->length; i++)
    if (g_str_equal (path->steps[i].id, id))
      return TRUE;
  return FALSE;
}

gboolean dio_link_wants_component (const DioDocument *document, const char *target_type) {
  if (target_type == NULL)
    return FALSE;
  const DioType *type = dio_document_find_type (document, target_type);
  return type != NULL ? type->role == DIO_ROLE_COMPONENT
                      : g_str_has_suffix (target_type, "Component");
}

gboolean dio_link_accepts (DioKind kind, const char *target_type, const DioObject *object) {
  const DioRole role = object->role;
  const DioType *type = object->data->type;
  if (kind == DIO_KIND_ENTITY ||
      (kind == DIO_KIND_RESOURCE && g_strcmp0 (target_type, DIO_ENTITY_TYPE) == 0))
    return role == DIO_ROLE_ENTITY;
  const gboolean wants_component =
      kind == DIO_KIND_COMPONENT ||
      (object->document != NULL && dio_link_wants_component (object->document, target_type));
  if ((role == DIO_ROLE_COMPONENT) != wants_component || role == DIO_ROLE_ENTRY ||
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

/* For an entity that the scene does not list: the first that is made in it, or NULL. */
static DioPlace *find_made (const DioObject *entity, const DioObject *scene) {
  g_autoptr (GPtrArray) places = dio_places_new ();
  dio_template_append_hosted_places (entity, places);
  for (guint i = 0; i < places->len; i++) {
    DioPlace *place = places->pdata[i];
    if (dio_place_get_top (place)->root != scene)
      continue;
    for (DioPlace *level = place; level->host != NULL; level = level->host)
      level->which = DIO_WHICH_ONLY;
    return g_steal_pointer (&places->pdata[i]);
  }
  return NULL;
}

/* From a hosted place, it is the one instance in what is made with it, or else in its host. */
static DioObject *resolve_bare (const DioPlace *from, DioKind kind, const char *text,
                                DioPlace **place, GError **error) {
  DioObject *object = find_named (from->root->document, kind, text, error);
  if (object == NULL)
    return NULL;
  const DioObject *entity =
      kind != DIO_KIND_COMPONENT || dio_component_get_entity (object) != NULL ? object : NULL;
  const DioPlace *scope = from;
  guint64 count = 0;
  while (entity != NULL && (count = dio_template_count_places (entity, scope->root)) == 0 &&
         scope->host != NULL)
    scope = scope->host;
  if (count == 1) {
    g_autoptr (DioPlace) start = dio_place_new_ancestor (scope, 0);
    g_autoptr (DioPlace) inner = dio_template_get_first_place (entity, scope->root);
    *place = dio_place_join (start, inner, 0);
  } else if (count == 0 && entity != NULL && from->host != NULL) {
    *place = find_made (entity, scope->root);
  }
  if (*place != NULL)
    return kind == DIO_KIND_ENTITY ? dio_place_get_object (*place) : object;
  return dio_fail_null (error, DIO_ERROR_NOT_FOUND,
                        count == 0
                            ? _ ("“%s” has no instance in the scene")
                            : _ ("“%s” has several instances, so its ID alone cannot name one"),
                        text);
}

static DioObject *resolve_path (const DioPlace *from, DioKind kind, const char *text,
                                DioPlace **place, GError **error) {
  g_autoptr (DioInstancePath) path = dio_instance_path_parse (text, kind == DIO_KIND_COMPONENT);
  if (path->form == DIO_PATH_BARE)
    return resolve_bare (from, kind, text, place, error);
  g_autoptr (DioPlace) at = path->form == DIO_PATH_RELATIVE
                                ? dio_place_copy (from)
                                : dio_place_new (dio_place_get_top (from)->root);
  if (path->form == DIO_PATH_ABSOLUTE && at->root->role != DIO_ROLE_SCENE)
    return dio_fail_null (error, DIO_ERROR_NOT_FOUND, _ ("“%s” leads out of “%s”"), text,
                          at->root->data->id);
  DioObject *object = dio_place_walk (at, path, from->host != NULL, error);
  if (object != NULL && object->role == DIO_ROLE_SCENE)
    return dio_fail_null (error, DIO_ERROR_NOT_FOUND,
                          _ ("“%s” leads to the scene, not to an entity"), text);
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

static gboolean leads_out (const DioPlace *from, DioKind kind, const char *text) {
  if (from->root->role == DIO_ROLE_SCENE || from->host != NULL || kind == DIO_KIND_RESOURCE)
    return FALSE;
  g_autoptr (DioInstancePath) path = dio_instance_path_parse (text, kind == DIO_KIND_COMPONENT);
  if (path->form == DIO_PATH_ABSOLUTE)
    return TRUE;
  if (path->form == DIO_PATH_BARE) {
    const DioObject *object = find_named (from->root->document, kind, text, NULL);
    return object != NULL && dio_template_count_places (object, from->root) == 0;
  }
  guint depth = from->depth;
  for (guint i = 0; i < path->length; i++) {
    if (path->steps[i].kind == DIO_PATH_STEP_UP && depth-- == 0)
      return TRUE;
    depth += path->steps[i].kind == DIO_PATH_STEP_CHILD;
  }
  return FALSE;
}

DioPlace *dio_link_find_origin (const DioPlace *from, const DioObject *component,
                                const char *property, DioKind kind, const char *text) {
  if (from == NULL || !leads_out (from, kind, text))
    return dio_place_copy (from);
  g_autoptr (DioPlace) first = dio_template_get_first_place (from->root, NULL);
  if (first == NULL || first->root->role != DIO_ROLE_SCENE)
    return NULL;
  g_autoptr (DioPlace) real = dio_place_join (first, from, 0);
  if (!dio_place_has (real, component))
    return NULL;
  g_autoptr (DioValue) value = dio_object_read_effective (component, real);
  const DioValue *link = dio_value_lookup (value, property);
  return link != NULL && g_strcmp0 (dio_value_get_string (link), text) == 0
             ? g_steal_pointer (&real)
             : NULL;
}

/* `place` itself or the nearest of its hosts that starts where `other` does; or NULL. */
static const DioPlace *find_start (const DioPlace *place, const DioPlace *other) {
  while (place != NULL && !dio_places_share_start (place, other))
    place = place->host;
  return place;
}

char *dio_link_spell (const DioPlace *from, const DioPlace *to, const DioObject *component,
                      gboolean by_dots) {
  /* Out of what was made at run time, as far as need be. */
  guint n_up = 0;
  for (; from->host != NULL && find_start (to, from) == NULL; from = from->host)
    n_up += from->depth + 1;
  const DioPlace *met = find_start (to, from);
  met = met != NULL ? met : dio_place_get_top (to);
  guint shared = dio_place_count_shared_levels (from, met);
  if (component == NULL && !by_dots && met == to && shared == to->depth && shared > 0) {
    guint count = 0;
    dio_template_get_ordinal (dio_place_get_object_at (to, shared - 1), to->positions[shared - 1],
                              &count);
    /* With an index NAP could not read it either, and dots serve every instance. */
    shared -= count == 1;
  }
  n_up += from->depth - shared;
  GString *path = g_string_new (n_up == 0 ? "." : "..");
  for (; n_up > 1; n_up--)
    g_string_append (path, "/..");
  dio_place_write_way (to, met, shared, path);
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

static DioReferenceKind describe (const DioProperty *property) {
  const DioKind text =
      (property->flags & DIO_PROPERTY_ID) != 0 ? DIO_KIND_RESOURCE : DIO_KIND_STRING;
  return (DioReferenceKind){ DIO_KIND_IS_LINK (property->kind) ? property->kind : text,
                             property->target,
                             .lenient = (property->flags & DIO_PROPERTY_DESCRIBED) != 0,
                             .property = property };
}

static DioReferenceKind infer (DioDocument *document, const char *type_name, const char *path,
                               const char *text) {
  const DioKind correction = dio_document_get_correction (document, type_name, path);
  return (DioReferenceKind){ dio_inference_judge (document, type_name, path, text), NULL, TRUE,
                             .corrected = correction != DIO_KIND_ANY };
}

DioReferenceKind dio_data_classify_reference (DioDocument *document, const DioData *owner,
                                              const DioReference *reference) {
  return reference->property != NULL
             ? describe (reference->property)
             : infer (document, owner->type_name, reference->path, reference->text);
}

DioReferenceKind dio_object_classify_reference (const DioObject *object,
                                                const DioReference *reference) {
  DioDocument *document = object->document;
  const char *inside = dio_property_path_inside ("Value", reference->path);
  DioPatch patch;
  if (inside == NULL || !dio_value_object_get_patch (object, &patch))
    return dio_data_classify_reference (document, object->data, reference);
  const DioValueKindInfo *info = dio_value_kind_find (object->data->type_name);
  if (info != NULL && !DIO_KIND_IS_LINK (info->kind) && info->kind != DIO_KIND_STRING)
    return (DioReferenceKind){ DIO_KIND_STRING };

  g_autofree char *name = dio_link_get_name (DIO_KIND_COMPONENT, patch.target);
  const DioObject *component = dio_document_find (document, name);
  g_autofree char *path = dio_property_path_join (patch.path, inside);
  g_autoptr (DioValue) value = component != NULL ? dio_object_read_own (component) : NULL;
  const DioShape root = dio_shape_of_object (value, component != NULL ? component->data : NULL);
  const DioShape shape = dio_shape_walk (&root, path);
  if (shape.property != NULL && (info == NULL || info->kind == shape.kind))
    return describe (shape.property);
  if (info != NULL)
    return (DioReferenceKind){ info->kind };
  const char *rest = NULL, *type_name = dio_value_find_owner (value, path, &rest);
  return infer (document, type_name, rest, reference->text);
}

gboolean dio_object_reference_is_guess (const DioObject *object, const DioReference *reference) {
  const DioReferenceKind kind = dio_object_classify_reference (object, reference);
  if (!kind.inferred || kind.corrected)
    return FALSE;
  g_autoptr (DioInstancePath) path = dio_instance_path_parse (reference->text, FALSE);
  return !DIO_KIND_IS_LINK (kind.kind) || path->form != DIO_PATH_RELATIVE;
}

DioSeverity dio_reference_get_severity (const DioReferenceKind *kind, const char *text) {
  const gboolean is_guess =
      (kind->inferred || kind->lenient) && !g_str_has_prefix (text, DIO_REMOVED_PREFIX);
  return is_guess || dio_reference_kind_is_text (kind) ? DIO_SEVERITY_WARNING : DIO_SEVERITY_ERROR;
}
