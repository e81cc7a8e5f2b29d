// How far it is from one spot to others, on foot and by the links that are known so far.
#pragma once

#include <vector>

#include "bake/links/link.h"

namespace navbake {

/// A link as a way between two cells.
struct Hop {
  Spot from;
  Spot to;
  double length = 0;
  bool throughDoor = false;
  bool usable = true;
};

/// The hops that leave each cell.
class HopTable {
 public:
  explicit HopTable(std::size_t cells) : byCell_(cells) {}

  void add(const Hop& hop) {
    byCell_[hop.from.cell].push_back(static_cast<std::uint32_t>(hops_.size()));
    hops_.push_back(hop);
  }
  void clear() {
    for (const Hop& hop : hops_) byCell_[hop.from.cell].clear();
    hops_.clear();
  }
  [[nodiscard]] std::span<const Hop> all() const { return hops_; }
  [[nodiscard]] const std::vector<std::uint32_t>& leaving(CellId cell) const { return byCell_[cell]; }
  [[nodiscard]] const Hop& operator[](std::size_t i) const { return hops_[i]; }
  Hop& operator[](std::size_t i) { return hops_[i]; }

 private:
  std::vector<Hop> hops_;
  std::vector<std::vector<std::uint32_t>> byCell_;
};

/// Dijkstra's search over cells, which goes only as far as the questions need. Each distance is that of a real way, so
/// it is never understated.
class Reach {
 public:
  enum class Doors : std::uint8_t { kShut, kOpen };

  Reach(const Arena& arena, const HopTable& hops, Doors doors);

  void startAt(const Spot& origin);
  /// Tells it of another way to a spot.
  void arrive(CellId cell, Vec2 position, double travelled);
  /// Whether some way of at most `limit` metres leads to the spot.
  bool isWithin(const Spot& target, double limit);

 private:
  static constexpr std::uint32_t kNone = ~0U;

  /// A place where a way enters a cell. A large cell may have several that are worth keeping.
  struct Entry {
    Vec2 position;
    double travelled = 0;
    CellId cell = 0;
    std::uint32_t earlier = kNone;  // in the same cell
  };

  [[nodiscard]] double distanceTo(CellId cell, Vec2 position) const;
  void expand(Entry entry);

  const Arena& arena_;
  const HopTable& hops_;
  Doors doors_;
  std::vector<Entry> entries_;
  std::vector<std::uint32_t> latest_;                   // for each cell
  std::vector<std::pair<double, std::uint32_t>> open_;  // a heap
};

}  // namespace navbake
