// From a point to the polygon that it means. A sector of kNone stands for any.
#pragma once

#include "bake/runtime/ground/layout.h"

namespace navbake::runtime {

/// How far from a point its ground may be, in metres.
struct Window {
  double sideways = 0;
  double below = 0;
  double above = 0;
  double sunk = above;  ///< ground that is further above counts only if there is none below

  [[nodiscard]] Box3 round(Vec3 point) const {
    return column(Box2{plan(point), plan(point)}.grown(sideways), point.z - below, point.z + above);
  }
  /// That in which the polygon under a node is looked for.
  static Window ofNode(const AgentProfile& agent) {
    const double gap = std::min(floorGapOf(agent), 2 * agent.step + 0.05);
    return {3 * kFileRounding, gap, gap};
  }
};

/// Keeps the nearest place in a window, of the polygons that it is offered. A metre sideways counts for more than one
/// downward, since points are often given at the waist or the eyes.
class NearestPlace {
 public:
  NearestPlace(const Mesh& mesh, Vec3 point, Window window) : mesh_(mesh), point_(point), window_(window) {}

  template <class Accepts>
  void offer(PolygonId id, Accepts accepts) {
    const Vec2 nearest = mesh_.nearestIn(id, plan(point_));
    const double aside = distance(nearest, plan(point_));
    if (aside > window_.sideways || 2 * aside > least_) return;
    const Place place{atHeight(nearest, fanHeight(mesh_.ring(id), nearest)), id};
    const double drop = point_.z - place.position.z;
    const double rank = 2 * aside + (drop >= -window_.sunk ? std::abs(drop) : window_.below - drop);
    if (drop > window_.below || -drop > window_.above || rank >= least_ || !accepts(place)) return;
    least_ = rank;
    best = place;
  }
  void offer(PolygonId id) {
    offer(id, [](const Place&) { return true; });
  }

  Place best;  ///< with no polygon if there is none

 private:
  const Mesh& mesh_;
  Vec3 point_;
  Window window_;
  double least_ = kInfinity;
};

/// The nearest place on the mesh as baked, whatever lies between.
Place bakedPlaceAt(const Store& store, Vec3 point, std::uint32_t sector, Window window);
/// The polygon of the mesh as baked on which a node stands, or kNone.
inline PolygonId polygonUnderNode(const Store& store, Vec3 position, std::uint32_t sector) {
  return bakedPlaceAt(store, position, sector, Window::ofNode(store.agent)).polygon;
}

/// The ground up to the agent's height under a point, or else the nearest beside it that no wall or ledge parts from
/// it. The place is then moved out from obstacles, and for a wide actor from the walls. A point inside an obstacle has
/// none. `hint` is a polygon of the mesh as baked that is tried first.
std::optional<Place> placeAt(const Store& store, const Layout& layout, Vec3 point, std::uint32_t sector,
                             PolygonId hint);

/// The nearest place of a layout within `reach` metres that has a straight walk from one on the mesh as baked.
std::optional<Place> placeBeside(const Store& store, const Layout& layout, const Place& ground, double reach);

}  // namespace navbake::runtime
