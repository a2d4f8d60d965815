/* The dio::Actions: what a trigger, a health or a projectile makes happen. They are embedded in
 * that component, and their links start from its entity. */
#include "components/animation/animation-internal.h"
#include "components/behaviors/common.h"
#include "components/timeline/show.h"

enum {
  SUBJECT_OTHER,
  SUBJECT_SELF
};

/* All share it, and each describes the members that it has. */
typedef struct {
  const char *entity, *component, *resource;
  gint32 subject;
  const char *property;
  const DioValue *value;
  float amount;
  const char *clip;
  gint32 ending;
  gint32 command;
  const char *marker;
  double time;
} Action;

#define ENTITY(help)                                                                               \
  {                                                                                                \
    .name = "Entity", .label = N_ ("Entity"), .blurb = help, DIO_LIVE_LINK (DIO_KIND_ENTITY, 0),   \
    .offset = offsetof (Action, entity)                                                            \
  }

#define COMPONENT(help)                                                                            \
  {                                                                                                \
    .name = "Component", .label = N_ ("Component"), .blurb = help,                                 \
    DIO_LIVE_LINK (DIO_KIND_COMPONENT, 0), .offset = offsetof (Action, component)                  \
  }

#define SUBJECT                                                                                    \
  {                                                                                                \
    .name = "Otherwise", .label = N_ ("Otherwise"),                                                \
    .blurb = N_ ("Where nothing is linked: the other entity, which set this off, or its own"),     \
    DIO_LIVE_CHOICE ("Other", "Self"), .offset = offsetof (Action, subject)                        \
  }

static const DioProperty switch_properties[] = {
  ENTITY (N_ ("The entity to act on")),
  COMPONENT (N_ ("The component to act on")),
  SUBJECT,
  { 0 },
};

static const DioProperty kill_properties[] = {
  ENTITY (N_ ("The entity to act on")),
  SUBJECT,
  { 0 },
};

static const DioProperty damage_properties[] = {
  { .name = "Amount",
    .label = N_ ("Amount"),
    .blurb = N_ ("How much health it takes. Less than 0 heals"),
    DIO_LIVE_NUMBER (10, 0.2),
    .offset = offsetof (Action, amount) },
  ENTITY (N_ ("The entity to act on")),
  SUBJECT,
  { 0 },
};

static const DioProperty spawn_properties[] = {
  { .name = "Template",
    .label = N_ ("Template"),
    .blurb = N_ ("What it spawns"),
    DIO_LIVE_TEMPLATE (DIO_PROPERTY_SPAWNS),
    .offset = offsetof (Action, resource) },
  { .name = "At",
    .label = N_ ("At"),
    .blurb = N_ ("The entity at which it appears. Without one, its own"),
    DIO_LIVE_LINK (DIO_KIND_ENTITY, 0),
    .offset = offsetof (Action, entity) },
  { .name = "Spawner",
    .label = N_ ("Spawner"),
    .blurb = N_ ("A spawner to fire"),
    DIO_LIVE_LINK (DIO_KIND_COMPONENT, 0),
    .target = DIO_SPAWNER_TYPE_NAME,
    .offset = offsetof (Action, component) },
  { 0 },
};

static const DioProperty set_properties[] = {
  COMPONENT (N_ ("The component to act on")),
  { .name = "Resource",
    .label = N_ ("Resource"),
    .blurb = N_ ("The resource to act on"),
    DIO_LIVE_LINK (DIO_KIND_RESOURCE, 0),
    .offset = offsetof (Action, resource) },
  { .name = "Property",
    .label = N_ ("Property"),
    .blurb = N_ ("As in the file, such as “Intensity” or “Properties/Translate/y”"),
    .kind = DIO_KIND_STRING,
    .flags = DIO_PROPERTY_LIVE | DIO_PROPERTY_PATH,
    .links = DIO_NAMES ("Component", "Resource"),
    .offset = offsetof (Action, property) },
  { .name = "Value",
    .label = N_ ("Value"),
    .blurb = N_ ("Such as “2.5”, “true”, “0, 1, 0”, “#ff8000” or some text"),
    .kind = DIO_KIND_ANY,
    .flags = DIO_PROPERTY_LIVE,
    .offset = offsetof (Action, value) },
  { 0 },
};

