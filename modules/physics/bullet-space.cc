#include "bullet-private.h"

#include <BulletCollision/CollisionDispatch/btConvexConvexAlgorithm.h>
#include <BulletCollision/CollisionDispatch/btInternalEdgeUtility.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpaPenetrationDepthSolver.h>
#include <algorithm>
#include <cmath>

namespace {

/* A body that goes further in a step than this share of its core is swept. */
constexpr btScalar FAST = 0.4;
/* The swept ball is smaller than the core, so that it stays clear of what the body slides on. */
constexpr btScalar SWEPT = 0.8;
/* Slower impacts do not bounce, so that a ball comes to rest. */
constexpr btScalar LEAST_BOUNCE_SPEED = 0.5;

/* Kept in the broad phase's own record, which is at hand when it asks. */
enum {
  GROUP_MOVES = 1 << 0,
  GROUP_CHOOSES = 1 << 1,
};

struct Filter final : btOverlapFilterCallback {
  bool needBroadphaseCollision (btBroadphaseProxy *a, btBroadphaseProxy *b) const override {
    const int groups = a->m_collisionFilterGroup | b->m_collisionFilterGroup;
    return (groups & GROUP_MOVES) != 0 &&
           ((groups & GROUP_CHOOSES) == 0 || can_meet (get_solid (a), get_solid (b)));
  }
};

/* What a world needs before it is made, and until it is gone. */
struct Tools {
  btDefaultCollisionConfiguration configuration;
  btCollisionDispatcher dispatcher{ &configuration };
  btGjkEpaPenetrationDepthSolver depths;
  btConvexConvexAlgorithm::CreateFunc faces{ &depths };
  Filter filter;
  btDbvtBroadphase broadphase;
  btSequentialImpulseConstraintSolver solver;
};

bool smooth_edge (btManifoldPoint &point, const btCollisionObjectWrapper *a, int, int,
                  const btCollisionObjectWrapper *b, int part_b, int index_b) {
  /* Bullet puts the triangle second, and takes the normal to be its. */
  if (b->getCollisionShape ()->getShapeType () == TRIANGLE_SHAPE_PROXYTYPE)
    btAdjustInternalEdgeContacts (point, b, a, part_b, index_b);
  return true;
}

/* Whether it had to be changed. */
bool limit (btVector3 &vector, btScalar most) {
  const btScalar square = vector.length2 ();
  if (square <= most * most)
    return false;
  vector = std::isfinite (square) ? vector * (most / btSqrt (square)) : btVector3 (0, 0, 0);
  return true;
}

btTransform get_part_transform (const Part &part) {
  btTransform transform = to_bullet (part.frame);
  transform.setOrigin (transform * part.shape->center);
  return transform;
}

} // namespace

struct Space final : Tools, btDiscreteDynamicsWorld {
  BT_DECLARE_ALIGNED_ALLOCATOR ();

  Space () : btDiscreteDynamicsWorld (&dispatcher, &broadphase, &solver, &configuration) {
    getPairCache ()->setOverlapFilterCallback (&filter);
    /* Faces that meet get all their contacts at once, and not one in each step. Two boxes do so
     * anyway, and round shapes would drift. */
    faces.m_numPerturbationIterations = 4;
    for (const int a : { BOX_SHAPE_PROXYTYPE, CONVEX_HULL_SHAPE_PROXYTYPE }) {
      for (const int b : { CONVEX_HULL_SHAPE_PROXYTYPE, TRIANGLE_SHAPE_PROXYTYPE }) {
        dispatcher.registerCollisionCreateFunc (a, b, &faces);
        dispatcher.registerCollisionCreateFunc (b, a, &faces);
      }
    }
    setForceUpdateAllAabbs (false);
    /* Coming apart never adds speed. */
    getSolverInfo ().m_splitImpulsePenetrationThreshold = 0;
    /* With Bullet's own numbers, a stack of eight boxes topples. */
    getSolverInfo ().m_warmstartingFactor = 1;
    getSolverInfo ().m_numIterations = 20;
    getSolverInfo ().m_restitutionVelocityThreshold = LEAST_BOUNCE_SPEED;
  }

  /* solid_glide () gives the speeds. */
  void saveKinematicState (btScalar) override {
  }
  void synchronizeMotionStates () override {
  }
  /* These would take the bounce out of a fast impact. */
  void createPredictiveContacts (btScalar) override {
  }

