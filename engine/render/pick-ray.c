/* Picking by a ray. Vertices are moved into a frame whose -Z is the ray, which makes each test a
 * flat one, and needs no inverse of an instance's matrix. */
#include "render/deformers-private.h"
#include "render/plan-private.h"

/* Of a colour map, below which a pick goes through. */
#define CLEAR_ALPHA 26

typedef struct {
  DioDrawList *list;
  const DioView *view;
  DioRay ray;
  float frame[16];
  DioAffine to_frame;
  float length;
  float pixel, pixel_growth; /* The size of a pixel at the origin, and its gain along the ray. */
  float tolerance, widest_line;
  GArray *points; /* vec3: the vertices of one item, in the frame. */
} Picker;

typedef struct {
  float distance;
  vec3 normal; /* In the frame. */
  gboolean blended;
  DioLayer layer;
} Contact;

static float get_slack (const Picker *picker, float line_width, float distance) {
  return (picker->tolerance + line_width / 2) * (picker->pixel + picker->pixel_growth * distance);
}

/* `line_width` is negative for what has only triangles. */
static gboolean may_hit (const Picker *picker, float line_width, const DioBounds *box) {
  const DioBounds seen = dio_bounds_transform (box, &picker->to_frame);
  const float slack = line_width < 0 ? 0 : get_slack (picker, line_width, -seen.min[2]);
  return dio_bounds_is_empty (&seen) ||
         (seen.min[2] <= 0 && seen.min[0] <= slack && seen.max[0] >= -slack &&
          seen.min[1] <= slack && seen.max[1] >= -slack);
}

static float get_line_width (const DioLook *look) {
  return dio_mesh_get_drawn_primitive (look->mesh) == DIO_PRIMITIVE_TRIANGLES
             ? -1
             : MAX (look->surface.line_width, 0);
}

static DioOverlap overlap_ray (const DioBounds *box, gconstpointer data) {
  const Picker *picker = data;
  return may_hit (picker, picker->widest_line, box) ? DIO_OVERLAP_SOME : DIO_OVERLAP_NONE;
}

static gboolean is_clear (const DioLook *look, const DioPlacement *placement,
                          const guint32 corners[3], const float weights[3]) {
  const DioImage *map = look->surface.maps[DIO_MAP_COLOR];
  if (map == NULL || !map->translucent || look->solid || look->surface.blend == DIO_BLEND_OPAQUE)
    return FALSE;
  const DioMapSampling *sampling = &dio_look_get_details (look)->samplings[DIO_MAP_COLOR];
  const DioStream *set = dio_mesh_find_uv_set (look->mesh, sampling->uv_set);
  guint texel[2];
  for (guint axis = 0; axis < 2; axis++) {
    const guint size = axis == 0 ? map->width : map->height;
    float at = 0;
    for (guint i = 0; i < 3; i++)
      at += weights[i] * (set != NULL ? set->values[(gsize) corners[i] * set->length + axis]
                                      : look->mesh->vertices[corners[i]].uv[axis]);
    at = (placement->cell[axis] + at * placement->cell[2 + axis]) / G_MAXUINT16 *
         look->surface.tiling[axis];
    if (!(look->surface.flags & DIO_SURFACE_CLAMP) && sampling->wrap[axis] != DIO_MAP_WRAP_CLAMP)
      at = sampling->wrap[axis] == DIO_MAP_WRAP_MIRROR ? fabsf (remainderf (at, 2))
                                                       : at - floorf (at);
    texel[axis] = at > 0 ? (guint) MIN (at * size, size - 1) : 0;
  }
  const guint8 alpha =
      map->pixels[((gsize) (map->height - 1 - texel[1]) * map->width + texel[0]) * 4 + 3];
  return alpha < (look->surface.blend == DIO_BLEND_CUTOUT ? G_MAXUINT8 * dio_look_get_cutoff (look)
                                                          : CLEAR_ALPHA);
}

