/* The dio::Actions that act on entities and timelines. */
#include "components/animation/animation-internal.h"
#include "components/behaviors/action-parts.h"
#include "components/timeline/show.h"

enum {
  SUBJECT_OTHER,
  SUBJECT_SELF
};

/* All share it, and each describes the members that it has. */
typedef struct {
  const char *entity, *component, *resource;
  gint32 subject;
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

static void run_enable (const Occasion *occasion) {
  set_enabled (occasion, TRUE);
}

static void run_disable (const Occasion *occasion) {
  set_enabled (occasion, FALSE);
}

static void run_kill (const Occasion *occasion) {
  dio_entity_kill (occasion->scene, find_entity (occasion));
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
};

#define ACTION_TYPE(symbol, type_name, title, help, type_properties)                               \
  static gboolean act_##symbol (DioScene *scene, DioInstance self, const void *action,             \
                                DioEntity other) {                                                 \
    run_##symbol (                                                                                 \
        &(Occasion){ scene, self, dio_instance_get_entity (scene, self), other, action });         \
    return TRUE;                                                                                   \
  }                                                                                                \
  const DioType dio_##symbol##_action_type =                                                       \
      DIO_ACTION_TYPE (type_name, title, help, type_properties, Action, act_##symbol)

ACTION_TYPE (enable, "dio::EnableAction", N_ ("Enable"), N_ ("Enables an entity or a component"),
             switch_properties);
ACTION_TYPE (disable, "dio::DisableAction", N_ ("Disable"),
             N_ ("Disables an entity or a component"), switch_properties);
ACTION_TYPE (spawn, "dio::SpawnAction", N_ ("Spawn"), N_ ("Spawns a template, or fires a spawner"),
             spawn_properties);
ACTION_TYPE (kill, "dio::KillAction", N_ ("Kill"), N_ ("Kills an entity"), kill_properties);
ACTION_TYPE (damage, "dio::DamageAction", N_ ("Damage"), N_ ("Takes health, or gives it"),
             damage_properties);
ACTION_TYPE (play_clip, "dio::PlayClipAction", N_ ("Play Clip"),
             N_ ("Plays a clip of a model or a sprite from its beginning"), clip_properties);
ACTION_TYPE (timeline, "dio::TimelineAction", N_ ("Control Timeline"),
             N_ ("Starts, stops or seeks timelines"), timeline_properties);
