/* The names of what a shader declares, in GLSL and in NAP. */
#include "shaders/shaders-private.h"

char *dio_glsl_type_spell (DioGlslType type, guint length) {
  static const char *const scalars[] = { "float", "int", "uint" };
  static const char *const vectors[] = { "vec", "ivec", "uvec" };
  GString *name = g_string_new (NULL);
  if (type.columns > 1)
    g_string_printf (name, "mat%u", type.columns);
  else
    g_string_assign (name, (type.rows > 1 ? vectors : scalars)[type.scalar]);
  if (type.rows != type.columns)
    g_string_append_printf (name, "%s%u", type.columns > 1 ? "x" : "", type.rows);
  if (length > 0)
    g_string_append_printf (name, "[%u]", length);
  return g_string_free (name, FALSE);
}

static const struct {
  const char *suffix;
  DioGlslType type;
} nap_types[] = {
  { "Float", { DIO_SCALAR_FLOAT, 1, 1 } }, { "Vec2", { DIO_SCALAR_FLOAT, 2, 1 } },
  { "Vec3", { DIO_SCALAR_FLOAT, 3, 1 } },  { "Vec4", { DIO_SCALAR_FLOAT, 4, 1 } },
  { "Mat4", { DIO_SCALAR_FLOAT, 4, 4 } },  { "Int", { DIO_SCALAR_INT, 1, 1 } },
  { "IVec4", { DIO_SCALAR_INT, 4, 1 } },   { "UInt", { DIO_SCALAR_UINT, 1, 1 } },
  { "UVec4", { DIO_SCALAR_UINT, 4, 1 } },
};

const char *dio_glsl_type_get_nap_suffix (DioGlslType type) {
  for (gsize i = 0; i < G_N_ELEMENTS (nap_types); i++)
    if (memcmp (&nap_types[i].type, &type, sizeof type) == 0)
      return nap_types[i].suffix;
  return NULL;
}

char *dio_uniform_get_nap_type (const DioUniform *uniform) {
  const char *suffix = dio_glsl_type_get_nap_suffix (uniform->type);
  return suffix != NULL
             ? g_strconcat ("nap::Uniform", suffix, uniform->length > 0 ? "Array" : "", NULL)
             : NULL;
}

char *dio_sampler_slot_get_nap_type (const DioSamplerSlot *slot) {
  return g_strconcat ("nap::Sampler", slot->cube ? "Cube" : "2D", slot->length > 0 ? "Array" : "",
                      NULL);
}

char *dio_buffer_slot_get_nap_type (const DioBufferSlot *slot) {
  const char *suffix = *slot->fields[0].name != '\0'
                           ? "Struct"
                           : dio_glsl_type_get_nap_suffix (slot->fields[0].type);
  return suffix != NULL ? g_strconcat ("nap::BufferBinding", suffix, NULL) : NULL;
}
