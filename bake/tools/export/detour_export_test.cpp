#include "bake/tools/export/detour_export.h"

#include "bake/runtime/runtime_fixture.h"
#include "bake/testing/files.h"
#include "bake/tools/export/detour_mesh.h"

namespace navbake::testing {
namespace {

Played polygonsOf(Level built, const BakeSettings& settings = {}) {
  return Played(Navigation(std::move(built), settings, builtInPlugins()));
}

/// The length seen from above of Detour's path between two points of the working frame; infinite for none.
double detourLength(DetourMesh& mesh, Vec3 from, Vec3 to, unsigned excluded = 0) {
  const Frame frame = detourFrameOf(kWorkingFrame);
  const auto start = mesh.locate(frame.toFile(from), 0.45);
  const auto end = mesh.locate(frame.toFile(to), 0.45);
  if (!start || !end || !mesh.findPath(*start, *end, excluded)) return kInfinity;
  std::vector<Vec3> points = mesh.points();
  for (Vec3& point : points) point.y = 0;
  return lengthOf(points);
}

TEST(Detour, FindsTheSamePathRoundAWallInOneTileOrMany) {
  Played game = polygonsOf(EveryMethod::level().floor({-8, -8}, {8, 8}).box({-0.2, -9, 0}, {0.2, 3, 4}));
  const double shortest = game.length(kWest, kEast);
  for (const double tileSize : {0.0, 5.0}) {
    const DetourExport result = exportToDetour(game.graph, tileSize);
    EXPECT_EQ(result.tiles > 1, tileSize > 0);
    DetourMesh mesh(result.bytes);
    const double found = detourLength(mesh, game.at(kWest).point, game.at(kEast).point);
    EXPECT_GT(found, shortest - 0.01);
    EXPECT_LT(found, shortest + (tileSize > 0 ? 1.5 : 0.01));
  }
}

TEST(Detour, GainsTheLinksAndKnowsTheirTypes) {
  Level built = EveryMethod::level();
  const Played game = polygonsOf(addGap(built, 1, -2));
  DetourMesh mesh(exportToDetour(game.graph).bytes);
  const Vec3 top = game.at(kWest).point;
  const Vec3 bottom = game.at({4, 0, -2}).point;
  ASSERT_LT(detourLength(mesh, top, bottom), 12);
  ASSERT_EQ(mesh.connections().size(), 1);
  EXPECT_FALSE(isOnFoot(game.graph.edge(mesh.connections()[0]).value_or(EdgeState{}).type));
  EXPECT_EQ(detourLength(mesh, bottom, top), kInfinity);
  const unsigned throughTheAir = 1U << unsigned(EdgeType::kJump) | 1U << unsigned(EdgeType::kDrop);
  EXPECT_EQ(detourLength(mesh, top, bottom, throughTheAir), kInfinity);
}

TEST(Detour, JoinsTheSamePointsOnClutteredLevels) {
  for (unsigned seed = 0; seed < 4; ++seed) {
    Played game = polygonsOf(clutteredYard(seed));
    DetourMesh mesh(exportToDetour(game.graph, seed % 2 == 0 ? 0 : 8).bytes);
    SeededRandom random(seed);
    for (int i = 0; i < 100; ++i) {
      const Vec3 from = game.graph.randomLocation(random).value_or(Location{}).position;
      const Vec3 to = game.graph.randomLocation(random).value_or(Location{}).position;
      EXPECT_EQ(detourLength(mesh, from, to) < kInfinity,
                game.planner.find({{from, {}}, {to, {}}}) == PathStatus::kFound)
          << "seed " << seed << ", query " << i;
    }
  }
}

TEST(Detour, DoesNotJoinTwoFloorsAcrossATileBorderThoughTheStepIsHigh) {
  BakeSettings settings{.links = false};
  settings.agent.height = 1.2;
  settings.agent.step = 0.9;
  const Played game = polygonsOf(Level().floor({-9, -9}, {9, 9}).box({-7, -7, 1.3}, {7, 7, 1.4}), settings);
  DetourMesh mesh(exportToDetour(game.graph, 4).bytes);
  EXPECT_LT(detourLength(mesh, {-5, -5, 1.4}, {5, 5, 1.4}), 16);
  EXPECT_EQ(detourLength(mesh, {-5, -5, 0}, {5, 5, 1.4}), kInfinity);
}

TEST(Detour, WadingIsNotWhatRecastsDemoCallsDisabled) {
  const Played game = polygonsOf(
      Level().floor({-8, -3}, {8, 3}).object("pond", Tag::kWater).box({-1, -4, -1}, {1, 4, 0.6}), {.links = false});
  DetourMesh mesh(exportToDetour(game.graph).bytes);
  EXPECT_LT(detourLength(mesh, kWest, kEast, 0x10), 9);
  EXPECT_EQ(detourLength(mesh, kWest, kEast, detourFlagOf(EdgeType::kWade)), kInfinity);
}

TEST(Detour, NeedsPolygons) {
  BakeSettings settings;
  settings.methods = {"grid"};
  const Played game = polygonsOf(twoOpenings(), settings);
  EXPECT_THAT(errorOf([&] { exportToDetour(game.graph); }), HasSubstr("bake with --method polygon"));
}

}  // namespace
}  // namespace navbake::testing
