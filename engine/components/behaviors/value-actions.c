/* dio::SetAction and dio::AddAction, which change a property. */
#include "components/behaviors/action-parts.h"

typedef struct {
  DioActionTarget target;
  const DioValue *value;
  double amount;
} Change;

static const DioProperty set_properties[] = {
  DIO_ACTION_TARGET (N_ ("The component to act on"), N_ ("The resource to act on"), NULL),
  DIO_ACTION_VALUE (Change),
  { 0 },
};

static const DioProperty add_properties[] = {
  DIO_ACTION_TARGET (N_ ("The component to act on"),
                     N_ ("The resource to act on, such as a parameter"), "Value"),
  { .name = "Amount",
    .label = N_ ("Amount"),
    .blurb = N_ ("How much it adds. Less than 0 takes away"),
    DIO_LIVE_NUMBER (1, 0.1),
    .bits = 64,
    .offset = offsetof (Change, amount) },
  { 0 },
};

DioInstance dio_action_find_target (const DioScene *scene, DioInstance self,
                                    const DioActionTarget *target) {
  return dio_instance_follow (scene, self,
                              *target->component != '\0' ? target->component : target->resource);
}

void dio_action_warn (DioScene *scene, DioInstance self, const char *path, const GError *error) {
  g_autofree char *member =
      dio_property_path_append (path, error->code == DIO_ERROR_NOT_FOUND ? "Property" : "Value");
  dio_instance_warn (scene, self, member, "%s", error->message);
}

/* Without `acts`, it only finds out whether it could. */
typedef gboolean (*ChangeFunc) (DioScene *scene, DioInstance target, const Change *change,
                                gboolean acts, GError **error);

static gboolean set (DioScene *scene, DioInstance target, const Change *change, gboolean acts,
                     GError **error) {
  const char *property = change->target.property;
  g_autoptr (DioValue) value = dio_fit_value (scene, target, property, change->value, error);
  return value != NULL && (!acts || dio_instance_set (scene, target, property, value, error));
}

static gboolean add (DioScene *scene, DioInstance target, const Change *change, gboolean acts,
                     GError **error) {
  const char *property = change->target.property;
  g_autoptr (DioValue) now = dio_read_property (scene, target, property, error);
  if (now == NULL)
    return FALSE;
  if (dio_value_get_kind (now) != DIO_VALUE_NUMBER)
    return dio_fail (error, DIO_ERROR_NOT_FOUND, _ ("“%s” is no number"), property);
  if (!acts)
    return TRUE;
  const double sum = dio_value_get_number (now) + change->amount;
  const DioPropertyHandle handle = dio_instance_resolve (scene, target, property, error);
  if (!DIO_HANDLE_IS_SET (handle.instance))
    return FALSE;
  /* The first keeps within the property's range, but needs a description of it. */
  if (dio_property_drive_number (scene, handle, sum))
    return TRUE;
  g_autoptr (DioValue) value = dio_value_new_double (sum);
  return dio_property_drive (scene, handle, value, error);
}

/* With a `path` it checks the action there, and without one carries it out. */
static gboolean change_targets (DioScene *scene, DioInstance self, const Change *change,
                                ChangeFunc func, const char *path) {
  const DioInstance targets[] = { dio_instance_follow (scene, self, change->target.component),
                                  dio_instance_follow (scene, self, change->target.resource) };
  for (gsize i = 0; i < G_N_ELEMENTS (targets); i++) {
    g_autoptr (GError) error = NULL;
    if (!DIO_HANDLE_IS_SET (targets[i]) || func (scene, targets[i], change, path == NULL, &error))
      continue;
    if (path != NULL)
      dio_action_warn (scene, self, path, error);
    else
      dio_instance_log (scene, self, DIO_LOG_ERROR, _ ("It cannot set “%s”: %s"),
                        change->target.property, error->message);
  }
  return TRUE;
}

static gboolean run_set (DioScene *scene, DioInstance self, const void *data, DioEntity other) {
  return change_targets (scene, self, data, set, NULL);
}

static gboolean run_add (DioScene *scene, DioInstance self, const void *data, DioEntity other) {
  return change_targets (scene, self, data, add, NULL);
}

void dio_check_set_action (DioScene *scene, DioInstance self, const char *path, const void *data) {
  change_targets (scene, self, data, set, path);
}

void dio_check_add_action (DioScene *scene, DioInstance self, const char *path, const void *data) {
  change_targets (scene, self, data, add, path);
}

const DioType dio_set_action_type = DIO_ACTION_TYPE (
    "dio::SetAction", N_ ("Set Property"), N_ ("Sets a property of a component or a resource"),
    set_properties, Change, run_set);
const DioType dio_add_action_type =
    DIO_ACTION_TYPE ("dio::AddAction", N_ ("Add to Value"),
                     N_ ("Adds to a number, such as a score"), add_properties, Change, run_add);
