#include "viewport/markers.h"

#include "render/guide-internal.h"
#include "session/purposes.h"

#define BLOCK_SLOTS 64

/* The markers of some entity slots. Neighbors in the file have such slots, and often stand
 * together. */
typedef struct {
  GArray *markers; /* NULL while it has none. */
  DioExtent extent;
  gboolean stale;
} Block;

struct DioMarkers {
  GArray *blocks;
  guint64 motion_serial, content_serial; /* What the blocks have caught up with. */
};

static void clear_block (gpointer block) {
  g_clear_pointer (&((Block *) block)->markers, g_array_unref);
}

DioMarkers *dio_markers_new (void) {
  DioMarkers *markers = g_new0 (DioMarkers, 1);
  markers->blocks = g_array_new (FALSE, TRUE, sizeof (Block));
  g_array_set_clear_func (markers->blocks, clear_block);
  return markers;
}

static void doubt (DioMarkers *markers, guint32 slot) {
  if (slot / BLOCK_SLOTS >= markers->blocks->len)
    g_array_set_size (markers->blocks, slot / BLOCK_SLOTS + 1);
  g_array_index (markers->blocks, Block, slot / BLOCK_SLOTS).stale = TRUE;
}

void dio_markers_follow (DioMarkers *markers, const DioSceneChange *change) {
  if (change->reset) {
    g_array_set_size (markers->blocks, 0);
    markers->motion_serial = markers->content_serial = 0;
  }
  for (guint i = 0; i < change->n_parents; i++)
    doubt (markers, change->parents[i].slot);
}

void dio_markers_free (DioMarkers *markers) {
  g_array_unref (markers->blocks);
  g_free (markers);
}

static void collect (Block *block, DioScene *scene, DioDrawList *list, DioEntity entity) {
  DioMarker marker = { .rank = DIO_RANK_EMPTY, .entity = entity, .icon = "dio-entity-symbolic" };
  for (guint i = 0; i < dio_entity_get_n_components (scene, entity); i++) {
    const DioInstance instance = dio_entity_get_component (scene, entity, i);
    const DioObject *component = dio_instance_get_object (scene, instance);
    const char *icon = NULL;
    const gsize rank =
        DIO_RANK_EMPTY + (component != NULL ? dio_object_get_marker (component, &icon) : 0);
    if (rank > marker.rank)
      marker = (DioMarker){ rank, entity, instance, icon ? icon : "dio-component-symbolic" };
  }
  /* The last joint of a limb is no more worth an icon than those before it. */
  if (marker.rank == DIO_RANK_EMPTY &&
      (dio_entity_get_n_children (scene, entity) > 0 || dio_entity_is_model_node (scene, entity)))
    marker.rank = DIO_RANK_GROUP;
  /* An icon on every node of an imported model would bury the model. */
  if (marker.rank == DIO_RANK_GROUP &&
      !DIO_HANDLE_EQUAL (dio_entity_get_parent (scene, entity), dio_scene_get_root (scene)))
    return;
  if (marker.rank <= DIO_RANK_EMPTY && dio_draw_list_draws (list, entity))
    return;
  if (block->markers == NULL)
    block->markers = g_array_new (FALSE, FALSE, sizeof (DioMarker));
  g_array_append_val (block->markers, marker);
  dio_extent_add (&block->extent, dio_locate_entity (scene, entity));
}

static void fill_block (Block *block, guint32 first_slot, DioScene *scene, DioDrawList *list) {
  clear_block (block);
  *block = (Block){ .extent = DIO_EXTENT_EMPTY };
  for (guint32 slot = first_slot; slot < first_slot + BLOCK_SLOTS; slot++) {
    const DioEntity entity = dio_scene_get_entity_at (scene, slot);
    if (dio_entity_get_object (scene, entity) != NULL)
      collect (block, scene, list, entity);
  }
}

static void catch_up (DioMarkers *markers, const DioScene *scene) {
  g_autoptr (GArray) slots = g_array_new (FALSE, FALSE, sizeof (guint32));
  dio_scene_list_moved (scene, markers->motion_serial, slots);
  for (guint i = 0; i < slots->len; i++)
    doubt (markers, g_array_index (slots, guint32, i));
  dio_scene_list_changed (scene, markers->content_serial, slots);
  for (guint i = 0; i < slots->len; i++) {
    const DioInstance instance =
        dio_scene_get_instance_at (scene, g_array_index (slots, guint32, i));
    doubt (markers, dio_instance_get_entity (scene, instance).slot);
  }
  markers->motion_serial = dio_scene_get_motion_serial (scene);
  markers->content_serial = dio_scene_get_content_serial (scene);
}