  /* Bullet's own takes two powers and a turn for each body, also for one that sleeps. */
  void predictUnconstraintMotion (btScalar seconds) override {
    for (int i = 0; i < m_nonStaticRigidBodies.size (); i++) {
      auto *solid = static_cast<Solid *> (m_nonStaticRigidBodies[i]);
      if (!solid->isActive ())
        continue;
      solid->setLinearVelocity (solid->getLinearVelocity () / (1 + solid->matter.drag * seconds));
      solid->setAngularVelocity (solid->getAngularVelocity () /
                                 (1 + solid->matter.spin_drag * seconds));
      solid->getInterpolationWorldTransform ().setOrigin (solid->getCenterOfMassPosition () +
                                                          solid->getLinearVelocity () * seconds);
    }
  }

  void solveConstraints (btContactSolverInfo &info) override {
    for (int i = 0; n_bouncy > 0 && i < dispatcher.getNumManifolds (); i++)
      prepare_bounce (dispatcher.getManifoldByIndexInternal (i));
    btDiscreteDynamicsWorld::solveConstraints (info);
  }

  /* The bouncier of the two counts, and the gap or overlap that a step happens to leave does not.
   */
  static void prepare_bounce (btPersistentManifold *manifold) {
    const Solid *a = as_solid (manifold->getBody0 ()), *b = as_solid (manifold->getBody1 ());
    const btScalar bounce = btMax (a->matter.bounce, b->matter.bounce);
    for (int i = 0; bounce > 0 && i < manifold->getNumContacts (); i++) {
      btManifoldPoint &point = manifold->getContactPoint (i);
      const btVector3 &at = point.getPositionWorldOnB ();
      const btVector3 velocity = a->getVelocityInLocalPoint (at - a->getCenterOfMassPosition ()) -
                                 b->getVelocityInLocalPoint (at - b->getCenterOfMassPosition ());
      const bool hits = -velocity.dot (point.m_normalWorldOnB) > LEAST_BOUNCE_SPEED;
      point.m_combinedRestitution = hits ? bounce : 0;
      if (hits)
        point.setDistance (0);
    }
  }

  /* Bullet's own sweep passes over bodies of several shapes. */
  btScalar find_free_share (const Solid *solid, btScalar seconds) const {
    const btVector3 way = solid->getLinearVelocity () * seconds;
    btScalar share = 1;
    for (const Part &part : solid->parts) {
      const btSphereShape ball (SWEPT * part.shape->core);
      const btVector3 center = solid->from_frame.invXform (get_part_transform (part).getOrigin ());
      Impact impact;
      if (sweep_shape (solid, &ball, solid->getWorldTransform () * center, way, seconds, &impact))
        btSetMin (share, btScalar (impact.fraction));
    }
    return share;
  }

  static bool is_far (const Solid *solid, const btVector3 &way) {
    return way.length2 () > FAST * FAST * solid->core * solid->core;
  }

  /* Sweeping is slow. The broad phase has paired each body with all that lies on the way that it
   * foresaw, so one that keeps to that way, and outruns none of those, needs no sweep. */
  bool is_at_risk (const Solid *solid, btScalar seconds) {
    const btBroadphasePairArray &pairs = getPairCache ()->getOverlappingPairArray ();
    for (int i = 0; last_survey != n_steps && i < pairs.size (); i++) {
      Solid *ends[] = { get_solid (pairs[i].m_pProxy0), get_solid (pairs[i].m_pProxy1) };
      const btVector3 way =
          (ends[0]->getLinearVelocity () - ends[1]->getLinearVelocity ()) * seconds;
      for (Solid *end : ends)
        if (is_far (end, way))
          end->last_risk = n_steps;
    }
    last_survey = n_steps;
    const btVector3 foreseen =
        solid->getInterpolationWorldTransform ().getOrigin () - solid->getCenterOfMassPosition ();
    return solid->last_risk == n_steps ||
           is_far (solid, solid->getLinearVelocity () * seconds - foreseen);
  }

  void integrateTransforms (btScalar seconds) override {
    for (int i = 0; i < m_nonStaticRigidBodies.size (); i++) {
      auto *solid = static_cast<Solid *> (m_nonStaticRigidBodies[i]);
      if (!solid->isActive ())
        continue;
      btVector3 velocity = solid->getLinearVelocity (), spin = solid->getAngularVelocity ();
      const bool was_fast = limit (velocity, MOST_SPEED), was_spinning = limit (spin, MOST_SPIN);
      if (was_fast || was_spinning) {
        solid->setLinearVelocity (velocity);
        solid->setAngularVelocity (spin);
        too_fast (solid->owner, too_fast_data);
      }
      const bool is_fast = !solid->matter.is_ghost && is_far (solid, velocity * seconds) &&
                           is_at_risk (solid, seconds);
      btTransform next;
      solid->predictIntegratedTransform (
          is_fast ? seconds * find_free_share (solid, seconds) : seconds, next);
      solid->proceedToTransform (next);
      /* So that one that comes the other way finds it. */
      if (is_fast)
        updateSingleAabb (solid);
    }
  }

