#include "bake/core/lists.h"
#include "bake/core/text.h"
#include "bake/pipeline/bake_scene.h"
#include "bake/pipeline/stores/memory_store.h"
#include "bake/tools/explain/breaks.h"
#include "bake/tools/explain/explain_tactics.h"
#include "bake/tools/verify/named_places.h"

namespace navbake {
namespace {

Explanation tellOfRoute(const Path& path, const std::string& ends, const Frame& frame) {
  Explanation result{
      true, "There is a route" + ends + ", " + formatNumber(path.length / frame.unitsPerMetre, 2) + " m long."};
  for (const auto& [edge, first, last] : path.steps) {
    const std::string object = edge->action ? edge->action->object : "";
    std::string text = "At " + formatPoint(path.points[first], 2);
    text.append(" it takes a ").append(nameOf(edge->type)).append(" edge");
    if (!object.empty()) text.append(", by ") += inQuotes(object);
    result.reasons.push_back({std::string(nameOf(edge->type)), text + ".", path.points[first], object});
  }
  return result;
}

Scene withoutStarts(Scene scene) {
  for (Sector& sector : scene.sectors) {
    for (Marker& marker : sector.markers) {
      if (marker.tag == Tag::kStart) marker.tag = Tag::kNone;
    }
  }
  return scene;
}

/// Turns clauses about points of the working frame into sentences.
std::vector<Reason> inWords(std::vector<Reason> reasons, const Frame& frame, const std::string& change = "") {
  for (Reason& reason : reasons) {
    reason.change = change;
    if (!reason.at) continue;
    reason.at = frame.toFile(*reason.at);
    reason.text = "At " + formatPoint(*reason.at, 2) + " " + reason.text + ".";
  }
  return reasons;
}

/// Explains a missing route on the polygons of all the ground, whether or not a start reaches it.
class RouteInquest {
 public:
  /// Each change also needs `otherFlags` to give a route in the user's own bake. `isHurried` saves a whole bake.
  RouteInquest(const Inquiry& open, const NavGraph& graph, std::string otherFlags, bool isHurried)
      : otherFlags_(std::move(otherFlags)), isHurried_(isHurried), open_(open), graph_(graph) {}

  std::vector<Reason> reasons(Vec3 from, Vec3 to) {
    Breaks first;
    Breaks last;
    std::vector<Breaks> others;
    const auto start = footingOf(from, true, first);
    const auto goal = start ? footingOf(to, false, last) : std::nullopt;
    if (!start || !goal) return std::move(groundless_);
    const BrokenGraph broken(graph_, start->from, goal->from, {start->way[0], goal->way[0]});
    if (!broken.isReached(goal->from)) {
      const std::vector<Traverse> traverses = finder_.straightTraverses(broken);

      auto breaks = finder_.find(broken, traverses, 3 * kSeverityOfAWall);
      if (!breaks || isFarFetched(*breaks)) {
        const std::vector<Traverse> winding = windingTraverses(broken, start->way[0], goal->way[0]);
        if (auto milder = finder_.find(broken, winding, breaks ? breaks->severity : kInfinity)) {
          breaks = std::move(milder);
        }
      }
      if (!breaks) return inWords(finder_.nearestMiss(broken, traverses), frame_);
      if (first.reasons.empty() && last.reasons.empty()) others = finder_.otherBlockers(broken, traverses, *breaks);
      first.add(*breaks, open_.settings.agent);
    }
    first.add(last, open_.settings.agent);
    others.insert(others.begin(), first);
    std::vector<Reason> all;
    for (Breaks& one : others) {
      one.change.otherFlags = otherFlags_;
      append(all, inWords(one.reasons, frame_, one.change.text()));
    }
    return all;
  }

 private:
  /// The node that an end stands on, and the point there. If it has none, the nearest, with what lies between in
  /// `breaks`.
  std::optional<Traverse> footingOf(Vec3 end, bool leaves, Breaks& breaks) {
    if (const auto place = graph_.locate({end, {}})) {
      const NodeId node = graph_.closestNode(*place).value_or(0);
      return Traverse{node, node, {frame_.toWorking(place->position)}};
    }
    const Standing standing = standingAt(open_, end);
    auto nearest = standing.ground ? traverseTo(graph_, *standing.ground) : std::nullopt;
    if (nearest) {
      Traverse traverse = *nearest;
      if (leaves) std::ranges::reverse(traverse.way);
      if (auto own = finder_.mend(traverse)) {
        breaks = std::move(*own);
        return nearest;
      }
    }
    groundless_ = {standing.reason.value_or(Reason{"cramped", "The ground there is too small to keep.", end})};
    groundless_[0].text =
        std::string(leaves ? "The start" : "The goal") + " is no place to stand. " + groundless_[0].text;
    return std::nullopt;
  }

