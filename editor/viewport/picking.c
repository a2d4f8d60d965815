#include "viewport/picking.h"

#define LINE_TOLERANCE 5.0f /* Pixels. */

typedef struct {
  DioSession *session;
  GArray *entities;
  GHashTable *slots;
} Finds;

static Finds begin_finds (const DioStage *stage) {
  return (Finds){ dio_stage_get_session (stage), g_array_new (FALSE, FALSE, sizeof (DioEntity)),
                  g_hash_table_new (NULL, NULL) };
}

/* A part of an agent stands for the agent. */
static void add_find (Finds *finds, DioEntity part) {
  const DioEntity agent = dio_entity_find_agent (dio_session_get_scene (finds->session), part);
  const DioEntity entity = DIO_HANDLE_IS_SET (agent) ? agent : part;
  if (dio_session_get_effective_marks (finds->session, part) == 0 &&
      g_hash_table_add (finds->slots, GUINT_TO_POINTER (entity.slot)))
    g_array_append_val (finds->entities, entity);
}

static GArray *end_finds (Finds *finds) {
  g_hash_table_unref (finds->slots);
  return finds->entities;
}

static void find_icons_at (Finds *finds, DioStage *stage, DioMarkers *markers, const DioView *view,
                           vec2s pixel) {
  g_autoptr (GArray) placed = markers ? dio_markers_place (markers, stage, view) : NULL;
  for (guint i = 0; placed != NULL && i < placed->len; i++) {
    const DioMarker *marker = &g_array_index (placed, DioMarker, i);
    if (glms_vec2_distance (marker->pixel, pixel) <= marker->radius + 1)
      add_find (finds, marker->entity);
  }
}

/* Also counts the icons, which come first. */
static GArray *pick_at (DioStage *stage, DioMarkers *markers, vec2s pixel, guint *n_icons) {
  const DioView view = dio_stage_get_view (stage);
  Finds finds = begin_finds (stage);
  find_icons_at (&finds, stage, markers, &view, pixel);
  *n_icons = finds.entities->len;
  g_autoptr (GArray) hits =
      dio_draw_list_pick (dio_stage_get_list (stage), &view, pixel.x, pixel.y, LINE_TOLERANCE);
  for (guint i = 0; i < hits->len; i++)
    add_find (&finds, g_array_index (hits, DioHit, i).entity);
  return end_finds (&finds);
}

GArray *dio_pick_at (DioStage *stage, DioMarkers *markers, vec2s pixel) {
  guint n_icons;
  return pick_at (stage, markers, pixel, &n_icons);
}

static gboolean holds_setting (const DioScene *scene, DioEntity entity) {
  for (const char *const *name = DIO_NAMES (DIO_AGENT_GROUP_TYPE_NAME, "nap::CameraComponent",
                                            "nap::DirectionalLightComponent");
       *name != NULL; name++)
    if (DIO_HANDLE_IS_SET (dio_entity_find_component_below (scene, entity, *name)))
      return TRUE;
  return FALSE;
}

/* Whoever points at a wheel for a template means the bicycle, but not the world around it. */
static DioEntity find_whole (const DioScene *scene, DioEntity entity) {
  for (DioEntity parent = dio_entity_get_parent (scene, entity);
       !DIO_HANDLE_EQUAL (parent, dio_scene_get_root (scene)) && !holds_setting (scene, parent);
       parent = dio_entity_get_parent (scene, entity))
    entity = parent;
  return entity;
}

DioEntity dio_pick_link_target (DioStage *stage, DioMarkers *markers, vec2s pixel) {
  const DioScene *scene = dio_stage_get_scene (stage);
  guint n_icons;
  g_autoptr (GArray) entities = pick_at (stage, markers, pixel, &n_icons);
  /* A dimmed icon lets the click through; a dimmed mesh still hides what is behind it. */
  for (guint i = 0; i < MIN (entities->len, n_icons + 1); i++) {
    const DioEntity entity = g_array_index (entities, DioEntity, i);
    if (dio_session_pick_fits (dio_stage_get_session (stage), dio_entity_get_object (scene, entity),
                               entity))
      return dio_session_is_picking_template (dio_stage_get_session (stage))
                 ? find_whole (scene, entity)
                 : entity;
  }
  return (DioEntity){ 0 };
}

