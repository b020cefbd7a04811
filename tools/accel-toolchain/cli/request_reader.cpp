#include "cli/request_reader.h"

#include <cstdlib>

#include "base/errors.h"
#include "base/pep440.h"
#include "choose/options.h"
#include "choose/project_support.h"
#include "probe/probe.h"
#include "vendors/registry.h"

namespace accel {
namespace {

double read_seconds(const Setting& given) {
  constexpr double day = 86400;
  const string text = unquote(given.value);
  char* end = nullptr;
  const double seconds = std::strtod(text.c_str(), &end);
  if (*end == '\0' && seconds > 0 && seconds <= day) return seconds;
  throw UsageError(format("{} takes seconds above 0, such as 2.5, not '{}'", {given.name, text}));
}

// NAME, or BACKEND:NAME.
LibraryNeed read_need(const string& word) {
  LibraryNeed need{lower(word)};
  if (contains(word, ":")) {
    const Setting backend = {format("the backend in '{}'", {word}), before(word, ":")};
    need.backend = Backend{backend_names()[position_among(backend, backend_names())]};
    need.name = after(need.name, ":");
  }
  if (consists_of(need.name, string(name_characters) + "+-")) return need;
  const Vendor& example = vendors()[0];
  const string_view library = example.libraries[0].name;
  throw UsageError(format("'{}' is no library's name; write as in torch,{} or {}:{}",
                          {word, library, example.backend.name, library}));
}

// Each method gives the value of one kind of option, for the table in choose/options.h.
struct RequestReader {
  const System& system;
  const Edition& edition;
  Request& request;

  static Setting text(const Setting& given) { return given; }
  static bool truth(const Setting& given) { return read_switch(given); }
  [[nodiscard]] Setting path(const Setting& given) const { return {given.name, typed_path(system, given.value)}; }
  [[nodiscard]] Setting folder(const Setting& given) const {
    return {given.name, system.absolute_path(path(given).value)};
  }

  [[nodiscard]] Paths folders(const Setting& given) const {
    Paths all;
    for (const string& entry : bounded(split(unquote(given.value), system.platform().list_separator + ";"), given)) {
      if (!unquote(entry).empty()) all.push_back(folder({given.name, entry}).value);
    }
    return all;
  }

  static optional<Backend> backend(const Setting& given) {
    const string word = lower(unquote(given.value));
    for (const Vendor& vendor : vendors()) {
      if (has(vendor.other_names, word)) return vendor.backend;
    }
    if (word == "gpu") {
      throw UsageError(
          format("{} takes one of {}, not gpu; leave it out to follow torch", {given.name, join(backend_names())}));
    }
    Strings names = backend_names();
    names.emplace_back("auto");
    const string& name = names[position_among(given, names)];
    return name == "auto" ? std::nullopt : optional(Backend{name});
  }

  static optional<string> framework(const Setting& given) {
    const size_t position = position_among(given, framework_choices());
    return position == 0 ? std::nullopt : optional(framework_choices()[position]);
  }

  // A path, or where there is no such file a version.
  optional<Setting> toolkit(const Setting& typed) {
    const Setting given = path(typed);
    if (contains(given.value, "/") || Probe(system).skipping_closed().exists(given.value)) return given;
    request.release = full_steps(edition).named_release(given);
    return request.release ? std::nullopt : optional(given);
  }

  static Setting architectures(const Setting& given) {
    for (const string& word : bounded_list(given)) require_architecture(word);
    return given;
  }

  static Setting bounds(const Setting& given) {
    if (parse_version_bounds(given.value)) return given;
    throw UsageError(format("{} takes bounds such as >=12.1,<14 or {}>=12.1, not '{}'",
                            {given.name, backend_names()[0], given.value}));
  }

  Version stable_abi(const Setting& given) {
    const optional<Version> version = parse_dotted_version(unquote(given.value));
    const bool is_release =
        version && version->numbers().text == version->text && version->major < 100 && version->minor < 100;
    if (!is_release || version->is_before(Version(2, 9))) {
      throw UsageError(
          format("{} takes a release of torch from 2.9 on, such as 2.10, not '{}'", {given.name, given.value}));
    }
    request.needs_torch = true;
    return version->release();
  }

  std::vector<LibraryNeed> needs(const Setting& given) {
    std::vector<LibraryNeed> all = request.libraries;
    for (const string& word : bounded_list(given)) {
      if (lower(word) == "torch") {
        request.needs_torch = true;
      } else if (lower(word) == "jax") {
        request.needs_jax = true;
      } else {
        all.push_back(read_need(word));
      }
    }
    return all;
  }

  static VariantStyle style(const Setting& given) {
    return static_cast<VariantStyle>(position_among(given, variant_style_names()));
  }