static const DioProperty clip_properties[] = {
  { .name = "Clip",
    .label = N_ ("Clip"),
    .blurb = N_ ("The name of the clip; empty returns to the usual one"),
    .kind = DIO_KIND_STRING,
    .flags = DIO_PROPERTY_LIVE,
    .suggest = dio_scene_suggest_clips,
    .offset = offsetof (Action, clip) },
  { .name = "Then",
    .label = N_ ("Then"),
    .blurb = N_ ("At its end: return to the usual clip, hold the last pose, or repeat"),
    DIO_LIVE_CHOICE ("Return", "Hold", "Repeat"),
    .offset = offsetof (Action, ending) },
  ENTITY (N_ ("The entity on or below which the animator is")),
  SUBJECT,
  { 0 },
};

static const DioProperty timeline_properties[] = {
  { .name = "Do",
    .label = N_ ("Do"),
    .blurb = N_ ("Restart and Seek go to the time or the marker. Stop goes back to 0"),
    DIO_LIVE_CHOICE ("Restart", "Play", "Pause", "Stop", "Seek"),
    .offset = offsetof (Action, command) },
  DIO_SECONDS ("Time", N_ ("Time"), N_ ("Where to restart or to seek"), DIO_PROPERTY_LIVE,
               offsetof (Action, time)),
  { .name = "Marker",
    .label = N_ ("Marker"),
    .blurb = N_ ("The name of a marker from which that time counts"),
    .kind = DIO_KIND_STRING,
    .flags = DIO_PROPERTY_LIVE,
    .offset = offsetof (Action, marker) },
  ENTITY (N_ ("The entity on or below which the timelines are")),
  { .name = "Component",
    .label = N_ ("Timeline"),
    .blurb = N_ ("One timeline to act on. Where nothing is linked, it acts on its own entity"),
    DIO_LIVE_LINK (DIO_KIND_COMPONENT, 0),
    .target = DIO_TIMELINE_TYPE_NAME,
    .offset = offsetof (Action, component) },
  { .name = "Resource",
    .label = N_ ("Sequence Player"),
    .blurb = N_ ("A sequence player to act on"),
    DIO_LIVE_LINK (DIO_KIND_RESOURCE, 0),
    .target = DIO_SEQUENCE_PLAYER_TYPE_NAME,
    .offset = offsetof (Action, resource) },
  { 0 },
};

typedef struct {
  DioScene *scene;
  DioInstance self;
  DioEntity own, other;
  const Action *action;
} Occasion;

/* Also takes the NULL of a member that the action does not describe. */
static gboolean is_set (const char *link) {
  return link != NULL && *link != '\0';
}

static DioInstance follow (const Occasion *occasion, const char *link) {
  return is_set (link) ? dio_instance_follow (occasion->scene, occasion->self, link)
                       : (DioInstance){ 0 };
}

/* A link whose target has died gives nothing, and never the subject in its place. */
static DioEntity find_entity (const Occasion *occasion) {
  const Action *action = occasion->action;
  if (is_set (action->entity))
    return dio_instance_follow_entity (occasion->scene, occasion->self, action->entity);
  if (is_set (action->component))
    return (DioEntity){ 0 };
  return action->subject == SUBJECT_SELF ? occasion->own : occasion->other;
}

static void set_enabled (const Occasion *occasion, gboolean enabled) {
  dio_entity_set_enabled (occasion->scene, find_entity (occasion), enabled);
  dio_instance_set_enabled (occasion->scene, follow (occasion, occasion->action->component),
                            enabled);
}

static void run_damage (const Occasion *occasion) {
  DioScene *scene = occasion->scene;
  dio_health_damage (
      scene, dio_entity_find_component (scene, find_entity (occasion), DIO_HEALTH_TYPE_NAME),
      occasion->action->amount, occasion->own);
}

