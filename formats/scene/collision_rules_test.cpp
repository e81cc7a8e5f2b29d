
#include "formats/scene/import_fixture.h"

namespace navbake::testing {
namespace {

/// A triangle that faces down for each name.
Scene sceneOf(const std::vector<std::string>& names, const CollisionRules& rules = {}) {
  std::string text = "v 0 0 0\nv 1 0 0\nv 0 0 1\n";
  for (const std::string& name : names) {
    text.append("o ").append(name).append("\nusemtl of_").append(name).append("\nf 1 2 3\n");
  }
  ImportOptions options;
  options.collision = rules;
  return importScene(Scratch().write("level.obj", text), options);
}

std::vector<std::string> namesIn(const Scene& scene) {
  std::vector<std::string> names;
  names.reserve(scene.sectors[0].triangles.size());
  for (const Triangle& triangle : scene.sectors[0].triangles) {
    names.push_back(scene.sectors[0].objects[triangle.object].name);
  }
  return names;
}

TEST(CollisionRules, ObjectsAreChosenByNameMaterialOrTag) {
  const std::vector<std::string> names{"floor", "bush", "leaf", "door_1"};
  EXPECT_THAT(namesIn(sceneOf(names, {.exclude = {"b*", "material:of_leaf"}})), ElementsAre("floor", "door_1"));
  EXPECT_THAT(namesIn(sceneOf(names, {.include = {"floor"}})), ElementsAre("floor", "door_1"));
  EXPECT_THAT(namesIn(sceneOf(names, {.include = {"floor"}, .exclude = {"tag:door"}})), ElementsAre("floor"));
  EXPECT_THAT(sceneOf(names, {.exclude = {"bush", "tree"}}).warnings, ElementsAre(HasSubstr("'tree' matches nothing")));
}

TEST(CollisionRules, CollisionMeshesStandForWhatTheyAreNamedAfter) {
  const std::vector<std::string> names{"Rock",      "UCX_Rock_01", "wall",          "wall-colonly.001",
                                       "floor-col", "bush",        "UCX_SM_Door_00"};
  EXPECT_THAT(namesIn(sceneOf(names)),
              ElementsAre("UCX_Rock_01", "wall-colonly.001", "floor-col", "bush", "UCX_SM_Door_00"));
  EXPECT_THAT(namesIn(sceneOf({"Rock", "UCX_Rock"}, {.exclude = {"UCX_*"}})), ElementsAre("Rock"));
  EXPECT_THAT(namesIn(sceneOf({"Rock", "Rock.001", "UCX_Rock_00.001"})), ElementsAre("Rock", "UCX_Rock_00.001"));
  EXPECT_EQ(sceneOf(names).sectors[0].objects.back().tag, Tag::kDoor);
  EXPECT_EQ(namesIn(sceneOf(names, {.meshes = CollisionMeshes::kOnly})).size(), 4);
  EXPECT_EQ(namesIn(sceneOf(names, {.meshes = CollisionMeshes::kIgnore})), names);
}

TEST(CollisionRules, FloorsMayBeFlippedOrTwoSided) {
  const auto ups = [](const CollisionRules& rules) {
    const Scene scene = sceneOf({"floor"}, rules);
    std::vector<double> found;
    found.reserve(2);
    for (const Triangle& triangle : scene.sectors[0].triangles) found.push_back(triangle.areaNormal().z);
    return found;
  };
  EXPECT_THAT(ups({.flip = {"*"}}), ElementsAre(1));
  EXPECT_THAT(ups({.twoSided = {"floor"}}), ElementsAre(-1, 1));
}

TEST(CollisionRules, GodotsHintsCountInEachSpelling) {
  for (const char* name : {"a-noimp", "a_NoImp.001", "a$noimp_b", "a-occonly 2", "a_navmesh"}) {
    EXPECT_THAT(namesIn(sceneOf({"floor", name})), ElementsAre("floor")) << name;
  }
  for (const char* name : {"a-colonly", "a_colonly2", "a$colonly", "A-convcolonly", "MCDCX_a"}) {
    EXPECT_THAT(namesIn(sceneOf({name[0] == 'A' ? "A" : "a", name})), ElementsAre(name));
  }
  const std::vector<std::string> plain{"noimp", "a-noimpact", "protocol", "a-occ", "a-navmesh_b"};
  EXPECT_EQ(namesIn(sceneOf(plain)), plain);
  EXPECT_THAT(namesIn(sceneOf({"a_col", "b$col_c", "protocol", "c-rigid"}, {.meshes = CollisionMeshes::kOnly})),
              ElementsAre("a_col", "b$col_c", "c-rigid"));
  EXPECT_THAT(namesIn(sceneOf({"floor", "nav_exclude-noimp", "door-noimp"})),
              ElementsAre("floor", "nav_exclude-noimp"));
  EXPECT_THAT(namesIn(sceneOf({"yard-navmesh"})), ElementsAre("yard-navmesh")) << "it is all there is";
}

TEST_F(Import, AConvexCollisionMeshIsTheHullOfAllItsMaterials) {
  const auto twoFaces = [&](const std::string& name) {
    return read("a.obj", "v 0 0 0\nv 3 0 0\nv 0 3 0\nv 0 0 4\no " + name + "\nusemtl a\nf 1 3 2\nusemtl b\nf 1 2 4\n");
  };
  for (const char* name : {"UCX_a_01", "town:MCDCX_a", "a-convcol", "a-convcolonly", "a-rigid"}) {
    EXPECT_DOUBLE_EQ(volumeOf(twoFaces(name)), 6) << name;
  }
  EXPECT_EQ(twoFaces("a-colonly").sectors[0].triangles.size(), 2);
  const Scene flat = read("a.obj", "v 0 0 0\nv 0 0 2\nv 1 0 1\nv 2 0 2\nv 2 0 0\no a-convcol\nf 1 2 3 4 5\n");
  EXPECT_DOUBLE_EQ(wholeArea(flat), 8) << "both sides of a square";
}

TEST_F(Import, FormatsThatAreNotReadAreRefusedWithTheCure) {
  EXPECT_THAT(failureOf("a.3ds", "MM"), HasSubstr("export it as one of .obj, .gltf"));
  EXPECT_THAT(failureOf("a.blend", "BLENDER"), HasSubstr("export it as glTF"));
}

}  // namespace
}  // namespace navbake::testing
