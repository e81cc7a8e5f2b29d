#pragma once

#include <span>

#include "formats/file/json.h"

namespace navbake {

/// The frame of a binary glTF 2.0 file. The caller adds the nodes, the meshes and the materials to `json`.
class GlbFile {
 public:
  static constexpr int kLines = 1;
  static constexpr int kTriangles = 4;

  /// These give the number of an accessor. Points are in the working frame, and neither list may be empty.
  std::size_t addPoints(std::span<const Vec3> points);
  std::size_t addIndices(std::span<const std::uint32_t> indices);

  /// The file's bytes, with one scene of these nodes.
  std::string finish(const Json& roots) &&;

  Json json;

 private:
  std::size_t addAccessor(std::size_t offset, int target, Json accessor);

  std::string buffer_;
};

}  // namespace navbake