static void run_spawn (const Occasion *occasion) {
  DioScene *scene = occasion->scene;
  const Action *action = occasion->action;
  const DioInstance spawner = follow (occasion, action->component);
  dio_spawner_fire (scene, spawner, dio_spawner_get_count (scene, spawner), NULL);

  DioObject *template = dio_instance_follow_template (scene, occasion->self, action->resource);
  const DioEntity at = is_set (action->entity) ? find_entity (occasion) : occasion->own;
  if (template == NULL || !DIO_HANDLE_IS_SET (at))
    return;
  const vec3s position = dio_locate (scene, at, DIO_SPACE_WORLD);
  /* With the time, so that no two of its entities have the same chances. */
  DioRandom random = dio_random_new (scene, occasion->self, (gint32) occasion->other.slot);
  random.position += (guint64) fmod (fabs (dio_scene_get_time (scene)) * 1e6, 1e18);
  const DioSpawn spawn = { .position = position.raw, .number = dio_random_number (&random) };
  g_autoptr (GError) error = NULL;
  const DioEntity spawned = dio_scene_spawn (scene, template, &spawn, &error);
  if (error != NULL)
    dio_instance_log (scene, occasion->self, DIO_LOG_ERROR, _ ("It cannot spawn: %s"),
                      error->message);
  else
    dio_note_spawned_by (scene, spawned, occasion->own);
}

static void run_set (const Occasion *occasion) {
  const Action *action = occasion->action;
  const DioInstance targets[] = { follow (occasion, action->component),
                                  follow (occasion, action->resource) };
  for (gsize i = 0; i < G_N_ELEMENTS (targets); i++) {
    if (!DIO_HANDLE_IS_SET (targets[i]))
      continue;
    g_autoptr (GError) error = NULL;
    g_autoptr (DioValue) value =
        dio_fit_value (occasion->scene, targets[i], action->property, action->value, &error);
    if (value == NULL ||
        !dio_instance_set (occasion->scene, targets[i], action->property, value, &error))
      dio_instance_log (occasion->scene, occasion->self, DIO_LOG_ERROR,
                        _ ("It cannot set “%s”: %s"), action->property, error->message);
  }
}

static void run_play_clip (const Occasion *occasion) {
  DioScene *scene = occasion->scene;
  const Action *action = occasion->action;
  const DioEntity entity = find_entity (occasion);
  const DioInstance animator =
      dio_entity_find_component_below (scene, entity, DIO_BASE_ANIMATOR_TYPE_NAME);
  if (DIO_HANDLE_IS_SET (entity) &&
      !dio_animator_play (scene, animator, action->clip, action->ending))
    dio_instance_log (scene, occasion->self, DIO_LOG_WARNING, _ ("“%s” has no clip named “%s”."),
                      dio_entity_get_name (scene, entity), action->clip);
}

static void run_timeline (const Occasion *occasion) {
  DioScene *scene = occasion->scene;
  const Action action = *occasion->action;
  const DioInstance linked[] = { follow (occasion, action.component),
                                 follow (occasion, action.resource) };
  g_autoptr (GArray) shows =
      is_set (action.entity)
          ? dio_entity_list_components_below (scene, find_entity (occasion), DIO_TIMELINE_TYPE_NAME)
          : dio_entity_list_components (scene,
                                        is_set (action.component) || is_set (action.resource)
                                            ? (DioEntity){ 0 }
                                            : occasion->own,
                                        DIO_TIMELINE_TYPE_NAME);
  g_array_append_vals (shows, linked, G_N_ELEMENTS (linked));
  DIO_ARRAY_FOREACH (const DioInstance, show, shows) {
    const double from =
        is_set (action.marker) ? dio_show_find_marker (scene, *show, action.marker) : 0;
    if (!isnan (from))
      dio_show_command (scene, *show, action.command, from + action.time);
    else if (DIO_HANDLE_IS_SET (*show))
      dio_instance_log (scene, occasion->self, DIO_LOG_WARNING,
                        _ ("“%s” has no marker named “%s”."), dio_instance_get_name (scene, *show),
                        action.marker);
  }
}

const DioType dio_action_type = {
  .name = DIO_ACTION_TYPE_NAME,
  .label = N_ ("Action"),
  .blurb = N_ ("Something that a trigger, a health or a projectile makes happen"),
  .category = N_ ("Actions"),
  .icon = "dio-trigger-symbolic",
  .flags = DIO_TYPE_ABSTRACT | DIO_TYPE_EMBEDDED,
  .properties_size = sizeof (Action),
};

#define ACTION_TYPE(type_name, title, help, type_properties)                                       \
  {                                                                                                \
    .name = (type_name), .base = DIO_ACTION_TYPE_NAME, .label = (title), .blurb = (help),          \
    .flags = DIO_TYPE_EMBEDDED, .properties = (type_properties)                                    \
  }

const DioType dio_enable_action_type = ACTION_TYPE (
    "dio::EnableAction", N_ ("Enable"), N_ ("Enables an entity or a component"), switch_properties);
