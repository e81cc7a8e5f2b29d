#include "plugins/annotators/door.h"

#include <map>

#include "bake/core/parallel.h"
#include "bake/links/link_check.h"
#include "bake/surface/body.h"

namespace navbake {
namespace {

/// An edge with doors in its way.
struct Passing {
  NodeId from = 0;
  std::size_t index = 0;
  bool onFoot = false;
  std::vector<Vec3> feet;
  std::vector<std::uint32_t> doors;
  std::vector<std::uint32_t> alreadyIn;  // those in whose zone it starts
};

class DoorReader {
 public:
  DoorReader(const Context& context, const Graph& graph)
      : context_(context), zones_(context.zones), graph_(graph), body_(Body::of(context.agent).lessGive().at({})) {}

  Candidates run() {
    const auto passings =
        parallelCollect<Passing>(graph_.nodes.size(), [&](std::size_t i, std::vector<Passing>& found) {
          for (std::size_t index = 0; index < graph_.nodes[i].edges.size(); ++index) {
            if (auto passing = passingOf(static_cast<NodeId>(i), index)) found.push_back(std::move(*passing));
          }
        });
    std::map<std::uint32_t, std::vector<std::vector<Vec3>>> byDoor;
    for (const Passing& passing : passings) {
      for (const std::uint32_t door : passing.doors) byDoor[door].push_back(passing.feet);
    }
    for (const auto& [door, list] : byDoor) chooseMove(door, isWhollyHere(door) ? list : walksThrough(door));
    Candidates result;
    for (const Passing& passing : passings) {
      EdgeNote& note = result.edgeNotes.emplace_back(EdgeNote{.from = passing.from, .index = passing.index});
      note.removed = !std::ranges::all_of(passing.doors, [&](std::uint32_t door) { return getsPast(door, passing); });
      note.action = actionOf(passing);
      if (passing.onFoot) result.labels.push_back({passing.from, passing.index, EdgeType::kDoor});
    }
    return result;
  }

 private:
  [[nodiscard]] std::vector<Vec3> feetOn(std::span<const Vec3> route) const {
    std::vector<Vec3> feet;
    for (const GroundSpan& span : context_.surface.ground().under(route, context_.agent.step)) {
      feet.insert(feet.end(), {span.from, span.to});
    }
    return feet;
  }

  /// Otherwise another tile has some of its edges.
  [[nodiscard]] bool isWhollyHere(std::uint32_t door) const {
    const Box2 zone = plan(zones_.doors()[door].zone.bounds()).grown(context_.agent.radius);
    return context_.core.contains(zone.lo) && context_.core.contains(zone.hi);
  }

  /// From the middle of each cell of a door's zone to each of its neighbours'. Every tile finds the same ones.
  [[nodiscard]] std::vector<std::vector<Vec3>> walksThrough(std::uint32_t door) const {
    const Surface& surface = context_.surface;
    const auto middleOf = [&](CellId id) {
      return surface.spotIn(id, plan(centroid(surface.cells()[id].corners))).position;
    };
    std::vector<std::vector<Vec3>> walks;
    surface.cellTree().forEach(column(plan(zones_.doors()[door].zone.bounds())), [&](CellId id) {
      if (!std::ranges::binary_search(zones_.of(surface.cells()[id]).doors, door)) return;
      for (const auto& [beyond, right, left] : surface.cells()[id].passages) {
        walks.push_back(
            feetOn(std::array{middleOf(id), surface.spotIn(id, mix(right, left, 0.5)).position, middleOf(beyond)}));
      }
    });
    return walks;
  }

