#include "viewport/picking.h"

#include "commands/selection.h"
#include "viewport/wholes.h"

#define LINE_TOLERANCE 5.0f /* Pixels. */

typedef struct {
  DioStage *stage;
  GArray *entities;
  GHashTable *slots;
  GHashTable *levels; /* NULL where parts are wanted. */
  DioEntity entered;  /* The whole of which the primary entity is a part, or { 0 }. */
} Finds;

static Finds begin_finds (DioStage *stage, gboolean wholes) {
  Finds finds = { stage, g_array_new (FALSE, FALSE, sizeof (DioEntity)),
                  g_hash_table_new (NULL, NULL), wholes ? dio_level_cache_new () : NULL };
  DioItem *item = dio_get_primary_item (dio_stage_get_session (stage));
  if (wholes && item != NULL) {
    const DioEntity whole = dio_find_whole (stage, dio_item_get_entity (item), finds.levels);
    if (!DIO_HANDLE_EQUAL (whole, dio_item_get_entity (item)))
      finds.entered = whole;
  }
  return finds;
}

static DioEntity choose_meant (const Finds *finds, DioEntity part) {
  DioSession *session = dio_stage_get_session (finds->stage);
  const DioScene *scene = dio_session_get_scene (session);
  const DioEntity whole = dio_find_whole (finds->stage, part, finds->levels);
  if (!DIO_HANDLE_EQUAL (whole, finds->entered))
    return whole;
  for (DioEntity at = part; !DIO_HANDLE_EQUAL (at, whole); at = dio_entity_get_parent (scene, at))
    if (dio_session_is_selected (session, dio_entity_get_object (scene, at), at))
      return at;
  return part;
}

/* A part of an agent always stands for the agent. The root draws only scenery. */
static void add_find (Finds *finds, DioEntity part, gboolean for_whole) {
  DioSession *session = dio_stage_get_session (finds->stage);
  const DioScene *scene = dio_session_get_scene (session);
  if (dio_entity_get_object (scene, part) == NULL ||
      dio_session_get_effective_marks (session, part) != 0)
    return;
  DioEntity entity = dio_entity_find_agent (scene, part);
  if (!DIO_HANDLE_IS_SET (entity))
    entity = for_whole ? choose_meant (finds, part) : part;
  if (g_hash_table_add (finds->slots, GUINT_TO_POINTER (entity.slot)))
    g_array_append_val (finds->entities, entity);
}

static GArray *end_finds (Finds *finds) {
  g_hash_table_unref (finds->slots);
  g_clear_pointer (&finds->levels, g_hash_table_unref);
  return finds->entities;
}

static void find_icons_at (Finds *finds, DioStage *stage, DioMarkers *markers, const DioView *view,
                           vec2s pixel) {
  g_autoptr (GArray) placed = markers ? dio_markers_place (markers, stage, view) : NULL;
  for (guint i = 0; placed != NULL && i < placed->len; i++) {
    const DioMarker *marker = &g_array_index (placed, DioMarker, i);
    if (glms_vec2_distance (marker->pixel, pixel) <= marker->radius + 1)
      add_find (finds, marker->entity, FALSE);
  }
}

/* Also counts the icons, which come first. */
static GArray *pick_at (DioStage *stage, DioMarkers *markers, vec2s pixel, gboolean wholes,
                        guint *n_icons) {
  const DioView view = dio_stage_get_view (stage);
  Finds finds = begin_finds (stage, wholes);
  find_icons_at (&finds, stage, markers, &view, pixel);
  *n_icons = finds.entities->len;
  g_autoptr (GArray) hits =
      dio_draw_list_pick (dio_stage_get_list (stage), &view, pixel.x, pixel.y, LINE_TOLERANCE);
  for (guint i = 0; i < hits->len; i++)
    add_find (&finds, g_array_index (hits, DioHit, i).entity, wholes);
  return end_finds (&finds);
}

GArray *dio_pick_at (DioStage *stage, DioMarkers *markers, vec2s pixel) {
  return pick_at (stage, markers, pixel, TRUE, &(guint){ 0 });
}

GArray *dio_pick_parts_at (DioStage *stage, DioMarkers *markers, vec2s pixel) {
  return pick_at (stage, markers, pixel, FALSE, &(guint){ 0 });
}

DioEntity dio_pick_link_target (DioStage *stage, DioMarkers *markers, vec2s pixel) {
  const DioScene *scene = dio_stage_get_scene (stage);
  guint n_icons;
  g_autoptr (GArray) entities = pick_at (stage, markers, pixel, FALSE, &n_icons);
  g_autoptr (GHashTable) levels = dio_level_cache_new ();
  /* A dimmed icon lets the click through; a dimmed mesh still hides what is behind it. */
  for (guint i = 0; i < MIN (entities->len, n_icons + 1); i++) {
    const DioEntity entity = g_array_index (entities, DioEntity, i);
    if (dio_session_pick_fits (dio_stage_get_session (stage), dio_entity_get_object (scene, entity),
                               entity))
      return dio_session_is_picking_template (dio_stage_get_session (stage))
                 ? dio_find_whole (stage, entity, levels)
                 : entity;
  }
  return (DioEntity){ 0 };
}

GArray *dio_pick_in_box (DioStage *stage, DioMarkers *markers, vec2s corner, vec2s opposite) {
  const DioView view = dio_stage_get_view (stage);
  const vec2s min = glms_vec2_minv (corner, opposite), max = glms_vec2_maxv (corner, opposite);
  Finds finds = begin_finds (stage, TRUE);
  g_autoptr (GArray) placed = markers ? dio_markers_place (markers, stage, &view) : NULL;
  for (guint i = 0; placed != NULL && i < placed->len; i++) {
    const DioMarker *marker = &g_array_index (placed, DioMarker, i);
    if (marker->pixel.x >= min.x && marker->pixel.x <= max.x && marker->pixel.y >= min.y &&
        marker->pixel.y <= max.y)
      add_find (&finds, marker->entity, TRUE);
  }
  g_autoptr (GArray) drawn =
      dio_draw_list_pick_box (dio_stage_get_list (stage), &view, min.x, min.y, max.x, max.y);
  for (guint i = 0; i < drawn->len; i++)
    add_find (&finds, g_array_index (drawn, DioEntity, i), TRUE);
  return end_finds (&finds);
}

DioSpot dio_pick_spot_past (DioStage *stage, vec2s pixel, DioEntityFunc is_passed,
                            gpointer user_data) {
  const DioView view = dio_stage_get_view (stage);
  g_autoptr (GArray) hits =
      dio_draw_list_pick (dio_stage_get_list (stage), &view, pixel.x, pixel.y, 0);
  DIO_ARRAY_FOREACH (const DioHit, hit, hits) {
    if (is_passed != NULL && is_passed (dio_stage_get_scene (stage), hit->entity, user_data))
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
  return dio_pick_spot_past (stage, pixel, NULL, NULL);
}

static gboolean is_spawned (DioScene *scene, DioEntity entity, gpointer user_data) {
  return dio_entity_is_spawned (scene, entity);
}

DioSpot dio_pick_ground (DioStage *stage, vec2s pixel) {
  return dio_pick_spot_past (stage, pixel, is_spawned, NULL);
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
