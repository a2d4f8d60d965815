/* What the C++ files share. */
#pragma once

#include "bullet.h"

#include <btBulletDynamicsCommon.h>
#include <memory>
#include <vector>

struct Shape {
  guint n_references = 1;
  std::unique_ptr<btTriangleMesh> triangles;
  std::unique_ptr<btTriangleInfoMap> edges;
  std::unique_ptr<btCollisionShape> shape;
  std::vector<vec3s> outline;
  /* Bullet's shape is around its center of mass, which lies here among the points that were given.
   */
  btVector3 center{ 0, 0, 0 };
  btScalar volume = 0;
  btScalar core = 0; /* The radius of a ball around the center that lies inside. */
};

/* Its transform is that of its center of mass. */
struct Solid final : btRigidBody {
  Solid () : btRigidBody (0, nullptr, nullptr) {
  }
  ~Solid () override;

  /* Each step reads these, so they lie together. */
  btScalar core = 0;       /* The least of its shapes'. */
  guint64 last_risk = 0;   /* The step in which it last outran a neighbor. */
  bool is_centered = true; /* `from_frame` does nothing. */
  Matter matter{};

  Space *space = nullptr;
  SolidKind kind = SOLID_STANDING;
  gpointer owner = nullptr;
  std::vector<Part> parts;
  std::unique_ptr<btCompoundShape> compound;
  btTransform from_frame = btTransform::getIdentity (); /* Where its transform lies in its frame. */
  btTransform goal = btTransform::getIdentity ();       /* Of a glide. */
  bool glides = false;
  std::vector<Link *> links;
};

struct Link {
  Solid *ends[2];
  std::unique_ptr<btGeneric6DofSpring2Constraint> constraint; /* Empty once an end has gone. */
  int axis;
};

btDiscreteDynamicsWorld *space_get_world (Space *space);
void link_detach (Link *link);
/* The first solid that would stop `solid` with that shape. A body that flees does not, if `seconds`
 * is above 0. */
bool sweep_shape (const Solid *solid, const btConvexShape *shape, const btVector3 &from,
                  const btVector3 &way, btScalar seconds, Impact *impact);

inline const Solid *as_solid (const btCollisionObject *object) {
  return static_cast<const Solid *> (object);
}

inline Solid *get_solid (const btBroadphaseProxy *proxy) {
  return static_cast<Solid *> (static_cast<btCollisionObject *> (proxy->m_clientObject));
}

inline bool can_meet (const Solid *a, const Solid *b) {
  const Matter &one = a->matter, &other = b->matter;
  return a != b && (one.layer & other.ignored) == 0 && (other.layer & one.ignored) == 0 &&
         (one.family == 0 || one.family != other.family);
}

inline btVector3 to_bullet (vec3s vector) {
  return { vector.raw[0], vector.raw[1], vector.raw[2] };
}

inline btTransform to_bullet (const Frame &frame) {
  const float *turn = frame.rotation.raw;
  return btTransform (btQuaternion (turn[0], turn[1], turn[2], turn[3]),
                      to_bullet (frame.position));
}

inline vec3s from_bullet (const btVector3 &vector) {
  return { { float (vector.x ()), float (vector.y ()), float (vector.z ()) } };
}
