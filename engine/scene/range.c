/* Finding entities by distance. The points of each type that is asked for are kept until something
 * moves, and are sorted into a k-d tree once enough searches have come to pay for that. */
#include "scene/scene-private.h"

#define SEARCHES_BEFORE_SORTING 16
#define LEAF_POINTS 16

typedef struct {
  float at[3];
  guint32 slot;
} Point;

typedef struct {
  GArray *points;
  guint64 motion_serial, activity_serial;
  guint n_searches;
} Cloud;

typedef struct {
  float distance2;
  guint32 slot;
} Hit;

typedef struct {
  const float *center;
  float radius;
  GArray *hits;
} Search;

static void free_cloud (gpointer data) {
  Cloud *cloud = data;
  g_array_unref (cloud->points);
  g_free (cloud);
}

static void add_point (const DioScene *scene, guint32 slot, GArray *points) {
  const float *at = scene->transforms.worlds[slot].m + 12;
  const Point point = { { at[0], at[1], at[2] }, slot };
  if (isfinite (at[0] + at[1] + at[2]))
    g_array_append_val (points, point);
}

static void gather (const DioScene *scene, const char *type_name, GArray *points) {
  g_array_set_size (points, 0);
  for (guint32 slot = 1; *type_name == '\0' && slot < scene->entities.length; slot++) {
    const DioEntityRecord *entity = dio_scene_entity_at (scene, slot);
    if (entity->record.object != NULL && !entity->inactive && entity->birth != scene->round)
      add_point (scene, slot, points);
  }
  guint n_types = 0;
  const DioType *const *types = dio_scene_list_types (scene, &n_types);
  for (guint i = 0; *type_name != '\0' && i < n_types; i++) {
    const DioSpan span = dio_scene_get_span (scene, types[i]);
    if (span.length == 0 || types[i]->role != DIO_ROLE_COMPONENT ||
        !dio_type_is_a (types[i], type_name))
      continue;
    for (guint row = 0; row < span.length; row++)
      add_point (scene, span.entities[row].slot, points);
  }
}

/* Puts the middle point along `axis` in the middle, with none greater before it or less after. This
 * is quickselect: it partitions as quicksort does, but goes on only in the part with the middle. */
static void split (Point *points, gssize length, guint axis) {
  const gssize middle = length / 2;
  for (gssize low = 0, high = length - 1; low < high;) {
    const float pivot = points[middle].at[axis];
    gssize left = low, right = high;
    while (left <= right) {
      while (points[left].at[axis] < pivot)
        left++;
      while (points[right].at[axis] > pivot)
        right--;
      if (left > right)
        break;
      const Point swapped = points[left];
      points[left++] = points[right];
      points[right--] = swapped;
    }
    low = right < middle ? left : low;
    high = middle < left ? right : high;
  }
}

/* The tree needs no nodes: the middle point of each stretch divides it, along each axis in turn. */
static void sort (Point *points, guint length, guint axis) {
  if (length <= LEAF_POINTS)
    return;
  split (points, length, axis);
  sort (points, length / 2, (axis + 1) % 3);
  sort (points + length / 2 + 1, length - length / 2 - 1, (axis + 1) % 3);
}

static void test_all (const Search *search, const Point *points, guint length) {
  for (guint i = 0; i < length; i++) {
    Hit hit = { 0, points[i].slot };
    for (guint axis = 0; axis < 3; axis++) {
      const float offset = points[i].at[axis] - search->center[axis];
      hit.distance2 += offset * offset;
    }
    if (hit.distance2 <= search->radius * search->radius)
      g_array_append_val (search->hits, hit);
  }
}

static void test_sorted (const Search *search, const Point *points, guint length, guint axis) {
  if (length <= LEAF_POINTS) {
    test_all (search, points, length);
    return;
  }
  const guint middle = length / 2;
  const float offset = points[middle].at[axis] - search->center[axis];
  test_all (search, points + middle, 1);
  if (offset >= -search->radius)
    test_sorted (search, points, middle, (axis + 1) % 3);
  if (offset <= search->radius)
    test_sorted (search, points + middle + 1, length - middle - 1, (axis + 1) % 3);
}

static Cloud *get_cloud (DioScene *scene, const char *type_name) {
  if (scene->ranges == NULL)
    scene->ranges = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_cloud);
  Cloud *cloud = g_hash_table_lookup (scene->ranges, type_name);
  if (cloud == NULL) {
    cloud = g_new0 (Cloud, 1);
    cloud->points = g_array_new (FALSE, FALSE, sizeof (Point));
    g_hash_table_insert (scene->ranges, g_strdup (type_name), cloud);
  }
  if (cloud->n_searches == 0 || cloud->motion_serial != scene->motion_serial ||
      cloud->activity_serial != scene->activity_serial) {
    gather (scene, type_name, cloud->points);
    *cloud = (Cloud){ cloud->points, scene->motion_serial, scene->activity_serial };
  }
  if (cloud->n_searches < SEARCHES_BEFORE_SORTING && ++cloud->n_searches == SEARCHES_BEFORE_SORTING)
    sort ((Point *) cloud->points->data, cloud->points->len, 0);
  return cloud;
}

static int compare_hits (gconstpointer a, gconstpointer b) {
  const Hit *first = a, *second = b;
  if (first->distance2 != second->distance2)
    return first->distance2 < second->distance2 ? -1 : 1;
  return DIO_COMPARE (first->slot, second->slot);
}

void dio_scene_find_in_range (DioScene *scene, const float center[3], float radius,
                              const char *type_name, GArray *entities) {
  g_array_set_size (entities, 0);
  g_return_if_fail (!scene->in_parallel);
  if (!(radius >= 0))
    return;
  const Cloud *cloud = get_cloud (scene, type_name != NULL ? type_name : "");
  g_autoptr (GArray) hits = g_array_new (FALSE, FALSE, sizeof (Hit));
  const Search search = { center, radius, hits };
  if (cloud->n_searches == SEARCHES_BEFORE_SORTING)
    test_sorted (&search, (const Point *) cloud->points->data, cloud->points->len, 0);
  else
    test_all (&search, (const Point *) cloud->points->data, cloud->points->len);
  g_array_sort (hits, compare_hits);
  for (guint i = 0; i < hits->len; i++) {
    const DioEntity entity = dio_scene_get_entity_at (scene, g_array_index (hits, Hit, i).slot);
    if (DIO_HANDLE_IS_SET (entity) &&
        (i == 0 || g_array_index (hits, Hit, i - 1).slot != entity.slot))
      g_array_append_val (entities, entity);
  }
}
