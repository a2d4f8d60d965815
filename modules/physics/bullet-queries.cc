#include "bullet-private.h"

namespace {

/* Things that are nearer than this touch. */
constexpr btScalar TOUCHING = 0.003;

bool can_stop (const Solid *solid, const Solid *other) {
  return !other->matter.is_ghost && can_meet (solid, other) && solid->checkCollideWith (other);
}

btTransform stand_at (const btVector3 &position) {
  return btTransform (btMatrix3x3::getIdentity (), position);
}

const btConvexShape *get_convex (const Shape *shape) {
  return static_cast<const btConvexShape *> (shape->shape.get ());
}

struct Ray final : btCollisionWorld::ClosestRayResultCallback {
  using ClosestRayResultCallback::ClosestRayResultCallback;

  bool needsCollision (btBroadphaseProxy *proxy) const override {
    return accepts (get_solid (proxy)->owner, data);
  }

  OwnerFunc accepts = nullptr;
  gconstpointer data = nullptr;
};

struct Sweep final : btCollisionWorld::ClosestConvexResultCallback {
  using ClosestConvexResultCallback::ClosestConvexResultCallback;

  bool needsCollision (btBroadphaseProxy *proxy) const override {
    return can_stop (solid, get_solid (proxy));
  }

  /* What it only grazes or leaves is not in the way. */
  btScalar addSingleResult (btCollisionWorld::LocalConvexResult &hit, bool in_world) override {
    const btVector3 rest = (m_convexToWorld - m_convexFromWorld) * (1 - hit.m_hitFraction) -
                           as_solid (hit.m_hitCollisionObject)->getLinearVelocity () * seconds;
    return -rest.dot (hit.m_hitNormalLocal) > least_depth
               ? ClosestConvexResultCallback::addSingleResult (hit, in_world)
               : m_closestHitFraction;
  }

  const Solid *solid = nullptr;
  btScalar seconds = 0, least_depth = 0;
};

struct Overlap final : btCollisionWorld::ContactResultCallback {
  bool needsCollision (btBroadphaseProxy *proxy) const override {
    return get_solid (proxy)->kind != SOLID_FALLING && can_stop (solid, get_solid (proxy));
  }

  btScalar addSingleResult (btManifoldPoint &point, const btCollisionObjectWrapper *a, int, int,
                            const btCollisionObjectWrapper *, int, int) override {
    if (-point.getDistance () > depth) {
      depth = -point.getDistance ();
      direction = point.m_normalWorldOnB * (a->getCollisionObject () == &probe ? 1 : -1);
    }
    return 0;
  }

  const Solid *solid = nullptr;
  btCollisionObject probe;
  btScalar depth = 0;
  btVector3 direction{ 0, 0, 0 };
};

} // namespace

gboolean space_cast_ray (Space *space, vec3s from, vec3s way, OwnerFunc accepts, gconstpointer data,
                         Impact *impact) {
  Ray ray (to_bullet (from), to_bullet (from) + to_bullet (way));
  if (ray.m_rayFromWorld == ray.m_rayToWorld)
    return FALSE;
  ray.accepts = accepts;
  ray.data = data;
  space_get_world (space)->rayTest (ray.m_rayFromWorld, ray.m_rayToWorld, ray);
  if (ray.hasHit ())
    *impact = { as_solid (ray.m_collisionObject)->owner, float (ray.m_closestHitFraction),
                from_bullet (ray.m_hitPointWorld), from_bullet (ray.m_hitNormalWorld) };
  return ray.hasHit ();
}

bool sweep_shape (const Solid *solid, const btConvexShape *shape, const btVector3 &from,
                  const btVector3 &way, btScalar seconds, Impact *impact) {
  Sweep sweep (from, from + way);
  if (from == sweep.m_convexToWorld)
    return false;
  sweep.solid = solid;
  sweep.seconds = seconds;
  sweep.least_depth = seconds > 0 ? shape->getMargin () / 10 : 1e-6;
  space_get_world (solid->space)
      ->convexSweepTest (shape, stand_at (from), stand_at (from + way), sweep);
  if (sweep.hasHit ())
    *impact = { as_solid (sweep.m_hitCollisionObject)->owner, float (sweep.m_closestHitFraction),
                from_bullet (sweep.m_hitPointWorld), from_bullet (sweep.m_hitNormalWorld) };
  return sweep.hasHit ();
}

gboolean solid_sweep (const Solid *solid, const Shape *capsule, vec3s from, vec3s way,
                      Impact *impact) {
  return sweep_shape (solid, get_convex (capsule), to_bullet (from), to_bullet (way), 0, impact);
}

gboolean solid_find_way_out (const Solid *solid, const Shape *capsule, vec3s center, vec3s *way) {
  Overlap overlap;
  overlap.solid = solid;
  overlap.probe.setCollisionShape (capsule->shape.get ());
  overlap.probe.setWorldTransform (stand_at (to_bullet (center)));
  space_get_world (solid->space)->contactTest (&overlap.probe, overlap);
  *way = from_bullet (overlap.direction * overlap.depth);
  return overlap.depth > TOUCHING / 2;
}

void space_list_contacts (Space *space,
                          void (*func) (gpointer a, gpointer b, gboolean touch, gpointer data),
                          gpointer data) {
  btDispatcher *dispatcher = space_get_world (space)->getDispatcher ();
  for (int i = 0; i < dispatcher->getNumManifolds (); i++) {
    const btPersistentManifold *manifold = dispatcher->getManifoldByIndexInternal (i);
    bool touch = false;
    for (int j = 0; j < manifold->getNumContacts (); j++) {
      const btManifoldPoint &point = manifold->getContactPoint (j);
      touch |= point.getDistance () < TOUCHING || point.getAppliedImpulse () > 0;
    }
    if (manifold->getNumContacts () > 0)
      func (as_solid (manifold->getBody0 ())->owner, as_solid (manifold->getBody1 ())->owner, touch,
            data);
  }
}
