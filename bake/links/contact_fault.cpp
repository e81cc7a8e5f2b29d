#include "bake/links/contact_fault.h"

#include "bake/model/object_label.h"

namespace navbake {

Fault contactFault(const Collision& collision, std::uint32_t triangle, Vec3 feet) {
  const std::uint32_t object = collision.sector().triangles[triangle].object;
  return {"the body touches " + describe(collision.sector().objects[object]), feet, object};
}

Fault roughContactFault(Vec3 feet) { return {"it is blocked", feet}; }

std::optional<Fault> checkLine(Vec3 from, Vec3 to, double height, const Collision& collision, Blame blame) {
  if (!collision.surelyBlocks(raised(from, height), raised(to, height))) return std::nullopt;
  if (blame == Blame::kRough) return roughContactFault(from);
  const Vec3 direction = normalized(to - from);
  const auto hit = collision.castRay(raised(from, height), direction);
  return hit ? contactFault(collision, hit->triangle, from + direction * hit->distance) : roughContactFault(from);
}

}  // namespace navbake
