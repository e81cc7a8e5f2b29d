// Parts that carry on from each other are one ladder or rope, whatever their names. Each landing is served from
// whichever side is free: either face of a ladder, and at a rope or held off the wall beside it. Where there is room, a
// second pair of edges stands further off, for actors of up to twice the radius.
#include "plugins/built_in.h"

#include "bake/core/parallel.h"
#include "bake/links/ballistics.h"
#include "bake/links/link_check.h"
#include "bake/links/vaulting.h"
#include "bake/surface/walk.h"
#include "plugins/annotators/climb/zip_line.h"

namespace navbake {
namespace {

/// Each landing is joined to this many above it. Further ones are reached by way of those.
constexpr std::size_t kLandingsSkipped = 4;

/// The middle of a ladder or a rope at each height. It may lean.
struct Axis {
  Vec3 bottom;
  Vec3 top;

  [[nodiscard]] Vec2 at(double height) const {
    return mix(plan(bottom), plan(top), std::clamp((height - bottom.z) / std::max(top.z - bottom.z, 1e-6), 0.0, 1.0));
  }
};

/// The corners of a prop's triangles, cut to between two shares of its height.
std::vector<Vec3> sliceOf(const Prop& prop, double lowShare, double highShare) {
  std::vector<Vec3> points;
  for (std::size_t i = 0; i + 2 < prop.points.size(); i += 3) {
    Convex3 part{prop.points[i], prop.points[i + 1], prop.points[i + 2]};
    if (clip(part, [&](Vec3 p) { return p.z - mix(prop.bounds.lo.z, prop.bounds.hi.z, lowShare); }) &&
        clip(part, [&](Vec3 p) { return mix(prop.bounds.lo.z, prop.bounds.hi.z, highShare) - p.z; })) {
      points.insert(points.end(), part.begin(), part.end());
    }
  }
  return points;
}

Vec2 medianOf(std::vector<Vec2> points) {
  const auto middle = points.begin() + std::ssize(points) / 2;
  std::ranges::nth_element(points, middle, {}, &Vec2::x);
  const double x = middle->x;
  std::ranges::nth_element(points, middle, {}, &Vec2::y);
  return {x, middle->y};
}

/// A line through the middles of its slices, by medians, so that handrails that bend over the top or a rope that runs
/// back to its anchor do not tilt it.
Axis axisOf(const Prop& prop) {
  constexpr int kSlices = 12;
  std::vector<Vec3> middles;  // with the share of the height as z
  for (int k = 0; k < kSlices; ++k) {
    const Box3 box = boxAround(sliceOf(prop, 1.0 * k / kSlices, (k + 1.0) / kSlices));
    if (!box.empty()) middles.push_back(atHeight(plan(mix(box.lo, box.hi, 0.5)), (k + 0.5) / kSlices));
  }
  std::vector<Vec2> leans{{}};
  for (std::size_t i = 0; i < middles.size(); ++i) {
    for (std::size_t k = 0; k < i; ++k) {
      leans.push_back(plan(middles[i] - middles[k]) * (1 / (middles[i].z - middles[k].z)));
    }
  }
  const Vec2 lean = medianOf(leans);
  auto feet = listOf(middles, [&](Vec3 middle) { return plan(middle) - lean * middle.z; });
  const Vec2 foot = medianOf(feet);
  return {atHeight(foot, prop.bounds.lo.z), atHeight(foot + lean, prop.bounds.hi.z)};
}

/// A place where the agent gets on or off.
struct Landing {
  Spot spot;
  std::vector<Vec3> route;  // from the spot to the line that the feet climb along
};

bool isOneLanding(const Spot& a, const Spot& b, double reach, const Surface& surface) {
  return std::abs(a.position.z - b.position.z) < surface.agent().height && walkBetween(a, b, surface, 3 * reach);
}

/// A climb with the feet at one offset from the axis, for actors of up to `radius`.
class Climb {
 public:
  Climb(const Axis& axis, Vec2 offset, double radius, double reach, EdgeType type, const Arena& arena)
      : axis_(axis), offset_(offset), radius_(radius), type_(type), arena_(arena), agent_(arena.agent) {
    findLandings(reach);
    for (std::size_t low = 0; low < landings_.size(); ++low) {
      for (std::size_t high = low + 1; high < landings_.size() && high <= low + kLandingsSkipped; ++high) {
        join(landings_[low], landings_[high]);
      }
    }
  }

