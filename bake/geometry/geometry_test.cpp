#include <gtest/gtest.h>

#include <numbers>

#include "bake/geometry/convex_merge.h"
#include "bake/geometry/distance.h"
#include "bake/geometry/offset.h"
#include "bake/geometry/region_index.h"
#include "bake/geometry/simplify.h"
#include "bake/testing/level.h"

namespace navbake::testing {
namespace {

double areaOf(const Region& region) {
  double area = 0;
  for (const Ring& ring : region) area += signedArea(ring);
  return area;
}

double distanceToOutline(const Region& region, Vec2 p) {
  double nearest = kInfinity;
  for (const auto& [from, to] : sidesOf(region)) {
    nearest = std::min(nearest, distance(p, nearestOnSegment(p, from, to)));
  }
  return nearest;
}

/// A square with random round and angular holes, some of which overlap.
Region holedSquare(unsigned seed) {
  Random random(seed);
  Region holes;
  for (int i = 0; i < 14; ++i) {
    const Vec2 centre = plan(random.within(5));
    const double radius = random.between(0.1, 1.2);
    const int corners = 3 + 3 * i;
    Ring& ring = holes.emplace_back();
    for (int k = 0; k < corners; ++k) {
      const double angle = 2 * std::numbers::pi * k / corners + i;
      ring.push_back(centre + Vec2{std::cos(angle), std::sin(angle)} * radius);
    }
  }
  return subtract({ringOf({{-5, -5}, {5, 5}})}, holes);
}

TEST(Ring, ASliverWithNoAreaHasTheHeightOfItsSides) {
  const std::array<Vec3, 3> sliver{{{2, 0, 0}, {2, 4, 2}, {2, 6, 3}}};
  EXPECT_NEAR(fanHeight(sliver, {2, 3}), 1.5, 1e-9);
}

TEST(Distance, SegmentToTriangleIsNoMoreThanAnySampledPair) {
  Random random(2);
  for (int round = 0; round < 300; ++round) {
    const Vec3 p = random.within(2);
    const Vec3 q = round % 5 == 0 ? p : random.within(2);
    const Vec3 a = random.within(2);
    const Vec3 b = random.within(2);
    const Vec3 c = round % 7 == 0 ? mix(a, b, 0.3) : random.within(2);
    double sampled = kInfinity;
    for (int i = 0; i < 13 * 13 * 13; ++i) {
      const auto share = [i](int digit) { return ((i / digit) % 13) / 12.0; };
      sampled = std::min(sampled, distance(mix(p, q, share(1)), mix(mix(a, b, share(13)), c, share(169))));
    }
    const double found = std::sqrt(nearestToTriangle(p, q, a, b, c).squaredGap());
    EXPECT_LE(found, sampled + 1e-9);
    EXPECT_GT(found, sampled - 0.4);
  }
}

TEST(Region, OppositeSidesCancel) {
  const Region joined = linkSides(sidesOf({ringOf({{0, 0}, {1, 1}}), ringOf({{1, 0}, {2, 1}})}));
  ASSERT_EQ(joined.size(), 1);
  EXPECT_EQ(areaOf(joined), 2);
  EXPECT_EQ(smoothed(joined, 0)[0].size(), 4);
}

TEST(Offset, ShrinkingKeepsTheRadiusAndGivesUpOnlyTheOvershoot) {
  for (unsigned seed = 0; seed < 10; ++seed) {
    const Region region = holedSquare(seed);
    const RegionIndex before(region);
    const RegionIndex after(subtract(shrunkRings(region, 0.4, 0.04), {}));
    Random random(seed);
    for (int i = 0; i < 500; ++i) {
      const Vec2 p = plan(random.within(5.5));
      const double clearance = before.contains(p) ? distanceToOutline(region, p) : 0;
      EXPECT_TRUE(after.contains(p) ? clearance > 0.3999 : clearance < 0.4401) << seed << " " << clearance;
    }
  }
}

TEST(Offset, KeepsClearOfATipThatIsInsideOut) {
  const Ring hole{{0, -0.003}, {0, 0.015}, {0.003, 0.015}, {0.003, 0}, {-0.00002, 0}};
  const RegionIndex after(subtract(shrunkRings({ringOf({{-2, -2}, {2, 2}}), hole}, 0.4, 0.04), {}));
  for (int i = 0; i < 16; ++i) EXPECT_FALSE(after.contains(turned({0.35, 0}, 0.4 * i))) << i;
}

TEST(Offset, ARegionNarrowerThanTwiceTheRadiusVanishes) {
  EXPECT_TRUE(subtract(shrunkRings({ringOf({{0, 0}, {0.7, 0.7}})}, 0.4, 0.04), {}).empty());
}

TEST(Simplify, MovesOnlyInwardWithinTheToleranceAndKeepsEveryRing) {
  for (unsigned seed = 0; seed < 10; ++seed) {
    const Region region = holedSquare(seed);
    const Region simple = simplifyInward(region, 0.04, [](const Segment&) { return false; });
    EXPECT_EQ(simple.size(), region.size());
    EXPECT_EQ(subtract(simple, {}).size(), region.size());
    EXPECT_LT(sidesOf(simple).size(), sidesOf(region).size());
    EXPECT_LT(areaOf(subtract(simple, region)), 1e-3);
    for (const Segment& side : sidesOf(simple)) EXPECT_LT(distanceToOutline(region, side.from), 0.0401);
  }
}

TEST(Simplify, ASideThatHasTakenOverALongOneIsNotCrossed) {
  for (int kink = -8; kink <= 8; ++kink) {
    // A neck 1 cm wide, whose far side bends by a hair.
    const Ring ring{{4, -3.2217},
                    {4, -0.965},
                    {0.0989, -0.0458},
                    {-0.0704, 0.0911},
                    {-0.2, 0.34},
                    {-0.3, 0.257},
                    {2.02, -1.62 + kink * 0.0002}};
    const Region simple = simplifyInward({ring}, 0.06, [](const Segment&) { return false; });
    EXPECT_EQ(subtract(simple, {}).size(), 1) << kink;
  }
}

TEST(Simplify, LeavesFixedSides) {
  const Ring ring{{0, 0}, {1, 0}, {2, 0}, {2, 2}, {1, 2}, {0, 2}};
  const Region simple = simplifyInward({ring}, 0.1, [](const Segment& side) { return side.to == Vec2{1, 0}; });
  EXPECT_EQ(simple[0], (Ring{{0, 0}, {1, 0}, {2, 0}, {2, 2}, {0, 2}}));
}

TEST(ConvexMerge, PolygonsAreConvexCoverTheRegionAndAgreeOnNeighbours) {
  for (unsigned seed = 0; seed < 10; ++seed) {
    const Region region = holedSquare(seed);
    std::vector<std::vector<Vec3>> rings(region.size());
    for (std::size_t i = 0; i < region.size(); ++i) {
      for (const Vec2 p : region[i]) rings[i].push_back(atHeight(p, 0));
    }
    const TriangleMesh mesh = triangulate(rings);
    const auto polygons = mergeIntoConvex(mesh, [](std::span<const Vec3>) { return true; });
    EXPECT_LT(polygons.size(), mesh.faces.size());
    double area = 0;
    for (std::uint32_t id = 0; id < polygons.size(); ++id) {
      const auto& [corners, neighbours] = polygons[id];
      area += signedArea(corners);
      for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec3 before = corners[previousIndex(i, corners.size())];
        EXPECT_GT(cross(plan(corners[i] - before), plan(corners[nextIndex(i, corners.size())] - corners[i])), -1e-8);
        EXPECT_TRUE(neighbours[i] == kNoNeighbour || std::ranges::count(polygons[neighbours[i]].neighbours, id) > 0);
      }
    }
    EXPECT_NEAR(area, areaOf(region), 1e-9);
  }
}

TEST(ConvexMerge, AFoldedQuadKeepsItsDiagonal) {
  for (const double turn : {0.3, 1.9, 3.4, 5.0}) {
    // The short diagonal is a ridge.
    const Vec2 along{std::cos(turn), std::sin(turn)};
    const std::vector<Vec3> ring{atHeight(along * 3, 0), atHeight(leftOf(along), 1), atHeight(along * -3, 0),
                                 atHeight(-leftOf(along), 1)};
    const auto polygons = mergeIntoConvex(triangulate({ring}, {}), [](std::span<const Vec3>) { return false; });
    ASSERT_EQ(polygons.size(), 1);
    EXPECT_NEAR(fanHeight(polygons[0].corners, {}), 1, 1e-9);
  }
}

}  // namespace
}  // namespace navbake::testing
