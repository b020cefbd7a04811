// The system interface on Windows 10 and later. One file each holds its identity and console, its files, who may write
// them, and its processes.
#pragma once

#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <system_error>

#include "base/text.h"
#include "system/full/operations.h"
#include "system/supervisor.h"

namespace accel {

std::wstring to_utf16(string_view text);
string to_utf8(std::wstring_view text);

std::error_code last_windows_error();
// One line, without its full stop.
string error_text(const std::error_code& error);

class Handle {
 public:
  explicit Handle(HANDLE handle = nullptr) { reset(handle); }
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;
  ~Handle() { reset(); }

  // Null if it could not be opened.
  [[nodiscard]] HANDLE get() const { return handle_; }
  void reset(HANDLE handle = nullptr) {
    if (handle_ != nullptr) CloseHandle(handle_);
    handle_ = handle == INVALID_HANDLE_VALUE ? nullptr : handle;
  }

 private:
  HANDLE handle_ = nullptr;
};

// As in S-1-5-21-1-2-3-1000.
string own_user_id();

class WindowsSystem final : public System, public Operations {
 public:
  WindowsSystem();

  [[nodiscard]] SystemIdentity identity() const override;
  [[nodiscard]] Path own_path() const override;
  [[nodiscard]] Integer seconds_since_epoch() const override;
  [[nodiscard]] optional<string> registry_value(string_view key, string_view name) const override;
  [[nodiscard]] string demangled(const string& symbol) const override { return symbol; }

  [[nodiscard]] Probed<FileType> file_type(const Path& path) const override;
  [[nodiscard]] Probed<bool> permits(const Path& path, Access access) const override;
  [[nodiscard]] Probed<Strings> list_folder(const Path& path) const override;
  Probed<size_t> read_blocks(const Path& path, const std::function<bool(string_view)>& take) const override;
  [[nodiscard]] Probed<std::shared_ptr<const ByteSource>> open_bytes(const Path& path) const override;
  [[nodiscard]] Probed<Path> real_path(const Path& path) const override;
  [[nodiscard]] Path temporary_folder() const override;
  [[nodiscard]] Paths cache_folders() const override;
  [[nodiscard]] Path data_folder() const override;
  [[nodiscard]] Probed<bool> is_trusted(const Path& folder) const override;
  [[nodiscard]] Integer size_in_bytes(const Path& folder) const override;
  [[nodiscard]] optional<Integer> free_bytes(const Path& folder) const override;
  [[nodiscard]] bool can_be_private(const Path& folder) const override;

  void write_file(const Path& path, string_view text) override;
  [[nodiscard]] bool write_new_file(const Path& path, string_view text) override;
  void write_named_file(const Path& path, string_view text) override;
  void write_script(const Path& path, string_view command_line) override;
  void write_link(const Path& path, const Path& target) override;
  void make_private_folder(const Path& path) override;
  [[nodiscard]] Path make_scratch_folder() override;
  void move(const Path& from, const Path& to) override;
  void remove_folder(const Path& path) noexcept override;
  bool lock(const Path& file, bool wait) override;
  void unlock() noexcept override;
  [[nodiscard]] bool hold(const Path& file) override;
  [[nodiscard]] bool is_held(const Path& file) override;
  [[nodiscard]] optional<Integer> time_of_writing(const Path& file) const override;
  void read_named_file(const Path& path, const std::function<bool(string_view)>& take) override;

  [[nodiscard]] ProcessResult run(const Command& command) const override;
  string exec(const Strings& words, const EnvironmentChanges& changes) override;
  string exec_watched(const Strings& words, const EnvironmentChanges& changes, const AtEnd& at_end) override;

  void write_stream(Stream stream, string_view text) const override;
  bool flush_output() override { return !has_lost_output_; }
  [[nodiscard]] bool is_terminal(Stream stream) const override;

 private:
  [[nodiscard]] Path current_folder() const override;
  [[nodiscard]] void* load_function(const char* library, const char* name) const override;

  // Absolute, and with the prefix that lifts the limit of 260 characters.
  [[nodiscard]] std::wstring long_path(const Path& path) const;
  // The variable's folder if it names one, else ours in the user's local application data.
  [[nodiscard]] Path own_folder(string_view variable, string_view name) const;
  void make_folders(const Path& path) const;
  // Returns the system's error.
  [[nodiscard]] std::error_code create_private_folder(const Path& path) const;

  mutable Supervisor supervisor_;
  Handle lock_;
  mutable bool has_lost_output_ = false;
};

// Those that programs can use, by the names in Linux's /proc/cpuinfo.
Strings windows_processor_flags();

}  // namespace accel
