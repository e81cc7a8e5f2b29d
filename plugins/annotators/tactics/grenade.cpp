// Throwers are nodes, thinned to the spacing. Targets are those nodes, and points of a lattice where nodes are few. A
// thrower tries its 96 nearest hidden targets, and skips one that an earlier throw's blast reaches. It takes the
// quickest clear lob of 16 arcs, or failing that one rebound from an upright face, which keeps all of the speed along
// that face.
#include "bake/core/parallel.h"
#include "bake/links/ballistics.h"
#include "bake/links/throwing.h"
#include "bake/pipeline/anchors.h"
#include "plugins/annotators/tactics/scatter.h"
#include "plugins/annotators/tactics/tactics.h"

namespace navbake {
namespace {

/// Each thrower tries this many of its nearest hidden targets, and this many flight times for each.
constexpr std::size_t kMostTargetsTried = 96;
constexpr int kFlightTimes = 16;
/// A rebound is this far from touching, in metres, so that the sweeps to and from it are clear.
constexpr double kReboundGap = 0.015;

/// An upright face that a grenade may rebound from. `point` is on the plane that the grenade's centre then touches.
struct Backboard {
  Vec3 point;
  Vec3 normal;
};

/// Doors count, since they may be shut.
bool stopsGrenades(const Object& object) {
  return object.blocks() || object.tag == Tag::kDoor || object.tag == Tag::kMovable;
}

struct Toss {
  Spot target;
  std::vector<Vec3> vias;
  Action action;
};

class GrenadeFinder {
 public:
  GrenadeFinder(const Context& context, const Graph& graph) : context_(context), graph_(graph) {
    placeEnds(context.settings.at("spacing"));
    tree_ = BoxTree::of(targets_, [](const Spot& spot) { return Box3{spot.position, spot.position}; });
  }

  [[nodiscard]] Candidates run() const {
    auto tosses =
        parallelMap(throwers_.size(), [&](std::size_t i) { return tossesFrom(graph_.nodes[throwers_[i]].position); });
    Candidates result;
    const Surface shut = context_.surface.where([&](const Cell& cell) { return context_.zones.of(cell).takesLinks(); });
    Anchors anchors(graph_, shut, result);
    for (std::size_t i = 0; i < throwers_.size(); ++i) {
      for (Toss& toss : tosses[i]) {
        const auto cell = shut.cellAt(toss.target.position);
        if (!cell) continue;
        const NodeId target = anchors.nodeAt({toss.target.position, *cell});
        result.edges.push_back({throwers_[i],
                                {.to = target,
                                 .type = EdgeType::kGrenade,
                                 .vias = std::move(toss.vias),
                                 .action = std::move(toss.action)}});
      }
    }
    return result;
  }

 private:
  /// Nodes both throw and are thrown at. Where they are few, points of a lattice are thrown at too.
  void placeEnds(double spacing) {
    Scatter taken(0.7 * spacing);
    const auto take = [&](const Spot& spot) {
      if (!context_.zones.of(context_.surface.cells()[spot.cell]).takesLinks() ||
          taken.anyNear(spot.position,
                        [&](std::size_t other) { return context_.surface.walksStraight(spot, targets_[other]); })) {
        return false;
      }
      taken.add(spot.position, targets_.size());
      targets_.push_back(spot);
      return true;
    };
    for (NodeId id = 0; id < graph_.nodes.size(); ++id) {
      const auto cell = graph_.nodes[id].inAir ? std::nullopt : context_.surface.cellAt(graph_.nodes[id].position);
      if (cell && take({graph_.nodes[id].position, *cell})) throwers_.push_back(id);
    }
    const BoxTree throwers =
        BoxTree::of(targets_, [&](const Spot& spot) { return Box3{spot.position, spot.position}.grown(range_); });
    for (CellId id = 0; id < context_.surface.cells().size(); ++id) {
      const std::vector<Vec3>& corners = context_.surface.cells()[id].corners;
      // A vast polygon is only within range near its nodes.
      Box2 near;
      throwers.forEach(boxAround(corners), [&](std::uint32_t i) { near.add(plan(targets_[i].position)); });
      const Box2 box = plan(boxAround(corners)).within(near.grown(range_));
      if (box.empty()) continue;
      for (auto x = std::llround(std::ceil(box.lo.x / spacing)); static_cast<double>(x) * spacing <= box.hi.x; ++x) {
        for (auto y = std::llround(std::ceil(box.lo.y / spacing)); static_cast<double>(y) * spacing <= box.hi.y; ++y) {
          const Vec2 point = Vec2{static_cast<double>(x), static_cast<double>(y)} * spacing;
          if (encloses(corners, point)) take(context_.surface.spotIn(id, point));
        }
      }
    }
  }

