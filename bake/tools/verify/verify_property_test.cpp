// The baker and the checker share no geometry, so each is a test of the other.
#include "bake/runtime/runtime_fixture.h"
#include "bake/tools/verify/verify.h"

namespace navbake::testing {
namespace {

NAVBAKE_FOR_AUTOMATIC_METHODS(Verification);

void expectSound(const Navigation& baked, unsigned seed) {
  for (const Finding& finding : replayGraphs({&baked.graph, 1}, Solids(baked.level.scene(), baked.graph.agent))) {
    ADD_FAILURE() << "seed " << seed << ": " << finding.message;
  }
}

TEST_P(Verification, PassesWhatIsBakedOfClutteredLevels) {
  for (unsigned seed = 0; seed < 6; ++seed) {
    agent.radius = std::array{0.4, 0.3, 0.25}.at(seed % 3);
    expectSound(bake(clutteredYard(seed, seed < 3 ? 1 : 0.7)), seed);
  }
}

TEST_P(Verification, PassesWhatIsBakedOfDenseLevels) {
  for (unsigned seed = 0; seed < 3; ++seed) expectSound(bake(clutteredYard(seed, 0.6).subdivide(0.15)), seed);
}

TEST_P(Verification, PassesPlanksWhoseGapsMeet) {
  Level bridge = level().box({-4, -2, -1}, {0, 2, 0}).box({4.36, -2, -1}, {8, 2, 0});
  for (int i = 0; i < 6; ++i) bridge.box({0.18, i * 0.38 - 1, -0.05}, {4.18, i * 0.38 - 0.8, 0});
  const Navigation baked = bake(bridge);
  EXPECT_EQ(baked.ways({-2, 0, 0}, {6, 0, 0}), "both");
  expectSound(baked, 0);
}

TEST_P(Verification, PassesALevelWithAMovableObjectThatStays) {
  settings.pluginSettings["sight.on"] = 1;
  expectSound(bake(level().floor({-6, -6}, {6, 6}).object("crate", Tag::kMovable).box({-1, -1, 0}, {1, 1, 2})), 0);
}

}  // namespace
}  // namespace navbake::testing
