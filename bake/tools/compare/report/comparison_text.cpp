// For a terminal, a pull request and a CI server.
#include <cctype>

#include "bake/core/lists.h"
#include "bake/core/text.h"
#include "bake/tools/compare/report/columns.h"
#include "bake/tools/compare/report/comparison_report.h"
#include "formats/graph/xml_text.h"

namespace navbake {
namespace {

std::string tableOf(const LevelResult& level) {
  std::vector<std::string> rows(level.methods.size() + 1);
  const auto addColumn = [&](const std::string& heading, const auto& cellAt, bool isFirst) {
    std::vector<std::string> cells{heading};
    append(cells, listOf(level.methods, cellAt));
    const std::size_t width = std::ranges::max(cells, {}, &std::string::size).size();
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const std::size_t padding = width - cells[i].size();
      rows[i].append(2 + (isFirst ? 0 : padding), ' ').append(cells[i]).append(isFirst ? padding : 0, ' ');
    }
  };
  addColumn("method", [](const MethodResult& method) { return method.method; }, true);
  for (const Column& column : kColumns) {
    addColumn(column.heading, [&](const MethodResult& method) { return cellOf(column, method); }, false);
  }
  for (const MethodResult& method : level.methods) {
    if (!method.edgeTypes.empty()) rows.push_back(("  " + method.method).append(": ").append(edgeTypesOf(method)));
  }
  return joined(rows, "\n") + "\n";
}

/// Whatever could be markup, a mention or a line end becomes a character reference.
std::string escapeMarkdown(std::string_view text) {
  constexpr std::string_view kMarkup = "\\`*_[]<>|&#~@$!\r\n";
  std::string escaped;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto isLetter = [&](std::size_t at) {
      return at < text.size() && std::isalnum(static_cast<unsigned char>(text[at])) != 0;
    };
    // Within a word, an underscore is only an underscore.
    if (kMarkup.find(text[i]) == std::string_view::npos || (text[i] == '_' && isLetter(i - 1) && isLetter(i + 1))) {
      escaped += text[i];
    } else {
      escaped.append("&#").append(std::to_string(int{text[i]})) += ';';
    }
  }
  return escaped;
}

struct Suite {
  std::string cases;
  std::size_t tests = 0;
  std::size_t failures = 0;
  std::size_t errors = 0;

  void add(const std::string& level, const std::string& name, const std::string& error,
           const std::vector<std::string>& failed, const std::string& output) {
    ++tests;
    cases += "    <testcase classname=\"" + escapeXml(level) + "\" name=\"" + escapeXml(name) + "\">";
    if (!error.empty()) {
      ++errors;
      cases += "<error message=\"" + escapeXml(error) + "\"/>";
    } else if (!failed.empty()) {
      ++failures;
      cases += "<failure message=\"" + escapeXml(failed[0]) + "\">" + escapeXml(joined(failed, "\n")) + "</failure>";
    }
    if (!output.empty()) cases += "<system-out>" + escapeXml(output) + "</system-out>";
    cases += "</testcase>\n";
  }

  [[nodiscard]] std::string named(const std::string& name) const {
    return "  <testsuite name=\"" + escapeXml(name) + "\" tests=\"" + std::to_string(tests) + "\" failures=\"" +
           std::to_string(failures) + "\" errors=\"" + std::to_string(errors) + "\">\n" + cases + "  </testsuite>\n";
  }
};

}  // namespace

std::string comparisonAsTable(const Comparison& comparison) {
  std::string text;
  for (const LevelResult& level : comparison.levels) {
    text.append(titleOf(level)) += '\n';
    if (!level.methods.empty()) text += tableOf(level);
    if (level.methods.size() > 1) text.append("  ").append(adviceOf(level)) += '\n';
    for (const std::string& problem : problemsOf(level)) text.append("  FAILED ").append(problem) += '\n';
    text += '\n';
  }
  for (const std::string& note : comparison.notes) text.append(note) += '\n';
  return text + kColumnsNote + "\n" + verdictOf(comparison) + "\n";
}

std::string comparisonAsMarkdown(const Comparison& comparison, const Comparison* baseline) {
  std::string text = "## Navigation\n\n**" + verdictOf(comparison) + "**\n";
  for (const std::string& error : comparison.errors) text.append("\n- :x: ").append(escapeMarkdown(error)) += '\n';
  for (const LevelResult& level : comparison.levels) {
    text.append("\n### ").append(escapeMarkdown(titleOf(level))) += "\n\n";
    for (const std::string& problem : problemsOf(level)) text.append("- :x: ").append(escapeMarkdown(problem)) += '\n';
    if (level.methods.empty()) continue;
    if (!problemsOf(level).empty()) text += '\n';
    text += "| method |";
    for (const Column& column : kColumns) text.append(" ").append(column.heading) += " |";
    text += " edges by type |\n|---|";
    for (std::size_t i = 0; i < kColumns.size(); ++i) text += "--:|";
    text += "---|\n";
    for (const MethodResult& method : level.methods) {
      text.append("| ").append(escapeMarkdown(method.method)) += " |";
      for (const Column& column : kColumns) {
        text.append(" ").append(cellOf(column, method, earlierResultOf(level, method, baseline))) += " |";
      }
      text.append(" ").append(edgeTypesOf(method)) += " |\n";
    }
    if (level.methods.size() > 1) text.append("\n").append(escapeMarkdown(adviceOf(level))) += '\n';
  }
  for (const std::string& note : comparison.notes) text.append("\n").append(escapeMarkdown(note)) += '\n';
  return text + "\n" + kColumnsNote + "\n";
}

std::string comparisonAsJunit(const Comparison& comparison) {
  std::string text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"navbake\">\n";
  for (const LevelResult& level : comparison.levels) {
    Suite suite;
    suite.add(titleOf(level), "level", level.error, level.failures, "");
    for (const MethodResult& method : level.methods) {
      const auto figures = listOf(kColumns, [&](const Column& column) {
        return std::string(column.figure).append("=").append(cellOf(column, method));
      });
      suite.add(titleOf(level), method.method, method.error, method.failures, joined(figures, " "));
    }
    text += suite.named(titleOf(level));
  }
  Suite run;
  for (const std::string& error : comparison.errors) run.add("bake compare", "run", error, {}, "");
  if (run.tests > 0) text += run.named("bake compare");
  return text + "</testsuites>\n";
}

}  // namespace navbake
