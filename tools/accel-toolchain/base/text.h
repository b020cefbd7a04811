// Small string operations. Nothing here knows about the product.
#pragma once

#include <initializer_list>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace accel {

using std::size_t;
using std::string;
using View = std::string_view;
using Words = std::vector<string>;
using Table = std::map<string, string, std::less<>>;

constexpr View blanks = " \t\r\n";
constexpr View digits = "0123456789";
constexpr View name_characters = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_";

bool starts_with(View text, View start);
bool ends_with(View text, View end);
bool contains(View text, View part);
// Not empty, and made of these characters alone.
bool consists_of(View text, View characters);

string trim(View text, View characters = blanks);
// Without the blanks and the pair of quotes around it.
string unquote(View text);
string lower(View text);
string upper(View text);
string replace_all(View text, View from, View to);
// What follows the first `marker`; empty without one.
string after(View text, View marker);
// What precedes the first `marker`; everything without one.
string before(View text, View marker);
// The run of these characters that the text starts with.
string leading(View text, View characters);
// The value of a plain decimal, or -1.
long number(View text);

// The parts between separators, empty ones included.
Words fields(View text, char separator);
// The parts between separators that are not empty.
Words split(View text, View separators = blanks);
Words lines(View text);
// A list as people type one: `;`, `,` and blanks separate, and quotes are noise.
Words list_items(View text);
// Splits at blanks outside quotes, and drops the quotes.
Words quoted_words(View text);
string join(const Words& words, View separator = ", ");
// Puts the values in place of each `{}`.
string fill(View pattern, std::initializer_list<View> values);

bool has(const Words& words, View word);
// Appends a word unless it is empty or there already.
void add_once(Words& words, const string& word);
void append(Words& words, const Words& more);
// The value under a key; empty without one.
const string& get(const Table& table, View key);
string either(View first, View otherwise);

// Sorts with runs of digits as numbers, so that 3.9 precedes 3.10.
void sort_naturally(Words& words);
// "; did you mean X?" when a choice is close to the word, else empty.
string suggestion(View word, const Words& choices);

}  // namespace accel
