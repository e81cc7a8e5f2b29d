#include "bake/runtime/planner.h"

#include <unordered_set>

#include "bake/model/graph_faults.h"
#include "bake/runtime/random.h"
#include "bake/runtime/search/any_angle_search.h"
#include "bake/runtime/search/clusters.h"
#include "bake/runtime/search/corridor_search.h"
#include "bake/runtime/search/joins.h"
#include "bake/runtime/search/node_search.h"
#include "bake/runtime/search/path_builder.h"
#include "bake/runtime/search/reach.h"
#include "bake/runtime/search/smooth.h"

namespace navbake {

using runtime::kNone;

/// Runs one search after another, and keeps the best path that any of them finds.
class Planner::Work {
 public:
  explicit Work(const runtime::Store& store) : store_(store) {}

  PathStatus begin(const PathRequest& request) {
    request_ = request;
    restarts_ = 0;
    request_.stealth = store_.hasSight && request.stealth > 0 ? std::min(request.stealth, 1e6) : 0;
    if (request_.stealth > 0) {
      request_.search = std::max(request.search, Search::kAStar);
      request_.smooth = false;
    }
    expanded = 0;
    if (!prepare()) return status_;
    const runtime::Query& query = this->query();
    const bool onMesh = query.start.place.polygon != kNone && (query.goalIsOff || query.goal.place.polygon != kNone);
    byNodes_ = !onMesh || !store_.nodesArePolygons || request_.search > Search::kQuick;
    hasSurface_ =
        onMesh && store_.routing != Routing::kAlongEdges && query.filter.mayCutAcross(query.start.place.polygon);
    if (byNodes_) nodes_.prepare(query);
    start(request.coarse && !query.goalIsOff ? Stage::kClusters : firstFineStage());
    return status_;
  }

  PathStatus advance(std::size_t budget) {
    if (status_ == PathStatus::kSearching && revision_ != store_.revision) {
      const int restarts = restarts_ + 1;
      begin(request_);
      restarts_ = restarts;
      if (restarts > 1) budget = std::numeric_limits<std::size_t>::max();
    }
    const std::size_t given = budget;
    while (status_ == PathStatus::kSearching && advanceStage(budget)) start(stageAfter());
    expanded += given - budget;
    return status_;
  }

  PathStatus findRandom(const PathEnd& from, std::size_t depth, std::uint64_t seed, const Actor& actor) {
    request_ = {.from = from, .to = from, .actor = actor, .smooth = false};
    expanded = 0;
    if (!prepare()) return status_;
    const runtime::QueryFilter& filter = query().filter;
    const auto first = closestNodeTo(filter, query().start);
    if (!first) return status_ = PathStatus::kStartOffGraph;
    route_.nodes = {*first};
    std::pmr::vector<EdgeId> edges(&memory_);
    std::pmr::unordered_set<NodeId> visited({*first}, 0, &memory_);
    for (SeededRandom random(seed); edges.size() < depth; ++expanded) {
      std::array choices{std::pmr::vector<EdgeId>(&memory_),
                         std::pmr::vector<EdgeId>(&memory_)};  // to new nodes, and to old ones
      store_.forEachEdge(route_.nodes.back(), [&](EdgeId edge) {
        if (filter.costOf(edge) < kInfinity) choices.at(visited.count(store_.edges[edge].to)).push_back(edge);
      });
      const std::pmr::vector<EdgeId>& best = choices[0].empty() ? choices[1] : choices[0];
      if (best.empty()) break;
      edges.push_back(best[random.below(best.size())]);
      visited.insert(route_.nodes.emplace_back(store_.edges[edges.back()].to));
    }
    route_.end = store_.nodes[route_.nodes.back()].position;
    fillHops(query(), edges, filter.layout().places[route_.nodes.back()], route_);
    builder_.build(query(), route_, path);
    return status_ = edges.size() == depth ? PathStatus::kFound : PathStatus::kPartial;
  }

