#include <assimp/Exporter.hpp>
#include <assimp/Importer.hpp>

#include "bake/cli/command_line_fixture.h"

namespace navbake::testing {
namespace {

class MeshFormats : public CommandLine {
 public:
  /// What `inspect` says of the level's graph, up to the hash, which the last bit of a vertex changes.
  std::string groundOf(const std::string& level) {
    // Assimp's FBX writer keeps the numbers and calls them centimetres.
    EXPECT_EQ(run({level, "--units-per-metre", "1", "-o", graph}), 0) << err;
    EXPECT_EQ(run({"inspect", graph}), 0) << err;
    // It also decides ties between the nodes that the end of a link is joined to.
    const std::size_t walks = out.find(" nodes,");
    return out.substr(0, out.find("hash:")).erase(walks, out.find(" slope,") - walks);
  }
};

TEST_F(MeshFormats, OneLevelBakesAlikeHoweverItIsSaved) {
  const std::string expected = groundOf(keep);
  ASSERT_THAT(expected, AllOf(HasSubstr("ladder"), HasSubstr("area: ")));
  Assimp::Importer importer;
  const aiScene* scene = importer.ReadFile(keep, 0);
  ASSERT_NE(scene, nullptr);
  for (const auto& [format, name] : {std::pair{"obj", "keep.obj"}, {"collada", "keep.dae"}, {"fbxa", "keep.fbx"}}) {
    ASSERT_EQ(Assimp::Exporter().Export(scene, format, scratch.path(name)), aiReturn_SUCCESS) << name;
    EXPECT_EQ(groundOf(scratch.path(name)), expected) << name;
  }
}

}  // namespace
}  // namespace navbake::testing
