#include "bake/tools/export/conforming_mesh.h"

#include "bake/core/union_find.h"
#include "bake/runtime/crowd/crowd_fixture.h"

namespace navbake::testing {
namespace {

TEST(ConformingMeshes, TrianglesThatShareASideAreJoinedJustWhereTheGroundIs) {
  for (unsigned seed = 0; seed < 4; ++seed) {
    Played game(bakedPlain(clutteredYard(seed), {.links = false}));
    const ConformingMesh mesh = conformingMeshOf(game.graph);
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> owners;
    UnionFind pieces(mesh.triangles.size());
    std::vector<Vec3> middles;
    for (std::uint32_t i = 0; i < mesh.triangles.size(); ++i) {
      const auto [a, b, c] = mesh.triangles[i];
      EXPECT_GT(cross(mesh.vertices[b] - mesh.vertices[a], mesh.vertices[c] - mesh.vertices[a]).z, -1e-9);
      middles.push_back((mesh.vertices[a] + mesh.vertices[b] + mesh.vertices[c]) * (1 / 3.0));
      for (const auto& [from, to] : {std::pair(a, b), std::pair(b, c), std::pair(c, a)}) {
        EXPECT_TRUE(owners.emplace(std::pair(from, to), i).second);
        if (const auto twin = owners.find({to, from}); twin != owners.end()) pieces.join(i, twin->second);
      }
    }
    SeededRandom random(seed);
    for (int trial = 0; trial < 200; ++trial) {
      const auto a = static_cast<std::uint32_t>(random.below(middles.size()));
      const auto b = static_cast<std::uint32_t>(random.below(middles.size()));
      EXPECT_EQ(pieces.find(a) == pieces.find(b), game.planner.reaches({middles[a], {}}, {middles[b], {}}))
          << seed << " " << trial;
    }
  }
}

}  // namespace
}  // namespace navbake::testing
