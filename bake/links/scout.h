#pragma once

#include <utility>

#include "bake/links/link_check.h"
#include "bake/links/reach.h"

namespace navbake {

/// A link is worth having only if the way without it is longer than `ratio` times its length, and `saving` metres more.
struct Thinning {
  double ratio = 1.5;
  double saving = 5;
  double leastMargin = 0;      ///< in metres
  bool recordsMisses = false;  ///< keeps the links that fail, with their faults; it changes no graph

  [[nodiscard]] double detourAllowed(double length) const { return ratio * length + saving; }
};

/// A link that has passed the physical test.
struct TestedLink {
  Link link;
  Hop hop;
};

/// The width of the widest actor that has room somewhere in a cell.
Width widestIn(CellId cell, const Surface& surface);

/// Runs checkLink, and refuses an end in a doorway and a door that the agent cannot open on its way.
std::optional<Fault> test(const Link& link, const Arena& arena, Hop& hop, Blame blame = Blame::kExact,
                          ArcMemory* memory = nullptr);

/// Runs that test on a link that no designer has asked for, so a ban stops it too. Gives its hop if it passes.
std::optional<Hop> tryLink(const Link& link, const Arena& arena);

/// What a search for links asks, and hands its finds to. It knows the links that were kept earlier and its own.
class Scout {
 public:
  /// It weighs links against the ways within `area`. Cells that have one number in `patches` are joined on foot.
  Scout(const Arena& arena, const HopTable& known, const Thinning& thinning, const Box2& area,
        const CellTable& patches);

  /// Called by the pipeline before each origin, with the type of link that is sought and the search's reach.
  void startAt(const Spot& origin, std::optional<EdgeType> type, double reach);

  /// Whether a link to a cell would only be a shortcut: it is in the origin's patch, or a link of this type and of full
  /// width already leads from that patch to its own.
  [[nodiscard]] bool hasWayTo(CellId cell) const;
  /// A first look, which costs less than a ray. If it says no, so would wants.
  bool mayWant(const Spot& target);
  /// Whether a link from the origin to `target` would be worth having. Ask before any costly work.
  bool wants(const Spot& target) { return wants(target, distance(origin_.position, target.position)); }
  /// For a link that does not go straight there.
  bool wants(const Spot& target, double length);

  /// Whether a link between just these two places would be, since each may have less room than its cell.
  bool wantsBetween(Vec3 from, Vec3 to);

  /// Tests a link that starts at or near the origin, and takes it if it passes.
  bool offer(Link link);

  std::vector<TestedLink> takeFinds() { return std::exchange(finds_, {}); }
  /// The first link that failed on the way to each place, if misses are recorded.
  std::vector<std::pair<Link, Fault>> takeMisses() { return std::exchange(misses_, {}); }

 private:
  /// The widths that would make a link between two places worth having. There are none if `least` is more than `most`.
  struct Need {
    Vec3 from;
    Vec3 to;
    Width least = 0;
    Width most = 0;  // that its ends have room for
  };

  Width widthIn(CellId cell);
  Width widthAt(Vec3 feet);
  const Need& needOf(Vec3 from, Vec3 to, bool leaps);
  const Arena& arena_;
  const Thinning& thinning_;
  const HopTable& known_;
  const CellTable& patches_;
  Reach reach_;
  CellTable widths_;  // as far as they have been asked for
  Spot origin_;
  std::uint32_t patch_ = CellTable::kNone;  // the origin's
  CellTable linkedFrom_;                    // by patch, another that a link of this type leads from
  std::size_t hopsSeen_ = 0;                // for that
  std::optional<EdgeType> type_;
  Width widthAtOrigin_ = 0;

  std::optional<Need> need_;  // of the last offer, since several arcs are tried between the same places
  std::vector<std::pair<Vec3, Width>> places_;  // that links from this origin have ended at, the latest last
  ArcMemory memory_;
  std::vector<TestedLink> finds_;
  std::vector<std::pair<Link, Fault>> misses_;
};

}  // namespace navbake
