// The running system: its names, clock, console and libraries.
#pragma once

#include "base/text.h"

namespace accel::host {

// As uname spells them: "x86_64", "Linux", "6.1.0".
string machine_name();
string kernel_name();
string kernel_release();
string open_file_limit();
string user_id();

long seconds_since_epoch();
// The UTC date by a strftime pattern.
string utc_date(long seconds, const char* pattern);

void set_own_path(const char* name_it_was_started_by);
const string& own_path();

void print(View text);
void print_error(View text);
// Whether stdout took everything.
bool flush_output();
// Only on a terminal, and never under NO_COLOR.
bool wants_colour(bool on_stderr);

// A function of a shared library, which stays loaded; null if either is missing.
void* library_function(const char* library, const char* name);

}  // namespace accel::host
