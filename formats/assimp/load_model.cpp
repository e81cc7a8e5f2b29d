#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/scene.h>

#include <array>
#include <charconv>
#include <memory>
#include <span>

#include "bake/core/bytes.h"
#include "bake/core/error.h"
#include "bake/core/text.h"
#include "bake/platform/isolation.h"
#include "formats/assimp/model.h"
#include "formats/file/on_demand.h"

namespace navbake {

NAVBAKE_FIELDS(aiMatrix4x4, a1, a2, a3, a4, b1, b2, b3, b4, c1, c2, c3, c4, d1, d2, d3, d4);
NAVBAKE_FIELDS(Model::Mesh, name, material, points, corners, sizes);
NAVBAKE_FIELDS(Model::Node, name, transform, children, meshes, properties, placements, role, convex, unread);
NAVBAKE_FIELDS(Model, nodes, meshes, settings);

namespace {

#ifdef NAVBAKE_ASSIMP_FILE
NAVBAKE_LOAD_ON_DEMAND(libassimp, NAVBAKE_ASSIMP_FILE, aiCreatePropertyStore, aiGetErrorString, aiGetMaterialString,
                       aiImportFileExWithProperties, aiReleasePropertyStore, aiSetImportPropertyInteger)
#endif

using Files = std::map<std::string, std::string_view>;

std::string shortest(float value) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr};
}

void addProperties(const aiMetadata& metadata, const std::string& prefix, Properties& properties) {
  for (unsigned i = 0; i < metadata.mNumProperties; ++i) {
    // Assimp gives each item of a list the list's own name. They are joined by commas.
    const std::string name = metadata.mKeys[i].C_Str();
    const bool item = ("." + prefix).ends_with("." + name + ".");
    const std::string key = item ? prefix.substr(0, prefix.size() - 1) : prefix + name;
    const std::string earlier = item && properties.contains(key) ? properties[key] + "," : "";
    const void* data = metadata.mValues[i].mData;
    if (data == nullptr) continue;
    switch (metadata.mValues[i].mType) {
      case AI_BOOL:
        properties[key] = *static_cast<const bool*>(data) ? "true" : "false";
        break;
      case AI_INT32:
        properties[key] = std::to_string(*static_cast<const std::int32_t*>(data));
        break;
      case AI_UINT64:
        properties[key] = std::to_string(*static_cast<const std::uint64_t*>(data));
        break;
      case AI_FLOAT:
        properties[key] = shortest(*static_cast<const float*>(data));
        break;
      case AI_DOUBLE:
        properties[key] = formatExact(*static_cast<const double*>(data));
        break;
      case AI_AISTRING:
        properties[key] = static_cast<const aiString*>(data)->C_Str();
        break;
      case AI_AIVECTOR3D: {
        const auto& v = *static_cast<const aiVector3D*>(data);
        properties[key] = shortest(v.x) + "," + shortest(v.y) + "," + shortest(v.z);
        break;
      }
      case AI_AIMETADATA:
        addProperties(*static_cast<const aiMetadata*>(data), key + ".", properties);
        break;
      default:
        break;
    }
    if (!earlier.empty()) properties[key].insert(0, earlier);
  }
}

Properties propertiesOf(const aiMetadata* metadata) {
  Properties properties;
  if (metadata != nullptr) addProperties(*metadata, "", properties);
  return properties;
}

Model::Mesh copyOf(const aiMesh& mesh, const aiScene& scene) {
  aiString material;
  if (mesh.mMaterialIndex < scene.mNumMaterials) {
    aiGetMaterialString(scene.mMaterials[mesh.mMaterialIndex], AI_MATKEY_NAME, &material);
  }
  Model::Mesh copy{mesh.mName.C_Str(), material == aiString(AI_DEFAULT_MATERIAL_NAME) ? "" : material.C_Str()};
  if (!mesh.HasPositions() || !mesh.HasFaces()) return copy;
  copy.points.reserve(3 * std::size_t{mesh.mNumVertices});
  for (const aiVector3D& p : std::span(mesh.mVertices, mesh.mNumVertices)) {
    for (const float coordinate : {p.x, p.y, p.z}) copy.points.push_back(coordinate);
  }
  copy.corners.reserve(3 * std::size_t{mesh.mNumFaces});
  copy.sizes.reserve(mesh.mNumFaces);
  for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
    for (const unsigned corner : std::span(face.mIndices, face.mNumIndices)) copy.corners.push_back(corner);
    copy.sizes.push_back(face.mNumIndices);
  }
  return copy;
}

