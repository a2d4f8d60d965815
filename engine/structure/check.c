/* Finds a document's problems. Only objects that may have changed theirs are checked again. */
#include "document/borrowed-private.h"
#include "structure/conflicts-private.h"
#include "structure/structure-private.h"
#include "types/value-private.h"

#include <glib/gi18n-lib.h>

#define add_error(problems, ...) dio_problems_add (problems, DIO_SEVERITY_ERROR, __VA_ARGS__)
#define add_warning(problems, ...) dio_problems_add (problems, DIO_SEVERITY_WARNING, __VA_ARGS__)

typedef struct {
  GPtrArray *problems;
  GHashTable *values; /* Components with their defaults, read once for all overrides of each. */
} Checker;

static gboolean lies_in_value (const DioObject *object) {
  while (object != NULL && object->role != DIO_ROLE_VALUE)
    object = object->holder;
  return object != NULL;
}

void dio_structure_doubt (DioStructure *structure, DioObject *object) {
  DioFacts *facts = dio_structure_get_facts (structure, object);
  if (facts->unchecked)
    return;
  facts->unchecked = TRUE;
  g_ptr_array_add (structure->unchecked, dio_object_ref (object));
  /* The links of a value, and of what it embeds, are judged by what its holder targets. */
  if (!dio_object_is_alive (object) || object->data->n_embedded == 0)
    return;
  const gboolean is_value = lies_in_value (object);
  for (guint i = 0; (is_value || dio_object_is_holder (object)) && i < object->data->n_embedded;
       i++)
    if (is_value || object->embedded[i]->role == DIO_ROLE_VALUE)
      dio_structure_doubt (structure, object->embedded[i]);
}

static gboolean is_orphaned (const DioObject *object) {
  for (; object->holder != NULL; object = object->holder)
    if (dio_property_path_contains (DIO_ORPHANS_MEMBER, object->path))
      return TRUE;
  return FALSE;
}

static void check_identity (Checker *self, const DioObject *object) {
  const DioData *data = object->data;
  const DioObject *owner = dio_object_get_owner (object);
  if (*data->id == '\0' && owner == NULL && *data->type_name != '\0')
    add_error (self->problems, DIO_PROBLEM_OTHER, object, "",
               _ ("a top-level object needs an “mID”"));
  const DioObject *first = *data->id != '\0' && object->document->n_twins > 0
                               ? dio_document_find (object->document, data->id)
                               : object;
  if (first != object)
    add_error (self->problems, DIO_PROBLEM_OTHER, object, "mID",
               _ ("duplicate ID: an earlier %s is called “%s” too"), first->data->type_name,
               data->id);
  const gboolean in_paths = object->role == DIO_ROLE_ENTITY || object->role == DIO_ROLE_COMPONENT;
  if (in_paths && strpbrk (data->id, object->role == DIO_ROLE_ENTITY ? "/:" : "/") != NULL)
    add_warning (self->problems, DIO_PROBLEM_OTHER, object, "mID",
                 _ ("a “/” in this ID, or a “:” in an entity’s, breaks paths"));
  if (object->role == DIO_ROLE_COMPONENT && dio_component_get_entity (object) == NULL &&
      object->holder == NULL)
    add_warning (self->problems, DIO_PROBLEM_OTHER, object, "",
                 _ ("a component outside an entity is never instantiated"));
  if (object->role == DIO_ROLE_SCENE && object->holder != NULL)
    add_warning (self->problems, DIO_PROBLEM_OTHER, object, "",
                 _ ("a scene is instantiated only at the top level or in a group"));
}

static void check_links (Checker *self, const DioObject *object) {
  for (guint i = 0; i < object->data->n_references; i++) {
    const DioReference *reference = &object->data->references[i];
    const DioReferenceKind kind = dio_object_classify_reference (object, reference);
    g_autoptr (GError) error = NULL;
    /* A library's link may lead to what only its own scene has, and each instance here may have
     * another instead. The scene tells. */
    if (DIO_KIND_IS_LINK (kind.kind) &&
        (kind.kind == DIO_KIND_RESOURCE || !dio_object_is_borrowed (object)))
      dio_link_resolve_fitting (object->document, NULL, kind.kind, kind.target_type,
                                reference->text, NULL, &error);
    DioPatch patch;
    if (error != NULL && dio_value_object_get_patch (object, &patch))
      g_prefix_error (&error, _ ("in the override of “%s” on “%s”, "), patch.path, patch.target);
    if (error != NULL && !is_orphaned (object))
      dio_problems_add (self->problems, dio_reference_get_severity (&kind, reference->text),
                        DIO_PROBLEM_BROKEN_LINK, object, reference->path, "%s", error->message);
  }
}

