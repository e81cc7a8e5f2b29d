#include "bake/pipeline/fingerprint.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <array>

namespace navbake {
namespace {

class Hasher {
 public:
  Hasher() { XXH3_128bits_reset(&state_); }

  template <class... Numbers>
  void addNumbers(Numbers... numbers) {
    const std::array values{(static_cast<double>(numbers) + 0.0)...};  // adding zero turns -0 into 0
    XXH3_128bits_update(&state_, values.data(), sizeof values);
  }
  void add(Vec3 p) { addNumbers(p.x, p.y, p.z); }
  void add(std::string_view text) {
    addNumbers(text.size());
    XXH3_128bits_update(&state_, text.data(), text.size());
  }
  void add(const Properties& properties) {
    addNumbers(properties.size());
    for (const auto& [key, value] : properties) {
      add(key);
      add(value);
    }
  }

  void add(const Marker& marker) {
    add(marker.name);
    add(marker.position);
    add(marker.properties);
    add(nameOf(marker.tag));
  }

  std::string digits() {
    XXH128_canonical_t bytes;
    XXH128_canonicalFromHash(&bytes, XXH3_128bits_digest(&state_));
    constexpr std::string_view kDigits = "0123456789abcdef";
    std::string text;
    for (const unsigned char byte : bytes.digest) text += {kDigits[byte / 16U], kDigits[byte % 16U]};
    return text;
  }

 private:
  XXH3_state_t state_{};
};

}  // namespace

std::string hashOfScene(const Scene& scene) {
  Hasher hasher;
  hasher.addNumbers(scene.frame.up, scene.frame.unitsPerMetre);
  for (const Sector& sector : scene.sectors) {
    hasher.add(sector.name);
    hasher.addNumbers(sector.triangles.size(), sector.objects.size(), sector.markers.size());
    for (const auto& [a, b, c, object] : sector.triangles) {
      hasher.addNumbers(a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z, object);
    }
    for (const Object& object : sector.objects) {
      hasher.add(object.name);
      hasher.add(object.material);
      hasher.add(object.properties);
      hasher.add(nameOf(object.tag));
    }
    for (const Marker& marker : sector.markers) hasher.add(marker);
  }
  return hasher.digits();
}

std::string hashOfInputs(const std::string& sceneHash, const BakeSettings& settings, const Graph& graph) {
  Hasher hasher;
  hasher.add(sceneHash);
  hasher.add(graph.method);
  hasher.add(graph.agent.name);
  for (const AgentField& field : agentFields()) hasher.addNumbers(graph.agent.*field.member);
  hasher.add(graph.settings);
  hasher.addNumbers(settings.links, settings.starts.size());
  for (const Vec3 start : settings.starts) hasher.add(start);
  for (const Marker& marker : settings.markers) hasher.add(marker);
  return hasher.digits();
}

}  // namespace navbake
