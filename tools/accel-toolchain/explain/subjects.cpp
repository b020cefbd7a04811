#include "explain/subjects.h"

#include "explain/diagnosis.h"
#include "explain/signatures.h"
#include "extras/extras.h"

namespace accel {

// gcc translates what follows the name, and clang, MSVC and EDG put it in quotes.
string missing_header(string_view line) {
  string name = between(line, "cannot open source file \"", "\"");
  if (name.empty()) name = between(line, "Cannot open include file: '", "'");
  if (name.empty()) name = between(line, "fatal error: '", "' file not found");
  if (name.empty() && contains(after(line, "fatal error: "), ":")) name = between(line, "fatal error: ", ":");
  return consists_of(name, string(name_characters) + "/.+-") ? name : "";
}

string missing_library(string_view line) {
  return leading(value_or(after(line, "find -l"), after(line, "library -l")), string(name_characters) + "+-");
}

string missing_module(const Match& match) {
  return value_or(match.signature->detail, leading(after(match.line, "No module named '"), name_characters));
}

// k.cpp:3:5: error: ...   or   k.cu(3): error: ...
Path file_of_error(string_view line) {
  const string place = trim(before(before(line, " error"), " fatal"), " :");
  const Strings words = split(trim(place, "0123456789:(),"));
  const bool has_number = !place.empty() && contains("0123456789)", place.substr(place.size() - 1));
  if (!has_number || words.empty() || !contains(words.back(), ".")) return {};
  return replace_all(words.back(), "\\", "/");
}

string failed_target(const Match& match) {
  string dependent = between(match.line, "(required by ", ")");
  if (!dependent.empty()) return dependent;
  string file = between(match.line, "Error: ", ": ");
  if (starts_with(file, "/")) return file;
  const size_t last = match.earlier.rfind("-packages/");
  return last == string::npos ? "" : leading(after(match.earlier.substr(last), "/"), name_characters);
}

// The message follows the last frame, and may take several lines.
//     File "x.py", line 1, in <module>
//       import y
//   ImportError: undefined symbol: z
string last_exception(string_view traceback) {
  Strings message;
  for (const string& line : lines(traceback)) {
    if (starts_with(line, "  File ")) {
      message.clear();
    } else if (!message.empty() || !starts_with(line, " ")) {
      message.push_back(line);
    }
  }
  return join(message, " ");
}

Architectures architectures_in(const Vendor& vendor, string_view text) {
  Strings words;
  for (const string& word : split(text, " ,=[]()'\"")) {
    // Neither a line's number, nor a word such as "all".
    if (word.find_first_of(digits) != string::npos && !consists_of(word, digits)) words.push_back(word);
  }
  return vendor.architectures.parse_all(words);
}

Part part_with_header(string_view header, const Vendor* preferred) {
  Part part;
  for (const Vendor& vendor : vendors()) {
    if (part.vendor != nullptr && &vendor != preferred) continue;
    if (const KnownLibrary* library = library_of_header(vendor, header)) {
      part = {&vendor, string(library->name)};
    } else if (header == vendor.runtime_header || matches_any(before(header, "/"), step_rules(vendor).own_headers)) {
      part = {&vendor};
    }
  }
  return part;
}

Part part_with_library(string_view file) {
  for (const Vendor& vendor : vendors()) {
    if (before(file, "_static") == vendor.runtime_library) return {&vendor, vendor.runtime_library};
    for (const KnownLibrary& library : vendor.libraries) {
      if (!file.empty() && is_file_of(library, file)) return {&vendor, string(library.name)};
    }
  }
  return {};
}

Questions questions_for(const Matches& matches) {
  Questions questions;
  for (const Match& match : matches) {
    const Signature& signature = *match.signature;
    if (signature.check == Check::header) {
      add_once(questions.libraries, part_with_header(missing_header(match.line), nullptr).library);
    } else if (signature.check == Check::library) {
      add_once(questions.libraries, part_with_library(missing_library(match.line)).library);
    } else if (signature.check == Check::module && build_tools_by_module().count(missing_module(match)) > 0) {
      add_once(questions.modules, missing_module(match));
    }
    if (signature.stage != Stage::build && !questions.target) questions.target = non_empty(failed_target(match));
    if (signature.stage == Stage::run) questions.is_about_running = true;
  }
  return questions;
}

}  // namespace accel
