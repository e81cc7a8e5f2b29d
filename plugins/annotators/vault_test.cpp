#include "bake/testing/every_method.h"

namespace navbake::testing {
namespace {

NAVBAKE_FOR_EVERY_METHOD(Vaults);

Level walled(double height, double depth) {
  return EveryMethod::level().floor({-8, -3}, {8, 3}).box({-depth / 2, -9, 0}, {depth / 2, 9, height});
}

std::vector<PlacedEdge> vaultsOf(const Navigation& baked, const std::string& kind) {
  std::vector<PlacedEdge> vaults = baked.edges(EdgeType::kVault);
  std::erase_if(vaults, [&](const PlacedEdge& vault) { return vault.action().kind != kind; });
  return vaults;
}

TEST_P(Vaults, AWallIsVaultedUpToTheVaultHeight) {
  const Navigation baked = bake(walled(1.195, 0.3));
  EXPECT_EQ(baked.ways(kWest, kEast), "both");
  ASSERT_THAT(vaultsOf(baked, "over"), Not(IsEmpty()));
  for (const PlacedEdge& vault : baked.edges(EdgeType::kVault)) {
    EXPECT_NEAR(vault.action().height.value_or(0), 1.195, 1e-3);
    EXPECT_NEAR(vault.action().depth.value_or(0), 0.3, 1e-3);
  }
  EXPECT_EQ(bake(walled(1.21, 0.3)).ways(kWest, kEast), "neither");
  agent.vaults = false;
  EXPECT_EQ(bake(walled(1.1, 0.3)).ways(kWest, kEast), "neither");
}

TEST_P(Vaults, AWallIsVaultedUpToTheVaultDepth) {
  agent.vaultDepth = 0.6;
  EXPECT_EQ(bake(walled(1.1, 0.59)).ways(kWest, kEast), "both");
  EXPECT_EQ(bake(walled(1.1, 0.62)).ways(kWest, kEast), "neither");
  agent.vaultDepth = 2;
  EXPECT_THAT(vaultsOf(bake(walled(1.1, 1.99)), "over"), Not(IsEmpty()));
  EXPECT_THAT(vaultsOf(bake(walled(1.1, 2.02)), "over"), IsEmpty());
}

TEST_P(Vaults, ABlockIsVaultedOnto) {
  Level built = level();
  const Navigation baked = bake(addLedge(built, 1.15), {kWest, {4, 0, 1.15}});
  EXPECT_EQ(baked.ways(kWest, {4, 0, 1.15}), "both");
  ASSERT_THAT(vaultsOf(baked, "onto"), Not(IsEmpty()));
  EXPECT_NEAR(vaultsOf(baked, "onto")[0].action().height.value_or(0), 1.15, 1e-3);
}

TEST_P(Vaults, TheBodyNeedsRoomOverTheObstacle) {
  EXPECT_EQ(bake(walled(1.1, 0.2).box({-0.1, -9, 2.93}, {0.1, 9, 6})).ways(kWest, kEast), "both");
  EXPECT_EQ(bake(walled(1.1, 0.2).box({-0.1, -9, 2.88}, {0.1, 9, 6})).ways(kWest, kEast), "neither");
}

TEST_P(Vaults, ARailingIsVaultedIfTheFallBeyondIsShortEnough) {
  for (const auto& [height, ways] : {std::pair(1.85, "there"), std::pair(1.95, "neither")}) {
    Level built = level();
    built.floor({-8, -3}, {8, 3}, -height).box({-8, -3, -0.2}, {0, 3, 0}).box({-0.05, -9, 1.05}, {0, 9, 1.1});
    EXPECT_EQ(bake(built, {kWest, {4, 0, -height}}).ways(kWest, {4, 0, -height}), ways) << height;
  }
}

}  // namespace
}  // namespace navbake::testing
