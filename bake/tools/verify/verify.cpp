#include "bake/tools/verify/verify.h"

#include <set>

#include "bake/core/parallel.h"
#include "bake/core/ring.h"
#include "bake/core/text.h"
#include "bake/tools/verify/tactics_replay.h"

namespace navbake {
namespace {

/// A node's feet are within this of the ground, in metres.
constexpr double kOnGround = 0.06;

/// Whether two of its polygons share a corner, or an automatic method has put two nodes in one cell.
bool hasNeighbours(const Graph& graph) {
  std::set<std::array<double, 3>> corners;
  for (const Node& node : graph.nodes) {
    if (std::ranges::any_of(node.polygon, [&](Vec3 p) { return !corners.insert({p.x, p.y, p.z}).second; })) return true;
  }
  return graph.nodes.size() > graph.surface.size() && !graph.surface.empty() &&
         routingOf(graph) != Routing::kAlongEdges;
}

class SectionReplay {
 public:
  SectionReplay(const Graph& graph, const std::map<std::string, const Graph*>& sections, const Frame& frame,
                const Replay& replay, const SolidSector& solid)
      : graph_(graph),
        sections_(sections),
        frame_(frame),
        replay_(replay),
        tactics_(solid, replay, graph),
        hasTriggers_(solid.hasTriggers()) {}

  void checkNode(NodeId id, std::vector<Finding>& findings) const {
    const Node& node = graph_.nodes[id];
    const std::string name = "node " + std::to_string(id);
    if (const auto mishap = node.inAir ? replay_.hover(node.position) : replay_.stand(node.position, kOnGround)) {
      findings.push_back(findingOf(Finding::Kind::kNode, name, *mishap, id));
    } else if (const auto stray = roamWithin(node.polygon, node.position)) {
      findings.push_back(findingOf(Finding::Kind::kGround, "the polygon of " + name, *stray, id));
    }
    if (const auto mishap = tactics_.checkSight(id)) {
      findings.push_back(findingOf(Finding::Kind::kSight, name, *mishap, id));
    }
    for (const Edge& edge : node.edges) {
      const auto mishap = mishapOn(id, edge);
      if (!mishap) continue;
      std::string subject = "the ";
      subject.append(nameOf(edge.type)).append(" edge from ").append(name).append(" to ") += std::to_string(edge.to);
      if (edge.leavesSector()) subject.append(" of ") += inQuotes(edge.sector);
      findings.push_back(findingOf(Finding::Kind::kEdge, subject, *mishap, id));
    }
  }

  void checkCell(std::size_t id, std::vector<Finding>& findings) const {
    const std::vector<Vec3>& corners = graph_.surface[id].corners;
    const Vec2 middle = plan(meanCorner(corners));
    if (const auto stray = roamWithin(corners, atHeight(middle, fanHeight(corners, middle)))) {
      findings.push_back(
          findingOf(Finding::Kind::kGround, "cell " + std::to_string(id) + " of the surface", *stray, kNoNode));
    }
  }

  void checkCover(std::size_t number, std::vector<Finding>& findings) const {
    if (const auto mishap = tactics_.checkCover(graph_.cover[number])) {
      findings.push_back(findingOf(Finding::Kind::kCover, "cover " + std::to_string(number), *mishap, kNoNode));
    }
  }

 private:
  /// Any-angle paths rely on all of a polygon, and run along its sides.
  [[nodiscard]] std::optional<Mishap> roamWithin(const std::vector<Vec3>& corners, Vec3 middle) const {
    for (std::size_t i = 0; i < corners.size(); ++i) {
      if (auto mishap = replay_.roam(middle, corners[i])) return mishap;
      if (auto mishap = replay_.roam(corners[i], corners[nextIndex(i, corners.size())])) return mishap;
    }
    return std::nullopt;
  }

  /// A walk is the same both ways, unless it leads out of a trigger.
  [[nodiscard]] bool retracesEarlierWalk(NodeId from, const Edge& edge) const {
    if (hasTriggers_ || !isOnFoot(edge.type) || edge.to >= from) return false;
    const auto back = reverseOf(graph_, from, edge);
    return back && graph_.nodes[edge.to].edges[*back].size >= edge.size;
  }

