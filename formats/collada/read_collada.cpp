#include <algorithm>
#include <map>
#include <span>
#include <sstream>
#include <utility>

#include "bake/core/error.h"
#include "bake/core/text.h"
#include "bake/core/unicode.h"
#include "bake/platform/read_file.h"
#include "formats/assimp/model.h"
#include "formats/file/xml_document.h"
#include "formats/scene/mesh_formats.h"

namespace navbake {
namespace {

/// Refuses nodes that are nested too deep, are instances of themselves or unfold to too many.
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

/// Why an element's geometry would be lost, and the cure; or nothing.
std::string_view faultOf(const pugi::xml_node& element) {
  const std::string_view kind = element.name();
  if (kind == "skew") return "is not read; apply the transform to the mesh before you export it";
  if (kind == "brep" || kind == "convex_mesh") {
    // Physics has shapes of its own, which no node shows.
    const std::string url = std::string("#") + element.parent().attribute("id").value();
    const auto shows = [&](const pugi::xml_node& use) {
      return url == use.attribute("url").value() && std::string_view(use.parent().name()) == "node";
    };
    if (!element.root().find_node(shows).empty()) return "is not read; export it as a mesh of polygons";
  }
  if ((kind == "instance_geometry" || kind == "instance_node" || kind == "instance_controller") &&
      !std::string_view(element.attribute("url").value()).starts_with('#')) {
    return "refers to another file, which is not read; export the level as one file";
  }
  return {};
}

/// Rewrites a <ph> as a <p> that goes round the outline, and out to each hole and back.
void cutSlits(pugi::xml_node polygon) {
  std::size_t stride = 1;  // indices for each corner
  for (const pugi::xml_node input : polygon.parent().children("input")) {
    stride = std::max<std::size_t>(stride, input.attribute("offset").as_uint() + std::size_t{1});
  }
  const auto firstCornerOf = [&](const pugi::xml_node& ring) {
    std::istringstream words(ring.child_value());
    std::string corner;
    std::string word;
    for (std::size_t i = 0; i < stride && words >> word; ++i) corner.append(" ") += word;
    return corner;
  };
  const std::string home = firstCornerOf(polygon.child("p"));
  std::string indices = polygon.child_value("p");
  for (const pugi::xml_node hole : polygon.children("h")) {
    indices.append(home).append(" ").append(hole.child_value()).append(firstCornerOf(hole));
  }
  polygon.remove_children();
  polygon.set_name("p");
  polygon.text().set(std::string(trimmed(indices)).c_str());
}

/// The file less all that only gives looks or motion, much of which Assimp refuses.
std::string geometryOfCollada(std::string_view text, const std::string& source) {
  pugi::xml_document document;
  loadXml(text, source, document);
  pugi::xml_node root = document.document_element();
  NodeCounter(root, source).check();
  if (const pugi::xml_node unread = root.find_node([](const pugi::xml_node& node) { return !faultOf(node).empty(); })) {
    throw InputError(source + ":" + std::to_string(lineAt(text, static_cast<std::size_t>(unread.offset_debug()))) +
                     ": <" + unread.name() + "> " + std::string(faultOf(unread)));
  }
  for (const char* library :
       {"library_images", "library_lights", "library_cameras", "library_animations", "library_animation_clips"}) {
    while (root.remove_child(library)) {
    }
  }
  for (const pugi::xpath_node effect : root.select_nodes("library_effects/effect")) effect.node().remove_children();
  for (const pugi::xpath_node polygon : root.select_nodes("library_geometries/geometry/mesh/polygons/ph")) {
    cutSlits(polygon.node());
  }
  std::ostringstream out;
  root.print(out, "", pugi::format_raw);
  return std::move(out).str();
}

/// Assimp puts its conversion to Y up and metres in the root's transform, so that is where the file's frame shows.
Frame statedFrameOf(const aiMatrix4x4& root) {
  const Vec3 up{root.b1, root.b2, root.b3};
  Frame frame{UpAxis::kY, 1 / length(up)};
  if (std::abs(up.x) > length(up) / 2) frame.up = UpAxis::kX;
  if (std::abs(up.z) > length(up) / 2) frame.up = UpAxis::kZ;
  return frame;
}

}  // namespace

Scene readCollada(MeshFile file) {
  Model model = loadModel(geometryOfCollada(decodeText(std::move(file.bytes)), file.source), ".dae", file.source);
  Scene scene = file.emptyScene(statedFrameOf(std::exchange(model.nodes[0].transform, {})));
  for (Model::Node& node : model.nodes) {
    node.properties.erase("Collada_id");
    node.properties.erase("Collada_sid");
  }
  scene.sectors.push_back(placeModel(model, scene.frame, file.source));
  return scene;
}

}  // namespace navbake
