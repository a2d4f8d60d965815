#include "physics-bare.h"

#include <btBulletDynamicsCommon.h>

struct BenchBare {
  btDefaultCollisionConfiguration configuration;
  btCollisionDispatcher dispatcher{ &configuration };
  btDbvtBroadphase broadphase;
  btSequentialImpulseConstraintSolver solver;
  btDiscreteDynamicsWorld world{ &dispatcher, &broadphase, &solver, &configuration };
  btBoxShape floor{ btVector3 (100, 0.5, 100) }, box{ btVector3 (0.5, 0.5, 0.5) };
};

static void add (BenchBare *bare, btBoxShape *shape, btScalar mass, const btVector3 &position) {
  btRigidBody::btRigidBodyConstructionInfo info (mass, nullptr, shape);
  shape->calculateLocalInertia (mass, info.m_localInertia);
  info.m_startWorldTransform.setOrigin (position);
  info.m_friction = btSqrt (0.5);
  info.m_angularDamping = 0.095;
  bare->world.addRigidBody (new btRigidBody (info));
}

BenchBare *bench_bare_new () {
  auto *bare = new BenchBare;
  bare->world.setGravity (btVector3 (0, -9.81, 0));
  btContactSolverInfo &info = bare->world.getSolverInfo ();
  info.m_splitImpulsePenetrationThreshold = 0;
  info.m_warmstartingFactor = 1;
  info.m_numIterations = 20;
  bare->floor.setMargin (0.01);
  bare->box.setMargin (0.01);
  add (bare, &bare->floor, 0, btVector3 (0, -0.5, 0));
  return bare;
}

void bench_bare_add (BenchBare *bare, const float position[3]) {
  add (bare, &bare->box, 1, btVector3 (position[0], position[1], position[2]));
}

void bench_bare_step (BenchBare *bare, double seconds) {
  bare->world.stepSimulation (seconds, 0);
}

double bench_bare_sum_heights (const BenchBare *bare) {
  double sum = 0;
  for (int i = 1; i < bare->world.getNumCollisionObjects (); i++)
    sum += bare->world.getCollisionObjectArray ()[i]->getWorldTransform ().getOrigin ().y ();
  return sum;
}
