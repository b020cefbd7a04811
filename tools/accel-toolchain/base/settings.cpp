#include "base/settings.h"

#include <algorithm>

namespace accel {

string assigned_value(View text, View name) {
  string value;
  for (const string& line : lines(text)) {
    if (!contains(line, "=") || trim(before(before(line, "="), ":")) != name) continue;
    value = trim(unquote(before(after(line, "="), "#")));
  }
  return value;
}

string bare_value(View text) {
  for (const string& line : lines(text)) {
    string value = unquote(before(line, "#"));
    if (!value.empty()) return value;
  }
  return {};
}

string defined_value(View text, View name) {
  for (size_t at = text.find(name); at != View::npos; at = text.find(name, at + 1)) {
    const size_t start = text.find_last_of("\r\n", at) + 1;
    const string line = trim(text.substr(start, text.find_first_of("\r\n", at) - start));
    const Words words = split(line, "# \t()/");
    if (line[0] == '#' && words.size() > 2 && words[0] == "define" && words[1] == name) return unquote(words[2]);
    at = std::min(text.find_first_of("\r\n", at), text.size());
  }
  return {};
}

Words labelled_values(View text, View label) {
  Words values;
  for (const string& line : lines(text)) {
    if (contains(line, ":") && unquote(before(line, ":")) == label) {
      values.push_back(unquote(trim(after(line, ":"), " \t,")));
    }
  }
  return values;
}

string labelled_value(View text, View label) {
  const Words values = labelled_values(text, label);
  return values.empty() ? string() : values[0];
}

string word_after(View text, View marker) {
  const string rest = trim(after(text, marker), " \t\r\n:\"");
  return rest.substr(0, rest.find_first_of(" \t\r\n\",|"));
}

}  // namespace accel
