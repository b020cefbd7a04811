// Runs the helper again and again, each time on a system where another one of its calls fails.
//
//   failing_system STORE ARGUMENTS...
//
// It prints a list of outcomes as JSON. The first is that of the run without a failure. STORE is put back after each
// run, and each outcome lists the files that were in it.
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <map>

#include "cli/arguments.h"
#include "cli/editions.h"
#include "system/full/posix_full.h"
#include "system/refusals.h"

namespace accel {
namespace {

namespace fs = std::filesystem;

struct Fault {
  string call;  // as in "stat /usr/bin/nvcc"
  int error = 0;
};

struct Run {
  Fault fault;
  std::mutex mutex{};
  Strings calls{};
  string out{};
  string err{};
};

class FailingSystem final : public FullPosixSystem {
 public:
  FailingSystem(Run& run, Path store) : FullPosixSystem("failing_system"), run_(run), store_(std::move(store)) {}

  Probed<FileType> file_type(const Path& path) const override {
    return fails("stat", path) ? unknown() : FullPosixSystem::file_type(path);
  }
  Probed<bool> permits(const Path& path, Access access) const override {
    return fails("access", path) ? unknown() : FullPosixSystem::permits(path, access);
  }
  Probed<Strings> list_folder(const Path& path) const override {
    return fails("list", path) ? unknown() : FullPosixSystem::list_folder(path);
  }
  Probed<size_t> read_blocks(const Path& path, const std::function<bool(string_view)>& take) const override {
    return fails("read", path) ? unknown() : FullPosixSystem::read_blocks(path, take);
  }
  Probed<std::shared_ptr<const ByteSource>> open_bytes(const Path& path) const override {
    return fails("open", path) ? unknown() : FullPosixSystem::open_bytes(path);
  }
  Probed<Path> real_path(const Path& path) const override {
    return fails("resolve", path) ? unknown() : FullPosixSystem::real_path(path);
  }
  Probed<bool> is_trusted(const Path& folder) const override {
    return fails("trust", folder) ? unknown() : FullPosixSystem::is_trusted(folder);
  }
  void write_file(const Path& path, string_view text) override {
    if (fails("write", path)) refuse_to_write(path, error());
    FullPosixSystem::write_file(path, text);
  }
  void move(const Path& from, const Path& to) override {
    if (fails("move", from)) refuse_to_move(from, error());
    FullPosixSystem::move(from, to);
  }

  // A program outside the store answers as it did before, which saves most of the time.
  ProcessResult run(const Command& command) const override {
    const string line = join(command.words, " ");
    if (fails("run", line)) {
      return failed_process(Ending::unanswered, format("gave no answer ({})", {error().message()}));
    }
    if (contains(line, store_)) return FullPosixSystem::run(command);
    static std::mutex mutex;
    static std::map<string, ProcessResult> answers;
    const std::lock_guard<std::mutex> lock(mutex);
    const string key = line + write_json(Json::object(command.environment));
    if (answers.count(key) == 0) answers[key] = FullPosixSystem::run(command);
    return answers[key];
  }

  void write_stream(Stream stream, string_view text) const override {
    (stream == Stream::output ? run_.out : run_.err) += text;
  }

 private:
  [[nodiscard]] std::error_code error() const { return {run_.fault.error, std::generic_category()}; }
  [[nodiscard]] Unknown unknown() const {
    return {format("cannot be read ({})", {error().message()}), run_.fault.error == EACCES};
  }

  bool fails(string_view kind, string_view subject) const {
    const string call = format("{} {}", {kind, subject});
    const std::lock_guard<std::mutex> lock(run_.mutex);
    add_once(run_.calls, call);
    return call == run_.fault.call;
  }

  Run& run_;
  Path store_;
};

Json outcome_of(Run& run, const Path& store, const Strings& words) {
  FailingSystem system(run, store);
  const int status = run_program(system, full_edition(), words, "0");
  Strings files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(store)) {
    if (entry.is_regular_file()) files.push_back(entry.path().lexically_relative(store));
  }
  if (words[0] == "install") {
    fs::remove_all(store);
    fs::copy(store + ".before", store, fs::copy_options::recursive);
  }
  Json json;
  json.set("call", run.fault.call).set("error", std::generic_category().message(run.fault.error));
  return json.set("status", Json::number(status)).set("out", run.out).set("err", run.err).set("files", files);
}

void print_outcomes(const Path& store, const Strings& words) {
  fs::copy(store, store + ".before", fs::copy_options::recursive);
  Run sound;
  Json outcomes = Json::array();
  outcomes.push(outcome_of(sound, store, words));
  for (const string& call : sound.calls) {
    for (const int error : {ETIMEDOUT, EACCES, EIO}) {
      Run run{{call, error}};
      outcomes.push(outcome_of(run, store, words));
    }
  }
  std::fputs(write_json(outcomes).c_str(), stdout);
}

}  // namespace
}  // namespace accel

int main(int argc, char** argv) {
  try {
    accel::print_outcomes(argv[1], {argv + 2, argv + argc});
    return 0;
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
  }
}
