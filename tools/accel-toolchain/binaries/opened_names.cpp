#include "binaries/opened_names.h"

namespace accel {
namespace {

constexpr size_t longest_constant = 128;

void scan_constants(const Binary& binary, const std::function<void(string_view)>& take) {
  const optional<Extent> constants = binary.elf.is_known() ? binary.elf->section(".rodata") : std::nullopt;
  if (constants) scan_extent(binary.elf->bytes(), *constants, longest_constant, take);
}

// A whole text, or the end of a path. One in a message is followed by more.
string library_name_around(string_view block, size_t at) {
  const size_t end = block.find_first_not_of("0123456789.", at + 3);
  const size_t start = block.find_last_not_of(string(name_characters) + "+-", at - 1) + 1;
  if (end == string::npos || block[end] != '\0' || (start > 0 && block[start - 1] == ' ')) return "";
  const string_view name = block.substr(start, end - start);
  return starts_with(name, "lib") && !ends_with(name, ".") ? string(name) : "";
}

}  // namespace

// numpy 2's headers make a module ask for numpy._core first.
Constants read_constants(const Binary& binary) {
  constexpr size_t most_names = 1024;
  Constants constants;
  bool names_old_core = false;
  bool names_new_core = false;
  scan_constants(binary, [&](string_view block) {
    for (size_t at = block.find('.', 1); at != string::npos; at = block.find('.', at + 1)) {
      const string_view rest = block.substr(at + 1, longest_constant);
      if (rest.size() < 3 || (rest[0] != 's' && rest[0] != 'c' && rest[0] != '_')) continue;
      names_old_core = names_old_core || starts_with(rest, "core._multiarray_umath");
      names_new_core = names_new_core || starts_with(rest, "_core._multiarray_umath");
      if (starts_with(rest, "so") && constants.library_names.size() < most_names) {
        add_once(constants.library_names, library_name_around(block, at));
      }
    }
  });
  constants.is_for_numpy_1 = names_old_core && !names_new_core;
  return constants;
}

bool has_constant(const Binary& binary, const string& text) {
  const string_view whole(text.c_str(), text.size() + 1);
  bool is_there = false;
  scan_constants(binary, [&](string_view block) { is_there = is_there || contains(block, whole); });
  return is_there;
}

}  // namespace accel
