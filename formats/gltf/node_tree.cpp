#include "formats/gltf/node_tree.h"

#include <array>
#include <utility>

namespace navbake::gltf {
namespace {

aiMatrix4x4 transformOf(const Json& node) {
  if (node.contains("matrix")) return matrixOf(node.at("matrix").get<std::array<float, 16>>());
  return matrixOf(node.value("translation", std::array{0.F, 0.F, 0.F}),
                  node.value("rotation", std::array{0.F, 0.F, 0.F, 1.F}),
                  node.value("scale", std::array{1.F, 1.F, 1.F}));
}

}  // namespace

aiMatrix4x4 matrixOf(std::span<const float> columns) {
  aiMatrix4x4 matrix;
  for (unsigned i = 0; i < 16; ++i) matrix[i % 4][i / 4] = columns[i];
  return matrix;
}

aiMatrix4x4 matrixOf(std::span<const float> translation, std::span<const float> rotation,
                     std::span<const float> scale) {
  aiMatrix4x4 moved;
  aiMatrix4x4 scaled;
  // Not Assimp's constructor from all three, which scales after it turns.
  return aiMatrix4x4::Translation({translation[0], translation[1], translation[2]}, moved) *
         aiMatrix4x4(aiQuaternion(rotation[3], rotation[0], rotation[1], rotation[2]).Normalize().GetMatrix()) *
         aiMatrix4x4::Scaling({scale[0], scale[1], scale[2]}, scaled);
}

NodeTree::NodeTree(const Document& document) : document_(document) {
  const Json& nodes = member(document.root(), "nodes");
  parents_.resize(nodes.size());
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    for (const Json& child : member(nodes.at(i), "children")) {
      if (child.get<std::size_t>() >= nodes.size()) document.fail("a node has a child that is not there");
      if (std::exchange(parents_[child.get<std::size_t>()], i)) {
        document.fail("the node " + child.dump() + " has two parents");
      }
    }
  }
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (!parents_[i]) roots_.push_back(i);
  }
  const std::vector<std::size_t> all = withDescendants(roots_);
  if (all.size() < nodes.size()) document.fail("nodes are each other's children, in a circle");
  toWorld_.resize(nodes.size());
  for (const std::size_t i : all) toWorld_[i] = toWorld_[parents_[i].value_or(i)] * transformOf(nodes.at(i));
  if (!member(document.root(), "scenes").empty()) {
    roots_ =
        document.item("scenes", document.root().value("scene", Json(0U))).value("nodes", std::vector<std::size_t>());
  }
  shown_ = withDescendants(roots_);
}

std::vector<std::size_t> NodeTree::withDescendants(std::vector<std::size_t> all) const {
  constexpr std::size_t kDeepest = 1000;
  std::vector<bool> seen(parents_.size());
  for (std::size_t begin = 0, depth = 1; begin < all.size(); ++depth) {
    if (depth > kDeepest) document_.fail("nodes are nested more than " + std::to_string(kDeepest) + " deep");
    for (const std::size_t end = all.size(); begin < end; ++begin) {
      const Json& node = document_.item("nodes", all[begin]);
      if (seen[all[begin]]) document_.fail("a node is in the scene twice");
      seen[all[begin]] = true;
      for (const Json& child : member(node, "children")) all.push_back(child.get<std::size_t>());
    }
  }
  return all;
}

}  // namespace navbake::gltf
