#include "base/text.h"

#include <algorithm>
#include <cctype>
#include <cstdlib>

namespace accel {
namespace {

bool naturally_less(View left, View right) {
  while (!left.empty() && !right.empty()) {
    const size_t left_run = leading(left, digits).size();
    const size_t right_run = leading(right, digits).size();
    if (left_run > 0 && right_run > 0 && left_run != right_run) return left_run < right_run;
    const size_t step = left_run > 0 && right_run > 0 ? left_run : 1;
    if (left.substr(0, step) != right.substr(0, step)) return left < right;
    left.remove_prefix(step);
    right.remove_prefix(step);
  }
  return left.size() < right.size();
}

size_t edit_distance(View from, View to) {
  // The right letters in the wrong order are one slip.
  if (from != to && std::is_permutation(from.begin(), from.end(), to.begin(), to.end())) return 1;
  std::vector<size_t> row(to.size() + 1);
  for (size_t column = 0; column < row.size(); ++column) row[column] = column;
  for (const char letter : from) {
    size_t diagonal = row[0]++;
    for (size_t column = 1; column < row.size(); ++column) {
      const size_t replaced = diagonal + (letter == to[column - 1] ? 0 : 1);
      diagonal = row[column];
      row[column] = std::min(replaced, std::min(row[column], row[column - 1]) + 1);
    }
  }
  return row.back();
}

}  // namespace

bool starts_with(View text, View start) { return text.substr(0, start.size()) == start; }

bool ends_with(View text, View end) {
  return text.size() >= end.size() && text.substr(text.size() - end.size()) == end;
}

bool contains(View text, View part) { return text.find(part) != View::npos; }

bool consists_of(View text, View characters) {
  return !text.empty() && text.find_first_not_of(characters) == View::npos;
}

string trim(View text, View characters) {
  const size_t first = text.find_first_not_of(characters);
  if (first == View::npos) return {};
  return string(text.substr(first, text.find_last_not_of(characters) - first + 1));
}

string unquote(View text) {
  string bare = trim(text);
  const bool quoted = bare.size() > 1 && bare[0] == bare.back() && (bare[0] == '"' || bare[0] == '\'');
  return quoted ? bare.substr(1, bare.size() - 2) : bare;
}

string lower(View text) {
  string result(text);
  for (char& letter : result) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return result;
}

string upper(View text) {
  string result(text);
  for (char& letter : result) letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
  return result;
}

string replace_all(View text, View from, View to) {
  string result;
  for (size_t at = text.find(from); at != View::npos; at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

string after(View text, View marker) {
  const size_t at = text.find(marker);
  return at == View::npos ? string() : string(text.substr(at + marker.size()));
}

string before(View text, View marker) { return string(text.substr(0, text.find(marker))); }

string leading(View text, View characters) { return string(text.substr(0, text.find_first_not_of(characters))); }

long number(View text) { return consists_of(text, digits) && text.size() <= 18 ? std::atol(string(text).c_str()) : -1; }

Words fields(View text, char separator) {
  Words parts;
  for (size_t at = text.find(separator); at != View::npos; at = text.find(separator)) {
    parts.emplace_back(text.substr(0, at));
    text.remove_prefix(at + 1);
  }
  parts.emplace_back(text);
  return parts;
}

Words split(View text, View separators) {
  Words parts;
  size_t start = text.find_first_not_of(separators);
  while (start != View::npos) {
    const size_t end = text.find_first_of(separators, start);
    parts.emplace_back(text.substr(start, end - start));
    start = text.find_first_not_of(separators, end);
  }
  return parts;
}

Words lines(View text) { return split(text, "\r\n"); }

Words list_items(View text) { return split(text, ";, \t\r\n\"'"); }

Words quoted_words(View text) {
  Words words(1);
  char quote = 0;
  for (const char letter : text) {
    if (quote == 0 && (letter == '"' || letter == '\'')) {
      quote = letter;
    } else if (quote != 0 && letter == quote) {
      quote = 0;
    } else if (quote != 0 || blanks.find(letter) == View::npos) {
      words.back() += letter;
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

string join(const Words& words, View separator) {
  string result;
  for (const string& word : words) result.append(&word == words.data() ? "" : separator).append(word);
  return result;
}

string fill(View pattern, std::initializer_list<View> values) {
  string result;
  for (const View value : values) {
    const size_t at = pattern.find("{}");
    result.append(pattern.substr(0, at)).append(value);
    pattern.remove_prefix(at + 2);
  }
  return result.append(pattern);
}

bool has(const Words& words, View word) { return std::find(words.begin(), words.end(), word) != words.end(); }

void add_once(Words& words, const string& word) {
  if (!word.empty() && !has(words, word)) words.push_back(word);
}

void append(Words& words, const Words& more) {
  for (const string& word : more) words.push_back(word);
}

const string& get(const Table& table, View key) {
  static const string nothing;
  const auto entry = table.find(key);
  return entry == table.end() ? nothing : entry->second;
}

string either(View first, View otherwise) { return string(first.empty() ? otherwise : first); }

void sort_naturally(Words& words) { std::sort(words.begin(), words.end(), naturally_less); }

string suggestion(View word, const Words& choices) {
  string closest;
  size_t least = std::min<size_t>(word.size(), 3);
  for (const string& choice : choices) {
    const size_t distance = edit_distance(lower(word.substr(0, 64)), lower(choice));
    if (distance >= least) continue;
    least = distance;
    closest = choice;
  }
  return closest.empty() ? closest : fill("; did you mean {}?", {closest});
}

}  // namespace accel
