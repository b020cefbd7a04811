#include "watch/project.h"

#include "extras/extras.h"

namespace accel {
namespace {

const Strings& top_files() {
  static const Strings names =
      split("pyproject.toml setup.py CMakeLists.txt Makefile makefile GNUmakefile meson.build build.ninja");
  return names;
}

bool is_build_file(const string& name) {
  const bool is_part = ends_with(name, ".cmake") || ends_with(name, ".mk");
  return has(top_files(), name) || is_part ||
         (ends_with(name, ".py") && (contains(name, "build") || contains(name, "setup")));
}

string without_comments(const string& text) {
  string code;
  for (const string& line : lines(text)) {
    if (!starts_with(trim(line), "# ")) code += line + "\n";
  }
  return code;
}

}  // namespace

void add_project_files(Probe& probe, const Path& folder, ProjectFiles& files) {
  constexpr size_t most_entries = 20000;
  if (!probe.find_path(folder, top_files())) return;
  Paths folders = {folder};
  size_t entries = 0;
  for (size_t at = 0; at < folders.size() && files.is_whole; ++at) {
    const Strings names = probe.list_folder(folders[at]);
    // An environment is no part of the project.
    if (at > 0 && (has(names, "pyvenv.cfg") || has(names, "conda-meta"))) continue;
    for (const string& name : names) {
      const Path path = format("{}/{}", {folders[at], name});
      if (name == "CMakeCache.txt") files.cmake_caches.push_back(path);
      if (is_kernel_file(name)) files.kernels.push_back(path);
      if (ends_with(name, ".o") || ends_with(name, ".obj")) files.objects.push_back(path);
      if (is_build_file(name) && !contains(path, "/CMakeFiles/")) files.build_files.push_back(path);
      // What has an ending is nearly always a file. setuptools has folders such as temp.linux-x86_64-cpython-312.
      const bool may_be_folder = !contains(name, ".") || starts_with(name, "temp.") || ends_with(name, ".dir");
      if (may_be_folder && probe.is_folder(path)) folders.push_back(path);
    }
    entries += names.size();
    files.is_whole = entries < most_entries;
  }
}

Project::Project(const System& system, const Request& request, const Strings& command)
    : probe_(Probe(system).skipping_unanswered()) {
  if (command.empty()) {
    add_project_files(probe_, get(request.cmake, "CMAKE_SOURCE_DIR"), files);
    return;
  }
  const Strings arguments(command.begin() + 1, command.end());
  const string program = system.platform().program_name(command[0]);
  const bool is_installer = starts_with(program, "pip") || program == "uv" || has(arguments, "pip");
  Paths folders;
  if (!is_installer) folders.push_back(system.absolute_path("."));
  bool names_setup_script = false;
  for (const string& word : arguments) {
    const Path path = system.absolute_path(before(word, "["));
    if (word.empty() || word[0] == '-') continue;
    if (probe_.is_folder(path) && (contains(word, "/") || word[0] == '.' || !is_installer)) add_once(folders, path);
    if (probe_.type_of(path) == FileType::regular) named_files_.push_back(path);
    if (base_name(path) != "setup.py") continue;
    names_setup_script = true;
    add_once(folders, parent(path));
  }
  const bool is_script = contains(command[0], "/") && starts_with(probe_.read_head(command[0]), "#!");
  if (is_script && !request.commands_python) named_files_.push_back(command[0]);
  for (const Path& folder : folders) add_project_files(probe_, folder, files);

  bool is_compiler = false;
  for (const Vendor& vendor : vendors()) is_compiler = is_compiler || program == vendor.compiler;
  arguments_ = lower(join(arguments, " "));
  is_python_program_ =
      !is_installer && !names_setup_script && (request.commands_python || contains(arguments_, "python"));
  const bool downloads =
      is_installer ? has(arguments, "-r") || has(arguments, "--requirement") : contains(arguments_, "pip ");
  is_unseen_ = downloads || !files.is_whole || (files.build_files.empty() && !is_compiler && !is_python_program_);
  if (has(split("cmake meson"), program)) arguments_ += " " + program;
}

bool Project::may_use(const string& framework) {
  // One that asks us itself would get the framework's toolkit.
  return is_unseen_ || is_python_program_ ||
         mentions({framework, "acceltoolchain", "accel_toolchain", "accel-toolchain"});
}

bool Project::may_read(const string& variable_of_cmake) {
  for (const Path& file : files.build_files) {
    if (has(split("CMakeLists.txt meson.build"), base_name(file))) return true;
  }
  return is_unseen_ || mentions({lower(variable_of_cmake), "cmake", "meson"});
}

bool Project::mentions(const Strings& words) {
  const auto has_one = [&](const string& text) {
    for (const string& word : words) {
      if (contains(text, word)) return true;
    }
    return false;
  };
  if (has_one(arguments_)) return true;
  for (const Paths* list : {&named_files_, &files.build_files}) {
    for (const Path& file : *list) {
      if (has_one(lower(without_comments(probe_.read_text(file).value_or("torch"))))) return true;
    }
  }
  return false;
}

}  // namespace accel
