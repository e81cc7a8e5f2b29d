#pragma once

#include "bake/pipeline/contexts.h"
#include "bake/pipeline/tiled/join_tiles.h"

namespace navbake {

/// Whether a level's links and graph are worked out tile by tile.
bool isBakedByTile(const Scene& scene, const TileLimits& limits);

/// The stages after the surface, for such a level and one agent.
class TiledArea {
 public:
  /// `area` has its starts, and is not yet narrowed. `annotators` are those that find no links, in order.
  TiledArea(Area area, const Contexts& contexts, std::vector<const Annotator*> annotators, std::string settings,
            const TileWork& work);

  [[nodiscard]] const Area& area() const { return area_; }
  [[nodiscard]] const Tiling& tiling() const { return tiling_; }
  void setLinks(TiledLinks links) { links_ = std::move(links); }
  /// For a graph that is made whole.
  [[nodiscard]] std::vector<Link> linksReached() const;

  /// Fills a blank graph, prunes it and numbers it. Returns false, and does nothing, if its method or its first
  /// annotator needs the whole level.
  bool fill(Graph& graph, const Generator& generator, Reporter& reporter, std::vector<Rejection>& rejections);
  /// Only stores the graphs of the share's tiles, if fill would use them.
  void store(Graph blank, const Generator& generator) const;

 private:
  /// Records their settings in the graph.
  std::optional<TilePlugins> pluginsFor(Graph& graph, const Generator& generator) const;
  void finish(Graph& graph, LooseEnds loose) const;

  Area area_;
  const Contexts& contexts_;
  std::vector<const Annotator*> annotators_;
  Tiling tiling_;
  TiledLinks links_;
};

}  // namespace navbake
