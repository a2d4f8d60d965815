/* Lists a stage's blocks, samplers, inputs and constants. */
#include "shaders/translator/translator.h"

const spvc_reflected_resource *dio_stage_list (const DioStage *stage, spvc_resource_type type,
                                               size_t *length) {
  const spvc_reflected_resource *list = NULL;
  *length = 0;
  spvc_resources_get_resource_list_for_type (stage->resources, type, &list, length);
  return list;
}

guint dio_find_named (const GPtrArray *list, const char *name) {
  guint index = 0;
  for (const char *other; index < list->len; index++) {
    g_variant_get_child (list->pdata[index], 0, "&s", &other);
    if (g_str_equal (other, name))
      break;
  }
  return index;
}

static G_NORETURN void refuse_kind (const DioStage *stage, const char *name) {
  dio_refuse (stage, dio_stage_find_line (stage, name),
              _ ("“%s” is of a kind that cannot be run here"), name);
}

DioGlslType dio_stage_get_type (const DioStage *stage, spvc_type type, const char *name) {
  const spvc_basetype base = spvc_type_get_basetype (type);
  if (base != SPVC_BASETYPE_FP32 && base != SPVC_BASETYPE_INT32 && base != SPVC_BASETYPE_UINT32 &&
      base != SPVC_BASETYPE_BOOLEAN)
    refuse_kind (stage, name);
  const DioScalar scalar = base == SPVC_BASETYPE_FP32    ? DIO_SCALAR_FLOAT
                           : base == SPVC_BASETYPE_INT32 ? DIO_SCALAR_INT
                                                         : DIO_SCALAR_UINT;
  return (DioGlslType){ scalar, spvc_type_get_vector_size (type), spvc_type_get_columns (type) };
}

guint dio_stage_get_length (const DioStage *stage, spvc_type type, const char *name) {
  const guint n_dimensions = spvc_type_get_num_array_dimensions (type);
  if (n_dimensions > 1 || (n_dimensions == 1 && !spvc_type_array_dimension_is_literal (type, 0)))
    refuse_kind (stage, name);
  return n_dimensions > 0 ? spvc_type_get_array_dimension (type, 0) : 0;
}

typedef struct {
  const DioStage *stage;
  guint block;
  GPtrArray *uniforms;
  GString *layout;
} Flattening;

static void flatten (const Flattening *self, spvc_type_id id, const char *path, guint offset) {
  spvc_compiler compiler = self->stage->compiler;
  spvc_type holder = spvc_compiler_get_type_handle (compiler, id);
  for (guint i = 0; i < spvc_type_get_num_member_types (holder); i++) {
    spvc_type type =
        spvc_compiler_get_type_handle (compiler, spvc_type_get_member_type (holder, i));
    const char *name = spvc_compiler_get_member_name (compiler, id, i);
    g_autofree char *at = g_strconcat (path, "/", name, NULL);
    const guint length = dio_stage_get_length (self->stage, type, name);
    guint start = 0, stride = 0;
    spvc_compiler_type_struct_member_offset (compiler, holder, i, &start);
    if (length > 0)
      spvc_compiler_type_struct_member_array_stride (compiler, holder, i, &stride);
    if (spvc_type_get_basetype (type) == SPVC_BASETYPE_STRUCT) {
      for (guint item = 0; item < MAX (length, 1); item++) {
        g_autofree char *inner = length > 0 ? g_strdup_printf ("%s/%u", at, item) : g_strdup (at);
        flatten (self, spvc_type_get_base_type_id (type), inner, offset + start + item * stride);
      }
      continue;
    }
    const DioGlslType shape = dio_stage_get_type (self->stage, type, name);
    if (spvc_compiler_has_member_decoration (compiler, id, i, SpvDecorationRowMajor))
      refuse_kind (self->stage, name);
    const DioUniformWords words = { self->block, shape.scalar,   shape.rows, shape.columns,
                                    length,      offset + start, stride };
    g_ptr_array_add (self->uniforms,
                     g_variant_new ("(s@au)", at,
                                    g_variant_new_fixed_array (G_VARIANT_TYPE_UINT32, &words,
                                                               sizeof words / sizeof (guint32),
                                                               sizeof (guint32))));
    g_string_append_printf (self->layout, "%s %u %u %u %u %u\n", at, shape.scalar, shape.rows,
                            shape.columns, length, offset + start);
  }
}