static void hit_triangles (const Picker *picker, const DioLook *look, const DioPlacement *placement,
                           Contact *contact) {
  vec3 *points = (vec3 *) picker->points->data;
  const DioCullMode cull = dio_look_get_cull (look);
  for (guint i = 0; i < look->mesh->n_indices; i += 3) {
    const guint32 *corners = look->mesh->indices + i;
    float *a = points[corners[0]], *b = points[corners[1]], *c = points[corners[2]];
    /* Exact products, so that no ray slips between two triangles. */
    const double areas[3] = { (double) b[0] * c[1] - (double) b[1] * c[0],
                              (double) c[0] * a[1] - (double) c[1] * a[0],
                              (double) a[0] * b[1] - (double) a[1] * b[0] };
    const double area = areas[0] + areas[1] + areas[2];
    if (area == 0 || areas[0] * area < 0 || areas[1] * area < 0 || areas[2] * area < 0)
      continue;
    const gboolean front = (area > 0) != placement->mirrored;
    if (cull == (front ? DIO_CULL_FRONT : DIO_CULL_BACK))
      continue;
    const float weights[3] = { areas[0] / area, areas[1] / area, areas[2] / area };
    const float distance = -(weights[0] * a[2] + weights[1] * b[2] + weights[2] * c[2]);
    if (!(distance >= 0 && distance < contact->distance) ||
        is_clear (look, placement, corners, weights))
      continue;
    vec3 one, other;
    glm_vec3_sub (b, a, one);
    glm_vec3_sub (c, a, other);
    glm_vec3_cross (one, other, contact->normal);
    glm_vec3_scale_as (contact->normal, area > 0 ? 1 : -1, contact->normal);
    contact->distance = distance;
  }
}

static void hit_segment (const Picker *picker, const DioLook *look, const float a[3],
                         const float b[3], Contact *contact) {
  const float dx = b[0] - a[0], dy = b[1] - a[1], square = dx * dx + dy * dy;
  const float along = square > 0 ? CLAMP (-(a[0] * dx + a[1] * dy) / square, 0, 1) : 0;
  const float distance = -glm_lerp (a[2], b[2], along);
  if (distance >= 0 && distance < contact->distance &&
      hypotf (a[0] + along * dx, a[1] + along * dy) <=
          get_slack (picker, look->surface.line_width, distance))
    contact->distance = distance;
}

static void hit_strokes (const Picker *picker, const DioLook *look, Contact *contact) {
  const vec3 *points = (const vec3 *) picker->points->data;
  const DioMesh *mesh = look->mesh;
  const gboolean dots = dio_mesh_get_drawn_primitive (mesh) == DIO_PRIMITIVE_POINTS;
  const guint corners = dots ? 1 : mesh->primitive == DIO_PRIMITIVE_LINES ? 2 : 3;
  for (guint i = 0; i < mesh->n_indices; i++) {
    const guint next = i - i % corners + (i + 1) % corners;
    hit_segment (picker, look, points[mesh->indices[i]], points[mesh->indices[next]], contact);
  }
}

static gboolean hit_item (const Picker *picker, guint item, const DioLook *look, Contact *contact) {
  const DioPlacement placement = dio_draw_list_place (picker->list, item, picker->view);
  const DioAffine to_frame = dio_affine_multiply (&picker->to_frame, &placement.world);
  g_array_set_size (picker->points, look->mesh->n_vertices);
  vec3 *points = (vec3 *) picker->points->data;
  const DioVertex *vertices = dio_draw_list_get_vertices (picker->list, item);
  for (guint i = 0; i < look->mesh->n_vertices; i++)
    dio_affine_apply (&to_frame, vertices[i].position, points[i]);

  *contact = (Contact){ picker->length, { 0, 0, 1 }, look->blended, { .item = item } };
  if (dio_mesh_get_drawn_primitive (look->mesh) == DIO_PRIMITIVE_TRIANGLES)
    hit_triangles (picker, look, &placement, contact);
  else
    hit_strokes (picker, look, contact);
  if (contact->distance >= picker->length)
    return FALSE;
  if (look->blended)
    contact->layer = dio_draw_list_get_layer (picker->list, item, picker->view);
  return TRUE;
}

/* What is blended is painted over an opaque surface in the same plane. */
static int compare_distances (const void *a, const void *b) {
  const Contact *one = a, *other = b;
  const float first = one->distance * (one->blended ? 0.99999F : 1);
  const float second = other->distance * (other->blended ? 0.99999F : 1);
  return DIO_COMPARE (first, second);
}

static int compare_layers (const void *a, const void *b) {
  const Contact *one = a, *other = b;
  /* Painting follows the planes of large sheets, and so agrees with what the ray meets first. */
  if (one->layer.order == other->layer.order &&
      fabsf (one->distance - other->distance) > 1e-5F * one->distance)
    return DIO_COMPARE (one->distance, other->distance);
  return dio_layer_compare (&other->layer, &one->layer);
}

