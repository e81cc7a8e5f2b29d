// What zones add to the keys of cached tiles. Doors go by what they are, since their numbers change with far edits.
#include "bake/surface/surface_fields.h"
#include "bake/zones/zones.h"

namespace navbake {

NAVBAKE_FIELDS(Prism, outline, low, high);

std::string Zones::fingerprintOf(std::span<const Box2> areas) const {
  ByteWriter out;
  std::optional<std::uint32_t> lastEffect;
  for (const std::uint32_t i : tree_.over(areas)) {
    const auto& [door, water, area, excludes, beyond, subsector] = effects_[effectOf_[i]];
    out.put(true, prisms_[i], std::exchange(lastEffect, effectOf_[i]) == effectOf_[i]);
    out.put(door.has_value(), water, area, excludes, beyond, subsector);
    if (!door) continue;
    const auto& [prop, facing, zone, obstacle, oneWay, moves, operable, passable] = doors_[*door];
    out.put(prop.name(), prop.object->tag, prop.points, facing, zone, obstacle, oneWay, moves, operable, passable);
  }
  out.put(false);
  for (const std::uint32_t i : banTree_.over(areas)) {
    out.put(bans_[i], i < triggerOf_.size() && triggers_[triggerOf_[i]].landedOn);
  }
  return std::move(out.bytes);
}

std::string Zones::fingerprintOf(const Cell& cell) const {
  if (cell.zone == 0) return {};
  const auto& [doors, water, area, multiplier, low, subsector, beyond, excluded] = of(cell);
  ByteWriter out;
  out.put(water, area, multiplier, low, subsector, beyond, excluded);
  for (const std::uint32_t door : doors) out.put(doors_[door].prop.bounds);
  return std::move(out.bytes);
}

}  // namespace navbake
