// So that sizes are not needlessly small, each route between polygons or domains is bent away from walls, until it has
// enough room or as much as its ends have.
#include "bake/pipeline/each_walk.h"
#include "plugins/annotators/size/clearance.h"
#include "plugins/built_in.h"

namespace navbake {
namespace {

constexpr int kMostBends = 4;

/// Bends one route away from the walls that pinch it, within the polygons or domains of its two nodes.
class Widener {
 public:
  Widener(const Context& context, const Clearance& clearance, const Node& from, const Node& to, double cap)
      : surface_(context.surface), clearance_(clearance), from_(from), to_(to), cap_(cap) {}

  /// Nothing if no other route is wider.
  [[nodiscard]] std::optional<std::vector<Vec3>> widen(std::vector<Vec3> route) const {
    // No route is wider than its ends.
    const double widest = clearance_.at(route.back(), clearance_.at(route.front(), cap_).clearance).clearance;
    Pinch pinch = clearance_.along(route, widest);
    double best = pinch.clearance;
    std::optional<std::vector<Vec3>> result;
    for (int bend = 0; bend < kMostBends && pinch.clearance < widest - leastGain_ && bendAt(pinch, widest, route);
         ++bend) {
      pinch = clearance_.along(route, widest);
      if (pinch.clearance < best + leastGain_) continue;
      best = pinch.clearance;
      result.emplace(route.begin() + 1, route.end() - 1);
    }
    return result;
  }

 private:
  [[nodiscard]] bool isOwnGround(Vec2 p) const {
    return encloses(from_.polygon.empty() ? from_.domain : from_.polygon, p) ||
           encloses(to_.polygon.empty() ? to_.domain : to_.polygon, p);
  }

  /// The point straight out from a pinch that is as far from its wall as from any other, or `widest` from it.
  [[nodiscard]] Vec2 roomiestBeside(const Pinch& pinch, double widest) const {
    const Vec2 away = normalized(plan(pinch.onLeg - pinch.onBorder));
    Interval out{pinch.clearance, widest};
    for (double tried = widest; out.size() > leastGain_ / 4; tried = out.middle()) {
      const Vec2 p = plan(pinch.onBorder) + away * tried;
      (isOwnGround(p) && clearance_.at(atHeight(p, pinch.onLeg.z), tried).clearance > tried - 1e-6 ? out.lo : out.hi) =
          tried;
    }
    return plan(pinch.onBorder) + away * out.lo;
  }

  bool bendAt(const Pinch& pinch, double widest, std::vector<Vec3>& route) const {
    const Vec2 roomiest = roomiestBeside(pinch, widest);
    if (distance(roomiest, plan(pinch.onLeg)) < leastGain_ / 2) return false;
    const auto offLeg = [&](std::size_t i) {
      return distance(pinch.onLeg, nearestOnSegment(pinch.onLeg, route[i - 1], route[i]));
    };
    std::size_t after = 1;
    for (std::size_t i = 2; i < route.size(); ++i) after = offLeg(i) < offLeg(after) ? i : after;
    // A via that is near the pinch gives way to the new one.
    std::size_t before = after - 1;
    if (before > 0 && distance(route[before], pinch.onLeg) < pinch.clearance / 2) --before;
    if (after + 1 < route.size() && distance(route[after], pinch.onLeg) < pinch.clearance / 2) ++after;
    const auto start = surface_.locate(route[before]);
    const auto end = surface_.locate(route[after]);
    const auto via = start ? surface_.walkTo(*start, roomiest) : std::nullopt;
    if (!via || !end || !surface_.walksStraight(*via, *end)) return false;
    const auto at = [&](std::size_t i) { return route.begin() + static_cast<std::ptrdiff_t>(i); };
    route.insert(route.erase(at(before + 1), at(after)), via->position);
    return true;
  }

  const Surface& surface_;
  const Clearance& clearance_;
  const Node& from_;
  const Node& to_;
  double cap_;
  double leastGain_ = surface_.agent().radius / 20;
};

class WideningAnnotator : public Annotator {
 public:
  [[nodiscard]] PluginInfo info() const override {
    return {"widen",
            "Leads the edges between polygons or domains along the widest line",
            {{"max", 2, 0, 100, "Clearance that is wide enough, in metres; 0 leaves routes as they are"}}};
  }

  [[nodiscard]] double reach(const Context& context) const override { return 2 * context.settings.at("max"); }

  [[nodiscard]] Candidates annotate(const Context& context, const Graph& graph) const override {
    const auto ownsGround = [](const Node& node) { return !node.polygon.empty() || !node.domain.empty(); };
    const double cap = context.settings.at("max");
    if (cap <= context.agent.radius || std::ranges::none_of(graph.nodes, ownsGround)) return {};
    const Clearance clearance(context);
    return {.edgeNotes = collectOverWalks<EdgeNote>(graph, [&](const Walk& walk, std::vector<EdgeNote>& notes) {
              const Node& from = graph.nodes[walk.from];
              const Node& to = graph.nodes[walk.edge.to];
              if (!ownsGround(from) || !ownsGround(to)) return;
              if (auto vias = Widener(context, clearance, from, to, cap).widen(walk.route)) {
                walk.addBothWays({.vias = std::move(vias)}, notes);
              }
            })};
  }
};

}  // namespace

std::unique_ptr<const Annotator> makeWideningAnnotator() { return std::make_unique<WideningAnnotator>(); }

}  // namespace navbake
