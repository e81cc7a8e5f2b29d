#include "formats/gltf/plain_meshes.h"

#include <algorithm>

#include "bake/core/text.h"
#include "bake/platform/read_file.h"

namespace navbake::gltf {
namespace {

constexpr int kTriangles = 4;  // lower modes are points and lines, and higher ones strips and fans
constexpr int kStrip = 5;
constexpr int kUnsigned = 5125;
constexpr int kFloat = 5126;

bool bends(const Pose& pose) {
  return !pose.joints.empty() || std::ranges::any_of(pose.weights, [](float weight) { return weight != 0; });
}

}  // namespace

template <class Number>
std::size_t PlainMeshes::addAccessor(const std::vector<Number>& values) {
  constexpr bool kIsPositions = std::is_same_v<Number, float>;
  const std::size_t size = values.size() * sizeof(Number);
  if (buffer_.size() + size >= kLargestFile) document_.fail("its meshes unpack to more than 4 GiB");
  views_.push_back({{"buffer", 0}, {"byteOffset", buffer_.size()}, {"byteLength", size}});
  buffer_.append(reinterpret_cast<const char*>(values.data()), size);
  accessors_.push_back({{"bufferView", views_.size() - 1},
                        {"componentType", kIsPositions ? kFloat : kUnsigned},
                        {"type", kIsPositions ? "VEC3" : "SCALAR"},
                        {"count", values.size() / (kIsPositions ? 3 : 1)}});
  return accessors_.size() - 1;
}

std::vector<float> PlainMeshes::skinned(const std::vector<float>& positions, const Json& attributes,
                                        std::span<const aiMatrix4x4> joints) {
  std::vector<float> moved(positions.size());
  for (int set = 0; set == 0 || attributes.contains("JOINTS_" + std::to_string(set)); ++set) {
    const auto numbers = document_.values<std::uint32_t>(attributes.at("JOINTS_" + std::to_string(set)), 4);
    const auto weights = document_.values<float>(attributes.at("WEIGHTS_" + std::to_string(set)), 4);
    if (numbers.size() != weights.size() || numbers.size() / 4 != positions.size() / 3) {
      document_.fail("a skinned mesh lacks joints for some of its vertices");
    }
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      if (weights[i] == 0) continue;
      if (numbers[i] >= joints.size()) document_.fail("a vertex is bound to a joint that its skin does not have");
      const std::size_t at = i / 4 * 3;
      const aiVector3D part =
          joints[numbers[i]] * aiVector3D(positions[at], positions[at + 1], positions[at + 2]) * weights[i];
      for (unsigned k = 0; k < 3; ++k) moved[at + k] += part[k];
    }
  }
  return moved;
}

std::vector<float> PlainMeshes::positionsOf(const Json& primitive, const Pose& pose) {
  const Json& attributes = primitive.at("attributes");
  std::vector<float> positions = document_.values<float>(attributes.at("POSITION"), 3);
  const Json& targets = member(primitive, "targets");
  for (std::size_t i = 0; i < std::min(targets.size(), pose.weights.size()); ++i) {
    if (pose.weights[i] == 0 || !targets.at(i).contains("POSITION")) continue;
    const std::vector<float> shifts = document_.values<float>(targets.at(i).at("POSITION"), 3);
    if (shifts.size() != positions.size()) {
      document_.fail("a morph target has another number of vertices than its mesh");
    }
    for (std::size_t k = 0; k < shifts.size(); ++k) positions[k] += pose.weights[i] * shifts[k];
  }
  return pose.joints.empty() ? positions : skinned(positions, attributes, pose.joints);
}

/// Null if it has no faces.
Json PlainMeshes::plainPrimitive(const Json& primitive, const Pose& pose, const std::string& name) {
  const Json& position = member(member(primitive, "attributes"), "POSITION");
  const Json& indices = member(primitive, "indices");
  Json plain{{"mode", primitive.value("mode", Json(kTriangles))}};
  if (position.is_null() || plain["mode"] < kTriangles) return {};
  if (primitive.contains("material")) plain["material"] = primitive.at("material");
  if (document_.item("accessors", position).at("count") == 0) return {};
  if (bends(pose)) {
    plain["attributes"]["POSITION"] = addAccessor(positionsOf(primitive, pose));
  } else {
    const auto [known, isNew] = positions_.try_emplace(position.get<std::size_t>());
    if (isNew) known->second = addAccessor(positionsOf(primitive, pose));
    plain["attributes"]["POSITION"] = known->second;
  }
  const auto vertices = accessors_[plain["attributes"]["POSITION"].get<std::size_t>()]["count"].get<std::size_t>();
  if (indices.is_null()) return vertices < 3 ? Json() : plain;
  const auto corners = document_.values<std::uint32_t>(indices, 1);
  if (corners.size() < 3) return {};
  // Assimp would drop such a face without a word.
  if (std::ranges::max(corners) >= vertices) {
    document_.fail("faces of the mesh " + inQuotes(name) + " use vertices that are not there");
  }
  plain["indices"] = addAccessor(corners);
  return plain;
}

std::size_t PlainMeshes::add(const Json& index, Pose pose) {
  const Json& mesh = document_.item("meshes", index);
  if (pose.weights.empty() && pose.joints.empty()) {
    const auto [known, isNew] = unposed_.try_emplace(index.get<std::size_t>(), meshes_.size());
    if (!isNew) return known->second;
  }
  if (pose.weights.empty()) pose.weights = mesh.value("weights", pose.weights);
  // Assimp names a mesh that has no name by its number.
  std::string name = mesh.value("name", "");
  if (name.empty()) name = "meshes[" + index.dump() + "]";
  Json primitives = Json::array();
  for (const Json& primitive : member(mesh, "primitives")) {
    if (Json plain = plainPrimitive(primitive, pose, name); !plain.is_null()) primitives.push_back(std::move(plain));
  }
  meshes_.push_back({{"name", name}, {"primitives", std::move(primitives)}});
  return meshes_.size() - 1;
}

std::size_t PlainMeshes::addStrip(std::span<const Vec3> points) {
  std::vector<float> positions;
  for (const Vec3 p : points) {
    for (const double coordinate : {p.x, p.y, p.z}) positions.push_back(static_cast<float>(coordinate));
  }
  const Json strip{{"mode", kStrip}, {"attributes", {{"POSITION", addAccessor(positions)}}}};
  meshes_.push_back({{"name", "shape"}, {"primitives", Json::array({strip})}});
  return meshes_.size() - 1;
}

Json PlainMeshes::file() const {
  Json materials = Json::array();
  for (const Json& material : member(document_.root(), "materials")) {
    materials.push_back({{"name", material.value("name", "")}});
  }
  return {{"asset", {{"version", "2.0"}}},
          {"materials", std::move(materials)},
          {"meshes", meshes_},
          {"accessors", accessors_},
          {"bufferViews", views_},
          {"buffers", Json::array({{{"uri", kBuffer}, {"byteLength", buffer_.size()}}})}};
}

}  // namespace navbake::gltf
