#include "formats/gltf/document.h"

#include <meshoptimizer.h>

#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <charconv>
#include <cmath>

#include "bake/core/error.h"
#include "bake/core/text.h"
#include "bake/core/unicode.h"
#include "bake/platform/read_file.h"
#include "formats/file/little_endian.h"

namespace navbake::gltf {
namespace {

/// glTF lets a whole number be written as 1.0, which Assimp refuses.
void makeWholeNumbersIntegers(Json& json, int depth, const Document& document) {
  constexpr int kDeepestJson = 200;
  if (depth > kDeepestJson) document.fail("its JSON is nested more than " + std::to_string(kDeepestJson) + " deep");
  if (json.is_structured()) {
    for (Json& item : json) makeWholeNumbersIntegers(item, depth + 1, document);
  } else if (json.is_number_float()) {
    const double value = json.get<double>();
    if (value == std::floor(value) && value >= 0 && value <= 0xFFFFFFFFU) json = static_cast<std::uint64_t>(value);
  }
}

void requireKnownExtensions(const Document& document) {
  // Each stands for all extensions that have it in their names.
  constexpr std::array kRead{"KHR_draco",
                             "KHR_mesh_quantization",
                             "EXT_meshopt",
                             "EXT_mesh_gpu_instancing",
                             "MSFT_lod",
                             "OMI_physics",
                             "OMI_collider",
                             "KHR_implicit_shapes",
                             "KHR_collision_shapes",
                             "KHR_physics_rigid_bodies"};
  constexpr std::array kChangingNoGeometry{"material",  "texture", "light", "technique", "webp",
                                           "animation", "audio",   "xmp",   "KHR_node_", "KHR_interactivity"};
  for (const Json& required : member(document.root(), "extensionsRequired")) {
    const auto name = required.get<std::string>();
    const auto has = [&](const char* word) { return name.find(word) != std::string::npos; };
    if (std::ranges::any_of(kRead, has) || std::ranges::any_of(kChangingNoGeometry, has)) continue;
    document.fail(
        "it needs the extension " + inQuotes(name) + ", which is not read; " +
        (has("meshopt") ? "export it with EXT_meshopt_compression, as 'gltfpack -cc' does" : "export it without that"));
  }
}

std::string fromBase64(std::string_view text) {
  using namespace boost::archive::iterators;
  using Bytes = transform_width<binary_from_base64<std::string_view::const_iterator>, 8, 6>;
  text = text.substr(0, text.find_last_not_of('=') + 1);
  std::string bytes(text.size() * 3 / 4, '\0');
  std::copy_n(Bytes(text.begin()), bytes.size(), bytes.begin());
  return bytes;
}

std::string fileNameIn(std::string_view uri) {
  std::string name;
  for (std::size_t i = 0; i < uri.size(); ++i) {
    unsigned char byte = 0;
    const bool escape = uri[i] == '%' && i + 2 < uri.size() &&
                        std::from_chars(&uri[i + 1], &uri[i + 1] + 2, byte, 16).ptr == &uri[i + 1] + 2;
    name += escape ? static_cast<char>(byte) : uri[i];
    i += escape ? 2 : 0;
  }
  return name;
}

/// A count, a size or an offset. All fit in 32 bits, so their products cannot overflow.
std::size_t sizeIn(const Json& parent, const char* key, const Document& document, std::size_t otherwise = 0) {
  const Json& value = member(parent, key);
  if (value.is_null()) return otherwise;
  if (!value.is_number_unsigned() || value > 0xFFFFFFFFU) document.fail("a " + inQuotes(key) + " is not a size");
  return value.get<std::size_t>();
}

/// Calls `use` with a zero of the type that a componentType stands for.
template <class Use>
void withComponentType(const Json& form, const Document& document, Use use) {
  switch (form.at("componentType").get<std::uint64_t>()) {
    case 5120:
      return use(std::int8_t{});
    case 5121:
      return use(std::uint8_t{});
    case 5122:
      return use(std::int16_t{});
    case 5123:
      return use(std::uint16_t{});
    case 5125:
      return use(std::uint32_t{});
    case 5126:
      return use(float{});
    default:
      document.fail("an accessor has an unknown componentType");
  }
}

}  // namespace

const Json& member(const Json& parent, const char* key) {
  static const Json kNone;
  const auto found = parent.find(key);
  return found == parent.end() ? kNone : *found;
}

Document::Document(const MeshFile& file) : file_(file) {
  std::string_view json = file.bytes;
  if (json.starts_with("glTF")) {
    std::string_view rest = json.substr(std::min<std::size_t>(12, json.size()));
    const auto takeChunk = [&] {
      if (rest.size() < 8 || rest.size() - 8 < littleEndianAt<std::uint32_t>(rest, 0)) fail("the file is cut short");
      const std::string_view chunk = rest.substr(8, littleEndianAt<std::uint32_t>(rest, 0));
      rest.remove_prefix(8 + chunk.size());
      return chunk;
    };
    if (!rest.empty() && littleEndianAt<std::uint32_t>(json, 4) != 2) {
      fail("not a glTF 2 file; export it again as glTF 2.0");
    }
    json = takeChunk();
    rest.remove_prefix(std::min(rest.size(), (4 - json.size() % 4) % 4));
    if (rest.size() >= 8 && rest.substr(4).starts_with("BIN")) binaryChunk_ = takeChunk();
  }
  // Names in old code pages are not JSON.
  const std::string text = asUtf8(decodeText(
      std::string(json.substr(0, file.bytes.starts_with("glTF") ? json.find_last_not_of('\0') + 1 : json.size()))));
  try {
    root_ = Json::parse(text);
  } catch (const Json::parse_error& error) {
    const std::string_view cause = error.what();
    throw InputError(file.source + ":" + std::to_string(lineAt(text, error.byte)) +
                     ": the JSON is damaged or cut short (" + inQuotes(cause.substr(cause.find(": ") + 2), 160) + ")");
  }
  makeWholeNumbersIntegers(root_, 0, *this);
  const Json& version = member(member(root_, "asset"), "version");
  if (!version.is_string() || !version.get<std::string>().starts_with('2')) {
    fail("not a glTF 2 file; export it again as glTF 2.0");
  }
  requireKnownExtensions(*this);
  unpacked_ = unpackDraco(*this);
}

void Document::fail(const std::string& cause) const { throw InputError(file_.source + ": " + cause); }

const Json& Document::item(const char* list, const Json& index) const {
  const Json& items = member(root_, list);
  if (!index.is_number_unsigned() || index >= items.size()) {
    fail("it refers to " + std::string(list) + "[" + inQuotes(index.dump(), 20) + "], which is not there");
  }
  return items.at(index.get<std::size_t>());
}

std::string_view Document::buffer(const Json& index) {
  const Json& uri = member(item("buffers", index), "uri");
  if (uri.is_null()) return index == 0 ? binaryChunk_ : std::string_view();
  const auto [known, isNew] = buffers_.try_emplace(index.get<std::size_t>());
  if (!isNew) return known->second;
  const std::string_view text = uri.get_ref<const std::string&>();
  try {
    known->second =
        text.starts_with("data:") ? fromBase64(text.substr(text.find(',') + 1)) : file_.beside(fileNameIn(text));
  } catch (const boost::archive::iterators::dataflow_exception&) {
    fail("the data of buffers[" + index.dump() + "] is not base64");
  }
  return known->second;
}

std::string_view Document::bytesOf(const Json& range) {
  const std::string_view bytes = buffer(range.at("buffer"));
  const std::size_t offset = sizeIn(range, "byteOffset", *this);
  const std::size_t size = sizeIn(range, "byteLength", *this);
  if (offset + size > bytes.size()) fail("buffers[" + range.at("buffer").dump() + "] is cut short or missing");
  return bytes.substr(offset, size);
}

std::string Document::decompress(const Json& range, std::string_view bytes) const {
  const std::size_t count = sizeIn(range, "count", *this);
  const std::size_t stride = sizeIn(range, "byteStride", *this);
  const Json& mode = member(range, "mode");
  const Json& filter = member(range, "filter");
  // meshoptimizer asserts all of this. It packs at best 64 bytes into one.
  const bool sound =
      count * stride <= 128 * bytes.size() && stride > 0 &&
      (mode == "TRIANGLES" || mode == "INDICES" ? stride == 2 || stride == 4 : stride % 4 == 0 && stride <= 256) &&
      (mode != "TRIANGLES" || count % 3 == 0) && (filter != "QUATERNION" || stride == 8) &&
      (filter != "OCTAHEDRAL" || stride == 4 || stride == 8) && (filter != "EXPONENTIAL" || stride % 4 == 0);
  std::string plain(sound ? count * stride : 0, '\0');
  int (*decode)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t) = meshopt_decodeVertexBuffer;
  if (mode == "TRIANGLES") decode = meshopt_decodeIndexBuffer;
  if (mode == "INDICES") decode = meshopt_decodeIndexSequence;
  if (!sound ||
      decode(plain.data(), count, stride, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size()) != 0) {
    fail("data that is packed with EXT_meshopt_compression is damaged");
  }
  if (filter == "OCTAHEDRAL") meshopt_decodeFilterOct(plain.data(), count, stride);
  if (filter == "QUATERNION") meshopt_decodeFilterQuat(plain.data(), count, stride);
  if (filter == "EXPONENTIAL") meshopt_decodeFilterExp(plain.data(), count, stride);
  return plain;
}

