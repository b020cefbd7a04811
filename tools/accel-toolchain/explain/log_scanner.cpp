#include "explain/log_scanner.h"

#include <algorithm>
#include <cstring>

#include "explain/signatures.h"

namespace accel {
namespace {

constexpr size_t hash_count = 1 << 16;
constexpr size_t most_lines = 32;      // different ones, for each signature
constexpr size_t longest_side = 1000;  // of a line, before and after the words
constexpr size_t context_bytes = 4000;

// What build tools say after the error that matters.
constexpr string_view only_consequences =
    "subprocess-exited-with-error|CalledProcessError|Error compiling objects|Error building extension|error: command |"
    "metadata-generation-failed|legacy-install-failure|failed-wheel-build|ld returned|linker command failed|"
    "Failed to build|The build backend returned an error|except |raise ";

inline size_t hash_at(const char* letters) {
  std::uint32_t four = 0;
  std::memcpy(&four, letters, sizeof four);
  return (four * 2654435761U) >> 16;
}

bool has_any_of(string_view line, string_view alternatives) {
  for (size_t start = 0; start < alternatives.size();) {
    const size_t end = std::min(alternatives.find('|', start), alternatives.size());
    if (contains(line, alternatives.substr(start, end - start))) return true;
    start = end + 1;
  }
  return false;
}

string plain_line(string_view line) {
  string text = replace_all(replace_all(line, "\xE2\x80\x98", "'"), "\xE2\x80\x99", "'");
  return trim(text);
}

}  // namespace

LogScanner::LogScanner() : needles_(hash_count), has_needles_(hash_count), lines_seen_(signatures().size()) {
  for (size_t at = 0; at < signatures().size(); ++at) {
    for (const string& words : fields(signatures()[at].words, '|')) {
      needles_[hash_at(words.data())].push_back({words, at});
      has_needles_[hash_at(words.data())] = 1;
    }
  }
}

// Dropping NUL also reads the UTF-16 that PowerShell saves. A carriage return may end a line by itself.
void LogScanner::add_plain_text(string_view block) {
  const size_t start = text_.size();
  text_.resize(start + block.size());
  char* out = text_.data() + start;
  for (const char* in = block.data(), *end = in + block.size(); in != end; ++in) {
    const char letter = *in;
    if (letter == '\0') continue;
    if (is_in_escape_ && letter != '\n') {
      is_in_escape_ = letter == '[' || letter < '@';
    } else if (letter == '\x1b') {
      is_in_escape_ = true;
    } else {
      *out++ = letter == '\r' ? '\n' : letter;
      is_in_escape_ = false;
    }
  }
  text_.resize(static_cast<size_t>(out - text_.data()));
}

void LogScanner::add(string_view block) {
  add_plain_text(block);
  if (text_.size() < scanned_ + longest_side) return;
  // A match keeps its surroundings, wherever the blocks end.
  scan_up_to(text_.size() - longest_side);
  const size_t unneeded = scanned_ - std::min(scanned_, context_bytes);
  text_.erase(0, unneeded);
  scanned_ -= unneeded;
  dropped_ += unneeded;
}

void LogScanner::scan_up_to(size_t end) {
  const char* const text = text_.data();
  const unsigned char* const has_needles = has_needles_.data();
  for (size_t at = scanned_; at < end; ++at) {
    const size_t hash = hash_at(text + at);
    if (has_needles[hash] == 0) continue;
    for (const Needle& needle : needles_[hash]) {
      const bool is_wanted = lines_seen_[needle.signature].size() < most_lines;
      if (is_wanted && text_.compare(at, needle.words.size(), needle.words) == 0) take_match(needle, at);
    }
  }
  scanned_ = end;
}

void LogScanner::take_match(const Needle& needle, size_t at) {
  const string_view text = text_;
  const size_t window = at - std::min(at, longest_side);
  const size_t start = window + text.substr(window, at - window).rfind('\n') + 1;
  const size_t end = at + std::min(text.substr(at, longest_side).find('\n'), longest_side);
  const string_view line = text.substr(start, end - start);

  const Signature& signature = signatures()[needle.signature];
  if (!signature.also.empty() && !has_any_of(line, signature.also)) return;

  if (&signature == &any_error() && has_any_of(line, only_consequences)) return;
  for (const string& seen : lines_seen_[needle.signature]) {
    if (seen == line) return;
  }
  lines_seen_[needle.signature].emplace_back(line);
  const size_t context = start - std::min(start, context_bytes - longest_side);
  matches_.push_back({&signature, plain_line(line), string(text.substr(context, start - context)), dropped_ + start});
}

Matches LogScanner::finish() {
  const size_t end = text_.size();
  text_.append(longest_side, '\n');
  scan_up_to(end);
  std::stable_sort(matches_.begin(), matches_.end(), [](const Match& left, const Match& right) {
    return std::pair(left.position, left.signature) < std::pair(right.position, right.signature);
  });
  return matches_;
}

Matches scan_log(string_view text) {
  LogScanner scanner;
  scanner.add(text);
  return scanner.finish();
}

}  // namespace accel
