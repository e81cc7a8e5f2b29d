#include "bake/tools/explain/explain_tactics.h"

#include "bake/core/text.h"
#include "bake/tools/explain/trials.h"
#include "bake/tools/verify/solids.h"

namespace navbake {
namespace {

/// Cover and throwers further than this from a place are not told of, in metres.
constexpr double kNearby = 3;

Reason tellOfCover(const Graph& section, Vec3 feet) {
  const auto apart = [&](const Cover& cover) { return distance(cover.position, feet) / section.frame.unitsPerMetre; };
  const auto cover = std::ranges::min_element(section.cover, {}, apart);
  if (cover == section.cover.end() || apart(*cover) > kNearby) {
    return {"no-cover", "There is no cover within 3 m. It needs something opaque, more than " +
                            formatNumber(section.agent.crouchedEyeHeight(), 2) + " m high, at the edge of the ground."};
  }
  std::vector<std::string> looks;
  if (cover->looksOver) looks.emplace_back("over");
  if (cover->lookLeft) looks.emplace_back("round to the left");
  if (cover->lookRight) looks.emplace_back("round to the right");
  return {"cover",
          std::string("There is ") + (cover->height == CoverHeight::kLow ? "low" : "full") + " cover at " +
              formatPoint(cover->position, 2) + ", facing " + formatPoint(cover->facing, 2) + " over " +
              formatNumber(cover->left + cover->right, 0) + " degrees. It " +
              (looks.empty() ? "cannot be looked past" : "can be looked " + joined(looks, ", or ")) + ".",
          cover->position};
}

Reason tellOfThrow(const Inquiry& inquiry, Vec3 from, Vec3 to, bool hidden) {
  if (!inquiry.settings.links) return {"no-grenade", "Throws are left out with the links.", {}, {}, "--links"};
  const Frame& frame = inquiry.scene.frame;
  const double units = frame.unitsPerMetre;
  const Solids solids(inquiry.scene, inquiry.settings.agent);
  const auto blastReaches = [&](const Graph& graph, Vec3 landing) {
    const double lift = graph.agent.crouchedEyeHeight();
    return !solids[solids.numberOf(graph.sector).value_or(0)].opaqueBetween(raised(frame.toWorking(landing), lift),
                                                                            raised(frame.toWorking(to), lift));
  };
  const std::vector<Graph> sectors =
      tryBake(inquiry.scene, inquiry.settings, inquiry.registry).value_or(std::vector<Graph>(1));
  const auto setting = [&](const char* key) {
    return parseNumber(propertyOf(sectors[0].settings, key).value_or("")).value_or(0);
  };
  for (const Graph& graph : sectors) {
    for (const Node& node : graph.nodes) {
      for (const Edge& edge : node.edges) {
        if (edge.type != EdgeType::kGrenade || edge.leavesSector() || distance(node.position, from) > kNearby * units ||
            distance(graph.nodes[edge.to].position, to) > setting("grenade.blast") * units ||
            !blastReaches(graph, graph.nodes[edge.to].position)) {
          continue;
        }
        return {"grenade",
                "A grenade from " + formatPoint(node.position, 2) + " lands at " +
                    formatPoint(graph.nodes[edge.to].position, 2) + ".",
                node.position};
      }
    }
  }
  const double apart = distance(from, to) / units;
  if (!hidden) return {"no-grenade", "No grenade is thrown there, since it can be shot directly."};
  if (apart <= setting("grenade.blast")) {
    return {"no-grenade", "A grenade would catch its thrower.", {}, {}, "a smaller --grenade-blast"};
  }
  if (apart > setting("grenade.range")) {
    const std::string change = "--grenade-range " + formatNumber(std::ceil(apart), 0);
    return {"no-grenade", "It is out of a grenade's range.", {}, {}, change};
  }
  return {"no-grenade", "No throw from a node within 3 m is clear, or that node has its most throws already."};
}

}  // namespace

std::vector<Reason> tacticsAt(const Graph& section, NodeId node, Vec3 feet) {
  std::vector<Reason> reasons;
  if (propertyOf(section.settings, "cover.on") == "true") reasons.push_back(tellOfCover(section, feet));
  if (const auto exposure = section.nodes[node].exposure) {
    reasons.push_back(
        {"exposure", "That node is seen by " + formatNumber(100 * *exposure, 0) + "% of those in range."});
  }
  return reasons;
}

std::vector<Reason> tacticsBetween(const Inquiry& inquiry, Vec3 from, Vec3 to, const std::string& sector) {
  const AgentProfile& agent = inquiry.settings.agent;
  const auto sight = inquiry.settings.pluginSettings.find("sight.on");
  const bool hasSight = sight != inquiry.settings.pluginSettings.end() && sight->second != 0;
  std::vector<Reason> reasons;
  if (!hasSight && !agent.throwsGrenades) return reasons;
  const Frame& frame = inquiry.scene.frame;
  const Solids solids(inquiry.scene, agent);
  const auto screenAt = [&](double height) {
    return solids[solids.numberOf(sector).value_or(0)].opaqueBetween(raised(frame.toWorking(from), agent.eyeHeight()),
                                                                     raised(frame.toWorking(to), height));
  };
  if (const auto screen = screenAt(agent.eyeHeight()); hasSight && screen) {
    reasons.push_back({"hidden", "One is hidden from the other by " + describe(*screen->object) + ".",
                       frame.toFile(screen->point), labelOf(*screen->object)});
  } else if (hasSight) {
    reasons.push_back({"seen", "Nothing opaque stands between them."});
  }
  if (agent.throwsGrenades) {
    reasons.push_back(tellOfThrow(inquiry, from, to, screenAt(agent.crouchedEyeHeight()).has_value()));
  }
  return reasons;
}

}  // namespace navbake
