#include "plugins/built_in.h"

#include <ranges>

#include "bake/core/text.h"
#include "bake/links/sturdy.h"
#include "bake/pipeline/each_walk.h"

namespace navbake {
namespace {

class Pricer {
 public:
  explicit Pricer(const Context& context) : context_(context) {}

  [[nodiscard]] double costOf(const Graph& graph, const Node& from, const Edge& edge) const {
    if (!edge.action && context_.zones.empty() && isPlain(edge.type)) return edge.length;
    return travelCost(graph, from, edge) + actionCost(edge) + obstacleCost(graph, from, edge);
  }

 private:
  [[nodiscard]] double setting(std::string_view name) const {
    const auto found = context_.settings.find(std::string(name));
    return found == context_.settings.end() ? 0 : found->second;
  }

  /// A second is worth as far as the agent runs in it.
  [[nodiscard]] double rideCost(const Edge& teleport) const {
    const auto metresIn = [&](const char* key) {
      const double seconds = parseNumber(propertyOf(teleport.action->properties, key).value_or("")).value_or(0);
      return std::clamp(seconds, 0.0, 1e5) * context_.agent.runSpeed;
    };
    return teleport.vanishes() ? metresIn("ride") : metresIn("wait") + std::max(teleport.length, metresIn("ride"));
  }

  [[nodiscard]] double travelCost(const Graph& graph, const Node& from, const Edge& edge) const {
    if (edge.type == EdgeType::kTeleport) return edge.action ? rideCost(edge) : 0;
    if (edge.type == EdgeType::kFly) return edge.length * setting("fly-factor");
    if (edge.type == EdgeType::kSwim) return edge.length * setting("swim-factor");
    if (edge.type == EdgeType::kLadder || edge.type == EdgeType::kRope) return edge.length * setting("climb-factor");
    if (!isOnFoot(edge.type) || edge.leavesSector()) return edge.length;
    double total = 0;
    double weighted = 0;
    context_.zones.forEachStretch(routeOf(graph, from, edge), context_.surface, [&](const Zone& zone, double size) {
      total += size;
      weighted += size * zone.multiplier * (zone.water == Water::kDry ? 1 : setting("wade-factor"));
    });
    return edge.length * (total > 0 ? weighted / total : 1) *
           (edge.type == EdgeType::kCrouch ? setting("crouch-factor") : 1);
  }

  [[nodiscard]] double actionCost(const Edge& edge) const {
    if (isOnFoot(edge.type)) return 0;
    const std::string_view kind = edge.action ? edge.action->kind : std::string_view();
    const double margin = edge.action ? edge.action->margin.value_or(kInfinity) : kInfinity;
    const double tightness = std::max(0.0, 1 - margin / sturdyMargin(context_.agent));
    constexpr double kRiskOfNoMargin = 4;  // times its usual added cost
    return setting(kind == kPadKind || kind == kLiftKind ? kind : nameOf(edge.type)) *
           (1 + kRiskOfNoMargin * tightness);
  }

  /// A doorway may take several edges to cross, and only the first of them pays. The leaves of a double door are paid
  /// for together.
  [[nodiscard]] double obstacleCost(const Graph& graph, const Node& from, const Edge& edge) const {
    if (!edge.action || edge.action->obstacles.empty()) return 0;
    const std::vector<Door>& doors = context_.zones.doors();
    std::vector<std::uint32_t> paid = context_.zones.doorsAt(from.position, context_.surface);
    const Box3 passed =
        edge.leavesSector() ? boxAround(from.position, from.position) : boxAround(routeOf(graph, from, edge));
    const std::vector<std::uint32_t> near = context_.zones.doorsNear(plan(passed).grown(context_.agent.radius));
    double cost = 0;
    for (const Obstacle& obstacle : edge.action->obstacles) {
      auto named = near | std::views::filter([&](std::uint32_t i) { return doors[i].prop.name() == obstacle.object; });
      if (named.empty()) continue;  // another plugin's own
      const std::uint32_t door =
          std::ranges::min(named, {}, [&](std::uint32_t i) { return distance(doors[i].centre(), from.position); });
      const auto isInLine = [&](std::uint32_t other) {
        const Vec3 apart = doors[door].centre() - doors[other].centre();
        return length(apart) < context_.agent.radius + length(doors[other].prop.bounds.size()) &&
               std::abs(dot(plan(apart), doors[other].facing)) < context_.agent.radius / 2;
      };
      if (!obstacle.open && std::ranges::none_of(paid, isInLine)) cost += setting(obstacle.movable ? "move" : "door");
      paid.push_back(door);
    }
    return cost;
  }

