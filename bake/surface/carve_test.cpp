#include "bake/surface/carve.h"

#include <gmock/gmock.h>

#include <set>

#include "bake/testing/level.h"

namespace navbake::testing {
namespace {

const Convex kYard = convexOf({{3, 3}, {123, 123}});

/// All of one size, so that only their places tell them apart.
std::vector<Convex> scatteredCrates(unsigned seed) {
  Random random(seed);
  std::vector<Convex> crates;
  for (int i = 0; i < 400; ++i) {
    const Vec2 at{std::round(random.between(4, 121) * 64) / 64, std::round(random.between(4, 121) * 64) / 64};
    crates.push_back(convexOf({at, at + Vec2{1, 1}}));
  }
  return crates;
}

std::set<std::array<double, 4>> boundsOfPieces(const std::vector<Convex>& blockers) {
  std::set<std::array<double, 4>> all;
  for (const Convex& piece : carve(kYard, blockers)) {
    const auto [lo, hi] = boxAround(piece);
    all.insert({lo.x, lo.y, hi.x, hi.y});
  }
  return all;
}

TEST(Carve, TheOrderOfBlockersChangesNoPiece) {
  std::vector<Convex> crates = scatteredCrates(1);
  const auto before = boundsOfPieces(crates);
  std::ranges::reverse(crates);
  EXPECT_TRUE(boundsOfPieces(crates) == before);
}

TEST(Carve, ABlockerThatOthersHideLeavesNoCuts) {
  const Convex yard = convexOf({{0, 0}, {20, 20}});
  // The largest is cut round first, and is turned so that its cuts are not those of the strips that cover it.
  std::vector<Convex> blockers{{{10, 7}, {13, 10}, {10, 13}, {7, 10}}};
  for (int i = 6; i < 14; ++i) blockers.push_back(convexOf({{1.0 * i, 6}, {i + 1.0, 14}}));
  const std::vector<Convex> pieces = carve(yard, blockers);
  double area = 0;
  for (const Convex& piece : pieces) area += signedArea(piece);
  EXPECT_NEAR(area, 20 * 20 - 8 * 8, 1e-6);
  EXPECT_LE(pieces.size(), 10);
}

// Sides are matched by a key, and in a room of these proportions two that meet have the same one.
TEST(Carve, RoomsOfAnyProportionsKeepTheirFloors) {
  for (int width = 70; width < 85; ++width) {
    const double x = width / 10.0;
    double area = 0;
    for (const Convex& piece : carve(convexOf({{0, 0}, {30, 10.2}}), {{{x, -1}, {x, 12}}, {{20, -1}, {20, 12}}})) {
      area += signedArea(piece);
    }
    EXPECT_NEAR(area, 30 * 10.2, 1e-6) << x;
  }
}

TEST(Carve, NoPieceLiesAcrossAWall) {
  for (unsigned seed = 0; seed < 20; ++seed) {
    Random random(seed);
    std::vector<Convex> walls;
    for (int i = 0; i < 30; ++i) {
      const Vec2 from = plan(random.within(8));
      walls.push_back({from, from + plan(random.within(3))});
    }
    double area = 0;
    for (const Convex& piece : carve(convexOf({{-10, -10}, {10, 10}}), walls)) {
      area += signedArea(piece);
      for (const Convex& wall : walls) EXPECT_TRUE(spanInside(piece, wall[0], wall[1], -0.001).empty()) << seed;
    }
    EXPECT_NEAR(area, 400, 0.01) << seed;
  }
}

TEST(Carve, OneBlockerMoreSeldomChangesFarPieces) {
  int local = 0;
  for (unsigned seed = 0; seed < 20; ++seed) {
    std::vector<Convex> crates = scatteredCrates(seed);
    const auto before = boundsOfPieces(crates);
    crates.push_back(convexOf({{10, 10}, {11, 11}}));
    const auto after = boundsOfPieces(crates);
    EXPECT_FALSE(after == before);
    const auto isKept = [&](const auto& box) { return std::max(box[0], box[1]) < 45 || after.contains(box); };
    local += std::ranges::all_of(before, isKept) ? 1 : 0;
  }
  EXPECT_GE(local, 16);
}

}  // namespace
}  // namespace navbake::testing
