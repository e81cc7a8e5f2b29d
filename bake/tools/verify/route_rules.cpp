#include "bake/core/error.h"
#include "bake/core/lists.h"
#include "bake/core/text.h"
#include "bake/pipeline/places.h"
#include "bake/runtime/planner.h"
#include "bake/tools/verify/named_places.h"
#include "bake/tools/verify/verify.h"

namespace navbake {
namespace {

std::string textOf(const NamedPlace& place) { return place.label + " at " + formatPoint(place.points[0].point); }

class RuleCheck {
 public:
  RuleCheck(const RouteRule& rule, NavGraph& graph, const Scene& scene, const BakeSettings& settings,
            RouteFindings& result)
      : rule_(rule),
        graph_(graph),
        scene_(scene),
        settings_(settings),
        result_(result),
        planner_(graph),
        actor_(rule.radius) {
    for (const EdgeType type : rule.avoided) actor_.forbid(type);
  }

  void run() {
    const std::vector<NamedPlace> starts = rule_.from.empty() ? startsOf(scene_, settings_) : placesOf(rule_.from);
    if (rule_.from.empty() && starts.empty()) add("it has no 'from', and the level has no starts");
    const std::vector<NamedPlace> goals = placesOf(rule_.to);
    const std::vector<std::string> closed = objectsToClose();
    for (const std::string& name : closed) graph_.setObjectOpen(name, false);
    for (const NamedPlace& start : starts) {
      const auto isOnGraph = [&](const PathEnd& point) { return graph_.locate(point, actor_).has_value(); };
      if (std::ranges::none_of(start.points, isOnGraph)) {
        add(textOf(start) + " is off the graph", start.points[0].point);
        continue;
      }
      for (const NamedPlace& goal : goals) checkPair(start, goal);
    }
    for (const std::string& name : closed) graph_.setObjectOpen(name, true);
  }

 private:
  void add(const std::string& cause, std::optional<Vec3> at = {}) {
    result_.findings.push_back({Finding::Kind::kRoute, rule_.origin + ": " + cause, {}, at});
  }

  /// A rule about something that is not there could never fail, so that is a fault too.
  std::vector<NamedPlace> placesOf(const std::vector<Place>& list) {
    std::vector<NamedPlace> places;
    for (const Place& place : list) {
      std::vector<NamedPlace> meant = placesMeantBy(place, scene_, settings_);
      if (meant.empty()) add("no marker or object is named " + describe(place));
      append(places, std::move(meant));
    }
    return places;
  }

  std::vector<std::string> objectsToClose() {
    std::vector<std::string> known;
    for (const Sector& sector : scene_.sectors) {
      for (const Object& object : sector.objects) known.push_back(labelOf(object));
      for (const Marker& marker : sector.markers) known.push_back(marker.name);
    }
    for (const DeclaredLink& link : settings_.edits.links) known.push_back(link.name);
    std::vector<std::string> names;
    for (const std::string& pattern : rule_.without) {
      const std::size_t before = names.size();
      std::ranges::copy_if(known, std::back_inserter(names), [&](const std::string& name) {
        return name == pattern || MatchableName(name).matches(Patterns{pattern});
      });
      if (names.size() == before) add("no object or link is named " + inQuotes(pattern));
    }
    return names;
  }

  void checkPair(const NamedPlace& start, const NamedPlace& goal) {
    ++result_.checked;
    std::optional<Path> best;
    for (const PathEnd& from : start.points) {
      for (const PathEnd& to : goal.points) {
        const bool found =
            planner_.find({from, to, actor_}) == PathStatus::kFound &&
            // Ground far below a place, as under a balcony, is not that place.
            graph_.frame().toWorking(to.point - planner_.path().points.back()).z <= graph_.agent().height;
        if (found && (!best || planner_.path().length < best->length)) best = planner_.path();
      }
    }
    const std::string ends = textOf(start) + " to " + textOf(goal);
    const Vec3 at = goal.points[0].point;
    if (!best) {
      if (!rule_.forbidden) add("there is no route from " + ends, at);
      return;
    }
    const double size = best->length / graph_.frame().unitsPerMetre;
    if (rule_.forbidden) {
      const Vec3 via = best->points[best->steps.empty() ? best->points.size() / 2 : best->steps.back().first];
      add("there is a route of " + formatNumber(size, 1) + " m from " + ends + ", by way of " + formatPoint(via), at);
    } else if (size > rule_.maxLength.value_or(kInfinity)) {
      add("the route from " + ends + " is " + formatNumber(size, 1) + " m long, more than max-length", at);
    }
  }

  const RouteRule& rule_;
  NavGraph& graph_;
  const Scene& scene_;
  const BakeSettings& settings_;
  RouteFindings& result_;
  Planner planner_;
  Actor actor_;
};

}  // namespace

void requireKnownMethods(std::span<const RouteRule> rules, const Registry& registry) {
  for (const RouteRule& rule : rules) {
    try {
      for (const std::string& method : rule.methods) static_cast<void>(registry.generator(method));
    } catch (const InputError& error) {
      throw InputError((rule.origin + ": ").append(error.what()));
    }
  }
}

RouteFindings checkRoutes(std::span<const RouteRule> rules, NavGraph& graph, const Scene& scene,
                          const BakeSettings& settings) {
  RouteFindings result;
  for (const RouteRule& rule : rules) {
    const bool forMethod = rule.methods.empty() || std::ranges::count(rule.methods, graph.method()) > 0;
    if (forMethod && isFor(graph.agent(), rule.agents)) RuleCheck(rule, graph, scene, settings, result).run();
  }
  return result;
}

}  // namespace navbake
