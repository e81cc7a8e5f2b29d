// A glTF file's JSON, and the numbers that its accessors stand for. Private to the glTF reader.
#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "formats/scene/mesh_formats.h"

namespace navbake::gltf {

using Json = nlohmann::json;

/// Null if there is none, which is also an empty list.
const Json& member(const Json& parent, const char* key);
inline const Json& extension(const Json& parent, const char* name) {
  return member(member(parent, "extensions"), name);
}

/// Its functions throw InputError, or Json::exception for a value of the wrong type.
class Document {
 public:
  /// From a .gltf or a .glb. The file must outlive it.
  explicit Document(const MeshFile& file);

  [[nodiscard]] const Json& root() const { return root_; }
  /// An entry of one of the file's lists, such as "meshes".
  [[nodiscard]] const Json& item(const char* list, const Json& index) const;
  /// A buffer view's bytes, decompressed. A buffer is read only once a view of it is asked for.
  std::string_view view(const Json& index);
  /// All of an accessor's values, `width` for each element. Number is float or std::uint32_t.
  template <class Number>
  std::vector<Number> values(const Json& index, std::size_t width);

  [[noreturn]] void fail(const std::string& cause) const;

 private:
  std::string_view buffer(const Json& index);
  /// Of a buffer view, or of its compressed form.
  std::string_view bytesOf(const Json& range);
  [[nodiscard]] std::string decompress(const Json& range, std::string_view bytes) const;
  /// `place` names a buffer view and an offset, and `form` the type of a component.
  template <class Number>
  std::vector<Number> valuesAt(const Json& place, const Json& form, std::size_t count, std::size_t width);

  const MeshFile& file_;
  Json root_;
  std::string_view binaryChunk_;
  std::map<std::size_t, std::string> buffers_;
  std::map<std::size_t, std::string> decompressed_;      // views
  std::map<std::size_t, std::vector<double>> unpacked_;  // accessors, from Draco
};

/// What KHR_draco_mesh_compression gives the accessors that bear on geometry, by their numbers. Assimp 5 loses indices
/// of 32 bits.
std::map<std::size_t, std::vector<double>> unpackDraco(Document& document);

}  // namespace navbake::gltf