Model copyOf(const aiScene& scene) {
  Model model{.settings = propertiesOf(scene.mMetaData)};
  for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) model.meshes.push_back(copyOf(*mesh, scene));
  std::vector<const aiNode*> nodes{scene.mRootNode};
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const aiNode& node = *nodes[i];
    model.nodes.push_back({.name = node.mName.C_Str(),
                           .transform = node.mTransformation,
                           .meshes = {node.mMeshes, node.mMeshes + node.mNumMeshes},
                           .properties = propertiesOf(node.mMetaData)});
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
      model.nodes.back().children.push_back(static_cast<std::uint32_t>(nodes.size()));
      nodes.push_back(child);
    }
  }
  return model;
}

/// A file in memory, as Assimp reads one.
struct OpenFile : aiFile {
  std::string_view bytes;
  std::size_t at = 0;

  explicit OpenFile(std::string_view all)
      : aiFile{.ReadProc = read,
               .TellProc = [](aiFile* file) { return of(file).at; },
               .FileSizeProc = [](aiFile* file) { return of(file).bytes.size(); },
               .SeekProc = seek},
        bytes(all) {}

  static OpenFile& of(aiFile* file) { return *static_cast<OpenFile*>(file); }

  static std::size_t read(aiFile* file, char* to, std::size_t size, std::size_t count) {
    OpenFile& own = of(file);
    count = size == 0 ? 0 : std::min(count, (own.bytes.size() - own.at) / size);
    own.at += own.bytes.copy(to, size * count, own.at);
    return count;
  }

  static aiReturn seek(aiFile* file, std::size_t offset, aiOrigin origin) {
    OpenFile& own = of(file);
    const std::size_t from = origin == aiOrigin_CUR ? own.at : 0;
    if (offset > own.bytes.size() - from) return aiReturn_FAILURE;
    own.at = origin == aiOrigin_END ? own.bytes.size() - offset : from + offset;
    return aiReturn_SUCCESS;
  }
};

/// The bytes of Assimp's complaint, and then of the model if it has none.
std::string importFrom(Files& files, const std::string& name, const aiPropertyStore& settings) {
  const auto open = [](aiFileIO* self, const char* file, const char* /*mode*/) -> aiFile* {
    const Files& all = *reinterpret_cast<const Files*>(self->UserData);
    return all.contains(file) ? new OpenFile(all.at(file)) : nullptr;
  };
  aiFileIO inMemory{open, [](aiFileIO* /*self*/, aiFile* file) { delete &OpenFile::of(file); },
                    reinterpret_cast<aiUserData>(&files)};
  // No post-processing: Assimp's steps drop empties, leave mirrored faces inside out and misread concave polygons.
  const aiScene* scene = aiImportFileExWithProperties(name.c_str(), 0, &inMemory, &settings);
  if (scene != nullptr && scene->mRootNode != nullptr) return bytesOf(std::string(), copyOf(*scene));
  return bytesOf("Assimp says " + inQuotes(trimmed(aiGetErrorString()), 200));
}

}  // namespace

Model loadModel(std::string_view bytes, const std::string& extension, const std::string& source, Files others) {
  const std::string name = "level" + extension;
  others[name] = bytes;
  std::size_t size = 0;
  for (const auto& file : others) size += file.second.size();
  // Made before the fork, so that Assimp is loaded once and not for each model.
  const std::unique_ptr<aiPropertyStore, void (*)(aiPropertyStore*)> settings(aiCreatePropertyStore(),
                                                                              aiReleasePropertyStore);
  for (const auto& [key, on] : {std::pair(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 1),  // or it folds them, and wrongly
                                {AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, 0},
                                {AI_CONFIG_IMPORT_FBX_READ_TEXTURES, 0},
                                {AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, 1},
                                {AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1}}) {
    aiSetImportPropertyInteger(settings.get(), key, on);
  }
  // Some damaged files send Assimp round a loop for ever. A sound one takes under a fiftieth of this.
  const std::chrono::seconds patience(20 + size / 100'000);
  const std::string answer = runIsolated([&] { return importFrom(others, name, *settings); }, patience)
                                 .value_or(bytesOf(std::string("Assimp crashed, hung or ran out of memory on it")));
  ByteReader reader(answer);
  if (const auto complaint = reader.take<std::string>(); !complaint.empty()) {
    throw InputError(source + ": the file is damaged, cut short or not " + extension + " (" + complaint + ")");
  }
  auto model = reader.take<Model>();
  reader.requireWhole();
  return model;
}

}  // namespace navbake
