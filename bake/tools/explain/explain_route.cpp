#include <numbers>

#include "bake/core/parallel.h"
#include "bake/core/text.h"
#include "bake/tools/explain/explain_tactics.h"
#include "bake/tools/explain/frontier.h"
#include "bake/tools/explain/trials.h"
#include "bake/tools/verify/solids.h"

namespace navbake {
namespace {

std::string inMetres(double value) { return formatNumber(value, 2) + " m"; }

/// Puts into words what stops a route, given the changes that overcome it.
class Narrator {
 public:
  Narrator(const Inquiry& inquiry, const Frontier& frontier)
      : agent_(inquiry.settings.agent),
        frame_(inquiry.scene.frame),
        frontier_(frontier),
        solids_(inquiry.scene, agent_) {}

  [[nodiscard]] Reason tell(const Cure& cure) const {
    std::vector<Vec3> crossing = frontier_.crossingOf(cure.route);
    if (crossing.empty()) crossing = {cure.route.front()};
    const SolidSector& solid = solidIn(frontier_.sectorNear(crossing.front()));
    const Vec3 middle = crossing[crossing.size() / 2];
    const double rise = crossing.back().z - crossing.front().z;
    const double gap = gapAlong(crossing, solid);
    Reason reason{"setting",
                  cure.change.starts_with("--")
                      ? "the way needs what the setting " + inQuotes(cure.setting) + " turns on"
                      : "a table of the config closes the way",
                  middle};
    if (cure.setting == "radius" && gap <= 2 * agent_.radius) {
      reason = narrowestOf(crossing, cure.value, solid);
    } else if (cure.setting == "height" || cure.setting == "crouch") {
      reason = lowestOf(crossing, solid);
    } else if (cure.setting == "slope") {
      reason = {"steep", "the ground slopes at about " + formatNumber(cure.value, 0) + " degrees", middle};
    } else if (cure.setting == "max-drop") {
      reason = {"drop",
                "the drop is " + inMetres(-rise) + " deep, and the agent falls at most " + inMetres(agent_.maxDrop),
                crossing[0]};
    } else if (cure.setting == "run-speed" && gap > 0) {
      // The flight from the lip to where the agent can stand grows in step with its speed.
      const double excess = (gap + agent_.radius) * (1 - agent_.runSpeed / cure.value);
      reason = {"gap",
                "the gap is " + inMetres(gap) + " wide, about " + formatNumber(std::max(excess, 0.1), 1) +
                    " m more than the agent jumps",
                middle};
    } else if (cure.value > 0 && gap > 2 * agent_.radius &&
               !solid.between(raised(crossing.front(), agent_.height / 2),
                              raised(crossing.back(), agent_.height / 2))) {
      reason = {"gap", "the gap is " + inMetres(gap) + " wide", middle};
    } else if (cure.value > 0) {
      reason = highestOf(crossing, solid);
    }
    reason.change = cure.change;
    return finished(reason);
  }

  /// The objects that stand between the two sides, the smallest first, since a wall is meant to be there.
  [[nodiscard]] std::vector<Reason> blockers(const std::vector<Span>& spans) const {
    std::map<std::string, std::pair<double, Reason>> found;
    for (const Span& span : spans) {
      const SolidSector& solid = solidIn(span.sector);
      for (const double share : {0.05, 0.5, 0.95}) {
        const double height = mix(agent_.step, agent_.height, share);
        const auto hit = solid.between(raised(span.from, height), raised(span.to, height));
        if (!hit || found.contains(labelOf(*hit->object))) continue;
        const std::string& label = labelOf(*hit->object);
        const Box3 bounds = boundsOf(solid.sector, [&](const Object& object) { return labelOf(object) == label; });
        found[label] = {length(bounds.size()), finished({"blocked", describe(*hit->object) + " is in the way",
                                                         raised(hit->point, -height), label})};
      }
    }
    std::vector<std::pair<double, Reason>> ranked;
    ranked.reserve(found.size());
    for (auto& entry : found) ranked.push_back(std::move(entry.second));
    std::ranges::stable_sort(ranked, {}, [](const auto& entry) { return entry.first; });
    std::vector<Reason> reasons;
    reasons.reserve(ranked.size());
    for (auto& entry : ranked) reasons.push_back(std::move(entry.second));
    return reasons;
  }

  [[nodiscard]] Reason tellOf(const Span& span) const {
    if (const Object* door = solidIn(span.sector)
                                 .doorTouchedBy({raised(span.from, agent_.height / 2),
                                                 raised(span.to, agent_.height / 2), 1.1 * agent_.radius})) {
      return finished({"door", describe(*door) + " is not passed in this direction", span.from, labelOf(*door)});
    }
    const double rise = span.to.z - span.from.z;
    return finished(
        {"apart",
         "the ground that is reached comes nearest to the rest: " + inMetres(distance(plan(span.from), plan(span.to))) +
             " across and " + inMetres(std::abs(rise)) + (rise < 0 ? " down" : " up"),
         span.from});
  }

