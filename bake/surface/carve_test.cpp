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
