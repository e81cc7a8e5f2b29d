#include "formats/crystal/element.h"

#include "bake/core/error.h"
#include "bake/core/lists.h"
#include "bake/core/text.h"
#include "bake/core/unicode.h"
#include "bake/platform/read_file.h"
#include "formats/file/xml_document.h"

namespace navbake::crystal {
namespace {

/// What one child of a <matrix> multiplies it by.
Transform factorOf(const Element& step) {
  const std::string_view kind = step.kind();
  if (kind == "scale") {
    const auto factor = [&](const char* axis) {
      const auto orOne = [](double value) { return value == 0 ? 1 : value; };
      return orOne(step.number("all")) * orOne(step.number(axis));
    };
    return {{{{factor("x"), 0, 0}, {0, factor("y"), 0}, {0, 0, factor("z")}}}, {}};
  }
  if (!kind.starts_with("rot")) return {};
  const double c = std::cos(step.number());
  const double s = std::sin(step.number());
  if (kind == "rotx") return {{{{1, 0, 0}, {0, c, -s}, {0, s, c}}}, {}};
  // The engine's turn about Y has the opposite sign to the usual one.
  if (kind == "roty") return {{{{c, 0, -s}, {0, 1, 0}, {s, 0, c}}}, {}};
  if (kind == "rotz") return {{{{c, -s, 0}, {s, c, 0}, {0, 0, 1}}}, {}};
  return {};
}

}  // namespace

Document::Document(File file, std::string inFolder) : source(std::move(file.source)), folder(std::move(inFolder)) {
  if (file.bytes.starts_with("\xFA\x57\xDA\x7A") || file.bytes.starts_with("\xFA\x70\xDA\x7A")) {
    throw InputError(source + ": is a binary document; turn it into XML with Crystal Space's docconv");
  }
  text = asUtf8(decodeText(std::move(file.bytes)));
  loadXml(text, source, xml);
}

std::vector<Element> Element::children(std::string_view name) const {
  std::vector<Element> found;
  for (const pugi::xml_node child : node_.children()) {
    if (child.type() == pugi::node_element && (name.empty() || name == child.name())) {
      found.push_back({child, document_});
    }
  }
  return found;
}

std::vector<std::pair<std::string, std::string>> Element::attributes() const {
  std::vector<std::pair<std::string, std::string>> all;
  for (const pugi::xml_attribute attribute : node_.attributes()) all.emplace_back(attribute.name(), attribute.value());
  return all;
}

std::string Element::text() const {
  std::string all;
  // A comment splits it in two.
  for (const pugi::xml_node child : node_.children()) all += child.value();
  return std::string(trimmed(all));
}

double Element::parse(std::string_view word) const {
  const auto value = parseNumber(word);
  if (!value || std::abs(*value) > 1e15) {
    fail("<" + std::string(kind()) + "> has " + inQuotes(word) + ", which is not a finite number");
  }
  return *value;
}

double Element::number(const char* name, double otherwise) const {
  const std::string_view word = node_.attribute(name).value();
  return word.empty() ? otherwise : parse(word);
}

std::vector<double> Element::numbers() const {
  const std::string all = text();
  return listOf(splitAt(all), [&](std::string_view word) { return parse(word); });
}

bool Element::truth() const {
  const auto value = text().empty() ? true : parseSwitch(text());
  if (!value) fail("<" + std::string(kind()) + "> holds " + inQuotes(text()) + ", which is not yes or no");
  return *value;
}

Transform Element::matrix() const {
  Transform result;
  for (const Element& step : children()) {
    const std::string_view name = step.kind();
    if (name.size() == 3 && name[0] == 'm' && name.find_first_not_of("123", 1) == std::string_view::npos) {
      constexpr std::array kColumns{&Vec3::x, &Vec3::y, &Vec3::z};
      result.rows.at(static_cast<std::size_t>(name[1] - '1')).*kColumns.at(static_cast<std::size_t>(name[2] - '1')) =
          step.number();
    } else if (name == "lookat") {
      const Vec3 forward = normalized(step.child("to").vector());
      const Vec3 right = normalized(cross(step.child("up") ? step.child("up").vector() : Vec3{0, 1, 0}, forward));
      result.rows = {right, cross(forward, right), forward};
    } else {
      result = result * factorOf(step);
    }
  }
  return result;
}

Transform Element::move() const { return {child("matrix").matrix().rows, child("v").vector()}; }

std::string Element::place() const {
  const auto offset = static_cast<std::size_t>(std::max<std::ptrdiff_t>(node_.offset_debug(), 0));
  return document_->source + ":" + std::to_string(lineAt(document_->text, offset));
}

void Element::fail(const std::string& cause) const { throw InputError(place() + ": " + cause); }

void Element::requireShallow(int depth, const char* things) const {
  constexpr int kDeepest = 64;
  if (depth > kDeepest) fail(std::string(things) + " are nested more than " + std::to_string(kDeepest) + " deep");
}

}  // namespace navbake::crystal