static void check_siblings (Checker *self, const DioObject *entity) {
  const guint length = dio_template_get_n_components (entity);
  const char *present = NULL; /* Of very many components, most need the same. */
  for (guint i = 0; i < length; i++) {
    DioObject *component = dio_template_get_component (entity, i);
    const DioType *type = component->data->type;
    for (const char *const *name = type != NULL ? type->requires : NULL; name && *name; name++) {
      if (g_strcmp0 (present, *name) == 0 || dio_template_find_component (entity, *name) != NULL) {
        present = *name;
        continue;
      }
      if (component->holder != entity) {
        /* Otherwise the base has the same problem. */
        if (dio_template_find_component (dio_template_get_base (entity), *name) != NULL)
          add_error (self->problems, DIO_PROBLEM_OTHER, entity, DIO_DROPPED_MEMBER,
                     _ ("a %s needs the %s that is dropped here"), component->data->type_name,
                     *name);
        continue;
      }
      /* An application's own type may derive from the one that is needed, but none does from the
       * transform. */
      const gboolean may_be_there = !g_str_equal (*name, DIO_TRANSFORM_TYPE) &&
                                    dio_template_may_have_component (entity, *name);
      dio_problems_add (self->problems, may_be_there ? DIO_SEVERITY_WARNING : DIO_SEVERITY_ERROR,
                        DIO_PROBLEM_OTHER, component, "", _ ("it needs a %s on the same entity"),
                        *name);
    }
  }
}

gboolean dio_value_kind_fits (const DioValueKindInfo *info, const DioShape *shape) {
  const DioKind kind = shape->kind == DIO_KIND_FILE ? DIO_KIND_STRING : shape->kind;
  return !shape->is_array && info->kind == kind &&
         (info->length == 0 || info->length == shape->property->length);
}

static gboolean value_fits_kind (const DioValue *value, DioKind kind) {
  const DioValueKind needed = kind == DIO_KIND_BOOL                            ? DIO_VALUE_BOOL
                              : kind == DIO_KIND_INT || kind == DIO_KIND_FLOAT ? DIO_VALUE_NUMBER
                              : kind == DIO_KIND_VECTOR || kind == DIO_KIND_IVECTOR
                                  ? DIO_VALUE_STRUCT
                                  : DIO_VALUE_STRING;
  return dio_value_get_kind (value) == needed;
}

gboolean dio_shape_can_reach (const DioShape *root, const char *path) {
  g_auto (GStrv) keys = dio_property_path_split (path);
  DioShape shape = *root;
  for (guint i = 0; keys[i] != NULL; i++) {
    const DioShape inner = dio_shape_enter (&shape, keys[i], NULL);
    if (inner.value == NULL)
      return inner.property != NULL
                 ? inner.kind == DIO_KIND_ANY && !shape.is_array
                 : cJSON_IsObject (shape.value) && dio_type_has_unknown_members (shape.type) &&
                       (shape.kind == DIO_KIND_ANY || shape.kind == DIO_KIND_EMBEDDED);
    shape = inner;
  }
  return dio_property_can_override (path);
}

/* With what holders further in do to it, since they may add the item that a path leads through. */
static gboolean can_reach_instance (const DioPatch *patch, const DioObject *component) {
  g_autoptr (DioPlace) place = NULL;
  dio_holder_resolve_rooted (patch->holder, patch->target, &place);
  g_autoptr (DioValue) value = dio_object_read_below (component, place, patch->data);
  const DioShape root = dio_shape_of_object (value, component->data);
  return dio_shape_can_reach (&root, patch->path);
}