std::string_view Document::view(const Json& index) {
  const Json& range = item("bufferViews", index);
  const Json& packed = extension(range, "EXT_meshopt_compression");
  if (packed.is_null()) return bytesOf(range);
  const auto [known, isNew] = decompressed_.try_emplace(index.get<std::size_t>());
  if (isNew) known->second = decompress(packed, bytesOf(packed));
  return known->second;
}

template <class Number>
std::vector<Number> Document::valuesAt(const Json& place, const Json& form, std::size_t count, std::size_t width) {
  const Json& index = place.at("bufferView");
  const std::string_view bytes = view(index);
  const std::size_t offset = sizeIn(place, "byteOffset", *this);
  const bool normalized = member(form, "normalized") == true;
  std::vector<Number> values;
  withComponentType(form, *this, [&]<class Stored>(Stored) {
    if (std::is_integral_v<Number> && !std::is_unsigned_v<Stored>) fail("indices are not whole numbers without a sign");
    const std::size_t size = width * sizeof(Stored);
    const std::size_t stride = std::max(size, sizeIn(item("bufferViews", index), "byteStride", *this));
    if (count > 0 && offset + (count - 1) * stride + size > bytes.size()) {
      fail("an accessor runs past the end of bufferViews[" + index.dump() + "]");
    }
    values.resize(count * width);
    for (std::size_t i = 0; i < count; ++i) {
      for (std::size_t k = 0; k < width; ++k) {
        values[i * width + k] =
            static_cast<Number>(+littleEndianAt<Stored>(bytes, offset + i * stride + k * sizeof(Stored)));
      }
    }
    if constexpr (std::is_integral_v<Stored> && !std::is_integral_v<Number>) {
      if (!normalized) return;
      for (Number& value : values) {
        value = std::max(value / static_cast<Number>(std::numeric_limits<Stored>::max()), static_cast<Number>(-1));
      }
    }
  });
  return values;
}

