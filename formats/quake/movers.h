// Where an entity that moves is at rest, and the properties that say how it moves.
#pragma once

#include "formats/quake/entity.h"

namespace navbake::quake {

/// What an entity's brushes become.
struct Form {
  Tag tag = Tag::kNone;
  Vec3 shift;  ///< from where they are drawn to where they rest
  Properties properties;
};

/// From `angles`, or from `angle`, where -1 is up and -2 is down.
Vec3 headingOf(const Entity& entity);
Box3 boundsOf(const Entity& entity);

/// `opener` is the name of an entity that targets it, if any does.
Form formOfDoor(const Entity& door, const std::string& opener);
Form formOfPlatform(const Entity& platform);
Form formOfBobbing(const Entity& bobbing);

}  // namespace navbake::quake
