// The one table of what each type of edge is.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace navbake {

/// The numbers are stored in packs, and are the areas of a Detour export, so they never change.
enum class EdgeType : std::uint8_t {
  kWalk,
  kStairs,
  kSlope,
  kDoor,
  kWade,
  kCrouch,
  kJump,
  kDrop,
  kVault,
  kLadder,
  kRope,
  kSwim,
  kFly,
  kTeleport,
  kGrenade,
};

/// How the agent follows an edge.
enum class Travel : std::uint8_t {
  kPlain,      ///< by walking and nothing more
  kOnFoot,     ///< over the ground, with more to it than walking
  kOffGround,  ///< through the air or the water, or in no time
  kNever,      ///< something else follows it
};

struct EdgeTypeInfo {
  EdgeType type;
  std::string_view name;
  Travel travel;
  std::string_view colour;  ///< in pictures, as "#rrggbb"
  double cost;              ///< that is added by default, in metres of walking
  double factor;            ///< the default cost of a metre, in metres of walking
};

inline constexpr auto kEdgeTypes = std::to_array<EdgeTypeInfo>({
    {EdgeType::kWalk, "walk", Travel::kPlain, "#1f4e9c", 0, 1},
    {EdgeType::kStairs, "stairs", Travel::kPlain, "#d9480f", 0, 1},
    {EdgeType::kSlope, "slope", Travel::kPlain, "#7b2fbe", 0, 1},
    {EdgeType::kDoor, "door", Travel::kOnFoot, "#8a5a19", 2, 1},
    {EdgeType::kWade, "wade", Travel::kOnFoot, "#0b8fb3", 0, 2},
    {EdgeType::kCrouch, "crouch", Travel::kOnFoot, "#5c677d", 0, 2},
    {EdgeType::kJump, "jump", Travel::kOffGround, "#e6007e", 3, 1},
    {EdgeType::kDrop, "drop", Travel::kOffGround, "#c92a2a", 1, 1},
    {EdgeType::kVault, "vault", Travel::kOffGround, "#e8a000", 2, 1},
    {EdgeType::kLadder, "ladder", Travel::kOffGround, "#087f5b", 2, 2},
    {EdgeType::kRope, "rope", Travel::kOffGround, "#5f8f00", 4, 2},
    {EdgeType::kSwim, "swim", Travel::kOffGround, "#0050ff", 4, 3},
    {EdgeType::kFly, "fly", Travel::kOffGround, "#00a0a0", 0, 1.5},
    {EdgeType::kTeleport, "teleport", Travel::kOffGround, "#b000ff", 1, 0},
    {EdgeType::kGrenade, "grenade", Travel::kNever, "#000000", 0, 1},
});
inline constexpr std::size_t kEdgeTypeCount = kEdgeTypes.size();

constexpr const EdgeTypeInfo& infoOf(EdgeType type) { return kEdgeTypes.at(static_cast<std::size_t>(type)); }
constexpr std::string_view nameOf(EdgeType type) { return infoOf(type).name; }
/// Whether the route follows the ground.
constexpr bool isOnFoot(EdgeType type) { return infoOf(type).travel <= Travel::kOnFoot; }
/// Whether it is followed by walking and nothing more.
constexpr bool isPlain(EdgeType type) { return infoOf(type).travel == Travel::kPlain; }
/// Whether the agent gets anywhere by it.
constexpr bool carriesAgent(EdgeType type) { return infoOf(type).travel != Travel::kNever; }

constexpr std::optional<EdgeType> parseEdgeType(std::string_view name) {
  for (const EdgeTypeInfo& info : kEdgeTypes) {
    if (info.name == name) return info.type;
  }
  return std::nullopt;
}

}  // namespace navbake
