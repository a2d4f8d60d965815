#include "bullet-private.h"

#include <BulletCollision/CollisionDispatch/btInternalEdgeUtility.h>
#include <LinearMath/btConvexHullComputer.h>

namespace {

using Points = btAlignedObjectArray<btVector3>;

/* Bullet rounds the edges of a convex shape by its margin, and is faster while only those overlap.
 */
constexpr btScalar MARGIN = 0.01;
constexpr int MOST_HULL_POINTS = 128;

void compute (btConvexHullComputer &hull, const Points &points, btScalar shrink = 0) {
  hull.compute (points[0].m_floats, sizeof (btVector3), points.size (), shrink, 0);
}

/* The farthest points in evenly spread directions, within the proportions of their bounds. */
Points thin_out (const Points &points) {
  btVector3 min = points[0], max = points[0];
  for (int i = 1; i < points.size (); i++) {
    min.setMin (points[i]);
    max.setMax (points[i]);
  }
  const btVector3 size = max - min + btVector3 (LEAST_SIZE, LEAST_SIZE, LEAST_SIZE);
  Points kept;
  for (int i = 0; i < MOST_HULL_POINTS; i++) {
    const btScalar y = 1 - (2 * i + 1) / btScalar (MOST_HULL_POINTS), ring = btSqrt (1 - y * y);
    const btScalar angle = i * SIMD_PI * (3 - btSqrt (5));
    btVector3 direction (ring * btCos (angle), y, ring * btSin (angle));
    if (i < 6) {
      direction.setZero ();
      direction[i / 2] = i % 2 == 0 ? 1 : -1;
    }
    btScalar reach;
    kept.push_back (points[int ((direction / size).maxDot (&points[0], points.size (), reach))]);
  }
  return kept;
}

void wrap (btConvexHullComputer &hull, const vec3s *given, guint length) {
  Points points;
  for (guint i = 0; i < length; i++)
    points.push_back (to_bullet (given[i]));
  compute (hull, points);
  if (hull.vertices.size () > MOST_HULL_POINTS)
    compute (hull, thin_out (hull.vertices));
}

template <typename Func> void for_each_triangle (const btConvexHullComputer &hull, Func func) {
  for (int i = 0; i < hull.faces.size (); i++) {
    const btConvexHullComputer::Edge *first = &hull.edges[hull.faces[i]];
    for (const auto *edge = first->getNextEdgeOfFace ();
         edge->getTargetVertex () != first->getSourceVertex (); edge = edge->getNextEdgeOfFace ())
      func (hull.vertices[first->getSourceVertex ()], hull.vertices[edge->getSourceVertex ()],
            hull.vertices[edge->getTargetVertex ()]);
  }
}

void measure (const btConvexHullComputer &hull, Shape *shape) {
  btVector3 middle (0, 0, 0), moment (0, 0, 0);
  for (int i = 0; i < hull.vertices.size (); i++)
    middle += hull.vertices[i] / hull.vertices.size ();
  for_each_triangle (hull, [&] (const btVector3 &a, const btVector3 &b, const btVector3 &c) {
    const btScalar volume = btFabs ((a - middle).triple (b - middle, c - middle)) / 6;
    shape->volume += volume;
    moment += volume * (a + b + c - 3 * middle) / 4;
  });
  shape->center = shape->volume > 0 ? middle + moment / shape->volume : middle;
  shape->core = shape->volume > 0 ? BT_LARGE_FLOAT : 0;
  for_each_triangle (hull, [&] (const btVector3 &a, const btVector3 &b, const btVector3 &c) {
    const btVector3 normal = (b - a).cross (c - a);
    if (normal.length2 () > 0)
      btSetMin (shape->core, btFabs (normal.normalized ().dot (a - shape->center)));
  });
}

} // namespace

Shape *shape_new_empty () {
  auto *shape = new Shape;
  shape->shape = std::make_unique<btEmptyShape> ();
  return shape;
}

Shape *shape_new_box (vec3s given) {
  const btVector3 half = to_bullet (given);
  auto *shape = new Shape;
  shape->volume = 8 * half.x () * half.y () * half.z ();
  shape->core = half[half.minAxis ()];
  shape->shape = std::make_unique<btBoxShape> (half);
  shape->shape->setMargin (btMin (MARGIN, shape->core / 10));
  return shape;
}

Shape *shape_new_capsule (float radius, float half_height) {
  const btScalar line = 2 * btMax (half_height - radius, 0.0F);
  auto *shape = new Shape;
  shape->volume = SIMD_PI * radius * radius * (line + radius * 4 / 3);
  shape->core = radius;
  if (line > 0)
    shape->shape = std::make_unique<btCapsuleShape> (radius, line);
  else
    shape->shape = std::make_unique<btSphereShape> (radius);
  return shape;
}

Shape *shape_new_hull (const vec3s *points, guint length) {
  btConvexHullComputer hull, inner;
  auto *shape = new Shape;
  wrap (hull, points, length);
  measure (hull, shape);
  for (int i = 0; i < hull.edges.size (); i++) {
    const int from = hull.edges[i].getSourceVertex (), to = hull.edges[i].getTargetVertex ();
    if (from < to)
      shape->outline.insert (shape->outline.end (), { from_bullet (hull.vertices[from]),
                                                      from_bullet (hull.vertices[to]) });
  }
  /* The margin lies around the points, so they make room for it. A flat hull has none to give. */
  const bool is_flat = shape->core < LEAST_SIZE;
  const btScalar margin = is_flat ? MARGIN / 5 : btMin (MARGIN, shape->core / 10);
  if (!is_flat)
    compute (inner, hull.vertices, margin);
  const Points &corners = inner.vertices.size () > 0 ? inner.vertices : hull.vertices;
  auto convex = std::make_unique<btConvexHullShape> ();
  convex->setMargin (margin);
  for (int i = 0; i < corners.size (); i++)
    convex->addPoint (corners[i] - shape->center, false);
  convex->recalcLocalAabb ();
  shape->shape = std::move (convex);
  btSetMax (shape->core, margin);
  btSetMax (shape->volume, margin * margin * margin);
  return shape;
}

Shape *shape_new_mesh (const vec3s *corners, guint length) {
  auto *shape = new Shape;
  shape->triangles = std::make_unique<btTriangleMesh> ();
  for (guint i = 0; i < length; i += 3)
    shape->triangles->addTriangle (to_bullet (corners[i]), to_bullet (corners[i + 1]),
                                   to_bullet (corners[i + 2]));
  auto mesh = std::make_unique<btBvhTriangleMeshShape> (shape->triangles.get (), true);
  /* So that what slides over it does not catch on the edges between its triangles. */
  shape->edges = std::make_unique<btTriangleInfoMap> ();
  btGenerateInternalEdgeInfo (mesh.get (), shape->edges.get ());
  shape->shape = std::move (mesh);
  return shape;
}

Shape *shape_ref (Shape *shape) {
  shape->n_references++;
  return shape;
}

void shape_unref (Shape *shape) {
  if (--shape->n_references == 0)
    delete shape;
}

gboolean shape_is_shared (const Shape *shape) {
  return shape->n_references > 1;
}

const vec3s *shape_get_outline (const Shape *shape, guint *length) {
  *length = shape->outline.size ();
  return shape->outline.data ();
}
