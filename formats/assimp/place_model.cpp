#include <algorithm>
#include <span>

#include "bake/core/error.h"
#include "bake/core/lists.h"
#include "bake/core/text.h"
#include "formats/assimp/model.h"
#include "formats/scene/add_polygon.h"
#include "formats/scene/engine_names.h"

namespace navbake {
namespace {

using Matrix = aiMatrix4x4t<double>;

class Placer {
 public:
  Placer(const Model& model, const Frame& frame, const std::string& source)
      : model_(model), frame_(frame), source_(source) {}

  Sector place() && {
    listNodes();
    for (Entry& entry : entries_) {
      const Model::Node& node = *entry.node;
      const bool root = &entry == entries_.data();
      entry.toWorld = Matrix(node.transform);
      entry.properties = node.properties;
      if (!root) inherit(entry, entries_[entry.parent]);
      if (!node.unread.empty()) {
        sector_.objects.push_back({.name = node.name, .properties = entry.properties, .unread = node.unread});
      } else if (!entry.holdsMeshes && node.meshes.empty() && !root) {
        sector_.markers.push_back({node.name, pointAt(entry.toWorld, {}, node.name), node.properties});
      }
      if (node.placements.empty()) addMeshes(entry, entry.toWorld);
      for (const aiMatrix4x4& placement : node.placements) addMeshes(entry, entry.toWorld * Matrix(placement));
    }
    return std::move(sector_);
  }

 private:
  struct Entry {
    const Model::Node* node;
    std::size_t parent;
    bool holdsMeshes = false;  // itself, or anywhere below it
    Matrix toWorld;
    std::vector<std::string> aliases;
    std::vector<std::string> parents;
    Properties properties;
    std::string topNode;
    std::string unimported;  // the name of an ancestor that Godot leaves out
  };

  [[noreturn]] void fail(const std::string& cause) const { throw InputError(source_ + ": " + cause); }

  /// Parents before children, with no recursion. Refuses too many instances before any is made.
  void listNodes() {
    constexpr std::size_t kMostObjects = 5'000'000;
    entries_.push_back({.node = &model_.nodes.at(0), .parent = 0});
    std::size_t faces = 0;
    std::size_t objects = 0;
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      const Model::Node& node = *entries_[i].node;
      for (const std::uint32_t child : node.children) entries_.push_back({.node = &model_.nodes[child], .parent = i});
      const std::size_t copies = std::max<std::size_t>(1, node.placements.size());
      objects += copies * node.meshes.size();
      for (const std::uint32_t mesh : node.meshes) {
        if (mesh >= model_.meshes.size()) fail("a node refers to a mesh that is not there");
        faces += copies * model_.meshes[mesh].sizes.size();
      }
    }
    if (faces > kMostTriangles) {
      fail("the level has " + std::to_string(faces) + " faces, and the limit is " + std::to_string(kMostTriangles));
    }
    if (objects > kMostObjects) fail("the level has more than " + std::to_string(kMostObjects) + " meshes");
    sector_.triangles.faces.reserve(faces);
    for (std::size_t i = entries_.size(); i-- > 0;) {
      Entry& entry = entries_[i];
      // A spawn point is still a marker if it has a trigger.
      entry.holdsMeshes = entry.holdsMeshes || (!entry.node->meshes.empty() && entry.node->role != Role::kTrigger);
      if (entry.holdsMeshes) entries_[entry.parent].holdsMeshes = true;
    }
  }

