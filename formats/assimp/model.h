// What Assimp read, as plain data. Each format's reader mends it before it is placed.
#pragma once

#include <assimp/types.h>

#include <map>
#include <string>
#include <vector>

#include "bake/model/scene.h"

namespace navbake {

struct Model {
  struct Mesh {
    std::string name;
    std::string material;
    std::vector<float> points;  ///< x, y and z of each
    std::vector<std::uint32_t> corners;
    std::vector<std::uint32_t> sizes;  ///< of each face
  };

  struct Node {
    std::string name;
    aiMatrix4x4 transform;
    std::vector<std::uint32_t> children;
    std::vector<std::uint32_t> meshes;
    Properties properties;  ///< nested entries have dotted keys
    /// If there are any, its meshes stand once at each. They do not move its children.
    std::vector<aiMatrix4x4> placements;
    Role role = Role::kPlain;
    bool convex = false;
    std::string unread;  ///< as in Object
  };

  std::vector<Node> nodes;  ///< the root, and then parents before their children
  std::vector<Mesh> meshes;
  Properties settings;
};

/// Assimp reads `bytes`, and finds what they refer to among `others` and never on the disk. It runs in a process of its
/// own, since some damaged files crash it. Throws InputError.
Model loadModel(std::string_view bytes, const std::string& extension, const std::string& source,
                std::map<std::string, std::string_view> others = {});

/// Flattens the tree of nodes into triangles, objects and markers in the working frame. Throws InputError.
Sector placeModel(const Model& model, const Frame& frame, const std::string& source);

}  // namespace navbake
