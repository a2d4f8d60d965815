/* Carrying out a list of actions, and the two actions that steer one: If and Wait. */
#include "components/behaviors/action-parts.h"
#include "scene/later-internal.h"

enum {
  IS_EQUAL,
  IS_NOT_EQUAL,
  IS_LESS,
  IS_AT_MOST,
  IS_GREATER,
  IS_AT_LEAST
};

typedef struct {
  DioActionTarget target;
  gint32 relation;
  const DioValue *value;
  DioArray then, otherwise;
} Condition;

static const DioProperty if_properties[] = {
  DIO_ACTION_TARGET (N_ ("The component to look at"),
                     N_ ("The resource to look at, such as a parameter"), "Value"),
  { .name = "Is",
    .label = N_ ("Is"),
    .blurb = N_ ("How the property must compare with the value"),
    DIO_LIVE_CHOICE ("Equal", "NotEqual", "Less", "AtMost", "Greater", "AtLeast"),
    .offset = offsetof (Condition, relation) },
  DIO_ACTION_VALUE (Condition),
  { .name = "Then",
    .label = N_ ("Then"),
    .blurb = N_ ("What happens if that is so"),
    DIO_ACTIONS,
    .offset = offsetof (Condition, then) },
  { .name = "Else",
    .label = N_ ("Else"),
    .blurb = N_ ("What happens if it is not"),
    DIO_ACTIONS,
    .offset = offsetof (Condition, otherwise) },
  { 0 },
};

static const DioProperty wait_properties[] = {
  { .name = "Seconds",
    .label = N_ ("Duration"),
    .blurb = N_ ("How long the actions after it wait. At 0 they wait for the next frame"),
    DIO_LIVE_AMOUNT (1, 0.01),
    .bits = 64,
    .unit = "s" },
  { 0 },
};

const DioType dio_if_action_type =
    DIO_ACTION_TYPE ("dio::IfAction", N_ ("If"), N_ ("Tests a property, and chooses what happens"),
                     if_properties, Condition, NULL);
const DioType dio_wait_action_type =
    DIO_ACTION_TYPE ("dio::WaitAction", N_ ("Wait"), N_ ("Delays the actions that follow it"),
                     wait_properties, double, NULL);

static gboolean is_a (const DioData *action, const DioType *type) {
  return dio_type_is_a (dio_data_get_type (action), type->name);
}

static const DioData *get_action (const DioArray *list, guint index) {
  return ((const DioData *const *) list->items)[index];
}

/* A float of 0.1 equals the 0.1 that was typed. */
static int compare_numbers (const DioValue *now, const DioValue *wanted) {
  const double a = dio_value_get_number (now), b = dio_value_get_number (wanted);
  return !dio_value_is_integer (now) && (float) a == (float) b ? 0 : DIO_COMPARE (a, b);
}

static gboolean test (DioScene *scene, DioInstance target, const Condition *condition,
                      gboolean *holds, GError **error) {
  const char *property = condition->target.property;
  g_autoptr (DioValue) wanted = dio_fit_value (scene, target, property, condition->value, error);
  if (wanted == NULL)
    return FALSE;
  g_autoptr (DioValue) whole = dio_instance_read (scene, target);
  const DioValue *now = dio_value_lookup (whole, property);
  const gboolean is_number = dio_value_get_kind (now) == DIO_VALUE_NUMBER;
  if (!is_number && condition->relation > IS_NOT_EQUAL)
    return dio_fail (error, DIO_ERROR_INVALID, _ ("“%s” is no number"), property);
  const int order = is_number ? compare_numbers (now, wanted) : !dio_value_equal (now, wanted);
  const gboolean answers[] = { order == 0, order != 0, order<0, order <= 0, order> 0, order >= 0 };
  *holds = answers[condition->relation];
  return TRUE;
}

/* NULL if the condition cannot be tested. */
static const DioArray *choose_branch (DioScene *scene, DioInstance self,
                                      const Condition *condition) {
  const DioInstance target = dio_action_find_target (scene, self, &condition->target);
  g_autoptr (GError) error = NULL;
  gboolean holds = FALSE;
  if (!DIO_HANDLE_IS_SET (target))
    return NULL;
  if (test (scene, target, condition, &holds, &error))
    return holds ? &condition->then : &condition->otherwise;
  dio_instance_log (scene, self, DIO_LOG_ERROR, _ ("It cannot test “%s”: %s"),
                    condition->target.property, error->message);
  return NULL;
}

typedef struct {
  DioScene *scene;
  DioInstance self;
  DioEntity other;
  double seconds;
  GPtrArray *waiting; /* From a Wait on, the actions go here. NULL before. */
} Run;

