#include "cli/request.h"

#include <cstdlib>

#include "base/errors.h"
#include "base/limits.h"
#include "decide/package_version.h"
#include "decide/variant.h"
#include "host/environment.h"
#include "host/files.h"
#include "host/process.h"

namespace accel {
namespace {

Words within_limit(Words entries, const Given& given) {
  if (entries.size() <= limits::list_entries) return entries;
  throw UsageError(
      fill("{} has more than the limit of {} entries", {given.source, std::to_string(limits::list_entries)}));
}

// No shell expands the ~ in --toolkit=~/cuda or -DACCEL_TOOLKIT=~/cuda, or takes the quotes out of an env file.
string as_path(const string& typed) {
  if (typed.empty() || host::exists(typed)) return typed;
  const string path = unquote(typed);
  return starts_with(path, "~/") ? get(host::environment(), "HOME") + path.substr(1) : path;
}

Given path_option(const Arguments& arguments, const string& option) {
  Given given = option_value(arguments, option);
  given.value = as_path(given.value);
  return given;
}

void configure_host(const Arguments& arguments) {
  if (const Given timeout = option_value(arguments, "timeout")) {
    const string text = unquote(timeout.value);
    char* end = nullptr;
    const double seconds = std::strtod(text.c_str(), &end);
    if (*end != '\0' || !(seconds > 0 && seconds <= 86400)) {
      throw UsageError(fill("{} takes seconds above 0, such as 2.5, not '{}'", {timeout.source, text}));
    }
    host::set_timeout(seconds);
  }
  const Given root = path_option(arguments, "fs-root");
  if (root && !host::is_folder(root.value)) {
    throw UsageError(fill("{} names {}, which is not a folder", {root.source, root.value}));
  }
  host::set_system_root(root.value);
}

void read_needs(const Arguments& arguments, Request& request) {
  // A project's COMPONENTS add to what the user asks for.
  Words names = bounded_list(option_value(arguments, "need"));
  append(names, list_items(get(request.cmake, "REQUIRED_COMPONENTS")));
  for (const string& name : names) {
    if (contains(name, ":")) one_of({before(name, ":"), fill("the backend in '{}'", {name})}, backend_names());
    if (!consists_of(contains(name, ":") ? after(name, ":") : name, string(name_characters) + "+-")) {
      throw UsageError(fill("'{}' is no library's name; write as in torch,cublas,rocm:hipblas", {name}));
    }
    request.needs_torch = request.needs_torch || lower(name) == "torch";
    if (lower(name) != "torch") add_once(request.needed_libraries, lower(name));
  }
  request.optional_libraries = list_items(lower(get(request.cmake, "AccelToolchain_FIND_COMPONENTS")));
}

string read_label(const Given& given) {
  if (!given) return {};
  const string typed = unquote(given.value);
  string label = parse_package_version((starts_with(typed, "+") ? "0" : "0+") + typed).local;
  if (label.empty()) {
    throw UsageError(fill("{} takes letters, digits and dots, such as cu121.avx2, not '{}'", {given.source, typed}));
  }
  return label;
}

}  // namespace

Given option_value(const Arguments& arguments, const string& option) {
  const string variable = variable_of(option);
  if (!trim(get(arguments.options, option)).empty()) return {get(arguments.options, option), "--" + option};
  for (const Table* variables : {&arguments.cmake, &host::environment()}) {
    if (!unquote(get(*variables, variable)).empty()) return {get(*variables, variable), variable};
  }
  return {};
}

string one_of(const Given& given, const Words& choices) {
  string value = lower(unquote(given.value));
  if (value.empty() || has(choices, value)) return value;
  throw UsageError(
      fill("'{}' is unknown for {}{}",
           {unquote(given.value), given.source, either(suggestion(value, choices), "; it takes " + join(choices))}));
}

Words bounded_list(const Given& given) { return within_limit(list_items(given.value), given); }

Request make_request(const Arguments& arguments) {
  configure_host(arguments);
  Request request;
  request.environment = host::environment();
  request.cmake = arguments.cmake;

  Words backends = backend_names();
  backends.emplace_back("auto");
  request.backend = one_of(option_value(arguments, "backend"), backends);
  if (request.backend == "auto") request.backend.clear();
  request.python = path_option(arguments, "python");
  if (!request.python) request.python = request.from_cmake({"Python_EXECUTABLE", "Python3_EXECUTABLE"});
  request.torch = path_option(arguments, "torch");
  request.toolkit = path_option(arguments, "toolkit");
  request.host_compiler = path_option(arguments, "host-compiler");
  request.nvml_library = path_option(arguments, "nvml-library");
  request.architectures = option_value(arguments, "arch");
  read_needs(arguments, request);

  const Given search_path = option_value(arguments, "search-path");
  for (const string& entry : within_limit(split(unquote(search_path.value), ":;"), search_path)) {
    if (!as_path(entry).empty()) request.search_path.push_back(host::absolute_path(as_path(entry)));
  }
  const Given allow = option_value(arguments, "allow");
  for (const string& code : bounded_list(allow)) {
    request.allowed_codes.push_back(one_of({code, allow.source}, finding_codes()));
  }
  request.style = one_of(option_value(arguments, "style"), variant_styles());
  request.label = read_label(option_value(arguments, "label"));
  request.strict = is_true(unquote(option_value(arguments, "strict").value));
  request.runtime = arguments.given("runtime");
  return request;
}

}  // namespace accel
