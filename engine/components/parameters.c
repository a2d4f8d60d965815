/* NAP's parameters: named values that components link to. They do nothing themselves. */
#include "components/stock-private.h"
#include "scene/parameter-internal.h"

/* All share it, and each describes the members that it has. */
typedef struct {
  const char *name;
  union {
    float numbers[4];
    gint32 integers[4];
    gboolean truth;
    const char *text;
  } value;
  union {
    float number;
    gint32 integer;
  } minimum, maximum;
  gboolean clamp;
} Parameter;

#define MEMBER(key, title, help, member, more_flags, ...)                                          \
  {                                                                                                \
    .name = key, .label = title, .blurb = help, .flags = DIO_PROPERTY_LIVE | (more_flags),         \
    .offset = offsetof (Parameter, member), __VA_ARGS__                                            \
  }

#define VALUE(value_kind, axes, more_flags)                                                        \
  MEMBER ("Value", N_ ("Value"), N_ ("What those that link to it read"), value, more_flags,        \
          .kind = (value_kind), .length = (axes))

#define RANGE(number_kind)                                                                         \
  MEMBER ("Minimum", N_ ("Minimum"), N_ ("The low end of its slider"), minimum, 0,                 \
          .kind = (number_kind)),                                                                  \
      MEMBER ("Maximum", N_ ("Maximum"), N_ ("The high end of its slider"), maximum, 0,            \
              .kind = (number_kind), .initial = { 1 })

#define CLAMP_PROPERTY                                                                             \
  MEMBER ("Clamp", N_ ("Clamp"),                                                                   \
          N_ ("Whether presets and typed numbers are kept between the two ends"), clamp, 0,        \
          .kind = DIO_KIND_BOOL)

const DioType dio_parameter_type = {
  .name = DIO_PARAMETER_TYPE_NAME,
  .label = N_ ("Parameter"),
  .blurb = N_ ("A named value that components can share"),
  .category = N_ ("Parameters"),
  .icon = "dio-parameter-symbolic",
  .flags = DIO_TYPE_ABSTRACT,
  .properties =
      (const DioProperty[]){ MEMBER ("Name", N_ ("Name"), N_ ("What the Parameters panel calls it"),
                                     name, 0, .kind = DIO_KIND_STRING),
                             { 0 } },
  .properties_size = sizeof (Parameter),
};

#define PARAMETER(symbol, suffix, title, ...)                                                      \
  const DioType dio_##symbol##_parameter_type = {                                                  \
    .name = DIO_PARAMETER_TYPE_NAME suffix,                                                        \
    .base = DIO_PARAMETER_TYPE_NAME,                                                               \
    .label = (title),                                                                              \
    .blurb = N_ ("A named value that components can share"),                                       \
    .properties = (const DioProperty[]){ __VA_ARGS__, { 0 } },                                     \
  }

#define VECTOR(axes) VALUE (DIO_KIND_VECTOR, axes, 0), CLAMP_PROPERTY, RANGE (DIO_KIND_FLOAT)
#define IVECTOR(axes) VALUE (DIO_KIND_IVECTOR, axes, 0), CLAMP_PROPERTY, RANGE (DIO_KIND_INT)

PARAMETER (float, "Float", N_ ("Number Parameter"), VALUE (DIO_KIND_FLOAT, 0, 0),
           RANGE (DIO_KIND_FLOAT));
PARAMETER (int, "Int", N_ ("Integer Parameter"), VALUE (DIO_KIND_INT, 0, 0), RANGE (DIO_KIND_INT));
PARAMETER (switch, "Bool", N_ ("Switch Parameter"), VALUE (DIO_KIND_BOOL, 0, 0));
PARAMETER (text, "String", N_ ("Text Parameter"), VALUE (DIO_KIND_STRING, 0, 0));
PARAMETER (vec2, "Vec2", N_ ("2D Vector Parameter"), VECTOR (2));
PARAMETER (vec3, "Vec3", N_ ("3D Vector Parameter"), VECTOR (3));
PARAMETER (vec4, "Vec4", N_ ("4D Vector Parameter"), VECTOR (4));
PARAMETER (ivec2, "IVec2", N_ ("2D Integer Parameter"), IVECTOR (2));
PARAMETER (ivec3, "IVec3", N_ ("3D Integer Parameter"), IVECTOR (3));
PARAMETER (rgb, "RGBColorFloat", N_ ("RGB Color Parameter"), VALUE (DIO_KIND_COLOR, 3, 0));
PARAMETER (rgba, "RGBAColorFloat", N_ ("RGBA Color Parameter"), VALUE (DIO_KIND_COLOR, 4, 0));
PARAMETER (rgb8, "RGBColor8", N_ ("8-Bit RGB Color Parameter"),
           VALUE (DIO_KIND_COLOR, 3, DIO_PROPERTY_BYTES));
PARAMETER (rgba8, "RGBAColor8", N_ ("8-Bit RGBA Color Parameter"),
           VALUE (DIO_KIND_COLOR, 4, DIO_PROPERTY_BYTES));

guint dio_parameter_get_numbers (const DioScene *scene, DioInstance parameter, float numbers[4]) {
  const DioType *type = dio_instance_get_type (scene, parameter);
  guint n_properties = 0;
  const DioProperty *const *properties = dio_type_is_a (type, DIO_PARAMETER_TYPE_NAME)
                                             ? dio_type_get_properties (type, &n_properties)
                                             : NULL;
  if (n_properties < 2 || properties[1]->offset != offsetof (Parameter, value))
    return 0;
  const Parameter *self = dio_instance_get_properties (scene, parameter);
  const DioKind kind = properties[1]->kind;
  const gboolean whole = kind == DIO_KIND_BOOL || kind == DIO_KIND_INT || kind == DIO_KIND_IVECTOR;
  if (!whole && kind != DIO_KIND_FLOAT && kind != DIO_KIND_VECTOR && kind != DIO_KIND_COLOR)
    return 0;
  const guint length = MAX (properties[1]->length, 1);
  for (guint i = 0; i < length; i++)
    numbers[i] = whole ? (float) self->value.integers[i] : self->value.numbers[i];
  return length;
}