  static string label(const Setting& given) {
    const string typed = unquote(given.value);
    if (optional<string> normal = normalize_local_part(starts_with(typed, "+") ? typed.substr(1) : typed)) {
      return *normal;
    }
    throw UsageError(format("{} takes letters, digits and dots, such as cpu.avx2, not '{}'", {given.name, typed}));
  }

  [[nodiscard]] Codes codes(const Setting& given) const {
    Codes all = request.allowed_codes;
    for (const string& name : bounded_list(given)) {
      all.push_back(static_cast<Code>(position_among({given.name, name}, code_names())));
    }
    return all;
  }

  // A switch, whose variable may also name entries.
  bool install(const Setting& given) {
    const string word = unquote(given.value);
    if (word == "0" || word == "1" || !is_cmake_true(word) || has(split("on yes true y"), lower(word))) {
      return read_switch(given);
    }
    return full_steps(edition).name_entries(given, request);
  }
};

// A project's COMPONENTS add to what the user asks for.
void add_components(const System& system, const Arguments& arguments, Request& request) {
  const optional<Setting> named_file = option_value(system, arguments, "nvml-library");
  RequestReader reader = {system, *arguments.edition, request};
  request.libraries = reader.needs({"COMPONENTS", get(request.cmake, "REQUIRED_COMPONENTS")});
  for (const string& word : list_items(lower(get(request.cmake, "AccelToolchain_FIND_COMPONENTS")))) {
    LibraryNeed need = {word, {}, false};
    if (contains(word, ":")) need = {after(word, ":"), Backend{before(word, ":")}, false};
    request.libraries.push_back(need);
  }
  for (const Vendor& vendor : vendors()) {
    if (!named_file || vendor.library("nvml") == nullptr) continue;
    request.libraries.push_back({"nvml", vendor.backend, true, reader.path(*named_file)});
  }
}

// scikit-build-core and CMake's modules have the first three, and a project may have one of its own.
optional<Setting> projects_python(const Request& request) {
  Strings names = {"Python_EXECUTABLE", "Python3_EXECUTABLE", "PYTHON_EXECUTABLE"};
  for (const auto& entry : request.cmake) {
    if (ends_with(upper(entry.first), "_PYTHON_EXECUTABLE")) names.insert(names.begin(), entry.first);
  }
  return request.from_cmake(names);
}

}  // namespace

void configure_system(System& system, const Arguments& arguments) {
  if (const optional<Setting> timeout = option_value(system, arguments, "timeout")) {
    system.set_timeout(read_seconds(*timeout));
  }
  if (const optional<Setting> shell = option_value(system, arguments, "shell")) {
    system.set_shell(static_cast<Shell>(position_among(*shell, shell_names())));
  }
  const optional<Setting> root = option_value(system, arguments, "fs-root");
  if (!root) return;
  Probe probe(system);
  const Path folder = typed_path(system, root->value);
  if (!probe.is_folder(folder)) {
    throw UsageError(format("{} names {}, which is not a folder", {root->name, folder}));
  }
  system.set_root(probe.real_path(folder));
}

void require_architecture(const string& word) {
  Strings examples;
  for (const Vendor& vendor : vendors()) {
    if (!vendor.architectures.parse_all({word}).empty()) return;
    examples.push_back(vendor.architecture_examples[0]);
  }
  throw UsageError(format("'{}' names no single architecture; write them as in {}", {word, join(examples)}));
}

void read_options(const System& system, const Arguments& arguments, Request& request) {
  RequestReader reader = {system, *arguments.edition, request};
#define ACCEL_FIELD(member, method, name, ...) \
  if (const optional<Setting> given = option_value(system, arguments, name)) request.member = reader.method(*given);
#define ACCEL_OTHER(...)
  ACCEL_FOR_EACH_OPTION(ACCEL_FIELD, ACCEL_OTHER)
#undef ACCEL_FIELD
#undef ACCEL_OTHER
}

Request read_request(System& system, const Arguments& arguments) {
  configure_system(system, arguments);
  Request request;
  request.environment = build_variables(system.environment());
  // Some hints have small letters, which a system that ignores case has not kept.
  for (const Vendor& vendor : vendors()) {
    for (const string& name : vendor.places.hints) {
      const string& value = get(system.environment(), system.platform().key(name));
      if (!value.empty()) request.environment[name] = value;
    }
  }
  for (const auto& [name, value] : kept_variables(arguments.cmake, system.environment())) {
    request.environment[name] = value;
  }
  request.cmake = arguments.cmake;
  add_secrets(request, system.secrets);
  if (const FullSteps* full = arguments.edition->full) request.exports = full->earlier_exports(system, arguments);
  read_options(system, arguments, request);
  add_components(system, arguments, request);
  if (!request.python) {
    request.python = projects_python(request);
    request.python_is_cmakes = request.python.has_value();
  }
  request.runtime = arguments.given("runtime");
  return request;
}

}  // namespace accel
