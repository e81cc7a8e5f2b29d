// What the tests of the level readers share.
#pragma once

#include <gmock/gmock.h>

#include "bake/core/text.h"
#include "bake/testing/files.h"
#include "formats/scene/import_scene.h"

namespace navbake::testing {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

template <class... Numbers>
std::string rawBytes(Numbers... numbers) {
  return (std::string(reinterpret_cast<const char*>(&numbers), sizeof numbers) + ...);
}

/// Downward faces count against it.
inline double upwardArea(const Scene& scene) {
  double area = 0;
  for (const Triangle& triangle : scene.sectors.at(0).triangles) area += triangle.areaNormal().z / 2;
  return area;
}

inline double wholeArea(const Scene& scene) {
  double area = 0;
  for (const Triangle& triangle : scene.sectors.at(0).triangles) area += length(triangle.areaNormal()) / 2;
  return area;
}

/// Of closed meshes.
inline double volumeOf(const Scene& scene) {
  double volume = 0;
  for (const Triangle& triangle : scene.sectors.at(0).triangles) volume += dot(triangle.areaNormal(), triangle.a) / 6;
  return volume;
}

/// Of the objects of one name, or of all, in the file's own axes: "0,0,0 to 1,2,3".
inline std::string extentOf(const Scene& scene, const std::string& name = "") {
  Box3 box;
  const Sector& sector = scene.sectors.at(0);
  for (const Triangle& triangle : sector.triangles) {
    if (!name.empty() && sector.objects[triangle.object].name != name) continue;
    for (const Vec3 corner : {triangle.a, triangle.b, triangle.c}) box.add(scene.frame.toFile(corner));
  }
  return formatPoint(box.lo) + " to " + formatPoint(box.hi);
}

/// Each as "name", or "name:tag".
inline std::vector<std::string> objectsIn(const Scene& scene) {
  std::vector<std::string> names;
  for (const Object& object : scene.sectors.at(0).objects) {
    names.push_back(object.name + (object.tag == Tag::kNone ? "" : ":" + std::string(nameOf(object.tag))));
  }
  return names;
}

class Import : public ::testing::Test {
 public:
  Scene read(const std::string& name, const std::string& bytes) {
    return importScene(scratch.write(name, bytes), options);
  }
  std::string failureOf(const std::string& name, const std::string& bytes) {
    return errorOf([&] { read(name, bytes); });
  }
  Scratch scratch;
  ImportOptions options;
};

}  // namespace navbake::testing
