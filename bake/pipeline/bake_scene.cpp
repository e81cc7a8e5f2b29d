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
struct Area {
  const Sector& sector;
  std::unique_ptr<Collision> collision;
  std::unique_ptr<Surface> surface;
  std::vector<Spot> starts;
  std::vector<Marker> markers;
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
      std::size_t nodes = 0;
      for (const Area& area : areas_) {
        Graph graph = buildGraph(area, method);
        nodes += graph.nodes.size();
        graph.hash = hashOfInputs(sceneHash, settings_, graph);
        result_.graphs.push_back(inFrame(std::move(graph), scene_.frame));
      }
      if (nodes == 0) {
        throw InputError(scene_.source + ": the method " + method + " made no nodes" +
                         (whyEmpty_.empty() ? "" : ": " + whyEmpty_));
      }
    }
    return std::move(result_);
  }

 private:
  void buildSurfaces() {
    reporter_.beginStage("collision");
    for (const Sector& sector : scene_.sectors) {
      Area& area = areas_.emplace_back(
          Area{.sector = sector, .collision = std::make_unique<Collision>(sector), .markers = sector.markers});
      for (Marker marker : settings_.markers) {
        marker.position = scene_.frame.toWorking(marker.position);
        area.markers.push_back(std::move(marker));
      }
    }
    reporter_.beginStage("surface");
    for (Area& area : areas_) {
      area.surface = std::make_unique<Surface>(buildSurface(area.sector, *area.collision, settings_.agent, reporter_));
    }
    if (std::ranges::all_of(areas_, [](const Area& area) { return area.surface->cells().empty(); })) {
      throw InputError(scene_.source + ": nowhere to stand: " + explainEmptyResult(scene_, settings_.agent));
    }
    if (const auto doubt = doubtAboutFrame(scene_, settings_.agent)) reporter_.warn(scene_.source + ": " + *doubt);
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
    if (given > 0 && !pruned_) reporter_.warn("no start can be used, so all standable ground is kept");
    // Without links nothing leads off a start's own ground, so the rest need not be given a graph at all.
    narrowed_ = pruned_ && std::ranges::none_of(annotators_, &Annotator::addsLinks);
    if (!narrowed_) return;
    for (Area& area : areas_) {
      const std::vector<CellId> numbers = area.surface->keepOnly(cellsReachedFrom(area.starts, *area.surface));
      for (Spot& start : area.starts) start.cell = numbers[start.cell];
    }
  }

  void placeStart(const std::string& name, Vec3 position, std::span<Area> areas) {
    bool grounded = false;
    bool placed = false;
    for (Area& area : areas) {
      const auto ground = dropToGround(position, *area.collision, settings_.agent);
      const auto spot = ground
                            ? nearestStandable(*ground, *area.surface, *area.collision, 2 + 2 * settings_.agent.radius)
                            : std::nullopt;
      if (spot) area.starts.push_back(*spot);
      grounded = grounded || ground;
      placed = placed || spot;
    }
    if (placed) return;
    reporter_.warn(name + " at " + formatPoint(scene_.frame.toFile(position)) +
                   (grounded ? " has no ground near it that the agent can stand on" : " has no ground under it"));
  }

  /// The plugin's context. Its settings are also recorded in the graph.
  Context contextFor(const Plugin& plugin, const Area& area, Graph& graph) const {
    Context context{area.sector,   scene_.frame, settings_.agent, *area.collision,
                    *area.surface, area.markers, narrowed_,       {}};
    const PluginInfo info = plugin.info();
    for (const Setting& setting : info.settings) {
      const std::string key = info.name + "." + setting.name;
      const auto given = settings_.pluginSettings.find(key);
      context.settings[setting.name] = given != settings_.pluginSettings.end() ? given->second : setting.standard;
      graph.settings[key] = setting.kind == Setting::Kind::kSwitch ? textOf(setting, context.settings[setting.name])
                                                                   : formatExact(context.settings[setting.name]);
    }
    return context;
  }

  void take(Candidates candidates, const Context& context, Graph& graph) {
    for (const std::string& warning : candidates.warnings) reporter_.warn(warning);
    append(result_.rejections, admit(std::move(candidates), context, graph));
    reporter_.advance(1.0 / static_cast<double>(areas_.size() * (annotators_.size() + 1)));
  }

  Graph buildGraph(const Area& area, const std::string& method) {
    Graph graph{.sector = area.sector.name, .method = method, .agent = settings_.agent};
    const Generator& generator = registry_.generator(method);
    const Context first = contextFor(generator, area, graph);
    Candidates candidates = generator.generate(first);
    whyEmpty_ = candidates.whyEmpty;
    take(std::move(candidates), first, graph);
    for (const Annotator* annotator : annotators_) {
      const Context context = contextFor(*annotator, area, graph);
      take(annotator->annotate(context, graph), context, graph);
    }
    keepAndNumber(graph, pruned_ ? nodesReachedFrom(area.starts, graph, *area.surface)
                                 : std::vector<bool>(graph.nodes.size(), true));
    graph.boundary = boundaryOf(graph, *area.surface);
    return graph;
  }

  const Scene& scene_;
  const BakeSettings& settings_;
  const Registry& registry_;
  Reporter& reporter_;
  std::vector<const Annotator*> annotators_;
  std::vector<Area> areas_;
  bool pruned_ = false;    // by starts
  bool narrowed_ = false;  // and the surfaces with it
  std::string whyEmpty_;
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
