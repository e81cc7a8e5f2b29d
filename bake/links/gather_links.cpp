#include "bake/links/gather_links.h"

#include <algorithm>
#include <deque>
#include <numeric>
#include <set>

#include "bake/core/parallel.h"
#include "bake/surface/walk.h"

namespace navbake {
namespace {

/// Origins are tried in batches. Those of one batch do not see each other's links, so they can be tried at once, and
/// the batches are the same at any thread count.
constexpr std::size_t kScouts = 16;
constexpr std::size_t kLeastBatch = 32;
constexpr std::size_t kMostBatches = 24;

class Gatherer {
 public:
  Gatherer(const Arena& arena, const Thinning& thinning)
      : arena_(arena),
        thinning_(thinning),
        islands_(islandsOf(arena.surface)),
        rounds_(islands_.size(), kNever),
        hops_(islands_.size()),
        shut_(arena, hops_, Reach::Doors::kShut),
        open_(arena, hops_, Reach::Doors::kOpen) {
    for (std::size_t i = 0; i < kScouts; ++i) scouts_.emplace_back(arena, hops_, thinning);
  }

  void require(std::vector<Link> links) {
    std::vector<Hop> hops(links.size());
    const auto faults = parallelMap(links.size(), [&](std::size_t i) { return test(links[i], arena_, hops[i]); });
    for (std::size_t i = 0; i < links.size(); ++i) {
      if (const auto& fault = faults[i]) {
        result_.refused.emplace_back(std::move(links[i]), *fault);
      } else {
        keep({std::move(links[i]), hops[i]}, 0);
      }
    }
  }

  /// Each round searches from the islands that the one before it reached.
  void search(std::span<const LinkSearch> searches, std::span<const Spot> starts) {
    if (starts.empty()) std::ranges::fill(rounds_, 0);
    for (const Spot& start : starts) rounds_[islands_[start.cell]] = 0;
    std::size_t round = 0;
    spread(round);
    do {
      for (std::size_t i = 0; i < searches.size(); ++i) searchFrom(round, searches[i], searches[i].yields ? i + 1 : 0);
    } while (spread(++round));
  }

  GatheredLinks finish() && {
    dropRedundant();
    keepTellingMisses();
    for (std::size_t i = 0; i < kept_.size(); ++i) {
      if (hops_[i].usable && isReached(hops_[i].from.cell)) result_.links.push_back(std::move(kept_[i].link));
    }
    for (CellId cell = 0; cell < islands_.size(); ++cell) result_.reached.push_back(isReached(cell));
    return std::move(result_);
  }

 private:
  static constexpr std::size_t kNever = ~std::size_t{0};

  struct Kept {
    Link link;
    std::size_t weakness;  // the higher, the sooner it is dropped; 0 for never
  };

  [[nodiscard]] bool isReached(CellId cell) const { return rounds_[islands_[cell]] != kNever; }

  void keep(TestedLink found, std::size_t weakness) {
    hops_.add(found.hop);
    kept_.push_back({std::move(found.link), weakness});
  }

  /// Gives `round` to the islands that links lead to and that have none. Returns whether there were any.
  bool spread(std::size_t round) {
    bool any = false;
    for (bool more = true; more;) {
      more = false;
      for (std::size_t i = 0; i < kept_.size(); ++i) {
        if (!isReached(hops_[i].from.cell) || isReached(hops_[i].to.cell)) continue;
        rounds_[islands_[hops_[i].to.cell]] = round;
        any = more = true;
      }
    }
    return any;
  }

  /// A door may be locked, so a way through one only stands in for a link that passes a door too.
  bool isServed(const Hop& hop) {
    Reach& reach = hop.throughDoor ? open_ : shut_;
    reach.startAt(hop.from);
    return reach.isWithin(hop.to, thinning_.detourAllowed(hop.length));
  }

  void searchFrom(std::size_t round, const LinkSearch& search, std::size_t weakness) {
    std::vector<std::size_t> origins;
    for (std::size_t i = 0; i < search.origins.size(); ++i) {
      if (rounds_[islands_[search.origins[i].cell]] == round) origins.push_back(i);
    }
    const std::size_t batch = std::max(kLeastBatch, origins.size() / kMostBatches);
    for (std::size_t first = 0; first < origins.size(); first += batch) {
      std::vector<std::vector<TestedLink>> finds(std::min(batch, origins.size() - first));
      std::vector<std::vector<std::pair<Link, Fault>>> misses(finds.size());
      // Cells are numbered tile by tile, so in their order a large level's geometry stays in the processor's cache.
      std::vector<std::size_t> order(finds.size());
      std::iota(order.begin(), order.end(), 0);
      std::ranges::sort(order, {}, [&](std::size_t i) { return search.origins[origins[first + i]].cell; });
      parallelFor(kScouts, [&](std::size_t lane) {
        for (std::size_t turn = lane * order.size() / kScouts; turn < (lane + 1) * order.size() / kScouts; ++turn) {
          const std::size_t i = order[turn];
          scouts_[lane].startAt(search.origins[origins[first + i]]);
          search.tryFrom(origins[first + i], scouts_[lane]);
          finds[i] = scouts_[lane].takeFinds();
          misses[i] = scouts_[lane].takeMisses();
        }
      });
      for (auto& list : misses) append(result_.missed, std::move(list));
      for (auto& list : finds) {
        for (TestedLink& found : list) {
          if (!isServed(found.hop)) keep(std::move(found), weakness);
        }
      }
    }
  }

  /// One for each pair of places a few metres across, and none where the links that were kept serve.
  void keepTellingMisses() {
    std::set<std::array<double, 6>> seen;
    std::erase_if(result_.missed, [&](const std::pair<Link, Fault>& miss) {
      const Vec3 start = miss.first.route.front();
      const Vec3 end = miss.first.route.back();
      std::array key{start.x, start.y, start.z, end.x, end.y, end.z};
      for (double& coordinate : key) coordinate = std::floor(coordinate / 3);
      const auto from = arena_.surface.locate(start);
      const auto to = arena_.surface.locate(end);
      return !from || !to || isServed({.from = *from, .to = *to, .length = distance(start, end)}) ||
             !seen.insert(key).second;
    });
  }

  void dropRedundant() {
    std::vector<std::size_t> order;
    for (std::size_t i = 0; i < kept_.size(); ++i) {
      if (kept_[i].weakness > 0) order.push_back(i);
    }
    std::ranges::stable_sort(order, std::greater(),
                             [&](std::size_t i) { return std::pair(kept_[i].weakness, hops_[i].length); });
    for (const std::size_t i : order) {
      hops_[i].usable = false;
      hops_[i].usable = !isServed(hops_[i]);
    }
  }

  const Arena& arena_;
  const Thinning& thinning_;
  std::vector<CellId> islands_;
  std::vector<std::size_t> rounds_;  // for each island, the round in which it is searched
  HopTable hops_;                    // one for each of kept_
  std::vector<Kept> kept_;
  Reach shut_;
  Reach open_;
  std::deque<Scout> scouts_;
  GatheredLinks result_;
};

}  // namespace

GatheredLinks gatherLinks(const Arena& arena, std::vector<Link> required, std::span<const LinkSearch> searches,
                          std::span<const Spot> starts, const Thinning& thinning) {
  Gatherer gatherer(arena, thinning);
  gatherer.require(std::move(required));
  gatherer.search(searches, starts);
  return std::move(gatherer).finish();
}

}  // namespace navbake
