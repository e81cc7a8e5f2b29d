#include "bake/tools/explain/trials.h"

#include <ranges>

#include "bake/core/error.h"
#include "bake/core/text.h"
#include "bake/pipeline/bake_scene.h"
#include "bake/tools/verify/solids.h"

namespace navbake {

std::optional<std::vector<Graph>> tryBake(const Scene& scene, const BakeSettings& settings, const Registry& registry) {
  try {
    Reporter silent;
    return bakeScene(scene, settings, registry, silent).graphs;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::optional<NavGraph> tryNavGraph(const Scene& scene, const BakeSettings& settings, const Registry& registry) {
  const auto graphs = tryBake(scene, settings, registry);
  Result<NavGraph> graph = graphs ? NavGraph::of(*graphs) : Failure{};
  return graph ? std::optional(*std::move(graph)) : std::nullopt;
}

Scene withoutStarts(Scene scene) {
  for (Sector& sector : scene.sectors) {
    for (Marker& marker : sector.markers) {
      if (marker.tag == Tag::kStart) marker.tag = Tag::kNone;
    }
  }
  return scene;
}

/// A number of the profile, the furthest that it is turned, and the fineness of the answer.
struct Trials::Dial {
  const char* flag = "";
  double AgentProfile::* member = nullptr;
  double furthest = 0;
  double notch = 0.01;
};

Trials::Trials(const Inquiry& inquiry, PathEnd from, PathEnd to)
    : inquiry_(inquiry), settings_(inquiry.settings), request_{std::move(from), std::move(to)} {
  settings_.methods = {"polygon"};
  settings_.starts = {request_.from.point};
  settings_.agent.throwsGrenades = false;
  for (const char* plugin : {"cover", "sight"}) {
    const auto isIt = [&](const PluginInfo& info) { return info.name == plugin; };
    if (std::ranges::any_of(inquiry.registry.infos(), isIt)) settings_.pluginSettings[plugin + std::string(".on")] = 0;
  }
}

std::optional<std::vector<Vec3>> Trials::routeWith(const Scene& scene, const BakeSettings& settings) const {
  const auto graph = tryNavGraph(scene, settings, inquiry_.registry);
  if (!graph) return std::nullopt;
  Planner planner(*graph);
  // A point may be taken to mean ground well below it or beside it, which would be another question.
  if (planner.find(request_) != PathStatus::kFound ||
      length(scene.frame.toWorking(planner.path().points.back() - request_.to.point)) >
          inquiry_.settings.agent.step + 0.1) {
    return std::nullopt;
  }
  std::vector<Vec3> points = planner.path().points;
  for (Vec3& point : points) point = scene.frame.toWorking(point);
  for (const PathLink& link : std::views::reverse(planner.path().links)) {
    const Edge* edge = graph->edge(link.edge).value_or(EdgeState{}).details;
    if (edge != nullptr && edge->action && edge->action->warp) {
      points.insert(points.begin() + static_cast<std::ptrdiff_t>(link.last), Vec3{kInfinity, 0, 0});
    }
  }
  return points;
}

std::optional<Cure> Trials::turn(const Dial& dial) const {
  const auto routeAt = [&](std::int64_t notches) {
    BakeSettings changed = settings_;
    changed.agent.*dial.member = static_cast<double>(notches) * dial.notch;
    return routeWith(inquiry_.scene, changed);
  };
  const double own = settings_.agent.*dial.member / dial.notch;
  std::int64_t works = std::llround(dial.furthest / dial.notch);
  std::int64_t fails = std::llround(static_cast<double>(works) > own ? std::floor(own + 1e-6) : std::ceil(own - 1e-6));
  auto route = works == fails ? std::nullopt : routeAt(works);
  if (!route) return std::nullopt;
  while (std::abs(works - fails) > 1) {
    const std::int64_t middle = (works + fails) / 2;
    auto found = routeAt(middle);
    (found ? works : fails) = middle;
    if (found) route = std::move(found);
  }
  const double value = static_cast<double>(works) * dial.notch;
  return Cure{dial.flag, "--" + std::string(dial.flag) + " " + formatNumber(value), value,
              route.value_or(std::vector<Vec3>())};
}

std::vector<Cure> Trials::cures() const {
  const AgentProfile& agent = settings_.agent;
  std::vector<std::pair<double, Cure>> found;
  const auto tryChange = [&](const std::string& setting, const std::string& change, const BakeSettings& changed) {
    if (auto route = routeWith(inquiry_.scene, changed)) {
      found.emplace_back(0, Cure{setting, change, 0, std::move(*route)});
    }
  };
  for (const AgentAbility& ability : agentAbilities()) {
    BakeSettings changed = settings_;
    const std::string name(ability.name);
    // Flight overcomes nearly anything, and so says nothing of what is in the way.
    if (ability.member == &AgentProfile::flies || ability.member == &AgentProfile::throwsGrenades) continue;
    if (!std::exchange(changed.agent.*ability.member, true)) tryChange(name, "--" + name, changed);
  }
  if (BakeSettings changed = settings_; !std::exchange(changed.links, true)) tryChange("links", "--links", changed);
  if (BakeSettings changed = settings_; !std::exchange(changed.areas, {}).empty()) {
    tryChange("area", "removing an [[area]]", changed);
  }
  if (BakeSettings changed = settings_; !std::exchange(changed.edits.edges, {}).empty()) {
    tryChange("edit", "removing an [[edit]]", changed);
  }
  for (const Dial& dial : {Dial{"radius", &AgentProfile::radius, agent.radius / 8, agent.radius < 0.1 ? 0.001 : 0.01},
                           Dial{"height", &AgentProfile::height, std::max(agent.height / 3, agent.step + 0.1)},
                           Dial{"step", &AgentProfile::step, std::max(agent.step, agent.height * 0.55)},
                           Dial{"slope", &AgentProfile::slope, std::max(agent.slope, 75.0), 1},
                           Dial{"run-speed", &AgentProfile::runSpeed, 2 * agent.runSpeed + 1, 0.1},
                           Dial{"jump-height", &AgentProfile::jumpHeight, agent.jumpHeight + 2.5, 0.05},
                           Dial{"max-drop", &AgentProfile::maxDrop, agent.maxDrop + 25, 0.1},
                           Dial{"vault-height", &AgentProfile::vaultHeight, agent.vaultHeight + 2, 0.05}}) {
    if (auto cure = turn(dial)) {
      const double own = agent.*dial.member + 1e-9;
      found.emplace_back(std::abs(std::log(cure->value / own)), std::move(*cure));
    }
  }
  if (BakeSettings changed = settings_; found.empty() && !std::exchange(changed.agent.flies, true)) {
    tryChange("fly", "--fly", changed);
  }
  std::ranges::stable_sort(found, {}, [](const auto& entry) { return entry.first; });
  std::vector<Cure> cures;
  cures.reserve(found.size());
  for (auto& entry : found) cures.push_back(std::move(entry.second));
  return cures;
}

bool Trials::opensWithout(const std::string& label) const {
  Scene scene = inquiry_.scene;
  for (Sector& sector : scene.sectors) {
    std::erase_if(sector.triangles,
                  [&](const Triangle& face) { return labelOf(sector.objects[face.object]) == label; });
  }
  return routeWith(scene, settings_).has_value();
}

}  // namespace navbake
