#include "formats/scene/gltf_check.h"

#include <nlohmann/json.hpp>

#include <cmath>
#include "bake/core/error.h"
#include "bake/core/text.h"
#include "bake/core/unicode.h"
#include "bake/platform/read_file.h"
#include "formats/graph/xml_text.h"

namespace navbake {
namespace {

using Json = nlohmann::json;

constexpr std::size_t kGlbHeaders =
    20;  // of the file, whose length is at 8, and of its first chunk, whose length is at 12
constexpr int kDeepestJson = 200;
constexpr std::size_t kDeepestNodes = 1000;

std::string_view jsonIn(std::string_view bytes, const std::string& source) {
  if (!bytes.starts_with("glTF")) return bytes;
  std::size_t size = 0;
  for (std::size_t i = 16; i > 12 && bytes.size() >= kGlbHeaders; --i) {
    size = size << 8U | static_cast<unsigned char>(bytes[i - 1]);
  }
  if (bytes.size() < kGlbHeaders + size) throw InputError(source + ": the file is cut short");
  return bytes.substr(kGlbHeaders, size);
}

void replaceJson(std::string& bytes, std::size_t oldSize, std::string json) {
  if (!bytes.starts_with("glTF")) {
    bytes = std::move(json);
    return;
  }
  json.resize(std::max(oldSize, (json.size() + 3) / 4 * 4), ' ');
  bytes.replace(kGlbHeaders, oldSize, json);
  for (std::size_t i = 0; i < 4; ++i) {
    bytes[8 + i] = static_cast<char>(bytes.size() >> (8 * i));
    bytes[12 + i] = static_cast<char>(json.size() >> (8 * i));
  }
}

/// Returns whether there were any to change.
bool makeWholeNumbersIntegers(Json& json, int depth, const std::string& source) {
  if (depth > kDeepestJson) {
    throw InputError(source + ": its JSON is nested more than " + std::to_string(kDeepestJson) + " deep");
  }
  if (json.is_number_float()) {
    const double value = json.get<double>();
    if (value != std::floor(value) || value < 0 || value > 0xFFFFFFFFU) return false;
    json = static_cast<std::uint64_t>(value);
    return true;
  }
  if (!json.is_structured()) return false;
  bool changed = false;
  for (Json& item : json) changed = makeWholeNumbersIntegers(item, depth + 1, source) || changed;
  return changed;
}

const Json& listAt(const Json& parent, const char* key) {
  static const Json kNone = Json::array();
  const auto found = parent.find(key);
  return found != parent.end() && found->is_array() ? *found : kNone;
}

class Checker {
 public:
  Checker(const Json& root, const std::string& source) : root_(root), nodes_(listAt(root, "nodes")), source_(source) {}

  void checkExtensions() const {
    for (const Json& node : nodes_) {
      if (node.contains("extensions") && node["extensions"].contains("EXT_mesh_gpu_instancing")) {
        fail("the node " + inQuotes(node.value("name", "")) +
             " uses EXT_mesh_gpu_instancing, which is not read; export it with instancing off");
      }
    }
    for (const Json& extension : listAt(root_, "extensionsRequired")) {
      const std::string name = extension.get<std::string>();
      const auto has = [&](const char* word) { return name.find(word) != std::string::npos; };
      if (!has("material") && !has("texture") && !has("light") && !has("draco") && !has("technique") && !has("webp")) {
        fail("it needs the extension " + inQuotes(name) +
             ", which is not read; export it without compression or quantisation");
      }
    }
  }

  /// Returns which nodes are in a scene.
  [[nodiscard]] std::vector<std::size_t> checkNodes() const {
    std::vector<bool> isChild(nodes_.size());
    for (const Json& node : nodes_) {
      for (const Json& child : listAt(node, "children")) {
        if (child.get<std::size_t>() >= nodes_.size()) fail("a node has a child that is not there");
        if (isChild[child.get<std::size_t>()]) fail("the node " + child.dump() + " has two parents");
        isChild[child.get<std::size_t>()] = true;
      }
    }
    std::vector<std::size_t> roots;
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
      if (!isChild[i]) roots.push_back(i);
    }
    if (descendantsOf(roots).size() < nodes_.size()) fail("nodes are each other's children, in a circle");
    const Json& scenes = listAt(root_, "scenes");
    const auto scene = root_.value<std::size_t>("scene", 0);
    return scene < scenes.size() ? descendantsOf(listAt(scenes[scene], "nodes").get<std::vector<std::size_t>>())
                                 : std::vector<std::size_t>{};
  }

  [[nodiscard]] std::optional<std::size_t> trianglesOf(const std::vector<std::size_t>& nodes) const {
    std::size_t triangles = 0;
    for (const std::size_t index : nodes) {
      if (!nodes_[index].contains("mesh")) continue;
      for (const Json& primitive :
           listAt(listAt(root_, "meshes").at(nodes_[index]["mesh"].get<std::size_t>()), "primitives")) {
        constexpr int kTriangles = 4;  // lower modes are points and lines, and higher ones strips and fans
        if (primitive.value("mode", kTriangles) > kTriangles) return std::nullopt;
        if (primitive.value("mode", kTriangles) < kTriangles || !primitive.at("attributes").contains("POSITION")) {
          continue;
        }
        const Json& accessor =
            primitive.contains("indices") ? primitive["indices"] : primitive["attributes"]["POSITION"];
        triangles += listAt(root_, "accessors").at(accessor.get<std::size_t>()).at("count").get<std::size_t>() / 3;
      }
    }
    return triangles;
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const { throw InputError(source_ + ": " + cause); }

  /// With the nodes themselves.
  [[nodiscard]] std::vector<std::size_t> descendantsOf(std::vector<std::size_t> all) const {
    std::size_t depth = 0;
    for (std::size_t begin = 0; begin < all.size();) {
      if (++depth > kDeepestNodes) fail("nodes are nested more than " + std::to_string(kDeepestNodes) + " deep");
      for (const std::size_t end = all.size(); begin < end; ++begin) {
        for (const Json& child : listAt(nodes_.at(all[begin]), "children")) all.push_back(child.get<std::size_t>());
      }
      if (all.size() > nodes_.size()) fail("a node is in the scene twice");
    }
    return all;
  }

  const Json& root_;
  const Json& nodes_;
  const std::string& source_;
};

}  // namespace

std::optional<std::size_t> prepareGltf(std::string& bytes, const std::string& source) {
  const std::string_view chunk = jsonIn(bytes, source);
  // Names in old code pages are not JSON.
  const std::string text = asUtf8(chunk.substr(0, chunk.find_last_not_of('\0') + 1));
  try {
    Json root = Json::parse(text);
    if (makeWholeNumbersIntegers(root, 0, source)) replaceJson(bytes, chunk.size(), root.dump());
    if (!root.contains("asset") || !root["asset"].value("version", "").starts_with('2')) {
      throw InputError(source + ": not a glTF 2 file; export it again as glTF 2.0");
    }
    const Checker checker(root, source);
    checker.checkExtensions();
    return checker.trianglesOf(checker.checkNodes());
  } catch (const Json::parse_error& error) {
    throw InputError(source + ":" + std::to_string(lineAt(text, error.byte)) + ": the JSON is damaged or cut short");
  } catch (const Json::exception& error) {
    throw InputError(source + ": the glTF is damaged (" + inQuotes(error.what(), 200) + ")");
  }
}

}  // namespace navbake
