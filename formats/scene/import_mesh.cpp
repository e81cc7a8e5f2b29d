#include "formats/scene/import_mesh.h"

#include <assimp/DefaultIOSystem.h>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/scene.h>

#include <algorithm>
#include <assimp/Importer.hpp>

#include "bake/core/error.h"
#include "bake/core/text.h"
#include "bake/core/unicode.h"
#include "bake/platform/read_file.h"
#include "formats/scene/assimp_nodes.h"
#include "formats/scene/completeness.h"
#include "formats/scene/gltf_check.h"
#include "formats/scene/read_obj.h"

namespace navbake {
namespace {

std::string extensionOf(const std::filesystem::path& path) { return lowerCase(path.extension().string()); }

/// Assimp puts its conversion to Y up and metres in the root's transform, so that is where the file's frame shows.
Frame colladaFrame(const aiScene& scene) {
  const aiMatrix4x4& root = scene.mRootNode->mTransformation;
  const Vec3 up{root.b1, root.b2, root.b3};
  Frame frame{UpAxis::kY, 1 / length(up)};
  if (std::abs(up.x) > length(up) / 2) frame.up = UpAxis::kX;
  if (std::abs(up.z) > length(up) / 2) frame.up = UpAxis::kZ;
  return frame;
}

Frame fbxFrame(const aiScene& scene) {
  const Properties settings = propertiesOf(scene.mMetaData);
  const auto number = [&](const char* key, double otherwise) {
    const auto found = settings.find(key);
    return found == settings.end() ? otherwise : parseNumber(found->second).value_or(otherwise);
  };
  const int axis = static_cast<int>(std::clamp(number("UpAxis", 1), 0.0, 2.0)) + (number("UpAxisSign", 1) < 0 ? 3 : 0);
  return {static_cast<UpAxis>(axis), 100 / number("UnitScaleFactor", 1)};  // the factor is in centimetres
}

Frame frameOf(const aiScene& scene, const std::string& extension, const ImportOptions& options,
              const std::string& source) {
  Frame frame;
  if (extension == ".dae") frame = colladaFrame(scene);
  if (extension == ".fbx") frame = fbxFrame(scene);
  // The scale came through a float: 0.01 must give 100.
  const double power = std::pow(10, 6 - std::floor(std::log10(frame.unitsPerMetre)));
  frame = {options.up.value_or(frame.up),
           options.unitsPerMetre.value_or(std::round(frame.unitsPerMetre * power) / power)};
  if (std::isnan(frame.unitsPerMetre) || frame.unitsPerMetre < 1e-6 || frame.unitsPerMetre > 1e9) {
    throw InputError(source + ": the file's unit of length makes no sense; give --units-per-metre");
  }
  return frame;
}

void configure(Assimp::Importer& importer) {
  importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, false);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_TEXTURES, false);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
}

/// Gives Assimp the level from memory, and what it refers to from the disk, which it names to `opening`.
class LevelInMemory : public Assimp::IOSystem {
 public:
  LevelInMemory(std::string name, std::string_view bytes, std::function<void(const char*)> opening)
      : name_(std::move(name)), bytes_(bytes), opening_(std::move(opening)) {}

  // NOLINTBEGIN(readability-identifier-naming)
  bool Exists(const char* file) const override {
    std::error_code error;
    return std::filesystem::is_regular_file(file, error);
  }
  [[nodiscard]] char getOsSeparator() const override { return disk_.getOsSeparator(); }
  bool ComparePaths(const char* one, const char* other) const override { return disk_.ComparePaths(one, other); }
  void Close(Assimp::IOStream* stream) override { disk_.Close(stream); }
  Assimp::IOStream* Open(const char* file, const char* mode) override {
    if (name_ == file) {
      return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes_.data()), bytes_.size());
    }
    opening_(file);
    return Exists(file) ? disk_.Open(file, mode) : nullptr;  // opening a named pipe would wait for ever
  }
  // NOLINTEND(readability-identifier-naming)

 private:
  Assimp::DefaultIOSystem disk_;  // no base class, since Assimp 6 makes it final
  std::string name_;
  std::string_view bytes_;
  std::function<void(const char*)> opening_;
};

/// A text file as UTF-8 with no byte-order mark, which is all that Assimp reads. A binary one as it is.
std::string plainBytesOf(const std::filesystem::path& path, const std::string& extension) {
  std::string bytes = readFile(path);
  const bool marked =
      bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF") || bytes.starts_with("\xEF\xBB\xBF");
  // A binary STL may begin with anything.
  const bool isText = extension == ".stl" ? marked && trimmed(decodeText(bytes.substr(0, 80))).starts_with("solid")
                                          : marked || extension != ".fbx";
  return isText ? decodeText(std::move(bytes)) : bytes;
}

Scene importByAssimp(std::string bytes, const std::string& source, const std::string& extension,
                     const ImportOptions& options) {
  if (extension == ".ply") requireWholePly(bytes, source);
  if (extension == ".stl") requireWholeStl(bytes, source);
  if (extension == ".dae") requireWholeCollada(bytes, source);
  const std::size_t stated = extension == ".gltf" || extension == ".glb" ? prepareGltf(bytes, source).value_or(0) : 0;

  // No post-processing: Assimp's steps drop empties, leave mirrored faces inside out and misread concave polygons.
  Scene scene{.source = source};
  Assimp::Importer importer;
  configure(importer);
  const auto opening = [&](const char* file) {
    scene.files.emplace_back(file);
    if (options.beforeReading) options.beforeReading(file);
  };
  importer.SetIOHandler(new LevelInMemory(source, bytes, opening));  // which the importer owns
  const aiScene* imported = importer.ReadFile(source, 0);
  if (imported == nullptr || imported->mRootNode == nullptr) {
    for (const std::string& file : scene.files) {
      if (std::error_code error; std::filesystem::exists(file, error)) requireReadable(file);
    }
    throw InputError(source + ": the file is damaged, cut short or not " + extension + " (Assimp says " +
                     inQuotes(trimmed(importer.GetErrorString()), 200) + ")");
  }
  scene.frame = frameOf(*imported, extension, options, source);
  scene.statesUp = scene.statesUnits = extension == ".dae" || extension == ".fbx";
  const Sector& sector = scene.sectors.emplace_back(readNodes(
      *imported, {.source = source, .frame = scene.frame, .rootConverts = extension == ".dae" || extension == ".fbx"}));
  // Assimp drops a face whose index is out of range.
  if (!sector.triangles.empty() && sector.triangles.size() < stated) {
    throw InputError(source + ": " + std::to_string(stated - sector.triangles.size()) +
                     " of its triangles use vertices that are not there");
  }
  return scene;
}

}  // namespace

Scene importMesh(const std::filesystem::path& path, const ImportOptions& options) {
  const std::string source = path.string();
  const std::string extension = extensionOf(path);
  requireReadable(path);
  if (std::filesystem::is_empty(path)) throw InputError(source + ": the file is empty");
  Scene scene{source, {options.up.value_or(UpAxis::kY), options.unitsPerMetre.value_or(1)}, {}};
  if (extension == ".obj") {
    scene.sectors.push_back(readObj(readFile(path), source, scene.frame));
  } else {
    scene = importByAssimp(plainBytesOf(path, extension), source, extension, options);
  }
  if (scene.sectors[0].triangles.empty()) {
    throw InputError(source + ": the file holds no triangles; is it cut short, or was no mesh exported?");
  }
  scene.sectors[0].name = "level";
  return scene;
}

}  // namespace navbake
