/* Gives values to what a shader declares, and repairs or removes those that do not fit. */
#include "import/declared-internal.h"

#include "edits/nap-private.h"
#include "shaders/preview-internal.h"
#include "shaders/settings-internal.h"
#include "shaders/shaders-private.h"

/* The item at `index` of a list, or a value that stands alone. NULL past the end. */
static const DioValue *get_old_value (const DioValue *item, DioDeclaredKind kind, guint index) {
  const DioValue *list =
      dio_value_get_member (item, kind == DIO_DECLARED_SAMPLER ? "Textures" : "Values");
  if (list != NULL)
    return cJSON_GetArrayItem (list, (int) index);
  return index == 0 ? dio_value_get_member (item, dio_declared_get_member (&(DioDeclared){ kind }))
                    : NULL;
}

static gboolean is_identity (const double numbers[16]) {
  for (guint i = 0; i < 16; i++)
    if (numbers[i] != (i % 5 == 0))
      return FALSE;
  return TRUE;
}

/* One value of it: that of the item `old`, as far as that goes, or else the shading's. */
static DioValue *new_value (const DioDeclarations *self, const DioDeclared *declared,
                            const DioValue *old, guint index) {
  const DioValue *given = get_old_value (old, declared->kind, index);
  const DioUniform *uniform = dio_declarations_get_uniform (self, declared);
  double numbers[16] = { 0 };
  if (declared->kind == DIO_DECLARED_CONSTANT)
    return dio_value_new_int (self->shading->constants[declared->index]);
  if (uniform == NULL)
    return dio_value_new_string (dio_value_get_string (given) != NULL ? given->valuestring : "");
  dio_shading_get (self->shading, uniform, index, numbers);
  dio_value_get_numbers (given, numbers);
  /* NAP has no other spelling for a matrix. */
  return uniform->type.columns == 4 && is_identity (numbers)
             ? dio_value_new_struct ()
             : dio_uniform_new_value (uniform, numbers);
}

static DioValue *new_values (const DioDeclarations *self, const DioDeclared *declared,
                             const DioValue *old) {
  if (declared->length == 0)
    return new_value (self, declared, old, 0);
  DioValue *values = dio_value_new_array ();
  for (guint i = 0; i < declared->length; i++)
    dio_value_append (values, new_value (self, declared, old, i));
  return values;
}

/* The material's own sampler or buffer, which a component's takes the place of. The caller owns it.
 * NULL if there is none. */
static DioValue *copy_materials_item (const DioDeclarations *self, const DioDeclared *declared) {
  if (self->object == self->material || declared->kind == DIO_DECLARED_UNIFORM ||
      !dio_object_is_alive (self->material))
    return NULL;
  g_autoptr (DioValue) material = dio_object_read_effective (self->material, NULL);
  const DioValue *found = NULL;
  DIO_VALUE_FOREACH (item, dio_value_get_member (material, DIO_DECLARED_LISTS[declared->kind]))
    if (g_str_equal (dio_value_get_text (item, "Name"), declared->name))
      found = item;
  return found != NULL ? dio_value_copy (found) : NULL;
}

DioValue *dio_declarations_read_beneath (const DioDeclarations *self, const DioDeclared *declared) {
  g_autoptr (DioValue) item = copy_materials_item (self, declared);
  return new_values (self, declared, item);
}

/* `path` is a uniform's or a struct's. An item of an array of structs is named after that. */
static DioValue *new_named (const DioDeclarations *self, const char *type_name, const char *path) {
  g_auto (GStrv) steps = g_strsplit (path, "/", -1);
  guint last = g_strv_length (steps) - 1;
  while (last > 0 && g_ascii_isdigit (*steps[last]))
    last--;
  g_autofree char *origin = g_strjoin (" ", dio_object_get_id (self->object), path, NULL);
  return dio_document_new_shader_input (self->document, type_name, origin, steps[last]);
}

/* A sampler keeps the filters of `old`, which may be NULL. */
static DioValue *new_item (const DioDeclarations *self, const DioDeclared *declared,
                           const DioValue *old) {
  DioValue *item = new_named (self, declared->nap_type, declared->name);
  DIO_VALUE_FOREACH (member, declared->kind == DIO_DECLARED_SAMPLER ? old : NULL)
    if (!g_strv_contains (DIO_NAMES ("Type", "mID", "Texture", "Textures"), member->string))
      dio_value_set_member (item, member->string, dio_value_copy (member));
  dio_value_set_member (item, dio_declared_get_member (declared), new_values (self, declared, old));
  return item;
}

