// A level as the baker sees it, whatever file it came from.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "bake/core/transform.h"
#include "bake/model/frame.h"
#include "bake/model/triangles.h"

namespace navbake {

/// Designers' own data: glTF extras and FBX user properties, as text.
using Properties = std::map<std::string, std::string>;

/// What an object or a marker is for. An object with no tag, or glass, is solid.
enum class Tag : std::uint8_t {
  kNone,
  kDoor,
  kLadder,
  kRope,
  kWater,
  kStart,
  kWaypoint,
  kSite,
  kMovable,  ///< a crate or a sliding wall
  kJump,     ///< this and the next five are invisible volumes
  kNoLinks,
  kExclude,
  kArea,
  kSector,
  kTrigger,  ///< it flings or teleports whoever touches it
  kGlass,    ///< it is solid, but seen through
  kLod,      ///< a coarse level of detail; this and the rest are only drawn
  kFoliage,
  kDecal,
  kSky,
};
inline constexpr std::size_t kTagCount = static_cast<std::size_t>(Tag::kSky) + 1;

std::string_view nameOf(Tag tag);
/// Whether the tag is for markers, and not for objects.
bool isMarkerTag(Tag tag);

/// The value of a property. Tools differ in how they let a key be spelt, so "one-way" also finds "one_way".
std::optional<std::string> propertyOf(const Properties& properties, std::string key);

/// Less the one that only gives a tag.
Properties ownProperties(Properties properties);

/// Says through which portal the baker has borrowed an object from another sector.
struct Threshold {
  std::uint32_t portal = 0;  ///< index into Sector::portals
};

/// What the level's engine does with a mesh.
enum class Role : std::uint8_t {
  kPlain,
  kCollider,  ///< it is there to collide
  kSeen,      ///< it is only drawn, and colliders stand for it
  kTrigger,   ///< nothing ever bumps into it, though it may be a volume
};

/// The triangles of one node of the file that have one material.
struct Object {
  std::string name;
  std::string material;
  /// Other names that stand for it: its OBJ group, or a parent node that holds nothing else.
  std::vector<std::string> aliases;
  Properties properties;
  Tag tag = Tag::kNone;
  std::string topNode;          ///< the name of the node at the top of the file that it is under
  bool tessellated = false;     ///< its triangles are not in the file, but were made from a sphere's description
  std::uint32_t subsector = 0;  ///< index into Sector::subsectors, for the ground on it or in it
  std::optional<Threshold> borrowed;
  Tag hint = Tag::kNone;  ///< the tag that its name or material suggests, for its shape to confirm
  bool ranked = false;    ///< its name may rank it among levels of detail, whatever else it is
  bool trapdoor = false;  ///< a level door that is shut, and so bears weight
  std::string unread;     ///< if it only stands for geometry that could not be read, why, and the cure
  std::string meshName;   ///< that the file gives its mesh, apart from its node
  Role role = Role::kPlain;
  bool convex = false;     ///< it stands for its hull
  bool brush = false;      ///< it faces the right way, and has an inside only if it is closed
  bool continues = false;  ///< it is of the same node as the object before it
  /// The names of the nearest node above it that holds other things too. They only give hints.
  std::vector<std::string> parents;

  [[nodiscard]] bool blocks() const { return tag == Tag::kNone || tag == Tag::kGlass; }
  [[nodiscard]] bool bearsWeight() const { return blocks() || trapdoor; }
};

/// A named point: a node of the file with no mesh.
struct Marker {
  std::string name;
  Vec3 position;
  Properties properties;
  Tag tag = Tag::kNone;
};

/// A connected mesh that encloses space: it is closed, or lacks only a level bottom.
struct Solid {
  Box3 bounds;
  double volume = 0;  ///< in cubic metres; negative for a room, which faces inward
};

inline constexpr std::uint32_t kNoSolid = ~0U;
/// For the faces of a building of single sheets. What is behind them is a room.
inline constexpr std::uint32_t kHollow = kNoSolid - 1;

/// A sector's solids, and which triangles each is made of.
class SolidList {
 public:
  std::vector<Solid> all;

  /// Triangles must be given in order.
  void assign(std::uint32_t triangle, std::uint32_t solid);
  /// An index into `all`, kHollow or kNoSolid.
  [[nodiscard]] std::uint32_t of(std::uint32_t triangle) const;

 private:
  struct Run {
    std::uint32_t first = 0;
    std::uint32_t end = 0;
    std::uint32_t solid = 0;
  };
  std::vector<Run> runs_;
};

/// A one-way opening into another sector.
struct Portal {
  std::string name;
  std::vector<Vec3> corners;  ///< convex; its front faces into its own sector
  std::string target;
  std::optional<Transform> warp;  ///< from this sector's space to the target's
  bool mirror = false;
  double depth = 0;  ///< of what the baker has borrowed from behind it, in metres
};

/// A part of a level with its own collision and its own graph. Sectors may overlap in space.
struct Sector {
  std::string name;
  Triangles triangles;
  std::vector<Object> objects;
  std::vector<Marker> markers;
  std::vector<Portal> portals;
  /// If there are any, the sector is baked whole but its graph is written as a sector of each of these names. The first
  /// is for ground that is in no other.
  std::vector<std::string> subsectors;
  SolidList solids;  ///< those that an agent could stand in, once the scene is mended

  [[nodiscard]] bool blocks(const Triangle& triangle) const { return objects[triangle.object].blocks(); }
};

/// All positions are in the working frame: Z up, metres.
struct Scene {
  std::string source;  ///< the file, for messages
  Frame frame;         ///< how the file gave its coordinates
  std::vector<Sector> sectors;
  std::vector<std::string> warnings;  ///< of what could not be read
  std::vector<std::string> files;     ///< that the level refers to
  /// Whether the user or the file has given the up axis, and the units.
  bool statesUp = false;
  bool statesUnits = false;
  bool isTagged = false;        ///< by its reader, so the usual names and materials mean nothing
  std::size_t strayStarts = 0;  ///< that are in no sector
  std::string hashAsRead;       ///< if it has been mended since
  std::string guesses;          ///< a digest of the faces whose hints their shape has confirmed, if there are any
};

/// No coordinate may be further than this from the origin, in metres.
inline constexpr double kWorldLimit = 1e6;
/// False for a point that is not finite.
inline bool isWithinWorld(Vec3 p) {
  return std::abs(p.x) <= kWorldLimit && std::abs(p.y) <= kWorldLimit && std::abs(p.z) <= kWorldLimit;
}

/// A level may have this many triangles, instances included.
inline constexpr std::size_t kMostTriangles = 50'000'000;

}  // namespace navbake
