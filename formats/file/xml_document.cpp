#include "formats/file/xml_document.h"

#include "bake/core/error.h"
#include "bake/core/text.h"
#include "bake/platform/read_file.h"

namespace navbake {
namespace {

/// The first "&name;" in text whose own escapes have been undone, or nothing.
std::string_view entityIn(std::string_view text) {
  for (std::size_t at = text.find('&'); at != std::string_view::npos; at = text.find('&', at + 1)) {
    const std::size_t end = text.find_first_of("; \t\r\n&", at + 1);
    if (end != std::string_view::npos && text[end] == ';') return text.substr(at, end + 1 - at);
  }
  return {};
}

std::string_view entityIn(const pugi::xml_node& node) {
  for (const pugi::xml_attribute attribute : node.attributes()) {
    if (const std::string_view entity = entityIn(attribute.value()); !entity.empty()) return entity;
  }
  return node.type() == pugi::node_pcdata ? entityIn(node.value()) : std::string_view();
}

}  // namespace

void loadXml(std::string_view text, const std::string& source, pugi::xml_document& document) {
  const auto fail = [&](std::ptrdiff_t offset, const std::string& cause) {
    throw InputError(source + ":" + std::to_string(lineAt(text, static_cast<std::size_t>(offset))) + ": " + cause);
  };
  const pugi::xml_parse_result result =
      document.load_buffer(text.data(), text.size(), pugi::parse_default | pugi::parse_doctype, pugi::encoding_utf8);
  if (!result) fail(result.offset, std::string("the XML is damaged or cut short (") + result.description() + ")");
  if (!document.find_child([](const pugi::xml_node& node) { return node.type() == pugi::node_doctype; })) return;
  if (const pugi::xml_node user =
          document.find_node([](const pugi::xml_node& node) { return !entityIn(node).empty(); })) {
    fail(user.offset_debug(), "the entity " + inQuotes(entityIn(user)) +
                                  " of its DOCTYPE is not read; write it out, as 'xmllint --noent' does");
  }
}

}  // namespace navbake
