#include "bake/tools/compare/graph_diff.h"

#include "bake/core/parallel.h"
#include "bake/core/union_find.h"
#include "bake/runtime/ground/layout.h"
#include "bake/runtime/search/reach.h"

namespace navbake {
namespace {

using runtime::kNone;
using runtime::PolygonId;
using runtime::Store;

/// Ground is sampled on a lattice at least this fine, in metres, unless that would take more samples than this.
constexpr double kFinestLattice = 0.1;
constexpr double kMostSamples = 2e6;
/// Outlines that are simplified anew move by a few centimetres, and the search for links by a metre or two.
constexpr double kSameOutline = 0.06;
constexpr double kSameLinkEnd = 2;

struct Sample {
  Vec3 point;
  PolygonId own = 0;
  PolygonId other = kNone;
};

/// Sets of nodes that each have a way to all the others.
std::vector<std::uint32_t> roundTripsOf(const Store& store) {
  std::vector<std::pair<NodeId, NodeId>> arcs;
  for (EdgeId edge = 0; edge < store.edges.size(); ++edge) {
    if (carriesAgent(store.edges[edge].type)) arcs.emplace_back(store.edges[edge].from, store.edges[edge].to);
  }
  return runtime::strongComponentsOf(store.nodes.size(), arcs);
}

/// The same for each polygon.
std::vector<std::uint32_t> polygonSetsOf(const NavGraph& graph) {
  const Store& store = graph.store();
  const std::vector<std::uint32_t> sets = roundTripsOf(store);
  return parallelMap(store.mesh.polygons.size(), [&](std::size_t i) {
    const auto id = static_cast<PolygonId>(i);
    const runtime::MeshFace& face = store.mesh.polygons[id];
    const Vec3 middle = store.mesh.placeIn(id, plan(meanCorner(store.mesh.ring(id)))).position;
    const Location place{store.frame.toFile(middle), store.sectorNames[face.sector], id};
    const NodeId node = face.node != kNoNode ? face.node : graph.closestNode(place).value_or(kNoNode);
    return node == kNoNode ? kNone : sets[node];
  });
}

/// One graph's ground and links, held against another's.
class OneWayDiff {
 public:
  OneWayDiff(const NavGraph& own, const NavGraph& other, const Frame& frame, double spacing)
      : ownGraph_(own), otherGraph_(other), own_(own.store()), other_(other.store()), frame_(frame), spacing_(spacing) {
    // Sectors of a mesh may be divided anew, but where portals warp only a name tells two spaces apart.
    checksSectors_ = own_.warps || other_.warps;
    if (other_.mesh.polygons.empty()) return;
    samples_ = parallelCollect<Sample>(own_.mesh.polygons.size(), [&](std::size_t id, std::vector<Sample>& found) {
      addSamples(static_cast<PolygonId>(id), found);
    });
  }

  [[nodiscard]] std::vector<ChangedArea> groundNotInOther() const {
    std::vector<Sample> missing;
    std::ranges::copy_if(samples_, std::back_inserter(missing),
                         [](const Sample& sample) { return sample.other == kNone; });
    const BoxTree tree = BoxTree::of(missing, [](const Sample& sample) { return Box3{sample.point, sample.point}; });
    UnionFind touching(missing.size());
    for (std::uint32_t i = 0; i < missing.size(); ++i) {
      const Vec3 reach{1.5 * spacing_, 1.5 * spacing_, own_.agent.step + 2 * spacing_};
      tree.forEach({missing[i].point - reach, missing[i].point + reach}, [&](std::uint32_t k) { touching.join(i, k); });
    }
    return patchesOf(missing, touching.sets());
  }

  /// Where one set of this graph has become several in the other, all but the largest of those.
  [[nodiscard]] std::vector<ChangedArea> groundApartInOther() const {
    const std::vector<std::uint32_t> ownSets = polygonSetsOf(ownGraph_);
    const std::vector<std::uint32_t> otherSets = polygonSetsOf(otherGraph_);
    std::map<std::uint32_t, std::map<std::uint32_t, std::vector<std::uint32_t>>> parts;
    for (std::uint32_t i = 0; i < samples_.size(); ++i) {
      if (samples_[i].other != kNone) parts[ownSets[samples_[i].own]][otherSets[samples_[i].other]].push_back(i);
    }
    std::vector<std::vector<std::uint32_t>> apart;
    for (auto& [set, pieces] : parts) {
      pieces.erase(std::ranges::max_element(pieces, {}, [](const auto& piece) { return piece.second.size(); }));
      for (auto& piece : pieces) apart.push_back(std::move(piece.second));
    }
    return patchesOf(samples_, apart);
  }

  [[nodiscard]] std::vector<LinkChange> linksNotInOther() const {
    const std::vector<LinkChange> others = linksOf(other_);
    const BoxTree starts = BoxTree::of(others, [](const LinkChange& link) { return Box3{link.from, link.from}; });
    std::vector<LinkChange> missing;
    for (LinkChange& link : linksOf(own_)) {
      bool found = false;
      starts.forEach(Box3{link.from, link.from}.grown(kSameLinkEnd), [&](std::uint32_t i) {
        const LinkChange& other = others[i];
        const auto isSame = [&](Vec3 a, Vec3 b) {
          return distance(a, b) <= kSameLinkEnd && std::abs(a.z - b.z) <= runtime::floorGapOf(own_.agent);
        };
        found = found || (other.type == link.type && other.object == link.object && isSame(other.from, link.from) &&
                          isSame(other.to, link.to) && (!checksSectors_ || other.sector == link.sector));
      });
      if (!found) {
        missing.push_back({link.type, link.object, frame_.toFile(link.from), frame_.toFile(link.to), link.sector});
      }
    }
    return missing;
  }

