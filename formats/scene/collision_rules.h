// Which of a level's triangles collide, and from which side.
#pragma once

#include "bake/core/pattern.h"
#include "bake/model/scene.h"

namespace navbake {

enum class CollisionMeshes : std::uint8_t {
  kReplace,  ///< each takes the place of the mesh that it is named after
  kOnly,     ///< and no other solid object collides
  kIgnore,   ///< they are objects like any other
};

/// A selector is a pattern for an object's name, or after "material:", "tag:" or "property:" for that.
struct CollisionRules {
  Patterns include;  ///< if there are any, other solid objects are left out
  Patterns exclude;
  Patterns twoSided;
  Patterns flip;
  CollisionMeshes meshes = CollisionMeshes::kReplace;
};

/// Gives objects the roles that their names have in Unreal or Godot. A collision mesh gets the name that it stands for
/// as an alias, and so the same tag. Call before tagging.
void applyEngineNames(const CollisionRules& rules, Sector& sector);

/// Gives each convex object the triangles of its hull, unless they are that already. The objects of one node share one.
void makeHulls(Sector& sector);

/// Removes, doubles and turns triangles, in tagged sectors. Warns in the scene of a selector that matches nothing.
void applyCollisionRules(const CollisionRules& rules, Scene& scene);

}  // namespace navbake
