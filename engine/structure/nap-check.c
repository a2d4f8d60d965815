/* What Diorama accepts, but NAP would refuse or ignore. */
#include "structure/nap-check-private.h"

#include "types/value-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define refused(problems, ...)                                                                     \
  dio_problems_add (problems, DIO_SEVERITY_ERROR, DIO_PROBLEM_NAP, __VA_ARGS__)
#define doubted(problems, ...)                                                                     \
  dio_problems_add (problems, DIO_SEVERITY_WARNING, DIO_PROBLEM_NAP, __VA_ARGS__)
#define unfinished(problems, ...)                                                                  \
  dio_problems_add (problems, DIO_SEVERITY_ERROR, DIO_PROBLEM_NAP_UNFINISHED, __VA_ARGS__)
#define unsure(problems, ...)                                                                      \
  dio_problems_add (problems, DIO_SEVERITY_WARNING, DIO_PROBLEM_NAP_UNFINISHED, __VA_ARGS__)

/* Whether it lies in a member that NAP never reads. */
static gboolean is_skipped (const DioObject *object) {
  for (; object->holder != NULL; object = object->holder) {
    const gboolean in_overrides = dio_property_path_contains (DIO_OVERRIDES_MEMBER, object->path);
    if (dio_property_path_contains (DIO_ORPHANS_MEMBER, object->path) ||
        (in_overrides && object->holder->role == DIO_ROLE_ENTITY))
      return TRUE;
  }
  return FALSE;
}

/* `shape` is the object, with its defaults, or a struct in it. */
static void check_members (GPtrArray *problems, const DioObject *object, const DioShape *shape,
                           const char *path) {
  const DioProperty *property = NULL;
  for (guint i = 0; (property = dio_shape_get_member (shape, i)) != NULL; i++) {
    const DioShape member = dio_shape_enter (shape, property->name, NULL);
    g_autofree char *inner = dio_property_path_append (path, property->name);
    g_autoptr (DioValue) initial = dio_property_new_value (property);
    const gboolean is_set = member.value != NULL && !dio_value_equal (member.value, initial);
    if (is_set && (property->flags & DIO_PROPERTY_NOT_NAP) != 0)
      doubted (problems, object, inner,
               object->role == DIO_ROLE_ENTITY && g_str_equal (inner, DIO_OVERRIDES_MEMBER)
                   ? _ ("NAP ignores overrides inside a template")
                   : _ ("NAP ignores this member"));
    else if (!is_set && (property->flags & DIO_PROPERTY_NAP_REQUIRED) != 0)
      unfinished (problems, object, inner, _ ("NAP requires this link to be set"));
    else if (member.kind == DIO_KIND_STRUCT)
      check_members (problems, object, &member, inner);
  }
}

static void check_properties (GPtrArray *problems, const DioObject *object) {
  g_autoptr (DioValue) value = dio_object_read_complete (object);
  const DioShape shape = dio_shape_of_object (value, object->data);
  check_members (problems, object, &shape, "");
}

static gboolean is_repeated_entry (DioDocument *document, const char *id) {
  guint count = 0;
  for (guint i = 0; i < document->scenes->len && count < 2; i++)
    dio_template_find_child (document->scenes->pdata[i], id, 0, &count);
  return count > 1;
}

static gboolean has_overridden_instance (const DioObject *component) {
  const DioObject *entity = dio_component_get_entity (component);
  g_autoptr (DioPlace) place = entity != NULL ? dio_template_get_first_place (entity, NULL) : NULL;
  g_autoptr (GArray) patches = dio_place_list_patches (place, component);
  return patches->len > 0 &&
         g_array_index (patches, DioPatch, patches->len - 1).holder->role == DIO_ROLE_ENTRY;
}

static void check_path (GPtrArray *problems, const DioObject *object, const DioRef *ref,
                        DioKind kind) {
  g_auto (GStrv) steps = g_strsplit (ref->text, "/", -1);
  const guint length = g_strv_length (steps);
  const DioObject *named = dio_document_find (object->document, steps[length - 1]);
  if (kind == DIO_KIND_ENTITY && named == NULL)
    refused (problems, object, ref->path,
             _ ("NAP refuses an entity link that ends in an index or in dots"));
  else if (length > 1 && *ref->text != '.')
    refused (problems, object, ref->path,
             _ ("NAP does not resolve absolute paths; pick the target again"));
  else if (length == 1 && kind == DIO_KIND_COMPONENT && named != NULL &&
           has_overridden_instance (named))
    refused (problems, object, ref->path,
             _ ("in NAP an ID alone does not find an overridden instance; pick the target again"));
  for (guint i = 1; i + 1 < length; i++)
    if (g_str_equal (steps[i - 1], "..") && dio_step_take_index (steps[i]) != DIO_END &&
        is_repeated_entry (object->document, steps[i]))
      unsure (problems, object, ref->path,
              _ ("in NAP, an index among the scene’s entries of “%s” is not reliable"), steps[i]);
}