template <class Number>
std::vector<Number> Document::values(const Json& index, std::size_t width) {
  constexpr std::size_t kMostWithoutData = 1U << 22U;
  const Json& accessor = item("accessors", index);
  const std::size_t count = sizeIn(accessor, "count", *this);
  const std::string several = width == 16 ? "MAT4" : "VEC" + std::to_string(width);
  const std::string type = width == 1 ? "SCALAR" : several;
  if (member(accessor, "type") != type) fail("accessors[" + index.dump() + "] is not of the type " + type);
  if (const auto found = unpacked_.find(index.get<std::size_t>()); found != unpacked_.end()) {
    std::vector<Number> all(found->second.size() / width * width);
    for (std::size_t i = 0; i < all.size(); ++i) {
      all[i] = static_cast<Number>(std::clamp<double>(found->second[i], std::numeric_limits<Number>::lowest(),
                                                      std::numeric_limits<Number>::max()));
    }
    return all;
  }
  const bool hasData = accessor.contains("bufferView");
  if (!hasData && count > kMostWithoutData) fail("accessors[" + index.dump() + "] has no data");
  std::vector<Number> all =
      hasData ? valuesAt<Number>(accessor, accessor, count, width) : std::vector<Number>(count * width);
  if (const Json& sparse = member(accessor, "sparse"); !sparse.is_null()) {
    const std::size_t changes = sizeIn(sparse, "count", *this);
    const auto places = valuesAt<std::uint32_t>(sparse.at("indices"), sparse.at("indices"), changes, 1);
    const auto changed = valuesAt<Number>(sparse.at("values"), accessor, changes, width);
    for (std::size_t i = 0; i < changes; ++i) {
      if (places[i] >= count) fail("accessors[" + index.dump() + "] changes an element that it does not have");
      std::copy_n(&changed[i * width], width, &all[places[i] * width]);
    }
  }
  return all;
}

template std::vector<float> Document::values(const Json&, std::size_t);
template std::vector<std::uint32_t> Document::values(const Json&, std::size_t);

}  // namespace navbake::gltf
