#include "outlook.h"

#define N_FRAMES 3
/* Each trigger may spawn for each entity, so a frame can square their number. */
#define MOST_PLAYED 80

/* One link of a spawned component. Entities are those of the edited scene. */
typedef struct {
  DioEntity host; /* The nearest authored entity above it. */
  char *name;     /* The spawned templates on the way, the component and the property. */
  DioObject *component;
  DioEntity target;  /* { 0 } for one that was spawned too. */
  DioObject *object; /* The component or the template that it reaches; NULL if it is broken. */
  gboolean is_unclear;
} Sight;

/* One property path, or one list of templates, of an authored component. */
typedef struct {
  DioEntity owner;
  DioObject *component;
  char *property;
  char *value;     /* What a path leads to, as JSON; NULL for nothing. */
  gboolean is_cut; /* The path is marked as removed, or its link has no target. */
  GArray *members; /* Of a list: the DioEntities that it takes in. */
} Aim;

struct Outlook {
  DioScene *scene;
  GHashTable *sights; /* By host and name. */
  GPtrArray *aims;
  GArray *entities; /* The authored ones. */
  GArray *killed;   /* Those of them that died in play. */
};

static OutlookCounts counts;

OutlookCounts outlook_get_counts (void) {
  return counts;
}

void test_list_fields (const DioField *field, GPtrArray *fields) {
  for (guint i = 0; i < field->children->len; i++) {
    g_ptr_array_add (fields, field->children->pdata[i]);
    test_list_fields (field->children->pdata[i], fields);
  }
}

static void free_sight (gpointer data) {
  Sight *sight = data;
  g_free (sight->name);
  dio_object_unref (sight->component);
  g_clear_pointer (&sight->object, dio_object_unref);
  g_free (sight);
}

static void free_aim (gpointer data) {
  Aim *aim = data;
  dio_object_unref (aim->component);
  g_free (aim->property);
  g_free (aim->value);
  g_clear_pointer (&aim->members, g_array_unref);
  g_free (aim);
}

void outlook_free (Outlook *outlook) {
  g_hash_table_unref (outlook->sights);
  g_ptr_array_unref (outlook->aims);
  g_array_unref (outlook->entities);
  g_array_unref (outlook->killed);
  g_free (outlook);
}

static gboolean has_entity (const GArray *entities, DioEntity entity) {
  for (guint i = 0; i < entities->len; i++)
    if (DIO_HANDLE_EQUAL (g_array_index (entities, DioEntity, i), entity))
      return TRUE;
  return FALSE;
}

/* The same authored entity in another scene of the document, or { 0 }. */
static DioEntity find_twin (const DioScene *from, DioEntity entity, const DioScene *to) {
  g_autoptr (DioPlace) place = dio_entity_get_place (from, entity);
  return dio_scene_find_entity (to, place);
}

static char *make_key (DioEntity host, const char *name) {
  return g_strdup_printf ("%u %s", host.slot, name);
}

static void add_sight (Outlook *self, const DioScene *played, DioEntity host, const char *way,
                       const DioLink *link) {
  DioObject *component = dio_instance_get_object (played, link->owner);
  DioObject *object = link->kind == DIO_KIND_COMPONENT
                          ? dio_instance_get_object (played, link->instance)
                          : dio_entity_get_object (played, link->entity);
  Sight *sight = g_new (Sight, 1);
  *sight = (Sight){ host, g_strdup_printf ("%s %p %s", way, (void *) component, link->property),
                    dio_object_ref (component), find_twin (played, link->entity, self->scene),
                    object != NULL ? dio_object_ref (object) : NULL };
  char *key = make_key (host, sight->name);
  /* A template that holds the component twice, or is spawned in two places below one host. */
  const Sight *other = g_hash_table_lookup (self->sights, key);
  sight->is_unclear = other != NULL && (other->is_unclear || other->object != sight->object ||
                                        !DIO_HANDLE_EQUAL (other->target, sight->target));
  g_hash_table_insert (self->sights, key, sight);
}

static void add_sights (Outlook *self, const DioScene *played, DioEntity entity, DioEntity host,
                        const char *outer_way) {
  g_autofree char *way = NULL;
  if (dio_entity_is_spawned (played, entity)) {
    way =
        g_strdup_printf ("%s/%p", outer_way,
                         (void *) dio_template_get_named (dio_entity_get_object (played, entity)));
  } else {
    host = find_twin (played, entity, self->scene);
  }
  for (guint i = 0; way != NULL && i < dio_entity_get_n_components (played, entity); i++) {
    g_autoptr (GArray) links =
        dio_instance_list_links (played, dio_entity_get_component (played, entity, i));
    for (guint j = 0; j < links->len; j++)
      if (g_array_index (links, DioLink, j).kind != DIO_KIND_RESOURCE)
        add_sight (self, played, host, way, &g_array_index (links, DioLink, j));
  }
  for (guint i = 0; i < dio_entity_get_n_children (played, entity); i++)
    add_sights (self, played, dio_entity_get_child (played, entity, i), host,
                way != NULL ? way : "");
}

