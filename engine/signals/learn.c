/* Listening without playing, and the edit that binds a property to what was heard. */
#include "signals/learn-private.h"

#include "scene/parameter-internal.h"
#include "types/idioms-internal.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#define HOLDER_ID "Bindings"
/* A wider span only keeps dragging within reason, and is no use on a fader. */
#define MAX_USEFUL_SPAN 10

static void add_sources_of_type (DioValue *sources, const GPtrArray *objects, const DioType *type,
                                 DioDocument *document) {
  gboolean found = FALSE;
  for (guint i = 0; i < objects->len; i++) {
    if (dio_object_get_type (objects->pdata[i]) != type)
      continue;
    found = TRUE;
    dio_value_append (sources, dio_object_read (objects->pdata[i]));
  }
  if (found)
    return;
  const char *colon = strrchr (type->name, ':');
  g_autofree char *id = dio_document_suggest_id (document, colon != NULL ? colon + 1 : type->name);
  DioValue *source = dio_value_new_struct ();
  dio_value_set_text (source, "Type", type->name);
  dio_value_set_text (source, "mID", id);
  dio_value_append (sources, source);
}

DioScene *dio_scene_new_listening (DioDocument *document) {
  g_autoptr (GPtrArray) objects = dio_document_list_objects (document);
  g_autoptr (DioValue) root = dio_value_new_struct ();
  DioValue *sources = dio_value_new_array ();
  guint n_types;
  const DioType *const *types = dio_document_list_types (document, &n_types);
  for (guint i = 0; i < n_types; i++)
    if (dio_type_is_a (types[i], DIO_SIGNAL_SOURCE_TYPE_NAME) &&
        (types[i]->flags & DIO_TYPE_ABSTRACT) == 0)
      add_sources_of_type (sources, objects, types[i], document);
  dio_value_set_member (root, "Objects", sources);

  char *json = dio_value_to_json (root);
  g_autoptr (GBytes) text = g_bytes_new_take (json, strlen (json));
  g_autoptr (DioDocument) scratch = dio_document_read (text, NULL, NULL);
  g_return_val_if_fail (scratch != NULL, NULL);
  return dio_scene_new (scratch, NULL);
}

gboolean dio_field_is_bindable (const DioField *field) {
  if (field == NULL || field->is_array)
    return FALSE;
  if (field->kind >= DIO_KIND_VECTOR && field->kind <= DIO_KIND_COLOR)
    return field->children->len > 0 && field->children->len <= 4;
  return field->kind >= DIO_KIND_BOOL && field->kind <= DIO_KIND_FLOAT;
}

gboolean dio_edit_take (DioObject *object, const char *property, DioValue *value, GError **error) {
  g_autoptr (DioValue) owned = value;
  return dio_edit_set (&(DioSubject){ object }, property, value, error);
}

/* Senders seldom say what their range is, so this is the smallest usual one that fits. */
static gboolean tune_input (DioObject *binding, const DioSignal *signal, GError **error) {
  static const double usual[] = { 1, 127, 255, 1023, 4095, 16383, 65535 };
  double low = 0, high = 0;
  for (guint i = 0; i < signal->n_values; i++) {
    low = fmin (low, signal->values[i]);
    high = fmax (high, fmin (fabs (signal->values[i]), G_MAXFLOAT));
  }
  guint step = 0;
  while (step + 1 < G_N_ELEMENTS (usual) && usual[step] < high)
    step++;
  high = fmax (high, usual[step]);
  return dio_edit_take (binding, "Signal", dio_value_new_string (signal->name), error) &&
         dio_edit_take (binding, "InputMinimum", dio_value_new_float (low < 0 ? -high : 0),
                        error) &&
         dio_edit_take (binding, "InputMaximum", dio_value_new_float (high), error);
}

static gboolean tune_color (DioObject *binding, const DioField *field, GError **error) {
  float color[3] = { 0 };
  for (guint i = 0; i < MIN (3, field->children->len); i++)
    color[i] = dio_value_get_number (((const DioField *) field->children->pdata[i])->value) /
               (field->bytes ? 255 : 1);
  return color[0] + color[1] + color[2] == 0 ||
         dio_edit_take (binding, "HighColor", dio_value_new_color (color, 3), error);
}

