// Values out of the line-based formats that version files and tools use.
#pragma once

#include "base/text.h"

namespace accel {

// From the last line `name = value`, which may carry a type annotation, quotes and a `#` comment.
string assigned_value(View text, View name);
// From a file that holds one value, and perhaps comments.
string bare_value(View text);
// From the first line `#define name value`.
string defined_value(View text, View name);
// From every line `label : value`, JSON's `"label": "value",` included.
Words labelled_values(View text, View label);
string labelled_value(View text, View label);
// The word after the first `marker`, past blanks, colons and quotes.
string word_after(View text, View marker);

}  // namespace accel
