#include "formats/scene/assimp_nodes.h"

#include <assimp/scene.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <span>

#include "bake/core/error.h"
#include "bake/core/text.h"
#include "formats/scene/add_polygon.h"

namespace navbake {
namespace {

using Matrix = aiMatrix4x4t<double>;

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

/// A node's properties, less those that the importers give to every node.
Properties ownPropertiesOf(const aiNode& node) {
  Properties properties = propertiesOf(node.mMetaData);
  properties.erase("Collada_id");
  properties.erase("Collada_sid");
  if (properties.contains("IsNull")) {
    for (const char* key :
         {"IsNull", "UserProperties", "DefaultAttributeIndex", "InheritType", "RotationActive", "ScalingMax"}) {
      properties.erase(key);
    }
  }
  return properties;
}

class NodeReader {
 public:
  NodeReader(const aiScene& scene, const Placement& placement) : scene_(scene), placement_(placement) {}

  Sector read() {
    listNodes();
    std::vector<Matrix> transforms;
    transforms.reserve(nodes_.size());
    for (Entry& entry : nodes_) {
      const bool root = transforms.empty();
      const Matrix own = root && placement_.rootConverts ? Matrix() : Matrix(entry.node->mTransformation);
      transforms.push_back(root ? own : transforms[entry.parent] * own);
      const Properties properties = ownPropertiesOf(*entry.node);
      if (!entry.holdsMeshes && !root) addMarker(*entry.node, transforms.back(), properties);
      if (!entry.holdsMeshes) continue;
      inherit(entry, properties, root);
      for (const unsigned mesh : std::span(entry.node->mMeshes, entry.node->mNumMeshes)) {
        addMesh(entry, meshAt(mesh), transforms.back());
      }
    }
    return std::move(sector_);
  }

 private:
  struct Entry {
    const aiNode* node;
    std::size_t parent;
    bool holdsMeshes = false;  // itself, or anywhere below it
    std::vector<std::string> aliases;
    Properties properties;
    std::string topNode;
  };

  [[noreturn]] void fail(const std::string& cause) const { throw InputError(placement_.source + ": " + cause); }

  [[nodiscard]] const aiMesh& meshAt(unsigned index) const {
    if (index >= scene_.mNumMeshes || scene_.mMeshes[index] == nullptr) {
      fail("a node refers to a mesh that is not there");
    }
    return *scene_.mMeshes[index];
  }

  /// Parents before children, with no recursion. Refuses too many instances before any is made.
  void listNodes() {
    nodes_.push_back({.node = scene_.mRootNode, .parent = 0});
    std::size_t faces = 0;
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
      const aiNode& node = *nodes_[i].node;
      for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
        nodes_.push_back({.node = child, .parent = i});
      }
      for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes)) faces += meshAt(mesh).mNumFaces;
    }
    if (faces > kMostTriangles) {
      fail("the level has " + std::to_string(faces) + " faces, and the limit is " + std::to_string(kMostTriangles));
    }
    sector_.triangles.reserve(faces);
    for (std::size_t i = nodes_.size(); i-- > 0;) {
      nodes_[i].holdsMeshes = nodes_[i].holdsMeshes || nodes_[i].node->mNumMeshes > 0;
      if (nodes_[i].holdsMeshes) nodes_[nodes_[i].parent].holdsMeshes = true;
    }
  }

  /// Properties pass down to all children. A name passes only from a parent that is a mere wrapper, or a frame would
  /// be taken for the door that it is grouped with.
  void inherit(Entry& entry, Properties own, bool root) {
    constexpr std::size_t kMostAliases = 4;
    entry.properties = std::move(own);
    if (root) return;
    const Entry& parent = nodes_[entry.parent];
    // A lone node that holds all the rest, as exporters add, is not at the top.
    const bool wrapsAll = parent.topNode.empty() && parent.node->mNumChildren == 1 && entry.node->mNumMeshes == 0;
    entry.topNode = parent.topNode.empty() && !wrapsAll ? entry.node->mName.C_Str() : parent.topNode;
    entry.properties.insert(parent.properties.begin(), parent.properties.end());
    if (parent.node->mNumChildren != 1 || parent.node->mNumMeshes > 0 || parent.node == scene_.mRootNode) return;
    entry.aliases = parent.aliases;
    entry.aliases.insert(entry.aliases.begin(), parent.node->mName.C_Str());
    entry.aliases.resize(std::min(entry.aliases.size(), kMostAliases));
  }

  [[nodiscard]] Vec3 place(const Matrix& transform, const aiVector3D& local, const std::string& name) const {
    const aiVector3t<double> moved = transform * aiVector3t<double>(local.x, local.y, local.z);
    const Vec3 point = placement_.frame.toWorking(Vec3{moved.x, moved.y, moved.z});
    if (!isFinite(point)) fail("the object " + inQuotes(name) + " has a coordinate that is NaN or infinite");
    return requireWithinWorld(point, placement_.frame, placement_.source);
  }

  void addMarker(const aiNode& node, const Matrix& transform, const Properties& properties) {
    const std::string name = node.mName.C_Str();
    sector_.markers.push_back({name, place(transform, {}, name), properties});
  }

  [[nodiscard]] std::string materialOf(const aiMesh& mesh) const {
    aiString name;
    if (mesh.mMaterialIndex < scene_.mNumMaterials) scene_.mMaterials[mesh.mMaterialIndex]->Get(AI_MATKEY_NAME, name);
    return name == aiString(AI_DEFAULT_MATERIAL_NAME) ? "" : name.C_Str();
  }

  void addMesh(const Entry& entry, const aiMesh& mesh, const Matrix& transform) {
    if (!mesh.HasPositions() || !mesh.HasFaces()) return;
    const std::string nodeName = entry.node->mName.C_Str();
    // Assimp makes up names like these for nodes that have none.
    const bool unnamed = nodeName.empty() || nodeName.starts_with("nodes[") || nodeName.starts_with("nodes_") ||
                         nodeName.starts_with('<');
    const std::string name = unnamed ? mesh.mName.C_Str() : nodeName;
    const auto object = static_cast<std::uint32_t>(sector_.objects.size());
    sector_.objects.push_back({name, materialOf(mesh), entry.aliases, entry.properties, Tag::kNone,
                               entry.topNode.empty() ? name : entry.topNode});

    points_.clear();
    for (const aiVector3D& vertex : std::span(mesh.mVertices, mesh.mNumVertices)) {
      points_.push_back(place(transform, vertex, name));
    }
    const bool mirrored = transform.Determinant() < 0;
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
      corners_.clear();
      for (const unsigned index : std::span(face.mIndices, face.mNumIndices)) {
        if (index >= points_.size()) fail("a face of " + inQuotes(name) + " uses a vertex that is not there");
        corners_.push_back(points_[index]);
      }
      if (corners_.size() < 3) continue;  // a point or a line
      if (mirrored) std::reverse(corners_.begin() + 1, corners_.end());
      addPolygon(corners_, object, sector_.triangles);
    }
  }

  const aiScene& scene_;
  const Placement& placement_;
  std::vector<Entry> nodes_;
  Sector sector_;
  std::vector<Vec3> points_;
  std::vector<Vec3> corners_;
};

}  // namespace

Properties propertiesOf(const aiMetadata* metadata) {
  Properties properties;
  if (metadata != nullptr) addProperties(*metadata, "", properties);
  return properties;
}

Sector readNodes(const aiScene& scene, const Placement& placement) { return NodeReader(scene, placement).read(); }

}  // namespace navbake
