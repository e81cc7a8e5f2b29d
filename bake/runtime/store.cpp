#include "bake/runtime/store.h"

#include "bake/runtime/ground/layout.h"
#include "bake/runtime/search/tiles.h"

namespace navbake::runtime {
namespace {

/// So few that an estimate stays quick.
constexpr std::size_t kMostShortcutBoxes = 8;
/// Each holds a mesh, for one radius.
constexpr std::size_t kMostLayouts = 16;

void addToBoxes(std::vector<Box3>& boxes, Vec3 point) {
  const auto gap = [&](const Box3& box) { return distance(point, nearestIn(box, point)); };
  const auto nearest = std::ranges::min_element(boxes, {}, gap);
  if (boxes.empty() || (boxes.size() < kMostShortcutBoxes && gap(*nearest) > 2)) {
    boxes.push_back({point, point});
  } else {
    nearest->add(point);
  }
}

}  // namespace

void Shortcuts::add(Vec3 from, Vec3 to) {
  addToBoxes(entrances, from);
  addToBoxes(exits, to);
}

std::uint32_t Store::sectorNamed(std::string_view name) const {
  return name.empty() ? kNone : static_cast<std::uint32_t>(std::ranges::find(sectorNames, name) - sectorNames.begin());
}

bool Store::sees(NodeId a, NodeId b) const {
  const auto [earlier, later] = std::minmax(a, b);
  if (a == b || later >= firstNodes.back()) return a == b;
  const std::span<const NodeRun> runs = sight[earlier];
  const auto after = std::ranges::upper_bound(runs, later, {}, &NodeRun::first);
  return after != runs.begin() && later < (after - 1)->first + (after - 1)->count;
}

EdgeId Store::appendEdge(NodeId from, NodeId to, const Edge& edge) {
  const auto id = static_cast<EdgeId>(edges.size());
  StoredEdge& stored = edges.emplace_back(StoredEdge{.from = from,
                                                     .firstBend = static_cast<std::uint32_t>(bends.size()),
                                                     .length = edge.length / frame.unitsPerMetre,
                                                     .cost = edge.cost / frame.unitsPerMetre});
  for (const Vec3 via : edge.vias) bends.push_back(frame.toWorking(via));
  if (edge.action || !isPlain(edge.type)) stored.details = &details.emplace_back(edge);
  if (edge.action) {
    const Action& action = *edge.action;
    if (action.launch) {
      std::vector<Vec3> route = edge.vias;
      route.insert(route.begin(), frame.toFile(positions[from]));
      route.push_back(frame.toFile(positions[to]));
      route = travelledBy(edge, std::move(route), frame.toFile({0, 0, -agent.gravity}));
      bends.resize(stored.firstBend);
      for (const Vec3 point : std::span(route).subspan(1, route.size() - 2)) bends.push_back(frame.toWorking(point));
    }
    if (action.warp) bends.push_back(frame.toWorking(action.warp->inverse()(frame.toFile(positions[to]))));
    stored.warps = action.warp.has_value();
    std::set<std::string> names{action.object};
    for (const Obstacle& obstacle : action.obstacles) names.insert(obstacle.object);
    names.erase("");
    for (const std::string& name : names) {
      objects[name].edges.push_back(id);
      if (objects[name].closed) ++stored.closedObjects;
    }
  }
  stored.endBend = static_cast<std::uint32_t>(bends.size());

  const double least = leastRate * distance(positions[from], positions[to]);
  if (stored.cost >= least - kFileRounding) {
    stored.cost = std::max(stored.cost, least);
  } else if (carriesAgent(edge.type)) {
    shortcuts.add(positions[from], positions[to]);
  }
  stored.groundCost = stored.cost;
  stored.exposure = static_cast<float>(edge.exposure.value_or(0));
  if (edge.type == EdgeType::kGrenade) throws.push_back(id);
  arcs.push_back({to, static_cast<float>(stored.cost),
                  static_cast<float>(edge.size ? *edge.size / frame.unitsPerMetre : agent.radius), edge.type});
  for (unsigned type = 0; edge.action && isOnFoot(edge.type) && isOnFoot(EdgeType(type)); ++type) {
    if (edge.action->kind.find(nameOf(EdgeType(type))) != std::string::npos) {
      arcs.back().otherTypes |= static_cast<std::uint8_t>(1U << type);
    }
  }
  return id;
}

std::shared_ptr<const Layout> Store::layoutFor(double radius) const {
  // To the millimetre above, so that actors of nearly one size share a layout.
  radius = radius > agent.radius ? std::ceil(std::min(radius, 1e6) * 1000 - 1e-6) / 1000 : 0;
  const std::lock_guard lock(mutex_);
  const auto known = std::ranges::find_if(layouts_, [&](const auto& layout) { return layout->radius == radius; });
  if (known != layouts_.end()) {
    std::rotate(known, known + 1, layouts_.end());
    return layouts_.back();
  }
  if (layouts_.size() == kMostLayouts) layouts_.erase(layouts_.begin());
  return layouts_.emplace_back(std::make_shared<Layout>(*this, radius));
}

std::shared_ptr<const Tiles> Store::tiles() const {
  const std::lock_guard lock(mutex_);
  if (!tiles_) tiles_ = std::make_shared<Tiles>(*this);
  return tiles_;
}

void Store::forgetLayouts() { layouts_.clear(); }

}  // namespace navbake::runtime
