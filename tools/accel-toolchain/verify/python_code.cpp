#include "verify/python_code.h"

#include <algorithm>
#include <set>

#include "extras/extras.h"

namespace accel {
namespace {

size_t depth_of(const Path& file) { return static_cast<size_t>(std::count(file.begin(), file.end(), '/')); }

size_t count_of(string_view text, string_view part) {
  size_t count = 0;
  for (size_t at = text.find(part); at != string::npos; at = text.find(part, at + part.size())) ++count;
  return count;
}

// Each on one line, without its comments.
Strings unindented_imports(string_view source) {
  Strings statements;
  bool is_in_text = false;
  bool goes_on = false;
  bool is_guarded = false;
  for (string line : lines(source)) {
    // The version file's guard makes no import optional.
    if (!trim(line).empty() && !starts_with(line, " ")) {
      is_guarded = starts_with(line, "with ") && contains(line, "guard(");
    }
    if (is_guarded) remove_prefix(line, "    ");
    const bool starts = !is_in_text && (starts_with(line, "import ") || starts_with(line, "from "));
    if (starts && !goes_on) statements.emplace_back();
    if (starts || goes_on) {
      string& statement = statements.back() += before(before(line, "#"), ";") + " ";
      goes_on = (contains(statement, "(") && !contains(statement, ")")) || ends_with(statement, "\\ ");
    }
    if ((count_of(line, "\"\"\"") + count_of(line, "'''")) % 2 == 1) is_in_text = !is_in_text;
  }
  return statements;
}

// from .a import b as c, d   gives   .a  .a.b  .a.d
Strings modules_in(const string& statement) {
  const bool has_source = starts_with(statement, "from ");
  const string source = has_source ? trim(between(statement, "from ", " import")) : "";
  Strings modules = split(source);
  for (const string& entry : split(after(" " + statement, " import"), ",()\\")) {
    const Strings words = split(entry);
    if (!words.empty()) modules.push_back(source + (has_source && !ends_with(source, ".") ? "." : "") + words[0]);
  }
  return modules;
}

struct ImportWalk {
  Probe& probe;
  Path site;
  std::set<Path> unread;
  std::set<Path> natives;
  PlainImports found{};

  void read(const Path& file) {
    if (unread.erase(file) == 0) return;
    for (const string& statement : unindented_imports(probe.read_head(file))) {
      for (const string& module : modules_in(statement)) follow(file, module);
    }
  }

  void follow(const Path& importer, const string& module) {
    const size_t dots = leading(module, ".").size();
    add_once(found.others, before(module, "."));
    Path path = dots > 0 ? parent(importer, static_cast<int>(dots)) : site;
    for (const string& name : split(module, ".")) {
      path += "/" + name;
      if (natives.count(path) > 0 && !probe.exists(path + "/__init__.py")) add_once(found.native_modules, path);
      read(path + "/__init__.py");
      read(path + ".py");
    }
  }
};

// Those of the outermost packages. Above them are only namespaces.
Paths first_files(Probe& probe, const Distribution& package) {
  Paths starts;
  for (const Path& file : package.sources) {
    if (base_name(file) != "__init__.py" || (!starts.empty() && depth_of(file) > depth_of(starts[0]))) continue;
    if (matches_any(base_name(parent(file)), split("test* bench* example* docs"))) continue;
    if (!contains(probe.read_head(file), "import")) continue;
    if (!starts.empty() && depth_of(file) < depth_of(starts[0])) starts.clear();
    starts.push_back(file);
  }
  return starts;
}

string top_name(const Distribution& package, const Path& file) {
  return before(before(after(file, parent(package.metadata_folder) + "/"), "/"), ".");
}

}  // namespace

Path module_path_of(const Path& library) { return format("{}/{}", {parent(library), before(base_name(library), ".")}); }

PlainImports read_plain_imports(Probe& probe, const Distribution& package) {
  ImportWalk walk{probe, parent(package.metadata_folder), {package.sources.begin(), package.sources.end()}, {}};
  for (const Path& file : package.libraries) {
    if (ends_with(file, ".so")) walk.natives.insert(module_path_of(file));
  }
  const Paths starts = first_files(probe, package);
  for (const Path& file : starts) {
    if (package.metadata_folder.empty() || !is_within(file, walk.site)) walk.site = parent(file, 2);
    // Beneath a package whose __init__.py imports nothing, the user imports what they please.
    if (depth_of(file) > depth_of(walk.site) + 3 || has(package.sources, parent(file, 2) + "/__init__.py")) continue;
    if (walk.found.module.empty()) walk.found.module = replace_all(after(parent(file), walk.site + "/"), "/", ".");
    walk.read(file);
  }
  if (walk.found.module.empty() && !package.libraries.empty()) {
    walk.found.module = top_name(package, package.libraries[0]);
  }
  return walk.found;
}

bool LoadingCode::opens(const string& library) const { return contains(openers, lower(library_stem(library))); }

bool LoadingCode::imports(const Distribution& other) const {
  for (const Paths* files : {&other.libraries, &other.sources}) {
    if (!files->empty() && has(imported, top_name(other, files->back()))) return true;
  }
  return false;
}

LoadingCode read_loading_code(Probe& probe, const Distribution& package) {
  const Strings calls = split("CDLL LoadLibrary load_lib dlopen dynamic_lib load_module(");
  LoadingCode code;
  std::set<string> imported;
  for (const Path& file : package.sources) {
    const string text = probe.read_head(file);
    if (std::any_of(calls.begin(), calls.end(), [&](const string& call) { return contains(text, call); })) {
      code.openers += lower(text);
    }
    for (const string_view word : {"import ", "from "}) {
      for (size_t at = text.find(word); at != string::npos; at = text.find(word, at + 1)) {
        imported.insert(leading(string_view(text).substr(at + word.size()), name_characters));
      }
    }
  }
  code.imported = {imported.begin(), imported.end()};
  return code;
}

}  // namespace accel
