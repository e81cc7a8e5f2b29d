// A level's triangles. They share their corners, and each is made whole only as it is read.
#pragma once

#include <array>
#include <cstdint>
#include <iterator>
#include <span>
#include <vector>

#include "bake/core/vec.h"

namespace navbake {

/// Its front is the side from which a, b, c run counter-clockwise.
struct Triangle {
  Vec3 a;
  Vec3 b;
  Vec3 c;
  std::uint32_t object = 0;  ///< index into Sector::objects
  std::uint32_t number = 0;  ///< its index in the list that it was read from

  /// Points out of the front; its length is twice the area.
  [[nodiscard]] Vec3 areaNormal() const { return cross(b - a, c - a); }
  /// One that has collapsed to a line, as those that join triangle strips have, is not there at all.
  [[nodiscard]] bool hasArea() const { return dot(areaNormal(), areaNormal()) >= 1e-18; }
  [[nodiscard]] Box3 bounds() const {
    Box3 box = boxAround(a, b);
    box.add(c);
    return box;
  }
};

/// A list of points. They are kept as floats, as most files have them, until one comes that a float cannot hold.
class Vertices {
 public:
  Vertices() = default;
  explicit Vertices(std::span<const Vec3> points);

  void push_back(Vec3 point);  // NOLINT(readability-identifier-naming): as in std::vector

  [[nodiscard]] std::size_t size() const { return narrow_.size() + wide_.size(); }
  [[nodiscard]] Vec3 operator[](std::size_t i) const {
    return wide_.empty() ? Vec3{narrow_[i][0], narrow_[i][1], narrow_[i][2]} : wide_[i];
  }

 private:
  std::vector<std::array<float, 3>> narrow_;
  std::vector<Vec3> wide_;
};

/// A triangle as it is stored.
struct IndexedTriangle {
  std::array<std::uint32_t, 3> corners{};  ///< indices into Triangles::vertices
  std::uint32_t object = 0;

  void turnOver() { std::swap(corners[1], corners[2]); }
};

/// Reads a list of indexed triangles as whole ones.
struct TriangleSpan {
  const Vertices* vertices = nullptr;
  std::span<const IndexedTriangle> faces;

  class Iterator;

  [[nodiscard]] std::size_t size() const { return faces.size(); }
  [[nodiscard]] Triangle operator[](std::size_t i) const {
    const auto& [corners, object] = faces[i];
    return {(*vertices)[corners[0]], (*vertices)[corners[1]], (*vertices)[corners[2]], object,
            static_cast<std::uint32_t>(i)};
  }
  [[nodiscard]] Iterator begin() const;
  [[nodiscard]] Iterator end() const;
};

class TriangleSpan::Iterator {
 public:
  // NOLINTBEGIN(readability-identifier-naming): as the standard library asks
  using iterator_category = std::forward_iterator_tag;
  using value_type = Triangle;
  using reference = Triangle;
  using pointer = void;
  using difference_type = std::ptrdiff_t;
  // NOLINTEND(readability-identifier-naming)

  Iterator() = default;
  Iterator(TriangleSpan all, std::size_t at) : all_(all), at_(at) {}

  Triangle operator*() const { return all_[at_]; }
  Iterator& operator++() {
    ++at_;
    return *this;
  }
  Iterator operator++(int) { return {all_, at_++}; }
  bool operator==(const Iterator& other) const { return at_ == other.at_; }

 private:
  TriangleSpan all_;
  std::size_t at_ = 0;
};

inline TriangleSpan::Iterator TriangleSpan::begin() const { return {*this, 0}; }
inline TriangleSpan::Iterator TriangleSpan::end() const { return {*this, size()}; }

/// It is read like a vector of Triangle, and changed through its two lists.
class Triangles {
 public:
  using value_type = Triangle;  // NOLINT(readability-identifier-naming): as in std::vector

  Vertices vertices;  ///< the same point may be there more than once
  std::vector<IndexedTriangle> faces;

  /// The number of a vertex there, which is a new one unless it was added lately.
  std::uint32_t vertexAt(Vec3 point);
  void push_back(const Triangle& triangle);  // NOLINT(readability-identifier-naming): as in std::vector

  [[nodiscard]] TriangleSpan all() const { return {&vertices, faces}; }
  [[nodiscard]] std::size_t size() const { return faces.size(); }
  [[nodiscard]] bool empty() const { return faces.empty(); }
  [[nodiscard]] Triangle operator[](std::size_t i) const { return all()[i]; }
  [[nodiscard]] TriangleSpan::Iterator begin() const { return all().begin(); }
  [[nodiscard]] TriangleSpan::Iterator end() const { return all().end(); }

 private:
  std::vector<std::uint32_t> recent_;  // vertices, by a hash of the point
};

}  // namespace navbake
