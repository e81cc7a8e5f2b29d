#include "formats/crystal/buffers.h"

#include <bit>

#include "bake/core/text.h"
#include "formats/file/little_endian.h"

namespace navbake::crystal {
namespace {

constexpr unsigned kNormalised = 8;
constexpr unsigned kHalf = 16;

double fromHalf(std::uint64_t bits) {
  const auto exponent = static_cast<int>(bits >> 10U & 31U);
  const auto fraction = static_cast<double>(bits & 1023U);
  if (exponent == 31) return kInfinity;
  return (bits >> 15U == 0 ? 1 : -1) *
         (exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(1024 + fraction, exponent - 25));
}

/// The types count up through signed and unsigned 8, 16 and 32 bits to float and double.
std::size_t sizeOf(unsigned type) {
  constexpr std::array<std::size_t, 8> kSizes{1, 1, 2, 2, 4, 4, 4, 8};
  return type >= kHalf ? 2 : kSizes.at(type % kNormalised);
}

double valueOf(std::string_view bytes, unsigned type) {
  const auto bits = littleEndianAt<std::uint64_t>(bytes, 0);
  if (type >= kHalf) return fromHalf(bits);
  if (type % kNormalised == 6) return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
  if (type % kNormalised == 7) return std::bit_cast<double>(bits);
  const double range = std::ldexp(1, static_cast<int>(8 * bytes.size()));
  const bool isSigned = type % 2 == 0;
  auto value = static_cast<double>(bits);
  if (isSigned && value >= range / 2) value -= range;
  return type < kNormalised ? value : value / ((isSigned ? range / 2 : range) - 1);
}

Buffer readBinary(const Element& element, const File& file) {
  const std::string_view bytes = file.bytes;
  const std::size_t start = bytes.starts_with("ib") ? 16 : 8;
  const auto fail = [&](const std::string& cause) {
    element.fail("the buffer " + inQuotes(file.source, 200) + " " + cause);
  };
  if (bytes.size() < start || (!bytes.starts_with("rb") && !bytes.starts_with("ib"))) {
    fail("is cut short, or is no buffer");
  }
  const unsigned type = static_cast<unsigned char>(bytes[2]);
  Buffer buffer{{}, static_cast<unsigned char>(bytes[3])};
  if ((type > kHalf && type != kHalf + kNormalised) || buffer.components == 0) fail("has an unknown type");
  const std::uint64_t count = littleEndianAt<std::uint32_t>(bytes, 4) * buffer.components;
  const std::size_t size = sizeOf(type);
  if (count > (bytes.size() - start) / size) {
    fail("is cut short: it should hold " + std::to_string(count) + " numbers, but has " +
         std::to_string((bytes.size() - start) / size));
  }
  buffer.values.reserve(count);
  for (std::size_t i = 0; i < count; ++i) {
    if (!std::isfinite(buffer.values.emplace_back(valueOf(bytes.substr(start + i * size, size), type)))) {
      fail("holds a number that is not finite");
    }
  }
  return buffer;
}

}  // namespace

Buffer readBuffer(const Element& element, const FileFinder& find) {
  if (element.has("file")) {
    const auto file = find(resolve(element.document().folder, element.attribute("file")));
    if (!file) element.fail("the buffer " + inQuotes(element.attribute("file")) + " is not there");
    return readBinary(element, *file);
  }
  const double components = element.number("components", 1);
  if (components != 1 && components != 2 && components != 3 && components != 4) {
    element.fail("a buffer must have 1 to 4 components");
  }
  Buffer buffer{{}, static_cast<std::size_t>(components)};
  constexpr std::array kNames{"c0", "c1", "c2", "c3"};
  for (const Element& item : element.children()) {
    if (item.kind() != "e" && item.kind() != "element") continue;
    for (std::size_t i = 0; i < buffer.components; ++i) buffer.values.push_back(item.number(kNames.at(i)));
  }
  return buffer;
}

}  // namespace navbake::crystal