/* The last one counts. DIO_END if there is none. */
static guint find_struct (const DioValue *list, const char *name, const char *type_name) {
  guint found = DIO_END, index = 0;
  DIO_VALUE_FOREACH (item, list) {
    if (g_str_equal (dio_value_get_text (item, "Name"), name) &&
        g_str_equal (dio_value_get_text (item, "Type"), type_name))
      found = index;
    index++;
  }
  return found;
}

/* Borrowed. It makes the array where `holder` has none. */
static DioValue *get_list (DioValue *holder, const char *key) {
  if (dio_value_get_kind (dio_value_get_member (holder, key)) != DIO_VALUE_ARRAY)
    dio_value_set_member (holder, key, dio_value_new_array ());
  return dio_value_get_child (holder, key);
}

typedef struct {
  DioValue *holder;
  GString *path; /* Of `holder`. */
  char *changed; /* The outermost list that has grown. */
} Descent;

/* Goes into an item of a list. Without an `index`, it appends `item`, which it takes. */
static void descend (Descent *at, const char *key, guint index, DioValue *item) {
  DioValue *list = get_list (at->holder, key);
  dio_property_path_push (at->path, key);
  if (index == DIO_END) {
    at->changed = at->changed != NULL ? at->changed : g_strdup (at->path->str);
    index = dio_value_get_length (list);
    dio_value_append (list, item);
  }
  g_string_append_printf (at->path, "/%u", index);
  at->holder = cJSON_GetArrayItem (list, (int) index);
}

/* An array of structs gets as many as the shader has. */
static void fill_structs (const DioDeclarations *self, Descent *at, const char *array) {
  DioValue *list = get_list (at->holder, "Structs");
  for (guint i = dio_value_get_length (list);; i++) {
    g_autofree char *name = g_strdup_printf ("%s/%u", array, i);
    const char *type_name = dio_shader_find_struct_type (self->shading->shader, name);
    if (type_name == NULL)
      return;
    if (at->changed == NULL)
      at->changed = dio_property_path_append (at->path->str, "Structs");
    dio_value_append (list, new_named (self, type_name, name));
  }
}

/* Into the struct that is to hold a uniform, which it makes where it is missing. */
static void descend_to_struct (const DioDeclarations *self, Descent *at, const char *uniform) {
  const char *step = uniform;
  for (const char *slash; (slash = strchr (step, '/')) != NULL; step = slash + 1) {
    g_autofree char *name = g_strndup (uniform, slash - uniform);
    const char *last = name + (step - uniform);
    const char *type_name = dio_shader_find_struct_type (self->shading->shader, name);
    guint index = 0;
    if (dio_parse_index (last, &index)) {
      g_autofree char *array = dio_property_path_pop (name, NULL);
      fill_structs (self, at, array);
      descend (at, "Structs", index, NULL);
    } else {
      index = find_struct (get_list (at->holder, "Uniforms"), last, type_name);
      descend (at, "Uniforms", index, index == DIO_END ? new_named (self, type_name, name) : NULL);
    }
  }
}

DioDeclaredChange dio_declarations_plan_giving (const DioDeclarations *self,
                                                const DioDeclared *declared) {
  if (declared->path != NULL && declared->fit == DIO_FIT_GOOD)
    return (DioDeclaredChange){ .path = g_strdup (declared->path) };
  if (declared->path != NULL) {
    const DioValue *old = dio_value_lookup (self->value, declared->path);
    DioValue *item = new_item (self, declared, old);
    dio_value_set_optional_text (item, "mID", dio_value_find_text (old, "mID"));
    return (DioDeclaredChange){ g_strdup (declared->path),
                                { DIO_OPERATION_SET, item },
                                g_strdup (declared->path) };
  }
  g_autoptr (DioValue) whole = dio_value_copy (self->value);
  g_autoptr (DioValue) beneath = copy_materials_item (self, declared);
  Descent at = { (DioValue *) dio_value_lookup (whole, self->base), g_string_new (self->base) };
  if (declared->kind == DIO_DECLARED_UNIFORM)
    descend_to_struct (self, &at, declared->name);
  descend (&at, DIO_DECLARED_LISTS[declared->kind], DIO_END, new_item (self, declared, beneath));
  const DioValue *before = dio_value_lookup (self->value, at.changed);
  const DioValue *after = dio_value_lookup (whole, at.changed);
  /* One more item leaves the text of the others alone. */
  const gboolean appends = cJSON_IsArray (before) && !g_str_has_suffix (at.changed, "Structs");
  const DioOperation operation = {
    appends ? DIO_OPERATION_INSERT_ITEM : DIO_OPERATION_SET,
    dio_value_copy (appends ? cJSON_GetArrayItem (after, (int) dio_value_get_length (before))
                            : after),
    .to = DIO_END
  };
  return (DioDeclaredChange){ at.changed, operation, g_string_free (at.path, FALSE) };
}

