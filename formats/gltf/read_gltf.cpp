// Assimp is given only the nodes and plain meshes. It refuses or misreads much of the rest, which is applied before or
// after it.
#include <algorithm>

#include "bake/core/error.h"
#include "bake/core/text.h"
#include "formats/assimp/model.h"
#include "formats/gltf/physics.h"
#include "formats/gltf/plain_meshes.h"

namespace navbake::gltf {
namespace {

/// The property that leads from one of Assimp's nodes back to its notes.
constexpr const char* kNoteKey = "navbake note";

bool isNear(const aiMatrix4x4& a, const aiMatrix4x4& b) { return a.Equal(b, 1e-5F); }

class Reader {
 public:
  explicit Reader(const MeshFile& file) : file_(file), document_(file), tree_(document_), meshes_(document_) {}

  Model read() && {
    const Json& nodes = member(document_.root(), "nodes");
    for (const Json& node : nodes) nodes_.push_back(plainNode(node));
    for (const std::size_t node : tree_.shown()) {
      if (nodes.at(node).contains("mesh")) addMesh(node);
      for (const PhysicsShape& shape : physicsShapesOf(node, document_, tree_)) addShape(node, shape);
      for (const Json& coarser : member(extension(nodes.at(node), "MSFT_lod"), "ids")) {
        if (coarser != node) nodes_.at(coarser.get<std::size_t>())["extras"]["navbake"] = "lod";
      }
    }
    if (meshes_.buffer().empty() && notes_.empty()) {
      document_.fail("the file holds no triangles; was no mesh exported?");
    }
    Json plain = meshes_.file();
    plain["nodes"] = std::move(nodes_);
    plain["scenes"] = Json::array({{{"nodes", tree_.roots()}}});
    plain["scene"] = 0;
    Model model = loadModel(plain.dump(), ".gltf", file_.source, {{PlainMeshes::kBuffer, meshes_.buffer()}});
    for (Model::Node& node : model.nodes) applyNotes(node);
    return model;
  }

 private:
  static Json plainNode(const Json& node) {
    Json plain = Json::object();
    for (const char* key : {"name", "children", "matrix", "translation", "rotation", "scale"}) {
      if (node.contains(key)) plain[key] = node.at(key);
    }
    // These two become properties, and extras may be any value.
    for (const char* key : {"extras", "extensions"}) {
      if (member(node, key).is_object()) plain[key] = node.at(key);
    }
    if (plain.contains("extras")) plain["extras"].erase(kNoteKey);
    if (!plain.contains("extensions")) return plain;
    for (const char* name : {"EXT_mesh_gpu_instancing", "OMI_physics_body", "OMI_physics_shape", "OMI_collider",
                             "KHR_physics_rigid_bodies"}) {
      plain["extensions"].erase(name);
    }
    return plain;
  }

  Model::Node& notesOn(std::size_t node) {
    nodes_[node]["extras"][kNoteKey] = std::to_string(node);
    return notes_[std::to_string(node)];
  }

  void applyNotes(Model::Node& node) {
    if (const auto key = node.properties.extract(kNoteKey)) {
      Model::Node& notes = notes_[key.mapped()];
      node.placements = std::move(notes.placements);
      node.role = notes.role;
      node.convex = notes.convex;
      node.unread = notes.unread;
    }
    if (hasColliders_ && node.role == Role::kPlain) node.role = Role::kSeen;
  }

  void addMesh(std::size_t index) {
    const Json& node = document_.item("nodes", index);
    Pose pose{node.value("weights", std::vector<float>()), jointsOf(index)};
    // Most skins are in their bind pose, where all joints move the mesh alike.
    if (!pose.joints.empty() &&
        std::ranges::all_of(pose.joints, [&](const aiMatrix4x4& joint) { return isNear(joint, pose.joints[0]); })) {
      if (!isNear(pose.joints[0], {})) notesOn(index).placements = {pose.joints[0]};
      pose.joints.clear();
    }
    nodes_[index]["mesh"] = meshes_.add(node.at("mesh"), std::move(pose));
    if (const Json& instances = member(extension(node, "EXT_mesh_gpu_instancing"), "attributes"); !instances.empty()) {
      notesOn(index).placements = placementsOf(instances);
    }
  }