  void wake_around (const Solid *solid) {
    struct Waker final : btBroadphaseAabbCallback {
      bool process (const btBroadphaseProxy *proxy) override {
        get_solid (proxy)->activate ();
        return true;
      }
    } waker;
    const btBroadphaseProxy *proxy = solid->getBroadphaseHandle ();
    broadphase.aabbTest (proxy->m_aabbMin, proxy->m_aabbMax, waker);
  }

  void remove (Solid *solid) {
    wake_around (solid);
    removeRigidBody (solid);
  }

  void add (Solid *solid) {
    const bool chooses = solid->matter.ignored != 0 || solid->matter.family != 0;
    addRigidBody (solid,
                  (solid->kind != SOLID_STANDING ? GROUP_MOVES : 0) | (chooses ? GROUP_CHOOSES : 0),
                  btBroadphaseProxy::AllFilter);
    if (solid->kind == SOLID_WALKING)
      solid->setCollisionFlags (btCollisionObject::CF_KINEMATIC_OBJECT);
    solid->forceActivationState (solid->kind == SOLID_STANDING  ? ISLAND_SLEEPING
                                 : solid->kind == SOLID_FALLING ? ACTIVE_TAG
                                                                : DISABLE_DEACTIVATION);
    if (n_steps > 0)
      wake_around (solid);
  }

  std::vector<Solid *> gliding;
  guint n_bouncy = 0;
  guint64 n_steps = 0, last_survey = 0;
  void (*too_fast) (gpointer owner, gpointer data) = nullptr;
  gpointer too_fast_data = nullptr;
};

Solid::~Solid () {
  for (const Part &part : parts)
    shape_unref (part.shape);
}

btDiscreteDynamicsWorld *space_get_world (Space *space) {
  return space;
}

Space *space_new () {
  /* Bullet has this hook once, for all its worlds. */
  static const auto hook G_GNUC_UNUSED = gContactAddedCallback = smooth_edge;
  return new Space;
}

void space_free (Space *space) {
  /* Taking each solid out would search all pairs each time. */
  btOverlappingPairCache *pairs = space->getPairCache ();
  while (pairs->getNumOverlappingPairs () > 0) {
    const btBroadphasePair last =
        pairs->getOverlappingPairArray ()[pairs->getNumOverlappingPairs () - 1];
    pairs->removeOverlappingPair (last.m_pProxy0, last.m_pProxy1, &space->dispatcher);
  }
  const btCollisionObjectArray solids = space->getCollisionObjectArray ();
  delete space;
  for (int i = 0; i < solids.size (); i++)
    delete solids[i];
}

void space_step (Space *space, double seconds, void (*too_fast) (gpointer owner, gpointer data),
                 gpointer data) {
  /* What glided in the last step has kept its speed until now, for whoever rides on it. */
  const auto has_stopped = [] (Solid *solid) {
    if (solid->glides)
      return false;
    solid->setLinearVelocity (btVector3 (0, 0, 0));
    solid->setAngularVelocity (btVector3 (0, 0, 0));
    solid->forceActivationState (ISLAND_SLEEPING);
    return true;
  };
  std::vector<Solid *> &gliding = space->gliding;
  gliding.erase (std::remove_if (gliding.begin (), gliding.end (), has_stopped), gliding.end ());
  space->too_fast = too_fast;
  space->too_fast_data = data;
  space->n_steps++;
  space->stepSimulation (seconds, 0);
  for (Solid *solid : gliding) {
    solid->glides = false;
    solid->setWorldTransform (solid->goal);
    space->updateSingleAabb (solid);
  }
}

static btTransform get_frame (const Solid *solid) {
  return solid->getWorldTransform () * solid->from_frame.inverse ();
}

static void set_frame (Solid *solid, const btTransform &frame) {
  solid->is_centered = solid->from_frame == btTransform::getIdentity ();
  solid->setWorldTransform (frame * solid->from_frame);
  solid->setCenterOfMassTransform (solid->getWorldTransform ());
}

