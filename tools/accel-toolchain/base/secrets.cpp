#include "base/secrets.h"

#include <algorithm>

namespace accel {
namespace {

// With their quotes, as they stand in the text.
Strings words_as_written(string_view text) {
  Strings words(1);
  char quote = 0;
  for (const char letter : text) {
    if (quote == 0 && whitespace.find(letter) != string_view::npos) {
      if (!words.back().empty()) words.emplace_back();
      continue;
    }
    words.back() += letter;
    if (letter == quote) {
      quote = 0;
    } else if (quote == 0 && (letter == '"' || letter == '\'')) {
      quote = letter;
    }
  }
  return words;
}

// Compilers' options whose values are places, targets and modes.
bool is_known_option(const string& name) {
  if (name == "arch" || name == "code") return true;
  const string option = trim(name, "-\"'");
  if (!starts_with(trim(name, "\"'"), "-")) return false;
  if (!starts_with(trim(name, "\"'"), "--") && option.find_first_of("fmWX") == 0) return true;
  for (const string& start : split("arch ccbin code compiler- diag gcc- gen gpu- hash-style isystem offload- rpath std "
                                   "sysroot target")) {
    if (starts_with(option, start)) return true;
  }
  return ends_with(option, "-path");
}

// Where the part of a flag starts that is not known to be harmless; the flag's length if there is none.
size_t start_of_secret(const string& flag, const string& flag_before) {
  const bool is_options_value =
      starts_with(flag_before, "--") && !contains(flag_before, "=") && !starts_with(flag, "-");
  if (is_options_value && !is_known_option(flag_before) && !starts_with(flag, "/") && !is_plain_value(flag)) return 0;
  for (size_t at = flag.find('='); at != string::npos; at = flag.find('=', at + 1)) {
    const size_t start = at == 0 ? 0 : flag.find_last_of(",=", at - 1) + 1;
    const string name = flag.substr(start, at - start);
    const bool is_in_path = name.find('/', 1) != string::npos;
    const string value = trim(before(flag.substr(at + 1), ","), "\"'");
    if (!is_in_path && !is_known_option(name) && !is_plain_value(value)) return at + 1;
  }
  return flag.size();
}

// A name or an address, and perhaps a port.
bool is_host(const string& text) {
  const size_t colon = ends_with(text, "]") ? string::npos : text.rfind(':');
  const bool has_other_port = colon != string::npos && !consists_of(text.substr(colon + 1), digits);
  return !has_other_port && consists_of(text.substr(0, colon), string(name_characters) + ".-[]:");
}

}  // namespace

bool is_plain_value(string_view text) {
  static const Strings switches = split("on off yes no true false none all");
  const bool is_number = consists_of(text, digits) && text.size() <= 3;
  const bool is_version = consists_of(text, "0123456789.") && contains(text, ".") && text.size() <= 10;
  return text.empty() || is_number || is_version || has(switches, lower(text));
}

bool are_harmless_flags(string_view flags) {
  Secrets secrets;
  secrets.add_setting("FLAGS", flags);
  return !contains(secrets.hidden_in(flags), hidden_secret);
}

void Secrets::add_setting(string_view name, string_view value) {
  bool is_among_flags = ends_with(name, "FLAGS");
  string previous;
  for (const string& word : words_as_written(value)) {
    // A password may hold what would end a URL in other text.
    const size_t login_end = word.rfind('@');
    if (contains(word, "://") && login_end != string::npos && !contains(word, "git+")) {
      secrets_.push_back({"://", after(word.substr(0, login_end), "://")});
    }
    is_among_flags = is_among_flags || starts_with(word, "-") || (starts_with(word, "/D") && contains(word, "="));
    for (const string& form : {word, join(quoted_words(word), " ")}) {
      const size_t start = start_of_secret(form, previous);
      if (!is_among_flags || start == form.size()) continue;
      secrets_.push_back({start == 0 ? previous + " " : form.substr(0, start), form.substr(start)});
    }
    previous = word;
  }
}

void Secrets::add_mirror(const string& url) {
  add_setting("", url);
  const string rest = contains(url, "://") ? after(url, "://") : url;
  const size_t login_end = rest.rfind('@') + 1;
  const string path = trim(after(rest.substr(login_end), "/"), "/");
  add_foreign_value(after(rest.substr(0, login_end - 1), ":"));
  // One part alone is the usual name of an index or a channel.
  if (path.find_first_of("/?") == string::npos) return;
  for (const string& part : {before(path, "?"), after(path, "?")}) add_once(foreign_values_, part);
}

void Secrets::add_foreign_value(const string& value) {
  // Shorter ones are ordinary words.
  constexpr size_t shortest = 12;
  const bool is_place = starts_with(value, "/") || contains(value, "://") || contains(value, ":\\");
  if (value.size() >= shortest && !is_place) add_once(foreign_values_, value);
}

string Secrets::shown_url(const string& scheme, const string& rest) const {
  const string authority = rest.substr(0, rest.find_first_of("/?#"));
  const string path = rest.substr(authority.size());
  const size_t host_start = authority.rfind('@') + 1;
  const string host = authority.substr(host_start);
  // After a password with a slash, what looks like the host is a part of the login. git puts a branch after an @.
  const bool is_repository = starts_with(scheme, "git+") && (contains(host, ".") || host.empty());
  if (!host.empty() && (!is_host(host) || (contains(path, "@") && !is_repository))) return hidden_secret;
  // These keep their secrets in the login or the query, if they have any.
  bool has_public_path = is_repository || scheme == "file";
  for (const string& start : public_urls_) has_public_path = has_public_path || starts_with(host + path, start);
  string shown = format("{}{}", {host_start > 0 ? "***@" : "", host});
  if (has_public_path) return shown + before(path, "?") + (contains(path, "?") ? "?***" : "");
  return shown + (path.size() > 1 ? "/***" : path);
}

string Secrets::with_urls_reduced(string_view text) const {
  string result;
  for (size_t at = text.find("://"); at != string_view::npos; at = text.find("://")) {
    const string_view head = text.substr(0, at);
    const string scheme = lower(head.substr(head.find_last_not_of(string(name_characters) + "+") + 1));
    result += text.substr(0, at + 3);
    text.remove_prefix(at + 3);
    string_view rest = text.substr(0, text.find_first_of(whitespace));
    rest = rest.substr(0, rest.find_last_not_of(".,;:)>'\"") + 1);
    result += shown_url(scheme, string(rest));
    text.remove_prefix(rest.size());
  }
  return result.append(text);
}

string Secrets::hidden_in(string_view text) const {
  string result(text);
  for (const Secret& secret : secrets_) {
    for (size_t at = result.find(secret.lead); at != string::npos; at = result.find(secret.lead, at)) {
      at += secret.lead.size();
      const string_view rest = string_view(result).substr(at);
      const auto differing = std::mismatch(rest.begin(), rest.end(), secret.text.begin(), secret.text.end());
      const auto length = static_cast<size_t>(differing.first - rest.begin());
      // An excerpt may end in the middle of it.
      const bool is_there = length == secret.text.size() || starts_with(rest.substr(length), "...");
      if (length > 0 && is_there) result.replace(at, length, hidden_secret);
    }
  }
  return with_urls_reduced(result);
}

string Secrets::hidden_in_output(string text) const {
  for (const string& value : foreign_values_) text = replace_all(text, value, hidden_secret);
  return hidden_in(text);
}

}  // namespace accel
