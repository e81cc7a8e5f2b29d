// A map is a file of its own, or the file called "world" in a folder or a zip.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "formats/file/zip_archive.h"

namespace navbake {

/// The file on the disk that a path stands for: the path itself, or the world in a folder.
std::filesystem::path fileOfMap(const std::filesystem::path& path);
/// The same, but nothing for a folder that has no world.
std::optional<std::filesystem::path> findFileOfMap(const std::filesystem::path& path);

/// The name of an archive's world: at the top, or else in its only folder that has one. Throws InputError.
std::string worldIn(const ZipArchive& archive, const std::string& source);

/// A map's bytes, and how to put others in their place.
struct MapFile {
  /// Throws InputError.
  explicit MapFile(const std::filesystem::path& path);

  std::string bytes;
  std::string source;                         ///< for messages: "level.zip/world"
  std::shared_ptr<const ZipArchive> archive;  ///< if the map is in a zip
  std::string entry;
};

}  // namespace navbake
