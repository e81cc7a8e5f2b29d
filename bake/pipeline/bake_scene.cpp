#include "bake/pipeline/bake_scene.h"

#include <algorithm>
#include <memory>
#include <set>

#include "bake/core/error.h"
#include "bake/core/parallel.h"
#include "bake/core/text.h"
#include "bake/pipeline/admit.h"
#include "bake/pipeline/diagnose.h"
#include "bake/pipeline/fingerprint.h"
#include "bake/pipeline/finish.h"
#include "bake/pipeline/starts.h"
#include "bake/surface/build_surface.h"

namespace navbake {
namespace {

/// A sector with what all methods share.
struct Site {
  const Sector& sector;
  std::unique_ptr<Collision> collision;
  std::unique_ptr<Surface> surface;
  std::vector<Spot> starts;
};

class Baker {
 public:
  Baker(const Scene& scene, const BakeSettings& settings, const Registry& registry, Reporter& reporter)
      : scene_(scene), settings_(settings), registry_(registry), reporter_(reporter) {
    for (const auto& annotator : registry.annotators()) {
      if (settings.links || !annotator->addsLinks()) annotators_.push_back(annotator.get());
    }
  }

  BakeResult run() {
    buildSurfaces();
    placeStarts();
    const std::string sceneHash = hashOfScene(scene_);
    std::set<std::string> done;
    for (const std::string& method : settings_.methods) {
      if (!done.insert(method).second) continue;
      reporter_.beginStage(method);
      for (const Site& site : sites_) {
        Graph graph = buildGraph(site, method);
        graph.hash = hashOfInputs(sceneHash, settings_, graph);
        result_.graphs.push_back(inFrame(std::move(graph), scene_.frame));
      }
    }
    return std::move(result_);
  }

 private:
  void buildSurfaces() {
    reporter_.beginStage("collision");
    for (const Sector& sector : scene_.sectors) sites_.push_back({sector, std::make_unique<Collision>(sector), {}, {}});
    reporter_.beginStage("surface");
    for (Site& site : sites_) {
      site.surface = std::make_unique<Surface>(buildSurface(site.sector, *site.collision, settings_.agent, reporter_));
    }
    if (std::ranges::all_of(sites_, [](const Site& site) { return site.surface->cells().empty(); })) {
      throw InputError(scene_.source + ": nowhere to stand: " + explainEmptyResult(scene_, settings_.agent));
    }
    if (const auto doubt = doubtAboutFrame(scene_, settings_.agent)) reporter_.warn(scene_.source + ": " + *doubt);
  }

  void placeStarts() {
    std::size_t given = settings_.starts.size();
    for (const Vec3 start : settings_.starts) placeStart("the start", scene_.frame.toWorking(start), sites_);
    for (Site& site : sites_) {
      for (const Marker& marker : site.sector.markers) {
        if (marker.tag != Tag::kStart) continue;
        placeStart("the start " + inQuotes(marker.name), marker.position, std::span(&site, 1));
        ++given;
      }
    }
    pruned_ = std::ranges::any_of(sites_, [](const Site& site) { return !site.starts.empty(); });
    if (given > 0 && !pruned_) reporter_.warn("no start can be used, so all standable ground is kept");
    // Without links nothing leads off a start's own ground, so the rest need not be given a graph at all.
    if (!pruned_ || std::ranges::any_of(annotators_, &Annotator::addsLinks)) return;
    for (Site& site : sites_) {
      const std::vector<CellId> numbers = site.surface->keepOnly(cellsReachedFrom(site.starts, *site.surface));
      for (Spot& start : site.starts) start.cell = numbers[start.cell];
    }
  }

  void placeStart(const std::string& name, Vec3 position, std::span<Site> sites) {
    bool grounded = false;
    bool placed = false;
    for (Site& site : sites) {
      const auto ground = dropToGround(position, *site.collision, settings_.agent);
      const auto spot = ground ? nearestStandable(*ground, *site.surface, *site.collision) : std::nullopt;
      if (spot) site.starts.push_back(*spot);
      grounded = grounded || ground;
      placed = placed || spot;
    }
    if (placed) return;
    reporter_.warn(name + " at " + formatPoint(scene_.frame.toFile(position)) +
                   (grounded ? " has no ground near it that the agent can stand on" : " has no ground under it"));
  }

  /// The plugin's context. Its settings are also recorded in the graph.
  Context contextFor(const Plugin& plugin, const Site& site, Graph& graph) const {
    Context context{site.sector, scene_.frame, settings_.agent, *site.collision, *site.surface, {}};
    const PluginInfo info = plugin.info();
    for (const Setting& setting : info.settings) {
      const std::string key = info.name + "." + setting.name;
      const auto given = settings_.pluginSettings.find(key);
      context.settings[setting.name] = given != settings_.pluginSettings.end() ? given->second : setting.standard;
      graph.settings[key] = formatExact(context.settings[setting.name]);
    }
    return context;
  }

  void take(Candidates candidates, const Context& context, Graph& graph) {
    for (const std::string& warning : candidates.warnings) reporter_.warn(warning);
    append(result_.rejections, admit(std::move(candidates), context, graph));
    reporter_.advance(1.0 / static_cast<double>(sites_.size() * (annotators_.size() + 1)));
  }

  Graph buildGraph(const Site& site, const std::string& method) {
    Graph graph{.sector = site.sector.name, .method = method, .agent = settings_.agent};
    const Generator& generator = registry_.generator(method);
    const Context first = contextFor(generator, site, graph);
    take(generator.generate(first), first, graph);
    for (const Annotator* annotator : annotators_) {
      const Context context = contextFor(*annotator, site, graph);
      take(annotator->annotate(context, graph), context, graph);
    }
    keepAndNumber(graph, pruned_ ? nodesReachedFrom(site.starts, graph, *site.surface)
                                 : std::vector<bool>(graph.nodes.size(), true));
    graph.boundary = boundaryOf(graph, *site.surface);
    return graph;
  }

  const Scene& scene_;
  const BakeSettings& settings_;
  const Registry& registry_;
  Reporter& reporter_;
  std::vector<const Annotator*> annotators_;
  std::vector<Site> sites_;
  bool pruned_ = false;
  BakeResult result_;
};

}  // namespace

void validate(const BakeSettings& settings, const Registry& registry) {
  validate(settings.agent);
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
  return Baker(scene, settings, registry, reporter).run();
}

}  // namespace navbake
