#include "bake/model/graph_faults.h"

#include <map>
#include <utility>

#include "bake/core/ring.h"
#include "bake/core/text.h"

namespace navbake {
namespace {

using Fault = std::optional<std::string>;
using NodeCounts = std::map<std::string, std::size_t>;

constexpr double kLargestNumber = 1e15;

bool isAmount(double value) { return value >= 0 && value <= kLargestNumber; }

Fault faultInRing(const std::vector<Vec3>& corners, const Frame& frame) {
  if (corners.size() < 3) return "it has fewer than three corners";
  if (!std::ranges::all_of(corners, isInRange)) return "a corner is not a finite point";
  std::vector<Vec3> ring(corners.size());
  std::ranges::transform(corners, ring.begin(), [&](Vec3 corner) { return frame.toWorking(corner); });
  if (signedArea(ring) < 0) std::ranges::reverse(ring);
  constexpr double kDent = 0.002;  // metres: far more than rounding makes
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Vec2 before = plan(ring[previousIndex(i, ring.size())]);
    const Vec2 chord = plan(ring[nextIndex(i, ring.size())]) - before;
    if (cross(chord, plan(ring[i]) - before) > kDent * length(chord) + kDent * kDent) {
      return "it is not convex at " + formatPoint(frame.toFile(ring[i]));
    }
  }
  return std::nullopt;
}

Fault faultInGround(EdgeType ground, double multiplier) {
  if (!isOnFoot(ground)) return "its ground is not crossed on foot";
  return isAmount(multiplier) ? Fault() : "its multiplier is negative or not finite";
}

Fault faultInNode(const Node& node, const Graph& graph, const NodeCounts& counts) {
  if (!isInRange(node.position)) return "its position is not a finite point";
  if (auto fault = faultInGround(node.ground, node.multiplier)) return fault;
  if (!isAmount(node.size.value_or(0))) return "its size is negative or not finite";
  if (!std::ranges::all_of(node.domain, isInRange)) return "a corner of its domain is not a finite point";
  if (const Fault fault = node.polygon.empty() ? Fault() : faultInRing(node.polygon, graph.frame)) {
    return "its polygon: " + *fault;
  }
  if (!isAmount(node.exposure.value_or(0))) return "its exposure is negative or not finite";
  std::uint64_t seenUpTo = 0;
  for (const auto [first, count] : node.sees) {
    if (first < std::exchange(seenUpTo, std::uint64_t{first} + count) || seenUpTo > graph.nodes.size()) {
      return "the nodes that it sees are out of order, or not there";
    }
  }
  for (const Edge& edge : node.edges) {
    const auto target = [&] {
      return "node " + std::to_string(edge.to) + (edge.leavesSector() ? " of " + inQuotes(edge.sector) : "");
    };
    const auto count = edge.leavesSector() ? counts.find(edge.sector) : counts.end();
    const bool astray = !counts.empty() && (count == counts.end() || edge.to >= count->second);
    if (edge.leavesSector() ? astray : edge.to >= graph.nodes.size()) {
      return "an edge leads to " + target() + ", which is not there";
    }
    if (const Fault fault = faultIn(edge)) return "the edge to " + target() + ": " + *fault;
  }
  return std::nullopt;
}

Fault faultInCell(const SurfaceCell& cell, const Graph& graph) {
  if (auto fault = faultInGround(cell.ground, cell.multiplier)) return fault;
  if (std::ranges::any_of(cell.joins, [&](std::uint32_t other) { return other >= graph.surface.size(); })) {
    return "it joins a cell that is not there";
  }
  return faultInRing(cell.corners, graph.frame);
}

Fault faultInSector(const Graph& graph, const NodeCounts& counts) {
  if (graph.frame.up > UpAxis::kMinusZ || !isAmount(graph.frame.unitsPerMetre - 1e-6)) {
    return "its axes or units are impossible";
  }
  for (const AgentField& field : agentFields()) {
    if (field.isSet(graph.agent) && !isAmount(graph.agent.*field.member)) {
      return "its " + std::string(field.name) + " is negative or not finite";
    }
  }
  for (std::size_t id = 0; id < graph.nodes.size(); ++id) {
    if (const Fault fault = faultInNode(graph.nodes[id], graph, counts)) {
      return "node " + std::to_string(id).append(": ").append(*fault);
    }
  }
  for (std::size_t id = 0; id < graph.surface.size(); ++id) {
    if (const Fault fault = faultInCell(graph.surface[id], graph)) {
      return "cell " + std::to_string(id).append(" of the surface: ").append(*fault);
    }
  }
  for (const Cover& cover : graph.cover) {
    const std::array points{cover.position, cover.facing, cover.lookLeft.value_or(Vec3{}),
                            cover.lookRight.value_or(Vec3{})};
    if (!std::ranges::all_of(points, isInRange) || !isAmount(cover.left) || !isAmount(cover.right)) {
      return "a point of cover is not finite";
    }
  }
  const auto isSound = [](const Border& border) { return isInRange(border.from) && isInRange(border.to); };
  return std::ranges::all_of(graph.boundary, isSound) ? Fault() : "a point of its boundary is not finite";
}

}  // namespace

bool isInRange(Vec3 point) { return length(point) <= 2 * kLargestNumber; }

std::optional<std::string> faultIn(const Edge& edge) {
  if (static_cast<std::size_t>(edge.type) >= kEdgeTypeCount) return "its type is unknown";
  if (!isAmount(edge.cost)) return "its cost is negative or not finite";
  if (!isAmount(edge.exposure.value_or(0))) return "its exposure is negative or not finite";
  if (!isAmount(edge.length)) return "its length is negative or not finite";
  if (!isAmount(edge.size.value_or(0)) || !isAmount(edge.headroom.value_or(0))) {
    return "its size or headroom is negative or not finite";
  }
  if (!std::ranges::all_of(edge.vias, isInRange)) return "a via is not a finite point";
  if (!edge.action) return std::nullopt;
  const Action& action = *edge.action;
  for (const std::optional<Launch>& launch : {action.launch, action.bounce}) {
    if (launch && (!isInRange(launch->velocity) || !isAmount(launch->time))) return "its launch is not finite";
  }
  if (action.warp && (!std::ranges::all_of(action.warp->rows, isInRange) || !isInRange(action.warp->shift) ||
                      std::abs(action.warp->determinant()) < 1e-6)) {
    return "its warp is not finite, or flattens space";
  }
  return std::nullopt;
}

std::optional<std::string> faultWithin(const Graph& graph) {
  const Fault fault = faultInSector(graph, {});
  return fault ? "sector " + inQuotes(graph.sector) + ": " + *fault : fault;
}

std::optional<std::string> faultIn(std::span<const Graph> sectors) {
  if (sectors.empty()) return "there is no graph";
  NodeCounts counts;
  for (const Graph& graph : sectors) {
    if (!counts.emplace(graph.sector, graph.nodes.size()).second) {
      return "the sector " + inQuotes(graph.sector).append(" is there twice");
    }
  }
  for (const Graph& graph : sectors) {
    Fault fault = faultInSector(graph, counts);
    if (graph.frame != sectors[0].frame) fault = "its axes or units are not those of the first sector";
    if (fault) return "sector " + inQuotes(graph.sector).append(": ").append(*fault);
  }
  return std::nullopt;
}

}  // namespace navbake
