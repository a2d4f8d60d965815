/* A list's cameras, lights, environments and captions, each kept in the order of the entity tree.
 */
#include "render/draw-list-private.h"

#include "scene/find.h"

/* Dropping and sorting treat all kinds alike, by the instance that added each. */
G_STATIC_ASSERT (offsetof (DioCamera, instance) == 0);
G_STATIC_ASSERT (offsetof (DioLight, instance) == 0);
G_STATIC_ASSERT (offsetof (DioSurroundings, instance) == 0);
G_STATIC_ASSERT (offsetof (DioCaption, instance) == 0);

static DioInstance get_owner (GArray *fixtures, guint index) {
  const gsize size = g_array_get_element_size (fixtures);
  return *(const DioInstance *) (fixtures->data + index * size);
}

static void add (DioDrawList *list, GArray *fixtures, gconstpointer fixture) {
  g_array_append_vals (fixtures, fixture, 1);
  list->fixtures_changed = TRUE;
}

void dio_draw_list_add_camera (DioDrawList *list, const DioCamera *camera) {
  DioCamera owned = *camera;
  owned.instance = list->drawing;
  add (list, list->cameras, &owned);
}

void dio_draw_list_add_light (DioDrawList *list, const DioLight *light) {
  DioLight owned = *light;
  owned.instance = list->drawing;
  if (!DIO_HANDLE_IS_SET (list->only))
    add (list, list->lights, &owned);
}

void dio_draw_list_add_default_light (DioDrawList *list) {
  g_array_append_val (list->default_lights, list->drawing);
}

void dio_draw_list_add_effects (DioDrawList *list, const DioEnvironment *environment,
                                const DioEffects *effects) {
  if (!DIO_HANDLE_IS_SET (list->only))
    add (list, list->environments, &(DioSurroundings){ list->drawing, *environment, *effects });
}

void dio_draw_list_add_environment (DioDrawList *list, const DioEnvironment *environment) {
  dio_draw_list_add_effects (list, environment, &(DioEffects){ 0 });
}

void dio_draw_list_add_caption (DioDrawList *list, const DioCaption *caption) {
  DioCaption owned = *caption;
  owned.instance = list->drawing;
  if (!DIO_HANDLE_IS_SET (list->only) &&
      (list->is_hidden == NULL ||
       !list->is_hidden (list->scene, caption->entity, list->hidden_data)))
    add (list, list->captions, &owned);
}

gboolean dio_draw_list_has_screen (DioDrawList *list) {
  dio_draw_list_update (list);
  DIO_ARRAY_FOREACH (const DioCaption, caption, list->captions)
    if (caption->is_anchored)
      return TRUE;
  return FALSE;
}

void dio_draw_list_limit_screen (DioDrawList *list, gboolean to_selection) {
  list->limits_screen = to_selection;
}

static int compare_slots (const void *a, const void *b) {
  return DIO_COMPARE (*(const guint32 *) a, *(const guint32 *) b);
}

void dio_draw_list_drop_fixtures (DioDrawList *list, const GArray *slots) {
  GArray *kinds[] = { list->cameras, list->lights, list->environments, list->captions,
                      list->default_lights };
  for (gsize kind = 0; slots->len > 0 && kind < G_N_ELEMENTS (kinds); kind++) {
    GArray *fixtures = kinds[kind];
    const gsize size = g_array_get_element_size (fixtures);
    guint length = 0;
    for (guint i = 0; i < fixtures->len; i++) {
      const guint32 slot = get_owner (fixtures, i).slot;
      if (bsearch (&slot, slots->data, slots->len, sizeof slot, compare_slots) == NULL)
        memmove (fixtures->data + size * length++, fixtures->data + size * i, size);
    }
    g_array_set_size (fixtures, length);
  }
}

static guint get_component_index (const DioScene *scene, DioEntity entity, DioInstance component) {
  guint index = dio_entity_get_n_components (scene, entity);
  while (index > 0 && dio_entity_get_component (scene, entity, index - 1).slot != component.slot)
    index--;
  return index;
}

int dio_component_compare (gconstpointer a, gconstpointer b, gpointer scene) {
  const DioInstance first = *(const DioInstance *) a, second = *(const DioInstance *) b;
  const DioEntity one = dio_instance_get_entity (scene, first);
  const DioEntity other = dio_instance_get_entity (scene, second);
  if (!DIO_HANDLE_EQUAL (one, other))
    return dio_entity_compare (scene, one, other);
  return DIO_COMPARE (get_component_index (scene, one, first),
                      get_component_index (scene, one, second));
}

static int compare_captions (gconstpointer a, gconstpointer b, gpointer scene) {
  const gint32 first = ((const DioCaption *) a)->order, second = ((const DioCaption *) b)->order;
  return first != second ? DIO_COMPARE (first, second) : dio_component_compare (a, b, scene);
}

void dio_draw_list_sort_fixtures (DioDrawList *list) {
  if (!list->fixtures_changed)
    return;
  list->fixtures_changed = FALSE;
  g_array_sort_with_data (list->cameras, dio_component_compare, list->scene);
  g_array_sort_with_data (list->lights, dio_component_compare, list->scene);
  g_array_sort_with_data (list->environments, dio_component_compare, list->scene);
  g_array_sort_with_data (list->captions, compare_captions, list->scene);
}
