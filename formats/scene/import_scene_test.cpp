#include "formats/scene/import_scene.h"

#include <numbers>
#include <sstream>

#include "formats/file/json.h"
#include "formats/file/on_demand.h"
#include "formats/scene/import_fixture.h"

namespace navbake::testing {
namespace {

constexpr const char* kSquareObj = "v 0 0 0\nv 0 0 2\nv 2 0 2\nv 2 0 0\nf 1 2 3 4\n";
constexpr const char* kPlyHeader =
    " 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
    "element face 1\nproperty list uchar int vertex_indices\nend_header\n";

std::string triangleBytes() { return rawBytes(0.F, 0.F, 0.F, 0.F, 0.F, 2.F, 4.F, 0.F, 0.F); }

/// One upward triangle of 4 square metres, by file name.
std::map<std::string, std::string> triangleFiles() {
  return {{"text.ply", "ply\nformat ascii" + std::string(kPlyHeader) + "0 0 0\n0 0 2\n4 0 0\n3 0 1 2\n"},
          {"binary.ply", "ply\nformat binary_little_endian" + (kPlyHeader + triangleBytes()) + rawBytes('\3', 0, 1, 2)},
          {"text.STL",
           "solid a\nfacet normal 0 1 0\nouter loop\nvertex 0 0 0\nvertex 0 0 2\nvertex 4 0 "
           "0\nendloop\nendfacet\nendsolid"},
          {"binary.stl",
           "solid" + std::string(75, ' ') + rawBytes(1, 0.F, 1.F, 0.F) + triangleBytes() + rawBytes('\0', '\0')}};
}

TEST_F(Import, PlyAndStlInBothForms) {
  for (const auto& [name, bytes] : triangleFiles()) EXPECT_EQ(upwardArea(read(name, bytes)), 4) << name;
}

TEST_F(Import, ColladaAndFbxKeepTheirOwnAxesUnitsAndNames) {
  for (const char* name : {"yard.dae", "yard.fbx"}) {
    const Scene scene = importScene(sourceFile("testdata/formats/") + name);
    const Sector& sector = scene.sectors[0];
    EXPECT_EQ(scene.frame, (Frame{UpAxis::kZ, 100})) << name;
    EXPECT_EQ(upwardArea(scene), 24);
    EXPECT_EQ(sector.triangles[0].a.z, 1);
    EXPECT_EQ(sector.objects.at(0).name, "Main Yard");
    EXPECT_EQ(sector.objects[0].material, "wet stone");
    EXPECT_EQ(sector.markers.at(0).position, (Vec3{1, 2, 1.5}));
    EXPECT_EQ(sector.markers[0].tag, Tag::kStart);
  }
  EXPECT_EQ(importScene(sourceFile("testdata/formats/yard.fbx")).sectors[0].objects[0].properties,
            (Properties{{"owner", "red"}}));
}

TEST_F(Import, GltfInstancesMirrorsExtrasAndEmpties) {
  const Scene scene = importScene(sourceFile("testdata/formats/instances.gltf"));
  const Sector& sector = scene.sectors[0];
  EXPECT_EQ(upwardArea(scene), 4 * 24) << "the mirrored floor still faces up";
  std::map<std::string, Object> objects;
  std::map<std::string, Box3> bounds;
  for (const Triangle& triangle : sector.triangles) {
    const Object& object = sector.objects[triangle.object];
    objects[object.name] = object;
    for (const Vec3 corner : {triangle.a, triangle.b, triangle.c}) bounds[object.name].add(corner);
  }
  EXPECT_EQ(bounds["west"].lo, (Vec3{6, -6, 1}));
  EXPECT_EQ(objects["east"].material, "stone");
  EXPECT_EQ(objects["east"].tag, Tag::kNone);
  EXPECT_EQ(objects["Mesh"].tag, Tag::kDoor) << "by its wrapper's name";
  EXPECT_EQ(objects["portcullis"].tag, Tag::kDoor);
  EXPECT_EQ(objects["portcullis"].properties,
            (Properties{{"keys", "red,blue"}, {"locked", "true"}, {"navbake", "door"}, {"weight", "2.5"}}));
  ASSERT_EQ(sector.markers.size(), 1);
  EXPECT_EQ(scene.frame.toFile(sector.markers[0].position), (Vec3{1, 2, 3}));
}

TEST_F(Import, AParentOfSeveralNodesHintsAtEach) {
  Json file = Json::parse(contentsOf(sourceFile("testdata/formats/instances.gltf")));
  file["nodes"] = Json::parse(R"([{"name": "Door", "children": [1]}, {"name": "Hinge", "children": [2, 3]},
                                  {"name": "Leaf", "mesh": 0}, {"name": "Knob", "mesh": 0}, {"name": "Lamp"}])");
  file["scenes"] = Json::parse(R"([{"nodes": [0, 4]}])");
  const Scene scene = importScene(scratch.write("door.gltf", file.dump()));
  ASSERT_EQ(scene.sectors[0].objects.size(), 2);
  for (const Object& object : scene.sectors[0].objects) {
    EXPECT_EQ(std::pair(object.tag, object.hint), std::pair(Tag::kNone, Tag::kDoor)) << object.name;
  }
}

TEST_F(Import, OptionsGiveTheFrame) {
  const std::string path = scratch.write("a.obj", "v 0 0 0\nv 200 0 0\nv 0 200 0\nf 1 2 3\n");
  EXPECT_EQ(upwardArea(importScene(path, {.up = UpAxis::kZ, .unitsPerMetre = 100})), 2);
}

TEST_F(Import, ObjAsPeopleSaveIt) {
  for (const std::string& text : {
           "\xEF\xBB\xBF" + std::string(kSquareObj),
           asUtf16(kSquareObj),
           asUtf16(kSquareObj, true),
           std::string("  v 0 .0 0\r\n\tv 0 0 2 # far\r\nv 2,0 0 2\r\nv +2 0 0 1 1 1\r\nf -4 -3 \\\r\n -2 -1 # top"),
           std::string("mtllib gone.mtl\rv 0 0 0\rv 0 0 2\rv 2 0 2\rv 2 0 0\rvt 0 0\rl 1 2\rf 1/1 2//1 3/1/1 4\r"),
       }) {
    EXPECT_EQ(upwardArea(read("a.OBJ", text)), 4) << text;
  }
}

TEST_F(Import, ObjNamesKeepTheirSpacesAndGroups) {
  const std::string face = "f 1 2 3\n";
  const Sector sector = read("a.obj", kSquareObj + ("o Door 01\ng leaf\nusemtl old oak\n" + face) + "o wall\n" + face +
                                          "o Door 01\ng leaf\n" + face)
                            .sectors[0];
  ASSERT_EQ(sector.objects.size(), 3);
  EXPECT_EQ(sector.objects[1].name, "Door 01");
  EXPECT_EQ(sector.objects[1].material, "old oak");
  EXPECT_EQ(std::ranges::count_if(sector.triangles, [&](const Triangle& t) { return !sector.blocks(t); }), 2);
}

/// 6,000 squares of 4 square metres in two objects. Each has ten lines, of which four are continued.
std::string longObj(const std::string& end) {
  std::ostringstream text;
  for (int i = 0; i < 6000; ++i) {
    text << (i % 2000 == 0 ? "o " : "# ") << (i == 2000 ? "b" : "a");
    for (const char* corner : {" 0 0", " 0 2"}) text << end << "v \\" << end << 3 * i << corner;
    for (const char* corner : {" 0 2", " 0 0"}) text << end << "v " << 3 * i + 2 << corner;
    text << end << "f -4 \\ " << end << "-3 -2 \\" << end << 4 * i + 4 << end;
  }
  return text.str();
}

TEST_F(Import, ALongObjIsReadAsOneWhole) {
  for (const std::string end : {"\n", "\r\n", "\r"}) {
    const Scene scene = read("a.obj", longObj(end));
    EXPECT_EQ(upwardArea(scene), 6000 * 4);
    const Sector& sector = scene.sectors[0];
    ASSERT_EQ(sector.objects.size(), 2);
    EXPECT_EQ(sector.objects[1].name, "b");
    EXPECT_EQ(std::ranges::count(sector.triangles, 1U, &Triangle::object), 2000 * 2);
    const std::string twoFaults = longObj(end).append("v 1 x 0").append(end).append(longObj(end)).append("f 1 2");
    EXPECT_THAT(failureOf("a.obj", twoFaults), HasSubstr("a.obj:60001: the coordinate 'x'"));
  }
}

TEST_F(Import, ObjKeepsItsPrecisionFarFromTheOrigin) {
  const Scene scene = read("a.obj", "v 500000.001 0 0\nv 500000.001 0 2\nv 500002 0 0\nf 1 2 3\n");
  EXPECT_NEAR(scene.sectors[0].triangles[0].a.x, 500000.001, 1e-4);
}

TEST_F(Import, ConcavePolygonsKeepTheirShape) {
  const std::string corners = "v 0 0 0\nv 0 0 2\nv 1 0 2\nv 1 0 1\nv 2 0 1\nv 2 0 0\n";
  for (const char* face : {"f 1 2 3 4 5 6", "f 2 3 4 5 6 1", "f 3 4 5 6 1 2", "f 5 6 1 2 3 4"}) {
    const Scene scene = read("a.obj", corners + face);
    EXPECT_EQ(upwardArea(scene), 3);
    for (const Triangle& triangle : scene.sectors[0].triangles) EXPECT_GE(triangle.areaNormal().z, 0) << face;
  }
}

TEST_F(Import, APolygonOfManyCornersIsNoFanOfSlivers) {
  for (const int count : {33, 64, 1000}) {
    std::string vertices;
    std::string face = "f";
    for (int i = 0; i < count; ++i) {
      const double angle = 2 * std::numbers::pi * i / count;
      vertices += "v " + formatExact(10 * std::sin(angle)) + " 0 " + formatExact(10 * std::cos(angle)) + "\n";
      face += " " + std::to_string(i + 1);
    }
    const Scene scene = read("a.obj", vertices + face);
    EXPECT_EQ(scene.sectors[0].triangles.size(), count - 2);
    EXPECT_NEAR(upwardArea(scene), 50 * count * std::sin(2 * std::numbers::pi / count), 1e-3);
    EXPECT_LT(std::ranges::count_if(scene.sectors[0].triangles,
                                    [](const Triangle& t) { return length(t.bounds().size()) > 10; }),
              20);
  }
}

TEST_F(Import, BadFilesAreNamedWithThePlaceAndTheCause) {
  EXPECT_THAT(errorOf([&] { importScene(scratch.path("gone.obj")); }), HasSubstr("gone.obj: no such file"));
  EXPECT_THAT(errorOf([&] { importScene(scratch.path("")); }), HasSubstr("is a folder"));
  EXPECT_THAT(failureOf("a.glb", ""), HasSubstr("a.glb: the file is empty"));
  EXPECT_THAT(failureOf("a.txt", "hello"), HasSubstr("a.txt: unknown level format"));
  EXPECT_THAT(failureOf("a.obj", "hello"), HasSubstr("no triangles"));
  EXPECT_THAT(failureOf("a.obj", "v 0 0 0\nv 1 nan 0\n"), HasSubstr("a.obj:2: the coordinate 'nan'"));
  EXPECT_THAT(failureOf("a.obj", "v 0 0 0\nf 1 2 9\n"), HasSubstr("a.obj:2: a face uses vertex 9"));
  EXPECT_THAT(failureOf("a.obj", kSquareObj + std::string("f 1 2")),
              AllOf(HasSubstr("a.obj:6"), HasSubstr("cut short")));
  EXPECT_THAT(failureOf("a.obj", kSquareObj + std::string("f 1//1 2//1 3")),
              HasSubstr("a.obj:6: the last face breaks off"));
  EXPECT_THAT(failureOf("a.obj", "v 0 0 0\nv 0 0 1\nv 1e9 0 0\nf 1 2 3"), HasSubstr("1000 km"));
  std::string stl = triangleFiles()["binary.stl"];
  stl.replace(96, 4, rawBytes(std::nanf("")));
  EXPECT_THAT(failureOf("a.stl", stl), HasSubstr("NaN"));
}

TEST_F(Import, NoTruncationHangsCrashesOrPasses) {
  std::map<std::string, std::string> files = triangleFiles();
  for (const std::string name : {"formats/yard.dae", "formats/yard.fbx", "formats/instances.gltf", "keep.glb"}) {
    files[name.substr(name.find('/') + 1)] = contentsOf(sourceFile("testdata/" + name));
  }
  for (const auto& [name, bytes] : files) {
    for (std::size_t size = 0; size + 2 < bytes.size(); size += bytes.size() / 150 + 1) {
      EXPECT_THAT(failureOf(name, bytes.substr(0, size)), HasSubstr(name + ":")) << "cut to " << size;
    }
  }
}

Tag tagOf(const Object& object, const TagRules& rules = defaultTagRules()) {
  Sector sector{.objects = {object}};
  applyTagRules(rules, sector);
  return sector.objects[0].tag;
}

TEST(TagRules, DefaultsAreNarrow) {
  for (const char* name : {"door_cell", "Door.001", "SM_Door_02", "door", "DOOR 3", "DoorLeft"}) {
    EXPECT_EQ(tagOf({name}), Tag::kDoor) << name;
  }
  EXPECT_EQ(tagOf({"ladder_tower"}), Tag::kLadder);
  EXPECT_EQ(tagOf({"Rope2"}), Tag::kRope);
  EXPECT_EQ(tagOf({"water_moat"}), Tag::kWater);
  EXPECT_EQ(tagOf({"Plane.004", "Water.001"}), Tag::kWater);
  for (const char* name : {"doorway", "DoorFrame", "outdoor", "Wall_Door_01", "Water_Tower", "Rope_Bridge",
                           "SM_Door_01_Frame", "WaterBarrel", "Water_Pool_Floor", "DoorRoom_Wall", "Door_Main_Frames",
                           "door_floor", "Ladder_Landing", "Rope_Suspension_Bridge", "europe", "bladder", "start"}) {
    EXPECT_EQ(tagOf({name}), Tag::kNone) << name;
  }
  EXPECT_EQ(tagOf({"Rope_Bridge", "rope"}), Tag::kNone);
  EXPECT_EQ(tagOf({"Wall_Door_01", "door"}), Tag::kNone);
}

TEST(TagRules, CanBeReplaced) {
  const TagRules rules{{Tag::kDoor, {.names = {"Gate*"}, .except = {"*post"}, .properties = {"opens=*"}}}};
  EXPECT_EQ(tagOf({"gate north"}, rules), Tag::kDoor);
  EXPECT_EQ(tagOf({"GatePost"}, rules), Tag::kNone);
  EXPECT_EQ(tagOf({"door"}, rules), Tag::kNone);
  EXPECT_EQ(tagOf({.name = "slab", .properties = {{"opens", "in"}}}, rules), Tag::kDoor);
}

TEST(OnDemand, ALibraryThatIsMissingIsNamed) {
  EXPECT_THAT([] { loadFromSystem("libnavbake-none.so"); },
              ::testing::ThrowsMessage<InputError>(::testing::HasSubstr("needs the library libnavbake-none.so")));
}

}  // namespace
}  // namespace navbake::testing
