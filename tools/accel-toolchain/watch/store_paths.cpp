#include "watch/store_paths.h"

#include "binaries/opened_names.h"

namespace accel {
namespace {

string without_store(const Session& session, const string& list) {
  Paths kept;
  for (const Path& folder : split(list, ":")) {
    if (!has(session.run_paths, folder)) kept.push_back(folder);
  }
  return join(kept, ":");
}

}  // namespace

bool leave_store_out(const System& system, const Session& session, Strings& words, EnvironmentChanges& changes) {
  if (session.run_paths.empty() || has(words, "-c")) return false;
  Strings kept;
  for (const string& word : words) {
    const bool is_ours = !kept.empty() && kept.back() == "-Xlinker" && starts_with(word, "-rpath=");
    const string rest = is_ours ? without_store(session, after(word, "=")) : "";
    if (is_ours && rest.empty()) {
      kept.pop_back();
    } else {
      kept.push_back(is_ours ? "-rpath=" + rest : word);
    }
  }
  words = kept;
  const string rest = without_store(session, get(system.inherited_environment(), "LD_RUN_PATH"));
  if (rest.empty()) changes.unset.emplace_back("LD_RUN_PATH");
  if (!rest.empty()) changes.set["LD_RUN_PATH"] = rest;
  return true;
}

bool needs_store(const System& system, const Session& session, const Path& file) {
  const Binary binary = read_binary(system, file);
  if (!binary.elf.is_known()) return false;
  Strings names = binary.elf->needed;
  append(names, read_constants(binary).library_names);
  for (const string& name : names) {
    for (const Path& folder : session.run_paths) {
      if (Probe(system).exists(format("{}/{}", {folder, name}))) return true;
    }
  }
  return false;
}

}  // namespace accel