/* FALSE ends the run. */
static gboolean run_action (Run *run, const DioData *action) {
  if (run->waiting != NULL) {
    dio_data_array_add (run->waiting, action);
    return TRUE;
  }
  const DioType *type = action != NULL ? dio_data_get_type (action) : NULL;
  if (type == NULL)
    return TRUE;
  /* It may set a property of its own component, which then lets go of it. */
  g_autoptr (GPtrArray) held = dio_data_array_new ();
  dio_data_array_add (held, action);
  const void *properties = dio_data_get_properties (action);
  if (type->act != NULL)
    return type->act (run->scene, run->self, properties, run->other);
  if (is_a (action, &dio_wait_action_type)) {
    run->seconds = *(const double *) properties;
    run->waiting = dio_data_array_new ();
  } else if (is_a (action, &dio_if_action_type)) {
    const DioArray *branch = choose_branch (run->scene, run->self, properties);
    for (guint i = 0; branch != NULL && i < branch->length; i++)
      if (!run_action (run, get_action (branch, i)))
        return FALSE;
  }
  return TRUE;
}

static void resume (DioScene *scene, DioInstance self, const GPtrArray *actions, DioEntity other);

static void end_run (Run *run) {
  if (run->waiting != NULL && run->waiting->len == 0)
    g_ptr_array_unref (run->waiting);
  else if (run->waiting != NULL && !dio_instance_call_later (run->scene, run->self, run->seconds,
                                                             resume, run->waiting, run->other))
    dio_instance_log (run->scene, run->self, DIO_LOG_ERROR,
                      _ ("It cannot wait, since %u lists of actions are waiting already."),
                      DIO_MAX_WAITING);
}

static void resume (DioScene *scene, DioInstance self, const GPtrArray *actions, DioEntity other) {
  Run run = { scene, self, other };
  DIO_POINTER_FOREACH (const DioData, action, actions) {
    /* Meanwhile a module may have been rebuilt with another layout. */
    const DioType *type =
        dio_document_find_type (dio_scene_get_document (scene), dio_data_get_type_name (action));
    if (type == dio_data_get_type (action) && !run_action (&run, action))
      break;
  }
  end_run (&run);
}

void dio_run_action_list (DioScene *scene, DioInstance self, DioActionListFunc find, gsize key,
                          DioEntity other) {
  Run run = { scene, self, other };
  for (guint i = 0;; i++) {
    /* Anew for each action, since the last may have set a property of `self`. */
    const DioArray *list = find (dio_instance_get_properties (scene, self), key);
    if (list == NULL || i >= list->length || !run_action (&run, get_action (list, i)))
      break;
  }
  end_run (&run);
}

static const DioArray *find_at_offset (const void *properties, gsize offset) {
  return properties != NULL ? G_STRUCT_MEMBER_P (properties, offset) : NULL;
}

void dio_run_actions (DioScene *scene, DioInstance self, gsize offset, DioEntity other) {
  dio_run_action_list (scene, self, find_at_offset, offset, other);
}

static void check_condition (DioScene *scene, DioInstance self, const char *path,
                             const Condition *condition) {
  const DioInstance target = dio_action_find_target (scene, self, &condition->target);
  g_autoptr (GError) error = NULL;
  if (DIO_HANDLE_IS_SET (target) && !test (scene, target, condition, &(gboolean){ 0 }, &error))
    dio_action_warn (scene, self, path, error);
  g_autofree char *then = dio_property_path_append (path, "Then");
  g_autofree char *otherwise = dio_property_path_append (path, "Else");
  dio_check_actions (scene, self, then, &condition->then);
  dio_check_actions (scene, self, otherwise, &condition->otherwise);
}

void dio_check_actions (DioScene *scene, DioInstance self, const char *property,
                        const DioArray *actions) {
  for (guint i = 0; i < actions->length; i++) {
    const DioData *action = get_action (actions, i);
    if (action == NULL)
      continue;
    g_autofree char *path = g_strdup_printf ("%s/%u", property, i);
    const void *properties = dio_data_get_properties (action);
    if (is_a (action, &dio_if_action_type))
      check_condition (scene, self, path, properties);
    else if (is_a (action, &dio_set_action_type))
      dio_check_set_action (scene, self, path, properties);
    else if (is_a (action, &dio_add_action_type))
      dio_check_add_action (scene, self, path, properties);
    else if (is_a (action, &dio_change_scene_action_type))
      dio_check_change_scene_action (scene, self, path, properties);
  }
}
