// Two corners are joined if the agent can walk straight between them and the line only grazes both, because no shortest
// path uses any other. Each line is sought from one of its ends, by spreading a wedge through the cells, so the work
// grows with what is in view and not with the number of pairs. Further nodes are added where no corner sees all of a
// cell, and further edges only where the graph would otherwise fall apart. With a greatest length, a longer line is
// kept by nodes along it if the way round is more than twice as long.
#include "plugins/built_in.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <tuple>

#include "bake/core/error.h"
#include "bake/core/parallel.h"
#include "bake/pipeline/network.h"
#include "bake/surface/sight.h"
#include "plugins/generators/visibility/corners.h"

namespace navbake {
namespace {

/// With a maximum length, lines of up to this many times that are still found, in case they must be kept in steps.
constexpr double kSightRange = 3;
/// They are, if the way round is more than this many times as long.
constexpr double kLongestDetour = 2;

/// A line is left out if a way by shorter ones is no more than this many times as long. Among scattered obstacles, most
/// long lines have such a way, and their number would grow much faster than the level.
constexpr double kSlightestDetour = 1.0015;

/// From the corner of a detour, lines are sought to at most this many others of that kind.
constexpr std::ptrdiff_t kMostDetours = 24;

/// A corner is looked all round from for this many radii, to find the cells that it watches. Few cells are left over.
constexpr double kWatchRange = 12;
/// Lines between corners are sought from the end where they lead this way. No row of a level lies across it.
constexpr Vec2 kForward{0.83, 0.56};

/// What one node has a straight walk to.
struct View {
  std::vector<NodeId> corners;  // that a shortest path from it can bend round
  std::vector<CellId> wholeCells;
};

std::vector<Corner> allCornersOf(const Context& context) {
  const double tolerance = context.settings.at("merge") * context.agent.radius;
  std::vector<Corner> corners = cornersOf(context.surface, tolerance);
  std::set<std::array<double, 3>> taken;
  const auto isNew = [&](const Corner& corner) {
    const Vec3 at = corner.spot.position * 1000;
    return taken.insert({std::round(at.x), std::round(at.y), std::round(at.z)}).second;
  };
  std::ranges::for_each(corners, isNew);
  for (Corner corner : cornersOfDetours(context.surface, context.zones, tolerance)) {
    corner.isOfDetour = true;
    if (isNew(corner)) corners.push_back(corner);
  }
  return corners;
}

class VisibilityBuilder {
 public:
  explicit VisibilityBuilder(const Context& context)
      : surface_(context.surface),
        longest_(context.settings.at("max-length") > 0 ? context.settings.at("max-length") : kInfinity),
        isExact_(context.settings.at("merge") == 0),
        corners_(allCornersOf(context)),
        cornersIn_(surface_.cells().size()),
        watchers_(surface_.cells().size(), kNoNode),
        network_(surface_) {
    for (const Corner& corner : corners_) cornersIn_[corner.spot.cell].push_back(network_.add(corner.spot));
  }

  Candidates run() {
    // In batches, so that the lists of cells in view are never all held at once.
    constexpr std::size_t kBatch = 1024;
    for (std::size_t first = 0; first < corners_.size(); first += kBatch) {
      const auto views = parallelMap(std::min(kBatch, corners_.size() - first),
                                     [&](std::size_t i) { return viewFrom(static_cast<NodeId>(first + i)); });
      for (std::size_t i = 0; i < views.size(); ++i) take(static_cast<NodeId>(first + i), views[i]);
    }
    findFarWatchers();
    coverTheRest();
    linkLines();
    keepConnections();
    return network_.nodesAndWalks();
  }

 private:
  [[nodiscard]] Vec2 at(NodeId node) const { return plan(network_.spots()[node].position); }

  /// In the directions in which lines are sought from a corner.
  [[nodiscard]] std::vector<Glimpse> glimpsesAhead(const Corner& corner) const {
    const auto [right, left] = corner.grazingWedge();
    if (cross(right, left) <= 0) return glimpsesFrom(corner.spot, kSightRange * longest_, surface_);
    std::vector<Glimpse> glimpses;
    for (const double way : {1.0, -1.0}) {
      if (std::max(dot(right * way, kForward), dot(left * way, kForward)) < 0) continue;
      append(glimpses, glimpsesBetween(corner.spot, right * way, left * way, kSightRange * longest_, surface_));
    }
    return glimpses;
  }

