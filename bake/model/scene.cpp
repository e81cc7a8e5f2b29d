#include "bake/model/scene.h"

#include <array>

namespace navbake {

std::string_view nameOf(Tag tag) {
  static constexpr std::array<std::string_view, 8> kNames{"none",  "door",  "ladder",   "rope",
                                                          "water", "start", "waypoint", "site"};
  return kNames.at(static_cast<std::size_t>(tag));
}

std::span<const Tag> allTags() {
  static constexpr std::array kTags{Tag::kDoor,  Tag::kLadder,   Tag::kRope, Tag::kWater,
                                    Tag::kStart, Tag::kWaypoint, Tag::kSite};
  return kTags;
}

bool isMarkerTag(Tag tag) { return tag >= Tag::kStart; }

}  // namespace navbake
