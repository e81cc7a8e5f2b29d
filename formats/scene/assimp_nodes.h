#pragma once

#include <string>

#include "bake/model/scene.h"

struct aiMetadata;  // NOLINT(readability-identifier-naming)
struct aiScene;     // NOLINT(readability-identifier-naming)

namespace navbake {

/// How to place what Assimp read.
struct Placement {
  std::string source;  ///< the file, for messages
  Frame frame;
  /// Whether the root's transform is Assimp's own change of axes and units, which is left out.
  bool rootConverts = false;
};

/// Flattens the tree of nodes into triangles, objects and markers in the working frame. Throws InputError.
Sector readNodes(const aiScene& scene, const Placement& placement);

/// Nested entries get dotted keys.
Properties propertiesOf(const aiMetadata* metadata);

}  // namespace navbake