  bool reaches(const PathEnd& from, const PathEnd& to, const Actor& actor) {
    constexpr std::size_t kMostActorsKept = 8;
    if (std::exchange(islandsRevision_, store_.revision) != store_.revision) islands_.clear();
    const runtime::QueryFilter filter(store_, actor, &memory_);
    const auto start = endOutOfDoorway(filter, from);
    const auto goal = endOutOfDoorway(filter, to);
    if (!start || !goal) return false;
    // A layout that was made again numbers its polygons anew.
    const auto known = std::ranges::find_if(islands_, [&](const auto& entry) {
      return entry.first.actor() == actor && &entry.first.layout() == &filter.layout();
    });
    if (known != islands_.end()) return known->second.joins(filter, *start, *goal);
    if (islands_.size() == kMostActorsKept) islands_.erase(islands_.begin());
    return islands_.emplace_back(filter, runtime::Islands(filter)).second.joins(filter, *start, *goal);
  }

  Path path;
  std::size_t expanded = 0;

 private:
  enum class Stage : std::uint8_t { kClusters, kNodes, kCorridor, kAnyAngle, kDone };

  runtime::Query& query() { return *query_; }  // NOLINT(bugprone-unchecked-optional-access): set by prepare

  static std::optional<runtime::End> endOutOfDoorway(const runtime::QueryFilter& filter, const PathEnd& point) {
    std::optional<runtime::End> end = endAt(filter, point);
    if (!end || end->node != kNoNode || end->place.polygon == kNone) return end;
    end->place = outOfDoorway(filter, end->place);
    end->sector = filter.mesh().polygons[end->place.polygon].sector;
    return end;
  }

  /// Returns false, with the status set, if an end is off the graph.
  bool prepare() {
    builder_.clear(path);
    builder_.clear(best_);
    complete_ = false;
    status_ = PathStatus::kStartOffGraph;
    if (std::exchange(revision_, store_.revision) != store_.revision || !query_ ||
        query_->filter.actor() != request_.actor) {
      query_.emplace(runtime::Query{.filter = {store_, request_.actor, &memory_}});
    }
    runtime::Query& query = this->query();
    query.search = request_.search;
    query.smooth = request_.smooth;
    query.partial = request_.partial;
    query.stealth = request_.stealth;
    query.watcher = request_.watcher;
    query.fence = nullptr;
    const auto from = endOutOfDoorway(query.filter, request_.from);
    if (!from) return false;
    status_ = PathStatus::kGoalOffGraph;
    const auto to = endOutOfDoorway(query.filter, request_.to);
    if (!to && (!request_.partial || request_.to.node != kNoNode || !isInRange(request_.to.point))) return false;
    query.start = *from;
    query.goal = to.value_or(runtime::End{{store_.frame.toWorking(request_.to.point)}});
    query.goalIsOff = !to;
    query.estimate = runtime::Estimate(query.filter, query.goal.place.position);
    status_ = PathStatus::kSearching;
    return true;
  }

  [[nodiscard]] Stage firstFineStage() const { return byNodes_ ? Stage::kNodes : Stage::kCorridor; }

  void start(Stage stage) {
    stage_ = stage;
    if (stage == Stage::kClusters) {
      const auto nodeOf = [&](const runtime::End& end, std::span<const runtime::Join> joins) {
        if (!byNodes_) return query().filter.mesh().polygons[end.place.polygon].node;
        return joins.empty() ? kNoNode : joins[0].node;
      };
      fence_.begin(query(), nodeOf(query().start, nodes_.firstNodes()), nodeOf(query().goal, nodes_.lastNodes()));
    } else if (stage == Stage::kNodes) {
      nodes_.begin();
    } else if (stage == Stage::kCorridor) {
      corridor_.begin(query());
    } else if (stage == Stage::kAnyAngle) {
      anyAngle_.begin(query());
    } else {
      std::swap(path, best_);
      status_ = complete_ ? PathStatus::kFound : PathStatus::kPartial;
      if (path.points.empty()) status_ = PathStatus::kNoRoute;
    }
  }

  bool advanceStage(std::size_t& budget) {
    const auto run = [&](auto& search) {
      if (!search.advance(budget)) return false;
      if (search.take(route_)) keepIfBetter();
      return true;
    };
    if (stage_ == Stage::kClusters) return fence_.advance(budget);
    if (stage_ == Stage::kNodes) return run(nodes_);
    return stage_ == Stage::kCorridor ? run(corridor_) : run(anyAngle_);
  }

