// Refusals, as InputError, of an output that would destroy something.
#pragma once

#include <filesystem>
#include <string_view>

namespace navbake {

/// A kind of file, and how it begins with no white space or XML declaration.
struct OutputKind {
  std::string_view name;
  std::string_view start;
  std::string_view mark;  ///< which follows soon after, where other programs' files have the same start

  friend bool operator==(const OutputKind&, const OutputKind&) = default;
};

inline constexpr OutputKind kGraphFile{"graph", "<navigation><graph"};
inline constexpr OutputKind kShardFile{"shard", "navbake-shard"};
inline constexpr OutputKind kPackFile{"pack", "\x89NAV"};
inline constexpr OutputKind kNavmeshFile{"Detour navmesh", "TESM"};
inline constexpr OutputKind kReportFile{"report of a bake", R"({"status":)", R"("levels":[)"};
inline constexpr OutputKind kDepfileFile{"depfile"};
inline constexpr OutputKind kBaselineFile{"baseline", R"({"version":)", R"("ok":)"};
inline constexpr OutputKind kSummaryFile{"summary of a comparison", "##Navigation**"};
inline constexpr OutputKind kJunitFile{"JUnit report", "<testsuites"};
inline constexpr OutputKind kComparisonPageFile{"page of a comparison", "<!DOCTYPEhtml>",
                                                "<title>Navigationmethodscompared</title>"};
inline constexpr OutputKind kViewerPageFile{"page of the viewer", "<!doctypehtml>", "<title>navbake</title>"};
inline constexpr OutputKind kPlanFile{"plan", R"(<svgclass="plan")"};
inline constexpr OutputKind kGlbFile{"overlay or navmesh of navbake's", "glTF"};
inline constexpr OutputKind kObjMeshFile{"navmesh of navbake's", "#Anavmeshmadebynavbake"};
inline constexpr OutputKind kGodotSceneFile{"scene that navbake wrote", "[gd_scene", ";Anavmeshmadebynavbake"};

/// A file that is at `output` must be empty or of this kind. Its first bytes decide, so one that was cut short is
/// replaced.
void requireReplaceable(const std::filesystem::path& output, const OutputKind& kind);

/// The same for a copy of `map`. It may replace the map, a graph, or a map with the same root. If the copy is to hold
/// graphs, that map must hold some too or equal `map`.
void requireReplaceableByCopy(const std::filesystem::path& output, const std::filesystem::path& map, bool withGraphs);

/// `map` is the file whose new contents go to `output`, or empty. It may be overwritten, and any other input may not.
void requireNotInput(const std::filesystem::path& output, const std::filesystem::path& input,
                     const std::filesystem::path& map);

/// The same for all paths that lead to one file, whether or not it is there yet.
std::filesystem::path placeOfOutput(const std::filesystem::path& output);

/// An output must not be named like a level or a part of one, and must be named as a zip only if it is one.
void requireFittingName(const std::filesystem::path& output, const std::filesystem::path& map);

}  // namespace navbake
