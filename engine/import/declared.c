/* Pairs what a shader declares with the values in a file. */
#include "import/declared-internal.h"

#include "edits/nap-private.h"
#include "render/surface.h"
#include "shaders/settings-internal.h"
#include "shaders/shaders-private.h"

typedef struct {
  DioDeclarations *self;
  DioDeclaredKind kind;
  GHashTable *positions; /* Of the items of that kind, by name. */
  GArray *unused;
} Walk;

static void clear_declared (gpointer data) {
  DioDeclared *declared = data;
  g_free (declared->name);
  g_free (declared->label);
  g_free (declared->spelling);
  g_free (declared->nap_type);
  g_free (declared->path);
}

static char *make_label (const char *name) {
  const char *inside = dio_property_path_inside (DIO_UNIFORM_BLOCK, name);
  g_auto (GStrv) steps = g_strsplit (inside != NULL && *inside != '\0' ? inside : name, "/", -1);
  GString *label = g_string_new (steps[0]);
  for (guint i = 1; steps[0] != NULL && steps[i] != NULL; i++)
    g_string_append_printf (label, g_ascii_isdigit (*steps[i]) ? "[%s]" : ".%s", steps[i]);
  return g_string_free (label, FALSE);
}

/* Takes `spelling` and `nap_type`. */
static void declare (const Walk *walk, guint index, const char *name, char *spelling,
                     char *nap_type, guint length) {
  const DioDeclared declared = { walk->kind, g_strdup (name), make_label (name), spelling, nap_type,
                                 index,      length };
  g_hash_table_insert (walk->positions, declared.name, GUINT_TO_POINTER (walk->self->items->len));
  g_array_append_val (walk->self->items, declared);
}

static char *spell_sampler (const DioSamplerSlot *slot) {
  GString *text = g_string_new (slot->cube ? "samplerCube" : "sampler2D");
  g_string_append (text, slot->compares ? "Shadow" : "");
  if (slot->length > 0)
    g_string_append_printf (text, "[%u]", slot->length);
  return g_string_free (text, FALSE);
}

static void declare_all (const Walk *walk, const DioShader *shader) {
  for (guint i = 0; walk->kind == DIO_DECLARED_UNIFORM && i < shader->n_uniforms; i++) {
    const DioUniform *uniform = &shader->uniforms[i];
    if (!DIO_FEED_IS_NAPS (uniform->feed) &&
        !g_hash_table_contains (walk->positions, uniform->path))
      declare (walk, i, uniform->path, dio_glsl_type_spell (uniform->type, uniform->length),
               dio_uniform_get_nap_type (uniform), uniform->length);
  }
  for (guint i = 0; walk->kind == DIO_DECLARED_SAMPLER && i < shader->n_samplers; i++) {
    const DioSamplerSlot *slot = &shader->samplers[i];
    if (slot->feed == DIO_SAMPLER_MATERIAL)
      declare (walk, i, slot->name, spell_sampler (slot), dio_sampler_slot_get_nap_type (slot),
               slot->length);
  }
  for (guint i = 0; walk->kind == DIO_DECLARED_CONSTANT && i < shader->n_constants; i++) {
    const DioShaderConstant *constant = &shader->constants[i];
    declare (walk, i, constant->name,
             constant->is_switch ? g_strdup ("bool")
                                 : dio_glsl_type_spell ((DioGlslType){ constant->scalar, 1, 1 }, 0),
             g_strdup ("nap::ShaderConstant"), 0);
  }
  for (guint i = 0; walk->kind == DIO_DECLARED_BUFFER && i < shader->n_buffers; i++)
    declare (walk, i, shader->buffers[i].name, g_strdup ("buffer"),
             dio_buffer_slot_get_nap_type (&shader->buffers[i]), 0);
}

static DioFit judge (const DioShader *shader, const DioDeclared *declared, const DioValue *item) {
  if (dio_shader_takes_older_type (shader, declared->name, dio_value_find_text (item, "Type")))
    return DIO_FIT_GOOD;
  if (g_strcmp0 (dio_value_find_text (item, "Type"), declared->nap_type) != 0)
    return DIO_FIT_TYPE;
  const DioValue *list = dio_value_get_member (item, dio_declared_get_member (declared));
  return declared->length > 0 && dio_value_get_length (list) != declared->length ? DIO_FIT_LENGTH
                                                                                 : DIO_FIT_GOOD;
}

/* Takes `path`. */
static void add_unused (const Walk *walk, const char *name, char *path) {
  const DioDeclared unused = { walk->kind, g_strdup (name), make_label (name), .path = path,
                               .fit = DIO_FIT_UNUSED };
  g_array_append_val (walk->unused, unused);
}

static void walk_list (const Walk *walk, const DioValue *holder, const char *path, const char *key,
                       const char *outer) {
  const DioShader *shader = walk->self->shading->shader;
  const DioValue *list = dio_value_get_member (holder, key);
  g_autofree char *list_path = dio_property_path_append (path, key);
  guint index = 0;
  DIO_VALUE_FOREACH (item, dio_value_get_kind (list) == DIO_VALUE_ARRAY ? list : NULL) {
    g_autofree char *at = g_strdup_printf ("%s/%u", list_path, index);
    g_autofree char *name = dio_settings_name_item (item, key, outer, index++);
    const char *struct_type =
        walk->kind == DIO_DECLARED_UNIFORM ? dio_shader_find_struct_type (shader, name) : NULL;
    gpointer position;
    if (g_hash_table_lookup_extended (walk->positions, name, NULL, &position)) {
      DioDeclared *declared =
          &g_array_index (walk->self->items, DioDeclared, GPOINTER_TO_UINT (position));
      if (declared->path != NULL)
        add_unused (walk, name, declared->path);
      declared->path = g_steal_pointer (&at);
      declared->fit = judge (shader, declared, item);
    } else if (struct_type != NULL &&
               g_str_equal (struct_type, dio_value_get_text (item, "Type"))) {
      walk_list (walk, item, at, g_str_has_suffix (struct_type, "Array") ? "Structs" : "Uniforms",
                 name);
    } else {
      add_unused (walk, name, g_steal_pointer (&at));
    }
  }
}

