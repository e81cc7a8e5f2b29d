#include "bake/tools/explain/trials.h"

#include "bake/core/error.h"
#include "bake/links/ballistics.h"
#include "bake/pipeline/bake_scene.h"

namespace navbake {
namespace {

/// A trial takes as long as this many triangles more. Even a small level gets this many trials.
constexpr std::ptrdiff_t kTrianglesOfATrial = 200;
constexpr std::ptrdiff_t kFewestTrials = 60;

std::ptrdiff_t trianglesIn(const Scene& scene) {
  std::ptrdiff_t count = 0;
  for (const Sector& sector : scene.sectors) count += std::ssize(sector.triangles);
  return count;
}

bool hasWarps(const Scene& scene) {
  return std::ranges::any_of(scene.sectors, [](const Sector& sector) {
    return std::ranges::any_of(sector.portals, [](const Portal& portal) { return portal.warp.has_value(); });
  });
}

/// Excludes all ground but that in a box, since a wall may be missing beyond it.
void fenceIn(const Box3& box, const Scene& part, BakeSettings& settings) {
  Box3 all = box;
  for (const Sector& sector : part.sectors) {
    for (const Triangle& face : sector.triangles) all.addBox(face.bounds());
  }
  all = all.grown(settings.agent.height);
  for (const Box3& side :
       {Box3{all.lo, {box.lo.x, all.hi.y, all.hi.z}}, Box3{all.lo, {all.hi.x, box.lo.y, all.hi.z}},
        Box3{{box.hi.x, all.lo.y, all.lo.z}, all.hi}, Box3{{all.lo.x, box.hi.y, all.lo.z}, all.hi}}) {
    settings.areas.push_back(
        {.box = boxAround(part.frame.toFile(side.lo), part.frame.toFile(side.hi)), .exclude = true});
  }
}

}  // namespace

std::optional<std::vector<Graph>> tryBake(const Scene& scene, const BakeSettings& settings, const Registry& registry,
                                          TileStore* cache) {
  try {
    Reporter silent;
    return bakeScene(scene, settings, registry, silent, cache).graphs;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::optional<NavGraph> tryNavGraph(const Scene& scene, const BakeSettings& settings, const Registry& registry,
                                    TileStore* cache) {
  const auto graphs = tryBake(scene, settings, registry, cache);
  Result<NavGraph> graph = graphs ? NavGraph::of(*graphs) : Failure{};
  return graph ? std::optional(*std::move(graph)) : std::nullopt;
}

BakeSettings withoutTactics(BakeSettings settings, const Registry& registry) {
  settings.agent.throwsGrenades = false;
  for (const PluginInfo& info : registry.infos()) {
    if (info.name == "cover" || info.name == "sight") settings.pluginSettings[info.name + ".on"] = 0;
  }
  return settings;
}

std::vector<Box3> boundsOfObjects(const Sector& sector) {
  std::vector<Box3> bounds(sector.objects.size());
  for (const Triangle& face : sector.triangles) bounds[face.object].addBox(face.bounds());
  return bounds;
}

Scene cropped(const Scene& scene, const Box3& box, const Change& change) {
  const bool warps = hasWarps(scene);
  // All heights are kept, since what is overhead tells whether a place is inside a solid.
  const Box3 kept = column(plan(box));
  Scene part{.source = scene.source, .frame = scene.frame};
  for (const Sector& sector : scene.sectors) {
    // A door or a volume has its meaning only as a whole.
    const std::vector<Box3> bounds = boundsOfObjects(sector);
    std::vector<bool> stays(bounds.size());
    for (std::size_t i = 0; i < stays.size(); ++i) {
      stays[i] = (warps || kept.touches(bounds[i])) && !isRemoved(sector.objects[i], change);
    }
    Sector& own = part.sectors.emplace_back(
        Sector{sector.name, {}, sector.objects, sector.markers, sector.portals, sector.subsectors});
    own.solids.all = sector.solids.all;
    for (const Triangle& face : sector.triangles) {
      if (!stays[face.object] || (!warps && sector.blocks(face) && !kept.touches(face.bounds()))) continue;
      own.solids.assign(static_cast<std::uint32_t>(own.triangles.size()), sector.solids.of(face.number));
      own.triangles.push_back(face);
    }
  }
  return part;
}

Trials::Trials(const Inquiry& inquiry)
    : inquiry_(inquiry), allowance_(trianglesIn(inquiry.scene) / 2 + kFewestTrials * kTrianglesOfATrial) {}

bool Trials::opens(std::span<const Vec3> way, const Change& change) {
  const Frame& frame = inquiry_.scene.frame;
  BakeSettings settings = change.appliedTo(withoutTactics(inquiry_.settings, inquiry_.registry));
  const AgentProfile& agent = settings.agent;
  settings.starts = {frame.toFile(way.front())};
  const Box3 near = boxAround(way).grown(5 * inquiry_.settings.agent.radius + runUpFor(agent.runSpeed, agent));
  const Scene part = cropped(inquiry_.scene, near, change);
  if (!hasWarps(part)) fenceIn(near, part, settings);
  allowance_ -= trianglesIn(part) + kTrianglesOfATrial;

  const auto graph = tryNavGraph(part, settings, inquiry_.registry);
  if (!graph) return false;
  Planner planner(*graph);
  if (planner.find({{settings.starts[0], {}}, {frame.toFile(way.back()), {}}}) != PathStatus::kFound) return false;
  // An end may have been taken to mean other ground.
  const std::vector<Vec3>& points = planner.path().points;
  const auto isAt = [&](Vec3 point, Vec3 end) {
    const Vec3 off = frame.toWorking(point) - end;
    return length(plan(off)) <= agent.radius / 4 && std::abs(off.z) <= agent.step;
  };
  return isAt(points.front(), way.front()) && isAt(points.back(), way.back());
}

}  // namespace navbake
