// How far it is from one spot to others, on foot and by the links that are known so far.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "bake/links/link.h"
#include "bake/surface/cell_table.h"

namespace navbake {

/// How much wider than the agent an actor may be, in eighths of the radius.
using Width = std::uint8_t;
inline constexpr Width kWidest = 7;

inline Width widthFor(double radius, const AgentProfile& agent) {
  return static_cast<Width>(std::clamp(8 * (radius / agent.radius - 1), 0.0, double{kWidest}));
}

/// The radius of the widest actor that a width is sure to hold.
inline double radiusFor(Width width, const AgentProfile& agent) { return agent.radius * (1 + width / 8.0); }

/// A link as a way between two cells.
struct Hop {
  Spot from;
  Spot to;
  double length = 0;
  /// It stands in for links of this type. With none it stands in for no link, as a game may close it by its name.
  std::optional<EdgeType> type;
  Width width = 0;
  std::uint32_t weakness = 0;  ///< the higher it is, the sooner the link is dropped as redundant; 0 for never
  bool throughDoor = false;
  bool usable = true;
};

/// The hops that leave each cell.
class HopTable {
 public:
  static constexpr std::uint32_t kNone = CellTable::kNone;

  void add(const Hop& hop) {
    earlier_.push_back(latest_.exchange(hop.from.cell, static_cast<std::uint32_t>(hops_.size())));
    hops_.push_back(hop);
  }

  [[nodiscard]] std::span<const Hop> all() const { return hops_; }
  /// Calls visit(index) for each hop that leaves a cell.
  template <class Visit>
  void forEachLeaving(CellId cell, Visit visit) const {
    for (std::uint32_t i = latest_[cell]; i != kNone; i = earlier_[i]) visit(i);
  }
  [[nodiscard]] const Hop& operator[](std::size_t i) const { return hops_[i]; }
  Hop& operator[](std::size_t i) { return hops_[i]; }

 private:
  std::vector<Hop> hops_;
  CellTable latest_;
  std::vector<std::uint32_t> earlier_;  // for each hop, the one before it that leaves the same cell
};

/// An A* search over cells from one origin, which keeps what it has found from one question to the next. Each distance
/// is that of a real way, so it is never understated. A way does not lead through water or under a low ceiling, as an
/// actor may avoid those.
class Reach {
 public:
  /// What a way may use.
  struct Means {
    std::optional<EdgeType> type;  ///< if given, only the links that stand in for it
    bool opensDoors = false;
    std::uint32_t without = HopTable::kNone;  ///< a hop that is left out
    double longest = kInfinity;               ///< metres; in a very long cell, most links are too far off to matter
  };

  /// No way leaves `area`.
  Reach(const Arena& arena, const HopTable& hops, const Box2& area) : arena_(arena), hops_(hops), area_(area) {}

  void startAt(const Spot& origin, const Means& means);
  /// Tells it of another way to a spot.
  void arrive(CellId cell, Vec2 position, double travelled, Width width);
  /// Whether some way of at most `limit` metres, and at least so wide, leads to the spot.
  bool isWithin(const Spot& target, double limit, Width width);
  /// The same by the ways that have been found so far, and one more step. It is quick, but may say no wrongly.
  bool isSoonWithin(const Spot& target, double limit, Width width);

 private:
  static constexpr std::uint32_t kNone = CellTable::kNone;

  /// A place where a way enters a cell. A large cell may have several that are worth keeping.
  struct Entry {
    Vec2 position;
    double travelled = 0;
    CellId cell = 0;
    Width width = 0;                // the least on the way
    std::uint32_t earlier = kNone;  // in the same cell
    bool expanded = false;
  };

  [[nodiscard]] double distanceTo(CellId cell, Vec2 position, Width width) const;
  [[nodiscard]] bool isAvoidable(CellId cell) const;
  void expand(Entry entry);

  const Arena& arena_;
  const HopTable& hops_;
  Box2 area_;
  Means means_;
  bool beginsAvoidable_ = false;
  std::vector<Entry> entries_;
  CellTable latest_;                 // of each cell's entries
  std::vector<std::uint32_t> open_;  // the entries that are yet to be expanded, and some that have been
  std::vector<std::pair<double, std::uint32_t>> heap_;  // those that may serve the question in hand
};

}  // namespace navbake
