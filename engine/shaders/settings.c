/* The shader is the authority: a value that it does not declare, or declares otherwise, gets a
 * warning and is left out. */
#include "shaders/settings-internal.h"

#include "assets/canvas-internal.h"
#include "shaders/preview-internal.h"
#include "shaders/shaders-private.h"

#define WARN(settings, path, ...)                                                                  \
  (DIO_HANDLE_IS_SET ((settings)->self)                                                            \
       ? dio_instance_warn ((settings)->scene, (settings)->self, path, __VA_ARGS__)                \
       : (void) 0)

typedef void (*ApplyFunc) (const DioSettings *self, const DioValue *item, const char *path,
                           const char *name);

static const char *get_name (const DioValue *item) {
  const char *name = dio_value_find_text (item, "Name");
  return name != NULL ? name : "";
}

char *dio_settings_name_item (const DioValue *item, const char *key, const char *outer,
                              guint index) {
  return g_str_equal (key, "Structs")
             ? g_strdup_printf ("%s/%u", outer, index)
             : g_strconcat (outer, *outer != '\0' ? "/" : "", get_name (item), NULL);
}

/* `outer` leads to the struct that the items are members of, or is "". */
static void apply_each (const DioSettings *self, const DioValue *holder, const char *path,
                        const char *key, const char *outer, ApplyFunc apply) {
  const DioValue *list = dio_value_get_member (holder, key);
  g_autofree char *list_path = dio_property_path_append (path, key);
  guint index = 0;
  DIO_VALUE_FOREACH (item, dio_value_get_kind (list) == DIO_VALUE_ARRAY ? list : NULL) {
    g_autofree char *at = g_strdup_printf ("%s/%u", list_path, index);
    g_autofree char *name = dio_settings_name_item (item, key, outer, index);
    apply (self, item, at, name);
    index++;
  }
}

static void warn_of_name (const DioSettings *self, const char *path, const char *name) {
  g_autofree char *at = dio_property_path_append (path, "Name");
  WARN (self, at, _ ("the shader has no “%s”, so this does nothing"), name);
}

/* Takes `needed`. */
static gboolean check_type (const DioSettings *self, const DioValue *item, const char *path,
                            const char *name, char *needed) {
  g_autofree char *taken = needed;
  const char *given = dio_value_find_text (item, "Type");
  if (g_strcmp0 (given, needed) == 0)
    return TRUE;
  g_autofree char *at = dio_property_path_append (path, "Type");
  if (needed != NULL)
    WARN (self, at, _ ("the shader takes a %s for “%s”, and this is a %s"), needed, name,
          given != NULL ? given : "?");
  else
    WARN (self, at, _ ("NAP has no type for what the shader declares as “%s”"), name);
  return FALSE;
}

static void check_length (const DioSettings *self, const DioValue *list, const char *path,
                          const char *name, guint length) {
  g_autofree char *at = dio_property_path_append (path, dio_value_get_key (list));
  if (dio_value_get_length (list) != length)
    WARN (self, at, _ ("“%s” has a length of %u in the shader, and of %u here"), name, length,
          dio_value_get_length (list));
}

static gboolean has_struct (const DioShader *shader, const char *name) {
  for (guint i = 0; i < shader->n_uniforms; i++)
    if (dio_property_path_contains (name, shader->uniforms[i].path))
      return *name != '\0';
  return FALSE;
}

const char *dio_shader_find_struct_type (const DioShader *shader, const char *name) {
  g_autofree char *first = g_strconcat (name, "/0", NULL);
  if (dio_shader_find_uniform (shader, name) != NULL || !has_struct (shader, name))
    return NULL;
  return has_struct (shader, first) ? "nap::UniformStructArray" : "nap::UniformStruct";
}

gboolean dio_shader_takes_older_type (const DioShader *shader, const char *name, const char *type) {
  return shader->is_built_in && g_str_equal (name, "UBO/ambient") &&
         g_strcmp0 (type, "nap::UniformVec4") == 0;
}

static void set_item (const DioSettings *self, const DioUniform *uniform, guint item,
                      const DioValue *value) {
  double numbers[16] = { 0 };
  /* NAP writes a matrix as {}, which is the identity. */
  for (gsize i = 0; i < 4 && uniform->type.columns == 4; i++)
    numbers[5 * i] = 1;
  dio_value_get_numbers (value, numbers);
  dio_shading_set (self->shading, uniform, item, numbers, DIO_ORIGIN_FILE);
}

