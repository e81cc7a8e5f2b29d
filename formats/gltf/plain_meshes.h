// A file's meshes in the one form that Assimp always reads rightly: floats and whole indices, packed tight.
#pragma once

#include <span>

#include "formats/gltf/node_tree.h"

namespace navbake::gltf {

/// What bends a mesh.
struct Pose {
  std::vector<float> weights;       ///< of its morph targets
  std::vector<aiMatrix4x4> joints;  ///< each from the mesh's space to the node's
};

/// Each function that adds a mesh returns its new number.
class PlainMeshes {
 public:
  explicit PlainMeshes(Document& document) : document_(document) {}

  /// One of the file's. Without weights, a pose takes the mesh's own.
  std::size_t add(const Json& index, Pose pose = {});
  /// A strip through points, whose faces mean nothing unless there are four.
  std::size_t addStrip(std::span<const Vec3> points);

  /// A file that lacks only nodes and scenes. Its buffer is named kBuffer.
  [[nodiscard]] Json file() const;
  [[nodiscard]] std::string_view buffer() const { return buffer_; }
  static constexpr const char* kBuffer = "buffer";

 private:
  Json plainPrimitive(const Json& primitive, const Pose& pose, const std::string& name);
  std::vector<float> positionsOf(const Json& primitive, const Pose& pose);
  std::vector<float> skinned(const std::vector<float>& positions, const Json& attributes,
                             std::span<const aiMatrix4x4> joints);
  template <class Number>
  std::size_t addAccessor(const std::vector<Number>& values);

  Document& document_;
  Json meshes_ = Json::array();
  Json accessors_ = Json::array();
  Json views_ = Json::array();
  std::string buffer_;
  std::map<std::size_t, std::size_t> unposed_;    // new numbers of meshes by their old
  std::map<std::size_t, std::size_t> positions_;  // and of accessors
};

}  // namespace navbake::gltf
