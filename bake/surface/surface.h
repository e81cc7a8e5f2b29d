#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "bake/core/box_tree.h"
#include "bake/core/ring.h"
#include "bake/model/agent.h"
#include "bake/model/border_index.h"
#include "bake/model/graph.h"
#include "bake/surface/ground.h"

namespace navbake {

/// An index into Surface::cells().
using CellId = std::uint32_t;
inline constexpr CellId kNoCell = ~0U;

/// The stretch of a cell's outline that it shares with another. `right` and `left` are as seen when leaving.
struct Passage {
  CellId to = 0;
  Vec2 right;
  Vec2 left;
};

/// A convex area where the agent's centre may be. Its corners are on the ground and counter-clockwise from above,
/// and the fan of triangles from the first is within a step of the ground, and far nearer on a smooth slope.
struct Cell {
  std::vector<Vec3> corners;
  std::vector<Passage> passages;
  std::uint32_t zone = 0;  ///< for Zones::of; 0 is plain ground

  /// The point of that fan. Surface::spotIn is slower, and gives the ground itself.
  [[nodiscard]] Vec3 lift(Vec2 p) const { return atHeight(p, fanHeight(corners, p)); }
};

/// Two convex cells share one straight stretch at most, though it may be added in several parts.
void addPassage(Cell& cell, CellId to, Vec2 right, Vec2 left);

/// A place where the agent can stand.
struct Spot {
  Vec3 position;  ///< on the ground
  CellId cell = 0;
};

/// Where one agent can stand in one sector, and what bounds it. Any number of threads may ask at once, and a copy costs
/// nothing.
class Surface {
 public:
  Surface(AgentProfile agent, std::vector<Cell> cells, Ground ground, std::vector<Border> boundary);

  [[nodiscard]] const AgentProfile& agent() const { return agent_; }
  [[nodiscard]] const std::vector<Cell>& cells() const { return cells_->all; }
  /// Of the cells' bounds.
  [[nodiscard]] const BoxTree& cellTree() const { return cells_->tree; }
  /// The open ground under the cells and out to the boundary.
  [[nodiscard]] const Ground& ground() const { return *ground_; }
  /// The walls and ledges from which the cells keep the agent's radius.
  [[nodiscard]] const std::vector<Border>& boundary() const { return boundary_->all; }
  [[nodiscard]] std::shared_ptr<const std::vector<Border>> sharedBoundary() const {
    return {boundary_, &boundary_->all};
  }
  [[nodiscard]] const BorderIndex& borderIndex() const { return boundary_->index.madeFrom(boundary_->all); }

  /// The cells whose bounds touch any of the areas, in order.
  [[nodiscard]] std::vector<CellId> cellsOver(std::span<const Box2> areas) const;

  /// The ground at a point of a cell.
  [[nodiscard]] Spot spotIn(CellId cell, Vec2 p) const;
  /// The position that spotIn gives, for a cell that need not be among cells().
  [[nodiscard]] Vec3 groundIn(const Cell& cell, Vec2 p) const;
  /// The spot at these feet, if the agent can stand there.
  [[nodiscard]] std::optional<Spot> locate(Vec3 feet) const;
  /// The cell of that spot. It is quicker, as it does not look for the ground.
  [[nodiscard]] std::optional<CellId> cellAt(Vec3 feet) const;
  /// If this holds, cellAt gives that cell.
  [[nodiscard]] bool isWellIn(CellId cell, Vec3 feet) const;
  /// The nearest spot of each cell that comes within `reach` of p, nearest first.
  [[nodiscard]] std::vector<Spot> spotsNear(Vec3 p, double reach) const;

  /// The cell in which a straight walk from `from` to `to` ends, or nothing if it leaves the surface.
  [[nodiscard]] std::optional<CellId> trace(const Spot& from, Vec2 to) const;

  /// As trace, giving the place where the walk ends.
  [[nodiscard]] std::optional<Spot> walkTo(const Spot& from, Vec2 to) const;
  /// Whether a straight walk leads from one spot to the other, and not just over or under it.
  [[nodiscard]] bool walksStraight(const Spot& from, const Spot& to) const;
  /// Of a cell that holds the spot seen from above: whether the two are on one floor.
  [[nodiscard]] bool isIn(CellId cell, const Spot& spot) const;

  /// The nearest wall or ledge of the floor at these feet, seen from above, if that is within two radii.
  [[nodiscard]] Pinch pinchAt(Vec3 feet) const;
  /// The radius of the widest agent that gets through a cell's passage, up to two radii. It may be a little
  /// understated.
  [[nodiscard]] double roomIn(CellId cell, std::size_t passage) const;
  /// A place close by where an agent of up to two radii can stand.
  [[nodiscard]] std::optional<Spot> withRoomFor(double radius, Spot spot) const;

  /// Other cells over the same ground, which is shared and not copied.
  [[nodiscard]] Surface withCells(std::vector<Cell> cells) const;
  /// The cells of a list that is in order, with the passages between them, and with the borders over `areas`.
  [[nodiscard]] Surface partOf(std::span<const CellId> kept, std::span<const Box2> areas) const;
  /// The cells that are kept, with the passages between them.
  [[nodiscard]] Surface where(const std::function<bool(const Cell&)>& keeps) const;
  /// Drops the cells that are not marked, and the passages to them. Returns the new number of each cell that is kept.
  std::vector<CellId> keepOnly(const std::vector<bool>& kept);

 private:
  /// Made when it is first asked for, by any thread.
  template <class T>
  class Lazy {
   public:
    const T& madeFrom(const auto& source) const {
      std::call_once(once_, [&] { value_.emplace(source); });
      return *value_;  // NOLINT(bugprone-unchecked-optional-access): set just above
    }

   private:
    mutable std::once_flag once_;
    mutable std::optional<T> value_;
  };
  /// What roomIn has found, which only the search for links asks.
  struct Rooms {
    explicit Rooms(std::span<const Cell> cells);
    std::vector<std::uint32_t> firsts;            // of each cell's passages, in `all`
    mutable std::vector<std::atomic<float>> all;  // 0 until it is asked for
  };
  struct Cells {
    explicit Cells(std::vector<Cell> cells);
    std::vector<Cell> all;
    BoxTree tree;
    Lazy<Rooms> rooms;
  };
  struct Boundary {
    explicit Boundary(std::vector<Border> borders) : all(std::move(borders)) {}
    std::vector<Border> all;
    Lazy<BorderIndex> index;
  };

  AgentProfile agent_;
  std::shared_ptr<const Cells> cells_;
  std::shared_ptr<const Boundary> boundary_;
  std::shared_ptr<const Ground> ground_;
};

/// Two heights at one point of the plan that differ by less than this are on the same floor.
constexpr double sameFloorGap(const AgentProfile& agent) { return (agent.step + agent.height) / 2; }

}  // namespace navbake
