/* The uniforms and samplers that are embedded in NAP's materials. */
#include "components/drawing.h"

#define NAME_PROPERTY(Struct)                                                                      \
  {                                                                                                \
    .name = "Name", .label = N_ ("Name"), .blurb = N_ ("Its name in the shader"),                  \
    .kind = DIO_KIND_STRING, .offset = offsetof (Struct, name)                                     \
  }

const DioType dio_uniform_type = {
  .name = "nap::Uniform",
  .label = N_ ("Uniform"),
  .blurb = N_ ("A value for a shader"),
  .category = N_ ("Materials"),
  .icon = "dio-shader-symbolic",
  .flags = DIO_TYPE_ABSTRACT | DIO_TYPE_EMBEDDED,
  .properties = (const DioProperty[]){ NAME_PROPERTY (DioNapUniform), { 0 } },
  .properties_size = sizeof (DioNapUniform),
};

/* A uniform with one more property, of which the arguments give the rest. */
#define UNIFORM(symbol, suffix, title, help, ...)                                                  \
  const DioType dio_uniform_##symbol##_type = {                                                    \
    .name = "nap::Uniform" suffix,                                                                 \
    .base = "nap::Uniform",                                                                        \
    .label = title,                                                                                \
    .blurb = help,                                                                                 \
    .flags = DIO_TYPE_EMBEDDED,                                                                    \
    .properties =                                                                                  \
        (const DioProperty[]){ { .offset = offsetof (DioNapUniform, value), __VA_ARGS__ },         \
                               { 0 } },                                                            \
    .properties_size = sizeof (DioNapUniform)                                                      \
  }

#define VALUE(symbol, suffix, title, value_kind, axes, more_flags)                                 \
  UNIFORM (symbol, suffix, title, N_ ("A value for a shader"), .name = "Value",                    \
           .label = N_ ("Value"), .kind = value_kind, .length = axes,                              \
           .flags = DIO_PROPERTY_REQUIRED | (more_flags))

#define VALUES(symbol, suffix, title, value_kind, axes)                                            \
  UNIFORM (symbol, suffix, title, N_ ("A list of values for a shader"), .name = "Values",          \
           .label = N_ ("Values"), .kind = value_kind, .length = axes,                             \
           .flags = DIO_PROPERTY_REQUIRED | DIO_PROPERTY_ARRAY)

UNIFORM (struct, "Struct", N_ ("Uniform Group"), N_ ("A block or a struct of uniforms"),
         .name = "Uniforms", .label = N_ ("Uniforms"), .kind = DIO_KIND_EMBEDDED,
         .flags = DIO_PROPERTY_ARRAY, .target = "nap::Uniform");
VALUE (float, "Float", N_ ("Number Uniform"), DIO_KIND_FLOAT, 0, 0);
VALUE (int, "Int", N_ ("Integer Uniform"), DIO_KIND_INT, 0, 0);
VALUE (uint, "UInt", N_ ("Unsigned Integer Uniform"), DIO_KIND_INT, 0, DIO_PROPERTY_UNSIGNED);
VALUE (vec2, "Vec2", N_ ("2D Vector Uniform"), DIO_KIND_VECTOR, 2, 0);
VALUE (vec3, "Vec3", N_ ("3D Vector Uniform"), DIO_KIND_VECTOR, 3, 0);
VALUE (vec4, "Vec4", N_ ("4D Vector Uniform"), DIO_KIND_VECTOR, 4, 0);
VALUES (floats, "FloatArray", N_ ("Number List Uniform"), DIO_KIND_FLOAT, 0);
VALUES (ints, "IntArray", N_ ("Integer List Uniform"), DIO_KIND_INT, 0);
VALUES (vec2s, "Vec2Array", N_ ("2D Vector List Uniform"), DIO_KIND_VECTOR, 2);
VALUES (vec3s, "Vec3Array", N_ ("3D Vector List Uniform"), DIO_KIND_VECTOR, 3);
VALUES (vec4s, "Vec4Array", N_ ("4D Vector List Uniform"), DIO_KIND_VECTOR, 4);

#define FILTER(key, title, member)                                                                 \
  {                                                                                                \
    .name = key, .label = title, .blurb = N_ ("Whether neighboring pixels are mixed"),             \
    .kind = DIO_KIND_ENUM, .flags = DIO_PROPERTY_ADVANCED, .initial = { DIO_NAP_LINEAR },          \
    .choices = DIO_NAMES ("Nearest", "Linear"), .offset = offsetof (DioNapSampler, member)         \
  }

#define ADDRESS_MODE(key, title, member)                                                           \
  {                                                                                                \
    .name = key, .label = title, .blurb = N_ ("What lies past the edge of the texture"),           \
    .kind = DIO_KIND_ENUM, .flags = DIO_PROPERTY_ADVANCED, .initial = { DIO_NAP_CLAMP_TO_EDGE },   \
    .choices = DIO_NAMES ("Repeat", "MirroredRepeat", "ClampToEdge", "ClampToBorder"),             \
    .offset = offsetof (DioNapSampler, member)                                                     \
  }

static const DioProperty sampler_properties[] = {
  NAME_PROPERTY (DioNapSampler),
  FILTER ("MinFilter", N_ ("Reducing Filter"), min_filter),
  FILTER ("MaxFilter", N_ ("Enlarging Filter"), max_filter),
  ADDRESS_MODE ("AddressModeVertical", N_ ("Vertical Wrap"), vertical),
  ADDRESS_MODE ("AddressModeHorizontal", N_ ("Horizontal Wrap"), horizontal),
  { 0 },
};

const DioType dio_sampler_type = {
  .name = "nap::Sampler",
  .label = N_ ("Sampler"),
  .blurb = N_ ("Gives a texture to a shader"),
  .category = N_ ("Materials"),
  .icon = "dio-image-symbolic",
  .flags = DIO_TYPE_ABSTRACT | DIO_TYPE_EMBEDDED,
  .properties = sampler_properties,
  .properties_size = sizeof (DioNapSampler),
};

#define SAMPLER(symbol, suffix, title, key, key_label, member, more_flags)                         \
  const DioType dio_sampler_##symbol##_type = {                                                    \
    .name = "nap::Sampler" suffix,                                                                 \
    .base = "nap::Sampler",                                                                        \
    .label = title,                                                                                \
    .blurb = N_ ("Gives a texture to a shader"),                                                   \
    .flags = DIO_TYPE_EMBEDDED,                                                                    \
    .properties = (const DioProperty[]){ { .name = key,                                            \
                                           .label = key_label,                                     \
                                           .kind = DIO_KIND_RESOURCE,                              \
                                           .flags = DIO_PROPERTY_REQUIRED | (more_flags),          \
                                           .target = "nap::Texture",                               \
                                           .offset = offsetof (DioNapSampler, member) },           \
                                         { 0 } },                                                  \
    .properties_size = sizeof (DioNapSampler)                                                      \
  }

SAMPLER (2d, "2D", N_ ("2D Sampler"), "Texture", N_ ("Texture"), texture, 0);
SAMPLER (2d_array, "2DArray", N_ ("2D Sampler List"), "Textures", N_ ("Textures"), textures,
         DIO_PROPERTY_ARRAY);
SAMPLER (cube, "Cube", N_ ("Cube Sampler"), "Texture", N_ ("Texture"), texture, 0);
