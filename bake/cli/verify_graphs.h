// Holds a file of graphs against its level and config, for `verify` and `compare --verify`.
#pragma once

#include "bake/cli/arguments.h"
#include "bake/tools/verify/verify.h"

namespace navbake {

/// Of one method and agent.
struct Verdict {
  std::string method;
  std::string agent;
  std::size_t nodes = 0;
  std::size_t edges = 0;
  std::size_t routes = 0;
  bool hasSectors = false;
  std::vector<Finding> findings;
};

struct VerifyJob {
  std::vector<std::filesystem::path> levels;
  std::string graphs;
  bool strict = false;  ///< a setting that is not given is the default, even if a flag gave it to the bake
};

std::vector<Verdict> verifyGraphs(const VerifyJob& job, const Arguments& arguments, const Registry& registry,
                                  std::ostream& warnings);

}  // namespace navbake