  [[nodiscard]] View viewFrom(NodeId node) const {
    const Spot& eye = network_.spots()[node];
    const bool isCorner = node < corners_.size();
    const double range = std::min(kSightRange * longest_, isCorner ? kWatchRange * surface_.agent().radius : kInfinity);
    const std::vector<Glimpse> around = glimpsesFrom(eye, range, surface_);
    View view{{}, cellsWhollyIn(around, at(node), surface_)};
    for (const Glimpse& glimpse : isCorner ? glimpsesAhead(corners_[node]) : around) {
      for (const NodeId other : cornersIn_[glimpse.cell]) {
        if (other == node || !glimpse.shows(at(other) - at(node))) continue;
        const Vec2 direction = normalized(at(other) - at(node));
        const bool isAhead = std::pair(dot(direction, kForward), other) > std::pair(0.0, node);
        if ((!isCorner || (isAhead && corners_[node].isGrazedBy(direction))) && corners_[other].isGrazedBy(direction) &&
            distance(eye.position, corners_[other].spot.position) <= kSightRange * longest_) {
          view.corners.push_back(other);
        }
      }
    }
    if (isCorner && corners_[node].isOfDetour && !isExact_) dropFarDetours(node, view.corners);
    dropThoseBehindOthers(node, view.corners);
    // The walk is what counts, and it may round differently from the view.
    std::erase_if(view.corners, [&](NodeId other) {
      return !surface_.walksStraight(network_.spots()[std::min(node, other)], network_.spots()[std::max(node, other)]);
    });
    return view;
  }

  /// Nothing hides the corners of a railway's sleepers, or of a field of puddles, from each other.
  void dropFarDetours(NodeId node, std::vector<NodeId>& seen) const {
    const auto detours = std::ranges::partition(seen, [&](NodeId other) { return !corners_[other].isOfDetour; });
    if (std::ssize(detours) <= kMostDetours) return;
    const auto end = detours.begin() + kMostDetours;
    std::ranges::nth_element(detours, end, {},
                             [&](NodeId other) { return std::pair(distance(at(node), at(other)), other); });
    seen.erase(end, seen.end());
  }

  /// Along a row of corners in one line, the links from each to the next serve for all the longer ones.
  void dropThoseBehindOthers(NodeId node, std::vector<NodeId>& seen) const {
    constexpr double kInLine = 0.0002;  // metres off the line
    constexpr double kApart = 0.2;      // metres from either end, so that the two links have a clear direction
    const Vec2 eye = at(node);
    std::ranges::sort(seen, {}, [&](NodeId other) { return std::pair(dot(at(other) - eye, at(other) - eye), other); });
    std::multimap<double, NodeId> kept;  // by bearing
    std::erase_if(seen, [&](NodeId other) {
      const Vec2 direction = normalized(at(other) - eye);
      const auto hides = [&](const auto& entry) {
        const Vec2 nearer = at(entry.second);
        return entry.second == other || (std::abs(cross(direction, nearer - eye)) < kInLine &&
                                         std::min(distance(eye, nearer), distance(nearer, at(other))) > kApart);
      };
      const double bearing = std::atan2(cross(kForward, direction), dot(kForward, direction));
      if (std::any_of(kept.lower_bound(bearing - kInLine / kApart), kept.upper_bound(bearing + kInLine / kApart),
                      hides)) {
        return true;
      }
      kept.emplace(bearing, other);
      return false;
    });
  }

  /// `direct` is the length of the straight way. Without a maximum length, any way round will do.
  bool isJoined(NodeId a, NodeId b, double direct) {
    return network_.hasPathWithin(a, b, longest_ < kInfinity ? kLongestDetour * direct : kInfinity);
  }

  void take(NodeId node, const View& view) {
    for (const NodeId other : view.corners) {
      const double size = distance(network_.spots()[node].position, network_.spots()[other].position);
      lines_.emplace_back(size, node, other);
    }
    for (const CellId cell : view.wholeCells) {
      const Vec2 middle = plan(meanCorner(surface_.cells()[cell].corners));
      NodeId& watcher = watchers_[cell];
      if (watcher == kNoNode || distance(at(node), middle) < distance(at(watcher), middle)) watcher = node;
    }
  }

  /// A corner that sees all of a cell, however far off: one that watches a neighbour, or else the nearest.
  [[nodiscard]] NodeId farWatcherOf(CellId cell) const {
    const Spot middle = surface_.spotIn(cell, plan(meanCorner(surface_.cells()[cell].corners)));
    std::vector<std::pair<double, NodeId>> seen;
    const auto nearestWatcher = [&] {
      std::ranges::sort(seen);
      for (const auto& [away, node] : seen) {
        if (away <= kSightRange * longest_ && seesWholeCell(corners_[node].spot, cell, surface_)) return node;
      }
      return kNoNode;
    };
    for (const Passage& passage : surface_.cells()[cell].passages) {
      const NodeId node = watchers_[passage.to];
      if (node != kNoNode) seen.emplace_back(distance(at(node), plan(middle.position)), node);
    }
    if (const NodeId node = nearestWatcher(); node != kNoNode) return node;
    seen.clear();
    for (const Glimpse& glimpse : glimpsesFrom(middle, kSightRange * longest_, surface_)) {
      for (const NodeId node : cornersIn_[glimpse.cell]) {
        const Vec2 way = at(node) - plan(middle.position);
        if (glimpse.shows(way)) seen.emplace_back(length(way), node);
      }
    }
    return nearestWatcher();
  }