 private:
  [[nodiscard]] const SolidSector& solidIn(const std::string& sector) const {
    return solids_[solids_.numberOf(sector).value_or(0)];
  }

  [[nodiscard]] Reason finished(Reason reason) const {
    reason.at = frame_.toFile(reason.at.value_or(Vec3{}));
    reason.text = "At " + formatPoint(*reason.at, 2) + " " + reason.text + ".";
    return reason;
  }

  /// How much of a crossing, seen from above, has no ground near the height of either end.
  [[nodiscard]] double gapAlong(const std::vector<Vec3>& crossing, const SolidSector& solid) const {
    const double floor = std::min(crossing.front().z, crossing.back().z) - agent_.step;
    double gap = 0;
    for (std::size_t i = 1; i < crossing.size(); ++i) {
      const auto ground = solid.cast(raised(crossing[i], agent_.step), {0, 0, -1});
      if (!ground || ground->point.z < floor) gap += distance(plan(crossing[i - 1]), plan(crossing[i]));
    }
    return gap;
  }

  [[nodiscard]] Reason narrowestOf(const std::vector<Vec3>& crossing, double radius, const SolidSector& solid) const {
    Reason reason{"narrow", "", crossing[crossing.size() / 2]};
    double width = 2.2 * agent_.radius;
    std::string sides;
    for (const Vec3 point : crossing) {
      for (unsigned k = 0; k < 3 * 36; ++k) {
        const Vec3 eye = raised(point, mix(agent_.step, agent_.height, std::array{0.05, 0.5, 0.9}.at(k % 3U)));
        const Vec3 way{std::cos(k * std::numbers::pi / 108), std::sin(k * std::numbers::pi / 108), 0};
        const auto one = solid.cast(eye, way, width);
        const auto other = one ? solid.cast(eye, -way, width - one->distance) : std::nullopt;
        // A corner is narrow too, but the route does not go through it.
        if (!one || !other || one->distance + other->distance < 2 * radius - 0.005) continue;
        width = one->distance + other->distance;
        reason.at = atHeight(plan(mix(one->point, other->point, 0.5)), point.z);
        reason.object = labelOf(*one->object);
        sides = one->object == other->object
                    ? " through " + describe(*one->object)
                    : " between " + describe(*one->object).append(" and ").append(describe(*other->object));
      }
    }
    reason.text = "the tightest way" + sides + " is " +
                  (sides.empty() ? "about " + inMetres(2 * radius) : inMetres(width)) + " wide, and the agent needs " +
                  inMetres(2 * agent_.radius);
    return reason;
  }

  [[nodiscard]] Reason lowestOf(const std::vector<Vec3>& crossing, const SolidSector& solid) const {
    Reason reason{"headroom", "the way is too low", crossing[crossing.size() / 2]};
    double least = agent_.height;
    for (const Vec3 point : crossing) {
      const auto ground = solid.cast(raised(point, agent_.step), {0, 0, -1}, 3 * agent_.step);
      const auto ceiling = ground ? solid.cast(raised(ground->point, 0.001), {0, 0, 1}, least - 0.002) : std::nullopt;
      if (!ground || !ceiling) continue;
      least = ceiling->distance + 0.001;
      reason = {"headroom",
                "there is " + inMetres(least)
                                  .append(" of headroom under ")
                                  .append(describe(*ceiling->object))
                                  .append(", and the agent needs ")
                                  .append(inMetres(agent_.height)),
                ground->point, labelOf(*ceiling->object)};
    }
    return reason;
  }

  [[nodiscard]] Reason highestOf(const std::vector<Vec3>& crossing, const SolidSector& solid) const {
    std::optional<Contact> top;
    for (const Vec3 point : crossing) {
      const auto ground = solid.cast(raised(point, agent_.height * 0.6), {0, 0, -1});
      if (ground && (!top || ground->point.z > top->point.z + 0.001)) top = ground;
    }
    const auto foot = solid.cast(raised(crossing.front(), agent_.step), {0, 0, -1});
    if (!top || !foot) return {"rise", "the way is too high", crossing.front()};
    return {"rise",
            describe(*top->object) + " rises " + inMetres(top->point.z - foot->point.z) + " from the ground before it",
            top->point, labelOf(*top->object)};
  }

