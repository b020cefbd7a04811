// The report as plain text or Markdown.
#include "report/report.h"

#include "base/quoting.h"
#include "output/findings_text.h"

namespace accel {
namespace {

struct Section {
  string_view key;
  string_view title;
};

constexpr Section sections[] = {
    {"python", "Python"},           {"torch", "torch"},
    {"toolkit", "Chosen toolkit"},  {"candidates", "Toolkits"},
    {"drivers", "Drivers"},         {"device_groups", "Devices by model"},
    {"devices", "Devices"},         {"apis", "APIs"},
    {"topology", "Topology"},       {"packages", "Packages"},
    {"environment", "Environment"}, {"system", "System"},
};

string fenced(const string& text) {
  string fence = "```";
  while (contains(text, fence)) fence += '`';
  return format("{}text\n{}\n{}\n", {fence, trim(text, "\n"), fence});
}

string cell_text(const Json& value) {
  if (value.type == Json::Type::null) return "-";
  Strings parts;
  for (const Json& item : value.items) parts.push_back(item.text);
  return one_line(value.text + join(parts, ","));
}

string markdown_cell(const string& text) {
  string escaped;
  char previous = ' ';
  for (const char letter : text) {
    // Within a word an underscore is not emphasis.
    const bool starts_emphasis = letter == '_' && (previous == ' ' || previous == '/');
    if (starts_emphasis || contains("\\`*[]<>|&~$", string_view(&letter, 1))) escaped += '\\';
    escaped += letter;
    previous = letter;
  }
  return escaped;
}

// An array of like objects gives a heading and a row for each. An object gives a row for each member.
Rows table_rows(const Json& section, Markup markup) {
  Rows rows;
  if (section.type == Json::Type::array) {
    rows.emplace_back();
    for (const Json& member : section.items[0].items) rows[0].push_back(member.key);
    for (const Json& item : section.items) {
      Strings& row = rows.emplace_back();
      for (const Json& member : item.items) row.push_back(cell_text(member));
    }
    return rows;
  }
  if (markup == Markup::markdown) rows.push_back({"name", "value"});
  for (const Json& member : section.items) rows.push_back({member.key, cell_text(member)});
  return rows;
}

string markdown_table(Rows rows) {
  rows.insert(rows.begin() + 1, Strings(rows[0].size(), "---"));
  string text;
  for (const Strings& row : rows) {
    for (const string& cell : row) text += format("| {} ", {markdown_cell(cell)});
    text += "|\n";
  }
  return text;
}

string section_text(const Json& section, Markup markup) {
  const bool is_markdown = markup == Markup::markdown;
  if (section.items.empty()) return is_markdown ? "none\n" : "  none\n";
  if (section.key != "topology") {
    const Rows rows = table_rows(section, markup);
    return is_markdown ? markdown_table(rows) : columns_text(rows, "  ");
  }
  string text;
  for (const Json& table : section.items) {
    const string titled = printable(format("{}:\n{}", {table.key, table.text}));
    text += is_markdown ? fenced(titled) : format("  {}\n", {replace_all(titled, "\n", "\n  ")});
  }
  return text;
}

}  // namespace

string report_text(const Json& report, const string& verdict, Markup markup) {
  const bool is_markdown = markup == Markup::markdown;
  string text = is_markdown ? "### Verdict\n\n" + fenced(verdict) : verdict;
  for (const Section& section : sections) {
    text += format(is_markdown ? "\n### {}\n\n" : "\n{}\n", {section.title});
    text += section_text(report[section.key], markup);
  }
  return text;
}

}  // namespace accel
