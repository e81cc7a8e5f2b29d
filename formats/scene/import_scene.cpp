#include "formats/scene/import_scene.h"

#include <algorithm>
#include <set>

#include "bake/core/error.h"
#include "bake/core/lists.h"
#include "bake/core/text.h"
#include "bake/core/unicode.h"
#include "bake/platform/read_file.h"
#include "formats/crystal/read_world.h"
#include "formats/file/container.h"
#include "formats/scene/mesh_formats.h"

namespace navbake {
namespace {

namespace fs = std::filesystem;

/// Whatever is not a mesh must be a world. Formats that would be read wrongly are refused with the way round.
void requireWorld(const fs::path& path) {
  const fs::path file = fileOfMap(path);
  requireReadable(file);
  const std::string extension = lowerCase(file.extension().string());
  const auto fail = [&](const std::string& cause) { throw InputError(file.string() + ": " + cause); };
  if (fs::is_empty(file)) fail("the file is empty");
  if (extension == ".blend") {
    fail("a Blender file cannot be read; in Blender, export it as glTF (.glb) with custom properties on");
  }
  constexpr std::size_t kStart = 4096;
  const std::string start = readStartOf(file, kStart);
  if (!isZip(start) && !start.starts_with('\xFA') && !trimmed(decodeText(start)).starts_with('<')) {
    fail("unknown level format; export it as one of " + meshExtensions() + ", or give a Crystal Space world");
  }
}

void applyRules(const ImportOptions& options, Scene& scene) {
  const TagRules tags = scene.isTagged ? lessUsualNames(options.tags) : options.tags;
  for (Sector& sector : scene.sectors) {
    if (!scene.isTagged) applyEngineNames(options.collision, sector);
    makeHulls(sector);
    applyPropertyRules(options.properties, sector);
    applyTagRules(tags, sector);
  }
}

Scene importWorlds(std::span<const fs::path> paths, const ImportOptions& options) {
  std::vector<std::pair<crystal::File, crystal::FileFinder>> worlds;
  worlds.reserve(paths.size());
  std::vector<std::string> files;
  for (const fs::path& path : paths) {
    crystal::FileFinder& find =
        worlds.emplace_back(crystal::openLevel(path, options.mounts, options.beforeReading)).second;
    find = [&files, inner = find](const std::string& name) {
      auto file = inner(name);
      if (file) files.push_back(file->source);
      return file;
    };
  }
  Scene scene =
      crystal::readWorlds(std::move(worlds), {options.up.value_or(UpAxis::kY), options.unitsPerMetre.value_or(1)});
  if (scene.sectors.empty()) throw InputError(scene.source + ": the world has no sector");
  for (const Mount& mount : options.mounts) files.push_back(mount.target.string());
  scene.files = std::move(files);
  applyRules(options, scene);
  return scene;
}

/// A name in an old code page would not equal itself once it has been written to a graph and read back.
void decodeNames(Sector& sector) {
  const auto decode = [](auto& named) {
    named.name = asUtf8(named.name);
    for (auto& property : named.properties) property.second = asUtf8(property.second);
  };
  for (Object& object : sector.objects) {
    decode(object);
    object.material = asUtf8(object.material);
    object.topNode = asUtf8(object.topNode);
    for (std::string& alias : object.aliases) alias = asUtf8(alias);
  }
  std::ranges::for_each(sector.markers, decode);
}

/// Takes out the objects that stand for unread geometry. A graph would lead through it, so a bake is refused.
void settleUnread(Scene& scene, bool allowed, bool isWorld) {
  std::map<std::string, std::set<std::string>> namesByCause;
  for (Sector& sector : scene.sectors) {
    std::vector<std::uint32_t> numbers;
    std::uint32_t kept = 0;
    for (const Object& object : sector.objects) {
      numbers.push_back(object.unread.empty() ? kept++ : kept);
      if (!object.unread.empty()) namesByCause[object.unread].insert(inQuotes(object.name));
    }
    if (std::erase_if(sector.objects, [](const Object& object) { return !object.unread.empty(); }) == 0) continue;
    for (IndexedTriangle& triangle : sector.triangles.faces) triangle.object = numbers[triangle.object];
  }
  std::vector<std::string> faults;
  for (const auto& [cause, names] : namesByCause) {
    faults.push_back("geometry is missing from " + joined(std::vector(names.begin(), names.end())).append(": ") +=
                     cause);
    scene.warnings.push_back(scene.source + ": " + faults.back());
  }
  if (allowed || faults.empty()) return;
  throw InputError(scene.source + ": " + joined(faults, "; ") +
                   (isWorld ? ". Give each a collision <trimesh>, or" : ". Or") +
                   " if nobody bumps into it, leave it out with --exclude NAME");
}

Scene importMeshes(std::span<const fs::path> paths, const ImportOptions& options) {
  const auto read = [&](const fs::path& path) {
    Scene part = importMesh(path, options);
    decodeNames(part.sectors[0]);
    applyRules(options, part);
    return part;
  };
  Scene scene = read(paths[0]);
  Sector& whole = scene.sectors[0];
  for (const fs::path& path : paths.subspan(1)) {
    Scene part = read(path);
    append(scene.warnings, std::move(part.warnings));
    append(scene.files, std::move(part.files));
    Sector& more = part.sectors[0];
    if (whole.triangles.size() + more.triangles.size() > kMostTriangles) {
      throw InputError(path.string() + ": with this file the level has more than " + std::to_string(kMostTriangles) +
                       " triangles");
    }
    for (IndexedTriangle& face : more.triangles.faces) face.object += static_cast<std::uint32_t>(whole.objects.size());
    std::ranges::copy(more.triangles, std::back_inserter(whole.triangles));
    append(whole.objects, std::move(more.objects));
    append(whole.markers, std::move(more.markers));
  }
  return scene;
}

void findSubsectors(SectorsFrom from, Sector& sector) {
  std::map<std::string, std::uint32_t> numbers{{sector.name, 0}};
  std::vector<std::string> names{sector.name};
  for (Object& object : sector.objects) {
    if (from == SectorsFrom::kNodes ? !object.blocks() : object.tag != Tag::kSector) continue;
    const std::string name =
        from == SectorsFrom::kNodes ? object.topNode : propertyOf(object.properties, "sector").value_or(object.name);
    if (name.empty()) continue;
    const auto [number, isNew] = numbers.try_emplace(name, static_cast<std::uint32_t>(names.size()));
    if (isNew) names.push_back(name);
    object.subsector = number->second;
  }
  if (names.size() > 1) sector.subsectors = std::move(names);
}

}  // namespace

Scene importScene(const fs::path& path, const ImportOptions& options) { return importScenes({&path, 1}, options); }

Scene importScenes(std::span<const fs::path> paths, const ImportOptions& options) {
  const bool meshes = holdsMesh(paths.front());
  for (const fs::path& path : paths) {
    const bool mesh = &path == paths.data() ? meshes : holdsMesh(path);
    if (!mesh) requireWorld(path);
    if (mesh != meshes) {
      throw InputError(path.string() + ": meshes and Crystal Space worlds cannot be baked as one level");
    }
  }
  Scene scene = meshes ? importMeshes(paths, options) : importWorlds(paths, options);
  if (!options.asRead) applyCollisionRules(options.collision, scene);
  settleUnread(scene, options.allowsUnread, !meshes);
  scene.statesUp = scene.statesUp || options.up;
  scene.statesUnits = scene.statesUnits || options.unitsPerMetre;
  if (meshes) findSubsectors(options.sectors, scene.sectors[0]);
  return scene;
}

}  // namespace navbake
