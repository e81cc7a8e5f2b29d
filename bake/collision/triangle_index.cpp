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

TriangleIndex::TriangleIndex(const Sector& sector, std::vector<std::uint32_t> triangles)
    : triangles_(std::move(triangles)) {
  constexpr double kSpread = 0.5;  // metres
  const auto sizeOf = [](const Box3& box) { return box.size().x + box.size().y + box.size().z; };
  boxes_.reserve(triangles_.size());
  InlineVector<Box3, 16> members;
  Box3 bounds;
  double largest = 0;  // of the members
  for (const std::uint32_t triangle : triangles_) {
    const Box3 own = sector.triangles[triangle].bounds();
    Box3 both = bounds;
    both.add(own.lo);
    both.add(own.hi);
    largest = std::max(largest, sizeOf(own));
    if (members.size() == decltype(members)::kCapacity ||
        sizeOf(both) > 1.5 * largest + std::min(6 * largest, kSpread)) {
      addCluster(bounds, members);
      members.clear();
      both = own;
      largest = sizeOf(own);
    }
    members.push_back(own);
    bounds = both;
  }
  if (!members.empty()) addCluster(bounds, members);
  clusters_.shrink_to_fit();
  tree_ = BoxTree::of(clusters_, [](const Cluster& cluster) { return cluster.bounds(); }, parallelFor);
}

void TriangleIndex::addCluster(const Box3& bounds, std::span<const Box3> members) {
  Cluster cluster{.first = static_cast<std::uint32_t>(boxes_.size()),
                  .count = static_cast<std::uint32_t>(members.size())};
  constexpr std::array kAxes{&Vec3::x, &Vec3::y, &Vec3::z};
  for (std::size_t i = 0; i < kAxes.size(); ++i) {
    const double least = bounds.lo.*kAxes[i];
    cluster.corner[i] = roundedToFloat(least - std::abs(least) * 0x1p-22);  // which never rounds up past it
    cluster.scale[i] = roundedToFloat(kLastStep / (bounds.hi.*kAxes[i] - cluster.corner[i] + 1e-6));
  }
  for (const Box3& member : members) boxes_.push_back(cluster.word(member.lo, member.hi));
  clusters_.push_back(cluster);
}

}  // namespace navbake
