// Small levels for tests, in the working frame: Z up, metres.
#pragma once

#include <random>
#include <string>
#include <vector>

#include "bake/core/ring.h"
#include "bake/model/scene.h"

namespace navbake::testing {

class Level {
 public:
  /// Everything added is turned by `yaw` radians about Z and then moved by `shift`.
  explicit Level(double yaw = 0, Vec3 shift = {});

  [[nodiscard]] Vec3 place(Vec3 p) const;

  /// Later shapes belong to a new object.
  Level& object(const std::string& name, Tag tag = Tag::kNone, const Properties& properties = {});
  Level& marker(const std::string& name, Vec3 position, Tag tag = Tag::kNone, const Properties& properties = {});
  /// A convex face, counter-clockwise from its front.
  Level& face(const std::vector<Vec3>& corners);
  Level& floor(Vec2 lo, Vec2 hi, double z = 0);
  /// Rises along X from lo.z to hi.z.
  Level& ramp(Vec3 lo, Vec3 hi);
  /// A closed solid over a convex, counter-clockwise ring.
  Level& prism(const Ring& ring, double bottom, double top);
  Level& box(Vec3 lo, Vec3 hi);
  /// Solid steps that rise along X from `lo`.
  Level& stairs(Vec3 lo, double width, int steps, double rise, double tread);

  /// Halves every triangle so far until no side is longer than this, as in a scan.
  Level& subdivide(double longestSide);
  /// Turns over the faces of the latest object.
  Level& turnInsideOut();

  [[nodiscard]] const Scene& scene() const { return scene_; }
  Scene& sceneToChange() { return scene_; }
  [[nodiscard]] const Sector& sector() const { return scene_.sectors[0]; }

 private:
  double yaw_;
  Vec3 shift_;
  Scene scene_;
};

/// Two rooms either side of x = 0, 12 m by 8 m in all, with an opening of this width at y = 0.
Level& addTwoRooms(Level& level, double opening);
/// A floor 16 m square with a deck 2.5 m over it, from x = -3 to 3, that a ramp leads up to from the west.
Level& addOverpass(Level& level);
/// Two full turns round a post at the origin, from the floor up to a landing at (3.5, 1.2, 6.4).
Level& addSpiral(Level& level);
/// A yard of crates, kerbs, slabs, ramps and posts at random angles, all overlapping freely.
/// `scale` shrinks it seen from above, with fewer things in it.
Level clutteredYard(unsigned seed, double scale = 1);

/// Seeded, and the same with every standard library.
class Random {
 public:
  explicit Random(unsigned seed) : engine_(seed) {}
  double between(double lo, double hi) { return mix(lo, hi, static_cast<double>(engine_()) / 0x1p32); }
  Vec3 within(double extent) { return {between(-extent, extent), between(-extent, extent), between(-extent, extent)}; }

 private:
  std::mt19937 engine_;
};

}  // namespace navbake::testing
