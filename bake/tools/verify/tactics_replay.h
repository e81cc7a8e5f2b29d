// Holds cover, sight and throws against the level, with rays and overlap tests of its own. In the working frame.
#pragma once

#include "bake/tools/verify/replay.h"

namespace navbake {

class TacticsReplay {
 public:
  TacticsReplay(const SolidSector& solid, const Replay& replay, const Graph& graph);

  [[nodiscard]] std::optional<Mishap> checkCover(const Cover& cover) const;
  /// Against every later node of the section.
  [[nodiscard]] std::optional<Mishap> checkSight(NodeId id) const;
  [[nodiscard]] std::optional<Mishap> checkThrow(const Edge& edge, std::span<const Vec3> route) const;

 private:
  [[nodiscard]] double setting(const char* key, double otherwise) const;
  /// Whether a line is hidden, or is clear, even when moved a little: rounding may tip one that grazes an edge.
  [[nodiscard]] bool isSurely(bool hidden, Vec3 from, Vec3 to) const;
  [[nodiscard]] std::optional<Mishap> fly(Vec3& point, const Launch& launch) const;

  const SolidSector& solid_;
  const Replay& replay_;
  const Graph& graph_;
  const AgentProfile& agent_;
  BoxTree nodeTree_;
};

}  // namespace navbake
