#include "types/shape-private.h"

#include "types/type-private.h"
#include "types/value-private.h"

static const DioType *find_own_type (const DioShape *shape, const DioValue *value) {
  const char *name = dio_value_find_text (value, "Type");
  return name != NULL ? dio_type_set_find_concrete (shape->types, name) : NULL;
}

DioShape dio_shape_of_object (const DioValue *value, const DioData *like) {
  return (DioShape){ .value = value,
                     .kind = DIO_KIND_EMBEDDED,
                     .type = dio_data_get_type (like),
                     .is_root = TRUE,
                     .types = like != NULL ? like->types : NULL };
}

static void describe_as (DioShape *shape, const DioProperty *property) {
  if (property == NULL || dio_property_holds_older_wrapper (property, shape->value) ||
      dio_property_holds_older_number (property, shape->value))
    return;
  shape->property = property;
  shape->kind = property->kind;
  shape->is_array = (property->flags & DIO_PROPERTY_ARRAY) != 0;
}

DioShape dio_shape_enter (const DioShape *shape, const char *key, const DioValue *child) {
  DioShape inner = {
    .value = child != NULL ? child : dio_value_get_child (shape->value, key),
    .in_embedded = shape->in_embedded ||
                   (!shape->is_root && !shape->is_array && shape->kind == DIO_KIND_EMBEDDED),
    .types = shape->types,
  };
  const DioProperty *property = shape->property;
  guint index = 0;
  if (shape->is_array) {
    if (dio_parse_index (key, &index))
      inner.property = property, inner.kind = shape->kind;
  } else if (shape->kind == DIO_KIND_STRUCT) {
    describe_as (&inner, dio_property_find_member (property->members, key));
  } else if (shape->type != NULL) {
    describe_as (&inner, dio_type_find_property (shape->type, key));
  } else if (shape->kind == DIO_KIND_COLOR && g_str_equal (key, "Values")) {
    inner.property = property;
    inner.kind = (property->flags & DIO_PROPERTY_BYTES) != 0 ? DIO_KIND_INT : DIO_KIND_FLOAT;
    inner.is_array = TRUE;
  } else if ((shape->kind == DIO_KIND_VECTOR || shape->kind == DIO_KIND_IVECTOR) &&
             strlen (key) == 1 && memchr ("xyzw", *key, property->length) != NULL) {
    inner.property = property;
    inner.kind = shape->kind == DIO_KIND_VECTOR ? DIO_KIND_FLOAT : DIO_KIND_INT;
  }
  if (inner.kind == DIO_KIND_ANY && !inner.is_array && dio_value_is_object (inner.value))
    inner.kind = DIO_KIND_EMBEDDED;
  if (inner.kind == DIO_KIND_EMBEDDED)
    inner.type = find_own_type (shape, inner.value);
  return inner;
}

DioShape dio_shape_walk (const DioShape *shape, const char *path) {
  g_auto (GStrv) keys = dio_property_path_split (path);
  DioShape inner = *shape;
  for (guint i = 0; keys[i] != NULL; i++)
    inner = dio_shape_enter (&inner, keys[i], NULL);
  return inner;
}

const DioProperty *dio_shape_get_member (const DioShape *shape, guint index) {
  if (shape->is_array)
    return NULL;
  if (shape->kind == DIO_KIND_STRUCT)
    return shape->property->members[index].name != NULL ? &shape->property->members[index] : NULL;
  guint length = 0;
  const DioProperty *const *properties =
      shape->type != NULL ? dio_type_get_properties (shape->type, &length) : NULL;
  return index < length ? properties[index] : NULL;
}

