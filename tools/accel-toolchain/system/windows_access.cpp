// Who may write a folder, by its owner and its access control list.
#include "system/windows.h"
// These need windows.h first.
#include <aclapi.h>
#include <sddl.h>

#include "system/refusals.h"

namespace accel {
namespace {

string sid_text(PSID sid) {
  wchar_t* wide = nullptr;
  if (ConvertSidToStringSidW(sid, &wide) == FALSE) return {};
  string text = to_utf8(wide);
  LocalFree(wide);
  return text;
}

// This user, and those who can do anything in any case: the system, administrators and TrustedInstaller.
// S-1-3-4 stands for the owner, who is judged apart.
bool is_trusted_account(PSID sid) {
  const string id = sid_text(sid);
  return id == own_user_id() || has(split("S-1-5-18 S-1-5-32-544 S-1-3-4"), id) ||
         starts_with(id, "S-1-5-80-956008885-");
}

// Whether every account that has one of these rights is trusted.
bool is_guarded(const std::wstring& folder, ACCESS_MASK rights) {
  PSID owner = nullptr;
  PACL list = nullptr;
  PSECURITY_DESCRIPTOR descriptor = nullptr;
  const DWORD status =
      GetNamedSecurityInfoW(folder.c_str(), SE_FILE_OBJECT, OWNER_SECURITY_INFORMATION | DACL_SECURITY_INFORMATION,
                            &owner, nullptr, &list, nullptr, &descriptor);
  // Without a list, as on FAT, everyone may do anything.
  bool is_safe = status == ERROR_SUCCESS && list != nullptr && is_trusted_account(owner);
  void* found = nullptr;
  for (DWORD at = 0; is_safe && GetAce(list, at, &found) != FALSE; ++at) {
    auto* entry = static_cast<ACCESS_ALLOWED_ACE*>(found);
    const bool applies =
        entry->Header.AceType == ACCESS_ALLOWED_ACE_TYPE && (entry->Header.AceFlags & INHERIT_ONLY_ACE) == 0;
    const bool grants = (entry->Mask & (rights | WRITE_DAC | WRITE_OWNER | GENERIC_ALL)) != 0;
    if (applies && grants) is_safe = is_trusted_account(&entry->SidStart);
  }
  LocalFree(descriptor);
  return is_safe;
}

constexpr ACCESS_MASK changing = FILE_ADD_FILE | FILE_ADD_SUBDIRECTORY | FILE_DELETE_CHILD | DELETE | GENERIC_WRITE;

}  // namespace

string own_user_id() {
  HANDLE token = nullptr;
  OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token);
  const Handle closed_at_the_end(token);
  alignas(TOKEN_USER) char user[sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE] = {};
  DWORD size = 0;
  if (GetTokenInformation(token, TokenUser, user, sizeof user, &size) == FALSE) return {};
  return sid_text(reinterpret_cast<TOKEN_USER*>(user)->User.Sid);
}

// Others may add to the folder above, as to C:\, if they cannot take ours out of it.
Probed<bool> WindowsSystem::is_trusted(const Path& folder) const {
  return is_guarded(long_path(folder), changing) && is_guarded(long_path(parent(folder)), FILE_DELETE_CHILD);
}

bool WindowsSystem::can_be_private(const Path& folder) const {
  Path existing = folder;
  while (file_type(existing).is_absent() && parent(existing) != existing) existing = parent(existing);
  const Probed<FileType> type = file_type(existing);
  if (!type.is_known() || *type != FileType::folder) return false;
  const Handle writable(CreateFileW(long_path(existing).c_str(), FILE_ADD_SUBDIRECTORY,
                                    FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr, OPEN_EXISTING,
                                    FILE_FLAG_BACKUP_SEMANTICS, nullptr));
  return writable.get() != nullptr && (existing != folder || is_guarded(long_path(folder), changing));
}

// It inherits nothing, and gives all rights to this user, the system and administrators.
std::error_code WindowsSystem::create_private_folder(const Path& path) const {
  const string rights = format("D:P(A;OICI;FA;;;{})(A;OICI;FA;;;SY)(A;OICI;FA;;;BA)", {own_user_id()});
  SECURITY_ATTRIBUTES attributes{sizeof attributes, nullptr, FALSE};
  const bool is_made =
      ConvertStringSecurityDescriptorToSecurityDescriptorW(to_utf16(rights).c_str(), SDDL_REVISION_1,
                                                           &attributes.lpSecurityDescriptor, nullptr) != FALSE &&
      CreateDirectoryW(long_path(path).c_str(), &attributes) != FALSE;
  const std::error_code error = is_made ? std::error_code() : last_windows_error();
  LocalFree(attributes.lpSecurityDescriptor);
  return error;
}

void WindowsSystem::make_private_folder(const Path& path) {
  if (parent(path) != path && file_type(parent(path)).is_absent()) make_private_folder(parent(path));
  const std::error_code error = create_private_folder(path);
  if (error && error.value() != ERROR_ALREADY_EXISTS) refuse_to_write(path, error);
  // Another user may have made it since it was probed.
  if (!can_be_private(path)) throw Failure(format("another user can write {}; set XDG_CACHE_HOME", {path}));
}

}  // namespace accel
