#include <algorithm>
#include <set>

#include "bake/core/error.h"
#include "bake/core/text.h"
#include "bake/core/unicode.h"
#include "formats/assimp/model.h"
#include "formats/file/little_endian.h"
#include "formats/scene/mesh_formats.h"

namespace navbake {
namespace {

using namespace std::string_view_literals;

bool isBinaryFbx(std::string_view bytes) { return bytes.starts_with("Kaydara FBX Binary"); }

void requireKnownVersion(std::string_view bytes, const std::string& source) {
  constexpr std::size_t kInBinary = 23;
  constexpr std::string_view kKey = "FBXVersion:";
  std::optional<double> version;
  if (isBinaryFbx(bytes) && bytes.size() >= kInBinary + 4) {
    version = littleEndianAt<std::uint32_t>(bytes, kInBinary);
  } else if (const std::size_t at = bytes.substr(0, 4096).find(kKey); at != std::string_view::npos) {
    version = parseNumber(bytes.substr(at + kKey.size(), 5));
  }
  if (version && *version < 7100) {
    throw InputError(source + ": FBX " + formatNumber(*version / 1000, 1) +
                     " is not read; export it as FBX 2011 (7.1) or later, or as glTF");
  }
}

/// The names of the models of each class but "Mesh", which Assimp does not tell. No name is ever compressed.
std::map<std::string, std::set<std::string>> modelsByClass(std::string_view bytes) {
  constexpr std::size_t kLongest = 1024;  // Assimp's limit for a name
  const bool binary = isBinaryFbx(bytes);
  const std::string_view mark = binary ? "\0\1ModelS"sv : R"("Model::)"sv;
  std::map<std::string, std::set<std::string>> models;
  for (std::size_t at = bytes.find(mark); at != std::string_view::npos; at = bytes.find(mark, at + 1)) {
    const std::string_view after = bytes.substr(at + mark.size(), 2 * kLongest);
    std::string_view name;
    std::string_view kind;
    if (binary && after.size() >= 4) {
      // Each string has its length before it, whose last byte is 0.
      const std::string_view before = bytes.substr(at - std::min(at, kLongest), std::min(at, kLongest));
      name = before.substr(before.rfind('\0') + 1);
      kind = after.substr(4, littleEndianAt<std::uint32_t>(after, 0));
    } else {
      name = after.substr(0, after.find('"'));
      kind = after.substr(after.find('"', name.size() + 1) + 1);
      kind = kind.substr(0, kind.find('"'));
    }
    if (kind != "Mesh") models[std::string(kind)].emplace(name);
  }
  return models;
}

/// Assimp gives each term of a model's transform a node, named "model_$AssimpFbx$_Term", in a chain above the model.
/// Geometric terms move only the model's meshes, and it undoes them in a chain below.
void foldPivots(Model& model) {
  constexpr std::string_view kMark = "_$AssimpFbx$_";
  // Children first, so that a chain below a node is gone by the time that the node is looked at.
  for (std::size_t i = model.nodes.size(); i-- > 0;) {
    Model::Node& node = model.nodes[i];
    std::vector<std::uint32_t> children;
    for (const std::uint32_t child : node.children) {
      const Model::Node& below = model.nodes[child];
      if (below.name.find(kMark) != std::string::npos && below.name.find("Geometric") != std::string::npos &&
          below.name.ends_with("Inverse")) {
        children.insert(children.end(), below.children.begin(), below.children.end());
      } else {
        children.push_back(child);
      }
    }
    node.children = std::move(children);
  }
  const auto termOf = [&](const Model::Node& node) {
    const std::size_t at = node.name.rfind(kMark);
    return at == std::string::npos || node.children.size() != 1 ? "" : node.name.substr(at + kMark.size());
  };
  for (Model::Node& node : model.nodes) {
    if (!termOf(node).empty()) continue;
    for (std::uint32_t& child : node.children) {
      if (termOf(model.nodes[child]).empty()) continue;
      aiMatrix4x4 own;
      aiMatrix4x4 geometric;
      for (; !termOf(model.nodes[child]).empty(); child = model.nodes[child].children[0]) {
        (termOf(model.nodes[child]).starts_with("Geometric") ? geometric : own) *= model.nodes[child].transform;
      }
      model.nodes[child].transform = own;
      if (geometric != aiMatrix4x4()) model.nodes[child].placements = {geometric};
    }
  }
}

/// By its InheritType, a model takes its parent's scale along its own axes (0), as matrices multiply (1), or not (2).
void applyInheritance(Model& model, const std::string& usualType) {
  struct Scales {
    aiVector3D taken{1, 1, 1};   // from above, apart from the matrices
    aiVector3D passed{1, 1, 1};  // that, times its own
  };
  std::vector<Scales> scales(model.nodes.size());
  std::vector<std::uint32_t> order{0};
  for (std::size_t i = 0; i < order.size(); ++i) {
    const Scales above = scales[order[i]];
    for (const std::uint32_t child : model.nodes[order[i]].children) {
      order.push_back(child);
      Model::Node& node = model.nodes[child];
      const std::string type = propertyOf(node.properties, "InheritType").value_or(usualType);
      aiVector3D own;
      aiVector3D position;
      aiQuaternion rotation;
      node.transform.Decompose(own, rotation, position);
      aiVector3D taken(1, 1, 1);
      if (type == "0") taken = above.passed;
      if (type == "2") taken = above.taken;
      scales[child] = {taken, own.SymMul(taken)};
      const auto [x, y, z] = above.passed;
      const bool even = std::abs(x - y) + std::abs(x - z) < 1e-5F * std::abs(x);
      if ((type != "2" && (type != "0" || even)) || x * y * z == 0) continue;
      aiMatrix4x4 undone;
      aiMatrix4x4 redone;
      node.transform =
          aiMatrix4x4::Scaling({1 / x, 1 / y, 1 / z}, undone) * node.transform * aiMatrix4x4::Scaling(taken, redone);
      node.transform.a4 = position.x;
      node.transform.b4 = position.y;
      node.transform.c4 = position.z;
    }
  }
}

/// Takes out those that every model has, and unpacks the text in which 3ds Max keeps the user's: a `key = value` to a
/// line.
void keepUserProperties(Properties& properties) {
  std::string text = properties["UserProperties"];
  for (const char* key : {"IsNull", "UserProperties", "UDP3DSMAX", "DefaultAttributeIndex", "InheritType",
                          "RotationActive", "ScalingMax"}) {
    properties.erase(key);
  }
  for (const auto& [escape, letter] : {std::pair("&cr;"sv, "\n"), {"&lf;"sv, "\n"}, {"&quot;"sv, "\""}}) {
    for (std::size_t at = 0; (at = text.find(escape, at)) != std::string::npos;) {
      text.replace(at, escape.size(), letter);
    }
  }
  for (const std::string_view line : splitAt(text, "\r\n")) {
    const std::size_t sign = line.find('=');
    std::string_view value = sign == std::string_view::npos ? "true" : trimmed(line.substr(sign + 1));
    if (value.size() > 1 && value.starts_with('"') && value.ends_with('"')) value = value.substr(1, value.size() - 2);
    if (const std::string_view key = trimmed(line.substr(0, sign)); !key.empty()) properties.emplace(key, value);
  }
}

void applyClasses(Model& model, std::map<std::string, std::set<std::string>> names) {
  for (Model::Node& node : model.nodes) {
    if (!node.meshes.empty()) continue;
    if (names["LodGroup"].contains(node.name)) {
      for (std::size_t i = 1; i < node.children.size(); ++i) {
        model.nodes[node.children[i]].properties["navbake"] = "lod";
      }
    }
    for (const char* kind : {"NurbsSurface", "TrimNurbsSurface", "Nurb", "Patch"}) {
      if (names[kind].contains(node.name)) node.unread = "NURBS and patches are not read; convert it to polygons";
    }
  }
}

Frame statedFrameOf(const Properties& settings) {
  const auto number = [&](const char* key, double otherwise) {
    return parseNumber(propertyOf(settings, key).value_or("")).value_or(otherwise);
  };
  const int axis = static_cast<int>(std::clamp(number("UpAxis", 1), 0.0, 2.0)) + (number("UpAxisSign", 1) < 0 ? 3 : 0);
  return {static_cast<UpAxis>(axis), 100 / number("UnitScaleFactor", 1)};  // the factor is in centimetres
}

}  // namespace

Scene readFbx(MeshFile file) {
  const std::string bytes = decodeText(std::move(file.bytes));
  requireKnownVersion(bytes, file.source);
  Model model = loadModel(bytes, ".fbx", file.source);
  model.nodes[0].transform = {};  // Assimp 6 puts its own change of axes there
  foldPivots(model);
  // Assimp does not tell what a model takes from the file's template, where the type is 0.
  applyInheritance(model, bytes.find("InheritType") == std::string::npos ? "1" : "0");
  for (Model::Node& node : model.nodes) keepUserProperties(node.properties);
  applyClasses(model, modelsByClass(bytes));
  Scene scene = file.emptyScene(statedFrameOf(model.settings));
  scene.sectors.push_back(placeModel(model, scene.frame, file.source));
  return scene;
}

}  // namespace navbake