/* GL wants the blocks of one name to be alike in both stages, which NAP does not. So each stage's
 * get names of their own, and those that are alike share a binding. */
static void reflect_block (const DioStage *stage, const spvc_reflected_resource *block,
                           DioDeclarations *all) {
  size_t size = 0;
  spvc_compiler_get_declared_struct_size (
      stage->compiler, spvc_compiler_get_type_handle (stage->compiler, block->base_type_id), &size);
  if (dio_stage_get_length (stage, spvc_compiler_get_type_handle (stage->compiler, block->type_id),
                            block->name) > 0)
    refuse_kind (stage, block->name);
  if (size > DIO_MAX_BLOCK_SIZE)
    dio_refuse (stage, dio_stage_find_line (stage, block->name),
                _ ("the block “%s” is larger than the %d KiB that it may be"), block->name,
                DIO_MAX_BLOCK_SIZE / 1024);
  g_autoptr (GPtrArray) uniforms = g_ptr_array_new ();
  GString *layout = g_string_new (NULL);
  flatten (&(Flattening){ stage, all->blocks->len, uniforms, layout }, block->base_type_id,
           block->name, 0);
  guint index = all->blocks->len;
  if (!g_ptr_array_find_with_equal_func (all->layouts, layout->str, g_str_equal, &index)) {
    if (index == DIO_MAX_BLOCKS)
      dio_refuse (stage, dio_stage_find_line (stage, block->name),
                  _ ("a shader may have at most %d blocks and %d inputs"), DIO_MAX_BLOCKS,
                  DIO_MAX_SHADER_INPUTS);
    g_ptr_array_add (all->blocks,
                     g_variant_new (DIO_BLOCK_FORMAT, block->name, (guint) (size + 15) & ~15U));
    g_ptr_array_extend (all->uniforms, uniforms, NULL, NULL);
    g_ptr_array_add (all->layouts, g_string_free (layout, FALSE));
  } else {
    g_string_free (layout, TRUE);
  }
  g_autofree char *name = g_strdup_printf ("dio_block_%u_%u", index, stage->index);
  if (g_str_equal (block->name, "nap"))
    spvc_compiler_set_name (stage->compiler, block->id, "dio_nap");
  spvc_compiler_set_name (stage->compiler, block->base_type_id, name);
}

static void reflect_sampler (const DioStage *stage, const spvc_reflected_resource *sampler,
                             DioDeclarations *all) {
  spvc_type type = spvc_compiler_get_type_handle (stage->compiler, sampler->type_id);
  spvc_type texel =
      spvc_compiler_get_type_handle (stage->compiler, spvc_type_get_image_sampled_type (type));
  const SpvDim form = spvc_type_get_image_dimension (type);
  const guint length = dio_stage_get_length (stage, type, sampler->name);
  if ((form != SpvDim2D && form != SpvDimCube) || spvc_type_get_image_arrayed (type) ||
      spvc_type_get_image_multisampled (type) ||
      spvc_type_get_basetype (texel) != SPVC_BASETYPE_FP32)
    refuse_kind (stage, sampler->name);
  if (length > DIO_MAX_SAMPLER_LENGTH)
    dio_refuse (stage, dio_stage_find_line (stage, sampler->name),
                _ ("an array of %u items is too large; the limit is %u"), length,
                DIO_MAX_SAMPLER_LENGTH);
  const guint index = dio_find_named (all->samplers, sampler->name);
  if (index == all->samplers->len)
    g_ptr_array_add (all->samplers,
                     g_variant_new (DIO_SAMPLER_FORMAT, sampler->name, form == SpvDimCube,
                                    (gboolean) spvc_type_get_image_is_depth (type), length));
  g_autofree char *name = g_strdup_printf (DIO_SAMPLER_PREFIX "%u", index);
  spvc_compiler_set_name (stage->compiler, sampler->id, name);
}

