// The space over a cell is sliced at the knee and the head of an agent on each near floor. Fine triangles in the body's
// way become the convex hull of their shadows, and those that no body comes near become a box. Since no floor is
// quite even, knee and head are each a range of heights, which gets a hull of its own.
#include "bake/surface/detail/summary.h"

#include <algorithm>
#include <utility>

#include "bake/surface/detail/lumps.h"
#include "bake/surface/detail/patches.h"
#include "bake/surface/tolerances.h"

namespace navbake {
namespace {

struct Slice {
  enum class Kind : std::uint8_t { kFar, kKnee, kBody, kHead };
  Interval heights;
  Kind kind = Kind::kFar;
  std::size_t floor = 0;  // unless it is far from all
};

class Summarizer {
 public:
  explicit Summarizer(ChunkWork& work)
      : work_(work),
        agent_(work.agent),
        tolerance_(detailToleranceOf(agent_)),
        margin_(lumpMarginOf(agent_)),
        patches_(work) {}

  Detail run() && {
    for (std::size_t cell = 0; cell < kCellsInChunk; ++cell) {
      own_ = work_.fragmentsIn(cell);
      if (!own_.empty()) summarizeCell(cell);
      for (const auto& [allowed, box] : work_.farDetail.gapsAt(CellPlace::of(cell))) {
        if (!box.empty()) lumps_.add({convexOf(plan(box)), {box.lo.z, box.hi.z}, allowed});
      }
      lumps_.endCell(cell);
      patches_.endCell(cell);
    }
    return {.patches = patches_.finish(), .lumps = mergeLumps(lumps_, work_)};
  }

 private:
  /// What is gathered for one near floor of the cell in hand.
  struct Storey {
    std::vector<Fragment*> ground;
    std::vector<Vec2> shadow;  // of what is in the body's way
    Convex outline;            // of that
    Interval heights;
    bool hasFine = false;
    bool blocks = false;
  };

  [[nodiscard]] std::span<const Vec3> cornersOf(const Fragment& fragment) const { return work_.cornersOf(fragment); }

  /// The part of a fragment between two heights. It is valid until the next call.
  std::span<const Vec3> partOf(const Fragment& fragment, Interval heights) {
    if (fragment.heights.lo >= heights.lo && fragment.heights.hi <= heights.hi) return cornersOf(fragment);
    part_.clear();
    for (const Vec3 corner : cornersOf(fragment)) part_.push_back(corner);
    if (fragment.heights.lo < heights.lo) clip(part_, [&](Vec3 p) { return p.z - heights.lo; });
    if (fragment.heights.hi > heights.hi) clip(part_, [&](Vec3 p) { return heights.hi - p.z; });
    return {part_.begin(), part_.end()};
  }

  /// Calls visit(number) for each slice that a fragment reaches.
  template <class Visit>
  void forEachSlice(const Fragment& fragment, Visit visit) const {
    auto slice =
        std::ranges::find_if(slices_, [&](const Slice& each) { return each.heights.hi >= fragment.heights.lo; });
    do {
      visit(static_cast<std::size_t>(slice - slices_.begin()));
      ++slice;
    } while (slice != slices_.end() && slice->heights.lo < fragment.heights.hi);
  }

  [[nodiscard]] Interval reachOf(const NearFloor& floor) const { return bodyReachOf(floor, agent_); }

  void slice() {
    slices_.clear();
    double done = -kInfinity;
    for (std::size_t i = 0; i < floors_.size(); ++i) {
      const double limit = i + 1 < floors_.size() ? reachOf(floors_[i + 1]).lo : kInfinity;
      const auto addUpTo = [&](double top, Slice::Kind kind) {
        top = std::min(top, limit);
        if (top > done) slices_.push_back({{std::exchange(done, top), top}, kind, i});
      };
      addUpTo(reachOf(floors_[i]).lo, Slice::Kind::kFar);
      addUpTo(floors_[i].heights.hi + agent_.step + kHeightSlack, Slice::Kind::kKnee);
      addUpTo(floors_[i].heights.lo + agent_.height - 2 * kHeightSlack, Slice::Kind::kBody);
      addUpTo(reachOf(floors_[i]).hi, Slice::Kind::kHead);
    }
    slices_.push_back({{done, kInfinity}});
  }