DioDeclaredChange dio_declarations_plan_removal (const DioDeclarations *self,
                                                 const DioDeclared *declared) {
  g_autofree char *item = g_strdup (declared->path);
  for (;;) {
    g_autofree char *key = NULL;
    g_autofree char *list = dio_property_path_pop (item, &key);
    g_free (item);
    item = dio_property_path_pop (list, NULL);
    g_autofree char *outer_list = dio_property_path_pop (item, NULL);
    /* The items of an array of structs go by their positions. */
    if (dio_value_get_length (dio_value_lookup (self->value, list)) == 1 &&
        !g_str_equal (item, self->base) && !g_str_has_suffix (outer_list, "Structs"))
      continue;
    guint index = 0;
    dio_parse_index (key, &index);
    return (DioDeclaredChange){ g_steal_pointer (&list),
                                { DIO_OPERATION_REMOVE_ITEM, .from = index } };
  }
}

const char *dio_declared_get_repair (const DioDeclared *declared) {
  if (declared->fit == DIO_FIT_GOOD)
    return NULL;
  if (declared->nap_type == NULL)
    return _ ("Remove Value");
  return declared->fit == DIO_FIT_TYPE ? _ ("Change Type") : _ ("Change Length");
}

DioDeclaredChange dio_declarations_plan_repair (const DioDeclarations *self,
                                                const DioDeclared *declared) {
  return declared->nap_type != NULL ? dio_declarations_plan_giving (self, declared)
                                    : dio_declarations_plan_removal (self, declared);
}

void dio_declared_change_clear (DioDeclaredChange *change) {
  g_free (change->property);
  dio_value_free ((DioValue *) change->operation.value);
  g_free (change->path);
}

static gboolean carry_out (const DioDeclaredChange *change, const DioSubject *subject,
                           const char *label, GError **error) {
  const DioEdit edit = dio_edit_begin (subject->object->document, "%s", label);
  return dio_edit_end (&edit,
                       change->property == NULL ||
                           dio_edit_operate (subject, change->property, &change->operation, error),
                       error);
}

/* `all` are the object's, or NULL. */
static const DioDeclared *require (const DioDeclarations *all, const DioObject *object,
                                   const char *name, GError **error) {
  if (all == NULL)
    return dio_refuse_null (error, _ ("“%s” has no material with a shader that runs here"),
                            dio_object_get_id (object));
  const DioDeclared *declared = dio_declarations_find (all, name);
  if (declared == NULL)
    dio_refuse (error, _ ("the shader has no “%s” that a material can set"), name);
  return declared;
}

char *dio_edit_give_value (DioScene *scene, const DioSubject *subject, const char *name,
                           GError **error) {
  g_autoptr (DioDeclarations) all = dio_declarations_new_for (scene, subject);
  const DioDeclared *declared = require (all, subject->object, name, error);
  if (declared == NULL)
    return NULL;
  if (declared->nap_type == NULL)
    return dio_refuse_null (error, _ ("NAP has no type for what the shader declares as “%s”"),
                            name);
  g_auto (DioDeclaredChange) change = dio_declarations_plan_giving (all, declared);
  g_autofree char *label = g_strdup_printf (_ ("Give %s a Value"), declared->label);
  return carry_out (&change, subject, label, error)
             ? dio_property_path_append (change.path, dio_declared_get_member (declared))
             : NULL;
}

static gboolean repair (const DioDeclarations *all, const DioDeclared *declared,
                        const DioSubject *subject, GError **error) {
  g_auto (DioDeclaredChange) change = dio_declarations_plan_repair (all, declared);
  g_autofree char *label = g_strdup_printf (_ ("Repair %s"), declared->label);
  return carry_out (&change, subject, label, error);
}

typedef struct {
  DioDeclarations *all;
  const DioDeclared *declared; /* NULL if the problem is not of that kind. */
  DioPlace *place;             /* Where only an override has it. */
} Misfit;

