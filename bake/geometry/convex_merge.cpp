#include "bake/geometry/convex_merge.h"

#include <algorithm>
#include <optional>

#include "bake/core/ring.h"
#include "bake/core/union_find.h"

namespace navbake {
namespace {

/// Side k of face f is number 3f + k. The sides that remain form a loop round each polygon.
class Merger {
 public:
  explicit Merger(const TriangleMesh& mesh)
      : mesh_(mesh),
        sides_(3 * mesh.faces.size()),
        polygons_(mesh.faces.size()),
        apexes_(mesh.faces.size(), kNoNeighbour) {
    for (std::uint32_t i = 0; i < sides_.size(); ++i) {
      const std::uint32_t base = i - i % 3;
      sides_[i].next = base + (i + 1) % 3;
      sides_[i].previous = base + (i + 2) % 3;
      const std::uint32_t other = mesh.faces[i / 3].neighbours[i % 3];
      for (std::uint32_t k = 0; other != kNoNeighbour && k < 3; ++k) {
        if (mesh.faces[other].neighbours[k] == i / 3) sides_[i].twin = 3 * other + k;
      }
    }
  }

  void merge(const std::function<bool(std::span<const Vec3>)>& allows) {
    std::vector<std::tuple<double, std::pair<double, double>, std::uint32_t>> shared;
    for (std::uint32_t i = 0; i < sides_.size(); ++i) {
      if (sides_[i].twin >= i) continue;
      const Vec2 from = plan(startOf(i));
      const Vec2 to = plan(startOf(sides_[i].twin));
      shared.emplace_back(-distance(from, to), std::pair(from.x + to.x, from.y + to.y), i);
    }
    std::ranges::sort(shared);
    for (const auto& entry : shared) tryRemoving(std::get<2>(entry), allows);
  }

  std::vector<MeshPolygon> finish() {
    std::vector<std::uint32_t> number(mesh_.faces.size(), kNoNeighbour);
    std::vector<std::uint32_t> firstSides;
    for (std::uint32_t i = 0; i < sides_.size(); ++i) {
      if (sides_[i].removed) continue;
      std::uint32_t& own = number[polygons_.find(i / 3)];
      if (own == kNoNeighbour) {
        own = static_cast<std::uint32_t>(firstSides.size());
        firstSides.push_back(i);
      }
      const std::uint32_t apex = apexes_[polygons_.find(i / 3)];
      if (apex == kNoNeighbour ? rankOf(i) < rankOf(firstSides[own]) : cornerOf(i) == apex) firstSides[own] = i;
    }
    std::vector<MeshPolygon> result;
    for (const std::uint32_t first : firstSides) {
      MeshPolygon& polygon = result.emplace_back();
      std::uint32_t i = first;
      do {
        polygon.corners.push_back(startOf(i));
        const std::uint32_t twin = sides_[i].twin;
        polygon.neighbours.push_back(twin == kNoNeighbour ? twin : number[polygons_.find(twin / 3)]);
        i = sides_[i].next;
      } while (i != first);
    }
    return result;
  }

 private:
  struct Side {
    std::uint32_t next = 0;
    std::uint32_t previous = 0;
    std::uint32_t twin = kNoNeighbour;
    bool removed = false;
  };

  [[nodiscard]] std::uint32_t cornerOf(std::uint32_t side) const { return mesh_.faces[side / 3].corners[side % 3]; }
  [[nodiscard]] Vec3 startOf(std::uint32_t side) const { return mesh_.points[cornerOf(side)]; }

  /// Choices go by position, since a far edit changes the numbers.
  [[nodiscard]] std::pair<double, double> rankOf(std::uint32_t side) const {
    return {startOf(side).x, startOf(side).y};
  }

  /// Whether the corner at the start of `side` is convex once that side is gone. A straight one counts.
  [[nodiscard]] bool staysConvex(std::uint32_t side) const {
    const Vec2 arriving = plan(startOf(side) - startOf(sides_[side].previous));
    const Vec2 leaving = plan(startOf(sides_[sides_[sides_[side].twin].next].next) - startOf(side));
    const double turn = cross(arriving, leaving);
    return turn > 0 || (dot(arriving, leaving) > 0 && turn > -1e-9 * dot(arriving, leaving));
  }

  void tryRemoving(std::uint32_t side, const std::function<bool(std::span<const Vec3>)>& allows) {
    const std::uint32_t twin = sides_[side].twin;
    if (polygons_.find(side / 3) == polygons_.find(twin / 3) || !staysConvex(side) || !staysConvex(twin)) return;
    loop_.clear();
    for (const std::uint32_t skipped : {side, twin}) {
      for (std::uint32_t i = sides_[skipped].next; i != skipped; i = sides_[i].next) loop_.push_back(i);
    }
    if (loop_.size() > kMostCellCorners) return;
    const auto apex = apexFor(side, allows);
    if (!apex) return;
    for (std::size_t k = 0; k < loop_.size(); ++k) {
      sides_[loop_[k]].next = loop_[nextIndex(k, loop_.size())];
      sides_[loop_[k]].previous = loop_[previousIndex(k, loop_.size())];
    }
    sides_[side].removed = sides_[twin].removed = true;
    polygons_.join(side / 3, twin / 3);
    apexes_[polygons_.find(side / 3)] = *apex;
  }

  /// The corner that the loop round both polygons of a side may be a fan from. It is one of the side's ends.
  std::optional<std::uint32_t> apexFor(std::uint32_t side, const std::function<bool(std::span<const Vec3>)>& allows) {
    std::array ends{side, sides_[side].twin};
    if (rankOf(ends[1]) < rankOf(ends[0])) std::swap(ends[0], ends[1]);
    const auto fansChangedBy = [&](std::uint32_t end) {
      return std::ranges::count_if(ends, [&](std::uint32_t own) {
        const std::uint32_t apex = apexes_[polygons_.find(own / 3)];
        return apex != kNoNeighbour && apex != cornerOf(end);
      });
    };
    if (fansChangedBy(ends[1]) < fansChangedBy(ends[0])) std::swap(ends[0], ends[1]);
    if (fansChangedBy(ends[0]) == 0) return cornerOf(ends[0]);
    corners_.clear();
    for (const std::uint32_t i : loop_) corners_.push_back(startOf(i));
    for (const std::uint32_t end : ends) {
      std::ranges::rotate(corners_, std::ranges::find(corners_, startOf(end)));
      if (allows(corners_)) return cornerOf(end);
    }
    return std::nullopt;
  }

  const TriangleMesh& mesh_;
  std::vector<Side> sides_;
  UnionFind polygons_;
  std::vector<std::uint32_t> apexes_;  // of each polygon's fan; none for a triangle
  std::vector<std::uint32_t> loop_;
  std::vector<Vec3> corners_;
};

}  // namespace

std::vector<MeshPolygon> mergeIntoConvex(const TriangleMesh& mesh,
                                         const std::function<bool(std::span<const Vec3>)>& allows) {
  Merger merger(mesh);
  merger.merge(allows);
  return merger.finish();
}

}  // namespace navbake
