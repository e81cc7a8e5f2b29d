#include "bake/pipeline/bake_scene.h"

#include <algorithm>
#include <memory>
#include <set>

#include "bake/core/error.h"
#include "bake/core/parallel.h"
#include "bake/core/text.h"
#include "bake/pipeline/admit.h"
#include "bake/pipeline/anchors.h"
#include "bake/pipeline/area.h"
#include "bake/pipeline/diagnose.h"
#include "bake/pipeline/fingerprint.h"
#include "bake/pipeline/finish.h"
#include "bake/pipeline/starts.h"

namespace navbake {
namespace {

/// Passes each warning on once, though several methods and agents may give it.
class OnceReporter : public Reporter {
 public:
  explicit OnceReporter(Reporter& inner) : inner_(inner) {}

  void warn(const std::string& message) override {
    if (given_.insert(message).second) inner_.warn(message);
  }
  void beginStage(std::string_view name) override { inner_.beginStage(name); }
  void advance(double share) override { inner_.advance(share); }

 private:
  Reporter& inner_;
  std::set<std::string> given_;
};

std::span<const AgentProfile> agentsOf(const BakeSettings& settings) {
  return settings.agents.empty() ? std::span(&settings.agent, 1) : std::span(settings.agents);
}

/// What all agents share in one sector.
struct SectorParts {
  std::unique_ptr<Collision> collision;
  std::vector<Marker> markers;
};

/// The bake for one agent.
class Baker {
 public:
  Baker(const Scene& scene, const BakeSettings& settings, const AgentProfile& agent, const Registry& registry,
        Reporter& reporter, BakeResult& result)
      : scene_(scene), settings_(settings), agent_(agent), registry_(registry), reporter_(reporter), result_(result) {
    for (const auto& annotator : registry.annotators()) {
      if (!settings.links && annotator->addsLinks()) continue;
      if (const auto* finder = dynamic_cast<const LinkFinder*>(annotator.get())) {
        finders_.push_back(finder);
      } else {
        annotators_.push_back(annotator.get());
      }
    }
    std::ranges::stable_sort(annotators_, {}, &Annotator::runsLast);
  }

  void run(const std::vector<SectorParts>& parts, const std::string& sceneHash) {
    buildAreas(parts);
    placeStarts();
    if (!finders_.empty()) reporter_.beginStage("links");
    for (Area& area : areas_) findLinks(area);
    std::set<std::string> done;
    for (const std::string& method : settings_.methods) {
      if (!done.insert(method).second) continue;
      reporter_.beginStage(method);
      std::size_t nodes = 0;
      for (const Area& area : areas_) {
        Graph graph = buildGraph(area, method, nodes);
        graph.hash = hashOfInputs(sceneHash, settings_, graph);
        result_.graphs.push_back(inFrame(std::move(graph), scene_.frame));
      }
      if (nodes == 0) {
        throw InputError(scene_.source + ": the method " + method + " made no nodes" + forAgent() +
                         (whyEmpty_.empty() ? "" : ": " + whyEmpty_));
      }
    }
  }

 private:
  [[nodiscard]] std::string forAgent() const {
    return settings_.agents.empty() ? "" : " for the agent " + inQuotes(agent_.name);
  }

  void buildAreas(const std::vector<SectorParts>& parts) {
    reporter_.beginStage("surface");
    areas_.reserve(parts.size());
    for (std::size_t i = 0; i < parts.size(); ++i) {
      areas_.push_back(buildArea(scene_.sectors[i], *parts[i].collision, parts[i].markers, scene_.frame, agent_,
                                 settings_.areas, reporter_));
    }
    if (std::ranges::all_of(areas_, [](const Area& area) { return area.surface.cells().empty(); })) {
      const bool excluded = std::ranges::any_of(
          areas_, [](const Area& area) { return !area.zones.empty() && !area.surface.ground().pieces().empty(); });
      throw InputError(scene_.source + ": nowhere to stand" + forAgent() + ": " +
                       (excluded ? "all ground is excluded, or under water that is too deep to wade"
                                 : explainEmptyResult(scene_, agent_)));
    }
    if (const auto doubt = doubtAboutFrame(scene_, agent_)) reporter_.warn(scene_.source + ": " + *doubt);
  }