  [[nodiscard]] std::vector<Toss> tossesFrom(Vec3 feet) const {
    const Vec3 hand = raised(feet, agent_.eyeHeight());
    std::vector<std::pair<double, std::uint32_t>> near;
    tree_.forEach(Box3{feet, feet}.grown(range_), [&](std::uint32_t i) {
      const double apart = distance(feet, targets_[i].position);
      if (apart > blast_ + 0.001 && apart <= range_) near.emplace_back(apart, i);
    });
    std::ranges::sort(near);
    const std::vector<Backboard> boards = backboardsOf(hand);
    std::vector<Toss> tosses;
    std::size_t tried = 0;
    for (const auto& [apart, index] : near) {
      const Spot& target = targets_[index];
      const auto covers = [&](const Toss& toss) {
        return distance(toss.target.position, target.position) < blast_ &&
               context_.surface.walksStraight(toss.target, target);
      };
      if (std::ranges::any_of(tosses, covers) ||
          !context_.collision.hides(hand, raised(target.position, agent_.crouchedEyeHeight()))) {
        continue;
      }
      auto toss = tossAt(feet, target, nullptr);
      for (auto board = boards.begin(); !toss && board != boards.end(); ++board) toss = tossAt(feet, target, &*board);
      if (toss) tosses.push_back(std::move(*toss));
      if (++tried == kMostTargetsTried || static_cast<double>(tosses.size()) >= context_.settings.at("most")) break;
    }
    return tosses;
  }

  [[nodiscard]] std::vector<Backboard> backboardsOf(Vec3 hand) const {
    std::vector<Backboard> boards;
    for (int k = 0; k < 24 && context_.settings.at("rebound") > 0; ++k) {
      const Vec3 way{std::cos(radians(15 * k)), std::sin(radians(15 * k)), 0};
      const auto hit = context_.collision.castRay(hand, way, range_);
      if (!hit || std::abs(hit->normal.z) > 1e-3) continue;
      const Vec3 normal = normalized(atHeight(plan(hit->normal), 0)) * (dot(hit->normal, way) < 0 ? 1 : -1);
      const Backboard board{hand + way * hit->distance + normal * (radius_ + kReboundGap), normal};
      const auto isSame = [&](const Backboard& other) {
        return dot(other.normal, normal) > 0.9999 && std::abs(dot(other.point - board.point, normal)) < 0.01;
      };
      if (std::ranges::none_of(boards, isSame)) boards.push_back(board);
    }
    return boards;
  }

