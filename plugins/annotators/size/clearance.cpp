#include "plugins/annotators/size/clearance.h"

#include "bake/surface/tolerances.h"

namespace navbake {
namespace {

std::vector<Border> allBordersOf(const Context& context) {
  std::vector<Border> borders = context.surface.boundary();
  for (const ImpliedBorder& implied : context.impliedBorders) borders.push_back(implied.border);
  return borders;
}

}  // namespace

Clearance::Clearance(const Context& context)
    : surface_(context.surface), borders_(allBordersOf(context)), index_(borders_) {}

Pinch Clearance::along(std::span<const Vec3> route, double cap) const {
  const AgentProfile& agent = surface_.agent();
  const double gap = sameFloorGap(agent);
  const double rise = gap + cap * std::tan(radians(std::clamp(agent.slope, 45.0, 70.0)));
  Pinch best{.clearance = cap};
  std::vector<GroundSpan> spans;
  std::vector<Pinch> aloof;
  for (std::size_t i = 1; i < route.size(); ++i) {
    // A border well above or below the leg counts if the ground leads there, as up a stair or over a hill. That is slow
    // to find out, so those are tried last.
    aloof.clear();
    const auto isLevel = [&](const Pinch& pinch) {
      if (std::abs(pinch.onBorder.z - pinch.onLeg.z) <= gap) return true;
      aloof.push_back(pinch);
      return false;
    };
    const auto leadsTo = [&](const Pinch& pinch) {
      spans.clear();
      surface_.ground().follow(route[i - 1], plan(pinch.onLeg), agent.step, spans);
      const Vec3 beside = spans.empty() ? route[i - 1] : spans.back().to;
      surface_.ground().follow(beside, plan(pinch.onBorder), agent.step, spans);
      return !spans.empty() && std::abs(spans.back().to.z - pinch.onBorder.z) <= agent.step + kSameGround;
    };
    // The ground may swell or dip between the ends of a long leg.
    const double swell = distance(route[i - 1], route[i]) / 2;
    if (const Pinch pinch = index_.narrowest(route[i - 1], route[i], best.clearance, rise + swell, isLevel);
        pinch.clearance < best.clearance) {
      best = pinch;
    }
    std::ranges::sort(aloof, {}, &Pinch::clearance);
    for (const Pinch& pinch : aloof) {
      if (pinch.clearance < best.clearance && leadsTo(pinch)) best = pinch;
    }
  }
  return best;
}

}  // namespace navbake