  void placeStarts() {
    std::size_t given = settings_.starts.size();
    for (const Vec3 start : settings_.starts) placeStart("the start", scene_.frame.toWorking(start), areas_);
    for (Area& area : areas_) {
      for (const Marker& marker : area.sector.markers) {
        if (marker.tag != Tag::kStart) continue;
        placeStart("the start " + inQuotes(marker.name), marker.position, std::span(&area, 1));
        ++given;
      }
    }
    pruned_ = std::ranges::any_of(areas_, [](const Area& area) { return !area.starts.empty(); });
    if (given > 0 && !pruned_) {
      reporter_.warn("no start can be used" + forAgent() + ", so all standable ground is kept");
    }
    // Unless a later plugin may lead off it, only the ground that the starts reach need be given a graph.
    narrowed_ = pruned_ && std::ranges::none_of(annotators_, &Annotator::addsLinks);
  }

  void placeStart(const std::string& name, Vec3 position, std::span<Area> areas) {
    bool grounded = false;
    bool placed = false;
    for (Area& area : areas) {
      const auto ground = dropToGround(position, area.collision, agent_);
      const auto spot =
          ground ? nearestStandable(*ground, area.surface, area.collision, 2 + 2 * agent_.radius) : std::nullopt;
      if (spot) area.starts.push_back(*spot);
      grounded = grounded || ground;
      placed = placed || spot;
    }
    if (placed) return;
    reporter_.warn(name + " at " + formatPoint(scene_.frame.toFile(position)) +
                   (grounded ? " has no ground near it that the agent can stand on" : " has no ground under it"));
  }

  [[nodiscard]] Context contextOn(const Surface& surface, const Area& area) const {
    return {area.sector, scene_.frame, agent_,          area.collision,     surface, area.markers, narrowed_,
            {},          area.zones,   settings_.edits, area.impliedBorders};
  }

  /// The plugin's context. Its settings are also recorded.
  Context contextFor(const Plugin& plugin, const Surface& surface, const Area& area, Properties& record) const {
    Context context = contextOn(surface, area);
    const PluginInfo info = plugin.info();
    for (const Setting& setting : info.settings) {
      const std::string key = info.name + "." + setting.name;
      const auto given = settings_.pluginSettings.find(key);
      context.settings[setting.name] = given != settings_.pluginSettings.end() ? given->second : setting.standard;
      record[key] = setting.kind == Setting::Kind::kSwitch ? textOf(setting, context.settings[setting.name])
                                                           : formatExact(context.settings[setting.name]);
    }
    return context;
  }

  /// Also narrows the surface to what the starts reach.
  void findLinks(Area& area) {
    std::vector<bool> reached = cellsReachedFrom(area.starts, area.surface);
    if (!finders_.empty() && (!narrowed_ || !area.starts.empty())) {
      const Arena arena = contextOn(area.surface, area).arena();
      const std::vector<Brink> brinks = brinksOf(arena, settings_.linkSpacing);
      LinkPlan all;
      for (const LinkFinder* finder : finders_) {
        Context context = contextFor(*finder, area.surface, area, linkSettings_);
        context.pruned = false;
        LinkPlan plan = finder->findLinks(context, brinks);
        for (const std::string& warning : plan.warnings) reporter_.warn(warning);
        append(all.required, std::move(plan.required));
        append(all.searches, std::move(plan.searches));
      }
      GatheredLinks gathered =
          gatherLinks(arena, std::move(all.required), all.searches,
                      narrowed_ ? std::span<const Spot>(area.starts) : std::span<const Spot>(), settings_.thinning);
      for (auto& [link, fault] : gathered.refused) {
        result_.rejections.push_back({std::move(link.route), fault.reason, true});
      }
      area.links = std::move(gathered.links);
      reached = std::move(gathered.reached);
      linkSettings_["link-ratio"] = formatExact(settings_.thinning.ratio);
      linkSettings_["link-saving"] = formatExact(settings_.thinning.saving);
      linkSettings_["link-spacing"] = formatExact(settings_.linkSpacing);
    }
    if (narrowed_) area.keepOnly(reached);
    area.impliedBorders = impliedBordersOf(area.surface);
  }

