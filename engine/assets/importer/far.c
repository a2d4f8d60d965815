/* Survey and map data lie millions of meters from their origin, where neighbouring floats are half
 * a meter apart. Such a model is measured from its own middle instead. */
#include "assets/importer/importer.h"

void dio_extent_add (DioExtent *extent, const double point[3]) {
  if (!isfinite (point[0] + point[1] + point[2]))
    return;
  for (guint axis = 0; axis < 3; axis++) {
    extent->min[axis] = MIN (extent->min[axis], point[axis]);
    extent->max[axis] = MAX (extent->max[axis], point[axis]);
  }
}

static gboolean is_empty (const DioExtent *extent) {
  return extent->min[0] > extent->max[0];
}

/* Parts of a building in millimeters lie tens of thousands of units out, and keep their places. */
gboolean dio_extent_is_far (const DioExtent *extent, double center[3]) {
  if (is_empty (extent))
    return FALSE;
  double middle[3], size = 0, distance = 0;
  for (guint axis = 0; axis < 3; axis++) {
    middle[axis] = round ((extent->min[axis] + extent->max[axis]) / 2) + 0.0;
    size = MAX (size, extent->max[axis] - extent->min[axis]);
    distance = MAX (distance, fabs (middle[axis]));
  }
  if (distance < 10 * size || distance < CLAMP (1e4 * size, 1e3, 1e5))
    return FALSE;
  memcpy (center, middle, sizeof middle);
  return TRUE;
}

static void to_parent (const DioSourceNode *node, const double point[3], double result[3]) {
  for (guint axis = 0; axis < 3; axis++)
    result[axis] = node->translation[axis] + node->axes[0][axis] * point[0] +
                   node->axes[1][axis] * point[1] + node->axes[2][axis] * point[2];
}

static void get_corner (const DioExtent *extent, guint corner, double point[3]) {
  for (guint axis = 0; axis < 3; axis++)
    point[axis] = corner & 1U << axis ? extent->max[axis] : extent->min[axis];
}

static void add_mesh (DioExtent *extent, const DioSourceMesh *mesh, GHashTable *known) {
  DioExtent *own = g_hash_table_lookup (known, mesh);
  if (own == NULL) {
    own = g_memdup2 (&DIO_EXTENT_EMPTY, sizeof *own);
    for (const DioVertex *at = mesh->vertices; at < mesh->vertices + mesh->n_vertices; at++)
      dio_extent_add (own, (double[]){ mesh->origin[0] + at->position[0],
                                       mesh->origin[1] + at->position[1],
                                       mesh->origin[2] + at->position[2] });
    g_hash_table_insert (known, (gpointer) mesh, own);
  }
  dio_extent_add (extent, own->min);
  dio_extent_add (extent, own->max);
}

/* Returns the extent of its meshes and of all below it, in its own space. */
static DioExtent choose_centers (DioSourceNode *node, GHashTable *known) {
  DioExtent extent = DIO_EXTENT_EMPTY;
  for (guint i = 0; node->skin == NULL && i < node->meshes->len; i++)
    add_mesh (&extent, node->meshes->pdata[i], known);
  for (guint i = 0; i < node->children->len; i++) {
    DioSourceNode *child = node->children->pdata[i];
    const DioExtent inner = choose_centers (child, known);
    for (guint corner = 0; !is_empty (&inner) && corner < 8; corner++) {
      double point[3], outer[3];
      get_corner (&inner, corner, point);
      to_parent (child, point, outer);
      dio_extent_add (&extent, outer);
    }
  }
  /* These turn about their own origin, or see and shine from it. */
  if (!node->is_animated && !node->is_joint && node->skin == NULL && node->camera == NULL &&
      node->light == NULL)
    dio_extent_is_far (&extent, node->center);
  return extent;
}

static void move_children (const DioSourceNode *node) {
  for (guint i = 0; i < node->children->len; i++) {
    DioSourceNode *child = node->children->pdata[i];
    double moved[3];
    to_parent (child, child->center, moved);
    for (guint axis = 0; axis < 3; axis++) {
      child->parent_center[axis] = node->center[axis];
      child->translation[axis] = moved[axis] - node->center[axis];
    }
    move_children (child);
  }
}

void dio_center_far_nodes (DioSourceNode *root) {
  g_autoptr (GHashTable) known = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  choose_centers (root, known);
  move_children (root);
  const double *center = root->center;
  if (center[0] != 0 || center[1] != 0 || center[2] != 0)
    dio_output_omission (_ ("It lies far from the origin. To keep its precision, the point (%.0f, "
                            "%.0f, %.0f) of the file is its origin here."),
                         center[0], center[1], center[2]);
}
