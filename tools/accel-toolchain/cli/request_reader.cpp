#include "cli/request_reader.h"

#include <cstdlib>

#include "base/errors.h"
#include "base/pep440.h"
#include "choose/kept_request.h"
#include "choose/project_support.h"
#include "cli/entry_names.h"
#include "cli/variables.h"
#include "probe/probe.h"
#include "vendors/registry.h"

namespace accel {
namespace {

optional<Setting> path_option(const System& system, const Arguments& arguments, const string& option) {
  optional<Setting> given = option_value(system, arguments, option);
  if (given) given->value = typed_path(system, given->value);
  if (given && given->value.empty()) return {};
  return given;
}

double read_seconds(const Setting& given) {
  constexpr double day = 86400;
  const string text = unquote(given.value);
  char* end = nullptr;
  const double seconds = std::strtod(text.c_str(), &end);
  if (*end == '\0' && seconds > 0 && seconds <= day) return seconds;
  throw UsageError(format("{} takes seconds above 0, such as 2.5, not '{}'", {given.name, text}));
}

optional<Backend> read_backend(const optional<Setting>& given) {
  if (!given || unquote(given->value).empty()) return {};
  const string word = lower(unquote(given->value));
  for (const Vendor& vendor : vendors()) {
    if (has(vendor.other_names, word)) return vendor.backend;
  }
  if (word == "gpu") {
    throw UsageError(
        format("{} takes one of {}, not gpu; leave it out to follow torch", {given->name, join(backend_names())}));
  }
  Strings names = backend_names();
  names.emplace_back("auto");
  const string& name = names[position_among(*given, names)];
  if (name == "auto") return {};
  return Backend{name};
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

void read_needs(const System& system, const Arguments& arguments, Request& request) {
  // A project's COMPONENTS add to what the user asks for.
  Strings required = bounded_list(option_value(system, arguments, "need"));
  append(required, list_items(get(request.cmake, "REQUIRED_COMPONENTS")));
  for (const string& word : required) {
    if (lower(word) == "torch") {
      request.needs_torch = true;
    } else {
      request.libraries.push_back(read_need(word));
    }
  }
  for (const string& word : list_items(lower(get(request.cmake, "AccelToolchain_FIND_COMPONENTS")))) {
    LibraryNeed need = {word, {}, false};
    if (contains(word, ":")) need = {after(word, ":"), Backend{before(word, ":")}, false};
    request.libraries.push_back(need);
  }
  const optional<Setting> file = path_option(system, arguments, "nvml-library");
  for (const Vendor& vendor : vendors()) {
    if (file && vendor.library("nvml") != nullptr) request.libraries.push_back({"nvml", vendor.backend, true, file});
  }
}

Paths read_search_path(const System& system, const optional<Setting>& given) {
  Paths folders;
  if (!given) return folders;
  for (const string& entry : bounded(split(unquote(given->value), system.platform().list_separator + ";"), *given)) {
    const Path folder = typed_path(system, entry);
    if (!folder.empty()) folders.push_back(system.absolute_path(folder));
  }
  return folders;
}

void read_support(const System& system, const Arguments& arguments, Request& request) {
  request.supported_architectures = option_value(system, arguments, "supported-arch");
  for (const string& word : bounded_list(request.supported_architectures)) require_architecture(word);
  request.supported_toolkits = option_value(system, arguments, "supported-toolkits");
  const optional<Setting>& range = request.supported_toolkits;
  if (!range || parse_version_bounds(range->value)) return;
  throw UsageError(format("{} takes bounds such as >=12.1,<14 or {}>=12.1, not '{}'",
                          {range->name, backend_names()[0], range->value}));
}

void read_stable_abi(const optional<Setting>& given, Request& request) {
  if (!given) return;
  const optional<Version> version = parse_dotted_version(unquote(given->value));
  const bool is_release =
      version && version->numbers().text == version->text && version->major < 100 && version->minor < 100;
  if (!is_release || version->is_before(Version(2, 9))) {
    throw UsageError(
        format("{} takes a release of torch from 2.9 on, such as 2.10, not '{}'", {given->name, given->value}));
  }
  request.stable_abi = version->release();
  request.needs_torch = true;
}

// scikit-build-core and CMake's modules have the first three, and a project may have one of its own.
optional<Setting> projects_python(const Request& request) {
  Strings names = {"Python_EXECUTABLE", "Python3_EXECUTABLE", "PYTHON_EXECUTABLE"};
  for (const auto& entry : request.cmake) {
    if (ends_with(upper(entry.first), "_PYTHON_EXECUTABLE")) names.insert(names.begin(), entry.first);
  }
  return request.from_cmake(names);
}

void read_command(const System& system, const Strings& words, Request& request) {
  request.command = words[0];
  bool names_pip = false;
  bool names_folder = false;
  for (const string& word : words) {
    names_pip = names_pip || has(split("pip pip3"), system.platform().program_name(word));
    names_folder = names_folder || Probe(system).skipping_closed().is_folder(before(word, "["));
  }
  request.command_fetches_source = names_pip && !names_folder;
}

// A switch, whose variable may also name entries.
void read_install(const optional<Setting>& given, Request& request) {
  if (!given) return;
  const Strings words = bounded_list(given);
  const bool has_names = !words.empty() && (words.size() > 1 || entry_name_for(words[0]));
  if (has_names) request.named_entries = read_entry_names(words, given->name);
  request.installs = has_names || read_switch(*given);
  for (const string& name : request.named_entries) {
    const EntryName entry = *parse_entry_name(name);
    if (entry.kind != EntryKind::toolkit) continue;
    if (!request.release) request.release = NamedRelease{*given, entry.backend, *entry.version};
    if (request.release->setting.name == given->name || request.release->version.has_release_of(*entry.version)) return;
    throw UsageError(
        format("{} and {} name different toolkits; keep one", {request.release->setting.text(), given->text()}));
  }
}

// A path, or where there is no such file a version.
void read_toolkit(const System& system, const optional<Setting>& given, Request& request) {
  const optional<string> name = given && !contains(given->value, "/") ? entry_name_for(given->value) : std::nullopt;
  const optional<EntryName> entry = parse_entry_name(name.value_or(""));
  if (!entry || entry->kind != EntryKind::toolkit || Probe(system).skipping_closed().exists(given->value)) {
    request.toolkit = given;
    return;
  }
  request.release = NamedRelease{*given, entry->backend, *entry->version};
  if (leading_number(given->value)) request.release->backend.reset();
}

string read_label(const Setting& given) {
  const string typed = unquote(given.value);
  if (optional<string> label = normalize_local_part(starts_with(typed, "+") ? typed.substr(1) : typed)) return *label;
  throw UsageError(format("{} takes letters, digits and dots, such as cpu.avx2, not '{}'", {given.name, typed}));
}

}  // namespace

void configure_system(System& system, const Arguments& arguments) {
  if (const optional<Setting> timeout = option_value(system, arguments, "timeout")) {
    system.set_timeout(read_seconds(*timeout));
  }
  if (const optional<Setting> shell = option_value(system, arguments, "shell")) {
    system.set_shell(static_cast<Shell>(position_among(*shell, shell_names())));
  }
  const optional<Setting> root = path_option(system, arguments, "fs-root");
  if (!root) return;
  Probe probe(system);
  if (!probe.is_folder(root->value)) {
    throw UsageError(format("{} names {}, which is not a folder", {root->name, root->value}));
  }
  system.set_root(probe.real_path(root->value));
}

void require_architecture(const string& word) {
  Strings examples;
  for (const Vendor& vendor : vendors()) {
    if (!vendor.architectures.parse_all({word}).empty()) return;
    examples.push_back(vendor.architecture_examples[0]);
  }
  throw UsageError(format("'{}' names no single architecture; write them as in {}", {word, join(examples)}));
}

void read_judging_options(const std::function<optional<Setting>(const string&)>& value_of, Request& request) {
  if (const optional<Setting> architectures = value_of("arch")) request.architectures = architectures;
  if (const optional<Setting> allow = value_of("allow")) {
    for (const string& name : bounded_list(allow)) {
      request.allowed_codes.push_back(static_cast<Code>(position_among({allow->name, name}, code_names())));
    }
  }
  const optional<Setting> style = value_of("style");
  if (style && !unquote(style->value).empty()) {
    request.style = static_cast<VariantStyle>(position_among(*style, variant_style_names()));
  }
  if (const optional<Setting> label = value_of("label")) request.label = read_label(*label);
  if (const optional<Setting> strict = value_of("strict")) request.strict = read_switch(*strict);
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
  request.exports = exports_in(system.inherited_environment());
  if (starts_afresh(arguments)) request.exports.reset();
  if (request.exports) request.exports->will_be_replaced = arguments.given("keep-options");
  request.backend = read_backend(option_value(system, arguments, "backend"));
  request.python = path_option(system, arguments, "python");
  if (!request.python) {
    request.python = projects_python(request);
    request.python_is_cmakes = request.python.has_value();
  }
  if (arguments.command->name == string_view("exec")) read_command(system, arguments.operands, request);
  request.torch = path_option(system, arguments, "torch");
  read_toolkit(system, path_option(system, arguments, "toolkit"), request);
  request.host_compiler = path_option(system, arguments, "host-compiler");
  request.launcher = path_option(system, arguments, "launcher");
  read_support(system, arguments, request);
  read_needs(system, arguments, request);
  read_stable_abi(option_value(system, arguments, "stable-abi"), request);
  request.search_path = read_search_path(system, option_value(system, arguments, "search-path"));
  read_judging_options([&](const string& option) { return option_value(system, arguments, option); }, request);
  request.store = path_option(system, arguments, "store");
  if (request.store) request.store->value = system.absolute_path(request.store->value);
  read_install(option_value(system, arguments, "install"), request);
  request.runtime = arguments.given("runtime");
  return request;
}

}  // namespace accel
