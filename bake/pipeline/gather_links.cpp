// A search of short reach is run on each part of an island apart: the cells of one tile that are joined within it. A
// part's links do not depend on what the starts reach, so they can be cached or found by a shard, and yet the parts
// that no start reaches need never be searched. A last pass thins the links of all parts together.
#include "bake/pipeline/gather_links.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <deque>
#include <map>
#include <set>

#include "bake/core/parallel.h"
#include "bake/links/sturdy.h"
#include "bake/links/thinner.h"
#include "bake/pipeline/finish.h"
#include "bake/surface/walk.h"

namespace navbake {
namespace {

/// A search that looks further than this, in metres, would tie each tile to too many others.
constexpr double kWidestHalo = 128;

using Misses = std::vector<std::pair<Link, Fault>>;

/// One origin of one search.
struct Origin {
  std::uint32_t search = 0;
  std::uint32_t index = 0;

  friend auto operator<=>(const Origin&, const Origin&) = default;
};

/// How far beyond a tile its links are weighed against other ways. A way that goes further is left to the last pass.
double haloOf(const LinkSearch& search, const LinkJob& job) { return search.reach + job.thinning.saving / 2; }

const Spot& spotOf(Origin origin, const LinkJob& job) {
  const LinkSearch& search = job.searches[origin.search];
  return search.fromBrinks ? job.brinks[origin.index].spot : search.origins[origin.index];
}

/// Tries origins that are in order, and gives the thinner each link that has no short detour yet. The origins of one
/// batch do not see each other's links, so they can be tried at once. The batches are the same at any thread count.
Misses searchFrom(std::span<const Origin> origins, const LinkJob& job, const CellTable& patches, LinkThinner& thinner) {
  constexpr std::size_t kMostBatches = 24;  // for each search

  std::deque<Scout> scouts;
  Misses missed;
  for (auto next = origins.begin(); next != origins.end();) {
    const std::uint32_t number = next->search;
    const LinkSearch& search = job.searches[number];
    const auto own = std::ranges::equal_range(origins, number, {}, &Origin::search);
    const std::span batch(next, std::min(own.size() / kMostBatches + 1, static_cast<std::size_t>(own.end() - next)));
    next += std::ssize(batch);
    while (scouts.size() < std::min(batch.size(), threadCount())) {
      scouts.emplace_back(job.arena, thinner.hops(), job.thinning, thinner.area(), patches);
    }
    std::vector<std::pair<std::vector<TestedLink>, Misses>> results(batch.size());
    parallelInLanes(batch.size(), [&](std::size_t i, std::size_t lane) {
      Scout& scout = scouts[lane];
      scout.startAt(spotOf(batch[i], job), search.type, search.reach);
      search.tryFrom(batch[i].index, scout);
      results[i] = {scout.takeFinds(), scout.takeMisses()};
    });
    for (auto& [finds, misses] : results) {
      append(missed, std::move(misses));
      for (TestedLink& found : finds) {
        found.hop.weakness = search.yields ? number + 1 : 0;
        if (!thinner.hasShortDetour(found.hop)) thinner.keep(KeptLink(found));
      }
    }
  }
  return missed;
}

/// Searched leaps are made as sturdy as they can be. Those that designers ask for stay as they are.
void giveMargins(std::span<KeptLink> links, const LinkJob& job) {
  const double most = std::max(sturdyMargin(job.arena.agent), job.thinning.leastMargin);
  parallelFor(links.size(), [&](std::size_t i) {
    if (links[i].margin) return;
    TestedLink leap{links[i].link.unpacked(), links[i].hop};
    if (!isLeap(leap.link)) return;
    if (leap.hop.weakness > 0) {
      makeSturdy(leap, most, job.arena);
    } else {
      leap.link.action.margin = marginOf(leap.link, most, job.arena);
    }
    links[i] = KeptLink(leap);
  });
}

/// The parts of islands in all tiles, with the origins that are in each.
class TileIslands {
 public:
  struct Part {
    std::uint32_t tile = 0;
    CellId cell = 0;                    ///< any of its cells
    std::vector<std::uint32_t> brinks;  ///< the origins of the searches from brinks
    std::vector<Origin> others;
    std::optional<std::vector<KeptLink>> links;
    Misses missed;
  };

