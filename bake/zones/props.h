#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "bake/model/scene.h"

namespace navbake {

/// One tagged thing as a player sees it: a door with its handle, or a ladder with all its rungs.
struct Prop {
  const Object* object = nullptr;  ///< that of its largest part
  std::vector<std::uint32_t> triangles;
  std::vector<Vec3> points;
  Box3 bounds;

  /// Its object's, or its material's if the object has none.
  [[nodiscard]] const std::string& name() const { return object->name.empty() ? object->material : object->name; }
  /// Its points seen from above, without most of the repeats.
  [[nodiscard]] std::vector<Vec2> shadow() const;
};

/// The things with a tag. Parts of one name that lie together are one thing, so a mesh may hold several, and one may
/// have several materials. A handle goes with its door, and lengths of ladder or rope with each other,
/// whatever their names.
std::vector<Prop> propsOf(const Sector& sector, Tag tag);

/// Changes the objects of these triangles alone, though a mesh may hold others too. Props no longer have objects.
void changeObjectsOf(std::span<const std::uint32_t> triangles, Sector& sector,
                     const std::function<void(Object&)>& change);

/// "the ladder 'ladder_1' at 1,0,2", in the level file's coordinates.
std::string describe(const Prop& prop, const Frame& frame);

/// The unit direction along which the points are least spread.
Vec2 thinnestDirection(std::span<const Vec2> points);

/// `count` unit directions at equal angles, counter-clockwise from `first`.
std::vector<Vec2> directionsFrom(Vec2 first, int count);

}  // namespace navbake