  const AgentProfile& agent_;
  const Frame& frame_;
  const Frontier& frontier_;
  Solids solids_;
};

Explanation tellOfRoute(const Path& path, const std::string& ends, const Frame& frame) {
  Explanation result{true, "There is a route" + ends + ", " + inMetres(path.length / frame.unitsPerMetre) + " long."};
  for (const auto& [edge, first, last] : path.steps) {
    const std::string object = edge->action ? edge->action->object : "";
    std::string text = "At " + formatPoint(path.points[first], 2);
    text.append(" it takes a ").append(nameOf(edge->type)).append(" edge");
    if (!object.empty()) text.append(", by ") += inQuotes(object);
    result.reasons.push_back({std::string(nameOf(edge->type)), text + ".", path.points[first], object});
  }
  return result;
}

std::vector<Reason> reasonsBetween(const Inquiry& open, const NavGraph& graph, const Location& from,
                                   const Location& to) {
  const Frontier frontier(graph, graph.closestNode(from).value_or(0), graph.closestNode(to).value_or(0));
  const Narrator narrator(open, frontier);
  const Trials trials(open, {from.position, from.sector}, {to.position, to.sector});
  const std::vector<Span> spans = frontier.spans();
  std::vector<Reason> reasons;
  if (!spans.empty() && narrator.tellOf(spans[0]).cause == "door") reasons.push_back(narrator.tellOf(spans[0]));
  for (const Cure& cure : trials.cures()) reasons.push_back(narrator.tell(cure));
  std::vector<Reason> blockers = narrator.blockers(spans);
  constexpr std::size_t kMostTried = 6;
  for (Reason& blocker : std::span(blockers).first(std::min(kMostTried, blockers.size()))) {
    if (blocker.object.empty() || !trials.opensWithout(blocker.object)) continue;
    blocker.change = "removing " + inQuotes(blocker.object);
    // Beside a tight spot or a low beam, that its wall could be removed is an afterthought.
    const bool isSealed = std::ranges::none_of(reasons, [](const Reason& reason) {
      return reason.cause != "rise" && reason.cause != "gap" && reason.cause != "drop";
    });
    reasons.insert(isSealed ? reasons.begin() : reasons.end(), blocker);
    break;
  }
  if (reasons.empty() && !spans.empty()) reasons.push_back(narrator.tellOf(spans[0]));
  if (!reasons.empty() && reasons[0].cause == "apart" && !blockers.empty()) reasons.push_back(blockers[0]);
  if (reasons.empty()) reasons.push_back({"apart", "No other ground is within 10 m of what is reached."});
  return reasons;
}

}  // namespace

Explanation explainRoute(const Inquiry& inquiry, Vec3 from, Vec3 to) {
  const std::string ends = " from " + formatPoint(from) + " to " + formatPoint(to);
  const Scene scene = withoutStarts(inquiry.scene);
  BakeSettings settings = inquiry.settings;
  settings.starts.clear();
  settings.methods = {"polygon"};
  const Inquiry open{scene, settings, inquiry.registry};
  const auto whole = tryNavGraph(scene, settings, inquiry.registry);
  const auto start = whole ? whole->locate({from, {}}) : std::nullopt;
  const auto goal = whole ? whole->locate({to, {}}) : std::nullopt;
  Explanation result{false, "There is no route" + ends + "."};
  if (!whole || !start || !goal) {
    Explanation place = explainPlace(open, start ? to : from);
    return {false, result.summary + " " + place.summary, std::move(place.reasons)};
  }
  const std::vector<Reason> tactics = tacticsBetween(open, start->position, goal->position, start->sector);
  Planner planner(*whole);
  if (planner.find({*start, *goal}) != PathStatus::kFound) {
    result.reasons = reasonsBetween(open, *whole, *start, *goal);
    append(result.reasons, tactics);
    return result;
  }
  const auto baked = tryNavGraph(inquiry.scene, inquiry.settings, inquiry.registry);
  if (baked) {
    Planner own(*baked);
    const auto isKept = [&](const Location& place) {
      const auto found = baked->locate({place.position, place.sector});
      return found && length(scene.frame.toWorking(found->position - place.position)) <= settings.agent.step;
    };
    const bool found =
        own.find({{start->position, start->sector}, {goal->position, goal->sector}}) == PathStatus::kFound;
    if (found && isKept(*start) && isKept(*goal)) {
      result = tellOfRoute(own.path(), ends, scene.frame);
      append(result.reasons, tactics);
      return result;
    }
  }
  const std::string& method = inquiry.settings.methods[0];
  result.reasons.push_back(
      method == "waypoints"
          ? Reason{"method", "The ground has a route, but the waypoints do not follow it.", {}, {}, "--method polygon"}
          : Reason{"pruned",
                   "The ground has a route, but no start reaches it, so it is left out.",
                   {},
                   {},
                   "--start=" + formatPoint(from)});
  return result;
}

}  // namespace navbake