  /// Whether a steep fragment is the foot of something that rises by more than a step with no ground on the way.
  [[nodiscard]] bool isFootOfFlank(const Fragment& fragment, std::size_t cell) const {
    const Interval climb{fragment.heights.hi - tolerance_ / 4, fragment.heights.lo + agent_.step + tolerance_};
    double reach = fragment.heights.hi;
    const Columns* columns = &work_.survey.columns[work_.number];
    for (int k = 1; columns != nullptr && k < kChunkCells; ++k) {
      const auto isOnTheWay = [&](Interval footing) { return gapBetween(footing, climb) <= 0; };
      if (!climb.empty() && std::ranges::any_of(columns->footings[cell], isOnTheWay)) return false;
      const double before = reach;
      for (const Interval flank : columns->flanks[cell]) {
        if (flank.lo <= reach + tolerance_) reach = std::max(reach, flank.hi);
      }
      if (reach > climb.hi) return true;
      if (k > 2 && reach == before) return false;
      const Lattice& lattice = work_.lattice;
      const Vec2 uphill = normalized(plan(lattice.triangle(fragment.triangle).areaNormal())) * -lattice.cellSize();
      std::tie(columns, cell) = work_.columnAt(lattice.placeOf(work_.chunk, plan(cornersOf(fragment)[0]) + uphill * k));
    }
    return false;
  }

  static void cast(Storey& storey, std::span<const Vec3> corners, bool fine) {
    for (const Vec3 corner : corners) storey.shadow.push_back(plan(corner));
    storey.heights = storey.heights.with(heightsOf(corners));
    storey.hasFine = storey.hasFine || fine;
  }

  /// Gives an upward fragment to the nearest floor that is within a step, as its ground or as the foot of a flank.
  void sortOut(Fragment& fragment, std::size_t cell) {
    const auto gapTo = [&](const NearFloor& floor) { return gapBetween(floor.heights, fragment.heights); };
    const auto nearest = std::ranges::min_element(floors_, {}, gapTo);
    if (nearest == floors_.end() || gapTo(*nearest) > agent_.step + tolerance_) return;
    Storey& storey = storeys_[static_cast<std::size_t>(nearest - floors_.begin())];
    if (!fragment.fine || fragment.slant == Slant::kWalkable || !isFootOfFlank(fragment, cell)) {
      storey.ground.push_back(&fragment);
    } else if (fragment.heights.hi > nearest->heights.lo + tolerance_) {
      cast(storey, cornersOf(fragment), true);
      storey.heights.hi = std::max(storey.heights.hi, nearest->heights.hi + agent_.step + 2 * tolerance_);
    }
  }

  void summarizeCell(std::size_t cell) {
    floors_ = work_.survey.columns[work_.number].near[cell];
    slice();
    if (storeys_.size() < floors_.size()) storeys_.resize(floors_.size());
    for (Storey& storey : std::span(storeys_).first(floors_.size())) {
      storey.ground.clear();
      storey.shadow.clear();
      storey.heights = {kInfinity, -kInfinity};
      storey.hasFine = false;
    }
    for (Fragment* fragment : floors_.empty() ? std::span<Fragment* const>() : own_) {
      if (fragment->slant != Slant::kNoGround) sortOut(*fragment, cell);
      forEachSlice(*fragment, [&](std::size_t i) {
        if (slices_[i].kind != Slice::Kind::kBody) return;
        cast(storeys_[slices_[i].floor], partOf(*fragment, slices_[i].heights), fragment->fine);
      });
    }
    for (std::size_t i = 0; i < floors_.size(); ++i) {
      Storey& storey = storeys_[i];
      storey.outline = hullIn(work_.cellBox, storey.shadow, margin_ / 2);
      storey.blocks = storey.heights.hi > floors_[i].heights.hi + agent_.step + tolerance_ &&
                      storey.heights.lo < floors_[i].heights.lo + agent_.height - tolerance_;
      std::erase_if(storey.ground,
                    [&](const Fragment* each) { return each->fine && absorbs(storey, cornersOf(*each)); });
      patches_.add(cell, floors_[i], storey.ground);
    }
    lumpTheRest();
  }

