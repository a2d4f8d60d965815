#include "scene/parameter-internal.h"

#include "scene/runtime.h"
#include "structure/overrides.h"
#include "types/idioms-internal.h"

#define CHOICE_MEMBER "SelectedIndex"

gboolean dio_object_is_parameter (const DioObject *object) {
  if (dio_object_get_type (object) != NULL)
    return dio_object_is_a (object, DIO_PARAMETER_TYPE_NAME);
  const DioObject *owner = dio_object_get_owner (object);
  return owner != NULL && dio_object_is_a (owner, DIO_PARAMETER_GROUP_TYPE_NAME);
}

static void gather (const DioObject *group, GPtrArray *parameters) {
  for (guint i = 0; i < dio_object_get_n_embedded (group); i++) {
    DioObject *member = dio_object_get_embedded (group, i);
    if (dio_object_get_role (member) == DIO_ROLE_GROUP)
      gather (member, parameters);
    else if (dio_object_is_parameter (member))
      g_ptr_array_add (parameters, member);
  }
}

GPtrArray *dio_group_list_parameters (const DioObject *group) {
  GPtrArray *parameters = g_ptr_array_new ();
  gather (group, parameters);
  return parameters;
}

DioValue *dio_parameter_read_whole (const DioScene *scene, const DioObject *parameter) {
  DioValue *now =
      scene != NULL ? dio_instance_read (scene, dio_scene_find_resource (scene, parameter)) : NULL;
  return now != NULL ? now : dio_object_read_effective (parameter, NULL);
}

const DioValue *dio_parameter_find_value (const DioValue *whole) {
  const DioValue *value = dio_value_get_member (whole, "Value");
  return value != NULL ? value : dio_value_get_member (whole, CHOICE_MEMBER);
}

static gboolean is_number (const DioField *field) {
  return !field->is_array && field->kind >= DIO_KIND_BOOL && field->kind <= DIO_KIND_FLOAT;
}

static void read_parts (DioParameter *self) {
  const DioField *field = self->field;
  if (is_number (field))
    self->parts[self->length++] = field;
  else if (!field->is_array && field->kind >= DIO_KIND_VECTOR && field->kind <= DIO_KIND_COLOR)
    for (; self->length < MIN (field->children->len, DIO_MAX_PARAMETER_NUMBERS); self->length++)
      self->parts[self->length] = field->children->pdata[self->length];
  for (guint i = 0; i < self->length; i++)
    self->numbers[i] =
        dio_value_get_number (self->parts[i]->value) + dio_value_get_bool (self->parts[i]->value);
}

static void read_range (DioParameter *self) {
  const DioField *low = dio_field_find (self->root, "Minimum");
  const DioField *high = dio_field_find (self->root, "Maximum");
  const DioField *clamp = dio_field_find (self->root, "Clamp");
  const DioField *items = dio_field_find (self->root, "Items");
  self->maximum = self->field->bytes ? 255 : 1;
  if (low != NULL && high != NULL) {
    self->minimum = dio_value_get_number (low->value);
    self->maximum = dio_value_get_number (high->value);
    self->clamps =
        self->minimum <= self->maximum && (clamp == NULL || dio_value_get_bool (clamp->value));
  } else if (items != NULL && g_str_equal (self->field->path, CHOICE_MEMBER)) {
    self->maximum = MAX (items->children->len, 1) - 1;
    self->clamps = TRUE;
  }
}

DioParameter dio_parameter_read (const DioScene *scene, const DioObject *parameter) {
  DioValue *whole = dio_parameter_read_whole (scene, parameter);
  const DioValue *value = dio_parameter_find_value (whole);
  g_autofree char *property = value != NULL ? g_strdup (dio_value_get_key (value)) : NULL;
  DioParameter self = { dio_field_new_take (parameter, whole) };
  const DioField *name = dio_field_find (self.root, "Name");
  self.name = name != NULL ? dio_value_get_string (name->value) : NULL;
  if (self.name == NULL || *self.name == '\0')
    self.name = dio_object_get_id (parameter);
  self.field = property != NULL ? dio_field_find (self.root, property) : NULL;
  if (self.field != NULL) {
    read_parts (&self);
    read_range (&self);
  }
  return self;
}

void dio_parameter_clear (DioParameter *parameter) {
  g_clear_pointer (&parameter->root, dio_field_free);
}

double dio_parameter_fit (const DioParameter *parameter, double number) {
  return parameter->clamps ? CLAMP (number, parameter->minimum, parameter->maximum) : number;
}

DioValue *dio_parameter_spell (const DioParameter *parameter, guint part, double number) {
  const DioField *field = parameter->parts[part];
  if (field->kind == DIO_KIND_BOOL)
    return dio_value_new_bool (number >= 0.5);
  if (field->kind == DIO_KIND_INT)
    return dio_value_new_int (llround (CLAMP (number, -0x1p63, nextafter (0x1p63, 0))));
  return field->property != NULL && field->property->bits == 64
             ? dio_value_new_double (number)
             : dio_value_new_float ((float) number);
}
