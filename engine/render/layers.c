/* The order in which blended things are painted.
 *
 * From far to near by their middles is right for things that are small beside the gaps between
 * them. A large sheet, such as water or a pane, is instead painted after what lies behind its plane
 * and before what lies in front. */
#include "render/draw-list-private.h"

/* Only the planes of the largest sheets count. */
#define MAX_PLANES 8
/* A sheet is this many times as wide as it is thick. */
#define SHEET_RATIO 8
/* The cosine from which on a sheet faces the camera so squarely that its middle says all. */
#define SQUARELY 0.9999F

typedef struct {
  float normal[3], offset; /* Towards the camera. */
  float size, thickness;   /* Of its sheet. The second is from the middle, with some slack. */
} Plane;

typedef enum {
  SIDE_BEHIND,
  SIDE_WITHIN,
  SIDE_IN_FRONT,
  SIDE_BOTH,
} Side;

static float get_size (const DioLayer *layer) {
  return dio_bounds_get_diagonal (dio_draw_list_get_box (layer->list, layer->item));
}

static float get_distance (const Plane *plane, const DioLayer *layer) {
  float middle[3];
  dio_bounds_get_center (dio_draw_list_get_box (layer->list, layer->item), middle);
  return dio_dot (plane->normal, middle) - plane->offset;
}

/* The edges of its mesh's box in the world. FALSE if it turns to the camera. */
static gboolean get_edges (const DioLayer *layer, vec3 edges[3]) {
  const DioLook *look = &dio_draw_list_get_item (layer->list, layer->item)->batch->look;
  const DioAffine *world =
      &g_array_index (layer->list->placements, DioPlacement, layer->item).world;
  const DioBounds *box = &look->mesh->bounds;
  for (guint edge = 0; edge < 3; edge++)
    for (guint axis = 0; axis < 3; axis++)
      edges[edge][axis] = world->rows[axis][edge] * (box->max[edge] - box->min[edge]);
  return look->facing == DIO_FACING_WORLD;
}

static float measure_across (const Plane *plane, vec3 edges[3]) {
  return (fabsf (dio_dot (plane->normal, edges[0])) + fabsf (dio_dot (plane->normal, edges[1])) +
          fabsf (dio_dot (plane->normal, edges[2]))) /
         2;
}

/* FALSE for what is no sheet, or needs no plane. */
static gboolean find_plane (const DioLayer *layer, const DioView *view, Plane *plane) {
  vec3 edges[3];
  if (!get_edges (layer, edges))
    return FALSE;
  const float squares[3] = { glm_vec3_norm2 (edges[0]), glm_vec3_norm2 (edges[1]),
                             glm_vec3_norm2 (edges[2]) };
  guint thin = squares[0] < squares[1] ? 0 : 1;
  thin = squares[2] < squares[thin] ? 2 : thin;
  const guint one = (thin + 1) % 3, other = (thin + 2) % 3;
  if (squares[thin] * SHEET_RATIO * SHEET_RATIO >= MIN (squares[one], squares[other]))
    return FALSE;
  *plane = (Plane){ 0 };
  glm_vec3_crossn (edges[one], edges[other], plane->normal);
  const float facing = dio_dot (plane->normal, view->camera + 8);
  if (fabsf (facing) > SQUARELY)
    return FALSE;
  plane->offset = get_distance (plane, layer);
  if (view->orthographic ? facing < 0
                         : dio_dot (plane->normal, view->camera + 12) < plane->offset) {
    glm_vec3_negate (plane->normal);
    plane->offset = -plane->offset;
  }
  plane->size = get_size (layer);
  plane->thickness = measure_across (plane, edges) + (plane->size + fabsf (plane->offset)) * 1e-6F;
  return TRUE;
}

/* What is much smaller than the sheet goes by its middle, and lies on the sheet if that is in it.
 */
static Side find_side (const Plane *plane, const DioLayer *layer) {
  const float distance = get_distance (plane, layer), size = get_size (layer);
  vec3 edges[3];
  if (!get_edges (layer, edges) || 2 * size < plane->size)
    return distance < -plane->thickness ? SIDE_BEHIND : SIDE_IN_FRONT;
  const float across = measure_across (plane, edges), slack = plane->thickness + size / 1000;
  if (fabsf (distance) + across <= plane->thickness + size * 1e-6F)
    return SIDE_WITHIN;
  if (across - fabsf (distance) > slack)
    return SIDE_BOTH;
  return distance < 0 ? SIDE_BEHIND : SIDE_IN_FRONT;
}

/* Moves only what has to come before something that is in the plane or in front of it. */
static void sort_about (const Plane *plane, DioLayer *layers, guint length) {
  g_autofree guint8 *sides = g_malloc (length);
  guint first = length;
  for (guint i = 0; i < length; i++) {
    sides[i] = find_side (plane, &layers[i]);
    if (first == length && (sides[i] == SIDE_WITHIN || sides[i] == SIDE_IN_FRONT))
      first = i;
  }
  g_autofree DioLayer *before = g_memdup2 (layers, length * sizeof *layers);
  DioLayer *next = layers + first;
  for (Side side = SIDE_BEHIND; side <= SIDE_IN_FRONT; side++)
    for (guint i = first; i < length; i++)
      if (MIN (sides[i], SIDE_IN_FRONT) == side)
        *next++ = before[i];
}

/* Keeps the planes of the largest sheets, the largest first, and each plane once. */
static void offer_plane (const Plane *plane, const DioLayer *layer, Plane *planes, guint *length) {
  guint at = 0;
  while (at < *length && !(fabsf (dio_dot (planes[at].normal, plane->normal)) > SQUARELY &&
                           fabsf (get_distance (&planes[at], layer)) <= planes[at].thickness))
    at++;
  if (at == *length && *length < MAX_PLANES)
    planes[(*length)++].size = 0;
  at = MIN (at, MAX_PLANES - 1);
  if (planes[at].size >= plane->size)
    return;
  for (; at > 0 && planes[at - 1].size < plane->size; at--)
    planes[at] = planes[at - 1];
  planes[at] = *plane;
}

static void sort_about_sheets (DioLayer *layers, guint length, const DioView *view) {
  Plane planes[MAX_PLANES], plane;
  guint n_planes = 0;
  for (guint i = 0; i < length; i++)
    if (find_plane (&layers[i], view, &plane))
      offer_plane (&plane, &layers[i], planes, &n_planes);
  /* The largest has the last word. */
  while (n_planes > 0)
    sort_about (&planes[--n_planes], layers, length);
}

void dio_layers_sort (GArray *array, const DioView *view) {
  g_array_sort (array, dio_layer_compare);
  DioLayer *layers = (DioLayer *) array->data;
  for (guint start = 0, end = 0; start < array->len; start = end) {
    while (end < array->len && layers[end].order == layers[start].order)
      end++;
    if (end - start > 1)
      sort_about_sheets (layers + start, end - start, view);
  }
}
