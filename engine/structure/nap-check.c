/* Reads each object again with the types that NAP has, and reports what does not fit. */
#include "structure/nap-check-private.h"

#include "document/document-internal.h"
#include "document/text-private.h"
#include "project/project-private.h"
#include "types/type-private.h"

#include <glib/gi18n-lib.h>

static const DioNapFiles *files;

void dio_nap_set_files (const DioNapFiles *given) {
  files = given;
}

const DioNapFiles *dio_nap_get_files (void) {
  return files;
}

static const DioTypeSet *get_nap_types (const DioDocument *document) {
  return dio_type_set_get_nap (dio_document_get_types (document));
}

const DioType *dio_object_get_nap_type (const DioObject *object) {
  return object != NULL
             ? dio_type_set_find (get_nap_types (object->document), object->data->type_name)
             : NULL;
}

const DioValue *dio_object_get_nap_fact (const DioObject *object, const char *key) {
  const DioType *type = dio_object_get_nap_type (object);
  return type != NULL ? dio_value_get_member (dio_type_get_definition (type), key) : NULL;
}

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

/* Whether all source that could register a type for the document has been read. */
static gboolean knows_all_types (const DioDocument *document) {
  const DioProject *project = dio_document_get_project (document);
  return project != NULL && *dio_project_get_missing_modules (project) == NULL &&
         *dio_type_sources_get_warnings (dio_document_get_type_sources (document)) == NULL;
}

/* Where NAP may have it after all, the usual warning about unknown types says enough. */
static void check_undefined_type (const DioNapCheck *check) {
  const DioData *data = check->object->data;
  const gboolean is_sure = knows_all_types (check->object->document);
  if (g_str_has_prefix (data->type_name, "dio::") || (is_sure && data->type != NULL))
    dio_nap_refused (check, "Type", _ ("NAP does not know the type “%s”, and refuses the file"),
                     data->type_name);
  else if (is_sure && *data->type_name != '\0')
    dio_nap_add (check, ERROR, DIO_PROBLEM_UNKNOWN_TYPE, "Type",
                 _ ("neither NAP nor the project’s modules have a type “%s”"), data->type_name);
  else if (data->type != NULL)
    dio_nap_unsure (check, "Type",
                    _ ("“%s” is none of NAP’s own types, so the application must have it"),
                    data->type_name);
}

static void check_module (const DioNapCheck *check) {
  const DioProject *project = dio_document_get_project (check->object->document);
  const char *module = dio_type_get_module (check->type);
  const DioModuleUse use =
      project != NULL ? dio_project_uses_module (project, module) : DIO_MODULE_REQUIRED;
  if (use == DIO_MODULE_REQUIRED)
    return;
  DioProblem *problem =
      use == DIO_MODULE_NOT_REQUIRED
          ? dio_nap_unfinished (
                check, "Type", _ ("“%s” is in the module “%s”, which the project does not require"),
                check->type->name, module)
          : dio_nap_unsure (check, "Type",
                            _ ("“%s” is in the module “%s”, which the project does not require, "
                               "unless it does through a module that is not at hand"),
                            check->type->name, module);
  problem->module = g_intern_string (module);
}

static void check_type (const DioNapCheck *check) {
  if (check->type == NULL)
    check_undefined_type (check);
  else if ((check->type->flags & DIO_TYPE_ABSTRACT) != 0 &&
           dio_object_get_nap_fact (check->object, "Creatable") == NULL)
    dio_nap_refused (check, "Type", _ ("“%s” is only a base, of which NAP makes no object"),
                     check->type->name);
  else
    check_module (check);
}

