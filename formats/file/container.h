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
class MapFile {
 public:
  /// Throws InputError.
  explicit MapFile(const std::filesystem::path& path);

  [[nodiscard]] const std::string& bytes() const { return bytes_; }
  /// For messages: "level.zip/world".
  [[nodiscard]] const std::string& source() const { return source_; }
  /// If the map is in a zip, else null.
  [[nodiscard]] const std::shared_ptr<const ZipArchive>& archive() const { return archive_; }
  [[nodiscard]] const std::string& entry() const { return entry_; }

 private:
  std::string bytes_;
  std::string source_;
  std::shared_ptr<const ZipArchive> archive_;
  std::string entry_;
};

}  // namespace navbake