  /// In waves, outward from the cells that are watched.
  void findFarWatchers() {
    std::vector<bool> tried(watchers_.size());
    std::vector<CellId> wave = numbersBelow(watchers_.size());
    while (!wave.empty()) {
      std::vector<CellId> next;
      for (const CellId cell : wave) {
        for (const Passage& passage : surface_.cells()[cell].passages) {
          if (watchers_[cell] == kNoNode || watchers_[passage.to] != kNoNode || tried[passage.to]) continue;
          tried[passage.to] = true;
          next.push_back(passage.to);
        }
      }
      wave = std::move(next);
      const auto found = parallelMap(wave.size(), [&](std::size_t i) { return farWatcherOf(wave[i]); });
      for (std::size_t i = 0; i < wave.size(); ++i) watchers_[wave[i]] = found[i];
    }
  }

  /// Adds nodes, in the largest cells first, until some node sees the whole of each cell.
  void coverTheRest() {
    std::vector<std::pair<double, CellId>> cells;
    for (CellId cell = 0; cell < watchers_.size(); ++cell) {
      if (watchers_[cell] == kNoNode) cells.emplace_back(-signedArea(surface_.cells()[cell].corners), cell);
    }
    std::ranges::sort(cells);
    for (const auto& [area, cell] : cells) {
      if (watchers_[cell] != kNoNode) continue;
      const NodeId node = network_.add(surface_.spotIn(cell, plan(centroid(surface_.cells()[cell].corners))));
      take(node, viewFrom(node));
    }
  }

  void linkLines() {
    std::ranges::sort(lines_);
    for (const auto& [size, a, b] : lines_) {
      if (size > longest_) {
        if (!isJoined(a, b, size)) network_.linkInSteps(a, b, longest_);
      } else if (isExact_ || !network_.hasPathWithin(a, b, kSlightestDetour * distance(at(a), at(b)))) {
        network_.link(a, b);
      }
    }
  }

  /// Lines that graze two corners need not join all nodes, and a maximum length cuts some. So the nodes that watch
  /// two neighbouring cells are joined, nearest first, if no other way joins them.
  void keepConnections() {
    std::vector<std::tuple<double, CellId, CellId, const Passage*>> gates;
    for (CellId cell = 0; cell < watchers_.size(); ++cell) {
      for (const Passage& passage : surface_.cells()[cell].passages) {
        if (passage.to < cell || watchers_[cell] == watchers_[passage.to]) continue;
        const Vec2 middle = mix(passage.right, passage.left, 0.5);
        gates.emplace_back(distance(at(watchers_[cell]), middle) + distance(middle, at(watchers_[passage.to])), cell,
                           passage.to, &passage);
      }
    }
    std::ranges::sort(gates);
    for (const auto& [size, from, to, passage] : gates) {
      if (isJoined(watchers_[from], watchers_[to], size)) continue;
      network_.linkThrough(watchers_[from], surface_.spotIn(from, mix(passage->right, passage->left, 0.5)),
                           watchers_[to], longest_);
    }
    for (NodeId node = 0; node < corners_.size(); ++node) {
      const NodeId watcher = watchers_[corners_[node].spot.cell];
      if (!isJoined(node, watcher, distance(at(node), at(watcher)))) network_.linkInSteps(node, watcher, longest_);
    }
  }

  const Surface& surface_;
  double longest_;
  bool isExact_;                 // no corners are merged, so no line is left out either
  std::vector<Corner> corners_;  // the first nodes
  std::vector<std::vector<NodeId>> cornersIn_;
  std::vector<NodeId> watchers_;                           // for each cell, the nearest node that sees all of it
  std::vector<std::tuple<double, NodeId, NodeId>> lines_;  // each with its length
  Network network_;
};

class VisibilityGenerator : public Generator {
 public:
  [[nodiscard]] PluginInfo info() const override {
    return {"visibility",
            "Nodes at the corners that shortest paths bend round, joined by straight walks",
            {{"merge", 0.5, 0, 10, "How far out neighbouring corners may move to become one, in agent radii"},
             {"max-length", 0, 0, 1e6, "Longest edge, in metres: 0.5 or more, or 0 for no limit"}}};
  }

  [[nodiscard]] bool wantsDoorsShut() const override { return true; }
  [[nodiscard]] Routing routing() const override { return Routing::kByCorners; }

  [[nodiscard]] Candidates generate(const Context& context) const override {
    if (const double longest = context.settings.at("max-length"); longest > 0 && longest < 0.5) {
      throw InputError("visibility.max-length: must be 0.5 or more, or 0 for no limit");
    }
    return VisibilityBuilder(context).run();
  }
};

}  // namespace

std::unique_ptr<const Generator> makeVisibilityGenerator() { return std::make_unique<VisibilityGenerator>(); }

}  // namespace navbake
