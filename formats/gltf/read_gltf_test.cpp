#include <meshoptimizer.h>

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <nlohmann/json.hpp>
#include <numbers>

#include "formats/scene/import_fixture.h"

namespace navbake::testing {
namespace {

using Json = nlohmann::json;

/// Mesh 0 is a floor from 0,0,0 to 2,0,4.
class Gltf : public Import {
 public:
  Gltf() {
    file["meshes"][0]["primitives"][0] = {
        {"attributes", {{"POSITION", floats("VEC3", {0, 0, 0, 0, 0, 4, 2, 0, 4, 2, 0, 0})}}},
        {"indices", accessor("SCALAR", 5121, 6, {0, 1, 2, 0, 2, 3})}};
  }

  std::size_t view(const std::string& bytes) {
    file["bufferViews"].push_back({{"buffer", 0}, {"byteOffset", buffer.size()}, {"byteLength", bytes.size()}});
    buffer += bytes + std::string((4 - bytes.size() % 4) % 4, '\0');
    return file["bufferViews"].size() - 1;
  }
  std::size_t accessor(const char* type, int component, std::size_t count, const std::string& bytes) {
    const std::size_t index = view(bytes);
    file["accessors"].push_back(
        {{"bufferView", index}, {"componentType", component}, {"type", type}, {"count", count}});
    return file["accessors"].size() - 1;
  }
  std::size_t floats(const char* type, const std::vector<float>& values) {
    const std::size_t width = type[0] == 'M' ? 16 : static_cast<std::size_t>(type[3] - '0');
    return accessor(type, 5126, values.size() / width,
                    {reinterpret_cast<const char*>(values.data()), 4 * values.size()});
  }
  Json& primitive() { return file["meshes"][0]["primitives"][0]; }

  /// With these nodes, and these further members.
  Scene sceneWith(const std::string& nodes = R"([{"mesh":0}])", const std::string& more = "{}") {
    file["nodes"] = Json::parse(nodes);
    file["buffers"][0] = {{"uri", "the%20data.bin"}, {"byteLength", buffer.size()}};
    file.update(Json::parse(more));
    scratch.write("the data.bin", buffer);
    return read("level.gltf", file.dump());
  }
  std::string failureWith(const std::string& nodes = R"([{"mesh":0}])", const std::string& more = "{}") {
    return errorOf([&] { sceneWith(nodes, more); });
  }

  Json file{{"asset", {{"version", "2.0"}}}};
  std::string buffer;
};

TEST_F(Gltf, WhatOnlyGivesLooksIsPassedOver) {
  const Scene scene = sceneWith(R"([{"mesh":0,"extras":"a note"},{"mesh":0,"extras":[1],"camera":7}])", R"({
      "extensionsRequired":["KHR_texture_basisu","KHR_texture_transform","KHR_materials_sheen"],"extras":3,
      "textures":[{"extensions":{"KHR_texture_basisu":{"source":0}}}],"images":[{"uri":"lost.ktx2"}]})");
  EXPECT_EQ(upwardArea(scene), 16);
  EXPECT_THAT(scene.files, ElementsAre(scratch.path("the data.bin")));
}

TEST_F(Gltf, PositionsMayBeQuantised) {
  using S = std::int16_t;
  const std::size_t shorts = accessor("VEC3", 5122, 4,
                                      rawBytes(S{-32768}, S{0}, S{0}, S{9}, S{-32767}, S{0}, S{32767}, S{9}, S{32767},
                                               S{0}, S{32767}, S{9}, S{32767}, S{0}, S{0}, S{9}));
  file["bufferViews"].back()["byteStride"] = 8;
  primitive()["attributes"]["POSITION"] = shorts;
  EXPECT_EQ(extentOf(sceneWith(R"([{"mesh":0,"scale":[0.001,1,0.001]}])")), "-32.768,0,0 to 32.767,0,32.767");
  file["accessors"][shorts]["normalized"] = true;
  EXPECT_EQ(extentOf(sceneWith()), "-1,0,0 to 1,0,1");
}

TEST_F(Gltf, SparseValuesAndMorphTargetsMoveVertices) {
  const Json sparse{{"count", 2},
                    {"indices", {{"bufferView", view({2, 3})}, {"componentType", 5121}}},
                    {"values", {{"bufferView", view(rawBytes(6.F, 0.F, 4.F, 6.F, 0.F, 0.F))}}}};
  file["accessors"][0]["sparse"] = sparse;
  EXPECT_EQ(upwardArea(sceneWith()), 24);
  file["accessors"].push_back({{"componentType", 5126}, {"type", "VEC3"}, {"count", 4}, {"sparse", sparse}});
  primitive()["targets"][0]["POSITION"] = file["accessors"].size() - 1;
  EXPECT_EQ(upwardArea(sceneWith()), 24) << "with no weights";
  file["meshes"][0]["weights"] = {0.5};
  EXPECT_EQ(extentOf(sceneWith()), "0,0,0 to 9,0,6");
  EXPECT_EQ(extentOf(sceneWith(R"([{"mesh":0,"weights":[1]}])")), "0,0,0 to 12,0,8");
}

TEST_F(Gltf, ViewsMayBePackedByMeshoptimizer) {
  std::vector<unsigned char> packed(1000);
  packed.resize(meshopt_encodeVertexBuffer(packed.data(), packed.size(), buffer.data(), 4, 12));
  Json range = file["bufferViews"][view({packed.begin(), packed.end()})];
  range.update({{"count", 4}, {"byteStride", 12}, {"mode", "ATTRIBUTES"}});
  file["bufferViews"][0] = {{"buffer", 1}, {"byteLength", 48}, {"extensions", {{"EXT_meshopt_compression", range}}}};
  EXPECT_EQ(upwardArea(sceneWith()), 8);
  buffer[range["byteOffset"].get<std::size_t>()] = 'x';
  EXPECT_THAT(failureWith(), HasSubstr("EXT_meshopt_compression is damaged"));
  EXPECT_THAT(
      failureWith("[]", R"({"extensionsRequired":["KHR_meshopt_compression"]})"),
      AllOf(HasSubstr("level.gltf: it needs the extension 'KHR_meshopt_compression'"), HasSubstr("gltfpack -cc")));
}

TEST_F(Gltf, MeshesMayBePackedByDraco) {
  draco::TriangleSoupMeshBuilder builder;
  builder.Start(1);
  const int id = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
  const std::array corners{0.F, 0.F, 0.F, 0.F, 0.F, 3.F, 2.F, 0.F, 0.F};
  builder.SetAttributeValuesForFace(id, draco::FaceIndex(0), corners.data(), &corners[3], &corners[6]);
  draco::EncoderBuffer packed;
  ASSERT_TRUE(draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &packed).ok());
  file["accessors"] = Json::parse(
      R"([{"componentType":5126,"type":"VEC3","count":3},{"componentType":5125,"type":"SCALAR","count":3}])");
  const std::size_t start = buffer.size();
  primitive()["extensions"]["KHR_draco_mesh_compression"] = {{"bufferView", view({packed.data(), packed.size()})},
                                                             {"attributes", {{"POSITION", id}}}};
  EXPECT_EQ(upwardArea(sceneWith()), 3);
  buffer[start] = 'x';
  EXPECT_THAT(failureWith(), HasSubstr("packed with Draco is damaged"));
}

