// Points, directions and boxes. Inside the baker Z is up, so a Vec2 is a point of the plan seen from above.
// (std::min) is in brackets in public headers, since windows.h has a macro of that name.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace navbake {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

constexpr double radians(double degrees) { return degrees * std::numbers::pi / 180; }

struct Vec2 {
  double x = 0;
  double y = 0;
  friend bool operator==(const Vec2&, const Vec2&) = default;
};

struct Vec3 {
  double x = 0;
  double y = 0;
  double z = 0;
  friend bool operator==(const Vec3&, const Vec3&) = default;
};

constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
constexpr Vec2 operator*(Vec2 a, double s) { return {a.x * s, a.y * s}; }
constexpr double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
/// Positive when b points to the left of a.
constexpr double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
constexpr Vec2 leftOf(Vec2 a) { return {-a.y, a.x}; }

constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Vec3 operator-(Vec3 a) { return {-a.x, -a.y, -a.z}; }
constexpr Vec3 operator*(Vec3 a, double s) { return {a.x * s, a.y * s, a.z * s}; }
constexpr double dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
constexpr Vec3 cross(Vec3 a, Vec3 b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }

constexpr Vec2 plan(Vec3 p) { return {p.x, p.y}; }
constexpr Vec3 atHeight(Vec2 p, double z) { return {p.x, p.y, z}; }
constexpr Vec3 raised(Vec3 p, double by) { return {p.x, p.y, p.z + by}; }

inline double length(Vec2 a) { return std::sqrt(dot(a, a)); }
inline double length(Vec3 a) { return std::sqrt(dot(a, a)); }
inline double distance(Vec2 a, Vec2 b) { return length(a - b); }
inline double distance(Vec3 a, Vec3 b) { return length(a - b); }
inline bool isFinite(Vec3 p) { return std::isfinite(p.x) && std::isfinite(p.y) && std::isfinite(p.z); }

/// Counter-clockwise, in radians.
inline Vec2 turned(Vec2 a, double angle) { return a * std::cos(angle) + leftOf(a) * std::sin(angle); }
/// From a to b, between -pi and pi.
inline double clockwiseAngle(Vec2 a, Vec2 b) { return std::atan2(-cross(a, b), dot(a, b)); }

/// The zero vector stays zero.
template <class Vec>
Vec normalized(Vec a) {
  const double size = length(a);
  return size > 0 ? a * (1 / size) : a;
}

template <class Value>
constexpr Value mix(Value a, Value b, double t) {
  return a + (b - a) * t;
}

/// The point of the segment from a to b that is nearest to p, as a fraction of the way.
template <class Vec>
double nearestFraction(Vec p, Vec a, Vec b) {
  const double squared = dot(b - a, b - a);
  return squared > 0 ? std::clamp(dot(p - a, b - a) / squared, 0.0, 1.0) : 0.0;
}

template <class Vec>
Vec nearestOnSegment(Vec p, Vec a, Vec b) {
  return mix(a, b, nearestFraction(p, a, b));
}

/// Starts empty.
struct Box2 {
  Vec2 lo{kInfinity, kInfinity};
  Vec2 hi{-kInfinity, -kInfinity};

  void add(Vec2 p) {
    lo = {(std::min)(lo.x, p.x), (std::min)(lo.y, p.y)};
    hi = {(std::max)(hi.x, p.x), (std::max)(hi.y, p.y)};
  }
  /// It must not be empty.
  void addBox(const Box2& box) { add(box.lo), add(box.hi); }
  [[nodiscard]] bool empty() const { return lo.x > hi.x || lo.y > hi.y; }
  [[nodiscard]] Vec2 size() const { return hi - lo; }
  [[nodiscard]] Box2 grown(double by) const { return {lo - Vec2{by, by}, hi + Vec2{by, by}}; }
  [[nodiscard]] bool contains(Vec2 p) const { return lo.x <= p.x && p.x <= hi.x && lo.y <= p.y && p.y <= hi.y; }
  [[nodiscard]] bool touches(const Box2& o) const {
    return lo.x <= o.hi.x && o.lo.x <= hi.x && lo.y <= o.hi.y && o.lo.y <= hi.y;
  }
  [[nodiscard]] Box2 within(const Box2& o) const {
    return {{(std::max)(lo.x, o.lo.x), (std::max)(lo.y, o.lo.y)}, {(std::min)(hi.x, o.hi.x), (std::min)(hi.y, o.hi.y)}};
  }
};

inline constexpr Box2 kEverywhere{{-kInfinity, -kInfinity}, {kInfinity, kInfinity}};

/// Starts empty.
struct Box3 {
  Vec3 lo{kInfinity, kInfinity, kInfinity};
  Vec3 hi{-kInfinity, -kInfinity, -kInfinity};

  void add(Vec3 p) {
    lo = {(std::min)(lo.x, p.x), (std::min)(lo.y, p.y), (std::min)(lo.z, p.z)};
    hi = {(std::max)(hi.x, p.x), (std::max)(hi.y, p.y), (std::max)(hi.z, p.z)};
  }
  /// It must not be empty.
  void addBox(const Box3& box) { add(box.lo), add(box.hi); }
  [[nodiscard]] bool empty() const { return lo.x > hi.x; }
  [[nodiscard]] Vec3 size() const { return hi - lo; }
  [[nodiscard]] Box3 grown(double by) const { return {lo - Vec3{by, by, by}, hi + Vec3{by, by, by}}; }
  [[nodiscard]] bool touches(const Box3& o) const {
    return lo.x <= o.hi.x && o.lo.x <= hi.x && lo.y <= o.hi.y && o.lo.y <= hi.y && lo.z <= o.hi.z && o.lo.z <= hi.z;
  }
};

constexpr Box2 plan(const Box3& box) { return {plan(box.lo), plan(box.hi)}; }

constexpr Vec3 nearestIn(const Box3& box, Vec3 p) {
  return {std::clamp(p.x, box.lo.x, box.hi.x), std::clamp(p.y, box.lo.y, box.hi.y),
          std::clamp(p.z, box.lo.z, box.hi.z)};
}

/// The space over an area between two heights; by default, all of it.
constexpr Box3 column(const Box2& area, double bottom = -kInfinity, double top = kInfinity) {
  return {atHeight(area.lo, bottom), atHeight(area.hi, top)};
}

inline Box2 boxAround(Vec2 a, Vec2 b) {
  Box2 box{a, a};
  box.add(b);
  return box;
}

inline Box3 boxAround(Vec3 a, Vec3 b) {
  Box3 box{a, a};
  box.add(b);
  return box;
}

/// The box around a range of Vec2 or Vec3.
template <class Points>
auto boxAround(const Points& points) {
  decltype(boxAround(*points.begin(), *points.begin())) box;
  for (const auto& point : points) box.add(point);
  return box;
}

}  // namespace navbake