static void set_parts (Solid *solid, const Part *parts, guint n_parts) {
  for (guint i = 0; i < n_parts; i++)
    shape_ref (parts[i].shape);
  for (const Part &part : solid->parts)
    shape_unref (part.shape);
  solid->parts.assign (parts, parts + n_parts);
  solid->compound = n_parts > 1 ? std::make_unique<btCompoundShape> () : nullptr;
  solid->core = parts->shape->core;
  if (n_parts == 1) {
    solid->from_frame = get_part_transform (*parts);
    solid->setCollisionShape (parts->shape->shape.get ());
    return;
  }
  btVector3 moment (0, 0, 0);
  btScalar volume = 0;
  for (const Part &part : solid->parts) {
    moment += part.shape->volume * get_part_transform (part).getOrigin ();
    volume += part.shape->volume;
    btSetMin (solid->core, part.shape->core);
  }
  solid->from_frame = btTransform (btQuaternion::getIdentity (), moment / volume);
  for (const Part &part : solid->parts)
    solid->compound->addChildShape (solid->from_frame.inverseTimes (get_part_transform (part)),
                                    part.shape->shape.get ());
  solid->setCollisionShape (solid->compound.get ());
}

static void set_matter (Solid *solid, const Matter *matter) {
  solid->space->n_bouncy += (matter->bounce > 0) - (solid->matter.bounce > 0);
  solid->matter = *matter;
  /* Bullet multiplies those of both sides. */
  solid->setFriction (btSqrt (matter->friction));
  const bool is_mesh = solid->parts[0].shape->triangles != nullptr;
  const int kept = btCollisionObject::CF_STATIC_OBJECT | btCollisionObject::CF_KINEMATIC_OBJECT;
  solid->setCollisionFlags ((solid->getCollisionFlags () & kept) |
                            (matter->is_ghost ? btCollisionObject::CF_NO_CONTACT_RESPONSE : 0) |
                            (is_mesh ? btCollisionObject::CF_CUSTOM_MATERIAL_CALLBACK : 0));
  if (solid->kind != SOLID_FALLING)
    return;
  btVector3 inertia (0, 0, 0);
  if (matter->is_upright)
    solid->setAngularVelocity (inertia);
  else
    solid->getCollisionShape ()->calculateLocalInertia (matter->mass, inertia);
  solid->setMassProps (matter->mass, inertia);
  solid->updateInertiaTensor ();
  solid->setFlags (BT_DISABLE_WORLD_GRAVITY |
                   (matter->is_upright ? 0 : BT_ENABLE_GYROSCOPIC_FORCE_IMPLICIT_BODY));
  solid->setGravity (to_bullet (matter->gravity));
  solid->setSleepingThresholds (0.02, 0.05);
}

Solid *solid_new (Space *space, SolidKind kind, const Part *parts, guint n_parts,
                  const Matter *matter, const Frame *frame, gpointer owner) {
  auto *solid = new Solid;
  solid->space = space;
  solid->kind = kind;
  solid->owner = owner;
  set_parts (solid, parts, n_parts);
  set_matter (solid, matter);
  set_frame (solid, to_bullet (*frame));
  space->add (solid);
  return solid;
}

static bool is_same_part (const Part &a, const Part &b) {
  return a.shape == b.shape && to_bullet (a.frame) == to_bullet (b.frame);
}

gboolean solid_change (Solid *solid, const Part *parts, guint n_parts, const Matter *matter) {
  const Matter &old = solid->matter;
  const bool is_reshaped = !std::equal (parts, parts + n_parts, solid->parts.begin (),
                                        solid->parts.end (), is_same_part);
  if (!is_reshaped && old.layer == matter->layer && old.ignored == matter->ignored &&
      old.family == matter->family && old.is_ghost == matter->is_ghost) {
    /* Contacts keep the friction that they began with. */
    if (old.friction != matter->friction)
      solid->space->getPairCache ()->cleanProxyFromPairs (solid->getBroadphaseHandle (),
                                                          &solid->space->dispatcher);
    if (old.friction != matter->friction || old.mass != matter->mass ||
        old.is_upright != matter->is_upright ||
        to_bullet (old.gravity) != to_bullet (matter->gravity))
      solid->space->wake_around (solid);
    set_matter (solid, matter);
    return FALSE;
  }
  const btTransform frame = get_frame (solid);
  const int state = solid->getActivationState ();
  solid->space->remove (solid);
  set_parts (solid, parts, n_parts);
  set_matter (solid, matter);
  set_frame (solid, frame);
  /* Bullet would let it fall if it were not static when it is added. */
  const int flags = solid->getCollisionFlags ();
  if (solid->kind != SOLID_FALLING)
    solid->setCollisionFlags (btCollisionObject::CF_STATIC_OBJECT);
  solid->space->add (solid);
  solid->setCollisionFlags (flags);
  if (solid->kind == SOLID_STANDING)
    solid->forceActivationState (state);
  return is_reshaped;
}