  explicit TileIslands(const LinkJob& job) : job_(job), partOf_(job.tiling.size()) {
    for (std::uint32_t tile = 0; tile < job.tiling.size(); ++tile) addPartsOf(tile);
    firsts_.push_back(all_.size());
    for (std::uint32_t i = 0; i < job.brinks.size(); ++i) at(job.brinks[i].spot).brinks.push_back(i);
    for (std::uint32_t number = 0; number < job.searches.size(); ++number) {
      const LinkSearch& search = job.searches[number];
      if (search.fromBrinks) fromBrinks_.push_back(number);
      for (std::uint32_t i = 0; i < search.origins.size(); ++i) at(search.origins[i]).others.push_back({number, i});
      const double halo = haloOf(search, job);
      isLocal_.push_back(halo <= kWidestHalo);
      if (isLocal_.back()) halo_ = std::max(halo_, halo);
    }
  }

  [[nodiscard]] std::span<Part> all() { return all_; }

  /// A part's origins, in order: those of the searches that go by tiles, or those of the others.
  [[nodiscard]] std::vector<Origin> originsIn(const Part& part, bool local) const {
    std::vector<Origin> origins = part.others;
    for (const std::uint32_t number : fromBrinks_) {
      for (const std::uint32_t brink : part.brinks) origins.push_back({number, brink});
    }
    std::erase_if(origins, [&](Origin origin) { return isLocal_[origin.search] != local; });
    std::ranges::stable_sort(origins, {}, &Origin::search);
    return origins;
  }

  /// Gives links to these parts. A store holds whole tiles, so with one, the rest of their tiles get theirs too.
  void search(std::vector<Part*> wanted) {
    std::erase_if(wanted, [](const Part* part) { return part->links.has_value(); });
    std::map<std::uint32_t, std::vector<Part*>> byTile;
    for (Part* part : wanted) byTile[part->tile].push_back(part);
    std::vector<std::pair<std::size_t, std::uint32_t>> tiles;
    tiles.reserve(byTile.size());
    for (const auto& [tile, parts] : byTile) tiles.emplace_back(totalSize(parts, &Part::brinks), tile);
    // The largest first, so that the cores finish together.
    std::ranges::sort(tiles, std::greater());
    parallelInTurn(tiles.size(), [&](std::size_t i) {
      const std::uint32_t tile = tiles[i].second;
      job_.tiling.keepsResults() ? searchTile(tile) : searchEach(byTile.at(tile));
    });
  }

 private:
  void addPartsOf(std::uint32_t tile) {
    const std::vector<CellId>& cells = job_.tiling[tile].items;
    UnionFind joined = joinedAmong(cells, job_.arena.surface, Joined::kOnFoot);
    firsts_.push_back(all_.size());
    partOf_[tile].resize(cells.size());
    for (const std::vector<std::uint32_t>& members : joined.sets()) {
      for (const std::uint32_t i : members) partOf_[tile][i] = static_cast<std::uint32_t>(all_.size());
      all_.push_back({tile, cells[members[0]]});
    }
  }

  Part& at(const Spot& spot) {
    // A spot may lie a hair outside its cell, and so in a tile that the cell does not touch.
    const Box2 bounds = plan(boxAround(job_.arena.surface.cells().at(spot.cell).corners));
    const std::uint32_t tile = job_.tiling.tileAt({std::clamp(spot.position.x, bounds.lo.x, bounds.hi.x),
                                                   std::clamp(spot.position.y, bounds.lo.y, bounds.hi.y), 0});
    const std::vector<CellId>& cells = job_.tiling[tile].items;
    return all_[partOf_[tile][static_cast<std::size_t>(std::ranges::lower_bound(cells, spot.cell) - cells.begin())]];
  }

  /// A number for each of a tile's cells, which those share that are joined within one zone.
  [[nodiscard]] CellTable patchesIn(std::uint32_t tile) const {
    const std::vector<CellId>& cells = job_.tiling[tile].items;
    UnionFind joined = joinedAmong(cells, job_.arena.surface, Joined::kInOneZone);
    CellTable patches;
    for (std::uint32_t i = 0; i < cells.size(); ++i) patches.exchange(cells[i], joined.find(i));
    return patches;
  }

  /// Of parts that are in one tile.
  void searchEach(std::vector<Part*> parts) const {
    const CellTable patches = patchesIn(parts[0]->tile);
    std::ranges::sort(parts, std::greater(), [](const Part* part) { return part->brinks.size(); });
    parallelInTurn(parts.size(), [&](std::size_t i) { parts[i]->links = linksOf(*parts[i], patches); });
  }