static void keep_quiet (DioScene *scene, DioInstance source, DioLogLevel level, const char *message,
                        gpointer user_data) {
}

static void play (Outlook *self) {
  g_autoptr (DioScene) played = dio_scene_new (dio_scene_get_document (self->scene), NULL);
  dio_scene_set_log_func (played, keep_quiet, NULL);
  dio_scene_start (played);
  for (guint frame = 0; frame < N_FRAMES && dio_scene_get_n_entities (played) < MOST_PLAYED;
       frame++)
    dio_scene_step (played, 1.0 / 60);
  add_sights (self, played, dio_scene_get_root (played), (DioEntity){ 0 }, "");
  for (guint i = 0; i < self->entities->len; i++)
    if (!DIO_HANDLE_IS_SET (
            find_twin (self->scene, g_array_index (self->entities, DioEntity, i), played)))
      g_array_append_val (self->killed, g_array_index (self->entities, DioEntity, i));
}

/* The target of the first link that is set among those that the path's description names. */
static DioInstance find_path_target (const DioScene *scene, DioInstance instance,
                                     const DioField *field) {
  g_autoptr (GArray) links = dio_instance_list_links (scene, instance);
  const gsize shared = strlen (field->path) - strlen (field->property->name);
  for (const char *const *name = field->property->links; *name != NULL; name++) {
    for (guint i = 0; i < links->len; i++) {
      const DioLink *link = &g_array_index (links, DioLink, i);
      if (strncmp (link->property, field->path, shared) == 0 &&
          g_str_equal (link->property + shared, *name))
        return link->instance;
    }
  }
  return (DioInstance){ 0 };
}

static void aim_path (Aim *aim, const DioScene *scene, DioInstance instance,
                      const DioField *field) {
  const char *path = dio_value_get_string (field->value);
  g_autoptr (DioValue) target =
      dio_instance_read (scene, find_path_target (scene, instance, field));
  const DioValue *value = target != NULL ? dio_value_lookup (target, path) : NULL;
  aim->value = dio_value_get_kind (value) == DIO_VALUE_NUMBER ? dio_value_to_json (value) : NULL;
  aim->is_cut = target == NULL || g_str_has_prefix (path, "dio::Removed/");
}

static void aim_list (Aim *aim, const Outlook *self, const DioField *field) {
  aim->members = g_array_new (FALSE, FALSE, sizeof (DioEntity));
  for (guint i = 1; i < self->entities->len; i++) {
    const DioEntity entity = g_array_index (self->entities, DioEntity, i);
    DIO_VALUE_FOREACH (item, field->value)
      if (dio_template_inherits (dio_entity_get_object (self->scene, entity),
                                 dio_document_find (dio_scene_get_document (self->scene),
                                                    dio_value_get_string (item))))
        g_array_append_val (aim->members, entity);
  }
}

static void add_aims (Outlook *self, DioEntity entity, DioInstance instance) {
  DioObject *component = dio_instance_get_object (self->scene, instance);
  g_autoptr (DioPlace) place = dio_entity_get_place (self->scene, entity);
  g_autoptr (DioField) root = dio_field_new (component, place);
  g_autoptr (GPtrArray) fields = g_ptr_array_new ();
  test_list_fields (root, fields);
  for (guint i = 0; i < fields->len; i++) {
    const DioField *field = fields->pdata[i];
    const DioPropertyFlags flags = field->property != NULL ? field->property->flags : 0;
    if ((flags & (field->is_array ? DIO_PROPERTY_INSTANCES : DIO_PROPERTY_PATH)) == 0)
      continue;
    Aim *aim = g_new (Aim, 1);
    *aim = (Aim){ entity, dio_object_ref (component), g_strdup (field->path) };
    g_ptr_array_add (self->aims, aim);
    if (field->is_array)
      aim_list (aim, self, field);
    else
      aim_path (aim, self->scene, instance, field);
  }
}

Outlook *outlook_new (DioScene *scene) {
  Outlook *self = g_new (Outlook, 1);
  *self = (Outlook){ scene, g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_sight),
                     g_ptr_array_new_with_free_func (free_aim), test_list_authored (scene),
                     g_array_new (FALSE, FALSE, sizeof (DioEntity)) };
  for (guint i = 0; i < self->entities->len; i++) {
    const DioEntity entity = g_array_index (self->entities, DioEntity, i);
    for (guint j = 0; j < dio_entity_get_n_components (scene, entity); j++)
      add_aims (self, entity, dio_entity_get_component (scene, entity, j));
  }
  play (self);
  return self;
}

