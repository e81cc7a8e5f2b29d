#include "bake/pipeline/route_check.h"

#include "bake/links/contact_fault.h"
#include "bake/surface/body.h"
#include "bake/surface/tolerances.h"

namespace navbake {
namespace {

class RouteCheck {
 public:
  RouteCheck(const Surface& surface, const Collision& collision, const AgentProfile& agent)
      : surface_(surface), collision_(collision), agent_(agent), body_(Body::of(agent_)) {
    // Thinner by what the surface allows itself, and shorter by the give in steps and headroom.
    body_.bottom += body_.give() + 3 * kHeightSlack;
    body_.top -= body_.give() + 3 * kHeightSlack;
    body_.radius = std::min(body_.radius - 1.5 * body_.give(), (body_.top - body_.bottom) / 2);
  }

  std::optional<Fault> onFoot(std::span<const Vec3> route) {
    std::optional<Spot> at = surface_.locate(route.front());
    if (!at) return Fault{"no room to stand", route.front()};
    footing_ = at->position.z;
    for (const Vec3 target : route.subspan(1)) {
      auto cell = surface_.trace(*at, plan(target));
      // A line that grazes a corner within rounding may pass one way only.
      if (const auto end = cell ? std::nullopt : surface_.locate(target); end && surface_.walksStraight(*end, *at)) {
        cell = end->cell;
      }
      if (!cell) return Fault{"passes too near a wall or a ledge", at->position};
      spans_.clear();
      if (!surface_.ground().follow(at->position, plan(target), agent_.step, spans_)) {
        return Fault{"meets a gap or too high a step", spans_.empty() ? at->position : spans_.back().to};
      }
      if (auto fault = alongSpans()) return fault;
      at = Spot{atHeight(plan(target), spans_.back().to.z), *cell};
      if (std::abs(at->position.z - target.z) > sameFloorGap(agent_)) return Fault{"ends on another floor", target};
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<Fault> throughAir(std::span<const Vec3> route) const {
    for (const Vec3 end : {route.front(), route.back()}) {
      if (!surface_.cellAt(end)) return Fault{"no room to stand", end};
    }
    for (std::size_t i = 1; i < route.size(); ++i) {
      if (auto fault = sweep(route[i - 1], route[i])) return fault;
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] std::optional<Fault> sweep(Vec3 from, Vec3 to) const {
    const auto hit = collision_.sweep(body_.at(from), to - from);
    if (!hit) return std::nullopt;
    return contactFault(collision_, hit->triangle, mix(from, to, hit->fraction));
  }

  /// A straight stretch of ground. Where the body touches, the feet may yet be resting on the next step.
  [[nodiscard]] std::optional<Fault> stride(Vec3 from, Vec3 to) const {
    constexpr double kSpacing = 0.01;
    for (auto fault = sweep(from, to); fault; fault = sweep(from, to)) {
      if (!fitsOnStepBeside(fault->at)) return fault;
      if (from == to) break;
      from = distance(fault->at, to) <= kSpacing ? to : fault->at + normalized(to - fault->at) * kSpacing;
    }
    return std::nullopt;
  }

  [[nodiscard]] bool fitsOnStepBeside(Vec3 feet) const {
    bool fits = false;
    const double reach = Body::of(agent_).toeReach();
    const Box3 space = column(Box2{plan(feet), plan(feet)}.grown(reach), feet.z, feet.z + agent_.step + kHeightSlack);
    surface_.ground().tree().forEach(space, [&](std::uint32_t i) {
      const Piece& piece = surface_.ground().pieces()[i];
      const Vec3 edge = piece.plane.lift(nearestInConvex(piece.outline, plan(feet)));
      fits = fits || (distance(plan(edge), plan(feet)) <= reach && edge.z > feet.z && edge.z <= space.hi.z &&
                      !collision_.overlaps(body_.at(atHeight(plan(feet), edge.z))));
    });
    return fits;
  }

  std::optional<Fault> alongSpans() {
    // Spans that carry on in one straight line share a sweep.
    std::optional<std::pair<Vec3, Vec3>> run;
    for (const auto& [from, to, piece] : spans_) {
      if (piece->footing == Footing::kWalkable) footing_ = to.z;
      if (piece->footing == Footing::kSteep && std::abs(to.z - footing_) > agent_.step + 0.02) {
        return Fault{"climbs along ground that is too steep", to};
      }
      if (piece->footing == Footing::kGap) continue;
      const auto onRun = [&](Vec3 p) { return distance(p, nearestOnSegment(p, run->first, to)) < kGridSpacing; };
      if (run && onRun(run->second) && onRun(from)) {
        run->second = to;
        continue;
      }
      if (auto fault = run ? stride(run->first, run->second) : std::nullopt) return fault;
      run = {from, to};
    }
    return run ? stride(run->first, run->second) : std::nullopt;
  }

  const Surface& surface_;
  const Collision& collision_;
  const AgentProfile& agent_;
  Body body_;
  double footing_ = 0;  // the height of the last walkable ground
  std::vector<GroundSpan> spans_;
};

}  // namespace

std::optional<Fault> checkRoute(std::span<const Vec3> route, EdgeType type, const Surface& surface,
                                const Collision& collision) {
  RouteCheck test(surface, collision, surface.agent());
  return isOnFoot(type) ? test.onFoot(route) : test.throughAir(route);
}

bool fitsUpright(std::span<const Vec3> route, const AgentProfile& tall, const Surface& surface,
                 const Collision& collision) {
  return !RouteCheck(surface, collision, tall).onFoot(route);
}

}  // namespace navbake