static gboolean tune_output (DioObject *binding, const DioObject *target, const DioField *field,
                             GError **error) {
  if (field->kind == DIO_KIND_BOOL)
    return TRUE;
  if (field->kind == DIO_KIND_COLOR)
    return tune_color (binding, field, error);
  static const DioProperty undescribed;
  const DioProperty *property = field->property != NULL ? field->property : &undescribed;
  const DioField *number = field->children->len > 0 ? field->children->pdata[0] : field;
  const double now = dio_value_get_number (number->value);
  const double span = property->maximum - property->minimum;
  double low = 0, high = now != 0 ? 2 * now : 1;
  g_auto (DioParameter) parameter =
      dio_object_is_parameter (target) ? dio_parameter_read (NULL, target) : (DioParameter){ 0 };
  if (parameter.field != NULL && dio_property_path_contains (parameter.field->path, field->path)) {
    low = parameter.minimum;
    high = parameter.maximum;
  } else if (span > 0 && span <= MAX_USEFUL_SPAN) {
    low = property->minimum;
    high = property->maximum;
  } else if (span > 0) {
    low = CLAMP (low, property->minimum, property->maximum);
    high = CLAMP (high, property->minimum, property->maximum);
  } else if (g_strcmp0 (property->unit, "°") == 0) {
    high = 360;
  } else if (property->kind == DIO_KIND_COLOR) {
    high = field->kind == DIO_KIND_INT ? 255 : 1;
  }
  return dio_edit_take (binding, "Minimum", dio_value_new_float (low), error) &&
         dio_edit_take (binding, "Maximum", dio_value_new_float (high), error);
}

static gboolean ensure_source (DioDocument *document, const DioObject *heard, GError **error) {
  const DioObject *own = dio_document_find (document, dio_object_get_id (heard));
  return (own != NULL && dio_object_get_type (own) == dio_object_get_type (heard)) ||
         dio_edit_create (document, dio_object_get_type_name (heard), dio_object_get_id (heard),
                          NULL, error) != NULL;
}

static DioPlace *ensure_holder (DioDocument *document, DioObject *scene, GError **error) {
  if (scene == NULL &&
      (scene = dio_edit_create (document, "nap::Scene", NULL, NULL, error)) == NULL)
    return NULL;
  g_autoptr (DioPlace) root = dio_place_new (scene);
  const guint n_entries = dio_template_get_n_children (scene);
  for (guint i = 0; i < n_entries; i++) {
    const DioObject *entity = dio_template_get_child (scene, i);
    if (entity != NULL && g_str_has_prefix (dio_object_get_id (entity), HOLDER_ID) &&
        dio_template_count_instances (entity) == 1)
      return dio_place_new_child (root, i);
  }
  g_autofree char *id = dio_document_suggest_id (document, HOLDER_ID);
  DioObject *entity = dio_edit_create (document, "nap::Entity", id, NULL, error);
  if (entity == NULL || !dio_edit_add_child (scene, entity, DIO_END, error))
    return NULL;
  return dio_place_new_child (root, n_entries);
}

static const char *get_link_name (const DioObject *target) {
  return dio_object_get_role (target) == DIO_ROLE_COMPONENT ? "Component" : "Resource";
}

static DioObject *find_binding (DioDocument *document, const DioPlace *holder,
                                const DioSubject *target, const char *property) {
  const DioObject *entity = dio_place_get_object (holder);
  const DioKind kind = target->place != NULL ? DIO_KIND_COMPONENT : DIO_KIND_RESOURCE;
  for (guint i = 0; i < dio_template_get_n_components (entity); i++) {
    DioObject *binding = dio_template_get_component (entity, i);
    if (!g_str_equal (dio_object_get_type_name (binding), DIO_BINDING_TYPE_NAME))
      continue;
    g_autoptr (DioValue) value = dio_object_read (binding);
    const char *link = dio_value_find_text (value, get_link_name (target->object));
    g_autoptr (DioPlace) reached = NULL;
    const char *way = dio_value_find_text (value, "Combine");
    if (link != NULL && (way == NULL || g_str_equal (way, "Replace")) &&
        g_strcmp0 (dio_value_find_text (value, "Property"), property) == 0 &&
        dio_link_resolve (document, holder, kind, link, &reached, NULL) == target->object &&
        (target->place == NULL || (reached != NULL && dio_place_equal (reached, target->place))))
      return binding;
  }
  return NULL;
}

