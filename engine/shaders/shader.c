/* Makes a shader from its files. What the translator says is checked, since a shader's text may
 * have led it astray. */
#include "shaders/shaders-private.h"
#include "shaders/wire-private.h"

typedef struct {
  DioShader shader;
  GVariant *translation; /* Holds the strings. */
  GHashTable *by_path;   /* The first uniform of each. */
} Shader;

enum {
  TEXTS,
  BLOCKS,
  UNIFORMS,
  SAMPLERS,
  INPUTS,
  CONSTANTS,
  BUFFERS,
  RESHAPES
};

static void clear (gpointer data) {
  Shader *self = data;
  const DioShader *shader = &self->shader;
  for (guint i = 0; i < shader->n_buffers; i++)
    g_free ((gpointer) shader->buffers[i].fields);
  const void *arrays[] = { shader->blocks, shader->uniforms,  shader->samplers,
                           shader->inputs, shader->constants, shader->buffers };
  for (gsize i = 0; i < G_N_ELEMENTS (arrays); i++)
    g_free ((gpointer) arrays[i]);
  g_hash_table_unref (self->by_path);
  g_variant_unref (self->translation);
}

DioShader *dio_shader_ref (const DioShader *shader) {
  return g_atomic_rc_box_acquire ((DioShader *) shader);
}

void dio_shader_unref (const DioShader *shader) {
  if (shader != NULL)
    g_atomic_rc_box_release_full ((gpointer) shader, clear);
}

const DioUniform *dio_shader_find_uniform (const DioShader *shader, const char *path) {
  return g_hash_table_lookup (((const Shader *) shader)->by_path, path);
}

static gboolean is_possible (DioGlslType type) {
  return type.scalar <= DIO_SCALAR_UINT && type.rows >= 1 && type.rows <= 4 && type.columns >= 1 &&
         type.columns <= 4;
}

static gboolean read_blocks (DioShader *shader, GVariant *list) {
  shader->n_blocks = g_variant_n_children (list);
  DioBlock *blocks = g_new0 (DioBlock, shader->n_blocks);
  shader->blocks = blocks;
  for (guint i = 0; i < shader->n_blocks; i++) {
    g_variant_get_child (list, i, "(&su)", &blocks[i].name, &blocks[i].size);
    if (i >= DIO_MAX_BLOCKS || blocks[i].size > DIO_MAX_BLOCK_SIZE)
      return FALSE;
    blocks[i].offset = shader->size;
    shader->size += blocks[i].size;
  }
  return TRUE;
}

static gboolean fits (const DioShader *shader, const DioUniform *uniform) {
  const guint64 end = uniform->offset + (guint64) uniform->stride * (MAX (uniform->length, 1) - 1) +
                      (guint64) 16 * (uniform->type.columns - 1U) +
                      (guint64) 4 * uniform->type.rows;
  return is_possible (uniform->type) && uniform->block < shader->n_blocks &&
         uniform->length <= DIO_MAX_BLOCK_SIZE && end <= shader->blocks[uniform->block].size;
}

static gboolean read_uniforms (Shader *self, GVariant *list) {
  DioShader *shader = &self->shader;
  shader->n_uniforms = g_variant_n_children (list);
  DioUniform *uniforms = g_new0 (DioUniform, shader->n_uniforms);
  shader->uniforms = uniforms;
  for (guint i = shader->n_uniforms; i-- > 0;) {
    DioUniform *it = &uniforms[i];
    g_autoptr (GVariant) item = g_variant_get_child_value (list, i),
                         path = g_variant_get_child_value (item, 0),
                         array = g_variant_get_child_value (item, 1);
    if (g_variant_get_size (array) != sizeof (DioUniformWords))
      return FALSE;
    const DioUniformWords *words = g_variant_get_data (array);
    *it = (DioUniform){ words->block,
                        g_variant_get_string (path, NULL),
                        { words->scalar, words->rows, words->columns },
                        words->length,
                        words->offset,
                        words->stride };
    if (!fits (shader, it))
      return FALSE;
    it->offset += shader->blocks[it->block].offset;
    dio_uniform_choose_feed (it);
    shader->takes_lights |= it->feed >= DIO_FEED_N_LIGHTS;
    const DioUniform *twin = g_hash_table_lookup (self->by_path, it->path);
    it->twin = twin != NULL ? (guint) (twin - uniforms) : DIO_END;
    g_hash_table_insert (self->by_path, (gpointer) it->path, it);
  }
  return TRUE;
}