void solid_free (Solid *solid) {
  Space *space = solid->space;
  while (!solid->links.empty ())
    link_detach (solid->links.back ());
  space->n_bouncy -= solid->matter.bounce > 0;
  space->gliding.erase (std::remove (space->gliding.begin (), space->gliding.end (), solid),
                        space->gliding.end ());
  space->remove (solid);
  delete solid;
}

Frame solid_get_frame (const Solid *solid) {
  const btTransform frame = solid->is_centered ? solid->getWorldTransform () : get_frame (solid);
  const btQuaternion turn = frame.getRotation ();
  return { { { float (turn.x ()), float (turn.y ()), float (turn.z ()), float (turn.w ()) } },
           from_bullet (frame.getOrigin ()) };
}

static void wake_linked (const Solid *solid) {
  for (const Link *link : solid->links)
    for (const Solid *end : link->ends)
      end->activate ();
}

void solid_place (Solid *solid, const Frame *frame) {
  const bool wakes = solid->kind != SOLID_WALKING;
  if (wakes)
    solid->space->wake_around (solid);
  set_frame (solid, to_bullet (*frame));
  solid->space->updateSingleAabb (solid);
  if (wakes)
    solid->space->wake_around (solid);
  wake_linked (solid);
}

void solid_glide (Solid *solid, const Frame *frame, double seconds) {
  btVector3 velocity, spin;
  solid->goal = to_bullet (*frame) * solid->from_frame;
  btTransformUtil::calculateVelocity (solid->getWorldTransform (), solid->goal, seconds, velocity,
                                      spin);
  solid->setLinearVelocity (velocity);
  solid->setAngularVelocity (spin);
  solid->setCollisionFlags (solid->getCollisionFlags () | btCollisionObject::CF_KINEMATIC_OBJECT);
  if (!solid->isActive ())
    solid->space->gliding.push_back (solid);
  solid->forceActivationState (DISABLE_DEACTIVATION);
  solid->glides = true;
  wake_linked (solid);
}

gboolean solid_is_awake (const Solid *solid) {
  return solid->isActive ();
}

void solid_get_bounds (const Solid *solid, vec3s *min, vec3s *max) {
  *min = from_bullet (solid->getBroadphaseHandle ()->m_aabbMin);
  *max = from_bullet (solid->getBroadphaseHandle ()->m_aabbMax);
}

static btVector3 get_arm (const Solid *solid, const vec3s *point) {
  return point != nullptr ? to_bullet (*point) - solid->getCenterOfMassPosition ()
                          : btVector3 (0, 0, 0);
}

vec3s solid_get_velocity (const Solid *solid, const vec3s *point) {
  return from_bullet (solid->getVelocityInLocalPoint (get_arm (solid, point)));
}

vec3s solid_get_spin (const Solid *solid) {
  return from_bullet (solid->getAngularVelocity ());
}

/* Twice the limits, so that the next step notices, and nothing overflows before. */
static void set_motion (Solid *solid, btVector3 velocity, btVector3 spin) {
  limit (velocity, 2 * MOST_SPEED);
  limit (spin, 2 * MOST_SPIN);
  solid->setLinearVelocity (velocity);
  solid->setAngularVelocity (solid->matter.is_upright ? btVector3 (0, 0, 0) : spin);
}

void solid_set_motion (Solid *solid, vec3s velocity, vec3s spin) {
  set_motion (solid, to_bullet (velocity), to_bullet (spin));
  solid->activate ();
}

void solid_push (Solid *solid, vec3s impulse, const vec3s *point) {
  if (solid->kind != SOLID_FALLING)
    return;
  solid->applyImpulse (to_bullet (impulse), get_arm (solid, point));
  set_motion (solid, solid->getLinearVelocity (), solid->getAngularVelocity ());
  solid->activate ();
}

float solid_get_yield (const Solid *solid, vec3s point, vec3s direction) {
  return float (solid->computeImpulseDenominator (to_bullet (point), to_bullet (direction)));
}