static void check_patch (Checker *self, const DioPatch *patch, DioObject *component) {
  DioValue *value = g_hash_table_lookup (self->values, component);
  if (value == NULL) {
    value = dio_object_read_complete (component);
    g_hash_table_insert (self->values, component, value);
  }
  const DioShape root = dio_shape_of_object (value, component->data);
  const DioShape shape = dio_shape_walk (&root, patch->path);
  const DioValueKindInfo *info = dio_value_kind_find (patch->data->type_name);
  const DioObject *at = dio_patch_get_value_object (patch);
  /* A definition may be of another release than the file, and no hook needs what it adds. */
  const gboolean is_described = shape.property != NULL
                                    ? (shape.property->flags & DIO_PROPERTY_DESCRIBED) != 0
                                    : root.type != NULL && dio_type_is_described (root.type);
  const DioSeverity severity = is_described ? DIO_SEVERITY_WARNING : DIO_SEVERITY_ERROR;
  if (!dio_shape_can_reach (&root, patch->path) && !can_reach_instance (patch, component))
    dio_problems_add (self->problems, severity, DIO_PROBLEM_ORPHAN, at, "",
                      _ ("“%s” has no property “%s” to override"), component->data->id,
                      patch->path);
  else if (info != NULL && !value_fits_kind (patch->value, info->kind))
    add_error (self->problems, DIO_PROBLEM_OTHER, at, "Value",
               _ ("the override of “%s” holds a value that a %s cannot"), patch->path,
               info->type_name);
  else if (info != NULL && shape.property != NULL && shape.kind != DIO_KIND_ANY &&
           !dio_value_kind_fits (info, &shape))
    dio_problems_add (self->problems, severity, DIO_PROBLEM_OTHER, at, "Type",
                      _ ("a %s cannot override “%s” of “%s”"), info->type_name, patch->path,
                      component->data->id);
}

static void check_overrides (Checker *self, DioObject *holder) {
  const guint n_sets = dio_holder_get_sets (holder, FALSE)->length;
  g_autoptr (GHashTable) reached =
      n_sets > 1 ? g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) : NULL;
  for (guint i = 0; i < n_sets && dio_holder_get_entity (holder) != NULL; i++) {
    const DioOverrideSet *set = dio_holder_get_set (holder, FALSE, i);
    g_autofree char *path = g_strdup_printf (DIO_OVERRIDES_MEMBER "/%u/TargetComponent", i);
    g_autoptr (DioPlace) place = NULL;
    g_autoptr (GError) error = NULL;
    DioObject *component = dio_holder_resolve (holder, set->target, &place, &error);
    if (component == NULL) {
      add_error (self->problems, DIO_PROBLEM_ORPHAN, holder, path,
                 _ ("the override has no target: %s"), error->message);
      continue;
    }
    if (reached != NULL && !g_hash_table_add (reached, dio_override_spell (place, 0, component)))
      add_warning (self->problems, DIO_PROBLEM_OTHER, holder, path,
                   _ ("an earlier item overrides “%s” too, so this one is ignored"), set->target);
    for (guint j = 0; j < set->attributes.length && !dio_object_is_stand_in (component); j++) {
      DioPatch patch;
      if (dio_holder_get_patch (holder, FALSE, i, j, &patch))
        check_patch (self, &patch, component);
    }
  }
  for (guint i = 0; i < dio_holder_get_sets (holder, TRUE)->length; i++) {
    g_autofree char *path = g_strdup_printf (DIO_ORPHANS_MEMBER "/%u", i);
    add_warning (self->problems, DIO_PROBLEM_ORPHAN, holder, path,
                 _ ("the target of the override on “%s” was removed"),
                 dio_holder_get_set (holder, TRUE, i)->target);
  }
}

