#pragma once

#include <filesystem>
#include <optional>

#include "bake/model/scene.h"
#include "formats/scene/tag_rules.h"

namespace navbake {

/// A level may have this many triangles, instances included.
inline constexpr std::size_t kMostTriangles = 50'000'000;

struct ImportOptions {
  /// These two override what the file says. A file that says nothing is Y up and in metres.
  std::optional<UpAxis> up;
  std::optional<double> unitsPerMetre;
  TagRules tags = defaultTagRules();
  std::vector<PropertyRule> properties;
};

/// Whether the extension is that of a mesh format: OBJ, glTF, GLB, FBX, Collada, PLY or STL.
bool isMeshFile(const std::filesystem::path& path);

/// Reads a mesh file as a scene of one sector. Throws InputError.
Scene importScene(const std::filesystem::path& path, const ImportOptions& options = {});

}  // namespace navbake