void dio_shape_conform (const DioShape *shape, DioValue *value) {
  if (cJSON_IsNumber (value)) {
    const gboolean was_fraction =
        cJSON_IsNumber (shape->value) && !dio_value_is_integer (shape->value);
    /* 0.1 is no change to a float that Napkin wrote as 0.10000000149011612. */
    const double old = dio_value_get_number (shape->value);
    const gboolean is_double = shape->property != NULL && shape->property->bits == 64;
    if (was_fraction && !is_double && (float) value->valuedouble == (float) old &&
        (shape->kind == DIO_KIND_FLOAT || (double) (float) old == old))
      dio_value_put (value, "", dio_value_copy (shape->value));
    else if (shape->kind == DIO_KIND_FLOAT || (shape->kind == DIO_KIND_ANY && was_fraction))
      dio_value_respell (value, FALSE);
    else if (shape->kind == DIO_KIND_INT)
      dio_value_respell (value, TRUE);
    return;
  }
  DioShape own = *shape;
  if (dio_value_is_object (value) && !shape->is_array)
    own.kind = DIO_KIND_EMBEDDED, own.type = find_own_type (shape, value);
  /* Items past the end of the old array follow its last. */
  const DioValue *old_item = cJSON_IsArray (value) ? dio_value_get_first (shape->value) : NULL;
  for (DioValue *child = value->child; child != NULL; child = child->next) {
    const DioShape inner = dio_shape_enter (&own, child->string ? child->string : "0", old_item);
    dio_shape_conform (&inner, child);
    if (dio_value_get_next (old_item) != NULL)
      old_item = dio_value_get_next (old_item);
  }
}

/* Adds what `value` lacks of a default vector or colour. */
static void fill_from (DioValue *value, const DioValue *initial) {
  if (dio_value_get_kind (value) != dio_value_get_kind (initial))
    return;
  guint index = 0;
  DIO_VALUE_FOREACH (item, initial) {
    DioValue *present = item->string != NULL ? dio_value_get_child (value, item->string)
                                             : cJSON_GetArrayItem (value, (int) index++);
    if (present != NULL)
      fill_from (present, item);
    else if (item->string != NULL)
      dio_value_set_member (value, item->string, dio_value_copy (item));
    else
      dio_value_append (value, dio_value_copy (item));
  }
}

/* What a definition could not type has none, unless the definition gives one. */
static gboolean has_default (const DioProperty *property) {
  return property->kind != DIO_KIND_ANY || property->initial_text != NULL ||
         (property->flags & (DIO_PROPERTY_DESCRIBED | DIO_PROPERTY_ARRAY)) !=
             DIO_PROPERTY_DESCRIBED;
}

void dio_shape_complete (const DioShape *shape) {
  DioValue *value = (DioValue *) shape->value;
  if (cJSON_IsObject (value)) {
    g_autoptr (GPtrArray) repeats = dio_value_list_repeats (value);
    for (guint i = 0; repeats != NULL && i < repeats->len; i++)
      dio_value_free (dio_value_detach (value, repeats->pdata[i]));
    const DioProperty *member = NULL;
    for (guint i = 0; (member = dio_shape_get_member (shape, i)) != NULL; i++)
      if (dio_property_find_value (member, value) == NULL && has_default (member))
        dio_value_set_member (value, member->name, dio_property_new_value (member));
  }
  if (!shape->is_array && shape->kind >= DIO_KIND_VECTOR && shape->kind <= DIO_KIND_COLOR) {
    const DioValue *channels = dio_value_get_member (value, "Values");
    if (dio_value_get_length (channels != NULL ? channels : value) < shape->property->length) {
      g_autoptr (DioValue) initial = dio_property_new_item (shape->property);
      fill_from (value, initial);
    }
    return;
  }
  DIO_VALUE_FOREACH (child, value) {
    if (!cJSON_IsObject (child) && !cJSON_IsArray (child))
      continue;
    const DioShape inner = dio_shape_enter (shape, child->string ? child->string : "0", child);
    dio_shape_complete (&inner);
  }
}

static void move_to_end (DioValue *value, const DioValue *member) {
  g_autofree char *key = g_strdup (member->string);
  cJSON_AddItemToObject (value, key, dio_value_detach (value, member));
}

static void sort_members (const DioShape *shape) {
  DioValue *value = (DioValue *) shape->value;
  guint n_left = dio_value_get_length (value);
  const gboolean is_vector = shape->kind == DIO_KIND_VECTOR || shape->kind == DIO_KIND_IVECTOR;
  for (guint i = 0;
       is_vector ? i < shape->property->length : dio_shape_get_member (shape, i) != NULL; i++) {
    const DioValue *member = is_vector
                                 ? dio_value_get_member (value, (const char[]){ "xyzw"[i], '\0' })
                                 : dio_property_find_value (dio_shape_get_member (shape, i), value);
    if (member != NULL)
      move_to_end (value, member), n_left--;
  }
  for (DioValue *member = value->child, *next; n_left-- > 0; member = next) {
    next = member->next;
    if (!g_str_equal (member->string, "Type") && !g_str_equal (member->string, "mID"))
      move_to_end (value, member);
  }
}

