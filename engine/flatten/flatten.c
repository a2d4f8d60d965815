/* The steps of flattening, and the repairs and the check that its result then gets. */
#include "flatten/flatten-internal.h"

#include "edits/nap-private.h"
#include "flatten/flatten-private.h"
#include "scene/scene.h"
#include "structure/nap-check-private.h"

#define MATERIAL_PATH "MaterialInstance/Material"

void dio_flat_warn (DioFlattener *self, const DioObject *object, const char *property,
                    const char *format, ...) {
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *cause = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  if (g_hash_table_add (self->said, g_strdup_printf ("%p %s %s", (void *) object, property, cause)))
    dio_problems_add (self->problems, DIO_SEVERITY_WARNING, DIO_PROBLEM_NAP, object, property, "%s",
                      cause);
}

static DioFlattener new_flattener (DioDocument *source) {
  return (DioFlattener){
    source,
    .strings = g_string_chunk_new (4096),
    .values = g_ptr_array_new_with_free_func ((GDestroyNotify) dio_value_free),
    .problems = dio_problems_new (),
    .said = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .left_out = g_hash_table_new (NULL, NULL),
    .baked_groups = g_hash_table_new (NULL, NULL),
    .entities = g_ptr_array_new_with_free_func ((GDestroyNotify) dio_flat_entity_free),
    .roots = g_hash_table_new (NULL, NULL),
    .whole_values = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) dio_value_free),
    .value_types = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .tags = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .families = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref),
    .ids = g_hash_table_new (g_str_hash, g_str_equal),
    .overridden = g_hash_table_new (NULL, NULL),
    .converted = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) dio_value_free),
    .files =
        g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_bytes_unref),
  };
}

static void clear_flattener (DioFlattener *self) {
  GHashTable *const tables[] = { self->said,         self->left_out,    self->baked_groups,
                                 self->roots,        self->tags,        self->families,
                                 self->whole_values, self->value_types, self->ids,
                                 self->overridden,   self->converted,   self->files };
  for (gsize i = 0; i < G_N_ELEMENTS (tables); i++)
    g_hash_table_unref (tables[i]);
  g_clear_pointer (&self->forms, g_ptr_array_unref);
  g_ptr_array_unref (self->entities);
  g_ptr_array_unref (self->problems);
  g_ptr_array_unref (self->values);
  g_string_chunk_free (self->strings);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DioFlattener, clear_flattener)

/* FALSE if a scene has an error, since nothing then says what its instances are. */
static gboolean add_scenes (DioFlattener *self) {
  g_autoptr (GPtrArray) scenes = dio_document_list_scenes (self->source);
  for (guint i = 0; i < MAX (scenes->len, 1); i++) {
    g_autoptr (DioScene) scene =
        dio_scene_new (self->source, i < scenes->len ? scenes->pdata[i] : NULL);
    g_autoptr (GPtrArray) problems = dio_scene_list_problems (scene);
    DIO_POINTER_FOREACH (const DioProblem, problem, problems)
      if (problem->severity == DIO_SEVERITY_ERROR)
        g_ptr_array_add (self->problems, dio_problem_copy (problem));
    if (dio_problems_count (problems, DIO_SEVERITY_ERROR) > 0)
      return FALSE;
    if (i < scenes->len)
      dio_flat_add_scene (self, scene);
  }
  return TRUE;
}

static void name_changes_of_text (DioFlattener *self) {
  g_autoptr (GPtrArray) oddities = dio_problems_new ();
  dio_document_check_text (self->source, DIO_SEVERITY_WARNING, oddities);
  if (oddities->len > 0) {
    const DioProblem *first = oddities->pdata[0];
    DioProblem *problem =
        dio_problems_add (self->problems, DIO_SEVERITY_WARNING, DIO_PROBLEM_NAP, NULL, "",
                          _ ("NAP refuses comments and trailing commas, so they are left out"));
    problem->line = first->line;
    problem->column = first->column;
  }
  if (self->source->encoding != DIO_ENCODING_UTF8)
    dio_flat_warn (self, NULL, "", _ ("NAP does not read UTF-16, so the file becomes UTF-8"));
}

/* Says a problem of the result at the place in the source that it comes from. */
static void pass_on (DioFlattener *self, const DioObject *object, const char *property,
                     const char *cause) {
  const DioObject *origin = NULL;
  g_autofree char *path = g_strdup (property);
  for (; object != NULL; object = dio_object_get_owner (object)) {
    const char *id = object->data->id;
    origin = g_hash_table_lookup (self->ids, id);
    origin = origin == NULL && *id != '\0' ? dio_document_find (self->source, id) : origin;
    if (origin != NULL)
      break;
    g_autofree char *inner = path;
    path = object->holder != NULL ? dio_property_path_join (object->path, inner) : g_strdup ("");
  }
  dio_flat_warn (self, origin, origin != NULL ? path : "", "%s", cause);
}

/* Outside a project, a file with lights needs NAP's module for them in any case. */
static DioShaderChoice choose_shaders (DioDocument *result) {
  DioShaderChoice shaders = dio_document_choose_shaders (result);
  g_autoptr (GPtrArray) objects = dio_document_list_objects (result);
  for (guint i = 0; dio_document_get_project (result) == NULL && i < objects->len; i++)
    shaders.has_lights |= dio_object_is_a (objects->pdata[i], "nap::LightComponent");
  return shaders;
}

static void convert_material (DioFlattener *self, DioObject *material, DioShaderChoice *shaders) {
  DioDocument *result = material->document;
  pass_on (self, material, "", _ ("it becomes a nap::Material, whose shader may look different"));
  dio_material_convert (material, shaders, NULL);
  g_autoptr (GPtrArray) notes = g_steal_pointer (&result->notes);
  result->notes = dio_problems_new ();
  DIO_POINTER_FOREACH (const DioProblem, note, notes)
    pass_on (self, note->object, note->property, note->cause);
}

