#include "formats/scene/mesh_formats.h"

#include <array>

#include "bake/core/error.h"
#include "bake/core/lists.h"
#include "bake/core/text.h"

namespace navbake {
namespace {

constexpr auto kMeshFormats = std::to_array<std::pair<std::string_view, MeshReader*>>({
    {".obj", readObj},
    {".gltf", readGltf},
    {".glb", readGltf},
    {".fbx", readFbx},
    {".dae", readCollada},
    {".ply", readPly},
    {".stl", readStl},
    {".map", readQuakeMap},
    {".bsp", readQuakeBsp},
});

}  // namespace

MeshReader* readerFor(const std::filesystem::path& name) {
  const std::string own = lowerCase(name.extension().string());
  for (const auto& [extension, reader] : kMeshFormats) {
    if (extension == own) return reader;
  }
  return nullptr;
}

std::string meshExtensions() {
  return joined(listOf(kMeshFormats, [](const auto& format) { return std::string(format.first); }));
}

Scene MeshFile::emptyScene(std::optional<Frame> stated) const {
  const Frame own = stated.value_or(Frame{});
  // The scale came through a float: 0.01 must give 100.
  const double power = std::pow(10, 6 - std::floor(std::log10(own.unitsPerMetre)));
  const Frame frame{up.value_or(own.up), unitsPerMetre.value_or(std::round(own.unitsPerMetre * power) / power)};
  if (std::isnan(frame.unitsPerMetre) || frame.unitsPerMetre < 1e-6 || frame.unitsPerMetre > 1e9) {
    throw InputError(source + ": the file's unit of length makes no sense; give --units-per-metre");
  }
  return {.source = source, .frame = frame, .statesUp = stated.has_value(), .statesUnits = stated.has_value()};
}

}  // namespace navbake