GArray *dio_pick_in_box (DioStage *stage, DioMarkers *markers, vec2s corner, vec2s opposite) {
  const DioView view = dio_stage_get_view (stage);
  const vec2s min = glms_vec2_minv (corner, opposite), max = glms_vec2_maxv (corner, opposite);
  Finds finds = begin_finds (stage);
  g_autoptr (GArray) placed = markers ? dio_markers_place (markers, stage, &view) : NULL;
  for (guint i = 0; placed != NULL && i < placed->len; i++) {
    const DioMarker *marker = &g_array_index (placed, DioMarker, i);
    if (marker->pixel.x >= min.x && marker->pixel.x <= max.x && marker->pixel.y >= min.y &&
        marker->pixel.y <= max.y)
      add_find (&finds, marker->entity);
  }
  g_autoptr (GArray) drawn =
      dio_draw_list_pick_box (dio_stage_get_list (stage), &view, min.x, min.y, max.x, max.y);
  for (guint i = 0; i < drawn->len; i++)
    add_find (&finds, g_array_index (drawn, DioEntity, i));
  return end_finds (&finds);
}

static DioSpot pick_spot (DioStage *stage, vec2s pixel, gboolean through_agents) {
  const DioView view = dio_stage_get_view (stage);
  g_autoptr (GArray) hits =
      dio_draw_list_pick (dio_stage_get_list (stage), &view, pixel.x, pixel.y, 0);
  DIO_ARRAY_FOREACH (const DioHit, hit, hits) {
    if (through_agents && dio_entity_is_spawned (dio_stage_get_scene (stage), hit->entity))
      continue;
    return (DioSpot){ dio_vec3_from_floats (hit->point), dio_vec3_from_floats (hit->normal),
                      hit->instance };
  }
  const DioLine ray = dio_screen_get_ray (&view, pixel);
  DioSpot spot = { .normal = dio_vec3_axis (dio_stage_get_grid_axis (stage)) };
  if (dio_ray_meet_plane (ray, glms_vec3_zero (), spot.normal, &spot.point) &&
      (view.orthographic || glms_vec3_distance (spot.point, ray.origin) < 6 * stage->eye.distance))
    return spot;
  if (!dio_ray_meet_plane (ray, stage->eye.pivot, dio_screen_get_forward (&view), &spot.point))
    spot.point = dio_vec3_along (ray.origin, ray.direction, stage->eye.distance);
  return spot;
}

DioSpot dio_pick_spot (DioStage *stage, vec2s pixel) {
  return pick_spot (stage, pixel, FALSE);
}

DioSpot dio_pick_ground (DioStage *stage, vec2s pixel) {
  return pick_spot (stage, pixel, TRUE);
}

void dio_select_entities (DioSession *session, const DioEntity *entities, guint length,
                          DioSelectMode mode) {
  dio_session_refresh (session); /* The tree may not have heard of what was just spawned. */
  const DioScene *scene = dio_session_get_scene (session);
  const GPtrArray *selection = dio_session_get_selection (session);
  g_autoptr (GHashTable) wanted = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < length; i++)
    g_hash_table_add (wanted, GUINT_TO_POINTER (entities[i].slot));

  g_autoptr (GPtrArray) items = g_ptr_array_new_with_free_func (g_object_unref);
  for (guint i = 0; mode != DIO_SELECT_REPLACE && i < selection->len; i++) {
    DioItem *item = g_ptr_array_index (selection, i);
    const DioEntity entity = dio_item_get_entity (item);
    if (!DIO_HANDLE_IS_SET (entity))
      continue;
    if (!g_hash_table_contains (wanted, GUINT_TO_POINTER (entity.slot)))
      g_ptr_array_add (items, g_object_ref (item));
    else if (mode == DIO_SELECT_TOGGLE)
      g_hash_table_remove (wanted, GUINT_TO_POINTER (entity.slot));
  }
  for (guint i = 0; i < length; i++)
    if (g_hash_table_contains (wanted, GUINT_TO_POINTER (entities[i].slot)))
      g_ptr_array_add (
          items, dio_item_new (session, dio_entity_get_object (scene, entities[i]), entities[i]));
  dio_session_set_selection (session, items);
}
