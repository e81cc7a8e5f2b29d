// What a .map and a .bsp both come to. Private to the Quake readers, and in the file's own axes and units.
#pragma once

#include <span>

#include "formats/scene/mesh_formats.h"

namespace navbake::quake {

/// What a brush is to a player. Of a brush's faces, the one that is last in this list decides.
enum class Matter : std::uint8_t { kUnseen, kSolid, kEmpty, kLadder, kWater, kHazard };

/// From the bits that Quake 2 and Quake 3 share.
Matter matterOfContents(std::uint32_t contents);

/// The side of a brush, which lies behind it.
struct Side {
  Vec3 normal;
  double distance = 0;
  std::string_view texture;
};

/// A brush or a patch.
struct Piece {
  Matter matter = Matter::kSolid;
  std::string name;     ///< by which its author finds it
  std::string texture;  ///< of its top
  std::vector<Triangle> triangles;
};

/// No brush may have more sides, and no patch more control points each way.
inline constexpr std::size_t kMostSides = 1024;
inline constexpr std::size_t kMostControlPoints = 129;

/// Gives the piece a closed mesh and a texture. Returns what is wrong with the brush, if anything.
std::optional<std::string> shapeBrush(std::span<const Side> sides, Piece& piece);
/// From rows of `width` control points. Returns what is wrong with the patch, if anything.
std::optional<std::string> shapePatch(std::span<const Vec3> points, std::size_t width, Piece& piece);

struct Entity {
  Properties keys;
  std::string place;  ///< for messages: "level.map:12"
  std::vector<Piece> pieces;

  [[nodiscard]] std::string text(const char* key) const;
  [[nodiscard]] double number(const char* key, double otherwise = 0) const;
  /// Three numbers between spaces.
  [[nodiscard]] std::optional<Vec3> vector(const char* key) const;
  /// One of its spawnflags, by its value.
  [[nodiscard]] bool hasFlag(unsigned flag) const;
};

/// Gives entities the tags and the properties that any other level would need for the same effect.
Scene sceneOf(std::vector<Entity> entities, const MeshFile& file, std::vector<std::string> warnings);

}  // namespace navbake::quake
