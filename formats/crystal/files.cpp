#include "formats/crystal/files.h"

#include <algorithm>

#include "bake/core/error.h"
#include "bake/platform/read_file.h"
#include "formats/file/container.h"

namespace navbake::crystal {
namespace {

namespace fs = std::filesystem;

FileFinder finderIn(const fs::path& folder, const FileNotice& notice) {
  return [=](const std::string& name) -> std::optional<File> {
    const fs::path path = (folder / name).lexically_normal();
    notice(path);
    if (std::error_code error; !fs::is_regular_file(path, error)) return std::nullopt;
    return File{path.string(), readFile(path)};
  };
}

FileFinder finderIn(const std::shared_ptr<const ZipArchive>& archive, const std::string& folder,
                    const std::string& source) {
  return [=](const std::string& name) -> std::optional<File> {
    const std::string entry = resolve(folder, name);
    auto bytes = archive->read(entry);
    if (!bytes) return std::nullopt;
    return File{source + "/" + entry, std::move(*bytes)};
  };
}

FileFinder finderFor(const Mount& mount, const FileNotice& notice) {
  if (std::error_code error; fs::is_directory(mount.target, error)) return finderIn(mount.target, notice);
  notice(mount.target);
  std::string bytes = readFile(mount.target);
  if (!isZip(bytes)) throw InputError(mount.target.string() + ": a mount must be a folder or a zip");
  return finderIn(std::make_shared<ZipArchive>(std::move(bytes), mount.target.string()), "", mount.target.string());
}

}  // namespace

std::string resolve(const std::string& folder, std::string name) {
  std::ranges::replace(name, '\\', '/');
  // The engine's name for the folder in force.
  if (name.starts_with("/this/")) name.erase(0, std::string_view("/this/").size());
  return (fs::path(folder) / name).lexically_normal().generic_string();
}

std::pair<File, FileFinder> openLevel(const fs::path& path, const std::vector<Mount>& mounts,
                                      const FileNotice& notice) {
  const MapFile map(path);
  const FileFinder own =
      map.archive ? finderIn(map.archive, fs::path(map.entry).parent_path().string(), fileOfMap(path).string())
                  : finderIn(fileOfMap(path).parent_path(), notice);
  std::vector<std::pair<std::string, FileFinder>> table;
  table.reserve(mounts.size());
  for (const Mount& mount : mounts) table.emplace_back(resolve("/", mount.folder + "/"), finderFor(mount, notice));
  std::ranges::stable_sort(table, std::greater(), [](const auto& entry) { return entry.first.size(); });

  const auto find = [own, table](const std::string& name) -> std::optional<File> {
    if (!name.starts_with('/')) return own(name);
    for (const auto& [folder, finder] : table) {
      if (auto file = name.starts_with(folder) ? finder(name.substr(folder.size())) : std::nullopt) return file;
    }
    // By custom a level is mounted at /lev/NAME, and often refers to itself that way.
    const std::size_t end =
        name.starts_with("/lev/") ? name.find('/', std::string_view("/lev/").size()) : std::string::npos;
    return end == std::string::npos ? std::nullopt : own(name.substr(end + 1));
  };
  return {File{map.source, map.bytes}, find};
}

}  // namespace navbake::crystal