TEST_F(Gltf, InstancesAreScaledTurnedMovedAndThenPlacedByTheirNode) {
  const float half = std::numbers::sqrt2_v<float> / 2;
  const Json attributes{{"TRANSLATION", floats("VEC3", {0, 0, 0, 10, 0, 0})},
                        {"ROTATION", floats("VEC4", {0, 0, 0, 1, 0, half, 0, half})},
                        {"SCALE", floats("VEC3", {-1, 1, 1, 3, 1, 1})}};
  const Scene scene = sceneWith(
      R"([{"mesh":0,"translation":[0,5,0],"children":[1],"extensions":{"EXT_mesh_gpu_instancing":{"attributes":)" +
      attributes.dump() + R"(}}},{"name":"flag"}])");
  EXPECT_NEAR(upwardArea(scene), 32, 1e-4);
  EXPECT_EQ(extentOf(scene), "-2,5,-6 to 14,5,4");
  EXPECT_EQ(scene.sectors[0].markers.size(), 1);
}

TEST_F(Gltf, OnlyItsJointsPlaceASkinnedMesh) {
  primitive()["attributes"]["JOINTS_0"] = accessor("VEC4", 5121, 4, {0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0});
  primitive()["attributes"]["WEIGHTS_0"] = floats("VEC4", {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0.5, 0.5, 0, 0});
  const std::string nodes =
      R"([{"mesh":0,"skin":0,"translation":[50,0,0],"scale":[2,2,2]},{},{"translation":[4,0,0]}])";
  file["skins"][0]["joints"] = {1, 2};
  EXPECT_EQ(extentOf(sceneWith(nodes)), "0,0,0 to 6,0,4");
  EXPECT_EQ(upwardArea(sceneWith(nodes)), 20);
  file["skins"][0]["inverseBindMatrices"] =
      floats("MAT4", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -4, 0, 0, 1});
  EXPECT_EQ(extentOf(sceneWith(nodes)), "0,0,0 to 2,0,4") << "in its bind pose";
}

TEST_F(Gltf, CoarserLevelsOfDetailAreOnlyDrawn) {
  EXPECT_THAT(
      objectsIn(sceneWith(R"([{"name":"a","mesh":0,"extensions":{"MSFT_lod":{"ids":[1]}}},{"name":"b","mesh":0}])")),
      ElementsAre("a", "b:lod"));
}

