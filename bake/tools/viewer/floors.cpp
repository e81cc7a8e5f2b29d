#include "bake/tools/viewer/floors.h"

#include <span>

#include "bake/core/box_tree.h"
#include "bake/core/ring.h"

namespace navbake {
namespace {

constexpr std::size_t kMostCuts = 11;

/// Ground with other ground over it. A cut between the two heights parts them.
struct Overlap {
  double below = 0;
  double above = 0;
  double area = 0;
};

std::vector<Overlap> overlapsOf(const Graph& graph) {
  std::vector<std::span<const Vec3>> rings;
  for (const Node& node : graph.nodes) {
    if (!node.polygon.empty()) rings.emplace_back(node.polygon);
  }
  for (const SurfaceCell& cell : graph.surface) rings.emplace_back(cell.corners);
  const BoxTree tree = BoxTree::of(rings, [](std::span<const Vec3> ring) { return boxAround(ring); });
  std::vector<Overlap> overlaps;
  for (const std::span<const Vec3> ring : rings) {
    for (std::size_t i = 2; i < ring.size(); ++i) {
      const std::array triangle{ring[0], ring[i - 1], ring[i]};
      const Vec3 middle = meanCorner(triangle);
      tree.forEach(column({plan(middle), plan(middle)}), [&](std::uint32_t other) {
        const double height = fanHeight(rings[other], plan(middle));
        if (std::abs(height - middle.z) < graph.agent.height / 2 || !encloses(rings[other], plan(middle))) return;
        overlaps.push_back({std::min(height, middle.z), std::max(height, middle.z),
                            std::min(std::abs(signedArea(triangle)), std::abs(signedArea(rings[other])))});
      });
    }
  }
  return overlaps;
}

}  // namespace

std::vector<double> heightsBetweenFloors(const Graph& graph) {
  // A cut lies just under an upper floor, so that a stair is drawn with the floor that it rises from.
  const double under = std::min(graph.agent.step, graph.agent.height / 4);
  std::vector<Overlap> overlaps = overlapsOf(graph);
  double least = 2;  // square metres that a cut must part
  std::vector<double> cuts;
  while (!overlaps.empty() && cuts.size() < kMostCuts) {
    std::vector<std::pair<double, double>> changes;
    changes.reserve(2 * overlaps.size());
    for (const auto& [below, above, area] : overlaps) {
      changes.insert(changes.end(), {{below + under, area}, {above - under, -area}});
    }
    std::ranges::sort(changes);
    double parted = 0;
    std::pair<double, double> best;  // the area and the height
    for (const auto& [height, change] : changes) {
      if (change < 0 && parted > best.first + 1e-6) best = {parted, height};
      parted += change;
    }
    if (best.first < least) break;
    least = std::max(least, best.first / 50);
    const double cut = cuts.emplace_back(best.second);
    std::erase_if(overlaps, [&](const Overlap& overlap) { return overlap.below < cut && cut < overlap.above; });
  }
  std::ranges::sort(cuts);
  return cuts;
}

}  // namespace navbake
