#include "edits/removal-internal.h"

#include "edits/levels-internal.h"
#include "edits/variations-private.h"
#include "scene/runtime.h"
#include "structure/field.h"
#include "structure/references-private.h"
#include "structure/uses-internal.h"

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

static void add_use (DioRemoval *removal, const DioUse *use, gboolean is_link) {
  dio_uses_add (removal->uses, use->kind, use->object, g_strdup (use->property),
                dio_place_copy (use->place), use->inferred);
  removal->leaves_orphans |= use->kind == DIO_USE_OVERRIDE && !is_link;
  if (is_link)
    g_ptr_array_add (removal->links, removal->uses->pdata[removal->uses->len - 1]);
}

/* An override is written at the root of its place, whichever component it is of. In a scene that is
 * an entry, which goes with its entity. */
static const DioObject *get_holder (const DioPlace *place) {
  const DioObject *root = dio_place_get_root (place);
  return dio_object_get_role (root) == DIO_ROLE_SCENE ? dio_place_get_object_at (place, 1) : root;
}

static void find_uses_of_objects (DioRemoval *removal) {
  g_autoptr (GHashTable) objects = collect_objects (removal);
  for (guint i = 0; i < removal->objects->len; i++) {
    g_autoptr (GPtrArray) uses = dio_object_list_uses (removal->objects->pdata[i]);
    DIO_POINTER_FOREACH (const DioUse, use, uses) {
      gboolean deleted = is_deleted (objects, use->object);
      if (use->kind == DIO_USE_OVERRIDE && use->place != NULL
              ? !is_deleted (objects, get_holder (use->place))
              : !deleted)
        add_use (removal, use, use->kind != DIO_USE_CHILD && !deleted);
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
static GArray *list_removed_entities (const DioRemoval *removal, const DioScene *scene) {
  GArray *entities = g_array_new (FALSE, FALSE, sizeof (DioEntity));
  DIO_POINTER_FOREACH (const DioPlace, place, removal->places) {
    g_autoptr (DioPlace) parent = dio_place_new_ancestor (place, dio_place_get_depth (place) - 1);
    guint position = dio_place_get_position (place);
    if (dio_place_get_object (parent) == dio_scene_get_object (scene)) {
      add_subtree (scene, dio_entity_get_child (scene, dio_scene_get_root (scene), position),
                   entities);
      continue;
    }
    g_autoptr (GArray) parents = dio_scene_list_entities (
        scene, dio_template_find_lister (dio_place_get_object (parent), position));
    DIO_ARRAY_FOREACH (const DioEntity, instance, parents)
      add_subtree (scene, dio_entity_get_child (scene, *instance, position), entities);
  }
  DIO_POINTER_FOREACH (const DioTarget, target, removal->own)
    if (target->object->role == DIO_ROLE_ENTITY)
      add_subtree (scene, dio_scene_find_entity (scene, target->place), entities);
  return entities;
}

static GHashTable *collect_slots (const GArray *entities) {
  GHashTable *slots = g_hash_table_new (NULL, NULL);
  DIO_ARRAY_FOREACH (const DioEntity, entity, entities)
    g_hash_table_add (slots, GUINT_TO_POINTER (entity->slot));
  return slots;
}

static gboolean has_entity (GHashTable *slots, DioEntity entity) {
  return DIO_HANDLE_IS_SET (entity) &&
         g_hash_table_contains (slots, GUINT_TO_POINTER (entity.slot));
}

/* With `component`, only those to that. */
static void find_links_to (DioRemoval *removal, const DioScene *scene, DioEntity entity,
                           const DioObject *component, GHashTable *removed) {
  g_autoptr (GArray) links = dio_entity_list_incoming (scene, entity);
  DIO_ARRAY_FOREACH (const DioLink, link, links) {
    DioEntity owner = dio_instance_get_entity (scene, link->owner);
    if (has_entity (removed, owner) || dio_entity_is_spawned (scene, owner) ||
        (component != NULL && dio_instance_get_object (scene, link->instance) != component))
      continue;
    g_autoptr (DioPlace) place = dio_entity_get_place (scene, owner);
    add_use (removal,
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
  while (!dio_template_inherits (dio_entity_get_object (scene, entity), holder) &&
         !DIO_HANDLE_EQUAL (dio_entity_get_parent (scene, entity), root))
    entity = dio_entity_get_parent (scene, entity);
  return !has_entity (removed, entity);
}

/* The templates that lose a child, and with them their heirs. */
static GHashTable *collect_listers (const DioRemoval *removal) {
  GHashTable *listers = g_hash_table_new (NULL, NULL);
  DIO_POINTER_FOREACH (const DioPlace, place, removal->places) {
    const DioObject *parent = dio_place_get_object_at (place, dio_place_get_depth (place) - 1);
    g_hash_table_add (listers, dio_template_find_lister (parent, dio_place_get_position (place)));
  }
  return listers;
}

/* Whether the holder keeps the part that its override is of, since only a variant of it or one of
 * its instances drops that. */
static gboolean holder_keeps (const DioScene *scene, const DioObject *holder, DioEntity entity,
                              GHashTable *removed, GHashTable *listers) {
  while (has_entity (removed, entity))
    entity = dio_entity_get_parent (scene, entity);
  const DioObject *parent = dio_entity_get_object (scene, entity);
  if (holder->role != DIO_ROLE_ENTITY)
    return FALSE;
  if (g_hash_table_size (listers) == 0) {
    g_autoptr (DioPlace) place = dio_entity_get_place (scene, entity);
    return (parent != holder && dio_template_inherits (parent, holder)) ||
           (place != NULL && dio_place_shares_holder (place, holder));
  }
  for (const DioObject *layer = holder; layer != NULL; layer = dio_template_get_base (layer))
    if (g_hash_table_contains (listers, layer))
      return FALSE;
  return dio_template_inherits (parent, holder);
}

static void find_uses_of_places (DioRemoval *removal, const DioScene *scene) {
  g_autoptr (GArray) entities = list_removed_entities (removal, scene);
  g_autoptr (GHashTable) removed = collect_slots (entities);
  g_autoptr (GHashTable) listers = collect_listers (removal);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) named = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) future = dio_places_list_future_uses (removal->places);
  for (guint i = 0; i < future->len; i++)
    add_use (removal, future->pdata[i], TRUE);
  DIO_POINTER_FOREACH (const DioTarget, target, removal->own)
    if (target->object->role != DIO_ROLE_ENTITY)
      find_links_to (removal, scene, dio_scene_find_entity (scene, target->place), target->object,
                     removed);
  for (guint i = 0; i < entities->len; i++) {
    DioEntity entity = g_array_index (entities, DioEntity, i);
    if (!g_hash_table_add (seen, GUINT_TO_POINTER (entity.slot)))
      continue;
    find_links_to (removal, scene, entity, NULL, removed);
    if (!dio_entity_is_overridden (scene, entity) || dio_entity_is_spawned (scene, entity))
      continue;
    g_autoptr (DioPlace) place = dio_entity_get_place (scene, entity);
    g_autoptr (GPtrArray) overrides = dio_place_list_overrides (place, NULL);
    DIO_POINTER_FOREACH (const DioOverride, override, overrides)
      if (holder_stays (scene, override->holder, entity, removed) &&
          !holder_keeps (scene, override->holder, entity, removed, listers) &&
          g_hash_table_add (named, override->value_object))
        add_use (removal,
                 &(DioUse){ .kind = DIO_USE_OVERRIDE,
                            .object = override->component,
                            .property = override->property,
                            .place = place },
                 FALSE);
  }
}

DioRemoval *dio_removal_new (const DioScene *scene, GPtrArray *places, GPtrArray *objects) {
  DioRemoval *removal = g_new (DioRemoval, 1);
  *removal =
      (DioRemoval){ places, objects, dio_targets_new (), dio_uses_new (), g_ptr_array_new () };
  find_uses_of_objects (removal);
  find_uses_of_places (removal, scene);
  return removal;
}

/* The last first, so that the positions of the rest hold. */
static int compare_targets (gconstpointer a, gconstpointer b) {
  return dio_place_compare ((*(const DioTarget *const *) b)->place,
                            (*(const DioTarget *const *) a)->place);
}

DioRemoval *dio_removal_new_own (const DioScene *scene, const GArray *targets) {
  DioRemoval *removal = dio_removal_new (scene, dio_places_new (), g_ptr_array_new ());
  DIO_ARRAY_FOREACH (const DioTarget, target, targets)
    g_ptr_array_add (removal->own, dio_target_new (target->object, dio_place_copy (target->place)));
  g_ptr_array_sort (removal->own, compare_targets);
  find_uses_of_places (removal, scene);
  return removal;
}

gboolean dio_edit_remove_all_own (const DioRemoval *removal, DioScope scope, GError **error) {
  const DioTarget *first = removal->own->pdata[0];
  if (!dio_require_place (first->place, FALSE, error))
    return FALSE;
  const DioEdit edit = dio_edit_begin (first->place->root->document, _ ("Remove %s"),
                                       dio_template_get_name (first->object));
  gboolean done = TRUE;
  DIO_POINTER_FOREACH (const DioTarget, target, removal->own) {
    const gboolean is_entity = target->object->role == DIO_ROLE_ENTITY;
    /* A template may have lost it already, for an earlier one of its instances. */
    if (done && (is_entity || dio_place_has (target->place, target->object)))
      done = dio_edit_remove_own (target->place, scope, is_entity ? NULL : target->object, error);
  }
  return dio_edit_end (&edit, done, error);
}

GPtrArray *dio_removal_list_heirs (const DioRemoval *removal) {
  g_autoptr (GHashTable) objects = collect_objects (removal);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) parts = g_ptr_array_new ();
  DIO_POINTER_FOREACH (DioObject, object, removal->objects)
    dio_object_collect (object, parts);
  GPtrArray *heirs = g_ptr_array_new ();
  DIO_POINTER_FOREACH (const DioObject, part, parts) {
    g_autoptr (GPtrArray) family = dio_template_list_family (part);
    DIO_POINTER_FOREACH (DioObject, heir, family)
      if (!dio_template_is_unnamed (heir) && !is_deleted (objects, heir) &&
          g_hash_table_add (seen, heir))
        g_ptr_array_add (heirs, heir);
  }
  return heirs;
}

void dio_removal_free (DioRemoval *removal) {
  g_ptr_array_unref (removal->own);
  g_ptr_array_unref (removal->links);
  g_ptr_array_unref (removal->uses);
  g_ptr_array_unref (removal->objects);
  g_ptr_array_unref (removal->places);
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
    const DioUse *link = removal->links->pdata[i];
    g_autoptr (DioField) fields = dio_field_new (link->object, link->place);
    const DioField *field = dio_field_find (fields, link->property);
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
  DIO_ARRAY_FOREACH (const Need, need, filter->needs)
    if (!meets_need (need, object))
      return FALSE;
  return !is_deleted (filter->objects, object);
}

static void offer (GArray *found, const Filter *filter, DioObject *object, DioEntity entity) {
  if (can_replace (filter, object))
    g_array_append_vals (found, &(DioReplacement){ object, entity }, 1);
}

static void add_instances (GArray *found, const Filter *filter, DioEntity parent,
                           gboolean components) {
  for (guint i = 0, n = dio_entity_get_n_children (filter->scene, parent); i < n; i++) {
    const DioEntity entity = dio_entity_get_child (filter->scene, parent, i);
    if (!DIO_HANDLE_IS_SET (entity) || dio_entity_is_spawned (filter->scene, entity))
      continue;
    DioObject *object = dio_entity_get_object (filter->scene, entity);
    if (has_entity (filter->slots, entity) || is_deleted (filter->objects, object))
      continue;
    if (!components)
      offer (found, filter, object, entity);
    for (guint j = 0; components && j < dio_template_get_n_components (object); j++)
      offer (found, filter, dio_template_get_component (object, j), entity);
    add_instances (found, filter, entity, components);
  }
}

/* Those of the deleted type come first. */
static void add_resources (GArray *found, const Filter *filter, const DioObject *deleted) {
  g_autoptr (GPtrArray) objects =
      dio_document_list_objects (dio_scene_get_document (filter->scene));
  g_autoptr (GArray) others = g_array_new (FALSE, FALSE, sizeof (DioReplacement));
  DIO_POINTER_FOREACH (DioObject, object, objects) {
    const gboolean is_alike =
        g_str_equal (dio_object_get_type_name (object), dio_object_get_type_name (deleted));
    if (dio_object_get_role (object) == dio_object_get_role (deleted) &&
        *dio_object_get_id (object) != '\0' &&
        (dio_object_get_owner (object) == NULL ||
         dio_object_get_role (dio_object_get_owner (object)) == DIO_ROLE_GROUP))
      offer (is_alike ? found : others, filter, object, (DioEntity){ 0 });
  }
  g_array_append_vals (found, others->data, others->len);
}

GArray *dio_removal_list_replacements (const DioRemoval *removal, const DioScene *scene) {
  g_autoptr (GArray) entities = list_removed_entities (removal, scene);
  g_autoptr (GHashTable) slots = collect_slots (entities);
  g_autoptr (GHashTable) objects = collect_objects (removal);
  g_autoptr (GArray) needs = list_needs (removal);
  Filter filter = { scene, objects, slots, needs };
  DioRole role =
      removal->places->len > 0 ? DIO_ROLE_ENTITY : dio_object_get_role (removal->objects->pdata[0]);

  GArray *found = g_array_new (FALSE, FALSE, sizeof (DioReplacement));
  /* Links to a template, such as a crowd's, take any other, whether or not it has an instance. */
  gboolean by_id = removal->places->len == 0 && needs->len > 0;
  DIO_ARRAY_FOREACH (const Need, need, needs)
    by_id &= need->kind == DIO_KIND_RESOURCE;
  if (!by_id && (role == DIO_ROLE_ENTITY || role == DIO_ROLE_COMPONENT))
    add_instances (found, &filter, dio_scene_get_root (scene), role == DIO_ROLE_COMPONENT);
  else
    add_resources (found, &filter, removal->objects->pdata[0]);
  return found;
}
