// Running programs, each in a job object that ends all of its processes when the program or the helper ends.
#include <array>
#include <cstdio>

#include "base/quoting.h"
#include "system/windows.h"

namespace accel {
namespace {

using StandardHandles = std::array<HANDLE, 3>;

bool is_batch_file(const Path& program) {
  return ends_with(lower(program), ".bat") || ends_with(lower(program), ".cmd");
}

struct Invocation {
  string program;
  string line;
};

// cmd runs a batch file, and reads its arguments by rules of its own.
Invocation invocation_of(const Platform& platform, Strings words) {
  words[0] = platform.written(words[0]);
  if (!is_batch_file(words[0])) return {words[0], platform.command_line(words)};
  wchar_t folder[MAX_PATH] = {};
  GetSystemDirectoryW(folder, MAX_PATH);
  return {to_utf8(folder) + "\\cmd.exe", format("cmd.exe /d /v:off /s /c \"{}\"", {shell_command(Shell::cmd, words)})};
}

// Sorted by name, as the system wants it.
std::wstring environment_block(const StringMap& variables) {
  std::wstring block;
  for (const auto& [name, value] : variables) block.append(to_utf16(format("{}={}", {name, value}))).append(1, L'\0');
  return block.append(1, L'\0');
}

class Job {
 public:
  Job() : job_(CreateJobObjectW(nullptr, nullptr)) { set_limits(JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE); }

  // The program inherits these handles and no others. Returns the system's error.
  std::error_code start(const Invocation& invocation, const StringMap& variables, const StandardHandles& streams) {
    // Programs that start side by side must not get each other's pipes, so each is given a list.
    std::array<Handle, 3> copies;
    std::vector<HANDLE> inherited;
    for (size_t at = 0; at < streams.size(); ++at) {
      HANDLE copy = nullptr;
      DuplicateHandle(GetCurrentProcess(), streams[at], GetCurrentProcess(), &copy, 0, TRUE, DUPLICATE_SAME_ACCESS);
      copies[at].reset(copy);
      if (copy != nullptr) inherited.push_back(copy);
    }
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
    std::vector<char> storage(size);
    STARTUPINFOEXW startup{};
    startup.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(storage.data());
    InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size);
    UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                              static_cast<void*>(inherited.data()), inherited.size() * sizeof(HANDLE), nullptr,
                              nullptr);
    startup.StartupInfo.cb = sizeof startup;
    startup.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
    startup.StartupInfo.hStdInput = copies[0].get();
    startup.StartupInfo.hStdOutput = copies[1].get();
    startup.StartupInfo.hStdError = copies[2].get();

    // It is held until it is in the job, so that nothing that it starts is outside.
    constexpr DWORD flags = CREATE_SUSPENDED | CREATE_UNICODE_ENVIRONMENT | EXTENDED_STARTUPINFO_PRESENT;
    std::wstring line = to_utf16(invocation.line);
    std::wstring environment = environment_block(variables);
    PROCESS_INFORMATION started{};
    const BOOL has_started = CreateProcessW(to_utf16(invocation.program).c_str(), line.data(), nullptr, nullptr,
                                            inherited.empty() ? FALSE : TRUE, flags, environment.data(), nullptr,
                                            &startup.StartupInfo, &started);
    const std::error_code error = has_started == FALSE ? last_windows_error() : std::error_code();
    DeleteProcThreadAttributeList(startup.lpAttributeList);
    if (error) return error;
    const Handle thread(started.hThread);
    process_.reset(started.hProcess);
    AssignProcessToJobObject(job_.get(), process_.get());
    ResumeThread(thread.get());
    return {};
  }

  // Returns whether the program has ended.
  [[nodiscard]] bool wait(DWORD milliseconds) const {
    return WaitForSingleObject(process_.get(), milliseconds) == WAIT_OBJECT_0;
  }

  [[nodiscard]] DWORD status() const {
    DWORD code = 0;
    GetExitCodeProcess(process_.get(), &code);
    return code;
  }

  // What is still running, such as a compiler cache's server, then outlives the helper.
  void release() const { set_limits(0); }

 private:
  void set_limits(DWORD flags) const {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = flags;
    SetInformationJobObject(job_.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits);
  }

  Handle process_;
  Handle job_;
};

struct Pipe {
  Pipe() {
    HANDLE reading = nullptr;
    HANDLE writing = nullptr;
    constexpr DWORD capacity = 1 << 16;
    CreatePipe(&reading, &writing, nullptr, capacity);
    read_end.reset(reading);
    write_end.reset(writing);
  }

  // Without waiting. Returns whether there was anything.
  bool read_into(string& text) const {
    DWORD count = 0;
    if (PeekNamedPipe(read_end.get(), nullptr, 0, nullptr, &count, nullptr) == FALSE || count == 0) return false;
    string block(count, '\0');
    if (ReadFile(read_end.get(), block.data(), count, &count, nullptr) == FALSE) return false;
    text.append(block, 0, count);
    return true;
  }

  Handle read_end;
  Handle write_end;
};

class WindowsChild final : public ChildProcess {
 public:
  explicit WindowsChild(const Platform& platform) : platform_(platform) {}

