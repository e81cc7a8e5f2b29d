#pragma once

#include <array>

#include "bake/core/vec.h"

namespace navbake {

/// A matrix and a shift: a point p goes to rows * p + shift.
struct Transform {
  std::array<Vec3, 3> rows{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  Vec3 shift;

  /// For a direction, which is not shifted.
  [[nodiscard]] Vec3 turn(Vec3 v) const { return {dot(rows[0], v), dot(rows[1], v), dot(rows[2], v)}; }
  Vec3 operator()(Vec3 p) const { return turn(p) + shift; }
  [[nodiscard]] double determinant() const { return dot(rows[0], cross(rows[1], rows[2])); }

  /// Not finite if the determinant is zero.
  [[nodiscard]] Transform inverse() const {
    const double scale = 1 / determinant();
    Transform back =
        fromColumns(cross(rows[1], rows[2]) * scale, cross(rows[2], rows[0]) * scale, cross(rows[0], rows[1]) * scale);
    back.shift = -back.turn(shift);
    return back;
  }

  static Transform fromColumns(Vec3 x, Vec3 y, Vec3 z, Vec3 shift = {}) {
    return {{{{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}}}, shift};
  }
  /// The one that does the same as a function which keeps lines straight.
  template <class Function>
  static Transform of(Function function) {
    const Vec3 origin = function(Vec3{});
    return fromColumns(function(Vec3{1, 0, 0}) - origin, function(Vec3{0, 1, 0}) - origin,
                       function(Vec3{0, 0, 1}) - origin, origin);
  }

  /// The second is done first.
  friend Transform operator*(const Transform& a, const Transform& b) {
    return fromColumns(a.turn(b.turn({1, 0, 0})), a.turn(b.turn({0, 1, 0})), a.turn(b.turn({0, 0, 1})), a(b.shift));
  }
  friend bool operator==(const Transform&, const Transform&) = default;
};

}  // namespace navbake