  /// Upward ones only.
  [[nodiscard]] const std::vector<Link>& links() const { return links_; }
  /// From its highest landing to its top, if it has any.
  [[nodiscard]] std::vector<Vec3> wayToTop() const {
    if (landings_.empty()) return {};
    std::vector<Vec3> route = landings_.back().route;
    route.push_back(lineAt(axis_.top.z));
    return route;
  }

 private:
  [[nodiscard]] Vec3 lineAt(double height) const { return atHeight(axis_.at(height) + offset_, height); }
  /// The feet go a step past the top, as the hands pull the body up.
  [[nodiscard]] double highest() const { return axis_.top.z + agent_.step; }

  void findLandings(double reach) {
    const double lowest = axis_.bottom.z - agent_.height;
    std::vector<std::pair<double, Spot>> near;
    const Box2 area = boxAround(plan(lineAt(lowest)), plan(lineAt(highest()))).grown(reach);
    arena_.surface.cellTree().forEach(column(area, lowest - agent_.step, highest() + agent_.step), [&](CellId id) {
      const Cell& cell = arena_.surface.cells()[id];
      const Vec2 line = plan(lineAt(fanHeight(cell.corners, nearestInConvex(cell.corners, plan(axis_.bottom)))));
      const Spot spot = arena_.surface.spotIn(id, nearestWithin(cell, line, 0.004));
      const double gap = distance(line, plan(spot.position));
      if (gap <= reach && spot.position.z >= lowest && spot.position.z <= highest() &&
          arena_.zones.of(cell).takesLinks()) {
        near.emplace_back(gap, spot);
      }
    });
    std::ranges::sort(near, {}, [](const auto& entry) { return std::pair(entry.first, entry.second.cell); });
    for (const auto& entry : near) {
      const auto roomy = radius_ > agent_.radius ? arena_.surface.withRoomFor(radius_, entry.second) : entry.second;
      if (!roomy) continue;
      const Spot& spot = *roomy;
      const auto isBeside = [&](const Landing& known) { return isOneLanding(known.spot, spot, reach, arena_.surface); };
      if (std::ranges::none_of(landings_, isBeside)) addLanding(spot);
    }
    std::ranges::stable_sort(landings_, {}, [](const Landing& landing) { return landing.route.back().z; });
  }

  /// The way on may lead over a parapet or a sill.
  void addLanding(const Spot& spot) {
    const Vec3 feet = spot.position;
    if (distance(lineAt(feet.z), feet) < agent_.radius / 4) {
      landings_.push_back({spot, {feet}});
      return;
    }
    const double most = std::min(highest(), feet.z + std::max(agent_.step, agent_.vaultHeight));
    const auto height = clearingHeight(plan(feet), plan(lineAt(feet.z)), feet.z, most, arena_);
    if (height) landings_.push_back({spot, routeOver(feet, *height, lineAt(*height))});
  }

  void join(const Landing& low, const Landing& high) {
    if (std::abs(high.spot.position.z - low.spot.position.z) <= agent_.step) return;
    Link link{type_, low.route, {}};
    // Where the line bends, at the ends of one that leans.
    for (const double height : {axis_.bottom.z, axis_.top.z}) {
      const bool between = height > low.route.back().z + agent_.step && height < high.route.back().z - agent_.step;
      if (between && distance(plan(axis_.bottom), plan(axis_.top)) > 0.01) link.route.push_back(lineAt(height));
    }
    link.route.insert(link.route.end(), high.route.rbegin(), high.route.rend());
    if (radius_ > agent_.radius && !fitsAlong(link, arena_, radius_)) return;
    if (Hop hop; !test(link, arena_, hop)) links_.push_back(std::move(link));
  }