static gboolean read_samplers (DioShader *shader, GVariant *list) {
  shader->n_samplers = g_variant_n_children (list);
  DioSamplerSlot *slots = g_new0 (DioSamplerSlot, shader->n_samplers);
  shader->samplers = slots;
  for (guint i = 0; i < shader->n_samplers; i++) {
    DioSamplerSlot *it = &slots[i];
    g_variant_get_child (list, i, "(&sbbu)", &it->name, &it->cube, &it->compares, &it->length);
    if (it->length > DIO_MAX_SAMPLER_LENGTH)
      return FALSE;
    if (it->compares && g_str_equal (it->name, it->cube ? "cubeShadowMaps" : "shadowMaps"))
      it->feed = it->cube ? DIO_SAMPLER_CUBE_SHADOW_MAPS : DIO_SAMPLER_SHADOW_MAPS;
    it->first = shader->n_textures;
    shader->n_textures += it->feed == DIO_SAMPLER_MATERIAL ? MAX (it->length, 1) : 0;
  }
  return TRUE;
}

static gboolean read_inputs (DioShader *shader, GVariant *list) {
  shader->n_inputs = g_variant_n_children (list);
  DioShaderInput *inputs = g_new0 (DioShaderInput, shader->n_inputs);
  shader->inputs = inputs;
  for (guint i = 0; i < shader->n_inputs; i++)
    g_variant_get_child (list, i, "(&syy)", &inputs[i].name, &inputs[i].scalar, &inputs[i].rows);
  return shader->n_inputs <= DIO_MAX_SHADER_INPUTS;
}

static void read_constants (DioShader *shader, GVariant *list) {
  shader->n_constants = g_variant_n_children (list);
  DioShaderConstant *all = g_new0 (DioShaderConstant, shader->n_constants);
  shader->constants = all;
  for (guint i = 0; i < shader->n_constants; i++)
    g_variant_get_child (list, i, "(&sybu)", &all[i].name, &all[i].scalar, &all[i].is_switch,
                         &all[i].initial);
}

static gboolean read_buffers (DioShader *shader, GVariant *list) {
  shader->n_buffers = g_variant_n_children (list);
  DioBufferSlot *slots = g_new0 (DioBufferSlot, shader->n_buffers);
  shader->buffers = slots;
  gboolean possible = TRUE;
  for (guint i = 0; i < shader->n_buffers; i++) {
    g_autoptr (GVariant) members = NULL;
    g_variant_get_child (list, i, "(&s@a(syyy))", &slots[i].name, &members);
    slots[i].n_fields = g_variant_n_children (members);
    DioBufferField *fields = g_new0 (DioBufferField, slots[i].n_fields);
    slots[i].fields = fields;
    possible &= slots[i].n_fields > 0;
    for (DioBufferField *it = fields; it != NULL && it < fields + slots[i].n_fields; it++) {
      g_variant_get_child (members, it - fields, "(&syyy)", &it->name, &it->type.scalar,
                           &it->type.rows, &it->type.columns);
      possible &= is_possible (it->type);
    }
  }
  return possible;
}

static gboolean read_texts (DioShader *shader, GVariant *list) {
  if (g_variant_n_children (list) != (gsize) 2 * DIO_N_STAGES)
    return FALSE;
  for (guint i = 0; i < 2 * DIO_N_STAGES; i++)
    g_variant_get_child (list, i, "&s", &shader->texts[i / DIO_N_STAGES][i % DIO_N_STAGES]);
  return TRUE;
}