 private:
  static std::vector<LinkChange> linksOf(const Store& store) {
    std::vector<LinkChange> links;
    std::map<std::pair<std::string, std::uint32_t>, Box3> doors;
    for (EdgeId id = 0; id < store.edges.size(); ++id) {
      const runtime::StoredEdge& edge = store.edges[id];
      const EdgeType type = store.edges[id].type;
      const std::uint32_t sector = store.nodes[edge.from].sector;
      const std::string object = edge.details != nullptr && edge.details->action ? edge.details->action->object : "";
      if (type == EdgeType::kDoor && (!store.nodesArePolygons || store.nodes[edge.from].polygon == kNone ||
                                      store.mesh.polygons[store.nodes[edge.from].polygon].ground == type)) {
        doors[{object, sector}].add(store.nodes[edge.from].position);
      }
      // Throws and flights are too many to list, and follow from the ground.
      if (isOnFoot(type) || !carriesAgent(type) || type == EdgeType::kFly) continue;
      links.push_back({type, object, store.nodes[edge.from].position, store.nodes[store.edges[id].to].position,
                       store.sectorNames[sector]});
    }
    for (const auto& [door, box] : doors) {
      const Vec3 middle = mix(box.lo, box.hi, 0.5);
      links.push_back({EdgeType::kDoor, door.first, middle, middle, store.sectorNames[door.second]});
    }
    return links;
  }

  void addSamples(PolygonId id, std::vector<Sample>& found) const {
    const std::span<const Vec3> ring = own_.mesh.ring(id);
    const Box3 box = boxAround(ring);
    // Off the round numbers that walls stand on.
    const auto lineAt = [&](std::int64_t number) { return (static_cast<double>(number) + 0.437) * spacing_; };
    const auto firstFrom = [&](double least) { return std::llround(std::ceil(least / spacing_ - 0.437)); };
    for (std::int64_t row = firstFrom(box.lo.y); lineAt(row) < box.hi.y; ++row) {
      const double y = lineAt(row);
      Box2 cut;
      for (std::size_t i = 0; i < ring.size(); ++i) {
        const Vec2 a = plan(ring[i]);
        const Vec2 b = plan(ring[nextIndex(i, ring.size())]);
        if ((a.y > y) != (b.y > y)) cut.add(mix(a, b, (y - a.y) / (b.y - a.y)));
      }
      for (std::int64_t at = cut.empty() ? 0 : firstFrom(cut.lo.x); lineAt(at) < cut.hi.x; ++at) {
        const Vec3 point{lineAt(at), y, fanHeight(ring, {lineAt(at), y})};
        found.push_back({point, id, otherPolygonAt(point, own_.sectorNames[own_.mesh.polygons[id].sector])});
      }
    }
  }

  [[nodiscard]] PolygonId otherPolygonAt(Vec3 point, const std::string& sector) const {
    const runtime::Mesh& mesh = other_.mesh;
    const double gap = 2 * own_.agent.step + 0.01;
    PolygonId best = kNone;
    double least = kSameOutline;
    other_.forEachPolygon(
        column(Box2{plan(point), plan(point)}.grown(least), point.z - gap, point.z + gap), kNone, [&](PolygonId id) {
          const Vec2 nearest = mesh.nearestIn(id, plan(point));
          if (distance(nearest, plan(point)) >= least || std::abs(fanHeight(mesh.ring(id), nearest) - point.z) > gap ||
              (checksSectors_ && other_.sectorNames[mesh.polygons[id].sector] != sector)) {
            return;
          }
          least = distance(nearest, plan(point));
          best = id;
        });
    return best;
  }

  [[nodiscard]] std::vector<ChangedArea> patchesOf(const std::vector<Sample>& samples,
                                                   const std::vector<std::vector<std::uint32_t>>& sets) const {
    std::vector<ChangedArea> patches;
    for (const std::vector<std::uint32_t>& set : sets) {
      if (set.size() < 2) continue;
      ChangedArea& patch =
          patches.emplace_back(ChangedArea{.area = static_cast<double>(set.size()) * spacing_ * spacing_});
      for (const std::uint32_t i : set) patch.bounds.add(frame_.toFile(samples[i].point));
      const Vec3 middle = frame_.toWorking(mix(patch.bounds.lo, patch.bounds.hi, 0.5));
      const Sample& central =
          samples[std::ranges::min(set, {}, [&](std::uint32_t i) { return distance(samples[i].point, middle); })];
      patch.at = frame_.toFile(central.point);
      patch.sector = own_.sectorNames[own_.mesh.polygons[central.own].sector];
    }
    std::ranges::stable_sort(patches, std::greater(), &ChangedArea::area);
    return patches;
  }

  const NavGraph& ownGraph_;
  const NavGraph& otherGraph_;
  const Store& own_;
  const Store& other_;
  Frame frame_;
  double spacing_;
  bool checksSectors_ = false;
  std::vector<Sample> samples_;
};

}  // namespace

GraphDiff diffGraphs(const NavGraph& older, const NavGraph& newer) {
  double spacing = kFinestLattice;
  for (const Store* store : {&older.store(), &newer.store()}) {
    if (!store->hasGround) continue;
    const Vec3 size = boxAround(store->mesh.corners).size();
    spacing = std::max({spacing, std::sqrt(store->groundArea() / kMostSamples), length(size) / kMostSamples});
  }
  const OneWayDiff before(older, newer, newer.frame(), spacing);
  const OneWayDiff after(newer, older, newer.frame(), spacing);
  return {older.store().hasGround && newer.store().hasGround,
          after.groundNotInOther(),
          before.groundNotInOther(),
          before.groundApartInOther(),
          after.groundApartInOther(),
          after.linksNotInOther(),
          before.linksNotInOther()};
}

}  // namespace navbake
