/* The ways back within NAP. Each is found from the object and the property that a problem names. */
#include "edits/nap-private.h"
#include "structure/nap-check-private.h"

#define STRUCT_TYPE "nap::UniformStruct"

typedef struct {
  const char *label; /* Marked with N_(). */
  gboolean loses_nothing;
  gboolean (*fits) (DioObject *object, const char *property);
  gboolean (*apply) (DioObject *object, const char *property, GError **error);
} Repair;

static gboolean is_template_overrides (const DioObject *object, const char *property) {
  return object->role == DIO_ROLE_ENTITY &&
         dio_property_path_contains (DIO_OVERRIDES_MEMBER, property);
}

static gboolean can_hand_over (DioObject *object, const char *property) {
  return is_template_overrides (object, property) && dio_template_can_hand_over (object);
}

static gboolean hand_over (DioObject *object, const char *property, GError **error) {
  dio_template_hand_over (object);
  return TRUE;
}

static gboolean respell_link (DioObject *object, const char *property, GError **error) {
  dio_object_respell_link (object, property);
  return TRUE;
}

static gboolean is_struct (const DioObject *object) {
  return g_str_equal (object->data->type_name, STRUCT_TYPE);
}

static gboolean is_loose (const DioObject *uniform) {
  if (!dio_object_is_a (uniform, "nap::Uniform") || is_struct (uniform) ||
      uniform->holder == NULL || dio_object_is_a (uniform->holder, "nap::Uniform"))
    return FALSE;
  g_autofree char *path = dio_property_path_generalise (uniform->path);
  return g_str_has_suffix (path, "Uniforms/*");
}

/* The object itself, or the first at or inside the property, that is a uniform outside a struct. */
static DioObject *find_loose_uniform (DioObject *object, const char *property) {
  for (guint i = 0; i < object->data->n_embedded; i++)
    if (*property != '\0' && dio_property_paths_overlap (object->embedded[i]->path, property) &&
        is_loose (object->embedded[i]))
      return object->embedded[i];
  return is_loose (object) ? object : NULL;
}

static gboolean has_loose_uniform (DioObject *object, const char *property) {
  return find_loose_uniform (object, property) != NULL;
}

/* The usual block if the list has it, and else its first struct. */
static DioObject *find_block (const DioObject *holder, const char *list) {
  DioObject *found = NULL;
  for (guint i = 0; i < holder->data->n_embedded; i++) {
    DioObject *item = holder->embedded[i];
    if (!is_struct (item) || !dio_property_path_contains (list, item->path))
      continue;
    g_autoptr (DioValue) value = dio_object_read (item);
    if (found == NULL || g_str_equal (dio_value_get_text (value, "Name"), DIO_UNIFORM_BLOCK))
      found = item;
  }
  return found;
}

static gboolean put_in_struct (DioObject *object, const char *property, GError **error) {
  DioObject *uniform = find_loose_uniform (object, property), *holder = uniform->holder;
  DioDocument *document = holder->document;
  g_autofree char *list = dio_property_path_pop (uniform->path, NULL);
  if (find_block (holder, list) == NULL) {
    g_autoptr (DioValue) block =
        dio_document_new_shader_input (document, STRUCT_TYPE, holder->data->id, DIO_UNIFORM_BLOCK);
    dio_document_insert (document, holder, list, DIO_END, block, NULL);
  }
  while ((uniform = find_loose_uniform (holder, list)) != NULL) {
    g_autofree char *text = dio_object_copy_text (uniform, "");
    dio_object_erase (uniform, "");
    if (!dio_document_insert (document, find_block (holder, list), "Uniforms", DIO_END, NULL, text))
      return dio_refuse (error, _ ("the list that should hold it is not an array"));
  }
  return TRUE;
}

static gboolean is_own_material (DioObject *object, const char *property) {
  return g_str_equal (object->data->type_name, DIO_OWN_MATERIAL_TYPE);
}

static gboolean convert_material (DioObject *object, const char *property, GError **error) {
  DioShaderChoice shaders = dio_document_choose_shaders (object->document);
  return dio_material_convert (object, &shaders, error);
}

