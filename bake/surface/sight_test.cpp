#include "bake/surface/sight.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "bake/core/lists.h"
#include "bake/surface/split_cells.h"
#include "bake/testing/baked.h"

namespace navbake::testing {
namespace {

/// Open ground 40 m square, which takes many cells.
Level rollingGround() {
  const auto at = [](int x, int y) { return Vec3{1.0 * x, 1.0 * y, 0.8 * std::sin(x / 2.0) * std::cos(y / 2.3)}; };
  Level level;
  for (int x = -20; x < 20; ++x) {
    for (int y = -20; y < 20; ++y) {
      level.face({at(x, y), at(x + 1, y), at(x + 1, y + 1)}).face({at(x, y), at(x + 1, y + 1), at(x, y + 1)});
    }
  }
  return level;
}

TEST(Glimpses, OpenGroundTakesAboutOneForEachCell) {
  const Terrain terrain(rollingGround());
  const Surface& surface = terrain.surface;
  const Spot eye = surface.spotIn(0, plan(centroid(surface.cells()[0].corners)));
  const std::vector<Glimpse> glimpses = glimpsesFrom(eye, kInfinity, surface);
  ASSERT_GT(surface.cells().size(), 500U);
  EXPECT_LT(glimpses.size(), 4 * surface.cells().size());
  EXPECT_GT(cellsWhollyIn(glimpses, plan(eye.position), surface).size(), surface.cells().size() * 9 / 10);
}

TEST(Glimpses, AnEyeInLineWithASideDoesNotLookRoundItsCorners) {
  const Terrain terrain(Level().floor({-9, -9}, {9, 9}));
  Random random(1);
  for (int i = 0; i < 100; ++i) {
    const Vec3 from = atHeight(plan(random.within(2)), 0);
    const Vec3 along = atHeight(turned({1, 0}, random.between(0, 7)), 0);
    auto divides = listOf(std::array{1, 2, 3, 4, 5}, [&](double k) {
      return Divide{from + along * k, from + along * k + atHeight(leftOf(plan(along)), 0)};
    });
    divides.insert(divides.begin() + 3, {from, from + along});
    const Surface surface = terrain.surface.withCells(splitCells(terrain.surface, divides));
    const Spot eye = surface.locate(from).value_or(Spot{});
    EXPECT_EQ(cellsWhollyIn(glimpsesFrom(eye, kInfinity, surface), plan(from), surface).size(), surface.cells().size());
  }
}

TEST(Glimpses, ShowJustWhereAStraightWalkLeads) {
  for (unsigned seed = 1; seed <= 3; ++seed) {
    const Terrain terrain(clutteredYard(seed));
    const Surface& surface = terrain.surface;
    const auto middleOf = [&](CellId cell) {
      return surface.spotIn(cell, plan(centroid(surface.cells()[cell].corners)));
    };
    for (CellId from = 0; from < surface.cells().size(); from += 7) {
      const Spot eye = middleOf(from);
      const std::vector<Glimpse> glimpses = glimpsesFrom(eye, kInfinity, surface);
      for (CellId to = 0; to < surface.cells().size(); ++to) {
        const Vec2 target = plan(middleOf(to).position);
        const bool shown = std::ranges::any_of(glimpses, [&](const Glimpse& glimpse) {
          return glimpse.cell == to && glimpse.shows(target - plan(eye.position));
        });
        ASSERT_EQ(shown, surface.trace(eye, target) == to) << "seed " << seed << ", from " << from << " to " << to;
      }
    }
  }
}

}  // namespace
}  // namespace navbake::testing
