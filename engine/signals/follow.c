/* The edit that binds a property to a parameter. */
#include "signals/follow-internal.h"

#include "document/borrowed-internal.h"
#include "scene/parameter-internal.h"
#include "signals/learn-private.h"
#include "types/idioms-internal.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define GROUP_ID "Parameters"
/* A group of their own keeps masters out of the presets. */
#define MASTERS_ID "Masters"

static DioObject *ensure_group (DioDocument *document, gboolean for_master, GError **error) {
  g_autoptr (GPtrArray) objects = dio_document_list_objects (document);
  DIO_POINTER_FOREACH (DioObject, object, objects)
    if (dio_object_is_a (object, DIO_PARAMETER_GROUP_TYPE_NAME) &&
        !dio_object_is_borrowed (object) &&
        g_str_has_prefix (dio_object_get_id (object), MASTERS_ID) == for_master)
      return object;
  g_autofree char *id = dio_document_suggest_id (document, for_master ? MASTERS_ID : GROUP_ID);
  return dio_edit_create (document, DIO_PARAMETER_GROUP_TYPE_NAME, id, NULL, error);
}

static DioObject *create (DioDocument *document, const char *type_name, const char *name,
                          gboolean for_master, GError **error) {
  DioObject *group = ensure_group (document, for_master, error);
  g_auto (GStrv) words = g_strsplit_set (name, " /:", -1);
  g_autofree char *stem = g_strjoinv ("", words);
  g_autofree char *id = dio_document_suggest_id (document, stem);
  return group != NULL ? dio_edit_create (document, type_name, id, group, error) : NULL;
}

static gboolean set_range (DioObject *object, const char *low_name, const char *high_name,
                           double low, double high, GError **error) {
  return dio_edit_take (object, low_name, dio_value_new_float ((float) low), error) &&
         dio_edit_take (object, high_name, dio_value_new_float ((float) high), error);
}

/* It gets the field's value, and a range that holds both that and the binding's output. */
static DioObject *create_like (DioDocument *document, const DioField *field, const char *name,
                               DioObject *binding, GError **error) {
  g_autoptr (DioValue) whole = dio_object_read_effective (binding, NULL);
  const double ends[] = { dio_value_get_number (dio_value_get_member (whole, "Minimum")),
                          dio_value_get_number (dio_value_get_member (whole, "Maximum")) };
  double low = fmin (ends[0], ends[1]), high = fmax (ends[0], ends[1]);
  const guint length = field->children->len;
  float numbers[DIO_MAX_PARAMETER_NUMBERS] = { 0 };
  for (guint i = 0; i < MAX (length, 1); i++) {
    const DioField *part = length > 0 ? field->children->pdata[i] : field;
    numbers[i] = (float) (dio_value_get_number (part->value) / (field->bytes ? 255 : 1));
    low = fmin (low, numbers[i]);
    high = fmax (high, numbers[i]);
  }
  /* All axes share the range, so a position needs room on both sides. */
  for (guint i = 0; i < length; i++)
    if (numbers[i] <= 0) {
      high = fmax (high, -low);
      low = -high;
    }
  const gboolean is_color = field->kind == DIO_KIND_COLOR, is_switch = field->kind == DIO_KIND_BOOL;
  g_autofree char *type =
      is_color     ? g_strdup_printf ("nap::Parameter%sColorFloat", length > 3 ? "RGBA" : "RGB")
      : length > 0 ? g_strdup_printf ("nap::ParameterVec%u", length)
                   : g_strdup (is_switch ? "nap::ParameterBool" : "nap::ParameterFloat");
  DioObject *made = create (document, type, name, FALSE, error);
  const gboolean done = made != NULL &&
                        (is_color || is_switch ||
                         (set_range (made, "Minimum", "Maximum", low, high, error) &&
                          set_range (binding, "Minimum", "Maximum", low, high, error))) &&
                        dio_edit_take (made, "Value",
                                       is_color     ? dio_value_new_color (numbers, length)
                                       : length > 0 ? dio_value_new_vector (numbers, length)
                                       : is_switch  ? dio_value_copy (field->value)
                                                    : dio_value_new_float (numbers[0]),
                                       error);
  return done ? made : NULL;
}

static DioObject *create_master (DioDocument *document, GError **error) {
  DioObject *made = create (document, "nap::ParameterFloat", "Master", TRUE, error);
  return made != NULL && set_range (made, "Minimum", "Maximum", 0, 1, error) &&
                 dio_edit_take (made, "Value", dio_value_new_float (1), error)
             ? made
             : NULL;
}

static gboolean make_factor (DioObject *binding, const DioField *field, GError **error) {
  return dio_edit_take (binding, "Combine", dio_value_new_string ("Multiply"), error) &&
         set_range (binding, "Minimum", "Maximum", 0, 1, error) &&
         (field->kind != DIO_KIND_COLOR ||
          dio_edit_take (binding, "HighColor", dio_value_new_color ((float[]){ 1, 1, 1 }, 3),
                         error));
}

static gboolean follow (DioObject *binding, const DioObject *object, GError **error) {
  g_auto (DioParameter) parameter = dio_parameter_read (NULL, object);
  const gboolean has_range = parameter.length > 0 && parameter.field->kind != DIO_KIND_COLOR &&
                             parameter.field->kind != DIO_KIND_BOOL;
  return dio_edit_take (binding, "Signal", dio_value_new_string (""), error) &&
         dio_edit_take (binding, "Parameter", dio_value_new_string (dio_object_get_id (object)),
                        error) &&
         set_range (binding, "InputMinimum", "InputMaximum", has_range ? parameter.minimum : 0,
                    has_range ? parameter.maximum : 1, error);
}

gboolean dio_edit_follow_parameter (DioDocument *document, DioObject *scene,
                                    const DioSubject *subject, const char *property,
                                    DioObject **parameter, gboolean multiplies, GError **error) {
  g_autoptr (DioField) root = dio_field_new (subject->object, subject->place);
  const DioField *field = dio_field_find (root, property);
  if (!dio_field_is_bindable (field))
    return dio_fail (error, DIO_ERROR_INVALID,
                     _ ("“%s” has no number, switch or color called “%s”"),
                     dio_object_get_id (subject->object), property);
  g_autofree char *name = dio_object_label_property (subject->object, property);
  /* Translators: an undo step; %s is a property. */
  g_autofree char *label = g_strdup_printf (_ ("Bind %s to a Parameter"), name);
  dio_document_begin (document, label);
  DioObject *binding = dio_ensure_binding (document, scene, subject, field, !multiplies, error);
  if (binding != NULL && *parameter == NULL)
    *parameter = multiplies ? create_master (document, error)
                            : create_like (document, field, name, binding, error);
  return dio_document_end (document, binding != NULL && *parameter != NULL &&
                                         (!multiplies || make_factor (binding, field, error)) &&
                                         follow (binding, *parameter, error));
}
