#include <gmock/gmock.h>

#include "bake/testing/files.h"
#include "formats/scene/import_scene.h"

namespace navbake::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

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

TEST(SilentFaults, WhatAssimpWouldMisreadIsRefused) {
  Scratch scratch;
  const auto failureOf = [&](const std::string& name, const std::string& text) {
    return errorOf([&] { importScene(scratch.write(name, text)); });
  };
  const auto gltf = [&](const std::string& rest) {
    return failureOf("a.gltf", R"({"asset":{"version":"2.0"},)" + rest + "}");
  };
  EXPECT_THAT(gltf(R"("nodes":[{"name":"trees","extensions":{"EXT_mesh_gpu_instancing":{}}}])"),
              HasSubstr("'trees' uses EXT_mesh_gpu_instancing"));
  EXPECT_THAT(gltf(R"("extensionsRequired":["KHR_mesh_quantization"])"), HasSubstr("KHR_mesh_quantization"));
  EXPECT_THAT(gltf(R"("nodes":[{"children":[1]},{"children":[0]}])"), HasSubstr("in a circle"));
  EXPECT_THAT(gltf("\"extras\":" + std::string(300, '[') + std::string(300, ']')), HasSubstr("nested more than 200"));
  // One vertex, and two triangles of which the second names vertex 7.
  EXPECT_THAT(
      gltf(R"("buffers":[{"byteLength":18,"uri":"data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAAAAAAAH"}],
      "bufferViews":[{"buffer":0,"byteLength":12},{"buffer":0,"byteOffset":12,"byteLength":6}],
      "accessors":[{"bufferView":0,"componentType":5126,"count":1,"type":"VEC3"},{"bufferView":1,"componentType":5121,"count":6,"type":"SCALAR"}],
      "meshes":[{"primitives":[{"attributes":{"POSITION":0},"indices":1}]}],"nodes":[{"mesh":0}],"scenes":[{"nodes":[0]}],"scene":0)"),
      HasSubstr("1 of its triangles use vertices that are not there"));
  EXPECT_THAT(failureOf("a.dae",
                        "<COLLADA><library_visual_scenes><visual_scene><node id='a'><instance_node url='#a'/></node>"
                        "</visual_scene></library_visual_scenes></COLLADA>"),
              HasSubstr("in a circle"));
  EXPECT_THAT(failureOf("a.pk3", "PK"), HasSubstr("q3map2"));
  EXPECT_THAT(failureOf("a.blend", "BLENDER"), HasSubstr("export it as glTF"));
}

TEST(SilentFaults, TextFormatsMayBeUtf16) {
  const std::string file = sourceFile("testdata/formats/yard.dae");
  const Scene wide = importScene(Scratch().write("yard.dae", asUtf16(contentsOf(file), false)));
  EXPECT_EQ(wide.sectors[0].triangles.size(), importScene(file).sectors[0].triangles.size());
}

}  // namespace
}  // namespace navbake::testing
