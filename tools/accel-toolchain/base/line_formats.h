// Values out of the line-based formats that version files and tools use. Each is empty where the text has none.
#pragma once

#include "base/text.h"

namespace accel {

// From the last line such as:  name: Optional[str] = '1.2'  # a comment
string assigned_value(string_view text, string_view name);
// From a file that holds one value, and perhaps comments.
string bare_value(string_view text);
// From the first line such as:  #define NAME (12)
string defined_value(string_view text, string_view name);
// From every line such as:  Product Name   : Model 1
Strings labelled_values(string_view text, string_view label);
string labelled_value(string_view text, string_view label);
// The word after the first `marker`, past whitespace, colons and quotes:  | Driver Version: 1.2.3 |
string word_after(string_view text, string_view marker);

}  // namespace accel
