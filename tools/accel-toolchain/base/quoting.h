// Keeps any bytes as text in each language that the helper writes.
#pragma once

#include "base/text.h"

namespace accel {

string posix_shell_quoted(string_view text);
// The same for a line that is shown too, and so must hold no control character.
string posix_shell_visible(string_view text);
// One word of a command line, as programs on Windows split that.
string windows_quoted(string_view text);
// The same for a line that cmd reads first.
string cmd_quoted(string_view text);
// In ASCII and on one line, since PowerShell decodes what a program prints by the console's code page, line by line.
string powershell_quoted(string_view text);
string cmake_quoted(string_view text);
string c_quoted(string_view text);
// A byte that is not UTF-8 becomes the lone surrogate that Python's os.fsencode turns back into it.
string json_quoted(string_view text);
bool is_ascii(string_view text);
// Valid UTF-8 without terminal escapes or control characters, except line feeds and tabs.
string printable(string_view text);
// The same with line feeds spelled out, so that the text cannot pass for further lines of ours.
string one_line(string_view text);
// One short printable line, for quoting a tool in a message.
string excerpt(string_view text);

// `%XX` for every byte outside letters, digits, `_` and these.
string percent_encoded(string_view text, string_view kept = ".+-,:");
string percent_decoded(string_view text);
string to_hex(string_view bytes);
string from_hex(string_view hex);
// The little-endian number of `width` bytes at that place. Bytes past the end count as zero.
std::uint64_t number_at(string_view bytes, size_t at, size_t width);

}  // namespace accel
