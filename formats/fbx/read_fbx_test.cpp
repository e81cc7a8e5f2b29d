#include "formats/scene/import_fixture.h"

namespace navbake::testing {
namespace {

std::string vectorNamed(const std::string& name, const std::string& value) {
  return "P: \"" + name + R"(", "Vector3D", "Vector", "",)" + value + "\n";
}

/// In metres, with Y up. Each mesh is a floor from 0,0,0 to 2,0,4.
class Fbx : public Import {
 public:
  /// Returns its id.
  int add(const std::string& name, const std::string& properties = "", int parent = 0,
          const std::string& kind = "Mesh") {
    const std::string id = std::to_string(++last_);
    models_ += "Model: " + id + ", \"Model::" + name + "\", \"" + kind + "\" {\nVersion: 232\nProperties70: {\n" +
               properties + "}\n}\n";
    connections_ +=
        "C: \"OO\"," + id + "," + std::to_string(parent) + "\n" + (kind == "Mesh" ? "C: \"OO\",1," + id + "\n" : "");
    return last_;
  }

  Scene scene(const std::string& version = "7400") {
    return read("level.fbx", "; FBX project file\nFBXHeaderExtension: {\nFBXVersion: " + version + R"(
}
GlobalSettings: {
Properties70: {
P: "UnitScaleFactor", "double", "Number", "",100
}
}
Objects: {
Geometry: 1, "Geometry::slab", "Mesh" {
Vertices: *12 {
a: 0,0,0,0,0,4,2,0,4,2,0,0
}
PolygonVertexIndex: *4 {
a: 0,1,2,-4
}
}
)" + models_ + "}\nConnections: {\n" +
                                 connections_ + "}\n");
  }

 private:
  int last_ = 1;
  std::string models_;
  std::string connections_;
};

TEST_F(Fbx, AGeometricTransformMovesTheMeshBeforeItsPivotsAndNotItsChildren) {
  const int parent =
      add("parent", vectorNamed("GeometricTranslation", "10,0,0") + vectorNamed("GeometricScaling", "2,1,1") +
                        vectorNamed("RotationPivot", "10,0,0") + vectorNamed("Lcl Rotation", "0,90,0"));
  add("child", vectorNamed("Lcl Translation", "0,1,0"), parent);
  const Scene read = scene();
  EXPECT_EQ(extentOf(read, "parent"), "10,0,-4 to 14,0,0");
  EXPECT_EQ(extentOf(read, "child"), "10,1,8 to 14,1,10");
  EXPECT_TRUE(read.sectors[0].markers.empty());
}

TEST_F(Fbx, APostRotationTurnsBackward) {
  add("a", vectorNamed("PostRotation", "0,90,0"));
  EXPECT_EQ(extentOf(scene()), "-4,0,0 to 0,0,2");
}

TEST_F(Fbx, AModelTakesItsParentsScaleAsItsInheritTypeSays) {
  const int parent = add("parent", vectorNamed("Lcl Scaling", "3,1,1"), 0, "Null");
  for (const std::string type : {"0", "1", "2"}) {
    add(type,
        R"(P: "InheritType", "enum", "", "",)" + type + "\n" + vectorNamed("Lcl Rotation", "0,90,0") +
            vectorNamed("Lcl Translation", "1,0,0"),
        parent);
  }
  const Scene read = scene();
  EXPECT_EQ(extentOf(read, "0"), "3,0,-6 to 7,0,0");
  EXPECT_EQ(extentOf(read, "1"), "3,0,-2 to 15,0,0");
  EXPECT_EQ(extentOf(read, "2"), "3,0,-2 to 7,0,0");
}

TEST_F(Fbx, NamespacesAndMaxUserPropertiesGiveTags) {
  add("town:house:Door_01");
  add("slab",
      R"(P: "UDP3DSMAX", "KString", "", "U", "navbake = ladder&cr;&lf;owner=&quot;red team&quot;&cr;&lf;old&cr;&lf;")"
      "\n");
  add("town:PlayerStart", "", 0, "Null");
  const Scene read = scene();
  EXPECT_THAT(objectsIn(read), ElementsAre("town:house:Door_01:door", "slab:ladder"));
  EXPECT_EQ(read.sectors[0].objects[1].properties,
            (Properties{{"navbake", "ladder"}, {"owner", "red team"}, {"old", "true"}}));
  EXPECT_EQ(read.sectors[0].markers.at(0).tag, Tag::kStart);
}

TEST_F(Fbx, OnlyTheFirstChildOfALodGroupCollides) {
  const int group = add("rock", vectorNamed("RotationPivot", "1,0,0"), 0, "LodGroup");
  for (const char* name : {"near", "middle", "far"}) add(name, vectorNamed("ScalingPivot", "1,0,0"), group);
  EXPECT_THAT(objectsIn(scene()), ElementsAre("near", "middle:lod", "far:lod"));
}

TEST_F(Fbx, WhatIsNotReadIsRefusedWithTheCure) {
  add("floor");
  EXPECT_THAT(errorOf([&] { scene("6100"); }), HasSubstr("FBX 6.1 is not read; export it as FBX 2011"));
  add("dome", "", 0, "NurbsSurface");
  EXPECT_THAT(errorOf([&] { scene(); }), HasSubstr("missing from 'dome': NURBS and patches are not read; convert it"));
  options.collision.exclude = {"dome"};
  EXPECT_THAT(objectsIn(scene()), ElementsAre("floor"));
}

}  // namespace
}  // namespace navbake::testing