  std::vector<KeptLink> linksOf(Part& part, const CellTable& patches) const {
    LinkThinner thinner(job_.arena, job_.thinning, job_.tiling[part.tile].core.grown(halo_));
    part.missed = searchFrom(originsIn(part, true), job_, patches, thinner);
    thinner.dropRedundant();  // before margins, which cost far more
    std::vector<KeptLink> links = std::move(thinner).take();
    giveMargins(links, job_);
    return links;
  }

  void searchTile(std::uint32_t tile) {
    const std::span parts = all().subspan(firsts_[tile], firsts_[tile + 1] - firsts_[tile]);
    const auto describe = [&](ByteWriter& out) {
      out.put(std::string_view("links"), fromBrinks_);
      for (std::size_t i = 0; i < job_.searches.size(); ++i) {
        if (isLocal_[i]) out.put(i, job_.searches[i].reach);
      }
      for (const Part& part : parts) {
        out.put(part.brinks.size());
        for (const Origin origin : part.others) {
          if (isLocal_[origin.search]) out.put(origin.search, spotOf(origin, job_).position);
        }
      }
    };
    // The room at a place depends on the borders within two radii, and a link may be moved by six for a better margin.
    const double radius = job_.arena.agent.radius;
    const std::array areas{
        job_.tiling[tile].core.grown(halo_ + std::max(2 * radius, 8 * radius - job_.thinning.saving / 2))};
    auto found = job_.tiling.remembered(tile, areas, describe, [&] {
      const CellTable patches = patchesIn(tile);
      return parallelMap(parts.size(), [&](std::size_t i) {
        std::vector<KeptLink> links = linksOf(parts[i], patches);
        for (KeptLink& each : links) each.hop.from = each.hop.to = {};
        return links;
      });
    });
    for (std::size_t i = 0; i < parts.size(); ++i) {
      for (auto& [packed, hop, margin] : found[i]) {
        const Link link = packed.unpacked();
        hop.from = job_.arena.surface.locate(link.route.front()).value_or(Spot{});
        hop.to = job_.arena.surface.locate(link.route.back()).value_or(Spot{});
      }
      parts[i].links = std::move(found[i]);
    }
  }

  const LinkJob& job_;
  std::vector<Part> all_;
  std::vector<std::size_t> firsts_;                 // of each tile's parts, and their count
  std::vector<std::vector<std::uint32_t>> partOf_;  // for each cell of each tile
  std::vector<std::uint32_t> fromBrinks_;           // the numbers of those searches
  std::vector<bool> isLocal_;                       // for each search, whether it goes by tiles
  double halo_ = 0;
};

class Gatherer {
 public:
  explicit Gatherer(const LinkJob& job)
      : job_(job),
        surface_(job.arena.surface),
        islands_(islandsOf(surface_)),
        reached_(islands_.size()),
        parts_(job),
        thinner_(job.arena, job.thinning) {
    for (TileIslands::Part& part : parts_.all()) partsOf_[islands_[part.cell]].push_back(&part);
  }

  void require(std::vector<Link> links) {
    std::vector<Hop> hops(links.size());
    const auto faults = parallelMap(links.size(), [&](std::size_t i) { return test(links[i], job_.arena, hops[i]); });
    for (std::size_t i = 0; i < links.size(); ++i) {
      if (const auto& fault = faults[i]) {
        result_.refused.emplace_back(std::move(links[i]), *fault);
      } else {
        requiredWays_.emplace(islands_[hops[i].from.cell], hops[i].to.cell);
        thinner_.keep(KeptLink({std::move(links[i]), hops[i]}));
      }
    }
  }

  /// Each round searches the islands that the one before it reached.
  void search(std::span<const Spot> starts) {
    for (const Spot& start : starts) reach(start.cell);
    for (CellId cell = 0; starts.empty() && cell < islands_.size(); ++cell) reach(cell);
    while (!waiting_.empty()) {
      const std::vector<TileIslands::Part*> round = std::exchange(waiting_, {});
      const std::size_t known = thinner_.hops().all().size();
      parts_.search(round);
      std::vector<Origin> far;
      for (TileIslands::Part* part : round) {
        for (KeptLink& found : std::exchange(part->links, {}).value_or(std::vector<KeptLink>())) {
          thinner_.keep(std::move(found));
        }
        append(result_.missed, std::move(part->missed));
        append(far, parts_.originsIn(*part, false));
      }
      std::ranges::sort(far);
      append(result_.missed, searchFrom(far, job_, {}, thinner_));
      for (const Hop& hop : thinner_.hops().all().subspan(known)) reach(hop.to.cell);
    }
  }