static gboolean is_own_member (DioObject *object, const char *property) {
  if (dio_object_is_holder (object) || object->data->type == NULL || *property == '\0')
    return FALSE;
  g_autoptr (DioValue) value = dio_object_read_own (object);
  const DioShape root = dio_shape_of_object (value, object->data);
  const DioShape shape = dio_shape_walk (&root, property);
  return shape.value != NULL && shape.property != NULL &&
         (shape.property->flags & DIO_PROPERTY_NOT_NAP) != 0;
}

static gboolean remove_member (DioObject *object, const char *property, GError **error) {
  dio_object_erase (object, property);
  return TRUE;
}

static gboolean is_override (DioObject *object, const char *property) {
  DioPatch patch;
  return dio_value_object_get_patch (object, &patch);
}

static gboolean remove_override (DioObject *object, const char *property, GError **error) {
  return dio_edit_remove_override (object, error);
}

static const Repair repairs[] = {
  { N_ ("Move to Scene"), TRUE, can_hand_over, hand_over },
  { N_ ("Respell"), TRUE, dio_object_can_respell_link, respell_link },
  { N_ ("Put in a Struct"), TRUE, has_loose_uniform, put_in_struct },
  { N_ ("Convert"), FALSE, is_own_material, convert_material },
  { N_ ("Remove Value"), FALSE, is_own_member, remove_member },
  { N_ ("Remove Override"), FALSE, is_override, remove_override },
};

static const Repair *find_repair (const DioProblem *problem) {
  if (problem->kind != DIO_PROBLEM_NAP || !dio_object_is_alive (problem->object))
    return NULL;
  for (gsize i = 0; i < G_N_ELEMENTS (repairs); i++)
    if (repairs[i].fits (problem->object, problem->property))
      return &repairs[i];
  return NULL;
}

const char *dio_problem_get_repair (const DioProblem *problem) {
  const Repair *repair = find_repair (problem);
  return repair != NULL ? _ (repair->label) : NULL;
}

gboolean dio_edit_repair (const DioProblem *problem, GError **error) {
  const Repair *repair = find_repair (problem);
  if (repair == NULL)
    return dio_refuse (error, _ ("this problem has no repair"));
  const DioEdit edit =
      dio_edit_begin (problem->object->document, _ ("Repair %s"), problem->object->data->id);
  return dio_edit_end (&edit, repair->apply (problem->object, problem->property, error), error);
}

gboolean dio_edit_repair_object (DioObject *object, GError **error) {
  g_autoptr (GPtrArray) parts = g_ptr_array_new ();
  g_autoptr (GPtrArray) problems = dio_problems_new ();
  dio_object_collect (object, parts);
  for (guint i = 0; i < parts->len; i++)
    dio_object_check_nap (parts->pdata[i], problems);
  g_autofree char *id = g_strdup (object->data->id);
  const DioEdit edit = dio_edit_begin (object->document, _ ("Repair %s"), id);
  gboolean done = TRUE, any = FALSE;
  for (guint i = 0; done && i < problems->len; i++) {
    if (find_repair (problems->pdata[i]) == NULL)
      continue;
    any = TRUE;
    done = dio_edit_repair (problems->pdata[i], error);
  }
  return dio_edit_end (
      &edit, done && (any || dio_refuse (error, _ ("“%s” has no problem that has a repair"), id)),
      error);
}

gboolean dio_problem_respell (const DioProblem *problem) {
  const Repair *repair = find_repair (problem);
  if (repair == NULL || !repair->loses_nothing)
    return FALSE;
  DioDocument *document = problem->object->document;
  dio_document_begin (document, NULL);
  return dio_document_end (document, repair->apply (problem->object, problem->property, NULL));
}

gboolean dio_problem_is_of_override (const DioProblem *problem) {
  const DioObject *object = problem->object;
  while (object->holder != NULL && object->role != DIO_ROLE_VALUE)
    object = object->holder;
  return object->role == DIO_ROLE_VALUE ||
         is_template_overrides (problem->object, problem->property);
}
