// The frame of rotating entities as a hand-written EnTT loop with cglm. It reads the table that
// scenes.py writes, and plays as many frames as engine.c does.
#include <cglm/cglm.h>
#include <entt/entt.hpp>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <string_view>
#include <vector>

struct Local {
  versor rotation;
  vec3 position, scale;
};

struct Spin {
  versor initial;
  vec3 axis;
  float speed, turns;
};

struct World {
  mat4 matrix;
};

struct Node {
  entt::entity parent;
};

static double now () {
  const char *clock = std::getenv ("BENCH_CLOCK");
  timespec time;
  clock_gettime (clock != nullptr && std::string_view (clock) == "cpu" ? CLOCK_PROCESS_CPUTIME_ID
                                                                       : CLOCK_MONOTONIC,
                 &time);
  return time.tv_sec + time.tv_nsec / 1e9;
}

int main (int, char **argv) {
  entt::registry registry;
  auto group = registry.group<Local, Spin, World, Node> ();
  auto &worlds = registry.storage<World> ();
  std::vector<entt::entity> entities;
  std::ifstream table (argv[1]);
  for (int parent; table >> parent;) {
    Local local{};
    Spin spin{};
    for (float &number : local.position)
      table >> number;
    for (float &number : spin.initial)
      table >> number;
    table >> local.scale[0] >> spin.axis[0] >> spin.axis[1] >> spin.axis[2] >> spin.speed;
    local.scale[1] = local.scale[2] = local.scale[0];
    const entt::entity entity = entities.emplace_back (registry.create ());
    registry.emplace<Local> (entity, local);
    registry.emplace<Spin> (entity, spin);
    registry.emplace<World> (entity);
    registry.emplace<Node> (entity, parent < 0 ? entt::entity{ entt::null } : entities[parent]);
  }
  // Parents come first, so that one pass over packed arrays does everything.
  group.sort ([] (entt::entity a, entt::entity b) { return a < b; });

  std::vector<double> times (std::atoi (argv[2]));
  for (double &time : times) {
    const double start = now ();
    group.each ([&worlds] (Local &local, Spin &spin, World &world, const Node &node) {
      spin.turns += spin.speed / 60;
      spin.turns -= spin.turns >= 1;
      const float half = GLM_PIf * spin.turns, sine = sinf (half);
      versor turn = { spin.axis[0] * sine, spin.axis[1] * sine, spin.axis[2] * sine, cosf (half) };
      glm_quat_mul (spin.initial, turn, local.rotation);
      mat4 matrix;
      glm_quat_mat4 (local.rotation, matrix);
      glm_scale (matrix, local.scale);
      glm_vec3_copy (local.position, matrix[3]);
      if (node.parent == entt::null)
        glm_mat4_copy (matrix, world.matrix);
      else
        glm_mul (worlds.get (node.parent).matrix, matrix, world.matrix);
    });
    time = now () - start;
  }

  std::sort (times.begin (), times.end ());
  std::printf ("{\"value\": %.9f, \"count\": %zu, \"sums\": [", times[times.size () / 2],
               entities.size ());
  for (int cell = 0; cell < 12; cell++) {
    double sum = 0;
    for (size_t i = 0; i < entities.size (); i++)
      sum += (1 + i % 7) * double (fabsf (worlds.get (entities[i]).matrix[cell / 3][cell % 3]));
    std::printf ("%s%.9g", cell > 0 ? ", " : "", sum);
  }
  std::puts ("]}");
}