  GatheredLinks finish() && {
    thinner_.dropRedundant();
    keepTellingMisses();
    std::vector<KeptLink> links = std::move(thinner_).take();
    std::erase_if(links, [&](const KeptLink& each) { return !reached_[islands_[each.hop.from.cell]]; });
    giveMargins(links, job_);
    std::erase_if(links, [&](const KeptLink& each) {
      return each.hop.weakness > 0 && each.margin.value_or(kInfinity) < job_.thinning.leastMargin;
    });
    keepOnlySoleTightLeaps(links, job_.arena);
    auto order = parallelMap(links.size(), [&](std::size_t i) {
      Link link = links[i].link.unpacked();
      if (isLeap(link)) measureWidth(link, job_.arena);
      if (link.action.slide) links[i].link = PackedLink(link);
      return std::tuple(ordered(link.route.front()), ordered(link.route.back()), link.type, i);
    });
    std::ranges::sort(order);
    result_.links.reserve(links.size());
    for (const auto& [from, to, type, i] : order) result_.links.push_back(std::move(links[i].link));
    return std::move(result_);
  }

 private:
  /// Marks a cell's island, and those that required links lead on to, for the next round.
  void reach(CellId first) {
    for (std::vector cells{first}; !cells.empty();) {
      const CellId island = islands_[cells.back()];
      cells.pop_back();
      if (reached_[island]) continue;
      reached_[island] = true;
      append(waiting_, std::move(partsOf_[island]));
      for (auto [way, end] = requiredWays_.equal_range(island); way != end; ++way) cells.push_back(way->second);
    }
  }

  /// Keeps one miss for each pair of places a few metres across, and none where the links that were kept serve.
  void keepTellingMisses() {
    std::set<std::array<double, 6>> seen;
    std::erase_if(result_.missed, [&](const std::pair<Link, Fault>& miss) {
      const Vec3 start = miss.first.route.front();
      const Vec3 end = miss.first.route.back();
      std::array key{start.x, start.y, start.z, end.x, end.y, end.z};
      for (double& coordinate : key) coordinate = std::floor(coordinate / 3);
      const auto from = surface_.locate(start);
      const auto to = surface_.locate(end);
      return !from || !to || !reached_[islands_[from->cell]] ||
             thinner_.hasShortDetour({.from = *from, .to = *to, .length = distance(start, end)}) ||
             !seen.insert(key).second;
    });
  }

  const LinkJob& job_;
  const Surface& surface_;
  std::vector<CellId> islands_;
  std::vector<bool> reached_;  // by island
  TileIslands parts_;
  std::map<CellId, std::vector<TileIslands::Part*>> partsOf_;  // by island
  std::multimap<CellId, CellId> requiredWays_;                 // from an island to a cell
  std::vector<TileIslands::Part*> waiting_;
  LinkThinner thinner_;
  GatheredLinks result_;
};

}  // namespace

std::vector<Brink> brinksOf(const Arena& arena, const Tiling& tiling, double spacing) {
  return concatenated(parallelMap(tiling.size(), [&](std::size_t tile) {
    const Box2& core = tiling[tile].core;
    const std::vector<CellId>& cells = tiling[tile].items;
    const std::array areas{core.grown(4 * arena.agent.radius + 1)};
    const auto make = [&] {
      std::vector<Brink> brinks = brinksIn(core, cells, arena, spacing);
      for (Brink& brink : brinks) {
        brink.spot.cell = static_cast<CellId>(std::ranges::lower_bound(cells, brink.spot.cell) - cells.begin());
      }
      return brinks;
    };
    std::vector<Brink> brinks =
        tiling.remembered(tile, areas, [](ByteWriter& out) { out.put(std::string_view("brinks")); }, make);
    for (Brink& brink : brinks) brink.spot.cell = cells[brink.spot.cell];
    return brinks;
  }));
}

GatheredLinks gatherLinks(const LinkJob& job, std::vector<Link> required, std::span<const Spot> starts) {
  Gatherer gatherer(job);
  gatherer.require(std::move(required));
  gatherer.search(starts);
  return std::move(gatherer).finish();
}

void storeLinks(const LinkJob& job) {
  TileIslands parts(job);
  std::vector<TileIslands::Part*> wanted;
  for (TileIslands::Part& part : parts.all()) {
    if (job.tiling.isWanted(part.tile)) wanted.push_back(&part);
  }
  parts.search(std::move(wanted));
}

}  // namespace navbake