static void reflect_input (const DioStage *stage, const spvc_reflected_resource *input,
                           DioDeclarations *all) {
  spvc_type type = spvc_compiler_get_type_handle (stage->compiler, input->type_id);
  const DioGlslType shape = dio_stage_get_type (stage, type, input->name);
  if (shape.columns > 1 || dio_stage_get_length (stage, type, input->name) > 0)
    refuse_kind (stage, input->name);
  if (all->inputs->len == DIO_MAX_SHADER_INPUTS)
    dio_refuse (stage, dio_stage_find_line (stage, input->name),
                _ ("a shader may have at most %d blocks and %d inputs"), DIO_MAX_BLOCKS,
                DIO_MAX_SHADER_INPUTS);
  spvc_compiler_set_decoration (stage->compiler, input->id, SpvDecorationLocation,
                                all->inputs->len);
  g_ptr_array_add (all->inputs,
                   g_variant_new (DIO_INPUT_FORMAT, input->name, shape.scalar, shape.rows));
}

/* Constants of one name share a number in both stages, whatever numbers the text gives them. */
static void reflect_constants (const DioStage *stage, DioDeclarations *all) {
  const spvc_specialization_constant *constants = NULL;
  size_t length = 0;
  spvc_compiler_get_specialization_constants (stage->compiler, &constants, &length);
  for (size_t i = 0; i < length; i++) {
    const char *name = spvc_compiler_get_name (stage->compiler, constants[i].id);
    spvc_constant constant = spvc_compiler_get_constant_handle (stage->compiler, constants[i].id);
    spvc_type type =
        spvc_compiler_get_type_handle (stage->compiler, spvc_constant_get_type (constant));
    const guint index = dio_find_named (all->constants, name);
    if (index == all->constants->len)
      g_ptr_array_add (all->constants,
                       g_variant_new (DIO_CONSTANT_FORMAT, name,
                                      dio_stage_get_type (stage, type, name).scalar,
                                      spvc_type_get_basetype (type) == SPVC_BASETYPE_BOOLEAN,
                                      spvc_constant_get_scalar_u32 (constant, 0, 0)));
    spvc_compiler_set_decoration (stage->compiler, constants[i].id, SpvDecorationSpecId, index);
  }
}

typedef void (*Reflect) (const DioStage *stage, const spvc_reflected_resource *resource,
                         DioDeclarations *all);

static void refuse_resource (const DioStage *stage, const spvc_reflected_resource *resource,
                             DioDeclarations *all) {
  refuse_kind (stage, resource->name);
}

void dio_stage_reflect (const DioStage *stage, DioDeclarations *declarations) {
  const struct {
    spvc_resource_type type;
    Reflect reflect;
  } kinds[] = {
    { SPVC_RESOURCE_TYPE_UNIFORM_BUFFER, reflect_block },
    { SPVC_RESOURCE_TYPE_SAMPLED_IMAGE, reflect_sampler },
    { SPVC_RESOURCE_TYPE_STAGE_INPUT, stage->index == DIO_STAGE_VERTEX ? reflect_input : NULL },
    { SPVC_RESOURCE_TYPE_STORAGE_IMAGE, refuse_resource },
    { SPVC_RESOURCE_TYPE_SUBPASS_INPUT, refuse_resource },
    { SPVC_RESOURCE_TYPE_PUSH_CONSTANT, refuse_resource },
    { SPVC_RESOURCE_TYPE_SEPARATE_IMAGE, refuse_resource },
    { SPVC_RESOURCE_TYPE_SEPARATE_SAMPLERS, refuse_resource },
  };
  for (gsize kind = 0; kind < G_N_ELEMENTS (kinds); kind++) {
    size_t length;
    const spvc_reflected_resource *list = dio_stage_list (stage, kinds[kind].type, &length);
    for (size_t i = 0; i < length && kinds[kind].reflect != NULL; i++)
      kinds[kind].reflect (stage, &list[i], declarations);
  }
  reflect_constants (stage, declarations);
}
