#include "bake/tools/verify/tactics_replay.h"

#include "bake/core/text.h"

namespace navbake {

TacticsReplay::TacticsReplay(const SolidSector& solid, const Replay& replay, const Graph& graph)
    : solid_(solid),
      replay_(replay),
      graph_(graph),
      agent_(graph.agent),
      nodeTree_(BoxTree::of(graph.nodes, [](const Node& node) { return Box3{node.position, node.position}; })) {}

double TacticsReplay::setting(const char* key, double otherwise) const {
  return parseNumber(propertyOf(graph_.settings, key).value_or("")).value_or(otherwise);
}

bool TacticsReplay::isSurely(bool hidden, Vec3 from, Vec3 to) const {
  constexpr double kNudge = 0.005;
  return std::ranges::all_of(std::array{Vec3{}, Vec3{kNudge, 0, 0}, Vec3{-kNudge, 0, 0}, Vec3{0, kNudge, 0},
                                        Vec3{0, -kNudge, 0}, Vec3{0, 0, kNudge}, Vec3{0, 0, -kNudge}},
                             [&](Vec3 nudge) {
                               if (!hidden && solid_.isMovableBetween(from + nudge, to + nudge)) return false;
                               return solid_.opaqueBetween(from + nudge, to + nudge).has_value() == hidden;
                             });
}

std::optional<Mishap> TacticsReplay::checkCover(const Cover& cover) const {
  if (auto mishap = replay_.stand(cover.position, 0.06)) return mishap;
  const double eye = cover.height == CoverHeight::kFull ? agent_.eyeHeight() : agent_.crouchedEyeHeight();
  const auto is = [&](bool hidden, Vec3 feet, double height, double degrees, double reach) {
    const Vec2 way = turned(plan(cover.facing), radians(degrees));
    return isSurely(hidden, raised(feet, height), raised(feet, height) + atHeight(way * (agent_.radius + reach), 0));
  };
  for (const double degrees : {0.0, cover.left, -cover.right}) {
    if (is(false, cover.position, eye, degrees, 2)) {
      return Mishap{"nothing shields it from " + formatNumber(degrees, 0).append(" degrees to its left"),
                    cover.position};
    }
  }
  if (cover.looksOver && is(true, cover.position, agent_.eyeHeight(), 0, 2)) {
    return Mishap{"it cannot be looked over", cover.position};
  }
  for (const std::optional<Vec3>& look : {cover.lookLeft, cover.lookRight}) {
    if (!look) continue;
    if (auto mishap = replay_.roam(cover.position, *look)) return mishap;
    if (is(true, *look, eye, 0, 2)) return Mishap{"it cannot be looked round", *look};
  }
  return std::nullopt;
}

std::optional<Mishap> TacticsReplay::checkSight(NodeId id) const {
  const Node& node = graph_.nodes[id];
  if (!node.exposure) return std::nullopt;
  const double range = setting("sight.range", 0);
  const auto eyeOf = [&](NodeId other) { return raised(graph_.nodes[other].position, agent_.eyeHeight()); };
  for (const auto [first, count] : node.sees) {
    for (NodeId other = first; other < first + count; ++other) {
      if (isSurely(true, eyeOf(id), eyeOf(other))) {
        return Mishap{"it does not see node " + std::to_string(other), node.position};
      }
    }
  }
  NodeId missed = kNoNode;
  nodeTree_.forEach(Box3{node.position, node.position}.grown(range), [&](NodeId other) {
    const auto run = std::ranges::upper_bound(node.sees, other, {}, &NodeRun::first);
    const bool listed = run != node.sees.begin() && other < (run - 1)->first + (run - 1)->count;
    if (other > id && !listed && distance(eyeOf(id), eyeOf(other)) < range - 0.01 &&
        isSurely(false, eyeOf(id), eyeOf(other))) {
      missed = std::min(missed, other);
    }
  });
  return missed == kNoNode
             ? std::nullopt
             : std::optional(Mishap{"it sees node " + std::to_string(missed) + " and does not say so", node.position});
}

/// Moves `point` to the end of the arc.
std::optional<Mishap> TacticsReplay::fly(Vec3& point, const Launch& launch) const {
  const double radius = setting("grenade.radius", 0.05) - 0.002;
  const Vec3 from = point;
  const double steps = std::ceil((length(launch.velocity) + agent_.gravity * launch.time) * launch.time / 0.04);
  if (steps > 1e6) return Mishap{"it flies too far", from};
  for (int k = 1; k <= static_cast<int>(steps); ++k) {
    const double time = launch.time * k / steps;
    const Vec3 before =
        std::exchange(point, from + launch.velocity * time + Vec3{0, 0, -agent_.gravity * time * time / 2});
    const Object* touched = solid_.touchedBy({before, point, radius});
    if (touched == nullptr) touched = solid_.doorTouchedBy({before, point, radius});
    if (touched != nullptr) return Mishap{"the grenade hits " + describe(*touched), point};
  }
  return std::nullopt;
}

std::optional<Mishap> TacticsReplay::checkThrow(const Edge& edge, std::span<const Vec3> route) const {
  const Action action = edge.action ? *edge.action : Action{};
  if (!action.launch || route.size() < (action.bounce ? 4 : 2)) return Mishap{"it has no launch", route.front()};
  if (distance(route.front(), route.back()) < setting("grenade.blast", 0)) {
    return Mishap{"the thrower is within the blast", route.front()};
  }
  if (length(action.launch->velocity) > setting("grenade.speed", kInfinity) + 0.01) {
    return Mishap{"the throw is too fast", route.front()};
  }
  Vec3 point = route[route.size() - (action.bounce ? 3 : 2)];
  if (distance(point, route.front()) > agent_.height) return Mishap{"the hand is out of reach", point};
  if (auto mishap = fly(point, *action.launch)) return mishap;
  if (action.bounce) {
    const Vec3 arriving = action.launch->velocity + Vec3{0, 0, -agent_.gravity * action.launch->time};
    const Vec3 into = normalized(arriving - action.bounce->velocity);
    const auto wall = solid_.cast(point, into, setting("grenade.radius", 0.05) + 0.03);
    const double kept = -dot(action.bounce->velocity, into) / dot(arriving, into);
    if (!wall || std::abs(dot(wall->normal, into)) < 0.99 || std::abs(kept - setting("grenade.rebound", kept)) > 0.02) {
      return Mishap{"nothing there turns the grenade that way", point};
    }
    if (auto mishap = fly(point, *action.bounce)) return mishap;
  }
  const double miss = distance(point, route.back()) - setting("grenade.radius", 0.05);
  return miss < 0.1 ? std::nullopt
                    : std::optional(Mishap{"the grenade misses its target by " + formatNumber(miss, 2) + " m", point});
}

}  // namespace navbake
