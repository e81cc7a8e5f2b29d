#include "bake/pipeline/tiled/tile_links.h"

#include <list>
#include <mutex>
#include <ranges>

#include "bake/core/parallel.h"
#include "bake/links/link_fields.h"
#include "bake/links/sieve.h"

namespace navbake {
namespace {

/// A search that looks further than this, in metres, would tie each tile to too many others.
constexpr double kWidestHalo = 128;

/// How far from an origin the ways go that a search's links are weighed against.
double haloOf(const LinkSearch& search, const AgentProfile& agent, const Thinning& thinning) {
  const double longest =
      std::hypot(search.reach, std::max({agent.maxDrop, agent.jumpHeight, agent.vaultHeight}) + agent.height);
  return std::max(thinning.detourAllowed(longest), 2 * search.reach) + 12 * agent.radius + 1;
}

/// It has tables as large as the sector, so each thread uses one for tile after tile.
struct Workbench {
  Workbench(const Arena& arena, const Thinning& thinning)
      : sieve(arena, thinning), scout(arena, sieve.hops(), thinning) {}

  LinkSieve sieve;
  Scout scout;
};

class TileSearcher {
 public:
  TileSearcher(const Tiling& tiling, std::vector<LinkSearch> searches, const Thinning& thinning)
      : tiling_(tiling), searches_(std::move(searches)), thinning_(thinning), waiting_(tiling.wanted(1)) {
    for (const LinkSearch& search : searches_) halo_ = std::max(halo_, haloOf(search, tiling.arena().agent, thinning));
    origins_ = parallelMap(searches_.size(), [&](std::size_t i) {
      std::vector<std::vector<std::uint32_t>> byTile(tiling.size());
      for (std::uint32_t k = 0; k < searches_[i].origins.size(); ++k) {
        byTile[tiling.tileOf(searches_[i].origins[k].cell)].push_back(k);
      }
      return byTile;
    });
  }

  /// Those of the tiles that are newly reached.
  LinkFinds operator()(const std::function<bool(CellId)>& isReached) {
    const auto rest = std::ranges::stable_partition(waiting_, [&](std::uint32_t tile) {
      return std::ranges::none_of(std::views::iota(tiling_.cellsOf(tile).first, tiling_.cellsOf(tile).end), isReached);
    });
    std::vector<LinkFinds> finds(rest.size());
    parallelInTurn(rest.size(), [&](std::size_t i) { finds[i] = findsIn(rest[static_cast<std::ptrdiff_t>(i)]); });
    waiting_.erase(rest.begin(), rest.end());
    LinkFinds all;
    for (auto& [links, missed] : finds) {
      append(all.links, std::move(links));
      append(all.missed, std::move(missed));
    }
    return all;
  }

 private:
  LinkFinds findsIn(std::uint32_t tile) {
    const std::array areas{tiling_.coreOf(tile).grown(halo_)};
    if (thinning_.recordsMisses) return search(tile);

    const auto inputs = [&] {
      ByteWriter out;
      out.put(std::string_view("links"), searches_.size());
      // A search's reach, and so whether it is among these, may change with far edits.
      for (const LinkSearch& each : searches_) out.put(each.reach);
      return std::move(out.bytes);
    };
    std::vector<TestedLink> links = tiling_.remembered(tile, areas, inputs, [&] {
      std::vector<TestedLink> found = search(tile).links;
      for (auto& [link, hop] : found) hop.from = hop.to = {};
      return found;
    });
    for (auto& [link, hop] : links) {
      hop.from = tiling_.surface().locate(link.route.front()).value_or(Spot{});
      hop.to = tiling_.surface().locate(link.route.back()).value_or(Spot{});
    }
    return {std::move(links), {}};
  }

  LinkFinds search(std::uint32_t tile) {
    std::list<Workbench> bench;
    if (const std::scoped_lock lock(mutex_); !idle_.empty()) bench.splice(bench.end(), idle_, idle_.begin());
    if (bench.empty()) bench.emplace_back(tiling_.arena(), thinning_);
    auto& [sieve, scout] = bench.front();
    LinkFinds finds;
    for (std::size_t i = 0; i < searches_.size(); ++i) {
      for (const std::uint32_t origin : origins_[i][tile]) {
        scout.startAt(searches_[i].origins[origin], searches_[i].type);
        searches_[i].tryFrom(origin, scout);
        append(finds.missed, scout.takeMisses());
        for (TestedLink& found : scout.takeFinds()) {
          if (!sieve.isServed(found.hop)) sieve.keep(std::move(found), searches_[i].yields ? i + 1 : 0);
        }
      }
    }
    sieve.dropRedundant();
    finds.links = sieve.take();
    const std::scoped_lock lock(mutex_);
    idle_.splice(idle_.end(), bench);
    return finds;
  }

  const Tiling& tiling_;
  std::vector<LinkSearch> searches_;
  const Thinning& thinning_;
  std::vector<std::uint32_t> waiting_;
  double halo_ = 0;
  std::vector<std::vector<std::vector<std::uint32_t>>> origins_;  // by search and tile
  std::mutex mutex_;
  std::list<Workbench> idle_;
};

}  // namespace

std::vector<Brink> brinksByTile(const Tiling& tiling, double spacing) {
  const std::vector<std::uint32_t> tiles = tiling.wanted(2);
  return concatenated(parallelMap(tiles.size(), [&](std::size_t i) {
    const CellRange cells = tiling.cellsOf(tiles[i]);
    const std::array areas{tiling.coreOf(tiles[i]).grown(4 * tiling.arena().agent.radius + 1)};
    const auto make = [&] {
      std::vector<Brink> brinks = brinksOf(tiling.arena(), spacing, cells);
      for (Brink& brink : brinks) brink.spot.cell -= cells.first;
      return brinks;
    };
    std::vector<Brink> brinks = tiling.remembered(tiles[i], areas, [] { return "brinks"; }, make);
    for (Brink& brink : brinks) brink.spot.cell += cells.first;
    return brinks;
  }));
}

GatheredLinks gatherLinksByTile(const Tiling& tiling, std::vector<Link> required, std::vector<LinkSearch> searches,
                                std::span<const Spot> starts, const Thinning& thinning) {
  std::vector<LinkSearch> near;
  std::vector<LinkSearch> far;
  for (LinkSearch& search : searches) {
    (haloOf(search, tiling.arena().agent, thinning) <= kWidestHalo ? near : far).push_back(std::move(search));
  }
  TileSearcher searcher(tiling, std::move(near), thinning);
  return gatherLinks(tiling.arena(), std::move(required), far, starts, thinning, std::ref(searcher));
}

}  // namespace navbake
