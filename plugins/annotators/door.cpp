#include "plugins/built_in.h"

#include <map>

#include "bake/links/link_check.h"
#include "bake/pipeline/each_walk.h"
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
  DoorReader(const Context& context, const Graph& graph) : context_(context), graph_(graph) {}

  Candidates run() {
    const auto passings =
        collectOverEdges<Passing>(graph_, [&](NodeId from, std::size_t index, const Edge& edge, auto& found) {
          if (auto passing = passingOf(from, index, edge)) found.push_back(std::move(*passing));
        });
    std::map<std::uint32_t, std::vector<std::vector<Vec3>>> byDoor;
    for (const Passing& passing : passings) {
      for (const std::uint32_t door : passing.doors) {
        if (!zones_.doors()[door].moves.empty()) byDoor[door].push_back(passing.feet);
      }
    }
    for (const auto& [door, list] : byDoor) chooseMoves(door, isWhollyHere(door) ? list : walksThrough(door));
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

  /// Whether the nodes in and next to a door's zone are all in this tile. Otherwise another may have some of its edges.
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

  [[nodiscard]] std::optional<Passing> passingOf(NodeId from, std::size_t index, const Edge& edge) const {
    // A link through a portal has met its doors already.
    if (edge.leavesSector() || edge.vanishes() || !carriesAgent(edge.type) ||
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
    sortUnique(passing.doors);
    return passing.doors.empty() ? std::nullopt : std::optional(std::move(passing));
  }

  /// For each of the four ways in which an agent can head through it, the shortest movement that clears the most edges
  /// and is not toward the agent. An object that says how it moves does so whoever comes.
  void chooseMoves(std::uint32_t index, const std::vector<std::vector<Vec3>>& ways) {
    const Door& door = zones_.doors()[index];
    const std::vector<Vec2> headings = directionsFrom(door.facing, 4);
    std::array<std::ptrdiff_t, 4> most{-1, -1, -1, -1};
    for (const Vec3 move : door.moves) {
      const auto cleared = std::ranges::count_if(
          ways, [&](const std::vector<Vec3>& feet) { return !zones_.touchesDoor(index, move, feet, body_); });
      for (std::size_t k = 0; k < headings.size(); ++k) {
        if (cleared <= most[k] || (!door.obstacle.move && dot(normalized(plan(move)), headings[k]) < -0.5)) continue;
        moves_[index][k] = move;
        most[k] = cleared;
      }
      if (std::ranges::min(most) == std::ssize(ways)) return;
    }
  }

  /// Where an edge that begins outside a door's zone first comes into it.
  static Vec3 entryOf(const Passing& passing, const Door& door) {
    for (std::size_t i = 1; i < passing.feet.size(); ++i) {
      const Interval span = door.zone.span(passing.feet[i - 1], passing.feet[i]);
      if (!span.empty()) return mix(passing.feet[i - 1], passing.feet[i], span.lo);
    }
    return passing.feet.front();
  }

  /// Nothing if the object would have to be pulled.
  [[nodiscard]] std::optional<Vec3> moveFor(std::uint32_t index, const Passing& passing) const {
    const Door& door = zones_.doors()[index];
    const auto& moves = moves_.at(index);
    const bool underWay = std::ranges::binary_search(passing.alreadyIn, index);
    const Vec2 way = plan(underWay ? passing.feet.back() - door.centre() : door.centre() - entryOf(passing, door));
    const std::vector<Vec2> headings = directionsFrom(door.facing, 4);
    // By the side of the object that the agent is at, however long that is.
    const auto beyondSide = [&](Vec2 heading) {
      const auto along = [&](Vec3 point) { return dot(plan(point - door.centre()), heading); };
      return dot(way, heading) - along(std::ranges::max(door.prop.points, {}, along));
    };
    const auto move =
        moves[static_cast<std::size_t>(std::ranges::max_element(headings, {}, beyondSide) - headings.begin())];
    return move || !underWay ? move : *std::ranges::find_if(moves, &std::optional<Vec3>::has_value);
  }

  [[nodiscard]] bool getsPast(std::uint32_t index, const Passing& passing) const {
    const Door& door = zones_.doors()[index];
    if (!(passing.onFoot ? door.passable : door.operable)) return false;
    if (moves_.contains(index)) {
      const auto move = moveFor(index, passing);
      if (!move || zones_.touchesDoor(index, *move, passing.feet, body_)) return false;
    }
    if (!door.oneWay || std::ranges::binary_search(passing.alreadyIn, index)) return true;
    // A one-way door's zone is entered from behind only, and may be left either way.
    return dot(*door.oneWay, plan(entryOf(passing, door) - door.centre())) < 0;
  }

  [[nodiscard]] Action actionOf(const Passing& passing) const {
    const Edge& edge = graph_.nodes[passing.from].edges[passing.index];
    Action action = edge.action ? *edge.action : Action{};
    for (const std::uint32_t door : passing.doors) {
      Obstacle& obstacle = action.obstacles.emplace_back(zones_.doors()[door].obstacle);
      if (moves_.contains(door)) obstacle.move = moveFor(door, passing);
    }
    if (action.object.empty()) action.object = action.obstacles[0].object;
    return action;
  }

  const Context& context_;
  const Zones& zones_ = context_.zones;
  const Graph& graph_;
  Capsule body_ = Body::of(context_.agent).lessGive().at({});
  std::map<std::uint32_t, std::array<std::optional<Vec3>, 4>> moves_;  // by door and heading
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
