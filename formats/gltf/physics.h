// Colliders and triggers: OMI_physics_body with OMI_physics_shape, the older OMI_collider, and
// KHR_physics_rigid_bodies with KHR_implicit_shapes.
#pragma once

#include "formats/gltf/node_tree.h"

namespace navbake::gltf {

/// In the space of its node. It is a mesh, or else points, or else unread.
struct PhysicsShape {
  std::string body;  ///< the name of what it is a part of
  bool trigger = false;
  bool convex = true;  ///< it stands for its hull
  Json mesh;
  std::vector<Vec3> points;  ///< a strip, unless it is convex
  std::string unread;
};

std::vector<PhysicsShape> physicsShapesOf(std::size_t node, const Document& document, const NodeTree& tree);

}  // namespace navbake::gltf
