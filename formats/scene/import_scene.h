#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "bake/model/scene.h"
#include "formats/crystal/files.h"
#include "formats/quake/brush_rules.h"
#include "formats/scene/collision_rules.h"
#include "formats/scene/tag_rules.h"

namespace navbake {

/// What divides the graph of a mesh file into sectors.
enum class SectorsFrom : std::uint8_t { kVolumes, kNodes };

inline void ignoreFile(const std::filesystem::path& /*file*/) {}

struct ImportOptions {
  /// These two override what the file says. A file that says nothing is Y up and in metres.
  std::optional<UpAxis> up;
  std::optional<double> unitsPerMetre;
  TagRules tags = defaultTagRules();
  std::vector<PropertyRule> properties;
  std::vector<Mount> mounts;
  CollisionRules collision;
  BrushRules brushes;
  std::string entry;  ///< which level of a zip is meant: its name there, with or without its folder and extension
  SectorsFrom sectors = SectorsFrom::kVolumes;
  bool asRead = false;        ///< leaves out the collision rules
  bool allowsUnread = false;  ///< only warns of geometry that cannot be read, which will do for looking at a level
  /// It is told of each file or folder that a level refers to, even if the reading then fails.
  std::function<void(const std::filesystem::path&)> beforeReading = ignoreFile;
};

/// Whether the extension is that of a format in mesh_formats.h.
bool isMeshFile(const std::filesystem::path& path);
/// Whether it is such a file, or a zip that holds some and no world. Throws InputError for a damaged zip.
bool holdsMesh(const std::filesystem::path& path);

/// Reads a mesh file, or a zip that holds one, as a scene of one sector with no rules applied. Throws InputError.
Scene importMesh(const std::filesystem::path& path, const ImportOptions& options);

/// Reads a mesh file as a scene of one sector, or a Crystal Space world, its folder or its zip. Throws InputError.
Scene importScene(const std::filesystem::path& path, const ImportOptions& options = {});

/// Several meshes or several worlds as one level, in the frame of the first.
Scene importScenes(std::span<const std::filesystem::path> paths, const ImportOptions& options = {});

}  // namespace navbake
