#include "commands/removal.h"

#include "commands/references.h"
#include "commands/selection.h"
#include "structure/uses-internal.h"
#include "widgets/icons.h"

/* A type is judged by this many of the links; the edit checks them all. */
#define MAX_LINKS_ASKED 32

static gboolean is_deleted (GHashTable *objects, const DioObject *object) {
  while (object != NULL && !g_hash_table_contains (objects, object))
    object = dio_object_get_owner (object);
  return object != NULL;
}

static GHashTable *collect_objects (const DioRemoval *removal) {
  GHashTable *objects = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < removal->objects->len; i++)
    g_hash_table_add (objects, removal->objects->pdata[i]);
  return objects;
}

static void add_reference (DioRemoval *removal, const DioUse *use, gboolean is_link) {
  dio_references_add_use (removal->references, use);
  removal->leaves_orphans |= use->kind == DIO_USE_OVERRIDE && !is_link;
  if (is_link)
    g_ptr_array_add (removal->links, removal->references->pdata[removal->references->len - 1]);
}

static void find_uses_of_objects (DioRemoval *removal) {
  g_autoptr (GHashTable) objects = collect_objects (removal);
  for (guint i = 0; i < removal->objects->len; i++) {
    g_autoptr (GPtrArray) uses = dio_object_list_uses (removal->objects->pdata[i]);
    for (guint j = 0; j < uses->len; j++) {
      const DioUse *use = uses->pdata[j];
      gboolean deleted = is_deleted (objects, use->object);
      /* An override is written at the root of its place, whichever component it is of. */
      if (use->kind == DIO_USE_OVERRIDE && use->place != NULL
              ? !is_deleted (objects, dio_place_get_root (use->place))
              : !deleted)
        add_reference (removal, use, use->kind != DIO_USE_CHILD && !deleted);
    }
  }
}

static void add_subtree (const DioScene *scene, DioEntity entity, GArray *entities) {
  if (!DIO_HANDLE_IS_SET (entity))
    return;
  g_array_append_val (entities, entity);
  for (guint i = 0, n = dio_entity_get_n_children (scene, entity); i < n; i++)
    add_subtree (scene, dio_entity_get_child (scene, entity, i), entities);
}

/* A child leaves every instance of its parent's template. */
static GArray *list_removed_entities (const DioRemoval *removal) {
  const DioScene *scene = dio_session_get_scene (removal->session);
  GArray *entities = g_array_new (FALSE, FALSE, sizeof (DioEntity));
  for (guint i = 0; i < removal->places->len; i++) {
    const DioPlace *place = removal->places->pdata[i];
    g_autoptr (DioPlace) parent = dio_place_new_parent (place);
    guint position = dio_place_get_position (place);
    if (dio_place_get_object (parent) == dio_scene_get_object (scene)) {
      add_subtree (scene, dio_entity_get_child (scene, dio_scene_get_root (scene), position),
                   entities);
      continue;
    }
    g_autoptr (GArray) parents = dio_scene_list_entities (scene, dio_place_get_object (parent));
    for (guint j = 0; j < parents->len; j++)
      add_subtree (scene,
                   dio_entity_get_child (scene, g_array_index (parents, DioEntity, j), position),
                   entities);
  }
  return entities;
}

static GHashTable *collect_slots (const GArray *entities) {
  GHashTable *slots = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < entities->len; i++)
    g_hash_table_add (slots, GUINT_TO_POINTER (g_array_index (entities, DioEntity, i).slot));
  return slots;
}

static gboolean has_entity (GHashTable *slots, DioEntity entity) {
  return DIO_HANDLE_IS_SET (entity) &&
         g_hash_table_contains (slots, GUINT_TO_POINTER (entity.slot));
}

