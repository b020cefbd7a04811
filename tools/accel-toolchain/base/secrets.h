// Reports, logs and saved machines get pasted in public. Only what is known to be harmless is shown of a URL or of a
// compiler flag's value, and the rest becomes `***`.
#pragma once

#include "base/json.h"

namespace accel {

constexpr const char* hidden_secret = "***";

// Too simple to be a secret: a switch, a small number or a version.
bool is_plain_value(string_view text);

// Whether all of these compiler flags can be shown.
bool are_harmless_flags(string_view flags);

class Secrets {
 public:
  // URLs that start so are shown whole.
  void allow_urls(const Strings& starts) { append(public_urls_, starts); }

  // Each of these tells of text that is not to be shown, wherever it turns up later.
  // A setting that may hold URLs, and flags after a program's name.
  void add_setting(string_view name, string_view value);
  // A mirror's URL, of which package managers print single parts.
  void add_mirror(const string& url);
  // The value of a variable that is none of ours. Only an outside program could print it.
  void add_foreign_value(const string& value);

  [[nodiscard]] string hidden_in(string_view text) const;
  [[nodiscard]] Json hidden_in_json(Json json) const;
  // For what an outside program has printed, before it is quoted.
  [[nodiscard]] string hidden_in_output(string text) const;

 private:
  struct Secret {
    string lead;  // the harmless text before it, which tells it from the same letters elsewhere
    string text;
  };

  [[nodiscard]] string shown_url(const string& scheme, const string& rest) const;
  [[nodiscard]] string with_urls_reduced(string_view text) const;

  Strings public_urls_;
  std::vector<Secret> secrets_;
  Strings foreign_values_;
};

}  // namespace accel