static void apply_uniform (const DioSettings *self, const DioValue *item, const char *path,
                           const char *name) {
  const DioShader *shader = self->shading->shader;
  const DioUniform *uniform = dio_shader_find_uniform (shader, name);
  const DioValue *values = dio_value_get_member (item, "Values");
  const char *type = dio_value_find_text (item, "Type");
  const char *struct_type = uniform == NULL ? dio_shader_find_struct_type (shader, name) : NULL;
  if (uniform == NULL && struct_type == NULL) {
    warn_of_name (self, path, name);
  } else if (uniform == NULL) {
    const gboolean is_array = g_str_has_suffix (struct_type, "Array");
    if (check_type (self, item, path, name, g_strdup (struct_type)))
      apply_each (self, item, path, is_array ? "Structs" : "Uniforms", name, apply_uniform);
  } else if (dio_shader_takes_older_type (shader, name, type)) {
    set_item (self, uniform, 0, dio_value_get_member (item, "Value"));
  } else if (check_type (self, item, path, name, dio_uniform_get_nap_type (uniform))) {
    guint index = 0;
    if (uniform->length == 0)
      set_item (self, uniform, 0, dio_value_get_member (item, "Value"));
    else if (values != NULL)
      check_length (self, values, path, name, uniform->length);
    const DioValue *value = dio_value_get_first (values);
    for (; index < uniform->length;
         index++, value = value != NULL ? dio_value_get_next (value) : NULL)
      set_item (self, uniform, index, value);
  }
}

static float get_number (const DioValue *item, const char *key) {
  return (float) dio_value_get_number (dio_value_get_member (item, key));
}

static DioSampling read_sampling (const DioValue *item) {
  const char *const *filters = DIO_NAMES ("Linear", "Nearest");
  const char *const *wraps = DIO_NAMES ("Repeat", "MirroredRepeat", "ClampToEdge", "ClampToBorder");
  const char *border = dio_value_find_text (item, "BorderColor");
  border = border != NULL ? border : "";
  return (DioSampling){
    .min_nearest = dio_value_find_choice (item, "MinFilter", filters, 0),
    .max_nearest = dio_value_find_choice (item, "MaxFilter", filters, 0),
    .mip_nearest = dio_value_find_choice (item, "MipMapMode", filters, 0),
    .wrap = { dio_value_find_choice (item, "AddressModeHorizontal", wraps, DIO_NAP_CLAMP_TO_EDGE),
              dio_value_find_choice (item, "AddressModeVertical", wraps, DIO_NAP_CLAMP_TO_EDGE) },
    .anisotropy = (const guint8[]){ 1, 4, 8, 16 }[dio_value_find_choice (
        item, "AnisotropicSamples", DIO_NAMES ("Default", "Four", "Eight", "Sixteen"), 0)],
    .compare = dio_value_find_choice (item, "CompareMode",
                                      DIO_NAMES ("Never", "Less", "Equal", "LessOrEqual", "Greater",
                                                 "NotEqual", "GreaterOrEqual", "Always"),
                                      DIO_SAMPLING_DEFAULT.compare),
    .border = { strstr (border, "White") != NULL, strstr (border, "Transparent") == NULL },
    .min_lod = get_number (item, "MinLodLevel"),
    .max_lod = dio_value_get_member (item, "MaxLodLevel") != NULL ? get_number (item, "MaxLodLevel")
                                                                  : DIO_SAMPLING_DEFAULT.max_lod,
    .lod_bias = get_number (item, "LodBias"),
  };
}

static void set_texture (const DioSettings *self, const DioSamplerSlot *slot, guint index,
                         const DioValue *link, DioSampling sampling) {
  const DioInstance texture =
      dio_scene_find_resource_by_id (self->scene, dio_value_get_string (link));
  const DioImageState *state = dio_instance_get_texture (self->scene, texture);
  const DioImage *image = state != NULL ? state->image : NULL;
  if (image != NULL && slot->cube != (image->canvas != NULL && image->canvas->cube))
    image = NULL;
  sampling.mipmaps = image != NULL && state->mipmaps;
  if (image == NULL && !slot->cube && !slot->compares && DIO_HANDLE_IS_SET (texture))
    image = dio_image_get_stand_in ();
  dio_shading_set_texture (self->shading, slot->first + index, image, sampling);
}

/* The index of the declaration with that name, or `length`. Each begins with its name. */
static guint find_named (const void *items, gsize size, guint length, const char *name) {
  guint index = 0;
  while (index < length &&
         !g_str_equal (*(const char *const *) ((const char *) items + index * size), name))
    index++;
  return index;
}

