// Fine ground becomes flat patches. Each says how rough it is, and the exact stages allow for that on the safe side.
#pragma once

#include "bake/surface/detail/detail.h"
#include "bake/surface/detail/fragments.h"

namespace navbake {

class PatchMaker {
 public:
  explicit PatchMaker(ChunkWork& work);

  /// Takes the upward fragments of one floor that nothing covers, and leaves the list in another order.
  void add(std::size_t cell, const NearFloor& floor, std::vector<Fragment*>& ground);
  void endCell(std::size_t cell) { slabs_.endCell(cell); }

  /// Merges what all cells have added.
  [[nodiscard]] std::vector<Patch> finish() const;

  /// Ground of one object at one height in one cell.
  struct Slab : Patch {
    double allowed = 0;  ///< the most that its triangles may be from the plane of a larger patch
  };

 private:
  /// A plane, and how far over it some fragments are.
  struct Fit {
    HeightPlane plane;
    Interval range{kInfinity, -kInfinity};
    Interval heights{kInfinity, -kInfinity};
    double area = 0;
  };

  /// A few cells round one, within the reach of a step.
  struct Window {
    Vec2 centre;
    double width = 0;
    std::array<Vec2, 9> offsets;
    std::array<std::span<const Interval>, 9> spans;
    Vec2 gradient;  ///< of the ground across it
  };

  void dropBuried(std::vector<Fragment*>& ground, const NearFloor& floor);
  [[nodiscard]] Fit fitOf(std::span<Fragment* const> fragments, bool mayBeSteep = false) const;
  [[nodiscard]] Interval rangeOver(const HeightPlane& plane, std::span<Fragment* const> fragments) const;
  [[nodiscard]] Window windowRound(std::size_t cell, const Fit& fit) const;
  [[nodiscard]] double spreadIn(const Window& window, const Fit& fit) const;
  [[nodiscard]] bool hasGroundBelow(const Fragment& steep) const;
  [[nodiscard]] bool isSpanned(std::size_t cell, const Fit& fit) const;
  /// With `fills`, the ground of one object is given the whole cell.
  void addSlab(std::span<Fragment*> fragments, const Fit& fit, bool calm, bool fills = false);
  void addLevels(std::span<Fragment*> walkable);

  ChunkWork& work_;
  double tolerance_;
  double roughest_;
  double area_;         // of a cell
  double steppedOver_;  // as much of that as a foot spans
  PerCell<Slab> slabs_;
  std::vector<Vec2> points_;
};

}  // namespace navbake
