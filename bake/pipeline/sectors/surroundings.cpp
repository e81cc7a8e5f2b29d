// A sector borrows a strip of what lies behind each portal, so that its ground is not shrunk back there. Behind a
// doorway the strip is 2.1 m deep, and at least two radii and 0.4 m. It has only that least depth where the sector has
// floor of its own there. It goes on through up to 24 portals in a row. Nodes stand only on the sector's own ground.
#include "bake/pipeline/sectors/surroundings.h"

namespace navbake {
namespace {

/// Each side's geometry counts this far past a portal, since the two seldom meet exactly in it. In metres.
constexpr double kOverlap = 0.2;
/// A strip this deep lets safe sizes be measured up to their usual cap, in metres.
constexpr double kDeepStrip = 2.1;
/// Sectors may be thinner than a strip, so borrowing goes on through this many portals in a row, and this many in all.
constexpr int kMostInARow = 24;
constexpr int kMostViews = 48;

/// The points p with dot(p, normal) >= offset.
struct HalfSpace {
  Vec3 normal;
  double offset = 0;
};
using Space = std::vector<HalfSpace>;

void keepBetween(Space& space, Vec3 axis, Interval range) {
  space.insert(space.end(), {{axis, range.lo}, {-axis, -range.hi}});
}

Interval extentAlong(const Gateway& gateway, Vec3 axis, const Transform& toHome) {
  Interval extent{kInfinity, -kInfinity};
  for (const Aperture& aperture : gateway.apertures) {
    for (const Vec3 corner : aperture.corners()) {
      extent = {std::min(extent.lo, dot(toHome(corner), axis)), std::max(extent.hi, dot(toHome(corner), axis))};
    }
  }
  return extent;
}

/// From `depths.lo` to `depths.hi` behind a gateway, and `margin` round it.
Space spaceBehind(const Gateway& gateway, Interval depths, double margin, const Transform& toHome = {}) {
  const Vec3 back = -toHome.turn(gateway.apertures[0].normal());
  const std::vector<Vec3>& corners = gateway.apertures[0].corners();
  Vec3 across =
      normalized(cross(back, gateway.apertures[0].isUpright() ? Vec3{0, 0, 1} : toHome.turn(corners[1] - corners[0])));
  if (across == Vec3{}) across = normalized(cross(back, {1, 0, 0}));
  Space space;
  const double plane = dot(toHome(corners[0]), back);
  keepBetween(space, back, {plane + depths.lo, plane + depths.hi});
  for (const Vec3 axis : {across, cross(across, back)}) {
    const Interval extent = extentAlong(gateway, axis, toHome);
    keepBetween(space, axis, {extent.lo - margin, extent.hi + margin});
  }
  return space;
}

using Polygon = InlineVector<Vec3, 64>;

bool clipTo(const Space& space, Polygon& polygon) {
  return std::ranges::all_of(space, [&](const HalfSpace& half) {
    return clip(polygon, [&](Vec3 p) { return dot(p, half.normal) - half.offset; });
  });
}

class Borrower {
 public:
  Borrower(const PortalMap& map, Sector& home) : map_(map), home_(home) {}

  /// Adds the part of a sector that is in `space`, with the walls in its portals. `through` marks its objects.
  void copy(std::size_t index, const Transform& toHome, const Space& space, std::optional<Threshold> through) {
    const Sector& sector = map_.scene().sectors[index];
    std::map<std::uint32_t, std::uint32_t> numbers;
    const auto add = [&](Polygon polygon, std::uint32_t object) {
      if (!clipTo(space, polygon)) return;
      const auto [number, isNew] = numbers.try_emplace(object, static_cast<std::uint32_t>(home_.objects.size()));
      if (isNew) {
        home_.objects.emplace_back(object < sector.objects.size() ? sector.objects[object] : Object{}).borrowed =
            through;
      }
      for (std::size_t i = 2; i < polygon.size(); ++i) {
        home_.triangles.push_back({polygon[0], polygon[i - 1], polygon[i], number->second});
      }
    };
    for (const auto& [a, b, c, object, place] : sector.triangles) add({toHome(a), toHome(b), toHome(c)}, object);
    for (const Portal* wall : map_.wallsOf(index)) {
      for (std::size_t i = 2; i < wall->corners.size(); ++i) {
        add({toHome(wall->corners[0]), toHome(wall->corners[i - 1]), toHome(wall->corners[i])}, ~0U);
      }
    }
  }

