#include "bake/links/brinks.h"

#include <bit>

#include "bake/core/parallel.h"
#include "bake/surface/body.h"
#include "bake/surface/outline.h"
#include "bake/surface/walk.h"

namespace navbake {
namespace {

/// Link ends keep this far inside the surface, so that rounding leaves them on it, in metres.
constexpr double kInset = 0.002;

struct Sample {
  CellId cell = 0;
  Vec2 at;
  Vec2 outward;
  double halfLength = 0;
  double rank = 0;  // the length of edge that it would have to itself, were only those before it taken
  std::uint32_t loop = 0;
};

class Sampler {
 public:
  Sampler(const Outline& outline, double spacing) : limits_(outline.limits), spacing_(spacing), done_(limits_.size()) {}

  /// In order along each loop.
  std::vector<Sample> run() && {
    for (; loop_ < limits_.size(); ++loop_) {
      // Short limits share a sample, as long as they face much the same way.
      std::optional<Sample> last;
      for (std::uint32_t i = loop_; i != kNoLimit && !done_[i]; i = limits_[i].next) {
        done_[i] = true;
        const Limit& limit = limits_[i];
        const Vec2 middle = mix(limit.from, limit.to, 0.5);
        const bool shared = last && distance(limit.from, limit.to) < spacing_ / 4 &&
                            distance(last->at, middle) < spacing_ / 2 && dot(last->outward, -limit.inward()) > 0.85;
        if (!shared) last = addAlong(limit);
        addCornerAfter(limit);
      }
    }
    return std::move(samples_);
  }

 private:
  Sample addAlong(const Limit& limit) {
    const double size = distance(limit.from, limit.to);
    const auto count = static_cast<unsigned>(std::ceil(size / spacing_)) | 1U;  // odd, so that one is in the middle
    for (unsigned k = 0; k < count; ++k) {
      const unsigned offCentre = k > count / 2 ? k - count / 2 : count / 2 - k;
      const double rank = offCentre == 0 ? size : size / count * (1U << std::countr_zero(offCentre));
      samples_.push_back(
          {limit.cell, mix(limit.from, limit.to, (k + 0.5) / count), -limit.inward(), size / count / 2, rank, loop_});
    }
    return samples_.back();
  }

  void addCornerAfter(const Limit& limit) {
    if (limit.next == kNoLimit) return;
    const Vec2 next = limits_[limit.next].inward();
    if (cross(limit.inward(), next) > 0 && dot(limit.inward(), next) < 0.5) {
      samples_.push_back({limit.cell, limit.to, -normalized(limit.inward() + next), 0, 0, loop_});
    }
  }

  const std::vector<Limit>& limits_;
  double spacing_;
  std::vector<bool> done_;
  std::uint32_t loop_ = 0;  // the first limit of the one in hand
  std::vector<Sample> samples_;
};

/// How far from the edge of the surface a wall or a lip can be: at a corner, and where the outline is simplified.
double furthestBorder(const AgentProfile& agent) { return 1.8 * agent.radius + 0.01; }

struct SampledBrink {
  Brink brink;
  const Sample* sample = nullptr;
};

/// Of brinks that are in order along their loops.
void markMinor(std::span<SampledBrink> brinks, double spacing) {
  constexpr double kNear = 3.5;    // spacings from a major one
  constexpr double kAlike = 0.7;   // the cosine of the angle between the two
  constexpr double kLongEdge = 6;  // spacings; the middle of one is always major, since its links look natural
  const SampledBrink* major = nullptr;
  for (SampledBrink& each : brinks) {
    auto& [brink, sample] = each;
    brink.minor = major != nullptr && major->sample->loop == sample->loop && sample->rank < kLongEdge * spacing &&
                  distance(major->sample->at, sample->at) < kNear * spacing &&
                  dot(major->brink.outward, brink.outward) > kAlike &&
                  major->brink.lip.has_value() == brink.lip.has_value();
    if (!brink.minor) major = &each;
  }
}

}  // namespace

std::optional<Vec3> lipBeyond(const Spot& spot, Vec2 outward, const Arena& arena) {
  const AgentProfile& agent = arena.agent;
  const Vec2 furthest = plan(spot.position) + outward * (furthestBorder(agent) + 0.1);
  std::vector<GroundSpan> spans;
  if (arena.surface.ground().follow(spot.position, furthest, agent.step, spans)) return spot.position;
  while (!spans.empty() && spans.back().piece->footing != Footing::kWalkable) spans.pop_back();
  if (spans.empty()) return spot.position;
  const Vec3 lip = spans.back().to - normalized(spans.back().to - spans.back().from) *
                                         std::min(kInset, distance(spans.back().to, spans.back().from));
  return arena.collision.overlaps(Body::of(agent).lessGive().at(lip)) ? std::nullopt : std::optional(lip);
}

std::vector<Brink> brinksIn(const Box2& area, std::span<const CellId> cells, const Arena& arena, double spacing) {
  const AgentProfile& agent = arena.agent;
  const Outline outline = outlineOf(arena.surface, cells);
  const std::vector<Sample> samples = Sampler(outline, spacing).run();
  const double waist = mix(agent.step, agent.height, 0.3);
  const double overAnything =
      std::max({agent.jumpHeight, agent.vaultHeight, agent.mantleHeight, waist}) + agent.radius / 4;
  auto found = parallelCollect<SampledBrink>(samples.size(), [&](std::size_t i, std::vector<SampledBrink>& out) {
    const Sample& sample = samples[i];
    const Cell& cell = arena.surface.cells()[sample.cell];
    if (!area.contains(sample.at)) return;
    const Vec3 rough = cell.lift(sample.at);
    Blockers recent;
    const auto isWalledAt = [&](double height) {
      return arena.collision.surelyBlocks(raised(rough, height),
                                          rough + atHeight(sample.outward * furthestBorder(agent), height), &recent);
    };
    if (!arena.zones.of(cell).takesLinks() || (isWalledAt(overAnything + agent.step) && isWalledAt(waist))) return;
    const Spot spot = arena.surface.spotIn(sample.cell, nearestWithin(cell, sample.at, kInset));
    if (!area.contains(plan(spot.position))) return;
    out.push_back({{spot, sample.outward, sample.halfLength, lipBeyond(spot, sample.outward, arena)}, &sample});
  });
  markMinor(found, spacing);
  std::ranges::stable_sort(found, std::greater(), [](const SampledBrink& each) { return each.sample->rank; });
  return listOf(found, &SampledBrink::brink);
}

std::optional<Spot> stepBack(const Spot& spot, Vec2 by, const Arena& arena) {
  const auto back = arena.surface.walkTo(spot, plan(spot.position) + by);
  return back && arena.zones.of(arena.surface.cells()[back->cell]).takesLinks() ? back : std::nullopt;
}

std::vector<Crossing> crossingsAlong(Vec2 origin, Vec2 direction, double reach, Interval heights,
                                     const Surface& surface) {
  const Vec2 end = origin + direction * reach;
  const double step = surface.agent().step;  // a cell may be this far from its ground
  std::vector<Crossing> crossings;
  surface.cellTree().forEachAlong(
      column(boxAround(origin, end), heights.lo - step, heights.hi + step), origin, end, 0, [&](CellId cell) {
        const Interval span = spanInside(surface.cells()[cell].corners, origin, end, -kInset);
        if (!span.empty()) crossings.push_back({cell, {span.lo * reach, span.hi * reach}});
      });
  std::ranges::sort(crossings, {},
                    [](const Crossing& crossing) { return std::pair(crossing.along.lo, crossing.cell); });
  return crossings;
}

}  // namespace navbake
