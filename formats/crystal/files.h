// The files of a Crystal Space level, by the engine's virtual paths.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace navbake {

/// A folder or a zip that stands for a virtual folder such as "/lib/std".
struct Mount {
  std::string folder;
  std::filesystem::path target;
};

namespace crystal {

struct File {
  std::string source;  ///< for messages; the same for the same file
  std::string bytes;
};

/// Gives the file of a name with no "." or ".." in it, unless at its start. A name that begins with '/' is virtual, and
/// any other is in the level's folder.
using FileFinder = std::function<std::optional<File>(const std::string&)>;

using FileNotice = std::function<void(const std::filesystem::path&)>;

/// The world that a path stands for, and a finder for what it refers to. `notice` is told of each file on the disk
/// before it is looked for. Throws InputError.
std::pair<File, FileFinder> openLevel(const std::filesystem::path& path, const std::vector<Mount>& mounts,
                                      const FileNotice& notice);

/// A name as a FileFinder takes it, given the folder in force. That is empty for the level's own.
std::string resolve(const std::string& folder, std::string name);

}  // namespace crystal
}  // namespace navbake