  /// Whether a fragment is in the shadow of a lump that bars the whole floor under it. If so, the lump grows to hold
  /// it.
  bool absorbs(Storey& storey, std::span<const Vec3> corners) const {
    if (!storey.blocks || !isWithin(corners, storey.outline, margin_ / 2)) return false;
    storey.hasFine = true;
    return true;
  }

  void lumpTheRest() {
    if (heaps_.size() < slices_.size()) heaps_.resize(slices_.size());
    for (const Fragment* fragment : own_) {
      if (!fragment->fine) continue;
      forEachSlice(*fragment, [&](std::size_t i) {
        const Slice& slice = slices_[i];
        // A patch is no thicker than its plane to a head that comes up under it.
        if (slice.kind == Slice::Kind::kBody || (fragment->placed && slice.kind != Slice::Kind::kHead)) return;
        if (slice.kind == Slice::Kind::kFar) {
          const Interval heights = fragment->heights.within(slice.heights);
          for (const Vec3 corner : cornersOf(*fragment)) heaps_[i].bounds.add(atHeight(plan(corner), heights.lo));
          heaps_[i].bounds.hi.z = std::max(heaps_[i].bounds.hi.z, heights.hi);
          return;
        }
        const std::span<const Vec3> part = partOf(*fragment, slice.heights);
        if (absorbs(storeys_[slice.floor], part)) {
          storeys_[slice.floor].heights = storeys_[slice.floor].heights.with(heightsOf(part));
          return;
        }
        for (const Vec3 corner : part) {
          heaps_[i].bounds.add(corner);
          heaps_[i].shadow.push_back(plan(corner));
        }
      });
    }
    addLumps();
  }

  void addLumps() {
    for (std::size_t i = 0; i < floors_.size(); ++i) {
      const Storey& storey = storeys_[i];
      if (!storey.hasFine || storey.outline.empty()) continue;
      const Interval allowed{i > 0 ? reachOf(floors_[i - 1]).hi : -kInfinity,
                             i + 1 < floors_.size() ? reachOf(floors_[i + 1]).lo : kInfinity};
      lumps_.add({storey.outline, storey.heights, storey.blocks ? allowed.with(storey.heights) : storey.heights});
    }
    for (std::size_t i = 0; i < slices_.size(); ++i) {
      const Box3 box = std::exchange(heaps_[i].bounds, {});
      if (box.empty()) continue;
      const Interval heights{box.lo.z, box.hi.z};
      Interval allowed = slices_[i].heights.with(heights);
      if (slices_[i].kind == Slice::Kind::kKnee) allowed.hi = heights.hi + tolerance_ / 2;
      if (slices_[i].kind == Slice::Kind::kHead) allowed.lo = heights.lo - tolerance_ / 2;
      lumps_.add({slices_[i].kind == Slice::Kind::kFar ? convexOf(plan(box))
                                                       : hullIn(work_.cellBox, heaps_[i].shadow, margin_),
                  heights, allowed});
      heaps_[i].shadow.clear();
    }
  }

  /// What is gathered for a slice other than a body's.
  struct Heap {
    Box3 bounds;
    std::vector<Vec2> shadow;
  };

  ChunkWork& work_;
  const AgentProfile& agent_;
  double tolerance_;
  double margin_;
  PatchMaker patches_;
  PerCell<CellLump> lumps_;
  // Of the cell in hand.
  std::span<const NearFloor> floors_;
  std::span<Fragment* const> own_;
  std::vector<Slice> slices_;
  std::vector<Storey> storeys_;
  std::vector<Heap> heaps_;
  Convex3 part_;
};

}  // namespace

Detail summarize(ChunkWork work) { return Summarizer(work).run(); }

}  // namespace navbake
