// The native system, and the whole helper on a system of the test's own.
#include <gtest/gtest.h>

#include <mutex>

#include "base/errors.h"
#include "cli/arguments.h"
#include "cli/editions.h"
#include "probe/probe.h"
#include "system/full/operations.h"

namespace accel {
namespace {

System& native_system() {
  static const std::unique_ptr<System> system = make_full_system("unit_tests");
  return *system;
}

TEST(Files, TellAbsentFromUnreadable) {
  const ScratchFolder scratch(native_system());
  Probe probe(native_system());
  EXPECT_FALSE(probe.read_text(scratch.path + "/absent"));
  const Probed<string> text = examine<string>([&] { return probe.read_head(scratch.path); });
  EXPECT_EQ(text.reason(), scratch.path + " is not a regular file");
  EXPECT_THROW(static_cast<void>(text->size()), Unanswered);
  EXPECT_EQ(native_system().take_unanswered(), Strings({text.reason()}));
}

TEST(Files, ScanFindsAMarkerAcrossBlocks) {
  const ScratchFolder scratch(native_system());
  for (size_t padding = 65520; padding < 65540; ++padding) {
    native_system().write_file(scratch.path + "/file", string(padding, '.') + "MARK1234....");
    Strings seen;
    Probe(native_system()).scan_file(scratch.path + "/file", "MARK", 4, [&](string_view text) {
      return seen.emplace_back(text).empty();
    });
    EXPECT_EQ(seen, Strings({"1234"})) << padding;
  }
}

// Has no file but the folder /sysroot, and notes all that it is asked about.
class EmptySystem final : public System {
 public:
  EmptySystem() : System(Platform(), {{"HOME", "/sysroot/home"}, {"PATH", "/sysroot/bin"}}) {}

  mutable Paths asked;
  mutable string output;

  SystemIdentity identity() const override { return {}; }
  Path own_path() const override { return "/sysroot/helper"; }
  Probed<FileType> file_type(const Path& path) const override {
    if (path == "/sysroot") return FileType::folder;
    return note(path);
  }
  Probed<bool> permits(const Path& path, Access) const override { return !note(path).reason.empty(); }
  Probed<Strings> list_folder(const Path& path) const override { return note(path); }
  Probed<size_t> read_blocks(const Path& path, const std::function<bool(string_view)>&) const override {
    return note(path);
  }
  Probed<Path> real_path(const Path& path) const override { return path; }
  Path temporary_folder() const override { return "/sysroot/tmp"; }
  Paths cache_folders() const override { return {"/sysroot/cache"}; }
  Path data_folder() const override { return "/sysroot/data"; }
  Probed<bool> is_trusted(const Path&) const override { return true; }
  bool can_be_private(const Path&) const override { return true; }
  void write_file(const Path& path, string_view) override { note(path); }
  Probed<std::shared_ptr<const ByteSource>> open_bytes(const Path& path) const override { return note(path); }
  void write_script(const Path& path, string_view) override { note(path); }
  void write_link(const Path& path, const Path&) override { note(path); }
  void make_private_folder(const Path& path) override { note(path); }
  void write_named_file(const Path& path, string_view) override { note(path); }
  ProcessResult run(const Command& command) const override {
    note(command.words[0]);
    return {};
  }
  string exec(const Strings& words, const EnvironmentChanges&) override { return note(words[0]).reason; }
  void write_stream(Stream, string_view text) const override { output += text; }
  bool flush_output() override { return true; }
  bool is_terminal(Stream) const override { return false; }

 private:
  Path current_folder() const override { return "/sysroot"; }
  void* load_function(const char* library, const char*) const override {
    note(library);
    return nullptr;
  }
  Absent note(const Path& path) const {
    const std::lock_guard<std::mutex> lock(mutex_);
    asked.push_back(path);
    return {};
  }

  mutable std::mutex mutex_;
};

size_t count_outside(const Paths& paths, const Path& folder) {
  size_t count = 0;
  for (const Path& path : paths) count += is_within(path, folder) ? 0 : 1;
  return count;
}

TEST(FsRoot, HoldsForEveryProbe) {
  for (const char* command : {"report", "check", "devices", "has gpu llvm nvcc cpu:avx2"}) {
    SCOPED_TRACE(command);
    EmptySystem plain;
    run_program(plain, full_edition(), split(command), "1");
    EXPECT_GT(count_outside(plain.asked, "/sysroot"), 0U);

    EmptySystem rooted;
    EXPECT_LT(run_program(rooted, full_edition(), split(format("{} --fs-root=/sysroot", {command})), "1"), 2)
        << rooted.output;
    EXPECT_EQ(rooted.library_function("libvulkan.so.1", "vkCreateInstance"), nullptr);
    EXPECT_EQ(count_outside(rooted.asked, "/sysroot"), 0U) << join(rooted.asked);
  }
}

}  // namespace
}  // namespace accel
