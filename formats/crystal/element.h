// XML elements that know where they came from. Private to the Crystal Space reader.
#pragma once

#include <optional>
#include <pugixml.hpp>
#include <vector>

#include "bake/core/transform.h"
#include "formats/crystal/files.h"

namespace navbake::crystal {

struct Document {
  /// Throws InputError.
  Document(File file, std::string inFolder);

  std::string source;
  std::string folder;  ///< that its relative names start from
  std::string text;
  pugi::xml_document xml;
};

/// May be absent, and then has no children, attributes or text. Every failure is an InputError with the file and line.
class Element {
 public:
  Element() = default;
  explicit Element(const Document& document) : Element(document.xml.document_element(), &document) {}

  explicit operator bool() const { return !node_.empty(); }
  [[nodiscard]] std::string_view kind() const { return node_.name(); }
  [[nodiscard]] const Document& document() const { return *document_; }

  [[nodiscard]] Element child(const char* name) const { return {node_.child(name), document_}; }
  /// In order: all, or those of one name.
  [[nodiscard]] std::vector<Element> children(std::string_view name = {}) const;
  [[nodiscard]] bool has(const char* name) const { return !node_.attribute(name).empty(); }
  [[nodiscard]] std::string attribute(const char* name) const { return node_.attribute(name).value(); }
  [[nodiscard]] std::vector<std::pair<std::string, std::string>> attributes() const;

  /// Without the white space round it.
  [[nodiscard]] std::string text() const;
  [[nodiscard]] double number() const { return parse(text()); }
  [[nodiscard]] double number(const char* name, double otherwise = 0) const;
  /// Its text, as numbers between white space.
  [[nodiscard]] std::vector<double> numbers() const;
  /// Its attributes x, y and z.
  [[nodiscard]] Vec3 vector() const { return {number("x"), number("y"), number("z")}; }
  /// True if it is empty.
  [[nodiscard]] bool truth() const;

  /// Of a <matrix>.
  [[nodiscard]] Transform matrix() const;
  /// Of a <move> or a <hardmove>.
  [[nodiscard]] Transform move() const;

  friend bool operator<(const Element& a, const Element& b) { return a.node_ < b.node_; }

  [[nodiscard]] std::string place() const;
  [[noreturn]] void fail(const std::string& cause) const;
  /// Fails if `things`, such as "meshes", are nested too deep here.
  void requireShallow(int depth, const char* things) const;

 private:
  Element(pugi::xml_node node, const Document* document) : node_(node), document_(document) {}
  [[nodiscard]] double parse(std::string_view word) const;

  pugi::xml_node node_;
  const Document* document_ = nullptr;
};

}  // namespace navbake::crystal
