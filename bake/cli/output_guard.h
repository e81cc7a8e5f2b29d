// Refusals, as InputError, of an output that would destroy something.
#pragma once

#include <cstdint>
#include <filesystem>

namespace navbake {

enum class OutputKind : std::uint8_t {
  kGraph,
  kShard,
  kPack,
  kNavmesh,
  kReport,
  kDepfile,
  kBaseline,
  kSummary,
  kJunit,
  kComparisonPage,
  kViewerPage,
  kPlan,
  kGlb,
  kObjMesh,
  kGodotScene,
};

/// A file that is at `output` must be empty or of this kind. Its first bytes decide, so one that was cut short is
/// replaced.
void requireReplaceable(const std::filesystem::path& output, OutputKind kind);

/// The same for a copy of `map`. It may replace the map, a graph, or a map with the same root. If the copy is to hold
/// graphs, that map must hold some too or equal `map`.
void requireReplaceableByCopy(const std::filesystem::path& output, const std::filesystem::path& map, bool withGraphs);

/// `map` is the file whose new contents go to `output`, or empty. It may be overwritten, and any other input may not.
void requireNotInput(const std::filesystem::path& output, const std::filesystem::path& input,
                     const std::filesystem::path& map);

/// An output must not be named like a level or a part of one, and must be named as a zip only if it is one.
void requireFittingName(const std::filesystem::path& output, const std::filesystem::path& map);

}  // namespace navbake