/* Takes `translation`. */
static DioShader *new_shader (GVariant *translation, GError **error) {
  Shader *self = g_atomic_rc_box_new0 (Shader);
  *self = (Shader){ { .serial = dio_asset_next_serial () },
                    translation,
                    g_hash_table_new (g_str_hash, g_str_equal) };
  g_autoptr (DioShader) shader = &self->shader;
  g_autoptr (GPtrArray) lists = g_ptr_array_new_with_free_func ((GDestroyNotify) g_variant_unref);
  for (guint i = 0; i < RESHAPES; i++)
    g_ptr_array_add (lists, g_variant_get_child_value (translation, i));
  g_variant_get_child (translation, RESHAPES, "b", &shader->reshapes);
  read_constants (shader, lists->pdata[CONSTANTS]);
  if (read_texts (shader, lists->pdata[TEXTS]) && read_blocks (shader, lists->pdata[BLOCKS]) &&
      read_uniforms (self, lists->pdata[UNIFORMS]) &&
      read_samplers (shader, lists->pdata[SAMPLERS]) &&
      read_inputs (shader, lists->pdata[INPUTS]) && read_buffers (shader, lists->pdata[BUFFERS]))
    return g_steal_pointer (&shader);
  return dio_fail_null (error, DIO_ERROR_INVALID,
                        _ ("the shader is too large or too involved to be translated"));
}

/* `built_in` is the name to define, or NULL. */
static DioShader *load (const char *const paths[DIO_N_STAGES], const char *built_in,
                        const char *const *folders, GPtrArray *tried, GError **error) {
  DioStageSource sources[DIO_N_STAGES] = { 0 };
  gboolean is_read = TRUE;
  for (guint stage = 0; stage < DIO_N_STAGES && is_read; stage++) {
    g_autoptr (GError) failure = NULL;
    g_autofree char *preamble =
        built_in == NULL ? g_strdup ("")
                         : g_strconcat ("#version 450\n#define ", built_in,
                                        stage == DIO_STAGE_VERTEX ? "\n#define VERTEX" : "", NULL);
    is_read =
        dio_stage_source_read (&sources[stage], paths[stage], preamble, folders, tried, &failure);
    if (!is_read)
      dio_shader_fail_at (error, stage, paths[stage], 0, failure->message);
  }
  GVariant *translation = is_read ? dio_translate (sources, error) : NULL;
  for (guint stage = 0; stage < DIO_N_STAGES; stage++)
    dio_stage_source_clear (&sources[stage]);
  return translation != NULL ? new_shader (translation, error) : NULL;
}

static gpointer read_shader (const DioAssetOrder *order, gsize *size, GPtrArray *sources,
                             GError **error) {
  g_auto (GStrv) extra = g_strsplit (order->extra, "\n", -1);
  g_ptr_array_add (sources, g_strdup (extra[0]));
  DioShader *shader = load ((const char *const[]){ order->path, extra[0] }, NULL,
                            (const char *const *) extra + 1, sources, error);
  if (shader != NULL)
    *size = g_variant_get_size (((const Shader *) shader)->translation);
  return shader;
}

const DioAssetKind dio_shader_kind = {
  .name = "shader",
  .read = read_shader,
  .ref = (GBoxedCopyFunc) dio_shader_ref,
  .unref = (GDestroyNotify) dio_shader_unref,
};

const DioShader *dio_shader_get_built_in (const char *name, GError **error) {
  static GMutex lock;
  static GHashTable *made;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  if (made == NULL)
    made = g_hash_table_new (g_str_hash, g_str_equal);
  DioShader *shader = g_hash_table_lookup (made, name);
  if (shader != NULL)
    return shader;
  const char *file = g_str_has_prefix (name, "BLINN_PHONG") ? "blinn-phong.glsl"
                     : g_strv_contains (DIO_NAMES ("SKY", "PANORAMA", "FADE"), name)
                         ? "whole-picture.glsl"
                         : "unlit.glsl";
  g_autoptr (GPtrArray) tried = g_ptr_array_new_with_free_func (g_free);
  shader =
      load ((const char *const[]){ file, file }, name, (const char *const[]){ NULL }, tried, error);
  if (shader != NULL) {
    shader->is_built_in = TRUE;
    g_hash_table_insert (made, (gpointer) g_intern_string (name), shader);
  }
  return shader;
}

const DioShader *dio_instance_get_shader (const DioScene *scene, DioInstance instance) {
  dio_instance_demand (scene, instance);
  const DioShaderState *state = dio_instance_get_state_as (scene, instance, DIO_SHADER_TYPE_NAME);
  return state != NULL ? state->shader : NULL;
}
