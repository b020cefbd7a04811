// The running system's identity, registry, console and libraries.
#include "system/windows.h"
// These need windows.h first.
#include <shellapi.h>
#include <tlhelp32.h>

#include <ctime>
#include <map>

namespace accel {
namespace {

string processor_type() {
  SYSTEM_INFO info{};
  GetNativeSystemInfo(&info);
  return info.wProcessorArchitecture == PROCESSOR_ARCHITECTURE_ARM64 ? "aarch64" : "x86_64";
}

// The nearest shell among the processes that have started this one.
Shell shell_in_use() {
  std::map<DWORD, PROCESSENTRY32W> processes;
  const Handle list(CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0));
  PROCESSENTRY32W entry{};
  entry.dwSize = sizeof entry;
  for (BOOL more = Process32FirstW(list.get(), &entry); more != FALSE; more = Process32NextW(list.get(), &entry)) {
    processes[entry.th32ProcessID] = entry;
  }
  for (DWORD id = GetCurrentProcessId(); processes.count(id) > 0;) {
    const PROCESSENTRY32W process = processes[id];
    const string name = lower(to_utf8(process.szExeFile));
    if (name == "cmd.exe") return Shell::cmd;
    if (name == "powershell.exe" || name == "pwsh.exe") return Shell::powershell;
    if (name == "bash.exe" || name == "zsh.exe" || name == "sh.exe") return Shell::posix;
    // Numbers are used again, so the chain can be a ring.
    processes.erase(id);
    id = process.th32ParentProcessID;
  }
  return Shell::powershell;
}

Platform windows_platform() {
  Platform platform;
  platform.system = "windows";
  platform.processor = processor_type();
  platform.list_separator = ";";
  platform.has_drive_letters = true;
  platform.ignores_case = true;
  platform.has_links = false;
  platform.uses_msvc = true;
  platform.program_suffix = ".exe";
  platform.library_prefix = "";
  platform.shared_library_suffix = ".dll";
  platform.static_library_suffix = ".lib";
  platform.environment_programs = "Scripts";
  platform.null_device = "NUL";
  platform.home_variable = "USERPROFILE";
  platform.shell = shell_in_use();
  // There is no sudo. A fix says where it needs an administrator.
  platform.user_is_root = true;
  return platform;
}

StringMap read_windows_environment() {
  StringMap variables;
  wchar_t* block = GetEnvironmentStringsW();
  for (const wchar_t* entry = block; *entry != L'\0'; entry += std::wstring_view(entry).size() + 1) {
    const string text = to_utf8(entry);
    // Those without a name hold each drive's working folder.
    if (!starts_with(text, "=")) variables[upper(before(text, "="))] = after(text, "=");
  }
  FreeEnvironmentStringsW(block);
  return variables;
}

Path system_drive() {
  wchar_t folder[MAX_PATH] = {};
  GetSystemDirectoryW(folder, MAX_PATH);
  return upper(to_utf8(folder).substr(0, 2));
}

optional<string> read_registry(string_view key, string_view name) {
  wchar_t text[2048] = {};
  DWORD number = 0;
  const auto read = [&](DWORD type, void* value, DWORD size) {
    return RegGetValueW(HKEY_LOCAL_MACHINE, to_utf16(key).c_str(), to_utf16(name).c_str(), type, nullptr, value,
                        &size) == ERROR_SUCCESS;
  };
  if (read(RRF_RT_REG_SZ, text, sizeof text)) return to_utf8(text);
  if (read(RRF_RT_REG_DWORD, &number, sizeof number)) return std::to_string(number);
  return {};
}

HANDLE handle_of(Stream stream) {
  return GetStdHandle(stream == Stream::output ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
}

}  // namespace

std::wstring to_utf16(string_view text) {
  // No text has more units in UTF-16 than in UTF-8.
  std::wstring wide(text.size(), L'\0');
  const int size = static_cast<int>(text.size());
  wide.resize(static_cast<size_t>(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size)));
  return wide;
}

