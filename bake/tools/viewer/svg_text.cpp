#include "bake/tools/viewer/svg_text.h"

#include "bake/core/text.h"
#include "formats/graph/xml_text.h"

namespace navbake {
namespace {

std::string number(double value) { return formatNumber(value, 2); }

bool continuesLetter(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

/// At 14 pixels. A letter of UTF-8 is counted at its first byte.
double widthOf(char byte) {
  if (continuesLetter(byte)) return 0;
  if (std::string_view(" ,.:()fijlrt").find(byte) != std::string_view::npos) return 6;
  const bool isPlain = (byte >= 'a' && byte <= 'z') || (byte >= '0' && byte <= '9');
  return isPlain && byte != 'm' && byte != 'w' ? 9 : 15;
}

}  // namespace

std::string svgSize(Vec2 size) { return "width=\"" + number(size.x) + "\" height=\"" + number(size.y) + "\""; }

std::string svgPlan(Vec2 size, std::string_view shapes) {
  std::string text = R"(<svg class="plan" xmlns="http://www.w3.org/2000/svg" )" + svgSize(size) + " viewBox=\"0 0 " +
                     number(size.x) + " " + number(size.y) + "\">\n";
  return text.append(shapes).append("</svg>\n");
}

std::string svgMoved(Vec2 by, std::string_view shapes) {
  std::string text = "<g transform=\"translate(" + number(by.x) + " " + number(by.y) + ")\">\n";
  return text.append(shapes).append("</g>\n");
}

std::string svgShape(std::string_view element, std::span<const Vec2> points, std::string_view attributes) {
  std::string text = "<";
  text.append(element).append(" ").append(attributes).append(" points=\"");
  for (const Vec2 point : points) text.append(number(point.x)).append(",").append(number(point.y)) += ' ';
  if (!points.empty()) text.pop_back();
  return text + "\"/>\n";
}

std::string svgDot(Vec2 at, double radius, std::string_view tooltip) {
  return "<circle cx=\"" + number(at.x) + "\" cy=\"" + number(at.y) + "\" r=\"" + number(radius) + "\"><title>" +
         escapeXml(tooltip) + "</title></circle>\n";
}

std::string svgLabel(Vec2 at, std::string_view words) {
  return "<text x=\"" + number(at.x) + "\" y=\"" + number(at.y) + "\">" + escapeXml(words) + "</text>\n";
}

double widthOfLabel(std::string_view words) {
  double width = 0;
  for (const char byte : words) width += widthOf(byte);
  return width;
}

std::vector<std::string> linesOfLabel(std::string_view words, double width) {
  std::vector<std::string> lines;
  while (!words.empty()) {
    std::size_t end = 1;
    for (double used = widthOf(words[0]); end < words.size(); ++end) {
      used += widthOf(words[end]);
      if (used > width && !continuesLetter(words[end])) break;
    }
    const std::size_t space = words.rfind(' ', end);
    if (end < words.size() && space != std::string_view::npos) end = space + 1;
    lines.emplace_back(trimmed(words.substr(0, end)));
    words.remove_prefix(end);
  }
  return lines;
}

}  // namespace navbake
