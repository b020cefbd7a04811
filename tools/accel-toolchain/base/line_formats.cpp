#include "base/line_formats.h"

#include <algorithm>

namespace accel {

string assigned_value(string_view text, string_view name) {
  string value;
  for (const string& line : lines(text)) {
    if (!contains(line, "=") || trim(before(before(line, "="), ":")) != name) continue;
    value = trim(unquote(between(line, "=", "#")));
  }
  return value;
}

string bare_value(string_view text) {
  for (const string& line : lines(text)) {
    string value = unquote(before(line, "#"));
    if (!value.empty()) return value;
  }
  return {};
}

string defined_value(string_view text, string_view name) {
  for (size_t at = text.find(name); at != string_view::npos; at = text.find(name, at + 1)) {
    const size_t start = text.find_last_of("\r\n", at) + 1;
    const string line = trim(text.substr(start, text.find_first_of("\r\n", at) - start));
    const Strings words = split(line, "# \t()/");
    if (line[0] == '#' && words.size() > 2 && words[0] == "define" && words[1] == name) return unquote(words[2]);
    at = std::min(text.find_first_of("\r\n", at), text.size());
  }
  return {};
}

Strings labelled_values(string_view text, string_view label) {
  Strings values;
  for (const string& line : lines(text)) {
    if (contains(line, ":") && trim(before(line, ":")) == label) values.push_back(trim(after(line, ":")));
  }
  return values;
}

string labelled_value(string_view text, string_view label) {
  const Strings values = labelled_values(text, label);
  return values.empty() ? string() : values[0];
}

string word_after(string_view text, string_view marker) {
  const string rest = trim(after(text, marker), " \t\r\n:\"");
  return rest.substr(0, rest.find_first_of(" \t\r\n\",|"));
}

}  // namespace accel
