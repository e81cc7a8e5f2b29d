#include "formats/crystal/catalogue.h"

#include <algorithm>

#include "bake/core/text.h"

namespace navbake::crystal {
namespace {

const Entry* entryIn(const std::map<std::string, Entry>& entries, const std::string& name) {
  const auto found = entries.find(name);
  return found == entries.end() ? nullptr : &found->second;
}

}  // namespace

Element Catalogue::addWorld(File file, const FileFinder& find) {
  loading_ = {file.source};
  const Element root(documents_.emplace_back(std::move(file), ""));
  if (root.kind() != "world") {
    root.fail(
        "the root is " + inQuotes(root.kind()) + ", so this is no Crystal Space world" +
        (root.kind() == "library" ? "; bake the world that uses this library" : "; a level is a world or a mesh file"));
  }
  collect(root, find, 0);
  return root;
}

void Catalogue::collect(const Element& parent, const FileFinder& find, int depth) {
  parent.requireShallow(depth, "libraries or factories");
  for (const Element& child : parent.children()) {
    const std::string_view kind = child.kind();
    for (const Element& plugin : kind == "plugins" ? child.children("plugin") : std::vector<Element>{}) {
      plugins_[plugin.attribute("name")] = plugin.child("id") ? plugin.child("id").text() : plugin.text();
    }
    if (kind == "library") addLibrary(child, find, depth);
    if (kind == "meshfact") addFactory(child, find, depth);
    if (kind == "meshobj" || kind == "meshref") meshes_.try_emplace(child.attribute("name"), Entry{child, &find});
  }
}

void Catalogue::addFactory(const Element& factory, const FileFinder& find, int depth) {
  factory.requireShallow(depth, "libraries or factories");
  factories_.try_emplace(factory.attribute("name"), Entry{factory, &find});
  for (const Element& child : factory.children("meshfact")) addFactory(child, find, depth + 1);
}

void Catalogue::addLibrary(const Element& reference, const FileFinder& find, int depth) {
  const std::string name = reference.has("file") ? reference.attribute("file") : reference.text();
  if (name.empty()) {
    collect(reference, find, depth + 1);
    return;
  }
  const std::string& inForce = reference.document().folder;
  const std::string folder = reference.has("path") ? resolve(inForce, reference.attribute("path")) : inForce;
  const std::string path = resolve(folder, name);
  auto file = find(path);
  if (!file) {
    missing_.insert(path);
    return;
  }
  if (std::ranges::find(loading_, file->source) != loading_.end()) {
    reference.fail("libraries include each other in a circle: " + joined(loading_, " -> ") + " -> " + file->source);
  }
  if (!loaded_.insert(file->source).second) return;
  loading_.push_back(file->source);
  const Element root(documents_.emplace_back(std::move(*file), folder));
  if (root.kind() != "library") root.fail("is used as a library, but its root is " + inQuotes(root.kind()));
  collect(root, find, depth + 1);
  loading_.pop_back();
}

const Entry* Catalogue::factory(const std::string& name) const { return entryIn(factories_, name); }

const Entry* Catalogue::libraryMesh(const std::string& name) const { return entryIn(meshes_, name); }

std::string Catalogue::missingLibraries() const {
  std::string text;
  for (const std::string& path : missing_) {
    text.append(", and the library ").append(inQuotes(path, 200)) += " is not there";
  }
  const bool mountable = std::ranges::any_of(missing_, [](const std::string& path) { return path.starts_with('/'); });
  return text + (mountable ? "; say where its folder is with --mount /FOLDER=PATH" : "");
}

std::string Catalogue::kindOf(const Element& mesh) const {
  std::string name = mesh.child("plugin").text();
  if (const auto alias = plugins_.find(name); alias != plugins_.end()) name = alias->second;
  for (const std::string_view prefix : {"crystalspace.mesh.loader.", "factory."}) {
    if (name.starts_with(prefix)) name.erase(0, prefix.size());
  }
  return name;
}

std::optional<Element> Catalogue::paramsOf(const Entry& mesh) {
  const Element reference = mesh.element.child("paramsfile");
  if (!reference) return mesh.element.child("params");
  const std::string& folder = reference.document().folder;
  auto file = (*mesh.find)(resolve(folder, reference.text()));
  if (!file) return std::nullopt;
  const std::string source = file->source;
  if (!params_.contains(source)) {
    const Element root(documents_.emplace_back(std::move(*file), folder));
    params_[source] = root.kind() == "params" ? root : root.child("params");
    if (!params_[source]) root.fail("is used as a mesh's params, but its root is " + inQuotes(root.kind()));
  }
  return params_[source];
}

}  // namespace navbake::crystal
