#include "bake/links/gather_links.h"

#include <algorithm>
#include <deque>
#include <numeric>
#include <set>

#include "bake/core/parallel.h"
#include "bake/links/sieve.h"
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
  Gatherer(const Arena& arena, const Thinning& thinning, const LinkSource& source)
      : arena_(arena),
        thinning_(thinning),
        islands_(islandsOf(arena.surface)),
        rounds_(islands_.size(), kNever),
        sieve_(arena, thinning),
        source_(source) {}

  void require(std::vector<Link> links) {
    std::vector<Hop> hops(links.size());
    const auto faults = parallelMap(links.size(), [&](std::size_t i) { return test(links[i], arena_, hops[i]); });
    for (std::size_t i = 0; i < links.size(); ++i) {
      if (const auto& fault = faults[i]) {
        result_.refused.emplace_back(std::move(links[i]), *fault);
      } else {
        sieve_.keep({std::move(links[i]), hops[i]}, 0);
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
      if (source_) {
        LinkFinds finds = source_([&](CellId cell) { return isReached(cell); });
        for (TestedLink& found : finds.links) sieve_.keep(std::move(found), 0);
        append(result_.missed, std::move(finds.missed));
      }
      for (std::size_t i = 0; i < searches.size(); ++i) searchFrom(round, searches[i], searches[i].yields ? i + 1 : 0);
    } while (spread(++round));
  }

  GatheredLinks finish() && {
    sieve_.dropRedundant();
    keepTellingMisses();
    if (source_) {
      result_.all = sieve_.take();
    } else {
      for (auto& [link, hop] : sieve_.take()) {
        if (isReached(hop.from.cell)) result_.links.push_back(std::move(link));
      }
    }
    for (CellId cell = 0; cell < islands_.size(); ++cell) result_.reached.push_back(isReached(cell));
    return std::move(result_);
  }

 private:
  static constexpr std::size_t kNever = ~std::size_t{0};

  [[nodiscard]] bool isReached(CellId cell) const { return rounds_[islands_[cell]] != kNever; }

  /// Gives `round` to the islands that links lead to and that have none. Returns whether there were any.
  bool spread(std::size_t round) {
    bool any = false;
    for (bool more = true; more;) {
      more = false;
      for (const Hop& hop : sieve_.hops().all()) {
        if (!isReached(hop.from.cell) || isReached(hop.to.cell)) continue;
        rounds_[islands_[hop.to.cell]] = round;
        any = more = true;
      }
    }
    return any;
  }

  void searchFrom(std::size_t round, const LinkSearch& search, std::size_t weakness) {
    while (scouts_.size() < kScouts) scouts_.emplace_back(arena_, sieve_.hops(), thinning_);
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
          scouts_[lane].startAt(search.origins[origins[first + i]], search.type);
          search.tryFrom(origins[first + i], scouts_[lane]);
          finds[i] = scouts_[lane].takeFinds();
          misses[i] = scouts_[lane].takeMisses();
        }
      });
      for (auto& list : misses) append(result_.missed, std::move(list));
      for (auto& list : finds) {
        for (TestedLink& found : list) {
          if (!sieve_.isServed(found.hop)) sieve_.keep(std::move(found), weakness);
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
      return !from || !to || !isReached(from->cell) ||
             sieve_.isServed({.from = *from, .to = *to, .length = distance(start, end)}) || !seen.insert(key).second;
    });
  }

  const Arena& arena_;
  const Thinning& thinning_;
  std::vector<CellId> islands_;
  std::vector<std::size_t> rounds_;  // for each island, the round in which it is searched
  LinkSieve sieve_;
  const LinkSource& source_;
  std::deque<Scout> scouts_;
  GatheredLinks result_;
};

}  // namespace

GatheredLinks gatherLinks(const Arena& arena, std::vector<Link> required, std::span<const LinkSearch> searches,
                          std::span<const Spot> starts, const Thinning& thinning) {
  return gatherLinks(arena, std::move(required), searches, starts, thinning, {});
}

GatheredLinks gatherLinks(const Arena& arena, std::vector<Link> required, std::span<const LinkSearch> searches,
                          std::span<const Spot> starts, const Thinning& thinning, const LinkSource& source) {
  Gatherer gatherer(arena, thinning, source);
  gatherer.require(std::move(required));
  gatherer.search(searches, starts);
  return std::move(gatherer).finish();
}

}  // namespace navbake