  /// Adds what is seen in `space` through a gateway of a sector that is at `toHome`.
  void borrow(const Gateway& gateway, const Transform& toHome, const Space& space, double margin,
              std::optional<Threshold> through, int depth = 1) {
    const Transform beyond = toHome * gateway.portal->warp.value_or(Transform{}).inverse();
    copy(gateway.target, beyond, space, through);
    const Vec3 entry = toHome(meanCorner(gateway.apertures[0].corners()));
    const Vec3 facing = toHome.turn(gateway.apertures[0].normal());
    for (const Gateway& next : map_.gatewaysOf(gateway.target)) {
      const Aperture& first = next.apertures[0];
      const bool leadsBack =
          dot(beyond.turn(first.normal()), facing) < -0.9 || first.offsetOf(beyond.inverse()(entry)) < -kOverlap;
      if (depth == kMostInARow || views_ == kMostViews || leadsBack || !touches(next, beyond, space)) continue;
      ++views_;
      Space narrowed = spaceBehind(next, {-kOverlap, kWorldLimit}, margin, beyond);
      narrowed.insert(narrowed.end(), space.begin(), space.end());
      borrow(next, beyond, narrowed, margin, through, depth + 1);
    }
  }

 private:
  static bool touches(const Gateway& gateway, const Transform& toHome, const Space& space) {
    for (const Aperture& aperture : gateway.apertures) {
      const std::vector<Vec3>& corners = aperture.corners();
      for (std::size_t i = 2; i < corners.size(); ++i) {
        if (Polygon part{toHome(corners[0]), toHome(corners[i - 1]), toHome(corners[i])}; clipTo(space, part)) {
          return true;
        }
      }
    }
    return false;
  }

  const PortalMap& map_;
  Sector& home_;
  int views_ = 0;
};

bool hasOwnFloorIn(const Space& space, const Sector& sector) {
  return std::ranges::any_of(sector.triangles, [&](const Triangle& triangle) {
    Polygon part{triangle.a, triangle.b, triangle.c};
    return triangle.areaNormal().z > 0 && clipTo(space, part);
  });
}

}  // namespace

Sector withThresholds(const PortalMap& map, std::size_t sector) {
  const Sector& own = map.scene().sectors[sector];
  const AgentProfile& agent = map.agent();
  Sector home = own;
  home.portals.clear();
  for (const Portal* wall : map.wallsOf(sector)) {
    const auto object = static_cast<std::uint32_t>(home.objects.size());
    home.objects.push_back({.name = wall->name});
    for (std::size_t i = 2; i < wall->corners.size(); ++i) {
      home.triangles.push_back({wall->corners[0], wall->corners[i - 1], wall->corners[i], object});
    }
  }
  const double least = thresholdDepth(agent);
  for (const Gateway& gateway : map.gatewaysOf(sector)) {
    // Where the sector goes on behind its portal, as little as may be is taken from it.
    double depth =
        hasOwnFloorIn(spaceBehind(gateway, {least, kDeepStrip}, agent.step), own) ? least : std::max(least, kDeepStrip);
    double margin = least + agent.step;
    if (!gateway.apertures[0].isUpright()) depth = margin = std::max(margin, agent.height + least);
    const Threshold through{static_cast<std::uint32_t>(home.portals.size())};
    Borrower(map, home).borrow(gateway, {}, spaceBehind(gateway, {-kOverlap, depth}, margin), margin, through);
    for (const Aperture& aperture : gateway.apertures) {
      home.portals.push_back({.name = gateway.portal->name, .corners = aperture.corners(), .depth = depth});
    }
  }
  return home;
}

Sector jointAt(const PortalMap& map, std::size_t sector, const Gateway& gateway, const Box3& region) {
  Sector joint{.name = map.scene().sectors[sector].name};
  const auto within = [&](Interval depths) {
    Space space = spaceBehind(gateway, depths, 0);
    space.resize(2);
    keepBetween(space, {1, 0, 0}, {region.lo.x, region.hi.x});
    keepBetween(space, {0, 1, 0}, {region.lo.y, region.hi.y});
    keepBetween(space, {0, 0, 1}, {region.lo.z, region.hi.z});
    return space;
  };
  Borrower borrower(map, joint);
  borrower.copy(sector, {}, within({-kWorldLimit, kOverlap}), std::nullopt);
  borrower.borrow(gateway, {}, within({-kOverlap, kWorldLimit}), length(region.size()), Threshold{});
  return joint;
}

}  // namespace navbake
