#include "formats/gltf/write_glb.h"

#include <bit>

#include "bake/model/frame.h"

namespace navbake {
namespace {

void appendWord(std::string& bytes, std::size_t value) {
  for (unsigned shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(value >> shift & 0xFFU);
}

}  // namespace

std::size_t GlbFile::addAccessor(std::size_t offset, int target, Json accessor) {
  accessor["bufferView"] = json["bufferViews"].size();
  json["bufferViews"].push_back(
      {{"buffer", 0}, {"byteOffset", offset}, {"byteLength", buffer_.size() - offset}, {"target", target}});
  json["accessors"].push_back(std::move(accessor));
  return json["accessors"].size() - 1;
}

std::size_t GlbFile::addPoints(std::span<const Vec3> points) {
  constexpr int kFloat = 5126;
  constexpr int kArrayBuffer = 34962;
  const std::size_t offset = buffer_.size();
  Box3 bounds;
  for (const Vec3 working : points) {
    const Vec3 point = Frame{UpAxis::kY, 1}.toFile(working);
    const std::array floats{static_cast<float>(point.x), static_cast<float>(point.y), static_cast<float>(point.z)};
    bounds.add({floats[0], floats[1], floats[2]});
    for (const float value : floats) appendWord(buffer_, std::bit_cast<std::uint32_t>(value));
  }
  return addAccessor(offset, kArrayBuffer,
                     {{"componentType", kFloat},
                      {"count", points.size()},
                      {"type", "VEC3"},
                      {"min", {bounds.lo.x, bounds.lo.y, bounds.lo.z}},
                      {"max", {bounds.hi.x, bounds.hi.y, bounds.hi.z}}});
}

std::size_t GlbFile::addIndices(std::span<const std::uint32_t> indices) {
  constexpr int kUnsignedInt = 5125;
  constexpr int kElementArrayBuffer = 34963;
  const std::size_t offset = buffer_.size();
  for (const std::uint32_t index : indices) appendWord(buffer_, index);
  return addAccessor(offset, kElementArrayBuffer,
                     {{"componentType", kUnsignedInt}, {"count", indices.size()}, {"type", "SCALAR"}});
}

std::string GlbFile::finish(const Json& roots) && {
  json["asset"] = {{"version", "2.0"}, {"generator", "navbake"}};
  json["scene"] = 0;
  json["scenes"] = Json::array({Json{{"nodes", roots}}});
  if (!buffer_.empty()) json["buffers"] = Json::array({Json{{"byteLength", buffer_.size()}}});
  std::string text = json.dump(-1, ' ', false, Json::error_handler_t::replace);
  text.resize((text.size() + 3) / 4 * 4, ' ');
  std::string bytes = "glTF";
  appendWord(bytes, 2);
  appendWord(bytes, 20 + text.size() + (buffer_.empty() ? 0 : 8 + buffer_.size()));
  appendWord(bytes, text.size());
  bytes.append("JSON") += text;
  if (buffer_.empty()) return bytes;
  appendWord(bytes, buffer_.size());
  return bytes.append("BIN\0", 4) + buffer_;
}

}  // namespace navbake
