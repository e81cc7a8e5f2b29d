#include "bake/tactics/sightlines.h"

namespace navbake {

Sightlines::Sightlines(const Sector& sector, const Collision& solid) : opaque_(&solid) {
  if (std::ranges::count(sector.objects, Tag::kGlass, &Object::tag) == 0) return;
  lessGlass_ = std::make_unique<Collision>(sector, [](const Object& object) { return object.tag == Tag::kNone; });
  opaque_ = lessGlass_.get();
}

bool Sightlines::hides(Vec3 from, Vec3 to) const { return opaque_->surelyBlocks(from, to) || obstacle(from, to); }

std::optional<RayHit> Sightlines::obstacle(Vec3 from, Vec3 to) const {
  return from == to ? std::nullopt : opaque_->castRay(from, normalized(to - from), distance(from, to));
}

}  // namespace navbake
