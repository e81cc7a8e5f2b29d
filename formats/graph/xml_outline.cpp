#include "formats/graph/xml_outline.h"

#include "bake/core/error.h"
#include "bake/core/text.h"
#include "bake/platform/read_file.h"

namespace navbake {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;
constexpr std::size_t kDeepestNesting = 10000;

bool endsName(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n' || c == '/' || c == '>'; }

auto attributesOf(std::string_view tag) {
  decltype(SectionPlace::attributes) attributes;
  for (std::size_t equals = tag.find('='); equals != kNowhere; equals = tag.find('=')) {
    const std::size_t open = tag.find_first_of("\"'", equals);
    const std::size_t close = open == kNowhere ? kNowhere : tag.find(tag[open], open + 1);
    if (close == kNowhere) break;
    attributes.emplace(trimmed(tag.substr(0, equals)), tag.substr(open + 1, close - open - 1));
    tag.remove_prefix(close + 1);
  }
  return attributes;
}

class Scanner {
 public:
  Scanner(std::string_view text, const std::string& source) : text_(text), source_(source) {}

  XmlOutline run() {
    const std::string_view start = trimmed(text_.substr(text_.starts_with("\xEF\xBB\xBF") ? 3 : 0));
    if (start.empty()) throw InputError(source_ + ": the file is empty");
    if (start[0] != '<') throw InputError(source_ + ": not an XML file");
    for (std::size_t at = text_.find('<'); at != kNowhere; at = text_.find('<', at)) at = skipMarkup(at);
    if (!open_.empty()) {
      fail(open_.back().begin,
           "the element " + inQuotes(open_.back().name) + " is never closed; is the file cut short?");
    }
    if (outline_.rootNameSize == 0) throw InputError(source_ + ": the XML has no root element");
    return std::move(outline_);
  }

 private:
  struct OpenElement {
    std::string_view name;
    std::size_t begin = 0;
    std::vector<SectionPlace>* list = nullptr;  // that it is the last of, if it is noted
  };

  [[noreturn]] void fail(std::size_t offset, const std::string& cause) const {
    throw InputError(source_ + ":" + std::to_string(lineAt(text_, offset)) + ": " + cause);
  }

  [[nodiscard]] std::size_t after(std::string_view ending, std::size_t from) const {
    const std::size_t found = text_.find(ending, from + 1);
    if (found == kNowhere) fail(from, "no " + inQuotes(ending) + " closes what begins here; is the file cut short?");
    return found + ending.size();
  }

  /// The end of a tag, or of the part of a DOCTYPE before its inner declarations, which are then read as tags.
  [[nodiscard]] std::size_t afterTag(std::size_t begin) const {
    const bool declaration = text_.substr(begin).starts_with("<!");
    for (std::size_t at = begin + 1; at < text_.size();) {
      const char c = text_[at];
      if (c == '>' || (declaration && c == '[')) return at + 1;
      at = c == '"' || c == '\'' ? after(text_.substr(at, 1), at) : at + 1;
    }
    fail(begin, "a tag is never closed; is the file cut short?");
  }

  std::size_t skipMarkup(std::size_t begin) {
    const std::string_view rest = text_.substr(begin);
    if (rest.starts_with("<!--")) return after("-->", begin + 3);
    if (rest.starts_with("<![CDATA[")) return after("]]>", begin);
    if (rest.starts_with("<?")) return after("?>", begin);
    const std::size_t end = afterTag(begin);
    if (rest.starts_with("<!")) return end;

    const bool closing = rest.starts_with("</");
    const std::size_t nameBegin = begin + (closing ? 2 : 1);
    std::size_t nameEnd = nameBegin;
    while (!endsName(text_[nameEnd])) ++nameEnd;
    const std::string_view name = text_.substr(nameBegin, nameEnd - nameBegin);
    if (name.empty()) fail(begin, "a '<' begins no tag");
    if (name.find_first_of("\"'") != kNowhere) fail(begin, "the tag name " + inQuotes(name) + " has a quote in it");
    if (!closing) open(name, begin, end, text_.substr(nameEnd, end - nameEnd));
    if (closing || text_[end - 2] == '/') close(name, closing ? begin : end - 2, end);
    return end;
  }

  void open(std::string_view name, std::size_t begin, std::size_t end, std::string_view attributes) {
    if (open_.empty() && outline_.rootNameSize > 0) fail(begin, "a second root element, " + inQuotes(name));
    if (open_.size() == kDeepestNesting) fail(begin, "elements are nested more than 10000 deep");
    if (open_.empty()) {
      if (attributes.ends_with("//>")) fail(begin, "the root's tag ends with two slashes");
      outline_.rootName = begin + 1;
      outline_.rootNameSize = name.size();
      outline_.rootInside = end;
    }
    if (open_.size() == 1 && outline_.firstChild == 0) outline_.firstChild = begin;
    if (!open_.empty() && open_.back().list == &outline_.sections) {
      SectionPlace& section = outline_.sections.back();
      section.nodes += name == "node" ? 1U : 0U;
      if (begin > (section.breaks.empty() ? section.begin : section.breaks.back()) + kPartSize) {
        section.breaks.push_back(begin);
      }
    }
    open_.push_back({name, begin});
    const bool inSection = !outline_.sections.empty() && outline_.sections.back().end == 0;
    if (inSection && name == "input") {
      if (auto input = attributesOf(attributes); input["name"] == "level") {
        outline_.sections.back().level = input["value"];
      }
    }
    if (name != "graph" && name != "meta" && name != "addon" && name != "sector") return;
    SectionPlace place{begin, 0, attributesOf(attributes), end};
    std::vector<SectionPlace>* list = listFor(name, place);
    const bool nested = list != nullptr && !list->empty() && list->back().end == 0;
    if (list == nullptr || nested || inSection) return;
    list->push_back(std::move(place));
    open_.back().list = list;
  }

  std::vector<SectionPlace>* listFor(std::string_view name, const SectionPlace& place) {
    const auto isOurs = [&](std::string_view key) {
      return place.attributes.contains(key) && place.attributes.find(key)->second == "navbake";
    };
    if (name == "graph" && place.attributes.contains("version") && place.attributes.contains("method")) {
      return &outline_.sections;
    }
    if (name == "meta" && isOurs("plugin")) return &outline_.wrappers;
    if (name == "addon" && isOurs("generator")) return &outline_.addons;
    return name == "sector" && open_.size() == 2 ? &outline_.sectors : nullptr;
  }

  void close(std::string_view name, std::size_t begin, std::size_t end) {
    if (open_.empty()) fail(begin, "the closing tag " + inQuotes(name) + " closes nothing");
    if (open_.back().name != name) {
      fail(begin, "the closing tag " + inQuotes(name) + " does not match " + inQuotes(open_.back().name) + " on line " +
                      std::to_string(lineAt(text_, open_.back().begin)));
    }
    if (std::vector<SectionPlace>* list = open_.back().list) {
      list->back().closing = begin;
      list->back().end = end;
    }
    outline_.rootEnd = end;
    open_.pop_back();
    outline_.rootClose = begin;
    outline_.rootIsEmptyTag = text_[begin] == '/';
  }

  std::string_view text_;
  const std::string& source_;
  std::vector<OpenElement> open_;

  XmlOutline outline_;
};

}  // namespace

XmlOutline outlineOf(std::string_view text, const std::string& source) { return Scanner(text, source).run(); }

}  // namespace navbake
