// Judges what a survey found against the agent's limits, and says what might overcome it.
#pragma once

#include "bake/tools/explain/change.h"
#include "bake/tools/explain/explain.h"
#include "bake/tools/explain/survey.h"
#include "bake/tools/explain/traverses.h"

namespace navbake {

struct Diagnosis {
  Reason reason;  ///< in the working frame, with a clause for its text
  /// About 1 for a limit that is just missed, and 2 for one that is missed threefold or for taking away a cupboard.
  double severity = 1;
  std::vector<Change> cures;  ///< to be tried in order
};

/// What it takes to be a wall, which is meant to be there.
inline constexpr double kSeverityOfAWall = 3.5;

class Diagnostician {
 public:
  /// The inquiry must outlive this.
  explicit Diagnostician(const Inquiry& inquiry);

  /// Each thing that stops the agent. None if the traverse is hopeless, or if no cause is to be seen.
  [[nodiscard]] std::vector<Diagnosis> diagnose(const Traverse& traverse) const;
  /// A quick guess at the sum of their severities, which errs low.
  [[nodiscard]] double guess(const Traverse& traverse) const;
  /// The smaller of what a straight traverse meets at the knee and at the head, if it meets something at both; or null.
  [[nodiscard]] const Object* barrierOf(const Traverse& traverse) const;

  [[nodiscard]] bool isClear(const std::string& sector, Vec3 from, Vec3 to) const {
    return !solids_[solids_.numberOf(sector).value_or(0)].collision.surelyBlocks(from, to);
  }

 private:
  [[nodiscard]] const SolidSector& solidOf(const Traverse& traverse) const;
  [[nodiscard]] double severityOfRemoving(const Object& object) const;
  [[nodiscard]] std::optional<Diagnosis> judge(const Hindrance& found, const Traverse& traverse) const;
  [[nodiscard]] std::optional<Diagnosis> judgeLeap(const Hindrance& found, const Traverse& traverse) const;
  [[nodiscard]] std::optional<Diagnosis> judgeHeadroom(const Hindrance& found, const Traverse& traverse) const;
  /// These three fill in the reason and the cures, and give the agent's limit.
  double judgeRise(const Hindrance& found, const Traverse& traverse, Diagnosis& it) const;
  double judgeDrop(const Hindrance& found, const Traverse& traverse, Diagnosis& it) const;
  double judgeGap(const Hindrance& found, const Traverse& traverse, Diagnosis& it) const;
  [[nodiscard]] std::vector<Change> switchesAmong(std::initializer_list<std::string_view> names,
                                                  const Traverse& traverse) const;

  const BakeSettings& settings_;
  const AgentProfile& agent_;
  Solids solids_;
  std::map<std::string, Box3> bounds_;  // of the objects of each label
};

}  // namespace navbake
