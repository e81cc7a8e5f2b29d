#include "formats/scene/engine_names.h"

#include <algorithm>
#include <array>

#include "bake/core/text.h"

namespace navbake {
namespace {

/// Less a last part that is a separator and digits.
std::string_view unnumbered(std::string_view name, char separator) {
  const std::size_t end = name.find_last_not_of("0123456789");
  return end != std::string_view::npos && end + 1 < name.size() && name[end] == separator ? name.substr(0, end) : name;
}

/// The name less one of Godot's hints, with and without the number after it. Nothing if it has no such hint, which is
/// "$word" anywhere, or "-word" or "_word" before a last run of digits, spaces, dots and underscores.
std::vector<std::string> lessGodotHint(std::string_view name, std::string_view word) {
  const std::string lower = lowerCase(name.substr(0, name.find_last_not_of("0123456789 ._") + 1));
  std::size_t at = lower.find(std::string("$").append(word));
  if (lower.size() > word.size() && lower.ends_with(word)) {
    const std::size_t mark = lower.size() - word.size() - 1;
    if (lower[mark] == '-' || lower[mark] == '_') at = mark;
  }
  if (at == std::string::npos) return {};
  const std::string bare(name.substr(0, at));
  return {std::string(bare).append(name.substr(at + 1 + word.size())), bare};
}

std::optional<EngineMeaning> meaningToUnreal(const std::string& whole) {
  const std::string_view numbered = withoutNamespace(whole);
  const std::string space = whole.substr(0, whole.size() - numbered.size());
  // Blender numbers a second object of one name.
  const std::string_view name = unnumbered(numbered, '.');
  const std::string lower = lowerCase(name);
  for (const std::string_view prefix : {"ucx_", "mcdcx_", "ubx_", "usp_", "ucp_"}) {
    if (!lower.starts_with(prefix)) continue;
    const std::string rest = std::string(space).append(name.substr(prefix.size()));
    const std::string bare(unnumbered(rest, '_'));
    const std::string_view number = numbered.substr(name.size());
    return EngineMeaning{Role::kCollider,
                         prefix.ends_with("cx_"),
                         {std::string(rest).append(number), std::string(bare).append(number), rest, bare},
                         true};
  }
  return std::nullopt;
}

struct GodotHint {
  std::string_view word;
  Role role;
  bool convex = false;
  bool replaces = false;
  bool onMeshToo = false;  // it counts in the name of the node's mesh as well
};

/// In the order that Godot tries them. The rest (occ, vehicle, wheel, loop, alpha, vcol) leave a mesh as it is.
constexpr auto kGodotHints = std::to_array<GodotHint>({
    {.word = "colonly", .role = Role::kCollider, .replaces = true},
    {.word = "convcolonly", .role = Role::kCollider, .convex = true, .replaces = true},
    {.word = "rigid", .role = Role::kCollider, .convex = true},
    {.word = "col", .role = Role::kCollider, .onMeshToo = true},
    {.word = "convcol", .role = Role::kCollider, .convex = true, .onMeshToo = true},
    {.word = "navmesh", .role = Role::kTrigger},
    {.word = "occonly", .role = Role::kTrigger},
});

}  // namespace

bool isUnimported(std::string_view name) { return !lessGodotHint(name, "noimp").empty(); }

EngineMeaning engineMeaningOf(const Object& object) {
  if (isUnimported(object.name)) return {Role::kTrigger, false, lessGodotHint(object.name, "noimp")};
  if (std::ranges::any_of(object.aliases, isUnimported)) return {Role::kTrigger};
  if (auto meaning = meaningToUnreal(object.name)) return std::move(*meaning);
  for (const GodotHint& hint : kGodotHints) {
    std::vector<std::string> subjects = lessGodotHint(object.name, hint.word);
    if (!subjects.empty()) return {hint.role, hint.convex, std::move(subjects), hint.replaces};
  }
  for (const GodotHint& hint : kGodotHints) {
    // Assimp numbers the parts of a mesh.
    if (hint.onMeshToo && !lessGodotHint(unnumbered(object.meshName, '-'), hint.word).empty()) {
      return {hint.role, hint.convex};
    }
  }
  return {};
}

}  // namespace navbake