static void find_links_to (DioRemoval *removal, DioEntity entity, GHashTable *removed) {
  const DioScene *scene = dio_session_get_scene (removal->session);
  g_autoptr (GArray) links = dio_entity_list_incoming (scene, entity);
  for (guint i = 0; i < links->len; i++) {
    const DioLink *link = &g_array_index (links, DioLink, i);
    DioEntity owner = dio_instance_get_entity (scene, link->owner);
    if (has_entity (removed, owner) || dio_entity_is_spawned (scene, owner))
      continue;
    g_autoptr (DioPlace) place = dio_entity_get_place (scene, owner);
    add_reference (removal,
                   &(DioUse){ .kind = DIO_USE_LINK,
                              .object = dio_instance_get_object (scene, link->owner),
                              .property = (char *) link->property,
                              .place = place },
                   TRUE);
  }
}

/* Whether the holder of one of the entity's overrides is outside the removed part, which leaves the
 * override an orphan. */
static gboolean holder_stays (const DioScene *scene, const DioObject *holder, DioEntity entity,
                              GHashTable *removed) {
  DioEntity root = dio_scene_get_root (scene);
  while (dio_entity_get_object (scene, entity) != holder &&
         !DIO_HANDLE_EQUAL (dio_entity_get_parent (scene, entity), root))
    entity = dio_entity_get_parent (scene, entity);
  return !has_entity (removed, entity);
}

static void find_uses_of_places (DioRemoval *removal) {
  const DioScene *scene = dio_session_get_scene (removal->session);
  g_autoptr (GArray) entities = list_removed_entities (removal);
  g_autoptr (GHashTable) removed = collect_slots (entities);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) named = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) future = dio_places_list_future_uses (removal->places);
  for (guint i = 0; i < future->len; i++)
    add_reference (removal, future->pdata[i], TRUE);
  for (guint i = 0; i < entities->len; i++) {
    DioEntity entity = g_array_index (entities, DioEntity, i);
    if (!g_hash_table_add (seen, GUINT_TO_POINTER (entity.slot)))
      continue;
    find_links_to (removal, entity, removed);
    if (!dio_entity_is_overridden (scene, entity) || dio_entity_is_spawned (scene, entity))
      continue;
    g_autoptr (DioPlace) place = dio_entity_get_place (scene, entity);
    g_autoptr (GPtrArray) overrides = dio_place_list_overrides (place, NULL);
    for (guint j = 0; j < overrides->len; j++) {
      const DioOverride *override = overrides->pdata[j];
      if (holder_stays (scene, override->holder, entity, removed) &&
          g_hash_table_add (named, override->value_object))
        add_reference (removal,
                       &(DioUse){ .kind = DIO_USE_OVERRIDE,
                                  .object = override->component,
                                  .property = override->property,
                                  .place = place },
                       FALSE);
    }
  }
}

DioRemoval *dio_removal_new (DioSession *session, GPtrArray *places, GPtrArray *objects) {
  DioRemoval *removal = g_new (DioRemoval, 1);
  *removal = (DioRemoval){ g_object_ref (session), places, objects, dio_choices_new (),
                           g_ptr_array_new () };
  find_uses_of_objects (removal);
  find_uses_of_places (removal);
  return removal;
}

void dio_removal_free (DioRemoval *removal) {
  g_ptr_array_unref (removal->links);
  g_ptr_array_unref (removal->references);
  g_ptr_array_unref (removal->objects);
  g_ptr_array_unref (removal->places);
  g_object_unref (removal->session);
  g_free (removal);
}

typedef struct {
  DioKind kind;
  const char *target_type;
} Need;

typedef struct {
  const DioScene *scene;
  GHashTable *objects, *slots;
  GArray *needs;
} Filter;

static GArray *list_needs (const DioRemoval *removal) {
  GArray *needs = g_array_new (FALSE, FALSE, sizeof (Need));
  for (guint i = 0; i < MIN (removal->links->len, MAX_LINKS_ASKED); i++) {
    const DioChoice *link = removal->links->pdata[i];
    g_autoptr (DioField) fields = dio_field_new (link->object, link->place);
    const DioField *field = dio_field_find (fields, link->text);
    if (field != NULL && DIO_KIND_IS_LINK (field->kind)) {
      Need need = { field->kind, field->property != NULL ? field->property->target : NULL };
      g_array_append_val (needs, need);
    }
  }
  return needs;
}