  const Context& context_;
};

class CostAnnotator : public Annotator {
 public:
  [[nodiscard]] PluginInfo info() const override {
    const auto action = [](const char* name, double standard, const std::string& what) {
      return Setting{name, standard, 0, 1e6, "Added cost of " + what + ", in metres of walking"};
    };
    const auto factor = [](const char* name, double standard, const std::string& what) {
      return Setting{name, standard, kLeastMultiplier, kMostMultiplier,
                     "Cost of a metre of " + what + ", in metres of walking"};
    };
    using enum EdgeType;
    return {"cost",
            "Prices each edge by its ground and its action",
            {action("jump", infoOf(kJump).cost, "a jump"), action("drop", infoOf(kDrop).cost, "a drop"),
             action("vault", infoOf(kVault).cost, "a vault"), action("ladder", infoOf(kLadder).cost, "a ladder"),
             action("rope", infoOf(kRope).cost, "a rope"), action("swim", infoOf(kSwim).cost, "a swim"),
             action("door", infoOf(kDoor).cost, "opening a door"), action("move", 8, "moving an object"),
             action("teleport", infoOf(kTeleport).cost, "a teleport"), action("lift", 5, "a lift"),
             action("pad", 1, "a jump pad"), factor("crouch-factor", infoOf(kCrouch).factor, "crouching"),
             factor("wade-factor", infoOf(kWade).factor, "wading"), factor("fly-factor", infoOf(kFly).factor, "flying"),
             factor("swim-factor", infoOf(kSwim).factor, "swimming"),
             factor("climb-factor", infoOf(kLadder).factor, "a ladder or a rope")}};
  }

  [[nodiscard]] bool runsLast() const override { return true; }

  [[nodiscard]] double reach(const Context& /*context*/) const override { return 0; }

  [[nodiscard]] double costFactorIn(const Zone& zone, const Context& context) const override {
    // A doorway's edges are typed as doors, however low it is.
    return (zone.water == Water::kDry ? 1 : context.settings.at("wade-factor")) *
           (zone.low && zone.doors.empty() ? context.settings.at("crouch-factor") : 1);
  }

  [[nodiscard]] Candidates annotate(const Context& context, const Graph& graph) const override {
    const Pricer pricer(context);
    Candidates result;
    result.edgeNotes =
        collectOverEdges<EdgeNote>(graph, [&](NodeId from, std::size_t index, const Edge& edge, auto& notes) {
          const double cost = pricer.costOf(graph, graph.nodes[from], edge);
          if (cost != edge.cost) notes.push_back({.from = from, .index = index, .cost = cost});
        });
    if (context.zones.empty()) return result;
    result.nodeNotes = parallelCollect<NodeNote>(graph.nodes.size(), [&](std::size_t i, std::vector<NodeNote>& notes) {
      const auto cell = context.surface.cellAt(graph.nodes[i].position);
      if (!cell) return;
      const Zone& zone = context.zones.of(context.surface.cells()[*cell]);
      const double wet = zone.water == Water::kDry ? 1 : context.settings.at("wade-factor");
      if (!zone.area.empty() || zone.multiplier * wet != 1) {
        notes.push_back({.node = static_cast<NodeId>(i), .area = std::pair(zone.area, zone.multiplier * wet)});
      }
    });
    return result;
  }
};

}  // namespace

std::unique_ptr<const Annotator> makeCostAnnotator() { return std::make_unique<CostAnnotator>(); }

}  // namespace navbake