static DioObject *add_binding (DioDocument *document, const DioPlace *holder,
                               const DioSubject *target, const DioField *field, GError **error) {
  g_autofree char *label = dio_object_label_property (target->object, field->path);
  g_auto (GStrv) words = g_strsplit_set (label, " /:", -1);
  g_autofree char *joined = g_strjoinv ("", words);
  g_autofree char *stem = g_strconcat (joined, "Binding", NULL);
  g_autofree char *id = dio_document_suggest_id (document, stem);
  DioObject *binding =
      dio_edit_add_component (dio_place_get_object (holder), DIO_BINDING_TYPE_NAME, id, error);
  const gboolean done =
      binding != NULL &&
      dio_edit_link (&(DioSubject){ binding, holder, DIO_SCOPE_TEMPLATE },
                     get_link_name (target->object), target->object, target->place, error) &&
      dio_edit_take (binding, "Property", dio_value_new_string (field->path), error) &&
      tune_output (binding, target->object, field, error);
  return done ? binding : NULL;
}

DioObject *dio_ensure_binding (DioDocument *document, DioObject *scene, const DioSubject *subject,
                               const DioField *field, gboolean reuses, GError **error) {
  const gboolean is_component = dio_object_get_role (subject->object) == DIO_ROLE_COMPONENT;
  g_autoptr (DioPlace) place = NULL;
  if (is_component)
    place = subject->place != NULL ? dio_place_copy (subject->place)
                                   : dio_place_new (dio_object_get_owner (subject->object));
  const DioSubject target = { subject->object, place };
  const gboolean beside = is_component && (dio_template_count_instances (subject->object) <= 1 ||
                                           !dio_subject_overrides (subject, field->path));
  g_autoptr (DioPlace) holder =
      beside ? dio_place_copy (place) : ensure_holder (document, scene, error);
  if (holder == NULL)
    return NULL;
  DioObject *binding = reuses ? find_binding (document, holder, &target, field->path) : NULL;
  if (binding == NULL)
    return add_binding (document, holder, &target, field, error);

  /* Whatever tied it to the earlier signal would keep it from hearing the new one. */
  g_autoptr (DioValue) before = dio_object_read (binding);
  for (const char *const *link = DIO_NAMES ("Meter", "Parameter", "Port"); *link != NULL; link++)
    if (dio_value_get_member (before, *link) != NULL &&
        !dio_edit_take (binding, *link, dio_value_new_string (""), error))
      return NULL;
  return dio_edit_take (binding, "Argument", dio_value_new_int (0), error) ? binding : NULL;
}

DioObject *dio_edit_bind (DioDocument *document, DioObject *scene, const DioSubject *subject,
                          const char *property, const DioScene *heard_in, const DioSignal *signal,
                          GError **error) {
  g_autoptr (DioField) root = dio_object_is_alive (subject->object)
                                  ? dio_field_new (subject->object, subject->place)
                                  : NULL;
  const DioField *field = root != NULL ? dio_field_find (root, property) : NULL;
  if (!dio_field_is_bindable (field)) {
    g_set_error (error, DIO_ERROR, DIO_ERROR_INVALID,
                 _ ("“%s” has no number, switch or color called “%s”"),
                 dio_object_get_id (subject->object), property);
    return NULL;
  }
  g_autofree char *name = dio_object_label_property (subject->object, property);
  /* Translators: an undo step; a property, then an OSC address or a MIDI control. */
  g_autofree char *label = g_strdup_printf (_ ("Bind %s to %s"), name, signal->name);
  const DioObject *source = dio_instance_get_object (heard_in, signal->source);
  dio_document_begin (document, label);
  DioObject *binding = source == NULL || ensure_source (document, source, error)
                           ? dio_ensure_binding (document, scene, subject, field, TRUE, error)
                           : NULL;
  return dio_document_end (document, binding != NULL && tune_input (binding, signal, error))
             ? binding
             : NULL;
}