static void check_object (Checker *self, DioObject *object) {
  for (guint i = 0; i < object->data->n_faults; i++) {
    const DioFault *fault = &object->data->faults[i];
    const gboolean is_error = fault->kind == DIO_FAULT_WRONG || fault->kind == DIO_FAULT_INCOMPLETE;
    if (fault->kind == DIO_FAULT_CONFLICTS)
      add_warning (self->problems, DIO_PROBLEM_CONFLICT, object, "", "%s", fault->message);
    else if (!is_orphaned (object))
      dio_problems_add (self->problems, is_error ? DIO_SEVERITY_ERROR : DIO_SEVERITY_WARNING,
                        DIO_PROBLEM_OTHER, object, fault->path, "%s", fault->message);
  }
  check_identity (self, object);
  check_links (self, object);
  if (object->role == DIO_ROLE_ENTITY)
    check_siblings (self, object);
  if (dio_object_as_variant (object) != NULL)
    dio_variant_check (object, self->problems);
  if (dio_object_is_holder (object))
    check_overrides (self, object);
}

GHashTable *dio_document_check_doubted (DioDocument *document) {
  DioStructure *structure = dio_document_get_structure (document);
  g_autoptr (GHashTable) values =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) dio_value_free);
  Checker self = { dio_problems_new (), values };
  for (guint i = 0; i < structure->unchecked->len; i++) {
    DioObject *object = structure->unchecked->pdata[i];
    dio_structure_get_facts (structure, object)->unchecked = FALSE;
    g_hash_table_remove (structure->problems, object);
    if (dio_object_is_alive (object))
      check_object (&self, object);
    if (self.problems->len > 0) {
      g_hash_table_insert (structure->problems, object, self.problems);
      self.problems = dio_problems_new ();
    }
  }
  g_ptr_array_set_size (structure->unchecked, 0);
  g_hash_table_remove_all (structure->doubted_ids);
  g_ptr_array_unref (self.problems);
  return structure->problems;
}

static void add_loops (gpointer entity, gpointer unused, gpointer problems) {
  /* One is enough to name the loop. */
  guint position = 0;
  while (!dio_template_child_loops (entity, position))
    position++;
  const guint n_inherited = dio_template_get_n_inherited (entity);
  g_autofree char *path = position >= n_inherited
                              ? g_strdup_printf ("Children/%u", position - n_inherited)
                              : g_strdup ("Base");
  g_autofree char *loop = dio_template_describe_loop (entity, position);
  add_error (problems, DIO_PROBLEM_OTHER, entity, path, _ ("the entity contains itself: %s"), loop);
}

/* Worded anew, since a message may name an owner that has been renamed. */
static void add_copies (gpointer object, gpointer found, gpointer problems) {
  for (guint i = 0; i < ((const GPtrArray *) found)->len; i++) {
    const DioProblem *old = ((const GPtrArray *) found)->pdata[i];
    if (old->kind == DIO_PROBLEM_CONFLICT)
      dio_object_check_conflicts (object, problems);
    else
      g_ptr_array_add (problems, dio_problem_new (old->severity, old->kind, old->object,
                                                  old->property, old->cause));
  }
}

GPtrArray *dio_document_gather_problems (DioDocument *document) {
  DioStructure *structure = dio_document_get_structure (document);
  GPtrArray *problems = dio_problems_new ();
  g_hash_table_foreach (dio_document_check_doubted (document), add_copies, problems);
  dio_document_check_types (document, problems);
  dio_document_count_loops (document);
  g_hash_table_foreach (structure->looping, add_loops, problems);
  for (guint i = 0; i < document->scenes->len; i++) {
    g_autoptr (GError) error = NULL;
    if (!dio_template_check_limits (document->scenes->pdata[i], &error))
      add_error (problems, DIO_PROBLEM_OTHER, document->scenes->pdata[i], "", "%s", error->message);
  }
  dio_document_check_text (document, DIO_SEVERITY_WARNING, problems);
  if (structure->corrections.trouble != NULL)
    add_warning (problems, DIO_PROBLEM_OTHER, NULL, "", "%s", structure->corrections.trouble);
  DIO_POINTER_FOREACH (const DioProblem, problem, document->borrowing->problems)
    g_ptr_array_add (problems, dio_problem_new (problem->severity, problem->kind, problem->object,
                                                problem->property, problem->cause));
  dio_problems_drop_stand_ins (problems);
  return problems;
}

GPtrArray *dio_document_list_problems (DioDocument *document) {
  GPtrArray *problems = dio_document_gather_problems (document);
  dio_problems_locate (problems, document);
  return problems;
}
