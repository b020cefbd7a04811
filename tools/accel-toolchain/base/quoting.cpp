#include "base/quoting.h"

#include <algorithm>
#include <cstdlib>

namespace accel {
namespace {

// The length of the UTF-8 character that the text starts with, or 0 if it is malformed.
size_t character_length(View text) {
  const auto byte = [&](size_t at) { return at < text.size() ? static_cast<unsigned char>(text[at]) : 0; };
  const int first = byte(0);
  if (first < 0x80) return 1;
  if (first < 0xC2 || first > 0xF4) return 0;
  const size_t length = first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4;
  for (size_t at = 1; at < length; ++at) {
    if ((byte(at) & 0xC0) != 0x80) return 0;
  }
  const bool overlong = (first == 0xE0 && byte(1) < 0xA0) || (first == 0xF0 && byte(1) < 0x90);
  const bool no_character = (first == 0xED && byte(1) > 0x9F) || (first == 0xF4 && byte(1) > 0x8F);
  return overlong || no_character ? 0 : length;
}

bool is_control(char letter) { return static_cast<unsigned char>(letter) < 0x20 || letter == 0x7F; }

bool is_plain(char letter, View others) {
  return name_characters.find(letter) != View::npos || others.find(letter) != View::npos;
}

}  // namespace

string shell_quoted(View text) {
  if (consists_of(text, string(name_characters) + "/.,:+=@%-")) return string(text);
  return fill("'{}'", {replace_all(text, "'", "'\\''")});
}

string cmake_quoted(View text) {
  string result = "\"";
  for (const char letter : text) {
    if (View("\\\"$@\n\r").find(letter) != View::npos) result += '\\';
    result += letter == '\n' ? 'n' : letter == '\r' ? 'r' : letter;
  }
  return result + '"';
}

string c_quoted(View text) {
  string result = "\"";
  for (const char letter : text) {
    if (is_plain(letter, " .,:;+-=%/")) {
      result += letter;
      continue;
    }
    result += '\\';
    for (const int shift : {6, 3, 0}) result += digits[(static_cast<unsigned char>(letter) >> shift) & 7];
  }
  return result + '"';
}

string json_quoted(View text) {
  string result = "\"";
  while (!text.empty()) {
    const size_t length = character_length(text);
    if (text[0] == '\n') {
      result += "\\n";
    } else if (length == 0 || is_control(text[0])) {
      result += (length == 0 ? "\\udc" : "\\u00") + to_hex(text.substr(0, 1));
    } else {
      if (text[0] == '"' || text[0] == '\\') result += '\\';
      result += text.substr(0, length);
    }
    text.remove_prefix(std::max<size_t>(length, 1));
  }
  return result + '"';
}

string printable(View text) {
  string result;
  while (!text.empty()) {
    size_t length = character_length(text);
    if (starts_with(text, "\x1b[")) {
      length = std::min(text.size(), 3 + leading(text.substr(2), "0123456789;").size());
    } else if (length == 0 || (is_control(text[0]) && blanks.find(text[0]) == View::npos)) {
      result += "\\x" + to_hex(text.substr(0, 1));
    } else if (text[0] != '\r') {
      result += text.substr(0, length);
    }
    text.remove_prefix(std::max<size_t>(length, 1));
  }
  return result;
}

string excerpt(View text) {
  constexpr size_t longest = 240;
  const string words = join(split(text.substr(0, longest * 4)), " ");
  return printable(words.substr(0, longest)) + (words.size() > longest ? "..." : "");
}

string percent_encoded(View text) {
  string result;
  for (const char& letter : text) {
    result += is_plain(letter, ".+-,:") ? string(1, letter) : "%" + to_hex(View(&letter, 1));
  }
  return result;
}

string percent_decoded(View text) {
  const Words parts = fields(text, '%');
  string result = parts[0];
  for (size_t at = 1; at < parts.size(); ++at) {
    result += from_hex(parts[at].substr(0, 2)) + parts[at].substr(std::min<size_t>(2, parts[at].size()));
  }
  return result;
}

string to_hex(View bytes) {
  string hex;
  for (const char byte : bytes) {
    for (const int shift : {4, 0}) hex += name_characters[(static_cast<unsigned char>(byte) >> shift) & 15];
  }
  return hex;
}

string from_hex(View hex) {
  string bytes;
  for (; hex.size() >= 2; hex.remove_prefix(2)) {
    bytes += static_cast<char>(std::strtol(string(hex.substr(0, 2)).c_str(), nullptr, 16));
  }
  return bytes;
}

}  // namespace accel
