#include "bake/cli/arguments.h"
#include "bake/cli/commands.h"
#include "bake/cli/output_guard.h"
#include "bake/core/text.h"
#include "formats/file/container.h"
#include "formats/map/map_file.h"

namespace navbake {

int stripCommand(Words words, const Console& console) {
  Arguments arguments("bake strip", "Takes navbake's graphs out of a map, and leaves it as it was before.");
  arguments.addValue("MAP", "", "An XML map, or a world's folder or zip");
  arguments.addValue("-o,--output", "FILE", "Write the result here, and leave the map alone");
  arguments.addValue("--method", "NAME", "Take out only the graphs of this method");
  arguments.addValue("--agent", "NAME", "Take out only the graphs for this agent");
  if (!arguments.parse(words, console.out)) return 0;

  const std::filesystem::path map = fileOfMap(arguments.value("MAP"));
  const auto chosen = [&](const SectionPlace& place) {
    const auto allows = [&](const std::string& key) {
      return !arguments.has("--" + key) || has(place, key, arguments.value("--" + key));
    };
    return allows("method") && allows("agent");
  };
  // A map with nothing to take out need not be writable.
  const bool copies = arguments.has("--output");
  std::size_t count = openMap(map).writeWithout(chosen, [](std::string_view) {});
  if (count == 0 && !copies) {
    console.out << map.string() << " holds no such graph, and is unchanged\n";
    return 0;
  }
  const std::filesystem::path output = copies ? arguments.value("--output") : map.string();
  requireFittingName(output, map);
  requireReplaceableByCopy(output, map, false);
  AtomicFile file(output);
  rewriteMap(map, file, console.err,
             [&](const XmlMap& current, const TextSink& sink) { count = current.writeWithout(chosen, sink); });
  (file.isStream() ? console.err : console.out)
      << "Took " << countOf(count, "graph section") << " out, and wrote " << output.string() << "\n";
  return 0;
}

}  // namespace navbake
