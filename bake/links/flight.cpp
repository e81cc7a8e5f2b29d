#include "bake/links/flight.h"

#include "bake/collision/corridor.h"
#include "bake/geometry/distance.h"
#include "bake/links/contact_fault.h"
#include "bake/surface/body.h"

namespace navbake {
namespace {

double liftOn(std::size_t leg, std::size_t points, FlightEnds ends, const AgentProfile& agent) {
  return (leg == 1 && ends.takesOff) || (leg + 1 == points && ends.lands) ? Body::of(agent).bottom : 0;
}

}  // namespace

std::optional<Fault> checkFlight(std::span<const Vec3> route, FlightEnds ends, const AgentProfile& agent,
                                 const Collision& collision, Blame blame) {
  for (std::size_t i = 1; i < route.size(); ++i) {
    if (auto fault = checkLine(route[i - 1], route[i], 0.75 * agent.height, collision, blame)) return fault;
    const double lift = liftOn(i, route.size(), ends, agent);
    const double radius = std::min(agent.radius, (agent.height - lift) / 2);
    const Capsule body{raised(route[i - 1], lift + radius), raised(route[i - 1], agent.height - radius),
                       radius - Body::of(agent).give()};
    if (const auto hit = collision.sweep(body, route[i] - route[i - 1])) {
      return contactFault(collision, hit->triangle, mix(route[i - 1], route[i], hit->fraction));
    }
  }
  return std::nullopt;
}

double sizeOfFlight(std::span<const Vec3> route, FlightEnds ends, double cap, const AgentProfile& agent,
                    const Collision& collision) {
  double size = cap;
  for (std::size_t i = 1; i < route.size(); ++i) {
    // In pieces that rise little, since each is taken at all of its heights.
    const int pieces = 1 + static_cast<int>(std::abs(route[i].z - route[i - 1].z) / (agent.height / 4));
    for (int k = 0; k < pieces && size > agent.radius; ++k) {
      const Vec3 from = mix(route[i - 1], route[i], 1.0 * k / pieces);
      const Vec3 to = mix(route[i - 1], route[i], (k + 1.0) / pieces);
      const double across = distance(plan(from), plan(to));
      const Vec2 beyond = (across > 1e-9 ? normalized(plan(to - from)) : Vec2{1, 0}) * cap;
      const Interval heights{std::min(from.z, to.z) + liftOn(i, route.size(), ends, agent),
                             std::max(from.z, to.z) + agent.height};
      forEachPartIn({plan(from) - beyond, plan(to) + beyond, cap, heights}, collision, [&](const Convex3& part) {
        for (std::size_t n = 0; n < part.size(); ++n) {
          size = std::min(size, distanceBetweenSegments({cap, 0}, {cap + across, 0}, plan(part[n]),
                                                        plan(part[nextIndex(n, part.size())])));
        }
      });
    }
  }
  return std::max(agent.radius, size < cap ? std::floor(size * 1000 - 0.1) / 1000 : cap);
}

}  // namespace navbake
