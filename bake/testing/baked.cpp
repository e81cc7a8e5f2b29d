#include "bake/testing/baked.h"

#include <stdexcept>

#include "bake/core/text.h"
#include "bake/pipeline/starts.h"

namespace navbake::testing {
namespace {

Surface quietlyBuilt(const Sector& sector, const Collision& collision, const AgentProfile& agent,
                     const TileLimits& limits) {
  Reporter silent;
  return buildSurface(sector, collision, agent, silent, limits);
}

}  // namespace

Terrain::Terrain(Level built, const AgentProfile& agent, const TileLimits& limits)
    : level(std::move(built)),
      collision(level.sector()),
      surface(quietlyBuilt(level.sector(), collision, agent, limits)) {}

bool Terrain::stands(Vec3 feet) const {
  const auto spot = surface.locate(level.place(feet));
  return spot && std::abs(spot->position.z - level.place(feet).z) < 0.01;
}

bool Terrain::joins(Vec3 from, Vec3 to) const {
  const auto spotAt = [&](Vec3 feet) {
    const auto spot = surface.locate(level.place(feet));
    if (!spot || !stands(feet)) throw std::invalid_argument("the agent cannot stand at " + formatPoint(feet));
    return *spot;
  };
  const Spot start = spotAt(from);
  return cellsReachedFrom({&start, 1}, surface)[spotAt(to).cell];
}

double Terrain::area() const {
  double total = 0;
  for (const Cell& cell : surface.cells()) total += signedArea(cell.corners);
  return total;
}

std::vector<bool> reachedFrom(const Graph& graph, NodeId from) {
  std::vector<bool> reached(graph.nodes.size());
  reached[from] = true;
  for (std::vector<NodeId> waiting{from}; !waiting.empty();) {
    const Node& node = graph.nodes[waiting.back()];
    waiting.pop_back();
    for (const Edge& edge : node.edges) {
      if (!reached[edge.to]) waiting.push_back(edge.to);
      reached[edge.to] = true;
    }
  }
  return reached;
}

NodeId nearestNode(const Graph& graph, Vec3 position) {
  const auto nearest =
      std::ranges::min_element(graph.nodes, {}, [&](const Node& node) { return distance(node.position, position); });
  return static_cast<NodeId>(nearest - graph.nodes.begin());
}

}  // namespace navbake::testing
