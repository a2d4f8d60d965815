#include "viewport/arrange.h"

#include "session/editable.h"
#include "types/idioms-internal.h"
#include "viewport/manipulation.h"

#include <glib/gi18n.h>

typedef struct {
  DioEntity entity;
  DioExtent extent;
  float rank;
  vec3s way;
  DioPlace *place;
  DioStance stance;
} Piece;

static void clear_piece (gpointer piece) {
  dio_place_free (((Piece *) piece)->place);
}

static int compare_pieces (gconstpointer a, gconstpointer b) {
  return DIO_COMPARE (((const Piece *) a)->rank, ((const Piece *) b)->rank);
}

static float locate_side (const DioExtent *extent, guint axis, float side) {
  return extent->min.raw[axis] * (1 - side) + extent->max.raw[axis] * side;
}

/* In the order of one of their sides. The caller frees the array. */
static GArray *list_pieces (DioStage *stage, guint axis, float side) {
  const DioScene *scene = dio_stage_get_scene (stage);
  g_autoptr (GArray) entities = dio_list_movable (stage);
  GArray *pieces = dio_array_new_full (sizeof (Piece), clear_piece);
  DIO_ARRAY_FOREACH (const DioEntity, entity, entities) {
    Piece piece = { *entity, dio_measure_entity (dio_stage_get_list (stage), scene, *entity),
                    .place = dio_entity_get_place (scene, *entity),
                    .stance = dio_read_stance (dio_stage_get_session (stage), *entity) };
    piece.rank = locate_side (&piece.extent, axis, side);
    g_array_append_val (pieces, piece);
  }
  g_array_sort (pieces, compare_pieces);
  return pieces;
}

static void move_pieces (DioStage *stage, const GArray *pieces, const char *label) {
  DioSession *session = dio_stage_get_session (stage);
  g_autoptr (GError) error = NULL;
  dio_session_begin_step (session, label);
  DIO_ARRAY_FOREACH (const Piece, piece, pieces) {
    /* What rounding has left of no way at all must not make a step. */
    const float noise =
        1e-6f * (glms_vec3_norm (piece->extent.min) + glms_vec3_norm (piece->extent.max));
    if (glms_vec3_norm (piece->way) <= noise)
      continue;
    DioStance stance = piece->stance;
    const gboolean can_follow = dio_stance_shift (&stance, piece->way);
    if (!dio_write_stance (session, piece->place, piece->entity, &piece->stance,
                           can_follow ? &stance : NULL, &error))
      break;
  }
  dio_session_end_step (session, error == NULL);
  dio_session_report (session, error);
}

void dio_align_selection (DioStage *stage, guint axis, float side) {
  g_autoptr (GArray) pieces = list_pieces (stage, axis, side);
  DioExtent all = DIO_EXTENT_EMPTY;
  DIO_ARRAY_FOREACH (const Piece, piece, pieces) {
    dio_extent_add (&all, piece->extent.min);
    dio_extent_add (&all, piece->extent.max);
  }
  DIO_ARRAY_FOREACH (Piece, piece, pieces)
    piece->way.raw[axis] = locate_side (&all, axis, side) - piece->rank;
  move_pieces (stage, pieces, C_ ("verb", "Align"));
}

void dio_distribute_selection (DioStage *stage, guint axis) {
  g_autoptr (GArray) pieces = list_pieces (stage, axis, 0.5f);
  if (pieces->len < 3)
    return;
  Piece *first = &g_array_index (pieces, Piece, 0), *last = first + pieces->len - 1;
  double edge = first->extent.max.raw[axis], room = last->extent.min.raw[axis] - edge;
  for (const Piece *piece = first + 1; piece < last; piece++)
    room -= piece->extent.max.raw[axis] - piece->extent.min.raw[axis];
  for (Piece *piece = first + 1; piece < last; piece++) {
    const double way = edge + room / (pieces->len - 1) - piece->extent.min.raw[axis];
    piece->way.raw[axis] = way;
    edge = piece->extent.max.raw[axis] + way;
  }
  move_pieces (stage, pieces, _ ("Distribute"));
}

/* The piece that an entity is or lies in, or NULL. */
static const Piece *find_piece (const DioScene *scene, GHashTable *by_slot, DioEntity entity) {
  const Piece *piece = NULL;
  for (; piece == NULL && DIO_HANDLE_IS_SET (entity);
       entity = dio_entity_get_parent (scene, entity))
    piece = g_hash_table_lookup (by_slot, GUINT_TO_POINTER (entity.slot));
  return piece;
}

/* Raises `floor` to what is under one point of the piece. Earlier pieces count where they land. */
static void feel_for_floor (DioStage *stage, GHashTable *by_slot, const Piece *piece, vec3s from,
                            float depth, DioSpot *floor) {
  const float camera[16] = { 1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, from.x, from.y, from.z, 1 };
  const DioLens lens = { DIO_LENS_ORTHO_FIXED,    .left = -depth / 1000, .right = depth / 1000,
                         .bottom = -depth / 1000, .top = depth / 1000,   .far = depth };
  const DioView view = dio_view_new (camera, &lens, 2, 2);
  g_autoptr (GArray) hits = dio_draw_list_pick (dio_stage_get_list (stage), &view, 1, 1, 0);
  DIO_ARRAY_FOREACH (const DioHit, hit, hits) {
    const Piece *other = find_piece (dio_stage_get_scene (stage), by_slot, hit->entity);
    const float height = hit->point[1] + (other != NULL ? other->way.y : 0);
    if ((other == NULL || other < piece) && height > floor->point.y) {
      floor->point.y = height;
      floor->instance = hit->instance;
    }
  }
}

void dio_drop_selection (DioStage *stage) {
  static const float feelers[][2] = { { 0, 0 }, { -1, -1 }, { -1, 1 }, { 1, -1 }, { 1, 1 } };
  g_autoptr (GArray) pieces = list_pieces (stage, 1, 0);
  g_autoptr (GHashTable) by_slot = g_hash_table_new (NULL, NULL);
  DIO_ARRAY_FOREACH (Piece, piece, pieces)
    g_hash_table_insert (by_slot, GUINT_TO_POINTER (piece->entity.slot), piece);
  DioBounds all = { 0 };
  dio_draw_list_get_bounds (dio_stage_get_list (stage),
                            dio_scene_get_root (dio_stage_get_scene (stage)), &all);
  DIO_ARRAY_FOREACH (Piece, piece, pieces) {
    const vec3s middle = glms_vec3_center (piece->extent.min, piece->extent.max);
    /* Clear of a neighbor that only touches it, and above a surface that it lies in. */
    const vec3s reach = glms_vec3_scale (glms_vec3_sub (piece->extent.max, middle), 0.9f);
    const float top = middle.y + 1e-3f * MAX (dio_extent_get_diagonal (&piece->extent), 1);
    DioSpot floor = { DIO_VEC3 (middle.x, -INFINITY, middle.z), GLMS_YUP };
    for (guint i = 0; i < G_N_ELEMENTS (feelers); i++)
      feel_for_floor (
          stage, by_slot, piece,
          DIO_VEC3 (middle.x + feelers[i][0] * reach.x, top, middle.z + feelers[i][1] * reach.z),
          2 * fabsf (top - all.min[1]) + 1, &floor);
    if (isinf (floor.point.y))
      floor.point.y = 0;
    piece->way.y = dio_rest_on_spot (&floor, &piece->extent, middle).y - middle.y;
  }
  move_pieces (stage, pieces, _ ("Drop to Floor"));
}
