#include "formats/scene/import_mesh.h"

#include <algorithm>

#include "bake/core/error.h"
#include "bake/core/text.h"
#include "bake/platform/read_file.h"
#include "formats/file/zip_archive.h"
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

Scene importZipped(const fs::path& path, const ImportOptions& options) {
  const ZipArchive archive(readFile(path), path.string());
  const std::vector<std::string> meshes = meshesIn(archive);
  if (meshes.size() > 1) {
    throw InputError(path.string() + ": the archive holds several levels, " + inQuotes(meshes[0]) + " and " +
                     inQuotes(meshes[1]) + "; unpack it and name one");
  }
  const fs::path own = meshes.at(0);
  const std::string source = (path / own).string();
  const auto beside = [&](const std::string& name) {
    std::optional<std::string> bytes = archive.read((own.parent_path() / name).lexically_normal().generic_string());
    if (!bytes) throw InputError(source + ": it needs " + inQuotes(name) + ", which is not in the archive");
    return std::move(*bytes);
  };
  Scene scene =
      readMesh(own, {source, archive.read(meshes[0]).value_or(""), beside, options.up, options.unitsPerMetre});
  scene.source = path.string();
  return scene;
}

}  // namespace

bool isMeshFile(const fs::path& path) { return readerFor(path) != nullptr; }

bool holdsMesh(const fs::path& path) {
  std::error_code error;
  return isMeshFile(path) || (fs::is_regular_file(path, error) && isZip(readStartOf(path, 4)) &&
                              !meshesIn(ZipArchive(readFile(path), path.string())).empty());
}

Scene importMesh(const fs::path& path, const ImportOptions& options) {
  if (!isMeshFile(path)) return importZipped(path, options);
  std::vector<std::string> files;
  const auto beside = [&](const std::string& name) {
    const fs::path file = path.parent_path() / name;
    files.push_back(file.string());
    if (options.beforeReading) options.beforeReading(file);
    try {
      return readFile(file);
    } catch (const InputError& error) {
      throw InputError(path.string() + ": it needs " + error.what());
    }
  };
  Scene scene = readMesh(path, {path.string(), readFile(path), beside, options.up, options.unitsPerMetre});
  scene.files = std::move(files);
  return scene;
}

}  // namespace navbake