  /// Only its joints place a skinned mesh, so they undo the node's own transform.
  std::vector<aiMatrix4x4> jointsOf(std::size_t index) {
    const Json& node = document_.item("nodes", index);
    if (!node.contains("skin")) return {};
    const Json& skin = document_.item("skins", node.at("skin"));
    const Json& bindings = member(skin, "inverseBindMatrices");
    const std::vector<float> inverses =
        bindings.is_null() ? std::vector<float>() : document_.values<float>(bindings, 16);
    const aiMatrix4x4 toNode = aiMatrix4x4(tree_.toWorld(index)).Inverse();
    std::vector<aiMatrix4x4> joints;
    for (const Json& joint : member(skin, "joints")) {
      static_cast<void>(document_.item("nodes", joint));
      const std::size_t at = 16 * joints.size();
      joints.push_back(toNode * tree_.toWorld(joint.get<std::size_t>()));
      if (at < inverses.size()) joints.back() *= matrixOf(std::span(inverses).subspan(at));
    }
    return joints;
  }

  std::vector<aiMatrix4x4> placementsOf(const Json& attributes) {
    constexpr std::size_t kMostInstances = 5'000'000;
    const auto count = document_.item("accessors", attributes.front()).at("count").get<std::size_t>();
    instances_ += std::min(count, kMostInstances + 1);
    if (instances_ > kMostInstances) {
      document_.fail("it has more than " + std::to_string(kMostInstances) + " instances");
    }
    const auto listOf = [&](const char* name, std::initializer_list<float> otherwise) {
      std::vector<float> values;
      if (attributes.contains(name)) values = document_.values<float>(attributes.at(name), otherwise.size());
      for (std::size_t i = 0; i < count && !attributes.contains(name); ++i) values.insert(values.end(), otherwise);
      if (values.size() != count * otherwise.size()) document_.fail("the lists of a node's instances differ in length");
      return values;
    };
    const std::vector<float> translations = listOf("TRANSLATION", {0, 0, 0});
    const std::vector<float> rotations = listOf("ROTATION", {0, 0, 0, 1});
    const std::vector<float> scales = listOf("SCALE", {1, 1, 1});
    std::vector<aiMatrix4x4> placements;
    placements.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
      placements.push_back(matrixOf(std::span(translations).subspan(3 * i), std::span(rotations).subspan(4 * i),
                                    std::span(scales).subspan(3 * i)));
    }
    return placements;
  }

  /// As a child of the node.
  void addShape(std::size_t parent, const PhysicsShape& shape) {
    const std::size_t index = nodes_.size();
    nodes_[parent]["children"].push_back(index);
    nodes_.push_back({{"name", shape.body.empty() ? "collider" : shape.body}});
    if (shape.trigger && !shape.unread.empty()) return;
    if (shape.unread.empty()) {
      nodes_[index]["mesh"] = shape.mesh.is_null() ? meshes_.addStrip(shape.points) : meshes_.add(shape.mesh);
    }
    if (nodes_[parent].contains("mesh") && (!shape.trigger || notesOn(parent).role == Role::kPlain)) {
      notesOn(parent).role = shape.trigger ? Role::kTrigger : Role::kSeen;
    }
    Model::Node& notes = notesOn(index);
    notes.unread = shape.unread;
    notes.role = shape.trigger ? Role::kTrigger : Role::kCollider;
    notes.convex = shape.convex;
    if (nodes_[parent].contains("mesh") && !member(document_.item("nodes", parent), "skin").is_number()) {
      notes.placements = notesOn(parent).placements;
    }
    hasColliders_ = hasColliders_ || !shape.trigger;
  }

  const MeshFile& file_;
  Document document_;
  NodeTree tree_;
  PlainMeshes meshes_;
  Json nodes_ = Json::array();
  std::map<std::string, Model::Node> notes_;  // what Assimp cannot carry
  std::size_t instances_ = 0;
  bool hasColliders_ = false;
};

}  // namespace
}  // namespace navbake::gltf

namespace navbake {

Scene readGltf(MeshFile file) {
  Model model;
  try {
    model = gltf::Reader(file).read();
  } catch (const gltf::Json::exception& error) {
    throw InputError(file.source + ": the glTF is damaged (" + inQuotes(error.what(), 200) + ")");
  }
  std::string().swap(file.bytes);
  Scene scene = file.emptyScene();
  scene.sectors.push_back(placeModel(model, scene.frame, file.source));
  return scene;
}

}  // namespace navbake