/* A group's items are not part of its value, so each asks whether it fits. */
static void check_group (const DioNapCheck *check) {
  const DioObject *object = check->object, *group = dio_object_get_owner (object);
  if (object->holder != NULL || group == NULL || group->role != DIO_ROLE_GROUP)
    return;
  const DioType *type = dio_object_get_nap_type (group);
  guint n_lists = 0;
  const DioProperty *const *lists = type != NULL ? dio_type_get_properties (type, &n_lists) : NULL;
  const char *name = object->node->parent->lists[object->node->list].key;
  for (guint i = 0; i < n_lists; i++)
    if (g_str_equal (lists[i]->name, name) && !dio_type_may_be_a (check->type, lists[i]->target))
      dio_nap_refused (check, "Type", _ ("in NAP, “%s” of a %s takes only a %s"), name, type->name,
                       lists[i]->target);
}

static gboolean is_service_config (const DioDocument *document) {
  const DioProject *project = dio_document_get_project (document);
  const char *path = dio_document_get_path (document);
  if (project == NULL || project->service_config == NULL || path == NULL)
    return FALSE;
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  return g_str_equal (absolute, project->service_config);
}

static void check_service (const DioNapCheck *check) {
  if (check->object->holder == NULL &&
      !dio_type_may_be_a (check->type, "nap::ServiceConfiguration") &&
      is_service_config (check->object->document))
    dio_nap_refused (check, "Type",
                     _ ("a service configuration holds only the settings of services, and NAP does "
                        "not start with a %s in it"),
                     check->object->data->type_name);
}

/* What C adds to NAP's type. `shape` is the object, or a struct in it. */
static void check_additions (const DioNapCheck *check, const DioShape *shape, const char *path) {
  const DioProperty *property = NULL;
  for (guint i = 0; (property = dio_shape_get_member (shape, i)) != NULL; i++) {
    if ((property->flags & (DIO_PROPERTY_NOT_NAP | DIO_PROPERTY_NAP_REQUIRED)) == 0 &&
        property->kind != DIO_KIND_STRUCT)
      continue;
    const DioShape member = dio_shape_enter (shape, property->name, NULL);
    g_autofree char *inner = dio_property_path_append (path, property->name);
    g_autoptr (DioValue) initial = dio_property_new_value (property);
    const gboolean is_set = member.value != NULL && !dio_value_equal (member.value, initial);
    /* An override that lost its target is work to finish, like a broken link. */
    if (is_set && g_str_equal (inner, DIO_ORPHANS_MEMBER))
      dio_nap_unsure (check, inner, _ ("NAP ignores this member"));
    else if (is_set && (property->flags & DIO_PROPERTY_NOT_NAP) != 0)
      dio_nap_ignored (check, inner,
                       check->object->role == DIO_ROLE_ENTITY &&
                               g_str_equal (inner, DIO_OVERRIDES_MEMBER)
                           ? _ ("NAP ignores overrides inside a template")
                           : _ ("NAP ignores this member"));
    else if (!is_set && check->type == NULL && (property->flags & DIO_PROPERTY_NAP_REQUIRED) != 0)
      dio_nap_unfinished (check, inner, _ ("NAP requires this link to be set"));
    else if (member.kind == DIO_KIND_STRUCT)
      check_additions (check, &member, inner);
  }
}

void dio_nap_check_faults (const DioNapCheck *check, const DioData *data) {
  for (guint i = 0; i < data->n_faults; i++) {
    const DioFault *fault = &data->faults[i];
    if (fault->kind == DIO_FAULT_WRONG)
      dio_nap_refused (check, fault->path, _ ("%s, so NAP refuses the file"), fault->message);
    else if (fault->kind == DIO_FAULT_INCOMPLETE)
      dio_nap_unfinished (check, fault->path, _ ("%s, so NAP refuses the file"), fault->message);
  }
}

static void check_links (const DioNapCheck *check, const DioData *data) {
  const DioObject *object = check->object;
  for (guint i = 0; i < data->n_references; i++) {
    const DioReference *reference = &data->references[i];
    /* NAP ignores a member that the definition lacks, unless that is incomplete. */
    if (reference->property == NULL
            ? !dio_type_has_unknown_members (check->type)
            : dio_property_path_contains (DIO_ORPHANS_MEMBER, reference->path))
      continue;
    const DioReferenceKind kind = dio_data_classify_reference (object->document, data, reference);
    if (!DIO_KIND_IS_LINK (kind.kind))
      continue;
    g_autofree char *name = dio_link_get_name (kind.kind, reference->text);
    if (!kind.inferred || dio_document_find (object->document, name) != NULL)
      dio_nap_check_link (check, reference->path, kind.kind, kind.target_type, reference->text);
    else
      dio_nap_unsure (check, reference->path,
                      _ ("if this is a pointer, NAP refuses it: no object is called “%s”"), name);
  }
}

