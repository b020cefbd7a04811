#include "binaries/loader_output.h"

#include <algorithm>

namespace accel {
namespace {

void add_complaint(const string& line, LoaderOutput& output) {
  const string last_in_brackets = line.substr(0, line.size() - 1);
  if (starts_with(line, "undefined symbol: ")) {
    const string name = replace_all(between(line, "symbol: ", "\t"), ", version ", "@");
    add_once(output.undefined_symbols[after(last_in_brackets, "\t(")], name);
  } else if (starts_with(line, "symbol ") && contains(line, " not defined in file ")) {
    add_once(output.undefined_symbols[after(last_in_brackets, "\t(")], trim(between(line, "symbol ", " "), ","));
  } else if (contains(line, ": version `") && contains(line, "' not found (required by ")) {
    const Path file = after(last_in_brackets, "(required by ");
    const Path library = between(line, ": ", ": version `");
    LoadFailure& failure = output.failures.try_emplace(file, LoadFailure{file}).first->second;
    if (failure.missing_versions.empty()) failure.outdated_library = library;
    if (library == failure.outdated_library) add_once(failure.missing_versions, between(line, "`", "'"));
    sort_naturally(failure.missing_versions);
  } else if (contains(line, "' from LD_PRELOAD cannot be preloaded (")) {
    const Path file = between(line, "object '", "' from LD_PRELOAD");
    output.failures[file] = {file, "is refused by the loader: " + between(line, "preloaded (", "): ignored")};
  }
}

}  // namespace

LoaderOutput parse_loader_output(string_view listing, string_view complaints) {
  LoaderOutput output;
  for (const string& line : lines(listing)) {
    const string entry = trim(line.substr(0, line.rfind(" (0x")));
    const string name = before(entry, " => ");
    if (ends_with(line, " => not found")) {
      add_once(output.missing, name);
    } else if (starts_with(line, "\t") && contains(line, " (0x")) {
      output.found.emplace(base_name(name), value_or(after(entry, " => "), entry));
    }
  }
  // Which of the two has a complaint depends on glibc's release.
  for (const string_view text : {listing, complaints}) {
    for (const string& line : lines(text)) {
      if (!line.empty()) add_complaint(line, output);
    }
  }
  return output;
}

// A C++ name starts with _Z, a few letters, and then each namespace after its length:  _ZNK3c105Error4whatEv
SymbolOwner owner_of_symbol(string_view name) {
  if (starts_with(name, "Py") || starts_with(name, "_Py")) return SymbolOwner::python;
  if (starts_with(name, "aoti_torch_") || starts_with(name, "torch_") || starts_with(name, "THP")) {
    return SymbolOwner::torch;
  }
  if (!starts_with(name, "_Z")) return SymbolOwner::other;
  const string_view scope = name.substr(std::min(name.find_first_of("123456789S"), name.size()));
  for (const string_view start : {"2at", "3c10", "4c10d", "5torch", "6caffe2", "8pybind11"}) {
    if (starts_with(scope, start)) return SymbolOwner::torch;
  }
  if (contains(name, "THP")) return SymbolOwner::torch;
  return starts_with(scope, "S") ? SymbolOwner::cxx_library : SymbolOwner::other;
}

}  // namespace accel
