#include "output/findings_text.h"

#include "base/quoting.h"

namespace accel {

string columns_text(Rows rows, string_view indent) {
  for (Strings& row : rows) {
    for (string& cell : row) cell = one_line(cell);
  }
  Strings widest;
  for (const Strings& row : rows) {
    for (size_t at = 0; at < row.size(); ++at) {
      if (at == widest.size()) widest.emplace_back();
      if (row[at].size() > widest[at].size()) widest[at] = row[at];
    }
  }
  string text;
  for (const Strings& row : rows) {
    string line(indent);
    for (size_t at = 0; at < row.size(); ++at) line += row[at] + string(widest[at].size() - row[at].size() + 2, ' ');
    text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
  }
  return text;
}

}  // namespace accel