  /// A hole in a wall, or a leap far past the limit, may only be the way round a stair or a passage that is at fault.
  [[nodiscard]] bool isFarFetched(const Breaks& breaks) const {
    const bool leaps = std::ranges::count(breaks.reasons, "rise", &Reason::cause) > 0;
    return breaks.severity >= kSeverityOfAWall || (!isHurried_ && breaks.severity >= (leaps ? 1.4 : 2.5));
  }

  /// A straight line misses a passage that bends. The route of a small and nimble agent does not.
  [[nodiscard]] std::vector<Traverse> windingTraverses(const BrokenGraph& broken, Vec3 from, Vec3 to) const {
    BakeSettings settings = withoutTactics(open_.settings, open_.registry);
    AgentProfile& agent = settings.agent;
    agent.gap = agent.widestGap();
    agent.radius *= 0.45;
    agent.height = std::min(agent.height, std::max(0.6 * agent.height, 2 * agent.step));
    agent.step = std::max(agent.step, 0.65 * agent.height);
    agent.slope = std::max(agent.slope, 70.0);
    agent.crouches = false;
    settings.links = false;
    settings.starts = {frame_.toFile(from)};
    const auto graph = tryNavGraph(open_.scene, settings, open_.registry);
    if (!graph) return {};
    Planner planner(*graph);
    planner.find({{frame_.toFile(from), {}}, {frame_.toFile(to), {}}});
    return broken.traversesOf(planner.path().points);
  }

  std::string otherFlags_;
  bool isHurried_;
  const Inquiry& open_;
  const NavGraph& graph_;
  const Frame& frame_ = open_.scene.frame;
  BreakFinder finder_{open_};
  std::vector<Reason> groundless_;
};

}  // namespace

Explanation explainRoute(const Inquiry& inquiry, Vec3 from, Vec3 to) {
  const std::string ends = " from " + formatPoint(from) + " to " + formatPoint(to);
  const std::string& method = inquiry.settings.methods[0];
  const bool isOpen = method == "polygon" && startsOf(inquiry.scene, inquiry.settings).empty();
  MemoryStore tiles;
  auto graph = tryNavGraph(inquiry.scene, inquiry.settings, inquiry.registry, isOpen ? nullptr : &tiles);
  const bool isBaked = graph.has_value();
  std::string otherFlags = method == "waypoints" ? "--method polygon" : "";
  if (graph && !startsOf(inquiry.scene, inquiry.settings).empty() && !graph->locate({from, {}})) {
    otherFlags.append(otherFlags.empty() ? "" : " ").append("--start=") += formatPoint(from);
  }
  const auto routeOn = [&](const NavGraph& own) {
    Planner planner(own);
    const bool found = planner.find({{from, {}}, {to, {}}}) == PathStatus::kFound;
    return found ? std::optional(tellOfRoute(planner.path(), ends, own.frame())) : std::nullopt;
  };
  const auto withTactics = [&](Explanation result) {
    const auto start = graph ? graph->locate({from, {}}) : std::nullopt;
    const auto goal = graph ? graph->locate({to, {}}) : std::nullopt;
    if (start && goal) append(result.reasons, tacticsBetween(inquiry, start->position, goal->position, start->sector));
    return result;
  };
  if (auto result = graph ? routeOn(*graph) : std::nullopt) return withTactics(std::move(*result));

  Explanation result{false, "There is no route" + ends + "."};
  const Scene scene = withoutStarts(inquiry.scene);
  BakeSettings settings = withoutTactics(inquiry.settings, inquiry.registry);
  settings.starts.clear();
  settings.methods = {"polygon"};
  const Inquiry open{scene, settings, inquiry.registry};
  if (!isOpen) graph = tryNavGraph(scene, settings, inquiry.registry, &tiles);
  if (Reporter silent; graph && !isBaked) {
    bakeScene(inquiry.scene, inquiry.settings, inquiry.registry, silent,
              &tiles);  // for its error, which is not of the ground
  }
  if (!graph) {
    result.reasons = {standingAt(open, from).reason.value_or(Reason{"cramped", "There is nowhere to stand."})};
  } else if (isOpen || !routeOn(*graph)) {
    result.reasons = RouteInquest(open, *graph, otherFlags, !isOpen && graph->nodeCount() > 500).reasons(from, to);
  } else if (method == "waypoints") {
    result.reasons = {
        {"method", "The ground has a route, but the waypoints do not follow it.", {}, {}, "--method polygon"}};
  } else {
    result.reasons = {{.cause = "pruned",
                       .text = "The ground has a route, but no start reaches it, so it is left out.",
                       .change = "--start=" + formatPoint(from)}};
  }
  return withTactics(std::move(result));
}

}  // namespace navbake
