#include "base/secrets.h"

namespace accel {
namespace {

constexpr string_view hidden_secret = "***";

string without_logins(string_view text) {
  string result;
  for (size_t at = text.find("://"); at != string_view::npos; at = text.find("://")) {
    result += text.substr(0, at + 3);
    text.remove_prefix(at + 3);
    const size_t login_end = text.substr(0, text.find_first_of("/ \t\r\n")).rfind('@');
    if (login_end == string_view::npos) continue;
    result += hidden_secret;
    text.remove_prefix(login_end);
  }
  return result.append(text);
}

// Up to the closing quote, or else the end of the word.
size_t value_length(string_view text) {
  const size_t escape = starts_with(text, "\\") ? 1 : 0;
  const string_view quote = text.substr(escape, 1);
  const bool is_quoted = quote == "\"" || quote == "'";
  const size_t end = is_quoted ? text.find(quote, escape + 1) : text.find_first_of(whitespace);
  if (end == string_view::npos) return text.size();
  return is_quoted ? end + 1 : end;
}

string without_secret_values(string_view text) {
  string result;
  for (size_t at = text.find('='); at != string_view::npos; at = text.find('=')) {
    const string_view head = text.substr(0, at);
    const string_view name = head.substr(head.find_last_not_of(name_characters) + 1);
    result += text.substr(0, at + 1);
    text.remove_prefix(at + 1);
    if (!suggests_secret(name)) continue;
    result += hidden_secret;
    text.remove_prefix(value_length(text));
  }
  return result.append(text);
}

}  // namespace

bool suggests_secret(string_view name) {
  const string capitals = upper(name);
  for (const string_view word : {"TOKEN", "SECRET", "KEY", "PASS", "CREDENTIAL", "AUTH"}) {
    if (contains(capitals, word)) return true;
  }
  return false;
}

string without_secrets(string_view text) { return without_secret_values(without_logins(text)); }

}  // namespace accel