static void check_patch (GPtrArray *problems, const DioObject *object, const DioPatch *patch) {
  g_autoptr (DioPlace) place = NULL;
  const DioObject *component = dio_holder_resolve (patch->holder, patch->target, &place, NULL);
  if (component == NULL)
    return;
  g_autoptr (DioValue) value = dio_object_read_complete (component);
  const DioShape root = dio_shape_of_object (value, component->data);
  const DioShape shape = dio_shape_walk (&root, patch->path);
  const DioValueKindInfo *info = dio_value_kind_find (object->data->type_name);
  g_autofree char *first = g_strndup (patch->path, strcspn (patch->path, "/"));
  const DioProperty *outermost = dio_shape_walk (&root, first).property;
  if (outermost != NULL && (outermost->flags & DIO_PROPERTY_NOT_NAP) != 0)
    refused (problems, object, "", _ ("NAP has no property “%s” to override"), first);
  else if (info == NULL)
    refused (problems, object, "Type",
             _ ("NAP has no kind of override for “%s”, and refuses the type “%s”"), patch->path,
             object->data->type_name);
  else if (shape.in_embedded)
    refused (problems, object, "",
             _ ("NAP cannot override “%s”, which is inside an embedded object"), patch->path);
  else if (shape.property != NULL && g_str_equal (info->id_word, "double"))
    refused (problems, object, "Type", _ ("“%s” is a float, and NAP refuses a double for it"),
             patch->path);
  else if (g_str_equal (info->id_word, "vec4"))
    refused (problems, object, "Type", _ ("NAP has not registered “%s”"), info->type_name);
  else if (DIO_KIND_IS_LINK (info->kind) &&
           g_strcmp0 (dio_value_get_string (patch->value), "") == 0)
    refused (problems, object, "Value", _ ("NAP refuses an override that empties a link"));
  else if (shape.property == NULL)
    unsure (
        problems, object, "Type",
        _ ("the kind of the override of “%s” is guessed from the JSON, since “%s” is not described "
           "here; NAP refuses it unless it is exactly right"),
        patch->path, component->data->type_name);
}

void dio_object_check_nap (const DioObject *object, GPtrArray *problems) {
  if (is_skipped (object))
    return;
  DioPatch patch;
  if (dio_value_object_get_patch (object, &patch))
    check_patch (problems, object, &patch);
  else if (g_str_has_prefix (object->data->type_name, "dio::"))
    refused (problems, object, "Type", _ ("NAP does not know the type “%s”, and refuses the file"),
             object->data->type_name);
  else
    check_properties (problems, object);
  for (guint i = 0; i < object->data->n_refs; i++) {
    const DioRef *ref = &object->data->refs[i];
    const DioKind kind = dio_object_classify_ref (object, ref).kind;
    const DioObject *named =
        kind == DIO_KIND_RESOURCE ? dio_document_find (object->document, ref->text) : NULL;
    if (kind > DIO_KIND_RESOURCE && !g_str_has_prefix (ref->text, DIO_REMOVED_PREFIX))
      check_path (problems, object, ref, kind);
    else if (kind == DIO_KIND_RESOURCE && named == NULL && ref->property == NULL)
      unsure (problems, object, ref->path,
              _ ("if this is a pointer, NAP refuses it: no object is called “%s”"), ref->text);
  }
}

GPtrArray *dio_document_list_nap_problems (DioDocument *document) {
  GPtrArray *problems = dio_problems_new ();
  g_autoptr (GPtrArray) objects = dio_document_list_objects (document);
  for (guint i = 0; i < objects->len; i++)
    dio_object_check_nap (objects->pdata[i], problems);
  dio_document_check_text (document, DIO_SEVERITY_ERROR, problems);
  if (document->encoding != DIO_ENCODING_UTF8)
    refused (problems, NULL, "", _ ("NAP reads only UTF-8, and this file is UTF-16"));
  else if (document->has_bom)
    doubted (problems, NULL, "",
             _ ("NAP may refuse the byte order mark that this file starts with"));
  dio_problems_locate (problems, document);
  return problems;
}
