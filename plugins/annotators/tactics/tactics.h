// What is too slow to work out during play. docs/tactics.md describes each.
#pragma once

#include "plugins/built_in.h"

namespace navbake {

/// `--no-links` leaves it out, and it leads no agent anywhere.
class TacticalAnnotator : public Annotator {
 public:
  [[nodiscard]] bool addsLinks() const final { return true; }
  [[nodiscard]] bool leadsAway(const AgentProfile& /*agent*/) const override { return false; }
};

}  // namespace navbake
