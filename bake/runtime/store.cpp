#include "bake/runtime/store.h"

#include "bake/runtime/ground/layout.h"
#include "bake/runtime/search/clusters.h"

namespace navbake::runtime {
namespace {

/// Each holds a mesh, for one radius.
constexpr std::size_t kMostLayouts = 16;
/// A crowd that has missed more than this plans all of its paths again.
constexpr std::size_t kMostChangesKept = 4096;

}  // namespace

Store::Store(Directory directory)
    : Directory(std::move(directory)),
      tiles(entries.size()),
      tileTree(BoxTree::of(entries, [](const TileEntry& entry) { return entry.reach; })),
      coverTree(cover, [&](const Cover& spot) { return boxAround(std::array{frame.toWorking(spot.position)}); }) {
  nodes.resize(firstNodes.back());
  edges.resize(bakedEdges);
  for (std::size_t type = 0; type < kEdgeTypeCount; ++type) bareEdges.at(type).type = EdgeType(type);
}

void Store::note(const Change& change) {
  ++revision;
  if (change.kind == Change::Kind::kDrops) lastDrop = revision;
  changes.push_back(change);
  if (changes.size() > kMostChangesKept) changes.pop_front();
}

bool Store::cut(std::size_t budget) {
  Change change;
  const auto isDone = [&] { return std::ranges::none_of(layouts_, &Layout::hasWaiting); };
  while (budget > 0 && !isDone()) {
    if (layouts_[turns_++ % layouts_.size()]->recutOldest(change.box)) --budget;
  }
  // Otherwise the change that made them wait has just been noted.
  if (defersCutting && !change.box.empty()) note(change);
  return isDone();
}

void Store::cutUnlessDeferred() {
  if (!defersCutting) cut(std::numeric_limits<std::size_t>::max());
}

void Store::reserveForAllTiles() {
  std::size_t polygonCount = 0;
  std::size_t sideCount = 0;
  for (const TileEntry& entry : entries) {
    polygonCount += entry.polygonCount;
    sideCount += entry.sideCount;
  }
  mesh.polygons.reserve(polygonCount);
  mesh.sides.reserve(sideCount);
  mesh.corners.reserve(sideCount);
}

Box3 Store::boundsOf(EdgeId id) const {
  Box3 box = boxAround(nodes[edges[id].from].position, nodes[edges[id].to].position);
  forEachLeg(id, [&](Vec3 /*from*/, Vec3 to) { box.add(to); });
  return box;
}

void Store::forEachEdgeNear(const Box3& box, const std::function<void(EdgeId)>& visit) const {
  const auto offer = [&](EdgeId edge) {
    if (isWhole(edge) && boundsOf(edge).touches(box)) visit(edge);
  };
  forEachTile(box, kNone, [&](const Tile& tile) {
    for (const StoredNode& node : tile.nodes) {
      const Vec3 apart = node.position - nearestIn(box, node.position);
      if (dot(apart, apart) > 1.0 * node.reach * node.reach && node.reach != StoredNode::kAnyReach) continue;
      for (EdgeId edge = node.firstEdge; edge < node.endEdge; ++edge) offer(edge);
    }
  });
  for (EdgeId edge = bakedEdges; edge < edges.size(); ++edge) offer(edge);
}

double Store::groundArea() const {
  double area = 0;
  for (const Tile& tile : tiles) area += tile.areaUpTo.empty() ? 0 : tile.areaUpTo.back();
  return area;
}

std::uint32_t Store::sectorNamed(std::string_view name) const {
  return name.empty() ? kNone : static_cast<std::uint32_t>(std::ranges::find(sectorNames, name) - sectorNames.begin());
}

bool Store::sees(NodeId a, NodeId b) const {
  const auto [earlier, later] = std::minmax(a, b);
  if (a == b || later >= firstNodes.back() || !hasSight || !nodes.has(earlier)) return a == b;
  const Tile& tile = tiles[nodes[earlier].tile];
  const std::vector<NodeRun>& runs = tile.sight[static_cast<std::size_t>(&nodes[earlier] - tile.nodes.data())];
  const auto after = std::ranges::upper_bound(runs, later, {}, &NodeRun::first);
  return after != runs.begin() && later < (after - 1)->first + (after - 1)->count;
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
  // One that a crowd holds would be made again in its next step.
  const auto idle = std::ranges::find(layouts_, 1, &std::shared_ptr<Layout>::use_count);
  if (layouts_.size() >= kMostLayouts && idle != layouts_.end()) layouts_.erase(idle);
  return layouts_.emplace_back(std::make_shared<Layout>(*this, radius));
}

std::shared_ptr<const Clusters> Store::clusters() const {
  const std::lock_guard lock(mutex_);
  if (!clusters_) clusters_ = std::make_shared<Clusters>(*this);
  return clusters_;
}

}  // namespace navbake::runtime
