#include "bake/surface/detail/slivers.h"

#include <algorithm>

namespace navbake {
namespace {

/// A sliver is at least so many times as long as it is wide.
constexpr double kLeastAspect = 40;

bool isSliver(const Triangle& triangle, double leastLength) {
  const Vec3 one = triangle.b - triangle.a;
  const Vec3 other = triangle.c - triangle.a;
  const double squared = std::max(dot(one, one), dot(other, other));
  return squared > leastLength * leastLength &&
         dot(cross(one, other), cross(one, other)) * kLeastAspect * kLeastAspect < squared * squared;
}

/// Slivers that follow each other in the file, as one triangle or quad.
class Bundle {
 public:
  explicit Bundle(const Triangle& first) : object_(first.object), corners_{first.a, first.b, first.c} {}

  /// Returns false, and does nothing, unless the triangle shares a side and the shape stays within the tolerance.
  bool add(const Triangle& triangle, double tolerance) {
    const std::array theirs{triangle.a, triangle.b, triangle.c};
    for (std::size_t i = 0; i < corners_.size() && triangle.object == object_; ++i) {
      for (std::size_t k = 0; k < 3; ++k) {
        if (theirs[k] != corners_[i] || theirs[previousIndex(k, 3)] != corners_[nextIndex(i, corners_.size())]) {
          continue;
        }
        return addBeyond(i, theirs[nextIndex(k, 3)], tolerance);
      }
    }
    return false;
  }

  /// `members` are the triangles that it was made of, whose vertices it keeps.
  void appendTo(std::vector<IndexedTriangle>& faces, std::span<const std::uint32_t> members,
                const Triangles& all) const {
    InlineVector<std::uint32_t, 5> vertices;
    for (const Vec3 corner : corners_) {
      for (std::size_t i = 0;; ++i) {
        const std::uint32_t vertex = all.faces[members[i / 3]].corners[i % 3];
        if (all.vertices[vertex] != corner) continue;
        vertices.push_back(vertex);
        break;
      }
    }
    for (std::size_t i = 2; i < vertices.size(); ++i) {
      faces.push_back({{vertices[0], vertices[i - 1], vertices[i]}, object_});
    }
  }

 private:
  bool addBeyond(std::size_t side, Vec3 tip, double tolerance) {
    // From the end of the shared side round to its start. The tip comes after that.
    InlineVector<Vec3, 5> ring;
    for (std::size_t n = 1; n <= corners_.size(); ++n) ring.push_back(corners_[(side + n) % corners_.size()]);
    const auto bendAt = [](Vec3 before, Vec3 corner, Vec3 after) {
      return dot(normalized(corner - before), normalized(after - corner)) < 0.9
                 ? kInfinity
                 : distance(corner, nearestOnSegment(corner, before, after));
    };
    const double atFirst = bendAt(tip, ring[0], ring[1]);
    const double atLast = bendAt(ring[ring.size() - 2], ring.back(), tip);
    double error = error_;
    if (error + std::min(atFirst, atLast) <= tolerance) {
      error += std::min(atFirst, atLast);
      ring[atFirst < atLast ? 0 : ring.size() - 1] = tip;
    } else {
      ring.push_back(tip);
    }
    if (ring.size() > 4) return false;
    const Vec3 normal = normalized(areaNormalOf(ring));
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const Vec3 side3 = ring[nextIndex(i, ring.size())] - ring[i];
      if (std::abs(dot(side3, normal)) > tolerance / 2 ||
          dot(cross(ring[i] - ring[previousIndex(i, ring.size())], side3), normal) <= 0) {
        return false;
      }
    }
    corners_ = ring;
    error_ = error;
    return true;
  }

  std::uint32_t object_;
  InlineVector<Vec3, 5> corners_;
  double error_ = 0;
};

}  // namespace

Detail bundleSlivers(const Sector& sector, std::span<const std::uint32_t> triangles, double leastLength,
                     double tolerance) {
  Detail detail;
  detail.triangles.reserve(triangles.size());
  for (std::size_t first = 0, end = 0; first < triangles.size(); first = end) {
    const Triangle& triangle = sector.triangles[triangles[first]];
    end = first + 1;
    if (isSliver(triangle, leastLength)) {
      Bundle bundle(triangle);
      while (end < triangles.size() && isSliver(sector.triangles[triangles[end]], leastLength) &&
             bundle.add(sector.triangles[triangles[end]], tolerance)) {
        ++end;
      }
      if (end > first + 3) {
        bundle.appendTo(detail.triangles, triangles.subspan(first, end - first), sector.triangles);
        continue;
      }
    }
    for (const std::uint32_t index : triangles.subspan(first, end - first)) {
      detail.triangles.push_back(sector.triangles.faces[index]);
    }
  }
  return detail;
}

}  // namespace navbake