static void check_siblings (const DioNapCheck *check) {
  const DioObject *entity = check->object;
  for (guint i = 0; i < dio_template_count_own_components (entity); i++) {
    const DioObject *component = entity->embedded[i];
    DIO_VALUE_FOREACH (needed, dio_object_get_nap_fact (component, "Requires"))
      if (cJSON_IsString (needed) && !dio_template_may_have_component (entity, needed->valuestring))
        dio_nap_unfinished (check, component->path,
                            _ ("in NAP, “%s” needs a %s on the same entity"), component->data->id,
                            needed->valuestring);
  }
}

static void check_attribute_lists (const DioNapCheck *check) {
  for (guint i = 0; i < dio_holder_get_sets (check->object, FALSE)->length; i++) {
    if (dio_holder_get_set (check->object, FALSE, i)->attributes.length > 0)
      continue;
    g_autofree char *path = g_strdup_printf (DIO_OVERRIDES_MEMBER "/%u/TargetAttributes", i);
    if (dio_object_locate (check->object, path).n_missing > 0)
      dio_nap_unfinished (check, path, _ ("%s, so NAP refuses the file"),
                          _ ("this required member is missing"));
  }
}

static void check_properties (DioNapCheck *check) {
  const DioObject *object = check->object;
  /* Entities, scenes and groups may be large, and C describes them as NAP has them. */
  const gboolean is_frame = object->role > DIO_ROLE_COMPONENT;
  g_autoptr (DioValue) value = dio_object_read_own (object);
  g_autoptr (DioData) data = check->type != NULL && !is_frame
                                 ? dio_data_decode (check->types, value, NULL)
                                 : dio_data_ref (object->data);
  const DioShape shape = dio_shape_of_object (value, object->data);
  check->value = value;
  check_additions (check, &shape, "");
  dio_nap_check_faults (check, data);
  check_links (check, data);
  if (check->type != NULL && !is_frame)
    dio_nap_check_values (check);
  else if (object->role == DIO_ROLE_ENTITY)
    check_siblings (check);
  else if (object->role == DIO_ROLE_ENTRY)
    check_attribute_lists (check);
  check->value = NULL;
}

static void check_object (const DioObject *object, gboolean is_thorough, GPtrArray *problems) {
  DioNapCheck check = { problems, object, get_nap_types (object->document),
                        dio_object_get_nap_type (object), .is_thorough = is_thorough };
  DioPatch patch;
  if (is_skipped (object))
    return;
  if (dio_value_object_get_patch (object, &patch)) {
    dio_nap_check_override (&check, &patch);
    return;
  }
  if (object->role != DIO_ROLE_ENTRY)
    check_type (&check);
  if (g_str_has_prefix (object->data->type_name, "dio::") && object->role != DIO_ROLE_ENTRY)
    return;
  check_group (&check);
  check_service (&check);
  check_properties (&check);
}

void dio_object_check_nap (const DioObject *object, GPtrArray *problems) {
  check_object (object, FALSE, problems);
}

void dio_problems_keep_first_of_modules (GPtrArray *problems) {
  g_autoptr (GHashTable) told = g_hash_table_new (NULL, NULL);
  gsize length = 0;
  g_autofree DioProblem **all = (DioProblem **) g_ptr_array_steal (problems, &length);
  for (gsize i = 0; i < length; i++)
    if (all[i]->module == NULL || g_hash_table_add (told, (gpointer) all[i]->module))
      g_ptr_array_add (problems, all[i]);
    else
      dio_problem_free (all[i]);
}

