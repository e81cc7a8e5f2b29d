// The kinds of level that are one file of meshes, and their readers.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "bake/model/scene.h"
#include "formats/quake/brush_rules.h"

namespace navbake {

/// What a reader is given.
struct MeshFile {
  std::string source;  ///< for messages
  std::string bytes;
  /// The bytes of a file that it refers to. Throws InputError.
  std::function<std::string(const std::string& name)> beside;
  /// The user's word, which overrides the file's.
  std::optional<UpAxis> up;
  std::optional<double> unitsPerMetre;
  /// The names of the files in a folder, given from its own. None if there is no such folder.
  std::function<std::vector<std::string>(const std::string& folder)> list;
  BrushRules brushes;

  /// With the frame settled. A file that states none is Y up and in metres.
  [[nodiscard]] Scene emptyScene(std::optional<Frame> stated = std::nullopt) const;
};

/// Gives a scene of one sector. Throws InputError.
using MeshReader = Scene(MeshFile file);
MeshReader readObj, readGltf, readFbx, readCollada, readPly, readStl, readQuakeMap, readQuakeBsp;

/// By the extension, in any case. Null if there is none.
MeshReader* readerFor(const std::filesystem::path& name);

/// ".obj, .gltf, ..."
std::string meshExtensions();

/// Most formats hold floats, and a level should bake alike in all. Far from the origin, that would lose too much.
inline double asInBinaryFormats(double value) { return std::abs(value) < 1024 ? static_cast<float>(value) : value; }

}  // namespace navbake