/* A component that has gone no longer tells which entity it was on. */
static gboolean has_lost_component (const Block *block, const DioScene *scene) {
  for (guint i = 0; i < block->markers->len; i++) {
    const DioInstance instance = g_array_index (block->markers, DioMarker, i).instance;
    if (DIO_HANDLE_IS_SET (instance) && !dio_instance_is_alive (scene, instance))
      return TRUE;
  }
  return FALSE;
}

/* Of the planes, the first four are the picture's edges. */
static gboolean may_be_seen (const Block *block, vec4s planes[6]) {
  for (guint side = 0; block->markers != NULL && side < 4; side++) {
    const vec3s normal = glms_vec3 (planes[side]);
    const vec3s furthest = glms_vec3_maxv (glms_vec3_mul (normal, block->extent.min),
                                           glms_vec3_mul (normal, block->extent.max));
    if (furthest.x + furthest.y + furthest.z + planes[side].w < 0)
      return FALSE;
  }
  return block->markers != NULL;
}

/* Of those in one spot, the one that says most comes first. */
static int compare_markers (gconstpointer first, gconstpointer second) {
  const DioMarker *a = first, *b = second;
  if (a->depth != b->depth)
    return a->depth < b->depth ? -1 : 1;
  return DIO_COMPARE (b->rank, a->rank);
}

static void place_block (const Block *block, DioStage *stage, const DioView *view, GArray *placed) {
  const DioScene *scene = dio_stage_get_scene (stage);
  const vec3s eye = dio_vec3_from_floats (&view->camera[12]);
  const vec3s forward = dio_screen_get_forward (view);
  for (guint i = 0; block->markers != NULL && i < block->markers->len; i++) {
    DioMarker marker = g_array_index (block->markers, DioMarker, i);
    if (!dio_entity_is_alive (scene, marker.entity))
      continue;
    const vec3s position = dio_locate_entity (scene, marker.entity);
    if (!dio_screen_project (view, position, &marker.pixel) || marker.pixel.x < 0 ||
        marker.pixel.y < 0 || marker.pixel.x > view->width || marker.pixel.y > view->height ||
        (dio_session_get_effective_marks (dio_stage_get_session (stage), marker.entity) &
         DIO_MARK_HIDDEN))
      continue;
    marker.radius = marker.rank == DIO_RANK_GROUP ? DIO_DOT_RADIUS : DIO_ICON_RADIUS;
    marker.depth = glms_vec3_dot (glms_vec3_sub (position, eye), forward);
    g_array_append_val (placed, marker);
  }
}

static void shrink_crowded (GArray *placed) {
  DioMarker *markers = (DioMarker *) placed->data;
  for (guint i = 1; i < MIN (placed->len, DIO_MOST_MARKERS); i++)
    for (guint nearer = 0; nearer < i && markers[i].radius == DIO_ICON_RADIUS; nearer++)
      if (markers[nearer].radius == DIO_ICON_RADIUS &&
          glms_vec2_distance (markers[nearer].pixel, markers[i].pixel) < 2 * DIO_ICON_RADIUS)
        markers[i].radius = DIO_DOT_RADIUS;
}

GArray *dio_markers_place (DioMarkers *markers, DioStage *stage, const DioView *view) {
  DioScene *scene = dio_stage_get_scene (stage);
  catch_up (markers, scene);
  vec4s planes[6];
  glms_frustum_planes (dio_mat4_from_floats (view->to_clip), planes);
  GArray *placed = g_array_new (FALSE, FALSE, sizeof (DioMarker));
  for (guint i = 0; i < markers->blocks->len; i++) {
    Block *block = &g_array_index (markers->blocks, Block, i);
    if (!block->stale && !may_be_seen (block, planes))
      continue;
    if (block->stale || has_lost_component (block, scene))
      fill_block (block, i * BLOCK_SLOTS, scene, dio_stage_get_list (stage));
    place_block (block, stage, view, placed);
  }
  g_array_sort (placed, compare_markers);
  shrink_crowded (placed);
  return placed;
}
