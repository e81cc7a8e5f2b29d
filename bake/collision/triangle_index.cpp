#include "bake/collision/triangle_index.h"

#include <cmath>

#include "bake/core/inline_vector.h"
#include "bake/core/parallel.h"

namespace navbake {
namespace {

/// GCC 12's vectoriser drops the rounding of doubles that become floats and then doubles again. A cluster's words would
/// then be made with other numbers than those that it keeps.
float roundedToFloat(double value) {
  const volatile auto rounded = static_cast<float>(value);
  return rounded;
}

}  // namespace

TriangleIndex::TriangleIndex(const Sector& sector, const std::function<bool(const Object&)>& includes) {
  const auto included = listOf(sector.objects, includes);
  // Runs of included triangles, which are cut at round numbers so that all cores can work on them.
  constexpr std::uint32_t kLongestRun = 4096;
  std::vector<Run> runs;
  std::uint32_t count = 0;
  for (std::uint32_t i = 0; i < sector.triangles.size(); ++i) {
    if (!included[sector.triangles.faces[i].object]) continue;
    if (runs.empty() || runs.back().end != i || i % kLongestRun == 0) runs.push_back({i, i, count});
    ++runs.back().end;
    ++count;
  }
  boxes_.resize(count + kMostMembers);
  clusters_ = concatenated(
      parallelMap(runs.size(), [&](std::size_t i) { return clustersOf(runs[i], sector.triangles.all()); }));
  chains_ = chainsOf(clusters_, [&](const Cluster& cluster) {
    std::vector<Vec3> corners;
    if (std::max(cluster.scale[0], cluster.scale[1]) * kChainPitch > kLastStep) return corners;
    visitEach(cluster, cluster.members, [&](std::uint32_t number) {
      const Triangle triangle = sector.triangles[number];
      corners.insert(corners.end(), {triangle.a, triangle.b, triangle.c});
      return true;
    });
    return corners;
  });
}

Box3 TriangleIndex::boxAt(std::uint32_t number) const {
  const Box3 whole = clusters_[clusterIn(number)].bounds();
  // A cluster that has a chain gives one of those boxes in place of its own.
  const std::span<const ChainBox> chain =
      number < clusters_.size() ? std::span(std::ranges::equal_range(chains_, number, {}, &ChainBox::item))
                                : std::span(chains_).subspan(number - clusters_.size());
  return chain.empty() ? whole : column(chain[0].box, whole.lo.z, whole.hi.z);
}

void TriangleIndex::buildTree() {
  tree_ = BoxTree::of(clusters_, [](const Cluster& cluster) { return cluster.bounds(); }, parallelFor, chains_);
}

std::vector<TriangleIndex::Cluster> TriangleIndex::clustersOf(Run run, TriangleSpan triangles) {
  constexpr double kSpread = 1.5;  // metres
  const auto sizeOf = [](const Box3& box) { return box.size().x + box.size().y + box.size().z; };
  std::vector<Cluster> clusters;
  while (run.first < run.end) {
    Cluster cluster{.first = run.first, .firstBox = run.firstBox};
    InlineVector<Box3, kMostMembers> members;
    Box3 bounds;
    double largest = 0;  // of the members
    for (; run.first < run.end && members.size() < kMostMembers; ++run.first) {
      const Triangle triangle = triangles[run.first];
      if (!triangle.hasArea()) {
        members.push_back({});
        continue;
      }
      const Box3 own = triangle.bounds();
      Box3 both = bounds;
      both.addBox(own);
      largest = std::max(largest, sizeOf(own));
      if (sizeOf(both) > 1.2 * largest + std::min(6 * largest, kSpread)) break;
      cluster.members |= static_cast<std::uint16_t>(1U << members.size());
      members.push_back(own);
      bounds = both;
    }
    cluster.count = static_cast<std::uint16_t>(members.size());
    run.firstBox += cluster.count;
    if (bounds.empty()) continue;
    constexpr std::array kAxes{&Vec3::x, &Vec3::y, &Vec3::z};
    for (std::size_t i = 0; i < kAxes.size(); ++i) {
      const double least = bounds.lo.*kAxes[i];
      cluster.corner[i] = roundedToFloat(least - std::abs(least) * 0x1p-22);  // which never rounds up past it
      cluster.scale[i] = roundedToFloat((kLastStep + 0.999) / (bounds.hi.*kAxes[i] - cluster.corner[i] + 1e-6));
    }
    for (std::size_t i = 0; i < members.size(); ++i) {
      boxes_[cluster.firstBox + i] = cluster.word(members[i].lo, members[i].hi);
    }
    clusters.push_back(cluster);
  }
  return clusters;
}

}  // namespace navbake
