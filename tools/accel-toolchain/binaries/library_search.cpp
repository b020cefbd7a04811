#include "binaries/library_search.h"

namespace accel {

Binary read_binary(const System& system, const Path& path) {
  const Probed<std::shared_ptr<const ByteSource>> source = Probe(system).open_bytes(path);
  if (!source.is_known()) return {path, Absent{source.reason()}};
  const string start = (*source)->read({0, 6});
  const bool starts_as_elf = starts_with(start, "\177ELF");
  return {path, ElfFile::read(*source), starts_as_elf, ElfFile::is_cut_short(**source),
          starts_as_elf && (number_at(start, 4, 1) == 1 || number_at(start, 5, 1) == 2)};
}

LibrarySearch::LibrarySearch(const System& looked_at, const Path& host)
    : system(looked_at), host_(Probe(looked_at).real_path(host)) {
  if (open(host_).elf->interpreter.empty()) host_ = system.own_path();
}

const Binary& LibrarySearch::open(const Path& path) {
  if (binaries_.count(path) == 0) binaries_[path] = read_binary(system, path);
  return binaries_[path];
}

const Binary* LibrarySearch::find_in(const Paths& folders, const string& name) {
  for (const Path& folder : folders) {
    const Path path = format("{}/{}", {folder, name});
    if (!Probe(system).skipping_closed().exists(path)) continue;
    const Binary& binary = open(path);
    const bool is_foreign =
        binary.elf.is_known() ? binary.elf->processor != system.platform().processor : binary.is_of_other_class;
    if (!is_foreign) return &binary;
  }
  return nullptr;
}

void LibrarySearch::ask_loader(const Strings& names) {
  Strings asked;
  for (const string& name : names) {
    if (answers_.emplace(name, "").second && consists_of(name, string(name_characters) + ".+-")) asked.push_back(name);
  }
  if (asked.empty()) return;
  // Listing maps the libraries and runs none of their code. LD_LIBRARY_PATH has been searched already.
  const Command command = {
      {host().elf->interpreter, host_},
      {{"LD_TRACE_LOADED_OBJECTS", "1"}, {"LD_PRELOAD", join(asked, " ")}, {"LD_LIBRARY_PATH", ""}, {"LD_WARN", ""}}};
  const ProcessResult result = Probe(system).run(command);
  for (const auto& [name, path] : parse_loader_list(result.out)) answers_[name] = path;
}

const Binary* LibrarySearch::find_by_loader(const string& name) {
  ask_loader({name});
  return answers_[name].empty() ? nullptr : &open(answers_[name]);
}

StringMap parse_loader_list(string_view text) {
  StringMap found;
  for (const string& line : lines(text)) {
    const string entry = trim(line.substr(0, line.rfind(" (0x")));
    const Path path = value_or(after(entry, " => "), entry);
    if (starts_with(path, "/")) found[base_name(before(entry, " => "))] = path;
  }
  return found;
}

}  // namespace accel