  /// The quickest throw that is clear. A rebound keeps all speed along the wall and a share of that across it, so the
  /// throw is aimed at the target's image behind the wall, set back by that share.
  [[nodiscard]] std::optional<Toss> tossAt(Vec3 feet, const Spot& target, const Backboard* board) const {
    const Vec3 hand = raised(feet, agent_.eyeHeight());
    const double rebound = context_.settings.at("rebound");
    Vec3 aim = raised(target.position, radius_ + kThrowClearance);
    double share = 1;  // of the flight that comes before the rebound
    if (board != nullptr) {
      const double before = dot(hand - board->point, board->normal);
      const double after = dot(aim - board->point, board->normal);
      if (std::min(before, after) < radius_) return std::nullopt;
      aim = aim - board->normal * (after * (1 + 1 / rebound));
      share = before / (before + after / rebound);
    }
    // The flight times at which the launch is exactly as fast as the agent throws.
    const Vec3 shift = aim - hand;
    const double gravity = agent_.gravity;
    const double spare = speed_ * speed_ - gravity * shift.z;
    const double squared = spare * spare - gravity * gravity * dot(shift, shift);
    if (squared <= 0 || spare <= 0) return std::nullopt;
    const double quickest = std::sqrt(2 * (spare - std::sqrt(squared))) / gravity;
    const double slowest = std::sqrt(2 * (spare + std::sqrt(squared))) / gravity;
    for (int k = 0; k < kFlightTimes; ++k) {
      // Closer together among the flat throws, which are those that pass windows.
      const double time = mix(quickest, slowest, std::pow((k + 0.5) / kFlightTimes, 2));
      const Vec3 velocity = shift * (1 / time) - fallOf(agent_) * (time / 2);
      if (velocity.z >= gravity * time) continue;  // it would land while rising
      Toss toss{
          target, {hand}, {.kind = board == nullptr ? "lob" : "bounce", .launch = Launch{velocity, time * share}}};
      if (board != nullptr) {
        const Vec3 touch = toss.vias.emplace_back(pointInFlight(hand, velocity, fallOf(agent_), time * share));
        const auto wall = context_.collision.castRay(touch, -board->normal, radius_ + 1.1 * kReboundGap);
        if (!wall || std::abs(dot(wall->normal, board->normal)) < 0.9999) continue;
        const Vec3 arriving = velocity + fallOf(agent_) * (time * share);
        toss.action.bounce = {arriving - board->normal * ((1 + rebound) * dot(arriving, board->normal)),
                              time * (1 - share)};
      }
      const auto route = board == nullptr ? std::vector{feet, hand, target.position}
                                          : std::vector{feet, hand, toss.vias.back(), target.position};
      if (!checkThrow(route, toss.action, radius_, agent_, barriers_)) return toss;
    }
    return std::nullopt;
  }

  const Context& context_;
  const Graph& graph_;
  const AgentProfile& agent_ = context_.agent;
  Collision barriers_{context_.sector, stopsGrenades};
  double speed_ = context_.settings.at("speed");
  double radius_ = context_.settings.at("radius");
  double blast_ = context_.settings.at("blast");
  double range_ = context_.settings.at("range");
  std::vector<NodeId> throwers_;
  std::vector<Spot> targets_;  // the throwers' own places come first
  BoxTree tree_;
};

class GrenadeAnnotator : public TacticalAnnotator {
 public:
  [[nodiscard]] PluginInfo info() const override {
    return {"grenade",
            "Finds throws at ground that cannot be shot directly, for an agent that throws grenades",
            {{"speed", 14, 1, 200, "Fastest throw, in metres a second"},
             {"range", 20, 1, 200, "Furthest target, in metres"},
             {"radius", 0.05, 0.005, 1, "Radius of a grenade, in metres"},
             {"blast", 4, 0, 100, "Radius of its blast, which the thrower keeps out of, in metres"},
             {"rebound", 0.5, 0, 1, "Share of its speed toward a wall that it keeps; 0 for no bounces"},
             {"spacing", 2, 0.5, 100, "Distance between throwers, and between targets, in metres"},
             {"most", 6, 1, 64, "Most throws from one node", Setting::Kind::kWhole}}};
  }

  [[nodiscard]] double reach(const Context& context) const override {
    return context.agent.throwsGrenades ? kInfinity : 0;
  }

  [[nodiscard]] Candidates annotate(const Context& context, const Graph& graph) const override {
    return context.agent.throwsGrenades ? GrenadeFinder(context, graph).run() : Candidates{};
  }
};

}  // namespace

std::unique_ptr<const Annotator> makeGrenadeAnnotator() { return std::make_unique<GrenadeAnnotator>(); }

}  // namespace navbake