const DioType dio_disable_action_type =
    ACTION_TYPE ("dio::DisableAction", N_ ("Disable"), N_ ("Disables an entity or a component"),
                 switch_properties);
const DioType dio_spawn_action_type =
    ACTION_TYPE ("dio::SpawnAction", N_ ("Spawn"), N_ ("Spawns a template, or fires a spawner"),
                 spawn_properties);
const DioType dio_kill_action_type =
    ACTION_TYPE ("dio::KillAction", N_ ("Kill"), N_ ("Kills an entity"), kill_properties);
const DioType dio_damage_action_type = ACTION_TYPE (
    "dio::DamageAction", N_ ("Damage"), N_ ("Takes health, or gives it"), damage_properties);
const DioType dio_set_action_type =
    ACTION_TYPE ("dio::SetAction", N_ ("Set Property"),
                 N_ ("Sets a property of a component or a resource"), set_properties);
const DioType dio_play_clip_action_type =
    ACTION_TYPE ("dio::PlayClipAction", N_ ("Play Clip"),
                 N_ ("Plays a clip of a model or a sprite from its beginning"), clip_properties);
const DioType dio_timeline_action_type =
    ACTION_TYPE ("dio::TimelineAction", N_ ("Control Timeline"),
                 N_ ("Starts, stops or seeks timelines"), timeline_properties);

static gboolean is_a (const DioData *action, const DioType *type) {
  return action != NULL && dio_type_is_a (dio_data_get_type (action), type->name);
}

void dio_run_action (DioScene *scene, DioInstance self, const DioData *action, DioEntity other) {
  const Occasion *occasion =
      &(Occasion){ scene, self, dio_instance_get_entity (scene, self), other,
                   action != NULL ? dio_data_get_properties (action) : NULL };
  if (is_a (action, &dio_enable_action_type))
    set_enabled (occasion, TRUE);
  else if (is_a (action, &dio_disable_action_type))
    set_enabled (occasion, FALSE);
  else if (is_a (action, &dio_spawn_action_type))
    run_spawn (occasion);
  else if (is_a (action, &dio_kill_action_type))
    dio_entity_kill (occasion->scene, find_entity (occasion));
  else if (is_a (action, &dio_damage_action_type))
    run_damage (occasion);
  else if (is_a (action, &dio_set_action_type))
    run_set (occasion);
  else if (is_a (action, &dio_play_clip_action_type))
    run_play_clip (occasion);
  else if (is_a (action, &dio_timeline_action_type))
    run_timeline (occasion);
}

/* Asked for anew for each action, since the last may have set a property of `self`. */
static const DioArray *get_actions (const DioScene *scene, DioInstance self, gsize offset) {
  return G_STRUCT_MEMBER_P (dio_instance_get_properties (scene, self), offset);
}

void dio_run_actions (DioScene *scene, DioInstance self, gsize offset, DioEntity other) {
  for (guint i = 0; i < get_actions (scene, self, offset)->length; i++) {
    const DioData *action = ((const DioData *const *) get_actions (scene, self, offset)->items)[i];
    dio_run_action (scene, self, action, other);
  }
}

static void check_setting (const Occasion *occasion, const char *link, const char *list,
                           guint index) {
  const DioInstance target = follow (occasion, link);
  const Action *action = occasion->action;
  if (!DIO_HANDLE_IS_SET (target))
    return;
  g_autoptr (GError) error = NULL;
  g_autoptr (DioValue) value =
      dio_fit_value (occasion->scene, target, action->property, action->value, &error);
  if (value != NULL)
    return;
  g_autofree char *path = g_strdup_printf (
      "%s/%u/%s", list, index, error->code == DIO_ERROR_NOT_FOUND ? "Property" : "Value");
  dio_instance_warn (occasion->scene, occasion->self, path, "%s", error->message);
}

void dio_check_actions (DioScene *scene, DioInstance self, const char *property,
                        const DioArray *actions) {
  for (guint i = 0; i < actions->length; i++) {
    const DioData *action = ((const DioData *const *) actions->items)[i];
    if (!is_a (action, &dio_set_action_type))
      continue;
    const Occasion occasion = { scene, self, .action = dio_data_get_properties (action) };
    check_setting (&occasion, occasion.action->component, property, i);
    check_setting (&occasion, occasion.action->resource, property, i);
  }
}
