#include "bake/cli/chosen_graph.h"
#include "bake/cli/commands.h"
#include "bake/core/text.h"
#include "bake/tools/compare/graph_diff.h"
#include "formats/file/json.h"
#include "formats/map/map_file.h"

namespace navbake {
namespace {

constexpr std::size_t kMostListed = 12;

Json jsonOfPatch(const ChangedArea& patch) {
  const auto& [area, at, bounds, sector] = patch;
  return {{"area", rounded(area)}, {"at", jsonOf(at)}, {"bounds", jsonOf(bounds)}, {"sector", sector}};
}

Json jsonOfLink(const LinkChange& link) {
  const auto& [type, object, from, to, sector] = link;
  return {{"type", nameOf(type)}, {"object", object}, {"from", jsonOf(from)}, {"to", jsonOf(to)}, {"sector", sector}};
}

template <class Item, class Print>
void printList(const std::vector<Item>& items, bool namesSectors, std::ostream& out, Print printItem) {
  for (const Item& item : std::span(items).first(std::min(kMostListed, items.size()))) {
    printItem(item);
    out << (namesSectors ? ", in " + inQuotes(item.sector) : "") << "\n";
  }
  if (items.size() > kMostListed) out << "    and " << items.size() - kMostListed << " more, which --json lists\n";
}

void printDiff(const GraphDiff& diff, bool namesSectors, std::ostream& out) {
  if (!diff.hasGround) {
    out << "  Ground is not compared, as one of the graphs has no polygons or surface. Bake it again.\n";
  }
  if (diff.empty()) out << "  No change.\n";
  for (const auto& [heading, patches] :
       {std::pair("Cut off", &diff.cutOff), std::pair("Joined", &diff.joined), std::pair("Ground lost", &diff.lost),
        std::pair("Ground gained", &diff.gained)}) {
    if (patches->empty()) continue;
    double total = 0;
    for (const ChangedArea& patch : *patches) total += patch.area;
    out << "  " << heading << ": " << formatNumber(total, 2) << " square metres in "
        << countOf(patches->size(), "place") << "\n";
    printList(*patches, namesSectors, out, [&](const ChangedArea& patch) {
      out << "    " << formatNumber(patch.area, 2) << " round " << formatPoint(patch.at, 2);
    });
  }
  for (const auto& [heading, links] :
       {std::pair("Links that went", &diff.went), std::pair("Links that came", &diff.came)}) {
    if (!links->empty()) out << "  " << heading << ": " << links->size() << "\n";
    printList(*links, namesSectors, out, [&](const LinkChange& link) {
      out << "    " << nameOf(link.type) << (link.object.empty() ? "" : " " + inQuotes(link.object));
      if (link.type != EdgeType::kDoor) out << " from " << formatPoint(link.from, 2);
      out << (link.type == EdgeType::kDoor ? " at " : " to ") << formatPoint(link.to, 2);
    });
  }
}

}  // namespace

int diffCommand(Words words, const Console& console) {
  Arguments arguments("bake diff", "Says what an edit did to the ground and the links, by place.");
  arguments.addValue("OLD", "", "A graph file, a pack, or a map with graphs in it");
  arguments.addValue("NEW", "", "Likewise");
  arguments.addValue("--method", "NAME", "Only this method; may be repeated");
  arguments.addValue("--agent", "NAME", "Only this agent; may be repeated");
  arguments.addSwitch("--fail-on-loss", "Give status 1 if ground is lost or cut off, or a link goes");
  arguments.addSwitch("--json", "Print JSON");
  if (!arguments.parse(words, console.out)) return 0;

  const std::array files{arguments.value("OLD"), arguments.value("NEW")};
  std::vector<std::vector<Graph>> older = levelsIn(readGraphsOfMap(files[0]), arguments, files[0]);
  const std::vector<std::vector<Graph>> newer = levelsIn(readGraphsOfMap(files[1]), arguments, files[1]);
  const auto titleOf = [](const Graph& graph) { return graph.method + " for " + inQuotes(graph.agent.name); };
  Json graphs = Json::array();
  std::vector<std::string> notes;
  bool loses = false;
  const bool lone = older.size() == 1 && newer.size() == 1;
  for (const std::vector<Graph>& sectors : newer) {
    const auto before =
        std::ranges::find_if(older, [&](const auto& old) { return lone || titleOf(old[0]) == titleOf(sectors[0]); });
    if (before == older.end()) {
      notes.push_back(titleOf(sectors[0]).append(" is only in ").append(files[1]));
      continue;
    }
    if (before->front().agent != sectors[0].agent) notes.push_back(titleOf(sectors[0]).append(": the agents differ"));
    const GraphDiff diff = diffGraphs(searchable(*before, files[0]), searchable(sectors, files[1]));
    older.erase(before);
    loses = loses || !diff.lost.empty() || !diff.cutOff.empty() || !diff.went.empty();
    graphs.push_back({{"method", sectors[0].method},
                      {"agent", sectors[0].agent.name},
                      {"ground_compared", diff.hasGround},
                      {"gained", listOf(diff.gained, jsonOfPatch)},
                      {"lost", listOf(diff.lost, jsonOfPatch)},
                      {"cut_off", listOf(diff.cutOff, jsonOfPatch)},
                      {"joined", listOf(diff.joined, jsonOfPatch)},
                      {"links_came", listOf(diff.came, jsonOfLink)},
                      {"links_went", listOf(diff.went, jsonOfLink)}});
    if (arguments.has("--json")) continue;
    console.out << titleOf(sectors[0]) << "\n";
    printDiff(diff, sectors.size() > 1, console.out);
  }
  for (const std::vector<Graph>& sectors : older) {
    notes.push_back(titleOf(sectors[0]).append(" is only in ").append(files[0]));
  }
  if (arguments.has("--json")) {
    print({{"graphs", graphs}, {"notes", notes}}, console.out);
  } else {
    for (const std::string& note : notes) console.out << note << "\n";
  }
  return arguments.has("--fail-on-loss") && (loses || !older.empty()) ? 1 : 0;
}

}  // namespace navbake