#define FIND_NAMED(shader, kind, name)                                                             \
  find_named ((shader)->kind, sizeof *(shader)->kind, (shader)->n_##kind, name)

static void apply_sampler (const DioSettings *self, const DioValue *item, const char *path,
                           const char *name) {
  const DioShader *shader = self->shading->shader;
  const guint found = FIND_NAMED (shader, samplers, name);
  if (found == shader->n_samplers) {
    warn_of_name (self, path, name);
    return;
  }
  const DioSamplerSlot *slot = &shader->samplers[found];
  if (slot->feed != DIO_SAMPLER_MATERIAL ||
      !check_type (self, item, path, name, dio_sampler_slot_get_nap_type (slot)))
    return;
  const DioValue *links = dio_value_get_member (item, "Textures");
  if (slot->length == 0)
    set_texture (self, slot, 0, dio_value_get_member (item, "Texture"), read_sampling (item));
  else if (links != NULL)
    check_length (self, links, path, name, slot->length);
  const DioValue *link = dio_value_get_first (links);
  for (guint i = 0; i < slot->length; i++, link = link != NULL ? dio_value_get_next (link) : NULL)
    set_texture (self, slot, i, link, read_sampling (item));
}

static void apply_constant (const DioSettings *self, const DioValue *item, const char *path,
                            const char *name) {
  const guint found = FIND_NAMED (self->shading->shader, constants, name);
  const double number = dio_value_get_number (dio_value_get_member (item, "Value"));
  if (found < self->shading->shader->n_constants)
    self->shading->constants[found] = (guint32) CLAMP (number, 0, G_MAXUINT32);
  else
    warn_of_name (self, path, name);
}

static void apply_buffer (const DioSettings *self, const DioValue *item, const char *path,
                          const char *name) {
  const DioShader *shader = self->shading->shader;
  const guint found = FIND_NAMED (shader, buffers, name);
  if (found == shader->n_buffers) {
    warn_of_name (self, path, name);
    return;
  }
  if (!check_type (self, item, path, name, dio_buffer_slot_get_nap_type (&shader->buffers[found])))
    return;
  g_autoptr (GError) error = NULL;
  const DioBuffer *old = self->shading->buffers[found];
  self->shading->buffers[found] = dio_buffer_new (
      self->scene,
      dio_scene_find_resource_by_id (self->scene, dio_value_find_text (item, "Buffer")), &error);
  if (old != NULL)
    g_atomic_rc_box_release ((gpointer) old);
  if (error != NULL)
    WARN (self, path, "%s", error->message);
}

/* A material's own bindings take the place of all the usual ones. */
static void apply_bindings (const DioSettings *self, const DioValue *bindings) {
  DioShading *shading = self->shading;
  for (guint i = 0; i < shading->shader->n_inputs; i++) {
    const char *input = shading->shader->inputs[i].name;
    if (dio_value_get_first (bindings) != NULL)
      shading->streams[i] = NULL;
    DIO_VALUE_FOREACH (binding, bindings)
      if (g_strcmp0 (dio_value_find_text (binding, "ShaderAttributeID"), input) == 0)
        shading->streams[i] = g_intern_string (dio_value_find_text (binding, "MeshAttributeID"));
    if (shading->streams[i] == NULL && !shading->shader->is_built_in)
      WARN (self, "VertexAttributeBindings",
            _ ("no vertex attribute is bound to the shader’s input “%s”"), input);
    shading->reshapes |=
        g_str_equal (input, "in_Position") && g_strcmp0 (shading->streams[i], "Position") != 0;
  }
}

void dio_settings_apply (const DioSettings *self, const DioValue *value, const char *path) {
  DioShading *shading = self->shading;
  apply_each (self, value, path, "Uniforms", "", apply_uniform);
  apply_each (self, value, path, "Samplers", "", apply_sampler);
  apply_each (self, value, path, "Constants", "", apply_constant);
  apply_each (self, value, path, "Buffers", "", apply_buffer);
  if (*path == '\0')
    apply_bindings (self, dio_value_get_member (value, "VertexAttributeBindings"));
  shading->blend = dio_value_find_choice (value, "BlendMode", DIO_NAP_BLEND_NAMES, shading->blend);
  shading->depth = dio_value_find_choice (
      value, "DepthMode",
      DIO_NAMES ("InheritFromBlendMode", "ReadWrite", "ReadOnly", "WriteOnly", "NoReadWrite"),
      shading->depth);
}

void dio_settings_apply_preview (const DioSettings *self, const char *id) {
  DioShading *shading = self->shading;
  const DioValue *all = dio_value_get_member (dio_scene_get_preview (self->scene), "Uniforms");
  if (dio_scene_get_preview_fault (self->scene) != NULL)
    WARN (self, "", "%s", dio_scene_get_preview_fault (self->scene));
  DIO_VALUE_FOREACH (value, dio_value_get_member (all, id)) {
    const char *key = dio_value_get_key (value);
    const DioUniform *uniform = key != NULL ? dio_shader_find_uniform (shading->shader, key) : NULL;
    if (uniform == NULL || shading->origins[uniform - shading->shader->uniforms] != DIO_ORIGIN_FEED)
      continue;
    double numbers[16] = { 0 };
    dio_value_get_numbers (value, numbers);
    for (guint item = 0; item < MAX (uniform->length, 1); item++)
      dio_shading_set (shading, uniform, item, numbers, DIO_ORIGIN_PREVIEW);
  }
}
