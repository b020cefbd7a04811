// Small string operations. Nothing here knows about the product.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace accel {

using std::optional;
using std::size_t;
using std::string;
using std::string_view;
// Not long, which has 32 bits on Windows.
using Integer = std::int64_t;
using Strings = std::vector<string>;
using StringMap = std::map<string, string, std::less<>>;

constexpr string_view whitespace = " \t\r\n";
constexpr string_view digits = "0123456789";
constexpr string_view name_characters = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_";

bool starts_with(string_view text, string_view start);
bool ends_with(string_view text, string_view end);
bool contains(string_view text, string_view part);
// Not empty, and made of these characters alone.
bool consists_of(string_view text, string_view characters);

string trim(string_view text, string_view characters = whitespace);
// Without the blanks and the pair of quotes around it.
string unquote(string_view text);
// Each cuts the word off the text if it is there, and says whether it was.
bool remove_prefix(string& text, string_view word);
bool remove_suffix(string& text, string_view word);
string lower(string_view text);
string upper(string_view text);
string replace_all(string_view text, string_view from, string_view to);
// What follows the first `marker`; empty without one.
string after(string_view text, string_view marker);
// What precedes the first `marker`; everything without one.
string before(string_view text, string_view marker);
// What follows the first `start`, up to the next `end`. It copies no more than that of a long text.
string between(string_view text, string_view start, string_view end);
// The run of these characters that the text starts with.
string leading(string_view text, string_view characters);
// The value of a plain decimal without a sign.
optional<Integer> parse_number(string_view text);
// The same, for the digits that the text starts with.
optional<Integer> leading_number(string_view text);
// Nothing for empty text.
optional<string> non_empty(string text);

// The parts between separators, empty ones included.
Strings fields(string_view text, char separator);
// The parts between separators that are not empty.
Strings split(string_view text, string_view separators = whitespace);
Strings lines(string_view text);
// A list as people type one: `;`, `,` and blanks separate, and quotes are noise.
Strings list_items(string_view text);
// Splits at blanks outside quotes, and drops the quotes.
Strings quoted_words(string_view text);
string join(const Strings& words, string_view separator = ", ");
// Puts the values in place of each `{}`.
string format(string_view pattern, std::initializer_list<string_view> values);

bool has(const Strings& words, string_view word);
// Appends a word unless it is empty or there already.
void add_once(Strings& words, const string& word);
void append(Strings& words, const Strings& more);
// The value under a key; empty without one.
const string& get(const StringMap& table, string_view key);
// The first, unless it is empty.
string value_or(string_view first, string_view otherwise);

// Sorts with runs of digits as numbers, so that 3.9 precedes 3.10.
void sort_naturally(Strings& words);
// Up to eight digits, for telling names apart.
string short_hash(string_view text);
// "; did you mean X?" when a choice is close to the word, else empty.
string suggestion(string_view word, const Strings& choices);

}  // namespace accel
