// Measures what lies along a way, on the level's own triangles. In the working frame.
#pragma once

#include "bake/tools/verify/solids.h"

namespace navbake {

/// One thing that a walk cannot pass.
struct Hindrance {
  enum class Kind : std::uint8_t { kBlocked, kNarrow, kHeadroom, kSteep, kRise, kGap, kDrop, kDoor };

  Kind kind = Kind::kBlocked;
  double measure = 0;  ///< in metres, or degrees
  Vec3 at;
  const Object* object = nullptr;
  const Object* other = nullptr;  ///< on the other side of a narrow way or a gap
  bool isStair = false;           ///< the rise is one of several in a row
};

/// The worst of each kind, and each object that is in the way. Nothing if the way is hopeless: it goes through a floor,
/// or through more than two objects.
std::optional<std::vector<Hindrance>> survey(std::span<const Vec3> way, const SolidSector& solid,
                                             const AgentProfile& agent);

}  // namespace navbake