static gboolean meets_need (const Need *need, const DioObject *object) {
  if (need->kind != DIO_KIND_COMPONENT || dio_object_get_role (object) != DIO_ROLE_ENTITY)
    return dio_link_accepts (need->kind, need->target_type, object);
  for (guint i = 0; i < dio_template_get_n_components (object); i++)
    if (meets_need (need, dio_template_get_component (object, i)))
      return TRUE;
  return FALSE;
}

static gboolean can_replace (const Filter *filter, const DioObject *object) {
  for (guint i = 0; i < filter->needs->len; i++)
    if (!meets_need (&g_array_index (filter->needs, Need, i), object))
      return FALSE;
  return !is_deleted (filter->objects, object);
}

static gboolean instance_stays (DioEntity entity, gpointer user_data) {
  const Filter *filter = user_data;
  return !has_entity (filter->slots, entity) &&
         !is_deleted (filter->objects, dio_entity_get_object (filter->scene, entity));
}

static void add_instances (GPtrArray *choices, Filter *filter, gboolean components) {
  g_autoptr (GPtrArray) instances = dio_choices_new ();
  dio_choices_add_instances (instances, filter->scene, instance_stays, filter);
  for (guint i = 0; i < instances->len; i++) {
    DioChoice *instance = instances->pdata[i];
    if (!components && can_replace (filter, instance->object))
      g_ptr_array_add (choices, g_object_ref (instance));
    for (guint j = 0; components && j < dio_template_get_n_components (instance->object); j++) {
      DioObject *component = dio_template_get_component (instance->object, j);
      if (!can_replace (filter, component))
        continue;
      DioChoice *choice = dio_choices_add_object (choices, component);
      choice->entity = instance->entity;
      choice->subtitle = g_strdup (instance->subtitle);
    }
  }
}

/* Those of the deleted type come first. */
static void add_resources (GPtrArray *choices, const Filter *filter, const DioObject *deleted) {
  g_autoptr (GPtrArray) objects =
      dio_document_list_objects (dio_scene_get_document (filter->scene));
  GPtrArray *others = dio_choices_new ();
  for (guint i = 0; i < objects->len; i++) {
    DioObject *object = objects->pdata[i];
    const char *type_name = dio_object_get_type_name (object);
    if (dio_object_get_role (object) == dio_object_get_role (deleted) &&
        *dio_object_get_id (object) != '\0' &&
        (dio_object_get_owner (object) == NULL || dio_object_get_group (object) != NULL) &&
        can_replace (filter, object))
      dio_choices_add_object (
          g_str_equal (type_name, dio_object_get_type_name (deleted)) ? choices : others, object)
          ->subtitle = dio_kind_label_for_object (object);
  }
  g_ptr_array_extend_and_steal (choices, others);
}

GPtrArray *dio_removal_list_replacements (const DioRemoval *removal) {
  g_autoptr (GArray) entities = list_removed_entities (removal);
  g_autoptr (GHashTable) slots = collect_slots (entities);
  g_autoptr (GHashTable) objects = collect_objects (removal);
  g_autoptr (GArray) needs = list_needs (removal);
  Filter filter = { dio_session_get_scene (removal->session), objects, slots, needs };
  DioRole role =
      removal->places->len > 0 ? DIO_ROLE_ENTITY : dio_object_get_role (removal->objects->pdata[0]);

  GPtrArray *choices = dio_choices_new ();
  /* Links to a template, such as a crowd's, take any other, whether or not it has an instance. */
  gboolean by_id = removal->places->len == 0 && needs->len > 0;
  for (guint i = 0; i < needs->len; i++)
    by_id &= g_array_index (needs, Need, i).kind == DIO_KIND_RESOURCE;
  if (!by_id && (role == DIO_ROLE_ENTITY || role == DIO_ROLE_COMPONENT))
    add_instances (choices, &filter, role == DIO_ROLE_COMPONENT);
  else
    add_resources (choices, &filter, removal->objects->pdata[0]);
  return choices;
}