void dio_shape_tidy (const DioShape *shape) {
  const DioValue *value = shape->value;
  if (cJSON_IsNumber (value) && (shape->kind == DIO_KIND_INT ||
                                 (shape->kind == DIO_KIND_FLOAT && dio_value_is_integer (value))))
    dio_value_respell ((DioValue *) value, shape->kind == DIO_KIND_INT);
  if (cJSON_IsObject (value) && !shape->is_array &&
      (shape->type != NULL || shape->property != NULL))
    sort_members (shape);
  DIO_VALUE_FOREACH (child, value) {
    const DioShape inner = dio_shape_enter (shape, child->string ? child->string : "0", child);
    dio_shape_tidy (&inner);
  }
}

static void add_default (DioValue *value, const DioProperty *property) {
  if ((property->flags & DIO_PROPERTY_SPARSE) == 0)
    dio_value_set_member (value, property->name, dio_property_new_value (property));
}

static DioValue *new_axes (const DioProperty *property) {
  const gboolean bytes = (property->flags & DIO_PROPERTY_BYTES) != 0;
  float axes[4];
  for (guint i = 0; i < G_N_ELEMENTS (axes); i++)
    axes[i] = (float) (bytes ? round (property->initial[i] * 255) : property->initial[i]);
  DioValue *value = property->kind == DIO_KIND_COLOR
                        ? dio_value_new_color (axes, property->length)
                        : dio_value_new_vector (axes, property->length);
  if (bytes || property->kind == DIO_KIND_IVECTOR)
    dio_shape_conform (&(DioShape){ .property = property, .kind = property->kind }, value);
  return value;
}

/* A definition may give a default that `initial` cannot hold. */
static gboolean has_json_default (const DioProperty *property) {
  return (property->flags & DIO_PROPERTY_DESCRIBED) != 0 && property->initial_text != NULL &&
         ((property->flags & DIO_PROPERTY_ARRAY) != 0 || property->kind == DIO_KIND_ANY ||
          property->kind == DIO_KIND_INT);
}

DioValue *dio_property_new_item (const DioProperty *property) {
  switch (property->kind) {
  case DIO_KIND_BOOL:
    return dio_value_new_bool (property->initial[0] != 0);
  case DIO_KIND_INT:
    return dio_value_new_int ((gint64) CLAMP (property->initial[0], -0x1p62, 0x1p62));
  case DIO_KIND_FLOAT:
    return property->bits == 64 ? dio_value_new_double (property->initial[0])
                                : dio_value_new_float ((float) property->initial[0]);
  case DIO_KIND_ENUM:
    return dio_value_new_string (property->choices[(guint) property->initial[0]]);
  case DIO_KIND_VECTOR:
  case DIO_KIND_IVECTOR:
  case DIO_KIND_COLOR:
    return new_axes (property);
  case DIO_KIND_STRUCT: {
    DioValue *value = dio_value_new_struct ();
    for (const DioProperty *member = property->members; member->name != NULL; member++)
      add_default (value, member);
    return value;
  }
  default:
    return dio_value_new_string (has_json_default (property) ? NULL : property->initial_text);
  }
}

DioValue *dio_property_new_value (const DioProperty *property) {
  if (has_json_default (property))
    return dio_value_parse (property->initial_text, NULL);
  return (property->flags & DIO_PROPERTY_ARRAY) != 0 ? dio_value_new_array ()
                                                     : dio_property_new_item (property);
}

DioValue *dio_type_new_value (const DioType *type, const char *id) {
  DioValue *value = dio_value_new_struct ();
  dio_value_set_text (value, "Type", type->name);
  dio_value_set_text (value, "mID", id);
  guint length = 0;
  const DioProperty *const *properties = dio_type_get_properties (type, &length);
  for (guint i = 0; i < length; i++) {
    const DioProperty *property = properties[i];
    add_default (value, property);
    if (property->kind == DIO_KIND_FLOAT && property->initial_text != NULL &&
        !has_json_default (property))
      dio_value_set_member (value, property->name,
                            dio_value_new_float (g_ascii_strtod (property->initial_text, NULL)));
  }
  return value;
}