string to_utf8(std::wstring_view text) {
  string bytes(3 * text.size(), '\0');
  bytes.resize(
      static_cast<size_t>(WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), bytes.data(),
                                              static_cast<int>(bytes.size()), nullptr, nullptr)));
  return bytes;
}

std::error_code last_windows_error() { return {static_cast<int>(GetLastError()), std::system_category()}; }

string error_text(const std::error_code& error) { return trim(error.message(), ". \r\n"); }

WindowsSystem::WindowsSystem() : System(windows_platform(), read_windows_environment(), system_drive()) {
  operations_ = this;
  // A program that lacks a DLL would otherwise wait behind a dialog.
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX);
}

std::unique_ptr<System> make_native_system(const char* /*name_it_was_started_by*/) {
  return std::make_unique<WindowsSystem>();
}

// main's own are in a code page that lacks most letters.
Strings native_arguments(int /*argc*/, char** /*argv*/) {
  int count = 0;
  wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
  Strings words;
  for (int at = 1; at < count; ++at) words.push_back(to_utf8(wide[at]));
  LocalFree(static_cast<void*>(wide));
  return words;
}

SystemIdentity WindowsSystem::identity() const {
  const auto version_part = [](const char* name) {
    return read_registry(R"(SOFTWARE\Microsoft\Windows NT\CurrentVersion)", name).value_or("0");
  };
  wchar_t host[256] = {};
  DWORD length = 256;
  GetComputerNameExW(ComputerNameDnsHostname, host, &length);
  SystemIdentity identity;
  identity.kernel_name = "Windows";
  identity.kernel_release =
      format("{}.{}.{}", {version_part("CurrentMajorVersionNumber"), version_part("CurrentMinorVersionNumber"),
                          version_part("CurrentBuild")});
  identity.host_name = to_utf8(host);
  identity.user_id = own_user_id();
  identity.processor_name =
      trim(read_registry(R"(HARDWARE\DESCRIPTION\System\CentralProcessor\0)", "ProcessorNameString").value_or(""));
  identity.processor_flags = windows_processor_flags();
  return identity;
}

Path WindowsSystem::own_path() const {
  std::wstring path(32768, L'\0');
  path.resize(GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size())));
  return *real_path(to_utf8(path));
}

Integer WindowsSystem::seconds_since_epoch() const { return std::time(nullptr); }

optional<string> WindowsSystem::registry_value(string_view key, string_view name) const {
  return has_real_root() ? read_registry(key, name) : std::nullopt;
}

// A console takes any letter, whatever its code page. A file or a pipe gets UTF-8.
void WindowsSystem::write_stream(Stream stream, string_view text) const {
  DWORD count = 0;
  BOOL is_written = FALSE;
  if (text.empty()) return;
  if (GetConsoleMode(handle_of(stream), &count) != FALSE) {
    const std::wstring wide = to_utf16(text);
    is_written = WriteConsoleW(handle_of(stream), wide.data(), static_cast<DWORD>(wide.size()), &count, nullptr);
  } else {
    is_written = WriteFile(handle_of(stream), text.data(), static_cast<DWORD>(text.size()), &count, nullptr);
  }
  if (is_written == FALSE && stream == Stream::output) has_lost_output_ = true;
}

// A console that has not been told to read escapes would show them.
bool WindowsSystem::is_terminal(Stream stream) const {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(stream), &mode) != FALSE &&
         SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != FALSE;
}

// Drivers put their libraries into System32. One in the working folder is nothing to trust.
void* WindowsSystem::load_function(const char* library, const char* name) const {
  const HMODULE module = LoadLibraryExW(to_utf16(library).c_str(), nullptr, LOAD_LIBRARY_SEARCH_SYSTEM32);
  return module == nullptr ? nullptr : reinterpret_cast<void*>(GetProcAddress(module, name));
}

std::unique_ptr<System> make_full_system(const char* name_it_was_started_by) {
  return make_native_system(name_it_was_started_by);
}

}  // namespace accel
