#include "base/text.h"

#include <algorithm>
#include <cctype>
#include <charconv>

namespace accel {
namespace {

size_t leading_digit_count(string_view text) {
  size_t count = 0;
  while (count < text.size() && text[count] >= '0' && text[count] <= '9') ++count;
  return count;
}

bool naturally_less(string_view left, string_view right) {
  while (!left.empty() && !right.empty()) {
    const size_t left_run = leading_digit_count(left);
    const size_t right_run = leading_digit_count(right);
    if (left_run > 0 && right_run > 0 && left_run != right_run) return left_run < right_run;
    const size_t step = left_run > 0 && right_run > 0 ? left_run : 1;
    if (left.substr(0, step) != right.substr(0, step)) return left < right;
    left.remove_prefix(step);
    right.remove_prefix(step);
  }
  return left.size() < right.size();
}

size_t edit_distance(string_view from, string_view to) {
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

bool starts_with(string_view text, string_view start) { return text.substr(0, start.size()) == start; }

bool ends_with(string_view text, string_view end) {
  return text.size() >= end.size() && text.substr(text.size() - end.size()) == end;
}

bool contains(string_view text, string_view part) { return text.find(part) != string_view::npos; }

bool consists_of(string_view text, string_view characters) {
  return !text.empty() && text.find_first_not_of(characters) == string_view::npos;
}

string trim(string_view text, string_view characters) {
  const size_t first = text.find_first_not_of(characters);
  if (first == string_view::npos) return {};
  return string(text.substr(first, text.find_last_not_of(characters) - first + 1));
}

string unquote(string_view text) {
  string bare = trim(text);
  const bool quoted = bare.size() > 1 && bare[0] == bare.back() && (bare[0] == '"' || bare[0] == '\'');
  return quoted ? bare.substr(1, bare.size() - 2) : bare;
}

bool remove_prefix(string& text, string_view word) {
  if (!starts_with(text, word)) return false;
  text.erase(0, word.size());
  return true;
}

bool remove_suffix(string& text, string_view word) {
  if (!ends_with(text, word)) return false;
  text.resize(text.size() - word.size());
  return true;
}

string lower(string_view text) {
  string result(text);
  for (char& letter : result) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return result;
}

string upper(string_view text) {
  string result(text);
  for (char& letter : result) letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
  return result;
}

string replace_all(string_view text, string_view from, string_view to) {
  string result;
  for (size_t at = text.find(from); at != string_view::npos; at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

string after(string_view text, string_view marker) {
  const size_t at = text.find(marker);
  return at == string_view::npos ? string() : string(text.substr(at + marker.size()));
}

string before(string_view text, string_view marker) { return string(text.substr(0, text.find(marker))); }

string between(string_view text, string_view start, string_view end) {
  const size_t at = text.find(start);
  return at == string_view::npos ? string() : before(text.substr(at + start.size()), end);
}

string leading(string_view text, string_view characters) {
  return string(text.substr(0, text.find_first_not_of(characters)));
}

optional<Integer> parse_number(string_view text) {
  Integer value = 0;
  if (!consists_of(text, digits)) return {};
  if (std::from_chars(text.data(), text.data() + text.size(), value).ec != std::errc()) return {};
  return value;
}

optional<Integer> leading_number(string_view text) { return parse_number(leading(text, digits)); }

optional<string> non_empty(string text) {
  if (text.empty()) return {};
  return text;
}

Strings fields(string_view text, char separator) {
  Strings parts;
  for (size_t at = text.find(separator); at != string_view::npos; at = text.find(separator)) {
    parts.emplace_back(text.substr(0, at));
    text.remove_prefix(at + 1);
  }
  parts.emplace_back(text);
  return parts;
}

Strings split(string_view text, string_view separators) {
  Strings parts;
  size_t start = text.find_first_not_of(separators);
  while (start != string_view::npos) {
    const size_t end = text.find_first_of(separators, start);
    parts.emplace_back(text.substr(start, end - start));
    start = text.find_first_not_of(separators, end);
  }
  return parts;
}

Strings lines(string_view text) { return split(text, "\r\n"); }

Strings list_items(string_view text) { return split(text, ";, \t\r\n\"'"); }

Strings quoted_words(string_view text) {
  Strings words(1);
  char quote = 0;
  for (const char letter : text) {
    if (quote == 0 && (letter == '"' || letter == '\'')) {
      quote = letter;
    } else if (quote != 0 && letter == quote) {
      quote = 0;
    } else if (quote != 0 || whitespace.find(letter) == string_view::npos) {
      words.back() += letter;
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

string join(const Strings& words, string_view separator) {
  string result;
  for (const string& word : words) {
    if (&word != words.data()) result += separator;
    result += word;
  }
  return result;
}

string format(string_view pattern, std::initializer_list<string_view> values) {
  string result;
  for (const string_view value : values) {
    const size_t at = pattern.find("{}");
    if (at == string::npos) break;
    result.append(pattern.substr(0, at)).append(value);
    pattern.remove_prefix(at + 2);
  }
  return result.append(pattern);
}

bool has(const Strings& words, string_view word) { return std::find(words.begin(), words.end(), word) != words.end(); }

void add_once(Strings& words, const string& word) {
  if (!word.empty() && !has(words, word)) words.push_back(word);
}

void append(Strings& words, const Strings& more) {
  for (const string& word : more) words.push_back(word);
}

const string& get(const StringMap& table, string_view key) {
  static const string nothing;
  const auto entry = table.find(key);
  return entry == table.end() ? nothing : entry->second;
}

string value_or(string_view first, string_view otherwise) { return string(first.empty() ? otherwise : first); }

void sort_naturally(Strings& words) { std::sort(words.begin(), words.end(), naturally_less); }

string suggestion(string_view word, const Strings& choices) {
  string closest;
  size_t least = std::min<size_t>(word.size(), 3);
  for (const string& choice : choices) {
    const size_t distance = edit_distance(lower(word.substr(0, 64)), lower(choice));
    if (distance >= least) continue;
    least = distance;
    closest = choice;
  }
  return closest.empty() ? closest : format("; did you mean {}?", {closest});
}

string short_hash(string_view text) {
  unsigned long long hash = 0;
  for (const char letter : text) hash = hash * 131 + static_cast<unsigned char>(letter);
  return std::to_string(hash % 100000000);
}

}  // namespace accel
