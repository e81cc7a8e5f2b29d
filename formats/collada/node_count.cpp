#include "formats/collada/node_count.h"

#include <map>
#include <span>
#include <vector>

#include "bake/core/error.h"

namespace navbake {
namespace {

/// Counts the nodes that a Collada scene unfolds to.
class NodeCounter {
 public:
  NodeCounter(const pugi::xml_node& root, const std::string& source) : root_(root), source_(source) {}

  void check() {
    for (const char* library : {"library_nodes", "library_visual_scenes"}) {
      for (const pugi::xml_node list : root_.children(library)) collect(list, 0);
    }
    for (const pugi::xml_node list : root_.children("library_visual_scenes")) count(list, 0);
  }

 private:
  static constexpr int kDeepest = 1000;
  static constexpr std::size_t kMostNodes = 1'000'000;  // Assimp takes over a kilobyte for each

  void requireShallow(int depth) const {
    if (depth > kDeepest) {
      throw InputError(source_ + ": nodes are nested more than 1000 deep, or are instances of each other in a circle");
    }
  }

  void collect(const pugi::xml_node& parent, int depth) {
    requireShallow(depth);
    for (const pugi::xml_node child : parent.children()) {
      const std::string_view kind = child.name();
      if (kind != "node" && kind != "visual_scene") continue;
      const std::string id = std::string("#") + child.attribute("id").value();
      const std::string name = std::string("#") + child.attribute("name").value();
      (depth == 0 ? library_ : inScenes_)[id].push_back(child);
      if (name != id) inScenes_[name].push_back(child);
      collect(child, depth + 1);
    }
  }

  /// Assimp looks in the libraries by id, and then in the scene by id or name. Any of several may be the one it takes.
  [[nodiscard]] std::span<const pugi::xml_node> nodesAt(const std::string& url) const {
    for (const auto* nodes : {&library_, &inScenes_}) {
      if (const auto found = nodes->find(url); found != nodes->end()) return found->second;
    }
    return {};
  }

  void count(const pugi::xml_node& parent, int depth) {
    requireShallow(depth);
    if (++nodes_ > kMostNodes) {
      throw InputError(source_ + ": its instances unfold to more than " + std::to_string(kMostNodes) + " nodes");
    }
    for (const pugi::xml_node child : parent.children()) {
      const std::string_view kind = child.name();
      if (kind == "node" || kind == "visual_scene") count(child, depth + 1);
      if (kind != "instance_node") continue;
      for (const pugi::xml_node& node : nodesAt(child.attribute("url").value())) count(node, depth + 1);
    }
  }

  pugi::xml_node root_;
  const std::string& source_;
  std::map<std::string, std::vector<pugi::xml_node>> library_;  // by "#id"
  std::map<std::string, std::vector<pugi::xml_node>> inScenes_;
  std::size_t nodes_ = 0;
};

}  // namespace

void requireFewNodes(const pugi::xml_node& root, const std::string& source) { NodeCounter(root, source).check(); }

}  // namespace navbake
