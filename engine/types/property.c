#include "types/type-private.h"
#include "types/value-private.h"

#include <float.h>

gboolean dio_property_has_name (const DioProperty *property, const char *name) {
  return dio_key_equal (property->name, name) ||
         (property->older_names != NULL && g_strv_contains (property->older_names, name));
}

const DioProperty *dio_property_find_member (const DioProperty *members, const char *name) {
  for (; members->name != NULL; members++)
    if (dio_property_has_name (members, name))
      return members;
  return NULL;
}

const DioValue *dio_property_find_value (const DioProperty *property, const DioValue *holder) {
  const DioValue *value = dio_value_find_member (holder, property->name);
  for (const char *const *older = property->older_names;
       value == NULL && older != NULL && *older != NULL; older++)
    value = dio_value_get_member (holder, *older);
  return value;
}

gsize dio_property_get_size (const DioProperty *property) {
  G_STATIC_ASSERT (sizeof (gboolean) == sizeof (gint32) && sizeof (float) == sizeof (gint32));
  switch (property->kind) {
  case DIO_KIND_INT:
  case DIO_KIND_FLOAT:
    return property->bits == 64 ? sizeof (gint64) : sizeof (gint32);
  case DIO_KIND_BOOL:
  case DIO_KIND_ENUM:
    return sizeof (gint32);
  case DIO_KIND_MATRIX:
    return sizeof (float) * property->length * property->length;
  case DIO_KIND_VECTOR:
  case DIO_KIND_IVECTOR:
  case DIO_KIND_COLOR:
    return property->length * sizeof (gint32);
  case DIO_KIND_STRUCT:
    return property->size;
  default:
    return sizeof (gpointer);
  }
}

void dio_property_get_range (const DioProperty *property, gboolean whole, double *least,
                             double *most) {
  const int bits = property->bits != 0 ? (int) property->bits : 32;
  const gboolean is_unsigned = (property->flags & DIO_PROPERTY_UNSIGNED) != 0;
  if ((property->flags & DIO_PROPERTY_BYTES) != 0) {
    *least = 0, *most = 255;
  } else if ((property->flags & DIO_PROPERTY_RANGED) != 0) {
    *least = property->minimum, *most = property->maximum;
  } else if (whole) {
    const guint64 largest = G_MAXUINT64 >> (64 - bits + !is_unsigned);
    *least = is_unsigned ? 0 : -(double) largest - 1, *most = (double) largest;
  } else {
    *most = bits == 64 ? DBL_MAX : FLT_MAX, *least = -*most;
  }
}