static void misfit_clear (Misfit *misfit) {
  g_clear_pointer (&misfit->all, dio_declarations_free);
  g_clear_pointer (&misfit->place, dio_place_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Misfit, misfit_clear)

/* Takes `place`. */
static Misfit find_misfit_at (const DioProblem *problem, DioScene *scene, DioPlace *place) {
  g_autofree char *key = NULL;
  g_autofree char *item = dio_property_path_pop (problem->property, &key);
  Misfit misfit = { .place = place };
  if (problem->object != NULL && key != NULL &&
      g_strv_contains (DIO_NAMES ("Name", "Type", "Values", "Textures"), key))
    misfit.all = dio_declarations_new_for (scene, &(DioSubject){ problem->object, place });
  for (guint i = 0; misfit.all != NULL && i < misfit.all->items->len; i++) {
    const DioDeclared *declared = &g_array_index (misfit.all->items, DioDeclared, i);
    if (declared->fit != DIO_FIT_GOOD && g_str_equal (declared->path, item))
      misfit.declared = declared;
  }
  return misfit;
}

static Misfit find_misfit (const DioProblem *problem, DioScene *scene) {
  Misfit misfit = find_misfit_at (problem, scene, NULL);
  if (misfit.declared != NULL || !DIO_HANDLE_IS_SET (problem->entity))
    return misfit;
  misfit_clear (&misfit);
  return find_misfit_at (problem, scene, dio_entity_get_place (scene, problem->entity));
}

const char *dio_problem_get_value_repair (const DioProblem *problem, DioScene *scene) {
  g_auto (Misfit) misfit = find_misfit (problem, scene);
  return misfit.declared != NULL ? dio_declared_get_repair (misfit.declared) : NULL;
}

gboolean dio_edit_repair_value (const DioProblem *problem, DioScene *scene, GError **error) {
  g_auto (Misfit) misfit = find_misfit (problem, scene);
  if (misfit.declared == NULL)
    return dio_refuse (error, _ ("this problem has no repair"));
  return repair (misfit.all, misfit.declared, &(DioSubject){ problem->object, misfit.place },
                 error);
}

/* The first that does not fit, or NULL. */
static const DioDeclared *find_first_misfit (const DioDeclarations *all) {
  for (guint i = 0; all != NULL && i < all->items->len; i++)
    if (g_array_index (all->items, DioDeclared, i).fit != DIO_FIT_GOOD)
      return &g_array_index (all->items, DioDeclared, i);
  return NULL;
}

gboolean dio_edit_repair_values (DioScene *scene, DioObject *object, guint *count, GError **error) {
  const DioSubject subject = { object };
  const DioEdit edit = dio_edit_begin (object->document, _ ("Repair %s"), object->data->id);
  gboolean done = TRUE;
  /* Each repair may move the other values. */
  for (*count = 0; done; ++*count) {
    g_autoptr (DioDeclarations) all = dio_declarations_new_for (scene, &subject);
    if (find_first_misfit (all) == NULL)
      break;
    done = repair (all, find_first_misfit (all), &subject, error);
  }
  return dio_edit_end (&edit, done, error);
}

gboolean dio_edit_preview_uniform (DioScene *scene, const char *material, const DioUniform *uniform,
                                   const DioValue *value, GError **error) {
  double numbers[16] = { 0 };
  dio_value_get_numbers (value, numbers);
  DioValue *array = value != NULL ? dio_value_new_array () : NULL;
  for (guint i = 0; value != NULL && i < (guint) uniform->type.rows * uniform->type.columns; i++)
    dio_value_append (array, dio_value_new_double (numbers[i]));
  return dio_scene_change_preview (scene, DIO_NAMES ("Uniforms", material, uniform->path), array,
                                   error);
}

static guint count_numbers (const DioValue *value) {
  guint count = dio_value_get_kind (value) == DIO_VALUE_NUMBER;
  DIO_VALUE_FOREACH (item, value)
    count += count_numbers (item);
  return count;
}

gboolean dio_edit_preview_value (DioScene *scene, DioObject *object, const char *name,
                                 const DioValue *value, GError **error) {
  g_autoptr (DioDeclarations) all = dio_declarations_new_for (scene, &(DioSubject){ object });
  const DioDeclared *declared = require (all, object, name, error);
  if (declared == NULL)
    return FALSE;
  const DioUniform *uniform = dio_declarations_get_uniform (all, declared);
  if (uniform == NULL ||
      (value != NULL && all->shading->origins[declared->index] == DIO_ORIGIN_FILE))
    return dio_refuse (error, _ ("only a uniform without a value in the file has a preview value"));
  if (value != NULL && count_numbers (value) != (guint) uniform->type.rows * uniform->type.columns)
    return dio_refuse (error, _ ("that is no value for “%s”, which is a %s"), name,
                       declared->spelling);
  return dio_edit_preview_uniform (scene, dio_object_get_id (all->material), uniform, value, error);
}
