#include "bake/tools/viewer/floors.h"

#include <map>

#include "bake/core/box_tree.h"
#include "bake/core/ring.h"

namespace navbake {
namespace {

constexpr std::size_t kMostCuts = 11;
/// In square metres. Less overlap than this is not worth another plan.
constexpr double kLeastArea = 2;

/// Ground with other ground over it, or in the same place. A cut between the two heights parts them.
struct Overlap {
  double below = 0;
  double above = 0;
  double area = 0;
  std::pair<std::size_t, std::size_t> sectors;  ///< the earlier first
};

struct Patch {
  std::span<const Vec3> ring;
  std::size_t sector = 0;
};

std::vector<Overlap> overlapsOf(const Sectors& sectors) {
  std::vector<Patch> patches;
  for (std::size_t i = 0; i < sectors.size(); ++i) {
    for (const Node& node : sectors[i]->nodes) {
      if (!node.polygon.empty()) patches.push_back({node.polygon, i});
    }
    for (const SurfaceCell& cell : sectors[i]->surface) patches.push_back({cell.corners, i});
  }
  const BoxTree tree = BoxTree::of(patches, [](const Patch& patch) { return boxAround(patch.ring); });
  std::vector<Overlap> overlaps;
  for (const Patch& patch : patches) {
    for (std::size_t i = 2; i < patch.ring.size(); ++i) {
      const std::array triangle{patch.ring[0], patch.ring[i - 1], patch.ring[i]};
      const Vec3 middle = meanCorner(triangle);
      tree.forEach(column({plan(middle), plan(middle)}), [&](std::uint32_t index) {
        const Patch& other = patches[index];
        if (&other == &patch || !encloses(other.ring, plan(middle))) return;
        const double height = fanHeight(other.ring, plan(middle));
        overlaps.push_back({std::min(height, middle.z), std::max(height, middle.z),
                            std::min(std::abs(signedArea(triangle)), std::abs(signedArea(other.ring))),
                            std::minmax(patch.sector, other.sector)});
      });
    }
  }
  return overlaps;
}

bool isOnOneFloor(const Overlap& overlap, const AgentProfile& agent) {
  return overlap.above - overlap.below < agent.height / 2;
}

}  // namespace

std::vector<Sectors> spacesOf(const Sectors& sectors) {
  std::map<std::pair<std::size_t, std::size_t>, double> shared;  // square metres
  for (const Overlap& overlap : overlapsOf(sectors)) {
    if (isOnOneFloor(overlap, sectors[0]->agent)) shared[overlap.sectors] += overlap.area;
  }
  std::vector<std::vector<std::size_t>> earlierRivals(sectors.size());
  for (const auto& [pair, area] : shared) {
    if (pair.first != pair.second && area >= kLeastArea) earlierRivals[pair.second].push_back(pair.first);
  }
  std::vector<Sectors> spaces;
  std::vector<std::size_t> spaceOf(sectors.size());
  for (std::size_t i = 0; i < sectors.size(); ++i) {
    while (std::ranges::any_of(earlierRivals[i], [&](std::size_t rival) { return spaceOf[rival] == spaceOf[i]; })) {
      ++spaceOf[i];
    }
    if (spaceOf[i] == spaces.size()) spaces.emplace_back();
    spaces[spaceOf[i]].push_back(sectors[i]);
  }
  return spaces;
}

std::vector<double> heightsBetweenFloors(const Sectors& sectors) {
  if (sectors.empty()) return {};
  const AgentProfile& agent = sectors[0]->agent;
  // A cut lies just under an upper floor, so that a stair is drawn with the floor that it rises from.
  const double under = std::min(agent.step, agent.height / 4);
  std::vector<Overlap> overlaps = overlapsOf(sectors);
  std::erase_if(overlaps, [&](const Overlap& overlap) { return isOnOneFloor(overlap, agent); });
  double least = kLeastArea;
  std::vector<double> cuts;
  while (!overlaps.empty() && cuts.size() < kMostCuts) {
    std::vector<std::pair<double, double>> changes;
    changes.reserve(2 * overlaps.size());
    for (const auto& [below, above, area, pair] : overlaps) {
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
