/* Finding entities by name, and components by type. */
#include "scene/scene-private.h"

typedef struct {
  const DioScene *scene;
  const char *text;
  GArray *found;
  gboolean first_only;
} Search;

typedef void (*Visit) (const Search *search, guint32 slot);

static void visit_subtree (const Search *search, guint32 slot, Visit visit) {
  const DioEntityRecord *entity = dio_scene_entity_at (search->scene, slot);
  visit (search, slot);
  for (guint i = 0; i < entity->n_children && !(search->first_only && search->found->len > 0); i++)
    if (entity->children[i] != DIO_NO_SLOT)
      visit_subtree (search, entity->children[i], visit);
}

static void match_name (const Search *search, guint32 slot) {
  const DioEntity entity = dio_scene_entity_handle (search->scene, slot);
  if (slot != DIO_ROOT_SLOT &&
      g_str_equal (dio_entity_get_name (search->scene, entity), search->text))
    g_array_append_val (search->found, entity);
}

static void match_components (const Search *search, guint32 slot) {
  const DioEntityRecord *entity = dio_scene_entity_at (search->scene, slot);
  for (guint i = 0; i < entity->n_components; i++) {
    const DioInstance instance = dio_scene_instance_handle (search->scene, entity->components[i]);
    if (dio_record_is_a (dio_scene_instance_at (search->scene, instance.slot), search->text))
      g_array_append_val (search->found, instance);
  }
}

G_STATIC_ASSERT (sizeof (DioEntity) == sizeof (DioInstance));

static GArray *search_below (const DioScene *scene, DioEntity top, const char *text, Visit visit,
                             gboolean first_only) {
  GArray *found = g_array_new (FALSE, FALSE, sizeof (DioEntity));
  if (dio_entity_is_alive (scene, top))
    visit_subtree (&(Search){ scene, text, found, first_only }, top.slot, visit);
  return found;
}

DioEntity dio_scene_find_named (const DioScene *scene, const char *name) {
  g_autoptr (GArray) found =
      search_below (scene, dio_scene_get_root (scene), name, match_name, TRUE);
  return found->len > 0 ? g_array_index (found, DioEntity, 0) : (DioEntity){ 0 };
}

GArray *dio_scene_list_named (const DioScene *scene, const char *name) {
  return search_below (scene, dio_scene_get_root (scene), name, match_name, FALSE);
}

GArray *dio_entity_list_components (const DioScene *scene, DioEntity entity,
                                    const char *type_name) {
  GArray *found = g_array_new (FALSE, FALSE, sizeof (DioInstance));
  if (dio_entity_is_alive (scene, entity))
    match_components (&(Search){ scene, type_name, found }, entity.slot);
  return found;
}

GArray *dio_entity_list_components_below (const DioScene *scene, DioEntity entity,
                                          const char *type_name) {
  return search_below (scene, entity, type_name, match_components, FALSE);
}

DioInstance dio_entity_find_component_below (const DioScene *scene, DioEntity entity,
                                             const char *type_name) {
  g_autoptr (GArray) found = search_below (scene, entity, type_name, match_components, TRUE);
  return found->len > 0 ? g_array_index (found, DioInstance, 0) : (DioInstance){ 0 };
}

int dio_entity_compare (const DioScene *scene, DioEntity a, DioEntity b) {
  const DioEntityRecord *one = dio_entity_peek (scene, a), *other = dio_entity_peek (scene, b);
  if (one == NULL || other == NULL)
    return (one != NULL) - (other != NULL);
  const int by_depth = DIO_COMPARE (one->depth, other->depth);
  while (one->depth > other->depth)
    one = dio_scene_entity_at (scene, one->parent);
  while (other->depth > one->depth)
    other = dio_scene_entity_at (scene, other->parent);
  if (one == other)
    return by_depth;
  while (one->parent != other->parent) {
    one = dio_scene_entity_at (scene, one->parent);
    other = dio_scene_entity_at (scene, other->parent);
  }
  return one->position < other->position ? -1 : 1;
}
