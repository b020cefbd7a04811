// Reading and writing files. Every call is the wide one, with a path that may be of any length.
#include "system/windows.h"
// These need windows.h first.
#include <objbase.h>
#include <shlobj.h>

#include "system/refusals.h"

namespace accel {
namespace {

constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

// A drive without a disk and an impossible name lead to nothing too.
template <class Value>
Probed<Value> failed_read(const std::error_code& error = last_windows_error()) {
  for (const int code : {ERROR_FILE_NOT_FOUND, ERROR_PATH_NOT_FOUND, ERROR_INVALID_NAME, ERROR_BAD_PATHNAME,
                         ERROR_DIRECTORY, ERROR_INVALID_DRIVE, ERROR_NOT_READY, ERROR_FILENAME_EXCED_RANGE}) {
    if (error.value() == code) return Absent{"does not exist"};
  }
  return Unknown{format("cannot be read ({})", {error_text(error)}), error.value() == ERROR_ACCESS_DENIED};
}

// The flag lets it be a folder.
HANDLE open_existing(const std::wstring& path, DWORD access) {
  return CreateFileW(path.c_str(), access, share_all, nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
}

struct OpenBytes final : ByteSource {
  [[nodiscard]] size_t size() const override { return length; }

  [[nodiscard]] string read(Extent extent) const override {
    if (extent.offset >= length) return {};
    string bytes(std::min(extent.size, length - extent.offset), '\0');
    OVERLAPPED place{};
    place.Offset = static_cast<DWORD>(extent.offset);
    place.OffsetHigh = static_cast<DWORD>(static_cast<DWORD64>(extent.offset) >> 32);
    DWORD count = 0;
    if (ReadFile(file.get(), bytes.data(), static_cast<DWORD>(bytes.size()), &count, &place) == FALSE) {
      refuse_unknown(format("{} cannot be read ({})", {path, error_text(last_windows_error())}));
    }
    bytes.resize(count);
    return bytes;
  }

  Path path;
  Handle file;
  size_t length = 0;
};

bool write_all(const Handle& file, string_view text) {
  DWORD count = 0;
  return file.get() != nullptr &&
         WriteFile(file.get(), text.data(), static_cast<DWORD>(text.size()), &count, nullptr) != FALSE;
}

// Of a byte far past the end, since a lock here also stops others from reading.
bool lock_far_byte(HANDLE file, DWORD flags) {
  OVERLAPPED place{};
  place.OffsetHigh = 1;
  return LockFileEx(file, flags, 0, 1, 0, &place) != FALSE;
}

// A virus scanner holds a new file for a moment.
bool replace_file(const std::wstring& draft, const std::wstring& path) {
  for (int tries = 0; tries < 20; ++tries) {
    if (MoveFileExW(draft.c_str(), path.c_str(), MOVEFILE_REPLACE_EXISTING) != FALSE) return true;
    if (GetLastError() != ERROR_ACCESS_DENIED && GetLastError() != ERROR_SHARING_VIOLATION) break;
    Sleep(50);
  }
  return false;
}

// A junction is removed, and never followed.
void remove_tree(const std::wstring& path) {
  const DWORD attributes = GetFileAttributesW(path.c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES) return;
  if ((attributes & FILE_ATTRIBUTE_READONLY) != 0) SetFileAttributesW(path.c_str(), FILE_ATTRIBUTE_NORMAL);
  if ((attributes & FILE_ATTRIBUTE_DIRECTORY) == 0) {
    DeleteFileW(path.c_str());
    return;
  }
  WIN32_FIND_DATAW entry{};
  const bool is_link = (attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0;
  const HANDLE search = is_link ? INVALID_HANDLE_VALUE : FindFirstFileW((path + L"\\*").c_str(), &entry);
  for (bool more = search != INVALID_HANDLE_VALUE; more; more = FindNextFileW(search, &entry) != FALSE) {
    const std::wstring name = entry.cFileName;
    if (name != L"." && name != L"..") remove_tree(std::wstring(path).append(L"\\").append(name));
  }
  if (search != INVALID_HANDLE_VALUE) FindClose(search);
  RemoveDirectoryW(path.c_str());
}

std::mutex scratch_mutex;
std::vector<std::wstring> scratch_folders;

// The default handler then ends the helper.
BOOL WINAPI remove_scratch_folders(DWORD /*event*/) {
  const std::lock_guard<std::mutex> lock(scratch_mutex);
  for (const std::wstring& folder : scratch_folders) remove_tree(folder);
  return FALSE;
}

}  // namespace

std::wstring WindowsSystem::long_path(const Path& path) const {
  // The prefix turns off the reading of `..`, so that is done first.
  const std::wstring given = to_utf16(platform().written(platform().to_path(path)));
  std::wstring full(GetFullPathNameW(given.c_str(), 0, nullptr, nullptr), L'\0');
  full.resize(GetFullPathNameW(given.c_str(), static_cast<DWORD>(full.size()), full.data(), nullptr));
  // A name such as NUL has become a device's.
  if (full.empty() || full.rfind(LR"(\\.\)", 0) == 0) return full;
  return full.rfind(LR"(\\)", 0) == 0 ? LR"(\\?\UNC)" + full.substr(1) : LR"(\\?\)" + full;
}

Probed<FileType> WindowsSystem::file_type(const Path& path) const {
  const std::wstring name = long_path(path);
  if (name.rfind(LR"(\\.\)", 0) == 0) return FileType::other;
  const DWORD attributes = GetFileAttributesW(name.c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES) return failed_read<FileType>();
  // A link may lead nowhere. The alias of an app from the Store cannot be opened, but it runs.
  if ((attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0) {
    const Handle target(open_existing(name, 0));
    if (target.get() == nullptr && failed_read<FileType>().is_absent()) return Absent{"does not exist"};
  }
  return (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? FileType::folder : FileType::regular;
}

Probed<bool> WindowsSystem::permits(const Path& path, Access access) const {
  if (access == Access::run) return has(split("exe com bat cmd"), lower(path.substr(path.rfind('.') + 1)));
  return Handle(open_existing(long_path(path), GENERIC_READ | GENERIC_WRITE)).get() != nullptr;
}

Probed<Strings> WindowsSystem::list_folder(const Path& path) const {
  WIN32_FIND_DATAW entry{};
  const HANDLE search = FindFirstFileW(long_path(path + "/*").c_str(), &entry);
  if (search == INVALID_HANDLE_VALUE) return failed_read<Strings>();
  Strings names;
  do {
    const string name = to_utf8(entry.cFileName);
    if (name != "." && name != "..") names.push_back(name);
  } while (names.size() <= limits::folder_entries && FindNextFileW(search, &entry) != FALSE);
  const std::error_code end = last_windows_error();
  FindClose(search);
  if (names.size() > limits::folder_entries) refuse_to_list(path);
  if (end.value() != ERROR_NO_MORE_FILES) return failed_read<Strings>(end);
  return names;
}

Probed<size_t> WindowsSystem::read_blocks(const Path& path, const std::function<bool(string_view)>& take) const {
  const Probed<FileType> type = file_type(path);
  if (type.is_known() && *type != FileType::regular) return Unknown{"is not a regular file"};
  const Handle file(open_existing(long_path(path), GENERIC_READ));
  if (file.get() == nullptr) return failed_read<size_t>();
  string block(limits::head_bytes, '\0');
  size_t total = 0;
  while (true) {
    DWORD count = 0;
    if (ReadFile(file.get(), block.data(), static_cast<DWORD>(block.size()), &count, nullptr) == FALSE) {
      return failed_read<size_t>();
    }
    total += count;
    if (count == 0 || !take(string_view(block.data(), count))) return total;
  }
}

Probed<std::shared_ptr<const ByteSource>> WindowsSystem::open_bytes(const Path& path) const {
  const Probed<FileType> type = file_type(path);
  if (type.is_known() && *type != FileType::regular) return Absent{"is not a regular file"};
  const auto bytes = std::make_shared<OpenBytes>();
  bytes->path = path;
  bytes->file.reset(open_existing(long_path(path), GENERIC_READ));
  LARGE_INTEGER size{};
  if (bytes->file.get() == nullptr || GetFileSizeEx(bytes->file.get(), &size) == FALSE) {
    return failed_read<std::shared_ptr<const ByteSource>>();
  }
  bytes->length = static_cast<size_t>(size.QuadPart);
  return std::shared_ptr<const ByteSource>(bytes);
}

Path WindowsSystem::current_folder() const { return platform().to_path(to_utf8(long_path("."))); }

// This also gives each name the case that it has on the disk.
Probed<Path> WindowsSystem::real_path(const Path& path) const {
  const std::wstring name = long_path(path);
  const Handle file(open_existing(name, 0));
  std::wstring real(GetFinalPathNameByHandleW(file.get(), nullptr, 0, FILE_NAME_NORMALIZED) + 1, L'\0');
  real.resize(
      GetFinalPathNameByHandleW(file.get(), real.data(), static_cast<DWORD>(real.size()), FILE_NAME_NORMALIZED));
  return absolute_path(to_utf8(real.empty() ? name : real));
}

Path WindowsSystem::temporary_folder() const {
  wchar_t folder[MAX_PATH + 1] = {};
  GetTempPathW(MAX_PATH + 1, folder);
  return absolute_path(to_utf8(folder));
}

// cmake/detail/compile_helper.cmake has the same rule, since it must run before there is a helper.
Path WindowsSystem::own_folder(string_view variable, string_view name) const {
  const string& named = get(environment(), variable);
  if (platform().is_absolute(named)) return absolute_path(named + "/accel-toolchain");
  wchar_t* known = nullptr;
  const bool is_known = SUCCEEDED(SHGetKnownFolderPath(FOLDERID_LocalAppData, 0, nullptr, &known));
  const Path base = is_known ? to_utf8(known) : temporary_folder();
  CoTaskMemFree(known);
  return absolute_path(format("{}/accel-toolchain/{}", {base, name}));
}

Paths WindowsSystem::cache_folders() const {
  return {own_folder("XDG_CACHE_HOME", "cache"), temporary_folder() + "/accel-toolchain"};
}

Path WindowsSystem::data_folder() const { return own_folder("XDG_DATA_HOME", "store"); }

Integer WindowsSystem::size_in_bytes(const Path& folder) const {
  Integer total = 0;
  const Probed<Strings> names = list_folder(folder);
  if (!names.is_known()) return total;
  for (const string& name : *names) {
    const Path path = format("{}/{}", {folder, name});
    WIN32_FILE_ATTRIBUTE_DATA data{};
    GetFileAttributesExW(long_path(path).c_str(), GetFileExInfoStandard, &data);
    const DWORD kind = data.dwFileAttributes & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_REPARSE_POINT);
    total += kind == FILE_ATTRIBUTE_DIRECTORY ? size_in_bytes(path)
                                              : (Integer{data.nFileSizeHigh} << 32) + data.nFileSizeLow;
  }
  return total;
}

optional<Integer> WindowsSystem::free_bytes(const Path& folder) const {
  ULARGE_INTEGER bytes{};
  if (GetDiskFreeSpaceExW(long_path(folder + "/").c_str(), &bytes, nullptr, nullptr) == FALSE) return {};
  return static_cast<Integer>(bytes.QuadPart);
}

void WindowsSystem::make_folders(const Path& path) const {
  if (!file_type(path).is_absent() || parent(path) == path) return;
  make_folders(parent(path));
  // What fails here shows when the file is made.
  CreateDirectoryW(long_path(path).c_str(), nullptr);
}

void WindowsSystem::write_file(const Path& path, string_view text) {
  if (holds_text(path, text)) return;
  make_folders(parent(absolute_path(path)));
  const std::wstring draft = long_path(format("{}.{}.tmp", {path, std::to_string(GetCurrentProcessId())}));
  Handle file(CreateFileW(draft.c_str(), GENERIC_WRITE, 0, nullptr, CREATE_ALWAYS, FILE_ATTRIBUTE_NORMAL, nullptr));
  const bool is_written = write_all(file, text);
  std::error_code error = last_windows_error();
  file.reset();
  if (is_written && replace_file(draft, long_path(path))) return;
  if (is_written) error = last_windows_error();
  DeleteFileW(draft.c_str());
  refuse_to_write(path, error);
}

bool WindowsSystem::write_new_file(const Path& path, string_view text) {
  make_folders(parent(absolute_path(path)));
  Handle file(CreateFileW(long_path(path).c_str(), GENERIC_WRITE, share_all, nullptr, CREATE_NEW, FILE_ATTRIBUTE_NORMAL,
                          nullptr));
  if (file.get() == nullptr && GetLastError() == ERROR_FILE_EXISTS) return false;
  if (write_all(file, text)) return true;
  const std::error_code error = last_windows_error();
  if (file.get() != nullptr) DeleteFileW(long_path(path).c_str());
  refuse_to_write(path, error);
}

// In place, since a new file would have its folder's access list and not the old one's.
void WindowsSystem::write_named_file(const Path& path, string_view text) {
  if (file_type(path).is_absent()) return write_file(path, text);
  if (holds_text(path, text)) return;
  const Handle file(open_existing(long_path(path), GENERIC_WRITE));
  if (!write_all(file, text)) refuse_to_write(path, last_windows_error());
  SetEndOfFile(file.get());
}

optional<Integer> WindowsSystem::time_of_writing(const Path& file) const {
  constexpr Integer ticks_before_1970 = 116444736000000000;
  WIN32_FILE_ATTRIBUTE_DATA data{};
  if (GetFileAttributesExW(long_path(file).c_str(), GetFileExInfoStandard, &data) == FALSE) return {};
  const Integer ticks = (Integer{data.ftLastWriteTime.dwHighDateTime} << 32) + data.ftLastWriteTime.dwLowDateTime;
  return (ticks - ticks_before_1970) * 100;
}

void WindowsSystem::read_named_file(const Path& path, const std::function<bool(string_view)>& take) {
  const Handle file(path == "-" ? nullptr : open_existing(long_path(path), GENERIC_READ));
  const HANDLE source = path == "-" ? GetStdHandle(STD_INPUT_HANDLE) : file.get();
  string block(limits::head_bytes, '\0');
  for (bool goes_on = true; goes_on;) {
    DWORD count = 0;
    const bool is_read =
        source != nullptr && ReadFile(source, block.data(), static_cast<DWORD>(block.size()), &count, nullptr) != FALSE;
    if (!is_read && GetLastError() == ERROR_BROKEN_PIPE) break;
    if (!is_read) throw Failure(format("{} {}", {path, failed_read<bool>().reason()}));
    goes_on = count > 0 && take({block.data(), count});
  }
}

void WindowsSystem::move(const Path& from, const Path& to) {
  make_folders(parent(to));
  if (!replace_file(long_path(from), long_path(to))) refuse_to_move(from, last_windows_error());
}

void WindowsSystem::write_script(const Path& path, string_view command_line) {
  write_file(path + ".cmd", format("@{} %*\r\n", {replace_all(command_line, "%", "%%")}));
}

// Making a symbolic link takes a privilege that most users lack.
void WindowsSystem::write_link(const Path& path, const Path& target) {
  const Probed<Strings> names = list_folder(target);
  if (names.is_known()) {
    for (const string& name : *names) write_link(format("{}/{}", {path, name}), format("{}/{}", {target, name}));
    return;
  }
  const Probed<std::shared_ptr<const ByteSource>> file = open_bytes(target);
  if (!file.is_known()) throw Failure(format("cannot copy {}, which {}", {target, file.reason()}));
  write_file(path, (*file)->read({0, (*file)->size()}));
}

Path WindowsSystem::make_scratch_folder() {
  for (DWORD number = GetCurrentProcessId();; ++number) {
    Path path = format("{}/accel-{}", {temporary_folder(), std::to_string(number)});
    const std::error_code error = create_private_folder(path);
    if (error.value() == ERROR_ALREADY_EXISTS) continue;
    if (error) refuse_to_write(path, error);
    const std::lock_guard<std::mutex> lock(scratch_mutex);
    if (scratch_folders.empty()) SetConsoleCtrlHandler(remove_scratch_folders, TRUE);
    scratch_folders.push_back(long_path(path));
    return path;
  }
}

void WindowsSystem::remove_folder(const Path& path) noexcept { remove_tree(long_path(path)); }

// The programs that are started meanwhile end with the helper, so they need not hold it.
bool WindowsSystem::lock(const Path& file, bool wait) {
  if (file_type(parent(file)).is_absent()) make_private_folder(parent(file));
  lock_.reset(CreateFileW(long_path(file).c_str(), GENERIC_READ | GENERIC_WRITE, share_all, nullptr, OPEN_ALWAYS,
                          FILE_ATTRIBUTE_NORMAL, nullptr));
  OVERLAPPED start{};
  const DWORD flags = LOCKFILE_EXCLUSIVE_LOCK | (wait ? 0 : LOCKFILE_FAIL_IMMEDIATELY);
  if (lock_.get() != nullptr && LockFileEx(lock_.get(), flags, 0, 1, 0, &start) != FALSE) return true;
  const std::error_code error = last_windows_error();
  unlock();
  if (error.value() != ERROR_LOCK_VIOLATION) refuse_to_write(file, error);
  return false;
}

void WindowsSystem::unlock() noexcept { lock_.reset(); }

bool WindowsSystem::hold(const Path& file) {
  const HANDLE kept_open = open_existing(long_path(file), GENERIC_READ);
  return kept_open != INVALID_HANDLE_VALUE && lock_far_byte(kept_open, 0);
}

bool WindowsSystem::is_held(const Path& file) {
  const Handle opened(open_existing(long_path(file), GENERIC_READ));
  if (opened.get() == nullptr) refuse_to_write(file, last_windows_error());
  return !lock_far_byte(opened.get(), LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY);
}

}  // namespace accel