  [[nodiscard]] std::optional<Mishap> mishapOn(NodeId from, const Edge& edge) const {
    std::vector<Vec3> route = edge.vias;
    route.insert(route.begin(), graph_.nodes[from].position);
    const Vec3 end = (edge.leavesSector() ? *sections_.at(edge.sector) : graph_).nodes[edge.to].position;
    const Action action = edge.action ? *edge.action : Action{};
    route.push_back(action.warp ? action.warp->inverse()(end) : end);
    if (edge.type == EdgeType::kGrenade) {
      if (auto mishap = tactics_.checkThrow(edge, route)) return mishap;
    } else if (!retracesEarlierWalk(from, edge)) {
      if (auto mishap = replay_.follow(edge, route)) return mishap;
    }
    const double measured = lengthOf(travelledBy(edge, route, {0, 0, -graph_.agent.gravity}));
    if (std::abs(measured - edge.length) <= 0.01 + 0.001 * measured) return std::nullopt;
    return Mishap{
        "its length is " + formatNumber(edge.length) + " m, but its route is " + formatNumber(measured) + " m",
        route[0]};
  }

  [[nodiscard]] Finding findingOf(Finding::Kind kind, const std::string& subject, const Mishap& mishap,
                                  NodeId node) const {
    const Vec3 at = frame_.toFile(mishap.at);
    return {kind, subject + ": at " + formatPoint(at) + " " + mishap.cause, graph_.sector, at, node};
  }

  const Graph& graph_;
  const std::map<std::string, const Graph*>& sections_;
  const Frame& frame_;
  const Replay& replay_;
  TacticsReplay tactics_;
  bool hasTriggers_;
};

}  // namespace

std::string_view nameOf(Finding::Kind kind) {
  return std::array{"stale", "node", "ground", "edge", "route", "cover", "sight"}.at(static_cast<std::size_t>(kind));
}

std::vector<Finding> replayGraphs(std::span<const Graph> sectors, const Solids& solids) {
  std::deque<Graph> working;
  std::map<std::string, const Graph*> sections;
  for (const Graph& graph : sectors) sections[graph.sector] = &working.emplace_back(inFrame(graph, kWorkingFrame));
  std::vector<Finding> findings;
  for (const Graph& graph : working) {
    const auto number = solids.numberOf(graph.sector);
    if (!number) {
      findings.push_back({Finding::Kind::kStale, "the level has no sector " + inQuotes(graph.sector), graph.sector});
      continue;
    }
    if (const double baked = parseNumber(propertyOf(graph.inputs, "edges").value_or("")).value_or(0);
        static_cast<double>(edgeCount(graph)) < baked) {
      findings.push_back(
          {Finding::Kind::kEdge,
           "it was baked with " + formatNumber(baked) + " edges, and has only " + std::to_string(edgeCount(graph)),
           graph.sector});
    } else if (edgeCount(graph) == 0 && hasNeighbours(graph)) {
      findings.push_back({Finding::Kind::kEdge, "it has no edges, though its ground is joined", graph.sector});
    }
    const Replay replay(solids, *number, graph.agent, graph.inputs.contains("tables"));
    const SectionReplay section(graph, sections, sectors[0].frame, replay, solids[*number]);
    append(findings, parallelCollect<Finding>(graph.nodes.size(), [&](std::size_t id, std::vector<Finding>& found) {
             section.checkNode(static_cast<NodeId>(id), found);
           }));
    append(findings, parallelCollect<Finding>(graph.surface.size(), [&](std::size_t id, std::vector<Finding>& found) {
             section.checkCell(id, found);
           }));
    append(findings, parallelCollect<Finding>(graph.cover.size(), [&](std::size_t id, std::vector<Finding>& found) {
             section.checkCover(id, found);
           }));
  }
  return findings;
}

}  // namespace navbake
