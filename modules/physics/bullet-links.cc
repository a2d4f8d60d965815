#include "bullet-private.h"

#include <algorithm>

/* Chains need more than contacts do. */
constexpr int ITERATIONS = 30;

Link *link_new (Solid *solid, const Frame *frame, Solid *other, const Frame *other_frame,
                gboolean slides, gboolean collides) {
  auto *link = new Link{ { solid, other }, nullptr, slides ? 0 : 3 };
  link->constraint = std::make_unique<btGeneric6DofSpring2Constraint> (
      *other, *solid, other->from_frame.inverseTimes (to_bullet (*other_frame)),
      solid->from_frame.inverseTimes (to_bullet (*frame)));
  for (int axis = 0; axis < 6; axis++)
    link->constraint->setLimit (axis, 0, 0);
  link->constraint->setOverrideNumSolverIterations (ITERATIONS);
  space_get_world (solid->space)->addConstraint (link->constraint.get (), !collides);
  for (Solid *end : link->ends)
    end->links.push_back (link);
  /* Bullet keeps the contacts that they had. */
  if (!collides)
    space_get_world (solid->space)
        ->getPairCache ()
        ->cleanProxyFromPairs (solid->getBroadphaseHandle (),
                               space_get_world (solid->space)->getDispatcher ());
  return link;
}

void link_set_freedom (Link *link, const Freedom *freedom) {
  if (link->constraint == nullptr)
    return;
  /* Bullet counts angles and motors the other way round. A lower limit above the upper one is none.
   */
  const bool turns = link->axis == 3;
  if (!freedom->is_limited)
    link->constraint->setLimit (link->axis, 1, -1);
  else if (turns)
    link->constraint->setLimit (link->axis, -freedom->maximum, -freedom->minimum);
  else
    link->constraint->setLimit (link->axis, freedom->minimum, freedom->maximum);
  link->constraint->enableMotor (link->axis, freedom->motor_force > 0);
  link->constraint->setTargetVelocity (link->axis, -freedom->motor_speed);
  link->constraint->setMaxMotorForce (link->axis, freedom->motor_force);
  for (const Solid *end : link->ends)
    end->activate ();
}

void link_detach (Link *link) {
  if (link->constraint == nullptr)
    return;
  space_get_world (link->ends[0]->space)->removeConstraint (link->constraint.get ());
  link->constraint.reset ();
  for (Solid *end : link->ends) {
    end->links.erase (std::find (end->links.begin (), end->links.end (), link));
    end->activate ();
  }
}

void link_free (Link *link) {
  link_detach (link);
  delete link;
}