  Axis axis_;
  Vec2 offset_;
  double radius_;
  EdgeType type_;
  const Arena& arena_;
  const AgentProfile& agent_;
  std::vector<Landing> landings_;
  std::vector<Link> links_;
};

/// Where the feet may be, from the axis: on either face of a ladder, and at a rope or held off a wall beside it.
std::vector<Vec2> offsetsFor(const Prop& prop, const Axis& axis, double radius, const Collision& collision) {
  std::vector<Vec3> points = sliceOf(prop, 0.15, 0.6);
  if (points.empty()) points = prop.points;
  const auto section = listOf(points, [&](Vec3 point) { return plan(point) - axis.at(point.z); });
  const Vec2 facing = thinnestDirection(section);
  std::vector<Vec2> offsets;
  if (prop.object->tag == Tag::kRope) {
    offsets.emplace_back();
    for (const Vec2 direction : directionsFrom(facing, 8)) offsets.push_back(direction * (1.15 * radius));
    return offsets;
  }
  for (const double standOff : {1.05, 1.6}) {
    for (const Vec2 side : {facing, -facing}) {
      const double face = dot(std::ranges::max(section, {}, [&](Vec2 p) { return dot(p, side); }), side);
      const Vec2 offset = side * (face + standOff * radius);
      // A ladder is not climbed through the wall that it hangs on, though it may be sunk into that a little.
      const auto isInReach = [&](double share) {
        const Vec3 hands = mix(axis.bottom, axis.top, share) + atHeight(offset, 0);
        return !collision.castRay(hands, atHeight(-side, 0), standOff * radius - 0.02);
      };
      if (std::ranges::any_of(std::array{0.25, 0.5, 0.75}, isInReach)) offsets.push_back(offset);
    }
  }
  return offsets;
}

/// The climb with the most links, and those links of the others that serve a landing which it does not.
std::vector<Link> joinChoices(std::vector<std::vector<Link>> choices, double reach, const Surface& surface) {
  std::ranges::stable_sort(choices, std::greater(), &std::vector<Link>::size);
  std::vector<Link> links;
  std::vector<Spot> served;
  for (std::vector<Link>& choice : choices) {
    const std::vector<Spot> earlier = served;
    for (Link& link : choice) {
      bool isNew = false;
      for (const Vec3 end : {link.route.front(), link.route.back()}) {
        const Spot spot = surface.locate(end).value_or(Spot{});
        if (std::ranges::any_of(earlier,
                                [&](const Spot& known) { return isOneLanding(known, spot, reach, surface); })) {
          continue;
        }
        served.push_back(spot);
        isNew = true;
      }
      if (isNew) links.push_back(std::move(link));
    }
  }
  return links;
}

/// Up one ladder, over the top of a wall that is too thin to stand on, and down another.
std::optional<Link> linkOver(std::vector<Vec3> up, std::vector<Vec3> down, const Arena& arena) {
  const AgentProfile& agent = arena.agent;
  if (up.empty() || down.empty() || distance(up.back(), down.back()) > longestVault(agent)) return std::nullopt;
  const double lowest = std::max({up[up.size() - 2].z, down[down.size() - 2].z, up.back().z - agent.height});
  const auto top = clearingHeight(plan(up.back()), plan(down.back()), lowest,
                                  std::min(up.back().z, down.back().z) + agent.step, arena);
  if (!top || *top < lowest + agent.step) return std::nullopt;
  up.back().z = down.back().z = *top;
  up.insert(up.end(), down.rbegin(), down.rend());
  const Link link{EdgeType::kLadder, std::move(up), {}};
  return tryLink(link, arena) ? std::optional(link) : std::nullopt;
}

class ClimbFinder : public LinkFinder {
 public:
  explicit ClimbFinder(Tag tag) : tag_(tag) {}

  [[nodiscard]] PluginInfo info() const override {
    return {std::string(nameOf(tag_)),
            tag_ == Tag::kLadder ? "Climbs between the landings of each ladder"
                                 : "Climbs and rappels between the landings of each rope",
            {{"reach", 0.6, 0, 10, "Widest gap that the agent steps across to get on or off, in metres"}}};
  }

  [[nodiscard]] LinkPlan findLinks(const Context& context, const std::vector<Brink>& /*brinks*/) const override {
    if (!(tag_ == Tag::kLadder ? context.agent.usesLadders : context.agent.usesRopes)) return {};
    const std::vector<Prop> props = propsOf(context.sector, tag_);
    if (props.empty()) return {};
    const std::vector<Prop> waters = propsOf(context.sector, Tag::kWater);
    auto parts = parallelMap(props.size(), [&](std::size_t i) { return planFor(props[i], waters, context); });
    if (tag_ == Tag::kLadder) joinOverWalls(props, parts, context);
    LinkPlan plan;
    for (LinkPlan& part : parts) plan.add(std::move(part));
    return plan;
  }

