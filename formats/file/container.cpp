#include "formats/file/container.h"

#include <vector>

#include "bake/core/error.h"
#include "bake/core/text.h"
#include "bake/platform/read_file.h"

namespace navbake {

std::optional<std::filesystem::path> findFileOfMap(const std::filesystem::path& path) {
  std::error_code error;
  if (!std::filesystem::is_directory(path, error)) return path;
  for (const char* name : {"world", "world.xml"}) {
    if (std::filesystem::exists(path / name, error)) return path / name;
  }
  return std::nullopt;
}

std::filesystem::path fileOfMap(const std::filesystem::path& path) {
  if (const auto file = findFileOfMap(path)) return *file;
  throw InputError(path.string() + ": is a folder, and holds no file called 'world'");
}

std::string worldIn(const ZipArchive& archive, const std::string& source) {
  for (std::string name : {"world", "world.xml"}) {
    if (archive.files().contains(name)) return name;
    std::vector<std::string> found;
    for (const auto& file : archive.files()) {
      if (file.first.ends_with("/" + name)) found.push_back(file.first);
    }
    if (found.size() == 1) return found[0];
    if (!found.empty()) {
      throw InputError(source + ": the archive holds several worlds, " + inQuotes(found[0]) + " and " +
                       inQuotes(found[1]) + "; unpack it and name one");
    }
  }
  throw InputError(source + ": the archive holds no file called 'world'; unpack any other kind of level first");
}

MapFile::MapFile(const std::filesystem::path& path)
    : bytes(readFile(fileOfMap(path))), source(fileOfMap(path).string()) {
  if (!isZip(bytes)) return;
  archive = std::make_shared<ZipArchive>(std::move(bytes), source);
  entry = worldIn(*archive, source);
  bytes = archive->read(entry).value_or("");
  source += "/" + entry;
}

}  // namespace navbake