/* Here it is plain white, and in a file for Diorama that is no unfinished work. */
static gboolean lacks_material (const DioFlattener *self, const DioProblem *problem) {
  if (problem->kind != DIO_PROBLEM_NAP_UNFINISHED || !dio_object_is_alive (problem->object) ||
      !dio_object_is_a (problem->object, "nap::RenderableMeshComponent") ||
      !dio_property_path_contains (problem->property, MATERIAL_PATH) ||
      dio_document_get_audience (self->source) != DIO_AUDIENCE_DIORAMA)
    return FALSE;
  g_autoptr (DioValue) value = dio_object_read (problem->object);
  return *dio_value_get_text (dio_value_get_member (value, "MaterialInstance"), "Material") == '\0';
}

/* `white` is made for the first. */
static void give_material (DioFlattener *self, DioObject *mesh, DioObject **white) {
  if (*white == NULL) {
    g_autofree char *id = dio_document_suggest_id (mesh->document, "White");
    DioNapLook look = DIO_NAP_LOOK_WHITE;
    look.unlit = TRUE;
    *white = dio_edit_create_nap_material (mesh->document, id, &look, NULL);
  }
  pass_on (self, mesh, "", _ ("NAP draws nothing without a material, so it gets a white one"));
  dio_object_write_string (mesh, MATERIAL_PATH, (*white)->data->id);
}

/* Returns whether it changed anything. */
static gboolean repair (DioFlattener *self, DioDocument *result, const GPtrArray *problems) {
  gboolean any = FALSE;
  DioObject *white = NULL;
  DioShaderChoice shaders = choose_shaders (result);
  DIO_POINTER_FOREACH (const DioProblem, problem, problems) {
    if (lacks_material (self, problem)) {
      give_material (self, problem->object, &white);
      any = TRUE;
    }
    const char *label = dio_problem_get_repair (problem);
    if (label == NULL)
      continue;
    any = TRUE;
    if (g_str_equal (problem->object->data->type_name, DIO_OWN_MATERIAL_TYPE)) {
      convert_material (self, problem->object, &shaders);
      continue;
    }
    /* Translators: what NAP does not take, and the label of a button such as “Remove Value”. */
    g_autofree char *cause =
        g_strdup_printf (_ ("%s, so it gets the repair “%s”"), problem->cause, label);
    pass_on (self, problem->object, problem->property, cause);
    dio_edit_repair (problem, NULL);
  }
  return any;
}

/* An export says which files are missing in any case. */
static gboolean is_missing_file (const DioProblem *problem) {
  if (problem->object == NULL || problem->kind != DIO_PROBLEM_NAP_UNFINISHED)
    return FALSE;
  g_autoptr (GArray) files = dio_object_list_files (problem->object, DIO_FILE_DECLARED);
  DIO_ARRAY_FOREACH (const DioFileReference, file, files)
    if (file->object == problem->object && g_str_equal (file->property, problem->property))
      return !g_file_test (file->path, G_FILE_TEST_EXISTS);
  return FALSE;
}

static GBytes *finish (DioFlattener *self, GBytes *text, GError **error) {
  g_autoptr (DioDocument) result = dio_document_read (text, self->source->path, error);
  if (result == NULL)
    return NULL;
  dio_document_set_guard (result, DIO_GUARD_OFF, NULL);
  dio_document_seed_ids (result, "");
  g_autoptr (GPtrArray) found = dio_document_list_nap_problems (result);
  dio_document_begin (result, NULL);
  const gboolean is_repaired = repair (self, result, found);
  dio_document_end (result, TRUE);
  g_autoptr (GPtrArray) left =
      is_repaired ? dio_document_list_nap_problems (result) : g_ptr_array_ref (found);
  DIO_POINTER_FOREACH (const DioProblem, problem, left)
    if ((problem->severity == DIO_SEVERITY_ERROR || problem->kind == DIO_PROBLEM_NAP) &&
        !is_missing_file (problem))
      pass_on (self, problem->object, problem->property, problem->cause);
  return is_repaired ? dio_document_to_bytes (result) : g_bytes_ref (text);
}

DioFlattened *dio_flatten (GBytes *text, const char *path, GError **error) {
  g_autoptr (DioDocument) source = dio_document_read (text, path, error);
  if (source == NULL)
    return NULL;
  g_auto (DioFlattener) self = new_flattener (source);
  g_autoptr (GBytes) flat = NULL;
  dio_flat_convert_models (&self);
  dio_flat_find_left_out (&self);
  if (add_scenes (&self) && dio_flat_add_unused (&self)) {
    dio_flat_settle (&self);
    dio_flat_name_left_out (&self);
    dio_flat_name_lost_names (&self);
    name_changes_of_text (&self);
    g_autoptr (GBytes) written = dio_flat_write (&self);
    if ((flat = finish (&self, written, error)) == NULL)
      return NULL;
  }
  dio_problems_locate (self.problems, source);
  DIO_POINTER_FOREACH (DioProblem, problem, self.problems)
    g_clear_pointer (&problem->object, dio_object_unref);
  const DioFlattened result = { g_steal_pointer (&flat), g_ptr_array_ref (self.problems),
                                g_hash_table_ref (self.files) };
  return g_memdup2 (&result, sizeof result);
}

void dio_flattened_free (DioFlattened *flattened) {
  g_clear_pointer (&flattened->text, g_bytes_unref);
  g_ptr_array_unref (flattened->problems);
  g_hash_table_unref (flattened->files);
  g_free (flattened);
}