TEST_F(Gltf, CollidersAreTheCollisionWhenThereAreAny) {
  const std::string nodes = R"([{"name":"painted","mesh":0},{"name":"ladder","mesh":0},
      {"name":"Door_1","children":[3,4],"translation":[5,0,0],"extensions":{"OMI_physics_body":{"motion":{"type":"static"}}}},
      {"name":"Shape","extensions":{"OMI_physics_body":{"collider":{"shape":0}}}},{"name":"leaf","mesh":0},
      {"name":"DoorTrigger","mesh":0,"extensions":{"OMI_physics_body":{"trigger":{"shape":0}}}},
      {"name":"nav_exclude","extensions":{"OMI_physics_body":{"trigger":{"shape":0}}}},
      {"name":"ground","mesh":0,"extensions":{"KHR_physics_rigid_bodies":{"collider":{"geometry":{"node":0}}}}}])";
  const Scene scene =
      sceneWith(nodes, R"({"extensions":{"OMI_physics_shape":{"shapes":[{"type":"box","box":{"size":[2,4,6]}}]}}})");
  EXPECT_THAT(objectsIn(scene), ElementsAre("ladder:ladder", "nav_exclude:exclude", "ground", "Door_1:door"));
  EXPECT_EQ(extentOf(scene, "Door_1"), "4,-2,-3 to 6,2,3");
  options.collision.meshes = CollisionMeshes::kIgnore;
  EXPECT_THAT(objectsIn(sceneWith(nodes)),
              AllOf(::testing::Contains("painted"), ::testing::Not(::testing::Contains("DoorTrigger:door"))));
}

TEST_F(Gltf, ARoundColliderIsJustLargerThanItsShape) {
  const auto volumeWith = [&](const std::string& shape, bool isOmi) {
    return volumeOf(
        isOmi ? sceneWith(R"([{"extensions":{"OMI_collider":{"collider":0}}}])",
                          R"({"extensions":{"OMI_collider":{"colliders":[)" + shape + "]}}}")
              : sceneWith(R"([{"extensions":{"KHR_physics_rigid_bodies":{"collider":{"geometry":{"shape":0}}}}}])",
                          R"({"extensions":{"KHR_implicit_shapes":{"shapes":[)" + shape + "]}}}"));
  };
  constexpr double kPi = std::numbers::pi;
  for (const auto& [shape, isOmi, exact] : std::vector<std::tuple<std::string, bool, double>>{
           {R"({"type":"sphere","sphere":{"radius":3}})", false, 36 * kPi},
           {R"({"type":"cylinder","cylinder":{"height":3,"radiusTop":0,"radiusBottom":2}})", false, 4 * kPi},
           {R"({"type":"capsule","capsule":{"height":2,"radiusTop":3,"radiusBottom":3}})", false, 54 * kPi},
           {R"({"type":"capsule","height":8,"radius":3})", true, 54 * kPi},
           {R"({"type":"cylinder"})", true, kPi / 2}}) {
    EXPECT_THAT(volumeWith(shape, isOmi) / exact, AllOf(::testing::Ge(1), ::testing::Le(1.04))) << shape;
  }
  EXPECT_THAT(errorOf([&] { volumeWith(R"({"type":"plane"})", false); }), HasSubstr("an endless plane is not read"));
}

TEST_F(Gltf, AZipHoldsItsBuffersBesideIt) {
  sceneWith();
  const auto zipped = [&](const std::string& files) {
    std::filesystem::remove(scratch.path("a.zip"));
    // NOLINTNEXTLINE(cert-env33-c)
    EXPECT_EQ(std::system(("cd " + scratch.path("") + " && zip -q a.zip " + files).c_str()), 0);
    return importScene(scratch.path("a.zip"));
  };
  EXPECT_EQ(upwardArea(zipped("level.gltf *.bin")), 8);
  EXPECT_THAT(errorOf([&] { zipped("level.gltf"); }), HasSubstr("a.zip/level.gltf: it needs 'the data.bin'"));
  scratch.write("other.obj", "#");
  EXPECT_THAT(errorOf([&] { zipped("level.gltf other.obj"); }), HasSubstr("several levels"));
}

TEST_F(Gltf, DamageIsNamed) {
  EXPECT_THAT(failureWith(R"([{"children":[1]},{"children":[0]}])"), HasSubstr("in a circle"));
  EXPECT_THAT(failureWith(R"([{"mesh":3}])"), HasSubstr("meshes['3'], which is not there"));
  EXPECT_THAT(failureWith("[{\"extras\":" + std::string(300, '[') + std::string(300, ']') + "}]"),
              HasSubstr("nested more than 200"));
  buffer[50] = 7;
  EXPECT_THAT(failureWith(), HasSubstr("use vertices that are not there"));
  file["accessors"][0]["count"] = 5;
  EXPECT_THAT(failureWith(), HasSubstr("runs past the end of bufferViews[0]"));
  buffer.resize(20);
  EXPECT_THAT(failureWith(), HasSubstr("buffers[0] is cut short"));
}

}  // namespace
}  // namespace navbake::testing
