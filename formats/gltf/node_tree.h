#pragma once

#include <assimp/types.h>

#include <optional>

#include "formats/gltf/document.h"

namespace navbake::gltf {

/// How a file's nodes hang together.
class NodeTree {
 public:
  /// Refuses nodes that are nested too deep, in a circle or under two parents.
  explicit NodeTree(const Document& document);

  /// Of the scene that is shown, or of the whole file if it has no scene.
  [[nodiscard]] const std::vector<std::size_t>& roots() const { return roots_; }
  /// Those and all below them.
  [[nodiscard]] const std::vector<std::size_t>& shown() const { return shown_; }
  [[nodiscard]] std::optional<std::size_t> parentOf(std::size_t node) const { return parents_[node]; }
  [[nodiscard]] const aiMatrix4x4& toWorld(std::size_t node) const { return toWorld_[node]; }

 private:
  [[nodiscard]] std::vector<std::size_t> withDescendants(std::vector<std::size_t> all) const;

  const Document& document_;
  std::vector<std::optional<std::size_t>> parents_;
  std::vector<aiMatrix4x4> toWorld_;
  std::vector<std::size_t> roots_;
  std::vector<std::size_t> shown_;
};

/// From 16 numbers, column by column.
aiMatrix4x4 matrixOf(std::span<const float> columns);
/// The rotation is a quaternion: x, y, z and w.
aiMatrix4x4 matrixOf(std::span<const float> translation, std::span<const float> rotation, std::span<const float> scale);

}  // namespace navbake::gltf