  optional<ProcessResult> start(const Strings& words, const StringMap& variables) override {
    Pipe input;
    input.write_end.reset();
    const std::error_code error = job_.start(invocation_of(platform_, words), variables,
                                             {input.read_end.get(), output_.write_end.get(), errors_.write_end.get()});
    if (!error) return {};
    bool lacks_resources = false;
    for (const int code :
         {ERROR_NOT_ENOUGH_MEMORY, ERROR_OUTOFMEMORY, ERROR_COMMITMENT_LIMIT, ERROR_NO_SYSTEM_RESOURCES}) {
      lacks_resources = lacks_resources || error.value() == code;
    }
    return failed_process(lacks_resources ? Ending::unanswered : Ending::broken,
                          format("cannot be started ({})", {error_text(error)}));
  }

  // An unnamed pipe cannot be waited for, but the program can.
  bool collect(ProcessResult& result, int milliseconds) override {
    const bool has_output = output_.read_into(result.out);
    const bool has_errors = errors_.read_into(result.err);
    if (!has_output && !has_errors) static_cast<void>(job_.wait(static_cast<DWORD>(milliseconds)));
    return has_output || has_errors;
  }

  bool has_ended() override { return job_.wait(0); }

  void describe_ending(ProcessResult& result) const override {
    // From ntstatus.h, where every failure starts so.
    constexpr DWORD first_failure = 0xC0000000;
    constexpr DWORD no_memory = 0xC0000017;
    constexpr DWORD no_library = 0xC0000135;
    const DWORD status = job_.status();
    result.out = replace_all(result.out, "\r\n", "\n");
    result.err = replace_all(result.err, "\r\n", "\n");
    if (status >> 28 != first_failure >> 28) {
      result.ending = Ending::exited;
      result.status = static_cast<int>(status);
      if (status != 0) result.problem = "exited with status " + std::to_string(result.status);
      return;
    }
    char number[16];
    std::snprintf(number, sizeof number, "0x%08lX", status);
    result.ending = status == no_memory ? Ending::unanswered : Ending::broken;
    result.problem =
        status == no_library ? "needs a DLL that is not there" : format("crashed with status {}", {number});
  }

 private:
  const Platform& platform_;
  Pipe output_;
  Pipe errors_;
  Job job_;
};

// As a shell finds it, but never in the working folder.
optional<Path> find_command(const WindowsSystem& system, const string& name, const StringMap& variables) {
  const Path given = system.platform().to_path(name);
  Paths candidates;
  for (const Path& folder : system.platform().split_paths(get(variables, "PATH"))) {
    if (system.platform().is_absolute(folder)) candidates.push_back(format("{}/{}", {folder, given}));
  }
  if (contains(given, "/")) candidates = {given};
  for (const Path& candidate : candidates) {
    for (const char* ending : {"", ".com", ".exe", ".bat", ".cmd"}) {
      const Path path = system.absolute_path(candidate + ending);
      const Probed<FileType> type = system.file_type(path);
      if (type.is_known() && *type == FileType::regular && *system.permits(path, Access::run)) return path;
    }
  }
  return {};
}

// The console has sent it to the command too, which decides.
BOOL WINAPI ignore_interrupt(DWORD event) { return event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT ? TRUE : FALSE; }

}  // namespace

ProcessResult WindowsSystem::run(const Command& command) const {
  Command own = command;
  if (command.environment.count("TMPDIR") > 0) {
    for (const char* name : {"TMP", "TEMP"}) own.environment[name] = platform().written(get(own.environment, "TMPDIR"));
  }
  WindowsChild child(platform());
  return supervisor_.run(*this, own, seconds_for(command.timeout), child);
}

// No process can become another here, so the helper waits, and ends as the command did.
string WindowsSystem::exec(const Strings& words, const EnvironmentChanges& changes) {
  return exec_watched(words, changes, [](optional<int> status) { return status.value_or(0); });
}

string WindowsSystem::exec_watched(const Strings& words, const EnvironmentChanges& changes, const AtEnd& at_end) {
  StringMap variables = inherited_environment();
  for (const string& name : changes.unset) variables.erase(upper(name));
  for (const auto& [name, value] : changes.set) variables[upper(name)] = value;
  const optional<Path> program = find_command(*this, words[0], variables);
  if (!program) return "there is no such program";
  Strings command = words;
  command[0] = *program;
  for (const string& word : command) {
    if (is_batch_file(*program) && contains(word, "\n")) return "a batch file cannot be given a line end";
  }

  SetErrorMode(0);
  SetConsoleCtrlHandler(ignore_interrupt, TRUE);
  Job job;
  const std::error_code error =
      job.start(invocation_of(platform(), command), variables,
                {GetStdHandle(STD_INPUT_HANDLE), GetStdHandle(STD_OUTPUT_HANDLE), GetStdHandle(STD_ERROR_HANDLE)});
  if (error) return error_text(error);
  static_cast<void>(job.wait(INFINITE));
  job.release();
  const bool was_interrupted = job.status() == STATUS_CONTROL_C_EXIT;
  const int status = at_end(was_interrupted ? std::nullopt : optional(static_cast<int>(job.status())));
  ExitProcess(was_interrupted ? job.status() : static_cast<UINT>(status));
}

}  // namespace accel
