#include "plugins/annotators/climb.h"

#include "bake/core/parallel.h"
#include "bake/links/link_check.h"
#include "bake/links/vaulting.h"
#include "bake/surface/walk.h"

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

Axis axisOf(const Prop& prop) {
  const auto middleNear = [&](double height) {
    Box2 box;
    for (const Vec3 point : prop.points) {
      if (std::abs(point.z - height) <= 0.1 * prop.bounds.size().z) box.add(plan(point));
    }
    return atHeight(mix(box.lo, box.hi, 0.5), height);
  };
  return {middleNear(prop.bounds.lo.z), middleNear(prop.bounds.hi.z)};
}

/// A place where the agent gets on or off.
struct Landing {
  Spot spot;
  std::vector<Vec3> route;  // from the spot to the line that the feet climb along
};

/// A climb with the feet at one offset from the axis.
class Climb {
 public:
  Climb(const Axis& axis, Vec2 offset, double reach, EdgeType type, const Arena& arena)
      : axis_(axis), offset_(offset), type_(type), arena_(arena), agent_(arena.agent) {
    findLandings(reach);
    for (std::size_t low = 0; low < landings_.size(); ++low) {
      for (std::size_t high = low + 1; high < landings_.size() && high <= low + kLandingsSkipped; ++high) {
        join(landings_[low], landings_[high]);
      }
    }
  }

  /// Upward ones only.
  [[nodiscard]] const std::vector<Link>& links() const { return links_; }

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
          arena_.zones.of(cell).doors.empty()) {
        near.emplace_back(gap, spot);
      }
    });
    std::ranges::sort(near, {}, [](const auto& entry) { return std::pair(entry.first, entry.second.cell); });
    for (const auto& entry : near) {
      const Spot& spot = entry.second;
      const auto isBeside = [&](const Landing& known) {
        return std::abs(known.spot.position.z - spot.position.z) < agent_.height &&
               walkBetween(known.spot, spot, arena_.surface, 3 * reach);
      };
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
    if (Hop hop; !test(link, arena_, hop)) links_.push_back(std::move(link));
  }

  Axis axis_;
  Vec2 offset_;
  EdgeType type_;
  const Arena& arena_;
  const AgentProfile& agent_;
  std::vector<Landing> landings_;
  std::vector<Link> links_;
};

/// Where the feet may be, from the axis: on either face of a ladder, and at a rope or held off a wall beside it.
std::vector<Vec2> offsetsFor(const Prop& prop, const Axis& axis, double radius) {
  std::vector<Vec2> section;
  section.reserve(prop.points.size());
  for (const Vec3 point : prop.points) section.push_back(plan(point) - axis.at(point.z));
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
      offsets.push_back(side * (face + standOff * radius));
    }
  }
  return offsets;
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
    LinkPlan plan;
    for (LinkPlan& part : parallelMap(props.size(), [&](std::size_t i) { return planFor(props[i], context); })) {
      append(plan.required, std::move(part.required));
      append(plan.warnings, std::move(part.warnings));
    }
    return plan;
  }

 private:
  [[nodiscard]] LinkPlan planFor(const Prop& prop, const Context& context) const {
    const Arena arena = context.arena();
    const Axis axis = axisOf(prop);
    const EdgeType type = tag_ == Tag::kLadder ? EdgeType::kLadder : EdgeType::kRope;
    std::vector<Link> best;
    for (const Vec2 offset : offsetsFor(prop, axis, context.agent.radius)) {
      const Climb climb(axis, offset, 2 * context.agent.radius + context.settings.at("reach"), type, arena);
      if (climb.links().size() > best.size()) best = climb.links();
    }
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
    if (const auto fault = looseEndOf(axis, served, context.agent)) {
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