/* By distance; but between two opaque surfaces, whatever was painted last is in front. */
static void sort_contacts (GArray *array) {
  g_array_sort (array, compare_distances);
  Contact *contacts = (Contact *) array->data;
  for (guint start = 0, end = 0; start < array->len; start = ++end) {
    while (end < array->len && contacts[end].blended)
      end++;
    qsort (contacts + start, end - start, sizeof (Contact), compare_layers);
  }
}

static DioHit make_hit (const Picker *picker, const Contact *contact) {
  const DioItem *item = dio_draw_list_get_item (picker->list, contact->layer.item);
  DioHit hit = { item->entity, item->instance, contact->distance };
  for (guint axis = 0; axis < 3; axis++) {
    const float *row = picker->frame + axis;
    hit.point[axis] = picker->ray.origin[axis] + picker->ray.direction[axis] * contact->distance;
    hit.normal[axis] = dio_dot ((vec3){ row[0], row[4], row[8] }, contact->normal);
  }
  return hit;
}

static void aim (Picker *picker, float x, float y) {
  const DioView *view = picker->view;
  float inverse[16], near, far;
  vec3 ahead;
  picker->ray = dio_view_get_ray (view, x, y);
  dio_matrix_look (picker->ray.origin, picker->ray.direction, picker->frame);
  dio_matrix_invert_rigid (picker->frame, inverse);
  picker->to_frame = dio_affine_from_matrix (inverse);
  dio_view_get_depth_range (view, &near, &far);
  picker->length = (far - near) / -dio_dot (picker->ray.direction, view->camera + 8);
  glm_vec3_add (picker->ray.origin, picker->ray.direction, ahead);
  picker->pixel = dio_view_get_pixel_size (view, picker->ray.origin);
  picker->pixel_growth = dio_view_get_pixel_size (view, ahead) - picker->pixel;
}

static Contact make_shape_contact (const Picker *picker, const DioShapeHit *hit) {
  const float *projection = picker->view->projection, z = 2 * hit->depth - 1;
  const float depth = picker->view->orthographic ? (projection[14] - z) / projection[10]
                                                 : projection[14] / (z + projection[10]);
  float near, far;
  dio_view_get_depth_range (picker->view, &near, &far);
  return (Contact){ (depth - near) / (far - near) * picker->length,
                    { 0, 0, 1 },
                    dio_draw_list_get_item (picker->list, hit->item)->batch->look.blended,
                    dio_draw_list_get_layer (picker->list, hit->item, picker->view) };
}

GArray *dio_draw_list_pick (DioDrawList *list, const DioView *view, float x, float y,
                            float tolerance) {
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (vec3));
  g_autoptr (GArray) contacts = g_array_new (FALSE, FALSE, sizeof (Contact));
  Picker picker = { list, view, .tolerance = tolerance, .points = points };
  dio_draw_list_update_for_view (list, view);
  aim (&picker, x, y);
  picker.widest_line = -1;
  for (guint i = 0; i < list->batches->len; i++)
    picker.widest_line =
        fmaxf (picker.widest_line, get_line_width (&dio_draw_list_get_batch (list, i)->look));
  g_autoptr (GArray) items = dio_box_tree_search (list->tree, overlap_ray, &picker);
  g_autoptr (GArray) shapes =
      dio_draw_list_pick_shapes (list, view, (float[]){ x, y, x, y }, tolerance, items);
  DIO_ARRAY_FOREACH (const DioShapeHit, hit, shapes) {
    const Contact contact = make_shape_contact (&picker, hit);
    g_array_append_val (contacts, contact);
  }
  for (guint i = 0; i < items->len; i++) {
    const guint item = g_array_index (items, guint, i);
    const DioLook *look = &dio_draw_list_get_item (list, item)->batch->look;
    Contact contact;
    if (may_hit (&picker, get_line_width (look), dio_draw_list_get_box (list, item)) &&
        hit_item (&picker, item, look, &contact))
      g_array_append_val (contacts, contact);
  }
  sort_contacts (contacts);

  GArray *hits = g_array_new (FALSE, FALSE, sizeof (DioHit));
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < contacts->len; i++) {
    const DioHit hit = make_hit (&picker, &g_array_index (contacts, Contact, i));
    if (g_hash_table_add (seen, GUINT_TO_POINTER (hit.instance.slot)))
      g_array_append_val (hits, hit);
  }
  return hits;
}
