#include "base/quoting.h"

#include <algorithm>
#include <cstdlib>

namespace accel {
namespace {

// The length of the UTF-8 character that the text starts with, or 0 if it is malformed.
size_t character_length(string_view text) {
  const auto byte = [&](size_t at) { return at < text.size() ? static_cast<unsigned char>(text[at]) : 0; };
  const int first = byte(0);
  if (first < 0x80) return 1;
  if (first < 0xC2 || first > 0xF4) return 0;
  size_t length = 2;
  if (first >= 0xE0) length = 3;
  if (first >= 0xF0) length = 4;
  for (size_t at = 1; at < length; ++at) {
    if ((byte(at) & 0xC0) != 0x80) return 0;
  }
  const bool overlong = (first == 0xE0 && byte(1) < 0xA0) || (first == 0xF0 && byte(1) < 0x90);
  const bool no_character = (first == 0xED && byte(1) > 0x9F) || (first == 0xF4 && byte(1) > 0x8F);
  return overlong || no_character ? 0 : length;
}

bool is_control(char letter) { return static_cast<unsigned char>(letter) < 0x20 || letter == 0x7F; }

// The code point of a character that a terminal acts on, or that turns text around; 0 for any other.
unsigned wide_control(string_view character) {
  if (character.size() != 2 && character.size() != 3) return 0;
  unsigned code = static_cast<unsigned char>(character[0]) & (character.size() == 2 ? 0x1FU : 0x0FU);
  for (const char byte : character.substr(1)) code = code << 6 | (static_cast<unsigned char>(byte) & 0x3FU);
  const bool is_found = code <= 0x9F || (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
  return is_found ? code : 0;
}

string unicode_escape(unsigned code) {
  return "\\u" + to_hex(string{static_cast<char>(code >> 8), static_cast<char>(code & 0xFF)});
}

bool is_plain(char letter, string_view others) {
  return name_characters.find(letter) != string_view::npos || others.find(letter) != string_view::npos;
}

// Between quotes, where backslashes count only before a quote. `quote` stands for one in the text.
string in_windows_quotes(string_view text, string_view quote) {
  string result = "\"";
  size_t backslashes = 0;
  for (const char letter : text) {
    if (letter == '"') {
      result.append(backslashes, '\\').append(quote);
    } else {
      result += letter;
    }
    backslashes = letter == '\\' ? backslashes + 1 : 0;
  }
  return result.append(backslashes, '\\') + '"';
}

}  // namespace

string posix_shell_quoted(string_view text) {
  if (consists_of(text, string(name_characters) + "/.,:+=@%-")) return string(text);
  return format("'{}'", {replace_all(text, "'", "'\\''")});
}

string posix_shell_visible(string_view text) {
  if (one_line(text) == text) return posix_shell_quoted(text);
  // $(...) drops the line ends at the end.
  const size_t end = text.find_last_not_of('\n') + 1;
  const string line_ends = end < text.size() ? posix_shell_quoted(text.substr(end)) : "";
  const string escaped = trim(c_quoted(text.substr(0, end)), "\"");
  return format("\"$(printf -- '{}')\"{}", {replace_all(escaped, "%", "%%"), line_ends});
}

string windows_quoted(string_view text) {
  if (!text.empty() && text.find_first_of(" \t\n\v\"") == string_view::npos) return string(text);
  return in_windows_quotes(text, "\\\"");
}

// cmd knows no backslash, and expands variables between quotes too.
string cmd_quoted(string_view text) {
  Strings parts = fields(text, '%');
  for (string& part : parts) part = in_windows_quotes(part, "\"\"");
  return join(parts, "^%");
}

string powershell_quoted(string_view text) {
  if (is_ascii(text) && one_line(text) == text) {
    return format("'{}'", {replace_all(text, "'", "''")});
  }
  return format("([uri]::UnescapeDataString('{}'))", {percent_encoded(text, " ./\\:;=-")});
}

string cmake_quoted(string_view text) {
  string result = "\"";
  for (const char letter : text) {
    if (letter == '\n') {
      result += "\\n";
    } else if (letter == '\r') {
      result += "\\r";
    } else {
      if (string_view("\\\"$@").find(letter) != string_view::npos) result += '\\';
      result += letter;
    }
  }
  return result + '"';
}

string c_quoted(string_view text) {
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

string json_quoted(string_view text) {
  string result = "\"";
  while (!text.empty()) {
    const size_t length = character_length(text);
    if (text[0] == '\n') {
      result += "\\n";
    } else if (length == 0 || is_control(text[0])) {
      result += (length == 0 ? "\\udc" : "\\u00") + to_hex(text.substr(0, 1));
    } else if (const unsigned code = wide_control(text.substr(0, length))) {
      result += unicode_escape(code);
    } else {
      if (text[0] == '"' || text[0] == '\\') result += '\\';
      result += text.substr(0, length);
    }
    text.remove_prefix(std::max<size_t>(length, 1));
  }
  return result + '"';
}

bool is_ascii(string_view text) {
  for (const char letter : text) {
    if (static_cast<unsigned char>(letter) > 0x7F) return false;
  }
  return true;
}

string printable(string_view text) {
  string result;
  while (!text.empty()) {
    size_t length = character_length(text);
    if (starts_with(text, "\x1b[")) {
      length = std::min(text.size(), 3 + leading(text.substr(2), "0123456789;").size());
    } else if (length == 0 || (is_control(text[0]) && whitespace.find(text[0]) == string_view::npos)) {
      result += "\\x" + to_hex(text.substr(0, 1));
    } else if (const unsigned code = wide_control(text.substr(0, length))) {
      result += unicode_escape(code);
    } else if (text[0] != '\r') {
      result += text.substr(0, length);
    }
    text.remove_prefix(std::max<size_t>(length, 1));
  }
  return result;
}

string one_line(string_view text) { return replace_all(printable(text), "\n", "\\n"); }

string excerpt(string_view text) {
  constexpr size_t longest = 240;
  const string mark = "...";
  const string shown = printable(replace_all(text.substr(0, longest * 4), "\r", " "));
  string line = join(split(shown), " ");
  if (line.size() <= longest + mark.size()) return line;
  size_t end = longest;
  while (character_length(string_view(line).substr(end)) == 0) --end;
  return line.substr(0, end) + mark;
}

string percent_encoded(string_view text, string_view kept) {
  string result;
  for (const char& letter : text) {
    result += is_plain(letter, kept) ? string(1, letter) : "%" + to_hex(string_view(&letter, 1));
  }
  return result;
}

string percent_decoded(string_view text) {
  const Strings parts = fields(text, '%');
  string result = parts[0];
  for (size_t at = 1; at < parts.size(); ++at) {
    result += from_hex(parts[at].substr(0, 2)) + parts[at].substr(std::min<size_t>(2, parts[at].size()));
  }
  return result;
}

string to_hex(string_view bytes) {
  string hex;
  for (const char byte : bytes) {
    for (const int shift : {4, 0}) hex += name_characters[(static_cast<unsigned char>(byte) >> shift) & 15];
  }
  return hex;
}

string from_hex(string_view hex) {
  string bytes;
  for (; hex.size() >= 2; hex.remove_prefix(2)) {
    bytes += static_cast<char>(std::strtol(string(hex.substr(0, 2)).c_str(), nullptr, 16));
  }
  return bytes;
}

std::uint64_t number_at(string_view bytes, size_t at, size_t width) {
  std::uint64_t number = 0;
  for (size_t index = 0; index < width && at < bytes.size() && index < bytes.size() - at; ++index) {
    number |= std::uint64_t{static_cast<unsigned char>(bytes[at + index])} << (8 * index);
  }
  return number;
}

}  // namespace accel
