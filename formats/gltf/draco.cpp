#include <draco/compression/decode.h>

#include "bake/core/bytes.h"
#include "bake/platform/isolation.h"
#include "formats/gltf/document.h"

namespace navbake::gltf {
namespace {

using Unpacked = std::map<std::size_t, std::vector<double>>;

struct DracoPrimitive {
  std::string_view bytes;
  std::size_t indices = 0;                            // its accessor
  std::map<std::size_t, std::uint32_t> attributeIds;  // by accessor
};

bool unpack(const DracoPrimitive& primitive, Unpacked& unpacked) {
  draco::DecoderBuffer buffer;
  buffer.Init(primitive.bytes.data(), primitive.bytes.size());
  const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!decoded.ok()) return false;
  const draco::Mesh& mesh = *decoded.value();
  std::vector<double>& corners = unpacked[primitive.indices] = {};
  for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
    for (const draco::PointIndex& corner : mesh.face(face)) corners.push_back(corner.value());
  }
  for (const auto& [accessor, id] : primitive.attributeIds) {
    const draco::PointAttribute* attribute = mesh.GetAttributeByUniqueId(id);
    if (attribute == nullptr) return false;
    const auto width = static_cast<std::int8_t>(attribute->num_components());
    std::vector<double>& values = unpacked[accessor] = {};
    for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
      const std::size_t at = values.size();
      values.resize(at + attribute->num_components());
      if (!attribute->ConvertValue(attribute->mapped_index(point), width, &values[at])) return false;
    }
  }
  return true;
}

}  // namespace

Unpacked unpackDraco(Document& document) {
  std::vector<DracoPrimitive> primitives;
  std::size_t size = 0;
  for (const Json& mesh : member(document.root(), "meshes")) {
    for (const Json& primitive : member(mesh, "primitives")) {
      const Json& packed = extension(primitive, "KHR_draco_mesh_compression");
      if (packed.is_null() || !primitive.contains("indices")) continue;
      primitives.push_back({document.view(packed.at("bufferView")), primitive.at("indices").get<std::size_t>(), {}});
      size += primitives.back().bytes.size();
      for (const auto& [name, id] : packed.at("attributes").items()) {
        if (name != "POSITION" && !name.starts_with("JOINTS_") && !name.starts_with("WEIGHTS_")) continue;
        primitives.back().attributeIds[primitive.at("attributes").at(name).get<std::size_t>()] =
            id.get<std::uint32_t>();
      }
    }
  }
  if (primitives.empty()) return {};
  const auto unpackAll = [&] {
    Unpacked unpacked;
    const bool whole =
        std::ranges::all_of(primitives, [&](const DracoPrimitive& each) { return unpack(each, unpacked); });
    return whole ? bytesOf(unpacked) : std::string();
  };
  const std::string answer = runIsolated(unpackAll, std::chrono::seconds(20 + size / 10'000)).value_or("");
  if (answer.empty()) document.fail("a mesh that is packed with Draco is damaged");
  return valueIn<Unpacked>(answer);
}

}  // namespace navbake::gltf
