#include "bake/model/scene.h"

#include <algorithm>
#include <array>

namespace navbake {

std::string_view nameOf(Tag tag) {
  static constexpr std::array<std::string_view, 20> kNames{
      "none",     "door",    "ladder", "rope",   "water",   "start", "waypoint", "site",    "movable", "jump",
      "no-links", "exclude", "area",   "sector", "trigger", "glass", "lod",      "foliage", "decal",   "sky"};
  return kNames.at(static_cast<std::size_t>(tag));
}

std::optional<std::string> propertyOf(const Properties& properties, std::string key) {
  if (!properties.contains(key)) std::ranges::replace(key, '-', '_');
  const auto found = properties.find(key);
  return found == properties.end() ? std::nullopt : std::optional(found->second);
}

Properties ownProperties(Properties properties) {
  properties.erase("navbake");
  return properties;
}

bool isMarkerTag(Tag tag) { return tag >= Tag::kStart && tag <= Tag::kSite; }

void SolidList::assign(std::uint32_t triangle, std::uint32_t solid) {
  if (solid == kNoSolid) return;
  if (runs_.empty() || runs_.back().end != triangle || runs_.back().solid != solid) {
    runs_.push_back({triangle, triangle, solid});
  }
  ++runs_.back().end;
}

std::uint32_t SolidList::of(std::uint32_t triangle) const {
  const auto run = std::ranges::upper_bound(runs_, triangle, {}, &Run::end);
  return run != runs_.end() && run->first <= triangle ? run->solid : kNoSolid;
}

}  // namespace navbake