  [[nodiscard]] std::optional<Passing> passingOf(NodeId from, std::size_t index) const {
    const Edge& edge = graph_.nodes[from].edges[index];
    const bool vanishes = edge.type == EdgeType::kTeleport && (!edge.action || edge.action->kind != kLiftKind);
    // A link through a portal has met its doors already.
    if (edge.leavesSector() || vanishes || edge.type == EdgeType::kGrenade ||
        (edge.action && !edge.action->obstacles.empty())) {
      return std::nullopt;
    }
    Passing passing{from, index, isOnFoot(edge.type), travelled(graph_, graph_.nodes[from], edge), {}, {}};
    if (!zones_.isNear(passing.feet)) return std::nullopt;
    if (passing.onFoot) {
      const std::vector<Vec3> route = std::exchange(passing.feet, feetOn(passing.feet));
      // A polygon in a door's zone is partly in the door, wherever its node is.
      passing.doors = passing.alreadyIn = zones_.doorsAt(route.front(), context_.surface);
      append(passing.doors, zones_.doorsAt(route.back(), context_.surface));
    }
    append(passing.doors, zones_.doorsTouched(passing.feet, passing.onFoot ? body_ : wholeCapsuleOf(context_.agent)));
    std::ranges::sort(passing.doors);
    passing.doors.erase(std::ranges::unique(passing.doors).begin(), passing.doors.end());
    return passing.doors.empty() ? std::nullopt : std::optional(std::move(passing));
  }

  /// One movement serves all of an object's edges: the shortest that clears the most.
  void chooseMove(std::uint32_t door, const std::vector<std::vector<Vec3>>& ways) {
    std::ptrdiff_t most = -1;
    for (const Vec3 move : zones_.doors()[door].moves) {
      const auto cleared = std::ranges::count_if(
          ways, [&](const std::vector<Vec3>& feet) { return !zones_.touchesDoor(door, move, feet, body_); });
      if (cleared > most) moves_[door] = move;
      most = std::max(most, cleared);
      if (most == std::ssize(ways)) return;
    }
  }

  [[nodiscard]] bool getsPast(std::uint32_t index, const Passing& passing) const {
    const Door& door = zones_.doors()[index];
    if (!(passing.onFoot ? door.passable : door.operable)) return false;
    if (moves_.contains(index) && zones_.touchesDoor(index, moves_.at(index), passing.feet, body_)) return false;
    if (!door.oneWay || std::ranges::binary_search(passing.alreadyIn, index)) return true;
    // A one-way door's zone is entered from behind only, and may be left either way.
    Vec3 entry = passing.feet.front();
    for (std::size_t i = passing.feet.size() - 1; i > 0; --i) {
      const Interval span = door.zone.span(passing.feet[i - 1], passing.feet[i]);
      if (!span.empty()) entry = mix(passing.feet[i - 1], passing.feet[i], span.lo);
    }
    return dot(*door.oneWay, plan(entry - door.centre())) < 0;
  }

  [[nodiscard]] Action actionOf(const Passing& passing) const {
    const Edge& edge = graph_.nodes[passing.from].edges[passing.index];
    Action action = edge.action ? *edge.action : Action{};
    for (const std::uint32_t door : passing.doors) {
      Obstacle& obstacle = action.obstacles.emplace_back(zones_.doors()[door].obstacle);
      if (moves_.contains(door)) obstacle.move = moves_.at(door);
    }
    if (action.object.empty()) action.object = action.obstacles[0].object;
    return action;
  }

  const Context& context_;
  const Zones& zones_;
  const Graph& graph_;
  Capsule body_;
  std::map<std::uint32_t, Vec3> moves_;
};

class DoorAnnotator : public Annotator {
 public:
  [[nodiscard]] PluginInfo info() const override {
    return {"door", "Names the doors and movable objects that each edge passes", {}};
  }

  [[nodiscard]] bool runsLast() const override { return true; }

  [[nodiscard]] double reach(const Context& context) const override {
    double widest = 0;
    for (const Door& door : context.zones.doors()) {
      if (door.moves.size() > 1) widest = std::max(widest, length(plan(door.zone.bounds()).size()));
    }
    return std::ceil(widest);
  }

  [[nodiscard]] Candidates annotate(const Context& context, const Graph& graph) const override {
    return context.zones.doors().empty() ? Candidates{} : DoorReader(context, graph).run();
  }
};

}  // namespace

std::unique_ptr<const Annotator> makeDoorAnnotator() { return std::make_unique<DoorAnnotator>(); }

}  // namespace navbake