void dio_nap_check_encoding (const DioDocument *document, GPtrArray *problems) {
  if (document->encoding != DIO_ENCODING_UTF8)
    dio_problems_add (problems, DIO_SEVERITY_ERROR, DIO_PROBLEM_NAP, NULL, "",
                      _ ("NAP reads only UTF-8, and this file is UTF-16"));
  else if (document->has_bom)
    dio_problems_add (problems, DIO_SEVERITY_WARNING, DIO_PROBLEM_NAP, NULL, "",
                      _ ("NAP may refuse the byte order mark that this file starts with"));
}

static void check_repeated_services (const GPtrArray *objects, GPtrArray *problems) {
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  DIO_POINTER_FOREACH (const DioObject, object, objects) {
    const DioNapCheck check = { problems, object, .is_thorough = TRUE };
    if (object->holder == NULL && !g_hash_table_add (seen, (gpointer) object->data->type_name))
      dio_nap_refused (&check, "Type", _ ("NAP does not start with a second %s"),
                       object->data->type_name);
  }
}

GPtrArray *dio_document_list_nap_problems (DioDocument *document) {
  GPtrArray *problems = dio_problems_new ();
  g_autoptr (GPtrArray) objects = dio_document_list_objects (document);
  for (guint i = 0; i < objects->len; i++)
    check_object (objects->pdata[i], TRUE, problems);
  if (is_service_config (document))
    check_repeated_services (objects, problems);
  dio_document_check_text (document, DIO_SEVERITY_ERROR, problems);
  dio_nap_check_encoding (document, problems);
  dio_problems_locate (problems, document);
  dio_problems_keep_first_of_modules (problems);
  return problems;
}

/* A missing member has the place of its holder, so its name is part of the key. */
static char *name_place (const DioProblem *problem) {
  const char *slash = strrchr (problem->property, '/');
  return g_strdup_printf ("%u %u %s", problem->line, problem->column,
                          problem->object == NULL ? problem->cause
                          : slash != NULL         ? slash + 1
                                                  : problem->property);
}

gboolean dio_nap_problem_is_always_told (const DioProblem *problem) {
  return problem->kind == DIO_PROBLEM_NAP ||
         (problem->kind != DIO_PROBLEM_UNKNOWN_TYPE && problem->severity == DIO_SEVERITY_ERROR);
}

void dio_problems_add_nap (GPtrArray *problems, DioDocument *document, gboolean as_warnings) {
  g_autoptr (GHashTable) places = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  gsize length = 0;
  g_autofree DioProblem **earlier = (DioProblem **) g_ptr_array_steal (problems, &length);
  for (gsize i = 0; i < length; i++) {
    const DioProblemKind kind = earlier[i]->kind;
    if (kind == DIO_PROBLEM_NAP || kind == DIO_PROBLEM_NAP_UNFINISHED) {
      dio_problem_free (earlier[i]);
      continue;
    }
    g_hash_table_insert (places, name_place (earlier[i]), GUINT_TO_POINTER (problems->len + 1));
    g_ptr_array_add (problems, earlier[i]);
  }
  g_autoptr (GPtrArray) found = dio_document_list_nap_problems (document);
  for (guint i = 0; i < found->len; i++) {
    g_autoptr (DioProblem) problem = dio_problem_copy (found->pdata[i]);
    if (as_warnings && !dio_nap_problem_is_always_told (problem))
      continue;
    if (as_warnings)
      problem->severity = DIO_SEVERITY_WARNING;
    g_autofree char *place = name_place (problem);
    const guint number = GPOINTER_TO_UINT (g_hash_table_lookup (places, place));
    DioProblem *known = number > 0 ? problems->pdata[number - 1] : NULL;
    if (known == NULL) {
      g_ptr_array_add (problems, g_steal_pointer (&problem));
    } else if (known->severity < problem->severity) {
      problems->pdata[number - 1] = g_steal_pointer (&problem);
      dio_problem_free (known);
      g_hash_table_remove (places, place);
    }
  }
}