  /// Properties pass down to all children. A name passes only from a parent that is a mere wrapper, or a frame would
  /// be taken for the door that it is grouped with.
  void inherit(Entry& entry, const Entry& parent) const {
    constexpr std::size_t kMostAliases = 4;
    const Model::Node& above = *parent.node;
    entry.toWorld = parent.toWorld * entry.toWorld;
    // A lone node that holds all the rest, as exporters add, is not at the top.
    const bool wrapsAll = parent.topNode.empty() && above.children.size() == 1 && entry.node->meshes.empty();
    entry.topNode = parent.topNode.empty() && !wrapsAll ? entry.node->name : parent.topNode;
    entry.properties.insert(parent.properties.begin(), parent.properties.end());
    entry.unimported = isUnimported(above.name) ? above.name : parent.unimported;
    if (&parent == entries_.data()) return;
    entry.parents = parent.parents;
    std::vector<std::string>& names =
        above.children.size() == 1 && above.meshes.empty() ? entry.aliases : entry.parents;
    names = parent.aliases;
    names.insert(names.begin(), above.name);
    names.resize(std::min(names.size(), kMostAliases));
  }

  [[nodiscard]] Vec3 pointAt(const Matrix& transform, const aiVector3t<double>& local, const std::string& name) const {
    const aiVector3t<double> moved = transform * local;
    const Vec3 point = frame_.toWorking(Vec3{moved.x, moved.y, moved.z});
    if (!isFinite(point)) fail("the object " + inQuotes(name) + " has a coordinate that is NaN or infinite");
    return requireWithinWorld(point, frame_, source_);
  }

  void addMeshes(const Entry& entry, const Matrix& transform) {
    const std::string& nodeName = entry.node->name;
    // Assimp makes up names like these for nodes that have none.
    const bool unnamed = nodeName.empty() || nodeName.starts_with("nodes[") || nodeName.starts_with("nodes_") ||
                         nodeName.starts_with('<');
    const std::size_t first = sector_.objects.size();
    for (const std::uint32_t index : entry.node->meshes) {
      const Model::Mesh& mesh = model_.meshes[index];
      if (mesh.sizes.empty()) continue;
      const std::string& name = unnamed ? mesh.name : nodeName;
      addFaces(mesh, transform, name);
      sector_.objects.push_back({.name = name,
                                 .material = mesh.material,
                                 .aliases = entry.aliases,
                                 .properties = entry.properties,
                                 .topNode = entry.topNode.empty() ? name : entry.topNode,
                                 .meshName = mesh.name,
                                 .role = entry.node->role,
                                 .convex = entry.node->convex,
                                 .continues = sector_.objects.size() > first,
                                 .parents = entry.parents});
      if (!entry.unimported.empty()) sector_.objects.back().aliases.push_back(entry.unimported);
    }
  }

  void addFaces(const Model::Mesh& mesh, const Matrix& transform, const std::string& name) {
    const auto points = listOf(numbersBelow(mesh.points.size() / 3), [&](std::size_t i) {
      return pointAt(transform, {mesh.points[3 * i], mesh.points[3 * i + 1], mesh.points[3 * i + 2]}, name);
    });
    constexpr std::uint32_t kUnused = ~0U;
    std::vector<std::uint32_t> vertices(points.size(), kUnused);  // in the sector, of those that faces use
    const bool mirrored = transform.Determinant() < 0;
    std::vector<std::uint32_t> corners;
    std::span<const std::uint32_t> rest = mesh.corners;
    for (const std::uint32_t size : mesh.sizes) {
      corners.clear();
      for (const std::uint32_t index : rest.first(size)) {
        if (index >= points.size()) fail("a face of " + inQuotes(name) + " uses a vertex that is not there");
        if (vertices[index] == kUnused) vertices[index] = sector_.triangles.vertexAt(points[index]);
        corners.push_back(vertices[index]);
      }
      rest = rest.subspan(size);
      if (corners.size() < 3) continue;  // a point or a line
      if (mirrored) std::reverse(corners.begin() + 1, corners.end());
      addPolygon(corners, static_cast<std::uint32_t>(sector_.objects.size()), sector_.triangles);
    }
  }

  const Model& model_;
  const Frame& frame_;
  const std::string& source_;
  std::vector<Entry> entries_;
  Sector sector_;
};

}  // namespace

Sector placeModel(const Model& model, const Frame& frame, const std::string& source) {
  return Placer(model, frame, source).place();
}

}  // namespace navbake
