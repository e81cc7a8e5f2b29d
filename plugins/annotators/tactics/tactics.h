// What is too slow to work out during play. docs/tactics.md describes each.
#pragma once

#include <memory>

#include "bake/pipeline/plugin.h"

namespace navbake {

std::unique_ptr<const Annotator> makeCoverAnnotator();
std::unique_ptr<const Annotator> makeSightAnnotator();
std::unique_ptr<const Annotator> makeGrenadeAnnotator();
std::unique_ptr<const Annotator> makeFlightAnnotator();

/// `--no-links` leaves it out, and it leads no agent anywhere.
class TacticalAnnotator : public Annotator {
 public:
  [[nodiscard]] bool addsLinks() const final { return true; }
  [[nodiscard]] bool leadsAway(const AgentProfile& /*agent*/) const override { return false; }
};

}  // namespace navbake
