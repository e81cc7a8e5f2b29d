#include "bake/links/sightlines.h"

namespace navbake {

Sightlines::Sightlines(const Collision& solid) : opaque_(&solid.opaque()) {}

bool Sightlines::hides(Vec3 from, Vec3 to, Blockers* recent) const {
  return from != to && opaque_->blocks(from, to, recent);
}

std::optional<RayHit> Sightlines::obstacle(Vec3 from, Vec3 to) const {
  return from == to ? std::nullopt : opaque_->castRay(from, normalized(to - from), distance(from, to));
}

}  // namespace navbake
