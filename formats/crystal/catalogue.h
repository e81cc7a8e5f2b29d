#pragma once

#include <deque>
#include <map>
#include <set>

#include "formats/crystal/element.h"

namespace navbake::crystal {

/// An element, and the finder of the level that it is in.
struct Entry {
  Element element;
  const FileFinder* find = nullptr;
};

/// All that worlds and their libraries define, by name. It owns their documents.
class Catalogue {
 public:
  /// Loads a world and its libraries, and returns its root. The finder must outlive this.
  Element addWorld(File file, const FileFinder& find);

  /// Null if there is none of that name.
  [[nodiscard]] const Entry* factory(const std::string& name) const;
  [[nodiscard]] const Entry* libraryMesh(const std::string& name) const;

  /// The end of a message about something that is not there: the libraries that were not found, if any.
  [[nodiscard]] std::string missingLibraries() const;
  /// What a mesh's or a factory's plugin loads: "genmesh", "sprite.3d". Empty if it names none.
  [[nodiscard]] std::string kindOf(const Element& mesh) const;
  /// Its own <params>, or those in the file that it names. Absent if it has none; no value if that file is missing.
  std::optional<Element> paramsOf(const Entry& mesh);

 private:
  void collect(const Element& parent, const FileFinder& find, int depth);
  void addFactory(const Element& factory, const FileFinder& find, int depth);
  void addLibrary(const Element& reference, const FileFinder& find, int depth);

  std::set<std::string> missing_;  // libraries
  std::deque<Document> documents_;
  std::map<std::string, std::string> plugins_;
  std::map<std::string, Entry> factories_;
  std::map<std::string, Entry> meshes_;
  std::map<std::string, Element> params_;  // by source
  std::set<std::string> loaded_;
  std::vector<std::string> loading_;
};

}  // namespace navbake::crystal
