#include "plugins/annotators/ground_type.h"

#include "bake/pipeline/each_walk.h"
#include "bake/surface/body.h"

namespace navbake {
namespace {

/// An edge is a slope when this much of it is inclined, in metres, or half of it if that is less.
constexpr double kLeastSlopeLength = 0.5;

/// A change of level between two stretches of walkable ground.
struct Riser {
  Vec3 before;
  Vec3 after;

  [[nodiscard]] double rise() const { return after.z - before.z; }
};

class GroundReader {
 public:
  explicit GroundReader(const Context& context)
      : ground_(context.surface.ground()),
        step_(context.agent.step),
        leastGradient_(std::tan(radians(context.settings.at("min-slope")))),
        leastRise_(context.settings.at("min-riser")),
        deepestTread_(context.settings.at("max-tread")) {}

  [[nodiscard]] EdgeType typeOf(std::span<const Vec3> route) const {
    const std::vector<GroundSpan> spans = ground_.under(route, step_);
    for (const Riser& riser : risersOf(spans)) {
      if (isInFlight(riser)) return EdgeType::kStairs;
    }
    double total = 0;
    double inclined = 0;
    for (const auto& [from, to, piece] : spans) {
      const double size = distance(from, to);
      total += size;
      if (piece->footing == Footing::kWalkable && length(piece->plane.gradient) >= leastGradient_) inclined += size;
    }
    return inclined > std::min(kLeastSlopeLength, total / 2) ? EdgeType::kSlope : EdgeType::kWalk;
  }

 private:
  [[nodiscard]] std::vector<Riser> risersOf(const std::vector<GroundSpan>& spans) const {
    std::vector<Riser> risers;
    const GroundSpan* last = nullptr;
    for (const GroundSpan& span : spans) {
      if (span.piece->footing != Footing::kWalkable) continue;
      if (last != nullptr && std::abs(span.from.z - last->to.z) >= leastRise_) risers.push_back({last->to, span.from});
      last = &span;
    }
    return risers;
  }

  /// Whether a tread from this riser there is another that goes the same way. It looks all round, since an edge may
  /// cross one step of a flight at a slant. A lone kerb, or a sill that is stepped over, is no flight.
  [[nodiscard]] bool isInFlight(const Riser& riser) const {
    constexpr int kHeadings = 8;
    std::vector<GroundSpan> spans;
    for (int k = 0; k < kHeadings; ++k) {
      const double angle = radians(360.0 * k / kHeadings + 5);
      const Vec2 reach = Vec2{std::cos(angle), std::sin(angle)} * deepestTread_;
      const Vec2 middle = plan(mix(riser.before, riser.after, 0.5));
      for (const auto& [start, sign] : {std::pair(riser.after, riser.rise()), std::pair(riser.before, -riser.rise())}) {
        spans.clear();
        ground_.follow(start, middle + reach, step_, spans);
        for (const Riser& other : risersOf(spans)) {
          const bool beyond = (other.after.z - start.z) * sign >= leastRise_ * std::abs(sign);
          if (other.rise() * sign > 0 && beyond) return true;
        }
      }
    }
    return false;
  }

  const Ground& ground_;
  double step_;
  double leastGradient_;
  double leastRise_;
  double deepestTread_;
};

class GroundTypeAnnotator : public Annotator {
 public:
  [[nodiscard]] PluginInfo info() const override {
    return {"ground",
            "Labels edges walk, stairs or slope by the ground along them",
            {{"min-slope", 10, 0.1, 90, "Least incline that counts as a slope, in degrees"},
             {"min-riser", 0.05, 0.005, 10, "Least change of level that counts as a stair, in metres"},
             {"max-tread", 1, 0.05, 10, "Greatest distance between two risers of one flight, in metres"}}};
  }

  [[nodiscard]] double reach(const Context& context) const override { return context.settings.at("max-tread"); }

  [[nodiscard]] Candidates annotate(const Context& context, const Graph& graph) const override {
    const GroundReader reader(context);
    return {.labels = collectOverWalks<EdgeLabel>(graph, [&](const Walk& walk, std::vector<EdgeLabel>& labels) {
              if (walk.edge.type != EdgeType::kWalk) return;
              if (const EdgeType type = reader.typeOf(walk.route); type != EdgeType::kWalk) {
                walk.addBothWays({.type = type}, labels);
              }
            })};
  }
};

}  // namespace

std::unique_ptr<const Annotator> makeGroundTypeAnnotator() { return std::make_unique<GroundTypeAnnotator>(); }

}  // namespace navbake