static char *compare_sight (const Sight *old, const Outlook *after, const Shadow *shadow) {
  const DioEntity host = shadow_follow_entity (shadow, old->host);
  g_autofree char *key = make_key (host, old->name);
  const Sight *now = DIO_HANDLE_IS_SET (host) ? g_hash_table_lookup (after->sights, key) : NULL;
  if (now == NULL || old->object == NULL || old->is_unclear || now->is_unclear ||
      shadow_is_released (shadow, old->component) || shadow_is_open (shadow, old->host) ||
      shadow_is_open (shadow, old->target))
    return NULL;
  const DioEntity target = shadow_follow_entity (shadow, old->target);
  const DioObject *object = DIO_HANDLE_IS_SET (old->target)
                                ? shadow_follow_object (shadow, old->target, old->object)
                                : old->object;
  /* What was spawned itself may not be there yet, or no more, and what has died is out of reach. */
  const gboolean holds =
      !DIO_HANDLE_IS_SET (old->target)
          ? dio_template_get_named (now->object) == dio_template_get_named (object) ||
                now->object == NULL || shadow_has_opened_others (shadow)
      : object == NULL ? now->object == NULL
      : has_entity (after->killed, target)
          ? TRUE
          : now->object == object && DIO_HANDLE_EQUAL (now->target, target);
  counts.links += holds && now->object != NULL;
  if (holds)
    return NULL;
  g_autofree char *where = dio_entity_get_path (after->scene, host);
  g_autofree char *wanted = dio_entity_get_path (after->scene, target);
  g_autofree char *found = dio_entity_get_path (after->scene, now->target);
  return g_strdup_printf ("%s of %s, spawned in %s, should reach “%s” %s, but reaches “%s”",
                          strrchr (old->name, ' ') + 1, dio_object_get_id (old->component), where,
                          wanted, object != NULL ? dio_object_get_id (object) : "", found);
}

static const Aim *find_aim (const Outlook *after, const Shadow *shadow, const Aim *old) {
  const DioEntity owner = shadow_follow_entity (shadow, old->owner);
  const DioObject *component = shadow_follow_object (shadow, old->owner, old->component);
  for (guint i = 0; i < after->aims->len; i++) {
    const Aim *aim = after->aims->pdata[i];
    if (DIO_HANDLE_EQUAL (aim->owner, owner) && aim->component == component &&
        g_str_equal (aim->property, old->property))
      return aim;
  }
  return NULL;
}

static gboolean list_holds (const Outlook *before, const Shadow *shadow, const Aim *old,
                            const Aim *now) {
  for (guint i = 1; i < before->entities->len; i++) {
    const DioEntity entity = g_array_index (before->entities, DioEntity, i);
    const DioEntity later = shadow_follow_entity (shadow, entity);
    if (DIO_HANDLE_IS_SET (later) && !shadow_is_open (shadow, entity) &&
        has_entity (old->members, entity) != has_entity (now->members, later))
      return FALSE;
  }
  counts.lists += old->members->len > 0;
  return TRUE;
}

static gboolean path_holds (const Aim *old, const Aim *now) {
  counts.paths += old->value != NULL && !now->is_cut;
  return old->value == NULL || now->is_cut || g_strcmp0 (old->value, now->value) == 0;
}

char *outlook_compare (const Outlook *before, const Shadow *shadow, gboolean sets_values) {
  g_autoptr (Outlook) after = outlook_new (before->scene);
  GHashTableIter iter;
  g_hash_table_iter_init (&iter, before->sights);
  for (gpointer sight; g_hash_table_iter_next (&iter, NULL, &sight);) {
    char *difference = compare_sight (sight, after, shadow);
    if (difference != NULL)
      return difference;
  }
  for (guint i = 0; i < before->aims->len; i++) {
    const Aim *old = before->aims->pdata[i],
              *now = shadow_is_open (shadow, old->owner) ? NULL : find_aim (after, shadow, old);
    if (now == NULL || shadow_is_released (shadow, old->component) ||
        (old->members != NULL ? list_holds (before, shadow, old, now)
                              : sets_values || path_holds (old, now)))
      continue;
    g_autofree char *path = dio_entity_get_path (before->scene, now->owner);
    return g_strdup_printf ("%s of %s/%s means something else", old->property, path,
                            dio_object_get_id (now->component));
  }
  return NULL;
}
