/* Which of NAP's kinds of override a property takes. */
#include "structure/structure-private.h"
#include "types/value-private.h"

static const char *name_integer (const DioShape *shape) {
  const DioPropertyFlags flags = shape->property != NULL ? shape->property->flags : 0;
  const double number = dio_value_get_number (shape->value);
  const gboolean is_unsigned = (flags & DIO_PROPERTY_UNSIGNED) != 0;
  if ((flags & DIO_PROPERTY_BYTES) != 0)
    return "UInt8";
  switch (shape->property != NULL ? shape->property->bits : 0) {
  case 8:
    return is_unsigned ? "UInt8" : "Int8";
  case 16:
    return is_unsigned ? "UInt16" : "Int16";
  case 64:
    return is_unsigned ? "UInt64" : "Int64";
  default:
    break;
  }
  if (is_unsigned)
    return "UInt32";
  return number >= 0x1p63                             ? "UInt64"
         : number < G_MININT32 || number > G_MAXINT32 ? "Int64"
                                                      : "Int32";
}

const char *dio_shape_name_value_kind (const DioShape *shape, DioKind kind) {
  const guint length = dio_value_get_length (shape->value);
  const gsize bits = shape->property != NULL ? shape->property->bits : 0;
  if (shape->in_embedded || cJSON_IsArray (shape->value))
    return NULL;
  switch (kind) {
  case DIO_KIND_BOOL:
    return "Bool";
  case DIO_KIND_INT:
    return name_integer (shape);
  case DIO_KIND_FLOAT:
    return bits == 64 ? "Double" : "Float";
  case DIO_KIND_STRING:
  case DIO_KIND_FILE:
    return bits == 8 ? "Char" : "String";
  case DIO_KIND_VECTOR:
    return length == 2 ? "Vec2" : length == 3 ? "Vec3" : NULL;
  case DIO_KIND_IVECTOR:
    return length == 2 ? "IVec2" : length == 3 ? "IVec3" : NULL;
  case DIO_KIND_RESOURCE:
    return "Pointer";
  case DIO_KIND_COMPONENT:
    return "ComponentPtr";
  default:
    return NULL;
  }
}