  Stage stageAfter() {
    if (stage_ == Stage::kClusters) {
      if (fence_.found()) query().fence = &fence_;
      return firstFineStage();
    }
    // The clusters know nothing of what is closed within them.
    if (std::exchange(query().fence, nullptr) != nullptr && !complete_) return stage_;
    if (stage_ == Stage::kNodes) return byNodes_ && hasSurface_ && surfaceHelps() ? Stage::kCorridor : Stage::kDone;
    if (!complete_ || request_.search != Search::kShortest || request_.coarse) return Stage::kDone;
    if (stage_ == Stage::kCorridor) return Stage::kAnyAngle;
    // That search measures from above. Where costs vary, so that routes differ much, the edges may know better.
    if (byNodes_ || query().filter.isPlain()) return Stage::kDone;
    nodes_.prepare(query());
    return Stage::kNodes;
  }

  /// An edge's size and type are those of one line, and a node may be far from the nearest point that can be reached.
  bool surfaceHelps() {
    const bool wide = query().filter.edgesMayMissWays();
    if (request_.search > Search::kQuick) return wide && !complete_;
    const bool fussy = !request_.actor.uses(EdgeType::kWade) || !request_.actor.uses(EdgeType::kCrouch);
    return wide || fussy || (!complete_ && request_.partial);
  }

  void keepIfBetter() {
    const double shortBy = distance(route_.end, query().goal.place.position);
    const bool first = best_.points.empty();
    if (!route_.complete && !first && (complete_ || shortBy >= shortBy_)) return;
    builder_.build(query(), route_, candidate_);
    if (complete_ && candidate_.cost >= best_.cost) return;
    std::swap(best_, candidate_);
    complete_ = route_.complete;
    shortBy_ = shortBy;
  }

  const runtime::Store& store_;
  /// It keeps what it is given back, so a warm query allocates nothing.
  std::pmr::unsynchronized_pool_resource memory_{{.largest_required_pool_block = std::size_t{1} << 20U}};
  std::vector<std::pair<runtime::QueryFilter, runtime::Islands>> islands_;
  std::uint64_t islandsRevision_ = 0;
  PathRequest request_;
  int restarts_ = 0;
  std::uint64_t revision_ = 0;
  std::optional<runtime::Query> query_;
  PathStatus status_ = PathStatus::kNoRoute;
  Stage stage_ = Stage::kDone;
  bool byNodes_ = false;
  bool hasSurface_ = false;  // that may be searched besides the nodes

  runtime::Fence fence_;
  runtime::NodeSearch nodes_;
  runtime::CorridorSearch corridor_;
  runtime::AnyAngleSearch anyAngle_;
  runtime::PathBuilder builder_;
  runtime::Route route_;
  Path candidate_;
  Path best_;
  bool complete_ = false;  // the best reaches the goal
  double shortBy_ = 0;
};

Planner::Planner(const NavGraph& graph) : work_(std::make_unique<Work>(graph.store())) {}
Planner::Planner(Planner&& other) noexcept = default;
Planner& Planner::operator=(Planner&& other) noexcept = default;
Planner::~Planner() = default;

PathStatus Planner::find(const PathRequest& request) {
  begin(request);
  return advance(std::numeric_limits<std::size_t>::max());
}

PathStatus Planner::begin(const PathRequest& request) { return work_->begin(request); }
PathStatus Planner::advance(std::size_t mostExpanded) { return work_->advance(mostExpanded); }

PathStatus Planner::findRandom(const PathEnd& from, std::size_t depth, std::uint64_t seed, const Actor& actor) {
  return work_->findRandom(from, depth, seed, actor);
}

bool Planner::reaches(const PathEnd& from, const PathEnd& to, const Actor& actor) {
  return work_->reaches(from, to, actor);
}

const Path& Planner::path() const { return work_->path; }
std::size_t Planner::expanded() const { return work_->expanded; }

}  // namespace navbake