  void take(Candidates candidates, const Context& context, Graph& graph) {
    for (const std::string& warning : candidates.warnings) reporter_.warn(warning);
    append(result_.rejections, admit(std::move(candidates), context, graph));
  }

  /// Adds the number of nodes that the generator made to `generated`.
  Graph buildGraph(const Area& area, const std::string& method, std::size_t& generated) {
    Graph graph{.sector = area.sector.name, .method = method, .agent = agent_, .settings = linkSettings_};
    const double share = 1.0 / static_cast<double>(areas_.size() * (annotators_.size() + 1));
    const Generator& generator = registry_.generator(method);
    const Context whole = contextOn(area.surface, area);
    const Surface shut = area.withDoorsShut();
    const bool shutsDoors = generator.wantsDoorsShut() && shut.cells().size() < area.surface.cells().size();
    Candidates candidates =
        generator.generate(contextFor(generator, shutsDoors ? shut : area.surface, area, graph.settings));
    whyEmpty_ = candidates.whyEmpty;
    take(std::move(candidates), whole, graph);
    if (generator.wantsDoorsShut()) take(markZones(graph, shut), whole, graph);
    if (shutsDoors) take(crossDoorways(graph, whole, shut), whole, graph);
    generated += graph.nodes.size();
    take(attachLinks(graph, area.links, shut), whole, graph);
    reporter_.advance(share);
    for (const Annotator* annotator : annotators_) {
      take(annotator->annotate(contextFor(*annotator, area.surface, area, graph.settings), graph), whole, graph);
      reporter_.advance(share);
    }
    keepAndNumber(graph, pruned_ ? nodesReachedFrom(area.starts, graph, area.surface, area.zones)
                                 : std::vector<bool>(graph.nodes.size(), true));
    graph.boundary = boundaryOf(graph, area.surface, area.impliedBorders);
    return graph;
  }

  const Scene& scene_;
  const BakeSettings& settings_;
  const AgentProfile& agent_;
  const Registry& registry_;
  Reporter& reporter_;
  BakeResult& result_;
  std::vector<const LinkFinder*> finders_;
  std::vector<const Annotator*> annotators_;  // the rest
  std::vector<Area> areas_;
  Properties linkSettings_;
  bool pruned_ = false;    // by starts
  bool narrowed_ = false;  // and the surfaces with it, once their links are found
  std::string whyEmpty_;
};

}  // namespace

void validate(const BakeSettings& settings, const Registry& registry) {
  std::vector<std::string> names;
  for (const AgentProfile& agent : agentsOf(settings)) {
    validate(agent);
    if (std::ranges::find(names, agent.name) != names.end()) {
      throw InputError("two agents are named " + inQuotes(agent.name));
    }
    names.push_back(agent.name);
  }
  if (settings.methods.empty()) throw InputError("no method is given");
  for (const std::string& method : settings.methods) static_cast<void>(registry.generator(method));
  std::map<std::string, Setting> known;
  std::vector<std::string> keys;
  for (const PluginInfo& info : registry.infos()) {
    for (const Setting& setting : info.settings) known[keys.emplace_back(info.name + "." + setting.name)] = setting;
  }
  for (const auto& [key, value] : settings.pluginSettings) {
    if (!known.contains(key)) throw InputError("unknown setting " + inQuotes(key) + suggestion(key, keys));
    if (const auto fault = faultOf(known[key], value)) throw InputError(key + ": " + *fault);
  }
}

BakeResult bakeScene(const Scene& scene, const BakeSettings& settings, const Registry& registry, Reporter& reporter) {
  validate(settings, registry);
  OnceReporter once(reporter);
  once.beginStage("collision");
  std::vector<SectorParts> parts;
  for (const Sector& sector : scene.sectors) {
    std::vector<Marker>& markers =
        parts.emplace_back(SectorParts{std::make_unique<Collision>(sector), sector.markers}).markers;
    for (const Marker& marker : settings.markers) {
      markers.emplace_back(marker).position = scene.frame.toWorking(marker.position);
    }
  }
  const std::string sceneHash = hashOfScene(scene);
  BakeResult result;
  for (const AgentProfile& agent : agentsOf(settings)) {
    Baker(scene, settings, agent, registry, once, result).run(parts, sceneHash);
  }
  return result;
}

}  // namespace navbake