 private:
  /// Of the ladders with a loose end. The two faces of a thin wall may have been taken for one ladder.
  static void joinOverWalls(std::span<const Prop> props, std::span<LinkPlan> plans, const Context& context) {
    const Arena arena = context.arena();
    const double radius = context.agent.radius;
    std::vector<std::pair<std::size_t, std::vector<Vec3>>> ways;
    for (std::size_t i = 0; i < props.size(); ++i) {
      if (plans[i].warnings.empty()) continue;
      const Axis axis = axisOf(props[i]);
      for (const Vec2 offset : offsetsFor(props[i], axis, radius, arena.collision)) {
        auto way =
            Climb(axis, offset, radius, 2 * radius + context.settings.at("reach"), EdgeType::kLadder, arena).wayToTop();
        if (!way.empty()) ways.emplace_back(i, std::move(way));
      }
    }
    const BoxTree tops = BoxTree::of(ways, [](const auto& way) { return Box3{way.second.back(), way.second.back()}; });
    std::vector<bool> joined(props.size());
    for (const auto& [first, up] : ways) {
      for (const std::uint32_t other : tops.touching(Box3{up.back(), up.back()}.grown(longestVault(context.agent)))) {
        const auto& [second, down] = ways[other];
        auto link = joined[first] || joined[second] ? std::nullopt : linkOver(up, down, arena);
        if (!link) continue;
        for (const std::size_t own : {first, second}) {
          link->action = {
              .kind = "climb", .object = props[own].name(), .properties = ownProperties(props[own].object->properties)};
          plans[own].required.push_back(*link);
          plans[own].warnings.clear();
          joined[own] = true;
          std::ranges::reverse(link->route);
        }
      }
    }
  }

  [[nodiscard]] LinkPlan planFor(const Prop& prop, const std::vector<Prop>& waters, const Context& context) const {
    const Arena arena = context.arena();
    if (const auto zip = tag_ == Tag::kRope ? zipLineOf(prop, arena) : std::nullopt) return {.required = {*zip}};
    const Axis axis = axisOf(prop);
    const EdgeType type = tag_ == Tag::kLadder ? EdgeType::kLadder : EdgeType::kRope;
    const auto linksFor = [&](double radius) {
      const double reach = 2 * radius + context.settings.at("reach");
      auto choices = listOf(offsetsFor(prop, axis, radius, arena.collision),
                            [&](Vec2 offset) { return Climb(axis, offset, radius, reach, type, arena).links(); });
      return joinChoices(std::move(choices), reach, context.surface);
    };
    std::vector<Link> best = linksFor(context.agent.radius);
    // The agent climbs close to it. Wider actors get a second way, as roomy as can be.
    std::vector<Link> roomy;
    for (const double radii : {1.99, 1.76, 1.51, 1.26, 1.13}) {
      if (roomy.size() >= best.size()) break;
      if (auto links = linksFor(radii * context.agent.radius); links.size() > roomy.size()) roomy = std::move(links);
    }
    if (roomy.size() <= best.size()) append(best, std::move(roomy));
    LinkPlan plan;
    Box3 served;
    for (Link& link : best) {
      for (const Vec3 point : link.route) served.add(point);
      if (context.zones.bansLink(link.route)) continue;
      link.action = {.kind = "climb", .object = prop.name(), .properties = ownProperties(prop.object->properties)};
      plan.required.push_back(link);
      std::ranges::reverse(link.route);
      if (tag_ == Tag::kRope) link.action.kind = "rappel";
      plan.required.push_back(std::move(link));
    }
    // One that leads out of the water is for swimmers.
    const bool dips = std::ranges::any_of(waters, [&](const Prop& water) {
      return prop.bounds.touches(column(navbake::plan(water.bounds), water.bounds.hi.z, water.bounds.hi.z));
    });
    // One that goes through a portal has its other end in the next sector.
    const bool leaves = std::ranges::any_of(context.sector.portals, [&](const Portal& portal) {
      return boxAround(portal.corners).grown(portal.depth).touches(prop.bounds);
    });
    if (const auto fault = dips || leaves ? std::nullopt : looseEndOf(axis, served, context.agent)) {
      plan.warnings.push_back(describe(prop, context.frame) + " has a loose end: " + describe(context.agent) + " " +
                              *fault);
    }
    return plan;
  }

  [[nodiscard]] std::optional<std::string> looseEndOf(const Axis& axis, const Box3& served,
                                                      const AgentProfile& agent) const {
    if (served.empty()) return "cannot get on it at one floor and off at another, so it has no link";
    if (served.lo.z > axis.bottom.z + agent.height) return "has nowhere to stand at its foot";
    // A rope is often tied well above its last landing.
    if (tag_ == Tag::kLadder && served.hi.z < axis.top.z - agent.height) return "has nowhere to stand at its top";
    return std::nullopt;
  }

  Tag tag_;
};

}  // namespace

std::unique_ptr<const Annotator> makeLadderFinder() { return std::make_unique<ClimbFinder>(Tag::kLadder); }
std::unique_ptr<const Annotator> makeRopeFinder() { return std::make_unique<ClimbFinder>(Tag::kRope); }

}  // namespace navbake
