// Keeps any bytes as text in each language that the helper writes.
#pragma once

#include "base/text.h"

namespace accel {

string shell_quoted(View text);
string cmake_quoted(View text);
string c_quoted(View text);
// A byte that is not UTF-8 becomes the lone surrogate that Python's os.fsencode turns back into it.
string json_quoted(View text);
// Valid UTF-8 without terminal escapes or control characters, except line feeds and tabs.
string printable(View text);
// One short printable line, for quoting a tool in a message.
string excerpt(View text);

// `%XX` for every byte outside letters, digits and `._+-,:`.
string percent_encoded(View text);
string percent_decoded(View text);
string to_hex(View bytes);
string from_hex(View hex);

}  // namespace accel
