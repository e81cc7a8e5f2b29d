#include "bake/pipeline/route_check.h"

#include <gtest/gtest.h>

#include "bake/testing/baked.h"

namespace navbake::testing {
namespace {

TEST(RouteOnFoot, IsTestedToItsVeryEndWhileTheFeetRestOnAStep) {
  const Terrain stair(Level().floor({-3, -2}, {3, 2}).box({0.08, -2, 0}, {3, 2, 0.39}).box({0.3, -2, 0}, {3, 2, 0.78}),
                      {.height = 0.9});
  const auto fitsBefore = [&](double beam) {
    const Level level = Level(stair.level).box({beam, -2, 1.2}, {3, 2, 3});
    return fitsUpright(std::array{Vec3{-1, 0, 0}, Vec3{}}, {}, stair.surface, Collision(level.sector()));
  };
  EXPECT_TRUE(fitsBefore(0.41));
  EXPECT_FALSE(fitsBefore(0.3935));
}

}  // namespace
}  // namespace navbake::testing