DioDeclarations *dio_declarations_new (DioScene *scene, DioObject *object, const DioValue *value) {
  const gboolean is_material = dio_object_is_a (object, "nap::Material");
  const DioInstance material = dio_scene_find_resource_by_id (
      scene, is_material ? dio_object_get_id (object)
                         : dio_value_find_text (dio_value_get_member (value, "MaterialInstance"),
                                                "Material"));
  const DioSurface *surface = dio_instance_get_surface (scene, material);
  if (surface == NULL || surface->shading == NULL)
    return NULL;
  DioDeclarations *self = g_new (DioDeclarations, 1);
  *self = (DioDeclarations){ dio_scene_get_document (scene),
                             dio_object_ref (object),
                             dio_object_ref (dio_instance_get_object (scene, material)),
                             dio_shading_ref (surface->shading),
                             is_material ? "" : "MaterialInstance",
                             dio_value_copy (value),
                             dio_array_new_full (sizeof (DioDeclared), clear_declared) };
  g_autoptr (GArray) unused = g_array_new (FALSE, FALSE, sizeof (DioDeclared));
  for (DioDeclaredKind kind = 0; kind < DIO_N_DECLARED_KINDS; kind++) {
    g_autoptr (GHashTable) positions = g_hash_table_new (g_str_hash, g_str_equal);
    const Walk walk = { self, kind, positions, unused };
    declare_all (&walk, self->shading->shader);
    walk_list (&walk, dio_value_lookup (self->value, self->base), self->base,
               DIO_DECLARED_LISTS[kind], "");
  }
  g_array_append_vals (self->items, unused->data, unused->len);
  return self;
}

DioDeclarations *dio_declarations_new_for (DioScene *scene, const DioSubject *subject) {
  g_autoptr (DioValue) value =
      dio_object_is_alive (subject->object)
          ? dio_object_read_effective (subject->object,
                                       subject->scope != DIO_SCOPE_TEMPLATE ? subject->place : NULL)
          : NULL;
  return value != NULL ? dio_declarations_new (scene, subject->object, value) : NULL;
}

void dio_declarations_free (DioDeclarations *self) {
  dio_object_unref (self->object);
  dio_object_unref (self->material);
  dio_shading_unref (self->shading);
  dio_value_free (self->value);
  g_array_unref (self->items);
  g_free (self);
}

const DioDeclared *dio_declarations_find (const DioDeclarations *self, const char *name) {
  for (guint by_label = 0; by_label < 2; by_label++)
    DIO_ARRAY_FOREACH (const DioDeclared, declared, self->items)
      if (declared->fit != DIO_FIT_UNUSED &&
          g_str_equal (by_label ? declared->label : declared->name, name))
        return declared;
  return NULL;
}

const DioUniform *dio_declarations_get_uniform (const DioDeclarations *self,
                                                const DioDeclared *declared) {
  return declared->kind == DIO_DECLARED_UNIFORM && declared->fit != DIO_FIT_UNUSED
             ? &self->shading->shader->uniforms[declared->index]
             : NULL;
}

const char *dio_declared_get_member (const DioDeclared *declared) {
  static const char *const members[DIO_N_DECLARED_KINDS][2] = {
    { "Value", "Values" }, { "Texture", "Textures" }, { "Value" }, { "Buffer" }
  };
  return members[declared->kind][declared->length > 0];
}

static DioValue *new_vector (const DioUniform *uniform, const double *numbers) {
  DioValue *vector = NULL;
  for (guint i = 0; i < uniform->type.rows; i++) {
    const double least = uniform->type.scalar == DIO_SCALAR_INT ? G_MININT32 : 0;
    DioValue *number =
        uniform->type.scalar == DIO_SCALAR_FLOAT
            ? dio_value_new_float ((float) numbers[i])
            : dio_value_new_int ((gint64) CLAMP (numbers[i], least, least + G_MAXUINT32));
    if (uniform->type.rows == 1)
      return number;
    vector = vector != NULL ? vector : dio_value_new_struct ();
    dio_value_set_member (vector, (const char[]){ "xyzw"[i], '\0' }, number);
  }
  return vector;
}

DioValue *dio_uniform_new_value (const DioUniform *uniform, const double numbers[16]) {
  if (uniform->type.columns == 1)
    return new_vector (uniform, numbers);
  DioValue *matrix = dio_value_new_struct ();
  for (gsize i = 0; i < uniform->type.columns; i++) {
    g_autofree char *key = g_strdup_printf ("Column%zu", i);
    dio_value_set_member (matrix, key, new_vector (uniform, numbers + i * uniform->type.rows));
  }
  return matrix;
}

gboolean dio_scene_has_own_shaders (const DioScene *scene) {
  g_autoptr (GArray) shaders = dio_scene_list_kind (scene, DIO_SHADER_TYPE_NAME);
  DIO_ARRAY_FOREACH (const DioInstance, instance, shaders) {
    const DioShaderState *state =
        dio_instance_get_state_as (scene, *instance, DIO_SHADER_TYPE_NAME);
    if (state != NULL && state->shader != NULL && !state->shader->is_built_in)
      return TRUE;
  }
  return FALSE;
}
