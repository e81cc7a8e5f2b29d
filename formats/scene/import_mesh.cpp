#include <algorithm>

#include "bake/core/error.h"
#include "bake/core/text.h"
#include "bake/core/unicode.h"
#include "bake/platform/read_file.h"
#include "formats/file/zip_archive.h"
#include "formats/scene/import_scene.h"
#include "formats/scene/mesh_formats.h"

namespace navbake {
namespace {

namespace fs = std::filesystem;

/// None if it holds a world, whose parts they would be.
std::vector<std::string> meshesIn(const ZipArchive& archive) {
  std::vector<std::string> meshes;
  for (const auto& [name, index] : archive.files()) {
    const std::string own = fs::path(name).filename().string();
    if (own == "world" || own == "world.xml") return {};
    if (readerFor(name) != nullptr && !own.starts_with("._")) meshes.push_back(name);  // macOS adds those
  }
  // A game's package also holds the sources and the models of its maps.
  const auto isCompiled = [](const std::string& name) { return readerFor(name) == readQuakeBsp; };
  if (std::ranges::any_of(meshes, isCompiled)) std::erase_if(meshes, std::not_fn(isCompiled));
  return meshes;
}

Scene readMesh(const fs::path& name, MeshFile file) {
  const std::string source = file.source;
  if (file.bytes.empty()) throw InputError(source + ": the file is empty");
  Scene scene = readerFor(name)(std::move(file));
  Sector& sector = scene.sectors.at(0);
  if (sector.triangles.empty() && std::ranges::all_of(sector.objects, &std::string::empty, &Object::unread)) {
    throw InputError(source + ": the file holds no triangles; is it cut short, or was no mesh exported?");
  }
  sector.name = "level";
  return scene;
}

std::string chosenAmong(const std::vector<std::string>& levels, const std::string& entry, const std::string& source) {
  std::vector<std::string> stems;
  std::vector<std::string> chosen;
  for (const std::string& level : levels) {
    stems.push_back(fs::path(level).stem().string());
    if (entry.empty() || entry == level || entry == stems.back() || entry == fs::path(level).filename()) {
      chosen.push_back(level);
    }
  }
  if (chosen.empty()) {
    throw InputError(source + ": the archive holds no level called " + inQuotes(entry) + suggestion(entry, stems));
  }
  if (chosen.size() > 1) {
    throw InputError(source +
                     ": the archive holds several levels; choose one with --entry: " + inQuotes(joined(chosen), 2000));
  }
  return chosen[0];
}

Scene importZipped(const fs::path& path, const ImportOptions& options) {
  const ZipArchive archive(readFile(path), path.string());
  const fs::path own = chosenAmong(meshesIn(archive), options.entry, path.string());
  const auto nameOf = [&](const std::string& name) {
    return (own.parent_path() / name).lexically_normal().generic_string();
  };
  const auto list = [&](const std::string& folder) {
    std::vector<std::string> names;
    for (const auto& file : archive.files()) {
      if (fs::path(file.first).parent_path() == nameOf(folder)) {
        names.push_back(fs::path(file.first).filename().string());
      }
    }
    return names;
  };
  const std::string source = (path / own).string();
  const auto beside = [&](const std::string& name) {
    std::optional<std::string> bytes = archive.read(nameOf(name));
    if (!bytes) throw InputError(source + ": it needs " + inQuotes(name) + ", which is not in the archive");
    return std::move(*bytes);
  };
  Scene scene = readMesh(own, {source, archive.read(own.generic_string()).value_or(""), beside, options.up,
                               options.unitsPerMetre, list, options.brushes});
  scene.source = path.string();
  return scene;
}

}  // namespace

bool isMeshFile(const fs::path& path) { return readerFor(path) != nullptr; }

bool holdsMesh(const fs::path& path) {
  std::error_code error;
  if (!fs::is_regular_file(path, error)) return isMeshFile(path);
  // A map in XML may have any name.
  if (readerFor(path) == readQuakeMap) return !trimmed(decodeText(readStartOf(path, 256))).starts_with('<');
  return isMeshFile(path) ||
         (isZip(readStartOf(path, 4)) && !meshesIn(ZipArchive(readFile(path), path.string())).empty());
}

Scene importMesh(const fs::path& path, const ImportOptions& options) {
  if (!isMeshFile(path)) return importZipped(path, options);
  std::vector<std::string> files;
  const auto beside = [&](const std::string& name) {
    const fs::path file = path.parent_path() / name;
    files.push_back(file.string());
    options.beforeReading(file);
    try {
      return readFile(file);
    } catch (const InputError& error) {
      throw InputError(path.string() + ": it needs " + error.what());
    }
  };
  const auto list = [&](const std::string& folder) {
    std::vector<std::string> names;
    std::error_code error;
    options.beforeReading(path.parent_path() / folder);
    for (const fs::directory_entry& file : fs::directory_iterator(path.parent_path() / folder, error)) {
      if (file.is_regular_file(error)) names.push_back(file.path().filename().string());
    }
    std::ranges::sort(names);
    return names;
  };
  Scene scene =
      readMesh(path, {path.string(), readFile(path), beside, options.up, options.unitsPerMetre, list, options.brushes});
  scene.files = std::move(files);
  return scene;
}

}  // namespace navbake
